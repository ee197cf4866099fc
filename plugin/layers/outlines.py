"""Where an effect is, drawn on the 2D map without OpenGL."""

from __future__ import annotations

from qgis.core import Qgis, QgsGeometry, QgsRenderContext
from qgis.PyQt.QtGui import QColor, QPen

from .build import Drawing

_COLOR = "#2f7fd0"
_DOT_MM, _LINE_MM = 1.2, 0.35
_FILL_ALPHA = 0.3


def draw_outlines(drawing: Drawing, context: QgsRenderContext) -> None:
    """Each polygon, line or dot, and a point's reach, in its own colour."""
    parts, painter, per_mm = drawing.parts, context.painter(), context.scaleFactor()
    if parts is None:
        return
    painter.save()
    context.setPainterFlagsUsingContext(painter)
    for index, shape in enumerate(parts.geometries):
        color = QColor(_COLOR)
        if drawing.colors is not None:
            color = QColor.fromRgbF(*(drawing.colors[index, :3] ** (1 / 2.2)).tolist())
        painter.setPen(QPen(color, _LINE_MM * per_mm))
        color.setAlphaF(_FILL_ALPHA * (shape.type() != Qgis.GeometryType.Line))
        painter.setBrush(color)
        outline = QgsGeometry(shape)
        if shape.type() == Qgis.GeometryType.Point:
            dot = _DOT_MM * per_mm * context.mapToPixel().mapUnitsPerPixel()
            outline = shape.buffer(max(drawing.reach(index), dot), 12)
        outline.mapToPixel(context.mapToPixel())
        painter.drawPath(outline.constGet().asQPainterPath())
    painter.restore()
