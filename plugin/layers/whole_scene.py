"""Stands in for the source of an effect that covers the whole scene and has no source layer."""

from __future__ import annotations

from qgis.core import QgsMapLayer, QgsVectorLayer

from ..messages import tr

WHOLE_SCENE_ID = "effects3d_whole_scene"  # A project stores it in place of a source layer's id.


def stand_in_layer() -> QgsVectorLayer:
    """Returns an empty layer that never joins a project. Expressions take it as their layer."""
    layer = QgsVectorLayer("Polygon?crs=EPSG:4326", tr("The whole scene"), "memory")
    layer.setCustomProperty(WHOLE_SCENE_ID, True)
    return layer


def is_stand_in(layer: QgsMapLayer) -> bool:
    return bool(layer.customProperty(WHOLE_SCENE_ID, False))
