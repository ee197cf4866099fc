"""Models drop sizes, fall speeds and the loss of sight in rain, snow and fog."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

SNOW_FALL_M_S = 1.0
RAIN_EXTINCTION_POWER = 0.63
SNOW_CM_PER_MM = 1.0  # fresh snow is ten times as deep as its water
KOSCHMIEDER = 2.996  # -ln of the 5% contrast that defines visibility
_DRY_DBZ, _HAIL_DBZ = 0.0, 60.0

# Gunn and Kinzer's terminal speeds in still air.
_DIAMETER_MM = (0.1, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 5.8)
_FALL_M_S = (0.27, 2.06, 4.03, 6.49, 8.06, 8.83, 9.09, 9.17)

# A flake is taken to be twice as wide as the drop that it melts to.
_FLAKE_AREA_RATIO = 4.0


def fall_speed_m_s(diameter_mm: Array) -> Array:
    return np.asarray(np.interp(diameter_mm, _DIAMETER_MM, _FALL_M_S))


def drop_diameter_mm(rain_mm_h: Array) -> Array:
    """Returns the median-volume diameter of the Marshall-Palmer distribution."""
    return 3.67 / 4.1 * np.power(rain_mm_h, 0.21)


def rain_from_reflectivity_mm_h(dbz: Array) -> Array:
    """Returns the rain rate by Marshall and Palmer's Z = 200 R^1.6.

    An echo too strong for rain is hail, and is capped.
    """
    rain_mm_h = (10 ** (np.minimum(dbz, _HAIL_DBZ) / 10) / 200) ** (1 / 1.6)
    return np.where(dbz < _DRY_DBZ, 0, rain_mm_h)


def fog_extinction_per_m(visibility_m: Array) -> Array:
    return KOSCHMIEDER / visibility_m


def precipitation_extinction_per_m(rain_mm_h: Array, snow_mm_h: Array) -> Array:
    """Returns twice the cross-section in a cubic metre, pi N0 / slope^3 for exponential sizes."""
    rain = 8000 / 4.1**3 * np.power(rain_mm_h, RAIN_EXTINCTION_POWER)  # Marshall-Palmer
    snow = 3800 / 2.55**3 * np.power(snow_mm_h, 0.57)  # Gunn-Marshall
    return np.asarray(np.pi * 1e-6 * (rain + _FLAKE_AREA_RATIO * snow))
