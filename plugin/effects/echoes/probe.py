"""Tells the pointer the value, height, range and tilt of the gate that it is on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...messages import tr
from ...physics.radar_products import beams_around
from ...physics.sweeps import CEILING_M, Sweep, beam_height_m, bearing_bins
from ...sources.radar.moments import MOMENTS
from ...sources.times import time_text
from .layout import Radar
from .looks import Look
from .sections import Section
from .sheets import nearest_sweep
from .storms import Storm

_SAMPLES = 2048
_LOWEST_M = -500.0


class _Gate(NamedTuple):
    value: float
    radar: Radar
    sweep: Sweep
    ground_m: float
    sample: int  # This is its place along the ray.


@dataclass(frozen=True)
class EchoProbe:
    """A ray probe. The section's plot reads its fields too."""

    storm: Storm
    sections: Sequence[Section]
    look: Look

    @property
    def title(self) -> str:
        """The radars, the moment and the time."""
        names = ", ".join(radar.name for radar in self.storm.radars if radar.name)
        time = "" if self.storm.start_s is None else f"{time_text(self.storm.start_s)} UTC"
        return " · ".join(filter(None, (names, MOMENTS[self.look.moment].label, time)))

    def on_section(self, share: float, height_m: float) -> str:
        """Describes the gate at a height, and at a share of the last section's length."""
        corners = self.sections[-1].corners
        place = [np.interp(share, np.linspace(0, 1, len(corners)), each) for each in corners.T]
        gates = self._gates(np.array([[*place, height_m]]), on_cone=False)
        return self._described(max(gates, key=self._rank))[1] if gates else ""

    def __call__(self, start: Array, end: Array) -> tuple[int, str] | None:
        """Returns the gate on a section or a sweep, or else the strongest one along the ray."""
        crossings = [share for each in self.sections for share in _crossings(each, start, end)]
        for share in sorted(crossings):
            gates = self._gates((start + share * (end - start))[None], on_cone=False)
            if gates:
                return self._described(max(gates, key=self._rank))
        points = self._within_block(start, end)
        gates = self._gates(points, on_cone=self.look.display == "sweep") if len(points) else []
        return self._described(max(gates, key=self._rank)) if gates else None

    def _rank(self, gate: _Gate) -> tuple[float, ...]:
        if self.look.display == "sweep" or not self.look.is_power:
            return (
                (-gate.ground_m,)
                if self.look.display == "sweep"
                else (-gate.sample, -gate.ground_m)
            )
        return (gate.value,)

    def _within_block(self, start: Array, end: Array) -> Array:
        """Returns points along the part of a ray that lies in the block."""
        layout = self.storm.layout
        low = np.append(layout.centre - layout.half_size, _LOWEST_M)
        high = np.append(layout.centre + layout.half_size, CEILING_M)
        step = np.where(end == start, 1e-9, end - start)
        entries, exits = np.sort([(low - start) / step, (high - start) / step], axis=0)
        first, last = max(entries.max(), 0), min(exits.min(), 1)
        return np.asarray(
            start + np.outer(np.linspace(first, last, _SAMPLES * (first < last)), step)
        )

    def _gates(self, points: Array, on_cone: bool) -> list[_Gate]:
        """Returns the best gate of each radar's sweeps at these points that has a value to show."""
        gates, layout = [], self.storm.layout
        for radar in self.storm.radars:
            metres = layout.metres(radar.number, points[:, :2])
            ground_m, bins = np.abs(metres), bearing_bins(metres.real, metres.imag)
            sweeps, chosen = self._sweeps_at(radar, ground_m, points[:, 2], on_cone)
            chosen[ground_m > layout.grid.ranges_m[radar.number]] = -1
            for index, sweep in enumerate(sweeps):
                values = sweep.values_at(bins, ground_m)
                shown = np.flatnonzero(
                    (chosen == index) & np.isfinite(values) & (values >= self.look.least)
                )
                if len(shown):
                    at = shown[values[shown].argmax() if self.look.is_power and not on_cone else 0]
                    gates.append(
                        _Gate(float(values[at]), radar, sweep, float(ground_m[at]), int(at))
                    )
        return gates

    def _sweeps_at(
        self, radar: Radar, ground_m: Array, heights_m: Array, on_cone: bool
    ) -> tuple[Sequence[Sweep], Array]:
        """Returns some sweeps, and the index of the one at each point, or -1."""
        if on_cone:
            sweep = nearest_sweep(radar.volume, self.look.tilt_deg)
            is_above = heights_m > beam_height_m(ground_m, sweep.tilt_deg, sweep.antenna_m)
            return [sweep], np.where(np.diff(is_above, append=is_above[-1]), 0, -1)
        below, above, share = beams_around(radar.volume, ground_m, heights_m)
        return radar.volume.sweeps, np.where(share < 0.5, below, above)

    def _described(self, gate: _Gate) -> tuple[int, str]:
        sweep = gate.sweep
        index = int(sweep.gates_at(np.array(gate.ground_m)))
        text = tr("{value} at {height} m above sea level, range {range} km, tilt {tilt}°").format(
            value=self.look.text(gate.value),
            height=f"{round(float(sweep.positions_m[1][index]), -1):.0f}",
            range=f"{sweep.ranges_m[index] / 1000:.1f}",
            tilt=f"{round(sweep.tilt_deg, 2):g}",
        )
        return gate.radar.feature_id, text


def _crossings(section: Section, start: Array, end: Array) -> list[float]:
    """Returns the shares of the way from start to end at which a ray passes through a section."""
    ray = complex(*(end - start)[:2])
    corners = (section.corners - start[:2]) @ np.array([1, 1j]) / (ray or 1e-9)
    first, second = corners[:-1], corners[1:]
    crosses = (first.imag > 0) != (second.imag > 0)
    first, second = first[crosses], second[crosses]
    shares = (first + (second - first) * first.imag / (first.imag - second.imag)).real
    heights_m = start[2] + shares * (end[2] - start[2])
    return list(shares[(shares > 0) & (shares < 1) & (heights_m < section.top_m)].tolist())
