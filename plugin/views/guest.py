"""Puts the effects into a scene that QGIS has made to take pictures of."""

from __future__ import annotations

from typing import Callable

from qgis._3d import Qgs3DMapScene
from qgis.core import QgsDateTimeRange
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ..connections import Connections
from ..messages import EffectError, warn_once
from ..render.qt3d.executor import Executor
from ..render.qt3d.host import find_host
from .capture import keep_capturing
from .scene import built_scene, placement


class Guest:
    """It leaves when the scene goes."""

    def __init__(self, scene: Qgs3DMapScene, arrived: Callable[[], None] = lambda: None) -> None:
        self._arrived, self._is_arriving = arrived, False
        self.capture: QObject | None = None
        self.has_left = False
        self.omissions: list[str] = []  # Why effects are missing from the last picture.
        self._scene = scene
        self._executor: Executor | None = None
        self._links = Connections()
        self._links.add(scene.destroyed, self.close)

    def show(self, span: QgsDateTimeRange | None, time_s: float, pixel_ratio: float = 1.0) -> None:
        if self.has_left:
            return
        settings = self._scene.mapSettings()
        layers, self.omissions, _ = built_scene(settings, span)
        if self._executor is None and layers:
            try:
                host = find_host(self._scene)
                self._executor, self.capture = Executor(host, warn_once), host.capture
            except EffectError as error:
                self.omissions.append(str(error))
                warn_once(str(error))
                return
            self._executor.hold_captures(host.capture)
            keep_capturing(host.capture, self._links)
            self._links.add(host.capture.enabledChanged, self._follow_hold)
        if self._executor is not None:
            self._executor.set_scene(placement(settings, pixel_ratio))
            self._executor.set_clock(time_s, 0, playing=False)
            self._executor.show(layers)
            self._is_arriving = True

    def _follow_hold(self, is_released: bool) -> None:
        if is_released and self._is_arriving:
            self._is_arriving = False
            self._arrived()

    def close(self) -> None:
        self.has_left = True
        self._links.clear()
        if self._executor is not None:
            self._executor.close()
            self._executor = None
        if self.capture is not None and not sip.isdeleted(self.capture):
            self.capture.setProperty("enabled", True)
