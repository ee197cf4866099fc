"""Lays the tops of 3D Tiles and point clouds over a terrain."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Callable

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeedback,
    QgsMapLayer,
    QgsRectangle,
)

from ..arrays import Array
from .frames import metres_per_unit, transform_boxes
from .grid import Grid
from .pyramid import Loaded, Pyramid, Tile
from .sampling import resampled
from .terrain_base import FlatTerrain, GriddedTerrain, Job, Terrain
from .tiled_terrain import TiledTerrain

_WORLD_M = 40_100_000.0  # No projected coordinate is larger.
_WIDEST_TRANSFORMED_M = 2_000_000.0  # A wider layer may reach beyond the scene's CRS.
_FINEST_CELL_M = 0.125


class Surface(ABC):
    """The top of a layer of things that stand on the ground, in a projected CRS."""

    key: Hashable
    cell: float  # Finer cells would show no more.
    drawn_unit_m = 1.0  # QGIS draws this many metres of its heights as one unit of the scene.

    def __init__(
        self,
        layer: QgsMapLayer,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
    ) -> None:
        self.name, self.crs, self.context = layer.name(), crs, context
        self.crs_key = (crs.toWkt(), *sorted(context.coordinateOperations().items()))
        self.extent = _extent_in(crs, context, layer.crs(), layer.extent())

    @abstractmethod
    def heights_m(
        self, bounds: QgsRectangle, side: int, feedback: QgsFeedback
    ) -> tuple[Array, list[str]]:
        """Returns a square of heights with NaN in voids, and what could not be read for it."""


class SurfaceTiles(Pyramid):
    """The highest of several surfaces. With a terrain under them, it is as large as that too."""

    side = 512
    corner = (0.0, 0.0)
    detail_m = 2.0
    coarsest_level = 16

    def __init__(self, surfaces: Sequence[Surface], ground: Terrain | None = None) -> None:
        first = surfaces[0]
        self.surfaces, self.crs, self.unit_m = surfaces, first.crs, first.drawn_unit_m
        self.name = ", ".join(each.name for each in surfaces)
        cell = max(min(each.cell for each in surfaces), _FINEST_CELL_M / metres_per_unit(self.crs))
        self.cell = 2.0 ** round(math.log2(cell))
        self.extent = QgsRectangle(first.extent)
        for each in surfaces:
            self.extent.combineExtentWith(each.extent)
        if isinstance(ground, GriddedTerrain):
            own = _extent_in(self.crs, first.context, ground.crs, ground.extent())
            self.extent.combineExtentWith(own)
        elif ground is not None:
            self.extent = _world(self.crs)
        self.key = (first.crs_key, *(each.key for each in surfaces))

    def may_hold(self, tile: Tile) -> bool:
        return any(each.extent.intersects(self.bounds(tile)) for each in self.surfaces)

    def load(self, tiles: Sequence[Tile], feedback: QgsFeedback) -> Iterator[Loaded]:
        for tile in tiles:
            bounds = self.bounds(tile)
            near = [each for each in self.surfaces if each.extent.intersects(bounds)]
            tops, missing = zip(*(each.heights_m(bounds, self.side, feedback) for each in near))
            yield Loaded(tile, np.fmax.reduce(tops), frozenset().union(*missing))


class CoveredTerrain(GriddedTerrain):
    """A terrain with surfaces on it, on their grid. The higher of the two counts.

    Flat ground is only a stand-in, so a surface counts even where it lies below that.
    """

    has_buildings = True

    def __init__(self, ground: Terrain, top: GriddedTerrain, tiles: SurfaceTiles) -> None:
        super().__init__(top.extent(), top.shape)
        self.ground, self.top, self._tiles = ground, top, tiles
        self.name, self.crs, self.has_zooms = tiles.name, top.crs, top.has_zooms
        self.is_cut_out = top.is_cut_out
        self._to_ground = QgsCoordinateTransform(top.crs, ground.crs, tiles.surfaces[0].context)
        # Effects are drawn to match the terrain or, where that is flat, the surfaces.
        drawn = top if isinstance(ground, FlatTerrain) else ground
        self.unit_m, self.offset_m = drawn.unit_m, ground.offset_m / ground.unit_m * drawn.unit_m
        self.key = (ground.key, top.key)

    @classmethod
    def of(cls, ground: Terrain, surfaces: Sequence[Surface]) -> CoveredTerrain:
        tiles = SurfaceTiles(surfaces, ground)
        return cls(ground, TiledTerrain(tiles), tiles)

    def fitted(self, job: Job) -> Terrain:
        """Returns the ground alone, on its own grid, if the job lies clear of the surfaces."""
        ground = self.ground.fitted(job._replace(boxes=transform_boxes(self._to_ground, job.boxes)))
        extents = np.array([each.extent.toRectF().getCoords() for each in self._tiles.surfaces])
        boxes = job.boxes[:, None]
        meets = (boxes[..., :2] <= extents[:, 2:]) & (boxes[..., 2:] >= extents[:, :2])
        if not meets.all(axis=-1).any():
            return ground
        return CoveredTerrain(ground, TiledTerrain(self._tiles).fitted(job), self._tiles)

    def at_hand(self) -> Terrain:
        return _CoveredAtHand(self.ground.at_hand(), self.top.at_hand(), self._to_ground)

    def flat_part(self) -> FlatTerrain | None:
        return self.ground.flat_part()

    def problems(self) -> list[str]:
        return self.ground.problems() + self.top.problems()

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        return _on_ground(self.top.window(bounds, most_cells), self.ground, self._to_ground)

    def max_pooled(
        self, rows: range, columns: range, stride: int, check_canceled: Callable[[], None]
    ) -> Array:
        check_canceled()
        return self._read(self.bounds(rows, columns, stride), len(columns), len(rows))

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        cell = bounds.width() / width, bounds.height() / height
        top = Grid(
            self.top._read(bounds, width, height), bounds.xMinimum(), bounds.yMaximum(), *cell
        )
        return _on_ground(top, self.ground, self._to_ground).heights_m


class _CoveredAtHand(Terrain):
    def __init__(self, ground: Terrain, top: Terrain, to_ground: QgsCoordinateTransform) -> None:
        self._ground, self._top, self._to_ground = ground, top, to_ground
        self.crs, self.key = top.crs, object()
        self.unit_m, self.offset_m = ground.unit_m, ground.offset_m

    def window(self, bounds: QgsRectangle, most_cells: int) -> Grid:
        return _on_ground(self._top.window(bounds, most_cells), self._ground, self._to_ground)


def _on_ground(top: Grid, ground: Terrain, to_ground: QgsCoordinateTransform) -> Grid:
    """Returns the grid with the ground in its voids, and wherever that is higher."""
    rows, columns = shape = top.heights_m.shape
    if isinstance(ground, FlatTerrain):
        heights_m = np.nan_to_num(top.heights_m, nan=ground.offset_m)
    else:
        east, south = top.west + columns * top.cell_x, top.north - rows * top.cell_y
        bounds = QgsRectangle(top.west, south, east, top.north)
        heights_m = np.fmax(top.heights_m, resampled(ground, to_ground, bounds, shape)[::-1])
    return Grid(heights_m, top.west, top.north, top.cell_x, top.cell_y)


def _world(crs: QgsCoordinateReferenceSystem) -> QgsRectangle:
    half = _WORLD_M / metres_per_unit(crs)
    return QgsRectangle(-half, -half, half, half)


def _extent_in(
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
    own_crs: QgsCoordinateReferenceSystem,
    extent: QgsRectangle,
) -> QgsRectangle:
    """Returns an extent in a CRS. A very wide one counts as lying everywhere."""
    if max(extent.width(), extent.height()) * metres_per_unit(own_crs) > _WIDEST_TRANSFORMED_M:
        return _world(crs)
    to_scene = QgsCoordinateTransform(own_crs, crs, context)
    boxes = transform_boxes(to_scene, np.array([extent.toRectF().getCoords()]))
    return QgsRectangle(*boxes[0]) if len(boxes) else QgsRectangle()
