"""Turns radar volumes into a block of bytes that a shader can march through.

The work is done on a cylinder around each radar, because there all rays share their heights.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from .radar_products import beams_around
from .sweeps import BEARING_BINS, Sweep, Volume, beam_height_m

MOST_TILES = 12  # A tile's texel holds four levels, and shares its last with the next tile.
_MOST_RAYS = 720


class Coding(NamedTuple):
    """Says how values become bytes."""

    low: float  # It becomes 0.
    high: float  # It becomes 255.
    least: float  # Lower values are not shown.
    is_power: bool  # If so, nothing found is the lowest value, and peaks are kept.

    def share(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)

    def encoded(self, values: Array) -> Array:
        """Returns bytes, with 0 for no value."""
        codes = (values - np.float32(self.low)) * np.float32(255 / (self.high - self.low))
        return np.asarray(np.fmin(np.fmax(codes + np.float32(0.5), 0), 255).astype(np.uint8))


def warped(x: Any, warp: float) -> Any:
    """Maps -1..1 onto itself, with 1 + warp times the room at 0. A beam is finest at its radar."""
    return x * (1 + warp) / (1 + warp * np.abs(x))


def unwarped(u: Any, warp: float) -> Any:
    return u / (1 + warp - warp * np.abs(u))


class Columns(NamedTuple):
    """The block's columns that one radar reaches."""

    indices: Array  # into the block's flat cells
    rings: Array  # Each lies between two of the edges.
    bearings_deg: Array
    ground_m: Array
    edges_m: Array

    @classmethod
    def of(cls, metres: Array, range_m: float, ring_count: int, warp: float) -> Columns:
        """Takes each cell's position from the radar, as metres east + i north."""
        metres = metres.astype(np.complex64).ravel()
        indices = np.flatnonzero(np.abs(metres) < range_m)
        metres = metres[indices]
        ground_m = np.abs(metres)
        rings = np.minimum(warped(ground_m / range_m, warp) * ring_count, ring_count - 1)
        bearings_deg = np.degrees(np.arctan2(metres.real, metres.imag))
        edges_m = range_m * unwarped(np.linspace(0, 1, ring_count + 1), warp)
        return cls(
            indices.astype(np.int32), rings.astype(np.int32), bearings_deg, ground_m, edges_m
        )

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self)


class Voxels(NamedTuple):
    """The part of a block that holds echoes. Its rows run from south to north."""

    codes: Array  # (tiles, rows, columns, 4)
    presence: Array | None  # The codes of what is no power are multiplied by this share.
    corner: tuple[int, int]  # This is its first row and column in the block.
    floor_m: float  # the height of the first level
    tops: Array  # (rows, columns): how many tiles up a column has something to show


def voxels_of(
    radars: Sequence[tuple[Volume, Columns]], side: int, level_m: float, coding: Coding
) -> Voxels | None:
    """Returns the voxels of a block of side by side columns, or None if it has nothing to show.

    Where radars overlap, a power takes the greatest value, and other moments the nearest radar's.
    """
    sweeps = [sweep for volume, _ in radars for sweep in volume.sweeps]
    floor_m = (min(sweep.positions_m[1].min() for sweep in sweeps) // level_m - 1) * level_m
    levels = (3 * np.arange(MOST_TILES)[:, None] + np.arange(4)).ravel()
    parts = [_sampled(*radar, floor_m + level_m * levels, coding) for radar in radars]
    parts = [part for part in parts if len(part.indices)]
    if not parts:
        return None
    rows, columns = np.divmod(np.concatenate([part.indices for part in parts]), side)
    corner = (int(rows.min()) - 1, int(columns.min()) - 1)  # An empty border lies around it.
    shape = (int(rows.max()) + 2 - corner[0], int(columns.max()) + 2 - corner[1])
    tiles, size = max(part.channels[0].shape[1] for part in parts) // 4, shape[0] * shape[1]
    planes = [np.zeros((tiles, size), np.uint32) for _ in parts[0].channels]
    tops, nearest_m = np.zeros(size, np.uint8), np.full(size, np.inf, np.float32)
    for part in parts:
        rows, columns = np.divmod(part.indices, side)
        cells = (rows - corner[0]).astype(np.intp) * shape[1] + (columns - corner[1])
        kept: Any = slice(None)
        if not coding.is_power:
            kept = part.ground_m < nearest_m[cells]
            nearest_m[cells[kept]] = part.ground_m[kept]
            for plane in planes:
                plane[:, cells[kept]] = 0
        cells = cells[kept]
        tops[cells] = np.maximum(tops[cells], part.tops[kept])
        for plane, channel in zip(planes, part.channels):
            for tile, own in zip(plane, channel[kept].view(np.uint32).T):
                if part is not parts[0]:
                    pair = (each.view(np.uint8) for each in (tile[cells], own.copy()))
                    own = np.maximum(*pair).view(np.uint32)
                tile[cells] = own
    codes, *presence = (plane.view(np.uint8).reshape(tiles, *shape, 4) for plane in planes)
    return Voxels(codes, presence[0] if presence else None, corner, floor_m, tops.reshape(shape))


class _Sampled(NamedTuple):
    indices: Array
    ground_m: Array
    tops: Array
    channels: list[Array]  # Each has a row of levels for each column.


def _sampled(volume: Volume, columns: Columns, heights_m: Array, coding: Coding) -> _Sampled:
    """Returns the levels of the columns in which a radar found something to show."""
    lowest = volume.sweeps[0]
    count = int(np.clip(round(360 / lowest.step_deg), 8, _MOST_RAYS))
    first_deg = lowest.azimuths_deg[0] % (360 / count)
    bins = ((first_deg / 360 + np.arange(count) / count) * BEARING_BINS).astype(int) % BEARING_BINS
    polar = np.stack([_rings(sweep, bins, columns.edges_m, coding) for sweep in volume.sweeps], 1)
    cylinders = [_cylinder(volume, each, columns.edges_m, heights_m, coding) for each in polar]
    least = coding.share(coding.least) * 255 if coding.is_power else 1
    is_shown = cylinders[-1].reshape(len(cylinders[0]), -1, 4, count).max(axis=2) >= round(least)
    tops = (is_shown * np.arange(1, MOST_TILES + 1, dtype=np.uint8)[:, None]).max(axis=1)
    # A neighbour of what is shown counts too, so that the edge lies where the values put it.
    tops = np.maximum(tops, np.roll(tops, -1, axis=1))
    tops[1:] = np.maximum(tops[1:], tops[:-1])
    tops[:-1] = np.maximum(tops[:-1], tops[1:])
    turns = (columns.bearings_deg + np.float32(720 - first_deg)) * np.float32(count / 360)
    rays = turns.astype(np.int32)
    before = columns.rings * count + rays % count
    kept = np.flatnonzero(tops.reshape(-1).take(before))
    before, after = before[kept], columns.rings[kept] * count + (rays[kept] + 1) % count
    weights = ((turns[kept] - rays[kept]) * 256).astype(np.uint16)[:, None]
    channels = []
    for cylinder in cylinders:
        rows = np.ascontiguousarray(cylinder[:, : 4 * max(int(tops.max()), 1)].transpose(0, 2, 1))
        rows = rows.reshape(-1, rows.shape[2])
        channels.append(_mixed(rows.take(before, axis=0), rows.take(after, axis=0), weights))
    return _Sampled(
        columns.indices[kept], columns.ground_m[kept], tops.reshape(-1)[before], channels
    )


def _rings(sweep: Sweep, bins: Array, edges_m: Array, coding: Coding) -> Array:
    """Returns a sweep's bytes as (channels, rings, rays)."""
    count = len(sweep.edges_m) - 1
    gates = sweep.gates_at((edges_m[:-1] + edges_m[1:]) / 2)
    values = sweep.values[:, :count]
    channels = [coding.encoded(values)]
    if not coding.is_power:
        is_shown = np.isfinite(values) & (values >= coding.least)
        channels = [channels[0] * is_shown, is_shown * np.uint8(255)]
    padded = np.zeros((len(channels), count + 1, len(values) + 1), np.uint8)
    padded[:, :-1, :-1] = np.transpose(channels, (0, 2, 1))
    rings = padded[:, gates]
    if coding.is_power:  # A ring takes its strongest gate.
        starts = np.searchsorted(sweep.positions_m[0][:count], edges_m)
        for offset in range(int(np.diff(starts).max())):
            own = np.where(starts[:-1] + offset < starts[1:], starts[:-1] + offset, -1)
            np.maximum(rings, padded[:, own], out=rings)
    return np.asarray(rings.take(sweep.ray_of_bearing[bins], axis=2))


def _cylinder(
    volume: Volume, polar: Array, edges_m: Array, heights_m: Array, coding: Coding
) -> Array:
    """Returns bytes as (rings, levels, rays), from bytes as (sweeps, rings, rays)."""
    ground_m, rings = (edges_m[:-1] + edges_m[1:]) / 2, np.arange(len(edges_m) - 1)
    below, above, share = beams_around(volume, ground_m[:, None], heights_m)
    rows = np.concatenate([polar, np.zeros_like(polar[:1])])  # The index -1 finds nothing.
    weights = (share * 256).astype(np.uint16)[..., None]
    cylinder = _mixed(rows[below, rings[:, None]], rows[above, rings[:, None]], weights)
    half_level_m = (heights_m[1] - heights_m[0]) / 2
    for sweep, own in zip(volume.sweeps, polar):
        # Near the radar, whole beams pass between two levels.
        beam_m = beam_height_m(ground_m, sweep.tilt_deg, sweep.antenna_m)
        at = np.nonzero(np.abs(beam_m[:, None] - heights_m) <= half_level_m)
        if coding.is_power:
            cylinder[at] = np.maximum(cylinder[at], own[at[0]])
        else:
            at = tuple(each[below[at] < 0] for each in at)
            cylinder[at] = own[at[0]]
    return cylinder


def _mixed(first: Array, second: Array, weights: Array) -> Array:
    """Returns bytes between two others, by weights in 256ths."""
    total = first * (256 - weights)
    total += second * weights
    total >>= 8
    return np.asarray(total.astype(np.uint8))
