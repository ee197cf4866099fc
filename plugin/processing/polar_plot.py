"""Draws skylines as an HTML page of polar plots, which needs no script and no network."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

import numpy as np

from ..arrays import Array, round_ticks
from ..coverage.horizon import Horizon
from ..messages import tr

_RADIUS = 170
_STYLE = """
body { font: 14px sans-serif; color: #1d2733; margin: 24px }
section { display: inline-block; margin: 0 24px 16px 0 }
h2 { font-size: 17px; margin: 0 }
svg { width: 420px; height: 450px; font-size: 11px; text-anchor: middle; dominant-baseline: middle }
.grid { fill: none; stroke: #c9d1da }
.value { paint-order: stroke; stroke: white; stroke-width: 3px }
.title { font-size: 13px; font-weight: bold }
footer { color: #66727f; font-size: 12px }
"""


def skyline_page(skylines: Sequence[tuple[str, Horizon]], history: Sequence[str]) -> str:
    """Returns the page for these named horizons, with the run's inputs at its foot."""
    sections = (
        f"<section><h2>{escape(name)}</h2>"
        + _plot(tr("Screening angle (°)"), line, line.angle_deg, "#d9622b")
        + _plot(tr("Distance to the blocker (km)"), line, line.distance_m / 1000, "#2b7bb9")
        + "</section>"
        for name, line in skylines
        if len(line.bearing_deg)
    )
    note = tr("Bearings are true. A grey rim marks lines that meet a void or leave the elevation.")
    record = ", ".join(history)
    return (
        f'<!DOCTYPE html><meta charset="utf-8"><title>{escape(tr("Horizon profile"))}</title>'
        f"<style>{_STYLE}</style>{''.join(sections)}"
        f"<footer><p>{escape(note)}</p><p>{escape(record)}</p></footer>"
    )


def _plot(title: str, line: Horizon, values: Array, color: str) -> str:
    """Returns an SVG plot of one value for each of the horizon's bearings."""
    ticks = round_ticks(min(values.min(), 0), max(values.max(), 0))
    # Below zero the centre gets a spare step, so that no part of the skyline shrinks to a point.
    centre = ticks[0] - (ticks[1] - ticks[0]) if ticks[0] < 0 else ticks[0]

    def radius(value: Array) -> Array:
        return np.asarray((value - centre) / (ticks[-1] - centre) * _RADIUS)

    marks = [f'<text class="title" y="-212">{escape(title)}</text>']
    for bearing in range(0, 360, 30):
        (x, y), (label_x, label_y) = _points(np.full(2, bearing), np.array([1, 1.1]) * _RADIUS)
        marks.append(
            f'<path class="grid" d="M0 0L{x} {y}"/>'
            f'<text x="{label_x}" y="{label_y}">{bearing}°</text>'
        )
    marks += [f'<circle class="grid" r="{size:.1f}"/>' for size in radius(ticks)]
    outline = _points(line.bearing_deg, radius(values))
    if np.ptp(line.bearing_deg) + 2 * line.step_deg < 360:
        outline.append([0, 0])
    corners = " ".join(f"{x},{y}" for x, y in outline)
    marks.append(
        f'<polygon points="{corners}" fill="{color}" fill-opacity=".25" '
        f'stroke="{color}" stroke-linejoin="round"/>'
    )
    for x, y in _points(line.bearing_deg[line.doubtful], np.array(_RADIUS + 4)):
        marks.append(f'<circle cx="{x}" cy="{y}" r="2" fill="#8a949f"/>')
    for tick, size in zip(ticks, radius(ticks)):
        if size > 0:
            marks.append(f'<text class="value" x="14" y="{7 - size:.1f}">{tick:g}</text>')
    return f'<svg viewBox="-210 -230 420 450">{"".join(marks)}</svg>'


def _points(bearing_deg: Array, radius: Array) -> list[list[float]]:
    """Returns SVG's x and y for polar positions, with north at the top."""
    bearing = np.radians(bearing_deg)
    return np.column_stack([radius * np.sin(bearing), -radius * np.cos(bearing)]).round(1).tolist()
