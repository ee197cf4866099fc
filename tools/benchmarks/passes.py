"""The time that the graphics device spends on each pass, at 1920 by 1080."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np
from harness import scenes
from harness.driving import open_demo, open_view, plugin
from qgis.core import QgsProject

import effects3d
from benchmarks.cesium import EYE, TARGET, shared_scenes
from benchmarks.replay import replayed
from benchmarks.view import Rows
from effects3d.plugin.render.graph import BEST_MODE, QUICKEST_MODE, Mode

_SIZE = (1920, 1080)


def pass_times(name: str, canvas: Any, mode: Mode = BEST_MODE) -> dict[str, Any]:
    found = replayed(canvas, 3, mode)
    by_shader: dict[str, float] = defaultdict(float)
    for shader, milliseconds in found.times_ms:
        by_shader[shader] += milliseconds
    differences = np.abs(found.picture.astype(int) - found.shown)[..., :3]
    return {
        "name": name,
        "total_ms": sum(by_shader.values()),
        **dict(sorted(by_shader.items(), key=lambda item: -item[1])),
        "mean_difference_from_the_view": differences.mean(),
        "device": found.device,
    }


def passes() -> Rows:
    effects3d.set_quality("high")
    canvas = open_view([scenes.open_dem(scenes.KARWENDEL)], EYE, TARGET, _SIZE)
    for one in shared_scenes()["together"]:
        effects3d.add_effect(one.source, one.effect, **one.looks)
    yield pass_times("all together", canvas)
    scenes.new_project()
    yield pass_times("the demo", open_demo(*_SIZE))
    effects3d.set_quality("auto")
    plugin().views.clock.set_playing(True)


def orbiting_passes(*wanted: str) -> Rows:
    """Times the passes of the scenes that are compared with Cesium, as a slow device orbits."""
    canvas = open_view([scenes.open_dem(scenes.KARWENDEL)], EYE, TARGET)
    for name, parts in shared_scenes().items():
        if not wanted or name in wanted:
            layers = [effects3d.add_effect(one.source, one.effect, **one.looks) for one in parts]
            yield pass_times(f"{name}, orbiting", canvas, QUICKEST_MODE)
            QgsProject.instance().removeMapLayers([layer.id() for layer in layers])
    plugin().views.clock.set_playing(True)


GROUPS = {"passes": passes, "orbiting_passes": orbiting_passes}
