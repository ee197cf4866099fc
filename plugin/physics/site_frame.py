"""Where the cells of a grid lie, as seen from one site."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Array


@dataclass(frozen=True)
class SiteFrame:
    """Positions count rows and columns from the centre of the grid's first cell."""

    row: float
    column: float
    # Entry (i, j) multiplies the offset in rows to the power i and in columns to the power j.
    coefficients: Array

    def metres(self, rows: Array, columns: Array) -> Array:
        """East + i north of the site along geodesics, for every pair of a row and a column."""
        powers = np.arange(len(self.coefficients))
        down, across = (
            (at[:, None] - origin) ** powers
            for at, origin in ((rows, self.row), (columns, self.column))
        )
        return np.asarray(down @ self.coefficients @ across.T)

    def steps_m(self) -> tuple[complex, complex]:
        """One row and one column at the site."""
        return complex(self.coefficients[1, 0]), complex(self.coefficients[0, 1])

    def cells(self, metres: Array) -> tuple[Array, Array]:
        """The rows and columns of positions east + i north."""
        to_cells = np.linalg.inv([np.real(self.steps_m()), np.imag(self.steps_m())])
        offsets, miss = np.zeros((2, *metres.shape)), metres
        for _ in range(8):  # each round gains a digit or more
            offsets += np.tensordot(to_cells, [miss.real, miss.imag], 1)
            miss = metres - np.polynomial.polynomial.polyval2d(
                offsets[0], offsets[1], self.coefficients
            )
            if np.abs(miss).max(initial=0) < 1e-3:
                break
        return self.row + offsets[0], self.column + offsets[1]

    def coarser(self, stride: int) -> SiteFrame:
        """The same site on a grid whose cells each join stride by stride of these."""
        powers = float(stride) ** np.arange(len(self.coefficients))
        row, column = ((at + 0.5) / stride - 0.5 for at in (self.row, self.column))
        return SiteFrame(row, column, self.coefficients * np.outer(powers, powers))

    def transposed(self) -> SiteFrame:
        return SiteFrame(self.column, self.row, self.coefficients.T)
