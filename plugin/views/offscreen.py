"""Takes pictures with QGIS's own 3D engine, with no window."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from qgis._3d import Qgs3DMapScene, QgsLayoutItem3DMap
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsLayout,
    QgsLayoutItemRenderContext,
    QgsLayoutSize,
    QgsProcessingFeedback,
    QgsProject,
    QgsReadWriteContext,
    QgsRenderContext,
)
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QImage, QPainter
from qgis.PyQt.QtXml import QDomDocument

from ..connections import Connections
from ..messages import EffectError, tr
from ..render.opengl.context import current_context, prepare_surface
from ..render.qt3d.host import find_host
from ..render.qt3d.renderer import LayerPasses, Qt3DRenderer
from .capture import capture, keep_capturing, wait_for_scene
from .draping import release_layers
from .export_builds import ExportBuilds
from .light import is_lit
from .light_keepers import ExportLight
from .mesh_start import MeshStarter
from .natural_ground import NaturalGround
from .scene import build_now, built_scene, scene_placement_uniforms, shown_effects
from .scene_finder import SceneFinder
from .setup import Point, camera_pose, smoothed_dem
from .thinning import TileThinner


class Shot(NamedTuple):
    """The camera, the animation's time and the map's time range of one picture."""

    eye: Point
    target: Point
    time_s: float = 0.0
    span: QgsDateTimeRange | None = None


class OffscreenScene:
    """Takes one picture after another of a scene. Each waits until the scene has loaded."""

    def __init__(
        self,
        item: QgsLayoutItem3DMap,
        first: Shot,
        pixel_ratio: float,
        speed: float,
        feedback: QgsProcessingFeedback | None,
        stack: ExitStack,
        natural_ground: bool,
    ) -> None:
        self.settings = item.mapSettings()
        self._pixel_ratio, self._speed, self._feedback = pixel_ratio, speed, feedback
        self._failures: list[str] = []
        self._layers: list[LayerPasses] = []
        self._warned: set[str] = set()
        self._finish_build = build_now
        if feedback is not None:
            builds = stack.enter_context(closing(ExportBuilds(feedback)))
            self._finish_build = builds.finish
        links = Connections()
        stack.callback(links.clear)
        links.add(QgsProject.instance().layersWillBeRemoved["QStringList"], self._release_layers)
        item.setCameraPose(camera_pose(self.settings, first.eye, first.target))
        for layer, _, _ in shown_effects(self.settings):
            layer.reload()  # A script may have written to the provider, which signals nothing.
        NaturalGround(self.settings).update(waits=True, always=natural_ground)
        self._scene = _start_engine(item)
        stack.enter_context(closing(MeshStarter(self._scene)))
        host = find_host(self._scene)
        wait_for_scene(self._scene, feedback=feedback)  # Frames without effects are much quicker.
        self._capture = host.capture
        keep_capturing(host.capture, links)
        self._light = stack.enter_context(closing(ExportLight(self._scene)))
        self._renderer = Qt3DRenderer(host, self._failures.append)
        stack.callback(self._renderer.close)
        self._thinner = stack.enter_context(closing(TileThinner(self._scene, self._renderer)))

    def take(self, shot: Shot) -> QImage:
        camera, renderer = self._scene.cameraController(), self._renderer
        lit = is_lit(QgsProject.instance())
        light = self._light.light(shot.span, lit, (shot.eye, shot.target), self._finish_build)
        layers = self._built_layers(shot.span)
        renderer.overlay.setProperty("sleepsAfterFrame", False)
        camera.setCameraPose(camera_pose(self.settings, shot.eye, shot.target))
        wait_for_scene(self._scene, feedback=self._feedback)
        # The near and far planes, and so the depths' rounding, would depend on how tiles arrived.
        camera.cameraChanged.emit()
        renderer.set_scene(scene_placement_uniforms(self.settings, self._pixel_ratio))
        renderer.set_clock(shot.time_s, 0, False, self._speed)
        is_new = not self._layers or _identities(layers) != _identities(self._layers)
        if is_new or light.key != renderer.light.key:
            self._layers, renderer.light = layers, light
            if renderer.show(layers):
                wait_for_scene(self._scene, renderer.overlay, self._feedback)
        renderer.culler.now(patient=True)
        wait_for_scene(self._scene, feedback=self._feedback)
        self._thinner.fit_now()
        renderer.overlay.setProperty("sleepsAfterFrame", True)
        image = capture(self._capture)
        if self._failures:
            raise EffectError(self._failures[0])
        return image

    def _built_layers(self, span: QgsDateTimeRange | None) -> list[LayerPasses]:
        """Returns the layers' passes. A missing or incomplete effect raises EffectError."""
        scene = built_scene(self.settings, span, self._finish_build)
        if self._failures or scene.omissions:
            raise EffectError("\n".join(self._failures[:1] or scene.omissions))
        for warning in (*scene.warnings, *self._light.warnings):
            if self._feedback is not None and warning not in self._warned:
                self._warned.add(warning)
                self._feedback.pushWarning(warning)
        return scene.layers

    def _release_layers(self, layer_ids: list[str]) -> None:
        release_layers(self.settings, layer_ids)
        self._failures.append(tr("A layer was removed from the project while it was being drawn."))


def _identities(layers: list[LayerPasses]) -> list[tuple[int, float]]:
    """Returns a key that changes when a layer is rebuilt, or its opacity changes."""
    return [(id(layer.passes), layer.opacity) for layer in layers]


@contextmanager
def offscreen_scene(
    scene_xml: QDomDocument,
    size: tuple[int, int],
    first: Shot,
    pixel_ratio: float = 1.0,
    speed: float = 1.0,
    feedback: QgsProcessingFeedback | None = None,
    natural_ground: bool = False,
) -> Iterator[OffscreenScene]:
    """Opens a scene from Qgs3DMapSettings XML, with the camera of the first shot.

    With `natural_ground`, bare ground is coloured whatever the project says.
    """
    prepare_surface()
    with current_context():  # Without OpenGL, QGIS's engine would hang or crash.
        pass
    with ExitStack() as stack:
        layout = QgsLayout(QgsProject.instance())
        stack.callback(sip.delete, layout)
        yield OffscreenScene(
            _map_item(layout, scene_xml, size),
            first,
            pixel_ratio,
            speed,
            feedback,
            stack,
            natural_ground,
        )


def _map_item(
    layout: QgsLayout, scene_xml: QDomDocument, size: tuple[int, int]
) -> QgsLayoutItem3DMap:
    item = QgsLayoutItem3DMap(layout)
    layout.addLayoutItem(item)
    holder = scene_xml.createElement("LayoutItem")
    holder.appendChild(scene_xml.documentElement().cloneNode())
    with smoothed_dem(scene_xml.documentElement(), QgsProject.instance()):
        item.readPropertiesFromElement(holder, scene_xml, QgsReadWriteContext())
    item.setBackgroundColor(item.mapSettings().backgroundColor())
    item.mapSettings().setRendererUsage(Qgis.RendererUsage.View)
    # QGIS converts the size to millimetres and back, and rounds up: 1366 would become 1367.
    item.attemptResize(QgsLayoutSize(size[0] - 0.5, size[1] - 0.5, Qgis.LayoutUnit.Pixels))
    return item


def _start_engine(item: QgsLayoutItem3DMap) -> Qgs3DMapScene:
    """Paints a preview, which makes the item start its engine and return at once."""
    scenes: list[Qgs3DMapScene] = []
    finder = SceneFinder(scenes.append)
    scratch = QImage(8, 8, QImage.Format.Format_ARGB32_Premultiplied)
    painter = QPainter(scratch)
    # The context needs a variable, because the item's context only borrows it.
    context = QgsRenderContext.fromQPainter(painter)
    finder.start()
    try:
        item.draw(QgsLayoutItemRenderContext(context))
    finally:
        finder.stop()
        painter.end()
    if not scenes:
        raise EffectError(tr("QGIS did not start its 3D engine."))
    return scenes[0]
