"""Plots series over time, with a cursor at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, round_ticks
from ..coverage import plots
from ..sources.series import Readings
from .totals import time_text

PLOT_SIZE = (800, 300)
_COLORS = (plots.RAY, "#d9780f", "#2f8f4e", "#8a4fbf")  # One gauge is drawn for each.
_MOST_POINTS = 1500
_DAY_S = 86_400


class Line(NamedTuple):
    """A named series. Its times are seconds since 1970."""

    name: str
    times_s: Array
    values: Array


def gauge_lines(readings: Sequence[Readings]) -> list[Line]:
    return [Line(each.name, each.seconds, each.levels_m) for each in readings[: len(_COLORS)]]


def series_svg(
    title: str,
    lines: Sequence[Line],
    span_s: Sequence[float] | Array,
    cursor_s: float | None,
    font: str,
    size: int = 13,
) -> str:
    """Returns the plot of the lines within a span of time. `size` is that of its letters."""
    first_s, last_s = span_s[0], max(span_s[1], span_s[0] + 1)
    shown = [_within(line, first_s, last_s) for line in lines]
    values = np.concatenate([each.values for each in shown])
    ticks = round_ticks(min(values.min(), 0), values.max() + 1e-3, 3)
    box = (3.2 * size, 2.4 * size, PLOT_SIZE[0] - size, PLOT_SIZE[1] - 2 * size)
    axes = plots.Axes(box, (first_s, last_s), ticks)
    form = "yyyy-MM-dd" if last_s - first_s > 10 * _DAY_S else "MM-dd HH:mm"
    labels = [
        (each, time_text(each, form))
        for each in np.interp((0.13, 0.5, 0.87), (0, 1), (first_s, last_s))
    ]
    marks = [
        axes.grid("", labels, size),
        plots.text(size / 2, 1.3 * size, title, "start", size, plots.INK),
    ]
    right = float(axes.right)
    for line, color in zip(shown, _COLORS):
        path = axes.line(line.times_s, line.values)
        marks.append(f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{size / 7}"/>')
        if len(shown) > 1:
            marks.append(plots.text(right, 1.3 * size, line.name[:15], "end", size, color))
            right -= 0.65 * size * (len(line.name[:15]) + 1)
    if cursor_s is not None:
        path = f"M{axes.x(cursor_s)} {axes.top}V{axes.bottom}"
        marks.append(f'<path d="{path}" stroke="{plots.BLOCKED}" stroke-width="{size / 7}"/>')
    return plots.picture(PLOT_SIZE, marks, font)


def _within(line: Line, first_s: float, last_s: float) -> Line:
    """Cuts a line to a span. A long one keeps the highest point of each stretch."""
    times_s = np.unique([first_s, *line.times_s.clip(first_s, last_s), last_s])
    values = np.interp(times_s, line.times_s, line.values)
    starts = np.arange(0, len(times_s), len(times_s) // _MOST_POINTS + 1)
    return Line(line.name, times_s[starts], np.maximum.reduceat(values, starts))
