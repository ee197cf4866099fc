"""Where a drawing's parts lie, for the pointer and for counting those in view."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from qgis.core import Qgis

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts


@dataclass(frozen=True)
class PartBounds:
    bounds: Array  # rows of west, south, east and north
    is_point: Array
    heights_m: Array  # of each point, and of the ground in the middle of anything else

    @classmethod
    def of(cls, parts: Parts, context: BuildContext, height_parameter: str) -> PartBounds:
        heights_m = context.base_heights_m(parts.geometries.centres())
        if height_parameter:
            heights_m += np.nan_to_num(parts[height_parameter])
        return cls(parts.geometries.boxes(), parts.are(Qgis.GeometryType.Point), heights_m)

    def centres(self) -> Array:
        return np.column_stack([(self.bounds[:, :2] + self.bounds[:, 2:]) / 2, self.heights_m])

    def radii(self) -> Array:
        return np.asarray(np.linalg.norm(self.bounds[:, 2:] - self.bounds[:, :2], axis=1) / 2)
