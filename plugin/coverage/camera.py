"""One camera, and the pixel density that it gives to points around it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from qgis.core import QgsRectangle

from ..arrays import Array, inverse
from ..physics.skyline import Skyline

# Far from the eye, the rounding of a slope must not hide flat ground.
CLEARANCE_M = 0.02


@dataclass(frozen=True, eq=False)
class Camera:
    """A placed camera, with the skyline that limits its view."""

    feature_id: int
    eye: Array  # x, y and a height in metres
    to_metres: Array
    axes: Array  # rows: right, forward and up, in the middle of its sweep
    heading: float  # in radians, like the pan
    pan: float
    half_size: tuple[float, float]  # the tangents of half its fields of view
    focal_px: float
    range_m: float
    skyline: Skyline
    is_indoors: bool
    faces_wall: bool

    @property
    def nbytes(self) -> int:
        return self.skyline.nbytes

    def box_in_reach(self) -> QgsRectangle:
        """Returns the rectangle on the map that holds all that it can see."""
        reach = self.skyline.reach_m * np.linalg.norm(inverse(self.to_metres), axis=1)
        return QgsRectangle(*(self.eye[:2] - reach), *(self.eye[:2] + reach))

    def density_px_m(self, offsets_m: Array, above_m: Array) -> Array:
        """Returns the pixels per metre at each point, or 0 where the camera cannot see it.

        Points are given as offsets east + i north, and heights above the eye.

        A sweeping camera counts as it is when it has turned toward the point.
        """
        distance_m = np.abs(offsets_m)
        seen = above_m + CLEARANCE_M >= self.skyline.slope(offsets_m) * distance_m
        seen &= not self.is_indoors  # The walls inside a building are not known.
        if self.pan:
            bearing = np.arctan2(offsets_m.real, offsets_m.imag)
            aside = (bearing - self.heading + np.pi) % (2 * np.pi) - np.pi
            offsets_m = offsets_m * np.exp(1j * np.clip(aside, -self.pan / 2, self.pan / 2))
        right, depth, up = (
            a[0] * offsets_m.real + a[1] * offsets_m.imag + a[2] * above_m for a in self.axes
        )
        seen &= (np.abs(right) < self.half_size[0] * depth) & (
            np.abs(up) < self.half_size[1] * depth
        )
        seen &= (np.hypot(distance_m, above_m) <= self.range_m) & (
            distance_m < self.skyline.reach_m
        )
        return np.where(seen, self.focal_px / np.maximum(depth, 1e-3), 0)
