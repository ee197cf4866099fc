"""Joins loose river lines into branches that fall toward their outlets.

Positions are complex: the real part runs along a grid's rows, the imaginary part down its columns,
and both count heights of a cell from the grid's corner.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Callable, NamedTuple

import numpy as np

from ..arrays import Array, expand_counts

_TOUCH_CELLS = 0.75  # A line's end joins any line that is this near.
_GAP_M, _GAP_CELLS = 100.0, 3  # An outlet flows on into a line that is this near.
_BESIDE_M, _BESIDE_CELLS, _MOST_BESIDE_CELLS = 60.0, 3, 30  # The channel is sought this far aside.
_LOWEST_LEVEE_M = 0.5  # That search does not climb over anything higher.
_HIGHEST_GAP_M = 2.0  # Nor does an outlet flow on into a line that is higher by this much.
_OUTLIER_M = 1.0  # A bed that lies farther from its profile is a bridge or a pit.
_DRY_M = -100.0  # This stage leaves a river dry.
_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


class Ground(NamedTuple):
    """A grid's heights and the shape of its cells."""

    heights_at: Callable[[Array, Array], Array]  # It takes rows and columns. A void gives NaN.
    cell_m: float  # from one row to the next
    aspect: float  # a cell's width, in its height

    def cells(self, positions: Array) -> tuple[Array, Array]:
        rows, columns = np.floor([positions.imag, positions.real / self.aspect]).astype(int)
        return rows, columns

    def centres(self, positions: Array) -> Array:
        rows, columns = self.cells(positions)
        return np.asarray((columns + 0.5) * self.aspect + 1j * (rows + 0.5))


class Branch(NamedTuple):
    """A river from its mouth up to its source, as a span of the network's points."""

    points: slice
    joins: int  # This is the point of another branch at its mouth, or -1.
    ends_alone: bool  # No other line lies near its mouth.


@dataclass(frozen=True)
class RiverNetwork:
    """Points about a cell apart along rivers. A branch comes after the one that it joins."""

    branches: Sequence[Branch]
    positions: Array
    channel: Array  # the centre of the lowest cell across the river at each point
    bed_m: Array  # the height of that cell
    surface_m: Array  # the normal water level, which never rises downstream
    lines: Array  # the index of the line that each point lies on

    @property
    def nbytes(self) -> int:
        return 7 * self.bed_m.nbytes

    def levels_m(self, stages_m: Array, most_rise_m: float) -> Array:
        """Returns the water levels at these stages. High water backs up the river above it.

        A stage grows by at most `most_rise_m` from a point to the next upstream. Where it is NaN,
        the river has only what backs up into it.
        """
        is_dry, eased_m = np.isnan(stages_m), np.nan_to_num(stages_m, nan=np.inf)
        for span, joins, _ in self.branches:
            if joins >= 0:
                eased_m[span.start] = eased_m[joins]
            ramp_m = most_rise_m * np.arange(span.stop - span.start)
            eased_m[span] = np.minimum.accumulate(eased_m[span] - ramp_m) + ramp_m
        return _falling(self.branches, self.surface_m + np.where(is_dry, _DRY_M, eased_m))

    def between_gauges(self, points: Array, stages_m: Array) -> Array:
        """Returns stages that run linearly between gauges, and hold beyond the outermost.

        A branch with no gauge has NaN.
        """
        found_m = np.full(len(self.positions), np.nan)
        for span, joins, _ in self.branches:
            own = np.flatnonzero((points >= span.start) & (points < span.stop))
            if len(own):
                own = own[np.argsort(points[own])]
                places, values_m = points[own], stages_m[own]
                if joins >= 0 and not np.isnan(found_m[joins]):
                    places, values_m = np.r_[span.start, places], np.r_[found_m[joins], values_m]
                found_m[span] = np.interp(np.arange(span.start, span.stop), places, values_m)
        return found_m

    def surface_abreast_m(self, point: int, position: complex) -> float:
        """Returns the normal level abreast of a position, whose nearest point is given."""
        span = next(each.points for each in self.branches if each.points.stop > point)
        ends = [max(point - 1, span.start), min(point + 1, span.stop - 1)]
        first, second = self.positions[ends]
        share = ((position - first) / (second - first or 1)).real
        return float(np.interp(share, (0, 1), self.surface_m[ends]))

    def misfit_lines(self, by_m: float) -> Array:
        """Returns the lines whose ground lies mostly far from a surface that only falls."""
        is_off = np.abs(self.bed_m - self.surface_m) > by_m
        return np.flatnonzero(2 * np.bincount(self.lines, is_off) > np.bincount(self.lines))


class _Points(NamedTuple):
    positions: Array
    channel: Array
    bed_m: Array
    lines: Array
    pieces: Array  # A line is cut into pieces where it has no ground.


def river_network(
    lines: Sequence[Array], ground: Ground, gauges: Array, check_canceled: Callable[[], None]
) -> RiverNetwork | None:
    """Returns the network of these lines, or None if none has ground under it.

    A line may run either way. At a fork, the branch with more gauges goes on, or else the longer.
    """
    points = _channel_points(lines, ground, check_canceled)
    if not len(points.positions):
        return None
    neighbours, outlets = _joined(points, ground)
    check_canceled()
    gauged = [int(np.abs(points.positions - gauge).argmin()) for gauge in gauges]
    branches: list[Branch] = []
    columns: list[tuple[Array, ...]] = []
    resampled = np.zeros(len(points.positions), int)  # It gives each point's place in the network.
    count = 0
    for outlet, is_alone in outlets:
        for path in _branch_paths(outlet, neighbours, gauged):
            check_canceled()
            along = _distances(points.positions[path])
            even = np.linspace(0, along[-1], max(round(along[-1]), 1) + 1)
            nearest = path[np.round(np.interp(even, along, range(len(path)))).astype(int)]
            joins = int(resampled[path[0]]) - 1
            is_main = joins < 0
            branches.append(Branch(slice(count, count + len(even)), joins, is_main and is_alone))
            places = 1 + count + np.round(np.interp(along, even, range(len(even)))).astype(int)
            resampled[path] = np.where(resampled[path] > 0, resampled[path], places)
            bed_m = np.interp(even, along, points.bed_m[path])
            columns.append(
                (
                    np.interp(even, along, points.positions[path]),
                    *(points.channel[nearest], bed_m, _profile_m(bed_m)),
                    points.lines[
                        np.where(nearest == path[0], path[min(1, len(path) - 1)], nearest)
                    ],
                )
            )
            count += len(even)
    positions, channel, bed_m, fitted_m, on_lines = map(np.concatenate, zip(*columns))
    return RiverNetwork(branches, positions, channel, bed_m, _falling(branches, fitted_m), on_lines)


def _distances(positions: Array) -> Array:
    return np.append(0, np.abs(np.diff(positions)).cumsum())


def _channel_points(
    lines: Sequence[Array], ground: Ground, check_canceled: Callable[[], None]
) -> _Points:
    """Returns points along the lines, each with the bottom of the valley beside it."""
    vertices, counts = np.concatenate(lines), np.array([len(line) for line in lines])
    along, lasts = _distances(vertices), counts.cumsum() - 1
    starts, ends = along[lasts - counts + 1], along[lasts]
    steps = (ends - starts).astype(int) + 1
    on_lines, ranks = expand_counts(steps + 1)
    starts, ends = starts[on_lines], ends[on_lines]
    even = starts + (ends - starts) * ranks / steps[on_lines]
    behind, positions, before = (
        np.interp(np.clip(even + shift, starts, ends), along, vertices) for shift in (-1.5, 0, 1.5)
    )
    ahead = np.exp(1j * np.angle(before - behind))
    bed_m = ground.heights_at(*ground.cells(positions))
    is_first = (np.diff(on_lines, prepend=-1) != 0) | np.isnan(np.roll(bed_m, 1))
    positions, ahead, on_lines, pieces, bed_m = (
        each[np.isfinite(bed_m)] for each in (positions, ahead, on_lines, is_first.cumsum(), bed_m)
    )
    own_m, channel = bed_m.copy(), ground.centres(positions)
    cells = min(max(round(_BESIDE_M / ground.cell_m), _BESIDE_CELLS), _MOST_BESIDE_CELLS)
    for side in (1j, -1j):
        check_canceled()
        aside = positions[:, None] + side * ahead[:, None] * np.arange(cells + 2)
        heights_m = ground.heights_at(*ground.cells(aside))
        is_reached = np.maximum.accumulate(heights_m, axis=1) <= own_m[:, None] + _LOWEST_LEVEE_M
        # Ground that falls all the way is a hillside, and no channel.
        is_bottom = is_reached[:, :-1] & (heights_m[:, 1:] >= heights_m[:, :-1])
        heights_m = np.where(is_bottom, heights_m[:, :-1], np.inf)
        lowest = np.arange(len(aside)), heights_m.argmin(axis=1)
        channel = np.where(heights_m[lowest] < bed_m, ground.centres(aside[lowest]), channel)
        bed_m = np.minimum(bed_m, heights_m[lowest])
    # Each point moves along its line until it lies abreast of its cell's centre.
    is_inner = (np.diff(pieces, prepend=-1) == 0) & (np.diff(pieces, append=-1) == 0)
    positions = positions + is_inner * ahead * ((channel - positions) / ahead).real
    return _Points(positions, channel, bed_m, on_lines, np.unique(pieces, return_inverse=True)[1])


def _joined(points: _Points, ground: Ground) -> tuple[list[list[int]], list[tuple[int, bool]]]:
    """Returns each point's neighbours in a forest, and each tree's outlet and if that is alone."""
    pieces = points.pieces
    neighbours: list[list[int]] = [[] for _ in pieces]
    leaders = list(range(pieces[-1] + 1))

    def tree(point: int) -> int:
        piece = pieces[point]
        while leaders[piece] != piece:
            leaders[piece] = piece = leaders[leaders[piece]]
        return int(piece)

    def link(first: int, second: int) -> None:
        neighbours[first].append(second)
        neighbours[second].append(first)

    def join(first: int, second: int) -> bool:
        if is_apart := tree(first) != tree(second):
            leaders[tree(first)] = tree(second)
            link(first, second)
        return is_apart

    def lowest_ends() -> list[int]:
        loose = sorted(ends.tolist(), key=lambda end: (len(neighbours[end]) > 1, points.bed_m[end]))
        return list({tree(end): end for end in reversed(loose)}.values())

    for point in np.flatnonzero(np.diff(pieces) == 0).tolist():
        link(point, point + 1)
    ends = np.flatnonzero((np.diff(pieces, prepend=-1) != 0) | (np.diff(pieces, append=-1) != 0))
    for end, other in _near_pairs(points, ends, _TOUCH_CELLS):
        join(end, other)
    gap, drained, crowded = max(_GAP_M / ground.cell_m, _GAP_CELLS), set(), set()
    for end, other in _near_pairs(points, np.array(lowest_ends()), gap):
        if end not in drained and tree(end) != tree(other):
            crowded.add(end)
            if points.bed_m[other] < points.bed_m[end] + _HIGHEST_GAP_M and join(end, other):
                drained.add(end)
    return neighbours, [(end, end not in crowded) for end in lowest_ends()]


def _near_pairs(points: _Points, ends: Array, within: float) -> list[list[int]]:
    """Pairs each end with the nearest point of every other piece in reach, the closest first."""
    scaled = points.positions / within
    width = int(np.ptp(scaled.real)) + 4
    buckets = (np.floor(scaled.imag) * width + np.floor(scaled.real)).astype(np.int64)
    order = np.argsort(buckets)
    middles = (buckets[ends, None] + (-width, 0, width)).ravel()
    first, last = (np.searchsorted(buckets[order], middles + step) for step in (-1, 2))
    owners, ranks = expand_counts(last - first)
    pairs = np.column_stack([ends[owners // 3], order[first[owners] + ranks]])
    distances = np.abs(np.diff(points.positions[pairs]))[:, 0]
    is_near = (distances <= within) & (np.diff(points.pieces[pairs])[:, 0] != 0)
    pairs = pairs[is_near][np.argsort(distances[is_near], kind="stable")]
    keys = pairs[:, 0] * len(buckets) + points.pieces[pairs[:, 1]]
    return list(pairs[np.sort(np.unique(keys, return_index=True)[1])].tolist())


def _branch_paths(outlet: int, neighbours: list[list[int]], gauged: list[int]) -> Iterator[Array]:
    """Yields the points of a tree's branches, each from the point at which it joins."""
    below, order = {outlet: -1}, [outlet]
    for point in order:  # The list grows while it is read.
        for other in neighbours[point]:
            if other != below[point]:
                below[other] = point
                order.append(other)
    ranks, goes_on = dict.fromkeys(order, 0), {}
    bonus = {point: len(order) * gauged.count(point) for point in gauged}
    for point in reversed(order[1:]):
        rank = ranks[point] + 1 + bonus.get(point, 0)
        if rank > ranks[below[point]]:
            ranks[below[point]], goes_on[below[point]] = rank, point
    for point in order:
        if point == outlet or goes_on[below[point]] != point:
            path = [point] if point == outlet else [below[point], point]
            while path[-1] in goes_on:
                path.append(goes_on[path[-1]])
            yield np.array(path)


def _profile_m(bed_m: Array) -> Array:
    """Returns a smooth, never-falling line through the bed, less its bridges and pits."""
    is_usual = np.abs(bed_m - _rising_fit(bed_m)) <= _OUTLIER_M
    usual_m = np.interp(range(len(bed_m)), np.flatnonzero(is_usual), bed_m[is_usual])
    padded_m = np.pad(_rising_fit(usual_m), len(_SMOOTHING) // 2, "reflect", reflect_type="odd")
    return np.convolve(padded_m, _SMOOTHING, "valid")


def _rising_fit(heights_m: Array) -> Array:
    """Returns the never-falling heights with the least absolute error (isotonic regression)."""
    heap: list[float] = []
    tops = []
    for depth in (-heights_m).tolist():
        heapq.heappush(heap, depth)
        if heap[0] < depth:
            heapq.heapreplace(heap, depth)
        tops.append(-heap[0])
    return np.asarray(np.minimum.accumulate(tops[::-1])[::-1])


def _falling(branches: Sequence[Branch], levels_m: Array) -> Array:
    """Raises levels so that none is below one downstream, and each branch meets the next."""
    levels_m = levels_m.copy()
    for span, joins, _ in branches:
        if joins >= 0:
            levels_m[span.start] = levels_m[joins]
        np.maximum.accumulate(levels_m[span], out=levels_m[span])
    return levels_m
