"""Resamples rasters of data, in any CRS, onto a grid in the scene's CRS."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Callable

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsRectangle,
)

from ..arrays import Array
from .frames import transform_points
from .grid import Grid
from .longitudes import area_of_use_middle_deg, middle_of, wrap_offset_deg
from .polygons import texel_centres
from .sampling import resampled
from .terrain import GriddedTerrain, Terrain

_LONLAT = QgsCoordinateReferenceSystem("EPSG:4326")
_BEYOND_AREA_OF_USE_DEG = 12.0
_HIGHEST_LATITUDE_DEG = 85.0
_NEARLY_ALL_DEG = 350.0
_SAMPLES_PER_SIDE = 65
_BLOCK_TEXELS = 256


def _sample_points(extent: QgsRectangle) -> Array:
    return texel_centres(extent, (10**6, 10**6), _SAMPLES_PER_SIDE).reshape(-1, 2)


def _enclosing(points: Array) -> QgsRectangle:
    points = points[np.isfinite(points).all(axis=1)]
    return QgsRectangle(*points.min(axis=0), *points.max(axis=0)) if len(points) else QgsRectangle()


def _on_the_map(extent: QgsRectangle) -> QgsRectangle:
    """Moves an extent that may run from 0° to 360° to where a map's other layers lie."""
    west, south, east, north = extent.toRectF().getCoords()
    if east - west > _NEARLY_ALL_DEG and east > 181:
        return QgsRectangle(-180, south, 180, north)
    return QgsRectangle(west - 360, south, east - 360, north) if west >= 180 else extent


def extent_in_scene(
    raster: GriddedTerrain,
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
) -> QgsRectangle:
    """Returns the raster's extent in this CRS, cut to near the CRS's area of use."""
    to_scene = QgsCoordinateTransform(raster.crs, crs, context)
    if not to_scene.isValid() or to_scene.isShortCircuited():
        return _on_the_map(raster.extent()) if raster.crs.isGeographic() else raster.extent()
    lonlat = transform_points(
        QgsCoordinateTransform(raster.crs, _LONLAT, context), _sample_points(raster.extent())
    )
    area, middle = crs.bounds(), area_of_use_middle_deg(crs)
    if middle is not None:
        width = (area.xMaximum() - area.xMinimum()) % 360 or 360
        reach = np.array([width, area.height()]) / 2 + _BEYOND_AREA_OF_USE_DEG
        offsets = (lonlat - (middle, area.center().y()) + 180) % 360 - 180
        near = (np.abs(offsets) <= reach).all(axis=1) & (
            np.abs(lonlat[:, 1]) < _HIGHEST_LATITUDE_DEG
        )
        lonlat = lonlat[near]
        lonlat[:, 0] = (lonlat[:, 0] + 180) % 360 - 180
    return _enclosing(transform_points(QgsCoordinateTransform(_LONLAT, crs, context), lonlat))


@dataclass(frozen=True)
class SceneGrid:
    """A grid in the scene's CRS, whose first row is the southern one."""

    bounds: QgsRectangle
    shape: tuple[int, int]

    @classmethod
    def over(cls, bounds: QgsRectangle, texels: float) -> SceneGrid:
        """Returns a grid of square texels, with this many on the longer side."""
        size = max(bounds.width(), bounds.height()) / texels
        return cls(
            bounds, (max(round(bounds.height() / size), 2), max(round(bounds.width() / size), 2))
        )

    def axes(self) -> tuple[Array, Array]:
        """Returns the x of each column's centre, and the y of each row's."""
        box, (rows, columns) = self.bounds, self.shape
        return (
            box.xMinimum() + (np.arange(columns) + 0.5) * box.width() / columns,
            box.yMinimum() + (np.arange(rows) + 0.5) * box.height() / rows,
        )

    def resample(
        self,
        grid: Grid,
        to_grid: QgsCoordinateTransform,
        check_canceled: Callable[[], None],
    ) -> Array:
        """Returns the grid's values at each texel, with NaN outside the grid's CRS."""
        (rows, columns), box = self.shape, self.bounds
        values = np.empty(self.shape, np.float32)
        dx, dy = box.width() / columns, box.height() / rows
        for row in range(0, rows, _BLOCK_TEXELS):
            for column in range(0, columns, _BLOCK_TEXELS):
                check_canceled()
                block = values[row : row + _BLOCK_TEXELS, column : column + _BLOCK_TEXELS]
                west, south = box.xMinimum() + column * dx, box.yMinimum() + row * dy
                part = QgsRectangle(
                    west, south, west + block.shape[1] * dx, south + len(block) * dy
                )
                block[:] = resampled(grid, to_grid, part, (len(block), block.shape[1]))
        return values


def box_under(to_raster: QgsCoordinateTransform, bounds: QgsRectangle) -> QgsRectangle:
    """Returns a rectangle of the scene in a raster's CRS. It may run on past 180°."""
    points = transform_points(to_raster, _sample_points(bounds))
    points = points[np.isfinite(points).all(axis=1)]
    moved = to_raster.isValid() and not to_raster.isShortCircuited()
    if moved and to_raster.destinationCrs().isGeographic() and len(points):
        points[:, 0] += wrap_offset_deg(middle_of(points[:, 0]), points[:, 0])
    return _enclosing(points)


def cells_under(
    raster: Terrain, to_raster: QgsCoordinateTransform, bounds: QgsRectangle, most: int
) -> Grid:
    """Returns the raster's cells that lie under a rectangle of the scene."""
    box = box_under(to_raster, bounds)
    if box.isNull():
        box = QgsRectangle(0, 0, 1, 1)  # nothing will be looked up in it
    return raster.window(box.buffered(max(box.width(), box.height()) / _SAMPLES_PER_SIDE), most)


def with_values(grid: Grid, values: Array) -> Grid:
    """Returns a grid in the same place with other values."""
    return replace(grid, heights_m=values.astype(np.float32))


def texels_for(grid: Grid, least: int, most: int) -> int:
    """Returns how many texels a texture's longer side needs to keep the grid's detail."""
    return min(max(math.ceil(1.5 * max(grid.heights_m.shape)), least), most)
