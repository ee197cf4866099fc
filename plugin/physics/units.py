"""The units that people's tables and rasters come in."""

from __future__ import annotations

from typing import Any, Callable

from .precipitation import rain_from_reflectivity_mm_h

Conversion = Callable[[Any], Any]

FOOT_M = 0.3048
LENGTHS_M = {
    **{"m": 1, "km": 1000, "ft": FOOT_M, "mi": 1609.344, "NM": 1852},
    **{"cm": 0.01, "mm": 0.001, "in": FOOT_M / 12, "yd": 3 * FOOT_M},
}
SPEEDS_M_S = {"m/s": 1, "km/h": 1 / 3.6, "kt": 1852 / 3600, "mph": 0.44704}


def _times(factor: float) -> Conversion:
    return lambda value: value * factor


def _scaled(factors: dict[str, float]) -> dict[str, Conversion]:
    return {name: _times(factor) for name, factor in factors.items()}


# For each unit of a parameter, these functions convert to it from the other units.
UNITS = {
    "m": _scaled(LENGTHS_M),
    "m/s": _scaled(SPEEDS_M_S),
    "mm/h": {**_scaled({"mm/h": 1, "in/h": 25.4}), "dBZ": rain_from_reflectivity_mm_h},
    "kW/m": _scaled({"kW/m": 1, "MW/m": 1000, "BTU/ft/s": 3.4615}),
}

# The other ways in which people write each unit, in lower case and without spaces or slashes.
SPELLINGS = {
    "m": "meter meters metre metres metern 米 müm münn münhn masl mamsl maod mahd mngf",
    "km": "kms kilometer kilometers kilometre kilometres 公里 千米",
    "cm": "centimeter centimeters centimetre centimetres zentimeter 厘米",
    "mm": "millimeter millimeters millimetre millimetres 毫米",
    "ft": "' foot feet fuß fuss 英尺",
    "in": '" inch inches',
    "yd": "yds yard yards",
    "mi": "sm mile miles",
    "NM": "nmi nauticalmile nauticalmiles nauticalmi seemeilen 海里",
    "m/s": "mps msec ms-1 meterspersecond metrespersecond 米秒",
    "km/h": "kph kmph kmhr",
    "kt": "kn kts knot knots knoten",
    "mph": "mih milesperhour",
    "mm/h": "mmhr mmh-1",
    "in/h": "inhr",
    "okta": "oktas octa octas",
    "°": "o deg degree degrees grad 度",
    "%": "pct percent prozent",
    "s": "sec secs second seconds 秒",
    "h": "hr hrs hour hours",
}
