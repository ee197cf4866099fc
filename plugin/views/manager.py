"""Follows the 3D views of the desktop program as they open and close, and opens new ones."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from qgis.core import QgsMapLayer, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QTimer, pyqtSignal
from qgis.utils import iface

from ..connections import Connections
from ..layers.layer import span_of
from ..layers.storage import effect_layers
from ..messages import EffectError, tr
from .clock import EffectClock
from .setup import (
    apply_scene,
    extent_in,
    project_scene,
    scene_crs,
    view_extent,
)
from .teardown import TeardownGuard
from .windows import open_canvases

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas

    from .ground_follower import GroundFollower
    from .live import LiveView


__all__ = ["ViewManager", "open_canvases"]


class ViewManager(QObject):
    """Keeps a LiveView for each open 3D view, and the clock that they share."""

    opened = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.clock = EffectClock()
        self.views: dict[int, LiveView] = {}
        self._followers: dict[int, GroundFollower] = {}
        self._guard = TeardownGuard()
        self._search_timer = QTimer(self)
        self._search_timer.setSingleShot(True)
        self._links = Connections()
        self._links.add(self._search_timer.timeout, self._find_views)
        self._links.add(
            QgsProject.instance().viewsManager().views3DListChanged, self._search_timer.start
        )
        self._links.add(iface.projectRead, self._search_timer.start)
        self._links.add(iface.mapCanvas().temporalRangeChanged, self._follow_span)
        self._follow_span()
        # No signal announces a 3D view, but each one adds a dock or a dialog to the main window.
        iface.mainWindow().installEventFilter(self)
        self._search_timer.start()

    def close(self) -> None:
        iface.mainWindow().removeEventFilter(self)
        self._links.clear()
        self._search_timer.stop()
        self._guard.close()
        for key in list(self.views):
            self._forget(key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded:
            self._guard.watch_views()
            self._search_timer.start()
        return False

    def open_view(self, layers: list[QgsMapLayer]) -> Qgs3DMapCanvas:
        """Opens a 3D view of the project that frames these layers."""
        from .zooming import enlarge, zoom_to

        import_module("qgis._3d")
        project = QgsProject.instance()
        crs = scene_crs(project)
        framed = extent_in(crs, layers)
        canvas = None if framed.isNull() else iface.createNewMapCanvas3D(tr("Effects 3D"))
        if canvas is None:
            raise EffectError(tr("There is nothing to show in 3D yet: the layer has no features."))
        settings = canvas.mapSettings()
        scene = project_scene(project, crs, view_extent(project, crs, framed))
        apply_scene(settings, scene.documentElement(), project)
        enlarge(canvas)
        zoom_to(layers, canvas)
        self._find_views()
        return canvas

    def _follow_span(self) -> None:
        self.clock.span = span_of(iface.mapCanvas().mapSettings())
        self.clock.span_changed.emit()
        for layer in effect_layers(QgsProject.instance()):
            if layer.follows_time():
                layer.triggerRepaint()

    def _find_views(self) -> None:
        self._guard.watch_views()
        self._guard.watch_terrains()
        self._guard.watch_maps()
        for canvas in open_canvases():
            from .ground_follower import GroundFollower
            from .live import LiveView

            key = sip.unwrapinstance(canvas)
            if key not in self.views and canvas.scene() is not None:
                if self.clock.span is not None:
                    # QGIS sets this only when the time next changes, and layouts copy it.
                    canvas.mapSettings().setTemporalRange(self.clock.span)
                self._followers[key] = GroundFollower(canvas)
                self.views[key] = LiveView(canvas, self.clock)
                self._links.add(canvas.destroyed, partial(self._forget, key))
                self.opened.emit()

    def _forget(self, key: int) -> None:
        self._followers.pop(key).close()
        self.views.pop(key).close()
