"""Converts between a grid's cells and metres from one site."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array

# This file avoids matrix products. They wake BLAS's threads, which then spin on every core.


def along_axes(metres: Any, first: complex, second: complex) -> tuple[Any, Any]:
    """Returns how many of each of two steps add up to positions east + i north."""
    area = (first.conjugate() * second).imag
    return (metres * (-second.conjugate() / area)).imag, (metres * (first.conjugate() / area)).imag


def _horner(coefficients: list[Any], x: Array) -> Any:
    total = coefficients[-1]
    for coefficient in coefficients[-2::-1]:
        total = total * x + coefficient
    return total


@dataclass(frozen=True)
class SiteFrame:
    """A site's position on a grid, and a polynomial that gives each cell's offset in metres.

    Positions count rows and columns from the centre of the grid's first cell.
    """

    row: float
    column: float
    # Entry (i, j) multiplies the offset in rows to the power i and in columns to the power j.
    coefficients: Array
    # How many rows and columns the site lies from the grid, signed toward it. They are 0 within it.
    to_grid: tuple[float, float] = (0.0, 0.0)

    def off_grid_share(self, rows: Array, columns: Array) -> Array:
        """Returns the share of the line to each position that lies before it enters the grid."""
        share = np.zeros(np.broadcast_shapes(rows.shape, columns.shape))
        for gap, steps in zip(self.to_grid, (rows - self.row, columns - self.column)):
            if gap:
                share = np.maximum(share, 1 / np.maximum(steps / gap, 1))
        return share

    def metres(self, rows: Array, columns: Array) -> Array:
        """Returns geodesic metres east + i north of the site, for each row with each column."""
        down, across = rows[:, None] - self.row, columns - self.column
        return np.asarray(
            _horner(list(_horner(list(self.coefficients), down).T[..., None]), across)
        )

    def metres_at(self, rows: Array, columns: Array) -> Array:
        """Returns what metres() does, for pairs of a row and a column."""
        across = columns - self.column
        terms = [_horner(list(row), across) for row in self.coefficients]
        return np.asarray(_horner(terms, rows - self.row))

    def steps_m(self) -> tuple[complex, complex]:
        """Returns the size of one row and one column at the site, as metres east + i north."""
        return complex(self.coefficients[1, 0]), complex(self.coefficients[0, 1])

    def bending(self) -> float:
        """Returns how many cells a geodesic may stray from a straight line, per length squared."""
        curves = np.abs(self.coefficients[[2, 1, 0], [0, 1, 2]])
        return float(curves.max() / min(map(abs, self.steps_m())))

    def cells(self, metres: Array) -> tuple[Array, Array]:
        """Returns the rows and columns of positions east + i north."""
        down, across, miss = np.zeros(metres.shape), np.zeros(metres.shape), metres
        for _ in range(8):  # each round gains a digit or more
            further = along_axes(miss, *self.steps_m())
            down, across = down + further[0], across + further[1]
            miss = metres - self.metres_at(self.row + down, self.column + across)
            if np.abs(miss).max(initial=0) < 1e-3:
                break
        return self.row + down, self.column + across

    def coarser(self, stride: int) -> SiteFrame:
        """Returns the same site on a grid whose cells each join stride by stride of these."""
        powers = float(stride) ** np.arange(len(self.coefficients))
        row, column = ((at + 0.5) / stride - 0.5 for at in (self.row, self.column))
        to_grid = (self.to_grid[0] / stride, self.to_grid[1] / stride)
        return SiteFrame(row, column, self.coefficients * np.outer(powers, powers), to_grid)

    def transposed(self) -> SiteFrame:
        return SiteFrame(self.column, self.row, self.coefficients.T, self.to_grid[::-1])
