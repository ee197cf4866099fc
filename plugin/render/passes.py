"""Describes what to draw, as plain data that any back end can run."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Callable

import numpy as np

from ..arrays import Array
from .graph import Stage, Uniform
from .quality import Quality
from .viewpoint import Instances, View, split_floats

__all__ = ["WHOLE_SCREEN", "ZERO_TEXEL", "Buffer", "Instances", "Pass", "Texture", "split_floats"]


class Buffer:
    """An array for the GPU. Its digest lets a back end keep what has not changed."""

    def __init__(self, values: Array) -> None:
        self.values = np.ascontiguousarray(values)
        content = hashlib.sha256(f"{values.shape}{values.dtype}".encode())
        content.update(self.values.reshape(-1).view(np.uint8).data)
        self.digest = content.hexdigest()[:32]
        self.nbytes = self.values.nbytes


class Texture(Buffer):
    """An array (rows, columns, channels) of four float32 or uint8, or two or four float16."""

    def __init__(
        self,
        values: Array,
        smooth: bool = True,
        repeats: bool = False,
        mipmaps: bool = False,
        srgb: bool = False,
    ) -> None:
        super().__init__(values)
        # A GPU keeps these settings with the texels.
        self.digest += f"-{smooth:d}{repeats:d}{mipmaps:d}{srgb:d}"
        self.srgb = srgb  # The GPU turns such bytes into linear light before it filters them.
        self.smooth = smooth
        self.repeats = repeats
        self.mipmaps = mipmaps


@dataclass(frozen=True)
class Pass:
    """One draw call of anticlockwise triangles that writes linear, premultiplied colour."""

    shader: str  # "radar/sweep" names shaders/radar/sweep.vert and .frag
    stage: Stage
    vertices: Buffer  # (n, 4) float32, which the shader reads as vertexPosition
    textures: Mapping[str, Texture]
    defines: Mapping[str, object] = field(default_factory=dict)
    uniforms: Mapping[str, Uniform] = field(default_factory=dict)
    on_map: bool = True  # whether the 2D map draws it too
    two_sided: bool = False
    as_points: bool = False  # each vertex is a square of gl_PointSize, in place of triangles
    in_3d: bool = True
    code: str = ""  # a user's GLSL, for the place that the fragment shader marks
    drift: float = 0.0  # A pass of a still stage may move this many scene units a second.
    qualities: tuple[Quality, ...] = tuple(Quality)  # at which it is drawn
    # This function picks the copies of `vertices` to draw, whenever the camera moves.
    instances: Callable[[View], Instances] | None = None
    blooms: bool = False  # If so, light above 1 spreads a halo in 3D views, which costs time.
    # If so, it moves though its stage stands still. While it shows, only QGIS's picture is reused.
    animates: bool = False

    def visible_instances(self, view: View) -> Instances:
        """Returns the copies to draw in this view. With no `instances`, there is one."""
        if view.quality not in self.qualities:
            return Instances(np.zeros((0, 4)))
        return self.instances(view) if self.instances else Instances(np.zeros((1, 4)))


WHOLE_SCREEN = Buffer(np.array([[-1, -1, 0, 1], [3, -1, 0, 1], [-1, 3, 0, 1]], np.float32))
ZERO_TEXEL = Texture(np.zeros((1, 1, 4), np.uint8))  # It stands in for a target that is not made.
