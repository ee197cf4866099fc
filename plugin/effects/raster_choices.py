"""Settles what a raster holds, where both its file and a parameter may say."""

from __future__ import annotations

import math

from ..messages import tr
from ..sources.bands import BandInfo
from ..sources.raster_units import Unit, read_unit
from ..sources.rasters import Raster
from .effect import Surroundings
from .parameters import Parameter


def note_overruled(
    around: Surroundings, parameter: Parameter, chosen: str, what: str, stated: str
) -> None:
    around.problems.note(
        tr(
            "{parameter} is set to {chosen}, but the file gives {stated} for {band}. To follow "
            "the file, choose Automatic."
        ).format(parameter=parameter.label, chosen=chosen, stated=stated, band=what)
    )


def chosen_unit(
    around: Surroundings, parameter: Parameter, chosen: str, raster: Raster, band: BandInfo
) -> Unit:
    """The unit that the user chose. If the band states another, a warning names both."""
    unit, stated = read_unit(chosen), read_unit(band.unit)
    if unit is None:
        raise ValueError(chosen)
    if stated and not (
        stated.dimension == unit.dimension
        and math.isclose(stated.factor, unit.factor, rel_tol=1e-3)
    ):
        note_overruled(around, parameter, chosen, raster.describe(band), band.unit)
    return unit
