"""Works out how wide and how far a camera sees."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...arrays import Array


def half_width(values: Mapping[str, Any]) -> Any:
    """Returns the tangent of half the horizontal field of view, for one camera or for columns."""
    by_lens = values["sensor_mm"] / 2 / np.asarray(values["focal_mm"], float)
    return np.where(np.isnan(by_lens), np.tan(np.radians(values["fov_deg"]) / 2), by_lens)


def reach_m(values: Mapping[str, Any], least_px_m: float) -> Any:
    """Returns the distance to the corners of the plane at which the density falls to least_px_m."""
    across = half_width(values)
    corner = np.sqrt(1 + across**2 * (1 + (values["height_px"] / values["width_px"]) ** 2))
    return np.minimum(values["width_px"] / (2 * across) / least_px_m * corner, values["range_m"])


def frustum_corners(half_size: tuple[float, float], axes: Array) -> Array:
    """Returns the picture's four corners 1 m ahead of a camera, as rows of east, north and up."""
    across, up = half_size
    return np.asarray(np.array([(x * across, 1, y * up) for x in (-1, 1) for y in (-1, 1)]) @ axes)
