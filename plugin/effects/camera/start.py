"""Starts a camera effect from its layer's own fields, among the buildings that the scene shows."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProject

from ...core.survey import Survey
from ...layers.surveys import solid_polygons


def starting_values(survey: Survey) -> dict[str, Any]:
    """Takes the fields that OpenStreetMap and camera schedules commonly have."""
    buildings = solid_polygons(QgsProject.instance())
    return {
        "heading_deg": survey.field(
            "heading_deg", "camera:direction", "direction", "heading", "azimuth", "bearing", "yaw"
        ),
        "tilt_deg": survey.field("tilt_deg", "camera:angle", "tilt"),
        "height_m": survey.field("height_m", "height_ft", "mount_height", "height"),
        "kind": survey.field("camera:type"),
        "fov_deg": survey.field("fov_deg", "hfov", "fov"),
        "focal_mm": survey.field("focal_mm", "focal_length", "focal_length_mm"),
        "buildings": buildings[0] if len(buildings) == 1 else None,
    }
