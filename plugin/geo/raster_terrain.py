"""Reads a raster's band as a grid, and a DEM as a terrain."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsRasterLayer, QgsRectangle

from ..arrays import Array
from ..messages import EffectError, tr, warn_once
from ..sources.bands import BandInfo, Quantity
from ..sources.rasters import Raster
from .frames import metres_per_height_unit
from .height_units import NO_SETTINGS, HeightSettings, HeightSource, height_unit
from .longitudes import area_of_use_middle_deg
from .terrain_base import GriddedTerrain, Terrain

# No ground lies outside these heights, so anything beyond is a nodata value nobody declared.
_LOWEST_M, _HIGHEST_M = -12_000.0, 12_000.0
# A world-wide DEM is repeated for 90° past each end, so that an effect near an end is not cut off.
_OVERLAPPING_SPAN_DEG = 540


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
