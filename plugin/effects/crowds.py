"""Chooses which of a layer's many emitters to draw, in what order and in how much detail."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays import Array, repeats
from ..render.packing import for_each_feature
from ..render.passes import Block
from ..render.viewpoint import View

BATCH = 16  # particles to an instance; fewer are slow to start, and more go to waste far away
_SPECK_PIXELS = 3.0
_MOST_SPECKS = 2500


class Seen(NamedTuple):
    """From far to near."""

    indices: Array
    distances: Array  # to the centres
    pixels: Array  # the size of a pixel at the nearest part of each, in scene units


def seen_spheres(view: View, centres: Array, radii: Array) -> Seen:
    """Those in view. Of specks that share a few pixels, only the first is kept."""
    offsets = view.offsets(centres)
    radii = radii * view.stretch
    shown = np.flatnonzero(view.sees(offsets, radii))
    distances = (
        np.linalg.norm(offsets[shown], axis=1)
        if view.perspective
        else offsets[shown] @ view.axes[2]
    )
    pixels = view.pixel_size(np.maximum(distances - radii[shown], 0.1 * radii[shown]))
    kept = np.ones(len(shown), bool)
    specks, reach = np.flatnonzero(radii[shown] < _SPECK_PIXELS * pixels), _SPECK_PIXELS
    while len(specks):
        # Cells that are fixed on the map, so that the same ones stay as the camera turns.
        octaves = np.floor(np.log2(reach * pixels[specks]))
        cells = np.floor(centres[shown[specks], :2] / 2 ** octaves[:, None])
        kept[specks] = False
        specks = specks[np.unique(cells @ (1, 1j) + octaves / 256, return_index=True)[1]]
        kept[specks] = True
        specks, reach = specks if len(specks) > _MOST_SPECKS else specks[:0], 2 * reach
    order = np.flatnonzero(kept)[np.argsort(-distances[kept], kind="stable")]
    return Seen(shown[order], distances[order], pixels[order])


def batches(counts: Array) -> tuple[Array, Array]:
    """For each instance that these counts need: whose it is, and its first particle."""
    owners, numbers = repeats(np.ceil(counts / BATCH).astype(int))
    return owners, numbers * BATCH


def batch_vertices(corners: int) -> Block:
    """x is the corner, and w the particle's place in the batch."""
    return for_each_feature(np.arange(corners).repeat(3).reshape(-1, 3), np.arange(BATCH))
