"""Frame rates of particles and fire, satellite detections, and the fire spread algorithm."""

from __future__ import annotations

import tempfile
from functools import partial

import numpy as np
import processing
from harness import scenes
from harness.driving import look, open_view, settle
from qgis.core import QgsCoordinateReferenceSystem, QgsPointXY, QgsProject, QgsProperty

import effects3d
from benchmarks.coverage import timed
from benchmarks.view import Rows, frame_rate, shown_rates, watching_waits

_X, _Y = 680_000, 5_290_000


def particles() -> Rows:
    terrain = scenes.open_karwendel()
    z = terrain.dataProvider().sample(QgsPointXY(_X, _Y), 1)[0]
    canvas = open_view([terrain], (_X, _Y - 45, z + 22), (_X, _Y, z + 17))
    source = scenes.points([(_X, _Y)])
    for count in (2000, 20_000, 200_000):
        lives = {"min_life_s": 2.5, "max_life_s": 2.5, "rate_per_s": count / 2.5}
        looks = {"sprite": "soft", "size_px": 6, "height_m": 12, **lives}
        yield shown_rates(canvas, f"{count} particles of 6 pixels", source, "particles", **looks)
    for preset in ("flame", "chimney", "fountain", "explosion"):
        yield shown_rates(
            canvas, f"particles: {preset}", source, "particles", preset=preset, height_m=8
        )
    house = scenes.memory_layer(
        "Polygon", scenes.KARWENDEL_CRS, [scenes.box(_X - 8, _Y - 5, _X + 8, _Y + 5)]
    )
    yield shown_rates(
        canvas, "a building fire from 45 m", house, "fire", preset="building", height_m=8
    )
    look(canvas, (_X, _Y - 2000, z + 700), (_X, _Y, z + 200))
    burnt = scenes.memory_layer(
        "Polygon", scenes.KARWENDEL_CRS, [scenes.box(_X - 500, _Y - 300, _X + 500, _Y + 300)]
    )
    yield shown_rates(canvas, "a 3 km fire front from 2 km", burnt, "fire", flame_m=12)


def detections() -> Rows:
    scenes.new_project()
    QgsProject.instance().setCrs(QgsCoordinateReferenceSystem("EPSG:3857"))
    table = QgsProject.instance().addMapLayer(
        scenes.table_points(scenes.DATA / "fire" / "firms_modis_americas.csv"), addToLegend=False
    )
    x, y = -4_726_976, -1_004_493  # the first detection
    canvas = open_view([table], (x, y - 2500, 900), (x, y, 100))
    with watching_waits() as figures:
        effects3d.add_effect(table, "fire", radiative_power_mw=QgsProperty.fromField("frp"))
        settle(canvas)
    yield {"name": "7,335 detections, one in view", **figures, "fps": frame_rate(canvas, 3)}
    table.setSubsetString("frp = 27.87 AND latitude = -8.98654")
    yield {"name": "that detection alone", "fps": frame_rate(canvas, 3)}
    table.setSubsetString("")
    look(canvas, (-8e6, 1e6, 2.2e7), (-8e6, 1.1e6, 0))
    yield {"name": "7,335 detections, all in view", "fps": frame_rate(canvas, 3)}


def spread() -> Rows:
    """Times fires of growing duration on the Karwendel."""
    source = scenes.points([(690_000, 5_262_000)])
    with tempfile.TemporaryDirectory() as folder:
        for duration_min in (2000, 8000, 32_000):
            inputs = {"INPUT": source, "DEM": str(scenes.KARWENDEL), "DURATION": duration_min}
            inputs["OUTPUT"] = f"{folder}/{duration_min}.tif"
            seconds = timed(partial(processing.run, "effects3d:firespread", inputs))
            cells = int(np.isfinite(scenes.read_dem(inputs["OUTPUT"])[0]).sum())
            yield {
                "name": f"fire spread for {duration_min} min",
                "cells": cells,
                "seconds": seconds,
            }


GROUPS = {"particles": particles, "fire-detections": detections, "fire-spread": spread}
