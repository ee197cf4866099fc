"""Smooth noise for shaders."""

from __future__ import annotations

import functools

import numpy as np

from .passes import Texture

_TEXELS = 256
# Per channel: the cycles across the tile at which the noise is strongest, and how fast it falls.
_CHANNELS = ((5, 1.9), (8, 1.6), (16, 1.3), (24, 1.6))


@functools.cache
def noise_texture() -> Texture:
    """Four unrelated fractal noises that tile, from broad in red to fine in alpha, about 0.5."""
    cycles = np.fft.fftfreq(_TEXELS, 1 / _TEXELS)
    number = np.hypot(*np.meshgrid(cycles, cycles))
    random = np.random.default_rng(3)
    channels = []
    for peak, falloff in _CHANNELS:
        spectrum = np.minimum(number / peak, 1) / np.maximum(number / peak, 1) ** falloff
        field = np.fft.ifft2(spectrum * np.exp(2j * np.pi * random.random(number.shape))).real
        channels.append(0.5 + 0.5 * np.tanh(0.45 * field / field.std()))
    return Texture(np.round(255 * np.stack(channels, axis=-1)).astype(np.uint8), repeats=True)
