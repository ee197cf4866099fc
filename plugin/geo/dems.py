"""Tells a DEM from imagery, a hillshade or any other raster."""

from __future__ import annotations

import itertools
import math

import numpy as np
from qgis.core import Qgis, QgsMapLayer, QgsMeshDatasetIndex, QgsMeshLayer, QgsRasterLayer

from ..arrays import Array
from ..messages import EffectError
from ..sources.bands import Quantity
from ..sources.rasters import Raster
from .dem_names import HEIGHT_WORDS, OTHER_WORDS, is_known_as_other, lower_words
from .raster_terrain import BandGrid
from .terrain import can_be_terrain, is_quantized_mesh, is_terrain_tiles

_HEIGHT_RANGE = (-36_000, 29_100)  # These are the deepest sea and the highest peak, in feet.
_WINDOW_CELLS, _WINDOWS_ACROSS = 64, 3
# Across this many cells, ground changes several times as much as across one. A picture does not.
_FAR_CELLS = 8
_LEAST_GROWTH = 2.6
_LEAST_GROWTH_OF_SHADES = 3.6  # This is for values that could be shades of grey.
_FULL_SCALES = (255, 360)  # A hillshade runs from 0 to the first, and an aspect to the second.


def is_terrain(layer: QgsMapLayer) -> bool:
    """Returns whether a layer holds the ground's heights: a DEM, terrain tiles or a mesh."""
    if not isinstance(layer, QgsMeshLayer):
        return is_dem(layer) if isinstance(layer, QgsRasterLayer) else is_quantized_mesh(layer)
    groups = map(QgsMeshDatasetIndex, layer.datasetGroupsIndexes())
    return any("elevation" in layer.datasetGroupMetadata(each).name().lower() for each in groups)


def is_dem(layer: QgsRasterLayer) -> bool:
    """Returns whether a raster holds the ground's heights, by its settings, name and values."""
    provider = layer.dataProvider()
    if not can_be_terrain(layer):
        return False
    if is_terrain_tiles(layer):
        return True
    # The name comes first, as QGIS by itself marks a raster such as "dem_slope" as elevation.
    if is_known_as_other(layer):
        return False
    heights = layer.elevationProperties()
    if heights.isEnabled():
        return bool(heights.mode() == Qgis.RasterElevationMode.RepresentsElevationSurface)
    raster = Raster.of(layer)
    if len(raster.bands) != 1 or not raster.is_placed or provider.colorTable(1):
        return False
    band = raster.bands[0]
    words = lower_words(f"{layer.name()} {band.name}")
    if band.quantity not in (Quantity.UNKNOWN, Quantity.OTHER) or words & OTHER_WORDS:
        return False
    try:
        windows = _sample_windows(raster)
    except EffectError:  # A raster that cannot be read is no terrain.
        return False
    is_bytes = provider.sourceDataType(1) == Qgis.DataType.Byte
    return _holds_heights(windows, bool(words & HEIGHT_WORDS), is_bytes)


def _sample_windows(raster: Raster) -> Array:
    """Returns a few evenly spread blocks of the raster's own cells, with NaN in voids."""
    grid = BandGrid(raster, raster.bands[0])
    rows, columns = shape = tuple(min(side, _WINDOW_CELLS) for side in raster.shape)
    shares = (np.arange(_WINDOWS_ACROSS) + 0.5) / _WINDOWS_ACROSS
    starts = (((whole - part) * shares).astype(int) for whole, part in zip(raster.shape, shape))
    boxes = (
        grid.bounds(range(row, row + rows), range(column, column + columns))
        for row, column in itertools.product(*starts)
    )
    return np.array([raster.read(raster.bands[0], box, (rows, columns)) for box in boxes])


def _holds_heights(windows: Array, is_named: bool, is_bytes: bool) -> bool:
    windows = np.where((windows > _HEIGHT_RANGE[0]) & (windows < _HEIGHT_RANGE[1]), windows, np.nan)
    values = windows[np.isfinite(windows)]
    if not len(values) or not np.ptp(values):  # The samples may have met only sea or voids.
        return not is_bytes and (is_named or bool(len(values)))
    low, high = values.min(), values.max()
    fills_scale = any(0 <= low <= 0.04 * top and 0.96 * top <= high <= top for top in _FULL_SCALES)
    if (is_bytes or fills_scale or max(-low, high) <= 1) and not is_named:
        return False
    if is_named and not is_bytes:
        return True
    far = max(min(_FAR_CELLS, min(windows.shape[1:]) // 2), 1)
    least = _LEAST_GROWTH_OF_SHADES if low >= 0 and high <= _FULL_SCALES[0] else _LEAST_GROWTH
    return _change(windows, far) >= _change(windows, 1) * least ** math.log(far, _FAR_CELLS)


def _change(windows: Array, cells: int) -> float:
    """Returns the mean difference between values that lie this many cells apart."""
    down = windows[:, cells:] - windows[:, :-cells]
    across = windows[:, :, cells:] - windows[:, :, :-cells]
    steps = np.abs(np.concatenate([down.ravel(), across.ravel()]))
    return float(np.nansum(steps) / max(np.isfinite(steps).sum(), 1))
