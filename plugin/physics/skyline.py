"""Computes what buildings and nearby ground hide from an eye, by bearing and distance.

Cameras and radars share it. shaders/camera/sight.glsl reads the same table.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, expand_counts

OPEN = -1000.0  # the slope under which nothing is hidden
_CROSSINGS_AT_ONCE = 2_000_000


class Skyline(NamedTuple):
    """A table of the steepest slopes around an eye, by ray and ring.

    Rays fan out clockwise over `turns`, and rings widen as the square of their number.

    Each entry holds the steepest slope before the ring, the steepest up to its end, the share of
    the reach at which the second takes over, and the height of the ground above the eye.
    """

    table: Array  # (rays, rings, 4)
    first_turn: float
    turns: float
    reach_m: float

    @property
    def nbytes(self) -> int:
        return int(self.table.nbytes)

    def slope(self, offsets_m: Array) -> Array:
        """Returns the slope of the lowest line of sight to each offset, given as east + i north."""
        rays, rings = self.table.shape[:2]
        turn = (np.arctan2(offsets_m.real, offsets_m.imag) / (2 * np.pi) - self.first_turn) % 1
        share = np.abs(offsets_m) / self.reach_m
        cells = self.table[
            np.minimum((turn / self.turns * rays).astype(int), rays - 1),
            np.minimum((np.sqrt(share) * rings).astype(int), rings - 1),
        ]
        return np.where(share > cells[..., 2], cells[..., 1], cells[..., 0])


def ray_headings(first_turn: float, turns: float, rays: int) -> Array:
    """Returns each ray's direction, as east + i north."""
    return np.asarray(
        1j * np.exp(-2j * np.pi * (first_turn + (np.arange(rays) + 0.5) * turns / rays))
    )


def ground_distances_m(reach_m: float, rings: int, per_ring: int) -> Array:
    """Returns the distances along a ray at which skyline() needs the ground."""
    return np.asarray(reach_m * ((np.arange(rings * per_ring) + 0.5) / (rings * per_ring)) ** 2)


def skyline(
    edges: Array,
    ignored_m: Array,
    fan: tuple[float, float, float],
    shape: tuple[int, int],
    ground_m: Array | None = None,
    drop_per_m: float = 0.0,
) -> Skyline:
    """Builds a skyline from edges (n, 2, 3) and from the ground at ground_distances_m().

    Both are in metres from the eye.

    `fan` is the first turn, the turns and the reach. The earth drops by drop_per_m * distance².
    """
    reach_m, (rays, rings) = fan[2], shape
    steepest: Array = np.full(shape, OPEN)
    blocker_share: Array = np.ones(shape)
    middle_m: Array = np.zeros(shape)
    if ground_m is not None:
        by_ring = ground_m.reshape(rays, rings, -1)
        distances_m = ground_distances_m(reach_m, rings, by_ring.shape[2]).reshape(rings, -1)
        slopes = np.fmax(by_ring / distances_m, OPEN)
        steepest, middle_m = slopes.max(axis=2), np.nan_to_num(by_ring[..., by_ring.shape[2] // 2])
        blocker_share = distances_m[np.arange(rings), slopes.argmax(axis=2)] / reach_m

    first_wall = np.full(rays * rings, np.inf)
    for ray, distance_m, top_m in crossings(edges, ignored_m, fan, rays):
        slope = top_m / distance_m - drop_per_m * distance_m
        cell = ray * rings + (np.sqrt(distance_m / reach_m) * rings).astype(int)
        # The values are sorted so that the steepest, and then the nearest, is written last.
        order = np.argsort(slope)
        steepest.ravel()[cell[order]] = np.maximum(steepest.ravel()[cell[order]], slope[order])
        order = np.argsort(-distance_m)
        first_wall[cell[order]] = np.minimum(first_wall[cell[order]], distance_m[order] / reach_m)
    blocker_share = np.where(np.isfinite(first_wall), first_wall, blocker_share.ravel()).reshape(
        shape
    )
    after = np.minimum(np.maximum.accumulate(steepest, axis=1), -OPEN)
    before = np.column_stack([np.full(rays, OPEN), after[:, :-1]])
    return Skyline(np.stack([before, after, blocker_share, middle_m], -1).astype(np.float32), *fan)


def crossings(
    edges: Array, ignored_m: Array, fan: tuple[float, float, float], rays: int
) -> Iterator[tuple[Array, Array, Array]]:
    """Yields where rays cross edges, in batches: the ray, the distance, and the edge's height."""
    first_turn, turns, reach_m = fan
    headings = ray_headings(first_turn, turns, rays)
    ends = edges[..., 0] + 1j * edges[..., 1]
    swept = np.angle(ends[:, 0] * ends[:, 1].conj()) / (2 * np.pi)
    starts = (
        np.angle(1j * np.where(swept > 0, ends[:, 0], ends[:, 1]).conj()) / (2 * np.pi) - first_turn
    ) % 1
    starts = np.concatenate([starts, starts - 1])  # an edge may straddle the fan's first ray
    first, last = (
        np.clip(np.ceil(at / turns * rays - 0.5), 0, rays).astype(int)
        for at in (starts, starts + np.tile(np.abs(swept), 2))
    )
    counts = last - first
    for batch in np.array_split(
        np.flatnonzero(counts), max(math.ceil(counts.sum() / _CROSSINGS_AT_ONCE), 1)
    ):
        owners, numbers = expand_counts(counts[batch])
        edge, ray = batch[owners] % max(len(edges), 1), first[batch][owners] + numbers
        turned = ends[edge] * headings[ray, None].conj()  # real is along the ray
        share = turned[:, 0].imag / (turned[:, 0].imag - turned[:, 1].imag + 1e-300)
        distance_m = turned[:, 0].real + share * (turned[:, 1].real - turned[:, 0].real)
        top_m = edges[edge, 0, 2] + share * (edges[edge, 1, 2] - edges[edge, 0, 2])
        counted = (distance_m > ignored_m[edge] + 1e-6) & (distance_m < reach_m)
        yield ray[counted], distance_m[counted], top_m[counted]
