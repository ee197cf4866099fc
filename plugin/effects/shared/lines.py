"""Measures lines in true metres, and lays them on the ground."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.frames import mean_scale, metres_per_unit
from ...geo.polylines import Polylines
from ...geo.terrain import GriddedTerrain, Terrain
from ...messages import tr

MOST_ADDED_VERTICES = 600_000
_FINEST_STEP_M = 3.0
_SCALE_CELL_M = 2000.0  # A projection's scale changes by under 0.05% across such a cell.
_MOST_CELLS = 512  # along a side
_LEAST_SLACK_M = 0.1
_MOST_SLACK_M = 150.0
_CROWDING_CELLS = 32


def grid_cells(xy: Array, size: float) -> tuple[Array, Array]:
    """Returns one point's index for each occupied cell of a grid, and each point's place in those.

    Cells are larger than `size` if the points spread too far for that.
    """
    x, y = xy[:, 0] - xy[:, 0].min(), xy[:, 1] - xy[:, 1].min()
    size = max(size, max(x.max(), y.max()) / (_MOST_CELLS - 1)) or 1
    cells = (x / size).astype(int) * _MOST_CELLS + (y / size).astype(int)
    members = np.full(_MOST_CELLS**2, -1)
    members[cells] = np.arange(len(xy))
    is_used = members >= 0
    return members[is_used], (is_used.cumsum() - 1)[cells]


def measured_lines(parts: Parts, context: BuildContext) -> tuple[Polylines, Array]:
    """Returns the parts' lines with `along` in metres, and each part's metres to a map unit."""
    lines, scales = Polylines.of(parts.geometries).without_repeats(), np.ones(len(parts))
    is_drawn = np.bincount(lines.owners, minlength=len(parts)) > 0
    problem = tr("Left out: the geometry has collapsed or is of another type.")
    context.report(problem, parts.ids[~is_drawn])
    if not len(lines):
        return lines, scales
    steps = np.nan_to_num(lines.steps())
    middles = lines.points[:, :2] + steps[:, :2] / 2
    samples, cells = grid_cells(middles, _SCALE_CELL_M / metres_per_unit(context.crs))
    to_metres = context.frames.jacobians(middles[samples])
    east, north = np.einsum("nij,nj->in", np.nan_to_num(to_metres)[cells], steps[:, :2])
    lines = lines.with_lengths(np.sqrt(east**2 + north**2 + steps[:, 2] ** 2))
    scales[lines.owners] = mean_scale(np.nan_to_num(to_metres))[cells]
    is_lost = np.bincount(lines.owners, np.isnan(to_metres[cells, 0, 0]), len(parts)) > 0
    context.report(tr("Left out: the position lies outside the map's CRS."), parts.ids[is_lost])
    return lines.take(~is_lost[lines.owners]), np.where(is_lost, 1, scales)


def has_own_heights(lines: Polylines, count: int) -> Array:
    """Returns whether each of `count` parts has a Z. Many files write 0 for none."""
    return np.bincount(lines.owners, np.nan_to_num(lines.points[:, 2]) != 0, count) > 0


def terrain_cell_m(terrain: Terrain, context: BuildContext) -> float:
    """Returns the size of the terrain's cells, which is infinite for flat ground."""
    if not isinstance(terrain, GriddedTerrain):
        return np.inf
    crs = terrain.crs if terrain.crs.isValid() else context.crs
    return float(max(terrain.cell) * metres_per_unit(crs))


def draped(lines: Polylines, on_ground: Array, context: BuildContext) -> Polylines:
    """Returns the lines with heights. Those of the parts `on_ground` follow the terrain."""
    lengths_m = np.diff(lines.along, append=0) * (on_ground[lines.owners] & ~lines.is_last)
    step_m = max(
        terrain_cell_m(context.terrain, context),
        _FINEST_STEP_M,
        lengths_m.sum() / MOST_ADDED_VERTICES,
    )
    lines = lines.divided(np.ceil(lengths_m / step_m))
    context.check_canceled()
    points = lines.points.copy()
    low = on_ground[lines.owners] | np.isnan(points[:, 2])
    points[low, 2] = np.nan_to_num(context.ground_m(points[low, :2]), nan=context.terrain.offset_m)
    return replace(lines, points=points)


def ground_slack_m(xy: Array, context: BuildContext) -> Array:
    """Returns how far the ground that QGIS draws may lie above or below the true one.

    QGIS's mesh is stepped close by, so this is about the rise across one of the terrain's cells.
    """
    cell_m = terrain_cell_m(context.terrain, context)
    if np.isinf(cell_m):
        return np.full(len(xy), _LEAST_SLACK_M)
    cell = cell_m / metres_per_unit(context.crs)
    samples, cells = grid_cells(xy, 2 * cell)
    corners = xy[samples, None] + cell * np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
    rise_m = np.nan_to_num(np.ptp(context.ground_m(corners), axis=1)) / 2
    return np.asarray(np.minimum(_LEAST_SLACK_M + rise_m, _MOST_SLACK_M)[cells])


def crowding(xy: Array, amounts: Array) -> Array:
    """Returns the amount to a square map unit around each point, as of line length or of marks."""
    size = np.ptp(xy, axis=0).max() / _CROWDING_CELLS
    if not size:
        return np.zeros(len(xy))
    _, cells = grid_cells(xy, size)
    return np.asarray(np.bincount(cells, amounts)[cells] / size**2)
