"""Places each radar on the terrain, for the picture and for Processing alike."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...coverage.site import Site
from ...geo.cells import Cells
from ...geo.frames import transform_points
from ...geo.site_frames import site_frames
from ...geo.terrain import GriddedTerrain
from ...geo.tiles import overlap
from ...messages import tr
from ...physics import beams
from ...physics.site_frame import SiteFrame
from ..shared.buildings import linked_obstacles
from .parameters import range_m

_FLAT_CELLS = 256  # On flat terrain, this many cells span the range.
_BOX_POINTS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_OUT_OF_RANGE = tr("Left out: the terrain lies beyond its range.")


def place_sites(
    parts: Parts, context: BuildContext, cells: Cells | None
) -> tuple[Parts, list[Site]]:
    """Returns the parts that can be placed, and their sites. `cells` is None on flat terrain."""
    points, terrain = parts.centres(), context.terrain
    on_terrain = transform_points(context.to_terrain, points)
    is_far = _out_of_reach(parts, on_terrain, context)
    far_masts = parts.ids[is_far & np.isnan(parts["antenna_m"])]
    context.report(_OUT_OF_RANGE, parts.ids[is_far & ~np.isnan(parts["antenna_m"])])
    parts, points, on_terrain = parts.where(~is_far), points[~is_far], on_terrain[~is_far]
    frames_m = context.frames.jacobians(points) + context.terrain_frames.jacobians(on_terrain)
    parts, on_terrain = context.keep(
        np.isfinite(frames_m).all(axis=(1, 2)),
        tr("Left out: the position lies outside the map's CRS."),
        parts,
        on_terrain,
    )
    parts, on_terrain = context.keep(
        ~(parts["min_elevation_deg"] >= parts["max_elevation_deg"]),
        tr("Left out: the lowest elevation is not below the highest."),
        parts,
        on_terrain,
    )
    if isinstance(terrain, GriddedTerrain) and cells is not None and len(parts):
        frames = site_frames(terrain, context.terrain_frames, on_terrain, range_m(parts))
        ground_m = np.array([_ground_m(cells, frame) for frame in frames])
    else:
        frames = [_flat_frame(reach_m) for reach_m in range_m(parts)]
        ground_m = np.full(len(parts), terrain.offset_m)
    given_m = parts["antenna_m"]
    antenna_m = np.where(np.isnan(given_m), ground_m + parts["mast_m"], given_m)
    context.report(
        tr("The antenna's altitude lies below the terrain, so it sees next to nothing."),
        parts.ids[antenna_m < ground_m],
    )
    columns = zip(
        parts.ids.tolist(),
        frames,
        *np.array(
            [
                *(antenna_m, range_m(parts), parts["k_factor"]),
                *(parts["min_elevation_deg"], parts["max_elevation_deg"], parts["sector_from_deg"]),
                beams.sector_width_deg(parts["sector_from_deg"], parts["sector_to_deg"]),
            ]
        ).tolist(),
    )
    sites = np.array([Site(*column) for column in columns])
    has_height = np.isfinite(antenna_m)
    context.report(
        tr("Left out: the terrain has no height at the site, so the mast has nothing to stand on."),
        np.union1d(far_masts, parts.ids[~has_height]),
    )
    parts, sites = parts.where(has_height), sites[has_height]
    if cells is not None:
        reaches = [all(map(overlap, site.window, map(range, cells.shape))) for site in sites]
        parts, sites = context.keep(np.array(reaches, bool), _OUT_OF_RANGE, parts, sites)
    return parts, _with_obstacles(parts, list(sites), context)


def _out_of_reach(parts: Parts, on_terrain: Array, context: BuildContext) -> Array:
    """Marks the sites whose range misses a circle around the whole terrain.

    It measures along geodesics, as the terrain's CRS may mean nothing on the far side of the earth.
    """
    if not isinstance(context.terrain, GriddedTerrain):
        return np.zeros(len(parts), bool)
    box = context.terrain.extent()
    middle = np.array([[box.center().x(), box.center().y()]])
    rim = _BOX_POINTS * (box.width() / 2, box.height() / 2)
    radius_m = np.linalg.norm(context.terrain_frames.metres(middle, rim[None]), axis=2).max()
    offsets = on_terrain - middle
    distance_m = np.linalg.norm(context.terrain_frames.metres(middle, offsets[None])[0], axis=1)
    return np.asarray(distance_m > 1.05 * radius_m + range_m(parts))


def _with_obstacles(parts: Parts, sites: list[Site], context: BuildContext) -> list[Site]:
    """Returns the sites, each with the buildings and models within its range."""
    obstacles = linked_obstacles(parts)
    if not len(obstacles.edges):
        return sites
    points = parts.centres()
    for index, to_metres in enumerate(context.frames.jacobians(points)):
        context.check_canceled()
        site = sites[index]
        near = obstacles.within_reach(points[index], to_metres, site.range_m)
        if near.encloses(np.zeros(2), site.antenna_m):
            context.problems.add(tr("The antenna lies inside a building."), site.feature_id)
        if len(near.edges):
            sites[index] = replace(site, obstacles=near.seen_from(np.zeros(2), site.antenna_m))
    return sites


def _ground_m(cells: Cells, frame: SiteFrame) -> float:
    # Rounding puts a site exactly on a cell's centre, so that a void beside it has no weight.
    row, column = round(frame.row, 6), round(frame.column, 6)
    return float(cells.sample(np.array([row]), np.array([column]))[0])


def _flat_frame(reach_m: float) -> SiteFrame:
    """Returns the frame of a grid on flat terrain, which has no cells of its own."""
    cell_m = reach_m / _FLAT_CELLS
    return SiteFrame(0.5, 0.5, np.array([[0, cell_m, 0], [-1j * cell_m, 0, 0], [0, 0, 0]]))
