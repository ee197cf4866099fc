"""Makes the tiling textures from which lib/flame.glsl and lib/puff.glsl draw their sprites."""

from __future__ import annotations

import functools

import numpy as np

from ...arrays import Array
from ...render.noise import fractal, worley
from ...render.passes import Texture

_DEVIATION = 0.17  # Each channel has this standard deviation about 0.5.
# Each octave of Worley noise has a number of cells across the tile, and a weight.
_FLAME_OCTAVES = ((8, 0.6), (16, 0.28), (32, 0.12))
_PUFF_OCTAVES = ((8, 0.64), (16, 0.26), (32, 0.1))


@functools.cache
def flame_texture() -> Texture:
    """Red and green are curl noise, blue is round holes, and alpha is fine noise."""
    rng = np.random.default_rng(11)
    potential = fractal(rng, 4, 3.3)
    across, up = _gradient(potential)
    holes = worley(rng, potential.shape, _FLAME_OCTAVES)
    return _texture(up, -across, holes, fractal(rng, 8, 2.0))


@functools.cache
def puff_texture() -> Texture:
    """Red is the height of round billows, green and blue are its slope, and alpha is wisps."""
    rng = np.random.default_rng(12)
    wisps = fractal(rng, 5, 2.1)
    billows = worley(rng, wisps.shape, _PUFF_OCTAVES)
    return _texture(billows, *_gradient(billows), wisps)


def _gradient(field: Array) -> list[Array]:
    """Returns a tiling field's slopes along its rows and then along its columns."""
    return [np.roll(field, -1, axis) - np.roll(field, 1, axis) for axis in (1, 0)]


def _texture(*fields: Array) -> Texture:
    channels = np.stack([0.5 + _DEVIATION * (f - f.mean()) / f.std() for f in fields], axis=-1)
    texels = np.round(255 * np.clip(channels, 0, 1)).astype(np.uint8)
    return Texture(texels, repeats=True, mipmaps=True)
