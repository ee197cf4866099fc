"""Arrays, and what numpy lacks for them."""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    Array = np.ndarray[Any, np.dtype[Any]]
else:  # Before numpy 1.22, the class takes no subscript.
    Array = np.ndarray


def blurred(values: Array, radius: int) -> Array:
    """A tent filter that reaches `radius` cells along the first two axes. Edges are held."""
    half = radius // 2
    for axis in (0, 1, 0, 1) if half else ():
        rows = values.swapaxes(0, axis)
        held = np.concatenate([rows[:1].repeat(half + 1, 0), rows, rows[-1:].repeat(half, 0)])
        sums = held.cumsum(axis=0, dtype=float)
        values = ((sums[2 * half + 1 :] - sums[: len(rows)]) / (2 * half + 1)).swapaxes(0, axis)
    return values


def repeats(counts: Array) -> tuple[Array, Array]:
    """For each of counts.sum() items: whose it is, and its number among those."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def inverse(matrix: Array) -> Array:
    """Of one 2 by 2 matrix, for which numpy's own would set all of BLAS's threads spinning."""
    (a, b), (c, d) = matrix.tolist()
    return np.asarray(np.array([[d, -b], [-c, a]]) / (a * d - b * c))
