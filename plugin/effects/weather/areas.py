"""Where weather is: in polygons, around stations, over a raster's echoes, or everywhere."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
from qgis.core import QgsGeometry, QgsRectangle

from ...arrays import Array, blurred
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint, Footprints, innermost
from ...core.parts import Parts
from ...geo.polygons import covered_share
from ...geo.rasters import SceneGrid
from ...render.packing import half_floats
from ..shared.stations import station_circles, station_weights

_BEYOND_THE_SCENE_M = 200_000.0
_SPOTS = 48
_OVERLAP = 0.1  # polygons that share more of their area lie on top of each other, not side by side


class Area(NamedTuple):
    # The distance in from the weather's outer edge, and this feature's share of the weather there.
    tile: Array
    lowest_m: float
    highest_m: float
    datum_m: float  # what the fog's top and the cloud's base are measured from
    widest_m: float  # the greatest distance from the edge
    spots: Array  # where lightning may strike


def area_from(
    footprint: Footprint, ground_m: Array, inside_m: Array, share: Array, liable: Array
) -> Area:
    """`liable` weights the texels for lightning."""
    known_m = ground_m[np.isfinite(ground_m)]
    lowest_m, highest_m = (known_m.min(), known_m.max()) if len(known_m) else (0.0, 0.0)
    running = np.cumsum(liable, dtype=float)
    picks = np.searchsorted(running, np.random.default_rng(1).random(_SPOTS) * running[-1])
    rows, columns = np.unravel_index(picks, liable.shape)
    x, y = SceneGrid(footprint.bounds, footprint.shape).axes()
    spots = np.column_stack([x[columns], y[rows]])
    widest_m = max(float(inside_m.max()), 0.02)
    return Area(half_floats(inside_m, share), lowest_m, highest_m, lowest_m, widest_m, spots)


def polygon_areas(parts: Parts, context: BuildContext) -> tuple[Footprints, list[Area]]:
    parts = parts.with_values(margin_m=parts["edge_m"] / 2)
    footprints = Footprints(parts, context, texel_m=2.0, most=512, margin="margin_m")
    areas = []
    for index in context.steps(len(footprints.each)):
        own, margin_m = footprints.each[index], footprints.margins_m[index]
        others = footprints.neighbours(index)
        key = ("weather", own.key, context.key, margin_m, *(one.key[0] for one in others))
        areas.append(cached(key, partial(_polygon, own, others, margin_m, context)))
    return footprints, areas


def _polygon(
    own: Footprint, others: list[Footprint], margin_m: float, context: BuildContext
) -> Area:
    """Toward a neighbour there is no edge: the two states blend across their border."""
    beside = [
        other.polygon
        for other in others
        if other.polygon.intersection(own.polygon).area()
        < _OVERLAP * min(other.polygon.area(), own.polygon.area())
    ]
    inside_m = own_m = own.inside_m()
    share: Array = np.ones(own.shape)
    if beside:
        inside_m = own.inside_m(beside)
        covers = [covered_share(each, own.bounds, own.shape) for each in (own.polygon, *beside)]
        radius = int(margin_m / own.texel_m)
        share = blurred(covers[0], radius) / (blurred(np.sum(covers, axis=0), radius) + 1e-6)
    ground_m = own.ground_m(context)[innermost(own_m)]
    return area_from(own, ground_m, inside_m, share, np.maximum(own_m, 0) ** 2 + 1e-9)


def station_areas(parts: Parts, context: BuildContext) -> tuple[Footprints, list[Area]]:
    footprints = Footprints(station_circles(parts, context), context, texel_m=np.inf, most=64)
    areas = []
    for index in context.steps(len(footprints.each)):
        group = [index, *footprints.touching[index]]
        stations = footprints.parts["position"][group], footprints.parts["radius_m"][group]
        own = footprints.each[index]
        key = ("station", own.key, context.key, *(each.tobytes() for each in stations))
        make = partial(_station, own, *stations, footprints.to_metres[index], context)
        areas.append(cached(key, make))
    return footprints, areas


def _station(
    own: Footprint, positions: Array, radii_m: Array, to_metres: Array, context: BuildContext
) -> Area:
    """The first of the stations, among the others."""
    x, y = SceneGrid(own.bounds, own.shape).axes()
    weights, inside_m = station_weights(
        x, y, positions[:, None, None], radii_m[:, None, None], to_metres
    )
    ground_m = own.ground_m(context)
    share = weights[0] / (weights.sum(axis=0) + 1e-30)
    # Beyond its rim, a lone station keeps its share, so that only the edge fades it.
    share = np.where(weights.any(axis=0), share, inside_m.argmax(axis=0) == 0)
    area = area_from(
        own, ground_m[inside_m[0] > 0], inside_m.max(axis=0), share, np.maximum(inside_m[0], 0) ** 2
    )
    at_station_m = ground_m[len(y) // 2, len(x) // 2]
    return area._replace(datum_m=at_station_m) if np.isfinite(at_station_m) else area


def scene_area(parts: Parts, context: BuildContext) -> tuple[Footprints, list[Area]]:
    """The first feature's weather, out to the horizon."""
    core = context.terrain_extent() or context.grown(parts.bounds(), 1000)
    first = parts.where(np.arange(len(parts)) == 0)
    inner, outer = (
        rectangle_footprints(first, context, box, texels)
        for box, texels in ((core, 256), (context.grown(core, _BEYOND_THE_SCENE_M), 64))
    )
    if not inner.each or not outer.each:
        return outer, []
    own = inner.each[0]
    area = area_from(own, own.ground_m(context), *[np.ones(own.shape)] * 3)
    everywhere = half_floats(np.full((2, 2), np.inf), np.ones((2, 2)))
    return outer, [area._replace(tile=everywhere, widest_m=_BEYOND_THE_SCENE_M)]


def rectangle_footprints(
    one: Parts, context: BuildContext, box: QgsRectangle, texels: int
) -> Footprints:
    boxed = one.with_geometries([QgsGeometry.fromRect(box)])
    return Footprints(boxed, context, texel_m=1e-6, most=texels)
