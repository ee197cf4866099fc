"""Sets the stage along river lines, for the picture and for Processing alike."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Callable, NamedTuple

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsGeometry

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.flooding import FloodLevels
from ...geo.frames import transform_points
from ...geo.rivers import Rivers, drainage_levels
from ...geo.terrain import GriddedTerrain
from ...messages import EffectError, tr
from .gauges import Gauges, read_gauges
from .series import gauge_levels

_FARTHEST_GAUGE_M, _FARTHEST_GAUGE_CELLS = 300.0, 5
_MISFIT_M, _MOST_MISFITS = 5.0, 0.05  # So high a share of the lines may be off by so much.


class RiverFlood(NamedTuple):
    """A flood along rivers. A cell is wet where its first wetting lies below `stage_m`."""

    stage_m: float  # the highest stage
    levels: Callable[..., FloodLevels]  # It takes a window, check_canceled and a stride.
    key: Hashable  # It is equal where `levels` gives the same, whatever the highest stage.


def is_river_flood(parts: Parts) -> bool:
    """Returns whether the sources flood by a stage, and not to a level."""
    has_stage = "stage_m is blank" in parts.values or not np.isnan(parts["stage_m"]).all()
    return has_stage or "gauges" in parts.linked or "hand" in parts.linked


def river_flood(parts: Parts, terrain: GriddedTerrain, context: BuildContext) -> RiverFlood:
    """Returns the flood of all the parts together. Raises EffectError if there can be none."""
    if "hand" in parts.linked:
        return _by_drainage(parts, terrain, context)
    if not parts.has_type(Qgis.GeometryType.Line).all():
        raise EffectError(tr("A stage needs river lines. For points and polygons, give a level."))
    gauges = read_gauges(parts, context)
    lines = in_terrain_crs(parts.geometries, context)
    places = transform_points(context.to_terrain, gauges.points) if gauges else np.zeros((0, 2))
    key = ("rivers", digest(lines), places.tobytes(), context.key)
    rivers = cached(key, partial(_rivers, lines, places, terrain, context))
    misfits = rivers.network.misfit_lines(_MISFIT_M)
    if len(misfits) > _MOST_MISFITS * len(np.unique(rivers.network.lines)):
        problem = tr("It does not follow a valley of the terrain, so its flood may be wrong.")
        context.report(problem, parts.ids[misfits])
    if gauges is None:
        stages_m = _own_stages_m(parts, context)[rivers.network.lines]
    else:
        stages_m = _gauged_stages_m(rivers, gauges, places, parts["gauge_readings"][0], context)
    if np.isnan(stages_m).all():
        raise EffectError(tr("No river on the terrain has a stage."))
    stages_m = stages_m + parts["rise_m"][rivers.network.lines]
    highest_m = float(np.nanmax(stages_m))
    lower_m = np.round(stages_m - highest_m, 4)
    return RiverFlood(
        highest_m,
        partial(rivers.flood_levels, lower_m),
        (key, hashlib.sha256(lower_m.tobytes()).digest()),
    )


def in_terrain_crs(shapes: Sequence[QgsGeometry], context: BuildContext) -> list[QgsGeometry]:
    moved = [QgsGeometry(shape) for shape in shapes]
    for shape in moved if context.to_terrain.isValid() else ():
        shape.transform(context.to_terrain)
    return moved


def digest(shapes: Sequence[QgsGeometry]) -> bytes:
    return hashlib.sha256(b"".join(bytes(shape.asWkb()) for shape in shapes)).digest()


def _rivers(
    lines: Sequence[QgsGeometry], gauges: Array, terrain: GriddedTerrain, context: BuildContext
) -> Rivers:
    rivers = Rivers.of(lines, gauges, terrain, context.terrain_frames, context.check_canceled)
    if rivers is None:
        text = tr("No usable source lies on “{dem}”. Check both layers' CRS.")
        raise EffectError(text.format(dem=terrain.name))
    return rivers


def _own_stages_m(parts: Parts, context: BuildContext) -> Array:
    """Returns each part's stage or, with a series, its gauge's rise above normal flow."""
    levels = gauge_levels(parts, context)
    if levels is not None:
        return np.asarray(levels.now_m - levels.normal_m)
    context.report(
        tr("It has no stage, so only water from downstream floods it."),
        parts.ids[np.isnan(parts["stage_m"])],
    )
    return parts["stage_m"]


def _gauged_stages_m(
    rivers: Rivers, gauges: Gauges, places: Array, readings: str, context: BuildContext
) -> Array:
    points, distances_m, river_m = rivers.nearest(places)
    is_near = distances_m <= max(_FARTHEST_GAUGE_M, _FARTHEST_GAUGE_CELLS * rivers.ground.cell_m)
    if not is_near.all():
        text = tr("These gauges lie by no river on the terrain, and are left out: {names}.")
        problem = text.format(names=", ".join(gauges.names[~is_near]))
        if not is_near.any():
            raise EffectError(problem)
        context.problems.note(problem)
    if not is_near.any():
        return np.full(len(rivers.network.lines), np.nan)
    stages_m = gauges.where(is_near).stages_m(river_m[is_near], readings, context)
    return rivers.network.between_gauges(points[is_near], stages_m)


def _by_drainage(parts: Parts, terrain: GriddedTerrain, context: BuildContext) -> RiverFlood:
    stages_m = np.unique(_own_stages_m(parts, context) + parts["rise_m"])
    if len(stages_m) != 1 or np.isnan(stages_m[0]) or "gauges" in parts.linked:
        raise EffectError(tr("A height above drainage takes one stage for all its cells."))
    heights = parts.linked["hand"]
    to_heights = QgsCoordinateTransform(terrain.crs, heights.crs, context.transform_context)

    def levels(
        window: Sequence[range], check_canceled: Callable[[], None], stride: int = 1
    ) -> FloodLevels:
        return drainage_levels(terrain, window, (heights, to_heights), check_canceled, stride)

    return RiverFlood(float(stages_m[0]), levels, heights.key)
