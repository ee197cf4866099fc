"""Makes the repeating textures of the water's surface (see shaders/water/tiles.glsl)."""

from __future__ import annotations

import functools

import numpy as np
from qgis.PyQt.QtCore import QSize

from ...arrays import Array
from ...images import read_picture, rgba
from ...messages import tr
from ...physics import waves
from ...render.noise import worley
from ...render.passes import Texture

WAVES_PER_TEXTURE = 32
_TEXELS = 512
_SLOPE_RANGE = 7.0  # A texture holds slopes from minus to plus half of this.
_FOAM_HOLES = ((16, 0.28), (32, 0.34), (64, 0.38))  # Each is a number across, and a weight.


def texture_defines() -> dict[str, object]:
    """Returns what the shaders need to know about these textures."""
    return {
        "WAVES_PER_TEXTURE": float(WAVES_PER_TEXTURE),
        "WAVE_TEXELS": _TEXELS,
        "PATTERN_TEXELS": _TEXELS,
        "SLOPE_RANGE": _SLOPE_RANGE,
        "DOWNWIND_SLOPE": round(float(_slopes()[..., 0].real.std()), 3),
    }


@functools.cache
def _slopes() -> Array:
    return waves.octave_slopes(_TEXELS, WAVES_PER_TEXTURE, seed=1).astype(np.complex64)


@functools.cache
def wave_texture(exact: bool = False) -> Texture:
    """Returns one band of a sea's slopes. Bytes are quicker to read, but too coarse for a mesh."""
    channels = np.concatenate([_slopes().real, _slopes().imag], axis=-1) / _SLOPE_RANGE + 0.5
    return Texture(channels.astype(np.float16), repeats=True) if exact else _as_bytes(channels)


def normal_map(path: str) -> Texture:
    """Returns the user's picture of normals."""
    image = read_picture(tr("Normal map"), path)
    return Texture(rgba(image, QSize(_TEXELS, _TEXELS))[::-1], repeats=True)


@functools.cache
def pattern_texture() -> Texture:
    """Returns gusts, slicks, the lace of foam and plumes of silt. The wind blows along x."""
    rng = np.random.default_rng(5)
    gusts = _swirled(_noise(rng, 4, 1.45, stretch=2.6), rng, 3.5)
    # Slicks are the winding lines along which a smooth field passes through zero.
    winding = _swirled(_noise(rng, 3, 2.3, stretch=2.5), rng, 9)
    slicks = np.exp(-np.square(winding / 0.22)) * np.clip(0.3 + 0.8 * _noise(rng, 3, 1.7), 0, 1)
    # Thin foam is threads, which widen until only round holes are left between them.
    threads = np.minimum(np.abs(_noise(rng, 14, 3)), 0.1 + np.abs(_noise(rng, 36, 3)))
    holes = worley(rng, (_TEXELS, _TEXELS), _FOAM_HOLES) + 0.55 * np.sqrt(threads)
    holes = _swirled(holes + 0.06 * _noise(rng, 8, 1.0), rng, 4)
    # The lace takes all values equally often, so an amount of foam covers just that share.
    lace = holes.ravel().argsort().argsort().reshape(holes.shape) / holes.size
    plumes = _swirled(_noise(rng, 3, 1.75), rng, 14)
    gusts, plumes = (0.5 + 0.5 * np.tanh(0.5 * field) for field in (gusts, plumes))
    return _as_bytes(np.stack([gusts, slicks, lace, plumes], axis=-1))


def _as_bytes(channels: Array) -> Texture:
    return Texture(np.round(np.clip(channels, 0, 1) * 255).astype(np.uint8), repeats=True)


def _noise(rng: np.random.Generator, peak: int, falloff: float, stretch: float = 1) -> Array:
    """Returns noise of unit size that is strongest at `peak` cycles, and drawn out along x."""
    across, along = np.fft.fftfreq(_TEXELS)[:, None], np.fft.rfftfreq(_TEXELS)
    cycles = _TEXELS * np.hypot(across, stretch * along) / peak
    spectrum = np.minimum(cycles, 1) / np.maximum(cycles, 1) ** falloff
    spectrum *= np.exp(-np.square(np.hypot(across, along) / 0.25))
    field = np.fft.irfft2(spectrum * np.exp(2j * np.pi * rng.random(spectrum.shape)))
    return np.asarray(field / field.std())


def _swirled(field: Array, rng: np.random.Generator, texels: float) -> Array:
    """Returns a field that eddies have shifted by about so many texels."""
    places = np.indices(field.shape) + texels * np.stack([_noise(rng, 5, 2.8) for _ in range(2)])
    (row, column), (down, right) = np.floor(places).astype(int), places % 1
    upper, lower = (
        field[at % _TEXELS, column % _TEXELS] * (1 - right)
        + field[at % _TEXELS, (column + 1) % _TEXELS] * right
        for at in (row, row + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down)
