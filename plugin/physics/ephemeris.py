"""Finds the sun and the moon in the sky, as seen from the ground and without refraction.

The series are the leading terms of those in Meeus, Astronomical Algorithms, chapters 25 and 47.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array

_J2000_S = 946_728_000.0  # This is noon on 1 January 2000, in seconds since 1970.
_DAY_S, _CENTURY_DAYS = 86_400.0, 36_525.0
_DELTA_T_S = 69.2  # Dynamical time is this far ahead of UTC in the 2020s.
_EARTH_RADIUS_KM, _MOON_DISTANCE_KM = 6378.14, 385_000.56
# Each term has the multiples of the moon's elongation, the sun's anomaly, the moon's anomaly and
# its argument of latitude. Then come degrees of longitude, and kilometres of distance.
_MOON_TERMS = np.array(
    [
        (0, 0, 1, 0, 6.288774, -20905.4),
        (2, 0, -1, 0, 1.274027, -3699.1),
        (2, 0, 0, 0, 0.658314, -2956.0),
        (0, 0, 2, 0, 0.213618, -569.9),
        (0, 1, 0, 0, -0.185116, 48.9),
        (0, 0, 0, 2, -0.114332, -3.1),
        (2, 0, -2, 0, 0.058793, 246.2),
        (2, -1, -1, 0, 0.057066, -152.1),
        (2, 0, 1, 0, 0.053322, -170.7),
        (2, -1, 0, 0, 0.045758, -204.6),
        (0, 1, -1, 0, -0.040923, -129.6),
        (1, 0, 0, 0, -0.034720, 108.7),
        (0, 1, 1, 0, -0.030383, 104.8),
    ]
)
# These have the same multiples, and then degrees of latitude.
_MOON_LATITUDE_TERMS = np.array(
    [
        (0, 0, 0, 1, 5.128122),
        (0, 0, 1, 1, 0.280602),
        (0, 0, 1, -1, 0.277693),
        (2, 0, 0, -1, 0.173237),
        (2, 0, -1, 1, 0.055413),
        (2, 0, -1, -1, 0.046271),
        (2, 0, 0, 1, 0.032573),
    ]
)


class Heavens(NamedTuple):
    """Unit vectors along east, true north and up."""

    to_sun: Array
    to_moon: Array
    star_axes: Array  # Its rows are the axes of the celestial sphere; the last is the pole.

    def moon_lit_share(self) -> float:
        """Returns how much of the moon's disc is lit."""
        return float(1 - self.to_sun @ self.to_moon) / 2


def heavens(seconds: float, longitude_deg: float, latitude_deg: float) -> Heavens:
    """Returns the sky over a place, at a time in seconds since 1970."""
    days = (seconds - _J2000_S) / _DAY_S
    centuries = (days + _DELTA_T_S / _DAY_S) / _CENTURY_DAYS
    sidereal = math.radians(280.46061837 + 360.98564736629 * days + longitude_deg)
    star_axes = _star_axes(sidereal, math.radians(latitude_deg))
    tilt = math.radians(23.439291 - 0.0130042 * centuries)
    cos, sin = math.cos(tilt), math.sin(tilt)
    from_ecliptic = star_axes.T @ np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
    moon_km = from_ecliptic @ _moon_km(centuries) - (0, 0, _EARTH_RADIUS_KM)
    return Heavens(from_ecliptic @ _sun(centuries), moon_km / np.linalg.norm(moon_km), star_axes)


def direction(azimuth_deg: float, elevation_deg: float) -> Array:
    """Returns the unit vector along east, north and up, for a bearing and an elevation."""
    return _unit_vector(90 - azimuth_deg, elevation_deg)


def angles_deg(vector: Array) -> tuple[float, float]:
    """Returns a direction's bearing and elevation."""
    east, north, up = vector
    azimuth_deg = math.degrees(math.atan2(east, north)) % 360
    return azimuth_deg, math.degrees(math.atan2(up, math.hypot(east, north)))


def _unit_vector(longitude_deg: float, latitude_deg: float) -> Array:
    around, up = math.radians(longitude_deg), math.radians(latitude_deg)
    return np.array(
        [math.cos(up) * math.cos(around), math.cos(up) * math.sin(around), math.sin(up)]
    )


def _star_axes(sidereal: float, latitude: float) -> Array:
    east = np.array([-math.sin(sidereal), math.cos(sidereal), 0])
    up = _unit_vector(math.degrees(sidereal), math.degrees(latitude))
    return np.column_stack([east, np.cross(up, east), up])


def _sun_anomaly_deg(centuries: float) -> float:
    return 357.52911 + 35_999.05029 * centuries


def _sun(centuries: float) -> Array:
    """Returns the direction to the sun, on the axes of the ecliptic."""
    aberration_deg = 0.00569
    anomaly = math.radians(_sun_anomaly_deg(centuries))
    centre_deg = (1.914602 - 0.004817 * centuries) * math.sin(anomaly)
    centre_deg += 0.019993 * math.sin(2 * anomaly) + 0.000289 * math.sin(3 * anomaly)
    return _unit_vector(280.46646 + 36_000.76983 * centuries + centre_deg - aberration_deg, 0)


def _moon_km(centuries: float) -> Array:
    """Returns the moon's place from the Earth's centre, on the axes of the ecliptic."""
    arguments = np.radians(
        [
            297.8501921 + 445_267.1114034 * centuries,
            _sun_anomaly_deg(centuries),
            134.9633964 + 477_198.8675055 * centuries,
            93.2720950 + 483_202.0175233 * centuries,
        ]
    )
    phases = _MOON_TERMS[:, :4] @ arguments
    longitude_deg = 218.3164477 + 481_267.88123421 * centuries + _MOON_TERMS[:, 4] @ np.sin(phases)
    latitude_deg = _MOON_LATITUDE_TERMS[:, 4] @ np.sin(_MOON_LATITUDE_TERMS[:, :4] @ arguments)
    distance_km = _MOON_DISTANCE_KM + _MOON_TERMS[:, 5] @ np.cos(phases)
    return np.asarray(distance_km * _unit_vector(longitude_deg, latitude_deg))
