"""Works out where and when each feature's particles are born."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.frames import mean_scale
from ...geo.paths import evenly_spaced, paths_of
from ...geo.polygons import triangles
from ...messages import tr

MOST_ALIVE = 1_000_000
_MOST_POINTS_IN_A_PART, _MOST_POINTS = 4096, 2_000_000
_LINE_SPACING_M = 2.0


def spawn_points(parts: Parts, context: BuildContext) -> tuple[Array, dict[str, Array]]:
    """Returns the points at which particles are born, and the columns that lead to each part's.

    A point is a row of x and y from its part's anchor, a height and a 0.
    """
    most = int(np.clip(_MOST_POINTS / len(parts), 8, _MOST_POINTS_IN_A_PART))
    metres_per_unit = mean_scale(parts["to_metres"])
    is_point = parts.has_type(Qgis.GeometryType.Point)
    others = np.flatnonzero(~is_point)
    spreads, each = parts["emitter"] == "geometry", []
    for step in context.steps(len(others)):
        i = others[step]
        each.append(_points_on(parts.geometries[i], spreads[i], metres_per_unit[i], most, context))
    counts = np.ones(len(parts), int)
    counts[others] = [len(points) for points in each]
    firsts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(parts)), counts)
    points = parts.geometries.centres()[owners]
    points[~is_point[owners]] = np.concatenate([np.zeros((0, 3)), *each])
    offsets_m = np.stack([parts["east_m"], parts["north_m"]], axis=1)
    points[:, :2] += np.linalg.solve(parts["to_metres"], offsets_m[..., None])[owners, :, 0]
    points[:, 2] = context.base_heights_m(points) + parts["height_m"][owners]
    low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    anchors = ((low + high)[:, :2] / 2).astype(np.float32)
    points[:, :2] -= anchors[owners]
    is_line = parts.has_type(Qgis.GeometryType.Line)
    columns = {"anchor": anchors, "spots": np.stack([firsts, counts, is_line], axis=1)}
    return np.insert(points, 3, 0, axis=1), {**columns, "low": low, "high": high}


def _points_on(
    shape: QgsGeometry, spread: bool, metres_per_unit: float, most: int, context: BuildContext
) -> Array:
    """Returns points that are spread over a line or a polygon or, without `spread`, its middle."""
    path = paths_of(shape)[0]
    if shape.type() == Qgis.GeometryType.Line:
        count = int(
            np.clip(shape.length() * metres_per_unit / _LINE_SPACING_M, min(32, most), most)
        )
        return evenly_spaced(path, count) if spread else evenly_spaced(path, 3)[1:2]
    if spread:
        rng, corners = np.random.default_rng(7), triangles(shape, context.check_canceled)
        areas = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1]))
        chosen = corners[rng.choice(len(corners), most, p=areas / areas.sum())]
        inside = np.einsum("nk,nki->ni", rng.dirichlet((1, 1, 1), most), chosen)
    else:
        middle = shape.pointOnSurface().asPoint()
        inside = np.array([[middle.x(), middle.y()]])
    return np.insert(inside, 2, np.median(path[:, 2]), axis=1)


def with_rates_divided(parts: Parts) -> Parts:
    """Divides each feature's rate among its lines by length, and among its polygons by area."""
    sizes = np.array([shape.area() or shape.length() for shape in parts.geometries])
    _, features = np.unique(parts.ids, return_inverse=True)
    shares = np.where(
        sizes > 0, sizes / np.maximum(np.bincount(features, sizes)[features], 1e-300), 1
    )
    return parts.with_values(
        rate_per_s=parts["rate_per_s"] * shares, burst_count=parts["burst_count"] * shares
    )


def emissions(parts: Parts, context: BuildContext) -> Parts:
    """Returns a row for each steady stream of particles, and one for each series of bursts.

    Every `interval_s`, `together` particles are born. Each lives in one of `slots` places, of which
    the first `used` are drawn. Far away, as few as one in `coarsest` is drawn.
    """
    duration_s, rate = parts["duration_s"], parts["rate_per_s"]
    burst = np.round(parts["burst_count"])
    loop_s = np.where(parts["loop"] & np.isfinite(duration_s), duration_s + parts["pause_s"], 0)
    # Bursts divide a loop evenly, so that each loop starts with one.
    every_s = parts["burst_every_s"]
    every_s = np.where(loop_s > 0, loop_s / np.maximum(np.round(loop_s / every_s), 1), every_s)
    rows = np.concatenate([np.flatnonzero(rate > 0), np.flatnonzero(burst > 0)])
    is_burst = np.arange(len(rows)) >= np.count_nonzero(rate > 0)
    parts = parts.with_values(loop_s=loop_s, every_s=every_s).where(rows)
    together = np.where(is_burst, burst[rows], 1)
    interval_s = np.where(is_burst, parts["every_s"], 1 / np.maximum(parts["rate_per_s"], 1e-9))
    used = together * np.ceil(np.maximum(parts["min_life_s"], parts["max_life_s"]) / interval_s)
    # Far away, only every second, fourth or eighth particle is drawn, so slots must halve evenly.
    coarsest = 2 ** np.floor(np.log2(np.maximum(used / 4, 1)))
    slots = np.ceil(used / coarsest) * coarsest
    parts = parts.with_values(
        together=together,
        interval_s=interval_s,
        slots=slots,
        coarsest=coarsest,
        used=np.where(is_burst, used, slots),
    )
    problem = tr("Left out: its rate and life make more than {limit} particles.")
    return context.keep(used <= MOST_ALIVE, problem.format(limit=f"{MOST_ALIVE:,}"), parts, used)[0]
