"""Draws the axes and texts of plots as SVG, in the subset that Qt reads too."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from ..arrays import Array

INK, FAINT, GRID = "#1d2733", "#66727f", "#dfe4ea"
GROUND, GROUND_EDGE, RAY, BLOCKED = "#cbbd9f", "#7d6c4c", "#2b7bb9", "#d1352b"


class Axes:
    """Maps values to a box of the picture, given as left, top, right and bottom."""

    def __init__(self, box: Sequence[float], x_span: Sequence[float], y_ticks: Array) -> None:
        self.left, self.top, self.right, self.bottom = box
        self._x_span, self._y_ticks = x_span, y_ticks

    def x(self, value: Array | float) -> Array:
        return np.asarray(np.interp(value, self._x_span, (self.left, self.right)).round(1))

    def y(self, value: Array | float) -> Array:
        span = self._y_ticks[[0, -1]]
        return np.asarray(np.interp(value, span, (self.bottom, self.top)).round(1))

    def line(self, xs: Array, ys: Array) -> str:
        """Returns a path's data."""
        return "M" + "L".join(f"{x} {y}" for x, y in zip(self.x(xs), self.y(ys)))

    def filled(self, xs: Array, ys: Array) -> str:
        """Returns the marks of ground with this outline."""
        outline = self.line(xs, ys)
        return (
            f'<path d="{outline}V{self.bottom}H{self.x(xs[0])}Z" fill="{GROUND}"/>'
            f'<path d="{outline}" fill="none" stroke="{GROUND_EDGE}"/>'
        )

    def grid(self, y_unit: str, x_labels: Iterable[tuple[float, str]], size: int = 12) -> str:
        """Returns the marks of the grid's lines and of both axes' labels."""
        marks = []
        for value, y in zip(self._y_ticks, self.y(self._y_ticks)):
            marks.append(f'<path d="M{self.left} {y}H{self.right}" stroke="{GRID}"/>')
            marks.append(text(self.left - 8, y + size / 3, f"{value + 0:,g}{y_unit}", "end", size))
        for value, label in x_labels:
            x = float(self.x(value))
            marks.append(f'<path d="M{x} {self.top}V{self.bottom + 4}" stroke="{GRID}"/>')
            marks.append(text(x, self.bottom + size + 6, label, "middle", size))
        return "".join(marks)


def text(
    x: float, y: float, words: str, anchor: str = "start", size: int = 12, color: str = FAINT
) -> str:
    """Returns the mark of some plain text. In ink, it is bold."""
    weight = "bold" if color == INK else "normal"
    style = f'text-anchor="{anchor}" font-size="{size}" font-weight="{weight}" fill="{color}"'
    printable = "".join(each if each.isprintable() else " " for each in words)
    return f'<text x="{x}" y="{y}" {style}>{escape(printable)}</text>'


def picture(size: tuple[int, int], marks: Iterable[str], font: str = "sans-serif") -> str:
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{escape(font)}">'
        f'<rect width="{width}" height="{height}" fill="white"/>{"".join(marks)}</svg>'
    )
