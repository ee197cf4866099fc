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

Kinds = tuple[Qgis.GeometryType, ...]
ANY_GEOMETRY = (Qgis.GeometryType.Point, Qgis.GeometryType.Line, Qgis.GeometryType.Polygon)


def feature_parts(
    feature: QgsFeature,
    kinds: Kinds,
    to_scene: QgsCoordinateTransform,
    problems: FeatureProblems,
) -> Iterator[QgsGeometry]:
    """Its parts of these kinds. Curves become segments and invalid polygons are mended."""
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
    if geometry.type() == Qgis.GeometryType.Polygon and not geometry.isGeosValid():
        geometry = geometry.makeValid()
        kinds = tuple(kind for kind in kinds if kind == Qgis.GeometryType.Polygon)
    parts = list(_single_parts(geometry, kinds))
    if not parts:
        problems.add(
            tr("Left out: the geometry has collapsed or is of another type."), feature.id()
        )
    yield from parts


def _single_parts(geometry: QgsGeometry, kinds: Kinds) -> Iterator[QgsGeometry]:
    if geometry.isMultipart():
        for part in geometry.asGeometryCollection():
            yield from _single_parts(part, kinds)
    elif geometry.type() in kinds and not geometry.isEmpty():
        yield geometry
