"""Rebuilds the mesh of one of QGIS's terrain tiles, with fewer triangles and deeper skirts.

A tile is a square grid of vertices. Its outer ring repeats the border lower down, as a skirt that
hides the gaps to other tiles. Each cell has two triangles, which have no area in a void.
"""

from __future__ import annotations

import functools
import math
from typing import Callable, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array
from .rtin import rtin_of

FLOATS_PER_VERTEX = 8  # They are a position, a texture coordinate and a normal.
_LARGEST_THINNED_SIDE = 257  # The tables for a larger tile would take seconds to make.
# A neighbour's cells may be four times as wide, so its border follows heights this many cells away.
_NEIGHBOUR_REACH = 4
_SKIRT_TOLERANCES = 3  # Thinning moves both tiles' borders, and a coarser tile's by more.
# These pick the first row, the last row, the first column and the last column, from the outside in.
_SIDES: tuple[Callable[[Array], Array], ...] = (
    lambda grid: grid,
    lambda grid: grid[::-1],
    lambda grid: grid.T,
    lambda grid: grid.T[::-1],
)


class Tolerance(NamedTuple):
    """The error in height that a view allows: `fixed`, plus `per_distance` from the eye."""

    eye: Array
    per_distance: float = 0.0
    fixed: float = 0.0


class Mesh(NamedTuple):
    vertices: Array
    triangles: Array
    distance: float  # It is measured from the eye, and is infinite if the eye does not matter.


class TileMesh:
    """A tile as QGIS made it, in its own coordinates. `up` is the index of their vertical axis."""

    def __init__(self, vertices: Array, indices: Array, up: int) -> None:
        self._up, self._side = up, len(vertices) - 2
        self._grid = vertices[1:-1, 1:-1]
        self._own_skirt = float(np.max(vertices[1, :, up] - vertices[0, :, up]))
        cells = indices.reshape(self._side + 1, self._side + 1, 6)[1:-1, 1:-1]
        self._is_ground = cells[..., 0] != cells[..., 1]
        self._level_axes = [axis for axis in range(3) if axis != up]
        self._corners = self._grid[[0, -1], [0, -1]][:, self._level_axes].astype(float)
        self.width = float(abs(self._corners[1, 0] - self._corners[0, 0]))
        self._box = self._grid[..., :3].min(axis=(0, 1)), self._grid[..., :3].max(axis=(0, 1))
        # A void that only trims the tile to a rectangle is the terrain's edge.
        trimmed = np.outer(self._is_ground.any(axis=1), self._is_ground.any(axis=0))
        self.has_holes = bool((trimmed != self._is_ground).any())

    def rebuilt(self, tolerance: Tolerance, extent: Array) -> Mesh:
        """Returns the tile's mesh for a view. With no tolerance, it has all of QGIS's triangles.

        `extent` has two opposite corners of the terrain. Skirts along its edge are not deepened.
        """
        points = self._grid.reshape(-1, FLOATS_PER_VERTEX)
        distances = np.linalg.norm(points[:, :3] - tolerance.eye.astype(np.float32), axis=1)
        allowed = tolerance.fixed + tolerance.per_distance * distances
        nearest = np.inf
        if allowed.any() and self._side <= _LARGEST_THINNED_SIDE:
            per_side = tolerance.per_distance * self.width
            triangles = rtin_of(self._side).triangles(self._errors, allowed, per_side, self._kept)
            if tolerance.per_distance:
                nearest = max(float(distances.min()), self.width / self._side)
        else:
            triangles = _all_triangles(self._side)
        row, column = np.divmod(triangles, self._side)
        triangles = triangles[self._is_ground[row.sum(axis=1) // 3, column.sum(axis=1) // 3]]
        depths = np.maximum(self._border_reliefs, self._own_skirt)
        depths += _SKIRT_TOLERANCES * float(allowed.max())
        depths[self._outer_sides(extent)] = self._own_skirt
        return Mesh(*self._with_skirts(points, triangles, depths), nearest)

    def least_distance(self, eye: Array) -> float:
        """Returns the distance to the box around the tile."""
        return math.dist(eye, np.minimum(np.maximum(eye, self._box[0]), self._box[1]))

    def clearance(self, eye: Array) -> float | None:
        """Returns the eye's least height above the cell under it, or None if there is no cell."""
        shares = (eye[self._level_axes] - self._corners[0]) / (self._corners[1] - self._corners[0])
        if not (0 <= shares[0] < 1 and 0 <= shares[1] < 1):
            return None
        column, row = (shares * (self._side - 1)).astype(int)
        if not self._is_ground[row, column]:
            return None
        highest = self._grid[row : row + 2, column : column + 2, self._up].max()
        return float(eye[self._up] - highest)

    @functools.cached_property
    def _errors(self) -> list[Array]:
        return rtin_of(self._side).errors(self._grid[..., self._up].ravel())

    @functools.cached_property
    def _kept(self) -> Array:
        """Marks the points near a void's edge, so that no triangle crosses that edge."""
        if self._is_ground.all():
            return np.zeros(self._side**2, bool)
        around = sliding_window_view(np.pad(self._is_ground, 2, "edge"), (4, 4))
        return np.asarray(around.any(axis=(2, 3)) & ~around.all(axis=(2, 3))).ravel()

    @functools.cached_property
    def _border_reliefs(self) -> Array:
        """Returns the most that the ground rises within a neighbour's reach of each side."""
        touches_ground = sliding_window_view(np.pad(self._is_ground, 1), (2, 2)).any(axis=(2, 3))
        heights = np.where(touches_ground, self._grid[..., self._up], np.nan)
        reach = min(_NEIGHBOUR_REACH + 1, self._side)
        strips = np.array([side(heights)[:reach] for side in _SIDES])
        windows = sliding_window_view(strips, reach, axis=2)
        reliefs = np.fmax.reduce(windows, axis=(1, 3)) - np.fmin.reduce(windows, axis=(1, 3))
        return np.asarray(np.nan_to_num(reliefs).max(axis=1))

    def _outer_sides(self, extent: Array) -> Array:
        """Returns whether each side lies on the edge of the extent, or beyond it."""
        low, high = np.sort(extent[:, self._level_axes], axis=0)
        margin = 0.5 * self.width / self._side
        is_outer = (self._corners < low + margin) | (self._corners > high - margin)
        return np.asarray(is_outer.T[::-1].ravel())

    def _with_skirts(self, points: Array, triangles: Array, depths: Array) -> tuple[Array, Array]:
        """Hangs a skirt from each edge on the border, and leaves out the unused vertices."""
        starts, ends = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
        bits = _side_bits(self._side)
        shared = bits[starts] & bits[ends]
        edges = np.flatnonzero(shared)
        tops = np.column_stack([starts[edges], ends[edges]])
        hems = points[tops]
        hems[..., self._up] -= depths[np.log2(shared[edges]).astype(int), None]
        is_used = np.zeros(len(points), bool)
        is_used[starts] = True
        numbers = np.cumsum(is_used) - 1
        quads = np.hstack([numbers[tops], numbers[-1] + 1 + np.arange(tops.size).reshape(-1, 2)])
        skirts = quads[:, [1, 0, 2, 1, 2, 3]].reshape(-1, 3)
        return (
            np.concatenate([points[is_used], hems.reshape(-1, FLOATS_PER_VERTEX)]),
            np.concatenate([numbers[triangles], skirts]).astype(np.uint32),
        )


@functools.lru_cache(maxsize=4)
def _side_bits(side: int) -> Array:
    """Returns a bit for each of the _SIDES that a point lies on."""
    bits = np.zeros((side, side), np.uint8)
    for number, from_side in enumerate(_SIDES):
        from_side(bits)[0] |= 1 << number
    return bits.ravel()


def _all_triangles(side: int) -> Array:
    firsts = np.arange(side**2).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    return np.asarray(firsts + np.array([0, side, 1, side, side + 1, 1])).reshape(-1, 3)
