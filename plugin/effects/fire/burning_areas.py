"""A fire, or many spot fires, at one moment, whatever its source."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...geo.contours import zero_crossings
from ...geo.rasters import SceneGrid


class BurningArea(NamedTuple):
    part: int | Array  # whose parameters it has, or each of its segments
    front: Array  # burning segments (n, 2, 3) of x, y and z, with NaN for the ground's
    burnt: Array | None = None  # metres in from the edge of the burnt ground, and its heat
    bounds: QgsRectangle | None = None  # of `burnt`


def gridded_area(
    part: int, sheet: SceneGrid, inside_m: Array, active: Array, heat: Array
) -> BurningArea:
    """A front along the edge of the burnt ground, wherever that is active."""
    cells = zero_crossings(inside_m)
    cells = cells[active[tuple(np.floor(cells.mean(axis=1) + 0.5).astype(int).T)]]
    x, y = (
        np.interp(cells[..., 1 - i], np.arange(len(axis)), axis)
        for i, axis in enumerate(sheet.axes())
    )
    front = np.stack([x, y, np.full_like(x, np.nan)], axis=-1)
    return BurningArea(part, front, np.stack([inside_m, heat], axis=-1), sheet.bounds)
