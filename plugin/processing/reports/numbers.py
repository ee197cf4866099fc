"""Writes a report's numbers with as many digits as a reader needs."""

from __future__ import annotations

from ...core.parameters import Number

_KM2_FROM_M2 = 2e6


def area_text(area_m2: float, whole_m2: float) -> str:
    """Returns an area in the unit that suits the whole of which it is a part."""
    if whole_m2 < _KM2_FROM_M2:
        return f"{area_m2:,.0f} m²"
    decimals = 0 if whole_m2 >= 1e10 else 1 if whole_m2 >= 1e8 else 2
    return f"{area_m2 / 1e6:,.{decimals}f} km²"


def percent_text(part: float, whole: float = 100.0) -> str:
    """Returns a share. Rounding never makes it none or all."""
    percent = 100 * part / whole if whole > 0 else 0.0
    if 1e-4 < percent < 0.05:
        return "< 0.1%"
    return "> 99.9%" if 99.95 <= percent < 100 - 1e-4 else f"{percent:.1f}%"


def length_text(length_m: float) -> str:
    return f"{length_m / 1000:,.4g} km" if length_m >= 10_000 else f"{round(length_m, 1):,g} m"


def value_text(parameter: Number, value: float) -> str:
    gap = "" if parameter.unit in ("°", "%") else " "
    return f"{value:,.5g}{gap}{parameter.unit}".strip()
