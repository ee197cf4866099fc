"""Declares what every kind of terrain offers: heights in metres, on any thread."""

from __future__ import annotations

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, Callable, NamedTuple

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsFeedback, QgsRectangle

from ..arrays import Array
from .frames import metres_per_height_unit
from .grid import Grid
from .longitudes import wrap_offset_deg
from .tiles import overlap

_READ_AT_ONCE = 4_000_000
_MOST_POOLED = 16
_WIDEST_DEG = 720


class Job(NamedTuple):
    """Says where heights are needed, so that a terrain of tiles can choose its zoom."""

    boxes: Array  # (n, 4): west, south, east and north, in the terrain's CRS
    feedback: QgsFeedback
    # A picture reads far ground at coarser zooms, and an analysis reads all of it at one.
    is_analysis: bool = False
    cell_m: float | None = None  # The user chose this size.


class Terrain(ABC):
    """A source of heights, which are its stored values times unit_m, plus offset_m.

    A 3D view's vertical scale only exaggerates the picture, and is not applied here.
    """

    key: Hashable  # equal for terrains that give the same heights
    crs: QgsCoordinateReferenceSystem
    unit_m: float
    offset_m: float
    has_zooms = False  # If it has, fitted() chooses one.
    has_buildings = False  # It holds the roofs of 3D Tiles or a point cloud.

    @abstractmethod
    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        """Returns the ground over bounds, with at most about most_cells on a side."""

    def fitted(self, job: Job) -> Terrain:
        """Returns the terrain at the zoom, and over the area, that a job needs. It may download."""
        return self

    def at_hand(self) -> Terrain:
        """Returns the terrain as far as it can be read without waiting for tiles."""
        return self

    def flat_part(self) -> FlatTerrain | None:
        """Returns the flat ground that it is, or that lies under and around its surfaces."""
        return None

    def problems(self) -> list[str]:
        """Returns warnings about the heights that the job has read, such as missing tiles."""
        return []


class FlatTerrain(Terrain):
    """Level ground at one height."""

    def __init__(
        self, crs: QgsCoordinateReferenceSystem, offset: float, unused_dem: str = ""
    ) -> None:
        """`unused_dem` names a layer of the project that could be its terrain."""
        self.crs, self.unused_dem = crs, unused_dem
        self.unit_m = metres_per_height_unit(crs)
        self.offset_m = offset * self.unit_m
        self.key = ("flat", self.offset_m, unused_dem)

    def flat_part(self) -> FlatTerrain:
        return self

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        return uniform_grid(bounds, self.offset_m)


class GriddedTerrain(Terrain):
    """A terrain with a north-up grid of cells."""

    name = ""  # of its layer
    is_cut_out = False  # The ground goes on beyond this grid, which was chosen for one job.

    def __init__(self, extent: QgsRectangle, shape: tuple[int, int]) -> None:
        self.shape = shape
        self.corner = (extent.xMinimum(), extent.yMaximum())
        self.cell = (extent.width() / shape[1], extent.height() / shape[0])  # in the CRS's units

    @abstractmethod
    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        """Returns float32 metres, with NaN in voids."""

    def extent(self) -> QgsRectangle:
        return self.bounds(range(self.shape[0]), range(self.shape[1]))

    def bounds(self, rows: range, columns: range, stride: int = 1) -> QgsRectangle:
        """Returns the bounds of a block of cells, each stride times as large as the grid's."""
        (left, top), dx, dy = self.corner, self.cell[0] * stride, self.cell[1] * stride
        west, east = left + columns.start * dx, left + columns.stop * dx
        return QgsRectangle(west, top - rows.stop * dy, east, top - rows.start * dy)

    def centres(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """Returns the x of the centres of these columns, and the y of these rows."""
        (left, top), (dx, dy) = self.corner, self.cell
        return left + (columns + 0.5) * dx, top - (rows + 0.5) * dy

    def middle_x(self) -> float:
        return float(self.corner[0] + self.cell[0] * self.shape[1] / 2)

    def wrap_offset_deg(self, x: Any) -> Any:
        """Returns the multiple of 360° that brings each x nearest to this grid.

        It is 0 in a projected CRS.
        """
        return wrap_offset_deg(self.middle_x(), x) if self.crs.isGeographic() else 0

    def wraps(self) -> bool:
        """Returns whether it spans so many longitudes that its two ends may meet."""
        return bool(self.crs.isGeographic() and self.cell[0] * self.shape[1] > 180)

    def as_stored(self) -> tuple[GriddedTerrain, tuple[int, ...]]:
        """Returns the grid as its file has it, and the shifts from our columns to the file's."""
        return self, (0,)

    def cells_over(self, bounds: QgsRectangle) -> tuple[range, range]:
        """Returns the rows and columns that touch bounds, and one more all round."""
        rows, columns = map(overlap, self._spans(bounds), map(range, self.shape))
        return rows, columns

    def _spans(self, bounds: QgsRectangle) -> list[range]:
        """Returns what cells_over() does, without cutting it to the grid."""
        (left, top), (dx, dy) = self.corner, self.cell
        left -= self.wrap_offset_deg(bounds.center().x())
        spans = (
            ((top - bounds.yMaximum()) / dy, (top - bounds.yMinimum()) / dy),
            ((bounds.xMinimum() - left) / dx, (bounds.xMaximum() - left) / dx),
        )
        return [range(math.floor(low) - 1, math.ceil(high) + 1) for low, high in spans]

    def grid(self, values: Array, rows: range, columns: range, stride: int = 1) -> Grid:
        """Returns a Grid that places these values on a block of cells."""
        bounds, cell = self.bounds(rows, columns, stride), np.multiply(self.cell, stride).tolist()
        west, north = bounds.xMinimum(), bounds.yMaximum()
        return Grid(values, west, north, cell[0], cell[1], self.crs.isGeographic())

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        rows, columns = self.cells_over(bounds)
        if self.wraps() and bounds.width() <= _WIDEST_DEG:
            columns = self._spans(bounds)[1]
        if not rows or not columns:
            return uniform_grid(bounds, math.nan)
        coarser = math.ceil(max(len(columns), len(rows)) / (most_cells + 4))
        height, width = math.ceil(len(rows) / coarser), math.ceil(len(columns) / coarser)
        read = self.bounds(rows, columns)
        cell_x, cell_y = read.width() / width, read.height() / height
        west = read.xMinimum() - float(self.wrap_offset_deg(bounds.center().x()))
        values = self._read(read, width, height)
        return Grid(values, west, read.yMaximum(), cell_x, cell_y, self.crs.isGeographic())

    def max_pooled(
        self, rows: range, columns: range, stride: int, check_canceled: Callable[[], None]
    ) -> Array:
        """Returns a block of coarse cells, each with the highest of stride by stride heights."""
        pooled = min(stride, _MOST_POOLED)
        heights = np.empty((len(rows), len(columns)), np.float32)
        step = max(_READ_AT_ONCE // (len(columns) * pooled**2), 1)
        for start in range(0, len(rows), step):
            check_canceled()
            strip = rows[start : start + step]
            bounds = self.bounds(strip, columns, stride)
            fine = self._read(bounds, len(columns) * pooled, len(strip) * pooled)
            by_row = functools.reduce(np.fmax, (fine[i::pooled] for i in range(pooled)))
            heights[start : start + step] = functools.reduce(
                np.fmax, (by_row[:, j::pooled] for j in range(pooled))
            )
        return heights


def uniform_grid(bounds: QgsRectangle, height_m: float) -> Grid:
    """Returns one cell that reaches well beyond the bounds."""
    context = bounds.buffered(max(bounds.width(), bounds.height(), 1))
    heights = np.full((1, 1), height_m, np.float32)
    return Grid(heights, context.xMinimum(), context.yMaximum(), context.width(), context.height())
