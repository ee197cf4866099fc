"""Parameters that take the codes of aviation weather reports (METAR), and what the codes mean."""

from __future__ import annotations

import math
import re
from typing import Any

from ...core.parameters import Number, Text
from ...sources import metar

# The rates are for light, moderate and heavy precipitation, in mm/h of water.
# Hail falls fast and does not settle, so it is drawn as rain.
_RAIN = {
    **dict.fromkeys(("RA", "GR"), (1.0, 5.0, 20.0)),
    **dict.fromkeys(("UP", "GS"), (0.5, 2.0, 5.0)),
    "DZ": (0.2, 0.4, 1.0),
}
_SNOW = {
    **dict.fromkeys(("SN", "PL"), (0.5, 1.5, 4.0)),
    **dict.fromkeys(("SG", "IC"), (0.05, 0.1, 0.3)),
}
# Fog is reported under 1 km, and mist, haze, smoke and dust under 5 km.
_VISIBILITY_M = {
    **dict.fromkeys(("FG", "SS", "DS"), 500.0),
    **dict.fromkeys(("BR", "HZ", "FU", "DU", "SA", "VA"), 3000.0),
}
_FLASHES_PER_MIN = 6.0
_NOT_FALLING = {"VC", "RE", "BL", "DR"}  # nearby, past, or only blown about
_NOT_ALL_AROUND = {"VC", "RE", "MI", "BC", "PR", "DR"}  # nearby, past, low or in patches


class Rate(Number):
    """A rate of precipitation or lightning. A blank in its field means none."""

    falls_back = False


class Visibility(Number):
    """A distance, which a field may give as 10+, 1 1/2 or M1/4SM."""

    def from_field(self, value: Any, unit: str = "") -> float | None:
        distance, named = metar.read_visibility(value)
        return None if distance is None else super().from_field(distance, named or unit)


class Cover(Number):
    """A share of the sky, which a field may give in eighths or as cloud layers such as BKN030."""

    def units(self) -> dict[str, Any]:
        return {"%": lambda value: value, "okta": lambda value: min(value, 8) * 12.5}

    def from_field(self, value: Any, unit: str = "") -> float | None:
        ceiling = metar.read_ceiling(value)
        return super().from_field(value, unit) if ceiling is None else ceiling.cover_pct


class CloudBase(Number):
    """A height, which a field may give as cloud layers such as BKN030."""

    def from_field(self, value: Any, unit: str = "") -> float | None:
        ceiling = metar.read_ceiling(value)
        height, named = (value, "") if ceiling is None else ceiling.base
        return None if height is None else super().from_field(height, named or unit)


class PresentWeather(Text):
    """METAR's present-weather codes, such as -RA BR. A blank in its field means dry."""

    falls_back = False

    def checked(self, value: Any) -> str:
        return " ".join(metar.read_weather(super().checked(value)))

    def from_field(self, value: Any, unit: str = "") -> str | None:
        return self.checked(value) or None


def reported_rates(report: str) -> tuple[float, float, float]:
    """Returns the rain and snow in mm/h, and the flashes a minute, that a report stands for."""
    rain = snow = flashes = 0.0
    for group in report.split():
        strength = {"-": 0, "+": 2}.get(group[0], 1)
        codes = _codes(group)
        if "TS" in codes and "RE" not in codes:
            flashes = _FLASHES_PER_MIN
        if _NOT_FALLING.isdisjoint(codes):
            falling = [code for code in codes if code in _RAIN or code in _SNOW]
            rain += sum(_RAIN[code][strength] / len(falling) for code in falling if code in _RAIN)
            snow += sum(_SNOW[code][strength] / len(falling) for code in falling if code in _SNOW)
    return rain, snow, flashes


def implied_visibility_m(report: str) -> float:
    """Returns a usual visibility for the fog, mist or haze in a report, or NaN if it has none."""
    distances_m = []
    for codes in map(_codes, report.split()):
        if _NOT_ALL_AROUND.isdisjoint(codes):
            distances_m += [_VISIBILITY_M[code] for code in codes if code in _VISIBILITY_M]
    return min(distances_m, default=math.nan)


def _codes(group: str) -> list[str]:
    return re.findall("..", group.lstrip("+-"))
