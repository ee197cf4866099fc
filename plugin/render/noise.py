"""Smooth noise for shaders (see shaders/lib/noise.glsl)."""

from __future__ import annotations

import functools

import numpy as np

from ..arrays import Array
from .passes import Texture

_TEXELS = 256
_VOXELS = 64
# Per octave: the heaps across the tile, and their weight.
_HEAPS = ((8, 0.62), (16, 0.26), (32, 0.12))
_BILLOWS = ((4, 0.56), (8, 0.29), (16, 0.15))


def noise_textures() -> dict[str, Texture]:
    return {"noiseTexture": _flat(), "billowTexture": _solid()}


@functools.cache
def _flat() -> Texture:
    """Red is clouds' layout, and takes all values equally often. Green to alpha grow finer."""
    chance = np.random.default_rng(3)
    broad, middle, fine, finest = (
        _fractal(chance, *shape) for shape in ((2, 2.2), (6, 1.9), (16, 1.5), (40, 1.2))
    )
    layout = _heaps(chance, (_TEXELS,) * 2, _HEAPS) + 0.55 * broad
    even = layout.ravel().argsort().argsort().reshape(layout.shape) / layout.size
    return _texture(np.stack([even, middle, fine, finest], axis=-1))


@functools.cache
def _solid() -> Texture:
    """Slices one above the other, each with the next in green and alpha, for one fetch."""
    chance = np.random.default_rng(4)
    billows, wisps = (_heaps(chance, (_VOXELS,) * 3, octaves) for octaves in (_BILLOWS, _HEAPS))
    channels = [
        np.roll(0.5 + 0.17 * (field - field.mean()) / field.std(), -shift, axis=0)
        for field in (billows, wisps)
        for shift in (0, 1)
    ]
    slices = np.pad(np.stack(channels, axis=-1), ((0, 0), (1, 1), (0, 0), (0, 0)), mode="wrap")
    return _texture(slices.reshape(-1, _VOXELS, 4))


def _texture(values: Array) -> Texture:
    return Texture(np.round(255 * np.clip(values, 0, 1)).astype(np.uint8), repeats=True)


def _fractal(chance: np.random.Generator, peak: int, falloff: float) -> Array:
    """Strongest at `peak` cycles across the tile."""
    cycles = np.fft.fftfreq(_TEXELS, 1 / _TEXELS)
    number = np.hypot(*np.meshgrid(cycles, cycles))
    spectrum = np.minimum(number / peak, 1) / np.maximum(number / peak, 1) ** falloff
    field = np.fft.ifft2(spectrum * np.exp(2j * np.pi * chance.random(number.shape))).real
    return np.asarray(0.5 + 0.5 * np.tanh(0.45 * field / field.std()))


def _heaps(
    chance: np.random.Generator, shape: tuple[int, ...], octaves: tuple[tuple[int, float], ...]
) -> Array:
    """Octaves of a dome around one random point in each cell of a grid (Worley's noise)."""
    side, axes = shape[0], len(shape)
    total = np.zeros(shape)
    for across, weight in octaves:
        cell = side // across
        offsets = np.indices((2 * cell + 1,) * axes).reshape(axes, -1) - cell
        corners = np.indices((across,) * axes).reshape(axes, -1, 1)
        centres = (corners + chance.random(corners.shape)) * cell
        places = np.round(centres).astype(int) + offsets[:, None]
        domes = 1 - np.square(places - centres).sum(axis=0) / (0.8 * cell**2)
        octave = np.zeros(side**axes)
        rising = np.flatnonzero(domes > 0)
        rising = rising[np.argsort(domes.ravel()[rising])]  # so that the highest is written last
        octave[np.ravel_multi_index(places % side, shape).ravel()[rising]] = domes.ravel()[rising]
        total += weight * octave.reshape(shape)
    return total
