"""A report's type faces, and the fitting of plain text into a width."""

from __future__ import annotations

import bisect
import functools
import re
from typing import NamedTuple

from qgis.core import QgsFontUtils, QgsTextFormat
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, QFont, QFontMetricsF

INK, FAINT, RULE, ACCENT = "#1d2733", "#66727f", "#d5dbe2", "#17618f"
_FAMILIES = ("Open Sans", "Segoe UI", "Helvetica Neue")
_MM_PER_POINT = 25.4 / 72
_MEASURED_PX = 200
_SAFE_SHARE = 0.98  # QGIS measures text at the export's resolution, and so a little differently.


class Face(NamedTuple):
    """A size, a weight and a colour of text."""

    size_pt: float
    color: str = INK
    is_bold: bool = False

    def format(self) -> QgsTextFormat:
        found = QgsTextFormat()
        found.setFont(_font(self.is_bold))
        found.setForcedBold(self.is_bold)
        found.setSize(self.size_pt)
        found.setColor(QColor(self.color))
        return found

    @property
    def line_mm(self) -> float:
        return float(_metrics(self.is_bold).lineSpacing() * self._mm_per_px)

    @property
    def _mm_per_px(self) -> float:
        return self.size_pt * _MM_PER_POINT / _MEASURED_PX

    def width_mm(self, text: str) -> float:
        return float(_metrics(self.is_bold).horizontalAdvance(text) * self._mm_per_px)

    def cut(self, text: str, width_mm: float) -> str:
        """Returns the text on one line. If it is too long, its middle is left out."""
        width_px = _SAFE_SHARE * width_mm / self._mm_per_px
        elide = _metrics(self.is_bold).elidedText
        return str(elide(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, width_px))

    def wrapped(self, text: str, width_mm: float) -> list[str]:
        """Returns the lines that the text takes. A word that is wider than a line is split."""
        width_mm *= _SAFE_SHARE
        lines = [""]
        for word in text.split():
            if self.width_mm(f"{lines[-1]} {word}".lstrip()) <= width_mm:
                lines[-1] = f"{lines[-1]} {word}".lstrip()
                continue
            lines = lines if lines[-1] else lines[:-1]
            while self.width_mm(word) > width_mm:
                widths = [self.width_mm(word[:end]) for end in range(2, min(len(word), 300))]
                end = bisect.bisect(widths, width_mm) + 1
                lines.append(word[:end])
                word = word[end:]
            lines.append(word)
        return lines


TITLE, HEADING, SUBHEADING = Face(24, INK, True), Face(16, INK, True), Face(10.5, ACCENT, True)
BODY, CELL, NOTE = Face(9.5), Face(8.5), Face(8, FAINT)
FIGURE, COLUMN_HEAD = Face(18, ACCENT, True), Face(8, FAINT, True)


def literal(text: str) -> str:
    """Returns what a label must hold to show this text, and to evaluate none of it."""
    return re.sub(r"\[(?=%)|\$(?=CURRENT_DATE)", r"[% '\g<0>' %]", text)


@functools.cache
def font_family() -> str:
    return next(filter(QgsFontUtils.fontFamilyOnSystem, _FAMILIES), str(QFont().family()))


def _font(is_bold: bool) -> QFont:
    font = QFont(font_family())
    font.setBold(is_bold)
    return font


@functools.cache
def _metrics(is_bold: bool) -> QFontMetricsF:
    font = _font(is_bold)
    font.setPixelSize(_MEASURED_PX)
    return QFontMetricsF(font)
