"""A raster of any size as square tiles, which move to a temporary file when memory is short."""

from __future__ import annotations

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
    return range(max(first.start, second.start), min(first.stop, second.stop))


def within(inner: range, outer: range) -> slice:
    """Where `inner` lies in an array that spans `outer`."""
    return slice(inner.start - outer.start, inner.stop - outer.start)


def coarser(cells: range, stride: int) -> range:
    return range(cells.start // stride, -(-cells.stop // stride))


def middles(coarse: Sequence[range], fine: Sequence[range], stride: int) -> tuple[Slices, Slices]:
    """The coarse cells whose middles lie in a fine block: where they are in each of the two."""
    here, there = [], []
    for own, given in zip(coarse, fine):
        held = range(*(-((stride // 2 - at) // stride) for at in (given.start, given.stop)))
        shared = overlap(own, held)
        first = shared.start * stride + stride // 2 - given.start
        here.append(within(shared, own) if shared else slice(0))
        there.append(slice(first, first + len(shared) * stride, stride))
    return (here[0], here[1]), (there[0], there[1])


def tile_span(index: int) -> range:
    return range(index * TILE, (index + 1) * TILE)


def tile_indices(cells: range) -> range:
    return range(cells.start // TILE, (cells.stop - 1) // TILE + 1) if cells else range(0)


class TileStore:
    """Tiles are float32 arrays (layers, TILE, TILE). One is good until the next is fetched."""

    def __init__(self, shape: tuple[int, int], blanks: Sequence[float], most_bytes: int) -> None:
        self.shape = shape
        self.lock = threading.RLock()
        self._blank = np.array(blanks, np.float32)[:, None, None]
        self._tile_bytes = len(blanks) * TILE * TILE * 4
        self._most = max(most_bytes // self._tile_bytes, 1)
        self._held: OrderedDict[Key, Array] = OrderedDict()
        self._changed: set[Key] = set()
        self._places: dict[Key, int] = {}
        self._file: IO[bytes] | None = None

    def __contains__(self, key: Key) -> bool:
        return key in self._held or key in self._places

    def __del__(self) -> None:
        if self._file is not None:
            self._file.close()

    def used(self) -> list[Key]:
        return sorted({*self._held, *self._places})

    def tile(self, key: Key, to_change: bool = False) -> Array:
        if key not in self._held:
            spare = None
            if len(self._held) >= self._most:
                # Reused: freed tiles would pile up in the allocator's pool of each thread.
                oldest, spare = self._held.popitem(last=False)
                self._spill(oldest, spare)
            self._held[key] = self._load(key, spare)
        self._held.move_to_end(key)
        if to_change:
            self._changed.add(key)
        return self._held[key]

    def pieces(self, rows: range, columns: range) -> Iterator[tuple[Key, Slices, Slices]]:
        """Each tile that a block touches, with their overlap in the tile and in the block."""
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
        if self._file is not None and key in self._places:
            self._file.seek(self._places[key])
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
            self._file.seek(self._places.setdefault(key, len(self._places) * self._tile_bytes))
            self._file.write(tile.data)
