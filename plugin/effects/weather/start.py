"""Suits a new weather layer to its source, and says how a new view shows it."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import Qgis

from ...core.effect import Framing, Values
from ...core.survey import Survey, rounded
from ..shared.stations import RADIUS, station_reach_m
from .states import ABOVE_HIGHEST_GROUND_M, CLOUD_M, THUNDERCLOUD_M

_STATION_SHARE = 0.1  # A station's shower has this share of the terrain's width as its radius.
_LEAST_RADIUS_M = 100.0
_GAP_SHARE = 0.35  # A small feature's cloud is this share of its width above the ground.
_EDGE_SHARE = 0.15
_LOOK_DOWN_DEG = 9.0  # So low a view looks under the cloud, at the rain.


def starting_values(survey: Survey) -> dict[str, Any]:
    """Returns a shower that fits each feature, and leaves the terrain around it in sight."""
    if survey.geometry is None or survey.field("raw_text", "rawOb", "metar", "wx_string"):
        return {}  # Measured weather keeps its own extent and heights.
    values: dict[str, Any] = {}
    width_m = survey.feature_m
    if survey.geometry == Qgis.GeometryType.Point:
        radius_m = min(_STATION_SHARE * survey.terrain_m, max(survey.spacing_m, 2000))
        values["radius_m"] = rounded(radius_m, _LEAST_RADIUS_M, RADIUS.default)
        width_m = 2 * values["radius_m"]
    values["edge_m"] = rounded(_EDGE_SHARE * width_m, 1, 2000)
    if _GAP_SHARE * width_m < ABOVE_HIGHEST_GROUND_M:
        relief_m = min(float(np.ptp(survey.heights_m())), _GAP_SHARE * width_m)
        values["cloud_base_m"] = rounded(relief_m + _GAP_SHARE * width_m, 10)
    return values


def framing(values: Values) -> Framing:
    """Returns a view that takes in the cloud and the ground under it."""
    base_m = values["cloud_base_m"] or values["top_m"] or ABOVE_HIGHEST_GROUND_M
    usual_m = THUNDERCLOUD_M if values["flashes_per_min"] else min(CLOUD_M, base_m)
    return Framing(station_reach_m(values), base_m + (values["cloud_m"] or usual_m), _LOOK_DOWN_DEG)
