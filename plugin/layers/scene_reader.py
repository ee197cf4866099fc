"""Reads the one feature of an effect that has no source layer."""

from __future__ import annotations

from collections.abc import Iterator

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsRectangle,
)

from ..core.context import BuildContext
from .reader import FeatureReader

_FLAT_GROUND_M = 5000.0  # Without a terrain, the feature reaches this far.


class SceneReader(FeatureReader):
    """Reads one feature: the terrain's extent or, on flat ground, a box amid the CRS's area."""

    def _shapes(
        self, context: BuildContext, request: QgsFeatureRequest
    ) -> Iterator[tuple[QgsFeature, list[QgsGeometry]]]:
        extent = context.terrain_extent() or context.grown(_middle_of_crs(context), _FLAT_GROUND_M)
        yield QgsFeature(0), [QgsGeometry.fromRect(extent)]


def _middle_of_crs(context: BuildContext) -> QgsRectangle:
    area, degrees = context.crs.bounds(), QgsCoordinateReferenceSystem("EPSG:4326")
    if area.isEmpty():  # A CRS of the user's own names no area.
        return QgsRectangle(0, 0, 0, 0)
    to_scene = QgsCoordinateTransform(degrees, context.crs, context.transform_context)
    middle = to_scene.transform(area.center())
    return QgsRectangle(middle, middle)
