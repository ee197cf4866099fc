"""Reads the project's elevation in metres, on any thread."""

from __future__ import annotations

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, Callable

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsMeshTerrainProvider,
    QgsProject,
    QgsProviderRegistry,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsRectangle,
)

from ..arrays import Array
from ..cache import file_stamp
from ..messages import EffectError, tr, warn_once
from ..sources.bands import BandInfo, Quantity
from ..sources.rasters import Raster
from .frames import metres_per_height_unit
from .grid import Grid
from .height_units import NO_SETTINGS, HeightSettings, HeightSource, height_unit
from .longitudes import area_of_use_middle_deg, wrap_offset_deg
from .tiles import overlap

# No ground lies outside these heights, so anything beyond is a nodata value nobody declared.
_LOWEST_M, _HIGHEST_M = -12_000.0, 12_000.0
_READ_AT_ONCE = 4_000_000
_MOST_POOLED = 16
_WIDEST_DEG = 720
# A world-wide DEM is repeated for 90° past each end, so that an effect near an end is not cut off.
_OVERLAPPING_SPAN_DEG = 540


class Terrain(ABC):
    """A source of heights, which are its stored values times unit_m, plus offset_m.

    A 3D view's vertical scale only exaggerates the picture, and is not applied here.
    """

    key: Hashable  # equal for terrains that give the same heights
    crs: QgsCoordinateReferenceSystem
    unit_m: float
    offset_m: float

    @abstractmethod
    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        """Returns the ground over bounds, with at most about most_cells on a side."""


class FlatTerrain(Terrain):
    """Level ground at one height."""

    def __init__(self, crs: QgsCoordinateReferenceSystem, offset: float) -> None:
        self.crs = crs
        self.unit_m = metres_per_height_unit(crs)
        self.offset_m = offset * self.unit_m
        self.key = ("flat", self.offset_m)

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        return _uniform(bounds, self.offset_m)


class GriddedTerrain(Terrain):
    """A terrain with a north-up grid of cells."""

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
            return _uniform(bounds, math.nan)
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


class BandGrid(GriddedTerrain):
    """One band of a raster, whatever it holds, times a scale plus an offset. It never changes.

    The grid of a raster that wraps can be centred on any longitude, `middle_deg`. It then covers
    `span_deg` of longitude, and repeats the raster if that is more than 360°.
    """

    def __init__(
        self,
        raster: Raster,
        band: BandInfo,
        scale: float = 1.0,
        offset: float = 0.0,
        middle_deg: float | None = None,
        span_deg: float = 360.0,
    ) -> None:
        super().__init__(QgsRectangle(*raster.edges), raster.shape)
        self.raster, self.band, self.name, self.crs = raster, band, raster.name, raster.crs
        self.unit_m, self.offset_m = scale, offset
        self._repeated_deg = 0.0  # at each end
        if middle_deg is not None and self.wraps():
            (west, north), step = self.corner, self.cell[0]
            self.corner = (west + step * round((middle_deg - span_deg / 2 - west) / step), north)
            self.shape = (self.shape[0], round(span_deg / step))
            self._repeated_deg = (span_deg - 360) / 2
        self.key = (raster.band_key(band), scale, offset, self.corner, self.shape, self._more_key())

    def extent(self) -> QgsRectangle:
        """Returns the grid's extent, without the parts that repeat the raster."""
        extent = super().extent()
        if self._repeated_deg:
            extent.setXMinimum(extent.xMinimum() + self._repeated_deg)
            extent.setXMaximum(extent.xMaximum() - self._repeated_deg)
        return extent

    def _more_key(self) -> Hashable:
        """Returns whatever else a subclass's results depend on."""
        return ()

    def as_stored(self) -> tuple[GriddedTerrain, tuple[int, ...]]:
        stored = BandGrid(self.raster, self.band)
        shift, turn = round((self.corner[0] - stored.corner[0]) / self.cell[0]), self.shape[1]
        return stored, (shift - turn, shift, shift + turn) if shift else (0,)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, "key"):
            raise AttributeError(f"{name} cannot change, as results are cached by the key")
        super().__setattr__(name, value)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        return self.raster.read(self.band, bounds, (height, width), self.unit_m, self.offset_m)


class RasterTerrain(BandGrid):
    """A raster of heights. If their unit cannot be told, reading them raises EffectError."""

    def __init__(
        self,
        source: QgsRasterLayer | Raster,
        settings: HeightSettings = NO_SETTINGS,
        band: BandInfo | None = None,
        middle_deg: float | None = None,
        span_deg: float = 360.0,
    ) -> None:
        """Without a band, it reads the one that the layer's elevation properties name."""
        raster = source if isinstance(source, Raster) else Raster.of(source)
        number, scale, offset = raster.elevation
        band = band or next((b for b in raster.bands if b.number == number), BandInfo(number))
        stated = HeightSource(raster.name, raster.crs, raster.vertical_crs, scale, offset, band)
        self.settings, self.unit = settings, height_unit(stated, settings)
        super().__init__(raster, band, self.unit.unit_m, self.unit.offset_m, middle_deg, span_deg)

    def _more_key(self) -> Hashable:
        return self.unit.error

    def centred_on(self, middle_deg: float | None, span_deg: float = 360.0) -> RasterTerrain:
        """Returns this terrain, laid out around a middle longitude if it wraps."""
        return RasterTerrain(self.raster, self.settings, self.band, middle_deg, span_deg)

    def check(self) -> None:
        """Raises EffectError if the raster has no position, lacks the band or has no clear unit."""
        self.raster.check_placed()
        self.raster.band(self.band.number)
        if self.unit.error:
            raise EffectError(self.unit.error)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        self.check()
        metres = super()._read(bounds, width, height)
        lowest_m, highest_m = _LOWEST_M + self.offset_m, _HIGHEST_M + self.offset_m
        metres[(metres < lowest_m) | (metres > highest_m)] = np.nan
        return metres


def dem_terrain(
    layer: QgsRasterLayer,
    scene_crs: QgsCoordinateReferenceSystem,
    scale: float = 1.0,
    offset: float = 0.0,
) -> RasterTerrain:
    """Returns the terrain that effects use for a DEM, and warns if its unit is overruled."""
    terrain = RasterTerrain(layer, HeightSettings(scale, offset))
    if terrain.unit.warning:
        warn_once(terrain.unit.warning)
    if not terrain.wraps():
        return terrain
    middle_deg = area_of_use_middle_deg(scene_crs)
    return terrain.centred_on(0.0 if middle_deg is None else middle_deg, _OVERLAPPING_SPAN_DEG)


def water_surface(raster: Raster, ground: Terrain) -> RasterTerrain:
    """Returns a raster's water heights. With no unit of its own, it takes the ground's."""
    band = raster.band_now(raster.elevation[0] if raster.elevation[0] != 1 else raster.shown_band)
    if band.quantity is Quantity.DEPTH:
        raise EffectError(
            tr(
                "The water surface, {band}, holds depths and not heights. Add the terrain to it "
                "with the raster calculator."
            ).format(band=raster.describe(band))
        )
    of_ground = (ground.unit_m, metres_per_height_unit(ground.crs))
    return RasterTerrain(raster, HeightSettings(ground=of_ground), band)


class MeshTerrain(GriddedTerrain):
    """A mesh terrain, sampled on a grid."""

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
        self.crs, heights = layer.crs(), layer.elevationProperties()
        scale, offset, vertical_crs = (
            heights.zScale(),
            heights.zOffset(),
            layer.crs3D().verticalCrs(),
        )
        stated = HeightSource(layer.name(), self.crs, vertical_crs, scale, offset, BandInfo(1))
        self._unit = height_unit(stated, HeightSettings(provider.scale(), provider.offset()))
        self.unit_m, self.offset_m = self._unit.unit_m, self._unit.offset_m
        parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
        stamp = file_stamp(parts["path"]) if parts.get("path") else None
        self.key = (layer.id(), layer.source(), stamp, self.crs.toWkt(), self._unit)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        if self._unit.error:
            raise EffectError(self._unit.error)
        xs = (bounds.xMinimum() + (np.arange(width) + 0.5) / width * bounds.width()).tolist()
        ys = (bounds.yMaximum() - (np.arange(height) + 0.5) / height * bounds.height()).tolist()
        raw = np.array([[self._provider.heightAt(x, y) for x in xs] for y in ys])
        return (raw * self.unit_m + self.offset_m).astype(np.float32)


def project_terrain(
    project: QgsProject,
    scene_crs: QgsCoordinateReferenceSystem,
    view_dem: QgsRasterLayer | None = None,
) -> Terrain:
    """Returns the project's terrain, or else the DEM chosen in a 3D view, or else flat ground."""
    provider = project.elevationProperties().terrainProvider()
    layer = terrain_layer(project)
    if isinstance(layer, QgsRasterLayer):
        return dem_terrain(layer, scene_crs, provider.scale(), provider.offset())
    if layer is not None:
        return MeshTerrain(provider)
    if view_dem is not None and view_dem.isValid():
        return dem_terrain(view_dem, scene_crs)
    return FlatTerrain(scene_crs, provider.offset())


def terrain_layer(project: QgsProject) -> QgsMapLayer | None:
    """Returns the valid raster or mesh layer that is the project's terrain, if there is one."""
    provider = project.elevationProperties().terrainProvider()
    if isinstance(provider, (QgsRasterDemTerrainProvider, QgsMeshTerrainProvider)):
        layer = provider.layer()
        if layer is not None and layer.isValid():
            return layer
    return None


def _uniform(bounds: QgsRectangle, height_m: float) -> Grid:
    context = bounds.buffered(max(bounds.width(), bounds.height(), 1))
    heights = np.full((1, 1), height_m, np.float32)
    return Grid(heights, context.xMinimum(), context.yMaximum(), context.width(), context.height())
