"""Models wind waves."""

from __future__ import annotations

import numpy as np

from ..arrays import Array

GRAVITY_M_S2 = 9.81
WATER_REFRACTIVE_INDEX = 1.333
WATER_REFLECTANCE = ((WATER_REFRACTIVE_INDEX - 1) / (WATER_REFRACTIVE_INDEX + 1)) ** 2
_FULLY_GROWN_HEIGHT = 0.243  # g Hs / U^2 (Pierson-Moskowitz)
_HEIGHT_GROWTH, _PERIOD_GROWTH = 0.0016, 0.286  # the coefficients of JONSWAP's growth laws


def _growing_fetch_m(wind_m_s: Array, fetch_m: Array) -> Array:
    """Returns the fetch, cut to the length at which the sea is fully grown."""
    return np.asarray(
        np.minimum(fetch_m, (_FULLY_GROWN_HEIGHT / _HEIGHT_GROWTH * wind_m_s) ** 2 / GRAVITY_M_S2)
    )


def peak_period_s(wind_m_s: Array, fetch_m: Array) -> Array:
    """Returns the fetch-limited peak period, by JONSWAP."""
    return np.asarray(
        _PERIOD_GROWTH * np.cbrt(wind_m_s * _growing_fetch_m(wind_m_s, fetch_m) / GRAVITY_M_S2**2)
    )


def significant_height_m(wind_m_s: Array, fetch_m: Array) -> Array:
    """Returns the fetch-limited significant wave height, by JONSWAP."""
    return np.asarray(
        _HEIGHT_GROWTH * wind_m_s * np.sqrt(_growing_fetch_m(wind_m_s, fetch_m) / GRAVITY_M_S2)
    )


def shortest_period_s(height_m: Array) -> Array:
    """Returns the period of a young wind sea, whose waves are 25 times as long as high."""
    return np.asarray(np.sqrt(2 * np.pi * 25 * height_m / GRAVITY_M_S2))


def wavelength_m(period_s: Array, depth_m: Array) -> Array:
    """Solves omega^2 = g k tanh(k h) by Newton's method."""
    deep = np.square(2 * np.pi / period_s) / GRAVITY_M_S2 * depth_m
    kh = deep / np.sqrt(np.tanh(deep))
    for _ in range(3):
        kh = kh - (kh * np.tanh(kh) - deep) / (np.tanh(kh) + kh * (1 - np.tanh(kh) ** 2))
    return np.asarray(2 * np.pi * depth_m / kh)


def whitecap_share(wind_m_s: Array) -> Array:
    """Returns the share of the sea that is white, by Monahan and O'Muircheartaigh's fit."""
    return np.asarray(np.minimum(3.84e-6 * wind_m_s**3.41, 0.3))


def mean_square_slope(wind_m_s: Array) -> Array:
    """Returns the mean square slope of a clean sea surface, by Cox and Munk's fit."""
    return 0.003 + 0.00512 * wind_m_s


def octave_slopes(texels: int, waves_across: int, seed: int) -> Array:
    """Makes one octave of a random sea that travels along +x, as a square that tiles.

    Returns complex slopes (texels, texels, 2) with a root mean square of 1. Their real part after
    multiplying by exp(-i omega t) is the surface's slope at time t.
    """
    cycles = np.fft.fftfreq(texels, 1 / texels)
    along, across = np.meshgrid(cycles, cycles)
    number = np.maximum(np.hypot(along, across), 1e-6)
    band = np.exp(-np.square(np.log2(number / waves_across) / 0.62))
    spreading = np.clip(along / number, 0, None) ** 2
    phase = np.exp(2j * np.pi * np.random.default_rng(seed).random((texels, texels)))
    spectrum = band * spreading * phase / number
    slopes = np.stack([np.fft.ifft2(1j * k * spectrum) for k in (along, across)], axis=-1)
    return np.asarray(slopes / np.sqrt(np.square(slopes.real).sum(axis=-1).mean()))
