"""A fire from a raster of arrival times."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsRectangle

from ...arrays import Array, blurred
from ...geo.rasters import Sheet, cells_under, texels_for, with_values
from ...memo import remembered
from ...sources.times import read_seconds
from ..effect import Parts, Surroundings
from .blaze import Blaze, gridded_blaze
from .raster_parameters import TIME_UNITS

_MOST_TEXELS = 1536
_FLAMES_LINGER_MIN, _COOLS_MIN = 3.0, 6.0
_SHOWN_SHARE = 0.9


def arrival_blazes(parts: Parts, around: Surroundings) -> list[Blaze]:
    key = ("arrivals", parts.linked["source"].key, around.crs.toWkt())
    times, burns, per_cell, bounds = remembered(key, lambda: _laid(parts, around))
    if not (burns > 0.5).any():
        return []
    times, per_cell = (each * TIME_UNITS[parts["raster_unit"][0]] for each in (times, per_cell))
    now = parts["elapsed_min"][0]
    if around.when is not None and np.isfinite(parts["time"][0]):
        now = (read_seconds(around.when) - parts["time"][0]) / 60
    elif np.isnan(now):
        now = times[burns > 0.5].min() + _SHOWN_SHARE * np.ptp(times[burns > 0.5])

    sheet = Sheet(bounds, (len(times), times.shape[1]))
    texel_m = around.texel_m(sheet)
    reached_m = (now - times) / np.maximum(np.hypot(*np.gradient(times, texel_m)), 1e-6)
    inside_m = np.clip(
        np.minimum(reached_m, 8 * texel_m * (burns - 0.5)), -2 * texel_m, 2 * texel_m
    )
    # Against ground that never burns, the flames die down once they have crossed the last cell.
    active = now - times < _FLAMES_LINGER_MIN + 1.5 * per_cell
    return [gridded_blaze(0, sheet, inside_m, active, np.exp(-np.abs(now - times) / _COOLS_MIN))]


def _laid(parts: Parts, around: Surroundings) -> tuple[Array, Array, Array, QgsRectangle]:
    """Over the part that burns: the times, whether it does, and the time to cross a cell."""
    raster, bounds = parts.linked["source"].band(1), parts.bounds()
    to_raster = QgsCoordinateTransform(around.crs, raster.crs, around.context)
    grid = cells_under(raster, to_raster, bounds, 2 * _MOST_TEXELS)
    rows, columns = np.nonzero(grid.heights_m >= 0)  # negative times are undeclared nodata
    if len(rows):
        x = grid.west + grid.cell_x * np.array([columns.min() - 2, columns.max() + 3])
        y = grid.north - grid.cell_y * np.array([rows.min() - 2, rows.max() + 3])
        bounds = QgsRectangle(x[0], y[0], x[1], y[1])
        if to_raster.isValid():
            bounds = to_raster.transformBoundingBox(bounds, Qgis.TransformDirection.Reverse)
        grid = cells_under(raster, to_raster, bounds, _MOST_TEXELS)
    burns = grid.heights_m >= 0
    times = np.where(burns, grid.heights_m, 0)
    # Carried a little past the last cells, so that the edge is smooth and not a staircase.
    times = np.where(burns, times, blurred(times, 2) / (blurred(burns, 2) + 1e-9))
    steps = [
        np.abs(times - np.roll(times, shift, axis)) * np.roll(burns, shift, axis)
        for shift in (1, -1)
        for axis in (0, 1)
    ]
    sheet = Sheet.over(bounds, min(3 * texels_for(grid, 64, _MOST_TEXELS), _MOST_TEXELS))
    laid = (
        np.nan_to_num(sheet.lay(with_values(grid, each), to_raster, around.check_canceled))
        for each in (times, (burns + blurred(burns, 2)) / 2, np.max(steps, axis=0))
    )
    return next(laid), next(laid), next(laid), bounds
