"""Colours bare ground by its height and slope, as land of that shape commonly looks.

The colours hold no shading, and are no land cover: they come from the heights alone.
"""

from __future__ import annotations

import functools

import numpy as np

from ..arrays import Array
from ..render.noise import fractal
from .sampling import interpolation_matrix

PLAIN_COLOR = (128, 145, 94)  # Level ground has this colour.
_UPLAND = (152, 153, 104)
_WOOD = (56, 86, 52)
_ALPINE = (143, 142, 100)
_ROCK = (158, 159, 156)
_SNOW = (240, 243, 247)
_SEA = (38, 84, 112)
PAVING_COLOR = (150, 150, 142)

# These are latitudes, and the rough height in metres of the tree line at each.
_TREE_LINE = ((0, 30, 47, 60, 70, 80), (3900, 3900, 1900, 900, 300, 0))
_SNOW_ABOVE_TREES_M = 850.0
_LEAST_RELIEF_M = 60.0  # Less than this is not spread over all the lowland colours.
_LEAST_RIDGE_M = 3.0  # Lower bumps are likely the DEM's own noise.
_GENTLE_SLOPE = 0.06
_BUILT_UP_CELL_M = (2.5, 8.0)  # In cells finer than this, what is steep is likely a wall.
_GRAIN_SIDE_CYCLES = 6


def natural_colors(heights_m: Array, cell_m: float, source_cell_m: float, latitude: float) -> Array:
    """Returns red, green, blue and alpha bytes, shaped (4, rows, columns). Voids are clear.

    `cell_m` is the size of these cells, and `source_cell_m` that of the terrain's own.
    """
    known = np.isfinite(heights_m)
    if not known.any():
        return np.zeros((4, *heights_m.shape), np.uint8)
    low_m, high_m = np.percentile(heights_m[known][:: max(known.sum() // 10_000, 1)], (2, 98))
    slope = np.nan_to_num(np.hypot(*np.gradient(heights_m, np.float32(cell_m))))
    heights_m = np.where(known, heights_m, np.float32(low_m))
    broad, fine = _mottles(heights_m.shape)
    trees_m = float(np.interp(abs(latitude), *_TREE_LINE))
    over_trees_m = heights_m - trees_m + 130 * broad + 60 * fine
    rise = (heights_m - low_m) / max(high_m - low_m, _LEAST_RELIEF_M)
    # Gentle country is wooded on its own steeper slopes.
    sloping = slope[::8, ::8][slope[::8, ::8] > 0]
    steepness = slope / float(np.percentile(np.append(sloping, 0), 70).clip(_GENTLE_SLOPE))
    ridges = _ridges(heights_m, max(round(source_cell_m / cell_m), 1))
    woods = steepness - 0.15 * ridges + 0.2 * broad + 0.1 * fine
    rocks = slope + 0.07 * ridges + 0.06 * fine + 0.75 * _step(-350, 450, over_trees_m)
    is_fine = 1 - float(_step(*_BUILT_UP_CELL_M, np.array(source_cell_m)))
    is_sea = (heights_m == 0) & (slope == 0) & known & (high_m > 0)

    colors = np.empty((3, *heights_m.shape), np.float32)
    colors[:] = np.reshape(PLAIN_COLOR, (3, 1, 1))
    for color, share in (
        (_UPLAND, _step(0.15, 1.1, rise + 0.12 * broad)),
        (_WOOD, (1 - is_fine) * (0.45 * _step(0.35, 0.55, woods) + 0.4 * _step(0.4, 1.4, woods))),
        (PAVING_COLOR, is_fine * (0.45 + 0.55 * _step(0.3, 1.2, slope))),
        (_ALPINE, _step(-200, 0, over_trees_m + 45 * ridges)),
        (_ROCK, _step(0.92, 1.15, rocks)),
        (_SNOW, _step(-60, 60, over_trees_m - _SNOW_ABOVE_TREES_M - 250 * slope)),
        (_SEA, is_sea.astype(np.float32)),
    ):
        colors += (np.array(color, np.float32)[:, None, None] - colors) * share
    colors *= 1 + (0.025 * fine + 0.03 * ridges) * ~is_sea
    return np.concatenate([np.minimum(colors, 255), 255 * known[None]]).astype(np.uint8)


@functools.cache
def grain() -> Array:
    """Returns a square of noise from -1 to 1 that tiles."""
    noise = fractal(np.random.default_rng(11), _GRAIN_SIDE_CYCLES, 0.85)
    return np.asarray(2 * noise - 1, np.float32)


def _ridges(heights_m: Array, step: int) -> Array:
    """Returns how far each cell stands above those around it, from -2 in gullies to 2 on ridges."""
    rows, columns = heights_m.shape
    padded = np.pad(heights_m, 2 * step, "edge")
    around = sum(
        padded[down * step :, across * step :][:rows, :columns]
        for down, across in ((0, 2), (4, 2), (2, 0), (2, 4), (1, 1), (1, 3), (3, 1), (3, 3))
    )
    above_m = heights_m - around / 8
    return np.asarray(np.clip(above_m / max(above_m[::4, ::4].std(), _LEAST_RIDGE_M), -2, 2))


def _mottles(shape: tuple[int, ...]) -> tuple[Array, Array]:
    """Returns broad and fine noise over a grid, each with a spread of about 1."""
    tile = grain() / grain().std()
    down, across = (interpolation_matrix(len(tile), count).astype(np.float32) for count in shape)
    rows, columns = (np.arange(count) % len(tile) for count in shape)
    return down @ tile @ across.T, tile.T[np.ix_(rows, columns)]


def _step(start: float, end: float, values: Array) -> Array:
    """Returns a share that rises smoothly from 0 at `start` to 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1).astype(np.float32)
    return np.asarray(share * share * (3 - 2 * share))
