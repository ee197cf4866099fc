"""Reads the units of raster bands as GeoTIFF, netCDF and GRIB files spell them."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from ..lazy import regex
from ..physics.units import FOOT_M, LENGTHS_M, SPEEDS_M_S

# A dimension is the powers of length, time, mass, angle and reflectivity.
Dimension = tuple[int, ...]
LENGTH, TIME, SPEED = (1, 0, 0, 0, 0), (0, 1, 0, 0, 0), (1, -1, 0, 0, 0)
ANGLE, REFLECTIVITY = (0, 0, 0, 1, 0), (0, 0, 0, 0, 1)
_MASS = (0, 0, 1, 0, 0)
_WATER_KG_M3 = 1000.0


class Unit(NamedTuple):
    dimension: Dimension
    factor: float  # to metres, seconds, degrees or dBZ


_WORDS = {
    r"m|gpm|met(er|re)s?": Unit(LENGTH, 1),
    r"km|kilomet(er|re)s?": Unit(LENGTH, 1000),
    r"dm|decimet(er|re)s?": Unit(LENGTH, 0.1),
    r"cm|centimet(er|re)s?": Unit(LENGTH, 0.01),
    r"mm|millimet(er|re)s?": Unit(LENGTH, 0.001),
    r"ft|foot|feet": Unit(LENGTH, FOOT_M),
    r"usft": Unit(LENGTH, 1200 / 3937),
    r"in|inch(es)?": Unit(LENGTH, LENGTHS_M["in"]),
    r"yd|yards?": Unit(LENGTH, LENGTHS_M["yd"]),
    r"mi|miles?": Unit(LENGTH, LENGTHS_M["mi"]),
    r"fathoms?": Unit(LENGTH, 6 * FOOT_M),
    r"s|secs?|seconds?": Unit(TIME, 1),
    r"mins?|minutes?": Unit(TIME, 60),
    r"h|hrs?|hours?": Unit(TIME, 3600),
    r"d|days?": Unit(TIME, 86_400),
    r"kts?|kn|knots?": Unit(SPEED, SPEEDS_M_S["kt"]),
    r"mph": Unit(SPEED, SPEEDS_M_S["mph"]),
    r"kph|kmh": Unit(SPEED, SPEEDS_M_S["km/h"]),
    r"mps": Unit(SPEED, 1),
    r"kg": Unit(_MASS, 1),
    r"°|deg|degrees?": Unit(ANGLE, 1),
    r"rad|radians?": Unit(ANGLE, 180 / math.pi),
    r"dbz?": Unit(REFLECTIVITY, 1),
}
_RESPELLINGS = (
    (r"[\[\]()^]|\*\*", ""),
    (r"_|(?<=[a-z\d])[.*·](?=[a-z]{1,3}-?\d)", " "),
    (r"u\.?s\.?[ -]?(survey )?(foot|feet|ft)|(foot|feet|ft)[ -]?us\b|survey (foot|feet)", "usft"),
    (r"international |\bintl? | intl?\b| international| true\b", ""),
    # A height's datum is no part of its unit.
    (r" (above|over|relative to|of water) ?.*| ?(a\.?m?\.?s\.?l\.?|msl|ahd|aod|nap|nhn)$", ""),
    (r" (navd|ngvd|egm|ü|s\.?l\.?m).*", ""),
    (r"\b(mm|km|m)([sh])-1", r"\1/\2"),
    (r" per ", "/"),
)
_SUPERSCRIPTS = str.maketrans("⁻¹²", "-12")
_TERM = regex(r"(\d+(?:\.\d+)?)?([a-z°]+)(-?\d)?")
_AREAS = {
    r"m2|sq(uare|\.)? ?m(et(er|re))?": 1.0,
    r"ha|hectare": 1e4,
    r"km2|sq(uare|\.)? ?(km|kilomet(er|re))": 1e6,
    r"mi2|sq(uare|\.)? ?mi(le)?": LENGTHS_M["mi"] ** 2,
}
_NO_UNIT = {"", "-", "1", "none", "unknown", "unspecified", "undefined", "unitless", "n/a"}


def names_a_unit(text: str) -> bool:
    """Returns whether the text is more than a placeholder such as "unknown"."""
    return text.strip("[] ").lower() not in _NO_UNIT


def read_unit(text: str) -> Unit | None:
    """Returns the unit that text such as "US survey foot" or "kg m-2 s-1" names, or None.

    A mass of water on an area is given as its depth.
    """
    text = text.strip().lower().translate(_SUPERSCRIPTS)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    powers, factor = [0] * len(LENGTH), 1.0
    for index, part in enumerate(text.split("/")):
        for term in re.sub(r"^([\d.]+) ", r"\1", part.strip()).split() or [""]:
            found = _TERM.fullmatch(term)
            word = found and next((u for w, u in _WORDS.items() if re.fullmatch(w, found[2])), None)
            if not found or not word:
                return None
            power = int(found[3] or 1) * (-1 if index else 1)
            powers = [own + power * other for own, other in zip(powers, word.dimension)]
            factor *= ((float(found[1] or 1) or math.nan) * word.factor) ** power
    if powers[2] == 1:  # A mass of water becomes its volume.
        powers[0], powers[2], factor = powers[0] + 3, 0, factor / _WATER_KG_M3
    return Unit(tuple(powers), factor) if math.isfinite(factor) else None


def density_area_m2(text: str) -> float | None:
    """Returns the area in a unit such as "people/km2" or "ha-1", or None if it is no density."""
    text = re.sub(r"[\^\[\]]|\*\*", "", text.lower().translate(_SUPERSCRIPTS))
    for words, area_m2 in _AREAS.items():
        if re.search(rf"(/ ?|\bper )({words})$", text):
            return area_m2
    inverse = re.search(r"\b(k?m-2|ha-1)$", text)
    return {"m-2": 1.0, "km-2": 1e6, "ha-1": 1e4}[inverse[1]] if inverse else None
