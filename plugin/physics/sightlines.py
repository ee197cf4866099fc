"""Computes the lowest line of sight from an antenna over each cell of a height grid.

The ground is the bilinear surface through the cell centres. Each quarter of the view is swept
outward, a strip of grid lines at a time, by a fan of geodesic rays. A ray is tested wherever it
crosses a row or a column, and remembers only its steepest slope so far. A cell takes its horizon
from the two rays beside it. Memory therefore grows with the range, and not with its square.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Array
from .beams import curvature_per_m
from .site_frame import SiteFrame, along_axes

_STRIP_LINES = 196  # fewer would fit the cache better, but threads would queue for Python's lock
_BOUND_LINES = 28  # the lines whose highest ground is used to skip rays that pass above them
_STRIP_CELLS = 500_000
_SAG_CELLS = 0.02  # within a strip, a ray is straight on the grid; this is how wrong that may be
# Near ground throws the longest shadows, so the first strip is also tested between its lines.
_FIRST_LINES, _FIRST_SUBSTEPS = 16, 4
_MOST_RAYS_PER_CELL = 8.0
_KNOTS = np.linspace(-1.5, 1.5, 97)  # where a line is sampled, in half widths of the quarter
_NO_HORIZON = -1e9
_MARGIN = 2  # cells beside a strip's own, for the rays on either side of them
_NUDGE = 1e-4  # in cells; see Quarter._own_axes()


class Heights(Protocol):
    """A grid of heights that can be read in blocks."""

    shape: tuple[int, int]

    def read(self, rows: range, columns: range) -> Array:
        """Returns float32 metres, with NaN in voids and off the grid."""


@dataclass(frozen=True)
class Patch:
    """A block of cells. Those that belong to another patch, or are out of range, have NaN sight."""

    rows: range
    columns: range
    ground_m: Array
    sight_m: Array  # the altitude from which nothing nearer hides a point; may lie below ground
    doubtful: Array | None  # whether the line crosses a void; None if no line does

    def transposed(self) -> Patch:
        doubtful = None if self.doubtful is None else self.doubtful.T
        return Patch(self.columns, self.rows, self.ground_m.T, self.sight_m.T, doubtful)


@dataclass(frozen=True)
class _Line:
    """One grid line, sampled at knots, in axes in which every geodesic ray is straight."""

    cells: Array
    ahead: Array
    aside: Array

    def at(self, cells: Array) -> tuple[Array, Array]:
        return np.interp(cells, self.cells, self.ahead), np.interp(cells, self.cells, self.aside)

    def crossings(self, tangents: Array) -> tuple[Array, Array]:
        """Returns the cell at which each ray crosses, and how far ahead that is."""
        cells = np.interp(tangents, self.aside / self.ahead, self.cells)
        return cells, np.interp(cells, self.cells, self.ahead)


class Quarter:
    """The rays that leave a site mainly along rows or along columns, forward or backward."""

    def __init__(
        self, index: int, frame: SiteFrame, antenna_m: float, range_m: float, k_factor: float
    ) -> None:
        self._is_transposed, self._sign = index >= 2, 1 if index % 2 else -1
        self._antenna_m, self._range_m = float(antenna_m), float(range_m)
        self._curvature = float(curvature_per_m(k_factor))
        frame = self._own_axes(frame)
        forward, sideways = frame.steps_m()
        self._axes = (self._sign * forward, sideways)
        area = abs((forward.conjugate() * sideways).imag)
        self._reach = range_m * abs(sideways) / area
        # The quarter's edges bend with the CRS, and the fan must hold them all the way.
        edge = min(self._reach, range_m * abs(forward) / area)
        ahead, aside = self._line(frame, edge, edge).at(frame.column + np.array([-edge, edge]))
        self._widest_tangent = max(float(np.abs(aside / ahead).max()), 1) * 1.01
        self._slopes = np.full(2, _NO_HORIZON, np.float32)
        self._met_void = np.zeros(2, np.float32)
        self._started = False

    def sweep(
        self,
        heights: Heights,
        frame: SiteFrame,
        lines: tuple[float, float] = (0, math.inf),
        past_the_edge: bool = False,
    ) -> Iterator[Patch]:
        """Yields the patches between two distances from the site, which `lines` gives in cells.

        A later call goes on from there, and may use a coarser grid.
        """
        frame = self._own_axes(frame)
        shape = heights.shape[::-1] if self._is_transposed else heights.shape
        base = math.floor(frame.row) if self._sign > 0 else math.ceil(frame.row)
        lag = abs(frame.row - base)  # line n is base + sign * n, and lies n - lag from the site
        reach = self._reach * abs(self._axes[0] / frame.steps_m()[0])
        last = min(lines[1], 1.25 * reach + _MARGIN)
        if not past_the_edge:
            last = min(last, shape[0] - 1 - base if self._sign > 0 else base)
        first, last = max(int(lines[0]), 0), math.floor(last)
        straight = int(math.sqrt(4 * _SAG_CELLS / (frame.bending() + 1e-12)))
        while first < last:
            most = (
                min(_STRIP_LINES, _STRIP_CELLS // (2 * first + 1))
                if self._started
                else _FIRST_LINES
            )
            stop = min(first + max(min(most, straight), 4), last)
            far = stop - lag
            rays_per_cell = min(max(0.6 * math.sqrt(reach / far), 1), _MOST_RAYS_PER_CELL)
            self._spread_rays(2 * min(far * rays_per_cell, max(reach, 4 * _FIRST_LINES)), reach)
            edges = [self._line(frame, distance, far) for distance in (max(first - lag, 0), far)]
            cells = self._cells_in_range(frame, edges[0], far)
            if cells is None:
                return
            ends = sorted(base + self._sign * n for n in (first, stop))
            read = range(ends[0], ends[1] + 1)
            if not past_the_edge:
                # Rays from a site off the grid start out beside it, so the first strip spans both.
                beside = 0 if self._started else int(frame.column)
                low, high = min(0, beside) - _MARGIN, max(shape[1], beside) + _MARGIN
                is_beside = not -_MARGIN <= frame.column <= shape[1] + _MARGIN
                if self._started and is_beside:  # one more cell, so that the outermost is void
                    low, high = low - 1, high + 1
                    self._met_void[:] = 1
                cells = range(max(cells.start, low), min(cells.stop, high))
                is_short = read.stop < -_MARGIN or read.start > shape[0] + _MARGIN
                if self._started and (is_short or len(cells) < 2):  # it lies wholly off the grid
                    self._met_void[:] = 1
                    first = stop
                    continue
            ground = (
                heights.read(cells, read).T if self._is_transposed else heights.read(read, cells)
            )
            ground = np.ascontiguousarray(ground[:: self._sign])
            distances = np.arange(first, stop + 1) - lag
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                sight, doubtful = self._strip(frame, edges, distances, cells, ground, shape[1])
            patch = Patch(
                read[1:] if self._sign > 0 else read[:-1],
                cells,
                ground[1:][:: self._sign],
                sight[:: self._sign],
                None if doubtful is None else doubtful[:: self._sign],
            )
            yield patch.transposed() if self._is_transposed else patch
            first, self._started = stop, True

    def _own_axes(self, frame: SiteFrame) -> SiteFrame:
        """Returns the frame turned so that this quarter's rays cross its rows.

        A site on a cell's very centre is moved off it, so that the cell belongs to one quarter.
        """
        if abs(frame.row - round(frame.row)) < _NUDGE:
            frame = SiteFrame(round(frame.row) + _NUDGE, frame.column, frame.coefficients)
        return frame.transposed() if self._is_transposed else frame

    def _line(self, frame: SiteFrame, distance: float, half_width: float) -> _Line:
        cells = frame.column + (half_width + _MARGIN) * _KNOTS
        metres = frame.metres(np.array([frame.row + self._sign * distance]), cells)[0]
        return _Line(cells, *along_axes(metres, *self._axes))

    def _squared_range(self, ahead: Array, aside: Array) -> Array:
        forward, sideways = self._axes
        shear = 2 * (forward.conjugate() * sideways).real
        return ahead * (abs(forward) ** 2 * ahead + shear * aside) + abs(sideways) ** 2 * aside**2

    def _cells_in_range(self, frame: SiteFrame, near: _Line, far: float) -> range | None:
        half, limit_m = far * self._widest_tangent**2, self._range_m + 1.5 * abs(frame.steps_m()[1])
        range_m = np.sqrt(self._squared_range(near.ahead, near.aside))
        nearest = int(range_m.argmin())
        if range_m[nearest] > limit_m:
            return None
        # Between knots, range is convex, so these fall short by up to half their spacing.
        low, high = (
            float(np.interp(limit_m, range_m[nearest::way], near.cells[nearest::way]))
            + way * 0.5 * (near.cells[1] - near.cells[0])
            for way in (-1, 1)
        )
        low, high = max(low, frame.column - half), min(high, frame.column + half)
        return range(math.floor(low) - _MARGIN, math.ceil(high) + _MARGIN + 1)

    def _spread_rays(self, wanted: float, reach: float) -> None:
        """Adds rays as the fan widens. They double, so the old ones stay, and end a cell apart."""
        gaps = len(self._slopes) - 1
        if not self._started:
            gaps = math.ceil(2 * reach / 2 ** max(math.floor(math.log2(2 * reach / wanted)), 0))
        while gaps < wanted:
            gaps *= 2
        count = gaps + 1
        if count > len(self._slopes):
            old = np.arange(len(self._slopes))
            self._slopes, self._met_void = (
                np.interp(np.linspace(0, old[-1], count), old, values).astype(np.float32)
                for values in (self._slopes, self._met_void)
            )

    def _strip(
        self,
        frame: SiteFrame,
        edges: list[_Line],
        distances: Array,
        cells: range,
        ground: Array,
        grid_width: int,
    ) -> tuple[Array, Array | None]:
        """Returns sight and doubt for each line of `ground` but the first, which is done."""
        own: slice | Array = slice(1, None)
        if not self._started:
            ground, distances, own = _subdivided(ground, distances)
        shares = ((distances - distances[0]) / np.ptp(distances)).astype(np.float32)[:, None]
        numbers = np.arange(cells.start, cells.stop)
        near, far = (line.at(numbers) for line in edges)
        ahead = _interpolated_lines(near[0], far[0], shares)
        # Along a straight line, the square of the range sags below a straight line.
        squares = [self._squared_range(*line) for line in (near, far)]
        sag = np.float32((np.ptp(distances) * abs(frame.steps_m()[0])) ** 2) * shares * (1 - shares)
        levels_m = [self._antenna_m + self._curvature * square for square in squares]
        level_m = _interpolated_lines(levels_m[0], levels_m[1], shares)
        level_m -= sag * np.float32(self._curvature)  # now the altitude of a level beam
        rise_m = ground - level_m
        _extend_past_the_sides(rise_m, cells, grid_width)
        slopes, met_void = self._advance(frame, edges, cells, rise_m, ahead, shares)

        ahead, count = ahead[own], len(self._slopes)
        rays = [(aside / self._widest_tangent + on) * (count - 1) / 2 for on, aside in (near, far)]
        ray = _interpolated_lines(rays[0], rays[1], shares[own])
        ray /= ahead
        lines_before = np.arange(len(shares), dtype=np.float32)[own, None] - 1
        index, share = _indices_and_shares(ray, lines_before * count)
        sight_m = _interpolated_at(slopes.ravel(), index, 1, share)
        sight_m *= ahead
        sight_m += level_m[own]

        # A cell on the diagonal belongs to one quarter alone.
        widths = distances[own, None] + (-1e-7 if self._is_transposed else 1e-7)
        beside = np.abs(numbers - frame.column)
        whole = np.flatnonzero((beside < widths[0]) & (squares[1] < self._range_m**2))
        for side in (np.s_[: whole[0]], np.s_[whole[-1] + 1 :]) if len(whole) else (np.s_[:],):
            squared = (
                _interpolated_lines(squares[0][side], squares[1][side], shares[own]) - sag[own]
            )
            elsewhere = (squared > np.float32(self._range_m**2)) | (beside[side] > widths)
            np.copyto(sight_m[:, side], np.float32(np.nan), where=elsewhere)
        return sight_m, None if met_void is None else _interpolated_at(
            met_void.ravel(), index, 1, share
        ) > 0.5

    def _advance(
        self,
        frame: SiteFrame,
        edges: list[_Line],
        cells: range,
        rise_m: Array,
        ahead: Array,
        shares: Array,
    ) -> tuple[Array, Array | None]:
        """Returns each ray's steepest slope up to each line, and whether it has met a void."""
        tangents = np.linspace(-self._widest_tangent, self._widest_tangent, len(self._slopes))
        end, end_ahead = edges[1].crossings(tangents)
        start, start_ahead = np.full_like(end, frame.column), np.zeros_like(end)
        if self._started:
            start, start_ahead = edges[0].crossings(tangents)
        start, end = start - cells.start, end - cells.start
        tested = (np.maximum(start, end) >= 0) & (np.minimum(start, end) <= len(cells) - 1)
        lines = np.append(np.arange(0, len(shares) - 1, _BOUND_LINES), len(shares) - 1)
        highest_m = np.array([rise_m[a : b + 1].max(axis=0) for a, b in zip(lines, lines[1:])])
        has_voids = bool(np.isnan(highest_m).any())
        if has_voids and self._started and np.isnan(rise_m).all():
            self._met_void[tested] = 1
            tested[:] = False
        elif self._started:  # most rays pass high over most strips
            steepest = np.maximum(highest_m / ahead[lines[:-1]], highest_m / ahead[lines[1:]])
            steepest[np.isnan(steepest)] = np.inf
            at = _interpolated_lines(start, end, shares[lines])
            span = math.ceil(np.abs(at[1] - at[0])[tested].max(initial=0)) + 2
            first = np.minimum(np.maximum(np.minimum(at[1:], at[:-1]), 0), len(cells) - 1)
            bounds = np.take_along_axis(_window_maxima(steepest, span), first.astype(np.intp), 1)
            tested &= bounds.max(axis=0) > self._slopes
        rays = np.flatnonzero(tested)

        slopes = np.empty((len(shares), len(tangents)), np.float32)
        slopes[:] = self._slopes
        met_void = (
            np.tile(self._met_void, (len(shares), 1)) if has_voids or self._met_void.any() else None
        )
        if len(rays):
            at = _interpolated_lines(start[rays], end[rays], shares)
            np.minimum(np.maximum(at, 0, out=at), np.float32(len(cells) - 1.001), out=at)
            met, void = _slopes_met(
                rise_m, at, _interpolated_lines(start_ahead[rays], end_ahead[rays], shares)
            )
            met[0] = self._slopes[rays]
            _accumulate_maxima(met)
            slopes[:, rays] = met
            if met_void is not None:
                met_void[:, rays] = np.maximum(met_void[0, rays], np.logical_or.accumulate(void))
                self._met_void = met_void[-1].copy()
        self._slopes = slopes[-1].copy()
        return slopes, met_void


def _slopes_met(rise_m: Array, at: Array, ahead: Array) -> tuple[Array, Array]:
    """Returns each ray's steepest slope since the line before, and whether it is in a void.

    `at` holds the cell at which each ray crosses each line.
    """
    width, flat = rise_m.shape[1], rise_m.ravel()
    starts = np.arange(len(at), dtype=np.float32)[:, None] * width
    whole = np.floor(at)
    met = _interpolated_at(flat, (whole + starts).astype(np.intp), 1, at - whole)
    void = np.isnan(met)
    # Between two lines, a ray crosses at most one row of centres that runs the other way.
    crossed = np.maximum(whole[1:], whole[:-1])
    share = crossed - at[:-1]
    share /= at[1:] - at[:-1]
    share += np.float32(0) / (crossed - np.minimum(whole[1:], whole[:-1]))  # NaN if it crosses none
    crossed += starts[:-1]
    between = _interpolated_at(flat, crossed.astype(np.intp), width, share)
    share *= ahead[1:] - ahead[:-1]
    share += ahead[:-1]
    share[0] = np.maximum(share[0], 0.1)  # right at the site, any slope is rounding
    between /= share
    met /= ahead
    np.fmax(met[1:], between, out=met[1:])
    void[0] = False
    return met, void


def _accumulate_maxima(values: Array) -> None:
    """Does fmax.accumulate() down the rows in place, faster and with few calls to numpy."""
    size = math.isqrt(len(values))
    for offset in range(1, size):
        rows = values[offset::size]
        np.fmax(rows, values[offset - 1 :: size][: len(rows)], out=rows)
    for start in range(size, len(values), size):
        np.fmax(values[start : start + size], values[start - 1], out=values[start : start + size])


def _subdivided(ground: Array, distances: Array) -> tuple[Array, Array, Array]:
    """Adds interpolated lines between the grid's, starting at the site.

    Returns the lines, their distances, and the indices of the grid's own lines among them.
    """
    steps = np.arange(1, _FIRST_SUBSTEPS * (len(distances) - 1) + 1) / _FIRST_SUBSTEPS
    steps = steps[(steps + distances[0] > 0.1) | (steps % 1 == 0)]
    steps = np.append(-distances[0], steps)
    before, after = np.floor(steps).astype(int), np.ceil(steps).astype(int)
    shares = (steps - before).astype(np.float32)[:, None]
    lines = ground[before] + (ground[after] - ground[before]) * shares
    return lines, steps + distances[0], np.flatnonzero(steps[1:] % 1 == 0) + 1


def _extend_past_the_sides(values: Array, cells: range, grid_width: int) -> None:
    """Repeats the grid's outermost cells outward, so the rays beside them meet no void."""
    first, last = -cells.start, grid_width - 1 - cells.start
    if 0 < first < len(cells):
        values[:, max(first - _MARGIN, 0) : first] = values[:, first, None]
    if 0 <= last < len(cells):
        values[:, last + 1 : last + 1 + _MARGIN] = values[:, last, None]


def _window_maxima(values: Array, span: int) -> Array:
    """Returns the greatest of each value and the span - 1 that follow it."""
    covered = 1
    while covered < span:
        shift = min(covered, span - covered)
        values[:, :-shift] = np.maximum(values[:, :-shift], values[:, shift:])
        covered += shift
    return values


def _interpolated_lines(near: Array, far: Array, shares: Array) -> Array:
    values = (far - near).astype(np.float32) * shares
    values += near.astype(np.float32)
    return np.asarray(values)


def _indices_and_shares(positions: Array, starts: Array) -> tuple[Array, Array]:
    whole = np.floor(positions)
    positions -= whole
    whole += starts
    return whole.astype(np.intp), positions


def _interpolated_at(values: Array, index: Array, step: int, share: Array) -> Array:
    first, second = values.take(index, mode="clip"), values[step:].take(index, mode="clip")
    second -= first
    second *= share
    second += first
    return np.asarray(second)
