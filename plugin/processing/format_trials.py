"""Finds out whether a format keeps a result, by saving a small sample and reading it back."""

from __future__ import annotations

import contextlib
import functools
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameters,
    QgsRasterFileWriter,
    QgsVectorFileWriter,
)

from ..messages import EffectError, tr
from .fields import fields_of
from .formats import NODATA, RASTER_FORMATS, VECTOR_FORMATS, FileFormat, raster_sidecars
from .gdal_errors import checked
from .raster_copies import copy_raster, is_faithful_copy
from .saved_tables import is_in_place, open_table

_STEM = "sample"
_CRS = "EPSG:32633"
_GEOTRANSFORM = (500_000.0, 30.0, 0.0, 5_000_000.0, 0.0, -30.0)
_CELLS = np.array([[NODATA, 0, 0.125], [70_000, 1234.567, 3], [1, 2, NODATA]])
_ROW = {"text": "Köln 北", "whole": 70_000, "real": 1234.5678}
_SHAPES = (
    "Point (500000 5000000)",
    "Polygon ((500000 5000000, 500030 5000000, 500000 5000030, 500000 5000000))",
)


def loses_data(output: str, extension: str, is_raster: bool) -> EffectError:
    """Returns the error for an output whose format cannot keep it."""
    text = tr(
        "{output}: a .{extension} file cannot be written with all of this result's values and its "
        "CRS. Save it as .{default}."
    )
    default = next(iter(RASTER_FORMATS if is_raster else VECTOR_FORMATS))
    return EffectError(text.format(output=output, extension=extension, default=default))


@functools.cache
def raster_format(extension: str) -> FileFormat | None:
    """Returns the raster format with this extension, or None if it would lose data."""
    if extension in RASTER_FORMATS:
        return RASTER_FORMATS[extension]
    like = gdal.GetDriverByName("MEM").Create("", 1, 1, 1, gdal.GDT_Float32)
    like.SetGeoTransform(_GEOTRANSFORM)
    like.SetProjection(QgsCoordinateReferenceSystem(_CRS).toWkt(Qgis.CrsWktVariant.PreferredGdal))
    return try_raster_format(extension, like)


def try_raster_format(extension: str, like: gdal.Dataset) -> FileFormat | None:
    """Returns the format if it keeps a sample with the grid, CRS, bands and type of `like`."""
    driver = QgsRasterFileWriter.driverForExtension(extension)
    if not driver:
        return None
    with _sample_path(extension) as path:
        source = str(path.with_name("source.tif"))
        _write_sample_raster(source, like)
        checked(copy_raster, extension, source, str(path), driver)
        if checked(is_faithful_copy, extension, source, str(path), lambda: None):
            found = _format_of(path, driver)
            return found and replace(found, sidecars=(*found.sidecars, *raster_sidecars(extension)))
    return None


@functools.cache
def vector_format(extension: str) -> FileFormat | None:
    """Returns the vector format with this extension, or None if it would lose data."""
    if extension in VECTOR_FORMATS:
        return VECTOR_FORMATS[extension]
    point, polygon = (_try_vector_format(extension, QgsGeometry.fromWkt(wkt)) for wkt in _SHAPES)
    return point and polygon and replace(polygon, needs_geometry=True)


def _try_vector_format(extension: str, shape: QgsGeometry) -> FileFormat | None:
    driver = QgsVectorFileWriter.driverForExtension(extension)
    if not driver:
        return None
    with _sample_path(extension) as path:
        _write_sample_table(path, shape)
        if checked(_keeps_sample_table, extension, path, shape):
            return _format_of(path, driver)
    return None


@contextlib.contextmanager
def _sample_path(extension: str) -> Iterator[Path]:
    """Yields a temporary path. A failure to write or read it just ends the block, quietly."""
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    try:
        with (
            tempfile.TemporaryDirectory(prefix="effects3d-") as folder,
            contextlib.suppress(EffectError, QgsProcessingException),
        ):
            yield Path(folder, f"{_STEM}.{extension}")
    finally:
        gdal.PopErrorHandler()


def _format_of(path: Path, driver: str) -> FileFormat | None:
    """Describes the format of a saved sample.

    Returns None if it has a folder beside it, as the user may have a folder of that name.
    """
    others = [file for file in path.parent.glob(f"{_STEM}*") if file != path]
    if any(file.is_dir() for file in others):
        return None
    sidecars = tuple(file.name.removeprefix(_STEM) for file in others)
    return FileFormat(driver, sidecars, is_folder=path.is_dir(), is_from_trial=True)


def _write_sample_raster(path: str, like: gdal.Dataset) -> None:
    size, data_type = _CELLS.shape, like.GetRasterBand(1).DataType
    sample = gdal.GetDriverByName("GTiff").Create(path, *size, like.RasterCount, data_type)
    sample.SetGeoTransform(like.GetGeoTransform())
    sample.SetProjection(like.GetProjection())
    for number in range(like.RasterCount):
        band = sample.GetRasterBand(number + 1)
        band.SetNoDataValue(NODATA)
        band.WriteRaster(0, 0, *size, _CELLS.tobytes(), buf_type=gdal.GDT_Float64)


def _write_sample_table(path: Path, shape: QgsGeometry) -> None:
    fields = fields_of(**{name: type(value) for name, value in _ROW.items()})
    sink, _ = QgsProcessingParameters.parameterAsSink(
        QgsProcessingParameterFeatureSink("sample"),
        {"sample": str(path)},
        fields,
        shape.wkbType(),
        QgsCoordinateReferenceSystem(_CRS),
        QgsProcessingContext(),
    )
    feature = QgsFeature(fields)
    feature.setAttributes(list(_ROW.values()))
    feature.setGeometry(shape)
    sink.addFeature(feature)


def _keeps_sample_table(path: Path, shape: QgsGeometry) -> bool:
    saved = open_table(str(path), path.name)
    rows = [row.items() for row in saved.GetLayer(0) or ()]
    values = [{name: row.get(name) for name in _ROW} for row in rows]
    crs = QgsCoordinateReferenceSystem(_CRS)
    return values == [_ROW] and is_in_place(saved, shape.vertexAt(0), crs)
