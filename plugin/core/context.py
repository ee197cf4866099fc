"""The build context, which tells an effect about the scene while its passes are built."""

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
from ..geo.frames import LocalFrames, transform_boxes
from ..geo.sampling import heights_at
from ..geo.terrain_base import GriddedTerrain, Job, Terrain
from ..messages import Canceled, FeatureProblems, tr
from .parts import Parts
from .pointer_lines import PointerLines

if TYPE_CHECKING:
    from ..geo.rasters import SceneGrid
    from .impact import Impact
    from .motion import Motion

# A probe takes x, y and the ground's height. It returns the feature there and its value in words.
Probe = Callable[[Array], Optional[tuple[int, str]]]
# A ray probe finds what is in the air. It takes the two ends of the pointer's ray, in that form.
RayProbe = Callable[[Array, Array], Optional[tuple[int, str]]]
# A click plot takes the feature that a probe found and the spot. It returns an SVG text to show.
ClickPlot = Callable[[int, Array], Optional[str]]


__all__ = ["BuildContext", "Canceled", "ClickPlot", "Probe", "RayProbe"]


class BuildContext:
    """Holds the scene's CRS, terrain and time, and takes a build's progress and problems."""

    def __init__(
        self,
        crs: QgsCoordinateReferenceSystem,
        terrain: Terrain,
        transform_context: QgsCoordinateTransformContext,
    ) -> None:
        self.crs = crs
        self.transform_context = transform_context
        self._crs_key = (crs.toWkt(), *sorted(transform_context.coordinateOperations().items()))
        self.frames = LocalFrames(crs, transform_context)
        self._use_terrain(terrain)
        self.span: QgsDateTimeRange | None = None  # This is the temporal controller's frame.
        self.probes: list[Probe] = []  # An effect adds its own, for the pointer.
        self.ray_probes: list[RayProbe] = []
        self.click_plots: list[ClickPlot] = []
        self.pointer_lines: list[PointerLines] = []  # These too.
        self.motion: Motion | None = None  # It is set for an effect that makes tracks.
        self.impact: Impact | None = None  # It is set by an effect that spreads over the ground.
        self.memory: dict[str, Any] = {}  # The layer keeps this from one build to the next.
        self.problems = FeatureProblems()
        self.feedback = QgsFeedback()

    def _use_terrain(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.to_terrain = QgsCoordinateTransform(self.crs, terrain.crs, self.transform_context)
        # A DEM with no CRS lies where QGIS draws it: in the scene's.
        self.terrain_frames = LocalFrames(
            terrain.crs if terrain.crs.isValid() else self.crs, self.transform_context
        )

    def fit_terrain(
        self, boxes: Array, is_analysis: bool = False, cell_m: float | None = None
    ) -> None:
        """Has a terrain of tiles choose its zoom and area for boxes (n, 4) in the scene's CRS."""
        if self.terrain.has_zooms:
            boxes = transform_boxes(self.to_terrain, boxes)
            self._use_terrain(self.terrain.fitted(Job(boxes, self.feedback, is_analysis, cell_m)))

    def boxes_in_reach(self, parts: Parts, margin_m: float | Array) -> Array:
        """Returns each part's bounding box with a margin, as west, south, east and north."""
        to_metres = self.frames.jacobians(parts.centres())
        with np.errstate(invalid="ignore"):
            margins = np.reshape(margin_m, (-1, 1)) / np.linalg.norm(to_metres, axis=1)
        return np.asarray(parts.geometries.boxes() + np.hstack([-margins, margins]))

    @property
    def key(self) -> Hashable:
        """The scene's part of a cache key: its CRS, its datum transformations and its terrain."""
        return self._crs_key, self.terrain.key

    @property
    def when(self) -> QDateTime | None:
        """The start of the temporal controller's frame, or None if that is off."""
        return None if self.span is None else self.span.begin()

    def steps(self, count: int) -> Iterator[int]:
        """Yields range(count) and reports progress. Raises Canceled if the build is canceled."""
        for index in range(count):
            self.check_canceled()
            self.feedback.setProgress(100 * index // count)
            yield index

    def ground_m(self, points: Array) -> Array:
        """Returns the terrain's height at each x and y, or NaN where it has none."""
        return heights_at(self.terrain, self.to_terrain, points)

    def base_heights_m(self, points: Array) -> Array:
        """Returns the Z of each row of x, y and z, or else the height of the ground there.

        Beyond the terrain, the ground lies at the terrain's offset.
        """
        ground_m = np.nan_to_num(self.ground_m(points[..., :2]), nan=self.terrain.offset_m)
        # Many files give every vertex a Z of 0 only because their format wants one.
        return np.where(np.nan_to_num(points[..., 2]) == 0, ground_m, points[..., 2])

    def terrain_extent(self) -> QgsRectangle | None:
        """Returns the terrain's extent in the scene's CRS, or None for flat ground."""
        from ..geo.rasters import extent_in_scene

        if not isinstance(self.terrain, GriddedTerrain):
            return None
        extent = extent_in_scene(self.terrain, self.crs, self.transform_context)
        return None if extent.isEmpty() else extent

    def units_per_metre(self, point: QgsPointXY) -> Array:
        """Returns how many map units make a metre at the point, along x and along y."""
        to_metres = self.frames.jacobians(np.array([[point.x(), point.y()]]))[0]
        return np.asarray(1 / np.nan_to_num(np.linalg.norm(to_metres, axis=0), nan=1))

    def texel_m(self, grid: SceneGrid) -> float:
        """Returns the width of one of the grid's cells in metres."""
        bounds = grid.bounds
        return float(bounds.width() / grid.shape[1] / self.units_per_metre(bounds.center())[0])

    def grown(self, box: QgsRectangle, metres: float) -> QgsRectangle:
        """Returns the box with a margin of this many metres."""
        x, y = metres * self.units_per_metre(box.center())
        return QgsRectangle(
            box.xMinimum() - x, box.yMinimum() - y, box.xMaximum() + x, box.yMaximum() + y
        )

    def check_canceled(self) -> None:
        if self.feedback.isCanceled():
            raise Canceled

    def keep(self, mask: Array, problem: str, parts: Parts, column: Array) -> tuple[Parts, Array]:
        """Returns the parts that a mask keeps, and their rows of a column. Reports the others."""
        self.report(problem, parts.ids[~mask])
        return parts.where(mask), column[mask]

    def placed(self, parts: Parts, positions: Array) -> tuple[Parts, Array]:
        """Returns the parts that lie in the CRS, and their matrices from map offsets to metres."""
        to_metres = self.frames.jacobians(positions)
        problem = tr("Left out: the position lies outside the map's CRS.")
        return self.keep(np.isfinite(to_metres.sum(axis=(1, 2))), problem, parts, to_metres)

    def report(self, problem: str, feature_ids: Array) -> None:
        """Warns the user of a problem with these features."""
        for feature_id in feature_ids:
            self.problems.add(problem, feature_id)
