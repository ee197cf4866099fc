"""Keeps an open 3D view that shows effects on the project's terrain, and exact near the camera."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np
from qgis.core import QgsProject, QgsReadWriteContext, QgsRectangle, QgsVector3D
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer
from qgis.PyQt.QtXml import QDomDocument

from ..connections import Connections
from ..geo.frames import metres_per_unit
from ..geo.terrain import terrain_layer, terrain_scaling
from ..layers.layer import EffectLayer
from ..messages import tr, warn_once
from .heights import drawn_heights
from .mesh_start import MeshStarter
from .setup import (
    VIEW_RADIUS_M,
    apply_scene,
    draped_mesh,
    extent_in,
    has_world_wide_ground,
    view_extent,
    write_place,
    write_terrain,
)

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas

_CAMERA_REST_MS = 300
# Float32 holds a position to within a pixel up to this many of the camera's distances away.
_ORIGIN_DISTANCES = 1000
_LEAST_ORIGIN_SHIFT_M = 20_000.0  # Up to here, it holds one to a millimetre.
_ORIGIN_DIGITS = -2  # QGIS saves an origin with only six digits.
_OVERSIZED = 2  # A view this many times as wide as it need be is cut down.


class GroundFollower(QObject):
    """Gives a view each terrain that the project takes, and cuts a world down to the effects.

    A terrain that the user chooses in the view itself stays until the project's changes.
    """

    def __init__(self, canvas: Qgs3DMapCanvas) -> None:
        super().__init__()
        self._canvas, self._settings = canvas, canvas.mapSettings()
        project = self._project = QgsProject.instance()
        # A flat view has yet to get the project's terrain. Any other has the one it should.
        is_flat = self._generator() == "flat" and terrain_layer(project) is not None
        self._followed = None if is_flat else self._terrain_key()
        self._soon, self._at_rest = QTimer(self), QTimer(self)
        self._soon.setSingleShot(True)
        self._at_rest.setSingleShot(True)
        self._at_rest.setInterval(_CAMERA_REST_MS)
        self._starter = MeshStarter(canvas.scene())
        self._links, self._layer_links = Connections(), Connections()
        self._links.add(self._soon.timeout, self._follow)
        self._links.add(self._at_rest.timeout, self._follow_camera)
        for signal in (
            *(project.elevationProperties().changed, project.layersRemoved),
            *(project.layerTreeRoot().visibilityChanged, project.layerTreeRoot().layerOrderChanged),
            *(self._settings.layersChanged, self._settings.terrainGeneratorChanged),
        ):
            self._links.add(signal, self._follow_soon)
        if not hasattr(self._settings, "originChanged"):  # Later releases move the origin.
            self._links.add(canvas.cameraController().cameraChanged, self._at_rest.start)
        self._follow_soon()

    def close(self) -> None:
        self._starter.close()
        self._links.clear()
        self._layer_links.clear()
        self._soon.stop()
        self._at_rest.stop()

    def _follow_soon(self, *_: object) -> None:
        self._soon.start()

    def _terrain_key(self) -> Hashable:
        layer = terrain_layer(self._project)
        return None if layer is None else layer.id(), terrain_scaling(self._project, layer)

    def _effects(self) -> list[EffectLayer]:
        """Returns the effects that the view shows. A globe and a closed view have none."""
        if sip.isdeleted(self._canvas) or self._settings.extent().isEmpty():
            return []
        return [layer for layer in self._settings.layers() if isinstance(layer, EffectLayer)]

    def _follow(self) -> None:
        self._layer_links.clear()
        effects, settings = self._effects(), self._settings
        if not effects:
            return
        for layer in effects:
            self._layer_links.add(layer.changed, self._follow_soon)
        is_new = self._terrain_key() != self._followed
        if is_new or self._is_as_wide_as_a_world():
            framed, now = extent_in(settings.crs(), effects), settings.extent()
            wanted = view_extent(self._project, settings.crs(), framed)
            is_off = now.width() > _OVERSIZED * wanted.width() or not now.contains(
                framed.intersect(wanted)
            )
            if is_new or (is_off and not framed.isNull()):
                self._followed = self._terrain_key()
                self._rebuild(now if wanted.isEmpty() else wanted, with_terrain=is_new)
        mesh = draped_mesh(self._project, settings.crs())
        if mesh in settings.layers():
            settings.setLayers([layer for layer in settings.layers() if layer is not mesh])
        if self._generator() == "online":
            warn_once(
                tr(
                    "Effects cannot read this view's online terrain. Add the same tiles as an XYZ "
                    "layer, and choose it under Project › Properties › Terrain."
                )
            )

    def _is_as_wide_as_a_world(self) -> bool:
        """Returns whether the extent comes from a world-wide layer, and not from the user."""
        width_m = self._settings.extent().width() * metres_per_unit(self._settings.crs())
        return width_m > VIEW_RADIUS_M and has_world_wide_ground(self._project)

    def _follow_camera(self) -> None:
        """Moves the origin to a camera that has come close to the ground far from it."""
        if self._effects():
            centre, origin = self._centre(), self._settings.origin()
            away = math.hypot(centre.x() - origin.x(), centre.y() - origin.y())
            least = _LEAST_ORIGIN_SHIFT_M / metres_per_unit(self._settings.crs())
            is_far = away > max(
                _ORIGIN_DISTANCES * self._canvas.cameraController().distance(), least
            )
            if is_far and self._settings.extent().contains(centre.x(), centre.y()):
                self._rebuild(self._settings.extent(), with_terrain=False)

    def _centre(self) -> QgsVector3D:
        """Returns the point on the map that the camera looks at."""
        pose = self._canvas.cameraController().cameraPose()
        return self._settings.worldToMapCoordinates(pose.centerPoint())

    def _rebuild(self, extent: QgsRectangle, with_terrain: bool) -> None:
        """Sets the extent, with the origin under the camera, which stays where it is on the map."""
        settings, camera, centre = self._settings, self._canvas.cameraController(), self._centre()
        pose, layers, document = camera.cameraPose(), settings.layers(), QDomDocument()
        if not extent.contains(centre.x(), centre.y()):
            centre = QgsVector3D(*extent.center(), centre.z())
            pose.setDistanceFromCenterPoint(min(pose.distanceFromCenterPoint(), extent.width()))
        scene = settings.writeXml(document, QgsReadWriteContext())
        if with_terrain:
            write_terrain(scene, self._project, settings.crs())
            spot = np.array([(centre.x(), centre.y())])
            centre.setZ(float(drawn_heights(self._project, settings.crs(), spot)[0]))
            if sip.isdeleted(self._canvas):  # Events are handled while a tile is downloaded.
                return
        origin = round(centre.x(), _ORIGIN_DIGITS), round(centre.y(), _ORIGIN_DIGITS)
        write_place(scene, extent, origin)
        apply_scene(settings, scene, self._project)
        settings.setLayers(layers)  # The XML can name only the project's own layers.
        pose.setCenterPoint(settings.mapToWorldCoordinates(centre))
        camera.setCameraPose(pose)

    def _generator(self) -> str:
        document = QDomDocument()
        terrain = self._settings.writeXml(document, QgsReadWriteContext()).firstChildElement(
            "terrain"
        )
        return str(terrain.firstChildElement("generator").attribute("type"))
