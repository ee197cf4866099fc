"""Starts a camera effect from its layer's own fields, among the buildings that the scene shows."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis, QgsProject, QgsVectorLayer

from ...core.survey import Survey
from ...layers.storage import effect_layers


def starting_values(survey: Survey) -> dict[str, Any]:
    """Takes the fields that OpenStreetMap and camera schedules commonly have."""
    return {
        "heading_deg": survey.field(
            "heading_deg", "camera:direction", "direction", "heading", "azimuth", "bearing", "yaw"
        ),
        "tilt_deg": survey.field("tilt_deg", "camera:angle", "tilt"),
        "height_m": survey.field("height_m", "height_ft", "mount_height", "height"),
        "kind": survey.field("camera:type"),
        "fov_deg": survey.field("fov_deg", "hfov", "fov"),
        "focal_mm": survey.field("focal_mm", "focal_length", "focal_length_mm"),
        "buildings": _buildings(QgsProject.instance()),
    }


def _buildings(project: QgsProject) -> QgsVectorLayer | None:
    """Returns the polygons that stand as solids in 3D, if just one shown layer does."""
    shown = project.layerTreeRoot().checkedLayers()
    solid = {layer for layer in shown if layer.renderer3D() is not None}
    solid |= {
        effect.source_layer()
        for effect in effect_layers(project)
        if effect in shown and effect.effect_style().effect_name == "model"
    }
    found = [
        layer
        for layer in solid
        if isinstance(layer, QgsVectorLayer) and layer.geometryType() == Qgis.GeometryType.Polygon
    ]
    return found[0] if len(found) == 1 else None
