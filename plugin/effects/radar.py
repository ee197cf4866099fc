"""The radar effect: a turning sweep on the ground that the antenna can see."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from qgis.core import Qgis

from ..arrays import Array
from ..geo.frames import fit_polynomial, transform_points
from ..geo.rays import cast_rays, cell_size_m
from ..memo import remembered
from ..messages import tr
from ..physics.horizon import shadow_height_m
from ..render.packing import FeatureTable, atlas, box_vertices, fit_tiles, half_floats
from ..render.passes import Pass, Stage
from .effect import Effect, Parts, Surroundings
from .parameters import Color, Number

_ATLAS_TEXELS = 2**24
_MOST_RAYS = _MOST_SAMPLES = 2048
_FLAT_TILE = (2, 1024)
_ROOM_FOR_BUILDINGS_M = 1000.0
_HIGHEST_GROUND_M = 9000.0
_NEVER_SEEN_M = 60_000.0


def _passes(parts: Parts, around: Surroundings) -> list[Pass]:
    sites = np.array([(part.constGet().x(), part.constGet().y()) for part in parts.geometries])
    on_terrain = transform_points(around.to_terrain, sites)
    terrain_jacobians = around.terrain_frames.jacobians(on_terrain)
    placed = np.isfinite(around.frames.jacobians(sites) + terrain_jacobians).all(axis=(1, 2))
    ground_m = np.full(len(parts), np.nan)
    for index in around.steps(len(parts)):
        if placed[index]:
            ground_m[index] = around.terrain.height_m(*on_terrain[index])
    standing = np.isfinite(ground_m)
    around.report(
        tr("Left out: the terrain has no height at the site, so the mast has nothing to stand on."),
        parts.ids[~standing],
    )
    if not standing.any():
        return []
    parts, sites, on_terrain = parts.where(standing), sites[standing], on_terrain[standing]
    antenna_m = ground_m[standing] + parts["mast_m"]
    cell_m = cell_size_m(around.terrain, terrain_jacobians[standing])

    tiles, reliefs = _shadow_tiles(around, on_terrain, antenna_m, parts["range_m"], cell_m)
    shadows, places = atlas(tiles)
    lowest_m, highest_m, steepest = reliefs.T
    if around.terrain.cell is None:  # 3D Tiles or models may bring their own ground
        highest_m = highest_m + _HIGHEST_GROUND_M
    table = FeatureTable(
        **_frame_columns(around, sites, parts["range_m"]),
        heights_m=np.stack([lowest_m - 100, highest_m + _ROOM_FOR_BUILDINGS_M], axis=1),
        tile=places,
        steepest=steepest,
        antenna_m=antenna_m,
        target_m=parts["target_m"],
        period_s=parts["period_s"],
        trail_turns=parts["trail_deg"] / 360,
        rings=np.round(parts["rings"]),
        edge=parts["edge_pct"] / 100,
        color=parts["color"],
    )
    textures = {"featureTable": table.texture, "atlas": shadows}
    return [Pass("radar/sweep", Stage.DRAPE, box_vertices(len(parts)), textures, table.defines)]


def _frame_columns(around: Surroundings, sites: Array, range_m: Array) -> dict[str, Array]:
    """Each site's bounds, and a quadratic from positions in them to true offsets in ranges."""
    offsets, true = around.frames.discs(sites, range_m, degree=2)
    # Wide enough for a turned ellipse between the sample points, and for the CRS's bending.
    stretch = np.linalg.norm(true, axis=2).min(axis=1, keepdims=True)
    half = np.sqrt(2 * np.square(offsets).mean(axis=1)) / stretch * 1.02
    terms = fit_polynomial(offsets / half[:, None], true, degree=2)
    anchor = sites.astype(np.float32)
    return {
        "anchor": anchor,
        "bounds": np.hstack([sites - anchor - half, 2 * half]),
        "linear": terms[:, :2],
        "squares": terms[:, [2, 4]],
        "cross": terms[:, 3],
    }


def _shadow_tiles(
    around: Surroundings, sites: Array, antenna_m: Array, range_m: Array, cell_m: Array
) -> tuple[list[Array], Array]:
    """Each site's polar tile, and rows of its lowest ground, highest ground and steepest slope."""
    flat = around.terrain.cell is None
    cells = (range_m / cell_m)[:, None]
    wanted = np.clip(cells * (2 * math.pi, 1.5), (720, 64), (_MOST_RAYS, _MOST_SAMPLES))
    shapes = fit_tiles(wanted, _ATLAS_TEXELS, smallest=16)
    tiles, reliefs = [], []
    for index in around.steps(len(sites)):
        shape = _FLAT_TILE if flat else tuple(shapes[index].tolist())
        if flat:  # every site with this mast and range sees the same
            shape = (2, min(shape[1], max(_ATLAS_TEXELS // (2 * len(sites)), 64)))
        site = (antenna_m[index], range_m[index], shape)
        place = None if flat else tuple(sites[index].tolist())
        tile, relief = remembered(
            ("radar", around.terrain.key, place, site),
            partial(_shadow_tile, around, sites[index], cell_m[index], *site),
        )
        tiles.append(tile)
        reliefs.append(relief)
    return tiles, np.array(reliefs)


def _shadow_tile(
    around: Surroundings,
    site: Array,
    cell_m: float,
    antenna_m: float,
    range_m: float,
    shape: tuple[int, int],
) -> tuple[Array, Array]:
    """Shadow height, and ground height from the antenna, by bearing (0° to 360°) and range."""
    rows, columns = shape
    rays = cast_rays(
        around.terrain,
        around.terrain_frames,
        site,
        range_m,
        ray_count=rows - 1,
        cell_m=min(cell_m, 1.5 * range_m / (columns - 1)),
        band_cells=max(columns // 2, 256),
    )
    shadow_m = shadow_height_m(rays.ground_m, rays.range_m, float(antenna_m))
    samples = np.interp(
        np.linspace(0, range_m, columns), rays.range_m, np.arange(len(rays.range_m))
    )
    kept = np.ix_(np.arange(rows) % (rows - 1), np.round(samples).astype(int))
    shadow_m, ground_m = shadow_m[kept], rays.ground_m[kept]
    void = np.isnan(ground_m)
    slopes = np.abs(np.diff(ground_m, axis=1)) / (range_m / (columns - 1))
    relief = np.array(
        [
            np.fmin.reduce(ground_m, axis=None, initial=antenna_m),
            np.fmax.reduce(ground_m, axis=None, initial=antenna_m),
            np.fmax.reduce(slopes, axis=None, initial=0),
        ]
    )
    tile = half_floats(
        np.where(void, _NEVER_SEEN_M, np.maximum(shadow_m, -100)),
        np.where(void, 0, ground_m - antenna_m),
    )
    return tile, relief


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if values["target_m"] == 0:
        return [("color", tr("Ground seen within {range_m}"))]
    return [("color", tr("Seen at {target_m} above ground, within {range_m}"))]


RADAR = Effect(
    name="radar",
    title=tr("Radar"),
    geometry=Qgis.GeometryType.Point,
    parameters=(
        Number("range_m", tr("Range"), tr("How far the sweep reaches along the ground."),
               10_000.0, 1, 1_000_000, "m"),
        Number("mast_m", tr("Mast height"), tr("The antenna's height above the ground."),
               30.0, 0, 1_000_000, "m"),
        Number("target_m", tr("Target height"),
               tr("Ground is lit where a target this high above it is seen."), 0.0, 0, 30_000, "m"),
        Number("period_s", tr("Period"), tr("The time of one clockwise turn."),
               6.0, 0.1, 86_400, "s"),
        Color("color", tr("Colour"), tr("The colour of the sweep and the rings."), "#19ff8c"),
        Number("trail_deg", tr("Trail"), tr("The angle over which the trail fades."),
               130.0, 1, 360, "°"),
        Number("rings", tr("Range rings"), tr("The number of evenly spaced rings."), 4.0, 0, 50),
        Number("edge_pct", tr("Soft edge"), tr("The outer share of the range that fades out."),
               8.0, 0, 100, "%"),
    ),
    passes=_passes,
    legend=_legend,
    presets={
        "surveillance": (tr("Air surveillance"),
                         {"range_m": 60_000, "target_m": 300, "period_s": 4.8, "rings": 6}),
        "weather": (tr("Weather radar"),
                    {"range_m": 120_000, "target_m": 1000, "period_s": 20, "color": "#2eb8ff"}),
        "harbour": (tr("Harbour radar"),
                    {"range_m": 8000, "mast_m": 20, "target_m": 3, "period_s": 2.5,
                     "color": "#ffc21a"}),
        "drone": (tr("Drone detection"),
                  {"range_m": 5000, "mast_m": 10, "target_m": 50, "period_s": 2,
                   "color": "#ff4d5e", "rings": 5}),
    },
    reach="range_m",
)  # fmt: skip
