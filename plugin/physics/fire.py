"""Models flames and the rise of their smoke."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

LEAST_WIND_M_S = 1.0  # Briggs's formulas divide by the wind.
RADIATED = 0.15  # the share of a fire's heat that a satellite's radiative power measures
CONVECTED = 0.6  # the share of a fire's heat that lifts its plume
_BYRAM_FACTOR, _BYRAM_POWER = 0.0775, 0.46
_BUOYANCY_PER_MW = 8.8  # g / (pi cp rho T), in m⁴/s³


def flame_length_m(intensity_kw_m: Array) -> Array:
    """Returns the flame length by Byram's formula."""
    return _BYRAM_FACTOR * np.power(intensity_kw_m, _BYRAM_POWER)


def intensity_kw_m(flame_m: Array) -> Array:
    """Returns the fireline intensity. It is the inverse of flame_length_m()."""
    return np.power(flame_m / _BYRAM_FACTOR, 1 / _BYRAM_POWER)


def buoyancy_m4_s3(convected_mw: Array) -> Array:
    """Returns Briggs's buoyancy flux."""
    return _BUOYANCY_PER_MW * convected_mw


def rise_coefficient(buoyancy: Array, wind_m_s: Array) -> Array:
    """Returns c in Briggs's formula, by which a plume has risen c x^(2/3) at x metres downwind."""
    return np.asarray(1.6 * np.cbrt(buoyancy) / np.maximum(wind_m_s, LEAST_WIND_M_S))


def final_rise_m(buoyancy: Array, wind_m_s: Array) -> Array:
    """Returns a plume's final rise in neutral air, by Briggs's formulas."""
    rise = np.where(buoyancy < 55, 21.425 * buoyancy**0.75, 38.71 * buoyancy**0.6)
    return np.asarray(rise / np.maximum(wind_m_s, LEAST_WIND_M_S))
