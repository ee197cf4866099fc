"""The Array type, and array functions that numpy lacks."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    Array = np.ndarray[Any, np.dtype[Any]]
else:  # Before numpy 1.22, the class takes no subscript.
    Array = np.ndarray


def blurred(values: Array, radius: int) -> Array:
    """Returns the values under a tent filter of `radius` cells along the first two axes.

    The values at the edges are repeated outward.
    """
    half = radius // 2
    for axis in (0, 1, 0, 1) if half else ():
        rows = values.swapaxes(0, axis)
        held = np.concatenate([rows[:1].repeat(half + 1, 0), rows, rows[-1:].repeat(half, 0)])
        sums = held.cumsum(axis=0, dtype=float)
        values = ((sums[2 * half + 1 :] - sums[: len(rows)]) / (2 * half + 1)).swapaxes(0, axis)
    return values


def expand_counts(counts: Array) -> tuple[Array, Array]:
    """Returns the group of each of counts.sum() items, and its index within that group."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def inverse(matrix: Array) -> Array:
    """Returns the inverse of one 2 by 2 matrix.

    numpy's own function would set all of BLAS's threads spinning.
    """
    (a, b), (c, d) = matrix.tolist()
    return np.asarray(np.array([[d, -b], [-c, a]]) / (a * d - b * c))


def round_ticks(low: float, high: float, count: int = 5) -> Array:
    """Returns about `count` round values that span low to high, for a plot's axis."""
    span = max(high - low, 1e-3)
    decade = 10.0 ** math.floor(math.log10(span / count))
    step = next(size * decade for size in (1, 2, 5, 10) if span / (size * decade) <= count)
    first = math.floor(low / step)
    return np.arange(first, max(math.ceil(high / step), first + 1) + 1) * step
