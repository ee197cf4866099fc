"""Cuts the fronts of fires into segments, and makes some stretches burn harder than others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array, expand_counts
from ...core.context import BuildContext
from ...core.parts import Parts
from ...physics.wind import downwind
from .burning_areas import BurningArea

_SEGMENT_FLAMES = 3.0  # A segment of front is at most this many flame lengths long.
_MOST_SEGMENTS = 150_000
# Flames come in clumps of each of these sizes, in flame lengths, and with these weights.
_CLUMPS = ((3.5, 0.3), (12, 0.24), (50, 0.22), (200, 0.22))
_BROAD_GAIN = 1.5  # From far away, the two largest sizes stand for all.
_HEAD_WEIGHT, _FULL_HEAD_M_S = 0.25, 4.0
_VIGOUR_RANGE = (0.35, 1.8)
_CLUMPED_FROM_FLAMES = (4, 16)  # A front is even below the first length, and clumped from the last.
_NOISE_CELLS = 64
_CELL_FLAMES, _CELL_GROWTH, _LEVELS = 4.0, 4.0, 4


class Front(NamedTuple):
    """Segments that are short enough to follow the ground, in the order of their parts."""

    owners: Array  # the index of each one's part
    ends: Array  # (n, 2, 3) of x, y and a height
    lengths_m: Array
    clumping: Array  # from 0 in a small fire to 1 in a long front
    vigour: Array  # multiplies the flames' length; its mean along each part is 1
    broad_vigour: Array  # the same from far away, where only the large clumps show


class Stretches(NamedTuple):
    """The front's segments, gathered by the cells of several ever coarser grids."""

    leaders: Array  # each one's first segment
    cells: Array  # the side of its cell, in scene units
    numbers: Array  # a number that stays with its cell as the front moves
    middles: Array
    flame_areas_m2: Array


def cut_front(parts: Parts, areas: Sequence[BurningArea], context: BuildContext) -> Front:
    """Returns the segments of all the areas' fronts."""
    each = (np.broadcast_to(area.part, len(area.front)) for area in areas)
    owners = np.concatenate([np.zeros(0, int), *each])
    ends = np.concatenate([np.zeros((0, 2, 3)), *(area.front for area in areas)])
    steps = np.einsum("nij,nj->ni", parts["to_metres"][owners], (ends[:, 1] - ends[:, 0])[:, :2])
    lengths_m = np.linalg.norm(steps, axis=1)
    burns = (lengths_m > 0) & (parts["flame_m"][owners] > 0)
    owners, ends, lengths_m = owners[burns], ends[burns], lengths_m[burns]
    cuts = lengths_m / (_SEGMENT_FLAMES * parts["flame_m"][owners])
    cuts = np.ceil(cuts * min(_MOST_SEGMENTS / (cuts.sum() + 1e-9), 1)).astype(int)
    edges, numbers = expand_counts(cuts)
    shares = (numbers[:, None] + (0, 1)) / cuts[edges, None]
    ends = ends[edges, :1] + (ends[edges, 1:] - ends[edges, :1]) * shares[..., None]
    owners, lengths_m = owners[edges], (lengths_m / cuts)[edges]
    ends[..., 2] = context.base_heights_m(ends) + parts["height_m"][owners, None]

    total_m = np.bincount(owners, lengths_m)[owners]

    def mean(values: Array) -> Array:
        """Returns the mean along each segment's part."""
        return np.asarray(np.bincount(owners, values * lengths_m)[owners] / total_m)

    clumping = np.interp(total_m / parts["flame_m"][owners], _CLUMPED_FROM_FLAMES, (0, 1))
    places = ends.mean(axis=1)[:, :2] / flame_lengths(parts, owners)[:, None]
    noise = np.array([weight * _value_noise(places / size) for size, weight in _CLUMPS])
    # A fire burns hardest at its head.
    offsets = places - np.stack([mean(axis) for axis in places.T], axis=1)
    ahead = (offsets * downwind(parts["wind_from_deg"])[owners]).sum(axis=1)
    ahead /= np.sqrt(mean((offsets**2).sum(axis=1))) + 1e-9
    windy = np.minimum(parts["wind_speed_m_s"][owners] / _FULL_HEAD_M_S, 1)

    def vigour(clumps: Array) -> Array:
        factors = np.exp(clumping * (clumps.sum(axis=0) + _HEAD_WEIGHT * windy * ahead))
        for _ in range(3):  # Clipping moves the mean a little.
            factors = np.clip(factors / mean(factors), *_VIGOUR_RANGE)
        return np.asarray(factors)

    return Front(owners, ends, lengths_m, clumping, vigour(noise), vigour(_BROAD_GAIN * noise[2:]))


def flame_lengths(parts: Parts, owners: Array) -> Array:
    """Returns the length of these parts' flames, in scene units."""
    return np.asarray((parts["flame_m"] / parts["metres_per_unit"])[owners])


def _value_noise(places: Array) -> Array:
    """Returns smooth noise of about unit deviation, which has one lump to each unit square."""
    lattice = np.random.default_rng(5).normal(0, 1.4, (_NOISE_CELLS, _NOISE_CELLS))
    cells, shares = np.floor(places).astype(np.int64), places % 1
    noise = np.zeros(len(places))
    for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
        weights = np.where(corner, shares, 1 - shares).prod(axis=1)
        noise += weights * lattice[tuple(((cells + corner) % _NOISE_CELLS).T)]
    return noise


def stretches(parts: Parts, front: Front) -> Stretches:
    """Returns the stretches of front from which light shines and wisps of smoke rise."""
    owners, middles = front.owners, front.ends.mean(axis=1)
    areas_m2 = front.lengths_m * parts["flame_m"][owners] * front.vigour
    flames = flame_lengths(parts, owners)
    longest = np.zeros(len(parts))
    np.maximum.at(longest, owners, front.lengths_m / parts["flame_m"][owners])
    # A cell holds at least one segment, even where their limit has made them long.
    finest = _CELL_FLAMES * 2 ** np.ceil(np.log2(np.maximum(longest / _CELL_FLAMES, 1)))
    # A spot fire lies in the middle of its cells. Other cells are fixed on the map.
    offsets = middles[:, :2] - (parts.centres()[:, :2] * parts["is_spot"][:, None])[owners]
    levels = []
    for level in range(_LEVELS):
        sides = finest[owners] * flames * _CELL_GROWTH**level
        columns, rows = np.round(offsets / sides[:, None]).astype(np.int64).T % 2**20
        keys = (owners << 40) + (columns << 20) + rows
        _, leaders, groups = np.unique(keys, return_index=True, return_inverse=True)
        area_m2 = np.bincount(groups, areas_m2)
        centres = np.stack([np.bincount(groups, axis * areas_m2) for axis in middles.T], axis=1)
        numbers = (keys[leaders] + level * 7919) % 1_000_003
        levels.append((leaders, sides[leaders], numbers, centres / area_m2[:, None], area_m2))
    return Stretches(*(np.concatenate(column) for column in zip(*levels)))
