"""Turns the faces of buildings into triangles, and finds the edges that a wireframe draws."""

from __future__ import annotations

from typing import Callable

import numpy as np
from qgis.core import QgsGeometry, QgsPolygon, QgsTessellator

from ...arrays import Array
from ...geo.paths import paths_of, segments_of
from ...geo.polygons import triangles

# QGIS's tessellator cannot be cancelled, and its time grows with the square of a face's vertices.
MOST_TESSELLATED_VERTICES = 20_000
_TO_NORTH = np.array([1, -1, 1], np.float32)  # The tessellator's third axis points south.
_KEY_STEPS_PER_M = 250.0
_KEY_WEIGHTS = (1, 0.7548776662e-3, 0.5698402910e3)  # They hash x, y and z into one number.
_COPLANAR_COSINE = 0.9995


def has_oversized_face(shape: QgsGeometry) -> bool:
    """Returns whether a face is too large for the tessellator, and is not level either."""
    return _is_large(shape.constGet()) and any(
        _is_large(face) and face.boundingBox3D().depth() > 0 for face in shape.constParts()
    )


def face_triangles(
    shape: QgsGeometry, extrusion_m: float, check_canceled: Callable[[], None] = lambda: None
) -> Array:
    """Returns the triangles (n, 3, 3) of a shape in metres, with walls if it is extruded.

    The shape must have no oversized face.
    """
    tessellator, large = QgsTessellator(0.0, 0.0, False), []
    for face in shape.constParts():
        check_canceled()
        if _is_large(face):
            large.append(_level_face(QgsGeometry(face.clone()), extrusion_m, check_canceled))
        else:
            tessellator.addPolygon(face, extrusion_m)
    small = np.array(tessellator.data(), np.float32).reshape(-1, 3, 3)[..., [0, 2, 1]] * _TO_NORTH
    return np.concatenate([small, *large]) if large else small


def _is_large(face: QgsPolygon) -> bool:
    return bool(face.nCoordinates() > MOST_TESSELLATED_VERTICES)


def _level_face(face: QgsGeometry, extrusion_m: float, check_canceled: Callable[[], None]) -> Array:
    """Returns a level face's triangles, raised by the extrusion, and the walls under them."""
    base_m = np.nan_to_num(face.vertexAt(0).z())
    found = [np.insert(triangles(face, check_canceled), 2, base_m + extrusion_m, axis=2)]
    if extrusion_m:
        rings = paths_of(face.forcePolygonCounterClockwise())
        check_canceled()
        edges = np.concatenate([segments_of(ring) for ring in rings])
        walls = edges[:, [0, 1, 1, 0, 1, 0]]
        walls[..., 2] = base_m + extrusion_m * np.array([0, 0, 1, 0, 1, 1])
        found.append(walls.reshape(-1, 3, 3))
    return np.concatenate(found).astype(np.float32)


def crease_edges(corners: Array, owners: Array, check_canceled: Callable[[], None]) -> Array:
    """Returns whether the edge opposite each corner outlines a face, as an array (n, 3).

    An edge does not if it lies between two triangles of one owner that are in one plane.
    """
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-20
    # An edge is known by the sum of its ends, which is the same in both of its triangles.
    sums = np.roll(corners, 1, axis=1) + np.roll(corners, -1, axis=1)
    keys, owners = (np.round(sums * _KEY_STEPS_PER_M) @ _KEY_WEIGHTS).ravel(), owners.repeat(3)
    check_canceled()
    order = np.lexsort((keys, owners))
    check_canceled()
    first, second = order[:-1], order[1:]
    shared = (keys[first] == keys[second]) & (owners[first] == owners[second])
    first, second = first[shared], second[shared]
    flat = np.abs((normals[first // 3] * normals[second // 3]).sum(axis=1)) > _COPLANAR_COSINE
    is_crease = np.ones(len(keys), bool)
    is_crease[first[flat]] = is_crease[second[flat]] = False
    return is_crease.reshape(-1, 3)
