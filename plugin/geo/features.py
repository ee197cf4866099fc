"""Splits a vector layer's features into single, valid parts in the scene's CRS."""

from __future__ import annotations

from collections.abc import Iterator

from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsCsException,
    QgsFeature,
    QgsGeometry,
    QgsLineString,
    QgsMultiLineString,
    QgsPoint,
    QgsWkbTypes,
)

from ..messages import FeatureProblems, tr

GeometryTypes = tuple[Qgis.GeometryType, ...]
ANY_GEOMETRY = (Qgis.GeometryType.Point, Qgis.GeometryType.Line, Qgis.GeometryType.Polygon)
_PLAIN_TYPES = {
    QgsPoint: Qgis.GeometryType.Point,
    QgsLineString: Qgis.GeometryType.Line,
    QgsMultiLineString: Qgis.GeometryType.Line,
}


def feature_parts(
    feature: QgsFeature,
    kinds: GeometryTypes,
    to_scene: QgsCoordinateTransform,
    problems: FeatureProblems,
    keeps_faces: bool = False,
) -> list[QgsGeometry]:
    """Returns the feature's parts of these kinds, and records why any is left out.

    Curves become segments, and invalid polygons are mended.

    With keeps_faces, polygons with a Z are the faces of one solid, and come whole and unmended.
    """
    geometry = feature.geometry()
    shape = geometry.constGet()
    if shape is None or shape.isEmpty():
        problems.add(
            tr("Left out: it has no geometry, or its coordinates cannot be read."), feature.id()
        )
        return []
    # Most features are plain. Their class is quicker to ask for than their type.
    plain_type = _PLAIN_TYPES.get(type(shape))
    if plain_type is None and (
        QgsWkbTypes.isCurvedType(geometry.wkbType()) or shape.hasCurvedSegments()
    ):
        # convertToStraightSegment() would leave a geometry with no arc in its curved type.
        geometry = QgsGeometry(shape.segmentize())
    if shape.isMeasure():
        geometry.get().dropMValue()
    try:
        if to_scene.isValid():
            geometry.transform(to_scene)
        placed = geometry.boundingBox().isFinite()
    except QgsCsException:
        placed = False
    if not placed:
        problems.add(tr("Left out: the position lies outside the map's CRS."), feature.id())
        return []
    if plain_type in kinds:
        if not isinstance(shape, QgsMultiLineString):
            return [geometry]
        return [part for part in geometry.asGeometryCollection() if not part.isEmpty()]
    if keeps_faces and geometry.type() == Qgis.GeometryType.Polygon and _has_heights(geometry):
        return list(geometry.coerceToType(Qgis.WkbType.MultiPolygonZ))
    # This comes after the transform, as a ring across 180° may be valid only in the scene's CRS.
    if geometry.type() == Qgis.GeometryType.Polygon and not geometry.isGeosValid():
        geometry = geometry.makeValid()
        kinds = tuple(kind for kind in kinds if kind == Qgis.GeometryType.Polygon)
    parts = list(single_parts(geometry, kinds))
    if not parts:
        problems.add(
            tr("Left out: the geometry has collapsed or is of another type."), feature.id()
        )
    return parts


def _has_heights(geometry: QgsGeometry) -> bool:
    """Returns whether any Z is not 0. Many files write 0 only as their format wants a Z."""
    box = geometry.boundingBox3D()
    return bool(geometry.constGet().is3D() and (box.zMinimum() or box.zMaximum()))


def single_parts(geometry: QgsGeometry, kinds: GeometryTypes) -> Iterator[QgsGeometry]:
    """Yields the geometry's parts of these kinds, also from collections within it."""
    if geometry.isMultipart():
        for part in geometry.asGeometryCollection():
            yield from single_parts(part, kinds)
    elif geometry.type() in kinds and not geometry.isEmpty():
        yield geometry
