"""Radar beams over a curved, refracting earth."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arrays import Array

EARTH_RADIUS_M = 6_371_000.0
STANDARD_K_FACTOR = 4 / 3


def curvature_per_m(k_factor: Any) -> Any:
    """Returns how far the effective earth falls below a level beam, per square of the range."""
    return 0.5 / (k_factor * EARTH_RADIUS_M)


def beam_rise_m(range_m: Array, elevation_deg: float, k_factor: float) -> Array:
    """Returns a beam's height above its antenna at a range along the ground."""
    slope = float(np.tan(np.radians(elevation_deg)))
    return np.asarray(range_m * (slope + range_m * curvature_per_m(k_factor)))


def elevation_deg(range_m: Array, rise_m: Array, k_factor: float) -> Array:
    """Returns the elevation of the beam that rises so far. It is the inverse of beam_rise_m()."""
    return np.degrees(np.arctan2(rise_m - np.square(range_m) * curvature_per_m(k_factor), range_m))


def blocked_share(above_centre_deg: Array, beam_width_deg: float) -> Array:
    """Returns the share of a round beam that lies below a level edge (Bech and others)."""
    u = np.clip(above_centre_deg / (beam_width_deg / 2), -1, 1)
    return np.clip((u * np.sqrt(1 - u * u) + np.arcsin(u)) / np.pi + 0.5, 0, 1)


def detection_range_m(
    power_kw: Any, gain_dbi: Any, wavelength_m: Any, cross_section_m2: Any, sensitivity_dbm: Any
) -> Any:
    """Returns the range by the radar equation, for an antenna that sends and receives."""
    ratio = 10 ** ((2 * gain_dbi - sensitivity_dbm + 60) / 10) * power_kw
    return (ratio * wavelength_m**2 * cross_section_m2 / (4 * np.pi) ** 3) ** 0.25


def sector_width_deg(from_deg: Array, to_deg: Array) -> Array:
    """Returns the clockwise angle between two bearings. Equal ones mean the whole circle."""
    return 360 - (from_deg - to_deg) % 360
