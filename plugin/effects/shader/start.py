"""Starts a shader effect with contours and an edge that suit its polygons."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.survey import Survey, rounded

_CONTOURS = 18
_LEAST_CONTOUR_SHARE = 0.004  # Of the polygon's width; closer contours would merge.
_EDGE_SHARE = 0.04
_AMBER = "#ffb02e"  # The example's own green is lost on green ground.


def starting_values(survey: Survey) -> dict[str, Any]:
    relief_m = float(np.ptp(survey.heights_m()))
    contour_m = max(relief_m / _CONTOURS, _LEAST_CONTOUR_SHARE * survey.feature_m)
    return {
        "values": {"contour_m": rounded(contour_m, 1, 1000), "beam_color": _AMBER},
        "edge_m": rounded(_EDGE_SHARE * survey.feature_m, 0.1, 50_000),
    }
