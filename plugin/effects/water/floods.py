"""Builds floods: water that spreads from its sources over all connected ground below its level.

The level at which each cell first gets wet is computed once, so a new level costs nothing.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from functools import partial

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsGeometry, QgsRectangle

from ...arrays import Array, inverse
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint, Footprints
from ...core.parts import Parts
from ...geo.flooding import flood_levels, source_height_m
from ...geo.rasters import box_under
from ...geo.terrain import GriddedTerrain
from ...messages import FLAT_GROUND_CURE, EffectError, tr
from .body import Body
from .flood_bodies import Basin, basin_of, flood_body, window_under
from .flood_parameters import AUTOMATIC_DEPTH_M
from .river_stages import digest, in_terrain_crs, is_river_flood, river_flood
from .series import source_levels

_MOST_TEXELS = 2048


def level_floods(parts: Parts, context: BuildContext) -> tuple[Footprints | None, list[Body]]:
    """Returns a layer's floods, with one body for each footprint."""
    terrain = context.terrain
    if not isinstance(terrain, GriddedTerrain):
        raise EffectError(" ".join([tr("A flood needs terrain."), FLAT_GROUND_CURE]))
    surface = parts.linked.get("surface_raster")
    if surface is not None and surface.raster.hidden:
        return None, []
    if surface is None and is_river_flood(parts):
        return _along_rivers(parts, terrain, context)
    parts, levels_m = (parts, np.zeros(len(parts))) if surface else source_levels(parts, context)
    if not len(parts):
        return None, []
    leaders, members = _groups(parts, levels_m)
    sources = {int(leader): parts.where(each) for leader, each in zip(leaders, members)}
    footprints = _footprints(parts, sources, terrain, context)
    if footprints is None:
        return None, []

    bodies, dry = [], []
    for index in context.steps(len(footprints.parts)):
        footprint, leader = footprints.each[index], footprints.parts["leader"][index]
        own = sources[leader]
        key = ("flood", footprint.key, digest(own.geometries), context.key, surface and surface.key)
        basin = cached(key, partial(_level_basin, footprint, own, terrain, context))
        is_automatic = math.isnan(levels_m[leader])
        level_m = basin.datum_m + AUTOMATIC_DEPTH_M if is_automatic else levels_m[leader]
        level_m += parts["rise_m"][leader]
        if surface is None and level_m <= basin.lowest_m:
            dry.append(index)
        bodies.append(_body(key, basin, level_m, footprint))
    grounds_m = np.array([bodies[index].first_wet_m for index in dry])
    _report_dry(footprints.parts.where(np.array(dry, int)), grounds_m, context)
    return footprints, bodies


def _along_rivers(
    parts: Parts, terrain: GriddedTerrain, context: BuildContext
) -> tuple[Footprints | None, list[Body]]:
    """Returns one flood along all the rivers, which has the first one's look."""
    footprints = _footprints(parts, {0: parts}, terrain, context)
    if footprints is None or not footprints.each:
        return None, []
    flood, footprint = river_flood(parts, terrain, context), footprints.each[0]

    def basin() -> Basin:
        window, stride = window_under(footprint, terrain, context)
        return basin_of(flood.levels(window, context.check_canceled, stride), 0, footprint, context)

    key = ("river flood", footprint.key, flood.key, context.key)
    body = _body(key, cached(key, basin), flood.stage_m, footprint)
    return footprints, [body]


def _body(key: Hashable, basin: Basin, level_m: float, footprint: Footprint) -> Body:
    return flood_body(basin, level_m, footprint, lambda top_m, mesh: cached((key, top_m), mesh))


def _footprints(
    parts: Parts, sources: dict[int, Parts], terrain: GriddedTerrain, context: BuildContext
) -> Footprints | None:
    """Returns the reach of each group of sources, which are given by their leader's index."""
    boxes = [_box_in_reach(own, context, terrain) for own in sources.values()]
    leaders, kept = np.array(list(sources)), np.array([not box.isEmpty() for box in boxes])
    context.report(tr("Left out: the source lies off the terrain."), parts.ids[leaders[~kept]])
    if not kept.any():
        return None
    areas = parts.where(leaders).with_geometries(map(QgsGeometry.fromRect, boxes))
    areas = areas.with_values(leader=leaders).where(kept)
    to_metres = context.terrain_frames.jacobians(np.array([terrain.corner]))[0]
    cell_m = math.sqrt(abs(np.linalg.det(to_metres) * math.prod(terrain.cell)))
    return Footprints(areas, context, texel_m=cell_m / 2 if cell_m > 0 else 2.0, most=_MOST_TEXELS)


def _level_basin(
    footprint: Footprint, sources: Parts, terrain: GriddedTerrain, context: BuildContext
) -> Basin:
    shapes, raster = (
        in_terrain_crs(sources.geometries, context),
        sources.linked.get("surface_raster"),
    )
    surface = None
    if raster is not None:
        surface = raster, QgsCoordinateTransform(terrain.crs, raster.crs, context.transform_context)
    window, stride = window_under(footprint, terrain, context)
    found = flood_levels(terrain, window, shapes, surface, context.check_canceled, stride)
    return basin_of(found, source_height_m(shapes, found.ground), footprint, context)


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


def _box_in_reach(sources: Parts, context: BuildContext, terrain: GriddedTerrain) -> QgsRectangle:
    """Returns the part of the terrain within the sources' reach, in the scene's CRS."""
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
