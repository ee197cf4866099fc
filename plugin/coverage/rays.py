"""Keeps the few points of each ray's profile that can decide a radio path along it.

What a point does to a path depends on its slope from the transmitter, and on its distances from
both ends. So of a stretch that is short beside those distances, only the steepest point matters.
A path of n steps then needs about log(n) points.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..physics.diffraction import Points

# A stretch is at most these shares of its distance from the transmitter and from the receiver.
_NEAR_SHARE, _FAR_SHARE = 0.26, 0.13


class SteepestPoints:
    """The steepest point of every stretch of 1, 2, 4 and more steps, along each of several rays."""

    def __init__(self, points: Points, slopes: Array) -> None:
        """Takes arrays (steps, rays), whose number of steps stretches() must be given too."""
        levels = [(points.distance_m, points.height_m, slopes)]
        while len(levels[-1][0]) > 1:
            count = len(levels[-1][0]) // 2 * 2
            is_later = levels[-1][2][1:count:2] > levels[-1][2][:count:2]
            distance_m, height_m, slopes = (
                np.where(is_later, each[1:count:2], each[:count:2]) for each in levels[-1]
            )
            levels.append((distance_m, height_m, slopes))
        self._steps, self._rays = points.height_m.shape
        # The row after the last level holds no point.
        self._distance_m, self._height_m = (
            np.concatenate([*(level[part] for level in levels), last], dtype=np.float32).ravel()
            for part, last in enumerate(np.full((2, 1, self._rays), [[[1e-3]], [[-np.inf]]]))
        )

    def before(self, steps: Array, rays: Array) -> Points:
        """Returns the points that stand for the first `steps` steps of each of these rays."""
        table, counts = _stretches(self._steps)
        index = table[: counts[steps].max(initial=0)].take(steps, axis=1) * self._rays
        index += rays
        return Points(self._distance_m.take(index), self._height_m.take(index))


@lru_cache(maxsize=4)
def _stretches(count: int) -> tuple[Array, Array]:
    """Returns the stretches (rows, ends) that make up the steps before each end, and how many.

    A stretch is given as its row among all levels, which lie one after another.
    """
    first_rows = np.cumsum([0, *(count >> np.arange(count.bit_length()))])
    ends = np.arange(count + 1)
    start, rows, counts = np.zeros_like(ends), [], np.zeros_like(ends)
    while (start < ends).any():
        longest = np.minimum(_NEAR_SHARE * start, _FAR_SHARE * (ends - start))
        # A stretch of a power of two steps starts at a multiple of that power.
        level = np.log2(np.maximum(np.minimum(longest, start & -start), 1)).astype(int)
        is_open = start < ends
        rows.append(np.where(is_open, first_rows[level] + (start >> level), first_rows[-1]))
        start, counts = start + (is_open << level), counts + is_open
    return np.array(rows), counts
