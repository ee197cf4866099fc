"""Places radars, and the block of voxels around them, in the scene's CRS."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...geo.frames import LocalFrames
from ...geo.radar_maps import RadarGrid
from ...physics.sweeps import Volume
from ...physics.voxels import Columns, unwarped

_MOST_SIDE, _LEAST_SIDE = 640, 192  # All tiles of the block then fit in 8192 rows.
_MOST_WARP = 1.5
_FINEST_GATES = 1.2  # No column is narrower than this many gates.
_HIGHEST_LEVEL_M = 500.0
_LEVELS_IN_RANGE = 60  # A short range gets thinner levels.
GRID_CELL_M = 10.0


class Radar(NamedTuple):
    """One radar with the volume that it shows now."""

    number: int  # in the layout
    name: str
    feature_id: int
    volume: Volume


@dataclass(frozen=True)
class Layout:
    """It stays the same through a series, so that what stands still does not shimmer."""

    points: Array
    grid: RadarGrid
    frames: LocalFrames
    gate_m: float

    @cached_property
    def box(self) -> tuple[Array, Array]:
        """The block's middle, and half of its size, as the grid's row and column."""
        shape = np.array(self.grid.shape, float)
        site = np.array([self.grid.frames[0].row, self.grid.frames[0].column])
        middle = site if len(self.points) == 1 else (shape - 1) / 2
        return middle, np.maximum(middle + 0.5, shape - 0.5 - middle)

    @property
    def centre(self) -> Array:
        return np.array(self.grid.centres(*self.box[0]))

    @property
    def half_size(self) -> Array:
        """Half of the block's size along x and y, in map units."""
        return np.asarray(self.box[1][::-1] * self.grid.cell)

    @property
    def half_m(self) -> float:
        return float(self.box[1].max() * GRID_CELL_M)

    @property
    def side(self) -> int:
        """The number of the block's columns along each side."""
        wanted = 2 * self.half_m / (_FINEST_GATES * self.gate_m)
        return int(np.clip(wanted, _LEAST_SIDE, _MOST_SIDE))

    @property
    def warp(self) -> float:
        """How much narrower the columns are at a single radar than on average, less 1."""
        gates = 2 * self.half_m / self.side / self.gate_m
        return float(np.clip(gates - 1, 0, _MOST_WARP)) if len(self.points) == 1 else 0.0

    @property
    def level_m(self) -> float:
        return min(max(self.grid.ranges_m) / _LEVELS_IN_RANGE, _HIGHEST_LEVEL_M)

    @cached_property
    def columns(self) -> list[Columns]:
        """The block's columns that each radar reaches."""
        shares = unwarped((np.arange(self.side) + 0.5) / self.side * 2 - 1, self.warp)
        (row, column), (down, across) = self.box
        return [
            Columns.of(
                frame.metres(row - shares * down, column + shares * across),
                range_m,
                max(round(self.side / 2 * range_m / self.half_m), 2),
                self.warp,
            )
            for frame, range_m in zip(self.grid.frames, self.grid.ranges_m)
        ]

    def metres(self, number: int, points: Array) -> Array:
        """Returns the geodesic metres east + i north from a radar to rows of x and y."""
        site = self.points[number]
        east, north = self.frames.metres(site[None], (points - site)[None])[0].T
        return np.asarray(np.nan_to_num(east + 1j * north, nan=1e9))

    def map_points(self, number: int, metres: Array) -> Array:
        """Returns the x and y of positions east + i north of a radar, along a last axis."""
        return np.stack(self.grid.centres(*self.grid.frames[number].cells(metres)), axis=-1)

    def is_nearest(self, number: int, others: Sequence[int], metres: Array) -> Array:
        """Returns whether positions from one radar lie nearer to it than to any other in range."""
        nearest, own_m = np.ones(metres.shape, bool), np.abs(metres)
        for other in (each for each in others if each != number):
            apart = self.metres(number, self.points[other][None])[0]
            if abs(apart) < self.grid.ranges_m[number] + self.grid.ranges_m[other]:
                nearest &= np.abs(metres - apart) >= np.minimum(own_m, self.grid.ranges_m[other])
        return nearest
