"""Writes a camera coverage's schedule of cameras, and its table of privacy zones."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsPointXY, QgsProcessingUtils, QgsSpatialIndex

from ..core.context import BuildContext
from ..core.parts import Parts
from ..effects.shared.buildings import linked_obstacles
from ..messages import tr
from . import styles
from .algorithm import Run
from .fields import fields_of
from .tables import table_output

if TYPE_CHECKING:
    from ..coverage.camera import Camera

Polygons = Sequence[tuple[int, QgsGeometry]]  # Each has its feature's id.
_PRIVACY_CLASSES = ((0, "#2f9e5b", tr("Not seen")), (math.inf, "#e5323c", tr("Seen")))
_POSE_COLUMNS = ("height_m", "heading_deg", "tilt_deg", "pan_deg")


def band_name(px_m: float) -> str:
    """Returns a density as it stands in a field's name."""
    return f"{px_m:g}".replace(".", "_")


@dataclass
class CameraPlan:
    """The mounted cameras, each with its row of `parts`, and what the coverage found of them."""

    parts: Parts
    cameras: list[Camera]
    names: Mapping[int, str]
    bands_px_m: Sequence[float]
    face_m: float
    # For each feature's id, it holds the area that its camera covers, and that no other does.
    areas_m2: dict[int, list[float]] = field(default_factory=dict)
    # For each privacy zone's id, it holds the best density that each camera's feature gives it.
    intrusions: dict[int, dict[int, float]] = field(default_factory=dict)

    def check_privacy(
        self, zones: Polygons, buildings: Polygons, step_m: float, context: BuildContext
    ) -> None:
        """Finds the cameras that see something of each zone at the lowest band or better."""
        from .privacy import PrivacyZone

        reaches, houses = QgsSpatialIndex(), QgsSpatialIndex()
        for index, camera in enumerate(self.cameras):
            reaches.addFeature(index, camera.box_in_reach())
        for index, (_, building) in enumerate(buildings):
            houses.addFeature(index, building.boundingBox())
        obstacles = linked_obstacles(self.parts)
        for zone_id, shape in zones:
            seen, box = self.intrusions.setdefault(zone_id, {}), shape.boundingBox()
            near = [self.cameras[index] for index in sorted(reaches.intersects(box))]
            inside = [buildings[index][1] for index in houses.intersects(box)] if near else []
            zone = PrivacyZone(shape, inside, obstacles, context)
            for camera in near:
                context.check_canceled()
                best = zone.best_px_m(camera, self.face_m, step_m)
                if best >= max(self.bands_px_m[0], seen.get(camera.feature_id, 0)):
                    seen[camera.feature_id] = best

    def write_privacy(self, run: Run) -> None:
        """Writes each privacy zone with the cameras that see it."""
        zones = run.source("PRIVACY")
        own = fields_of(seen_by=int, cameras=str, best_px_m=float)
        fields = QgsProcessingUtils.combineFields(zones.fields(), own)
        styler = styles.graduated(fields[len(zones.fields())].name(), _PRIVACY_CLASSES)
        add_row = table_output(run, "INTRUDED", fields, zones.wkbType(), zones.sourceCrs(), styler)
        for feature in zones.getFeatures():
            seen = self.intrusions.get(feature.id())
            values: list[object] = [None] * len(own)  # It has no shape to test.
            if seen is not None:
                names = "; ".join(self.names[feature_id] for feature_id in seen)
                values = [len(seen), names, round(max(seen.values(), default=0), 1)]
            add_row([*feature.attributes(), *values], feature.geometry())

    def write_schedule(self, run: Run, context: BuildContext) -> None:
        """Writes a row for each direction of each camera, at its mounted position."""
        fields = fields_of(
            name=str,
            kind=str,
            **dict.fromkeys((*_POSE_COLUMNS, "fov_deg", "focal_mm"), float),
            **dict.fromkeys(("width_px", "height_px"), int),
            **{f"reach_{band_name(band)}": float for band in self.bands_px_m},
            covered_m2=float,
            lost_m2=float,
            privacy=int,
        )
        styler = styles.labelled("name")
        add_row = table_output(run, "SCHEDULE", fields, Qgis.WkbType.Point, context.crs, styler)
        for index, camera in enumerate(self.cameras):
            row = {name: column[index] for name, column in self.parts.values.items()}
            across, feature_id = camera.half_size[0], camera.feature_id
            numbers = [
                *(row[name] for name in _POSE_COLUMNS),
                *(2 * math.degrees(math.atan(across)), row["sensor_mm"] / 2 / across),
            ]
            reaches_m = np.minimum(camera.focal_px / np.array(self.bands_px_m), camera.range_m)
            zones = sum(feature_id in seen for seen in self.intrusions.values())
            add_row(
                [
                    *(self.names[feature_id], str(row["kind"]), *np.round(numbers, 2).tolist()),
                    *(round(row["width_px"]), round(row["height_px"])),
                    *np.round([*reaches_m, *self.areas_m2.get(feature_id, (0, 0))], 2).tolist(),
                    zones if run.has("PRIVACY") else None,
                ],
                QgsGeometry.fromPointXY(QgsPointXY(*camera.eye[:2])),
            )
