"""Paints a section as a plot of height against distance."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtCore import QPointF, QRectF, Qt
from qgis.PyQt.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from ...arrays import Array, round_ticks
from ...messages import tr
from .looks import Look
from .sections import TOP_DBZ, Section
from .sheets import painted

_INK, _GROUND = QColor("#1d2733"), QColor("#8d7c5c")
_GRID, _BEAM = QColor(29, 39, 51, 50), QColor(29, 39, 51, 45)
_NOTHING_FOUND = (232, 236, 241, 255)
_TOP_CENTRE = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def summary(section: Section, look: Look) -> str:
    """Returns the section's greatest value and its echo top in words."""
    if np.isnan(section.peak):
        return tr("No echo lies on this line.")
    text = tr("The greatest value is {value}.").format(value=look.text(section.peak))
    if np.isnan(section.echo_top_m):
        return text
    top = tr("The echo top at {dbz} dBZ is {height} km above sea level.")
    return f"{text} {top.format(dbz=f'{TOP_DBZ:g}', height=f'{section.echo_top_m / 1000:.1f}')}"


class SectionPlot:
    """A section within a rectangle. Its margins follow the size of the text."""

    def __init__(
        self, section: Section, look: Look, title: str, bounds: QRectF, line: float
    ) -> None:
        self._section, self._look, self._title = section, look, title
        self._bounds, self._line = bounds, line
        self.frame = bounds.adjusted(3.4 * line, 3 * line, -4.5 * line, -2 * line)

    def place_at(self, position: QPointF) -> tuple[float, float]:
        """Returns the share of the line's length, and the height in metres, at a position."""
        up = (self.frame.bottom() - position.y()) / self.frame.height()
        height_m = self._section.floor_m + up * (self._section.top_m - self._section.floor_m)
        return (position.x() - self.frame.left()) / self.frame.width(), height_m

    def paint(self, painter: QPainter) -> None:
        section, line = self._section, self._line
        painter.fillRect(self._bounds, Qt.GlobalColor.white)
        colors = painted(section.values, self._look)
        colors[(colors[..., 3] > 0) & (colors[..., 3] < 255)] = _NOTHING_FOUND
        rows = colors.transpose(1, 0, 2)[::-1].tobytes()
        painter.drawImage(
            self.frame, QImage(rows, *colors.shape[:2], QImage.Format.Format_RGBA8888)
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.setClipRect(self.frame)
        painter.setPen(QPen(_BEAM, 1, Qt.PenStyle.DashLine))
        for heights_m in section.beams_m:
            painter.drawPolyline(self._curve(heights_m))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_GROUND)
        ground = self._curve(np.nan_to_num(section.ground_m, nan=section.floor_m))
        for corner in (self.frame.bottomRight(), self.frame.bottomLeft()):
            ground.append(corner)
        painter.drawPolygon(ground)
        painter.restore()
        self._paint_axes(painter)
        self._paint_scale(painter)
        heading = QRectF(self.frame.left(), self._bounds.top() + 0.3 * line, 200 * line, 1.2 * line)
        painter.drawText(heading.translated(0, 1.2 * line), _LEFT, summary(section, self._look))
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.drawText(heading, _LEFT, self._title)

    def _y(self, height_m: Array | float) -> Array:
        share = (height_m - self._section.floor_m) / (self._section.top_m - self._section.floor_m)
        return np.asarray(self.frame.bottom() - np.minimum(share, 2) * self.frame.height())

    def _curve(self, heights_m: Array) -> QPolygonF:
        x = np.linspace(self.frame.left(), self.frame.right(), len(heights_m))
        points = np.column_stack([x, self._y(heights_m)])[np.isfinite(heights_m)]
        return QPolygonF([QPointF(*point) for point in points.tolist()])

    def _paint_axes(self, painter: QPainter) -> None:
        frame, section, line = self.frame, self._section, self._line
        for height_m in round_ticks(
            section.floor_m, section.top_m, min(8, int(frame.height() / line / 1.5) + 1)
        ):
            y = float(self._y(height_m))
            if frame.top() - 1 <= y <= frame.bottom() + 1:
                painter.setPen(_GRID)
                painter.drawLine(QPointF(frame.left(), y), QPointF(frame.right(), y))
                painter.setPen(_INK)
                box = QRectF(frame.left() - 4.3 * line, y - line, 4 * line, 2 * line)
                painter.drawText(box, _RIGHT, f"{height_m / 1000:g} km")
        painter.setPen(_INK)
        for km in round_ticks(
            0, section.length_m / 1000, min(10, int(frame.width() / line / 4) + 1)
        ):
            x = frame.left() + km * 1000 / max(section.length_m, 1e-6) * frame.width()
            if x <= frame.right() + 1:
                painter.drawLine(QPointF(x, frame.bottom()), QPointF(x, frame.bottom() + line / 4))
                box = QRectF(x - 3 * line, frame.bottom() + line / 3, 6 * line, 2 * line)
                painter.drawText(box, _TOP_CENTRE, f"{km:g} km")
        painter.drawRect(frame)

    def _paint_scale(self, painter: QPainter) -> None:
        classes = [each for each in self._look.scale.classes() if each[0] > self._look.least]
        frame, line = self.frame, self._line
        height, left = frame.height() / max(len(classes), 1), frame.right() + 0.7 * line
        for index, (limit, color, _) in enumerate(classes):
            top = frame.bottom() - (index + 1) * height
            painter.fillRect(QRectF(left, top, line, height + 0.5), QColor(color))
            if np.isfinite(limit) and index % int(line / height + 1) == 0:
                box = QRectF(left + 1.3 * line, top - line, 4 * line, 2 * line)
                painter.drawText(box, _LEFT, f"{limit:g}")
        box = QRectF(left, frame.top() - 1.4 * line, 4 * line, 1.2 * line)
        painter.drawText(box, _LEFT, self._look.scale.unit)
