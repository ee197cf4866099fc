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

from ..arrays import Array
from ..geo.frames import LocalFrames
from ..geo.terrain import Terrain
from ..messages import FeatureProblems
from ..render.passes import Pass
from .parameters import Parameter


class Canceled(Exception):
    pass


@dataclass(frozen=True)
class Parts:
    """Single geometries in the scene's CRS, each with its feature's id and parameter values."""

    ids: Array
    geometries: Sequence[QgsGeometry]
    values: Mapping[str, Array]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, parameter: str) -> Array:
        return self.values[parameter]

    def where(self, keep: Array) -> Parts:
        return Parts(
            self.ids[keep],
            [self.geometries[index] for index in np.flatnonzero(keep)],
            {name: column[keep] for name, column in self.values.items()},
        )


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
        self.frames = LocalFrames(crs, context)
        self.to_terrain = QgsCoordinateTransform(crs, terrain.crs, context)
        # A DEM with no CRS lies where QGIS draws it: in the scene's.
        self.terrain_frames = LocalFrames(terrain.crs if terrain.crs.isValid() else crs, context)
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

    def report(self, problem: str, feature_ids: Array) -> None:
        for feature_id in feature_ids:
            self.problems.add(problem, feature_id)


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    geometry: Qgis.GeometryType
    parameters: tuple[Parameter, ...]
    passes: Callable[[Parts, Surroundings], list[Pass]]
    # Rows of (colour parameter, text). In the text, {name} stands for that parameter's value.
    legend: Callable[[Mapping[str, Any]], list[tuple[str, str]]]
    presets: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    reach: str = ""  # the parameter that says how many metres it extends beyond its features

    def suits(self, source: QgsVectorLayer) -> bool:
        return source.geometryType() in (self.geometry, Qgis.GeometryType.Unknown)
