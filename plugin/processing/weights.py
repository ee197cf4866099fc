"""Sums a raster of weights, such as people, into the cells of another grid."""

from __future__ import annotations

from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsRectangle,
    QgsVector,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..geo.frames import LocalFrames
from ..geo.rasters import box_under
from ..geo.terrain import BandGrid
from ..sources.raster_units import density_area_m2
from .gdal_errors import checked

_CELLS_AT_ONCE = 16_000_000


def cell_areas_m2(frames: LocalFrames, bounds: QgsRectangle, shape: tuple[int, int]) -> Array:
    """Returns a column with the area of a cell in each row of a grid, from north to south."""
    ys = np.linspace(bounds.yMaximum(), bounds.yMinimum(), 2 * shape[0] + 1)[1::2]
    spine = np.column_stack([np.full(len(ys), bounds.center().x()), ys])
    areas_m2 = np.abs(np.linalg.det(frames.jacobians(spine))) * bounds.area() / np.prod(shape)
    return np.asarray(np.nan_to_num(areas_m2), np.float32)[:, None]


def summed_weights(
    weight: BandGrid, bounds: QgsRectangle, shape: tuple[int, int], context: BuildContext
) -> Array:
    """Returns the weight in each cell of a grid in the scene's CRS.

    Voids and negative values count as 0.
    """
    box = box_under(
        QgsCoordinateTransform(context.crs, weight.crs, context.transform_context), bounds
    )
    sums = np.zeros(shape, np.float32)
    if box.isNull():
        return sums
    weight = BandGrid(weight.raster, weight.band, middle_deg=box.center().x())
    rows, columns = weight.cells_over(box)
    frames, per_m2 = (
        LocalFrames(weight.crs, context.transform_context),
        density_area_m2(weight.band.unit),
    )
    step = max(_CELLS_AT_ONCE // max(len(columns), 1), 1)
    for start in range(0, len(rows) if columns else 0, step):
        strip = rows[start : start + step]
        amounts = np.fmax(weight.max_pooled(strip, columns, 1, context.check_canceled), 0)
        place = weight.bounds(strip, columns)
        if per_m2:
            amounts *= cell_areas_m2(frames, place, (len(strip), len(columns))) / per_m2
        place -= QgsVector(float(weight.wrap_offset_deg(box.center().x())), 0)
        summed = _dataset(np.zeros(shape, np.float32), bounds, context.crs)
        checked(
            gdal.Warp, "WEIGHT", summed, _dataset(amounts, place, weight.crs), resampleAlg="sum"
        )
        sums += np.frombuffer(summed.ReadRaster(), np.float32).reshape(shape)
    return sums


def _dataset(values: Array, bounds: QgsRectangle, crs: QgsCoordinateReferenceSystem) -> Any:
    """Returns the values as a GDAL raster in memory."""
    rows, columns = values.shape
    dataset = gdal.GetDriverByName("MEM").Create("", columns, rows, 1, gdal.GDT_Float32)
    cell_x, cell_y = bounds.width() / columns, bounds.height() / rows
    dataset.SetGeoTransform((bounds.xMinimum(), cell_x, 0, bounds.yMaximum(), 0, -cell_y))
    dataset.SetProjection(crs.toWkt(Qgis.CrsWktVariant.PreferredGdal))
    dataset.WriteRaster(0, 0, columns, rows, values.tobytes())
    return dataset
