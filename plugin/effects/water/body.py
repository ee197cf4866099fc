"""One body of water, as the shaders need it."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...arrays import Array

DRY_M = 0.6  # ground this far above the level is a bank; less is the DEM's rounding
SHORE_SLOPE = 0.12  # of the bed, where the terrain has none


class BodyKind(IntEnum):
    LAKE = 0  # its tile holds the distance in from the shore, and the depth
    FLOOD = 1  # its tile holds the level of first wetting, and the ground, both from datum_m
    CHANNEL = 2  # a sloping polygon; its tile holds the distance in from the shore
    RIBBON = 3  # a sloping strip along a line, with no tile


class Body(NamedTuple):
    kind: BodyKind
    tile: Array
    outline: Array  # a mesh() that marks the water's pixels
    cover: Array  # one that holds them all, and is quicker to shade
    level_m: float  # NaN if there is none
    bank_m: float  # how far ground beside or under it may rise above its level
    depth_m: float = math.inf  # typical; infinite where the terrain has no bed
    datum_m: float = 0.0
    first_wet_m: float = math.nan  # the lowest level at which a flood wets any ground
    problem: str = ""


def mesh(
    corners: Array,
    rise_m: Array | float = 0,
    flow: Array | complex = 0,
    midstream: Array | bool = False,
) -> Array:
    """Rows of x, y, height above the level, flow in turns from x, and a mid-stream flag."""
    vertices = np.empty((*corners.shape[:-1], 5))
    vertices[..., :2], vertices[..., 2], vertices[..., 4] = corners, rise_m, midstream
    vertices[..., 3] = np.minimum(np.angle(flow) / (2 * np.pi) % 1, 0.99)
    return vertices.reshape(-1, 5)
