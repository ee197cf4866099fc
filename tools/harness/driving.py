"""Drives the plugin's 3D views inside the QGIS program, for the demo, benchmarks and tests."""

from __future__ import annotations

from typing import Any

import qgis.utils
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QTimer
from qgis.PyQt.QtGui import QImage

from effects3d.plugin.views.capture import is_loaded, wait_until
from effects3d.plugin.views.setup import Point, camera_pose
from effects3d.plugin.views.zooming import window_of


def plugin() -> Any:
    return qgis.utils.plugins["effects3d"]


def run_for(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
    # QGIS's own event loop would carry out deleteLater(), and a nested one does not.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def live_view(canvas: Any) -> Any:
    def found() -> list[Any]:
        return [view for view in plugin().views.views.values() if view.canvas is canvas]

    if not wait_until(found, 10):
        raise TimeoutError("the plugin has not noticed the 3D view")
    return found()[0]


def settle(canvas: Any) -> None:
    """Waits until the view has its terrain and its effects, and nothing more is on the way."""
    view = live_view(canvas)

    def is_settled() -> bool:
        drawn = view.renderer is None or view.renderer.overlay.property("framesToRedraw") == 0
        return drawn and not view.busy() and is_loaded(canvas.scene())

    for _ in range(2):
        run_for(0.15)
        if not wait_until(is_settled):
            raise TimeoutError("the 3D view did not settle")


def resize(canvas: Any, width: int, height: int) -> None:
    for _ in range(2):
        run_for(0.1)
        window = window_of(canvas)
        window.move(0, 0)
        window.resize(
            window.width() + width - canvas.width(), window.height() + height - canvas.height()
        )
    wait_until(lambda: (canvas.width(), canvas.height()) == (width, height), 5)


def look(canvas: Any, eye: Point, target: Point) -> None:
    canvas.cameraController().setCameraPose(camera_pose(canvas.mapSettings(), eye, target))


def screen_picture(canvas: Any) -> QImage:
    """Grabs the screen. Unlike a capture, this does not make the view redraw."""
    corner = canvas.mapToGlobal(QPoint(0, 0))
    grabbed = canvas.screen().grabWindow(0, corner.x(), corner.y(), canvas.width(), canvas.height())
    return grabbed.toImage()


def still_picture(canvas: Any, time_s: float) -> QImage:
    clock = plugin().views.clock
    clock.set_playing(False)
    clock.seek(time_s)
    settle(canvas)
    return screen_picture(canvas)


def open_view(
    layers: list[Any], eye: Point, target: Point, size: tuple[int, int] = (1280, 720)
) -> Any:
    run_for(0.1)
    canvas = plugin().views.open_view(layers)
    resize(canvas, *size)
    look(canvas, eye, target)
    settle(canvas)
    return canvas


def open_demo(width: int = 1280, height: int = 720) -> Any:
    plugin().open_demo()
    canvas = qgis.utils.iface.mapCanvases3D()[-1]
    resize(canvas, width, height)
    return canvas
