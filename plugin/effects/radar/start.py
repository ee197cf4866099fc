"""Chooses the values with which a radar from the menu starts."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.survey import Survey, rounded

_RANGE_PER_TERRAIN = 0.3
_RANGE_PER_SPACING = 0.9  # Neighbours then overlap, and each can still be told apart.
_RANGES_M = (50, 30_000)
# A target this high, as a share of the relief, is seen over low hills and hidden behind high ones.
_TARGET_PER_RELIEF = 0.4
_HALO_PCT = 40


def starting_values(survey: Survey) -> dict[str, Any]:
    """Returns a range that suits the terrain and the sites' spacing, and a target to match."""
    fitting_m = min(_RANGE_PER_TERRAIN * survey.terrain_m, _RANGE_PER_SPACING * survey.spacing_m)
    range_m = rounded(max(fitting_m, min(survey.span_m / 10, survey.terrain_m / 10)), *_RANGES_M)
    low_m, high_m = np.percentile(survey.heights_m(range_m), (2, 98))
    target_m = _TARGET_PER_RELIEF * (high_m - low_m)
    return {
        "range_m": survey.field("range_m") or range_m,
        "mast_m": survey.field("mast_m", "tower_m"),
        "target_m": rounded(max(target_m, range_m / 300), 2),
        "halo_pct": _HALO_PCT,
    }
