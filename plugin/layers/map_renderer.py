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
from qgis.PyQt.QtCore import QCoreApplication, QRectF, QThread

from ..messages import EffectError, log_failure, warn_once
from ..render.opengl.context import prepare_surface
from ..render.opengl.executor import draw_map
from .build import Build

_TILE_PIXELS = 2048  # a printed page can be larger than the largest texture

# The CRS of each 3D view that cannot run effects. QGIS does not tell a renderer which view asks.
draped_crs: list[QgsCoordinateReferenceSystem] = []


class MapRenderer(QgsMapLayerRenderer):
    def __init__(
        self,
        layer_id: str,
        context: QgsRenderContext,
        crs: QgsCoordinateReferenceSystem,
        build: Callable[[], Build],
    ) -> None:
        super().__init__(layer_id, context)
        self._feedback = QgsFeedback()
        for_terrain = context.testFlag(Qgis.RenderContextFlag.Render3DMap)
        draped = (
            crs.isGeographic() or crs in draped_crs
        )  # only a globe asks for textures in degrees
        self._build = None
        try:
            self._build = build() if draped or not for_terrain else None
        except Exception:  # QGIS crashes if a layer gives it no renderer
            log_failure()
        if QThread.currentThread() is QCoreApplication.instance().thread():
            prepare_surface()

    def feedback(self) -> QgsFeedback:
        return self._feedback

    def render(self) -> bool:
        drawing = self._build.run(self._feedback) if self._build else None
        if drawing is None or not drawing.passes:
            return True
        context = self.renderContext()
        to_pixel = context.mapToPixel()
        density = context.devicePixelRatio()
        width, height = to_pixel.mapWidth(), to_pixel.mapHeight()
        step = int(_TILE_PIXELS / density)
        try:
            for top in range(0, height, step):
                for left in range(0, width, step):
                    if self._feedback.isCanceled():
                        return True
                    tile = QRectF(left, top, min(step, width - left), min(step, height - top))
                    centre = to_pixel.toMapCoordinatesF(tile.center().x(), tile.center().y())
                    image = draw_map(
                        drawing.passes,
                        (centre.x(), centre.y()),
                        (round(tile.width() * density), round(tile.height() * density)),
                        to_pixel.mapUnitsPerPixel() / density,
                        to_pixel.mapRotation(),
                    )
                    context.painter().drawImage(tile, image)
        except EffectError as error:
            warn_once(str(error))
        return True
