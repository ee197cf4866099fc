"""Computes the radio loss from one site to every cell in its range, a wedge of rays at a time.

A cell's last few points come from its own line to the site, and the others from the nearest ray.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..geo.grid import Grid
from ..geo.tiles import overlap
from ..physics import diffraction
from ..physics.diffraction import Link, Paths, Points
from .rays import SteepestPoints
from .roofs import roof_crossings
from .site import Site

_STEPS_PER_CELL = 2
_FEWEST_RAYS = 4096  # There is also at least one for each cell at the rim.
_OWN_LINES = 6  # A cell's own line is followed across this many rows and this many columns.
_BLOCK = 16  # A wedge finds its cells in square blocks of this side.
_SAMPLES_PER_WEDGE = 250_000
_CELLS_AT_ONCE = 3000  # Their points fit the processor's cache.
_KNOT_STEPS = 64  # Between knots, a ray is straight on the grid.
_NEAREST_M = 1.0
_NO_POINT = np.float32(-np.inf)


class Losses(NamedTuple):
    """The loss to scattered cells, and the direction in which each one's signal leaves the site."""

    rows: Array
    columns: Array
    loss_db: Array
    bearing_deg: Array
    elevation_deg: Array
    crosses_void: Array


class _Receivers(NamedTuple):
    rows: Array
    columns: Array
    ground_m: Array
    length_m: Array
    bearing: Array  # It is in radians, from the wedge's first ray.

    def of(self, chosen: Array | slice) -> _Receivers:
        return _Receivers(*(each[chosen] for each in self))


class _Rays(NamedTuple):
    """A wedge's profiles. The arrays are (steps, rays), and sum up the path to each step."""

    terrain: SteepestPoints
    roofs: SteepestPoints | None
    ground_m: Array
    moments: tuple[Array, Array]
    first_void: Array  # This is each ray's first step in a void.


class SiteLosses:
    """The wedges around one site, which threads may compute in any order."""

    def __init__(self, site: Site, cells: Cells, target_m: float, link: Link) -> None:
        self._site, self._target_m, self._link = site, target_m, link
        rows, columns = map(overlap, site.window, map(range, cells.shape))
        # A margin of one cell lets lines at the rim of the range find their ground.
        down, across = (
            overlap(range(span.start - 1, span.stop + 1), range(count))
            for span, count in zip((rows, columns), cells.shape)
        )
        self._corner = (down.start, across.start)
        self._grid = Grid(cells.read(down, across), across.start - 0.5, 0.5 - down.start, 1, 1)
        corners = (np.arange(span.start, span.stop + _BLOCK, _BLOCK) for span in (down, across))
        self._corners_m = site.frame.metres(*corners)
        cell_m = min(map(abs, site.frame.steps_m()))
        self._step_m = cell_m / _STEPS_PER_CELL
        reach_m = min(site.range_m, float(np.abs(self._corners_m).max()))
        self._steps = math.ceil(reach_m / self._step_m) + 1
        rays = max(2 * math.pi * reach_m / cell_m, _FEWEST_RAYS)
        self.wedges = max(math.ceil(rays * self._steps / _SAMPLES_PER_WEDGE), 8)
        self._gaps = math.ceil(rays / self.wedges)
        self._width = 2 * math.pi / self.wedges

    def wedge(self, index: int) -> Losses | None:
        """Returns the losses in one wedge, or None if it has no ground."""
        start = index * self._width
        receivers = self._receivers(index)
        if not len(receivers.rows):
            return None
        rays = self._rays(start + np.linspace(0, self._width, self._gaps + 1), receivers)
        loss_db, slope, crosses_void = map(np.concatenate, zip(*self._losses(receivers, rays)))
        bearing_deg, elevation_deg = np.degrees([start + receivers.bearing, np.arctan(slope)])
        return Losses(
            receivers.rows, receivers.columns, loss_db, bearing_deg, elevation_deg, crosses_void
        )

    def _receivers(self, index: int) -> _Receivers:
        """Returns the wedge's cells that have ground and lie in range, from near to far."""
        corners = self._corners_m
        middles = (corners[:-1, :-1] + corners[1:, 1:]) / 2
        radii = np.abs(corners[1:, 1:] - middles) + np.abs(corners[1:, :-1] - middles)
        is_near = np.abs(middles) < self._site.range_m + radii
        # Turned so, a point's imaginary part is how far it lies anticlockwise of that bearing.
        for bearing, side in ((index * self._width, 1), ((index + 1) * self._width, -1)):
            is_near &= side * (middles * np.exp(1j * (bearing - np.pi / 2))).imag < radii
        i, j = (each[:, None, None] for each in np.nonzero(is_near))
        down, across = np.ogrid[:_BLOCK, :_BLOCK]
        upper, lower = (
            corners[row, j] + (corners[row, j + 1] - corners[row, j]) * (across / _BLOCK)
            for row in (i, i + 1)
        )
        offsets_m = upper + (lower - upper) * (down / _BLOCK)
        rows, columns = np.broadcast_arrays(i * _BLOCK + down, j * _BLOCK + across)
        bearing, length_m = np.arctan2(offsets_m.real, offsets_m.imag), np.abs(offsets_m)
        turns = bearing / self._width % self.wedges
        heights_m = self._grid.heights_m
        mine = (turns.astype(int) % self.wedges == index) & (length_m <= self._site.range_m)
        mine &= (rows < heights_m.shape[0]) & (columns < heights_m.shape[1])
        rows, columns = rows[mine], columns[mine]
        found = _Receivers(
            rows + self._corner[0],
            columns + self._corner[1],
            heights_m[rows, columns],
            np.maximum(length_m[mine], _NEAREST_M).astype(np.float32),
            turns[mine] % 1 * self._width,
        )
        found = found.of(np.isfinite(found.ground_m))
        return found.of(found.length_m.argsort())

    def _rays(self, bearings: Array, receivers: _Receivers) -> _Rays:
        """Samples the ground along each bearing, from the site on."""
        steps = min(int(receivers.length_m[-1] / self._step_m) + 1, self._steps)
        knots = np.arange(0, steps + _KNOT_STEPS, _KNOT_STEPS)[:, None] * self._step_m
        shares = (np.arange(_KNOT_STEPS, dtype=np.float32) / _KNOT_STEPS)[:, None]
        rows, columns = (
            (at[:-1, None] + np.diff(at, axis=0)[:, None] * shares).reshape(-1, len(bearings))
            for at in np.array(
                self._site.frame.cells(knots * 1j * np.exp(-1j * bearings)), np.float32
            )
        )
        ground_m = np.zeros((self._steps, len(bearings)), np.float32)
        ground_m[:steps] = self._grid.sample(columns[:steps], -rows[:steps])
        first_void = _bridge_voids(ground_m[:steps])

        distance_m = np.arange(self._steps, dtype=np.float32)[:, None] * np.float32(self._step_m)
        pieces = diffraction.step_moments(
            (distance_m[:-1], distance_m[1:]), (ground_m[:-1], ground_m[1:])
        )
        area, moment = (
            np.pad(each.cumsum(axis=0, dtype=float), ((1, 0), (0, 0))) for each in pieces
        )
        distance_m = np.broadcast_to(np.maximum(distance_m, 1e-3), ground_m.shape)
        inner_m = ground_m.copy()
        inner_m[0] = _NO_POINT
        terrain = self._steepest(Points(distance_m, inner_m))
        return _Rays(terrain, self._roofs(bearings), ground_m, (area, moment), first_void)

    def _roofs(self, bearings: Array) -> SteepestPoints | None:
        ray, roof_m, top_m = roof_crossings(self._site, bearings)
        step = (roof_m / self._step_m).astype(int)
        order = np.argsort(top_m)  # The highest roof in a step is written last.
        order = order[step[order] < self._steps]
        if not len(order):
            return None
        distance_m = np.full((self._steps, len(bearings)), 1e-3, np.float32)
        height_m = np.full_like(distance_m, _NO_POINT)
        distance_m[step[order], ray[order]] = roof_m[order]
        height_m[step[order], ray[order]] = top_m[order]
        return self._steepest(Points(distance_m, height_m))

    def _steepest(self, points: Points) -> SteepestPoints:
        rise_m = points.height_m - np.float32(self._site.antenna_m)
        slopes = rise_m / points.distance_m - self._site.drop_per_m * points.distance_m
        return SteepestPoints(points, slopes)

    def _losses(self, receivers: _Receivers, rays: _Rays) -> Iterator[tuple[Array, Array, Array]]:
        """Yields the loss, the slope at the site and the doubt for each batch of receivers."""
        for first in range(0, len(receivers.rows), _CELLS_AT_ONCE):
            batch = receivers.of(slice(first, first + _CELLS_AT_ONCE))
            length_m, own = batch.length_m, self._own_points(batch)
            ray = np.rint(batch.bearing * (self._gaps / self._width)).astype(int)
            last = np.minimum((length_m / self._step_m).astype(int), len(rays.ground_m) - 1)
            shared = np.ceil(own.distance_m.min(axis=0) / self._step_m).astype(int)
            terrain = Points(*map(np.concatenate, zip(rays.terrain.before(shared, ray), own)))
            rest = diffraction.step_moments(
                (last * self._step_m, length_m), (rays.ground_m[last, ray], batch.ground_m)
            )
            near_m = np.full_like(length_m, self._site.antenna_m)
            far_m = batch.ground_m + np.float32(self._target_m)
            paths = Paths(
                length_m,
                (near_m, far_m),
                (rays.ground_m[0, ray], batch.ground_m),
                (rays.moments[0][last, ray] + rest[0], rays.moments[1][last, ray] + rest[1]),
                terrain,
                None
                if rays.roofs is None
                else _short_of(length_m, rays.roofs.before(last + 1, ray)),
            )
            loss_db, slope = diffraction.diffraction_db(paths, self._link)
            loss_db += diffraction.free_space_db(np.hypot(length_m, far_m - near_m), self._link)
            yield loss_db, slope, rays.first_void[ray] < shared

    def _own_points(self, batch: _Receivers) -> Points:
        """Returns where each cell's line to the site crosses the next few rows and columns."""
        frame = self._site.frame
        down, across = np.array([frame.row - batch.rows, frame.column - batch.columns], np.float32)
        lines = np.arange(1, _OWN_LINES + 1, dtype=np.float32)[:, None]
        shares = np.concatenate([lines / np.maximum(np.abs(each), 0.5) for each in (down, across)])
        # Both kinds of crossing are kept as far as the denser kind reaches.
        reach = np.minimum(np.minimum(shares[_OWN_LINES - 1], shares[-1]), 0.999)
        is_kept = shares <= reach
        shares = np.minimum(shares, reach)
        rows, columns = np.array([batch.rows, batch.columns], np.float32)
        height_m = self._grid.sample(columns + shares * across, -rows - shares * down)
        is_kept &= np.isfinite(height_m)
        return Points((1 - shares) * batch.length_m, np.where(is_kept, height_m, _NO_POINT))


def _short_of(length_m: Array, points: Points) -> Points:
    """Returns the points without those that lie at or beyond the end of their path."""
    is_short = points.distance_m < length_m
    return Points(
        np.where(is_short, points.distance_m, np.float32(1e-3)),
        np.where(is_short, points.height_m, _NO_POINT),
    )


def _bridge_voids(ground_m: Array) -> Array:
    """Fills each ray's voids with a straight line, and returns its first step that was one."""
    is_void = np.isnan(ground_m)
    has_void, steps = is_void.any(axis=0), np.arange(len(ground_m))
    for ray in np.flatnonzero(has_void):
        known = np.flatnonzero(~is_void[:, ray])
        ground_m[:, ray] = np.interp(steps, known, ground_m[known, ray]) if len(known) else 0
    return np.where(has_void, is_void.argmax(axis=0), len(ground_m))
