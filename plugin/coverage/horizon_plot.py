"""Draws a site's horizon as a panorama, over the distance to what forms it."""

from __future__ import annotations

import math

import numpy as np

from ..arrays import round_ticks
from ..messages import tr
from . import plots
from .horizon import Horizon
from .site import Site

PLOT_SIZE = (800, 450)
_ANGLES, _DISTANCES = (58, 30, 782, 250), (58, 316, 782, 424)


def horizon_svg(site: Site, horizon: Horizon, font: str) -> str:
    """Returns the plot of a horizon with at least one bearing. It spans the site's sector."""
    first_deg = site.sector_from_deg % 360 if site.sector_deg < 360 else 0.0
    span = (first_deg, first_deg + site.sector_deg)
    bearing_deg = first_deg + (horizon.bearing_deg - first_deg + 1e-6) % 360
    step = next(each for each in (1, 5, 15, 45) if site.sector_deg / each <= 12)
    ticks = range(math.ceil(span[0] / step) * step, math.floor(span[1]) + 1, step)
    labels = [(tick, f"{tick % 360}°") for tick in ticks]

    shown_deg = [0, horizon.angle_deg.min(), horizon.angle_deg.max(), site.min_elevation_deg]
    low, high = np.nanmin(shown_deg), np.nanmax(shown_deg)
    angles = plots.Axes(_ANGLES, span, round_ticks(low - 0.05 * (high - low) - 0.01, high + 0.01))
    distances = plots.Axes(_DISTANCES, span, round_ticks(0, horizon.distance_m.max() / 1000, 3))
    marks = [angles.grid("°", labels), distances.grid(" km", labels)]
    # Bearings with no terrain are missing, and leave a break in the outline.
    breaks = np.flatnonzero(np.diff(bearing_deg) > 1.5 * horizon.step_deg) + 1
    for run in np.split(np.arange(len(bearing_deg)), breaks):
        marks.append(angles.filled(bearing_deg[run], horizon.angle_deg[run]))
    across = f"H{angles.right}"
    marks.append(f'<path d="M{angles.left} {angles.y(0)}{across}" stroke="{plots.FAINT}"/>')
    if not math.isnan(site.min_elevation_deg):
        y = float(angles.y(site.min_elevation_deg))
        marks.append(f'<path d="M{angles.left} {y}{across}" stroke="{plots.RAY}"/>')
        marks.append(plots.text(angles.right, y - 5, tr("Lowest elevation"), "end", 12, plots.RAY))
    dots = zip(distances.x(bearing_deg), distances.y(horizon.distance_m / 1000), horizon.doubtful)
    for x, y, is_doubtful in dots:
        color = "#aab2bb" if is_doubtful else plots.RAY
        marks.append(f'<circle cx="{x}" cy="{y}" r="1.5" fill="{color}"/>')
    titles = (tr("Screening angle (°)"), tr("Distance to the blocker (km)"))
    for axes, title in zip((angles, distances), titles):
        marks.append(plots.text(axes.left, axes.top - 12, title, size=13, color=plots.INK))
    return plots.picture(PLOT_SIZE, marks, font)
