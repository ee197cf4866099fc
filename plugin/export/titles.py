"""Draws the clock, the legend and the caption on a picture."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.PyQt.QtCore import QMarginsF, QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFontMetricsF, QImage, QPainter

Legend = Sequence[tuple["QColor | None", str]]  # A row with no colour is a heading.

_PLATE = QColor(14, 20, 28, 178)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def add_titles(image: QImage, clock: str, legend: Legend, caption: str) -> None:
    """Draws on the image in place. A title that is empty is left out."""
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    unit = max(image.height() / 45, 9)
    page = QRectF(image.rect()).marginsRemoved(QMarginsF(*[1.6 * unit] * 4))
    if clock:
        _label(
            painter, clock, page, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft, 1.4 * unit
        )
    if caption:
        place = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        _label(painter, caption, page, place | Qt.TextFlag.TextWordWrap, 1.3 * unit)
    if legend:
        _legend(painter, legend, page, unit)
    painter.end()


def _set_font(painter: QPainter, pixels: float, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(round(pixels))
    font.setBold(bold)
    painter.setFont(font)


def _plate(painter: QPainter, box: QRectF, unit: float) -> None:
    """Draws the dark background of a title, and leaves a white pen for its text."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_PLATE)
    painter.drawRoundedRect(
        box.marginsAdded(QMarginsF(0.7, 0.35, 0.7, 0.35) * unit), unit / 3, unit / 3
    )
    painter.setPen(Qt.GlobalColor.white)


def _label(painter: QPainter, text: str, page: QRectF, flags: int, pixels: float) -> None:
    _set_font(painter, pixels)
    _plate(painter, painter.boundingRect(page, int(flags), text), 0.8 * pixels)
    painter.drawText(page, int(flags), text)


def _legend(painter: QPainter, rows: Legend, page: QRectF, unit: float) -> None:
    unit = min(unit, 0.8 * page.height() / (1.5 * len(rows)))
    _set_font(painter, unit, bold=True)
    metrics = QFontMetricsF(painter.font())
    indents = [0 if color is None else 1.5 * unit for color, _ in rows]  # room for swatches
    widths = (metrics.horizontalAdvance(text) + indent for (_, text), indent in zip(rows, indents))
    width = min(max(widths), page.width() / 2)
    row = QRectF(page.right() - width, page.top(), width, 1.5 * unit)
    _plate(painter, QRectF(row.left(), row.top(), width, len(rows) * row.height()), unit)
    for (color, text), indent in zip(rows, indents):
        _set_font(painter, unit, bold=color is None)
        if color is not None:
            painter.fillRect(QRectF(row.left(), row.top() + unit / 4, unit, unit), color)
        painter.drawText(row.adjusted(indent, 0, 0, 0), int(_LEFT), text)
        row.translate(0, row.height())
