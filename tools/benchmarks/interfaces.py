"""Every effect through every interface, at a usual size, at ten times that, and at 100,000."""

from __future__ import annotations

import time
from functools import partial
from typing import Any, Callable

import numpy as np
import processing
from harness import scenes
from harness.driving import live_view, open_view, run_for, settle
from qgis.core import (
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsProject,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize
from qgis.utils import iface

import effects3d
from benchmarks.coverage import timed
from benchmarks.view import Rows, frame_rate, watching_waits
from effects3d.plugin.cache import clear_cache
from effects3d.plugin.views.capture import wait_until

_X, _Y, _HALF_M = 690_000, 5_286_000, 4000
_EYE, _TARGET, _SIZE = (_X, _Y - 7000, 7000), (_X, _Y, 700), (640, 360)
# Each effect's geometry, and its parameters for features that lie `gap` metres apart.
_CASES: dict[str, tuple[bool, Any]] = {
    "radar": (False, lambda gap: {"range_m": gap}),
    "weather": (True, lambda gap: {"edge_m": gap / 8}),
    "wind": (False, lambda gap: {"radius_m": gap}),
    "water": (True, lambda gap: {}),
    "flood": (False, lambda gap: {"reach_m": gap / 2}),
    "fire": (False, lambda gap: {}),
    "particles": (False, lambda gap: {"preset": "chimney"}),
    "camera": (False, lambda gap: {}),
    "model": (True, lambda gap: {"extrusion_m": 20}),
    "shader": (True, lambda gap: {}),
}


def _source(effect: str, count: int) -> tuple[QgsVectorLayer, dict[str, Any]]:
    has_polygons, looks = _CASES[effect]
    spots = np.random.default_rng(count).uniform(-_HALF_M, _HALF_M, (count, 2)) + np.array([_X, _Y])
    gap = 2 * _HALF_M / count**0.5
    boxes = (scenes.box(x, y, x + gap / 2, y + gap / 2) for x, y in spots)
    if has_polygons:
        return scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, boxes), looks(gap)
    return scenes.points(spots), looks(gap)


def _draw_map(layer: Any) -> None:
    settings = QgsMapSettings()
    settings.setLayers([layer])
    settings.setDestinationCrs(QgsProject.instance().crs())
    settings.setOutputSize(QSize(*_SIZE))
    settings.setExtent(QgsRectangle(_X, _Y, _X, _Y).buffered(_HALF_M))
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()


def _render_image() -> None:
    eye, target = ("; ".join(map(str, point)) for point in (_EYE, _TARGET))
    inputs = {"EYE": eye, "TARGET": target, "WIDTH": _SIZE[0], "HEIGHT": _SIZE[1]}
    processing.run("effects3d:renderimage", {**inputs, "OUTPUT": "TEMPORARY_OUTPUT"})


def interfaces(*effects: str) -> Rows:
    """Times the first picture through each interface, with empty caches."""
    iface.mapCanvas().setRenderFlag(False)
    for effect in effects or _CASES:
        for count in (100, 1000):
            terrain = scenes.open_karwendel()
            source, looks = _source(effect, count)
            layer, figures = effects3d.add_effect(source, effect, **looks), {}
            shows: dict[str, Callable[[], object]] = {
                "map_s": partial(_draw_map, layer),
                "python_s": partial(effects3d.render, _EYE, _TARGET, _SIZE),
                "processing_s": _render_image,
                "view_s": partial(open_view, [terrain], _EYE, _TARGET, _SIZE),
            }
            for name, show in shows.items():
                clear_cache()
                layer.reload()
                figures[name] = timed(show)
            yield {"name": f"{effect}, {count} features", **figures}
    iface.mapCanvas().setRenderFlag(True)


def algorithms() -> Rows:
    """Times the algorithms that no other group does."""
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    for name in ("beamblockage", "horizonprofile", "bestsites"):
        for count in (4, 40):
            sites = scenes.points(scenes.centres(transform, scenes.summits(heights, count, seed=5)))
            inputs = {"INPUT": sites, "DEM": str(scenes.KARWENDEL), "OUTPUT": "TEMPORARY_OUTPUT"}
            seconds = timed(partial(processing.run, f"effects3d:{name}", inputs))
            yield {"name": f"{name}, {count} sites", "seconds": seconds}


def crowds(*effects: str) -> Rows:
    """Measures the longest wait among many features, beside the time of one frame."""
    for effect in effects or ("particles", "fire", "model"):
        canvas = open_view([scenes.open_karwendel()], _EYE, _TARGET, _SIZE)
        source, looks = _source(effect, 100_000)
        with watching_waits() as figures:
            start = time.perf_counter()
            layer = effects3d.add_effect(source, effect, **looks)
            run_for(0.2)
            wait_until(lambda: not live_view(canvas).busy(), 3000)  # noqa: B023
            built_s = time.perf_counter() - start
        with watching_waits() as showing:
            settle(canvas)
        frame_ms = 1000 / frame_rate(canvas, 1)
        with watching_waits() as removing:
            QgsProject.instance().removeMapLayer(layer)
            run_for(0.5)
        yield {
            "name": f"{effect}, 100,000 features",
            "seconds_to_build": built_s,
            "wait_building_ms": figures["longest_wait_ms"],
            "wait_showing_ms": showing["longest_wait_ms"],
            "wait_removing_ms": removing["longest_wait_ms"],
            "frame_ms": frame_ms,
        }


GROUPS = {"interfaces": interfaces, "algorithms": algorithms, "crowds": crowds}
