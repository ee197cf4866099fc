"""Puts what a flood or a fire has reached into words, for films and reports."""

from __future__ import annotations

from typing import Any

from ..messages import tr
from ..sources.times import utc


def time_text(time_s: float, form: str = "yyyy-MM-dd HH:mm") -> str:
    return str(utc(time_s).toString(form))


def area_text(area_m2: float) -> str:
    return f"{area_m2 / 1e6:,.{3 if area_m2 < 1e5 else 2}f} km²"


def totals_of(reached: Any) -> list[tuple[str, str]]:
    """Returns each number and its meaning, of an Impact or of anything with its totals."""
    rows = [(area_text(reached.area_m2), tr("Area reached"))]
    if reached.building_count is not None:
        rows.append((f"{reached.building_count:,}", tr("Buildings reached")))
    if reached.road_m is not None:
        rows.append((f"{reached.road_m / 1000:,.1f} km", tr("Roads reached")))
    return rows
