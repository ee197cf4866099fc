"""What a spreading effect, such as a flood or a fire, has reached at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..sources.series import Readings


class Patch(NamedTuple):
    """A grid, from the south up. The effect has reached the cells whose value is below a limit."""

    bounds: Array  # west, south, east and north, in the scene's CRS
    values: Array
    limit: float
    cell_m2: float

    def centres(self) -> Array:
        """Returns the x and y of each cell that is reached."""
        cells = np.argwhere(self.values < self.limit)[:, ::-1] + 0.5
        size = self.bounds[2:] - self.bounds[:2]
        return np.asarray(self.bounds[:2] + cells / self.values.shape[::-1] * size)


def is_reached(patches: Sequence[Patch], points: Array) -> Array:
    """Returns whether any patch has reached each x and y."""
    reached, order = np.zeros(len(points), bool), np.argsort(points[:, 0], kind="stable")
    sorted_x = points[order, 0]
    for patch in patches:
        near = order[slice(*np.searchsorted(sorted_x, patch.bounds[::2]))]
        shares = (points[near] - patch.bounds[:2]) / (patch.bounds[2:] - patch.bounds[:2])
        is_inside = ((shares >= 0) & (shares < 1)).all(axis=1)
        columns, rows = (shares[is_inside] * patch.values.shape[::-1]).astype(int).T
        reached[near[is_inside]] |= patch.values[rows, columns] < patch.limit
    return reached


class Asset(NamedTuple):
    """A named place, and whether it is reached."""

    feature_id: int
    name: str
    position: tuple[float, float]
    is_reached: bool


@dataclass(frozen=True)
class Impact:
    """The ground that is reached, and what stands on it. A count is None if no layer gives it."""

    patches: Sequence[Patch]
    building_count: int | None = None
    road_m: float | None = None
    named: Sequence[Asset] = ()
    readings: Sequence[Readings] = ()  # These are the series that drive it.

    @cached_property
    def area_m2(self) -> float:
        """The area that is reached. Where patches overlap, it counts once."""
        area_m2, boxes = 0.0, np.array([patch.bounds for patch in self.patches])
        for index, patch in enumerate(self.patches):
            earlier = boxes[:index]
            meets = (earlier[:, :2] < patch.bounds[2:]) & (earlier[:, 2:] > patch.bounds[:2])
            others = [self.patches[each] for each in np.flatnonzero(meets.all(axis=1))]
            count = np.count_nonzero(patch.values < patch.limit)
            if others:
                count -= np.count_nonzero(is_reached(others, patch.centres()))
            area_m2 += float(count * patch.cell_m2)
        return area_m2
