"""The shape of a fire at one moment, whatever its source is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...geo.contours import zero_crossings
from ...geo.rasters import SceneGrid


class BurningArea(NamedTuple):
    """The front and the burnt ground of one fire, or the fronts of many spot fires."""

    part: int | Array  # the index of its part, or one index for each segment
    front: Array  # segments (n, 2, 3) of x, y and z, where a z of NaN is on the ground
    burnt: Array | None = None  # a raster of the metres in from the burnt edge, and the heat
    bounds: QgsRectangle | None = None  # the bounds of that raster


def gridded_area(
    part: int, scene_grid: SceneGrid, inside_m: Array, active: Array, heat: Array
) -> BurningArea:
    """Returns a fire whose front runs along the edge of the burnt ground, wherever it is active."""
    cells = zero_crossings(inside_m)
    cells = cells[active[tuple(np.floor(cells.mean(axis=1) + 0.5).astype(int).T)]]
    x, y = (
        np.interp(cells[..., 1 - i], np.arange(len(axis)), axis)
        for i, axis in enumerate(scene_grid.axes())
    )
    front = np.stack([x, y, np.full_like(x, np.nan)], axis=-1)
    return BurningArea(part, front, np.stack([inside_m, heat], axis=-1), scene_grid.bounds)
