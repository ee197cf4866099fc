"""What an effect declares, and what it is given to make its passes from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsFeedback,
    QgsGeometry,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime

from ..arrays import Array
from ..geo.frames import LocalFrames
from ..geo.terrain import Terrain
from ..messages import FeatureProblems
from ..render.passes import Pass
from .parameters import Parameter


class Canceled(Exception):
    pass


@dataclass(frozen=True)
class Table:
    name: str
    fields: list[str]
    rows: dict[int, list[Any]]  # by feature id


@dataclass(frozen=True)
class Parts:
    """Single geometries in the scene's CRS, each with its feature's id and parameter values."""

    ids: Array
    geometries: Sequence[QgsGeometry]
    values: Mapping[str, Array]
    # By parameter: a linked layer's Parts, Table or Terrain.
    linked: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, parameter: str) -> Array:
        return self.values[parameter]

    def where(self, keep: Array) -> Parts:
        return Parts(
            self.ids[keep],
            [self.geometries[index] for index in np.flatnonzero(keep)],
            {name: column[keep] for name, column in self.values.items()},
            self.linked,
        )

    def points(self) -> Array:
        """The x and y of point parts."""
        points = (part.constGet() for part in self.geometries)
        return np.array([(point.x(), point.y()) for point in points]).reshape(-1, 2)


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
        self.frames = LocalFrames(crs, context)
        self.to_terrain = QgsCoordinateTransform(crs, terrain.crs, context)
        # A DEM with no CRS lies where QGIS draws it: in the scene's.
        self.terrain_frames = LocalFrames(terrain.crs if terrain.crs.isValid() else crs, context)
        self.when: QDateTime | None = None  # the temporal controller's time, if it is on
        self.problems = FeatureProblems()
        self.feedback = QgsFeedback()

    def steps(self, count: int) -> Iterator[int]:
        """range(count), with progress. Raises Canceled once the work is no longer wanted."""
        for index in range(count):
            self.check_canceled()
            self.feedback.setProgress(100 * index // count)
            yield index

    def check_canceled(self) -> None:
        if self.feedback.isCanceled():
            raise Canceled

    def keep(self, fit: Array, problem: str, parts: Parts, column: Array) -> tuple[Parts, Array]:
        """The parts that are fit, and their rows of a column. The others are reported."""
        self.report(problem, parts.ids[~fit])
        return parts.where(fit), column[fit]

    def report(self, problem: str, feature_ids: Array) -> None:
        for feature_id in feature_ids:
            self.problems.add(problem, feature_id)


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    geometries: tuple[Qgis.GeometryType, ...]
    sections: Mapping[str, tuple[Parameter, ...]]  # by their headings in the form
    passes: Callable[[Parts, Surroundings], list[Pass]]
    # Rows of (colour or its parameter, text). In the text, {name} is that parameter's value.
    legend: Callable[[Mapping[str, Any]], list[tuple[str, str]]]
    presets: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    # How many metres it extends beyond a feature with these values.
    reach_m: Callable[[Mapping[str, Any]], float] | None = None
    layer_wide: tuple[str, ...] = ()  # the parameters that cannot be data-defined

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for section in self.sections.values() for parameter in section]

    def suits(self, source: QgsVectorLayer) -> bool:
        return source.geometryType() in (*self.geometries, Qgis.GeometryType.Unknown)
