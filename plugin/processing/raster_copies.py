"""Copies a raster into another format, and checks that the copy lost nothing."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsPointXY

from ..arrays import Array
from .formats import NODATA
from .placement import is_same_place

_CELLS_AT_ONCE = 4_000_000


def copy_raster(source: str, target: str, driver: str, **options: Any) -> None:
    """Writes a copy. A CRS or nodata value that the format cannot hold goes into a sidecar."""
    copy = gdal.Translate(target, source, format=driver, **options)
    if copy is None:
        return
    copy.FlushCache()
    bands = [copy.GetRasterBand(number + 1) for number in range(copy.RasterCount)]
    if copy.GetProjection() and all(band.GetNoDataValue() is not None for band in bands):
        return
    del bands, copy
    copy = gdal.Open(target)  # GDAL keeps changes to a read-only file in name.aux.xml.
    if copy is None:
        return
    if not copy.GetProjection():
        copy.SetProjection(gdal.Open(source).GetProjection())
    for number in range(copy.RasterCount):
        if copy.GetRasterBand(number + 1).GetNoDataValue() is None:
            copy.GetRasterBand(number + 1).SetNoDataValue(NODATA)


def is_faithful_copy(source: str, target: str, check_canceled: Callable[[], None]) -> bool:
    """Returns whether two rasters have the same values and voids, in the same place on earth."""
    first, second = gdal.Open(source), gdal.Open(target)
    if second is None or _size(first) != _size(second):
        return False
    width, height, band_count = _size(first)
    for column, row in ((0, 0), (width, 0), (width, height)):
        if not is_same_place(*_corner(first, column, row), *_corner(second, column, row)):
            return False
    step = max(_CELLS_AT_ONCE // width, 1)
    for number in range(1, band_count + 1):
        for row in range(0, height, step):
            check_canceled()
            strip = (0, row, width, min(step, height - row))
            expected, found = (_values(each, number, strip) for each in (first, second))
            if not np.allclose(expected, found, rtol=1e-7, atol=1e-9, equal_nan=True):
                return False
    return True


def _size(dataset: gdal.Dataset) -> tuple[int, int, int]:
    return dataset.RasterXSize, dataset.RasterYSize, dataset.RasterCount


def _corner(
    dataset: gdal.Dataset, column: int, row: int
) -> tuple[QgsPointXY, QgsCoordinateReferenceSystem]:
    x, y = gdal.ApplyGeoTransform(dataset.GetGeoTransform(), column, row)
    return QgsPointXY(x, y), QgsCoordinateReferenceSystem.fromWkt(dataset.GetProjection())


def _values(dataset: gdal.Dataset, number: int, strip: tuple[int, int, int, int]) -> Array:
    """Returns a strip of a band, with NaN for nodata."""
    band = dataset.GetRasterBand(number)
    values = np.frombuffer(band.ReadRaster(*strip, buf_type=gdal.GDT_Float64) or b"")
    has_value = np.frombuffer(band.GetMaskBand().ReadRaster(*strip) or b"", np.uint8)
    return np.where(has_value, values, np.nan)
