"""Chooses the values with which the menu adds particles."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis

from ...core.survey import Survey, rounded

_FLAMES_ALONG = 60  # A line or an area is about this many flames long, if they are large.
_RATE_PER_FLAME = 6.0  # particles a second, for each flame's width of line or its square of area
_FLAME_M, _MOST_RATE = 10.0, 800


def starting_values(survey: Survey) -> dict[str, Any]:
    """Returns one whole flame for a point, and enough of them to fill a line or an area."""
    values: dict[str, Any] = {"start_scale": 5, "end_scale": 6, "gravity_m_s2": -1}
    if survey.geometry == Qgis.GeometryType.Point:
        return values
    flame_m = max(_FLAME_M, survey.feature_m / _FLAMES_ALONG)
    flames = survey.feature_m / flame_m
    if survey.geometry == Qgis.GeometryType.Polygon:
        flames = flames**2 / 4
    size_m = rounded(flame_m / values["start_scale"], high=10_000)
    rate = rounded(_RATE_PER_FLAME * flames, 40, _MOST_RATE)
    return {**values, "size_m": size_m, "rate_per_s": rate}
