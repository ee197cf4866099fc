"""Thins a 3D scene's terrain tiles by their error on screen, and closes the gaps between them."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from qgis._3d import Qgs3DMapScene
from qgis.core import QgsVector3D
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ..arrays import Array
from ..connections import Connections
from ..geo.terrain_base import FlatTerrain
from ..render.qt3d.camera_job import CameraJob
from ..render.qt3d.qml import NodeFactory
from ..render.qt3d.renderer import Qt3DRenderer
from ..render.qt3d.tiles import Tile
from ..render.tile_mesh import Mesh, Tolerance
from .heights import height_to_scene
from .scene import build_context

ERRORS_PX = (2.0, 1.0, 0.5)  # A height may be off by this much, at each quality of a moving camera.
_LEEWAY = 0.1  # A tile is rebuilt once the eye has moved by this share of its distance.
_NEAR_SHARE = 0.05  # The near plane may lie at this share of the distance to the nearest tile.
_JUMP = 4  # The camera has jumped if the plane comes this many times nearer.
_PATIENCE_S = 0.004
_TILES_AT_ONCE = 8  # The interface waits while they are read and written.


class _Order(NamedTuple):
    """A tile to rebuild, with the view and the terrain's extent in the tile's coordinates."""

    tile: Tile
    tolerance: Tolerance
    extent: Array


class TileThinner:
    """Keeps a scene's tiles fitted to its camera, until close() restores QGIS's own.

    Only a live view is thinned. An offscreen scene keeps every triangle, and gains the skirts.
    """

    def __init__(self, scene: Qgs3DMapScene, renderer: Qt3DRenderer) -> None:
        self._scene, self._renderer, self._factory = scene, renderer, NodeFactory()
        self._tiles: dict[QObject, Tile | None] = {}  # None stands for another kind of tile.
        self._built: dict[Tile, tuple[Tolerance, float]] = {}  # Each has its distance then.
        self._culls = False
        # Nothing is due while the eye stays within `_room` of this position.
        self._last_eye, self._room = np.zeros(3), 0.0
        self._last_lens = (0.0, 0.0)
        self.job = CameraJob(self._due_orders, _rebuild, self._apply, _PATIENCE_S)
        self._links = Connections()
        self._tile_links: dict[QObject, Connections] = {}
        branch, overlay = renderer.branch, renderer.overlay
        for signal in (branch.viewMatrixChanged, branch.projectionMatrixChanged):
            self._links.add(signal, self.job.soon)
        for signal in (
            *(scene.totalPendingJobsCountChanged, scene.terrainEntityChanged),
            scene.mapSettings().settingsChanged,
            *(branch.heightChanged, overlay.movingQualityChanged),
        ):
            self._links.add(signal, self._check_soon)
        self._check_soon()

    def shown_tiles(self) -> list[Tile]:
        return [tile for tile in self._grid_tiles() if tile.entity.property("enabled")]

    def fit_now(self) -> None:
        """Fits the tiles to the camera's exact place, and waits for that."""
        self._room = 0.0
        self.job.now(patient=True)

    def close(self) -> None:
        for links in (self._links, *self._tile_links.values()):
            links.clear()
        self.job.close()
        if not sip.isdeleted(self._renderer.branch):
            self._renderer.branch.setProperty("leastNear", 0.0)
        for tile in self._grid_tiles():
            tile.restore()

    def _grid_tiles(self) -> list[Tile]:
        return [tile for tile in self._tiles.values() if tile and not sip.isdeleted(tile.entity)]

    def _check_soon(self, *_: object) -> None:
        self._room = 0.0
        self.job.soon()

    def _due_orders(self) -> list[_Order] | None:
        """Returns the new tiles, and the shown ones that were built for another view."""
        if sip.isdeleted(self._scene) or sip.isdeleted(self._renderer.branch):
            return None
        eye, lens = self._renderer.eye_in_world(), self._lens()
        if _agree(lens, self._last_lens) and np.linalg.norm(eye - self._last_eye) < self._room:
            return None
        self._last_eye, self._last_lens, self._room = eye, lens, np.inf
        self._find_tiles()
        extent, orders, under_eye = self._extent(), [], (np.inf, 0.0)
        distances = []
        for tile in self._grid_tiles():
            scale, offset = tile.placement()
            tolerance = Tolerance((eye - offset) / scale, lens[0], lens[1] / scale)
            clearance = tile.mesh.clearance(tolerance.eye)
            if clearance is not None:  # The smallest tile knows the ground best.
                under_eye = min(under_eye, (scale * tile.mesh.width, scale * clearance))
            is_shown = tile.entity.property("enabled")
            if is_shown:
                distances.append(scale * tile.mesh.least_distance(tolerance.eye))
            if is_shown or tile not in self._built:
                room = scale * self._room_of(tile, tolerance)
                self._room = min(self._room, room)
                if room <= 0:
                    orders.append(_Order(tile, tolerance, (extent - offset) / scale))
        self._follow_clearance(under_eye[1])
        self._fit_near_plane(min(distances) if distances else self._flat_ground_distance())
        return orders[:_TILES_AT_ONCE] or None

    def _lens(self) -> tuple[float, float]:
        """Returns the allowed error for each unit of distance, and that at any distance."""
        overlay = self._renderer.overlay
        if not overlay.property("isLive"):
            return 0.0, 0.0
        view = self._renderer.view()
        error = ERRORS_PX[overlay.property("movingQuality")] * float(view.pixel_size(np.ones(())))
        return (error, 0.0) if view.perspective else (0.0, error)

    def _room_of(self, tile: Tile, tolerance: Tolerance) -> float:
        """Returns how much further the eye may move before the tile is due."""
        if tile not in self._built:
            return 0.0
        before, distance = self._built[tile]
        if not _agree(before[1:], tolerance[1:]):
            return 0.0
        return _LEEWAY * distance - math.dist(tolerance.eye, before.eye)

    def _follow_clearance(self, clearance: float) -> None:
        """Culls back faces, unless the eye could see the ground's underside."""
        culls = clearance > 0 and not any(tile.mesh.has_holes for tile in self.shown_tiles())
        if clearance:
            self._room = min(self._room, _LEEWAY * abs(clearance))
        if culls != self._culls:
            self._culls = culls
            for tile in self._grid_tiles():
                tile.cull_back_faces(culls)

    def _flat_ground_distance(self) -> float:
        """Returns how far the eye is from flat ground, or 0 if the scene has other terrain."""
        settings = self._scene.mapSettings()
        terrain = build_context(settings).terrain
        if not isinstance(terrain, FlatTerrain):
            return 0.0
        per_metre, zero = height_to_scene(settings, terrain)
        eye = settings.worldToMapCoordinates(QgsVector3D(*self._renderer.eye_in_world()))
        return float(abs(eye.z() - terrain.offset_m * per_metre - zero))

    def _fit_near_plane(self, distance: float) -> None:
        """Makes depths more exact, unless a layer may draw something nearer than the terrain."""
        near = 0.0
        if distance > 0 and not any(one.renderer3D() for one in self._scene.mapSettings().layers()):
            near = 2.0 ** math.floor(math.log2(_NEAR_SHARE * distance))
            self._room = min(self._room, distance / 2)
        before = self._renderer.branch.property("leastNear")
        self._renderer.branch.setProperty("leastNear", near)
        # After a jump, QGIS chose its tiles under the old plane, and left out the nearest ones.
        if _JUMP * near < before:
            self._scene.cameraController().cameraChanged.emit()

    def _find_tiles(self) -> None:
        for entity in [each for each in self._tiles if sip.isdeleted(each)]:
            self._tile_links.pop(entity).clear()
            gone = self._tiles.pop(entity)
            if gone in self._built:
                del self._built[gone]
        terrains = [one for one in self._scene.children() if one.inherits("QgsTerrainEntity")]
        for entity in (child for terrain in terrains for child in terrain.children()):
            if entity not in self._tiles and entity.inherits("Qt3DCore::QEntity"):
                self._tiles[entity], self._tile_links[entity] = None, Connections()
                with suppress(ValueError):
                    tile = self._tiles[entity] = Tile(entity, self._factory)
                    tile.cull_back_faces(self._culls)
                    self._tile_links[entity].add(entity.enabledChanged, self._check_soon)
                    for transform in tile.transforms:
                        self._tile_links[entity].add(transform.matrixChanged, tile.forget_placement)

    def _extent(self) -> Array:
        """Returns two opposite corners of the scene, in world coordinates."""
        settings = self._scene.mapSettings()
        box = settings.extent()
        corners = [
            settings.mapToWorldCoordinates(QgsVector3D(x, y, 0))
            for x, y in ((box.xMinimum(), box.yMinimum()), (box.xMaximum(), box.yMaximum()))
        ]
        return np.array([(each.x(), each.y(), each.z()) for each in corners])

    def _apply(self, orders: list[_Order], meshes: list[Mesh]) -> None:
        for (tile, tolerance, _), mesh in zip(orders, meshes):
            if not sip.isdeleted(tile.entity):
                tile.draw(mesh)
                self._built[tile] = tolerance, mesh.distance
        self._check_soon()


def _rebuild(orders: list[_Order]) -> list[Mesh]:
    return [tile.mesh.rebuilt(tolerance, extent) for tile, tolerance, extent in orders]


def _agree(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    return all(abs(one - other) <= _LEEWAY * one for one, other in zip(first, second))
