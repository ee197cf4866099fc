"""Builds a fire from a raster of arrival times."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsRectangle

from ...arrays import Array, blurred
from ...cache import cached
from ...core.context import BuildContext
from ...core.parameters import Findings
from ...core.parts import Parts
from ...geo.rasters import SceneGrid, cells_under, texels_for, with_values
from ...geo.terrain import BandGrid
from ...messages import EffectError, FeatureProblems, tr
from ...sources.bands import BandInfo, Quantity
from ...sources.raster_units import TIME
from ...sources.rasters import Raster
from ...sources.times import read_seconds
from ..shared.raster_choices import RasterSettings, chosen_unit, form_settings, settings_of_parts
from .burning_areas import BurningArea, gridded_area
from .raster_parameters import RASTER_UNIT

_MOST_TEXELS = 1536
_FLAMES_LINGER_MIN, _COOLS_MIN = 3.0, 6.0
_SHOWN_SHARE = 0.9  # With no time given, this share of the fire's duration has passed.
_SAMPLED_CELLS = 256  # on each side of the sample


def arrival_areas(parts: Parts, context: BuildContext) -> list[BurningArea]:
    """Returns the fire at the map's time or, without one, at the chosen elapsed time."""
    settings = settings_of_parts(parts)
    raster, band = settings["source"], _arrival_band(settings)
    unit_s = _unit_s(settings, band, context.problems)
    key = ("arrivals", raster.band_key(band), context.key)
    first, times, burns, crossing_times, bounds = cached(
        key, lambda: _resampled_arrivals(raster, band, parts.bounds(), context)
    )
    if not (burns > 0.5).any():
        return []
    # From here on, times are minutes after the first arrival.
    times, crossing_times = (each * (unit_s / 60) for each in (times, crossing_times))
    zero_s = parts["time"][0] if np.isfinite(parts["time"][0]) else band.epoch_s
    now = parts["elapsed_min"][0] - first * unit_s / 60
    if context.when is not None and zero_s is not None:
        now = (read_seconds(context.when) - zero_s - first * unit_s) / 60
    elif np.isnan(now):
        now = times[burns > 0.5].min() + _SHOWN_SHARE * np.ptp(times[burns > 0.5])

    scene_grid = SceneGrid(bounds, (len(times), times.shape[1]))
    texel_m = context.texel_m(scene_grid)
    reached_m = (now - times) / np.maximum(np.hypot(*np.gradient(times, texel_m)), 1e-6)
    inside_m = np.clip(
        np.minimum(reached_m, 8 * texel_m * (burns - 0.5)), -2 * texel_m, 2 * texel_m
    )
    # Against ground that never burns, the flames die down once they have crossed the last cell.
    active = now - times < _FLAMES_LINGER_MIN + 1.5 * crossing_times
    return [
        gridded_area(0, scene_grid, inside_m, active, np.exp(-np.abs(now - times) / _COOLS_MIN))
    ]


def findings(values: Mapping[str, Any]) -> Findings:
    """Returns what the automatic settings stand for, for the form."""
    settings = form_settings(values)
    if settings is None:
        return Findings([], {})
    band = _arrival_band(settings)
    unit = band.unit_as(TIME)[0] or "min"
    return Findings([], {"raster_band": settings["source"].describe(band), "raster_unit": unit})


def arrival_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """Returns the first and last arrival in seconds since 1970, from a sample of the cells."""
    settings = form_settings(values)
    if settings is None:
        return None
    try:
        band = _arrival_band(settings)
        unit_s = _unit_s(settings, band, FeatureProblems())
        is_given = isinstance(values["time"], str) and values["time"]
        zero_s = read_seconds(values["time"]) if is_given else band.epoch_s
        if zero_s is None:
            return None
        grid = BandGrid(settings["source"], band)
        times = grid.window(grid.extent(), _SAMPLED_CELLS).heights_m
    except EffectError:  # The error is reported when the layer is drawn.
        return None
    times = times[times >= 0].astype(float)
    return (zero_s + times.min() * unit_s, zero_s + times.max() * unit_s) if len(times) else None


def _arrival_band(settings: RasterSettings) -> BandInfo:
    raster: Raster = settings["source"]
    named = [b for b in raster.bands_now if b.quantity is Quantity.ARRIVAL or b.epoch_s is not None]
    return raster.best_band(settings["raster_band"], named)


def _unit_s(settings: RasterSettings, band: BandInfo, problems: FeatureProblems) -> float:
    """Returns the seconds in the unit of the raster's values."""
    raster, chosen = settings["source"], str(settings["raster_unit"])
    if chosen != "auto":
        return chosen_unit(problems, RASTER_UNIT, chosen, raster, band).factor
    text, unit = band.unit_as(TIME)
    if text and unit is None:
        raise EffectError(
            tr("The values in {band} are in “{unit}”, which is not a unit of time.").format(
                band=raster.describe(band), unit=text
            )
        )
    return 60.0 if unit is None else unit.factor


def _resampled_arrivals(
    raster: Raster, band: BandInfo, bounds: QgsRectangle, context: BuildContext
) -> tuple[float, Array, Array, Array, QgsRectangle]:
    """Resamples the part of the raster that burns into the scene's CRS.

    Returns the first arrival, three grids and their bounds. The grids hold the time after the first
    arrival, whether a texel burns, and the time that the fire takes to cross a cell.
    """
    to_raster = QgsCoordinateTransform(context.crs, raster.crs, context.transform_context)
    grid, first = cells_under(BandGrid(raster, band), to_raster, bounds, 2 * _MOST_TEXELS), 0.0
    rows, columns = np.nonzero(grid.heights_m >= 0)  # Negative times are undeclared nodata.
    if len(rows):
        x = grid.west + grid.cell_x * np.array([columns.min() - 2, columns.max() + 3])
        y = grid.north - grid.cell_y * np.array([rows.min() - 2, rows.max() + 3])
        bounds = QgsRectangle(x[0], y[0], x[1], y[1])
        if to_raster.isValid():
            bounds = to_raster.transformBoundingBox(bounds, Qgis.TransformDirection.Reverse)
        # Seconds since 1970 have too many digits for float32.
        first = float(grid.heights_m[rows, columns].min())
        grid = cells_under(BandGrid(raster, band, 1, -first), to_raster, bounds, _MOST_TEXELS)
    burns = grid.heights_m >= -first
    times = np.where(burns, grid.heights_m, 0)
    # The times extend a little past the last cells, so that the edge is not a staircase.
    times = np.where(burns, times, blurred(times, 2) / (blurred(burns, 2) + 1e-9))
    steps = [
        np.abs(times - np.roll(times, shift, axis)) * np.roll(burns, shift, axis)
        for shift in (1, -1)
        for axis in (0, 1)
    ]
    scene_grid = SceneGrid.over(bounds, min(3 * texels_for(grid, 64, _MOST_TEXELS), _MOST_TEXELS))
    resampled = (
        np.nan_to_num(
            scene_grid.resample(with_values(grid, each), to_raster, context.check_canceled)
        )
        for each in (times, (burns + blurred(burns, 2)) / 2, np.max(steps, axis=0))
    )
    return first, next(resampled), next(resampled), next(resampled), bounds
