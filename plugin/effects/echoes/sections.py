"""Cuts through the echoes along a line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from qgis.core import QgsGeometry

from ...arrays import Array, round_ticks
from ...core.context import BuildContext
from ...physics.radar_products import beams_around
from ...physics.sweeps import NOTHING_FOUND, beam_height_m, bearing_bins
from .layout import Layout, Radar
from .looks import Look

TOP_DBZ = 18.0  # By custom, this is the reflectivity at a storm's top.
_COLUMNS, _LEVELS, _PIECES = 512, 192, 128
_FADE_DB = 12.0
_HEADROOM = 1.12


class Section(NamedTuple):
    """A vertical sheet of values, with a row for each step along its line."""

    corners: Array  # These points cut the line into pieces of equal length.
    length_m: float
    floor_m: float
    top_m: float
    values: Array
    ground_m: Array
    beams_m: Array  # the height of each sweep of the nearest radar, at each step
    peak: float  # It is the greatest gate on the line, or NaN.
    echo_top_m: float  # It is the highest gate of TOP_DBZ or more, or NaN.


class _Beams(NamedTuple):
    """One radar's gates over a line, with a row for each sweep."""

    radar: Radar
    ground_m: Array
    values: Array
    heights_m: Array


def section_along(
    line: QgsGeometry, layout: Layout, radars: Sequence[Radar], look: Look, context: BuildContext
) -> Section | None:
    """Returns the section along a line in the scene's CRS, or None if the line has no length."""
    vertices = np.array([(each.x(), each.y()) for each in line.vertices()])
    along = np.concatenate([[0], np.linalg.norm(np.diff(vertices, axis=0), axis=1).cumsum()])
    if not along[-1] > 0:
        return None
    points, corners = (
        np.column_stack([np.interp(shares * along[-1], along, each) for each in vertices.T])
        for shares in ((np.arange(_COLUMNS) + 0.5) / _COLUMNS, np.linspace(0, 1, _PIECES + 1))
    )
    steps_m = layout.frames.metres(corners[:-1], np.diff(corners, axis=0)[:, None])
    # The furthest comes first, so that the nearest radar has the last word.
    found = sorted(
        (_beams(layout, each, points) for each in radars), key=lambda b: -b.ground_m.mean()
    )
    values = np.concatenate([each.values for each in found])
    heights_m = np.concatenate([each.heights_m for each in found])
    is_shown = np.isfinite(values) & (values >= look.least)
    floor_m = min(0.0, *(radar.volume.sweeps[0].antenna_m for radar in radars))
    least_m = found[-1].radar.volume.sweeps[0].antenna_m + 8 * layout.level_m
    top_m = float(round_ticks(floor_m, _HEADROOM * heights_m[is_shown].max(initial=least_m), 8)[-1])
    levels_m = floor_m + (np.arange(_LEVELS) + 0.5) / _LEVELS * (top_m - floor_m)
    sheet = _filled(found[0], levels_m, look)
    for beams in found[1:]:
        own = _filled(beams, levels_m, look)
        sheet = (
            np.fmax(sheet, own)
            if look.is_power
            else np.where(np.isfinite(own) | np.isnan(sheet), own, sheet)
        )
    is_top = is_shown & (values >= TOP_DBZ) & look.is_power
    return Section(
        corners,
        float(np.nansum(np.linalg.norm(steps_m, axis=2))),
        floor_m,
        top_m,
        sheet,
        context.ground_m(points),
        np.where(np.isnan(found[-1].values), np.nan, found[-1].heights_m),
        float(values[is_shown].max()) if is_shown.any() else np.nan,
        float(heights_m[is_top].max()) if is_top.any() else np.nan,
    )


def _beams(layout: Layout, radar: Radar, points: Array) -> _Beams:
    metres, sweeps = layout.metres(radar.number, points), radar.volume.sweeps
    bins, ground_m = bearing_bins(metres.real, metres.imag), np.abs(metres)
    ground_m[ground_m > layout.grid.ranges_m[radar.number]] = 2e6  # No gate lies this far away.
    values = np.array([sweep.values_at(bins, ground_m) for sweep in sweeps])
    heights_m = [beam_height_m(ground_m, sweep.tilt_deg, sweep.antenna_m) for sweep in sweeps]
    return _Beams(radar, ground_m, values, np.array(heights_m))


def _filled(beams: _Beams, levels_m: Array, look: Look) -> Array:
    """Returns the values between the beams, as the volume draws them."""
    below, above, share = beams_around(beams.radar.volume, beams.ground_m[:, None], levels_m)
    rows = np.concatenate([beams.values, np.full((1, _COLUMNS), np.nan, np.float32)])
    first, second = (rows[each, np.arange(_COLUMNS)[:, None]] for each in (below, above))
    nearest = np.where(share < 0.5, first, second)
    if look.is_power:
        first, second = (np.maximum(each, look.least - _FADE_DB) for each in (first, second))
    with np.errstate(invalid="ignore"):
        mixed = first + share * (second - first)
    if look.is_power:
        mixed[mixed < look.least] = NOTHING_FOUND
        return np.where(np.isnan(mixed), nearest, mixed)
    # A velocity or a phase may have folded between two beams.
    is_smooth = (
        np.abs(np.nan_to_num(first, neginf=1e9) - np.nan_to_num(second, neginf=-1e9))
        < 2 * look.scale.step
    )
    return np.where(is_smooth & np.isfinite(mixed), mixed, nearest)
