"""What a study of radars or of cameras has found, as the report's pages need it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, NamedTuple

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsMapLayer,
    QgsPointXY,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QImage

from .pictures import Viewpoint

GAP_COLOR, ALONE_COLOR, SHARED_COLOR = "#d1495b", "#f7b538", "#3aa68b"
Legend = Sequence[tuple[str, str]]  # Each row is a colour and its label.
Rows = list[tuple[str, str]]  # Each row is a label and its value.


class Share(NamedTuple):
    """One class of a map, and how much of the study area it takes."""

    color: str
    label: str
    area_m2: float


class ShareMap(NamedTuple):
    """A map that divides the study area into classes."""

    title: str
    text: str
    layer: QgsMapLayer
    shares: Sequence[Share]


class Zone(NamedTuple):
    name: str
    area_m2: float
    covered_m2: Sequence[float]  # There is one for each of Findings.zone_columns.


@dataclass
class Sensor:
    """One radar or camera, and what its own page shows."""

    feature_id: int
    name: str
    position: QgsPointXY
    outline: QgsGeometry  # This is the ground that it is aimed at.
    covers_m2: float
    lost_m2: float  # No other sensor covers this much of it.
    values: Rows
    layer: QgsMapLayer | None = None
    legend: Legend = ()
    pictures: list[Path] = field(default_factory=list)
    # Each of these is to become a picture, on which its function then draws.
    views: Sequence[tuple[Viewpoint, Callable[[QImage], None]]] = ()
    caption: str = ""

    def title(self, number: int) -> str:
        """Returns its number in the report, and its name if it has more than its feature's id."""
        return str(number) if self.name == str(self.feature_id) else f"{number} · {self.name}"


@dataclass
class Findings:
    """The results for a whole network. Shapes are in `crs`."""

    crs: QgsCoordinateReferenceSystem
    area: QgsGeometry  # This is the study area, which all shares refer to.
    total_m2: float
    covered_m2: float
    sensors: list[Sensor]
    noun: str  # This is what one sensor is called.
    covered_means: str  # A sentence says when ground counts as covered.
    area_means: str
    maps: list[ShareMap]
    gap_layer: QgsMapLayer
    gaps: list[tuple[float, QgsGeometry]]  # Each has its area in m², and the largest comes first.
    spare_map: ShareMap  # It shows the ground that depends on a single sensor.
    method: list[str]
    ground: Rows
    zone_columns: Sequence[str] = ()
    zones: list[Zone] = field(default_factory=list)
    backdrop: list[QgsMapLayer] = field(default_factory=list)  # These lie under the classes.
    relief: QgsMapLayer | None = None  # It stands in for a base map.

    def extent(self) -> QgsRectangle:
        """Returns the rectangle around the study area and the sensors."""
        box = self.area.boundingBox()
        for sensor in self.sensors:
            box.include(sensor.position)
        return box
