"""Interpolates between two geometries, for a feature that changes shape over time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsLineString, QgsPoint, QgsPolygon

from ..arrays import Array
from .features import single_parts
from .paths import evenly_spaced, paths_of

_FEWEST_VERTICES, _MOST_VERTICES = 128, 4096
# The Structure method keeps the places where a ring overlaps itself, but needs GEOS 3.10.
_HAS_STRUCTURE_METHOD = (Qgis.geosVersionMajor(), Qgis.geosVersionMinor()) >= (3, 10)
_MENDING = (
    Qgis.MakeValidMethod.Structure if _HAS_STRUCTURE_METHOD else Qgis.MakeValidMethod.Linework
)


def morphed(
    first: Sequence[QgsGeometry], second: Sequence[QgsGeometry], share: float
) -> list[QgsGeometry]:
    """Returns the parts at a share of the way from the first shape to the second.

    If the parts do not pair off, the first ones move without changing shape.
    """
    is_same = [each.asWkb() for each in first] == [each.asWkb() for each in second]
    if is_same or not first or not second:
        return list(first)
    kinds = [[(each.type(), each.isMultipart()) for each in parts] for parts in (first, second)]
    if kinds[0] == kinds[1] and not any(is_solid for _, is_solid in kinds[0]):
        return [part for pair in zip(first, second) for part in _between(*pair, share)]
    start, end = (
        QgsGeometry.collectGeometry(parts).boundingBox().center() for parts in (first, second)
    )
    moved = [QgsGeometry(each) for each in first]
    for each in moved:
        each.translate(share * (end.x() - start.x()), share * (end.y() - start.y()))
    return moved


def _between(first: QgsGeometry, second: QgsGeometry, share: float) -> list[QgsGeometry]:
    is_area = first.type() == Qgis.GeometryType.Polygon
    starts, ends = (
        paths_of(each.forcePolygonClockwise() if is_area else each) for each in (first, second)
    )
    paths = [_path_between(start, end, share, is_area) for start, end in zip(starts, ends)]
    if first.type() == Qgis.GeometryType.Point:
        return [QgsGeometry(QgsPoint(*paths[0][0].tolist()))]
    lines = [
        QgsLineString(*(path if np.isfinite(path).all() else path[:, :2]).T.tolist())
        for path in paths
    ]
    if not is_area:
        return [QgsGeometry(lines[0])]
    polygon = QgsPolygon()
    polygon.setExteriorRing(lines[0])
    for hole in lines[1:]:
        polygon.addInteriorRing(hole)
    mended = QgsGeometry(polygon).makeValid(_MENDING)
    return list(single_parts(mended, (Qgis.GeometryType.Polygon,)))


def _path_between(start: Array, end: Array, share: float, closed: bool) -> Array:
    if len(start) != len(end):
        count = int(np.clip(2 * max(len(start), len(end)), _FEWEST_VERTICES, _MOST_VERTICES))
        start, end = evenly_spaced(start, count), evenly_spaced(end, count)
    if closed:  # The second ring is started at the vertex where it best matches the first.
        first, second = (
            np.fft.fft((ring[:-1, :2] - ring[:-1, :2].mean(axis=0)) @ (1, 1j))
            for ring in (start, end)
        )
        turned = np.roll(end[:-1], -np.fft.ifft(first.conj() * second).real.argmax(), axis=0)
        end = np.vstack([turned, turned[:1]])
    return np.asarray(start + share * (end - start))
