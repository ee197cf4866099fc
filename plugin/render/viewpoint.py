"""Describes where a scene lies and what its camera sees (see shaders/lib/view.glsl)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .graph import Uniform
from .quality import Quality

_CULLING_MARGIN = 1.15  # Culling may trail a moving camera by a frame.


def split_floats(values: Array) -> tuple[Array, Array]:
    """Returns two float32 arrays whose sum holds the precision of a float64."""
    high = values.astype(np.float32)
    return high, (values - high).astype(np.float32)


def scene_uniforms(
    origin: tuple[float, float],
    units_per_height_m: float = 1.0,
    height_of_zero: float = 0.0,
) -> dict[str, Uniform]:
    """Returns the values of graph.SCENE_UNIFORMS for a scene with this origin on the map."""
    high, low = split_floats(np.array(origin))
    return {
        "pixelRatio": 1.0,
        "sceneOrigin": (*high.tolist(), *low.tolist()),
        "heightToScene": (units_per_height_m, height_of_zero),
        "uprightScale": units_per_height_m,
    }


@dataclass(frozen=True)
class View:
    """A camera in the scene's CRS, for passes that choose what to draw."""

    eye: Array  # x and y on the map, and z in scene units above a height of 0 m
    axes: Array  # rows: right, up and forward
    half_size: Array  # of the picture, at unit depth or, without perspective, at any
    rows: float  # of pixels
    perspective: bool
    units_per_height_m: float = 1.0
    stretch: float = 1.0  # at least the vertical exaggeration; it enlarges bounding spheres
    quality: Quality = Quality.HIGH

    def offsets(self, points: Array) -> Array:
        """Returns the vectors from the eye to rows of x, y and a height in metres."""
        return np.asarray(points * (1, 1, self.units_per_height_m) - self.eye)

    def sees(self, offsets: Array, radii: Array) -> Array:
        """Returns whether each sphere touches the picture."""
        along = offsets @ self.axes.T
        half = self.half_size * _CULLING_MARGIN
        if not self.perspective:
            return np.asarray((np.abs(along[:, :2]) <= half + radii[:, None]).all(axis=1))
        outside = (np.abs(along[:, :2]) - half * along[:, 2:]) / np.hypot(1, half)
        return np.asarray((outside <= radii[:, None]).all(axis=1))

    def pixel_size(self, distances: Array) -> Array:
        """Returns the width of one pixel at each distance, in scene units."""
        spread = distances if self.perspective else np.ones_like(distances)
        return np.asarray(2 * self.half_size[1] / self.rows * spread)


@dataclass(frozen=True)
class Instances:
    """The copies of a pass's vertices that one view draws."""

    rows: Array  # (n, 4), in drawing order; the shader reads each as `instance`
    distance: float = 0.0  # to the nearest; it orders the layers within a stage
    share: float = 1.0  # of the triangles, from the first


@dataclass(frozen=True)
class Boxes:
    """A culler that picks the boxes in view, from far to near. An instance's x is its index."""

    low: Array  # rows of x, y and a height in metres
    high: Array
    features: Array | None = None  # each box's index, if that is not its place here
    least_pixels: float = 0  # across; smaller boxes are left out
    most: tuple[int, ...] = ()  # by quality; the furthest are left out

    def visible(self, view: View) -> tuple[Array, Array]:
        """Returns the indices of the boxes in view, and their distances, which are 0 inside."""
        low, high = view.offsets(self.low), view.offsets(self.high)
        shown = np.flatnonzero(view.sees((low + high) / 2, np.linalg.norm(high - low, axis=1) / 2))
        low, high = low[shown], high[shown]
        distances = np.linalg.norm(np.maximum(np.maximum(low, -high), 0), axis=1)
        order = np.flatnonzero(
            (high - low).max(axis=1) >= self.least_pixels * view.pixel_size(distances)
        )
        middles = np.linalg.norm(low[order] + high[order], axis=1)
        order = order[np.lexsort((-middles, -distances[order]))]
        order = order[-self.most[view.quality] :] if self.most else order
        return shown[order], distances[order]

    def __call__(self, view: View) -> Instances:
        indices, distances = self.visible(view)
        indices = indices if self.features is None else self.features[indices]
        return Instances(np.repeat(indices[:, None], 4, axis=1), distances.min(initial=np.inf))
