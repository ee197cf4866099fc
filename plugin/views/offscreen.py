"""Pictures from QGIS's own 3D engine, with no window."""

from __future__ import annotations

from qgis._3d import Qgs3DMapScene, QgsLayoutItem3DMap
from qgis.core import (
    Qgis,
    QgsFeedback,
    QgsLayout,
    QgsLayoutItemRenderContext,
    QgsLayoutSize,
    QgsProject,
    QgsReadWriteContext,
    QgsRenderContext,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QDateTime, QEvent, QObject
from qgis.PyQt.QtGui import QImage, QPainter
from qgis.PyQt.QtXml import QDomDocument

from ..connections import Connections
from ..messages import EffectError, tr
from ..render.opengl.context import current_context, prepare_surface
from ..render.qt3d.executor import Executor, Shown
from ..render.qt3d.host import find_host
from .capture import capture_settled, is_loaded, wait_until
from .scene import placement, shown_effects, sky, view_dem
from .setup import Point, camera_pose


class _SceneFinder(QObject):
    """A layout's 3D map hides its scene, except from an event filter as the scene is made."""

    scene: Qgs3DMapScene | None = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded and event.child().inherits("Qgs3DMapScene"):
            self.scene = sip.cast(event.child(), Qgs3DMapScene)
        return False


def render_scene(
    scene_xml: QDomDocument,
    eye: Point,
    target: Point,
    size: tuple[int, int],
    time_s: float,
    when: QDateTime | None,
) -> QImage:
    prepare_surface()
    with current_context():  # without OpenGL, QGIS's engine would hang or crash
        pass
    layout, links = QgsLayout(QgsProject.instance()), Connections()
    try:
        item = _map_item(layout, scene_xml, size)
        settings = item.mapSettings()
        item.setCameraPose(camera_pose(settings, eye, target))
        passes = _passes(item, when)
        scene = _start_engine(item)
        host = find_host(scene)
        wait_until(lambda: is_loaded(scene))  # frames without effects are much quicker
        # The near and far planes, and so the depths' rounding, would depend on how tiles arrived.
        scene.cameraController().cameraChanged.emit()
        _keep_capturing(host.capture, links)
        failures: list[str] = []
        executor = Executor(host, failures.append)
        try:
            executor.set_scene(placement(settings))
            executor.set_clock(time_s, 0, playing=False)
            executor.show(passes)
            image = capture_settled(scene, host.capture, executor.overlay)
        finally:
            executor.close()
        if failures:
            raise EffectError(failures[0])
        return image
    finally:
        links.clear()
        sip.delete(layout)


def _keep_capturing(capture: QObject, links: Connections) -> None:
    """QGIS 3.44 draws into its capture target only while it waits for a picture of its own."""
    selector = capture
    while not selector.inherits("Qt3DRender::QRenderTargetSelector"):
        selector = selector.parent()
    selector.setProperty("enabled", True)
    links.add(selector.enabledChanged, lambda _: selector.setProperty("enabled", True))


def _map_item(
    layout: QgsLayout, scene_xml: QDomDocument, size: tuple[int, int]
) -> QgsLayoutItem3DMap:
    item = QgsLayoutItem3DMap(layout)
    layout.addLayoutItem(item)
    holder = scene_xml.createElement("LayoutItem")
    holder.appendChild(scene_xml.documentElement().cloneNode())
    item.readPropertiesFromElement(holder, scene_xml, QgsReadWriteContext())
    item.setBackgroundColor(item.mapSettings().backgroundColor())
    item.mapSettings().setRendererUsage(Qgis.RendererUsage.View)
    item.attemptResize(QgsLayoutSize(*size, Qgis.LayoutUnit.Pixels))
    return item


def _passes(item: QgsLayoutItem3DMap, when: QDateTime | None) -> list[Shown]:
    settings = item.mapSettings()
    passes = sky(settings)
    for layer, style, opacity in shown_effects(settings):
        layer.reload()  # a script may have written to the provider, which signals nothing
        drawing = layer.build(settings.crs(), style, view_dem(settings), when).run(QgsFeedback())
        if drawing is not None:
            passes.append(Shown(drawing.passes, opacity))
    return passes


def _start_engine(item: QgsLayoutItem3DMap) -> Qgs3DMapScene:
    """Paints a preview, which makes the item start its engine and return at once."""
    finder = _SceneFinder()
    scratch = QImage(8, 8, QImage.Format.Format_ARGB32_Premultiplied)
    painter = QPainter(scratch)
    context = QgsRenderContext.fromQPainter(painter)  # named, as the item's context only borrows it
    application = QCoreApplication.instance()
    application.installEventFilter(finder)  # it slows all of QGIS while installed
    try:
        item.draw(QgsLayoutItemRenderContext(context))
    finally:
        application.removeEventFilter(finder)
        painter.end()
    if finder.scene is None:
        raise EffectError(tr("QGIS did not start its 3D engine."))
    return finder.scene
