"""The small scenes of the reference pictures, for the installation check and for the tests."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any, NamedTuple

from qgis.core import (
    QgsFeature,
    QgsGeometry,
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsPointXY,
    QgsProject,
    QgsRectangle,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QColor, QImage

from ..api import add_effect, render
from ..demo import add_terrain
from ..layers.layer import EffectLayer

REFERENCES = Path(__file__).parent / "references"  # It holds NAME.png and NAME_map.png.
MAP_BACKGROUND = "#808080"

_TERRAIN = Path(__file__).parent / "terrain.tif"  # These are random hills round a flat clearing.
_X, _Y, _GROUND_M = 500_000.0, 5_000_000.0, 300  # This is the middle of the clearing.
_HEIGHT_COLORS = ((200, "#5c8046"), (300, "#8aa05c"), (400, "#c2b980"))
_FAR_M, _NEAR_M = 1500, 40
_VIEW_SIZE, _MAP_SIZE = (256, 160), (96, 96)
_TIME_S = 2.5


class ReferenceScene(NamedTuple):
    """One effect on one feature, seen from the south."""

    effect: str
    shape: QgsGeometry
    settings: dict[str, Any]
    distance_m: float


def _point(east: float = 0, north: float = 0) -> QgsGeometry:
    return QgsGeometry.fromPointXY(QgsPointXY(_X + east, _Y + north))


def _box(west: float, south: float, east: float, north: float) -> QgsGeometry:
    corners = ((west, south), (east, south), (east, north), (west, north), (west, south))
    return QgsGeometry.fromPolygonXY([[QgsPointXY(_X + x, _Y + y) for x, y in corners]])


def _square(half: float) -> QgsGeometry:
    return _box(-half, -half, half, half)


SCENES = {
    "radar": ReferenceScene("radar", _point(), {"range_m": 800}, _FAR_M),
    "radar_dome": ReferenceScene(
        "radar", _point(), {"range_m": 500, "volume": "dome", "color": "#2ee6ff"}, _FAR_M
    ),
    "rain": ReferenceScene(
        "weather", _square(350), {"cloud_base_m": 250, "cloud_m": 200, "edge_m": 80}, _FAR_M
    ),
    "snow": ReferenceScene("weather", _square(900), {"preset": "snowfall"}, _NEAR_M),
    "echoes": ReferenceScene("echoes", _point(0, -300), {"range_m": 1100}, _FAR_M),
    "wind": ReferenceScene("wind", _point(), {"radius_m": 900, "wind_speed_m_s": 12}, _FAR_M),
    "water": ReferenceScene("water", _square(140), {"level_m": _GROUND_M + 2}, _NEAR_M),
    "simple_water": ReferenceScene(
        "water", _square(15), {"level_m": _GROUND_M + 1, "surface": "simple"}, _NEAR_M
    ),
    "flood": ReferenceScene(
        "flood", _point(), {"level_m": _GROUND_M + 4, "preset": "clear_flood"}, _FAR_M
    ),
    "fire": ReferenceScene("fire", _box(-12, -3, 4, 9), {}, _NEAR_M),
    "particles": ReferenceScene("particles", _point(), {"size_m": 5}, _NEAR_M),
    "camera": ReferenceScene(
        "camera", _point(-10, -12), {"heading_deg": 30, "range_m": 35}, _NEAR_M
    ),
    "model": ReferenceScene("model", _square(7), {"preset": "drawing", "extrusion_m": 10}, _NEAR_M),
    "flow": ReferenceScene("flow", _square(450), {"preset": "route"}, _FAR_M),
    "track": ReferenceScene(
        "track",
        QgsGeometry.fromPolylineXY(_square(450).asPolygon()[0]),
        {"marker": "aircraft", "height_m": 200, "curtain": True, "trail_s": 90},
        _FAR_M,
    ),
    "wall": ReferenceScene("wall", _square(450), {"height_m": 200}, _FAR_M),
    "beacon": ReferenceScene("beacon", _point(), {"style": "cone", "radius_m": 250}, _FAR_M),
    # With the street this low, the hills are painted as buildings would be.
    "city": ReferenceScene("city", _square(600), {"street_m": 200, "height_m": 200}, _FAR_M),
    "shader": ReferenceScene("shader", _square(600), {"preset": "snow"}, _FAR_M),
}


def add_scene(scene: ReferenceScene, folder: Path) -> EffectLayer:
    """Fills the current project, which must be empty, and returns the effect layer.

    The terrain is copied into the folder, because GDAL writes statistics beside it.
    """
    project = QgsProject.instance()
    terrain = Path(shutil.copyfile(_TERRAIN, folder / _TERRAIN.name))
    add_terrain(project, terrain, _HEIGHT_COLORS, relief=1)
    kind = QgsWkbTypes.displayString(scene.shape.wkbType())
    source = QgsVectorLayer(f"{kind}?crs={project.crs().authid()}", "source", "memory")
    feature = QgsFeature()
    feature.setGeometry(scene.shape)
    source.dataProvider().addFeature(feature)
    source.updateExtents()
    return add_effect(source, scene.effect, **scene.settings)


def draw_view(scene: ReferenceScene) -> QImage:
    """Returns the 3D picture of a scene that has been added."""
    distance = scene.distance_m
    eye = (_X + 0.2 * distance, _Y - distance, _GROUND_M + 0.45 * distance)
    target = (_X, _Y, _GROUND_M + 0.08 * distance)
    return render(eye, target, _VIEW_SIZE, _TIME_S)


def draw_map(scene: ReferenceScene, layer: EffectLayer) -> QImage:
    """Returns the 2D map of the scene's effect alone."""
    settings = QgsMapSettings()
    settings.setLayers([layer])
    settings.setDestinationCrs(QgsProject.instance().crs())
    settings.setOutputSize(QSize(*_MAP_SIZE))
    settings.setExtent(QgsRectangle(_X, _Y, _X, _Y).buffered(0.6 * scene.distance_m))
    settings.setBackgroundColor(QColor(MAP_BACKGROUND))
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()
    return job.renderedImage()
