"""Frame rates in QGIS's 3D view at 1280 by 720."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from harness import scenes
from harness.driving import live_view, open_demo, open_view, plugin, run_for, settle
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QObject, QTimer

import effects3d
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.render.qt3d.host import find_host
from effects3d.plugin.render.quality import Quality
from effects3d.plugin.views.capture import wait_until
from effects3d.plugin.views.preferences import preferences

Rows = Iterator[dict[str, Any]]
TURN_DEG_S = 6.0  # An orbit takes a minute.
_ALWAYS, _ON_DEMAND = 1, 0


class Frames(NamedTuple):
    ticks: list[float]  # the time of each frame
    processor_s: float  # for one frame, in all threads


def timed_frames(canvas: Any, seconds: float, turn_deg_s: float = 0) -> Frames:
    """Times the frames by QGIS's own frame action, while the camera turns about its target.

    The first frames do not count, and turn the camera up to the pose at which the count starts.
    """
    settle(canvas)
    controller, settings = canvas.cameraController(), find_host(canvas.scene()).settings
    pose = controller.cameraPose()
    action = next(c for c in canvas.scene().children() if c.inherits("Qt3DLogic::QFrameAction"))
    settings.setProperty("renderPolicy", _ALWAYS)
    settle(canvas)
    ticks: list[float] = []
    processor_s: list[float] = []
    lead_s = 1 if preferences.read()["quality"] == "auto" else 0.3
    start_s = time.perf_counter() + lead_s

    def tick(_: float) -> None:
        ticks.append(time.perf_counter())
        processor_s.append(time.process_time())
        if turn_deg_s:
            turn_deg = turn_deg_s * (ticks[-1] - start_s)
            controller.setCameraHeadingAngle(pose.headingAngle() + turn_deg)

    connection = action.triggered.connect(tick)
    run_for(lead_s)
    wait_until(lambda: len(ticks) > 2)
    ticks.clear()
    processor_s.clear()
    run_for(seconds)
    wait_until(lambda: len(ticks) > 3)
    QObject.disconnect(connection)
    settings.setProperty("renderPolicy", _ON_DEMAND)
    controller.setCameraPose(pose)
    return Frames(ticks, float(np.diff(processor_s).mean()))


def rates(frames: Frames, prefix: str = "") -> dict[str, float]:
    """Returns the frame rate of the whole run and of its slowest and fastest third."""
    ticks = frames.ticks
    thirds = [1 / gaps.mean() for gaps in np.array_split(np.diff(ticks), 3)]
    return {
        f"{prefix}fps": (len(ticks) - 1) / (ticks[-1] - ticks[0]),
        f"{prefix}slowest": min(thirds),
        f"{prefix}fastest": max(thirds),
        f"{prefix}processor_ms": 1000 * frames.processor_s,
    }


def frame_rate(canvas: Any, seconds: float = 6) -> float:
    """Returns the frame rate with a still camera, by default over one turn of a sweep."""
    return rates(timed_frames(canvas, seconds))["fps"]


def orbiting_frame_rate(canvas: Any, seconds: float) -> float:
    return rates(timed_frames(canvas, seconds, TURN_DEG_S))["fps"]


def quality_in_use(canvas: Any, moving: bool) -> str:
    overlay = live_view(canvas).renderer.overlay
    return Quality(overlay.property("movingQuality" if moving else "playingQuality")).name.lower()


def shown_rates(canvas: Any, name: str, source: Any, effect: str, **looks: Any) -> dict[str, Any]:
    """Adds an effect, times it, and takes it away again."""
    start = time.perf_counter()
    layer = effects3d.add_effect(source, effect, **looks)
    settle(canvas)
    seconds = time.perf_counter() - start
    rates = {"fps": frame_rate(canvas, 3), "orbiting_fps": orbiting_frame_rate(canvas, 3)}
    QgsProject.instance().removeMapLayer(layer)
    return {"name": name, **rates, "seconds_to_show": seconds}


@contextmanager
def watching_waits() -> Iterator[dict[str, float]]:
    """Notes how long the block takes, and the longest gap between two ticks of a 5 ms timer."""
    figures: dict[str, float] = {}
    ticks, timer = [time.perf_counter()], QTimer()
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start(5)
    yield figures
    timer.stop()
    figures.update(
        seconds_to_show=ticks[-1] - ticks[0], longest_wait_ms=1000 * np.diff(ticks).max()
    )


def show_effects(shown: bool) -> None:
    project = QgsProject.instance()
    effects3d.set_sky(shown)
    for layer in effect_layers(project):
        project.layerTreeRoot().findLayer(layer.id()).setItemVisibilityChecked(shown)


def processor_pct(canvas: Any) -> float:
    settle(canvas)
    run_for(1)
    start = time.process_time()
    run_for(3)
    return 100 * (time.process_time() - start) / 3


def demo() -> Rows:
    scenes.new_project()
    canvas = open_demo()
    ours: list[float] = []
    bare: list[float] = []
    for _ in range(3):
        for shown, rates in ((False, bare), (True, ours)):
            show_effects(shown)
            rates.append(frame_rate(canvas))
    fps, bare_fps = statistics.median(ours), statistics.median(bare)
    yield {
        "name": "demo, still camera, against QGIS redrawing with no effects",
        **{"fps": fps, "slowest": min(ours), "fastest": max(ours)},
        **{"qgis_fps": bare_fps, "ratio": fps / bare_fps},
    }
    plugin().views.clock.set_playing(False)
    paused = processor_pct(canvas)
    plugin().views.clock.set_playing(True)
    show_effects(False)
    yield {
        "name": "demo, idle",
        "paused_pct_of_a_core": paused,
        "hidden_pct_of_a_core": processor_pct(canvas),
    }


def sites() -> Rows:
    """Times more and more radars, whose ranges shrink to cover the same share of the view."""
    terrain = scenes.open_karwendel()
    x, y = terrain.extent().center().x(), terrain.extent().center().y()
    canvas = open_view([terrain], (x, y - 16_000, 16_000), (x, y - 4000, 1000))
    random = np.random.default_rng(1)
    for count, hidden in ((10, 0), (100, 0), (1000, 0), (10, 990)):
        spots = random.uniform((-12_000, -8000), (12_000, 8000), (count, 2))
        behind = random.uniform((-25_000, -30_000), (25_000, -22_000), (hidden, 2))
        layer = effects3d.add_effect(
            scenes.points(np.vstack([spots, behind]) + np.array([x, y])),
            "radar",
            range_m=9000 / count**0.5,
            target_m=100,
        )
        start = time.perf_counter()
        settle(canvas)
        seconds = time.perf_counter() - start
        name = f"{count} radars in view" + (f" and {hidden} off screen" if hidden else "")
        yield {"name": name, "fps": frame_rate(canvas), "seconds_to_show": seconds}
        QgsProject.instance().removeMapLayer(layer)


GROUPS = {"demo": demo, "sites": sites}
