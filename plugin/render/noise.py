"""Smooth noise for shaders."""

from __future__ import annotations

import functools
import itertools

import numpy as np

from ..arrays import Array
from .passes import Texture

_TEXELS = 256
# Per channel: the cycles across the tile at which the noise is strongest, and how fast it falls.
_FRACTALS = ((4, 2.2), (8, 1.8), (16, 1.4))
# Per octave: the heaps across the tile, and their weight.
_HEAPS = ((11, 0.6), (24, 0.28), (53, 0.12))


@functools.cache
def noise_texture() -> Texture:
    """Noises that tile: fractal from broad in red to fine in blue, and round heaps in alpha."""
    random = np.random.default_rng(3)
    channels = [_fractal(random, *shape) for shape in _FRACTALS]
    channels.append(np.sum([weight * _heaps(random, across) for across, weight in _HEAPS], axis=0))
    return Texture(np.round(255 * np.stack(channels, axis=-1)).astype(np.uint8), repeats=True)


def _fractal(random: np.random.Generator, peak: int, falloff: float) -> Array:
    cycles = np.fft.fftfreq(_TEXELS, 1 / _TEXELS)
    number = np.hypot(*np.meshgrid(cycles, cycles))
    spectrum = np.minimum(number / peak, 1) / np.maximum(number / peak, 1) ** falloff
    field = np.fft.ifft2(spectrum * np.exp(2j * np.pi * random.random(number.shape))).real
    return np.asarray(0.5 + 0.5 * np.tanh(0.45 * field / field.std()))


def _heaps(random: np.random.Generator, across: int) -> Array:
    """A dome around one random point in each cell of a grid (Worley's noise)."""
    points = random.random((across, across, 2))
    position = np.indices((_TEXELS, _TEXELS)).transpose(1, 2, 0) * across / _TEXELS
    nearest = np.ones((_TEXELS, _TEXELS))
    for step in itertools.product((-1, 0, 1), repeat=2):
        cell = position.astype(int) + step
        centre = cell + points[cell[..., 0] % across, cell[..., 1] % across]
        nearest = np.minimum(nearest, np.square(centre - position).sum(axis=-1) / 0.7)
    return 1 - nearest
