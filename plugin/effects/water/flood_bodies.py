"""Turns the levels at which cells get wet into a body of water that the shaders can draw."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Callable, NamedTuple

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprint
from ...geo.flooding import FloodLevels
from ...geo.rasters import box_under
from ...geo.sampling import resampled
from ...geo.terrain import GriddedTerrain
from ...geo.tiles import coarser
from ...messages import tr
from ...render.packing import grid_triangles, half_floats
from .body import Body, BodyKind, surface_mesh

_MOST_SQUARES = 8192  # in the mesh of a sloping surface
_NEVER_M = 3000.0  # This level above the datum marks ground that never gets wet.
_WAVE_DEPTH_M = 1e4  # A flood has the waves of deep water. Its true depths are in its tile.


class Basin(NamedTuple):
    """What a flood can fill, on the texels of its footprint. It does not depend on the level."""

    tile: Array  # the level of first wetting and the ground, both above datum_m
    surface_m: Array | None  # If the surface slopes, the levels count up from this.
    datum_m: float
    lowest_m: float  # the lowest level at which any ground is wet

    @property
    def nbytes(self) -> int:
        return int(2 * self.tile.nbytes)


def window_under(
    footprint: Footprint, terrain: GriddedTerrain, context: BuildContext
) -> tuple[list[range], int]:
    """Returns the terrain's cells under a footprint, and the stride at which they are counted."""
    window = terrain.cells_over(box_under(context.to_terrain, footprint.bounds))
    stride = math.ceil(max(map(len, window)) / max(footprint.shape))
    return [coarser(span, stride) for span in window], stride


def basin_of(
    found: FloodLevels, datum_m: float, footprint: Footprint, context: BuildContext
) -> Basin:
    """Resamples levels to a footprint. A datum of NaN is the lowest level that wets any ground."""
    wet_m = found.first_wet.heights_m[np.isfinite(found.first_wet.heights_m)]
    lowest_m = float(wet_m.min()) if len(wet_m) else math.nan
    datum_m = lowest_m if math.isnan(datum_m) else datum_m
    capped_m = np.clip(found.first_wet.heights_m, lowest_m, datum_m + _NEVER_M)
    first_wet_m, ground_m, *surface_m = (
        resampled(grid, context.to_terrain, footprint.bounds, footprint.shape)
        for grid in (replace(found.first_wet, heights_m=capped_m), found.ground, found.surface)
        if grid is not None
    )
    tile = half_floats(
        np.nan_to_num(first_wet_m - datum_m, nan=_NEVER_M),
        np.nan_to_num(ground_m - datum_m, nan=-_NEVER_M),
    )
    return Basin(tile, surface_m[0] if surface_m else None, datum_m, lowest_m)


def flood_body(
    basin: Basin, level_m: float, footprint: Footprint, keep: Callable[..., Array]
) -> Body:
    """Returns the flood at a level. `keep(key, compute)` caches the mesh of a sloping surface."""
    bounds, base_m = footprint.bounds, 0.0
    outline = surface_mesh(grid_triangles(1, 1))
    if basin.surface_m is not None:
        # The mesh serves all levels up to this one, so that a slider seldom changes it.
        top_m = 2.0 ** math.ceil(math.log2(max(np.nan_to_num(level_m - basin.datum_m), 0) + 2))
        outline = keep(top_m, lambda: _sloping_mesh(basin, top_m)).copy()
        base_m = float(outline[:, 2].mean()) if len(outline) else math.nan
        outline[:, 2] -= base_m
    outline[:, :2] *= (bounds.width(), bounds.height())
    outline[:, :2] += (bounds.xMinimum(), bounds.yMinimum())
    body = Body(BodyKind.FLOOD, basin.tile, outline, outline, math.nan, 0, _WAVE_DEPTH_M)
    if math.isnan(basin.datum_m):
        problem = tr("Not shown: the terrain or the water surface has no height at the source.")
        return body._replace(problem=problem)
    return body._replace(
        level_m=base_m + level_m,
        bank_m=footprint.texel_m,
        datum_m=base_m + basin.datum_m,
        first_wet_m=basin.lowest_m,
    )


def _sloping_mesh(basin: Basin, top_m: float) -> Array:
    """Returns squares that follow the surface wherever water up to top_m stands.

    Their x and y run from 0 to 1 over the footprint.
    """
    assert basin.surface_m is not None  # nosec
    is_wet = (basin.tile[..., 0] < top_m) & np.isfinite(basin.surface_m)
    sums = np.stack([np.where(is_wet, basin.surface_m, 0), is_wet]).astype(float)
    side = 1
    while side == 1 or np.count_nonzero(sums[1]) > _MOST_SQUARES:
        sums = np.pad(sums, ((0, 0), (0, sums.shape[1] % 2), (0, sums.shape[2] % 2)))
        sums, side = _sum_of_four(sums, 2), 2 * side
    total_m, count = _sum_of_four(np.pad(sums, ((0, 0), (1, 1), (1, 1))), 1)
    squares = np.argwhere(sums[1])[:, ::-1]
    columns, rows = (squares[:, None] + grid_triangles(1, 1)).reshape(-1, 2).astype(int).T
    corners = np.column_stack([columns, rows]) * side / is_wet.shape[::-1]
    return surface_mesh(corners, total_m[rows, columns] / count[rows, columns])


def _sum_of_four(grids: Array, step: int) -> Array:
    """Returns the sums of two by two cells, at every step."""
    rows = grids[:, :-1:step] + grids[:, 1::step]
    return np.asarray(rows[..., :-1:step] + rows[..., 1::step])
