"""Works out shadows and the share of sky in view, on a grid of heights.

A grid's first row is its southern one, and `cell_m` is a cell's size along its rows' axis and then
its columns'.
"""

from __future__ import annotations

import math

import numpy as np

from ..arrays import Array

NOTHING_M = -1e6  # This is the height where nothing stands.
_SAMPLES_AT_ONCE = 2_000_000
_SAMPLES_PER_CELL = 1.5
_HORIZON_DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_HORIZON_STEPS = (1, 2, 4, 7, 12, 20, 34, 58, 100)


def shadow_heights(heights_m: Array, cell_m: Array, toward: Array, slope: float) -> Array:
    """Returns the height under which each cell is in the shadow of other cells.

    `toward` points to the sun, along rows and columns in metres. Its rays fall by `slope`.
    """
    in_cells = toward / cell_m
    if abs(in_cells[1]) > abs(in_cells[0]):
        turned = np.ascontiguousarray(heights_m.T)
        return shadow_heights(turned, cell_m[::-1], toward[::-1], slope).T
    rows, columns = (slice(None, None, -1 if each > 0 else 1) for each in in_cells)
    shift = abs(in_cells[1] / in_cells[0])
    drop_m = slope * math.hypot(cell_m[0], shift * cell_m[1])
    return _swept(heights_m[rows, columns], shift, drop_m)[rows, columns]


def _swept(heights_m: Array, shift: float, drop_m: float) -> Array:
    """Carries rays from the first row to the last, each `shift` columns on in every row.

    The rays stay straight and only their samples are interpolated, so long shadows stay sharp.
    """
    rows, columns = heights_m.shape
    padded = np.pad(heights_m, ((0, 0), (1, 1)), mode="edge")
    lowest_m = float(heights_m.min()) - 2 * drop_m
    rays = np.full(columns + math.ceil(shift * rows) + 2, lowest_m, np.float32)
    shadows = np.empty((rows, columns), np.float32)
    for row, line in enumerate(padded):
        first, share = divmod(shift * (rows - row), 1)
        crossing = rays[int(first) : int(first) + columns + 1]
        crossing -= drop_m
        np.maximum(crossing, lowest_m, out=crossing)
        shadows[row] = crossing[:-1] + share * (crossing[1:] - crossing[:-1])
        np.maximum(crossing, line[1:] + share * (line[:-1] - line[1:]), out=crossing)
    return shadows


def sky_view(ground_m: Array, tops_m: Array, cell_m: Array) -> Array:
    """Returns the share of the sky that each cell's ground sees past the tops around it."""
    (rows, columns), reach = ground_m.shape, _HORIZON_STEPS[-1]
    padded = np.pad(tops_m, reach, constant_values=NOTHING_M)
    hidden, rise = np.zeros_like(ground_m), np.empty_like(ground_m)
    for direction in _HORIZON_DIRECTIONS:
        steepest = np.zeros_like(ground_m)
        for step in _HORIZON_STEPS:
            row, column = (reach + step * each for each in direction)
            np.subtract(padded[row : row + rows, column : column + columns], ground_m, out=rise)
            rise *= 1 / (step * math.hypot(*(cell_m * direction)))
            np.maximum(steepest, rise, out=steepest)
        hidden += steepest / np.sqrt(1 + steepest * steepest)
    return 1 - hidden / len(_HORIZON_DIRECTIONS)


def edge_heights(edges: Array, shape: tuple[int, int]) -> Array:
    """Returns the highest edge near each cell. Lines are two cells wide, so no ray slips through.

    `edges` are (n, 2, 3): a column and a row, which are whole at cells' centres, and a height.
    """
    rows, columns = shape
    edges = _clipped(edges, np.array([columns, rows]) - 1e-3)
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    counts = np.ceil(np.abs(spans[:, :2]).max(axis=1, initial=0) * _SAMPLES_PER_CELL).astype(int)
    counts += 2
    tops = np.full((rows + 1, columns + 1), NOTHING_M, np.float32)
    cuts = np.flatnonzero(np.diff(counts.cumsum() // _SAMPLES_AT_ONCE)) + 1
    for batch in np.split(np.arange(len(edges)), cuts):
        own = counts[batch]
        edge = batch.repeat(own)
        along = (np.arange(len(edge)) - (own.cumsum() - own).repeat(own)) / (counts[edge] - 1)
        x, y, z = (starts[edge] + spans[edge] * along[:, None]).T
        cells = (y + 1).astype(int) * (columns + 1) + (x + 1).astype(int)
        np.maximum.at(tops.reshape(-1), cells, z.astype(np.float32))
    return dilated(tops)[:-1, :-1]


def dilated(heights_m: Array) -> Array:
    """Returns the highest of each cell and the three that follow it."""
    heights_m = np.pad(heights_m, (0, 1), mode="edge")
    heights_m = np.maximum(heights_m[1:], heights_m[:-1])
    return np.asarray(np.maximum(heights_m[:, 1:], heights_m[:, :-1]))


def _clipped(edges: Array, ends: Array) -> Array:
    """Returns the parts of edges that lie between 0 and `ends`, in x and in y."""
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    steps = np.where(spans[:, :2] == 0, 1e-12, spans[:, :2])
    low, high = -starts[:, :2] / steps, (ends - starts[:, :2]) / steps
    first = np.maximum(np.minimum(low, high).max(axis=1), 0)
    last = np.minimum(np.maximum(low, high).min(axis=1), 1)
    kept = first <= last
    shares = np.column_stack([first, last])[kept, :, None]
    return np.asarray(starts[kept, None] + shares * spans[kept, None])


def smoothed(values: Array) -> Array:
    """Returns each value mixed with its neighbours, by weights of 1, 2 and 1."""
    values = np.pad(values, 1, mode="edge")
    values = values[:-2] + values[2:] + 2 * values[1:-1]
    return np.asarray((values[:, :-2] + values[:, 2:] + 2 * values[:, 1:-1]) / 16)


def interpolated(values: Array, rows: Array, columns: Array) -> Array:
    """Returns a grid's values at these fractional rows and columns."""
    for axis, places in ((1, columns), (0, rows)):
        places = np.clip(places, 0, values.shape[axis] - 1)
        before, after = (
            values.take(each(places).astype(int), axis) for each in (np.floor, np.ceil)
        )
        values = before + (after - before) * np.expand_dims(places % 1, 1 - axis).astype(np.float32)
    return values


def resized(values: Array, shape: tuple[int, ...]) -> Array:
    """Returns a grid over the same ground with another number of cells."""
    if values.shape == shape:
        return values
    places = ((np.arange(new) + 0.5) * old / new - 0.5 for old, new in zip(values.shape, shape))
    return interpolated(values, *places)
