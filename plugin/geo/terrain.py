"""The project's elevation, in metres, readable from any thread."""

from __future__ import annotations

import copy
import functools
import math
import weakref
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Callable

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsMeshTerrainProvider,
    QgsProject,
    QgsRasterDataProvider,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt import sip

from ..arrays import Array
from ..messages import EffectError, tr
from ..physics.units import FOOT_M
from .frames import metres_per_height_unit
from .grid import Grid

# No ground lies outside these heights, so anything beyond is a nodata value nobody declared.
_LOWEST_M, _HIGHEST_M = -12_000.0, 12_000.0
_COMMON_NODATA = -9999.0
_READ_AT_ONCE = 4_000_000
_READ_BETWEEN_RELEASES = 32_000_000
_MOST_POOLED = 16


class Terrain(ABC):
    """Heights are raw values times unit_m, plus offset_m. A 3D view's scale only exaggerates."""

    key: Hashable  # equal for terrains that give the same heights
    crs: QgsCoordinateReferenceSystem
    unit_m: float
    offset_m: float

    @abstractmethod
    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        """The ground over bounds, with at most about most_cells on a side."""


class FlatTerrain(Terrain):
    def __init__(self, crs: QgsCoordinateReferenceSystem, offset: float) -> None:
        self.crs = crs
        self.unit_m = metres_per_height_unit(crs)
        self.offset_m = offset * self.unit_m
        self.key = ("flat", self.offset_m)

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        return _uniform(bounds, self.offset_m)


class GriddedTerrain(Terrain):
    def __init__(self, extent: QgsRectangle, shape: tuple[int, int]) -> None:
        self.shape = shape
        self.corner = (extent.xMinimum(), extent.yMaximum())
        self.cell = (extent.width() / shape[1], extent.height() / shape[0])  # in the CRS's units

    @abstractmethod
    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        """float32 metres, with NaN in voids."""

    def extent(self) -> QgsRectangle:
        return self.bounds(range(self.shape[0]), range(self.shape[1]))

    def bounds(self, rows: range, columns: range, stride: int = 1) -> QgsRectangle:
        """Of a block of the grid whose cells are stride by stride of ours."""
        (left, top), dx, dy = self.corner, self.cell[0] * stride, self.cell[1] * stride
        west, east = left + columns.start * dx, left + columns.stop * dx
        return QgsRectangle(west, top - rows.stop * dy, east, top - rows.start * dy)

    def centres(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        (left, top), (dx, dy) = self.corner, self.cell
        return left + (columns + 0.5) * dx, top - (rows + 0.5) * dy

    def cells_over(self, bounds: QgsRectangle) -> tuple[range, range]:
        """The rows and columns that touch bounds, and one more all round."""
        (left, top), (dx, dy) = self.corner, self.cell
        spans = (
            ((top - bounds.yMaximum()) / dy, (top - bounds.yMinimum()) / dy),
            ((bounds.xMinimum() - left) / dx, (bounds.xMaximum() - left) / dx),
        )
        rows, columns = (
            range(max(math.floor(low) - 1, 0), min(math.ceil(high) + 1, count))
            for (low, high), count in zip(spans, self.shape)
        )
        return rows, columns

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        rows, columns = self.cells_over(bounds)
        if not rows or not columns:
            return _uniform(bounds, math.nan)
        coarser = math.ceil(max(len(columns), len(rows)) / (most_cells + 4))
        height, width = math.ceil(len(rows) / coarser), math.ceil(len(columns) / coarser)
        read = self.bounds(rows, columns)
        cell_x, cell_y = read.width() / width, read.height() / height
        return Grid(
            self._read(read, width, height), read.xMinimum(), read.yMaximum(), cell_x, cell_y
        )

    def peaks(
        self, rows: range, columns: range, stride: int, check_canceled: Callable[[], None]
    ) -> Array:
        """A block of the grid whose cells each hold the highest of stride by stride of ours."""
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


def _close(clone: QgsRasterDataProvider, project: QgsProject) -> None:
    """Nothing owns a provider's clone. After QGIS's exit, GDAL has closed it already."""
    if not sip.isdeleted(project):
        sip.transferback(clone)


class RasterTerrain(GriddedTerrain):
    def __init__(self, layer: QgsRasterLayer, scale: float = 1.0, offset: float = 0.0) -> None:
        provider = layer.dataProvider()
        # Web services have no grid of their own.
        super().__init__(provider.extent(), (provider.ySize() or 2**14, provider.xSize() or 2**14))
        self._provider = provider.clone()
        weakref.finalize(self, _close, self._provider, QgsProject.instance()).atexit = False
        self._whole: RasterTerrain | None = None  # a band keeps it, and so the file, open
        self.name = layer.name()
        self.band_count = provider.bandCount()
        self._band, self._limits = 1, (_LOWEST_M, _HIGHEST_M)
        self._cells_read = 0
        self.crs = layer.crs()
        # A terrain scale of one foot is how users say that a DEM is in feet.
        scaled_to_metres = math.isclose(scale, FOOT_M, rel_tol=1e-3)
        self.unit_m = scale if scaled_to_metres else _raster_unit_m(layer)
        self.offset_m = offset if scaled_to_metres else offset * self.unit_m
        stamp = provider.dataTimestamp().toMSecsSinceEpoch()
        self.key = (
            *(layer.id(), layer.source(), stamp, self.crs.toWkt()),
            *(
                self.unit_m,
                self.offset_m,
                str(self._user_nodata()),
                provider.useSourceNoDataValue(1),
            ),
        )

    def band(self, number: int) -> RasterTerrain:
        """One band's plain values, for a raster that holds something other than heights."""
        if not 1 <= number <= self.band_count:
            raise EffectError(
                tr("“{layer}” has no band {number}.").format(layer=self.name, number=number)
            )
        plain = copy.copy(self)
        plain._band, plain._limits, plain.unit_m, plain.offset_m = number, (-1e30, 1e30), 1.0, 0.0
        plain.key, plain._whole = (self.key, number), self
        return plain

    def _user_nodata(self) -> list[tuple[float, float]]:
        return [(span.min(), span.max()) for span in self._provider.userNoDataValues(self._band)]

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        block = self._provider.block(self._band, bounds, width, height)
        if not block.isValid() or not block.typeIsNumeric(block.dataType()):
            raise EffectError(tr("“{layer}” cannot be read as numbers.").format(layer=self.name))
        number_type = block.dataType().name.lower().replace("byte", "uint8")
        raw = np.frombuffer(block.data(), number_type).reshape(height, width)
        void = raw == _COMMON_NODATA
        if block.hasNoDataValue():
            void |= raw == block.noDataValue()
        # QGIS marks the rest in a bitmap that Python cannot read.
        for low, high in self._user_nodata():
            void |= ~((raw < low) | (raw > high))
        extent = self._provider.extent()
        void[:, round((extent.xMaximum() - bounds.xMinimum()) / bounds.width() * width) :] = True
        void[round((bounds.yMaximum() - extent.yMinimum()) / bounds.height() * height) :] = True
        with np.errstate(over="ignore", invalid="ignore"):
            metres = np.multiply(raw, self.unit_m, dtype=np.float32)
        void |= (metres < self._limits[0]) | (metres > self._limits[1])
        metres += np.float32(self.offset_m)
        metres[void] = np.nan
        self._cells_read += width * height
        if self._cells_read > _READ_BETWEEN_RELEASES:
            self._cells_read = 0
            self._provider.reloadData()  # or GDAL would cache a twentieth of all memory
        return metres


class MeshTerrain(GriddedTerrain):
    def __init__(self, provider: QgsMeshTerrainProvider) -> None:
        layer = provider.layer()
        extent = layer.extent()
        spacing = math.sqrt(extent.area() / max(layer.meshVertexCount(), 2**16))
        rows, columns = (math.ceil(side / spacing) for side in (extent.height(), extent.width()))
        super().__init__(extent, (rows, columns))
        self._provider = provider.clone()
        self._provider.setScale(1)
        self._provider.setOffset(0)
        self._provider.prepare()
        self.crs = layer.crs()
        self.unit_m = metres_per_height_unit(self.crs)
        self.offset_m = provider.offset() * self.unit_m
        self.key = (layer.id(), layer.source(), self.crs.toWkt(), self.offset_m)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        xs = (bounds.xMinimum() + (np.arange(width) + 0.5) / width * bounds.width()).tolist()
        ys = (bounds.yMaximum() - (np.arange(height) + 0.5) / height * bounds.height()).tolist()
        raw = np.array([[self._provider.heightAt(x, y) for x in xs] for y in ys])
        return (raw * self.unit_m + self.offset_m).astype(np.float32)


def project_terrain(
    project: QgsProject,
    scene_crs: QgsCoordinateReferenceSystem,
    view_dem: QgsRasterLayer | None = None,
) -> Terrain:
    """The project's terrain or, where the project has none, the DEM chosen in a 3D view."""
    provider = project.elevationProperties().terrainProvider()
    layer = terrain_layer(project)
    if isinstance(layer, QgsRasterLayer):
        return RasterTerrain(layer, provider.scale(), provider.offset())
    if layer is not None:
        return MeshTerrain(provider)
    if view_dem is not None and view_dem.isValid():
        return RasterTerrain(view_dem)
    return FlatTerrain(scene_crs, provider.offset())


def terrain_layer(project: QgsProject) -> QgsMapLayer | None:
    provider = project.elevationProperties().terrainProvider()
    if isinstance(provider, (QgsRasterDemTerrainProvider, QgsMeshTerrainProvider)):
        layer = provider.layer()
        if layer is not None and layer.isValid():
            return layer
    return None


def _raster_unit_m(layer: QgsRasterLayer) -> float:
    stated = layer.elevationProperties().zScale()
    return float(stated) if stated != 1 else metres_per_height_unit(layer.crs3D())


def _uniform(bounds: QgsRectangle, height_m: float) -> Grid:
    around = bounds.buffered(max(bounds.width(), bounds.height(), 1))
    heights = np.full((1, 1), height_m, np.float32)
    return Grid(heights, around.xMinimum(), around.yMaximum(), around.width(), around.height())
