"""What to draw, as plain data that either executor can run."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Union

import numpy as np

from ..arrays import Array

Uniform = Union[float, tuple[float, ...]]


class Stage(IntEnum):
    """Passes run stage by stage, and within a stage from the bottom layer up.

    The first four must not depend on time: a 3D view draws them only when the scene changes.
    """

    SURVEY = 0  # overwrites surveyTexture with whatever a later pass need not work out each frame
    MARKS = 1  # what lies still on the ground or hangs over it, seen through the air
    AIR = 2  # fog and the like, at half size (HALF_SIZE), laid over everything but particles
    MIRROR = 3  # overwrites mirrorTexture, at half size, and may read all that stands still
    SURFACE = 4  # water
    DRAPE = 5  # light cast on the ground
    PARTICLES = 6  # in front of the air, so they dim themselves


class Block:
    """An array for the GPU. Its digest lets an executor keep what has not changed."""

    def __init__(self, values: Array) -> None:
        self.values = np.ascontiguousarray(values)
        content = hashlib.sha256(f"{values.shape}{values.dtype}".encode())
        content.update(self.values.reshape(-1).view(np.uint8).data)
        self.digest = content.hexdigest()[:32]


class Texture(Block):
    """Texels (rows, columns, channels): four float32, two float16 or four uint8."""

    def __init__(self, values: Array, smooth: bool = True, repeats: bool = False) -> None:
        super().__init__(values)
        self.smooth = smooth
        self.repeats = repeats


@dataclass(frozen=True)
class Pass:
    """One draw call of anticlockwise triangles that writes linear, premultiplied colour."""

    shader: str  # "radar/sweep" names shaders/radar/sweep.vert and .frag
    stage: Stage
    vertices: Block  # (n, 4) float32, which the shader reads as vertexPosition
    textures: Mapping[str, Texture]
    defines: Mapping[str, object] = field(default_factory=dict)
    uniforms: Mapping[str, Uniform] = field(default_factory=dict)
    on_map: bool = True  # whether the 2D map draws it too
    two_sided: bool = False


WHOLE_SCREEN = Block(np.array([[-1, -1, 0, 1], [3, -1, 0, 1], [-1, 3, 0, 1]], np.float32))


def split_floats(values: Array) -> tuple[Array, Array]:
    """Two float32 arrays whose sum holds the precision of a float64."""
    high = values.astype(np.float32)
    return high, (values - high).astype(np.float32)
