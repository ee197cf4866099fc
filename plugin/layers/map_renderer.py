"""Draws an effect layer on the 2D map, and on the terrain of a 3D view that cannot run it."""

from __future__ import annotations

from typing import Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeedback,
    QgsLayoutItemMap,
    QgsMapLayerRenderer,
    QgsProject,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QRectF

from ..messages import EffectError, log_failure, tr, warn, warn_once
from ..render.opengl.context import prepare_surface
from ..render.opengl.map_picture import draw_map
from .build import Build, Drawing
from .displays import canvas_probes, draped_crs, unfinished_renderers
from .main_thread import on_main_thread
from .notices import draw_notices
from .outlines import draw_outlines
from .tasks import BackgroundBuilds

_WAIT_S = 0.04  # A map waits this long for a build before it goes on without the effect.
_SCREEN_PIXELS_PER_MM = 96 / 25.4
_TILE_PIXELS = 2048  # A printed page can be larger than the largest texture.

Finish = Callable[[QgsFeedback], "Drawing | None"]


class MapBuilds(BackgroundBuilds):
    """Keeps long builds off a canvas's threads, which the 3D view and so the interface wait for."""

    def __init__(self, repaint: Callable[[], None]) -> None:
        super().__init__()
        self._repaint = repaint
        # Each map job counts by itself, as a preview may get the drawing that the map missed.
        self._missed: set[Finish] = set()
        self._in_layout = False
        self.built.connect(self._catch_up)

    def start(self, build: Build, name: str, context: QgsRenderContext) -> Finish:
        """Starts a build for a map. Returns the function that gives its renderer the drawing."""
        if build.drawing is not None:
            return build.run
        if not _can_draw_later(build, context):
            if build.needs_main_thread and on_main_thread():
                build.run(QgsFeedback())  # The main thread may be about to wait for this map.
            return build.run
        self._in_layout |= _is_for_layout(context)
        self.want({build: name})

        def finish(feedback: QgsFeedback) -> Drawing | None:
            self._missed.add(finish)
            drawing = build.wait(_WAIT_S)
            if drawing is not None:
                self._missed.discard(finish)
            return drawing

        return finish

    def _catch_up(self) -> None:
        """Repaints the maps that were drawn before their build had finished."""
        if self._missed:
            self._missed.clear()
            self._repaint()
            if self._in_layout:
                self._in_layout = False
                _refresh_layout_maps()


def _is_for_layout(context: QgsRenderContext) -> bool:
    return bool(context.expressionContext().hasVariable("layout_name"))


def _is_export(context: QgsRenderContext) -> bool:
    try:
        return bool(context.rendererUsage() == Qgis.RendererUsage.Export)
    except ValueError:  # QGIS 3.40 leaves it uninitialised in a 3D view that a project opened.
        return False


def _can_draw_later(build: Build, context: QgsRenderContext) -> bool:
    """Returns whether the map may do without the effect for now, and be repainted."""
    flags = Qgis.RenderContextFlag
    if context.testFlag(flags.RenderPreviewJob):
        return True
    if context.testFlag(flags.Render3DMap) or _is_for_layout(context):
        return build.needs_main_thread and not _is_export(context)
    return context.testFlag(flags.RenderPartialOutput) and any(probe() for probe in canvas_probes)


def _refresh_layout_maps() -> None:
    """Redraws the maps in layouts, whose previews do not follow a layer's repaints."""
    for layout in QgsProject.instance().layoutManager().printLayouts():
        for item in layout.items():
            if isinstance(item, QgsLayoutItemMap):
                item.invalidateCache()


class MapRenderer(QgsMapLayerRenderer):
    """Draws one effect layer for one map job."""

    def __init__(
        self,
        layer_id: str,
        context: QgsRenderContext,
        crs: QgsCoordinateReferenceSystem,
        start: Callable[[], Finish],
    ) -> None:
        super().__init__(layer_id, context)
        self._feedback = QgsFeedback()
        for_terrain = context.testFlag(Qgis.RenderContextFlag.Render3DMap)
        # Only a globe asks for terrain textures in degrees.
        draped = crs.isGeographic() or crs in draped_crs
        layer = QgsProject.instance().mapLayer(layer_id) if _is_for_layout(context) else None
        self._name_in_layout = None if layer is None else layer.name()
        self._finish = None
        try:
            self._finish = start() if draped or not for_terrain else None
        except Exception:  # QGIS crashes if a layer gives it no renderer.
            log_failure()
        prepare_surface()
        unfinished_renderers[id(self)] = self

    def feedback(self) -> QgsFeedback:
        return self._feedback

    def render(self) -> bool:
        try:
            drawing = self._finish(self._feedback) if self._finish else None
            if drawing is None:
                # QGIS caches a finished picture, even one that a repaint has since outdated.
                return self._finish is None
            is_whole = not drawing.passes or self._draw(drawing)
            if self._name_in_layout is not None:
                self._draw_notices(drawing.omissions(self._name_in_layout))
            return is_whole
        finally:
            unfinished_renderers.pop(id(self), None)

    def _draw_notices(self, notices: list[str]) -> None:
        if not notices:
            return
        context = self.renderContext()
        to_pixel = context.mapToPixel()
        box = QRectF(0, 0, to_pixel.mapWidth(), to_pixel.mapHeight())
        # Each layer has its own height on the map, so that one notice does not cover another.
        layer_ids = context.expressionContext().variable("map_layer_ids") or []
        if self.layerId() in layer_ids:
            box.setTop(box.height() * layer_ids.index(self.layerId()) / len(layer_ids))
        draw_notices(context.painter(), box, context.scaleFactor(), notices)
        if _is_export(context):
            for notice in notices:
                warn(notice)

    def _draw(self, drawing: Drawing) -> bool:
        context = self.renderContext()
        to_pixel = context.mapToPixel()
        density = context.devicePixelRatio()
        width, height = to_pixel.mapWidth(), to_pixel.mapHeight()
        step = int(_TILE_PIXELS / density)
        try:
            for top in range(0, height, step):
                for left in range(0, width, step):
                    if self._feedback.isCanceled():
                        return False
                    tile = QRectF(left, top, min(step, width - left), min(step, height - top))
                    centre = to_pixel.toMapCoordinatesF(tile.center().x(), tile.center().y())
                    image = draw_map(
                        drawing.passes,
                        (centre.x(), centre.y()),
                        (round(tile.width() * density), round(tile.height() * density)),
                        to_pixel.mapUnitsPerPixel() / density,
                        to_pixel.mapRotation(),
                        max(density * context.scaleFactor() / _SCREEN_PIXELS_PER_MM, 1),
                    )
                    context.painter().drawImage(tile, image)
        except EffectError as error:
            warn_once(str(error) + " " + tr("The map shows outlines instead."))
            draw_outlines(drawing, context)
        return True
