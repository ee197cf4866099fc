"""Models the colours of a clear sky in linear light, as an adapted eye sees them."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

DEFAULT_AZIMUTH_DEG, DEFAULT_ELEVATION_DEG = 225.0, 40.0
_OPTICAL_DEPTH = np.array([0.05, 0.10, 0.21])  # of air, straight up, in red, green and blue
_NOON = np.array([(1.0, 0.93, 0.80), (0.13, 0.29, 0.66), (0.62, 0.74, 0.88)])
_REDDENING = np.array([[0.8], [0.05], [0.22]])


def sky_colors(sine_of_sun: float) -> Array:
    """Returns the colours of the sun, the zenith and the horizon. A low sun loses its blue."""
    air_mass = 1.04 / (max(sine_of_sun, 0) + 0.04 * np.exp(-8 * max(sine_of_sun, 0)))
    passed = np.exp(-(_OPTICAL_DEPTH - _OPTICAL_DEPTH[0]) * max(air_mass - 1.14, 0))
    brightness = np.interp(sine_of_sun, (-0.2, 0, 0.35), (0.04, 0.55, 1))
    return np.asarray(_NOON * passed**_REDDENING * brightness)
