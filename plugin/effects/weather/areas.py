"""Finds the areas that have weather: polygons, circles around stations, or the whole scene."""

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
_STRIKE_POINTS = 48
_OVERLAP = 0.1  # Polygons that share more of their area are stacked, and not side by side.


class WeatherArea(NamedTuple):
    """The extent of one feature's weather, and the heights of the ground under it."""

    # A texel holds the distance in from the weather's outer edge, and this feature's share there.
    tile: Array
    lowest_m: float
    highest_m: float
    datum_m: float  # what the fog's top and the cloud's base are measured from
    widest_m: float  # the greatest distance from the edge
    strike_points: Array  # where lightning may strike


def make_area(
    footprint: Footprint, ground_m: Array, inside_m: Array, share: Array, strike_weights: Array
) -> WeatherArea:
    """Returns an area from its rasters. Lightning picks texels in proportion to strike_weights."""
    known_m = ground_m[np.isfinite(ground_m)]
    lowest_m, highest_m = (known_m.min(), known_m.max()) if len(known_m) else (0.0, 0.0)
    cumulative = np.cumsum(strike_weights, dtype=float)
    picks = np.searchsorted(
        cumulative, np.random.default_rng(1).random(_STRIKE_POINTS) * cumulative[-1]
    )
    rows, columns = np.unravel_index(picks, strike_weights.shape)
    x, y = SceneGrid(footprint.bounds, footprint.shape).axes()
    strike_points = np.column_stack([x[columns], y[rows]])
    widest_m = max(float(inside_m.max()), 0.02)
    return WeatherArea(
        half_floats(inside_m, share), lowest_m, highest_m, lowest_m, widest_m, strike_points
    )


def polygon_areas(parts: Parts, context: BuildContext) -> tuple[Footprints, list[WeatherArea]]:
    """Returns the footprints and the areas of polygons."""
    parts = parts.with_values(margin_m=parts["edge_m"] / 2)
    footprints = Footprints(parts, context, texel_m=2.0, most=512, margin="margin_m")
    areas = []
    for index in context.steps(len(footprints.each)):
        footprint, margin_m = footprints.each[index], footprints.margins_m[index]
        others = footprints.neighbours(index)
        key = ("weather", footprint.key, context.key, margin_m, *(one.key[0] for one in others))
        areas.append(cached(key, partial(_polygon_area, footprint, others, margin_m, context)))
    return footprints, areas


def _polygon_area(
    footprint: Footprint, others: list[Footprint], margin_m: float, context: BuildContext
) -> WeatherArea:
    """Returns a polygon's area. It has no edge toward a neighbour, but blends across the border."""
    beside = [
        other.polygon
        for other in others
        if other.polygon.intersection(footprint.polygon).area()
        < _OVERLAP * min(other.polygon.area(), footprint.polygon.area())
    ]
    inside_m = own_m = footprint.inside_m()
    share: Array = np.ones(footprint.shape)
    if beside:
        inside_m = footprint.inside_m(beside)
        covers = [
            covered_share(each, footprint.bounds, footprint.shape)
            for each in (footprint.polygon, *beside)
        ]
        radius = int(margin_m / footprint.texel_m)
        share = blurred(covers[0], radius) / (blurred(np.sum(covers, axis=0), radius) + 1e-6)
    ground_m = footprint.ground_m(context)[innermost(own_m)]
    return make_area(footprint, ground_m, inside_m, share, np.maximum(own_m, 0) ** 2 + 1e-9)


def station_areas(parts: Parts, context: BuildContext) -> tuple[Footprints, list[WeatherArea]]:
    """Returns the footprints and the areas of the circles around stations."""
    footprints = Footprints(station_circles(parts, context), context, texel_m=np.inf, most=64)
    areas = []
    for index in context.steps(len(footprints.each)):
        group = [index, *footprints.touching[index]]
        stations = footprints.parts["position"][group], footprints.parts["radius_m"][group]
        footprint = footprints.each[index]
        key = ("station", footprint.key, context.key, *(each.tobytes() for each in stations))
        make = partial(_station_area, footprint, *stations, footprints.to_metres[index], context)
        areas.append(cached(key, make))
    return footprints, areas


def _station_area(
    footprint: Footprint, positions: Array, radii_m: Array, to_metres: Array, context: BuildContext
) -> WeatherArea:
    """Returns the area of the first of the stations, which blends into those of the others."""
    x, y = SceneGrid(footprint.bounds, footprint.shape).axes()
    weights, inside_m = station_weights(
        x, y, positions[:, None, None], radii_m[:, None, None], to_metres
    )
    ground_m = footprint.ground_m(context)
    share = weights[0] / (weights.sum(axis=0) + 1e-30)
    # Beyond its rim, a lone station keeps its share, so that only the edge fades it.
    share = np.where(weights.any(axis=0), share, inside_m.argmax(axis=0) == 0)
    area = make_area(
        footprint,
        ground_m[inside_m[0] > 0],
        inside_m.max(axis=0),
        share,
        np.maximum(inside_m[0], 0) ** 2,
    )
    at_station_m = ground_m[len(y) // 2, len(x) // 2]
    return area._replace(datum_m=at_station_m) if np.isfinite(at_station_m) else area


def scene_area(parts: Parts, context: BuildContext) -> tuple[Footprints, list[WeatherArea]]:
    """Returns one area that reaches the horizon, with the first feature's weather."""
    core = context.terrain_extent() or context.grown(parts.bounds(), 1000)
    first = parts.where(np.arange(len(parts)) == 0)
    inner, outer = (
        box_footprints(first, context, box, texels)
        for box, texels in ((core, 256), (context.grown(core, _BEYOND_THE_SCENE_M), 64))
    )
    if not inner.each or not outer.each:
        return outer, []
    footprint = inner.each[0]
    ones = np.ones(footprint.shape)
    area = make_area(footprint, footprint.ground_m(context), ones, ones, ones)
    everywhere = half_floats(np.full((2, 2), np.inf), np.ones((2, 2)))
    return outer, [area._replace(tile=everywhere, widest_m=_BEYOND_THE_SCENE_M)]


def box_footprints(
    part: Parts, context: BuildContext, box: QgsRectangle, texels: int
) -> Footprints:
    """Returns the footprints of a single part whose geometry is replaced by a box."""
    boxed = part.with_geometries([QgsGeometry.fromRect(box)])
    return Footprints(boxed, context, texel_m=1e-6, most=texels)
