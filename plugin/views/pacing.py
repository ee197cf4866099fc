"""Sets a 3D view's quality and frame rate, from the user's choice and the frames' times."""

from __future__ import annotations

from qgis.PyQt.QtCore import QObject

from ..render.quality import Governor, Quality
from .preferences import preferences


class Pacer(QObject):
    """A moving camera has a quality of its own, as every frame then draws everything."""

    def __init__(self, overlay: QObject) -> None:
        super().__init__(overlay)
        self._overlay = overlay
        self._governors = {moving: Governor(overlay.property("device")) for moving in (False, True)}
        overlay.setProperty("isLive", True)
        overlay.paced.connect(self._note)
        preferences.changed.connect(self._apply)
        self._apply()

    def _note(self, moving: bool, fps: float) -> None:
        governor = self._governors[moving]
        before = governor.quality
        governor.note(fps, 0 if moving else self._overlay.property("frameCap"))
        if governor.quality != before:
            self._apply()

    def _apply(self) -> None:
        chosen = preferences.read()
        fixed = Quality.__members__.get(chosen["quality"].upper())
        for name, automatic in (
            ("playingQuality", self._governors[False].quality),
            ("movingQuality", self._governors[True].quality),
            ("pausedQuality", Quality.HIGH),
        ):
            self._overlay.setProperty(name, int(automatic if fixed is None else fixed))
        self._overlay.setProperty("frameCap", chosen["frame_cap"])
