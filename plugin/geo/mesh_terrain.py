"""Reads a mesh layer as a terrain."""

from __future__ import annotations

import math

import numpy as np
from qgis.core import QgsMesh, QgsMeshLayer, QgsProviderRegistry, QgsRectangle

from ..arrays import Array
from ..cache import cached, file_stamp
from ..messages import EffectError, tr
from .height_units import HeightSettings, layer_height_unit
from .mesh_sampling import MeshFaces
from .terrain_base import GriddedTerrain
from .triangle_heights import triangle_heights

_FEWEST_CELLS = 2**16


class MeshTerrain(GriddedTerrain):
    """The heights of a mesh's vertices, on a grid with about as many cells."""

    def __init__(self, layer: QgsMeshLayer, settings: HeightSettings) -> None:
        extent, vertices = layer.extent(), layer.dataProvider().vertexCount()
        if extent.isEmpty():
            extent = QgsRectangle(0, 0, 1, 1)  # It has no faces, so every cell is a void.
        spacing = math.sqrt(extent.area() / max(vertices, _FEWEST_CELLS))
        rows, columns = (math.ceil(side / spacing) for side in (extent.height(), extent.width()))
        super().__init__(extent, (rows, columns))
        self.name, self.crs = layer.name(), layer.crs()
        self._unit = layer_height_unit(layer, settings)
        self.unit_m, self.offset_m = self._unit.unit_m, self._unit.offset_m
        self._source = layer.providerType(), layer.source()
        path = QgsProviderRegistry.instance().decodeUri(*self._source).get("path")
        self._version = self._source, file_stamp(path) if path else None
        self.key = (self._version, self.crs.toWkt(), self._unit)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        if self._unit.error:
            raise EffectError(self._unit.error)
        triangles, low, high = cached(("mesh", self._version), self._triangles)
        is_near = (high >= (bounds.xMinimum(), bounds.yMinimum())).all(axis=1)
        is_near &= (low <= (bounds.xMaximum(), bounds.yMaximum())).all(axis=1)
        raw = triangle_heights(triangles[is_near], bounds, (height, width))
        return np.asarray(raw * np.float32(self.unit_m) + np.float32(self.offset_m))

    def _triangles(self) -> tuple[Array, Array, Array]:
        """Returns the faces as triangles, with the corners of each one's bounding box."""
        mesh = self.faces()
        triangles = mesh.vertices[mesh.triangles]
        return triangles, triangles[..., :2].min(axis=1), triangles[..., :2].max(axis=1)

    def faces(self) -> MeshFaces:
        """Reads the faces from a provider of its own, as the layer's follow the map's CRS."""
        provider, mesh = QgsProviderRegistry.instance().createProvider(*self._source), QgsMesh()
        if provider is None or not provider.isValid():
            raise EffectError(tr("“{layer}” cannot be read as numbers.").format(layer=self.name))
        provider.populateMesh(mesh)
        vertices = [(p.x(), p.y(), p.z()) for p in map(mesh.vertex, range(mesh.vertexCount()))]
        fans = [
            (face[0], second, third, number)
            for number, face in enumerate(map(mesh.face, range(mesh.faceCount())))
            for second, third in zip(face[1:], face[2:])
        ]
        rows = np.array(fans, int).reshape(-1, 4)
        return MeshFaces(np.reshape(vertices, (-1, 3)), rows[:, :3], rows[:, 3])
