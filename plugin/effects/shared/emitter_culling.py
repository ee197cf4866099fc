"""Chooses which of a layer's many emitters to draw, in what order and in how much detail."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Array, expand_counts
from ...render.packing import for_each_feature
from ...render.passes import Buffer
from ...render.viewpoint import View

# An instance draws this many particles. Fewer are slow to start, and more go to waste far away.
BATCH = 16
_TINY_PIXELS = 3.0
_MOST_TINY = 2500
_MOST_SEEN = (4000, 10_000, 25_000)  # by quality


class VisibleSpheres(NamedTuple):
    """The bounding spheres that are in view, ordered from far to near."""

    indices: Array
    distances: Array  # from the eye to the centres
    pixel_sizes: Array  # a pixel's size at the nearest part of each sphere, in scene units


class Spheres(NamedTuple):
    """Bounding spheres in the air. The terrain's exaggeration moves their bases, and no more."""

    bases: Array  # rows of x, y and a height in metres
    lifts_m: Array  # from each base up to its centre
    radii: Array  # in scene units
    units_per_metre: Array  # along the map

    def visible(self, view: View, least_pixels: float = 0) -> VisibleSpheres:
        """Returns those in view whose radius is at least so many pixels."""
        exaggeration = np.maximum(view.units_per_height_m / self.units_per_metre, 1)
        centres = self.bases + np.outer(self.lifts_m / exaggeration, (0, 0, 1))
        if not least_pixels:
            return visible_spheres(view, centres, self.radii)
        gaps = np.linalg.norm(view.offsets(centres), axis=1) - self.radii
        large = np.flatnonzero(self.radii >= least_pixels * view.pixel_size(gaps))
        shown = visible_spheres(view, centres[large], self.radii[large])
        return shown._replace(indices=large[shown.indices])


def visible_spheres(view: View, centres: Array, radii: Array) -> VisibleSpheres:
    """Returns the spheres in view. Of tiny ones that share a few pixels, only the first is kept."""
    offsets = view.offsets(centres)
    radii = radii * view.stretch
    shown = np.flatnonzero(view.sees(offsets, radii))
    distances = (
        np.linalg.norm(offsets[shown], axis=1)
        if view.perspective
        else offsets[shown] @ view.axes[2]
    )
    pixel_sizes = view.pixel_size(np.maximum(distances - radii[shown], 0.1 * radii[shown]))
    kept = _thinned(centres[shown], radii[shown], pixel_sizes, _MOST_SEEN[view.quality])
    order = kept[np.argsort(-distances[kept], kind="stable")]
    return VisibleSpheres(shown[order], distances[order], pixel_sizes[order])


def _thinned(centres: Array, radii: Array, pixel_sizes: Array, most: int) -> Array:
    """Returns the indices that are left when each cell of a grid keeps only one tiny sphere.

    The cells grow, and then so does the size that counts as tiny, until few enough are left.
    """
    kept: Array = np.arange(len(radii))
    cell_px = tiny_px = _TINY_PIXELS
    while True:
        is_tiny = radii[kept] < tiny_px * pixel_sizes[kept]
        tiny = kept[is_tiny]
        # The cells are fixed on the map, so that the same spheres stay as the camera turns.
        octaves = np.floor(np.log2(cell_px * pixel_sizes[tiny]))
        cells = np.floor(centres[tiny, :2] / 2 ** octaves[:, None]).astype(np.int64)
        keys = (cells[:, 0] << 35) + (cells[:, 1] << 7) + octaves.astype(np.int64)
        tiny = tiny[np.unique(keys, return_index=True)[1]]
        kept = np.sort(np.append(kept[~is_tiny], tiny))
        if len(tiny) <= _MOST_TINY and len(kept) <= most:
            return kept
        cell_px *= 2
        tiny_px = cell_px if len(kept) > most else tiny_px


def particle_batches(counts: Array) -> tuple[Array, Array]:
    """Splits counts of particles into instances. Returns each one's emitter and first particle."""
    owners, numbers = expand_counts(np.ceil(counts / BATCH).astype(int))
    return owners, numbers * BATCH


def batch_vertices(corners: int) -> Buffer:
    """Returns one instance's vertices: x is the corner, and w the particle's place in the batch."""
    return for_each_feature(np.arange(corners).repeat(3).reshape(-1, 3), np.arange(BATCH))
