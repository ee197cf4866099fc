"""Makes arcs along great circles, and cuts them where they leave the map's edge."""

from __future__ import annotations

from typing import Callable

import numpy as np
from pyproj import Geod
from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransform

from ...arrays import Array, expand_counts
from ...core.context import BuildContext
from ...geo.frames import metres_per_unit, transform_points
from ...geo.polylines import Polylines
from ..shared.lines import MOST_ADDED_VERTICES

_GEODESIC_STEP_M = 100_000.0  # Over such a step, a geodesic is as good as straight on a map.
_ARCH_SEGMENTS, _FEWEST_ARCH_SEGMENTS = 48, 8
_JUMP_RATIO = 2.0  # A step that is so much longer than its neighbour may cross the map's edge.
_BISECTIONS = 20

# A route takes arcs' indices and shares of their length, and returns map positions.
Route = Callable[[Array, Array], Array]


def arcs(ends: Array, rise: Array, context: BuildContext) -> tuple[Polylines, Array]:
    """Returns an arc for each pair of ends (n, 2, 3), and each arc's length on the ground.

    An arc is a parabola over the geodesic, whose height is `rise` times that length. The lines'
    owners are the indices of the pairs.
    """
    route, lengths_m = _geodesics(ends[..., :2], context)
    wanted = np.ceil(np.nan_to_num(lengths_m) / _GEODESIC_STEP_M)
    wanted *= min(1, MOST_ADDED_VERTICES / max(wanted.sum(), 1))
    steps = np.maximum(wanted, 2).astype(int)
    owners, ranks = expand_counts(steps + 1)
    shares = ranks / steps[owners]
    points = np.insert(route(owners, shares), 2, 0, axis=1)
    context.check_canceled()
    lines = _cut_at_edges(Polylines(points, ranks == 0, owners, shares), route)

    segments = np.clip(MOST_ADDED_VERTICES // len(ends), _FEWEST_ARCH_SEGMENTS, _ARCH_SEGMENTS)
    lines = lines.divided(np.ceil(segments / steps)[lines.owners])
    owners, shares = lines.owners, lines.along
    start_m, end_m = ends[owners, :, 2].T
    arch_m = 4 * shares * (1 - shares) * (rise * lengths_m)[owners]
    points = np.column_stack([lines.points[:, :2], start_m + shares * (end_m - start_m) + arch_m])
    return Polylines(points, lines.is_first, owners, shares * lengths_m[owners]), lengths_m


def _geodesics(ends: Array, context: BuildContext) -> tuple[Route, Array]:
    """Returns the route between each pair of map positions, and its length in metres."""
    degrees = QgsCoordinateReferenceSystem("EPSG:4326")
    to_degrees = QgsCoordinateTransform(context.crs, degrees, context.transform_context)
    spans = ends[:, 1] - ends[:, 0]
    if not to_degrees.isValid():  # A local grid is not on the Earth, so its routes are straight.
        lengths_m = np.linalg.norm(spans, axis=1) * metres_per_unit(context.crs)
        return lambda arc, share: ends[arc, 0] + share[:, None] * spans[arc], lengths_m
    to_map = QgsCoordinateTransform(degrees, context.crs, context.transform_context)
    ellipsoid, lonlat = Geod(ellps="WGS84"), transform_points(to_degrees, ends)
    bearings, _, lengths_m = ellipsoid.inv(*lonlat.reshape(-1, 4).T)

    def route(arc: Array, share: Array) -> Array:
        lon, lat, _ = ellipsoid.fwd(*lonlat[arc, 0].T, bearings[arc], share * lengths_m[arc])
        return transform_points(to_map, np.column_stack([lon, lat]))

    return route, lengths_m


def _cut_at_edges(lines: Polylines, route: Route) -> Polylines:
    """Splits paths where they jump across the map, as at the antimeridian, or leave its CRS.

    `along` is the share of the route. Both pieces are carried on to the edge.
    """
    is_known = np.isfinite(lines.points[:, 0])
    is_first = lines.is_first | ~np.roll(is_known, 1)
    lines = Polylines(lines.points, is_first, lines.owners, lines.along).take(is_known)
    lengths = np.linalg.norm(lines.steps(), axis=1)
    others = np.where(lines.is_last, np.inf, lengths)
    suspects = np.flatnonzero(
        lengths > _JUMP_RATIO * np.minimum(np.roll(others, 1), np.roll(others, -1))
    )
    pairs = suspects[:, None] + np.arange(2)
    shares, xy, rows = lines.along[pairs], lines.points[pairs, :2], np.arange(len(suspects))
    # A jump stays as long however often its step is halved.
    for _ in range(_BISECTIONS if len(suspects) else 0):
        middle = route(lines.owners[suspects], shares.mean(axis=1))
        nearer = np.linalg.norm(xy - middle[:, None], axis=2).argmin(axis=1)
        shares[rows, nearer], xy[rows, nearer] = shares.mean(axis=1), middle
    jumps = np.linalg.norm(xy[:, 1] - xy[:, 0], axis=1) > lengths[suspects] / 4
    at = (suspects[jumps] + 1).repeat(2)
    return Polylines(
        np.insert(lines.points, at, np.insert(xy[jumps].reshape(-1, 2), 2, 0, axis=1), axis=0),
        np.insert(lines.is_first, at, np.arange(len(at)) % 2 == 1),
        np.insert(lines.owners, at, lines.owners[at]),
        np.insert(lines.along, at, shares[jumps].ravel()),
    ).without_repeats()
