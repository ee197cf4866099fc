"""Gives Cesium the project's DEM as quantized-mesh tiles, and measures either side's error."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from harness.driving import live_view
from osgeo import gdal
from pyproj import Transformer
from qgis.core import QgsRasterLayer, QgsVector3D

from effects3d.plugin.arrays import Array
from effects3d.plugin.geo.grid import Grid
from effects3d.plugin.render.qt3d.host import Y_UP
from effects3d.plugin.render.rtin import rtin_of

_SIDE = 65
_EARTH_RADIUS_M = 6_378_137.0
_LARGEST_STEP = 32767  # A quantized mesh divides each axis into this many steps.
_SPOTS = (48, 27)  # across the picture and up it


def level_error_m(level: int) -> float:
    """Returns the error that Cesium takes a level's tiles to have: a quarter of a cell."""
    return float(0.25 * math.pi * _EARTH_RADIUS_M / _SIDE / 2**level)


class Dem:
    """The true terrain, which both sides simplify."""

    def __init__(self, layer: QgsRasterLayer) -> None:
        dataset = gdal.Open(layer.source())
        west, cell, _, north, _, _ = dataset.GetGeoTransform()
        self.grid = Grid(dataset.ReadAsArray().astype(np.float32), west, north, cell, cell)
        self.extent = layer.extent()
        self.from_degrees = Transformer.from_crs("EPSG:4326", layer.crs().authid(), always_xy=True)
        self.deepest_level = math.ceil(math.log2(4 * level_error_m(0) / cell))

    def tile(self, level: int, column: int, row: int) -> dict[str, Any]:
        """Returns a tile of Cesium's geographic scheme, with as few triangles as its error allows.

        Terrain servers send such tiles, and Cesium draws them faster than grids of heights.
        """
        size_deg = 180 / 2**level
        east, south = np.meshgrid(*[np.linspace(0, 1, _SIDE)] * 2)
        longitudes, latitudes = (column + east) * size_deg - 180, 90 - (row + south) * size_deg
        heights = self._nearest_heights(*self.from_degrees.transform(longitudes, latitudes))
        height_m = _EARTH_RADIUS_M * math.radians(size_deg)
        width_m = height_m * math.cos(math.radians(latitudes.mean()))
        drops = (np.square(east * width_m) + np.square(south * height_m)) / (2 * _EARTH_RADIUS_M)
        rtin = rtin_of(_SIDE)
        triangles = rtin.triangles(
            rtin.errors((heights - drops).ravel()),
            np.full(_SIDE**2, level_error_m(level)),
            0,
            np.zeros(_SIDE**2, bool),
        )
        used, indices = np.unique(triangles.ravel(), return_inverse=True)
        rises = np.gradient(heights, height_m / (_SIDE - 1), width_m / (_SIDE - 1))
        low, high = float(heights.min()), float(heights.max()) + 1
        shares = np.stack([east, 1 - south, (heights - low) / (high - low)]).reshape(3, -1)
        return {
            "vertices": np.round(_LARGEST_STEP * shares[:, used]).ravel().tolist(),
            "normals": np.column_stack([-rises[1].flat[used], rises[0].flat[used]]).tolist(),
            "indices": indices.tolist(),
            "low": low,
            "high": high,
        }

    def _nearest_heights(self, x: Array, y: Array) -> Array:
        """Returns the heights, and beyond the DEM those of its edge."""
        grid = self.grid
        rows, columns = grid.heights_m.shape
        x = np.clip(np.nan_to_num(x), grid.west, grid.west + columns * grid.cell_x)
        y = np.clip(np.nan_to_num(y), grid.north - rows * grid.cell_y, grid.north)
        return np.asarray(np.maximum(np.nan_to_num(grid.sample(x, y)), 0))


class Spots(NamedTuple):
    """Points of the true terrain, which are spread evenly over the picture."""

    points: Array
    pixel_sizes: Array

    @classmethod
    def in_view(cls, canvas: Any, dem: Dem) -> Spots:
        view = live_view(canvas).renderer.view()
        places = np.stack(np.meshgrid(*(np.linspace(-0.95, 0.95, n) for n in _SPOTS)), axis=-1)
        rays = (places.reshape(-1, 2) * view.half_size) @ view.axes[:2] + view.axes[2]
        depths = np.geomspace(100, 100_000, 1500)
        points = view.eye + depths[:, None, None] * rays
        ground = dem.grid.sample(points[..., 0], points[..., 1])
        is_under, points[..., 2] = points[..., 2] <= ground, ground
        hits = np.flatnonzero(is_under.any(axis=0))
        steps = is_under.argmax(axis=0)[hits]
        return cls(points[steps, hits], view.pixel_size(depths[steps]))

    def error_px(self, drawn_m: Array) -> float:
        """Returns the root mean square of the errors in height, in pixels at each spot's depth."""
        return float(np.sqrt(np.mean(np.square((drawn_m - self.points[:, 2]) / self.pixel_sizes))))


def drawn_heights(canvas: Any, spots: Spots) -> Array:
    """Returns the heights of the triangles that a view draws at these spots."""
    settings = canvas.mapSettings()
    world = [settings.mapToWorldCoordinates(QgsVector3D(x, y, 0)) for x, y, _ in spots.points]
    axes = [0, 2, 1] if Y_UP else [0, 1, 2]
    places = np.array([(each.x(), each.y(), each.z()) for each in world])[:, axes]
    heights = np.full(len(places), np.nan)
    for tile in live_view(canvas).thinner.shown_tiles():
        scale, offset = tile.placement()
        corners = (scale * tile.drawn.vertices[tile.drawn.triangles, :3] + offset)[..., axes]
        sides = corners[:, 1:] - corners[:, :1]
        is_level = np.abs(np.linalg.det(sides[..., :2])) > 1e-3
        corners, sides = corners[is_level], sides[is_level]
        near = np.flatnonzero(
            ((places >= corners.min(axis=(0, 1))) & (places <= corners.max(axis=(0, 1))))[
                :, :2
            ].all(axis=1)
        )
        offsets = places[near, None, :2] - corners[:, 0, :2]
        weights = np.einsum("sti,tij->stj", offsets, np.linalg.inv(sides[..., :2]))
        spot, triangle = np.nonzero((weights >= 0).all(axis=2) & (weights.sum(axis=2) <= 1))
        rises = (weights[spot, triangle] * sides[triangle, :, 2]).sum(axis=1)
        heights[near[spot]] = corners[triangle, 0, 2] + rises
    return np.asarray(heights - places[:, 2])
