"""What an antenna sees along rays over a curved, refracting earth."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

EARTH_RADIUS_M = 6_371_000.0
STANDARD_K_FACTOR = 4 / 3


def earth_drop_m(range_m: Array, k_factor: float = STANDARD_K_FACTOR) -> Array:
    """How far the effective earth has fallen below a level beam."""
    return np.square(range_m) / (2 * k_factor * EARTH_RADIUS_M)


def shadow_height_m(
    ground_m: Array, range_m: Array, antenna_m: float, k_factor: float = STANDARD_K_FACTOR
) -> Array:
    """How high above each ground sample the shadow of all nearer ground reaches.

    Each row of ground_m is a ray, sampled at the rising, positive distances range_m. The result
    is zero or less where the ground is seen. Voids (NaN) cast no shadow and stay NaN.
    """
    slope = (ground_m - (antenna_m + earth_drop_m(range_m, k_factor))) / range_m
    horizon = np.full_like(slope, -np.inf)
    horizon[..., 1:] = slope[..., :-1]
    np.fmax.accumulate(horizon, axis=-1, out=horizon)
    shadow: Array = (horizon - slope) * range_m
    return shadow
