"""Adds the effects to an offscreen scene that QGIS has made, such as a layout's 3D map."""

from __future__ import annotations

from typing import Callable

from qgis._3d import Qgs3DMapScene
from qgis.core import QgsDateTimeRange, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ..connections import Connections
from ..messages import EffectError, warn_once
from ..render.qt3d.host import find_host
from ..render.qt3d.renderer import Qt3DRenderer
from .capture import keep_capturing
from .light import shows_light, uses_light
from .light_keepers import ExportLight
from .natural_ground import NaturalGround
from .scene import built_scene, scene_placement_uniforms
from .thinning import TileThinner


class SceneAttachment:
    """Attaches effects to an offscreen 3D scene, and detaches them when it is deleted.

    `arrived` is called each time that the effects of a show() have loaded.
    """

    def __init__(self, scene: Qgs3DMapScene, arrived: Callable[[], None] = lambda: None) -> None:
        self._arrived, self._is_loading = arrived, False
        self.capture: QObject | None = None
        self.is_closed = False
        self.omissions: list[str] = []  # These say why effects are missing from the last picture.
        self._scene = scene
        self._renderer: Qt3DRenderer | None = None
        self._thinner: TileThinner | None = None
        self._light: ExportLight | None = None
        self._links = Connections()
        NaturalGround(scene.mapSettings()).update(waits=True)
        self._links.add(scene.destroyed, self.close)

    def show(self, span: QgsDateTimeRange | None, time_s: float, pixel_ratio: float = 1.0) -> None:
        """Builds and shows the effects for a span of the map's time, frozen at `time_s`."""
        if self.is_closed:
            return
        settings = self._scene.mapSettings()
        layers, self.omissions, _ = built_scene(settings, span)
        if self._renderer is None and (layers or shows_light(QgsProject.instance(), settings)):
            try:
                host = find_host(self._scene)
                self._renderer, self.capture = Qt3DRenderer(host, warn_once), host.capture
            except EffectError as error:
                self.omissions.append(str(error))
                warn_once(str(error))
                return
            self._thinner = TileThinner(self._scene, self._renderer)
            self._renderer.hold_captures(host.capture)
            keep_capturing(host.capture, self._links)
            self._links.add(host.capture.enabledChanged, self._on_capture_enabled)
        if self._renderer is not None:
            self._renderer.set_scene(scene_placement_uniforms(settings, pixel_ratio))
            self._light = self._light or ExportLight(self._scene)
            self._renderer.light = self._light.light(span, uses_light(QgsProject.instance()))
            self._renderer.set_clock(time_s, 0, playing=False)
            self._renderer.show(layers)
            self._is_loading = True

    def _on_capture_enabled(self, is_enabled: bool) -> None:
        if is_enabled and self._is_loading:
            self._is_loading = False
            self._arrived()

    def close(self) -> None:
        self.is_closed = True
        self._links.clear()
        if self._light is not None:
            self._light.close()
        if self._thinner is not None:
            self._thinner.close()
            self._thinner = None
        if self._renderer is not None:
            self._renderer.close()
            self._renderer = None
        if self.capture is not None and not sip.isdeleted(self.capture):
            self.capture.setProperty("enabled", True)
