"""A vector layer's features as single, valid parts in the scene's CRS."""

from __future__ import annotations

from collections.abc import Iterator

from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsCsException,
    QgsFeature,
    QgsGeometry,
)

from ..messages import FeatureProblems, tr


def feature_parts(
    feature: QgsFeature,
    kind: Qgis.GeometryType,
    to_scene: QgsCoordinateTransform,
    problems: FeatureProblems,
) -> Iterator[QgsGeometry]:
    """The feature's parts of one kind. Curves become segments and invalid polygons are mended."""
    geometry = feature.geometry()
    if geometry.isNull() or geometry.isEmpty():
        return
    geometry.convertToStraightSegment()
    geometry.get().dropMValue()
    try:
        if to_scene.isValid():
            geometry.transform(to_scene)
        placed = geometry.boundingBox().isFinite()
    except QgsCsException:
        placed = False
    if not placed:
        problems.add(tr("Left out: the position lies outside the map's CRS."), feature.id())
        return
    # Only now, as a ring across the antimeridian may be whole in the scene's CRS alone.
    if kind == Qgis.GeometryType.Polygon and not geometry.isGeosValid():
        geometry = geometry.makeValid()
    parts = list(_single_parts(geometry, kind))
    if not parts:
        problems.add(
            tr("Left out: the geometry has collapsed or is of another type."), feature.id()
        )
    yield from parts


def _single_parts(geometry: QgsGeometry, kind: Qgis.GeometryType) -> Iterator[QgsGeometry]:
    if geometry.isMultipart():
        for part in geometry.asGeometryCollection():
            yield from _single_parts(part, kind)
    elif geometry.type() == kind and not geometry.isEmpty():
        yield geometry
