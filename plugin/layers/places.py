"""Where a drawing's parts lie, for the pointer and for counting those in view."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from qgis.core import Qgis

from ..arrays import Array
from ..effects.effect import Parts, Surroundings


@dataclass(frozen=True)
class Places:
    bounds: Array  # rows of west, south, east and north
    is_point: Array
    heights_m: Array  # of each point, and of the ground in the middle of anything else

    @classmethod
    def of(cls, parts: Parts, around: Surroundings) -> Places:
        rows = np.empty((len(parts), 6))
        for row, shape in zip(rows, parts.geometries):
            box, is_point = shape.boundingBox(), shape.type() == Qgis.GeometryType.Point
            z_m = shape.constGet().z() if is_point else 0
            row[:] = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum(), z_m, is_point
        heights_m = around.standing_m(
            np.column_stack([(rows[:, :2] + rows[:, 2:4]) / 2, rows[:, 4]])
        )
        for name in {"height_m", "mast_m"} & parts.values.keys():
            heights_m += np.nan_to_num(parts[name])
        return cls(rows[:, :4], rows[:, 5] > 0, heights_m)

    def centres(self) -> Array:
        return np.column_stack([(self.bounds[:, :2] + self.bounds[:, 2:]) / 2, self.heights_m])

    def radii(self) -> Array:
        return np.asarray(np.linalg.norm(self.bounds[:, 2:] - self.bounds[:, :2], axis=1) / 2)
