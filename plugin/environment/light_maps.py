"""Makes the maps of shadows and sky light that lib/light_map.glsl reads.

One map covers the scene. Where the terrain or the buildings have more detail than it holds, two
finer ones lie around the place that the camera looks at. All heights are in metres as drawn: the
terrain is exaggerated, and what stands on it is not.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from qgis.core import QgsRectangle

from ..arrays import Array
from ..cache import cached
from ..core.context import BuildContext
from ..geo.obstacles import Obstacles
from ..geo.rasters import SceneGrid, cells_under
from ..geo.sampling import heights_at
from ..geo.terrain_base import GriddedTerrain
from ..physics import shadows
from ..render.graph import Uniform
from ..render.light import NO_LIGHT_MAPS
from ..render.packing import atlas, half_floats
from ..render.passes import ZERO_TEXEL, Texture

_ONLY_TEXELS, _TEXELS, _SKY_TEXELS, _LEAST_TEXELS = 1536, 1152, 640, 32  # along a longer side
_TEXELS_PER_CELL = 1.5
_FINEST_M = 0.05
_LEVEL_RATIO, _WIDEST_RATIO = 4, 64  # These relate the wider maps' sides to the finest one's.
_FAR_HILLS_M = 50_000  # The widest map holds the terrain at least this far around.
_SHADOW_HEIGHTS = 15  # Maps reach this many of their heights beyond the tallest things.
_LEAST_SIZE_TEXELS = 1.5  # Smaller things are left out of a map.
_FLYING_M, _FLYING_SHARE = 3.0, 0.25  # A thing flies if this, plus this share of it, fits under it.
_CEILING_M, _CEILING_CELLS = 0.4, 0.8  # QGIS's terrain is stepped, cell by cell.
_BOUNCED = 0.3  # Even where no sky shows, this share of its light arrives from walls and slopes.
_LOW_SUN_GLOW = 0.7  # The sky is brighter around a low sun, which shapes the slopes in shadow.
_SOFT_TEXELS, _LEAST_SLOPE = 1.5, 0.12
_BLEND_SHARE = 0.06  # Over this share of its side, a finer map turns into the one around it.


class Focus(NamedTuple):
    """The square that needs most detail. It moves in steps, so that its maps can be reused."""

    x: float
    y: float
    side: float

    @classmethod
    def of(cls, eye: Sequence[float], target: Sequence[float]) -> Focus:
        """Returns the square for a camera. With a level view, it lies nearer than the target."""
        view = np.subtract(target, eye)
        distance = max(float(np.linalg.norm(view)), 1.0)
        reach = min(max(3 * abs(view[2]), distance / 6), distance)
        side = 2 ** (math.ceil(2 * math.log2(1.8 * reach)) / 2)
        x, y, _ = np.round((eye + view * reach / distance) / (side / 8)) * (side / 8)
        return cls(float(x), float(y), side)

    def square(self, side: float) -> QgsRectangle:
        x, y = (round(each / (side / 8)) * (side / 8) for each in (self.x, self.y))
        return QgsRectangle(x - side / 2, y - side / 2, x + side / 2, y + side / 2)


class LightMaps(NamedTuple):
    texture: Texture
    uniforms: dict[str, Uniform]


class _Solids(NamedTuple):
    """The edges of what stands on the ground."""

    edges: Array  # (n, 2, 3)
    sizes_m: Array  # of each edge's whole object
    bounds: Array  # west, south, east and north of all, with their shadows


class _Surface(NamedTuple):
    """What one map holds whatever the sun does."""

    ground_m: Array
    tops_m: Array
    ceiling_m: Array
    slopes: Array  # toward the north, and the east
    sky: Array
    cell_m: Array


@dataclass(frozen=True)
class Relief:
    """A scene's ground and what stands on it."""

    context: BuildContext
    extent: QgsRectangle
    exaggeration: float
    obstacles: Sequence[Obstacles]

    @property
    def key(self) -> Hashable:
        serials = tuple(each.serial for each in self.obstacles)
        return self.context.key, self.extent.asWktPolygon(), self.exaggeration, serials

    def metres_per_unit(self) -> float:
        return float(1 / self.context.units_per_metre(self.extent.center()).mean())


def light_maps(relief: Relief, focus: Focus, toward: Array) -> LightMaps:
    """Returns the maps for a light in this direction, in metres along the map's x, its y and up."""
    solids = cached(("solids", relief.key), partial(_solids, relief))
    grids = _grids(relief, solids, focus)
    if not grids:
        level_m = relief.context.terrain.offset_m
        heights = {"lightMapBase_m": level_m * relief.exaggeration, "plainHeight_m": level_m}
        return LightMaps(ZERO_TEXEL, {**NO_LIGHT_MAPS, **heights})
    key = ("light maps", relief.key, tuple(map(_grid_key, grids)), tuple(toward.tolist()))
    return cached(key, partial(_packed, relief, solids, grids, toward))


def _grid_key(grid: SceneGrid) -> Hashable:
    return grid.bounds.asWktPolygon(), grid.shape


def _solids(relief: Relief) -> _Solids:
    context, obstacles = relief.context, Obstacles.joined(relief.obstacles)
    if not len(obstacles.edges):
        return _Solids(obstacles.edges, np.zeros(0), np.zeros(0))
    firsts = np.flatnonzero(np.diff(obstacles.bounds, axis=0, prepend=np.nan).any(axis=1))
    boxes, counts = obstacles.bounds[firsts], np.diff(firsts, append=len(obstacles.edges))
    ground_m = heights_at(context.terrain, context.to_terrain, (boxes[:, :2] + boxes[:, 2:]) / 2)
    ground_m = np.nan_to_num(ground_m, nan=context.terrain.offset_m)
    lowest_m = np.minimum.reduceat(obstacles.edges[..., 2].min(axis=1), firsts) - ground_m
    highest_m = np.maximum.reduceat(obstacles.edges[..., 2].max(axis=1), firsts) - ground_m
    widths_m = (boxes[:, 2:] - boxes[:, :2]).max(axis=1) * relief.metres_per_unit()
    # All under an edge counts as solid, so a thing in the air would cast the shadow of a tower.
    stands = obstacles.walled[firsts] | (lowest_m < _FLYING_M + _FLYING_SHARE * widths_m)
    stands &= highest_m > 0
    if not stands.any():
        return _Solids(obstacles.edges[:0], np.zeros(0), np.zeros(0))
    kept = stands.repeat(counts)
    edges = obstacles.edges[kept]
    edges[..., 2] += (ground_m * (relief.exaggeration - 1)).repeat(counts)[kept, None]
    reach = _SHADOW_HEIGHTS * highest_m[stands, None] / relief.metres_per_unit()
    low, high = (boxes[stands, :2] - reach).min(axis=0), (boxes[stands, 2:] + reach).max(axis=0)
    return _Solids(edges, np.maximum(widths_m, highest_m).repeat(counts)[kept], np.r_[low, high])


def _grids(relief: Relief, solids: _Solids, focus: Focus) -> list[SceneGrid]:
    """Returns the maps' grids, from the widest to the finest."""
    ground, whole = relief.context.terrain_extent(), QgsRectangle()
    built = QgsRectangle(*solids.bounds) if len(solids.edges) else None
    for part in (ground, built):
        if part is not None and part.intersects(relief.extent):
            whole.combineExtentWith(part.intersect(relief.extent))
    if whole.isEmpty():
        return []
    cell = _cell_size(relief, whole)
    far = 0 if ground is None else _FAR_HILLS_M / relief.metres_per_unit()
    widest = focus.square(max(_WIDEST_RATIO * focus.side, 2 * far))
    is_coarse = built is not None or _side(whole) > cell * _ONLY_TEXELS
    if is_coarse and _side(whole) > _side(widest) and whole.intersects(widest):
        whole = whole.intersect(widest)

    def grid(bounds: QgsRectangle, most: int) -> SceneGrid:
        has_solids = built is not None and built.intersects(bounds)
        finest = _FINEST_M / relief.metres_per_unit() if has_solids else cell / _TEXELS_PER_CELL
        return SceneGrid.over(bounds, min(max(_side(bounds) / finest, _LEAST_TEXELS), most))

    grids = [grid(whole, _TEXELS)]
    middle = max(_LEVEL_RATIO * focus.side, math.sqrt(focus.side * _side(whole)) / 2)
    for side in (middle, focus.side) if is_coarse else ():
        around, square = grids[-1], focus.square(side)
        if square.intersects(around.bounds):
            finer = grid(square.intersect(around.bounds), _TEXELS)
            if _texel(finer) < 0.7 * _texel(around):
                grids.append(finer)
    return grids if len(grids) > 1 else [grid(whole, _ONLY_TEXELS)]


def _side(bounds: QgsRectangle) -> float:
    return float(max(bounds.width(), bounds.height()))


def _texel(grid: SceneGrid) -> float:
    return _side(grid.bounds) / max(grid.shape)


def _cell_size(relief: Relief, bounds: QgsRectangle) -> float:
    """Returns about how many of the scene's units one of the terrain's own cells covers."""
    context, centre = relief.context, bounds.center()
    if not isinstance(context.terrain, GriddedTerrain) or context.terrain_extent() is None:
        return math.inf
    per_metre = context.units_per_metre(centre).mean()
    place = context.to_terrain.transform(centre)
    to_metres = context.terrain_frames.jacobians(np.array([[place.x(), place.y()]]))[0]
    cell = context.terrain.cell
    cell_m = np.nan_to_num(np.linalg.norm(to_metres, axis=0), nan=1) * cell
    return float(cell_m.max() * per_metre)


def _ground(relief: Relief, grid: SceneGrid) -> tuple[Array, float]:
    """Returns the heights under a grid, no finer than the terrain is, and its cell in units."""
    context, bounds = relief.context, grid.bounds
    level = np.full((2, 2), context.terrain.offset_m, np.float32)
    if context.terrain_extent() is None:
        return level * relief.exaggeration, 0.0
    cell = _cell_size(relief, bounds)
    texels = min(max(_TEXELS_PER_CELL * _side(bounds) / cell, 4), max(grid.shape))
    cells = cells_under(context.terrain, context.to_terrain, bounds, 2 * max(grid.shape))
    heights_m = SceneGrid.over(bounds, texels).resample(
        cells, context.to_terrain, context.check_canceled
    )
    return heights_m * np.float32(relief.exaggeration), cell


def _surface(relief: Relief, solids: _Solids, grid: SceneGrid) -> _Surface:
    bounds, shape = grid.bounds, grid.shape
    size_m = (np.array([bounds.width(), bounds.height()]) / _units_per_metre(relief, grid))[::-1]
    coarse_m, cell = _ground(relief, grid)
    coarse_m = shadows.smoothed(coarse_m)
    slopes = np.nan_to_num(np.gradient(coarse_m, *(size_m / coarse_m.shape).tolist()))
    is_known = np.isfinite(coarse_m)
    coarse_m[~is_known] = coarse_m[is_known].min() if is_known.any() else 0
    ground_m = tops_m = shadows.resized(coarse_m, shape)
    slopes = np.stack([shadows.resized(each, shape) for each in slopes])
    cell_m = size_m / shape

    edges = solids.edges[solids.sizes_m >= _LEAST_SIZE_TEXELS * cell_m.max()]
    if len(edges):
        corner = (bounds.xMinimum(), bounds.yMinimum(), 0)
        scale = (shape[1] / bounds.width(), shape[0] / bounds.height(), 1)
        in_cells = (edges - corner) * scale - (0.5, 0.5, 0)
        tops_m = np.maximum(ground_m, shadows.edge_heights(in_cells, shape))
    relief.context.check_canceled()

    reduced = SceneGrid.over(bounds, min(max(shape), _SKY_TEXELS)).shape
    # A thin wall must not fall between the reduced grid's cells.
    high_m = shadows.resized(tops_m if reduced == shape else shadows.dilated(tops_m), reduced)
    view = shadows.sky_view(shadows.resized(ground_m, reduced), high_m, size_m / reduced)
    view = shadows.resized(shadows.smoothed(shadows.smoothed(view)), shape)
    step_m = _CEILING_CELLS * max(cell * relief.metres_per_unit(), float(cell_m.max()))
    ceiling_m = ground_m + _CEILING_M + step_m * np.abs(slopes).sum(axis=0)
    return _Surface(ground_m, tops_m, ceiling_m, slopes, _BOUNCED + (1 - _BOUNCED) * view, cell_m)


def _units_per_metre(relief: Relief, grid: SceneGrid) -> Array:
    return relief.context.units_per_metre(grid.bounds.center())


def _lit(surface: _Surface, toward: Array, outer: Sequence[Array] | None) -> list[Array]:
    """Returns a map's four channels. `outer` are those of the map around it, on its own grid."""
    east, north, up = toward.tolist()
    level = max(math.hypot(east, north), 1e-6)
    slope, tops_m = max(up, 0) / level, surface.tops_m
    if outer is not None:  # Shadows from further away come in across the border.
        tops_m = np.maximum(tops_m, outer[1])
        tops_m[1:-1, 1:-1] = surface.tops_m[1:-1, 1:-1]
    bearing = np.array([north, east]) if level > 1e-6 else np.array([1.0, 0.0])
    shadow_m = shadows.shadow_heights(tops_m, surface.cell_m, bearing, min(slope, 1e3))
    soft_m = _SOFT_TEXELS * float(surface.cell_m.max()) * max(slope, _LEAST_SLOPE)
    seen = shadows.smoothed(np.clip(1 + (surface.ground_m - shadow_m) / soft_m, 0, 1))
    to_north, to_east = surface.slopes
    upright = 1 / np.sqrt(1 + to_east**2 + to_north**2)
    leaning = -(east * to_east + north * to_north) * upright
    direct = np.maximum(up * upright + leaning, 0) * seen
    sky = surface.sky * (1 + _LOW_SUN_GLOW * (1 - abs(up)) * leaning)
    if outer is not None:
        rows, columns = (_inward(count) for count in direct.shape)
        own = np.minimum.outer(rows, columns)
        direct, sky = outer[2] + own * (direct - outer[2]), outer[3] + own * (sky - outer[3])
    return [surface.ceiling_m, shadow_m, direct, sky]


def _inward(count: int) -> Array:
    """Returns weights that rise from 0 at both ends to 1."""
    places = np.linspace(0, 1, count, dtype=np.float32)
    return np.asarray(np.minimum(np.minimum(places, 1 - places) / _BLEND_SHARE, 1))


def _on_grid(channels: Sequence[Array], own: SceneGrid, other: SceneGrid) -> list[Array]:
    columns, rows = (
        (wanted - known[0]) / (known[1] - known[0])
        for known, wanted in zip(own.axes(), other.axes())
    )
    return [shadows.interpolated(each, rows, columns) for each in channels]


def _packed(relief: Relief, solids: _Solids, grids: list[SceneGrid], toward: Array) -> LightMaps:
    surfaces: list[_Surface] = []
    levels: list[list[Array]] = []
    for index in relief.context.steps(len(grids)):
        key = ("light surface", relief.key, _grid_key(grids[index]))
        surfaces.append(cached(key, partial(_surface, relief, solids, grids[index])))
        outer = _on_grid(levels[-1], grids[index - 1], grids[index]) if index else None
        levels.append(_lit(surfaces[-1], toward, outer))
    # Half floats are most exact near the base, so that is the height of the finest map.
    base_m = float(surfaces[-1].ground_m.mean())
    tiles = [half_floats(top - base_m, shade - base_m, *shares) for top, shade, *shares in levels]
    # A border keeps a tile's edge from being filtered with its neighbour.
    texture, places = atlas([np.pad(each, ((1, 1), (1, 1), (0, 0)), "edge") for each in tiles])
    places = np.add(places, (1, 1, -2, -2))

    anchor = np.array([*grids[-1].bounds.center()], np.float32)
    texels_m = [float(each.cell_m.max()) for each in surfaces] + [0.0, 0.0]
    uniforms: dict[str, Uniform] = {
        **NO_LIGHT_MAPS,
        "lightMapAnchor": tuple(anchor.tolist()),
        "lightMapBase_m": base_m,
        "lightMapTexels_m": tuple(texels_m[:3]),
        "plainHeight_m": float(surfaces[0].ground_m.min()) / relief.exaggeration,
    }
    atlas_size = np.array(texture.values.shape[1::-1])
    for level, (grid, place) in enumerate(zip(grids, places)):
        box = grid.bounds
        corner, size = np.array([box.xMinimum(), box.yMinimum()]), (box.width(), box.height())
        uniforms[f"lightMapPlace{level}"] = tuple(
            np.r_[(anchor - corner) / size, np.divide(1, size)].tolist()
        )
        uniforms[f"lightMapTile{level}"] = tuple((place / np.tile(atlas_size, 2)).tolist())
    return LightMaps(texture, uniforms)
