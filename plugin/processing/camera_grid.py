"""Lays out a camera coverage's grid. Only tiles near cameras and zones are computed."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsRectangle,
)

from ..arrays import Array
from ..geo.terrain import GriddedTerrain
from ..geo.tiles import TILE, Key, overlap, tile_indices
from ..messages import EffectError, tr
from .sparse_rasters import MOST_SPARSE_CELLS

_MOST_TILES = 4000
_SPARE = 1.2  # A proposed cell size is this many times the smallest that would do.
_UTM_HALF_WIDTH_DEG = 30  # how far a zone is used beyond its meridian; its scale is then 1.15
_WORLD_MERCATOR = "EPSG:3395"


def working_crs(cameras: QgsFeatureSource) -> QgsCoordinateReferenceSystem:
    """Returns the cameras' CRS if it is projected, else the UTM zone of the median camera.

    Cameras that no zone can hold together get Mercator's projection.
    """
    if not cameras.sourceCrs().isGeographic():
        return cameras.sourceCrs()
    features = cameras.getFeatures(QgsFeatureRequest().setNoAttributes())
    centres = (f.geometry().boundingBox().center() for f in features if f.hasGeometry())
    places = sorted((at.x(), at.y()) for at in centres if abs(at.x()) <= 360 and abs(at.y()) <= 90)
    if not places:
        return QgsCoordinateReferenceSystem(_WORLD_MERCATOR)
    longitude, latitude = places[len(places) // 2]
    if any(abs((x - longitude + 180) % 360 - 180) > _UTM_HALF_WIDTH_DEG for x, _ in places):
        return QgsCoordinateReferenceSystem(_WORLD_MERCATOR)
    code = int((longitude + 180) % 360 // 6) + (32601 if latitude >= 0 else 32701)
    return QgsCoordinateReferenceSystem(f"EPSG:{code}")


class ResultGrid(GriddedTerrain):
    """The cells of the results, which hold no heights. `cell` is cell_m in the CRS's units."""

    def __init__(
        self, box: QgsRectangle, cell: float, cell_m: float, crs: QgsCoordinateReferenceSystem
    ) -> None:
        west, south = (math.floor(side / cell) for side in (box.xMinimum(), box.yMinimum()))
        east, north = (math.ceil(side / cell) for side in (box.xMaximum(), box.yMaximum()))
        super().__init__(
            QgsRectangle(west * cell, south * cell, east * cell, north * cell),
            (north - south, east - west),
        )
        self.crs, self._cell_m = crs, cell_m
        self._refuse_beyond(math.prod(self.shape) / MOST_SPARSE_CELLS)

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        return np.zeros((height, width), np.float32)

    def by_tile(self, items: Iterable[tuple[QgsRectangle, Any]]) -> dict[Key, list[Any]]:
        """Lists each item under the tiles that its box touches."""
        found: dict[Key, list[Any]] = {}
        for box, item in items:
            rows, columns = map(tile_indices, self.cells_over(box))
            self.check_tile_count(len(rows) * len(columns))
            for key in itertools.product(rows, columns):
                found.setdefault(key, []).append(item)
        return found

    def check_tile_count(self, count: int) -> None:
        """Raises EffectError if so many tiles are past the limit."""
        self._refuse_beyond(count / _MOST_TILES)

    def window_of(self, keys: Sequence[Key]) -> list[range]:
        """Returns the rows and columns of the rectangle around these tiles."""
        return [
            overlap(range(min(indices) * TILE, (max(indices) + 1) * TILE), range(count))
            for indices, count in zip(zip(*keys), self.shape)
        ]

    def _refuse_beyond(self, share_of_limit: float) -> None:
        if share_of_limit > 1:
            proposed_m = _SPARE * self._cell_m * math.sqrt(share_of_limit)
            rounded_m = float(f"{proposed_m:.2g}")
            text = tr(
                "CELL: the result would have {times} times as many cells as the limit. Choose "
                "cells of {cell} m or more, or fewer cameras and zones."
            )
            raise EffectError(text.format(times=f"{share_of_limit:,.1f}", cell=f"{rounded_m:g}"))


def clusters(keys: Iterable[Key]) -> list[list[Key]]:
    """Groups tiles that share a side, such as those of one town."""
    left, groups = set(keys), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for i, j in group:  # The group grows while it is read.
            neighbours = left & {(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)}
            left -= neighbours
            group += neighbours
        groups.append(sorted(group))
    return groups
