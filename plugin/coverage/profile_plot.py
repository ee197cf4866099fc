"""Draws a path's profile as SVG, in the subset that Qt reads too."""

from __future__ import annotations

from html import escape

import numpy as np

from ..arrays import Array, round_ticks
from ..messages import tr
from ..physics.beams import curvature_per_m
from ..physics.diffraction import CLEAR_FRESNEL_SHARE, fresnel_radius_m
from .profile import Profile

PLOT_SIZE = (900, 380)
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 876, 66, 326
_INK, _FAINT, _GRID = "#1d2733", "#66727f", "#dfe4ea"
_GROUND, _ROOF, _RAY, _BLOCKED = "#b9a888", "#59626d", "#2b7bb9", "#d1352b"
_MOST_ROOFS = 2000


def verdict(profile: Profile) -> str:
    """Says in a sentence whether the path is clear, and what comes nearest to blocking it."""
    worst = _worst(profile)
    is_roof = worst >= len(profile.distance_m) - 2
    clearance_m, share = profile.clearances_m[worst], profile.fresnel_shares[worst]
    if clearance_m >= 0:
        text = tr("In sight. At {distance} km, the ray clears {share}% of the first Fresnel zone.")
    elif is_roof:
        text = tr("Blocked by a building at {distance} km, which stands {height} m above the ray.")
    else:
        text = tr("Blocked by the ground at {distance} km, which stands {height} m above the ray.")
    return text.format(
        distance=f"{profile.points.distance_m[worst] / 1000:.3g}",
        height=f"{-clearance_m:,.1f}",
        share=f"{100 * share:,.0f}",
    )


def _worst(profile: Profile) -> int:
    """Returns the point that stands highest over the ray, or else intrudes most on the zone."""
    is_blocked = profile.clearances_m.min() < 0
    return int((profile.clearances_m if is_blocked else profile.fresnel_shares).argmin())


class _Axes:
    """Maps distances and heights to the picture."""

    def __init__(self, length_m: float, heights_m: Array) -> None:
        self.length_m = length_m
        self.ticks_m = round_ticks(heights_m.min(), heights_m.max() + 0.03 * np.ptp(heights_m) + 1)

    def x(self, distance_m: Array | float) -> Array:
        return np.asarray(np.interp(distance_m, (0, self.length_m), (_LEFT, _RIGHT)).round(1))

    def y(self, height_m: Array | float) -> Array:
        return np.asarray(np.interp(height_m, self.ticks_m[[0, -1]], (_BOTTOM, _TOP)).round(1))

    def line(self, distance_m: Array, height_m: Array) -> str:
        return "M" + "L".join(f"{x} {y}" for x, y in zip(self.x(distance_m), self.y(height_m)))

    def grid(self) -> list[str]:
        marks = []
        for height_m, y in zip(self.ticks_m, self.y(self.ticks_m)):
            marks.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="{_GRID}"/>')
            marks.append(_text(_LEFT - 8, y + 4, f"{height_m:,g} m", "end"))
        for km in round_ticks(0, self.length_m / 1000, 10):
            if km * 1000 <= self.length_m * 1.001:
                marks.append(_text(float(self.x(km * 1000)), _BOTTOM + 18, f"{km:g} km", "middle"))
        return marks


def _text(x: float, y: float, text: str, anchor: str = "start", style: str = "") -> str:
    style = style or f'font-size="12" fill="{_FAINT}"'
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(text)}</text>'


def profile_svg(profile: Profile, title: str) -> str:
    """Returns the plot. Heights are above sea level, so the ray bends with the earth."""
    length_m, link = profile.length_m, profile.link
    along_m = length_m * (1 - np.cos(np.linspace(0, np.pi, 101))) / 2
    ray_m = np.interp(along_m, (0, length_m), profile.antennas_m)
    ray_m -= curvature_per_m(link.k_factor) * along_m * (length_m - along_m)
    radius_m = fresnel_radius_m(along_m, length_m, link)
    shown_m = (profile.ground_m, profile.roofs.height_m, ray_m - radius_m, ray_m + radius_m)
    axes = _Axes(length_m, np.concatenate(shown_m))
    color = _BLOCKED if profile.clearances_m.min() < 0 else _RAY

    marks = axes.grid()
    outline = axes.line(profile.distance_m, profile.ground_m)
    marks.append(f'<path d="{outline}V{_BOTTOM}H{_LEFT}Z" fill="{_GROUND}"/>')
    marks.append(f'<path d="{outline}" fill="none" stroke="#7d6c4c"/>')
    for at_m, top_m in list(zip(*profile.roofs))[:_MOST_ROOFS]:
        foot_m = np.interp(at_m, profile.distance_m, profile.ground_m)
        wall = axes.line(np.array([at_m, at_m]), np.array([foot_m, top_m]))
        marks.append(f'<path d="{wall}" stroke="{_ROOF}" stroke-width="2"/>')
    for share in (1, CLEAR_FRESNEL_SHARE):
        zone_m = np.append(ray_m + share * radius_m, (ray_m - share * radius_m)[::-1])
        zone = axes.line(np.append(along_m, along_m[::-1]), zone_m)
        marks.append(f'<path d="{zone}Z" fill="{_RAY}" fill-opacity="0.14"/>')
    marks.append(
        f'<path d="{axes.line(along_m, ray_m)}" fill="none" stroke="{color}" stroke-width="1.6"/>'
    )
    for end in (0, -1):
        x, top = axes.x(along_m[end]), axes.y(ray_m[end])
        foot = axes.y(profile.ground_m[end])
        marks.append(f'<path d="M{x} {foot}V{top}" stroke="{_INK}" stroke-width="2"/>')
        marks.append(f'<circle cx="{x}" cy="{top}" r="3.5" fill="{_INK}"/>')
    at_m, top_m = (each[_worst(profile)] for each in profile.points)
    marks.append(
        f'<circle cx="{axes.x(at_m)}" cy="{axes.y(top_m)}" r="6" fill="none" stroke="{color}" '
        'stroke-width="2"/>'
    )
    marks.append(_text(_LEFT, 24, title, style=f'font-size="17" font-weight="bold" fill="{_INK}"'))
    marks.append(_text(_LEFT, 46, verdict(profile), style=f'font-size="13" fill="{color}"'))
    marks.append(_text(_LEFT, PLOT_SIZE[1] - 12, _footnote(profile)))
    width, height = PLOT_SIZE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif">'
        f'<rect width="{width}" height="{height}" fill="white"/>{"".join(marks)}</svg>'
    )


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
