"""Reads a pyramid of tiles as a terrain, at the zoom that each job needs."""

from __future__ import annotations

import itertools
import math
from typing import Callable

import numpy as np
from qgis.core import QgsCoordinateTransformContext, QgsFeedback, QgsRectangle

from ..arrays import Array
from ..cache import cached
from ..messages import EffectError, tr
from .frames import LocalFrames, mean_scale
from .grid import Grid
from .pyramid import Pyramid, Tile, TileCache
from .terrain_base import GriddedTerrain, Job, Terrain, uniform_grid
from .tiles import coarser, overlap, within

TILE_CELLS = 256**2  # The limits count tiles of this size.
MOST_TILES = 4096  # A job that would read more is refused.
_USUAL_TILES = 1024  # A zoom is chosen so that a job reads no more than this.
# The reach of one feature spans no more cells than these.
_PICTURE_CELLS, _ANALYSIS_CELLS = 2800, 6144
_WIDEST_ANALYSIS_CELLS = 2**17  # An analysis writes a raster of its whole area.
_PICTURE_MARGIN_M = 25_000.0
_TILES_AT_ONCE = 16
_PROBED_BOXES = 3
_TRIED_AGAIN = 4
_DOWNLOAD_PCT = 30  # Downloading fills this much of a job's progress bar.


class TiledTerrain(GriddedTerrain):
    """All of a pyramid. Each read is a job of its own, so fit it to a job that reads more."""

    has_zooms = True

    def __init__(self, pyramid: Pyramid) -> None:
        extent = pyramid.extent
        rows, columns = (
            math.ceil(side / pyramid.cell) for side in (extent.height(), extent.width())
        )
        super().__init__(extent, (rows, columns))
        self.pyramid, self.name, self.crs = pyramid, pyramid.name, pyramid.crs
        self.key, self.unit_m, self.offset_m = pyramid.key, pyramid.unit_m, pyramid.offset_m

    def at_hand(self) -> Terrain:
        return _HeldTiles(self.pyramid)

    def fitted(self, job: Job) -> GriddedTerrain:
        pyramid, boxes = self.pyramid, _cut_to(job.boxes, self.pyramid.extent)
        if not len(boxes):
            middle = pyramid.extent.center()
            return FittedTiles(self, job._replace(boxes=boxes), 0, np.tile(list(middle), 2))
        job = job._replace(boxes=boxes)
        cell_m = self._finest_cell_m(boxes)
        level = self._served_level(job, self._wanted_level(job, cell_m))
        area = np.append(boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0))
        margin = np.ptp(boxes.reshape(-1, 2, 2), axis=1).max() / 16
        if not job.is_analysis:
            margin = max(margin, _PICTURE_MARGIN_M * pyramid.cell / cell_m)
        return FittedTiles(self, job, level, area + margin * np.array([-1, -1, 1, 1]))

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        box = np.array([bounds.toRectF().getCoords()])
        return self.fitted(Job(box, QgsFeedback())).window(bounds, most_cells)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        return _nearest(self.window(bounds, 2 * max(width, height)), bounds, width, height)

    def _finest_cell_m(self, boxes: Array) -> float:
        frames = LocalFrames(self.crs, QgsCoordinateTransformContext())
        middle = boxes[len(boxes) // 2].reshape(1, 2, 2).mean(axis=1)
        return self.pyramid.cell * float(
            np.nan_to_num(mean_scale(frames.jacobians(middle))[0], nan=1)
        )

    def _wanted_level(self, job: Job, cell_m: float) -> int:
        """Returns the level that the job's size asks for. `cell_m` is that of level 0."""
        pyramid, boxes = self.pyramid, job.boxes
        if job.cell_m is not None:
            level = min(max(round(math.log2(job.cell_m / cell_m)), 0), pyramid.coarsest_level)
            if _tile_count(pyramid, job, level) > MOST_TILES:
                raise _too_many_tiles(self.name)
            return level
        widest = (boxes[:, 2:] - boxes[:, :2]).max() / pyramid.cell
        if job.is_analysis:
            whole = np.ptp(boxes.reshape(-1, 2), axis=0).max() / pyramid.cell
            coarseness = max(widest / _ANALYSIS_CELLS, whole / _WIDEST_ANALYSIS_CELLS)
        else:
            coarseness = min(widest / _PICTURE_CELLS, pyramid.detail_m / cell_m / 2)
        level = min(math.ceil(math.log2(max(coarseness, 1))), pyramid.coarsest_level)
        while level < pyramid.coarsest_level and _tile_count(pyramid, job, level) > _USUAL_TILES:
            level += 1
        return level

    def _served_level(self, job: Job, wanted: int) -> int:
        """Returns the first level from `wanted` on that has a tile at or next to the job.

        A layer often claims deeper zooms than its server has. If none has, the tiles are missing.
        """
        pyramid, cache = self.pyramid, tile_cache(self.pyramid)
        boxes = job.boxes[:: len(job.boxes) // _PROBED_BOXES + 1]
        middles = np.tile(boxes.reshape(-1, 2, 2).mean(axis=1), 2)
        if wanted >= pyramid.last_probed_level:
            return wanted
        for level in range(wanted, pyramid.last_probed_level + 1):
            places = pyramid.indices(middles, level)[:, :2]
            for row, column in [*places.tolist(), *(places[0] + [[-1], [1]]).tolist()]:
                if cache.serves(pyramid, Tile(level, row, column), job.feedback):
                    return level
        cache.forget_refusals()  # The server may only be down.
        return wanted


class FittedTiles(GriddedTerrain):
    """One level of a pyramid around a job. Coarse reads of it come from coarser levels."""

    def __init__(self, whole: TiledTerrain, job: Job, level: int, area: Array) -> None:
        pyramid = self._pyramid = whole.pyramid
        self._job, self._level, self._cache = job, level, tile_cache(pyramid)
        self.name, self.crs = whole.name, whole.crs
        self.unit_m, self.offset_m = whole.unit_m, whole.offset_m
        # The area grows to whole tiles of a coarse level, so a small edit leaves the key as it is.
        tiles_wide = (area[2:] - area[:2]).max() / pyramid.span(level)
        share = 32 if job.is_analysis else 4
        up = min(int(math.log2(max(tiles_wide / share, 1))), pyramid.coarsest_level - level)
        area = _cut_to(area[None], pyramid.extent.buffered(-pyramid.cell / 2))
        top, left, bottom, right = pyramid.indices(area, level + up)[0].tolist()
        extent = pyramid.bounds(Tile(level + up, top, left))
        extent.combineExtentWith(pyramid.bounds(Tile(level + up, bottom, right)))
        side = pyramid.side * 2**up
        super().__init__(extent, ((bottom + 1 - top) * side, (right + 1 - left) * side))
        self.is_cut_out = not extent.contains(pyramid.extent)
        self._read_tiles: set[Tile] = set()
        self._planned = max(_tile_count(pyramid, job, level), 1)
        self._cache.try_again(pyramid, list(self._missing())[:_TRIED_AGAIN], job.feedback)
        self.key = (whole.key, self._cache.serial, level, self.corner, self.shape)

    def wraps(self) -> bool:
        return False

    def wrap_offset_deg(self, x: object) -> int:
        return 0

    def problems(self) -> list[str]:
        count = len(frozenset().union(*self._missing().values()))
        text = tr("Tiles of “{layer}” that are missing or unreadable, and count as voids: {count}.")
        return [text.format(layer=self.name, count=count)] if count else []

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        rows, columns = self.cells_over(bounds)
        if not rows or not columns:
            return uniform_grid(bounds, math.nan)
        coarseness = max(max(len(rows), len(columns)) / (most_cells + 4), 1)
        level = self._level + math.ceil(math.log2(coarseness))
        return self._mosaic(self.bounds(rows, columns), level, margin=int(level > self._level))

    def max_pooled(
        self, rows: range, columns: range, stride: int, check_canceled: Callable[[], None]
    ) -> Array:
        """Returns a block of coarse cells, which come from the level that is as coarse."""
        return self._read(self.bounds(rows, columns, stride), len(columns), len(rows))

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        stride = max(round(bounds.width() / width / self.cell[0]), 1)
        grid = self._mosaic(bounds, self._level + stride.bit_length() - 1)
        return _nearest(grid, bounds, width, height)

    def _mosaic(self, bounds: QgsRectangle, level: int, margin: int = 0) -> Grid:
        """Returns a level's cells over the bounds, and `margin` more all round."""
        pyramid, level = self._pyramid, min(level, self._pyramid.coarsest_level)
        (left, top), side, cell = pyramid.corner, pyramid.side, pyramid.cell * 2**level
        inner = bounds.buffered(margin * cell - self.cell[0] / 4)
        rows, columns = (
            range(math.floor(low / cell), math.ceil(high / cell))
            for low, high in (
                (top - inner.yMaximum(), top - inner.yMinimum()),
                (inner.xMinimum() - left, inner.xMaximum() - left),
            )
        )
        heights_m = np.full((len(rows), len(columns)), np.nan, np.float32)
        places = itertools.product(coarser(rows, side), coarser(columns, side))
        tiles = list(filter(pyramid.may_hold, (Tile(level, *place) for place in places)))
        self._read_tiles.update(tiles)
        read = len(self._read_tiles) * side**2 / TILE_CELLS
        if read > MOST_TILES:
            raise _too_many_tiles(self.name)
        for start in range(0, len(tiles), _TILES_AT_ONCE):
            batch = tiles[start : start + _TILES_AT_ONCE]
            for tile, values in self._cache.get(pyramid, batch, self._job.feedback):
                own = [range(at * side, (at + 1) * side) for at in (tile.row, tile.column)]
                down, across = overlap(own[0], rows), overlap(own[1], columns)
                part = values[within(down, own[0]), within(across, own[1])]
                heights_m[within(down, rows), within(across, columns)] = part
            self._show_progress(read - (len(tiles) - start - len(batch)) * side**2 / TILE_CELLS)
        return Grid(heights_m, left + columns.start * cell, top - rows.start * cell, cell, cell)

    def _show_progress(self, tiles_read: float) -> None:
        done_pct = int(_DOWNLOAD_PCT * min(tiles_read / self._planned, 1))
        if done_pct > self._job.feedback.progress():
            self._job.feedback.setProgress(done_pct)

    def _missing(self) -> dict[Tile, frozenset[object]]:
        """Returns the tiles under the job that are missing, whichever job has found them so."""
        boxes, found = self._job.boxes, {}
        for tile, names in self._cache.missing().items():
            west, south, east, north = self._pyramid.bounds(tile).toRectF().getCoords()
            meets = (boxes[:, :2] <= (east, north)) & (boxes[:, 2:] >= (west, south))
            is_read = tile.level == self._level or (
                tile.level > self._level and not self._job.is_analysis
            )
            if is_read and meets.all(axis=1).any():
                found[tile] = names
        return found


class _HeldTiles(Terrain):
    """The tiles of a pyramid that are in memory, the finest on top."""

    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid, self.crs, self.key = pyramid, pyramid.crs, object()
        self.unit_m, self.offset_m = pyramid.unit_m, pyramid.offset_m

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        pyramid = self._pyramid
        cell = max(max(bounds.width(), bounds.height()) / most_cells, pyramid.cell)
        bounds = bounds.buffered(cell)
        x = np.arange(bounds.xMinimum() + cell / 2, bounds.xMaximum() + cell, cell)
        y = np.arange(bounds.yMaximum() - cell / 2, bounds.yMinimum() - cell, -cell)
        heights_m = np.full((len(y), len(x)), np.nan, np.float32)
        for tile, values in sorted(tile_cache(pyramid).held(), key=lambda held: -held[0].level):
            box = pyramid.bounds(tile)
            if box.intersects(bounds):
                own_cell = box.width() / pyramid.side
                grid = Grid(values, box.xMinimum(), box.yMaximum(), own_cell, own_cell)
                _paste(grid, x, y, heights_m)
        return Grid(heights_m, bounds.xMinimum(), bounds.yMaximum(), cell, cell)


def tile_cache(pyramid: Pyramid) -> TileCache:
    return cached(("tiles of heights", pyramid.key), TileCache)


def _paste(grid: Grid, x: Array, y: Array, heights_m: Array) -> None:
    """Copies the grid's known heights to the cells, with centres at x and y, that it covers."""
    rows, columns = grid.cells_at(x, y)
    down = np.flatnonzero((rows >= 0) & (rows < grid.heights_m.shape[0]))
    across = np.flatnonzero((columns >= 0) & (columns < grid.heights_m.shape[1]))
    if len(down) and len(across):
        values = grid.heights_m[rows[down]][:, columns[across]]
        target = heights_m[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        np.copyto(target, values, where=~np.isnan(values))


def _nearest(grid: Grid, bounds: QgsRectangle, width: int, height: int) -> Array:
    """Returns the grid's nearest heights on other cells, from the north down."""
    heights_m = np.full((height, width), np.nan, np.float32)
    x = bounds.xMinimum() + (np.arange(width) + 0.5) * bounds.width() / width
    y = bounds.yMaximum() - (np.arange(height) + 0.5) * bounds.height() / height
    _paste(grid, x, y, heights_m)
    return heights_m


def _cut_to(boxes: Array, extent: QgsRectangle) -> Array:
    """Returns the parts of boxes (n, 4) that lie in an extent."""
    west, south, east, north = extent.toRectF().getCoords()
    cut = np.hstack(
        [np.maximum(boxes[:, :2], (west, south)), np.minimum(boxes[:, 2:], (east, north))]
    )
    return np.asarray(cut[(cut[:, :2] <= cut[:, 2:]).all(axis=1)])


def _tile_count(pyramid: Pyramid, job: Job, level: int) -> float:
    """Returns how many tiles a job reads at a level. It stops counting past the limit."""
    boxes, size = job.boxes, pyramid.side**2 / TILE_CELLS
    if not job.is_analysis:
        middles = np.tile(boxes.reshape(-1, 2, 2).mean(axis=1), 2)
        half = _PICTURE_CELLS / 2 * pyramid.cell * 2**level
        boxes = np.clip(boxes, middles - half, middles + half)
    places: set[tuple[int, int]] = set()
    for top, left, bottom, right in np.unique(pyramid.indices(boxes, level), axis=0).tolist():
        rows, columns = range(top, bottom + 1), range(left, right + 1)
        if max(len(rows) * len(columns), len(places)) * size > MOST_TILES:
            return math.inf
        places.update(itertools.product(rows, columns))
    return len(places) * size


def _too_many_tiles(name: str) -> EffectError:
    text = tr(
        "This job would read more than {limit} tiles of “{layer}”. Take fewer features or a "
        "shorter range or, in an algorithm, larger cells."
    )
    return EffectError(text.format(limit=MOST_TILES, layer=name))
