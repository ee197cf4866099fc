"""Keeps the time of the effects' animation, which all 3D views share."""

from __future__ import annotations

import time

from qgis.core import QgsDateTimeRange
from qgis.PyQt.QtCore import QObject, pyqtSignal


class EffectClock(QObject):
    """A clock that reads time_s at the Unix time epoch_s, and runs on from there while playing."""

    changed = pyqtSignal()
    span_changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.time_s = 0.0
        self.epoch_s = time.time()
        self.playing = True
        self.speed = 1.0
        # This is the Temporal Controller's range, which selects features and their values.
        self.span: QgsDateTimeRange | None = None

    def now_s(self) -> float:
        return self.time_s + (self.speed * (time.time() - self.epoch_s) if self.playing else 0)

    def set_playing(self, playing: bool) -> None:
        self._set(self.now_s(), playing)

    def set_speed(self, speed: float) -> None:
        now_s, self.speed = self.now_s(), speed
        self._set(now_s, self.playing)

    def seek(self, time_s: float) -> None:
        self._set(time_s, self.playing)

    def _set(self, time_s: float, playing: bool) -> None:
        self.time_s, self.epoch_s, self.playing = time_s, time.time(), playing
        self.changed.emit()
