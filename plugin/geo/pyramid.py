"""Keeps the tiles of heights that come at several zooms, and notes those that are missing.

Level 0 is the finest, and the cells of each further level are twice as wide.
"""

from __future__ import annotations

import itertools
import threading
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsFeedback, QgsRectangle

from ..arrays import Array
from ..messages import Canceled

_MOST_BYTES = 192 * 2**20
_WAIT_S = 0.02
_serials = itertools.count()


class Tile(NamedTuple):
    level: int
    row: int
    column: int


class Loaded(NamedTuple):
    """A tile's heights in metres, with NaN in voids."""

    tile: Tile
    heights_m: Array
    missing: frozenset[Hashable] = frozenset()  # These name what could not be read for it.


class Pyramid(ABC):
    """A source of square tiles of heights. It is made on the main thread, and read on any."""

    name: str
    key: Hashable
    crs: QgsCoordinateReferenceSystem
    extent: QgsRectangle
    unit_m = 1.0
    offset_m = 0.0
    corner: tuple[float, float]  # Tile 0, 0 of each level has this north-western corner.
    cell: float  # at level 0, in the CRS's units
    side: int  # A tile has this many cells on a side.
    coarsest_level: int
    detail_m: float  # Next to a feature, a picture has cells no wider than this if it can.
    last_probed_level = 0  # If a level is not served, coarser ones are tried up to this.

    @abstractmethod
    def load(self, tiles: Sequence[Tile], feedback: QgsFeedback) -> Iterator[Loaded]:
        """Yields these tiles of one level, which are given row by row."""

    def may_hold(self, tile: Tile) -> bool:
        """Returns whether the tile can have heights at all. No other is loaded or missed."""
        return bool(self.bounds(tile).buffered(-self.cell / 2).intersects(self.extent))

    def serves(self, tile: Tile, feedback: QgsFeedback) -> bool:
        """Returns whether the source goes as deep as this tile, at its place."""
        return True

    def span(self, level: int) -> float:
        """Returns the width of a level's tiles."""
        return float(self.cell * self.side * 2**level)

    def bounds(self, tile: Tile) -> QgsRectangle:
        span = self.span(tile.level)
        west, north = self.corner[0] + tile.column * span, self.corner[1] - tile.row * span
        return QgsRectangle(west, north - span, west + span, north)

    def indices(self, boxes: Array, level: int) -> Array:
        """Returns the first row and column, and the last, of the tiles under boxes (n, 4)."""
        rows = (self.corner[1] - boxes[:, [3, 1]]) / self.span(level)
        columns = (boxes[:, [0, 2]] - self.corner[0]) / self.span(level)
        return np.floor(np.stack([rows, columns], axis=-1)).astype(np.int64).reshape(-1, 4)


class TileCache:
    """Holds a pyramid's most recently used tiles, for all the jobs that read it."""

    nbytes = _MOST_BYTES // 4  # The shared cache counts it as this, as it is seldom full.

    def __init__(self) -> None:
        self.serial = next(_serials)  # It changes when a missing tile has arrived after all.
        self._served: dict[Tile, bool] = {}
        self._missing: dict[Tile, frozenset[Hashable]] = {}
        self._tiles: OrderedDict[Tile, Array] = OrderedDict()
        self._lock = threading.Lock()
        self._loading = threading.RLock()

    def held(self) -> list[tuple[Tile, Array]]:
        with self._lock:
            return list(self._tiles.items())

    def missing(self) -> dict[Tile, frozenset[Hashable]]:
        with self._lock:
            return dict(self._missing)

    def get(
        self, pyramid: Pyramid, tiles: Sequence[Tile], feedback: QgsFeedback
    ) -> Iterator[tuple[Tile, Array]]:
        """Yields tiles of one level, and loads those that it lacks."""
        yield from (found := self._find(tiles)).items()
        if len(found) < len(tiles):
            with self._turn_to_load(feedback):
                tiles = [tile for tile in tiles if tile not in found]
                found = self._find(tiles)  # Another thread may have loaded them meanwhile.
                for loaded in pyramid.load([t for t in tiles if t not in found], feedback):
                    found[loaded.tile] = self._keep(loaded, feedback)
            yield from found.items()

    def serves(self, pyramid: Pyramid, tile: Tile, feedback: QgsFeedback) -> bool:
        if tile not in self._served:
            is_served = pyramid.serves(tile, feedback)
            check_canceled(feedback)
            self._served[tile] = is_served
        return self._served[tile]

    def forget_refusals(self) -> None:
        self._served = {tile: True for tile, served in self._served.copy().items() if served}

    def try_again(self, pyramid: Pyramid, tiles: Sequence[Tile], feedback: QgsFeedback) -> None:
        """Asks again for some missing tiles. If one has come, all will be asked for when needed."""
        with self._turn_to_load(feedback):
            for tile in tiles:
                serial = self.serial
                for loaded in pyramid.load([tile], feedback):
                    self._keep(loaded, feedback)
                if self.serial != serial:
                    with self._lock:
                        for other in self._missing:
                            self._tiles.pop(other, None)
                        self._missing.clear()
                    return

    @contextmanager
    def _turn_to_load(self, feedback: QgsFeedback) -> Iterator[None]:
        while not self._loading.acquire(timeout=_WAIT_S):
            check_canceled(feedback)
        try:
            check_canceled(feedback)
            yield
        finally:
            self._loading.release()

    def _find(self, tiles: Sequence[Tile]) -> dict[Tile, Array]:
        with self._lock:
            found = {tile: self._tiles[tile] for tile in tiles if tile in self._tiles}
            for tile in found:
                self._tiles.move_to_end(tile)
        return found

    def _keep(self, loaded: Loaded, feedback: QgsFeedback) -> Array:
        check_canceled(feedback)  # A canceled download looks like a missing tile.
        tile, heights_m, missing = loaded
        with self._lock:
            if self._missing.pop(tile, missing) != missing:
                self.serial = next(_serials)
            if missing:
                self._missing[tile] = missing  # It goes last, so others are tried again first.
            self._tiles[tile] = heights_m
            while len(self._tiles) * heights_m.nbytes > _MOST_BYTES:
                self._tiles.popitem(last=False)
        return heights_m


def check_canceled(feedback: QgsFeedback) -> None:
    if feedback.isCanceled():
        raise Canceled
