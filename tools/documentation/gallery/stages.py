"""The places that several of the gallery's scenes share."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from harness import scenes
from qgis._3d import QgsPhongMaterialSettings, QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import (
    Qgis,
    QgsGeometry,
    QgsNullSymbolRenderer,
    QgsProject,
    QgsProperty,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect, set_sky, set_wind


def add_buildings(path: Path, height_m: float, diffuse: str, ambient: str) -> QgsVectorLayer:
    layer, symbol, material = (
        QgsVectorLayer(str(path)),
        QgsPolygon3DSymbol(),
        QgsPhongMaterialSettings(),
    )
    material.setDiffuse(QColor(diffuse))
    material.setAmbient(QColor(ambient))
    material.setSpecular(QColor("black"))
    symbol.setMaterialSettings(material)
    symbol.setExtrusionHeight(height_m)
    symbol.setAltitudeClamping(Qgis.AltitudeClamping.Terrain)
    symbol.setAltitudeBinding(Qgis.AltitudeBinding.Centroid)
    layer.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    layer.setRenderer(QgsNullSymbolRenderer())
    return QgsProject.instance().addMapLayer(layer)


def open_lakes(wind_m_s: float) -> tuple[Any, Any]:
    """Returns an eye and a target that look south along the Achensee."""
    scenes.open_karwendel()
    lakes = QgsVectorLayer(str(scenes.KARWENDEL.with_name("karwendel_lakes.gpkg")))
    add_effect(
        lakes, "water", preset="clear_lake", clarity_m=2.5, level_m=QgsProperty.fromField("level_m")
    )
    set_wind(speed_m_s=wind_m_s)
    across = QgsGeometry.fromWkt(scenes.box(703_000, 5_262_170, 707_000, 5_262_270))
    x = lakes.getFeature(4).geometry().intersection(across).centroid().asPoint().x()
    return (x, 5_262_220, 1000), (x - 350, 5_258_220, 1000)


def open_plain(color: str) -> tuple[float, float]:
    scenes.new_project()
    x, y = 500_000, 5_500_000
    scenes.plain(QgsRectangle(x, y, x, y).buffered(9000), scenes.KARWENDEL_CRS, color)
    set_sky()
    return x, y
