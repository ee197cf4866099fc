"""Stores a raster of any size as tiles, which move to a temporary file when memory is short."""

from __future__ import annotations

import math
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from ..arrays import Array

TILE = 512
Key = tuple[int, int]
Slices = tuple[slice, slice]


def overlap(first: range, second: range) -> range:
    """Returns the indices that both ranges hold."""
    return range(max(first.start, second.start), min(first.stop, second.stop))


def within(inner: range, outer: range) -> slice:
    """Returns the slice that `inner` takes of an array that spans `outer`."""
    return slice(inner.start - outer.start, inner.stop - outer.start)


def stride_for(window: Sequence[range], most_cells: int) -> int:
    """Returns the least stride at which a window has no more than so many cells."""
    return max(math.ceil(math.sqrt(len(window[0]) * len(window[1]) / most_cells)), 1)


def coarser(cells: range, stride: int) -> range:
    """Returns the cells that cover these on a grid whose cells are stride times as large."""
    return range(cells.start // stride, -(-cells.stop // stride))


def middles(coarse: Sequence[range], fine: Sequence[range], stride: int) -> tuple[Slices, Slices]:
    """Finds the coarse cells whose middles lie in a fine block.

    Returns their slices in the coarse block, and those of their middles in the fine one.
    """
    here, there = [], []
    for own, given in zip(coarse, fine):
        held = range(*(-((stride // 2 - at) // stride) for at in (given.start, given.stop)))
        shared = overlap(own, held)
        first = shared.start * stride + stride // 2 - given.start
        here.append(within(shared, own) if shared else slice(0))
        there.append(slice(first, first + len(shared) * stride, stride))
    return (here[0], here[1]), (there[0], there[1])


def tile_span(index: int) -> range:
    """Returns the rows or columns that a tile holds."""
    return range(index * TILE, (index + 1) * TILE)


def tile_indices(cells: range) -> range:
    """Returns the tiles that hold these rows or columns."""
    return range(cells.start // TILE, (cells.stop - 1) // TILE + 1) if cells else range(0)


class TileStore:
    """A raster as float32 tiles (layers, TILE, TILE). `blanks` gives each layer's first value."""

    def __init__(self, shape: tuple[int, int], blanks: Sequence[float], most_bytes: int) -> None:
        self.shape = shape
        self.lock = threading.RLock()
        self._blank = np.array(blanks, np.float32)[:, None, None]
        self._tile_bytes = len(blanks) * TILE * TILE * 4
        self._most = max(most_bytes // self._tile_bytes, 1)
        self._in_memory: OrderedDict[Key, Array] = OrderedDict()
        self._changed: set[Key] = set()
        self._file_offsets: dict[Key, int] = {}
        self._file: IO[bytes] | None = None

    def __contains__(self, key: Key) -> bool:
        return key in self._in_memory or key in self._file_offsets

    def __del__(self) -> None:
        if self._file is not None:
            self._file.close()

    def used(self) -> list[Key]:
        """Returns the keys of the tiles that have been made."""
        return sorted({*self._in_memory, *self._file_offsets})

    def tile(self, key: Key, to_change: bool = False) -> Array:
        """Returns a tile, which is valid until the next call. Set `to_change` to write to it."""
        if key not in self._in_memory:
            spare = None
            if len(self._in_memory) >= self._most:
                # The array is reused, as freed tiles would pile up in each thread's memory pool.
                oldest, spare = self._in_memory.popitem(last=False)
                self._spill(oldest, spare)
            self._in_memory[key] = self._load(key, spare)
        self._in_memory.move_to_end(key)
        if to_change:
            self._changed.add(key)
        return self._in_memory[key]

    def pieces(self, rows: range, columns: range) -> Iterator[tuple[Key, Slices, Slices]]:
        """Yields each tile that a block touches, and their overlap in the tile and the block."""
        on_rows, on_columns = (overlap(r, range(n)) for r, n in zip((rows, columns), self.shape))
        for i in tile_indices(on_rows):
            down = overlap(on_rows, tile_span(i))
            for j in tile_indices(on_columns):
                across = overlap(on_columns, tile_span(j))
                in_tile = (within(down, tile_span(i)), within(across, tile_span(j)))
                yield (i, j), in_tile, (within(down, rows), within(across, columns))

    def _load(self, key: Key, spare: Array | None) -> Array:
        shape = (len(self._blank), TILE, TILE)
        tile = np.zeros(shape, np.float32) if spare is None else spare
        if self._file is not None and key in self._file_offsets:
            self._file.seek(self._file_offsets[key])
            self._file.readinto(tile)  # type: ignore[attr-defined]
        elif spare is not None:
            tile[:] = self._blank
        else:
            for layer in np.flatnonzero(self._blank):  # untouched zeros take no memory
                tile[layer] = self._blank[layer]
        return tile

    def _spill(self, key: Key, tile: Array) -> None:
        if key in self._changed:
            self._changed.remove(key)
            self._file = self._file or tempfile.TemporaryFile(prefix="effects3d-")  # noqa: SIM115
            self._file.seek(
                self._file_offsets.setdefault(key, len(self._file_offsets) * self._tile_bytes)
            )
            self._file.write(tile.data)
