"""Steps a flood or a fire through time, and notes what it has reached at each step."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsProcessingFeedback,
    QgsProcessingParameterDateTime,
    QgsProcessingParameterNumber,
)

from ..layers.layer import EffectLayer
from ..layers.time_range import effect_span
from ..messages import EffectError, tr
from ..sources.times import instant, read_seconds
from ..views.setup import scene_crs
from .algorithm import Algorithm, Run
from .effect_inputs import EffectLayerParameter, check_effect

if TYPE_CHECKING:
    from ..core.impact import Impact

SPREADING_EFFECTS = ("flood", "fire")


class Totals(NamedTuple):
    """What is reached at one time. An effect that does not follow time has None for that."""

    time_s: float | None
    area_m2: float
    building_count: int | None
    road_m: float | None


class History(NamedTuple):
    """The totals at each step, and the step with the greatest area."""

    steps: list[Totals]
    worst: Totals
    at_worst: Impact
    reached_s: dict[int, float | None]  # It has each named asset that is ever reached, by its id.


def add_history_parameters(algorithm: Algorithm) -> None:
    effect = EffectLayerParameter("EFFECT", tr("Effect layer"))
    effect.setFlags(effect.flags() & ~Qgis.ProcessingParameterFlag.Optional)
    algorithm.add(effect, tr("A flood or a fire, with its buildings, roads and named assets."))
    for name, label in (("START", tr("Map time from")), ("END", tr("Map time to"))):
        moment = QgsProcessingParameterDateTime(name, label, optional=True)
        algorithm.add(moment, tr("In UTC. Without one, the effect's own."))
    whole = Qgis.ProcessingNumberParameterType.Integer
    algorithm.add(
        QgsProcessingParameterNumber("STEPS", tr("Steps"), whole, 25, False, 2, 10_000),
        tr("So many even times, and that of each gauge's highest reading."),
    )


def read_history(
    run: Run, feedback: QgsProcessingFeedback, progress: Callable[[float], None]
) -> History:
    """Builds the effect at each step. It runs on the main thread, and warns through `feedback`."""
    from ..views.export_builds import ExportBuilds

    layer = run.required("Layer", "EFFECT")
    check_effect(layer, SPREADING_EFFECTS)
    steps: list[Totals] = []
    reached_s: dict[int, float | None] = {}
    warnings: dict[str, None] = {}
    with closing(ExportBuilds(run.feedback)) as builds:

        def impact_at(time_s: float | None) -> Impact:
            span = None if time_s is None else instant(time_s)
            build = layer.build(scene_crs(layer.project()), span=span)
            drawing = builds.finish(build, layer.name())
            run.check_canceled()
            warnings.update(dict.fromkeys(drawing.warnings if drawing else ()))
            return _impact_of(drawing, layer.name())

        worst = None
        times_s = _times_s(run, layer, impact_at)
        for done, time_s in enumerate(times_s, 1):
            impact = impact_at(time_s)
            steps.append(Totals(time_s, impact.area_m2, impact.building_count, impact.road_m))
            if worst is None or impact.area_m2 > worst[0].area_m2:
                worst = steps[-1], impact
            for asset in impact.named:
                if asset.is_reached:
                    reached_s.setdefault(asset.feature_id, time_s)
            progress(done / len(times_s))
    for warning in warnings:
        feedback.pushWarning(f"{layer.name()}: {warning}")
    if worst is None or not worst[0].area_m2:
        raise EffectError(
            tr("“{layer}” reaches no ground at these times.").format(layer=layer.name())
        )
    return History(steps, *worst, reached_s)


def _impact_of(drawing: Any, layer_name: str) -> Impact:
    from ..core.impact import Impact

    if omissions := drawing.omissions(layer_name):
        raise EffectError(omissions[0])
    return drawing.impact or Impact([])


def _times_s(
    run: Run, layer: EffectLayer, impact_at: Callable[[float], Impact]
) -> Sequence[float | None]:
    """Returns the steps' times in seconds since 1970, or one None if the effect has no times."""
    if not layer.follows_time():
        return [None]
    start, end = (run.get("DateTime", name) for name in ("START", "END"))
    given_s = [read_seconds(each) for each in (start, end) if each.isValid()]
    known_s = effect_span(layer) or given_s
    if not known_s:
        return [None]
    first_s = given_s[0] if start.isValid() else known_s[0]
    last_s = given_s[-1] if end.isValid() else known_s[-1]
    if last_s < first_s:
        raise EffectError(tr("END lies before START."))
    times_s = {*np.linspace(first_s, last_s, run.get("Int", "STEPS")).round().tolist()}
    for gauge in impact_at(first_s).readings:
        is_within = (gauge.seconds >= first_s) & (gauge.seconds <= last_s)
        if is_within.any():
            times_s.add(float(gauge.seconds[is_within][gauge.levels_m[is_within].argmax()]))
    return sorted(times_s)
