"""Reads quantized-mesh terrain, whose tiles QGIS finds, downloads and caches."""

from __future__ import annotations

import math
import struct
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from qgis.core import (
    QgsBox3D,
    QgsFeedback,
    QgsOrientedBox3D,
    QgsRectangle,
    QgsTiledSceneLayer,
    QgsTiledSceneRequest,
    QgsTiledSceneTile,
)

from ..arrays import Array
from ..threads import in_parallel
from .pyramid import Loaded, Pyramid, Tile
from .tile_contents import tile_content
from .triangle_heights import triangle_heights

_DEEPEST_ZOOM = 17
_CELLS_PER_MESH = 128  # on a side; a mesh has about half as many vertices
_MESHES_PER_TILE = 4  # on a side
_HEADER = struct.Struct("<24x2f56xI")  # the lowest and highest height, and the count of vertices
_STEPS = 32767
_ANY_HEIGHT_M = 20_000.0
_HALF_WORLD = math.pi * 6_378_137  # in Web Mercator


class QuantizedMesh(Pyramid):
    """A layer's meshes as tiles of cells. Where a zoom is not offered, a coarser one stands in."""

    side = _CELLS_PER_MESH * _MESHES_PER_TILE
    coarsest_level = last_probed_level = _DEEPEST_ZOOM - 2
    detail_m = 20.0

    def __init__(self, layer: QgsTiledSceneLayer) -> None:
        self.name, self.crs, self.extent = layer.name(), layer.crs(), layer.extent()
        self._index = layer.dataProvider().index()
        east, north = (180.0, 90.0) if self.crs.isGeographic() else (_HALF_WORLD, _HALF_WORLD)
        self.corner, self.cell = (-east, north), 2 * north / 2**_DEEPEST_ZOOM / _CELLS_PER_MESH
        # QGIS halves this error at each zoom, and its root lies one above zoom 0.
        self._root_error = self._index.getTile(self._index.rootTile().id()).geometricError()
        self.key = (layer.providerType(), layer.source())

    def serves(self, tile: Tile, feedback: QgsFeedback) -> bool:
        meshes = self._meshes(self.bounds(tile), _DEEPEST_ZOOM - tile.level)
        return any(_bounds(mesh).width() < self.span(tile.level) / 3 for mesh in meshes)

    def load(self, tiles: Sequence[Tile], feedback: QgsFeedback) -> Iterator[Loaded]:
        return (self._load(tile, feedback) for tile in tiles)

    def _load(self, tile: Tile, feedback: QgsFeedback) -> Loaded:
        bounds, shape = self.bounds(tile), (self.side, self.side)
        heights_m, is_open = np.full(shape, np.nan, np.float32), np.ones(shape, bool)
        missing: set[Hashable] = set()

        def download(mesh: QgsTiledSceneTile) -> bytes:
            return bytes(tile_content(self._index, mesh, feedback))

        for zoom in range(_DEEPEST_ZOOM - tile.level, -1, -1):
            meshes = self._meshes(bounds, zoom)
            meshes = [mesh for mesh in meshes if is_open[self._part(bounds, mesh)[0]].any()]
            for mesh, content in zip(meshes, in_parallel(download, meshes, math.inf)):
                (cells, part), box = self._part(bounds, mesh), _bounds(mesh)
                try:
                    triangles = decode(content) * (box.width(), box.height(), 1)
                except (struct.error, ValueError, IndexError):
                    missing.add(mesh.id())
                else:
                    triangles += (box.xMinimum(), box.yMinimum(), 0)
                    values = triangle_heights(triangles, part, is_open[cells].shape)
                    np.copyto(heights_m[cells], values, where=is_open[cells])
                is_open[cells] = False
            if not is_open.any():
                break
        return Loaded(tile, heights_m, frozenset(missing))

    def _meshes(self, bounds: QgsRectangle, zoom: int) -> list[QgsTiledSceneTile]:
        """Returns the meshes that are offered at a zoom, or at the deepest if that is less."""
        request, inner = QgsTiledSceneRequest(), bounds.buffered(-self.cell / 2)
        box = QgsBox3D(inner, -_ANY_HEIGHT_M, _ANY_HEIGHT_M)
        request.setFilterBox(QgsOrientedBox3D.fromBox3D(box))
        request.setRequiredGeometricError(1.5 * self._root_error / 2 ** (zoom + 1))
        return [self._index.getTile(number) for number in self._index.getTiles(request)]

    def _part(
        self, bounds: QgsRectangle, mesh: QgsTiledSceneTile
    ) -> tuple[tuple[slice, slice], QgsRectangle]:
        """Returns the cells of a tile that a mesh covers, and their bounds."""
        part, cell = bounds.intersect(_bounds(mesh)), bounds.width() / self.side
        top, bottom = (
            round((bounds.yMaximum() - y) / cell) for y in (part.yMaximum(), part.yMinimum())
        )
        left, right = (
            round((x - bounds.xMinimum()) / cell) for x in (part.xMinimum(), part.xMaximum())
        )
        return (slice(top, bottom), slice(left, right)), part


def _bounds(mesh: QgsTiledSceneTile) -> QgsRectangle:
    return mesh.boundingVolume().box().extent().toRectangle()


def decode(content: bytes) -> Array:
    """Returns a tile's triangles (n, 3, 3), as shares of its width and height, and metres.

    QGIS's own decoder is not open to Python.
    """
    lowest_m, highest_m, count = _HEADER.unpack_from(content)
    zigzag = np.frombuffer(content, "<u2", 3 * count, _HEADER.size).reshape(3, count).astype(int)
    shares = np.cumsum((zigzag >> 1) ^ -(zigzag & 1), axis=1).T / _STEPS
    vertices = shares * (1, 1, highest_m - lowest_m) + (0, 0, lowest_m)
    index_type = np.dtype("<u4" if count > 2**16 else "<u2")
    start = _HEADER.size + 6 * count
    start += -start % index_type.itemsize
    (triangles,) = struct.unpack_from("<I", content, start)
    codes = np.frombuffer(content, index_type, 3 * triangles, start + 4).astype(int)
    # An index is stored as its distance below the next new one, which a 0 uses up.
    indices = (np.cumsum(codes == 0) - (codes == 0) - codes).astype(index_type)
    return np.asarray(vertices[indices.reshape(-1, 3)])
