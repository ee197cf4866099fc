"""Fires from points, lines and polygons, some of which may have times."""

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
_RING_FROM_FLAMES = 3.0  # a spot narrower than this many flame lengths is one heap of flame
_HOT_FLAMES = 4.0  # how far behind the front the ground glows
_PERIMETER_TEXELS = 768


def outline_areas(parts: Parts, context: BuildContext) -> list[BurningArea]:
    now = None if context.when is None else read_seconds(context.when)
    parts = parts.with_values(part=np.arange(len(parts)))
    if now is not None:
        is_gap = parts.blanks("time") & np.isnan(parts["time"])
        context.report(tr("Left out: it has no time."), parts.ids[is_gap])
        parts = parts.where(~is_gap)
    if not len(parts):
        return []
    is_area, timed = parts.are(Qgis.GeometryType.Polygon), np.isfinite(parts["time"])
    shown = ~is_area
    if now is not None:
        shown &= ~timed | ((parts["time"] <= now) & (now < parts["time"] + 3600 * parts["burns_h"]))
    spots = shown & parts["is_spot"]
    is_wide = parts["spot_m"] > _RING_FROM_FLAMES * parts["flame_m"]
    lines = np.flatnonzero(shown & ~spots)
    return [
        _spots(parts.where(spots & is_wide), _RING),
        _spots(parts.where(spots & ~is_wide), 0.6 * _RING[::4]),
        *(
            BurningArea(parts["part"][i], segments_of(paths_of(parts.geometries[i])[0]))
            for i in lines
        ),
        *_burnt_areas(parts.where(is_area & ~timed), context),
        *_perimeters(parts.where(is_area & timed), now, context),
    ]


def _spots(parts: Parts, rim: Array) -> BurningArea:
    offsets = np.linalg.inv(parts["to_metres"]) @ [rim.real, rim.imag]
    rings = parts.geometries.centres()[:, None].repeat(len(rim), axis=1)
    rings[..., :2] += offsets.transpose(0, 2, 1) * parts["spot_m"][:, None, None] / 2
    return BurningArea(parts["part"].repeat(len(rim) - 1), segments_of(rings).reshape(-1, 2, 3))


def _heat(inside_m: Array, flame_m: float) -> Array:
    return np.asarray(np.exp(-np.abs(inside_m) / (_HOT_FLAMES * flame_m + 1e-3)))


def _burnt_areas(parts: Parts, context: BuildContext) -> list[BurningArea]:
    footprints = Footprints(parts, context, texel_m=0.5, most=1024)
    blazes = []
    for index in context.steps(len(footprints.each)):
        own = footprints.each[index]
        inside_m = cached(("burnt", own.key), own.inside_m)
        context.check_canceled()
        burnt = np.stack([inside_m, _heat(inside_m, footprints.parts["flame_m"][index])], axis=-1)
        front = np.concatenate([segments_of(path) for path in paths_of(own.polygon)])
        blazes.append(BurningArea(footprints.parts["part"][index], front, burnt, own.bounds))
    return blazes


def _perimeters(parts: Parts, now: float | None, context: BuildContext) -> list[BurningArea]:
    """Perimeters that meet are one fire, whose front moves evenly from each to the next."""
    if not len(parts):
        return []
    whole = QgsGeometry.unaryUnion(
        [QgsGeometry.fromRect(s.boundingBox()) for s in parts.geometries]
    )
    regions = whole.asGeometryCollection()
    texels = max(_PERIMETER_TEXELS * min(3 / len(regions) ** 0.5, 1), 64)
    blazes = []
    for index in context.steps(len(regions)):
        own = parts.where(
            np.array([regions[index].intersects(s.boundingBox()) for s in parts.geometries])
        )
        times = np.unique(own["time"])
        moment = times[-1] if now is None else now
        if moment < times[0]:
            continue
        after = min(np.searchsorted(times, moment, side="right"), len(times) - 1)
        before = max(after - 1, 0)
        box = own.bounds()
        sheet = SceneGrid.over(box.buffered(4 * max(box.width(), box.height()) / texels), texels)
        first, second = (
            _signed_m(own.where(own["time"] <= times[i]), sheet, context) for i in (before, after)
        )
        share = np.interp(moment, (times[before], times[after]), (0, 1))
        inside_m = first + share * (second - first)
        # Where two perimeters agree, the front has stopped.
        active = (
            second - first > 1.5 * context.texel_m(sheet) if after else np.ones(sheet.shape, bool)
        )
        latest = np.flatnonzero(own["time"] == times[after])[0]
        heat = _heat(inside_m, own["flame_m"][latest]) * active
        blazes.append(gridded_area(own["part"][latest], sheet, inside_m, active, heat))
    return blazes


def _signed_m(parts: Parts, sheet: SceneGrid, context: BuildContext) -> Array:
    """The distance in from the edge of the polygons together, and negative outside."""
    key = (
        "perimeter",
        sheet.bounds.asWktPolygon(),
        sheet.shape,
        *(hash(bytes(s.asWkb())) for s in parts.geometries),
    )
    texels = cached(
        key, partial(inside_distance, parts.geometries, sheet.bounds, sheet.shape, True)
    )
    return texels * context.texel_m(sheet)
