"""Draws an effect layer on the 2D map, and on the terrain of a 3D view that cannot run it."""

from __future__ import annotations

from typing import Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeedback,
    QgsMapLayerRenderer,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QRectF

from ..messages import EffectError, log_failure, tr, warn_once
from ..render.opengl.context import prepare_surface
from ..render.opengl.executor import draw_map
from .build import Build, Drawing
from .displays import canvas_probes, draped_crs
from .outlines import draw_outlines
from .tasks import BackgroundBuilds

_PATIENCE_S = 0.04
_SCREEN_PIXELS_PER_MM = 96 / 25.4
_TILE_PIXELS = 2048  # a printed page can be larger than the largest texture

Finish = Callable[[QgsFeedback], "Drawing | None"]


class MapBuilds(BackgroundBuilds):
    """Keeps long builds off a canvas's threads, which the 3D view and so the interface wait for."""

    def __init__(self, repaint: Callable[[], None]) -> None:
        super().__init__()
        self._repaint = repaint
        self._missed: set[Finish] = set()  # each on its own: a preview may get what the map missed
        self.built.connect(self._catch_up)

    def start(self, build: Build, name: str, context: QgsRenderContext) -> Finish:
        flags = Qgis.RenderContextFlag
        on_canvas = context.testFlag(flags.RenderPartialOutput) and any(
            probe() for probe in canvas_probes
        )
        if build.drawing is not None or not (on_canvas or context.testFlag(flags.RenderPreviewJob)):
            return build.run
        self.want({build: name})

        def finish(feedback: QgsFeedback) -> Drawing | None:
            self._missed.add(finish)
            drawing = build.wait(_PATIENCE_S)
            if drawing is not None:
                self._missed.discard(finish)
            return drawing

        return finish

    def _catch_up(self) -> None:
        if self._missed:
            self._missed.clear()
            self._repaint()


class MapRenderer(QgsMapLayerRenderer):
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
        draped = (
            crs.isGeographic() or crs in draped_crs
        )  # only a globe asks for textures in degrees
        self._finish = None
        try:
            self._finish = start() if draped or not for_terrain else None
        except Exception:  # QGIS crashes if a layer gives it no renderer
            log_failure()
        prepare_surface()

    def feedback(self) -> QgsFeedback:
        return self._feedback

    def render(self) -> bool:
        drawing = self._finish(self._feedback) if self._finish else None
        if drawing is None or not drawing.passes:
            # QGIS caches a finished picture, even one that a repaint has since outdated.
            return drawing is not None or self._finish is None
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
