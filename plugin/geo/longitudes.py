"""Handles longitudes that wrap, so that 190° east is 170° west."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry

from ..arrays import Array


def wrap_offset_deg(middle_deg: float | Array, longitudes_deg: Any) -> Any:
    """Returns the multiples of 360° that bring longitudes nearest to a middle one."""
    return 360 * np.round((middle_deg - longitudes_deg) / 360)


def middle_of(longitudes_deg: Array) -> float:
    """Returns the middle of the shortest arc that holds them all, between -180° and 180°."""
    ordered = np.sort(longitudes_deg.ravel() % 360)
    gaps = np.diff(ordered, append=ordered[0] + 360)
    widest = gaps.argmax()
    return float((ordered[widest] + gaps[widest] / 2) % 360 - 180)


def area_of_use_middle_deg(crs: QgsCoordinateReferenceSystem) -> float | None:
    """Returns the middle longitude of the area that a CRS is meant for, if it names one."""
    area = crs.bounds()
    if area.isNull() or not area.height():
        return None
    width = (area.xMaximum() - area.xMinimum()) % 360 or 360  # it may span the antimeridian
    return float((area.xMinimum() + width / 2 + 180) % 360 - 180)


def moved_near(geometry: QgsGeometry, middle_deg: float) -> QgsGeometry:
    """Returns a geometry in degrees, moved by whole turns toward a middle longitude."""
    box, moved = geometry.boundingBox(), QgsGeometry(geometry)
    # A box around most of the world has edges as long as one across the antimeridian, but is tall.
    if 180 < box.width() < 360 and box.height() < 90:
        vertices = list(geometry.vertices())
        longitudes_deg = np.array([vertex.x() for vertex in vertices])
        if np.abs(np.diff(longitudes_deg)).max() > 180 and np.abs(longitudes_deg).min() > 90:
            # It crosses the antimeridian, where its longitudes jump.
            middle_deg = 180 + wrap_offset_deg(middle_deg, 180)
            for index, vertex in enumerate(vertices):
                moved.moveVertex(
                    vertex.x() + wrap_offset_deg(middle_deg, vertex.x()), vertex.y(), index
                )
            return moved
    moved.translate(wrap_offset_deg(middle_deg, box.center().x()), 0)
    return moved
