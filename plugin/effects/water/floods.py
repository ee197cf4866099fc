"""Water that spreads from its sources over all connected ground below its level.

What is computed is the level at which each spot first gets wet, so a new level costs nothing.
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
from ...messages import EffectError, tr
from ...render.packing import grid_triangles, half_floats
from ...render.passes import Pass
from .body import Body, BodyKind, mesh
from .passes import water_passes
from .series import gauge_levels

AUTOMATIC_DEPTH_M = 2.0
_MOST_TEXELS = 2048
_SURFACE_MESH = 64
_NEVER_M = 3000.0
_WAVE_DEPTH_M = 1e4  # A flood has the waves of deep water. Its true depths are in its tile.


def flood_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    terrain = context.terrain
    if not isinstance(terrain, GriddedTerrain):
        raise EffectError(tr("A flood needs terrain. Set it under Project › Properties › Terrain."))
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
    # Sources with one level flood as one, and look like the first of them.
    keys = np.column_stack(
        [
            np.nan_to_num(levels_m, nan=np.inf),
            np.where(np.isnan(levels_m), parts.ids, 0),
            parts["rise_m"],
        ]
    )
    _, leaders, group = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    members = np.split(
        np.argsort(group.ravel(), kind="stable"), np.bincount(group.ravel()).cumsum()
    )
    sources = {int(leader): parts.where(each) for leader, each in zip(leaders, members)}
    boxes = [_box(sources.get(index), context, terrain) for index in range(len(parts))]
    kept = np.array([not box.isEmpty() for box in boxes])
    context.report(
        tr("Left out: the source lies off the terrain."), parts.ids[leaders[~kept[leaders]]]
    )
    if not kept.any():
        return []
    areas = parts.with_geometries(map(QgsGeometry.fromRect, boxes))
    areas = areas.with_values(leader=np.arange(len(parts))).where(kept)
    cell_m = math.sqrt(
        abs(
            np.linalg.det(context.terrain_frames.jacobians(np.array([terrain.corner]))[0])
            * math.prod(terrain.cell)
        )
    )
    footprints = Footprints(
        areas, context, texel_m=cell_m / 2 if cell_m > 0 else 2.0, most=_MOST_TEXELS
    )

    bodies = []
    for index in context.steps(len(footprints.parts)):
        footprint, leader = footprints.each[index], footprints.parts["leader"][index]
        shapes = sources[leader].geometries
        digest = hashlib.sha256(b"".join(bytes(shape.asWkb()) for shape in shapes)).digest()
        body = cached(
            ("flood", footprint.key, digest, context.key, surface and surface.key),
            partial(_basin, footprint, shapes, context, terrain, surface),
        )
        given_m = (
            body.datum_m + AUTOMATIC_DEPTH_M if math.isnan(levels_m[leader]) else levels_m[leader]
        )
        level_m = given_m + parts["rise_m"][leader]
        if not body.problem and surface is None and level_m <= body.first_wet_m:
            body = body._replace(problem=_why_dry(parts, leader, body.first_wet_m))
        bodies.append(
            body._replace(level_m=body.level_m + level_m, datum_m=body.datum_m + body.level_m)
        )
    return water_passes(footprints, bodies, context)


def _why_dry(parts: Parts, index: int, ground_m: float) -> str:
    """For a series, the text does not depend on the time, so scrubbing does not repeat it."""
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


def _box(sources: Parts | None, context: BuildContext, terrain: GriddedTerrain) -> QgsRectangle:
    """The part of the terrain within the sources' reach, in the scene's CRS."""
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


def _basin(
    footprint: Footprint,
    sources: Sequence[QgsGeometry],
    context: BuildContext,
    terrain: GriddedTerrain,
    surface: Terrain | None,
) -> Body:
    """Its level_m is the water-surface raster's, or 0; its depth_m, the first level to wet."""
    window = terrain.cells_over(box_under(context.to_terrain, footprint.bounds))
    stride = math.ceil(max(map(len, window)) / max(footprint.shape))
    shapes = [QgsGeometry(source) for source in sources]
    for shape in shapes:
        if context.to_terrain.isValid():
            shape.transform(context.to_terrain)
    way = (
        None
        if surface is None
        else (surface, QgsCoordinateTransform(terrain.crs, surface.crs, context.transform_context))
    )
    found = flood_levels(
        terrain,
        [coarser(span, stride) for span in window],
        shapes,
        way,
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
    outline, base_m = _sheet(footprint, context, surface)
    body = Body(BodyKind.FLOOD, tile, outline, outline, math.nan, 0, _WAVE_DEPTH_M)
    if math.isnan(datum_m + base_m):
        problem = tr("Not shown: the terrain or the water surface has no height at the source.")
        return body._replace(problem=problem)
    return body._replace(
        level_m=base_m, bank_m=footprint.texel_m, datum_m=datum_m, first_wet_m=lowest_m
    )


def _sheet(
    footprint: Footprint, context: BuildContext, surface: Terrain | None
) -> tuple[Array, float]:
    """A mesh over the footprint, on any water-surface raster, and its mean height."""
    steps, bounds = 1 if surface is None else _SURFACE_MESH, footprint.bounds
    shares = grid_triangles(steps, steps)
    corners = shares * (bounds.width(), bounds.height()) + (bounds.xMinimum(), bounds.yMinimum())
    if surface is None:
        return mesh(corners), 0.0
    fine = 8  # a narrow strip of valid cells must not slip between the mesh's vertices
    to_surface = QgsCoordinateTransform(context.crs, surface.crs, context.transform_context)
    samples_m = resampled(surface, to_surface, bounds, (steps * fine,) * 2)
    if np.isnan(samples_m).all():
        return mesh(corners), math.nan
    blocks = np.pad(samples_m, fine // 2, constant_values=np.nan).reshape(
        steps + 1, fine, steps + 1, fine
    )
    heights_m = _mean(blocks, (1, 3))
    while np.isnan(heights_m).any():
        padded = np.pad(heights_m, 1, constant_values=np.nan)
        around_m = np.array(
            [padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]]
        )
        heights_m = np.where(np.isnan(heights_m), _mean(around_m, (0,)), heights_m)
    columns, rows = np.round(shares * steps).astype(int).T
    base_m = float(heights_m.mean())
    return mesh(corners, heights_m[rows, columns] - base_m), base_m


def _mean(values: Array, axes: tuple[int, ...]) -> Array:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=axes) / np.isfinite(values).sum(axis=axes))
