"""The units that people's tables and rasters come in."""

from __future__ import annotations

from typing import Any, Callable

from .precipitation import rain_from_reflectivity_mm_h

Conversion = Callable[[Any], Any]

FOOT_M = 0.3048


def _times(factor: float) -> Conversion:
    return lambda value: value * factor


def _scaled(factors: dict[str, float]) -> dict[str, Conversion]:
    return {name: _times(factor) for name, factor in factors.items()}


# By a parameter's unit: how to get it from each other unit.
UNITS = {
    "m": _scaled({"m": 1, "km": 1000, "ft": FOOT_M, "mi": 1609.344, "NM": 1852}),
    "m/s": _scaled({"m/s": 1, "km/h": 1 / 3.6, "kt": 1852 / 3600, "mph": 0.44704}),
    "mm/h": {**_scaled({"mm/h": 1, "in/h": 25.4}), "dBZ": rain_from_reflectivity_mm_h},
    "kW/m": _scaled({"kW/m": 1, "MW/m": 1000, "BTU/ft/s": 3.4615}),
}
