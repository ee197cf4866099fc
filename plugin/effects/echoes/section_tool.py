"""The map tool with which a section's line is drawn."""

from __future__ import annotations

from typing import Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsGeometry,
    QgsPointXY,
    QgsProject,
)
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent, QgsMapTool, QgsRubberBand
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QApplication

from ...layers.layer import EffectLayer
from ...messages import tr, warn
from .stored_layers import PROVIDER, stored_layer, stored_source

_DRAWN = "effects3d_drawn_section"  # This property marks a layer whose line the tool may replace.
_LINE_COLOR = "#1d2733"
_PIECES = 16  # With this many, the line is as straight in degrees as it was drawn.


def set_section(layer: EffectLayer, line: QgsGeometry, crs: QgsCoordinateReferenceSystem) -> None:
    """Makes a line the layer's section. It replaces one that was drawn before."""
    project, lonlat = QgsProject.instance(), QgsCoordinateReferenceSystem("EPSG:4326")
    line = line.densifyByCount(_PIECES)
    line.transform(QgsCoordinateTransform(crs, lonlat, project))
    lines = project.mapLayer(layer.parameters()["section"] or "")
    if lines is not None and lines.customProperty(_DRAWN):
        lines.setDataSource(stored_source([(line, {})], lonlat), lines.name(), PROVIDER)
        lines.triggerRepaint()
        return
    lines = stored_layer([(line, {})], lonlat, tr("Section"))
    lines.setCustomProperty(_DRAWN, True)
    lines.renderer().symbol().setColor(QColor(_LINE_COLOR))
    lines.renderer().symbol().setWidth(0.6)
    project.addMapLayer(lines, addToLegend=False)
    project.layerTreeRoot().insertLayer(0, lines)
    layer.set_parameters(section=lines)


class SectionTool(QgsMapTool):
    """Takes a drag or two clicks, and then gives the map its last tool back."""

    def __init__(
        self, canvas: QgsMapCanvas, layer: EffectLayer, done: Callable[[EffectLayer], None]
    ) -> None:
        super().__init__(canvas)
        self._layer_id, self._done, self._before = layer.id(), done, canvas.mapTool()
        self._start: tuple[QPoint, QgsPointXY] | None = None
        self._band = QgsRubberBand(canvas, Qgis.GeometryType.Line)
        self._band.setColor(QColor(_LINE_COLOR))
        self._band.setWidth(2)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def canvasPressEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._start is None:
            self._start = (event.pos(), event.mapPoint())

    def canvasMoveEvent(self, event: QgsMapMouseEvent) -> None:
        if self._start is not None:
            self._band.setToGeometry(QgsGeometry.fromPolylineXY([self._start[1], event.mapPoint()]))

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self._leave()
        elif self._start is not None:
            dragged = (event.pos() - self._start[0]).manhattanLength()
            if dragged >= QApplication.startDragDistance():
                self._finish(QgsGeometry.fromPolylineXY([self._start[1], event.mapPoint()]))

    def deactivate(self) -> None:
        self.canvas().scene().removeItem(self._band)
        super().deactivate()
        self.deleteLater()

    def _finish(self, line: QgsGeometry) -> None:
        layer = QgsProject.instance().mapLayer(self._layer_id)
        self._leave()
        try:
            if isinstance(layer, EffectLayer):
                set_section(layer, line, self.canvas().mapSettings().destinationCrs())
                self._done(layer)
        except QgsCsException:
            warn(tr("Left out: the position lies outside the map's CRS."))

    def _leave(self) -> None:
        self.canvas().unsetMapTool(self)
        if self._before is not None and not isinstance(self._before, SectionTool):
            self.canvas().setMapTool(self._before)
