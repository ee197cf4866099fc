"""What an effect is told of the scene while its passes are built."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any, Callable, Optional

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsDateTimeRange,
    QgsFeedback,
    QgsPointXY,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QDateTime

from ..arrays import Array
from ..geo.frames import LocalFrames
from ..geo.sampling import heights_at
from ..geo.terrain import GriddedTerrain, Terrain
from ..messages import FeatureProblems, tr
from .parts import Parts

if TYPE_CHECKING:
    from ..geo.rasters import SceneGrid

# From a spot on the ground, as x, y and its height: the feature there, and its value in words.
Probe = Callable[[Array], Optional[tuple[int, str]]]


class Canceled(Exception):
    pass


class BuildContext:
    """The scene's CRS and terrain, and where to report progress and problems."""

    def __init__(
        self,
        crs: QgsCoordinateReferenceSystem,
        terrain: Terrain,
        transform_context: QgsCoordinateTransformContext,
    ) -> None:
        self.crs = crs
        self.terrain = terrain
        self.transform_context = transform_context
        self._crs_key = (crs.toWkt(), *sorted(transform_context.coordinateOperations().items()))
        self.frames = LocalFrames(crs, transform_context)
        self.to_terrain = QgsCoordinateTransform(crs, terrain.crs, transform_context)
        # A DEM with no CRS lies where QGIS draws it: in the scene's.
        self.terrain_frames = LocalFrames(
            terrain.crs if terrain.crs.isValid() else crs, transform_context
        )
        self.span: QgsDateTimeRange | None = None  # the temporal controller's frame, if it is on
        self.probes: list[Probe] = []  # an effect adds its own, for the pointer
        self.memory: dict[str, Any] = {}  # the layer keeps it from one build to the next
        self.problems = FeatureProblems()
        self.feedback = QgsFeedback()

    @property
    def key(self) -> Hashable:
        """The scene's part of a cache key: its CRS, its datum transformations and its terrain."""
        return self._crs_key, self.terrain.key

    @property
    def when(self) -> QDateTime | None:
        return None if self.span is None else self.span.begin()

    def steps(self, count: int) -> Iterator[int]:
        """range(count), with progress. Raises Canceled once the work is no longer wanted."""
        for index in range(count):
            self.check_canceled()
            self.feedback.setProgress(100 * index // count)
            yield index

    def ground_m(self, points: Array) -> Array:
        """NaN where the terrain has no height."""
        return heights_at(self.terrain, self.to_terrain, points)

    def base_heights_m(self, points: Array) -> Array:
        """The heights of rows of x, y and z. Beyond the terrain, things stand at its offset."""
        ground_m = np.nan_to_num(self.ground_m(points[..., :2]), nan=self.terrain.offset_m)
        # Many files give every vertex a Z of 0 only because their format wants one.
        return np.where(np.nan_to_num(points[..., 2]) == 0, ground_m, points[..., 2])

    def terrain_extent(self) -> QgsRectangle | None:
        """In the scene's CRS. Flat ground has none."""
        from ..geo.rasters import extent_in_scene

        if not isinstance(self.terrain, GriddedTerrain):
            return None
        extent = extent_in_scene(self.terrain, self.crs, self.transform_context)
        return None if extent.isEmpty() else extent

    def units_per_metre(self, point: QgsPointXY) -> Array:
        """Along x and y."""
        to_metres = self.frames.jacobians(np.array([[point.x(), point.y()]]))[0]
        return np.asarray(1 / np.nan_to_num(np.linalg.norm(to_metres, axis=0), nan=1))

    def texel_m(self, sheet: SceneGrid) -> float:
        bounds = sheet.bounds
        return float(bounds.width() / sheet.shape[1] / self.units_per_metre(bounds.center())[0])

    def grown(self, box: QgsRectangle, metres: float) -> QgsRectangle:
        x, y = metres * self.units_per_metre(box.center())
        return QgsRectangle(
            box.xMinimum() - x, box.yMinimum() - y, box.xMaximum() + x, box.yMaximum() + y
        )

    def check_canceled(self) -> None:
        if self.feedback.isCanceled():
            raise Canceled

    def keep(self, fit: Array, problem: str, parts: Parts, column: Array) -> tuple[Parts, Array]:
        """The parts that are fit, and their rows of a column. The others are reported."""
        self.report(problem, parts.ids[~fit])
        return parts.where(fit), column[fit]

    def placed(self, parts: Parts, positions: Array) -> tuple[Parts, Array]:
        """The parts that lie in the CRS, and the matrices from map offsets to metres at each."""
        to_metres = self.frames.jacobians(positions)
        problem = tr("Left out: the position lies outside the map's CRS.")
        return self.keep(np.isfinite(to_metres.sum(axis=(1, 2))), problem, parts, to_metres)

    def report(self, problem: str, feature_ids: Array) -> None:
        for feature_id in feature_ids:
            self.problems.add(problem, feature_id)
