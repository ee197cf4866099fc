"""Models a clear sky by scattering, and the light that an adapted eye sees under it.

Colours come from air, haze and ozone in a round atmosphere. Strengths follow curves chosen for the
look, because a screen cannot span the million to one between day and night.
"""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array

DEFAULT_AZIMUTH_DEG, DEFAULT_ELEVATION_DEG = 225.0, 40.0

_EARTH_KM, _TOP_KM, _EYE_KM = 6360.0, 90.0, 0.6
# These are per kilometre at the greatest density, in red, green and blue.
_AIR = np.array([5.8e-3, 13.6e-3, 33.1e-3])
_HAZE = np.array([7.0e-3, 7.5e-3, 8.2e-3])
_OZONE = np.array([2.2e-3, 2.3e-3, 0.15e-3])
_AIR_HEIGHT_KM, _HAZE_HEIGHT_KM, _OZONE_KM, _OZONE_HALF_WIDTH_KM = 8.0, 1.2, 25.0, 15.0
_HAZE_ASYMMETRY = 0.76
# The light that a column of air scatters comes back to it this strongly, and from this much nearer
# to the sun, as a sine. They stand in for all scattering after the first.
_RESCATTERED, _TWILIGHT_REACH = np.array([0.75, 1.05, 1.6]), 0.03
_LOWEST_SUN_DEG = -6.0  # Under this, the sky keeps its pattern and only dims.
_ROWS, _COLUMNS, _STEPS = 48, 32, 20
_HEIGHTS, _SINES = 48, 257  # These are the sides of the table of sunlight.
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])

# Strengths by the sun's elevation. From _FULL_DAY_DEG up, open and level ground gets 1 in all.
_FULL_DAY_DEG = 25.0
_ELEVATIONS_DEG = (-15, -10, -6, -3, -1, 0, 3, 8, 15, _FULL_DAY_DEG)
_AMBIENT = (0, 0.008, 0.036, 0.10, 0.15, 0.17, 0.20, 0.23, 0.26, 0.28)
_DIRECT = (0, 0, 0, 0, 0, 0.45, 1.25, 1.8, 1.9, 1.72)
_SKY = (0, 0.007, 0.03, 0.075, 0.115, 0.135, 0.19, 0.28, 0.36, 0.40)
# Clouds and the ground whiten the light in a shadow. They do so less under a low sun.
_AMBIENT_SATURATION = ((2, _FULL_DAY_DEG), (0.55, 0.28))
# The sky's colours are raised to this power, which makes a sunset as deep as the eye sees it.
_SKY_VIVIDNESS = ((3, _FULL_DAY_DEG), (1.4, 1.08))
_DARKNESS = ((-10, -4, 0, 10), (1, 0.7, 0.35, 0))
_MOON_RISES_DEG = (-2, -8)  # Between these elevations of the sun, the moon's light fades in.
_MOONLIGHT = np.array([0.10, 0.16, 0.29])
_STARLIGHT = np.array([0.016, 0.028, 0.064])
_NIGHT_ZENITH, _NIGHT_HORIZON = np.array([(0.0008, 0.0018, 0.006), (0.0045, 0.009, 0.021)])
_MOONLIT_SKY_GAIN = 1.3
_NEARBY_HAZE_ROW, _NEARBY_HAZE_GAIN = 32, 1.3
_SUN_TINT = np.array([1.0, 0.95, 0.86])


class Daylight(NamedTuple):
    """Linear colours, in which 1 is a white surface on open, level ground by day."""

    is_moonlit: bool  # If so, the direct light is the moon's.
    direct: Array  # on a surface that faces it
    ambient: Array  # from the whole sky, on level ground
    color: Array  # of the direct light, about 1 by day
    sky: Array  # by sky_axes()
    darkness: float  # 0 by day, and 1 at night

    @property
    def nearby_haze(self) -> Array:
        """The colour of a little air, which is that of the sky well above the horizon."""
        return np.asarray(_NEARBY_HAZE_GAIN * self.sky[_NEARBY_HAZE_ROW].mean(axis=0))


def sky_axes() -> tuple[Array, Array]:
    """Returns the sine of each row's elevation, and the cosine of each column's turn from the sun.

    Rows crowd toward the horizon, where the sky changes fastest.
    """
    return np.linspace(0, 1, _ROWS) ** 2, 1 - 2 * np.linspace(0, 1, _COLUMNS) ** 2


@functools.lru_cache(maxsize=16)
def daylight(sun_deg: float, moon_deg: float = -90.0, moon_lit_share: float = 0.0) -> Daylight:
    """Returns the light under a sun and a moon at these elevations."""
    sky = _scattered_light(max(sun_deg, _LOWEST_SUN_DEG))
    sines = sky_axes()[0]
    sky_mean = np.average(sky.mean(axis=1), axis=0, weights=sines**1.5)
    sun_color = _sun_color(sun_deg)
    sky_color = sky_mean ** np.interp(sun_deg, *_AMBIENT_SATURATION)
    ambient = _with_luminance(sky_color, _strength(_AMBIENT, sun_deg))
    direct = _with_luminance(sun_color, _strength(_DIRECT, sun_deg))
    # The eye balances a high sun to white, so that a map keeps its colours.
    balance = np.interp(sun_deg, (_FULL_DAY_DEG - 10, _FULL_DAY_DEG), (0, 1))
    direct += balance * ((1 - ambient) / _sine(max(sun_deg, _FULL_DAY_DEG)) - direct)

    night = float(np.interp(-sun_deg, np.negative(_MOON_RISES_DEG), (0, 1)))
    moon = night * moon_lit_share * float(np.interp(moon_deg, (0, 8), (0, 1)))
    glow = (1 - sines[:, None, None]) ** 5
    night_sky = _NIGHT_ZENITH + glow * (_NIGHT_HORIZON - _NIGHT_ZENITH)
    sky = _with_luminance(sky ** np.interp(sun_deg, *_SKY_VIVIDNESS), sky @ _LUMINANCE)
    sky = _exposed(sky * _strength(_SKY, sun_deg) / (sky_mean @ _LUMINANCE))
    is_moonlit = sun_deg < _MOON_RISES_DEG[0]
    if is_moonlit:
        direct = moon * _MOONLIGHT
    brightness = min(direct.max(), 1)
    return Daylight(
        is_moonlit,
        direct,
        ambient + night * _STARLIGHT,
        direct if is_moonlit else _SUN_TINT * sun_color / sun_color.max() * brightness,
        sky + night * night_sky * (1 + _MOONLIT_SKY_GAIN * moon),
        float(np.interp(sun_deg, *_DARKNESS)),
    )


def _strength(curve: tuple[float, ...], sun_deg: float) -> float:
    return float(np.interp(sun_deg, _ELEVATIONS_DEG, curve))


def _sine(angle_deg: float) -> float:
    return math.sin(math.radians(angle_deg))


def _with_luminance(color: Array, luminance: float | Array) -> Array:
    return np.asarray(color * np.expand_dims(luminance / (color @ _LUMINANCE), -1))


def _exposed(light: Array) -> Array:
    """Brings light under 1. A third is done by channel, so that the brightest parts turn pale."""
    most = light.max(axis=-1, keepdims=True) + 1e-12
    return np.asarray(-(np.expm1(-light) + 2 * light * np.expm1(-most) / most) / 3)


def _sun_color(sun_deg: float) -> Array:
    """Returns the sun's colour as it reaches a hilltop, where that of the default day is white."""
    hilltop_km, adaptation = np.array(0.9), 1.15
    passed, by_day = (
        _sunlight(hilltop_km, np.array(_sine(each)))
        for each in (max(sun_deg, 0), DEFAULT_ELEVATION_DEG)
    )
    return np.asarray((passed / by_day) ** adaptation)


def _densities(heights_km: Array) -> Array:
    """Returns the densities of air, haze and ozone, along a new last axis."""
    heights_km = np.maximum(heights_km, 0)
    ozone = np.maximum(1 - np.abs(heights_km - _OZONE_KM) / _OZONE_HALF_WIDTH_KM, 0)
    air, haze = np.exp(-heights_km / _AIR_HEIGHT_KM), np.exp(-heights_km / _HAZE_HEIGHT_KM)
    return np.stack([air, haze, ozone], axis=-1)


def _march(heights_km: Array, sines: Array, steps: int) -> tuple[Array, Array, Array]:
    """Returns the distances, lengths and heights of steps along rays that leave the atmosphere."""
    radii, sines = (_EARTH_KM + heights_km)[..., None], sines[..., None]
    to_top = np.sqrt((_EARTH_KM + _TOP_KM) ** 2 - radii**2 * (1 - sines**2)) - radii * sines
    ends = to_top * np.linspace(0, 1, steps + 1) ** 2
    middles = (ends[..., 1:] + ends[..., :-1]) / 2
    reached = np.sqrt(radii**2 + middles**2 + 2 * radii * middles * sines)
    return middles, np.diff(ends), reached - _EARTH_KM


@functools.cache
def _sunlight_table() -> Array:
    """Returns the share of sunlight that arrives, by the roots of the height and the sun's sine."""
    heights_km = _TOP_KM * np.linspace(0, 0.999, _HEIGHTS)[:, None] ** 2
    roots = np.linspace(-1, 1, _SINES)
    _, lengths, passed_km = _march(heights_km, roots * np.abs(roots), 2 * _STEPS)
    columns = np.einsum("...s,...sk->...k", lengths, _densities(passed_km))
    is_clear = passed_km.min(axis=-1, keepdims=True) >= 0
    return np.asarray(np.exp(-columns @ np.stack([_AIR, _HAZE, _OZONE])) * is_clear)


def _sunlight(heights_km: Array, sines: Array) -> Array:
    """Interpolates in that table."""
    rows = np.clip(np.sqrt(heights_km / _TOP_KM) * (_HEIGHTS - 1), 0, _HEIGHTS - 1.001)
    columns = (np.sign(sines) * np.sqrt(np.abs(sines)) + 1) / 2 * (_SINES - 1.001)
    row, column, table = rows.astype(int), columns.astype(int), _sunlight_table()
    up, across = (rows - row)[..., None], (columns - column)[..., None]
    lower, upper = (
        table[each, column] * (1 - across) + table[each, column + 1] * across
        for each in (row, row + 1)
    )
    return np.asarray(lower * (1 - up) + upper * up)


def _rescattered(sines: Array) -> Array:
    """Returns the even glow of light that has been scattered before, under a sun at each sine."""
    _, lengths, heights_km = _march(np.array(0.0), np.array(1.0), _STEPS)
    known = np.linspace(sines.min(), sines.max() + 1e-6, _COLUMNS)
    scattering = _densities(heights_km)[:, :1] * _AIR * lengths[:, None]
    column = (
        _sunlight(heights_km, np.minimum(known[:, None] + _TWILIGHT_REACH, 1)) * scattering
    ).sum(axis=1)
    glow = np.stack([np.interp(sines, known, each) for each in column.T], axis=-1)
    return np.asarray(glow * _RESCATTERED / (4 * np.pi))


def _scattered_light(sun_deg: float) -> Array:
    """Returns the sky's radiance, by sky_axes(), for a sun of strength 1."""
    sines, turns = sky_axes()
    distances, lengths, heights_km = _march(np.array(_EYE_KM), sines[:, None], _STEPS)
    sun_sine, sun_cosine = _sine(sun_deg), _sine(90 - sun_deg)
    cosines = np.outer(np.sqrt(1 - sines**2) * sun_cosine, turns) + sines[:, None] * sun_sine
    cosines = cosines[..., None]
    # The Earth's curve lifts the sun for air that lies toward it.
    local = ((_EARTH_KM + _EYE_KM) * sun_sine + distances * cosines) / (_EARTH_KM + heights_km)
    local = np.clip(local, -1, 1)

    amounts = _densities(heights_km) * lengths[..., None]
    depths = amounts @ np.stack([_AIR, _HAZE, _OZONE])
    seen = np.exp(depths - depths.cumsum(axis=-2)) * -np.expm1(-depths) / depths
    air, haze = amounts[..., :1] * _AIR, amounts[..., 1:2] * _HAZE
    g = _HAZE_ASYMMETRY
    rayleigh = 3 / (16 * np.pi) * (1 + cosines**2)
    henyey_greenstein = (1 - g**2) / (4 * np.pi * (1 + g**2 - 2 * g * cosines) ** 1.5)
    once = air * rayleigh[..., None] + haze * henyey_greenstein[..., None]
    scattered = once * _sunlight(heights_km, local) + (air + haze) * _rescattered(local)
    return np.asarray((seen * scattered).sum(axis=-2)) + 1e-12
