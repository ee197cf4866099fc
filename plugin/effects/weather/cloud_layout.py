"""Makes the texture that places clouds in the sky (see shaders/weather/cloud.glsl)."""

from __future__ import annotations

import functools

import numpy as np

from ...arrays import Array
from ...render.noise import fractal, worley
from ...render.passes import Texture

STORMS_PER_TILE = 8  # along each side
_TEXELS = 512
# Each octave of Worley noise has a number of cells across the tile, and a weight.
_LARGE_HEAPS = ((16, 0.6), (32, 0.3), (64, 0.1))
_SMALL_HEAPS = ((32, 0.6), (64, 0.3), (128, 0.08))
_CLUSTERING = 0.45  # Broad noise of this weight gathers heaps into fields with clear sky between.
_STORM_SCATTER = 0.6  # A storm strays from its place on a grid by this share of their spacing.


@functools.cache
def cloud_layout() -> Texture:
    """Returns a repeating texture of four channels.

    Red is highest in the middle of each heap, and takes all values equally often. Green and alpha
    are broad noise. Blue is the distance to the nearest storm, in the storms' spacing.
    """
    rng = np.random.default_rng(8)
    large, small = (
        _standard(worley(rng, (_TEXELS, _TEXELS), octaves))
        for octaves in (_LARGE_HEAPS, _SMALL_HEAPS)
    )
    size, fields, phase = (_broad(rng, peak) for peak in (3, 5, 4))
    # Heaps are large in some parts of the sky, and small in others.
    angle = np.pi / 2 * np.clip(2 * size - 0.5, 0, 1)
    heaps = large * np.sin(angle) + small * np.cos(angle) + _CLUSTERING * _standard(fields)
    even = heaps.ravel().argsort().argsort().reshape(heaps.shape) / heaps.size
    channels = np.stack([even, size, _storm_distances(rng), phase], axis=-1)
    return Texture(np.round(255 * np.clip(channels, 0, 1)).astype(np.uint8), repeats=True)


def _standard(field: Array) -> Array:
    return np.asarray((field - field.mean()) / field.std())


def _broad(rng: np.random.Generator, peak: int) -> Array:
    return fractal(rng, peak, 2.6, _TEXELS)


def _storm_distances(rng: np.random.Generator) -> Array:
    places = np.indices((STORMS_PER_TILE, STORMS_PER_TILE)).reshape(2, -1).T + 0.5
    places += _STORM_SCATTER * (rng.random(places.shape) - 0.5)
    axis, half = np.arange(_TEXELS) * STORMS_PER_TILE / _TEXELS, STORMS_PER_TILE / 2
    squared = np.full((_TEXELS, _TEXELS), np.inf, np.float32)
    for place in places:
        rows, columns = ((axis - place[:, None] + half) % STORMS_PER_TILE - half) ** 2
        np.minimum(squared, rows[:, None] + columns, out=squared)
    return np.asarray(np.sqrt(squared))
