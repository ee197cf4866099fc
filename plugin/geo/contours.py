"""Finds where a gridded field crosses zero."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])


def zero_crossings(field: Array) -> Array:
    """Returns separate segments (n, 2, 2) of rows and columns, by marching squares."""
    above = field > 0
    count = above[:-1, :-1].astype(np.uint8) + above[1:, :-1] + above[:-1, 1:] + above[1:, 1:]
    corners = np.argwhere(count % 4)[:, None] + _CORNERS
    values = field[corners[..., 0], corners[..., 1]]
    following, next_values = np.roll(corners, -1, axis=1), np.roll(values, -1, axis=1)
    crosses = (values > 0) != (next_values > 0)
    shares = values[crosses] / (values[crosses] - next_values[crosses])
    # A square is crossed on two sides or on four, so the crossings pair off in order.
    return np.asarray(corners[crosses] + shares[:, None] * (following - corners)[crosses]).reshape(
        -1, 2, 2
    )
