"""Samples a terrain's heights at positions in another CRS."""

from __future__ import annotations

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ..arrays import Array
from .frames import transform_points
from .grid import Grid
from .longitudes import wrap_offset_deg
from .polygons import texel_centres
from .terrain_base import GriddedTerrain, Terrain

_KNOTS = 17  # on a side; positions between them are interpolated rather than transformed
_ROWS_AT_ONCE = 256
_BLOCK_CELLS = 512


def resampled(
    terrain: Terrain | Grid,
    to_terrain: QgsCoordinateTransform,
    bounds: QgsRectangle,
    shape: tuple[int, int],
) -> Array:
    """Returns the heights at a grid's texels, from the south up, with NaN where there is none."""
    count = 2 if to_terrain.isShortCircuited() else min(_KNOTS, max(shape) // 8 + 2)
    knots = transform_points(to_terrain, texel_centres(bounds, shape, count))
    heights = np.full(shape, np.nan, np.float32)
    if not np.isfinite(knots).all():
        return heights
    if to_terrain.destinationCrs().isGeographic() and not to_terrain.isShortCircuited():
        # The knots may straddle the antimeridian.
        knots[:, 1:, 0] += wrap_offset_deg(knots[:, :-1, 0], knots[:, 1:, 0]).cumsum(axis=1)
        knots[..., 0] += wrap_offset_deg(knots[0, 0, 0], knots[:, :1, 0])
    window = QgsRectangle(*knots.min(axis=(0, 1)), *knots.max(axis=(0, 1)))
    grid = terrain if isinstance(terrain, Grid) else terrain.window(window, 2 * max(shape))
    down, across = (interpolation_matrix(count, texels) for texels in shape)
    for start in range(0, shape[0], _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        heights[rows] = grid.sample(*(down[rows] @ knots[..., axis] @ across.T for axis in (0, 1)))
    return heights


def interpolation_matrix(knots: int, texels: int) -> Array:
    """Returns the matrix that interpolates evenly spaced knots linearly to texels."""
    return np.maximum(1 - np.abs(np.linspace(0, knots - 1, texels)[:, None] - np.arange(knots)), 0)


def heights_at(terrain: Terrain, to_terrain: QgsCoordinateTransform, points: Array) -> Array:
    """Returns the heights at scattered points (..., 2), with NaN where there is none."""
    x, y = transform_points(to_terrain, points).reshape(-1, 2).T
    heights = np.full(len(x), np.nan)
    known, blocks = np.flatnonzero(np.isfinite(x + y)), np.zeros(len(x), complex)
    if isinstance(terrain, GriddedTerrain):
        x = x + terrain.wrap_offset_deg(x)
        across, down = (
            (x - terrain.corner[0]) / terrain.cell[0],
            (terrain.corner[1] - y) / terrain.cell[1],
        )
        known = np.flatnonzero(
            (across >= 0) & (across <= terrain.shape[1]) & (down >= 0) & (down <= terrain.shape[0])
        )
        blocks[known] = across[known] // _BLOCK_CELLS + 1j * (down[known] // _BLOCK_CELLS)
    known = known[np.argsort(blocks[known])]
    for block in np.split(known, np.flatnonzero(np.diff(blocks[known])) + 1) if len(known) else ():
        window = QgsRectangle(x[block].min(), y[block].min(), x[block].max(), y[block].max())
        heights[block] = terrain.window(window, _BLOCK_CELLS).sample(x[block], y[block])
    return heights.reshape(points.shape[:-1])
