"""What an effect declares, and what it is given to make its passes from."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Callable, Optional

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsDateTimeRange,
    QgsFeedback,
    QgsGeometry,
    QgsMapLayer,
    QgsPointXY,
    QgsProperty,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime

from ..arrays import Array
from ..geo.frames import LocalFrames
from ..geo.sampling import heights_at
from ..geo.shapes import Shapes
from ..geo.terrain import GriddedTerrain, Terrain
from ..messages import FeatureProblems, tr
from .parameters import Choice, Field, Parameter

if TYPE_CHECKING:
    from ..geo.rasters import Sheet
    from ..render.graph import Stage
    from ..render.passes import Pass
    from ..sources.fields import FoundValue

OBJECT_FIELD = Field(
    "object_field",
    tr("Object field"),
    tr("Rows of a temporal layer that share its value, or else their geometry, are interpolated."),
    "",
)

AREA = Choice(
    "area",
    tr("Covers"),
    tr("The whole scene takes the first feature's values."),
    "features",
    (("features", tr("The features")), ("scene", tr("The whole scene"))),
)

# From a spot on the ground, as x, y and its height: the feature there, and its value in words.
Probe = Callable[[Array], Optional[tuple[int, str]]]
# Fixed values and overrides, by parameter.
Settings = tuple[dict[Parameter, Any], dict[Parameter, QgsProperty]]


class Canceled(Exception):
    pass


@dataclass(frozen=True)
class Parts:
    """Single geometries in the scene's CRS, each with its feature's id and parameter values."""

    ids: Array
    geometries: Shapes
    values: Mapping[str, Array]
    # By parameter: a linked layer's Table, Raster, RasterTerrain or Parts. A timed layer's
    # Parts have its Table under "table".
    linked: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, parameter: str) -> Array:
        return self.values[parameter]

    def blanks(self, parameter: str) -> Array:
        """Where its field or expression gave no usable value, so that the fixed one stands in."""
        return self.values.get(f"{parameter} is blank", np.zeros(len(self), bool))

    def where(self, keep: Array) -> Parts:
        """By a mask, or by indices."""
        is_mask = keep.dtype == bool
        if is_mask and keep.all():
            return self
        indices = np.flatnonzero(keep) if is_mask else keep
        return Parts(
            self.ids[keep],
            self.geometries.take(indices),
            {name: column[keep] for name, column in self.values.items()},
            self.linked,
        )

    def are(self, kind: Qgis.GeometryType) -> Array:
        return self.geometries.are(kind)

    def centres(self) -> Array:
        """The x and y of points, and of the middles of other parts' bounding boxes."""
        return self.geometries.centres()[:, :2]

    def bounds(self) -> QgsRectangle:
        boxes = self.geometries.boxes()
        return QgsRectangle(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    def with_geometries(self, shapes: Iterable[QgsGeometry]) -> Parts:
        return replace(self, geometries=Shapes(shapes))

    def with_values(self, **columns: Array) -> Parts:
        return replace(self, values={**self.values, **columns})


class Surroundings:
    """The scene's CRS and terrain, and where to report progress and problems."""

    def __init__(
        self,
        crs: QgsCoordinateReferenceSystem,
        terrain: Terrain,
        context: QgsCoordinateTransformContext,
    ) -> None:
        self.crs = crs
        self.terrain = terrain
        self.context = context
        self._crs_key = (crs.toWkt(), *sorted(context.coordinateOperations().items()))
        self.frames = LocalFrames(crs, context)
        self.to_terrain = QgsCoordinateTransform(crs, terrain.crs, context)
        # A DEM with no CRS lies where QGIS draws it: in the scene's.
        self.terrain_frames = LocalFrames(terrain.crs if terrain.crs.isValid() else crs, context)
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

    def standing_m(self, points: Array) -> Array:
        """The heights of rows of x, y and z. Beyond the terrain, things stand at its offset."""
        ground_m = np.nan_to_num(self.ground_m(points[..., :2]), nan=self.terrain.offset_m)
        # Many files give every vertex a Z of 0 only because their format wants one.
        return np.where(np.nan_to_num(points[..., 2]) == 0, ground_m, points[..., 2])

    def terrain_extent(self) -> QgsRectangle | None:
        """In the scene's CRS. Flat ground has none."""
        from ..geo.rasters import extent_in_scene

        if not isinstance(self.terrain, GriddedTerrain):
            return None
        extent = extent_in_scene(self.terrain, self.crs, self.context)
        return None if extent.isEmpty() else extent

    def units_per_metre(self, point: QgsPointXY) -> Array:
        """Along x and y."""
        to_metres = self.frames.jacobians(np.array([[point.x(), point.y()]]))[0]
        return np.asarray(1 / np.nan_to_num(np.linalg.norm(to_metres, axis=0), nan=1))

    def texel_m(self, sheet: Sheet) -> float:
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


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    manual_page: str
    geometries: tuple[Qgis.GeometryType, ...]
    sections: Mapping[str, tuple[Parameter, ...]]  # by their headings in the form
    passes: Callable[[Parts, Surroundings], list[Pass]]
    # Rows of (colour or its parameter, text). In the text, {name} is that parameter's value.
    # Besides the parameters' values, it is given the source layer as "source".
    legend: Callable[[Mapping[str, Any]], list[tuple[str, str]]]
    presets: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    # How many metres it extends beyond a feature with these values and this "geometry" type.
    reach_m: Callable[[Mapping[str, Any]], float] | None = None
    layer_wide: tuple[str, ...] = ()  # the parameters that cannot be data-defined
    stages: tuple[Stage, ...] = ()  # those that it adds to the frame graph, with their targets
    measured: tuple[str, ...] = ()  # the parameters that a result depends on; see preset_values()
    keeps_faces: bool = False  # see feature_parts()
    blends: bool = False  # whether a 3D view fades from one of its states to the next
    takes_rasters: bool = False  # as its source; it then gets one part, and linked["source"]
    # Further settings that the source layer itself supplies, such as a building's levels.
    source_values: Callable[[QgsVectorLayer], Settings] | None = None
    # Finds what a source's fields give, if it is a kind of table that the effect knows.
    find_fields: Callable[[QgsVectorLayer], Sequence[FoundValue]] | None = None
    # The first and last second that it follows, from its parameters' values (QgsProperty where
    # data-defined). In those, a link is its layer or None, and "source" is the source layer.
    time_span: Callable[[Mapping[str, Any]], tuple[float, float] | None] | None = None

    def with_time(self) -> Effect:
        """With the parameter that every effect has."""
        heading = tr("Time")
        sections = {**self.sections, heading: (*self.sections.get(heading, ()), OBJECT_FIELD)}
        return replace(self, sections=sections, layer_wide=(*self.layer_wide, OBJECT_FIELD.name))

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for section in self.sections.values() for parameter in section]

    def preset_values(self, preset: str) -> dict[str, Any]:
        """The preset's values, and defaults that undo the other presets.

        A measured value is never undone: it changes only if this preset names it. A preset that
        names one is for equipment, and undoes nothing at all.
        """
        own = self.presets[preset][1]
        if not own.keys().isdisjoint(self.measured):
            return dict(own)
        named = {name for _, values in self.presets.values() for name in values}
        undone = named - set(self.measured)
        defaults = {each.name: each.default for each in self.parameters if each.name in undone}
        return {**defaults, **own}

    def suits(self, source: QgsMapLayer | None) -> bool:
        if isinstance(source, QgsVectorLayer):
            return source.geometryType() in (*self.geometries, Qgis.GeometryType.Unknown)
        return self.takes_rasters and isinstance(source, QgsRasterLayer)
