"""A weather radar's sweeps, and where their gates lie over the effective earth."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array
from .beams import EARTH_RADIUS_M, STANDARD_K_FACTOR

# A gate holds a value, or one of these. np.fmax() ranks them rightly, and 10 ** -inf is 0.
NOTHING_FOUND = -np.inf
NOT_MEASURED = np.nan
BEARING_BINS = 18_000  # Bearings are looked up in steps of 0.02°.
CEILING_M = 22_000.0  # No storm reaches higher.
STEEPEST_DEG = 80.0  # A steeper sweep serves for calibration, and covers no ground.
_RADIUS_M = STANDARD_K_FACTOR * EARTH_RADIUS_M
_WIDEST_GAP = 1.6  # Rays that are more than this many usual steps apart have a hole between them.


def gate_position_m(slant_m: Any, tilt_deg: Any, antenna_m: float) -> tuple[Array, Array]:
    """Returns the range along the ground and the height above the sea (Doviak and Zrnić, 2.28)."""
    across = slant_m * np.cos(np.radians(tilt_deg))
    up = slant_m * np.sin(np.radians(tilt_deg)) + _RADIUS_M + antenna_m
    return _RADIUS_M * np.arctan2(across, up), np.hypot(across, up) - _RADIUS_M


def beam_height_m(ground_m: Any, tilt_deg: Any, antenna_m: float) -> Array:
    """Returns a beam's height above the sea at a range along the ground."""
    tilt = np.radians(tilt_deg)
    cosine = np.maximum(np.cos(tilt + ground_m / _RADIUS_M), 1e-6)
    return np.asarray((_RADIUS_M + antenna_m) * np.cos(tilt) / cosine - _RADIUS_M)


def bearing_bins(east: Array, north: Array) -> Array:
    """Returns the index of each direction in Sweep.ray_of_bearing."""
    bins = np.arctan2(-east, -north) * (BEARING_BINS / (2 * np.pi)) + BEARING_BINS / 2
    return np.asarray(np.clip(bins.astype(np.intp), 0, BEARING_BINS - 1))


@dataclass(frozen=True)
class Sweep:
    """One moment, measured during one turn of the antenna."""

    tilt_deg: float
    start_s: float
    antenna_m: float  # above the sea
    azimuths_deg: Array  # of each ray's middle, in the file's order
    ranges_m: Array  # along the beam, to each gate's middle
    values: Array  # float32, with a row for each ray

    @cached_property
    def positions_m(self) -> tuple[Array, Array]:
        """Each gate's range along the ground, and its height above the sea."""
        return gate_position_m(self.ranges_m, self.tilt_deg, self.antenna_m)

    @cached_property
    def edges_m(self) -> Array:
        """The ranges along the ground at which the gates under the ceiling begin and end."""
        count = max(int(np.searchsorted(self.positions_m[1] > CEILING_M, True)), 1)
        padded = np.pad(self.ranges_m, 1, "reflect", reflect_type="odd")
        slant_m = np.maximum((padded[:-1] + padded[1:]) / 2, 0)[: count + 1]
        return gate_position_m(slant_m, self.tilt_deg, self.antenna_m)[0]

    @cached_property
    def step_deg(self) -> float:
        """The usual angle from one ray to the next."""
        gaps = np.diff(np.sort(self.azimuths_deg), append=self.azimuths_deg.min() + 360)
        return float(np.median(gaps[gaps > 1e-3]))

    @cached_property
    def ray_of_bearing(self) -> Array:
        """The ray that covers each bin of bearings, or the number of rays where none does."""
        order = np.argsort(self.azimuths_deg, kind="stable")
        order = np.concatenate([order[-1:], order, order[:1]])
        middles = self.azimuths_deg[order]
        middles[[0, -1]] += (-360, 360)
        gaps = np.diff(middles)
        reach = np.where(gaps > _WIDEST_GAP * self.step_deg, self.step_deg, gaps) / 2
        # Each gap has the end of one ray, a hole that may be empty, and the start of the next.
        edges = np.column_stack([middles[:-1] + reach, middles[1:] - reach]).ravel()
        bins = np.clip(np.ceil(edges * (BEARING_BINS / 360) - 0.5 + 1e-6), 0, BEARING_BINS)
        counts = np.diff(np.maximum.accumulate(bins), prepend=0, append=BEARING_BINS)
        owners = np.column_stack([order, np.full(len(order), len(self.values))]).ravel()[:-1]
        return np.repeat(owners, counts.astype(np.intp))

    def gates_at(self, ground_m: Array) -> Array:
        """Returns the gate over each range along the ground, or -1 where there is none."""
        gates = np.searchsorted(self.edges_m, ground_m, "right") - 1
        return np.where(gates < len(self.edges_m) - 1, gates, -1)

    def values_at(self, bins: Array, ground_m: Array) -> Array:
        """Returns the values over some places, which are given by bearing bin and range."""
        rays, gates = self.ray_of_bearing[bins], self.gates_at(ground_m)
        values = self.values[np.minimum(rays, len(self.values) - 1), gates]
        return np.where((rays < len(self.values)) & (gates >= 0), values, np.float32(NOT_MEASURED))


@dataclass(frozen=True)
class Volume:
    """The sweeps of one cycle of a radar, from the lowest tilt up."""

    sweeps: tuple[Sweep, ...]
    beam_width_deg: float

    @property
    def reach_m(self) -> float:
        return max(float(sweep.edges_m[-1]) for sweep in self.sweeps)

    @property
    def nbytes(self) -> int:
        return sum(sweep.values.nbytes for sweep in self.sweeps)
