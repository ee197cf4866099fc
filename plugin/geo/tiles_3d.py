"""Reads the top of 3D Tiles, which QGIS finds, downloads and caches."""

from __future__ import annotations

import math
import struct
from functools import partial
from pathlib import Path

import numpy as np
from qgis.core import (
    Qgis,
    QgsCesiumUtils,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeedback,
    QgsOrientedBox3D,
    QgsRectangle,
    QgsTiledSceneLayer,
    QgsTiledSceneRequest,
    QgsTiledSceneTile,
)

from ..arrays import Array
from ..cache import cached, file_stamp
from ..messages import EffectError, tr
from ..sources.gltf.document import Document, Unsupported, extension
from ..sources.gltf.meshes import scene_triangles
from ..threads import in_parallel
from .frames import metres_per_unit, transform_points_3d
from .polygons import texel_centres
from .pyramid import check_canceled
from .surfaces import Surface
from .tile_contents import tile_content
from .triangle_heights import triangle_heights

_CELL_M = 0.5
_ERROR_CELLS = 2.0  # A tile is fine enough if its geometric error is within this many cells.
_MOST_CONTENTS = 1024  # under one tile of heights
_LOWEST_M, _HIGHEST_M = -500.0, 9000.0
# These turn the glTF reader's right, forward and up into a tile's axes, by the file's up axis.
_TO_TILE = {
    Qgis.Axis.Y: np.diag([-1, -1, 1]),
    Qgis.Axis.Z: np.array([[-1, 0, 0], [0, 0, 1], [0, 1, 0]]),
}


class Tiles3D(Surface):
    """The highest triangle over each cell, at the height at which QGIS draws it."""

    def __init__(
        self,
        layer: QgsTiledSceneLayer,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
    ) -> None:
        super().__init__(layer, crs, context)
        provider, heights = layer.dataProvider(), layer.elevationProperties()
        self._index, self._tiles_crs = provider.index(), provider.sceneCrs()
        self._scale, self._offset_m = heights.zScale(), heights.zOffset()
        self.cell = _CELL_M / metres_per_unit(crs)
        stamp = file_stamp(self._index.rootTile().baseUrl().toLocalFile())
        self.key = (layer.source(), stamp, self._scale, self._offset_m)

    def heights_m(
        self, bounds: QgsRectangle, side: int, feedback: QgsFeedback
    ) -> tuple[Array, list[str]]:
        heights_m, missing = np.full((side, side), np.nan, np.float32), []
        tiles = self._tiles(bounds, bounds.width() / side * metres_per_unit(self.crs), feedback)

        def read(tile: QgsTiledSceneTile) -> Array | None:
            key = ("3D tile", self.key, self.crs_key, tile.resources()["content"])
            try:
                return cached((*key, _matrix(tile).tobytes()), partial(self._read, tile, feedback))
            except (Unsupported, OSError, struct.error, ValueError, LookupError, TypeError):
                return None

        for tile, triangles in zip(tiles, in_parallel(read, tiles, math.inf)):
            check_canceled(feedback)
            if triangles is None:
                missing.append(tile.resources()["content"])
            else:
                own_m = triangle_heights(triangles, bounds, (side, side), keeps_peaks=True)
                np.fmax(heights_m, own_m, out=heights_m)
        return heights_m, missing

    def _tiles(
        self, bounds: QgsRectangle, cell_m: float, feedback: QgsFeedback
    ) -> list[QgsTiledSceneTile]:
        """Returns the tiles with content over the bounds, at the detail that the cells need."""
        box = self._box(bounds.intersect(self.extent))
        if box is None:
            return []
        request = QgsTiledSceneRequest()
        request.setFilterBox(box)
        request.setRequiredGeometricError(_ERROR_CELLS * cell_m)
        request.setFeedback(feedback)
        tiles = map(self._index.getTile, self._index.getTiles(request))
        found = [tile for tile in tiles if tile.resources().get("content")]
        if len(found) > _MOST_CONTENTS:
            text = tr("“{layer}” has more than {limit} tiles in one place. Take a smaller area.")
            raise EffectError(text.format(layer=self.name, limit=_MOST_CONTENTS))
        return found

    def _box(self, bounds: QgsRectangle) -> QgsOrientedBox3D | None:
        """Returns an upright box, in the tiles' CRS, around all that can stand on the bounds."""
        places = texel_centres(bounds, (10**6, 10**6), 3).reshape(-1, 2)
        points = np.array([[(*xy, z) for xy in places] for z in (_LOWEST_M, _HIGHEST_M)])
        to_tiles = QgsCoordinateTransform(self.crs, self._tiles_crs, self.context)
        points = transform_points_3d(to_tiles, points)
        if bounds.isEmpty() or not np.isfinite(points).all():
            return None
        up, east = points[1, 4] - points[0, 4], points[0, 5] - points[0, 3]
        axes = np.linalg.qr(np.column_stack([up, east, np.cross(up, east)]))[0].T
        along = points.reshape(-1, 3) @ axes.T
        middle, half = (along.max(axis=0) + along.min(axis=0)) / 2, np.ptp(along, axis=0) / 2
        return QgsOrientedBox3D((middle @ axes).tolist(), (axes * half[:, None]).ravel().tolist())

    def _read(self, tile: QgsTiledSceneTile, feedback: QgsFeedback) -> Array:
        """Returns a tile's triangles in the surface's CRS, with heights in metres."""
        parts = QgsCesiumUtils.extractGltfFromTileContent(tile_content(self._index, tile, feedback))
        document = _TileDocument(Path(), partial(check_canceled, feedback), bytes(parts.gltf))
        stated = (parts.rtcCenter.x(), parts.rtcCenter.y(), parts.rtcCenter.z())
        centre = np.add(stated, extension(document.root, "CESIUM_RTC").get("center", 0))
        up_axis = Qgis.Axis(tile.metadata().get("gltfUpAxis", Qgis.Axis.Y))
        matrix = _matrix(tile)
        corners = (scene_triangles(document) @ _TO_TILE[up_axis].T + centre) @ matrix[:3, :3].T
        to_scene = QgsCoordinateTransform(self._tiles_crs, self.crs, self.context)
        corners = transform_points_3d(to_scene, corners + matrix[:3, 3])
        corners[..., 2] = corners[..., 2] * self._scale + self._offset_m
        return np.asarray(corners[np.isfinite(corners).all(axis=(1, 2))])


class _TileDocument(Document):
    """A tile's glTF. It may come from anywhere, so it cannot name this computer's files."""

    def _local_path(self, uri: str) -> None:
        return None


def _matrix(tile: QgsTiledSceneTile) -> Array:
    transform = tile.transform()
    return np.eye(4) if transform is None else np.reshape(transform.data(), (4, 4)).T
