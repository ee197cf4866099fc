"""Starts a model effect from its layer's own fields."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis

from ...core.survey import Survey

_HEIGHT_FIELDS = ("height", "height_m", "height_ft", "building:height", "hoehe", "höhe", "hauteur")


def starting_values(survey: Survey) -> dict[str, Any]:
    """Gives footprints their heights, and points their files, sizes and headings."""
    if survey.geometry != Qgis.GeometryType.Point:
        # A layer that QGIS extrudes is as high as its 3D symbol, and 3D polygons as their Z.
        is_solid = survey.source.renderer3D() is not None or survey.spots[:, 2].any()
        return {} if is_solid else {"extrusion_m": survey.field("extrusion_m", *_HEIGHT_FIELDS)}
    return {
        "file": survey.field("gltf", "glb", "model_file"),
        "size_m": survey.field("size_m", *_HEIGHT_FIELDS),
        "heading_deg": survey.field("heading_deg", "heading", "bearing", "azimuth"),
    }
