"""Gets QGIS safely through the opening and closing of views, projects and the program.

At these moments QGIS waits for its map-drawing threads. If a script has set that off, for example
with QAction.trigger(), the main thread holds Python's lock, and a thread that draws an effect can
never end. So the plugin lets those threads end first, in a slot that releases the lock.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from qgis.core import QgsApplication, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QObject, QThreadPool
from qgis.PyQt.QtGui import QGuiApplication, QWindow
from qgis.utils import iface

from ..connections import Connections
from ..layers.displays import unfinished_renderers
from ..layers.main_thread import wait_while
from .tile_loaders import end_loaders_with_terrain

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas, Qgs3DMapScene, Qgs3DMapSettings
    from qgis.gui import QgsMapCanvas

_IDLE_THREADS_MS = 200  # The wait is this long only if another plugin's task is running.


def wait_for_renderers() -> None:
    """Waits until no thread of Qt's pool draws an effect, or is about to."""
    wait_while(lambda: unfinished_renderers and QThreadPool.globalInstance().activeThreadCount())


def stop_drawing() -> None:
    """Cancels all builds and map drawing, and waits until no thread runs the plugin's code."""
    from ..layers.tasks import stop_all_builds

    for canvas in iface.mapCanvases():
        canvas.stopRendering()
    for reference in unfinished_renderers.valuerefs():  # This is a copy, as threads change them.
        renderer = reference()
        if renderer is not None and not sip.isdeleted(renderer):
            renderer.feedback().cancel()
    stop_all_builds()
    wait_for_renderers()
    # QGIS would end its idle task threads so late that they race with libraries' exit handlers.
    for pool in QgsApplication.taskManager().findChildren(QThreadPool):
        pool.waitForDone(_IDLE_THREADS_MS)


class TeardownGuard(QObject):
    """Watches the desktop's 2D maps, 3D views and layouts."""

    def __init__(self) -> None:
        super().__init__()
        self._links = Connections()
        self._windows: set[QWindow] = set()
        self._maps: set[QgsMapCanvas] = set()
        self._terrain_links: dict[int, Connections] = {}
        self._links.add(iface.mapCanvas().layersChanged, self._stop_emptied_map)
        layouts = QgsProject.instance().layoutManager()
        self._links.add(layouts.layoutAboutToBeRemoved, lambda _: wait_for_renderers())

    def close(self) -> None:
        for links in (self._links, *self._terrain_links.values()):
            links.clear()
        for window in self._windows:
            if not sip.isdeleted(window):
                window.removeEventFilter(self)

    def watch_new_windows(self) -> None:
        """Call this before a new 3D view is shown: its engine needs all pool threads to start."""
        self._windows = {window for window in self._windows if not sip.isdeleted(window)}
        for window in QGuiApplication.allWindows():
            if window.inherits("Qgs3DMapCanvas") and window not in self._windows:
                self._windows.add(window)
                window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # These events come just before a view's engine starts, and just before it stops.
        if event.type() in (QEvent.Type.Show, QEvent.Type.PlatformSurface):
            wait_for_renderers()
        return False

    def watch_maps(self) -> None:
        """Stops each further 2D map before it is deleted, when it would wait for its threads."""
        self._maps = {canvas for canvas in self._maps if not sip.isdeleted(canvas)}
        for canvas in set(iface.mapCanvases()) - self._maps - {iface.mapCanvas()}:
            self._maps.add(canvas)
            self._links.add(canvas.parent().destroyed, canvas.stopRendering)

    def watch_terrain(self, canvas: Qgs3DMapCanvas) -> None:
        scene, settings, key = canvas.scene(), canvas.mapSettings(), sip.unwrapinstance(canvas)
        links = self._terrain_links[key] = Connections()

        def follow() -> None:
            links.clear()
            end_loaders_with_terrain(scene, links)

        follow()
        self._links.add(scene.terrainEntityChanged, follow)
        # A closing view has also scheduled the deletion of its window, which must wait its turn.
        self._links.add(scene.destroyed, links.clear)
        self._links.add(canvas.destroyed, partial(self._view_deleted, key, scene, settings))

    def _view_deleted(
        self, key: int, scene: Qgs3DMapScene, settings: Qgs3DMapSettings, *_: object
    ) -> None:
        """Deletes the settings now. They own the source of heights, which calls the loaders."""
        self._terrain_links.pop(key).clear()
        for scheduled in (scene, settings):
            if not sip.isdeleted(scheduled):
                QCoreApplication.sendPostedEvents(scheduled, QEvent.Type.DeferredDelete)

    def _stop_emptied_map(self) -> None:
        """QGIS empties the map as it closes a project, and then waits for any drawing."""
        if not iface.mapCanvas().layerCount():
            iface.mapCanvas().stopRendering()
