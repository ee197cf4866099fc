"""Makes a texture of the terrain, for effects that follow the ground (see lib/terrain.glsl)."""

from __future__ import annotations

from functools import partial

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...geo.rasters import SceneGrid, cells_under, texels_for
from ...render.graph import Uniform
from ...render.packing import half_floats
from ...render.passes import Texture

TexturesAndUniforms = tuple[dict[str, Texture], dict[str, Uniform]]

_MOST_TEXELS = 1536
_NO_GROUND_M = -30_000.0


def map_texture_uniforms(name: str, bounds: QgsRectangle) -> dict[str, Uniform]:
    """Returns the uniforms that place a texture on the map, for lib/map_texture.glsl."""
    corner = np.array([bounds.xMinimum(), bounds.yMinimum()])
    anchor = corner.astype(np.float32)
    frame = (*(corner - anchor).tolist(), bounds.width(), bounds.height())
    return {f"{name}Anchor": tuple(anchor.tolist()), f"{name}Bounds": frame}


def terrain_inputs(
    context: BuildContext, bounds: QgsRectangle, most: int = _MOST_TEXELS
) -> TexturesAndUniforms:
    """Returns the texture and the uniforms of the terrain within some bounds.

    The texture has at most `most` texels on a side.
    """
    extent = context.terrain_extent()
    if extent is not None and extent.intersects(bounds):
        bounds = extent.intersect(bounds)
    key = ("relief", context.key, bounds.asWktPolygon(), most)
    texels = cached(key, partial(_texels, context, bounds, most))
    return {"reliefTexture": Texture(texels)}, map_texture_uniforms("relief", bounds)


def _texels(context: BuildContext, bounds: QgsRectangle, most: int) -> Array:
    """Returns texels of the height, as the sum of two half floats, and its slope along x and y."""
    heights_m: Array
    if context.terrain_extent() is None:
        heights_m, steps_m = np.full((2, 2), context.terrain.offset_m), np.ones(2)
    else:
        grid = cells_under(context.terrain, context.to_terrain, bounds, most)
        scene_grid = SceneGrid.over(bounds, texels_for(grid, 64, most))
        heights_m = scene_grid.resample(grid, context.to_terrain, context.check_canceled)
        size_m = (bounds.width(), bounds.height()) / context.units_per_metre(bounds.center())
        steps_m = size_m[::-1] / scene_grid.shape
    north, east = np.nan_to_num(np.gradient(heights_m, *steps_m))
    heights_m = np.nan_to_num(heights_m, nan=_NO_GROUND_M)
    rounded_m = heights_m.astype(np.float16)
    return half_floats(rounded_m, heights_m - rounded_m, east, north)
