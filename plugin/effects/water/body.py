"""The data that the shaders need about one body of water."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...arrays import Array

DRY_M = 0.6  # Ground this far above the level is a bank. Anything less is the DEM's rounding.
SHORE_SLOPE = 0.12  # The bed has this slope where the terrain shows no bed.


class BodyKind(IntEnum):
    """The kinds of water, each of which keeps other values in its tile of the atlas."""

    LAKE = 0  # Its tile holds the distance in from the shore, and the depth.
    FLOOD = 1  # Its tile holds the level of first wetting and the ground, both above datum_m.
    CHANNEL = 2  # This is a sloping polygon. Its tile holds the distance in from the shore.
    RIBBON = 3  # This is a sloping strip along a line, and has no tile.


class Body(NamedTuple):
    """One lake, flood or river, ready to be drawn."""

    kind: BodyKind
    tile: Array
    outline: Array  # a surface_mesh() of the water's exact shape
    cover: Array  # a simpler mesh that covers the outline, and is quicker to shade
    level_m: float  # the surface's height, or NaN if it is not known
    bank_m: float  # how far ground beside or under it may rise above its level
    depth_m: float = math.inf  # the typical depth, or infinity if the terrain shows no bed
    datum_m: float = 0.0  # the height that a flood's tile is measured from
    first_wet_m: float = math.nan  # the lowest level at which a flood wets any ground
    problem: str = ""


def surface_mesh(
    corners: Array,
    rise_m: Array | float = 0,
    flow: Array | complex = 0,
    midstream: Array | bool = False,
) -> Array:
    """Returns a water surface's vertices.

    Each is a row of x, y, the height above the level, the direction of flow in turns from the x
    axis, and a flag for the middle of a stream.
    """
    vertices = np.empty((*corners.shape[:-1], 5))
    vertices[..., :2], vertices[..., 2], vertices[..., 4] = corners, rise_m, midstream
    vertices[..., 3] = np.minimum(np.angle(flow) / (2 * np.pi) % 1, 0.99)
    return vertices.reshape(-1, 5)
