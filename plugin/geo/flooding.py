"""Floods a block of a terrain's cells from source geometries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Callable

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsGeometry, QgsRectangle

from ..arrays import Array
from ..physics.flood import first_wetting_m
from .frames import line_vertices
from .grid import Grid
from .longitudes import moved_near
from .polygons import covered_share
from .sampling import resampled
from .terrain import GriddedTerrain, Terrain

Surface = tuple[Terrain, QgsCoordinateTransform]  # a water-surface raster, and the way to its CRS


@dataclass(frozen=True)
class FloodLevels:
    """The ground, and the water level at which each cell first gets wet.

    With a sloping surface, both are counted from that surface and not from sea level.
    """

    ground: Grid
    first_wet: Grid
    surface: Grid | None = None


def touched_cells(geometry: QgsGeometry, grid: Grid) -> tuple[Array, Array]:
    """Returns the rows and columns of the cells under a single point, line or polygon."""
    geometry = moved_near(geometry, grid.middle_x()) if grid.in_degrees else geometry
    shape, dense = grid.heights_m.shape, geometry.constGet()
    if geometry.type() == Qgis.GeometryType.Point:
        points = np.array([[dense.x(), dense.y()]])
    elif geometry.type() == Qgis.GeometryType.Line:
        line = geometry.densifyByDistance(min(grid.cell_x, grid.cell_y) / 2)
        points = line_vertices(line.constGet())
    else:
        return _cells_inside(geometry, replace(grid, in_degrees=False))
    rows, columns = grid.cells_at(*points.T)
    on_grid = (rows >= 0) & (rows < shape[0]) & (columns >= 0) & (columns < shape[1])
    return rows[on_grid], columns[on_grid]


def source_height_m(sources: Sequence[QgsGeometry], ground: Grid) -> float:
    """Returns the median height of the ground under sources, or NaN if there is none."""
    heights_m = np.concatenate([ground.heights_m[touched_cells(each, ground)] for each in sources])
    known_m = heights_m[np.isfinite(heights_m)]
    return float(np.median(known_m)) if len(known_m) else np.nan


def _cells_inside(polygon: QgsGeometry, grid: Grid) -> tuple[Array, Array]:
    """Returns the cells that the polygon mostly covers, or else the one that it covers most."""
    box = polygon.boundingBox()
    rows, columns = grid.cells_at(
        np.array([box.xMinimum(), box.xMaximum()]), np.array([box.yMaximum(), box.yMinimum()])
    )
    (top, bottom), (left, right) = (
        np.clip(at + np.array([0, 1]), 0, count)
        for at, count in zip((rows, columns), grid.heights_m.shape)
    )
    if top == bottom or left == right:
        return rows[:0], columns[:0]
    bounds = QgsRectangle(
        *(grid.west + left * grid.cell_x, grid.north - bottom * grid.cell_y),
        *(grid.west + right * grid.cell_x, grid.north - top * grid.cell_y),
    )
    share = covered_share(polygon, bounds, (int(bottom - top), int(right - left)))[::-1]
    if not share.any():
        return touched_cells(polygon.pointOnSurface(), grid)
    rows, columns = np.nonzero(share >= min(share.max(), 0.5))
    return rows + top, columns + left


def flood_levels(
    terrain: GriddedTerrain,
    window: Sequence[range],
    sources: Sequence[QgsGeometry],
    surface: Surface | None,
    check_canceled: Callable[[], None],
    stride: int = 1,
) -> FloodLevels:
    """Floods a window of the terrain from sources in the terrain's CRS.

    With a stride, each cell keeps the highest ground in it, so that dykes hold.
    """
    rows, columns = window
    ground_m = terrain.max_pooled(rows, columns, stride, check_canceled)
    bounds = terrain.bounds(window[0], window[1], stride)
    sloping = None
    if surface is not None:
        surface_m = resampled(*surface, bounds, (len(rows), len(columns)))[::-1]
        ground_m -= surface_m
        sloping = terrain.grid(surface_m, rows, columns, stride)
    ground, seeds = terrain.grid(ground_m, rows, columns, stride), np.zeros(ground_m.shape, bool)
    for source in sources:
        check_canceled()
        seeds[touched_cells(source, ground)] = True
    first_wet_m = first_wetting_m(ground_m, seeds, check_canceled)
    return FloodLevels(ground, replace(ground, heights_m=first_wet_m), sloping)
