"""The gallery's scenes of tracks and of weather radar."""

from __future__ import annotations

import shutil
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, Callable

import processing
from harness import scenes
from qgis.core import QgsProcessingUtils, QgsProject, QgsRectangle, QgsVectorLayer
from qgis.PyQt.QtGui import QImage

from effects3d import open_radar, render, set_sky, set_up_scene
from effects3d.plugin.effects.echoes.companions import blockage
from effects3d.plugin.layers.creation import add_suited_effect

_WIDEUMONT = scenes.DATA / "radar" / "bewid.pvol.hdf"


def _track_table(name: str) -> QgsVectorLayer:
    return QgsVectorLayer(str(scenes.DATA / "tracks" / f"{name}.csv"), name, "ogr")


def track_gliders() -> QImage:
    scenes.open_bonn()
    add_suited_effect(
        _track_table("gliders_rhineland_2017-07-15"), "track", "flights", trail_s=2400
    )
    eye, target = (302_000, 5_624_000, 5000), (319_000, 5_622_000, 600)
    return render(eye, target, when=datetime(2017, 7, 15, 12, 30, tzinfo=timezone.utc))


def track_ships() -> QImage:
    scenes.new_project()
    scenes.plain(QgsRectangle(500e3, 4400e3, 660e3, 4600e3), "EPSG:32618", "#123249")
    set_sky()
    add_suited_effect(_track_table("ais_new_york_2020-06-30"), "track", "ships")
    when = datetime(2020, 6, 30, 0, 40, tzinfo=timezone.utc)
    return render((581_500, 4_497_800, 2600), (581_500, 4_502_500, 0), when=when)


def _open_storm(**looks: Any) -> Any:
    scenes.open_bonn()
    copy = Path(QgsProcessingUtils.generateTempFilename(_WIDEUMONT.name))
    return open_radar(shutil.copyfile(_WIDEUMONT, copy), **looks)


def echoes_storm() -> QImage:
    layer = _open_storm()
    line = "LineString(262000 5585000, 345000 5570000)"
    layer.set_parameters(section=scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, [line]))
    set_up_scene()
    return render((290_000, 5_500_000, 26_000), (300_000, 5_578_000, 4000))


def echoes_blockage() -> QImage:
    layer = _open_storm(display="sweep")
    job = blockage(layer)
    processing.runAndLoadResults(
        f"effects3d:{job.algorithm}", {**job.inputs, "OUTPUT": "TEMPORARY_OUTPUT"}
    )
    QgsProject.instance().layerTreeRoot().findLayer(layer).setItemVisibilityChecked(True)
    return render((250_000, 5_420_000, 150_000), (300_000, 5_570_000, 0))


PICTURES: dict[str, Callable[[], QImage]] = {
    "track_gliders": track_gliders,
    "track_ships": track_ships,
    "echoes_storm": echoes_storm,
    "echoes_blockage": echoes_blockage,
}
