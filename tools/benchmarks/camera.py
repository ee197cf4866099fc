"""Five hundred cameras among Aachen's 8,099 buildings."""

from __future__ import annotations

import time
from functools import partial
from typing import Any

import numpy as np
import processing
from harness import scenes
from harness.driving import live_view, open_view, run_for, settle
from qgis.core import QgsFeedback, QgsProject, QgsProperty

import effects3d
from benchmarks.coverage import timed
from benchmarks.view import Rows, frame_rate, orbiting_frame_rate, watching_waits


def _textures(layer: Any) -> set[str]:
    drawing = layer.build(QgsProject.instance().crs()).run(QgsFeedback())
    return {texture.digest for each in drawing.passes for texture in each.textures.values()}


def cameras() -> Rows:
    """Returns cameras on corners near the middle of town. Every fourth is a dome."""
    for count in (500, 5000):
        buildings = scenes.open_aachen()
        firsts = (feature.geometry().vertexAt(0) for feature in buildings.getFeatures())
        corners = np.array([(vertex.x(), vertex.y()) for vertex in firsts])
        x, y = np.median(corners, axis=0)
        nearest = np.argsort(np.hypot(*(corners - (x, y)).T))[: 4 * count]
        source = scenes.points(corners[np.random.default_rng(1).permutation(nearest)[:count]])
        canvas = open_view([buildings], (x, y - 600, 600), (x, y, 0))
        bare_fps = orbiting_frame_rate(canvas, 3)
        heading, kind = map(
            QgsProperty.fromExpression, ("$id * 137 % 360", "if($id % 4, 'fixed', 'dome')")
        )
        with watching_waits() as figures:
            layer = effects3d.add_effect(
                source, "camera", buildings=buildings, heading_deg=heading, kind=kind
            )
            settle(canvas)
        rates = {"fps": frame_rate(canvas, 3), "orbiting_fps": orbiting_frame_rate(canvas, 3)}
        yield {"name": f"{count} cameras", **figures, **rates, "orbiting_fps_without": bare_fps}

        before = _textures(layer)
        source.startEditing()
        start = time.perf_counter()
        source.translateFeature(1, 3, 2)
        run_for(0.01)
        while live_view(canvas).busy():
            run_for(0.005)
        seconds = time.perf_counter() - start
        after = _textures(layer)
        source.rollBack()
        yield {
            "name": f"moving one of {count}",
            "seconds": seconds,
            "textures_replaced": len(after - before),
            "of": len(after),
        }

        QgsProject.instance().removeMapLayer(layer)
        inputs = {"INPUT": source, "BUILDINGS": buildings, "HEADING": heading, "KIND": kind}
        run = partial(
            processing.run, "effects3d:cameracoverage", {**inputs, "OUTPUT": "TEMPORARY_OUTPUT"}
        )
        yield {"name": f"cameracoverage of {count} at 0.5 m", "seconds": timed(run)}


GROUPS = {"cameras": cameras}
