"""Tells whether a saved file still puts a point where it was."""

from __future__ import annotations

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsPointXY,
    QgsUnitTypes,
)

_TOLERANCE_M = 0.25  # MapInfo rounds degrees to about 0.1 m.


def is_same_place(
    point: QgsPointXY,
    crs: QgsCoordinateReferenceSystem,
    saved: QgsPointXY,
    saved_crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext | None = None,
) -> bool:
    """Returns whether two points are one place. Formats may rename or change the CRS."""
    if crs.isValid() and not saved_crs.isValid():
        return False
    back = QgsCoordinateTransform(saved_crs, crs, context or QgsCoordinateTransformContext())
    try:
        distance = point.distance(back.transform(saved))
    except QgsCsException:
        return False
    unit_m = QgsUnitTypes.fromUnitToUnitFactor(crs.mapUnits(), Qgis.DistanceUnit.Meters)
    return bool(distance * unit_m <= _TOLERANCE_M)
