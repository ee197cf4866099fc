"""How wide and how far a camera sees, and the colours of its bands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np


def half_width(values: Mapping[str, Any]) -> Any:
    """The tangent of half the horizontal field of view, of one camera's values or of columns."""
    by_lens = values["sensor_mm"] / 2 / np.asarray(values["focal_mm"], float)
    return np.where(np.isnan(by_lens), np.tan(np.radians(values["fov_deg"]) / 2), by_lens)


def reach_m(values: Mapping[str, Any], least_px_m: float) -> Any:
    """To the corners of the plane at which the density falls to this."""
    across = half_width(values)
    corner = np.sqrt(1 + across**2 * (1 + (values["height_px"] / values["width_px"]) ** 2))
    return np.minimum(values["width_px"] / (2 * across) / least_px_m * corner, values["range_m"])


def band_colors(ramp: str, count: int) -> list[str]:
    colors = ramp.split(";") if ramp else ["#808080"]
    return [colors[round(place)] for place in np.linspace(0, len(colors) - 1, count)]
