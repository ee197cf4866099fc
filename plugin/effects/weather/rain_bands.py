"""Finds the band of a raster that holds rain, and turns its values into mm/h."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...arrays import Array
from ...core.parameters import Findings
from ...geo.terrain import BandGrid
from ...messages import EffectError, FeatureProblems, tr
from ...physics.precipitation import rain_from_reflectivity_mm_h
from ...sources.bands import BandInfo, Quantity
from ...sources.raster_units import LENGTH, REFLECTIVITY, SPEED, Unit
from ...sources.rasters import Raster
from ..shared.raster_choices import RasterSettings, chosen_unit, form_settings
from .raster_parameters import RASTER_UNIT, RASTER_UNITS

_MM_H_PER_M_S = 3.6e6


def rain_band(settings: RasterSettings, problems: FeatureProblems) -> tuple[BandGrid, Unit]:
    """Returns the band that holds rain, and its unit: a reflectivity, or a depth in a second."""
    raster, band = settings["source"], _best_band(settings)
    grid, chosen = BandGrid(raster, band), RASTER_UNITS.get(settings["raster_unit"])
    if chosen is None:
        return grid, _stated_unit(grid)
    if band.unit_as(LENGTH)[1] and not band.period_s:  # The user says that this fell in an hour.
        band = BandInfo(band.number)
    return grid, chosen_unit(problems, RASTER_UNIT, chosen, raster, band)


def findings(values: Mapping[str, Any]) -> Findings:
    """Returns what the automatic settings stand for, for the form."""
    settings = form_settings(values)
    if settings is None:
        return Findings([], {})
    band = _best_band(settings)
    unit = band.unit_as(REFLECTIVITY, SPEED, LENGTH)[0]
    automatic = {"raster_band": settings["source"].describe(band), "raster_unit": unit}
    return Findings([], {name: text for name, text in automatic.items() if text})


def rates_mm_h(values: Array, unit: Unit) -> Array:
    """Converts a band's values to rain rates."""
    if unit.dimension == REFLECTIVITY:
        return rain_from_reflectivity_mm_h(values)
    return values * (unit.factor * _MM_H_PER_M_S)


def _best_band(settings: RasterSettings) -> BandInfo:
    raster: Raster = settings["source"]
    rainy = [b for b in raster.bands_now if b.quantity is Quantity.RAIN or _is_reflectivity(b)]
    # An amount blurs the rain of hours, so a rate or a reflectivity is better.
    rainy.sort(key=lambda band: band.unit_as(LENGTH)[1] is not None)
    return raster.best_band(settings["raster_band"], rainy)


def _is_reflectivity(band: BandInfo) -> bool:
    return band.quantity is Quantity.UNKNOWN and band.unit_as(REFLECTIVITY)[1] is not None


def _stated_unit(grid: BandGrid) -> Unit:
    """Returns the unit that a band's metadata or values show. Raises EffectError if in doubt."""
    band, description = grid.band, grid.raster.describe(grid.band)
    text, unit = band.unit_as(REFLECTIVITY, SPEED, LENGTH)
    advice = tr("Choose the {parameter}.").format(parameter=RASTER_UNIT.label)
    # Metres a second are a wind's, unless the band is named as rain.
    is_wind = unit is not None and unit.dimension == SPEED and unit.factor > 0.1
    if band.quantity is not Quantity.RAIN and (
        band.quantity is not Quantity.UNKNOWN or is_wind or (text and unit is None)
    ):
        problem = tr("Neither rain nor reflectivity is in {band}.").format(band=description)
        raise EffectError(f"{problem} {tr('Choose another band, or state its unit.')}")
    if unit is not None and unit.dimension == LENGTH:
        if band.period_s:
            return Unit(SPEED, unit.factor / band.period_s)
        problem = tr("The amounts in {band} are in {unit}, over a time that it does not give.")
        raise EffectError(f"{problem.format(band=description, unit=text)} {advice}")
    if unit is not None:
        return unit
    # Only reflectivity runs well below zero. Anything else may be either.
    values = grid.window(grid.extent(), 512).heights_m
    if len(np.unique(values[(values < -2) & (values > -40)])) > 1:
        return Unit(REFLECTIVITY, 1)
    problem = tr("“{layer}” may hold dBZ or a rain rate.").format(layer=grid.name)
    raise EffectError(f"{problem} {advice}")
