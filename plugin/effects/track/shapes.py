"""The built-in markers: an outline for afar, and a solid for close by.

Each is one unit long or wide, and centred. Its axes are right, forward and up.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Callable, NamedTuple

import numpy as np

from ...arrays import Array
from ...geo.polylines import distances_to_segments
from ...geo.tracks import Tracks
from ...render.packing import half_floats
from ...render.passes import Texture
from ...sources.gltf import Mesh

OUTLINE_REACH = 0.7  # An outline's tile extends this far from its middle.
_TILE_TEXELS = 96
_ROUND_SIDES = 12
# These are linear colours. Where the alpha is 0, the track's own colour is taken.
_OWN, _WHITE, _GLASS = (1, 1, 1, 0), (0.85, 0.85, 0.85, 1), (0.02, 0.035, 0.05, 1)
_DECK, _TYRE, _METAL = (0.3, 0.32, 0.33, 1), (0.015, 0.015, 0.015, 1), (0.45, 0.46, 0.48, 1)
Rgba = tuple[float, float, float, float]
Rows = Sequence[Sequence[float]]


class Shape(NamedTuple):
    """One kind of marker."""

    size_m: float  # its usual true size
    size_px: float  # its usual least size
    outline: Rows  # the right half, from the front to the back
    solid: Callable[[], list[Mesh]] | None = None


def _loft(rings: Array, color: Rgba, is_round: bool = False) -> Mesh:
    """Returns the closed surface through rings of points, shaped (rings, sides, 3)."""
    middles = np.broadcast_to(rings.mean(axis=1, keepdims=True), rings.shape)
    rings = np.concatenate([middles[:1], rings, middles[-1:]])
    normals = np.cross(np.gradient(rings, axis=0), np.roll(rings, -1, 1) - np.roll(rings, 1, 1))
    normals /= np.maximum(np.linalg.norm(normals, axis=2, keepdims=True), 1e-12)

    def triangles(grid: Array) -> Array:
        a, b, c, d = grid[:-1], grid[1:], np.roll(grid[1:], -1, 1), np.roll(grid[:-1], -1, 1)
        return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3).astype(np.float32)

    corners = triangles(rings)
    has_area = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).any(axis=1)
    mesh = Mesh.plain(corners[has_area])
    colors = np.broadcast_to(np.array(color, np.float32), mesh.colors.shape)
    return mesh._replace(colors=colors, normals=triangles(normals)[has_area] * is_round)


def _tube(stations: Rows, color: Rgba, x: float = 0.0) -> Mesh:
    """Returns a round body from rows of y, the radius and z."""
    y, radius, z = np.array(stations).T[..., None]
    angles = np.linspace(0, 2 * np.pi, _ROUND_SIDES, endpoint=False)
    across = np.broadcast_arrays(x + radius * np.cos(angles), y, z + radius * np.sin(angles))
    return _loft(np.stack(across, axis=-1), color, is_round=True)


def _block(stations: Rows, color: Rgba, taper: float = 1.0, x: float = 0.0) -> Mesh:
    """Returns a square body from rows of y, the half width, and the lowest and the highest z."""
    rings = [
        [(x - w, y, low), (x + w, y, low), (x + taper * w, y, high), (x - taper * w, y, high)]
        for y, w, low, high in stations
    ]
    return _loft(np.array(rings), color)


def _wing(stations: Rows, color: Rgba, upright: bool = False) -> list[Mesh]:
    """Returns both wings, or one fin, from rows of x, z, and the y of the front and the back."""
    rings = []
    for x, z, front, back in stations:
        y, half = front + 0.3 * (back - front), 0.055 * (front - back)
        dx, dz = (half, 0) if upright else (0, half)
        rings.append([(x, front, z), (x + dx, y, z + dz), (x, back, z), (x - dx, y, z - dz)])
    sides = (1,) if upright else (1, -1)
    return [_loft(np.array(rings) * (side, 1, 1), color) for side in sides]


# fmt: off
def _aircraft() -> list[Mesh]:
    engine = [(0.17, 0.022, -0.055), (0.15, 0.029, -0.055), (0.08, 0.027, -0.055),
              (0.04, 0.014, -0.055)]
    return [
        _tube([(0.5, 0.006, -0.012), (0.48, 0.024, -0.009), (0.44, 0.042, -0.003), (0.38, 0.052, 0),
               (-0.22, 0.052, 0), (-0.36, 0.036, 0.012), (-0.5, 0.008, 0.028)], _WHITE),
        _tube([(0.462, 0.018, 0.008), (0.44, 0.031, 0.011), (0.415, 0.033, 0.012)], _GLASS),
        *_wing([(0, -0.025, 0.15, -0.07), (0.15, -0.015, 0.06, -0.07), (0.44, 0.015, -0.1, -0.145)],
               _METAL),
        *_wing([(0.44, 0.015, -0.1, -0.145), (0.465, 0.06, -0.15, -0.17)], _OWN),
        *_wing([(0, 0.025, -0.36, -0.46), (0.17, 0.04, -0.46, -0.495)], _WHITE),
        *_wing([(0, 0.03, -0.29, -0.46), (0, 0.21, -0.445, -0.495)], _OWN, upright=True),
        *(_tube(engine, _OWN, x) for x in (0.15, -0.15)),
    ]


def _glider() -> list[Mesh]:
    return [
        _tube([(0.18, 0.003, -0.004), (0.16, 0.012, -0.003), (0.11, 0.021, 0), (0.05, 0.022, 0),
               (-0.02, 0.015, 0.003), (-0.09, 0.008, 0.005), (-0.27, 0.005, 0.006)], _WHITE),
        _tube([(0.15, 0.006, 0.007), (0.115, 0.015, 0.011), (0.075, 0.016, 0.012),
               (0.045, 0.008, 0.013)], _GLASS),
        *_wing([(0, 0.012, 0.045, -0.015), (0.27, 0.026, 0.042, -0.006), (0.4, 0.04, 0.036, 0.002)],
               _WHITE),
        *_wing([(0.4, 0.04, 0.036, 0.002), (0.49, 0.052, 0.026, 0.006), (0.5, 0.078, 0.012, 0.002)],
               _OWN),
        *_wing([(0, 0.002, -0.21, -0.275), (0, 0.085, -0.24, -0.278)], _OWN, upright=True),
        *_wing([(0, 0.086, -0.238, -0.275), (0.08, 0.086, -0.25, -0.272)], _WHITE),
    ]


def _ship() -> list[Mesh]:
    hull = [(0.5, 0.002, 0.05, 0.085), (0.44, 0.032, 0, 0.08), (0.35, 0.062, 0, 0.072),
            (0.22, 0.08, 0, 0.062), (-0.42, 0.08, 0, 0.06), (-0.5, 0.066, 0.012, 0.062)]
    deck = [(y - 0.01 * np.sign(y), 1.08 * w, high - 0.01, high + 0.002) for y, w, _, high in hull]
    return [
        _block(hull, _OWN, taper=1.2),
        _block(deck, _DECK),
        _block([(0.2, 0.066, 0.06, 0.09), (0.17, 0.068, 0.06, 0.105), (-0.38, 0.068, 0.06, 0.105)],
               _WHITE),
        _block([(0.15, 0.0695, 0.083, 0.095), (-0.36, 0.0695, 0.083, 0.095)], _GLASS),
        _block([(0.1, 0.052, 0.1, 0.148), (-0.12, 0.052, 0.1, 0.148)], _WHITE),
        _block([(0.103, 0.054, 0.124, 0.139), (-0.02, 0.054, 0.124, 0.139)], _GLASS),
        _block([(-0.18, 0.02, 0.1, 0.175), (-0.26, 0.02, 0.1, 0.168)], _OWN, taper=0.8),
        _block([(0.025, 0.003, 0.14, 0.21), (0.018, 0.003, 0.14, 0.21)], _WHITE),
    ]


def _vehicle() -> list[Mesh]:
    turn = np.linspace(0, 2 * np.pi, _ROUND_SIDES, endpoint=False)
    wheels = [
        np.array([[(x + dx, y + 0.072 * np.cos(a), 0.072 + 0.072 * np.sin(a)) for a in turn]
                  for dx in (-0.025, 0.025)])
        for x in (-0.18, 0.18) for y in (-0.3, 0.31)
    ]
    return [
        _block([(0.5, 0.16, 0.06, 0.14), (0.45, 0.195, 0.045, 0.175), (0.2, 0.2, 0.045, 0.205),
                (-0.44, 0.2, 0.045, 0.21), (-0.5, 0.17, 0.07, 0.19)], _OWN, taper=0.95),
        _block([(0.24, 0.18, 0.19, 0.2), (0.07, 0.185, 0.19, 0.31), (-0.28, 0.185, 0.19, 0.31),
                (-0.43, 0.18, 0.19, 0.21)], _GLASS, taper=0.8),
        _block([(0.075, 0.15, 0.305, 0.318), (-0.285, 0.15, 0.305, 0.318)], _OWN, taper=0.95),
        *(_loft(each, _TYRE) for each in wheels),
    ]


SHAPES = {
    "arrow": Shape(5, 20, [(0, 0.5), (0.38, -0.45), (0, -0.22)]),
    "aircraft": Shape(
        38, 32,
        [(0, 0.5), (0.05, 0.46), (0.075, 0.36), (0.075, 0.17), (0.5, -0.09), (0.5, -0.19),
         (0.075, -0.07), (0.055, -0.32), (0.2, -0.43), (0.2, -0.5), (0, -0.45)], _aircraft),
    "glider": Shape(
        16, 38,
        [(0, 0.24), (0.035, 0.19), (0.045, 0.08), (0.5, 0.055), (0.5, -0.015), (0.04, -0.04),
         (0.025, -0.24), (0.13, -0.25), (0.13, -0.31), (0, -0.31)], _glider),
    "ship": Shape(
        30, 22, [(0, 0.5), (0.11, 0.36), (0.18, 0.14), (0.18, -0.42), (0.14, -0.5), (0, -0.5)],
        _ship),
    "vehicle": Shape(
        4.5, 15, [(0, 0.5), (0.15, 0.48), (0.24, 0.36), (0.24, -0.44), (0.18, -0.5), (0, -0.5)],
        _vehicle),
    "dot": Shape(2, 9, [(0.5 * np.sin(a), 0.5 * np.cos(a)) for a in np.linspace(0, np.pi, 13)]),
}
# fmt: on


def automatic_marker(tracks: Tracks) -> str:
    """Returns the marker that suits the kind of table, or else the tracks' heights."""
    return tracks.kind or ("arrow" if tracks.on_ground.all() else "aircraft")


@functools.cache
def outline_texture() -> Texture:
    """Returns a row of tiles, with the distance outside each of SHAPES' outlines."""
    steps = OUTLINE_REACH * ((2 * np.arange(_TILE_TEXELS) + 1) / _TILE_TEXELS - 1)
    x, y = (each.ravel() for each in np.meshgrid(np.abs(steps), steps))
    points, tiles = np.column_stack([x, y]), []
    for shape in SHAPES.values():
        distances, is_inside = np.full(len(x), np.inf), np.zeros(len(x), bool)
        for start, end in zip(shape.outline[:-1], shape.outline[1:]):
            ends = (np.broadcast_to(np.array(each, float), points.shape) for each in (start, end))
            distances = np.minimum(distances, distances_to_segments(points, *ends))
            if start[1] != end[1]:
                crossing = start[0] + (y - start[1]) / (end[1] - start[1]) * (end[0] - start[0])
                is_inside ^= ((start[1] > y) != (end[1] > y)) & (x < crossing)
        tiles.append(np.where(is_inside, -distances, distances).reshape(_TILE_TEXELS, -1))
    return Texture(half_floats(np.hstack(tiles), np.hstack(tiles)))
