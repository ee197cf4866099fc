"""Builds fires from points, lines and polygons, which may have times."""

from __future__ import annotations

from functools import partial

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parts import Parts
from ...geo.paths import paths_of, segments_of
from ...geo.polygons import inside_distance
from ...geo.rasters import SceneGrid
from ...messages import tr
from ...sources.times import read_seconds
from .burning_areas import BurningArea, gridded_area

_RING = np.exp(2j * np.pi * np.arange(13) / 12)
_RING_FROM_FLAMES = 3.0  # A spot fire narrower than this many flame lengths is not a ring.
_GLOW_DEPTH_FLAMES = 4.0  # The ground glows this many flame lengths behind the front.
_PERIMETER_TEXELS = 768


def outline_areas(parts: Parts, context: BuildContext) -> list[BurningArea]:
    """Returns the fires that burn at the map's time."""
    now = None if context.when is None else read_seconds(context.when)
    parts = parts.with_values(part=np.arange(len(parts)))
    if now is not None:
        is_gap = parts.blanks("time") & np.isnan(parts["time"])
        context.report(tr("Left out: it has no time."), parts.ids[is_gap])
        parts = parts.where(~is_gap)
    if not len(parts):
        return []
    is_area, timed = parts.has_type(Qgis.GeometryType.Polygon), np.isfinite(parts["time"])
    shown = ~is_area
    if now is not None:
        shown &= ~timed | ((parts["time"] <= now) & (now < parts["time"] + 3600 * parts["burns_h"]))
    spots = shown & parts["is_spot"]
    is_wide = parts["spot_m"] > _RING_FROM_FLAMES * parts["flame_m"]
    lines = np.flatnonzero(shown & ~spots)
    return [
        _spot_fires(parts.where(spots & is_wide), _RING),
        _spot_fires(parts.where(spots & ~is_wide), 0.6 * _RING[::4]),
        *(
            BurningArea(parts["part"][i], segments_of(paths_of(parts.geometries[i])[0]))
            for i in lines
        ),
        *_burnt_areas(parts.where(is_area & ~timed), context),
        *_perimeters(parts.where(is_area & timed), now, context),
    ]


def _spot_fires(parts: Parts, rim: Array) -> BurningArea:
    """Returns the fronts of all spot fires. `rim` is their shape, as complex numbers in radii."""
    offsets = np.linalg.inv(parts["to_metres"]) @ [rim.real, rim.imag]
    rings = parts.geometries.centres()[:, None].repeat(len(rim), axis=1)
    rings[..., :2] += offsets.transpose(0, 2, 1) * parts["spot_m"][:, None, None] / 2
    return BurningArea(parts["part"].repeat(len(rim) - 1), segments_of(rings).reshape(-1, 2, 3))


def _heat(inside_m: Array, flame_m: float) -> Array:
    """Returns how hot the ground is, from 1 at the front to 0 far from it."""
    return np.asarray(np.exp(-np.abs(inside_m) / (_GLOW_DEPTH_FLAMES * flame_m + 1e-3)))


def _burnt_areas(parts: Parts, context: BuildContext) -> list[BurningArea]:
    """Returns a fire for each polygon that has no time. It burns along its whole outline."""
    footprints = Footprints(parts, context, texel_m=0.5, most=1024)
    areas = []
    for index in context.steps(len(footprints.each)):
        footprint = footprints.each[index]
        inside_m = cached(("burnt", footprint.key), footprint.inside_m)
        context.check_canceled()
        burnt = np.stack([inside_m, _heat(inside_m, footprints.parts["flame_m"][index])], axis=-1)
        front = np.concatenate([segments_of(path) for path in paths_of(footprint.polygon)])
        areas.append(BurningArea(footprints.parts["part"][index], front, burnt, footprint.bounds))
    return areas


def _perimeters(parts: Parts, now: float | None, context: BuildContext) -> list[BurningArea]:
    """Returns the fires of timed polygons.

    Perimeters whose bounds meet are one fire, whose front moves evenly from each to the next.
    """
    if not len(parts):
        return []
    whole = QgsGeometry.unaryUnion(
        [QgsGeometry.fromRect(s.boundingBox()) for s in parts.geometries]
    )
    regions = whole.asGeometryCollection()
    texels = max(_PERIMETER_TEXELS * min(3 / len(regions) ** 0.5, 1), 64)
    areas = []
    for index in context.steps(len(regions)):
        perimeters = parts.where(
            np.array([regions[index].intersects(s.boundingBox()) for s in parts.geometries])
        )
        times = np.unique(perimeters["time"])
        moment = times[-1] if now is None else now
        if moment < times[0]:
            continue
        after = min(np.searchsorted(times, moment, side="right"), len(times) - 1)
        before = max(after - 1, 0)
        box = perimeters.bounds()
        margin = 4 * max(box.width(), box.height()) / texels
        scene_grid = SceneGrid.over(box.buffered(margin), texels)
        first, second = (
            _signed_distance_m(
                perimeters.where(perimeters["time"] <= times[i]), scene_grid, context
            )
            for i in (before, after)
        )
        share = np.interp(moment, (times[before], times[after]), (0, 1))
        inside_m = first + share * (second - first)
        # Where two perimeters agree, the front has stopped.
        active: Array = np.ones(scene_grid.shape, bool)
        if after:
            active = second - first > 1.5 * context.texel_m(scene_grid)
        latest = np.flatnonzero(perimeters["time"] == times[after])[0]
        heat = _heat(inside_m, perimeters["flame_m"][latest]) * active
        areas.append(gridded_area(perimeters["part"][latest], scene_grid, inside_m, active, heat))
    return areas


def _signed_distance_m(parts: Parts, scene_grid: SceneGrid, context: BuildContext) -> Array:
    """Returns the distance in from the edge of the polygons' union, which is negative outside."""
    key = (
        "perimeter",
        scene_grid.bounds.asWktPolygon(),
        scene_grid.shape,
        *(hash(bytes(s.asWkb())) for s in parts.geometries),
    )
    texels = cached(
        key, partial(inside_distance, parts.geometries, scene_grid.bounds, scene_grid.shape, True)
    )
    return texels * context.texel_m(scene_grid)
