"""Draws the titles on a picture: its clock, legend, caption, labels and the like."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from qgis.PyQt.QtCore import QMarginsF, QPointF, QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPolygonF
from qgis.PyQt.QtSvg import QSvgRenderer

from ..messages import tr

Legend = Sequence[tuple["QColor | None", str]]  # A row with no colour is a heading.

_PLATE = QColor(14, 20, 28, 178)
_ALIGN = Qt.AlignmentFlag
_LEFT = _ALIGN.AlignLeft | _ALIGN.AlignVCenter
_LINES_HIGH = 36  # At 1080p this gives letters of 30 pixels, which a phone still shows clearly.
_MOST_LABELS = 16


class Label(NamedTuple):
    """A place's name, at shares of the picture's width and height from its top left."""

    text: str
    across: float
    down: float


class Titles(NamedTuple):
    """What is drawn over a picture. Whatever is empty is left out."""

    clock: str = ""
    legend: Legend = ()
    caption: str = ""
    totals: Sequence[str] = ()
    plot: str = ""  # as SVG
    north_deg: float | None = None  # clockwise from straight up
    credits: str = ""
    labels: Sequence[Label] = ()


def add_titles(image: QImage, titles: Titles) -> None:
    """Draws on the image in place."""
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    unit = max(image.height() / _LINES_HIGH, 9)
    page = QRectF(image.rect()).marginsRemoved(QMarginsF(*[1.3 * unit] * 4))
    taken = [_legend(painter, titles.legend, page, unit)] if titles.legend else []
    # Each title takes its place from the top left or from the foot of what is still free.
    free, wraps = QRectF(page), Qt.TextFlag.TextWordWrap
    for text, pixels in ((titles.clock, 1.3 * unit), ("\n".join(titles.totals), unit)):
        if text:
            taken.append(_label(painter, text, free, _ALIGN.AlignTop | _ALIGN.AlignLeft, pixels))
            free.setTop(taken[-1].bottom() + unit)
    for text, side, pixels in (
        (titles.credits, _ALIGN.AlignRight, max(0.6 * unit, 8)),
        (titles.caption, _ALIGN.AlignHCenter, 1.3 * unit),
    ):
        if text:
            taken.append(_label(painter, text, free, _ALIGN.AlignBottom | side | wraps, pixels))
            free.setBottom(taken[-1].top() - unit)
    if titles.plot:
        taken.append(_plot(painter, titles.plot, free, unit))
    if titles.north_deg is not None:
        taken.append(_north_arrow(painter, titles.north_deg, free, unit))
    _place_labels(painter, titles.labels, QRectF(image.rect()), taken, unit)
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


def _label(painter: QPainter, text: str, page: QRectF, flags: int, pixels: float) -> QRectF:
    """Draws a text and returns its box, as the next three functions do for theirs."""
    _set_font(painter, pixels)
    box = painter.boundingRect(page, int(flags), text)
    _plate(painter, box, 0.8 * pixels)
    painter.drawText(page, int(flags), text)
    return box


def _plot(painter: QPainter, svg: str, page: QRectF, unit: float) -> QRectF:
    plot = QSvgRenderer(svg.encode())
    box = QRectF(0, 0, 19 * unit, 19 * unit * plot.viewBoxF().height() / plot.viewBoxF().width())
    box.moveBottomLeft(page.bottomLeft() - QPointF(0.7 * unit, 0))
    plot.render(painter, box)
    return box


def _north_arrow(painter: QPainter, north_deg: float, page: QRectF, unit: float) -> QRectF:
    box = QRectF(0, 0, 4 * unit, 4 * unit)
    box.moveBottomRight(page.bottomRight())
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_PLATE)
    painter.drawEllipse(box)
    painter.translate(box.center())
    painter.rotate(north_deg)
    painter.setBrush(Qt.GlobalColor.white)
    corners = ((0, -0.7), (0.6, 1.4), (0, 1), (-0.6, 1.4))
    painter.drawPolygon(QPolygonF([QPointF(x * unit, y * unit) for x, y in corners]))
    painter.setPen(Qt.GlobalColor.white)
    _set_font(painter, unit, bold=True)
    painter.drawText(
        QRectF(-unit, -1.9 * unit, 2 * unit, 1.2 * unit), int(_ALIGN.AlignCenter), tr("N")
    )
    painter.restore()
    return box


def _legend(painter: QPainter, rows: Legend, page: QRectF, unit: float) -> QRectF:
    unit = min(unit, 0.8 * page.height() / (1.5 * len(rows)))
    _set_font(painter, unit, bold=True)
    metrics = QFontMetricsF(painter.font())
    indents = [0 if color is None else 1.5 * unit for color, _ in rows]  # room for swatches
    widths = (metrics.horizontalAdvance(text) + indent for (_, text), indent in zip(rows, indents))
    width = min(max(widths), page.width() / 2)
    row = QRectF(page.right() - width, page.top(), width, 1.5 * unit)
    box = QRectF(row.left(), row.top(), width, len(rows) * row.height())
    _plate(painter, box, unit)
    for (color, text), indent in zip(rows, indents):
        _set_font(painter, unit, bold=color is None)
        if color is not None:
            painter.fillRect(QRectF(row.left(), row.top() + unit / 4, unit, unit), color)
        painter.drawText(row.adjusted(indent, 0, 0, 0), int(_LEFT), text)
        row.translate(0, row.height())
    return box


def _place_labels(
    painter: QPainter, labels: Sequence[Label], picture: QRectF, taken: list[QRectF], unit: float
) -> None:
    """Draws each label above its place, unless it would cover a title or an earlier label."""
    _set_font(painter, 0.9 * unit)
    most, room = len(taken) + _MOST_LABELS, QMarginsF(*[unit] * 4)
    for text, across, down in labels:
        spot = QPointF(across * picture.width(), down * picture.height())
        box = QFontMetricsF(painter.font()).boundingRect(picture, int(_LEFT), text)
        box.moveCenter(spot - QPointF(0, 2 * unit))
        is_free = not any(map(box.marginsAdded(room).intersects, taken))
        if is_free and picture.contains(box) and len(taken) < most:
            taken.append(box)
            _plate(painter, box, 0.5 * unit)
            painter.drawText(box, int(_ALIGN.AlignCenter), text)
            painter.fillRect(
                QRectF(spot.x() - unit / 20, box.bottom(), unit / 10, spot.y() - box.bottom()),
                Qt.GlobalColor.white,
            )
