"""Builds floods: water that spreads from its sources over all connected ground below its level.

The level at which each cell first gets wet is computed once, so a new level costs nothing.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsGeometry, QgsRectangle

from ...arrays import Array, inverse
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint, Footprints
from ...core.parts import Parts
from ...geo.flooding import flood_levels, touched_cells
from ...geo.rasters import box_under
from ...geo.sampling import resampled
from ...geo.terrain import GriddedTerrain, Terrain
from ...geo.tiles import coarser
from ...messages import FLAT_GROUND_CURE, EffectError, tr
from ...render.packing import grid_triangles, half_floats
from ...render.passes import Pass
from .body import Body, BodyKind, surface_mesh
from .passes import water_passes
from .series import gauge_levels

AUTOMATIC_DEPTH_M = 2.0
_MOST_TEXELS = 2048
_MESH_STEPS = 64
_SAMPLES_IN_A_STEP = 8  # A narrow strip of valid cells must not slip between the mesh's vertices.
_NEVER_M = 3000.0  # This level above the datum marks ground that never gets wet.
_WAVE_DEPTH_M = 1e4  # A flood has the waves of deep water. Its true depths are in its tile.


def flood_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's floods."""
    terrain = context.terrain
    if not isinstance(terrain, GriddedTerrain):
        raise EffectError(" ".join([tr("A flood needs terrain."), FLAT_GROUND_CURE]))
    surface, levels_m = parts.linked.get("surface_raster"), parts["level_m"]
    if surface is not None and surface.raster.hidden:
        return []
    gauges = None if surface is not None else gauge_levels(parts, context)
    if surface is not None:
        levels_m = np.zeros(len(parts))
    elif gauges is not None:
        has_gauge = ~np.isnan(gauges[0])
        parts = parts.with_values(reading_m=gauges[0], peak_m=gauges[1]).where(has_gauge)
        if not len(parts):
            return []
        levels_m = np.nan_to_num(parts["level_m"]) + parts["reading_m"]
    leaders, members = _groups(parts, levels_m)
    sources = {int(leader): parts.where(each) for leader, each in zip(leaders, members)}
    boxes = [_box_in_reach(sources.get(index), context, terrain) for index in range(len(parts))]
    kept = np.array([not box.isEmpty() for box in boxes])
    context.report(
        tr("Left out: the source lies off the terrain."), parts.ids[leaders[~kept[leaders]]]
    )
    if not kept.any():
        return []
    areas = parts.with_geometries(map(QgsGeometry.fromRect, boxes))
    areas = areas.with_values(leader=np.arange(len(parts))).where(kept)
    to_metres = context.terrain_frames.jacobians(np.array([terrain.corner]))[0]
    cell_m = math.sqrt(abs(np.linalg.det(to_metres) * math.prod(terrain.cell)))
    footprints = Footprints(
        areas, context, texel_m=cell_m / 2 if cell_m > 0 else 2.0, most=_MOST_TEXELS
    )

    bodies, dry = [], []
    for index in context.steps(len(footprints.parts)):
        footprint, leader = footprints.each[index], footprints.parts["leader"][index]
        shapes = sources[leader].geometries
        digest = hashlib.sha256(b"".join(bytes(shape.asWkb()) for shape in shapes)).digest()
        body = cached(
            ("flood", footprint.key, digest, context.key, surface and surface.key),
            partial(_flood_body, footprint, shapes, context, terrain, surface),
        )
        given_m = (
            body.datum_m + AUTOMATIC_DEPTH_M if math.isnan(levels_m[leader]) else levels_m[leader]
        )
        level_m = given_m + parts["rise_m"][leader]
        if not body.problem and surface is None and level_m <= body.first_wet_m:
            dry.append(index)
        bodies.append(
            body._replace(level_m=body.level_m + level_m, datum_m=body.datum_m + body.level_m)
        )
    grounds_m = np.array([bodies[index].first_wet_m for index in dry])
    _report_dry(footprints.parts.where(np.array(dry, int)), grounds_m, context)
    return water_passes(footprints, bodies, context)


def _groups(parts: Parts, levels_m: Array) -> tuple[Array, list[Array]]:
    """Groups the sources that have one level, as they flood together.

    Returns the index of each group's leader, whose look it has, and the indices of its members.
    """
    is_automatic = np.isnan(levels_m)
    keys = np.column_stack(
        [np.nan_to_num(levels_m, nan=np.inf), np.where(is_automatic, parts.ids, 0), parts["rise_m"]]
    )
    _, leaders, groups = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    groups = groups.ravel()
    return leaders, np.split(np.argsort(groups, kind="stable"), np.bincount(groups).cumsum())


def _report_dry(parts: Parts, grounds_m: Array, context: BuildContext) -> None:
    """Names the sources that stay dry. Several gauges share their warnings."""
    if len(parts) <= 1 or "peak_m" not in parts.values:
        for index, ground_m in enumerate(grounds_m):
            context.problems.add(_why_dry(parts, index, ground_m), parts.ids[index])
        return
    shortfalls_m = grounds_m - np.nan_to_num(parts["level_m"]) - parts["peak_m"]
    is_never_wet = shortfalls_m >= parts["rise_m"]
    problem = tr("Dry while the gauge's water lies below the ground at the source.")
    context.report(problem, parts.ids[~is_never_wet])
    problem = tr(
        "Dry: the gauge's zero and its highest reading stay below the ground at the source. A "
        "terrain model seldom shows a river's bed. Check that Level is the height of the gauge's "
        "zero, use a finer terrain or the river's line, or set Raise by above {rise} m."
    )
    rise_m = math.ceil(100 * shortfalls_m.max()) / 100
    context.report(problem.format(rise=f"{rise_m:.2f}"), parts.ids[is_never_wet])


def _why_dry(parts: Parts, index: int, ground_m: float) -> str:
    """Returns the warning for a source that stays dry.

    For a series, the text does not depend on the time, so moving the time does not repeat it.
    """
    if "peak_m" not in parts.values:
        return tr("Dry: the level lies below the ground at the source.")
    peak_m = parts["peak_m"][index]
    zero_m = np.nan_to_num(parts["level_m"][index])
    needed_m = ground_m - zero_m - parts["rise_m"][index]
    if peak_m > needed_m:
        text = tr("Dry while the gauge reads less than {needed} m: the ground is at {ground} m.")
    elif np.isnan(parts["level_m"][index]):
        text = tr(
            "Dry: the highest reading is {peak} m, and the ground at the source is at {ground} m. "
            "Set Level to the height of the gauge's zero."
        )
    else:
        text = tr(
            "Dry: the gauge's zero ({zero} m) and its highest reading ({peak} m) stay below the "
            "ground at the source ({ground} m). A terrain model seldom shows a river's bed. Check "
            "the datum, use a finer terrain or the river's line, or set Raise by above {rise} m."
        )
    heights_m = {"needed": needed_m, "ground": ground_m, "peak": peak_m, "zero": zero_m}
    heights_m["rise"] = math.ceil(100 * (ground_m - zero_m - peak_m)) / 100
    return text.format(**{name: f"{height:.2f}" for name, height in heights_m.items()})


def _box_in_reach(
    sources: Parts | None, context: BuildContext, terrain: GriddedTerrain
) -> QgsRectangle:
    """Returns the part of the terrain within the sources' reach, in the scene's CRS."""
    if sources is None:
        return QgsRectangle()
    box = sources.bounds()
    to_metres = context.frames.jacobians(np.array([(box.center().x(), box.center().y())]))[0]
    if not np.isfinite(to_metres).all():
        return QgsRectangle()
    x, y = np.linalg.norm(inverse(to_metres), axis=1) * sources["reach_m"].max()
    box = QgsRectangle(
        box.xMinimum() - x, box.yMinimum() - y, box.xMaximum() + x, box.yMaximum() + y
    )
    under = box_under(context.to_terrain, box)
    if under.isNull():
        return QgsRectangle()
    window = terrain.cells_over(under)
    if not all(window):
        return QgsRectangle()
    to_scene = QgsCoordinateTransform(terrain.crs, context.crs, context.transform_context)
    return box.intersect(to_scene.transformBoundingBox(terrain.bounds(*window)))


def _flood_body(
    footprint: Footprint,
    sources: Sequence[QgsGeometry],
    context: BuildContext,
    terrain: GriddedTerrain,
    surface: Terrain | None,
) -> Body:
    """Returns a flood's body, before any level is added to it.

    Its level_m is the mean height of the water-surface raster, or 0 without one.
    """
    window = terrain.cells_over(box_under(context.to_terrain, footprint.bounds))
    stride = math.ceil(max(map(len, window)) / max(footprint.shape))
    shapes = [QgsGeometry(source) for source in sources]
    for shape in shapes:
        if context.to_terrain.isValid():
            shape.transform(context.to_terrain)
    surface_and_transform = None
    if surface is not None:
        to_surface = QgsCoordinateTransform(terrain.crs, surface.crs, context.transform_context)
        surface_and_transform = (surface, to_surface)
    found = flood_levels(
        terrain,
        [coarser(span, stride) for span in window],
        shapes,
        surface_and_transform,
        context.check_canceled,
        stride,
    )
    at_source_m = np.concatenate(
        [found.ground.heights_m[touched_cells(shape, found.ground)] for shape in shapes]
    )
    wet_m = found.first_wet.heights_m[np.isfinite(found.first_wet.heights_m)]
    known_m = at_source_m[np.isfinite(at_source_m)]
    lowest_m = float(wet_m.min()) if len(wet_m) else math.nan
    datum_m = float(np.median(known_m)) if len(known_m) else lowest_m

    capped = replace(
        found.first_wet, heights_m=np.clip(found.first_wet.heights_m, lowest_m, datum_m + _NEVER_M)
    )
    first_wet_m, ground_m = (
        resampled(grid, context.to_terrain, footprint.bounds, footprint.shape) - datum_m
        for grid in (capped, found.ground)
    )
    tile = half_floats(
        np.nan_to_num(first_wet_m, nan=_NEVER_M), np.nan_to_num(ground_m, nan=-_NEVER_M)
    )
    outline, base_m = _surface_over(footprint, context, surface)
    body = Body(BodyKind.FLOOD, tile, outline, outline, math.nan, 0, _WAVE_DEPTH_M)
    if math.isnan(datum_m + base_m):
        problem = tr("Not shown: the terrain or the water surface has no height at the source.")
        return body._replace(problem=problem)
    return body._replace(
        level_m=base_m, bank_m=footprint.texel_m, datum_m=datum_m, first_wet_m=lowest_m
    )


def _surface_over(
    footprint: Footprint, context: BuildContext, surface: Terrain | None
) -> tuple[Array, float]:
    """Returns a mesh over the footprint that follows any surface raster, and its mean height."""
    steps, bounds = 1 if surface is None else _MESH_STEPS, footprint.bounds
    shares = grid_triangles(steps, steps)
    corners = shares * (bounds.width(), bounds.height()) + (bounds.xMinimum(), bounds.yMinimum())
    if surface is None:
        return surface_mesh(corners), 0.0
    to_surface = QgsCoordinateTransform(context.crs, surface.crs, context.transform_context)
    samples_m = resampled(surface, to_surface, bounds, (steps * _SAMPLES_IN_A_STEP,) * 2)
    if np.isnan(samples_m).all():
        return surface_mesh(corners), math.nan
    blocks = np.pad(samples_m, _SAMPLES_IN_A_STEP // 2, constant_values=np.nan).reshape(
        steps + 1, _SAMPLES_IN_A_STEP, steps + 1, _SAMPLES_IN_A_STEP
    )
    heights_m = _nanmean(blocks, (1, 3))
    # Gaps are filled from their rims inward.
    while np.isnan(heights_m).any():
        padded = np.pad(heights_m, 1, constant_values=np.nan)
        neighbours_m = np.array(
            [padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]]
        )
        heights_m = np.where(np.isnan(heights_m), _nanmean(neighbours_m, (0,)), heights_m)
    columns, rows = np.round(shares * steps).astype(int).T
    base_m = float(heights_m.mean())
    return surface_mesh(corners, heights_m[rows, columns] - base_m), base_m


def _nanmean(values: Array, axes: tuple[int, ...]) -> Array:
    """Returns np.nanmean(), without its warning where all values are NaN."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=axes) / np.isfinite(values).sum(axis=axes))
