"""Filming the demo, and how soon the 3D view answers a change."""

from __future__ import annotations

import statistics
import time
from typing import Any, Callable

import processing
from harness import scenes
from harness.driving import live_view, open_demo, plugin, settle
from qgis.core import (
    QgsDateTimeRange,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsProject,
    QgsProperty,
)
from qgis.PyQt.QtCore import QDateTime
from qgis.utils import iface

import effects3d
from benchmarks.endurance import memory_mb
from benchmarks.view import Rows
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.views.capture import wait_until


def _film(name: str, frames: int, **inputs: Any) -> dict[str, Any]:
    """Times a film and its memory from a tenth of the way, when the scene has loaded."""
    marks, feedback = [], QgsProcessingFeedback()
    feedback.progressChanged.connect(
        lambda pct: marks.append((pct, time.perf_counter(), memory_mb()))
    )
    inputs.update(DURATION=frames / 30, OUTPUT=QgsProcessingUtils.generateTempFilename("film.mp4"))
    start = time.perf_counter()
    processing.run("effects3d:rendervideo", {"VIEW": "Effects 3D", **inputs}, feedback=feedback)
    first, last = (next(mark for mark in marks if mark[0] >= pct) for pct in (10, 99))
    return {
        "name": f"{frames} frames, {name}",
        "fps": frames * (last[0] - first[0]) / 100 / (last[1] - first[1]),
        "seconds": time.perf_counter() - start,
        "early_mb": first[2],
        "late_mb": last[2],
    }


def export() -> Rows:
    scenes.new_project()
    settle(open_demo())
    plugin().views.clock.set_playing(False)
    yield _film("1080p, still camera", 30)
    yield _film("1080p, orbiting", 30, CAMERA=2, ORBIT=12)
    yield _film("360p, still camera", 1000, WIDTH=640, HEIGHT=360)
    plugin().views.clock.set_playing(True)


def answer_ms(canvas: Any, change: Callable[[int], object]) -> float:
    """Times a change until a frame has been drawn with it, as the median of five."""
    view, times = live_view(canvas), []
    for step in range(1, 6):
        settle(canvas)
        before = dict(view.drawings)
        start = time.perf_counter()
        change(step)
        wait_until(lambda: any(view.drawings[key] is not old for key, old in before.items()))  # noqa: B023
        overlay = view.renderer.overlay
        drawn = (
            overlay.property("frames") + 3
        )  # a frame is drawn between the two ticks after its own
        wait_until(lambda: overlay.property("frames") >= drawn)  # noqa: B023
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def changes() -> Rows:
    scenes.new_project()
    canvas = open_demo()
    layers = effect_layers(QgsProject.instance())
    radar = next(layer for layer in layers if layer.effect_style().effect_name == "radar")
    source: Any = radar.source_layer()
    first = next(source.getFeatures()).id()

    def step_time(step: int) -> None:
        start = QDateTime(2026, 6, 1, step, 0)
        iface.mapCanvas().setTemporalRange(QgsDateTimeRange(start, start.addSecs(3600)))

    slid = answer_ms(canvas, lambda step: radar.set_parameters(period_s=4 + step))
    source.startEditing()
    moved = answer_ms(canvas, lambda step: source.translateFeature(first, 1e-4, 0))
    source.rollBack()
    radar.set_parameters(period_s=QgsProperty.fromExpression("4 + hour(@map_start_time)"))
    stepped = answer_ms(canvas, step_time)
    yield {"name": "the demo's radar", "slider_ms": slid, "edit_ms": moved, "time_step_ms": stepped}
    for other in layers:
        if other is not radar:
            QgsProject.instance().removeMapLayer(other)
    effects3d.set_sky(False)
    alone = answer_ms(canvas, lambda step: radar.set_parameters(period_s=4 + step))
    yield {"name": "that radar alone", "slider_ms": alone}


GROUPS = {"export": export, "changes": changes}
