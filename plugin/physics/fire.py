"""Flames, and the rise of their smoke."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

LEAST_WIND_M_S = 1.0  # Briggs's formulas divide by the wind
RADIATED = 0.15  # the share of a fire's heat that a satellite's radiative power measures
CONVECTED = 0.6
_BUOYANCY_PER_MW = 8.8  # g / (pi cp rho T), in m⁴/s³


def flame_length_m(intensity_kw_m: Array) -> Array:
    """Byram's."""
    return 0.0775 * np.power(intensity_kw_m, 0.46)


def intensity_kw_m(flame_m: Array) -> Array:
    return np.power(flame_m / 0.0775, 1 / 0.46)


def buoyancy_m4_s3(convected_mw: Array) -> Array:
    return _BUOYANCY_PER_MW * convected_mw


def rise_coefficient(buoyancy: Array, wind_m_s: Array) -> Array:
    """By Briggs, a plume has risen this times x^(2/3) at x metres downwind."""
    return np.asarray(1.6 * np.cbrt(buoyancy) / np.maximum(wind_m_s, LEAST_WIND_M_S))


def final_rise_m(buoyancy: Array, wind_m_s: Array) -> Array:
    """Briggs's, for neutral air."""
    rise = np.where(buoyancy < 55, 21.425 * buoyancy**0.75, 38.71 * buoyancy**0.6)
    return np.asarray(rise / np.maximum(wind_m_s, LEAST_WIND_M_S))
