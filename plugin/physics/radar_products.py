"""Works out maps from a weather radar's volume. Cells that no beam reaches stay NaN."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Array
from .gridding import Gridder, Layer
from .precipitation import rain_from_reflectivity_mm_h
from .sweeps import NOT_MEASURED, NOTHING_FOUND, Volume, beam_height_m

WIDEST_GAP_M = 4000.0  # The air between two beams is filled in if it is no deeper than this.
_VIL_FACTOR, _VIL_POWER = 3.44e-6, 4 / 7  # Greene and Clark (1972), for kg/m³ from mm⁶/m³
_VIL_HAIL_DBZ = 56.0  # A stronger echo is ice, and counts as this much.
_RAIN_TILTS_DEG = 2.0  # A sweep this far above the lowest may fill its holes.
_NEPERS_PER_DB = np.float32(np.log(10) / 10)


def half_beam_m(ground_m: Any, tilt_deg: Any, beam_width_deg: float) -> Any:
    """Returns how far a beam reaches above and below its middle."""
    return ground_m * (np.radians(beam_width_deg / 2) / np.cos(np.radians(tilt_deg)) ** 2)


def beams_around(volume: Volume, ground_m: Array, height_m: Array) -> tuple[Array, Array, Array]:
    """Returns the sweeps below and above each point, and the share of the way between them.

    They are the same sweep where only one beam reaches, and -1 in air that was not measured.
    """
    shape = np.broadcast_shapes(ground_m.shape, height_m.shape)
    sweeps = [np.full(shape, -1), np.full(shape, -1)]
    apart_m, reach_m = np.full((2, 2, *shape), np.nan)
    for index, sweep in enumerate(volume.sweeps):
        rise_m = beam_height_m(ground_m, sweep.tilt_deg, sweep.antenna_m) - height_m
        own = (index, np.abs(rise_m), half_beam_m(ground_m, sweep.tilt_deg, volume.beam_width_deg))
        reaches = sweep.gates_at(ground_m) >= 0
        for side, is_nearest in enumerate((rise_m <= 0, (rise_m > 0) & (sweeps[1] < 0))):
            for kept, new in zip((sweeps, apart_m, reach_m), own):
                np.copyto(kept[side], new, where=is_nearest & reaches)
    is_between, is_lower, in_beam = _cover(apart_m, reach_m)
    single = np.where(in_beam, np.where(is_lower, *sweeps), -1)
    share = np.where(is_between, apart_m[0] / apart_m.sum(axis=0), 0)
    return np.where(is_between, sweeps[0], single), np.where(is_between, sweeps[1], single), share


def _cover(apart_m: Array, reach_m: Array) -> tuple[Array, Array, Array]:
    """Takes the distances to the beams below and above, and their half widths, with NaN for none.

    Returns whether the air between them is filled in, whether the lower one is the nearer, and
    whether the nearer one reaches the point.
    """
    is_between = apart_m[0] + apart_m[1] - reach_m[0] - reach_m[1] <= WIDEST_GAP_M
    is_lower = np.isnan(apart_m[1]) | (apart_m[0] <= apart_m[1])
    lower_reaches, upper_reaches = apart_m <= reach_m
    return is_between, is_lower, np.where(is_lower, lower_reaches, upper_reaches)


def column_maximum(grid: Gridder, volume: Volume) -> Array:
    return _greatest(grid, (grid.peaks(sweep, sweep.values) for sweep in volume.sweeps))


def echo_top_m(grid: Gridder, volume: Volume, least_dbz: float) -> Array:
    """Returns the height above the sea of the highest gate that is at least this strong."""
    layers = []
    for sweep in volume.sweeps:
        weak = np.minimum(sweep.values, np.float32(NOTHING_FOUND))  # NaN stays.
        heights_m = sweep.positions_m[1].astype(np.float32)
        layers.append(grid.peaks(sweep, np.where(sweep.values >= least_dbz, heights_m, weak)))
    return _greatest(grid, layers)


def constant_altitude(
    grid: Gridder, volume: Volume, height_m: float, in_decibels: bool, is_power: bool
) -> Array:
    """Returns the values at a height, between the beams above and below it or within one beam.

    For a power, such as reflectivity, nothing found counts as zero.
    """
    found, apart_m, reach_m = np.full((3, 2, *grid.shape), NOT_MEASURED, np.float32)
    for sweep in volume.sweeps:
        linear = _linear(sweep.values) if in_decibels else sweep.values
        if in_decibels and not is_power:
            linear[sweep.values == NOTHING_FOUND] = NOTHING_FOUND
        window, values = grid.means(sweep, linear)
        rise_m = grid.heights_m(sweep, window) - np.float32(height_m)
        half_m = half_beam_m(grid.ground_m[window], sweep.tilt_deg, volume.beam_width_deg)
        measured = ~np.isnan(values)
        for side, is_nearest in enumerate((rise_m <= 0, (rise_m > 0) & np.isnan(found[1][window]))):
            is_nearest &= measured
            for kept, new in zip((found, apart_m, reach_m), (values, np.abs(rise_m), half_m)):
                np.copyto(kept[side][window], new, where=is_nearest, casting="same_kind")
    is_between, is_lower, in_beam = _cover(apart_m, reach_m)
    nearest = np.where(is_between | in_beam, np.where(is_lower, *found), NOT_MEASURED)
    with np.errstate(invalid="ignore", divide="ignore"):
        mixed = found[0] + (found[1] - found[0]) * (apart_m[0] / apart_m.sum(axis=0))
        values = np.where(is_between & np.isfinite(mixed), mixed, nearest)
        return (
            np.where(values <= 0, NOTHING_FOUND, 10 * np.log10(values)) if in_decibels else values
        )


def liquid_kg_m2(grid: Gridder, volume: Volume) -> Array:
    """Returns the vertically integrated liquid between the lowest beam and the highest."""
    total, last, last_m = grid.empty(), grid.empty(), grid.empty()
    for sweep in volume.sweeps:
        window, power = grid.means(sweep, _linear(np.minimum(sweep.values, _VIL_HAIL_DBZ)))
        heights_m, measured = grid.heights_m(sweep, window), ~np.isnan(power)
        liquid = _VIL_FACTOR * ((power + last[window]) / 2) ** _VIL_POWER
        liquid *= heights_m - last_m[window]
        np.copyto(total[window], np.fmax(total[window], 0) + liquid, where=~np.isnan(liquid))
        np.copyto(last[window], power, where=measured)
        np.copyto(last_m[window], heights_m, where=measured)
    return total


def rain_mm_h(grid: Gridder, volume: Volume) -> Array:
    """Returns the mean rain rate of the lowest sweep that measured each cell."""
    rain = grid.empty()
    for sweep in volume.sweeps:
        window, rates = grid.means(sweep, rain_from_reflectivity_mm_h(sweep.values))
        np.copyto(rain[window], rates, where=np.isnan(rain[window]))
    return rain


def rain_tilts(tilts_deg: Iterable[float]) -> int:
    """Returns how many of the lowest tilts give the rain."""
    tilts = sorted(tilts_deg)
    return sum(tilt <= tilts[0] + _RAIN_TILTS_DEG for tilt in tilts)


def _linear(decibels: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(np.exp(decibels * _NEPERS_PER_DB))


def _greatest(grid: Gridder, layers: Iterable[Layer]) -> Array:
    greatest = grid.empty()
    for window, values in layers:
        np.fmax(greatest[window], values, out=greatest[window])
    return greatest
