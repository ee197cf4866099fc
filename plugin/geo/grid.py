"""A north-up block of heights in memory."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .longitudes import wrap_offset_deg


@dataclass(frozen=True)
class Grid:
    """A north-up block of heights, or of other values, and its place on the map."""

    heights_m: Array  # float32, NaN in voids
    west: float
    north: float
    cell_x: float
    cell_y: float
    in_degrees: bool = False  # then a position may be given any number of turns away

    def middle_x(self) -> float:
        return float(self.west + self.cell_x * self.heights_m.shape[1] / 2)

    def _columns(self, x: Array) -> Array:
        x = x + wrap_offset_deg(self.middle_x(), x) if self.in_degrees else x
        return (x - self.west) / self.cell_x

    def cells_at(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Returns the rows and columns of these positions, which may lie off the grid."""
        rows, columns = (self.north - y) / self.cell_y, self._columns(x)
        return np.floor(rows).astype(int), np.floor(columns).astype(int)

    def sample(self, x: Array, y: Array) -> Array:
        """Interpolates bilinearly between cell centres. It gives NaN off the grid and by voids."""
        rows, columns = self.heights_m.shape
        column, next_column, across, off_x = _straddle(self._columns(x), columns)
        row, next_row, down, off_y = _straddle((self.north - y) / self.cell_y, rows)
        heights = self.heights_m.ravel()
        upper, lower = (
            _mix(heights.take(start + column), heights.take(start + next_column), across)
            for start in (row * columns, next_row * columns)
        )
        return np.where(off_x | off_y, np.float32(np.nan), _mix(upper, lower, down))


def _straddle(cells: Array, count: int) -> tuple[Array, Array, Array, Array]:
    """Returns the cells before and after each position, the share between, and if it is outside."""
    outside = ~((cells >= 0) & (cells <= count))
    position = np.fmin(np.fmax(cells - 0.5, 0), count - 1).astype(np.float32)
    before = np.floor(position)
    return before.astype(np.intp), np.ceil(position).astype(np.intp), position - before, outside


def _mix(first: Array, second: Array, share: Array) -> Array:
    return np.asarray(first + (second - first) * share)
