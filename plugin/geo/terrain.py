"""The project's elevation, in metres, readable from any thread."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsMeshTerrainProvider,
    QgsProject,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsRectangle,
)

from ..arrays import Array
from .frames import metres_per_height_unit
from .grid import Grid

FOOT_M = 0.3048
# No ground lies outside these heights, so anything beyond is a nodata value nobody declared.
_LOWEST_M, _HIGHEST_M = -12_000.0, 12_000.0
_COMMON_NODATA = -9999.0
_READ_AT_ONCE = 4_000_000
_MOST_POOLED = 4
_MESH_SAMPLES = 384


class Terrain(ABC):
    """Heights are raw values times unit_m, plus offset_m. A 3D view's scale only exaggerates."""

    key: Hashable  # equal for terrains that give the same heights
    crs: QgsCoordinateReferenceSystem
    unit_m: float
    offset_m: float

    def __init__(self) -> None:
        self.cell: tuple[float, float] | None = None  # in the CRS's units; None if flat

    @abstractmethod
    def window(self, bounds: QgsRectangle, most_cells: int, keep_peaks: bool = False) -> Grid:
        """The ground over bounds, with at most about most_cells on a side."""

    def height_m(self, x: float, y: float) -> float:
        dx, dy = self.cell or (1.0, 1.0)
        around = self.window(QgsRectangle(x - dx, y - dy, x + dx, y + dy), 8)
        return float(around.sample(np.array([x]), np.array([y]))[0])


class FlatTerrain(Terrain):
    def __init__(self, crs: QgsCoordinateReferenceSystem, offset: float) -> None:
        super().__init__()
        self.crs = crs
        self.unit_m = metres_per_height_unit(crs)
        self.offset_m = offset * self.unit_m
        self.key = ("flat", self.offset_m)

    def window(self, bounds: QgsRectangle, most_cells: int, keep_peaks: bool = False) -> Grid:
        return _uniform(bounds, self.offset_m)


class RasterTerrain(Terrain):
    def __init__(self, layer: QgsRasterLayer, scale: float = 1.0, offset: float = 0.0) -> None:
        super().__init__()
        provider = layer.dataProvider()
        self._provider = provider.clone()
        self._extent = provider.extent()
        self.crs = layer.crs()
        # A terrain scale of one foot is how users say that a DEM is in feet.
        scaled_to_metres = math.isclose(scale, FOOT_M, rel_tol=1e-3)
        self.unit_m = scale if scaled_to_metres else _raster_unit_m(layer)
        self.offset_m = offset if scaled_to_metres else offset * self.unit_m
        # Web services have no grid of their own.
        self._size = (provider.xSize() or 2**14, provider.ySize() or 2**14)
        self._cell = (self._extent.width() / self._size[0], self._extent.height() / self._size[1])
        self.cell = self._cell
        self._user_nodata = [(span.min(), span.max()) for span in provider.userNoDataValues(1)]
        stamp = provider.dataTimestamp().toMSecsSinceEpoch()
        self.key = (
            *(layer.id(), layer.source(), stamp, self.crs.toWkt()),
            *(self.unit_m, self.offset_m, str(self._user_nodata), provider.useSourceNoDataValue(1)),
        )

    def window(self, bounds: QgsRectangle, most_cells: int, keep_peaks: bool = False) -> Grid:
        dx, dy = self._cell
        left, top = self._extent.xMinimum(), self._extent.yMaximum()
        first_column = max(math.floor((bounds.xMinimum() - left) / dx) - 1, 0)
        first_row = max(math.floor((top - bounds.yMaximum()) / dy) - 1, 0)
        columns = min(math.ceil((bounds.xMaximum() - left) / dx) + 1, self._size[0]) - first_column
        rows = min(math.ceil((top - bounds.yMinimum()) / dy) + 1, self._size[1]) - first_row
        if columns <= 0 or rows <= 0:
            return _uniform(bounds, math.nan)

        coarser = math.ceil(max(columns, rows) / (most_cells + 4))
        pooled = min(coarser, _MOST_POOLED) if keep_peaks else 1
        height, width = math.ceil(rows / coarser), math.ceil(columns / coarser)
        west, north = left + first_column * dx, top - first_row * dy
        cell_x, cell_y = dx * columns / width, dy * rows / height
        heights = np.empty((height, width), np.float32)
        strip_rows = max(_READ_AT_ONCE // (width * pooled**2), 1)
        for start in range(0, height, strip_rows):
            stop = min(start + strip_rows, height)
            strip = QgsRectangle(
                west, north - stop * cell_y, west + width * cell_x, north - start * cell_y
            )
            fine = self._read(strip, width * pooled, (stop - start) * pooled)
            heights[start:stop] = np.fmax.reduce(
                [fine[i::pooled, j::pooled] for i in range(pooled) for j in range(pooled)]
            )
        return Grid(heights, west, north, cell_x, cell_y)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        block = self._provider.block(1, bounds, width, height)
        nodata = block.noDataValue() if block.hasNoDataValue() else math.nan
        block.convert(Qgis.DataType.Float32)
        raw = np.frombuffer(bytes(block.data()), np.float32).reshape(height, width)
        with np.errstate(over="ignore", invalid="ignore"):
            metres = raw * np.float32(self.unit_m)
            void = (raw == np.float32(nodata)) | (raw == _COMMON_NODATA)
            void |= (metres < _LOWEST_M) | (metres > _HIGHEST_M)
            for low, high in self._user_nodata:
                void |= ~((raw < low) | (raw > high))
        return np.where(void, np.float32(np.nan), metres + np.float32(self.offset_m))


class MeshTerrain(Terrain):
    def __init__(self, provider: QgsMeshTerrainProvider) -> None:
        super().__init__()
        layer = provider.layer()
        self._provider = provider.clone()
        self._provider.setScale(1)
        self._provider.setOffset(0)
        self._provider.prepare()
        self.crs = layer.crs()
        self.unit_m = metres_per_height_unit(self.crs)
        self.offset_m = provider.offset() * self.unit_m
        self._spacing = math.sqrt(layer.extent().area() / max(layer.meshVertexCount(), 2**16))
        self.cell = (self._spacing, self._spacing)
        self.key = (layer.id(), layer.source(), self.crs.toWkt(), self.offset_m)

    def window(self, bounds: QgsRectangle, most_cells: int, keep_peaks: bool = False) -> Grid:
        side = max(bounds.width(), bounds.height())
        cell = max(self._spacing, side / min(most_cells, _MESH_SAMPLES))
        xs = np.arange(bounds.xMinimum(), bounds.xMaximum() + cell, cell).tolist()
        ys = np.arange(bounds.yMaximum(), bounds.yMinimum() - cell, -cell).tolist()
        raw = np.array([[self._provider.heightAt(x, y) for x in xs] for y in ys])
        heights = (raw * self.unit_m + self.offset_m).astype(np.float32)
        return Grid(heights, xs[0] - cell / 2, ys[0] + cell / 2, cell, cell)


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
    around = bounds.buffered(max(bounds.width(), bounds.height()))
    heights = np.full((1, 1), height_m, np.float32)
    return Grid(heights, around.xMinimum(), around.yMaximum(), around.width(), around.height())
