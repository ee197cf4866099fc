"""Interpolates the values of a mesh's vertices or faces to a grid."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ..arrays import Array
from .frames import transform_points
from .triangle_heights import triangle_heights


class MeshFaces(NamedTuple):
    """A mesh's faces, cut into triangles."""

    vertices: Array  # rows of x, y and z
    triangles: Array  # rows of three vertices' indices
    faces: Array  # the index of each triangle's face


class MeshSampler:
    """Knows the triangle under each texel of a grid, whose first row is the southern one."""

    def __init__(
        self,
        mesh: MeshFaces,
        to_scene: QgsCoordinateTransform,
        bounds: QgsRectangle,
        shape: tuple[int, int],
    ) -> None:
        corners = transform_points(to_scene, mesh.vertices[:, :2])[mesh.triangles]
        numbers = np.arange(len(corners))[:, None].repeat(3, axis=1)
        found = triangle_heights(np.dstack([corners, numbers]), bounds, shape)[::-1]
        self._is_covered = np.isfinite(found)
        under = found[self._is_covered].round().astype(np.int32)
        cell = (bounds.width() / shape[1], bounds.height() / shape[0])
        centres = (np.argwhere(self._is_covered)[:, ::-1] + 0.5) * cell
        centres += (bounds.xMinimum(), bounds.yMinimum())
        first, second, third = ((corners[under, n] - centres) @ (1, 1j) for n in range(3))
        # A corner weighs as much as the area that the other two span with the texel's centre.
        pairs = ((second, third), (third, first), (first, second))
        areas = np.column_stack([np.abs((one.conj() * other).imag) for one, other in pairs]) + 1e-12
        self._weights = (areas / areas.sum(axis=1, keepdims=True)).astype(np.float32)
        self._vertices = mesh.triangles[under].astype(np.int32)
        self._faces = mesh.faces[under].astype(np.int32)
        self.nbytes = 3 * self._weights.nbytes

    def sample(self, values: Array, is_active: Array, on_faces: bool) -> Array:
        """Returns the value at each texel, or NaN off the mesh and on a face that is not in use."""
        found = values[self._faces] if on_faces else (values[self._vertices] * self._weights).sum(1)
        if len(is_active):
            found[~is_active[self._faces]] = np.nan
        texels = np.full(self._is_covered.shape, np.nan, values.dtype)
        texels[self._is_covered] = found
        return texels
