"""Reads a terrain's cells by row and column, and caches them in tiles."""

from __future__ import annotations

import itertools
from typing import Callable

import numpy as np

from ..arrays import Array
from .grid import Grid
from .terrain import GriddedTerrain
from .tiles import TILE, TileStore, overlap, tile_indices, tile_span

_MOST_BYTES = 96 * 2**20
_TILES_AT_ONCE = 32


class Cells:
    """A terrain's heights by row and column. Each cell is read from its source once.

    With a stride, each cell holds the highest of stride by stride cells of the terrain.
    """

    def __init__(
        self, terrain: GriddedTerrain, check_canceled: Callable[[], None], stride: int = 1
    ) -> None:
        rows, columns = (-(-count // stride) for count in terrain.shape)
        self.shape = (rows, columns)
        self._terrain = terrain
        self._stride = stride
        self._check_canceled = check_canceled
        self._store = TileStore(self.shape, [np.nan], _MOST_BYTES)

    def read(self, rows: range, columns: range) -> Array:
        """Returns a block of heights, with NaN in voids and off the grid."""
        self._check_canceled()
        block = np.empty((len(rows), len(columns)), np.float32)
        if any(
            overlap(span, range(count)) != span for span, count in zip((rows, columns), self.shape)
        ):
            block[:] = np.nan
        with self._store.lock:
            self.fetch(rows, columns)
            for key, in_tile, in_block in self._store.pieces(rows, columns):
                block[in_block] = self._store.tile(key)[0][in_tile]
        return block

    def sample(self, rows: Array, columns: Array) -> Array:
        """Returns bilinearly interpolated heights at positions that lie close together."""
        down, across = (
            range(min(max(int(at.min()), 0), count - 1), min(max(int(at.max()), 0) + 2, count))
            for at, count in zip((rows, columns), self.shape)
        )
        grid = Grid(self.read(down, across), across.start - 0.5, 0.5 - down.start, 1, 1)
        return grid.sample(columns, -rows)

    def fetch(self, rows: range, columns: range) -> None:
        """Reads ahead from west to east, the quick way through a file that is stored by rows."""
        across = tile_indices(overlap(columns, range(self.shape[1])))
        for i in tile_indices(overlap(rows, range(self.shape[0]))):
            with self._store.lock:
                missing = [j for j in across if (i, j) not in self._store]
                runs = itertools.groupby(
                    enumerate(missing),
                    lambda found: (found[1] - found[0], found[0] // _TILES_AT_ONCE),
                )
                for _, run in runs:
                    self._fetch_run(i, [j for _, j in run])

    def _fetch_run(self, i: int, run: list[int]) -> None:
        rows = overlap(tile_span(i), range(self.shape[0]))
        columns = overlap(range(run[0] * TILE, (run[-1] + 1) * TILE), range(self.shape[1]))
        heights = self._terrain.max_pooled(rows, columns, self._stride, self._check_canceled)
        for key, in_tile, in_block in self._store.pieces(rows, columns):
            self._store.tile(key, to_change=True)[0][in_tile] = heights[in_block]
