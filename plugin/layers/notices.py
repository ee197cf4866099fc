"""Says on a layout's page that an effect is missing, as a plugin cannot fail a layout's export."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QPainter

NOTICE_COLOR = QColor("#c00000")
_TEXT_MM = 3.0
_FONT_PIXELS = 24  # The painter is scaled to this, as a font's size must be a whole number.


def draw_notices(
    painter: QPainter, box: QRectF, units_per_mm: float, notices: Sequence[str]
) -> None:
    """Draws plain text in white on a red band along the top of the box."""
    scale = _TEXT_MM * units_per_mm / _FONT_PIXELS
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.translate(box.topLeft())
    painter.scale(scale, scale)
    font = painter.font()
    font.setPixelSize(_FONT_PIXELS)
    painter.setFont(font)
    width, margin = box.width() / scale, _FONT_PIXELS / 2
    text, flags = "\n".join(notices), int(Qt.TextFlag.TextWordWrap)
    area = QRectF(margin, margin, width - 2 * margin, box.height() / scale)
    height = painter.boundingRect(area, flags, text).height() + 2 * margin
    painter.fillRect(QRectF(0, 0, width, height), NOTICE_COLOR)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(area, flags, text)
    painter.restore()
