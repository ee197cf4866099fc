"""Finds the cameras that see into a privacy zone."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from qgis.core import QgsGeometry, QgsPoint

from ..arrays import Array, expand_counts
from ..core.context import BuildContext
from ..coverage.camera import Camera
from ..geo.obstacles import Obstacles
from ..geo.polygons import covered_share

_MOST_SPOTS = 256**2  # A zone that is larger within a camera's reach is tested at wider steps.
_WALL_STEP_M = 1.0
_BEFORE_WALL_M = 0.3  # A wall is tested this much nearer to the camera, so as not to hide itself.


class PrivacyZone:
    """A polygon, with the walls of the buildings that stand in it."""

    def __init__(
        self,
        shape: QgsGeometry,
        buildings: Sequence[QgsGeometry],
        obstacles: Obstacles,
        context: BuildContext,
    ) -> None:
        self._shape, self._context = shape, context
        own = [each for each in buildings if shape.contains(each.pointOnSurface())]
        self._walls = _wall_points(QgsGeometry.unaryUnion(own), obstacles, context) if own else None

    def best_px_m(self, camera: Camera, face_m: float, step_m: float) -> float:
        """Returns the best density that a camera gives the ground, a face or a wall in the zone."""
        spots = self._ground_points(camera, step_m)
        tested = [(spots, 0.0), (spots + np.array([0, 0, face_m]), 0.0)]
        if self._walls is not None:
            tested.append((self._walls, _BEFORE_WALL_M))
        best = 0.0
        for points, nearer_m in tested:
            offsets_m = (points[:, :2] - camera.eye[:2]) @ camera.to_metres.T @ (1, 1j)
            offsets_m -= nearer_m * np.exp(1j * np.angle(offsets_m))
            given = camera.density_px_m(offsets_m, points[:, 2] - camera.eye[2])
            best = max(best, float(given.max(initial=0)))
        return best

    def _ground_points(self, camera: Camera, step_m: float) -> Array:
        """Returns evenly spaced points of the zone's ground within the camera's reach."""
        box = self._shape.boundingBox().intersect(camera.box_in_reach())
        if box.isEmpty():
            return np.zeros((0, 3))
        size_m = np.linalg.norm(camera.to_metres, axis=0) * (box.width(), box.height())
        step_m = max(step_m, math.sqrt(size_m.prod() / _MOST_SPOTS))
        width, height = np.ceil(size_m / step_m).astype(int).tolist()
        shares = covered_share(self._shape, box, (height, width))
        rows, columns = np.nonzero((shares > 0) & (shares >= 0.99 * shares.max()))
        x = box.xMinimum() + (columns + 0.5) * box.width() / width
        y = box.yMinimum() + (rows + 0.5) * box.height() / height
        points = np.column_stack([x, y, self._context.ground_m(np.column_stack([x, y]))])
        return points[np.isfinite(points[:, 2])]


def _wall_points(buildings: QgsGeometry, obstacles: Obstacles, context: BuildContext) -> Array:
    """Returns points all over the walls of these buildings, from the ground to the roof."""
    box = buildings.boundingBox()
    unit = float(context.units_per_metre(box.center()).mean())
    box.grow(_BEFORE_WALL_M * unit)
    middles = obstacles.edges.mean(axis=1)[:, :2]
    low, high = (box.xMinimum(), box.yMinimum()), (box.xMaximum(), box.yMaximum())
    near = np.flatnonzero(((middles >= low) & (middles <= high)).all(axis=1))
    is_own = [buildings.distance(QgsGeometry(QgsPoint(*middles[i]))) < unit / 100 for i in near]
    starts, ends = np.moveaxis(obstacles.edges[near[np.array(is_own, bool)]], 1, 0)
    counts = _step_counts(np.linalg.norm((ends - starts)[:, :2], axis=1) / unit)
    edges, steps = expand_counts(counts)
    tops = starts[edges] + (ends - starts)[edges] * ((steps + 0.5) / counts[edges])[:, None]
    heights_m = np.nan_to_num(tops[:, 2] - context.ground_m(tops[:, :2]))
    owners, steps = expand_counts(_step_counts(heights_m))
    return np.asarray(tops[owners] - np.outer(steps + 0.5, (0, 0, _WALL_STEP_M)))


def _step_counts(lengths_m: Array) -> Array:
    return np.asarray(np.maximum(np.round(lengths_m / _WALL_STEP_M), 1).astype(int))
