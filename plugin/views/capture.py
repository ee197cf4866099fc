"""Takes a picture of a 3D scene once everything in it has loaded."""

from __future__ import annotations

import time
from typing import Callable

from qgis._3d import Qgs3DMapScene
from qgis.core import QgsFeedback
from qgis.PyQt.QtCore import QEventLoop, QObject, QTimer
from qgis.PyQt.QtGui import QImage

from ..connections import Connections
from ..core.context import Canceled
from ..images import converted
from ..messages import EffectError, tr
from ..render.qt3d.qml import NodeFactory, call, delete

_POLL_MS = 5
_PATIENCE_S, _MOST_WAITS = 120.0, 5


def wait_until(
    done: Callable[[], object],
    patience_s: float = _PATIENCE_S,
    feedback: QgsFeedback | None = None,
) -> bool:
    """Runs the event loop until done() is true or the time is up, and returns done().

    With a feedback, the user can press Cancel, which raises Canceled. Without, input is held back.
    """
    deadline = time.monotonic() + patience_s
    loop, flags = QEventLoop(), QEventLoop.ProcessEventsFlag
    while not done() and time.monotonic() < deadline:
        QTimer.singleShot(_POLL_MS, loop.quit)
        status = loop.exec(flags.ExcludeUserInputEvents if feedback is None else flags.AllEvents)
        is_quitting = status < 0  # Qt runs no more loops once the program has been told to exit.
        if feedback is not None and (feedback.isCanceled() or is_quitting):
            raise Canceled
    return bool(done())


def is_loaded(scene: Qgs3DMapScene) -> bool:
    """Returns whether QGIS has loaded all the terrain and features that the scene needs."""
    ready = scene.sceneState() == Qgs3DMapScene.SceneState.Ready
    return bool(ready and scene.totalPendingJobsCount() == 0)


def capture(host_capture: QObject) -> QImage:
    """Returns the next frame, through one of QGIS's capture nodes."""
    factory = NodeFactory()
    node = factory.create("Capture", hostCapture=host_capture)
    try:
        call(node, "request")
        if not wait_until(lambda: node.property("image") is not None):
            raise _stalled()
        delete(node.property("reply"))  # It would hold the picture until the scene is deleted.
        return converted(node.property("image"), QImage.Format.Format_RGB32)
    finally:
        delete(node)
        factory.close()


def keep_capturing(capture: QObject, links: Connections) -> None:
    """Keeps the scene drawing into its capture target, until the links are cleared.

    From 3.44, QGIS draws into that target only while it waits for a picture of its own.
    """
    selector = capture
    while not selector.inherits("Qt3DRender::QRenderTargetSelector"):
        selector = selector.parent()
    selector.setProperty("enabled", True)
    links.add(selector.enabledChanged, lambda _: selector.setProperty("enabled", True))


def wait_for_scene(
    scene: Qgs3DMapScene, overlay: QObject | None = None, feedback: QgsFeedback | None = None
) -> None:
    """Waits until the terrain has loaded and, given an overlay, the scene has stopped changing."""

    job_counts = set()

    def is_ready() -> bool:
        job_counts.add(scene.totalPendingJobsCount())
        is_settled = overlay is None or overlay.property("framesToRedraw") == 0
        return is_loaded(scene) and is_settled

    # Tiles from a slow server may take long. Only a scene in which nothing changes has stalled.
    for waits in range(1, _MOST_WAITS + 1):
        job_counts.clear()
        if wait_until(is_ready, feedback=feedback):
            return
        if len(job_counts) == 1 or waits == _MOST_WAITS:
            raise _stalled(waits)


def _stalled(waits: int = 1) -> EffectError:
    return EffectError(
        tr("The 3D scene did not finish loading in {seconds} seconds.").format(
            seconds=int(waits * _PATIENCE_S)
        )
    )
