"""Keeps the light of a 3D scene up to date: at once for exports, in the background for views."""

from __future__ import annotations

from typing import Callable

import numpy as np
from qgis._3d import Qgs3DMapScene
from qgis.core import QgsDateTimeRange
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal

from ..connections import Connections
from ..core.context import Canceled
from ..environment.light_maps import Focus, LightMaps
from ..layers.build import Build, Drawing
from ..layers.tasks import BackgroundBuilds
from ..messages import tr, warn_once
from ..render.light import Light
from .host_light import EvenLight
from .light import KeyedBuild, SceneLight
from .scene import build_context, build_now, shown_layers
from .setup import Point, eye_of

_QUICK_BUILD_S = 0.03
_CAMERA_REST_MS = 400  # Finer maps are made once the camera has been still for this long.


def _camera_focus(scene: Qgs3DMapScene) -> Focus:
    pose = scene.cameraController().cameraPose()
    eye, forward = eye_of(scene.mapSettings(), pose)
    return Focus.of(eye, np.add(eye, np.multiply(forward, pose.distanceFromCenterPoint())).tolist())


class ExportLight:
    """Gives each picture of an offscreen scene its whole light."""

    def __init__(self, scene: Qgs3DMapScene) -> None:
        self._scene, self._even = scene, EvenLight(scene)
        self._build: KeyedBuild | None = None
        self.warnings: list[str] = []

    def light(
        self,
        span: QgsDateTimeRange | None,
        lights_ground: bool,
        camera: tuple[Point, Point] | None = None,
        finish: Callable[[Build, str], Drawing | None] = build_now,
    ) -> Light:
        """Returns the light for a camera's eye and target, or else for the scene's own camera."""
        settings = self._scene.mapSettings()
        wanted = SceneLight(settings, build_context(settings), span, lights_ground)
        layers = shown_layers(settings)
        self._even.set_on(lights_ground)
        if not lights_ground:
            return wanted.light(layers, None)
        focus = Focus.of(*camera) if camera else _camera_focus(self._scene)
        self._build = wanted.build(layers, focus, self._build)
        drawing = self._build.drawing or finish(self._build, tr("Sunlight"))
        if drawing is None:
            raise Canceled
        self.warnings = drawing.warnings
        return wanted.light(layers, self._build.maps())

    def close(self) -> None:
        self._even.close()


class LiveLight(QObject):
    """Gives an open view its light. The last shadows stay on show until the next are ready."""

    changed = pyqtSignal()

    def __init__(self, scene: Qgs3DMapScene) -> None:
        super().__init__()
        self._scene = scene
        self._even: EvenLight | None = None
        self._build: KeyedBuild | None = None
        self._maps: LightMaps | None = None
        self._focus: Focus | None = None
        self._builds, self._rest = BackgroundBuilds(), QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.setInterval(_CAMERA_REST_MS)
        self._links, self._layer_links = Connections(), Connections()
        self._links.add(self._builds.built, self.changed)
        self._links.add(self._rest.timeout, self._follow_camera)

    def busy(self) -> bool:
        return self._builds.busy() or (self._rest.isActive() and self._has_left_focus())

    def light(self, span: QgsDateTimeRange | None, lights_ground: bool) -> Light:
        """Returns the light as it is now, and starts on its maps if they are out of date."""
        settings = self._scene.mapSettings()
        wanted = SceneLight(settings, build_context(settings), span, lights_ground)
        layers = shown_layers(settings)
        if not lights_ground:
            self.rest()
            return wanted.light(layers, None)
        self._even = self._even or EvenLight(self._scene)
        self._even.set_on(True)
        self._layer_links.clear()
        self._layer_links.add(self._scene.cameraController().cameraChanged, self._rest.start)
        for layer in layers:
            self._layer_links.add(layer.renderer3DChanged, self.changed)
            if layer.renderer3D() is not None:
                self._layer_links.add(layer.repaintRequested, self.changed)
        self._take_maps()
        # A build is left to finish, or the shadows would stand still while the sun keeps moving.
        if self._build is None or self._build.drawing or not self._builds.busy():
            if self._focus is None or not self._rest.isActive():
                self._focus = _camera_focus(self._scene)
            self._build = wanted.build(layers, self._focus, self._build)
            due = {} if self._build.drawing else {self._build: tr("Sunlight")}
            self._builds.want(dict(due.items()), _QUICK_BUILD_S)
            self._take_maps()
        return wanted.light(layers, self._maps)

    def rest(self) -> None:
        """Gives the view QGIS's own light back, and lets go of the maps."""
        self._layer_links.clear()
        self._rest.stop()
        self._builds.cancel()
        if self._even is not None:
            self._even.close()
        self._even = self._build = self._maps = self._focus = None

    def close(self) -> None:
        self._links.clear()
        self.rest()

    def _take_maps(self) -> None:
        if self._build is not None and self._build.drawing is not None:
            self._maps = self._build.maps()
            for warning in self._build.drawing.warnings:
                warn_once(warning)

    def _has_left_focus(self) -> bool:
        return _camera_focus(self._scene) != self._focus

    def _follow_camera(self) -> None:
        if self._has_left_focus():
            self.changed.emit()
