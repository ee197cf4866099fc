"""Reads the mesh of one of QGIS's terrain tiles, and draws another in its place.

QGIS's own buffers are never changed. Picking and measuring read them, and so stay as they were.
"""

from __future__ import annotations

import math

import numpy as np
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QByteArray, QObject

from ...arrays import Array
from ..tile_mesh import FLOATS_PER_VERTEX, Mesh, TileMesh
from .fallback.node_types import cpp_name
from .host import Y_UP
from .qml import NodeFactory, delete, fill_buffer, matrix_of, read_buffer

_INDEX_ATTRIBUTE = 1
_NO_CULLING, _BACK_FACES = 0, 0x0405


class Tile:
    """The nodes of a tile that QGIS has made from a grid of heights."""

    def __init__(self, entity: QObject, factory: NodeFactory) -> None:
        """Raises ValueError for another kind of tile, such as a flat one or a mesh."""
        self.entity, self._factory = entity, factory
        nodes = entity.findChildren(QObject)
        attributes = [node for node in nodes if node.inherits(cpp_name("Attribute"))]
        self._indexed = [one for one in attributes if _is_index(one)]
        self._others = [one for one in attributes if not _is_index(one)]
        self._cull_states = [node for node in nodes if node.inherits("Qt3DRender::QCullFace")]
        self.transforms = list(filter(None, map(_transform_of, (entity.parent(), entity))))
        self._placement: tuple[float, Array] | None = None
        if not any("DemTerrainTile" in node.metaObject().className() for node in nodes):
            raise ValueError("This tile is no grid of heights.")
        self._original = [node for node in nodes if node.inherits(cpp_name("Buffer"))]
        self._counts = [each[0].property("count") for each in (self._others, self._indexed)]
        vertices, indices = map(read_buffer, self._original)
        side = math.isqrt(self._counts[0])
        self.mesh = TileMesh(
            np.frombuffer(vertices, np.float32).reshape(side, side, FLOATS_PER_VERTEX),
            np.frombuffer(indices, np.uint32),
            1 if Y_UP else 2,
        )
        self._buffers: list[QObject] = []
        self.drawn: Mesh | None = None  # It is None while QGIS's own mesh is drawn.

    def placement(self) -> tuple[float, Array]:
        """Returns the scale and the offset that take the tile's coordinates to the world's."""
        if self._placement is None:
            matrix = np.eye(4)
            for transform in self.transforms:
                matrix = matrix @ matrix_of(transform, "matrix")
            self._placement = float(matrix[0, 0]), matrix[:3, 3]
        return self._placement

    def forget_placement(self) -> None:
        """Call it when one of the transforms has changed."""
        self._placement = None

    def draw(self, mesh: Mesh) -> None:
        if not self._buffers:
            self._buffers = [self._factory.create("Data", self.entity) for _ in self._original]
        for buffer, values in zip(self._buffers, (mesh.vertices, mesh.triangles)):
            fill_buffer(buffer, QByteArray(values.tobytes()))
        self._point_at(self._buffers, [len(mesh.vertices), mesh.triangles.size])
        self.drawn = mesh

    def cull_back_faces(self, culls: bool) -> None:
        for state in self._cull_states:
            state.setProperty("mode", _BACK_FACES if culls else _NO_CULLING)

    def restore(self) -> None:
        """Draws QGIS's own mesh again."""
        nodes = (*self._original, *self._others, *self._indexed, *self._cull_states)
        if not any(map(sip.isdeleted, nodes)):
            self._point_at(self._original, self._counts)
            self.cull_back_faces(False)
        while self._buffers:
            delete(self._buffers.pop())

    def _point_at(self, buffers: list[QObject], counts: list[int]) -> None:
        for attributes, buffer, count in zip((self._others, self._indexed), buffers, counts):
            for attribute in attributes:
                attribute.setProperty("buffer", buffer)
                attribute.setProperty("count", count)


def _is_index(attribute: QObject) -> bool:
    kind = attribute.property("attributeType")
    return bool(getattr(kind, "value", kind) == _INDEX_ATTRIBUTE)


def _transform_of(entity: QObject) -> QObject | None:
    return next((one for one in entity.children() if one.inherits("Qt3DCore::QTransform")), None)
