"""Finds the scenes that QGIS makes for its pictures, and never shows to a plugin."""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QObject, QTimer

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapScene


class SceneFinder(QObject):
    """Reports the next 3D scene, if it is made before the event loop's next turn.

    Meanwhile every event in QGIS passes through Python, which is slow, and unsafe for long.
    """

    def __init__(self, found: Callable[[Qgs3DMapScene], None]) -> None:
        super().__init__()
        self._found = found
        self._stop_timer = QTimer(self)
        self._stop_timer.timeout.connect(self.stop)

    def start(self) -> None:
        QCoreApplication.instance().installEventFilter(self)
        self._stop_timer.start(0)

    def stop(self) -> None:
        self._stop_timer.stop()
        QCoreApplication.instance().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded and event.child().inherits("Qgs3DMapScene"):
            from qgis._3d import Qgs3DMapScene

            self.stop()
            self._found(sip.cast(event.child(), Qgs3DMapScene))
        return False
