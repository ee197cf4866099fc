"""Shows where an effect is on the 2D map, if there is no OpenGL to draw it."""

from __future__ import annotations

from qgis.core import Qgis, QgsGeometry, QgsRenderContext
from qgis.PyQt.QtGui import QColor, QPen

from .build import Drawing

_COLOR = "#2f7fd0"
_DOT_MM, _LINE_MM = 1.2, 0.35
_FILL_ALPHA = 0.3
_GAMMA = 2.2
_QUARTER_CIRCLE_SEGMENTS = 12


def draw_outlines(drawing: Drawing, context: QgsRenderContext) -> None:
    """Draws each polygon and line, and a circle for each point's reach, in its own colour."""
    parts, painter, per_mm = drawing.parts, context.painter(), context.scaleFactor()
    if parts is None:
        return
    painter.save()
    context.setPainterFlagsUsingContext(painter)
    for index, shape in enumerate(parts.geometries):
        color = QColor(_COLOR)
        if drawing.colors is not None:
            color = QColor.fromRgbF(*(drawing.colors[index, :3] ** (1 / _GAMMA)).tolist())
        painter.setPen(QPen(color, _LINE_MM * per_mm))
        color.setAlphaF(0 if shape.type() == Qgis.GeometryType.Line else _FILL_ALPHA)
        painter.setBrush(color)
        outline = QgsGeometry(shape)
        if shape.type() == Qgis.GeometryType.Point:
            dot = _DOT_MM * per_mm * context.mapToPixel().mapUnitsPerPixel()
            outline = shape.buffer(max(drawing.reach(index), dot), _QUARTER_CIRCLE_SEGMENTS)
        outline.mapToPixel(context.mapToPixel())
        painter.drawPath(outline.constGet().asQPainterPath())
    painter.restore()
