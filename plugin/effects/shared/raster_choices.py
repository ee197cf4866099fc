"""Decides what a raster holds, where both its file and a parameter may state it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from qgis.core import QgsRasterLayer

from ...core.parameters import Parameter
from ...core.parts import Parts
from ...messages import FeatureProblems, tr
from ...sources.bands import BandInfo
from ...sources.raster_units import Unit, read_unit
from ...sources.rasters import Raster

# This maps parameters to values. Automatic numbers are NaN, and "source" and links are Rasters.
RasterSettings = Mapping[str, Any]


def settings_of_parts(parts: Parts) -> RasterSettings:
    """Returns the settings of a raster effect that is being built, which has one part."""
    return {**{name: column[0] for name, column in parts.values.items()}, **parts.linked}


def form_settings(values: Mapping[str, Any]) -> RasterSettings | None:
    """Returns the settings for a form's values, or None if the source is not a usable raster."""
    rasters = {
        name: Raster.of(layer)
        for name, layer in values.items()
        if isinstance(layer, QgsRasterLayer) and layer.isValid()
    }
    numbers = {name: math.nan if value is None else value for name, value in values.items()}
    return {**numbers, **rasters} if "source" in rasters and rasters["source"].bands else None


def note_overruled(
    problems: FeatureProblems, parameter: Parameter, chosen: str, band: str, stated: str
) -> None:
    """Warns that a parameter's value differs from what the file states for a band."""
    problems.note(
        tr(
            "{parameter} is set to {chosen}, but the file gives {stated} for {band}. To follow "
            "the file, choose Automatic."
        ).format(parameter=parameter.label, chosen=chosen, stated=stated, band=band)
    )


def chosen_unit(
    problems: FeatureProblems, parameter: Parameter, chosen: str, raster: Raster, band: BandInfo
) -> Unit:
    """Returns the unit that the user chose. If the band states another, a warning names both."""
    unit, stated = read_unit(chosen), read_unit(band.unit)
    if unit is None:
        raise ValueError(chosen)
    if stated and not (
        stated.dimension == unit.dimension
        and math.isclose(stated.factor, unit.factor, rel_tol=1e-3)
    ):
        note_overruled(problems, parameter, chosen, raster.describe(band), band.unit)
    return unit
