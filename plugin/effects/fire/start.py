"""Chooses the values with which the menu adds a fire."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis

from ...core.survey import Survey, rounded

_BUILDING_M = 60  # A smaller polygon is taken for a building.
_FLAMES_ACROSS = 120  # A wildfire is about this many flame lengths across, within these limits.
_FLAME_RANGE_M = (4, 25)


def starting_values(survey: Survey) -> dict[str, Any]:
    """Returns the fire's strength from its fields, or else flames that suit its size."""
    strengths = {
        "flame_m": survey.field("flame_m", "flame_length", "flame"),
        "intensity_kw_m": survey.field("intensity_kw_m"),
        "radiative_power_mw": survey.field("frp"),
    }
    if any(field is not None for field in strengths.values()):
        return strengths
    if survey.geometry == Qgis.GeometryType.Point:
        return {}
    if survey.geometry == Qgis.GeometryType.Polygon and survey.feature_m < _BUILDING_M:
        return {"height_m": survey.field("height_m", "height", "hoehe"), "unburnt_pct": 0}
    return {"flame_m": rounded(survey.feature_m / _FLAMES_ACROSS, *_FLAME_RANGE_M)}
