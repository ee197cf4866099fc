"""Draws a path's profile as SVG, in the subset that Qt reads too."""

from __future__ import annotations

import numpy as np

from ..arrays import Array, round_ticks
from ..messages import tr
from ..physics.beams import curvature_per_m
from ..physics.diffraction import CLEAR_FRESNEL_SHARE, fresnel_radius_m
from . import plots
from .profile import Profile

PLOT_SIZE = (900, 380)
_BOX = (72, 66, 876, 326)
_ROOF = "#59626d"
_MOST_ROOFS = 2000


def verdict(profile: Profile) -> str:
    """Says in a sentence whether the path is clear, and what comes nearest to blocking it."""
    worst = _worst(profile)
    is_roof = worst >= len(profile.distance_m) - 2
    clearance_m, share = profile.clearances_m[worst], profile.fresnel_shares[worst]
    if clearance_m >= 0:
        text = tr("In sight. At {distance}, the ray clears {share}% of the first Fresnel zone.")
    elif is_roof:
        text = tr("Blocked by a building at {distance}, which stands {height} m above the ray.")
    else:
        text = tr("Blocked by the ground at {distance}, which stands {height} m above the ray.")
    return text.format(
        distance=_distance_text(profile.points.distance_m[worst], profile.length_m),
        height=f"{-clearance_m:,.1f}",
        share=f"{100 * share:,.0f}",
    )


def _worst(profile: Profile) -> int:
    """Returns the point that stands highest over the ray, or else intrudes most on the zone."""
    is_blocked = profile.clearances_m.min() < 0
    return int((profile.clearances_m if is_blocked else profile.fresnel_shares).argmin())


def _axes(length_m: float, heights_m: Array) -> tuple[plots.Axes, str]:
    """Returns the axes that hold these heights, and the marks of their grid."""
    margin_m = 0.04 * np.ptp(heights_m) + 1
    ticks_m = round_ticks(heights_m.min() - margin_m, heights_m.max() + margin_m, 8)
    axes = plots.Axes(_BOX, (0, length_m), ticks_m)
    along_m = round_ticks(0, length_m, 10)
    labels = [(at_m, _distance_text(at_m, length_m)) for at_m in along_m if at_m <= length_m]
    return axes, axes.grid(" m", labels)


def _distance_text(distance_m: float, length_m: float) -> str:
    return f"{distance_m / 1000:.3g} km" if length_m >= 2000 else f"{round(distance_m, 1):,.4g} m"


def profile_svg(profile: Profile, title: str) -> str:
    """Returns the plot. Heights are above sea level, so the ray bends with the earth."""
    length_m, link = profile.length_m, profile.link
    along_m = length_m * (1 - np.cos(np.linspace(0, np.pi, 101))) / 2
    ray_m = np.interp(along_m, (0, length_m), profile.antennas_m)
    ray_m -= curvature_per_m(link.k_factor) * along_m * (length_m - along_m)
    radius_m = fresnel_radius_m(along_m, length_m, link)
    shown_m = (profile.ground_m, profile.roofs.height_m, ray_m - radius_m, ray_m + radius_m)
    axes, grid = _axes(length_m, np.concatenate(shown_m))
    color = plots.BLOCKED if profile.clearances_m.min() < 0 else plots.RAY

    marks = [grid, axes.filled(profile.distance_m, profile.ground_m)]
    for at_m, top_m in list(zip(*profile.roofs))[:_MOST_ROOFS]:
        foot_m = np.interp(at_m, profile.distance_m, profile.ground_m)
        wall = axes.line(np.array([at_m, at_m]), np.array([foot_m, top_m]))
        marks.append(f'<path d="{wall}" stroke="{_ROOF}" stroke-width="2"/>')
    for share in (1, CLEAR_FRESNEL_SHARE):
        zone_m = np.append(ray_m + share * radius_m, (ray_m - share * radius_m)[::-1])
        zone = axes.line(np.append(along_m, along_m[::-1]), zone_m)
        marks.append(f'<path d="{zone}Z" fill="{plots.RAY}" fill-opacity="0.14"/>')
    marks.append(
        f'<path d="{axes.line(along_m, ray_m)}" fill="none" stroke="{color}" stroke-width="1.6"/>'
    )
    for end in (0, -1):
        x, top = axes.x(along_m[end]), axes.y(ray_m[end])
        foot = axes.y(profile.ground_m[end])
        marks.append(f'<path d="M{x} {foot}V{top}" stroke="{plots.INK}" stroke-width="2"/>')
        marks.append(f'<circle cx="{x}" cy="{top}" r="3.5" fill="{plots.INK}"/>')
    at_m, top_m = (each[_worst(profile)] for each in profile.points)
    marks.append(
        f'<circle cx="{axes.x(at_m)}" cy="{axes.y(top_m)}" r="6" fill="none" stroke="{color}" '
        'stroke-width="2"/>'
    )
    marks.append(plots.text(axes.left, 24, title, size=17, color=plots.INK))
    marks.append(plots.text(axes.left, 46, verdict(profile), size=13, color=color))
    marks.append(plots.text(axes.left, PLOT_SIZE[1] - 12, _footnote(profile), size=11))
    return plots.picture(PLOT_SIZE, marks)


def _footnote(profile: Profile) -> str:
    text = tr(
        "{frequency} MHz, earth factor {k}. Free space {free} dB, diffraction {diffraction} dB. "
        "The shading is the first Fresnel zone, and 60% of it."
    ).format(
        frequency=f"{profile.link.frequency_mhz:,.6g}",
        k=f"{profile.link.k_factor:.3g}",
        free=f"{profile.free_space_db():.1f}",
        diffraction=f"{profile.diffraction_db():.1f}",
    )
    return f"{text} {tr('A void was bridged.')}" if profile.crosses_void else text
