"""Fits the profile of a water surface along a valley."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

_CLEAR_RISE_M = 0.5


def falling_profile_m(ground_m: Array) -> Array:
    """Returns the closest profile that never rises (isotonic regression). NaNs are bridged."""
    known = np.flatnonzero(np.isfinite(ground_m))
    pools: list[tuple[float, int]] = []
    for height_m in ground_m[known].tolist():
        count = 1
        while pools and pools[-1][0] < height_m:
            before_m, before = pools.pop()
            height_m, count = (
                (before_m * before + height_m * count) / (before + count),
                before + count,
            )
        pools.append((height_m, count))
    levels_m, counts = np.array(pools).T
    # The profile runs through each pool's middle, so that it slopes and does not step.
    middles = np.interp(np.cumsum(counts) - (counts + 1) / 2, np.arange(len(known)), known)
    return np.asarray(np.interp(np.arange(len(ground_m)), middles, levels_m))


def runs_backward(ground_m: Array) -> bool:
    """Returns whether the ground clearly rises from the first quarter of a line to the last."""
    known_m = ground_m[np.isfinite(ground_m)]
    quarter = max(len(known_m) // 4, 1)
    return len(known_m) > 1 and bool(
        np.median(known_m[-quarter:]) > np.median(known_m[:quarter]) + _CLEAR_RISE_M
    )
