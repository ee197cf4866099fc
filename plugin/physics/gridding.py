"""Brings a sweep's gates onto a block of a map's cells."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .site_frame import SiteFrame
from .sweeps import NOT_MEASURED, NOTHING_FOUND, Sweep, beam_height_m, bearing_bins

_RANGE_STEP_M = 10.0  # Ranges are looked up in these steps.
_FITTED_DEG = np.linspace(0, 360, 1441)
_KNOTS = np.array([1 / 3, 2 / 3, 1])
_CUBIC = np.array([[9, -4.5, 1], [-22.5, 18, -4.5], [13.5, -13.5, 4.5]])  # from values at the knots

Window = tuple[slice, slice]


class Layer(NamedTuple):
    """A sweep's values in the part of the block that it reaches."""

    window: Window
    values: Array


class Gridder:
    """One radar's view of a block of cells.

    Near the radar a cell holds many gates, and far away a gate covers many cells. So a cell takes
    the gates whose middles lie in it, and the gate over its own middle.
    """

    def __init__(self, frame: SiteFrame, rows: range, columns: range, reach_m: float) -> None:
        metres = frame.metres(np.array(rows), np.array(columns)).astype(np.complex64)
        self.shape = metres.shape
        self.ground_m = np.abs(metres)
        self._bins = bearing_bins(metres.real, metres.imag)
        self._ranges_m = (np.arange(int(reach_m / _RANGE_STEP_M) + 2) + 0.5) * _RANGE_STEP_M
        self._steps = np.minimum(self.ground_m / _RANGE_STEP_M, len(self._ranges_m) - 1).astype(
            np.intp
        )
        self._nearest_m = (self.ground_m.min(axis=1), self.ground_m.min(axis=0))
        self._reach_m, self._cell_m = reach_m, max(map(abs, frame.steps_m()))
        # Along each bearing, a cubic of the range gives the row and the column.
        ends = 1j * np.exp(-1j * np.radians(_FITTED_DEG))[:, None] * (reach_m * _KNOTS)
        site = (frame.row, frame.column)
        self._site = (frame.row - rows.start + 0.5, frame.column - columns.start + 0.5)
        self._cubics = [
            ((cells - at)[:, None] * _CUBIC).sum(axis=2).T
            for cells, at in zip(frame.cells(ends), site)
        ]

    def empty(self) -> Array:
        return np.full(self.shape, NOT_MEASURED, np.float32)

    def heights_m(self, sweep: Sweep, window: Window) -> Array:
        """Returns the height of the beam's middle over each cell of a window."""
        heights_m = beam_height_m(self._ranges_m, sweep.tilt_deg, sweep.antenna_m)
        return heights_m.astype(np.float32).take(self._steps[window])

    def peaks(self, sweep: Sweep, values: Array) -> Layer:
        """Returns the greatest value in each cell. `values` has one for each of the gates."""
        window, peaks = self._under_middles(sweep, values)
        found = values[:, : len(sweep.edges_m) - 1] > NOTHING_FOUND
        cells, own = self._gates_in_cells(sweep, values, window, found)
        flat = peaks.reshape(-1)
        while len(cells):  # Each round settles a gate of each cell. np.maximum.at() is slower.
            greater = np.flatnonzero(~(own <= flat.take(cells)))
            cells, own = cells.take(greater), own.take(greater)
            flat[cells] = own
        return Layer(window, peaks)

    def means(self, sweep: Sweep, values: Array) -> Layer:
        """Returns the mean of the finite values in each cell, which must be in linear units."""
        window, means = self._under_middles(sweep, values)
        found = np.isfinite(values[:, : len(sweep.edges_m) - 1])
        cells, own = self._gates_in_cells(sweep, values, window, found)
        counts = np.bincount(cells, minlength=means.size)
        sums = np.bincount(cells, own, minlength=means.size)
        np.divide(sums, counts, out=means.reshape(-1), where=counts > 0, casting="same_kind")
        return Layer(window, means)

    def _under_middles(self, sweep: Sweep, values: Array) -> Layer:
        """Returns the value of the gate over each cell's middle."""
        near = [np.flatnonzero(m <= sweep.edges_m[-1] + self._cell_m) for m in self._nearest_m]
        rows, columns = (slice(at[0], at[-1] + 1) if len(at) else slice(0, 0) for at in near)
        gates = len(sweep.edges_m) - 1
        padded = np.full((len(values) + 1, gates + 1), NOT_MEASURED, np.float32)
        padded[:-1, 1:] = values[:, :gates]
        gate_of_step = sweep.gates_at(self._ranges_m) + 1
        gate_of_step[-1] = 0
        indices = (sweep.ray_of_bearing * (gates + 1)).take(self._bins[rows, columns])
        indices += gate_of_step.take(self._steps[rows, columns])
        return Layer((rows, columns), padded.reshape(-1).take(indices))

    def _gates_in_cells(
        self, sweep: Sweep, values: Array, window: Window, wanted: Array
    ) -> tuple[Array, Array]:
        """Returns the index in the window, and the value, of each wanted gate that lies in it."""
        count = int(np.flatnonzero(wanted.any(axis=0)).max(initial=-1)) + 1
        shares = (sweep.positions_m[0][:count] / self._reach_m).astype(np.float32)
        wanted, places = wanted[:, :count].copy(), []
        for cubic, site, span in zip(self._cubics, self._site, window):
            a, b, c = (
                np.interp(sweep.azimuths_deg, _FITTED_DEG, term).astype(np.float32)[:, None]
                for term in cubic
            )
            at = ((c * shares + b) * shares + a) * shares + np.float32(site - span.start)
            wanted &= (at >= 0) & (at < span.stop - span.start)
            places.append(at)
        rows, columns = (at[wanted].astype(np.intp) for at in places)
        return rows * (window[1].stop - window[1].start) + columns, values[:, :count][wanted]
