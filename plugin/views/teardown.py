"""Gets QGIS safely through the opening and closing of views, projects and the program.

At these moments QGIS waits for its map-drawing threads. If a script has set that off, for example
with QAction.trigger(), the main thread holds Python's lock, and a thread that draws an effect can
never end. So the plugin lets those threads end first, in a slot that releases the lock.
"""

from __future__ import annotations

import time
from functools import partial

from qgis.core import QgsApplication, QgsProject
from qgis.gui import QgsMapCanvas
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QObject, QThreadPool
from qgis.utils import iface

from ..connections import Connections
from ..layers.displays import unfinished_renderers
from ..layers.main_thread import wait_while
from .tile_loaders import LoaderGuard
from .windows import open_canvases, view_windows

_IDLE_THREADS_MS = 200  # The wait is this long only if another plugin's task is running.
_OTHER_LAYERS_S = 3  # A closing map waits no longer for layers that are not the plugin's.
_MAP_JOB_STAGES = 3  # A job draws layers, then labels, then masked layers.
_FUTURE_CALL_OUT = 180  # PyQt does not name this QEvent, which tells a job that a stage has ended.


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


def _finish_map_jobs(canvas: QgsMapCanvas, *_: object) -> None:
    """Ends the jobs of a 2D map whose dock is being deleted.

    QGIS forgets a job that it has stopped. When that job learns that its threads have ended, it
    writes to the map's cache, and QGIS crashes if the map has gone.
    """
    if sip.isdeleted(canvas):
        return
    canvas.blockSignals(True)  # The dock that listens to it is already half deleted.
    wait_for_renderers()
    pool, deadline = QThreadPool.globalInstance(), time.monotonic() + _OTHER_LAYERS_S
    for _stage in range(_MAP_JOB_STAGES):
        wait_while(lambda: pool.activeThreadCount() and time.monotonic() < deadline)
        QCoreApplication.sendPostedEvents(None, _FUTURE_CALL_OUT)


def _finish_starting_closed_views() -> None:
    """Answers the pending calls of a view that was closed just after it opened.

    Qt3D's render thread asks the main thread for a surface on which to free its resources.
    If a view is deleted after its first frame but before that call is answered, Qt aborts.
    """
    if len(view_windows()) > len(open_canvases()):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.MetaCall)


class TeardownGuard(QObject):
    """Lets drawing end before QGIS starts or deletes a 2D map, a 3D view or a layout."""

    def __init__(self) -> None:
        super().__init__()
        self._links = Connections()
        self._map_links = Connections()
        self._loader_guards: dict[int, LoaderGuard] = {}
        self._links.add(iface.mapCanvas().layersChanged, self._stop_emptied_map)
        layouts = QgsProject.instance().layoutManager()
        self._links.add(layouts.layoutAboutToBeRemoved, lambda _: wait_for_renderers())
        views = QgsProject.instance().viewsManager()
        self._links.add(views.views3DListChanged, self.watch_terrains)
        self._links.add(iface.projectRead, self.watch_terrains)
        self._links.add(views.views3DListChanged, _finish_starting_closed_views)

    def close(self) -> None:
        self._links.clear()
        self._map_links.clear()
        for key in list(self._loader_guards):
            self._forget_terrain(key)
        for window in view_windows():
            window.removeEventFilter(self)

    def watch_views(self) -> None:
        """Guards the start and the end of each 3D view's engine.

        Call this before a new view is shown, as its engine needs all pool threads to start.
        """
        for window in view_windows():
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # These events come just before a view's engine starts, and just before it stops.
        if event.type() in (QEvent.Type.Show, QEvent.Type.PlatformSurface):
            wait_for_renderers()
        return False

    def watch_terrains(self) -> None:
        """Gives each open 3D view a LoaderGuard."""
        for canvas in open_canvases():
            key = sip.unwrapinstance(canvas)
            if key not in self._loader_guards and canvas.scene() is not None:
                self._loader_guards[key] = LoaderGuard(canvas)
                self._links.add(canvas.destroyed, partial(self._forget_terrain, key))

    def _forget_terrain(self, key: int) -> None:
        self._loader_guards.pop(key).close()

    def watch_maps(self) -> None:
        """Lets each further 2D map finish drawing before it is deleted."""
        self._map_links.clear()
        for canvas in iface.mapCanvases():
            if canvas is not iface.mapCanvas():
                self._map_links.add(canvas.parent().destroyed, partial(_finish_map_jobs, canvas))

    def _stop_emptied_map(self) -> None:
        """Stops drawing an empty map. QGIS empties it as a project closes, and then waits."""
        if not iface.mapCanvas().layerCount():
            iface.mapCanvas().stopRendering()
