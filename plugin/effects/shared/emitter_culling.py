"""Chooses which of a layer's many emitters to draw, in what order and in how much detail."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Array, repeats
from ...render.packing import for_each_feature
from ...render.passes import Buffer
from ...render.viewpoint import View

BATCH = 16  # particles to an instance; fewer are slow to start, and more go to waste far away
_SPECK_PIXELS = 3.0
_MOST_SPECKS = 2500
_MOST_SEEN = (4000, 10_000, 25_000)  # by quality


class VisibleSpheres(NamedTuple):
    """From far to near."""

    indices: Array
    distances: Array  # to the centres
    pixels: Array  # the size of a pixel at the nearest part of each, in scene units


def visible_spheres(view: View, centres: Array, radii: Array) -> VisibleSpheres:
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
    kept = _thinned(centres[shown], radii[shown], pixels, _MOST_SEEN[view.quality])
    order = kept[np.argsort(-distances[kept], kind="stable")]
    return VisibleSpheres(shown[order], distances[order], pixels[order])


def _thinned(centres: Array, radii: Array, pixels: Array, most: int) -> Array:
    """One speck for each cell, with cells and then specks growing until few enough are left."""
    kept: Array = np.arange(len(radii))
    cell_px = speck_px = _SPECK_PIXELS
    while True:
        is_speck = radii[kept] < speck_px * pixels[kept]
        specks = kept[is_speck]
        # Cells that are fixed on the map, so that the same ones stay as the camera turns.
        octaves = np.floor(np.log2(cell_px * pixels[specks]))
        cells = np.floor(centres[specks, :2] / 2 ** octaves[:, None]).astype(np.int64)
        keys = (cells[:, 0] << 35) + (cells[:, 1] << 7) + octaves.astype(np.int64)
        specks = specks[np.unique(keys, return_index=True)[1]]
        kept = np.sort(np.append(kept[~is_speck], specks))
        if len(specks) <= _MOST_SPECKS and len(kept) <= most:
            return kept
        cell_px *= 2
        speck_px = cell_px if len(kept) > most else speck_px


def particle_batches(counts: Array) -> tuple[Array, Array]:
    """For each instance that these counts need: whose it is, and its first particle."""
    owners, numbers = repeats(np.ceil(counts / BATCH).astype(int))
    return owners, numbers * BATCH


def batch_vertices(corners: int) -> Buffer:
    """x is the corner, and w the particle's place in the batch."""
    return for_each_feature(np.arange(corners).repeat(3).reshape(-1, 3), np.arange(BATCH))
