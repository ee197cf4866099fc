"""Finds the two bands that hold a raster's wind, and how they are to be read."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...core.parameters import Findings
from ...geo.terrain import BandGrid
from ...messages import EffectError, FeatureProblems, tr
from ...sources.bands import BandInfo, Quantity
from ...sources.raster_units import ANGLE, SPEED
from ...sources.rasters import Raster
from ..shared.raster_choices import RasterSettings, chosen_unit, form_settings, note_overruled
from .parameters import HOLDS, NORTH, SPEED_UNIT, SPEED_UNITS

_DIRECTIONS = (Quantity.DIRECTION_FROM, Quantity.DIRECTION_TO)
_SECOND_OF_A_PAIR = (Quantity.V, *_DIRECTIONS)
_PARTNERS = {
    Quantity.U: (Quantity.V,),
    Quantity.V: (Quantity.U,),
    Quantity.SPEED: _DIRECTIONS,
    **dict.fromkeys(_DIRECTIONS, (Quantity.SPEED,)),
}
_PRESSURE_PA = {"ISBL": 1, "Pa": 1, "hPa": 100, "millibars": 100, "millibar": 100, "mb": 100}
_SEA_LEVEL_PA, _SCALE_HEIGHT_M = 101_325.0, 8000.0
_HIGHEST_HPA = 1100

_Band = tuple[Raster, BandInfo]


class WindBands(NamedTuple):
    """Two bands of wind: u and v in m/s, or a speed in m/s and the bearing that it comes from."""

    first: BandGrid
    second: BandGrid
    holds_components: bool
    along_grid: bool


def wind_bands(settings: RasterSettings, problems: FeatureProblems) -> WindBands:
    """Returns the bands that hold the wind. Raises EffectError if they do not form a pair."""
    source = settings["source"]
    other = settings["second_raster"] if isinstance(settings["second_raster"], Raster) else source
    first = (source, _first_band(settings, source, other))
    second = (other, _second_band(settings["second_band"], first, other))
    if first[1].quantity in _SECOND_OF_A_PAIR or second[1].quantity in (Quantity.U, Quantity.SPEED):
        first, second = second, first
    holds_components = _holds_components(settings, problems, first, second)
    along_grid = settings["raster_north"] == "grid"
    if settings["raster_north"] == "auto":
        along_grid = first[1].along_grid and holds_components
    return WindBands(
        _speeds(settings, problems, *first),
        _speeds(settings, problems, *second) if holds_components else _directions(*second),
        holds_components,
        along_grid,
    )


def findings(values: Mapping[str, Any]) -> Findings:
    """Returns what the automatic settings stand for, for the form."""
    settings = form_settings(values)
    if settings is None:
        return Findings([], {})
    found = wind_bands(settings, FeatureProblems())
    return Findings(
        [],
        {
            "raster_holds": dict(HOLDS.options)[
                "uv" if found.holds_components else "speed_direction"
            ],
            "raster_unit": found.first.band.unit_as(SPEED)[0] or "m/s",
            "raster_north": dict(NORTH.options)["grid" if found.along_grid else "true"],
            "raster_band": found.first.raster.describe(found.first.band),
            "second_band": found.second.raster.describe(found.second.band),
        },
    )


def _level(band: BandInfo) -> str:
    """Returns the level that the file states, or else a height in the band's name, as in u100."""
    named = re.fullmatch(r"\D*?(\d+) ?(m\b|metre|$)\D*", band.name)
    is_wind = band.quantity in _PARTNERS
    return band.level or (f"{named[1]}-m" if named and is_wind else "")


def _height_m(band: BandInfo) -> float:
    """Returns the rough height of a band's level, or infinity for one such as the tropopause."""
    found = re.fullmatch(r"([\d.]+)-(\w*)", _level(band))
    if found and found[2] in _PRESSURE_PA and float(found[1]):
        pascals = float(found[1]) * _PRESSURE_PA[found[2]]
        if found[2] == "ISBL" and pascals <= _HIGHEST_HPA:  # GRIB 1 gives hPa.
            pascals *= 100
        return _SCALE_HEIGHT_M * math.log(_SEA_LEVEL_PA / pascals)
    if found and found[2] in ("HTGL", "GPML", "SFC", "m"):
        return float(found[1])
    return math.inf


def _partners(band: BandInfo, raster: Raster) -> list[BandInfo]:
    """Returns the bands that pair with a band at its level, with those of its time first."""
    found = [
        each
        for each in raster.bands_now
        if each.quantity in _PARTNERS.get(band.quantity, ())
        and (_level(each) == _level(band) or not _level(each) or not _level(band))
    ]
    return sorted(
        found, key=lambda each: (_level(each) != _level(band), each.time_s != band.time_s)
    )


def _first_band(settings: RasterSettings, source: Raster, other: Raster) -> BandInfo:
    """Returns the chosen or shown band, or else the wind band nearest to the streaks' height."""
    if not math.isnan(settings["raster_band"]):
        return source.band_now(round(settings["raster_band"]))
    shown = source.band_now(source.shown_band)
    if source.shown_band != 1 and shown.quantity in _PARTNERS:
        return shown
    wanted = Quantity.SPEED if settings["raster_holds"] == "speed_direction" else Quantity.U
    wind = [band for band in source.bands_now if band.quantity in _PARTNERS]
    wind.sort(key=lambda b: (abs(_height_m(b) - settings["height_m"]), b.quantity is not wanted))
    paired = (band for band in wind if _partners(band, other))
    return next(paired, None) or (wind or source.bands_now)[0]


def _second_band(chosen: float, first: _Band, other: Raster) -> BandInfo:
    """Returns the band that pairs with the first. `chosen` is its number, or NaN."""
    source, band = first
    partners = _partners(band, other)
    if math.isnan(chosen) and partners:
        return partners[0]
    following = [b for b in other.bands_now if other is not source or b.number > band.number]
    if math.isnan(chosen) and len(other.bands) == 1 and other is source:
        raise EffectError(
            tr("“{layer}” has one band, and wind takes two. Choose a second raster.").format(
                layer=source.name
            )
        )
    if math.isnan(chosen) and not following:
        raise EffectError(
            tr("No band goes with {band}. Choose a second band or a second raster.").format(
                band=source.describe(band)
            )
        )
    second = following[0] if math.isnan(chosen) else other.band_now(round(chosen))
    named = [each.quantity for each in (band, second) if each.quantity is not Quantity.UNKNOWN]
    is_pair = len(named) < 2 or second.quantity in _PARTNERS.get(band.quantity, ())
    # By now, a band that was not chosen is either unnamed or the wrong one.
    is_wrong = math.isnan(chosen) and (len(named) == 2 or not set(named) <= set(_PARTNERS))
    if is_wrong or (not is_pair and set(named) <= set(_PARTNERS)):
        raise EffectError(
            tr(
                "Wind takes u and v, or a speed and a direction, at one level. It cannot take "
                "{first} with {second}."
            ).format(first=source.describe(band), second=other.describe(second))
        )
    return second


def _holds_components(
    settings: RasterSettings, problems: FeatureProblems, first: _Band, second: _Band
) -> bool:
    """Returns whether the bands hold u and v, and not a speed and a direction."""
    named = {first[1].quantity, second[1].quantity}
    stated = "uv" if named & {Quantity.U, Quantity.V} else ""
    if named & {Quantity.SPEED, *_DIRECTIONS} or second[1].unit_as(ANGLE)[1]:
        stated = "speed_direction"
    chosen, labels = str(settings["raster_holds"]), dict(HOLDS.options)
    if chosen == "auto":
        return stated != "speed_direction"
    if stated not in ("", chosen):
        description = first[0].describe(first[1])
        note_overruled(problems, HOLDS, f"“{labels[chosen]}”", description, f"“{labels[stated]}”")
    return chosen == "uv"


def _speeds(
    settings: RasterSettings, problems: FeatureProblems, raster: Raster, band: BandInfo
) -> BandGrid:
    text, unit = band.unit_as(SPEED)
    chosen = SPEED_UNITS.get(settings["raster_unit"])
    if chosen is not None:
        unit = chosen_unit(problems, SPEED_UNIT, chosen, raster, band)
    elif text and unit is None:
        raise EffectError(
            tr("The values in {band} are in “{unit}”, which is not a unit of speed.").format(
                band=raster.describe(band), unit=text
            )
        )
    return BandGrid(raster, band, 1.0 if unit is None else unit.factor)


def _directions(raster: Raster, band: BandInfo) -> BandGrid:
    unit = band.unit_as(ANGLE)[1]
    turn_deg = 180.0 if band.quantity is Quantity.DIRECTION_TO else 0.0
    return BandGrid(raster, band, 1.0 if unit is None else unit.factor, turn_deg)
