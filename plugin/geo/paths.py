"""Converts geometries to arrays of vertices."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ..arrays import Array
from .frames import line_vertices


def paths_of(shape: QgsGeometry) -> list[Array]:
    """Returns a point, a line or a polygon's rings as rows of x, y and z. The z may be NaN."""
    inner = shape.constGet()
    if shape.type() == Qgis.GeometryType.Point:
        return [np.array([[inner.x(), inner.y(), inner.z()]])]
    lines = [inner]
    if shape.type() == Qgis.GeometryType.Polygon:
        lines = [inner.exteriorRing(), *map(inner.interiorRing, range(inner.numInteriorRings()))]
    paths = [line_vertices(line, 3) for line in lines]
    return paths if inner.is3D() else [np.insert(path, 2, np.nan, axis=1) for path in paths]


def evenly_spaced(path: Array, count: int) -> Array:
    """Returns `count` evenly spaced points along a path, from its start to its end."""
    along = np.append(0, np.linalg.norm(np.diff(path[:, :2], axis=0), axis=1).cumsum())
    wanted = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(wanted, along, axis) for axis in path.T])


def segments_of(path: Array) -> Array:
    """Returns each pair of neighbouring vertices."""
    return np.stack([path[..., :-1, :], path[..., 1:, :]], axis=-2)
