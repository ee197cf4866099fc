"""Chooses the moment that tracks show: the map's time, the latest of a feed, or a loop's."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np
from qgis.PyQt.QtCore import QLocale

from ...arrays import Array
from ...core.context import BuildContext
from ...core.effect import Values
from ...core.motion import Motion
from ...core.survey import rounded
from ...geo.tracks import Poses, Tracks
from ...messages import tr
from ...physics.units import FOOT_M, SPEEDS_M_S
from ...sources.times import read_seconds
from .measures import measures_of
from .shapes import SHAPES, automatic_marker

_CROSSING_S = 90.0  # At an automatic time lapse, an object crosses the layer in about this time.
_LONGEST_REPLAY_S = 600.0
_FOLLOWED_LENGTHS_S = 8.0  # A followed object covers at most this many of its lengths a second.
_FOLLOW_LENGTHS = 5.0  # The camera starts this many of its lengths away.
_GLIDE_STEPS = 5  # The view glides across at most this many of the controller's steps.
_LIVE_HOLD_S, _LIVE_GLIDE_S, _LONGEST_DELAY_S = 300.0, 120.0, 60.0
_HELD_INTERVALS = 2
_GOLDEN_RATIO = 0.618_033_988_75  # Its multiples spread evenly.
_FIRST_PHASE = 0.4  # A loop starts part of the way along, so that a still picture has a trail.
_SHORTEST_LOOP_S = 1e-3


def motion_of(tracks: Tracks, values: Values, context: BuildContext) -> Motion:
    """Returns the tracks' motion. The values include "is_live"."""
    marker = values["marker"] if values["marker"] in tuple(SHAPES) else automatic_marker(tracks)
    size_m = values["size_m"] if isinstance(values["size_m"], float) else SHAPES[marker].size_m
    motion = Motion(
        tracks,
        hold_s=min(_HELD_INTERVALS * tracks.interval_s, values["gap_s"] or np.inf),
        followed=_followed(tracks, values["follow"], context),
        follow_m=_FOLLOW_LENGTHS * size_m,
        describe=partial(_tip, tracks, marker),
    )
    if not len(tracks):
        return motion
    if tracks.is_timed and context.span is not None:
        now_s, end = read_seconds(context.when), context.span.end()
        step_s = read_seconds(end) - now_s if end.isValid() else 0.0
        return replace(motion, time_s=now_s, longest_glide_s=_GLIDE_STEPS * step_s)
    if tracks.is_timed and values["is_live"]:
        delay_s = values["delay_s"]
        if delay_s is None:
            delay_s = rounded(tracks.interval_s, high=_LONGEST_DELAY_S) if tracks.interval_s else 0
        return replace(
            motion,
            time_s=max(tracks.span[1] - delay_s, tracks.span[0]),
            hold_s=values["gap_s"] or max(_LIVE_HOLD_S, motion.hold_s),
            longest_glide_s=_LIVE_GLIDE_S,
        )
    measures, lapse = measures_of(tracks), values["time_lapse"]
    if lapse is None:
        lapse = measures.width_m / measures.speed_m_s / _CROSSING_S
        lapse = max(lapse, (tracks.span[1] - tracks.span[0]) / _LONGEST_REPLAY_S * tracks.is_timed)
        if motion.followed is not None:
            lapse = min(lapse, _FOLLOWED_LENGTHS_S * size_m / measures.speed_m_s)
        lapse = rounded(lapse, low=1)
    return replace(motion, loops=_loops(tracks, lapse, measures.busiest_s))


def _loops(tracks: Tracks, lapse: float, busiest_s: float) -> Array:
    """Returns Motion.loops. Fixes replay together, and each untimed line goes round by itself."""
    count, (start_s, end_s) = len(tracks.names), tracks.span
    starts_s, ends_s = np.full(count, start_s), np.full(count, end_s)
    phases: Array = np.full(count, (busiest_s - start_s) / max(end_s - start_s, _SHORTEST_LOOP_S))
    if not tracks.is_timed and not tracks.is_logged:
        first, last = tracks.stretches.T
        starts_s[tracks.tracks[first[::-1]]] = tracks.seconds[first[::-1]]
        ends_s[tracks.tracks[last]] = tracks.seconds[last]
        phases = (_FIRST_PHASE + np.arange(count) * _GOLDEN_RATIO) % 1
    periods_s = np.maximum(ends_s - starts_s, _SHORTEST_LOOP_S)
    # The shaders get these as float32, and the camera must agree with them.
    cycles = np.column_stack([lapse / periods_s, phases]).astype(np.float32)
    return np.column_stack([starts_s, periods_s, cycles])


def _followed(tracks: Tracks, name: str, context: BuildContext) -> int | None:
    if not name:
        return None
    found = np.intersect1d(np.flatnonzero(tracks.names == name), tracks.tracks)
    if not len(found):
        context.problems.note(tr("There is no track “{name}” to follow.").format(name=name))
    return int(found[0]) if len(found) else None


def _tip(tracks: Tracks, marker: str, poses: Poses, row: int) -> str:
    """Returns an object's name, speed, heading and height, in the units usual for its kind."""

    def number(value: float) -> str:
        return str(QLocale().toString(float(value), "f", 0 if abs(value) >= 20 else 1))

    unit = "kt" if marker in ("ship", "aircraft") else "km/h"
    speed = f"{number(poses.speed_m_s[row] / SPEEDS_M_S[unit])} {unit}"
    words = [tracks.names[poses.tracks[row]], speed, f"{round(poses.heading_deg[row]) % 360:03d}°"]
    if not poses.on_ground[row]:
        height_m = poses.points[row, 2]
        feet = f" ({number(height_m / FOOT_M)} ft)" if marker == "aircraft" else ""
        words.append(f"{number(height_m)} m{feet}")
    return " · ".join(filter(None, words))
