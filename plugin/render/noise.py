"""Makes the textures of tiling noise for shaders (see shaders/lib/noise.glsl)."""

from __future__ import annotations

import functools
import itertools

import numpy as np

from ..arrays import Array
from .passes import Texture

_TEXELS = 256
_VOXELS = 64
# Each octave of Worley noise has a number of cells across the tile, and a weight.
_FINE_OCTAVES = ((8, 0.62), (16, 0.26), (32, 0.12))
_COARSE_OCTAVES = ((4, 0.56), (8, 0.29), (16, 0.15))


def noise_textures() -> dict[str, Texture]:
    """Returns the textures that lib/noise.glsl reads, by their samplers' names."""
    return {"noiseTexture": _noise_2d(), "billowTexture": _noise_3d()}


@functools.cache
def _noise_2d() -> Texture:
    """Red places clouds, and takes all values equally often. The rest are ever finer noise."""
    rng = np.random.default_rng(3)
    broad, middle, fine, finest = (
        fractal(rng, *shape) for shape in ((2, 2.2), (6, 1.9), (16, 1.5), (40, 1.2))
    )
    layout = worley(rng, (_TEXELS,) * 2, _FINE_OCTAVES) + 0.55 * broad
    even = layout.ravel().argsort().argsort().reshape(layout.shape) / layout.size
    return _texture(np.stack([even, middle, fine, finest], axis=-1))


@functools.cache
def _noise_3d() -> Texture:
    """Stacks the slices of a volume. Green and alpha hold the next slice, to save a fetch."""
    rng = np.random.default_rng(4)
    billows, wisps = (
        worley(rng, (_VOXELS,) * 3, octaves) for octaves in (_COARSE_OCTAVES, _FINE_OCTAVES)
    )
    channels = [
        np.roll(0.5 + 0.17 * (field - field.mean()) / field.std(), -shift, axis=0)
        for field in (billows, wisps)
        for shift in (0, 1)
    ]
    slices = np.pad(np.stack(channels, axis=-1), ((0, 0), (1, 1), (0, 0), (0, 0)), mode="wrap")
    return _texture(slices.reshape(-1, _VOXELS, 4))


def _texture(values: Array) -> Texture:
    return Texture(np.round(255 * np.clip(values, 0, 1)).astype(np.uint8), repeats=True)


def fractal(rng: np.random.Generator, peak: int, falloff: float, side: int = _TEXELS) -> Array:
    """Returns noise that is strongest at `peak` cycles across the tile."""
    cycles = np.fft.fftfreq(side, 1 / side)
    number = np.hypot(*np.meshgrid(cycles, cycles))
    spectrum = np.minimum(number / peak, 1) / np.maximum(number / peak, 1) ** falloff
    field = np.fft.ifft2(spectrum * np.exp(2j * np.pi * rng.random(number.shape))).real
    return np.asarray(0.5 + 0.5 * np.tanh(0.45 * field / field.std()))


def worley(
    rng: np.random.Generator, shape: tuple[int, ...], octaves: tuple[tuple[int, float], ...]
) -> Array:
    """Returns Worley noise: octaves of a dome around one random point in each cell of a grid."""
    side, axes = shape[0], len(shape)
    total = np.zeros(shape)
    for across, weight in octaves:
        cell = side // across
        points = rng.random((axes, *(across,) * axes)) * cell  # from each cell's corner
        # Arrays have an axis for the cells along each direction, then one for a cell's texels.
        texels = np.indices((cell,) * axes, sparse=True)
        nearest = np.full((across,) * axes + (cell,) * axes, np.inf)
        for shift in itertools.product((-1, 0, 1), repeat=axes):
            neighbours = np.roll(points, shift, tuple(range(1, axes + 1)))
            squared = sum(
                (texel + step * cell - point.reshape(point.shape + (1,) * axes)) ** 2
                for texel, step, point in zip(texels, shift, neighbours)
            )
            np.minimum(nearest, squared, out=nearest)
        domes = np.maximum(1 - nearest / (0.8 * cell**2), 0)
        cells_then_texels = np.arange(2 * axes).reshape(2, -1).T.ravel()
        total += weight * domes.transpose(cells_then_texels).reshape(shape)
    return total
