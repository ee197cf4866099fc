"""Keeps where a drawing's parts lie, for the pointer and for counting those in view."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from qgis.core import Qgis

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts


@dataclass(frozen=True)
class PartBounds:
    """The bounding box and the height of each part."""

    bounds: Array  # Each row has west, south, east and north.
    is_point: Array
    heights_m: Array  # A line or a polygon has the height of the ground at its middle.

    @classmethod
    def of(cls, parts: Parts, context: BuildContext, height_parameter: str) -> PartBounds:
        """Measures the parts. The named parameter, if any, lifts each above its base."""
        heights_m = context.base_heights_m(parts.geometries.centres())
        if height_parameter:
            heights_m += np.nan_to_num(parts[height_parameter])
        return cls(parts.geometries.boxes(), parts.has_type(Qgis.GeometryType.Point), heights_m)

    def centres(self) -> Array:
        """Returns rows of x, y and a height in metres."""
        return np.column_stack([(self.bounds[:, :2] + self.bounds[:, 2:]) / 2, self.heights_m])

    def radii(self) -> Array:
        """Returns half the diagonal of each box, in map units."""
        return np.asarray(np.linalg.norm(self.bounds[:, 2:] - self.bounds[:, :2], axis=1) / 2)
