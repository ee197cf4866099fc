"""Builds rivers: a strip along a line, or a polygon that slopes along a course.

Positions in this module are complex numbers, x + iy. Stations are evenly spaced points along a
river, at which its level and direction are worked out.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
from qgis.core import QgsGeometry

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprint, innermost
from ...geo.frames import line_vertices
from ...geo.polygons import intersects_each, triangles
from ...messages import tr
from ...physics.rivers import falling_profile_m, runs_backward
from ...render.packing import grid_triangles, half_floats
from .body import Body, BodyKind, surface_mesh

_MOST_STATIONS = 20_000
_CHANNEL_STATIONS = 256
_HIGHEST_BANK_M = 12.0
_MOST_BURIED_SHARE = 0.1  # The user is warned if more of a river lies under such a bank.
_NO_TILE = np.zeros((1, 1, 2), np.float16)


def ribbon(
    line: QgsGeometry, width_m: float, to_metres: Array, context: BuildContext, given_m: float
) -> Body:
    """Returns a river as a strip along a line. If given_m is NaN, its level follows the valley."""
    vertices = line_vertices(line.constGet()) @ [1, 1j]
    length_m = float(np.abs(_transformed(to_metres, np.diff(vertices))).sum())
    count = int(np.clip(2 * length_m / width_m, 2, _MOST_STATIONS)) + 1
    stations, shares = _evenly_spaced(vertices, count), np.linspace(0, 1, count)
    along = _transformed(to_metres, np.gradient(stations))
    aside = _transformed(np.linalg.inv(to_metres), 0.5j * width_m * np.exp(1j * np.angle(along)))
    across = stations[:, None] + aside[:, None] * np.array([-1, 0, 1])
    ground_m = context.ground_m(_as_xy(across))
    valley_m = np.fmin.reduce(ground_m, axis=1)
    z_m = np.nan_to_num([vertex.z() for vertex in line.vertices()] if line.constGet().is3D() else 0)
    if np.any(z_m):
        valley_m = np.interp(shares, _length_shares(vertices), z_m)
    level_m, flow = _levels_and_flows(stations, valley_m, given_m, may_reverse=True)
    station, side = np.round(grid_triangles(count - 1, 2) * (count - 1, 2)).astype(int).T
    top_m = float(level_m.max())
    outline = surface_mesh(
        _as_xy(across[station, side]), level_m[station] - top_m, flow[station], side == 1
    )
    return _river(BodyKind.RIBBON, _NO_TILE, outline, top_m, ground_m[:, 1] - level_m)


def channel(
    footprint: Footprint, course: Array, may_reverse: bool, context: BuildContext, given_m: float
) -> Body:
    """Returns a river that fills a polygon, and slopes along a course through it.

    With `may_reverse`, the course is reversed if it leads uphill.
    """
    inside_m, ground_m = footprint.inside_m(), footprint.ground_m(context)
    stations = _evenly_spaced(course, _CHANNEL_STATIONS)
    rows, columns = np.nonzero(innermost(inside_m) & np.isfinite(ground_m))
    rows, columns = (at[:: len(at) // _MOST_STATIONS + 1] for at in (rows, columns))
    bounds, bed_m = footprint.bounds, ground_m[rows, columns]
    x = bounds.xMinimum() + (columns + 0.5) / footprint.shape[1] * bounds.width()
    y = bounds.yMinimum() + (rows + 0.5) / footprint.shape[0] * bounds.height()
    nearest = _nearest_stations(stations, x + 1j * y, context)
    valley_m = np.array(
        [np.median(bed_m[nearest == n]) if n in nearest else np.nan for n in range(len(stations))]
    )
    level_m, flow = _levels_and_flows(stations, valley_m, given_m, may_reverse)
    corners = triangles(
        footprint.polygon, context.check_canceled, footprint.polygon.length() / 1000
    )
    points, point_indices = np.unique(corners.reshape(-1, 2) @ [1, 1j], return_inverse=True)
    at, top_m = _nearest_stations(stations, points, context)[point_indices], float(level_m.max())
    outline = surface_mesh(corners.reshape(-1, 2), level_m[at] - top_m, flow[at])
    return _river(
        BodyKind.CHANNEL,
        half_floats(inside_m, np.zeros_like(inside_m)),
        outline,
        top_m,
        bed_m - level_m[nearest],
    )


def course_toward(footprint: Footprint, to_metres: Array, bearing_deg: float) -> Array:
    """Returns a straight course through a footprint, along a bearing."""
    heading = _transformed(
        np.linalg.inv(to_metres), np.array(1j * np.exp(-1j * math.radians(bearing_deg)))
    )
    heading, bounds = heading / abs(heading), footprint.bounds
    reach = (abs(heading.real) * bounds.width() + abs(heading.imag) * bounds.height()) / 2
    return np.asarray(
        complex(bounds.center().x(), bounds.center().y()) + heading * np.array([-reach, reach])
    )


def course_along(footprint: Footprint, lines: Sequence[QgsGeometry]) -> Array | None:
    """Returns the longest run of the centrelines through a polygon, or None if none crosses it."""
    near = [line for line in lines if line.boundingBoxIntersects(footprint.bounds)]
    crossing = list(itertools.compress(near, intersects_each(footprint.polygon, near)))
    if not crossing:
        return None
    merged = QgsGeometry.collectGeometry(crossing).mergeLines().clipped(footprint.bounds)
    runs = merged.asGeometryCollection()
    longest = runs[0]
    if len(runs) > 1:  # A shore that is simplified by a texel picks the same run far sooner.
        shore = footprint.polygon.simplify(footprint.bounds.width() / footprint.shape[1])
        longest = max(runs, key=lambda line: line.intersection(shore).length())
    return np.asarray(line_vertices(longest.constGet()) @ [1, 1j])


def _levels_and_flows(
    stations: Array, valley_m: Array, given_m: float, may_reverse: bool
) -> tuple[Array, Array]:
    """Returns the level and the direction of flow at each station."""
    order = -1 if may_reverse and runs_backward(valley_m) else 1
    level_m: Array = np.full(len(stations), given_m)
    if math.isnan(given_m) and np.isfinite(valley_m).any():
        level_m = falling_profile_m(valley_m[::order])[::order]
    return level_m, order * np.gradient(stations)


def _river(kind: BodyKind, tile: Array, outline: Array, top_m: float, buried_m: Array) -> Body:
    """Returns a river's body. `buried_m` samples how far the ground lies above its surface."""
    buried_m, problem = buried_m[np.isfinite(buried_m)], ""
    if math.isnan(top_m):
        problem = tr(
            "Not shown: the water has no level of its own, and the terrain has no height there."
        )
    elif (buried_m > _HIGHEST_BANK_M).sum() > _MOST_BURIED_SHARE * len(buried_m):
        problem = tr(
            "Partly hidden: the river strays from the valley floor, and water cannot climb."
        )
    bank_m = min(float(buried_m.max(initial=0)), _HIGHEST_BANK_M)
    return Body(kind, tile, outline, outline, top_m, bank_m, problem=problem)


def _length_shares(vertices: Array) -> Array:
    """Returns the share of a path's length that lies before each vertex."""
    walked = np.concatenate([[0], np.cumsum(np.abs(np.diff(vertices)))])
    return np.asarray(walked / (walked[-1] or 1))


def _evenly_spaced(vertices: Array, count: int) -> Array:
    """Returns points that are evenly spaced along a path."""
    return np.asarray(np.interp(np.linspace(0, 1, count), _length_shares(vertices), vertices))


def _nearest_stations(stations: Array, points: Array, context: BuildContext) -> Array:
    """Returns the index of the station that is nearest to each point."""
    nearest = []
    for chunk in np.array_split(points, len(points) // 2048 + 1):
        context.check_canceled()
        nearest.append(np.abs(chunk[:, None] - stations).argmin(axis=1))
    return np.concatenate(nearest)


def _as_xy(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def _transformed(matrix: Array, points: Array) -> Array:
    return np.asarray(_as_xy(points) @ matrix.T @ [1, 1j])
