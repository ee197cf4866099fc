"""Follows the 3D views of the desktop program as they open and close, and opens new ones."""

from __future__ import annotations

import math
from functools import partial

from qgis._3d import Qgs3DMapCanvas  # without this module loaded, iface crashes on a 3D view
from qgis.core import QgsCoordinateTransform, QgsMapLayer, QgsProject
from qgis.gui import QgisInterface
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QTimer

from ..connections import Connections
from ..geo.terrain import project_terrain
from ..layers.layer import moment
from ..layers.storage import effect_layers
from ..messages import EffectError, tr
from .clock import EffectClock
from .live import LiveView
from .setup import apply_scene, camera_pose, extent_in, project_scene, scene_crs, scene_extent

_FRAMING_PITCH_DEG = 55.0


class ViewManager(QObject):
    def __init__(self, iface: QgisInterface) -> None:
        super().__init__()
        self.clock = EffectClock()
        self.views: dict[int, LiveView] = {}
        self._iface = iface
        self._finder = QTimer(self)
        self._finder.setSingleShot(True)
        self._links = Connections()
        self._links.add(self._finder.timeout, self._find_views)
        self._links.add(QgsProject.instance().viewsManager().views3DListChanged, self._finder.start)
        self._links.add(iface.projectRead, self._finder.start)
        self._links.add(iface.mapCanvas().temporalRangeChanged, self._follow_moment)
        self._follow_moment()
        # No signal announces a 3D view, but each one adds a dock or a dialog to the main window.
        iface.mainWindow().installEventFilter(self)
        self._finder.start()

    def close(self) -> None:
        self._iface.mainWindow().removeEventFilter(self)
        self._links.clear()
        self._finder.stop()
        for key in list(self.views):
            self._forget(key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded:
            self._finder.start()
        return False

    def open_view(self, layers: list[QgsMapLayer]) -> Qgs3DMapCanvas:
        """Opens a 3D view of the project that frames these layers from the south."""
        project = QgsProject.instance()
        crs = scene_crs(project)
        framed = extent_in(crs, layers)
        canvas = None if framed.isNull() else self._iface.createNewMapCanvas3D(tr("Effects 3D"))
        if canvas is None:
            raise EffectError(tr("There is nothing to show in 3D yet: the layer has no features."))
        settings = canvas.mapSettings()
        scene = project_scene(project, crs, scene_extent(project, crs, framed.scaled(3)))
        apply_scene(settings, scene.documentElement(), project)

        if framed.intersects(settings.extent()):
            framed = framed.intersect(settings.extent())
        terrain, centre = project_terrain(project, crs), framed.center()
        spot = QgsCoordinateTransform(crs, terrain.crs, project).transform(centre)
        raw = (terrain.height_m(spot.x(), spot.y()) - terrain.offset_m) / terrain.unit_m
        provider = project.elevationProperties().terrainProvider()
        z = (0.0 if math.isnan(raw) else raw) * provider.scale() + provider.offset()
        distance = 1.35 * max(framed.width(), framed.height(), 10)
        pitch = math.radians(_FRAMING_PITCH_DEG)
        eye = (centre.x(), centre.y() - distance * math.sin(pitch), z + distance * math.cos(pitch))
        canvas.cameraController().setCameraPose(
            camera_pose(settings, eye, (centre.x(), centre.y(), z))
        )
        self._find_views()
        return canvas

    def _follow_moment(self) -> None:
        self.clock.moment = moment(self._iface.mapCanvas().mapSettings())
        self.clock.moment_changed.emit()
        for layer in effect_layers(QgsProject.instance()):
            if layer.effect_style().follows_time():
                layer.triggerRepaint()

    def _find_views(self) -> None:
        for canvas in self._iface.mapCanvases3D():
            key = sip.unwrapinstance(canvas)
            if key not in self.views and canvas.scene() is not None:
                self.views[key] = LiveView(canvas, self.clock)
                self._links.add(canvas.destroyed, partial(self._forget, key))

    def _forget(self, key: int) -> None:
        self.views.pop(key).close()
