"""Computes the level at which rising water first reaches each cell of a height grid.

That level is the lowest, over all paths from a source, of the path's highest cell. Water passes
between cells that share a side, so a diagonal dyke holds. Cells first drain into hollows. Hollows
then merge across their lowest rims (Boruvka's method), at least halving their number each round.
"""

from __future__ import annotations

from typing import Callable

import numpy as np

from ..arrays import Array

_SORTED_AT_ONCE = 2_000_000
_SAMPLE_STEP = 1000


def first_wetting_m(ground_m: Array, sources: Array, check_canceled: Callable[[], None]) -> Array:
    """Returns the level at which each cell gets wet, or infinity if it never does.

    Voids (NaN) stop water unless they are sources.
    """
    heights = np.where(np.isnan(ground_m), np.where(sources, -np.inf, np.inf), ground_m).astype(
        np.float32
    )
    if not sources.any():
        return np.full(heights.shape, np.inf, np.float32)
    source = int(sources.argmax())
    drains = _downhill(heights, check_canceled)
    drains[sources.ravel()] = source
    hollows, count, source = _groups(drains, source, check_canceled)

    grid = hollows.reshape(heights.shape)
    rims = []
    for here, there in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        check_canceled()
        parted = grid[here] != grid[there]
        rims.append(
            (
                grid[here][parted],
                grid[there][parted],
                np.maximum(heights[here][parted], heights[there][parted]),
            )
        )
    first, second, rim_m = (np.concatenate(column) for column in zip(*rims))
    order = _sorted_order(rim_m, check_canceled)[::-1]
    check_canceled()
    ends, rim_m = np.column_stack([first[order], second[order]]), rim_m[order]

    rounds = []
    while len(rim_m):
        check_canceled()
        # The highest rims come first, so the last write to each hollow is its lowest rim.
        lowest = np.empty(count, np.intp)
        lowest[ends.ravel()] = np.arange(ends.size)
        spills, spill_m = ends.ravel()[lowest ^ 1], rim_m[lowest >> 1]
        spills[source], spill_m[source] = source, -np.inf
        own = np.arange(count, dtype=np.int32)
        spills = np.where((spills[spills] == own) & (own < spills), own, spills)
        merged, count, source = _groups(spills, source, check_canceled)
        rounds.append((merged, spill_m))
        ends = merged[ends]
        parted = ends[:, 0] != ends[:, 1]
        ends, rim_m = ends[parted], rim_m[parted]

    level_m = np.full(count, -np.inf, np.float32)
    for merged, spill_m in reversed(rounds):
        level_m = np.maximum(level_m[merged], spill_m)
    return np.asarray(np.maximum(level_m[grid], heights))


def _sorted_order(values: Array, check_canceled: Callable[[], None]) -> Array:
    """Returns what argsort() does, but sorts in bands so that it can be canceled."""
    if len(values) <= _SORTED_AT_ONCE:
        return np.argsort(values)
    tops = np.sort(values[::_SAMPLE_STEP])[:: -_SORTED_AT_ONCE // _SAMPLE_STEP]
    orders = []
    done: Array = np.zeros(len(values), bool)
    for top in (*tops[:0:-1], np.inf):
        check_canceled()
        reached = values <= top
        band = np.flatnonzero(reached & ~done)
        orders.append(band[np.argsort(values[band])])
        done = reached
    return np.concatenate(orders)


def _downhill(heights: Array, check_canceled: Callable[[], None]) -> Array:
    """Returns each cell's lowest neighbour, or itself. On a flat, water runs to the first cell."""
    width = heights.shape[1]
    lowest, steps = heights.copy(), np.zeros(heights.shape, np.int32)
    for here, there, step, is_lower in (
        (np.s_[:, 1:], np.s_[:, :-1], -1, np.less_equal),
        (np.s_[1:], np.s_[:-1], -width, np.less_equal),
        (np.s_[:, :-1], np.s_[:, 1:], 1, np.less),
        (np.s_[:-1], np.s_[1:], width, np.less),
    ):
        check_canceled()
        lower = is_lower(heights[there], lowest[here])
        steps[here] += lower * (np.int32(step) - steps[here])
        np.minimum(lowest[here], heights[there], out=lowest[here])
    return steps.ravel() + np.arange(heights.size, dtype=np.int32)


def _groups(
    pointers: Array, source: int, check_canceled: Callable[[], None]
) -> tuple[Array, int, int]:
    """Numbers a forest's trees. Returns each node's tree, their count and the source's tree."""
    while True:
        check_canceled()
        further = pointers[pointers]
        if np.array_equal(further, pointers):
            break
        pointers = further
    numbers = np.cumsum(pointers == np.arange(len(pointers), dtype=np.int32), dtype=np.int32) - 1
    return numbers[pointers], int(numbers[-1]) + 1, int(numbers[source])


def hazard_rating(depth_m: Array, speed_m_s: Array) -> Array:
    """Returns the hazard to people by Defra FD2321, with the cautious factor for debris."""
    debris = np.where(depth_m > 0.25, 1.0, 0.5)
    return np.asarray(np.maximum(depth_m, 0) * (speed_m_s + 0.5) + debris)
