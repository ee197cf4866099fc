"""Proposes candidate sites: the highest points of an area, evenly spread over it."""

from __future__ import annotations

import math
from typing import Callable

import numpy as np
from qgis.core import QgsGeometry

from ..geo.polygons import covered_share
from ..geo.terrain import GriddedTerrain
from ..geo.tiles import coarser, stride_for

_MOST_CELLS = 2**22
_GROWTH = 1.1  # Blocks grow by this factor until few enough of them touch the area.


def summits(
    area: QgsGeometry, terrain: GriddedTerrain, most: int, check_canceled: Callable[[], None]
) -> list[QgsGeometry]:
    """Returns the area's highest point in each of at most `most` square blocks.

    The area is in the terrain's CRS.
    """
    window = terrain.cells_over(area.boundingBox())
    if not most or not all(window):
        return []
    stride = stride_for(window, _MOST_CELLS)
    down, across = (coarser(span, stride) for span in window)
    heights_m = terrain.max_pooled(down, across, stride, check_canceled)
    bounds = terrain.bounds(down, across, stride)
    is_inside = covered_share(area, bounds, heights_m.shape)[::-1] > 0
    rows, columns = np.nonzero(is_inside & np.isfinite(heights_m))
    side = max(math.sqrt(len(rows) / most), 1)
    while True:
        blocks = (rows / side).astype(int) * heights_m.shape[1] + (columns / side).astype(int)
        if np.count_nonzero(np.bincount(blocks)) <= most:
            break
        side *= _GROWTH
    # On level ground, the cell nearest to the block's middle wins.
    off_middle = np.hypot(rows % side - side / 2, columns % side - side / 2)
    order = np.lexsort((off_middle, -heights_m[rows, columns], blocks))
    highest = order[np.unique(blocks[order], return_index=True)[1]]
    points = []
    for row, column in zip(rows[highest].tolist(), columns[highest].tolist()):
        cell = terrain.bounds(down[row : row + 1], across[column : column + 1], stride)
        allowed = area.intersection(QgsGeometry.fromRect(cell))
        if not allowed.isEmpty():
            points.append(allowed.pointOnSurface())
    return points
