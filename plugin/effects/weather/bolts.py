"""Makes the shapes of lightning bolts."""

from __future__ import annotations

import functools

import numpy as np

from ...arrays import Array
from ...render.packing import table_texture
from ...render.passes import Texture

BOLT_SHAPES, BOLT_SEGMENTS = 12, 320
_TRUNK_SEGMENTS, _BRANCH_SEGMENTS = 64, 16
_FORK_SHARE = 0.6  # This share of the branches starts on any path, and the rest on the trunk.


@functools.cache
def bolt_texture() -> Texture:
    """Returns a texture of each segment's two ends and their brightness.

    A bolt ends at the origin, and its cloud's base is at a height of 1.
    """
    rng = np.random.default_rng(6)
    shapes = np.zeros((BOLT_SHAPES, BOLT_SEGMENTS, 2, 4), np.float32)
    for shape in shapes:
        top = np.array([*rng.normal(0, 0.16, 2), 1.15])
        paths = [(_jagged(rng, top, np.zeros(3), _TRUNK_SEGMENTS), 1.0)]
        while sum(len(path) - 1 for path, _ in paths) < BOLT_SEGMENTS:
            any_path = paths[rng.integers(len(paths))]
            parent, brightness = any_path if rng.random() < _FORK_SHARE else paths[0]
            start = parent[rng.integers(2, len(parent) * 2 // 3)]
            length = rng.uniform(0.25, 0.55) * start[2] * brightness**0.4
            end = start + length * np.array([*rng.normal(0, 0.55, 2), -0.9])
            paths.append((_jagged(rng, start, end, _BRANCH_SEGMENTS), 0.4 * brightness**0.5))
        shape[:] = np.concatenate([_segments(*each) for each in paths])
    return table_texture(shapes.reshape(-1, 4))


def _jagged(rng: np.random.Generator, start: Array, end: Array, segments: int) -> Array:
    """Returns a jagged path between two points, made by midpoint displacement."""
    path = np.array([start, end])
    while len(path) <= segments:
        lengths = np.linalg.norm(np.diff(path, axis=0), axis=1, keepdims=True)
        offsets = rng.normal(0, (0.13, 0.13, 0.04), (len(lengths), 3)) * lengths
        middles = (path[:-1] + path[1:]) / 2 + offsets
        path = np.insert(path, np.arange(1, len(path)), middles, axis=0)
    return path


def _segments(path: Array, brightness: float) -> Array:
    """Returns a path's segments, whose brightness falls toward its tip."""
    ends = np.column_stack([path, np.linspace(brightness, brightness**3, len(path))])
    return np.stack([ends[:-1], ends[1:]], axis=1)
