"""Chooses the starting values of water and floods that are added from the menu."""

from __future__ import annotations

import math
from typing import Any

from qgis.core import Qgis, QgsProject

from ...core.survey import Survey, rounded

_LONGEST_FETCH_M = 200_000.0
_FLOOD_SHARE_OF_TERRAIN = 0.25
_FEET_AND_MILES = (Qgis.DistanceUnit.Feet, Qgis.DistanceUnit.Yards, Qgis.DistanceUnit.Miles)
_WIDEST_NATURAL_M = 5000.0  # From farther away, a muddy river looks like bare ground.
_RIVER_STAGE_M = 2.0
_RIVER_CELLS = 2.0  # A river of unknown width is this many of the terrain's cells wide.


def water_values(survey: Survey) -> dict[str, Any]:
    """Returns a river's width, or a fetch that gives a pond ripples and a sea its waves."""
    if survey.geometry != Qgis.GeometryType.Line:
        return {"fetch_m": rounded(survey.feature_m, 10, _LONGEST_FETCH_M)}
    width_m = survey.field("width_m", "width", "breite")
    return {
        "width_m": width_m or rounded(_RIVER_CELLS * survey.cell_m or 30, 5, 60),
        "fetch_m": 150,
    }


def flood_values(survey: Survey) -> dict[str, Any]:
    """Returns a reach that keeps one level from filling a whole valley downstream.

    Lines are taken as rivers, and get a stage.
    """
    values: dict[str, Any] = {}
    if QgsProject.instance().distanceUnits() in _FEET_AND_MILES:
        values.update(depth_unit="ft", depth_classes=(1, 3, 6, 12))
    if survey.geometry == Qgis.GeometryType.Line:
        values.update(stage_m=survey.field("stage_m", "stage") or _RIVER_STAGE_M, reach_m=3000)
        if survey.span_m > _WIDEST_NATURAL_M:
            values["color_by"] = "depth"
    elif math.isfinite(survey.terrain_m):
        values["reach_m"] = rounded(_FLOOD_SHARE_OF_TERRAIN * survey.terrain_m, 200, 3000)
    return values
