"""Reads back a vector file, to check what it holds."""

from __future__ import annotations

import re
from pathlib import Path

from osgeo import gdal, ogr
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsGeometry,
    QgsPoint,
    QgsPointXY,
)

from .gdal_errors import checked, not_whole
from .placement import is_same_place


def open_table(path: str, shown: str) -> gdal.Dataset:
    """Opens a vector file, or raises EffectError that calls it `shown`."""
    dataset = checked(gdal.OpenEx, shown, path, gdal.OF_VECTOR)
    if dataset is None:
        raise not_whole(shown)
    return dataset


def layers_of(dataset: gdal.Dataset) -> list[ogr.Layer]:
    """Returns the layers of a dataset. They are valid only while the dataset is kept."""
    return [dataset.GetLayer(index) for index in range(dataset.GetLayerCount())]


def is_in_place(
    saved: gdal.Dataset,
    vertex: QgsPoint,
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext | None = None,
) -> bool:
    """Returns whether a saved shape has a vertex at this place. A spreadsheet needs none."""
    layer, point = saved.GetLayer(0), QgsPointXY(vertex)
    if layer.GetGeomType() == ogr.wkbNone:
        return True
    reference = layer.GetSpatialRef()
    saved_crs = QgsCoordinateReferenceSystem.fromWkt(reference.ExportToWkt() if reference else "")
    to_saved = QgsCoordinateTransform(crs, saved_crs, context or QgsCoordinateTransformContext())
    try:
        expected = to_saved.transform(point)
    except QgsCsException:
        return False
    layer.ResetReading()
    for row in layer:  # Some formats reorder rows and vertices.
        if row.GetGeometryRef() is not None:
            shape = QgsGeometry()
            shape.fromWkb(bytes(row.GetGeometryRef().ExportToIsoWkb()))
            if is_same_place(point, crs, shape.closestVertex(expected)[0], saved_crs, context):
                return True
    return False


def other_layers(path: Path) -> list[str]:
    """Returns the layers that a file of several layers holds, besides one named after the file."""
    driver = gdal.IdentifyDriver(str(path)) if path.exists() else None
    if driver is None or not driver.GetMetadataItem("DCAP_MULTIPLE_VECTOR_LAYERS"):
        return []
    dataset = open_table(str(path), str(path))
    names = [layer.GetName() for layer in layers_of(dataset)]
    return [name for name in names if _letters_and_digits(name) != _letters_and_digits(path.stem)]


def _letters_and_digits(name: str) -> str:
    """Returns a layer's name without the case and punctuation that drivers change."""
    return re.sub(r"[\W_]", "", name).lower()
