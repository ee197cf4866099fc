"""Spreads the levels of rivers sideways over a grid, as one water surface.

A cell takes the level of the river abreast of it. Where several rivers are about as near, their
levels blend by inverse distance. A river that lies well above a cell counts for little there, so
a hillside belongs to the valley under it. The work runs from a coarse grid to the finest: each
grid is interpolated from the one before, and corrected within a few of its cells from a river.
"""

from __future__ import annotations

from typing import Callable, NamedTuple

import numpy as np

from ..arrays import Array
from .river_network import RiverNetwork

_RADIUS = 3  # in cells of each grid
_CORE = 0.5  # This squared distance keeps the weight finite on the river.
_COARSER_WEIGHT = 0.005  # The coarser grid counts like a river a little over two cells away.
_SUNKEN_M = 1.0  # Ground may lie this far below a river before that river counts for less.
_CLIFF_M = 2.0  # Levels that differ by this much more than the rivers' fall are not blended.
_HEADWATER_M = 10.0  # A tributary's source must lie this high, or the main flood may cover it.
_RIM_CELLS = 2  # A river that ends this near to the grid's edge flows on beyond it.
_POINTS_AT_ONCE = 20_000
_AROUND = np.array(
    [
        (row, column)
        for row in range(-_RADIUS, _RADIUS + 1)
        for column in range(-_RADIUS, _RADIUS + 1)
        if row**2 + column**2 < (_RADIUS + 0.5) ** 2
    ]
).T


class Place(NamedTuple):
    """Where a grid lies among a network's positions."""

    corner: complex
    stride: int  # Its cells are this many times as large as the network's.
    aspect: float


def river_surface_m(
    network: RiverNetwork,
    levels_m: Array,
    ground_m: Array,
    place: Place,
    check_canceled: Callable[[], None],
) -> Array:
    """Returns the water surface at each cell, or NaN beyond the ends of the rivers."""
    rivers = _Rivers(network, levels_m, ground_m.shape, place)
    usual_fall_m = float(np.median(np.abs(np.diff(network.surface_m))))
    values = np.zeros((1 + rivers.has_ends, 1, 1), np.float32)
    for level in range((max(ground_m.shape) - 1).bit_length(), -1, -1):
        size = 2**level
        rows, columns = (
            np.minimum(np.arange(0, count, size) + size // 2, count - 1) for count in ground_m.shape
        )
        under_m = ground_m[np.ix_(rows, columns)] if level else ground_m
        values = _doubled(values, under_m, _CLIFF_M + 4 * size * place.stride * usual_fall_m)
        rivers.correct(values, under_m, size, check_canceled)
    return np.where(values[1] > 0, np.float32(np.nan), values[0]) if rivers.has_ends else values[0]


def _fitness(levels_m: Array, ground_m: Array) -> Array:
    """Returns 1 for a level that the ground could hold, and less the higher it lies above it."""
    excess = 1 + np.fmax(levels_m - ground_m - _SUNKEN_M, 0).astype(float) ** 2
    return np.asarray(1 / (excess * excess * excess))


class _Rivers:
    """A network's points on a grid, each with facts about its branch."""

    def __init__(
        self, network: RiverNetwork, levels_m: Array, shape: tuple[int, ...], place: Place
    ) -> None:
        self._stride, self._aspect = place.stride, place.aspect
        self._positions, self._levels_m = (
            (network.positions - place.corner) / place.stride,
            levels_m,
        )
        self._rises_m = np.diff(levels_m, append=levels_m[-1])
        spans = np.array([(each.points.start, each.points.stop - 1) for each in network.branches])
        cells = np.stack(
            [self._positions[spans].imag, self._positions[spans].real / place.aspect], -1
        )
        is_inland = ((cells > _RIM_CELLS) & (cells < np.subtract(shape, _RIM_CELLS))).all(axis=-1)
        is_main = np.array([each.joins < 0 for each in network.branches])
        is_high = np.diff(network.surface_m[spans])[:, 0] > _HEADWATER_M
        is_alone = [each.ends_alone for each in network.branches]
        has_end = is_inland & np.column_stack([is_alone, is_main | is_high])
        self.has_ends = bool(has_end.any())
        self._spans, self._leaves_grid, self._has_end = (
            each.repeat(spans[:, 1] - spans[:, 0] + 1, axis=0)
            for each in (spans, ~is_inland, has_end)
        )

    def correct(
        self, values: Array, ground_m: Array, size: int, check_canceled: Callable[[], None]
    ) -> None:
        """Blends the rivers into the cells near them, on a grid of cells of this size.

        The values are the surface and, if any river ends, a number above 0 beyond that end.
        """
        ranks = np.arange(len(self._positions)) - self._spans[:, 0]
        points = np.flatnonzero(ranks % (size * self._stride) == 0)
        found = []
        for start in range(0, len(points), _POINTS_AT_ONCE):
            check_canceled()
            found.append(self._votes(points[start : start + _POINTS_AT_ONCE], ground_m, size))
        cells, weights, *votes = map(np.concatenate, zip(*found))
        is_near = np.zeros(ground_m.size, bool)
        is_near[cells] = True
        near = np.flatnonzero(is_near)
        numbers = np.empty(ground_m.size, np.int32)
        numbers[near] = np.arange(len(near))
        cells, flat = numbers[cells], values.reshape(len(values), -1)
        own = _COARSER_WEIGHT * _fitness(flat[0, near], ground_m.ravel()[near])
        own *= ground_m.size > 1  # The coarsest grid has nothing before it.
        total = own + np.bincount(cells, weights)
        for channel, vote in zip(flat, votes):
            channel[near] = (own * channel[near] + np.bincount(cells, weights * vote)) / total

    def _votes(self, points: Array, ground_m: Array, size: int) -> tuple[Array, ...]:
        """Returns the cells around these points, a weight for each, and the values abreast."""
        at, (first, last), step = (
            self._positions[points],
            self._spans[points].T,
            size * self._stride,
        )
        before, after = np.maximum(points - step, first), np.minimum(points + step, last)
        chord = self._positions[after] - self._positions[before]
        per_cell = (after - before) * chord.conj() / np.maximum(np.abs(chord) ** 2, 1e-6)
        rows = (at.imag // size).astype(int)[:, None] + _AROUND[0]
        columns = (at.real / self._aspect // size).astype(int)[:, None] + _AROUND[1]
        is_inside = (rows >= 0) & (rows < len(ground_m)) & (columns >= 0)
        is_inside &= columns < ground_m.shape[1]
        across = (columns + 0.5) * self._aspect - at.real[:, None] / size
        down = rows + 0.5 - at.imag[:, None] / size
        squared = across**2 + down**2 + _CORE
        farthest = (_RADIUS * min(self._aspect, 1)) ** 2 + _CORE
        owners, kept = np.nonzero(is_inside & (squared < farthest))
        kept += owners * _AROUND.shape[1]
        across, down, squared = (each.ravel()[kept] for each in (across, down, squared))
        cells = (rows * ground_m.shape[1] + columns).ravel()[kept]

        shift = size * (across * per_cell.real[owners] - down * per_cell.imag[owners])
        abreast = points[owners] + np.clip(shift, -2 * _RADIUS * step, 2 * _RADIUS * step)
        on_branch = np.clip(abreast, first[owners], last[owners])
        lower = on_branch.astype(int)
        levels_m = self._levels_m[lower] + (on_branch - lower) * self._rises_m[lower]
        slopes_m = (self._levels_m[after] - self._levels_m[before]) / (after - before)
        goes_on = self._leaves_grid[points[owners], (abreast > on_branch).astype(int)]
        levels_m += goes_on * (abreast - on_branch) * slopes_m[owners]
        weights = 1 / (squared * squared * squared) - 1 / farthest**3
        weights *= np.minimum((last - first + 1) / step, 1)[owners]  # A short branch counts less.
        weights *= _fitness(levels_m, ground_m.ravel()[cells])
        if not self.has_ends:
            return cells, weights, levels_m
        past = np.column_stack([first[owners] - abreast, abreast - last[owners]])
        past = np.where(self._has_end[points[owners]], past - self._stride / 2, -np.inf)
        return cells, weights, levels_m, np.clip(past.max(axis=1) / step, -1, 1)


def _doubled(values: Array, ground_m: Array, cliff_m: float) -> Array:
    """Interpolates values to cells of half the size, which have this ground."""
    padded = np.pad(values, ((0, 0), (1, 1), (1, 1)), "edge")
    finer = _halves(_halves(padded, 2), 1)
    highest = lowest = padded[0]
    for axis in (0, 1):
        highest, lowest = (
            pick(pick(_third(each, axis, 0), _third(each, axis, 1)), _third(each, axis, 2))
            for pick, each in ((np.maximum, highest), (np.minimum, lowest))
        )
    rows, columns = np.nonzero(highest - lowest > cliff_m)
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
        # By a cliff, a cell blends only the levels that are like the one that suits it best.
        there = 2 * rows + down, 2 * columns + across
        parents = padded[
            :,
            1 + rows + np.array([[0], [0], [1], [1]]) * (2 * down - 1),
            1 + columns + np.array([[0], [1], [0], [1]]) * (2 * across - 1),
        ]
        under_m = ground_m[tuple(np.minimum(at, n - 1) for at, n in zip(there, ground_m.shape))]
        shares = np.array([[9], [3], [3], [1]], np.float32)
        best = (shares * _fitness(parents[0], under_m)).argmax(axis=0)
        shares = shares * (np.abs(parents[0] - parents[0, best, np.arange(len(best))]) <= cliff_m)
        finer[:, there[0], there[1]] = (parents * shares).sum(axis=1) / shares.sum(axis=0)
    return np.ascontiguousarray(finer[:, : ground_m.shape[0], : ground_m.shape[1]])


def _third(padded: Array, axis: int, start: int) -> Array:
    """Returns each inner value's neighbour before it (0), itself (1) or that after it (2)."""
    return padded[(slice(None),) * axis + (slice(start, padded.shape[axis] - 2 + start),)]


def _halves(padded: Array, axis: int) -> Array:
    """Interpolates linearly to twice as many values along an axis, and drops its padding."""
    middle = _third(padded, axis, 1)
    shape = list(middle.shape)
    shape[axis] *= 2
    finer, most = np.empty(shape, np.float32), 0.75 * middle
    for half in (0, 1):
        out = finer[(slice(None),) * axis + (slice(half, None, 2),)]
        np.add(most, 0.25 * _third(padded, axis, 2 * half), out=out)
    return finer
