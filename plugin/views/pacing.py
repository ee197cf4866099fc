"""Sets a 3D view's quality and frame rate, from the user's choice and the frames' times."""

from __future__ import annotations

from qgis.PyQt.QtCore import QObject

from ..render.quality import Quality, QualityController, is_software
from .preferences import preferences


class FramePacer(QObject):
    """Applies the user's quality and frame cap to a view, and adapts an automatic quality.

    A moving camera has a quality of its own, because every frame then draws everything.
    """

    def __init__(self, overlay: QObject) -> None:
        super().__init__(overlay)
        self._overlay = overlay
        self._controllers = {
            moving: QualityController(overlay.property("device")) for moving in (False, True)
        }
        overlay.setProperty("isLive", True)
        overlay.setProperty("isLiveInSoftware", is_software(overlay.property("device")))
        overlay.paced.connect(self._on_frame_rate)
        preferences.changed.connect(self._apply)
        self._apply()

    def _on_frame_rate(self, moving: bool, fps: float) -> None:
        controller = self._controllers[moving]
        before = controller.quality
        controller.note(fps, 0 if moving else self._overlay.property("frameCap"))
        if controller.quality != before:
            self._apply()

    def _apply(self) -> None:
        chosen = preferences.read()
        fixed = Quality.__members__.get(chosen["quality"].upper())
        for name, automatic in (
            ("playingQuality", self._controllers[False].quality),
            ("movingQuality", self._controllers[True].quality),
            ("pausedQuality", Quality.HIGH),
        ):
            self._overlay.setProperty(name, int(automatic if fixed is None else fixed))
        self._overlay.setProperty("frameCap", chosen["frame_cap"])
