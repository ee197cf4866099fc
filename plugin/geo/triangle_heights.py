"""Turns triangles into a grid of the heights of their upper surface."""

from __future__ import annotations

import numpy as np
from qgis.core import QgsRectangle

from ..arrays import Array

_CELLS_AT_ONCE = 1_000_000
_ON_THE_EDGE = 1e-7  # A centre this near to a triangle, in cells, counts as inside it.


def triangle_heights(
    triangles: Array, bounds: QgsRectangle, shape: tuple[int, ...], keeps_peaks: bool = False
) -> Array:
    """Returns the highest of triangles (n, 3, 3) at each cell's centre, from the north down.

    Cells under no triangle are NaN. With `keeps_peaks`, a corner also raises the cell that it is
    in, so that a mast or a house that is thinner than a cell stays.
    """
    heights = np.full(shape, np.nan, np.float32)
    per_unit = (shape[1] / bounds.width(), -shape[0] / bounds.height(), 1)
    corners = (triangles - (bounds.xMinimum(), bounds.yMaximum(), 0)) * per_unit - (0.5, 0.5, 0)
    low, high = corners[..., :2].min(axis=1), corners[..., :2].max(axis=1)
    is_near = ((high > -1) & (low < shape[::-1])).all(axis=1)
    corners, low, high = corners[is_near], low[is_near], high[is_near]
    work = np.cumsum(np.minimum(high - low + 1, shape[::-1]).prod(axis=1)) // _CELLS_AT_ONCE
    for batch in np.split(corners, np.flatnonzero(np.diff(work)) + 1):
        _raise(heights, *_covered_cells(batch, shape))
    if keeps_peaks:
        points = corners.reshape(-1, 3)
        cells = np.round(points[:, :2]).astype(int)
        inside = ((cells >= 0) & (cells < shape[::-1])).all(axis=1)
        _raise(heights, cells[inside, 1], cells[inside, 0], points[inside, 2])
    return heights


def _covered_cells(corners: Array, shape: tuple[int, ...]) -> tuple[Array, Array, Array]:
    """Returns the row, column and height of each centre under a triangle, scanning row by row."""
    order = np.argsort(corners[..., 1], axis=1)
    top, middle, bottom = np.moveaxis(np.take_along_axis(corners, order[..., None], axis=1), 1, 0)
    owners, rows = _whole_numbers(top[:, 1], bottom[:, 1], shape[0])
    top, middle, bottom = top[owners], middle[owners], bottom[owners]
    is_upper = (rows < middle[:, 1])[:, None]
    on_long_edge = _crossing(top, bottom, rows)
    on_short_edge = _crossing(middle, np.where(is_upper, top, bottom), rows)
    is_left = on_long_edge[:, :1] < on_short_edge[:, :1]
    left = np.where(is_left, on_long_edge, on_short_edge)
    right = np.where(is_left, on_short_edge, on_long_edge)
    slopes = (right[:, 2] - left[:, 2]) / np.maximum(right[:, 0] - left[:, 0], _ON_THE_EDGE)
    spans, columns = _whole_numbers(left[:, 0], right[:, 0], shape[1])
    along = np.clip(columns - left[spans, 0], 0, (right[:, 0] - left[:, 0])[spans])
    return rows[spans], columns, left[spans, 2] + slopes[spans] * along


def _whole_numbers(low: Array, high: Array, count: int) -> tuple[Array, Array]:
    """Lists the numbers below `count` in each interval, and returns each one's interval too."""
    first = np.clip(np.ceil(low - _ON_THE_EDGE), 0, count).astype(int)
    last = np.clip(np.floor(high + _ON_THE_EDGE), -1, count - 1).astype(int)
    counts = np.maximum(last - first + 1, 0)
    owners = np.repeat(np.arange(len(low)), counts)
    return owners, np.arange(len(owners)) + (first - np.cumsum(counts) + counts)[owners]


def _crossing(start: Array, end: Array, rows: Array) -> Array:
    """Returns the points at which edges cross their rows. A level edge gives its start."""
    rise = end[:, 1] - start[:, 1]
    share = np.clip((rows - start[:, 1]) / np.where(rise == 0, np.inf, rise), 0, 1)
    return np.asarray(start + (end - start) * share[:, None])


def _raise(heights: Array, rows: Array, columns: Array, values: Array) -> None:
    """Raises cells to values. Of several for one cell the last is stored, so the rest go again."""
    flat, cells, values = heights.ravel(), rows * heights.shape[1] + columns, values.astype("f4")
    while len(cells):
        is_higher = ~(values <= flat[cells]) & ~np.isnan(values)
        cells, values = cells[is_higher], values[is_higher]
        flat[cells] = values
        left = np.flatnonzero(values > flat[cells])
        left = left[np.argsort(values[left])]
        cells, values = cells[left], values[left]
