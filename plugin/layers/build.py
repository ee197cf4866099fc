"""Turns a snapshot of a layer into passes, once, on whichever thread asks first."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Callable

import numpy as np
from qgis.core import QgsFeedback

from ..arrays import Array
from ..core.context import BuildContext, Canceled, ClickPlot, Probe, RayProbe
from ..core.effect import Effect
from ..core.impact import Impact
from ..core.motion import Motion
from ..core.parts import Parts
from ..core.pointer_lines import PointerLines
from ..core.registry import EFFECTS
from ..geo.frames import LocalFrames
from ..messages import EffectError, MissingPart, log_failure, tr
from ..render.passes import Pass
from ..render.shader_inputs import check_inputs
from .main_thread import on_main_thread, wait_while
from .part_bounds import PartBounds
from .reader import FeatureReader

_WAIT_S = 0.02
_MOST_REACHES_ASKED = 2000


@dataclass(frozen=True)
class Drawing:
    """The result of a build: a layer's passes, its parts and any problems."""

    passes: list[Pass] = field(default_factory=list)
    parts: Parts | None = None
    warnings: list[str] = field(default_factory=list)
    error: str = ""  # This says why nothing at all can be drawn.
    probes: Sequence[Probe] = ()
    ray_probes: Sequence[RayProbe] = ()
    click_plots: Sequence[ClickPlot] = ()
    pointer_lines: Sequence[PointerLines] = ()
    reach: Callable[[int], float] = lambda index: 0.0  # It gives a part's reach in scene units.
    places: PartBounds | None = None
    colors: Array | None = None  # These are the linear colours of the parts' outlines.
    covers_scene: bool = False
    motion: Motion | None = None
    impact: Impact | None = None

    def omissions(self, layer_name: str) -> list[str]:
        """Returns a message for each reason why the effect, or a part of it, is not drawn."""
        if self.error:
            text = tr("The effect “{layer}” is missing from the picture. {cause}")
            return [text.format(layer=layer_name, cause=self.error)]
        text = tr("The effect “{layer}” is incomplete. {cause}")
        causes = [warning for warning in self.warnings if isinstance(warning, MissingPart)]
        return [text.format(layer=layer_name, cause=cause) for cause in causes]


class Build:
    """The work of making one Drawing. Several threads may ask for it, and it is done once."""

    def __init__(
        self, work: Callable[[QgsFeedback], Drawing], needs_main_thread: bool = False
    ) -> None:
        self.drawing: Drawing | None = None
        self.needs_main_thread = needs_main_thread  # See main_thread.py.
        self._work = work
        self._lock = threading.Lock()
        self._done = threading.Event()

    def wait(self, seconds: float) -> Drawing | None:
        """Waits for another thread to finish it, and returns None if that takes longer."""
        self._done.wait(seconds)
        return self.drawing

    def run(self, feedback: QgsFeedback) -> Drawing | None:
        """Returns the drawing, or None if it is canceled first. It can then be run again."""
        while not self._lock.acquire(timeout=_WAIT_S):
            if feedback.isCanceled():
                return None
            if on_main_thread():
                wait_while(lambda: self._lock.locked() and not feedback.isCanceled())
        try:
            if self.drawing is None:
                self.drawing = self._work(feedback)
                self._done.set()
                del self._work  # This lets go of the data sources.
        except Canceled:
            pass
        finally:
            self._lock.release()
        return self.drawing


def _reach_m(effect: Effect, parts: Parts, index: int) -> float:
    if effect.reach_m is None:
        return 0.0
    own = {name: column[index] for name, column in parts.values.items()}
    values = {name: None if isinstance(v, float) and np.isnan(v) else v for name, v in own.items()}
    return effect.reach_m({**values, "geometry": parts.geometries[index].type()})


def _reach(effect: Effect, parts: Parts, frames: LocalFrames, index: int) -> float:
    """Returns how far the effect extends beyond one part, in the scene's units."""
    metres = _reach_m(effect, parts, index)
    to_metres = frames.jacobians(parts.where(np.array([index])).centres())[0]
    return float(np.nan_to_num(metres / np.linalg.norm(to_metres, axis=0).mean()))


def _fit_terrain(effect: Effect, parts: Parts, context: BuildContext) -> None:
    """Has a terrain of tiles choose the zoom that suits these parts and their reach."""
    if context.terrain.has_zooms and len(parts) and context.motion is None:
        asked = range(0, len(parts), len(parts) // _MOST_REACHES_ASKED + 1)
        reach_m = np.fmax.reduce([_reach_m(effect, parts, index) for index in asked], initial=0)
        context.fit_terrain(context.boxes_in_reach(parts, reach_m))


def make_drawing(
    effect: Effect, reader: FeatureReader, context: BuildContext, feedback: QgsFeedback
) -> Drawing:
    """Reads the features and runs the effect. A failure gives a Drawing with an error."""
    context.feedback = feedback
    try:
        parts = reader.read(context)
        _fit_terrain(effect, parts, context)
        passes = effect.passes(parts, context) if len(parts) else []
        registered = list(EFFECTS.values())  # The main thread may change the registry meanwhile.
        check_inputs(passes, [stage for each in (effect, *registered) for stage in each.stages])
        return Drawing(
            passes=passes,
            parts=parts,
            warnings=context.problems.messages() + context.terrain.problems(),
            probes=context.probes,
            motion=context.motion,
            impact=context.impact,
            ray_probes=context.ray_probes,
            click_plots=context.click_plots,
            pointer_lines=context.pointer_lines,
            reach=partial(_reach, effect, parts, context.frames),
            places=PartBounds.of(parts, context, effect.height_parameter),
            colors=parts[effect.color_parameter] if effect.color_parameter else None,
            covers_scene=bool(len(parts) and effect.covers_scene and effect.covers_scene(parts)),
        )
    except EffectError as error:
        return Drawing(error=str(error))
    except Canceled:
        raise
    except Exception as error:  # One broken layer must not stop the others.
        log_failure()
        return Drawing(error=tr("The effect could not be built: {error}").format(error=repr(error)))
