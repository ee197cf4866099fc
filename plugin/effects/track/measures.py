"""Measures tracks once, for the values that are left to be automatic."""

from __future__ import annotations

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Array
from ...core.survey import rounded
from ...geo.tracks import Tracks

_MOVING_M_S = 0.5
_TRAIL_SHARE, _CROWDED_TRAIL_SPACINGS = 0.16, 1.3  # of the layer's width; of the objects' spacing
_UNMEASURED_TRAIL_S = 120.0
_MOMENTS = 64


class Measures(NamedTuple):
    """What is typical of a layer's tracks."""

    width_m: float  # of the area that most of them cover
    speed_m_s: float  # of those that move
    busiest_s: float  # a moment at which about the most are moving
    most_at_once: int
    trail_s: float
    top_height_m: float
    top_speed_m_s: float


_measured: WeakKeyDictionary[Tracks, Measures] = WeakKeyDictionary()


def measures_of(tracks: Tracks) -> Measures:
    if tracks not in _measured:
        _measured[tracks] = _measure(tracks)
    return _measured[tracks]


def _measure(tracks: Tracks) -> Measures:
    first, last = tracks.stretches.T
    is_moving = tracks.speeds_m_s > _MOVING_M_S
    is_moving = is_moving if is_moving.any() else tracks.speeds_m_s > 0
    heights_m = tracks.points[:, 2]
    top_height_m = _round_above(float(np.quantile(heights_m, 0.995))) if len(tracks) else 1.0
    if not is_moving.any():
        return Measures(1, 1, tracks.span[0], len(first), _UNMEASURED_TRAIL_S, top_height_m, 1)
    legs = np.flatnonzero(is_moving)
    map_lengths = np.linalg.norm(tracks.points[legs + 1, :2] - tracks.points[legs, :2], axis=1)
    metres_per_unit = (tracks.along_m[legs + 1] - tracks.along_m[legs]).sum() / map_lengths.sum()
    low, high = np.quantile(tracks.points[np.append(legs, legs + 1), :2], (0.02, 0.98), axis=0)
    width_m = float((high - low).max() * metres_per_unit)
    speed_m_s = float(np.median(tracks.speeds_m_s[legs]))

    moments_s = np.linspace(*tracks.span, _MOMENTS)

    def count_between(starts: Array, ends: Array) -> Array:
        begun = np.searchsorted(np.sort(tracks.seconds[starts]), moments_s, side="right")
        return np.asarray(begun - np.searchsorted(np.sort(tracks.seconds[ends]), moments_s))

    at_once = int(count_between(first, last).max()) if tracks.is_timed else len(tracks.names)
    moving = count_between(legs, legs + 1)
    busy = np.flatnonzero(moving >= 0.8 * moving.max())
    share = min(_TRAIL_SHARE, _CROWDED_TRAIL_SPACINGS / math.sqrt(max(moving.max(), 1)))
    return Measures(
        width_m,
        speed_m_s,
        float(moments_s[busy[len(busy) // 2]]),
        max(at_once, 1),
        rounded(share * width_m / speed_m_s),
        top_height_m,
        _round_above(float(np.quantile(tracks.speeds_m_s[legs], 0.98))),
    )


def _round_above(value: float) -> float:
    """Returns a number that is no smaller, and whose quarters are round."""
    step = 4 * 10.0 ** math.floor(math.log10(max(value, 1) / 8))
    return float(math.ceil(max(value, 1) / step) * step)
