"""Finds the height of the streets, also where 3D Tiles bring a ground of their own."""

from __future__ import annotations

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ...arrays import Array, blurred
from ...core.context import BuildContext
from ...geo.sampling import resampled
from ...geo.surfaces import CoveredTerrain
from ..shared.lines import terrain_cell_m

_TILE_SLACK_M = 1.2  # In tiles, cars and bumps stand this far above the street.
_STRAY_CELLS = 0.2  # The drawn ground may lie this far to the side of the true one.
_BLOCK_M = 10.0
_WIDEST_BLOCKS = 11  # No roof is wider than this in every direction.
_WHOLE_SHARE = 0.7  # Tiles that cover so much of a place include its ground.
_FLOATING_M = 20.0  # If even the lowest roofs are this high, the tiles do not stand on the terrain.
_EAVES_M = 4.0  # The lowest roofs are about this far above their street.


def street_heights_m(
    context: BuildContext, bounds: QgsRectangle, shape: tuple[int, int], texel_m: float
) -> tuple[Array, Array]:
    """Returns the street's height at each texel, and how far the drawn ground may stray from it."""
    terrain = context.terrain
    bare = terrain.ground if isinstance(terrain, CoveredTerrain) else terrain
    to_bare = QgsCoordinateTransform(context.crs, bare.crs, context.transform_context)
    street_m = np.nan_to_num(resampled(bare, to_bare, bounds, shape), nan=bare.offset_m)
    cell_m, bumps_m = terrain_cell_m(bare, context), 0.0
    if isinstance(terrain, CoveredTerrain):
        surface_m = resampled(terrain.top, context.to_terrain, bounds, shape)
        is_tile = np.isfinite(surface_m)
        if is_tile.any():
            lowest_m = _without_roofs(np.where(is_tile, surface_m, np.inf), texel_m)
            if is_tile.mean() > _WHOLE_SHARE:
                street_m, cell_m, bumps_m = lowest_m, _BLOCK_M, _TILE_SLACK_M
            elif np.percentile((lowest_m - street_m)[is_tile], 10) > _FLOATING_M + _EAVES_M:
                street_m, cell_m = lowest_m - _EAVES_M, math.inf
    if math.isinf(cell_m):
        return street_m, np.zeros(shape)
    slopes = np.hypot(*np.gradient(street_m, texel_m))
    return street_m, bumps_m + slopes * max(_STRAY_CELLS * cell_m, texel_m)


def _without_roofs(surface_m: Array, texel_m: float) -> Array:
    """Returns the morphological opening of a surface, whose gaps are infinitely high."""
    step = max(round(_BLOCK_M / texel_m), 1)
    blocks = surface_m
    for axis, count in enumerate(surface_m.shape):
        blocks = np.minimum.reduceat(blocks, np.arange(0, count, step), axis=axis)
    eroded = _lowest_around(blocks)
    opened = -_lowest_around(np.where(np.isinf(eroded), np.inf, -eroded))
    opened = np.where(np.isfinite(opened), opened, np.median(blocks[np.isfinite(blocks)]))
    fine = opened.repeat(step, axis=0).repeat(step, axis=1)
    return blurred(fine[: surface_m.shape[0], : surface_m.shape[1]], 2 * step)


def _lowest_around(values: Array) -> Array:
    values = np.pad(values, _WIDEST_BLOCKS // 2, mode="edge")
    for axis in (0, 1):
        values = sliding_window_view(values, _WIDEST_BLOCKS, axis).min(axis=-1)
    return values
