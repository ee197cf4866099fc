"""Triangulates a square grid of heights adaptively, as a right-triangulated irregular network.

The square is cut into two right triangles, and each triangle is halved again and again at the
midpoint of its hypotenuse. Both triangles on a hypotenuse are halved together, so the mesh has no
cracks. The halving needs a lattice of 2**k + 1 points a side, so other grids repeat some rows.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

from ..arrays import Array


class _Level(NamedTuple):
    """The triangles that one number of halvings gives. Triangle i has the halves 2i and 2i + 1."""

    corners: Array  # It holds the grid's points at the ends of the hypotenuse, and then the apex.
    midpoints: Array  # These are points of the lattice.
    covered: Array  # A row holds the grid's points in a triangle,
    weights: Array  # and each has a weight for each corner.
    radius: float  # This is half the hypotenuse, as a share of the grid's side.


class Rtin:
    """The triangles of a grid with `side` points a side, which are numbered row by row."""

    def __init__(self, side: int) -> None:
        self.side = side
        cells = max(1 << (side - 2).bit_length(), 2)
        lines = np.round(np.arange(cells + 1) * (side - 1) / cells).astype(np.int32)
        self._grid_points = (lines[:, None] * side + lines).ravel()  # by the lattice's points
        self._never, self._always = len(self._grid_points), len(self._grid_points) + 1
        *halved, finest = _halvings(cells)
        midpoints = [(each[:, 0] + each[:, 1]) // 2 for each in halved]
        self._levels = [
            self._level(each, midpoints[depth:], 0.5 ** (0.5 * (depth + 1)))
            for depth, each in enumerate(halved)
        ]
        # A cell is cut from its top right corner, as QGIS does. Where the finest triangles cut it
        # the other way, each trades a corner for the other's apex.
        self._is_crossed = np.abs(finest[:, 0] - finest[:, 1]) == cells + 2
        opposite = finest[:, 0] + finest[:, 1] - finest[:, 2]
        self._finest_cells = self._grid_points[np.column_stack([finest, opposite])]

        # All triangles are listed depth first, which keeps neighbours together for the GPU.
        every = [*halved, finest]
        order = np.argsort(np.concatenate([np.arange(len(each)) / len(each) for each in every]))
        parents = [np.full(2, self._always), *(each.repeat(2) for each in midpoints)]
        trades: list[Array] = [np.full(len(each), self._never) for each in halved]
        trades.append(np.where(self._is_crossed, opposite, self._never))
        self._corners = np.concatenate(every)[order]
        self._midpoints = np.concatenate([*midpoints, np.full(len(finest), self._never)])[order]
        self._parents, self._trades = np.concatenate(parents)[order], np.concatenate(trades)[order]

    def errors(self, heights: Array) -> list[Array]:
        """Returns how far each level's triangles lie from the heights, at most."""
        errors = [
            np.abs(
                np.einsum("tpc,tc->tp", level.weights, heights[level.corners])
                - heights[level.covered]
            ).max(axis=1)
            * level.weights[:, 0].any(axis=1)
            for level in self._levels
        ]
        twists = np.abs((heights[self._finest_cells] * (0.5, 0.5, -0.5, -0.5)).sum(axis=1))
        errors[-1] += (twists * self._is_crossed).reshape(-1, 2).max(axis=1)
        return errors

    def triangles(self, errors: list[Array], allowed: Array, per_side: float, kept: Array) -> Array:
        """Returns rows of three points, for the coarsest mesh whose errors are allowed.

        `allowed` is the error that each point may have, and it changes by at most `per_side` from
        one side of the grid to the other. The mesh has all points that `kept` marks.
        """
        is_used = np.append(kept[self._grid_points], (False, True))
        allowed = allowed[self._grid_points]
        has_halved_half = np.zeros(len(errors[-1]), bool)
        for level, error in zip(self._levels[::-1], errors[::-1]):
            least = np.maximum(allowed[level.midpoints] - per_side * level.radius, 0)
            is_used[level.midpoints[has_halved_half | (error > least)]] = True
            is_halved = is_used[level.midpoints]
            has_halved_half = is_halved[0::2] | is_halved[1::2]
        chosen = np.flatnonzero(is_used[self._parents] & ~is_used[self._midpoints])
        corners, trades = self._corners[chosen], self._trades[chosen]
        corners[:, 0] = np.where(is_used[trades], trades, corners[:, 0])
        points = self._grid_points[corners]
        # A triangle along a repeated row stands upright, and closes a gap unless two corners meet.
        return np.asarray(points[(points != points[:, [1, 2, 0]]).all(axis=1)])

    def _level(self, corners: Array, midpoints: list[Array], radius: float) -> _Level:
        """Describes triangles, given their own midpoints and those of all finer levels."""
        inside = np.hstack([each.reshape(len(corners), -1) for each in midpoints])
        corners, covered = self._grid_points[corners], self._grid_points[inside]
        areas = self._areas(corners)[:, None]
        weights = np.empty((*covered.shape, 3), np.float32)
        for corner in range(3):
            facing = corners[:, None].repeat(covered.shape[1], axis=1)
            facing[..., corner] = covered
            weights[..., corner] = self._areas(facing) / np.where(areas == 0, np.inf, areas)
        return _Level(corners, midpoints[0], covered, weights, radius)

    def _areas(self, triangles: Array) -> Array:
        """Returns twice the signed area of each triangle, in cells."""
        y, x = np.divmod(triangles, self.side)
        x, y = x[..., 1:] - x[..., :1], y[..., 1:] - y[..., :1]
        return np.asarray(x[..., 0] * y[..., 1] - x[..., 1] * y[..., 0])


@functools.lru_cache(maxsize=4)
def rtin_of(side: int) -> Rtin:
    return Rtin(side)


def _halvings(cells: int) -> list[Array]:
    """Returns the lattice's triangles after each halving, from two triangles to two a cell."""
    last = (cells + 1) ** 2 - 1
    levels = [np.array([(0, last, cells), (last, 0, last - cells)], np.int32)]
    while len(levels[-1]) < 2 * cells**2:
        first, second, apex = levels[-1].T
        middle = (first + second) // 2
        levels.append(np.column_stack([apex, first, middle, second, apex, middle]).reshape(-1, 3))
    return levels
