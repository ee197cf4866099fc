"""Floods by size, many polygons, and the frame rate of each kind of water."""

from __future__ import annotations

import tempfile
from functools import partial
from typing import Any

import numpy as np
import processing
from harness import scenes
from harness.driving import look, open_view, run_for, settle
from qgis.core import QgsApplication, QgsProject, QgsRectangle
from qgis.utils import iface

import effects3d
from benchmarks.coverage import Rows, timed
from benchmarks.view import frame_rate, show_effects, watching_waits
from effects3d.plugin.views.capture import wait_until

_CORNER = (660_000.0, 5_293_000.0)


def flood() -> Rows:
    """Times floods over the mirrored Karwendel, so high that the whole grid is searched."""
    heights = scenes.read_dem(scenes.KARWENDEL)[0]
    mirrored = np.pad(heights, ((0, 4000), (0, 4000)), mode="symmetric")
    source = scenes.points([(_CORNER[0] + 600, _CORNER[1] - 600)])
    with tempfile.TemporaryDirectory() as folder:
        for side in (1000, 2000, 4000, 6000):
            dem = scenes.write_dem(f"{folder}/{side}.tif", mirrored[:side, :side], 30, _CORNER)
            inputs = {"INPUT": source, "DEM": dem, "LEVEL": 2000, "OUTPUT": f"{folder}/depth.tif"}
            seconds = timed(partial(processing.run, "effects3d:flood", inputs))
            yield {
                "name": f"flood of {side} by {side} cells",
                "seconds": seconds,
                "ns_per_cell": 1e9 * seconds / side**2,
            }


def polygons() -> Rows:
    x, y = _CORNER[0] + 30_000, _CORNER[1] - 9000
    for in_3d, count, surface in (
        (False, 10_000, "realistic"),
        (True, 1000, "realistic"),
        (True, 10_000, "realistic"),
        (True, 10_000, "simple"),
    ):
        terrain, side = scenes.open_karwendel(), round(count**0.5)
        iface.mapCanvas().setExtent(QgsRectangle(x, y, x, y).buffered(6000))
        canvas = open_view([terrain], (x, y - 9000, 9000), (x, y, 700)) if in_3d else None
        places = np.indices((side, count // side + 1)).reshape(2, -1).T[:count] / side - 0.5
        shapes = (scenes.box(a, b, a + 60, b + 45) for a, b in places * 10_000 + (x, y))
        ponds = scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, shapes)
        run_for(1)
        with watching_waits() as figures:
            effects3d.add_effect(ponds, "water", surface=surface)
            for _ in range(2):
                run_for(0.2)
                wait_until(_map_is_drawn)
            if canvas is not None:
                settle(canvas)
        yield {
            "name": f"{count} {surface} ponds, " + ("3D view" if in_3d else "2D map"),
            **figures,
            **({} if canvas is None else {"fps": frame_rate(canvas, 2)}),
        }
    show_effects(False)
    yield {"name": "QGIS redrawing that view with no effects", "fps": frame_rate(canvas, 2)}


def _map_is_drawn() -> bool:
    return not (iface.mapCanvas().isDrawing() or QgsApplication.taskManager().countActiveTasks())


def surfaces() -> Rows:
    """Measures the frame rate of a level view whose lower half is open water."""
    terrain = scenes.open_karwendel()
    x, y = terrain.extent().center().x(), terrain.extent().center().y()
    canvas = open_view([terrain], (x, y, 3510), (x, y + 100, 3510))
    sea = scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [terrain.extent().asWktPolygon()])
    kinds: dict[str, tuple[float, dict[str, Any]]] = {
        "simple water": (10, {"surface": "simple"}),
        "realistic water from 10 m": (10, {}),
        "realistic water from 500 m": (500, {}),
        "a river from 10 m": (10, {"flow_to_deg": 90}),
    }
    for name, (up_m, looks) in kinds.items():
        layer = effects3d.add_effect(sea, "water", preset="ocean", level_m=3500)
        layer.set_parameters(None, **looks)
        look(canvas, (x, y, 3500 + up_m), (x, y + 100, 3500 + up_m))
        yield {"name": f"{name}, filling half the view", "fps": frame_rate(canvas, 3)}
        QgsProject.instance().removeMapLayer(layer)


GROUPS = {"flood": flood, "water-polygons": polygons, "water-surfaces": surfaces}
