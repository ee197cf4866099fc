"""Chooses the flames, embers and smoke that a view draws, from far to near.

An instance is a batch of sprites of one kind. Its fourth number is that kind, and the others are:

| Kind | First | Second | Third |
|---|---|---|---|
| Flames, embers | A segment of front | The batch's first sprite | The segment's count of them |
| Wisps | A segment of front | The side of its cell | The cell's number |
| Plumes | A plume | Its octave | The octave's count of puffs |
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...render.passes import Instances
from ...render.viewpoint import View
from ..shared.emitter_culling import BATCH, Spheres, particle_batches

KINDS = {"FLAMES": 0.0, "EMBERS": 1.0, "WISPS": 2.0, "PLUMES": 3.0}
LEAST_PIXELS = 4.5  # A flame is never drawn shorter.
_TONGUES_PER_FLAME = (1.7, 2.4, 3.0)  # by quality, in each flame length of front
_LEAST_TONGUES, _MOST_TONGUES = 2, 4096
_EMBERS_PER_FLAME = 5
_EMBERS_FROM_PIXELS = 22.0
_SMOKE_FROM_PIXELS = 4.0
_MOST_SMOKE = (1500, 4000, 12_000)  # instances, by quality


class Smoke(NamedTuple):
    """Instances of wisps or of plumes, and the spheres that hold them."""

    spheres: Spheres
    rows: Array


@dataclass(frozen=True)
class FireInstances:
    """The culler of the pass that draws flames, embers and smoke."""

    segments: Spheres
    lengths: Array  # of the segments, in scene units
    flames: Array  # the length of their flames, in scene units
    vigour: Array
    embers: Array  # whether they throw any
    smoke: tuple[Smoke, ...]

    def __call__(self, view: View) -> Instances:
        shown, distances, pixel_sizes = self.segments.visible(view)
        flames, lengths = self.flames[shown], self.lengths[shown]
        # Where a front burns weakly, its flames stand apart.
        spacings = np.maximum(flames / self.vigour[shown] ** 1.2, LEAST_PIXELS * pixel_sizes)
        counts = _TONGUES_PER_FLAME[view.quality] * lengths / spacings
        counts = np.clip(counts, _LEAST_TONGUES, _MOST_TONGUES)
        owners, firsts = particle_batches(counts)
        near = self.embers[shown] & (flames > _EMBERS_FROM_PIXELS * pixel_sizes)
        embers = np.minimum(_EMBERS_PER_FLAME * lengths / flames, BATCH)[near]
        chosen = [
            (instance_rows(shown[owners], firsts, counts[owners], "FLAMES"), distances[owners]),
            (instance_rows(shown[near], 0, embers, "EMBERS"), distances[near]),
        ]
        for spheres, rows in self.smoke:
            shown, distances, pixel_sizes = spheres.visible(view, _SMOKE_FROM_PIXELS)
            largest = np.argsort(pixel_sizes / spheres.radii[shown])[: _MOST_SMOKE[view.quality]]
            chosen.append((rows[shown[largest]], distances[largest]))
        rows, distances = (np.concatenate(column) for column in zip(*chosen))
        return Instances(rows[np.argsort(-distances, kind="stable")], distances.min(initial=np.inf))


def instance_rows(first: Array, second: Array | float, third: Array, kind: str) -> Array:
    """Returns instances of one kind."""
    return np.column_stack(np.broadcast_arrays(first, second, third, KINDS[kind]))
