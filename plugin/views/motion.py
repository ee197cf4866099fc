"""Keeps moving objects smooth in a live view, while the map's time or their data come in steps.

Each step is a new drawing. The shaders glide to its moment from the one that was on show, and
take about as long as the steps have been apart. No Python runs in between.
"""

from __future__ import annotations

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Callable

import numpy as np

from ..core.motion import GLIDE_UNIFORM, Motion
from ..core.pointer_lines import PointerLines
from ..geo.polylines import Polylines
from ..layers.build import Build, Drawing
from ..layers.movers import makes_motion
from ..layers.style import Style
from ..render.passes import Pass
from .clock import EffectClock

_LONGEST_STEP_S = 30.0  # Steps that are further apart are not a series.
_SINGLE_GLIDE_S = 0.3
_RESERVE = 1.25  # A glide is this much longer than a step, so that a late step does not stop it.
_NEW_STEP_WEIGHT = 0.4
_LONGEST_BUILD_S = 10.0
_CLOCK_STEP_S = 256  # The clock's time is split at a multiple of this; see lib/time.glsl.


@dataclass
class _Glide:
    """Starts `lag_s` behind a motion's moment at the clock's `start_s`, and then catches up."""

    motion: Motion
    start_s: float
    lag_s: float = 0.0
    length_s: float = _SINGLE_GLIDE_S
    step_s: float | None = None  # The clock has lately run this long from step to step.

    def lag_at(self, clock_s: float) -> float:
        return self.lag_s * min(max(1 - (clock_s - self.start_s) / self.length_s, 0), 1)

    def toward(self, motion: Motion, clock_s: float) -> _Glide:
        """Returns the glide that takes over from this one."""
        if motion.time_s == self.motion.time_s:
            return replace(self, motion=motion)
        lag_s = motion.time_s - self.motion.time_s + self.lag_at(clock_s)
        since_s = clock_s - self.start_s
        if abs(lag_s) > motion.longest_glide_s or not 0 < since_s < _LONGEST_STEP_S:
            return _Glide(motion, clock_s)
        if self.step_s is None or since_s > 3 * self.step_s:  # The steps have begun anew.
            return _Glide(motion, clock_s, lag_s, min(since_s, _SINGLE_GLIDE_S), since_s)
        step_s = min(self.step_s + _NEW_STEP_WEIGHT * (since_s - self.step_s), 2 * since_s)
        return _Glide(motion, clock_s, lag_s, _RESERVE * step_s, step_s)


class LiveMotions:
    """The glides and the builds of a view's layers that move, by layer id."""

    def __init__(self, clock: EffectClock) -> None:
        self._clock = clock
        self._glides: dict[str, _Glide] = {}
        self._building: dict[str, tuple[Build, Style, float]] = {}
        self.is_behind = False  # If so, a layer has changed since its finished build began.

    def build(self, layer_id: str, style: Style, newest: Callable[[], Build]) -> Build:
        """Returns the newest build, unless an earlier one of the same style is still under way.

        Steps that come faster than builds would otherwise cancel every one of them.
        """
        build, built_style, start_s = self._building.get(layer_id, (None, None, 0.0))
        if build and built_style is style and time.monotonic() - start_s < _LONGEST_BUILD_S:
            if build.drawing:
                del self._building[layer_id]
                self.is_behind = True
            return build
        build = newest()
        self._building.pop(layer_id, None)
        if makes_motion(style) and not build.drawing:
            self._building[layer_id] = (build, style, time.monotonic())
        return build

    def passes(self, layer_id: str, drawing: Drawing) -> Sequence[Pass]:
        """Returns a drawing's passes, which glide to its moment."""
        motion, before, now_s = drawing.motion, self._glides.get(layer_id), self._clock.now_s()
        if motion is None:
            return drawing.passes
        glides = before and self._clock.playing and before.motion.loops is None
        glide = before.toward(motion, now_s) if before and glides else _Glide(motion, now_s)
        self._glides[layer_id] = glide
        whole_s = math.floor(glide.start_s / _CLOCK_STEP_S) * _CLOCK_STEP_S
        values = (glide.lag_s, float(whole_s), glide.start_s - whole_s, 1 / glide.length_s)
        return [
            replace(each, uniforms={**each.uniforms, GLIDE_UNIFORM: values})
            if GLIDE_UNIFORM in each.uniforms
            else each
            for each in drawing.passes
        ]

    def keep_only(self, layer_ids: Collection[str]) -> None:
        self._glides = {key: each for key, each in self._glides.items() if key in layer_ids}
        self._building = {key: each for key, each in self._building.items() if key in layer_ids}

    def stop_gliding(self) -> None:
        """Has the next passes show their own moment, as the clock has been changed."""
        self._glides.clear()

    def lag_s(self, layer_id: str, clock_s: float) -> float:
        """Returns how far a layer's picture is behind its drawing's moment."""
        return self._glides[layer_id].lag_at(clock_s) if layer_id in self._glides else 0.0

    def for_pointer(self, layer_id: str, drawing: Drawing) -> Drawing:
        """Returns a drawing in which the pointer finds the objects where they are now."""
        motion, now_s = drawing.motion, self._clock.now_s()
        if motion is None or drawing.parts is None or drawing.places is None:
            return drawing
        poses = motion.poses(now_s, self.lag_s(layer_id, now_s))
        rows, none = np.arange(len(poses.ids)), np.zeros(0, int)
        lines = Polylines(poses.points, rows >= 0, rows, np.zeros(len(rows)))
        places = drawing.places
        return replace(
            drawing,
            parts=drawing.parts.where(none),
            places=type(places)(places.bounds[none], places.is_point[none], places.heights_m[none]),
            pointer_lines=[PointerLines(lines, poses.ids, lambda row: motion.describe(poses, row))],
        )
