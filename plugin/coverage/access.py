"""Finds the spells in which moving targets are seen by each sensor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from qgis.core import QgsRectangle

from ..arrays import Array, expand_counts
from ..geo.cells import Cells
from ..geo.tracks import Tracks
from ..messages import EffectError, tr
from ..physics.sightlines import Patch
from .camera import Camera
from .network import visit_patches
from .site import Site

MOST_STEPS = 20_000_000


@dataclass(frozen=True)
class Steps:
    """Short pieces of tracks, in order. Each is tested at its middle."""

    tracks: Tracks
    legs: Array  # the vertex at which each step's leg starts
    starts: Array  # the share of that leg at which the step starts
    ends: Array

    @classmethod
    def along(cls, tracks: Tracks, reaches: Sequence[QgsRectangle], step_m: float) -> Steps:
        """Divides the legs that touch a sensor's box. Any other leg is one step."""
        legs = np.flatnonzero(~np.roll(tracks.is_first, -1))
        ends = tracks.points[legs, :2], tracks.points[legs + 1, :2]
        (west, south), (east, north) = np.minimum(*ends).T, np.maximum(*ends).T
        is_near = np.zeros(len(legs), bool)
        for box in reaches:
            across = (west <= box.xMaximum()) & (east >= box.xMinimum())
            is_near |= across & (south <= box.yMaximum()) & (north >= box.yMinimum())
        lengths_m = np.hypot(np.diff(tracks.along_m), np.diff(tracks.points[:, 2]))[legs]
        counts = np.where(is_near, np.maximum(np.ceil(lengths_m / step_m), 1), 1)
        if counts.sum() > MOST_STEPS:
            text = tr("TRACKS: over {limit} km of track lie near the sensors. Filter the layer.")
            raise EffectError(text.format(limit=f"{MOST_STEPS * step_m / 1000:,.0f}"))
        owners, ranks = expand_counts(counts.astype(int))
        return cls(tracks, legs[owners], ranks / counts[owners], (ranks + 1) / counts[owners])

    def __len__(self) -> int:
        return len(self.legs)

    def between(self, column: Array, steps: Array | slice, shares: Array) -> Array:
        """Interpolates a column of the tracks' vertices at a share of each step's leg."""
        first, second = column[self.legs[steps]], column[self.legs[steps] + 1]
        return np.asarray(first + ((second - first).T * shares[steps]).T)

    @cached_property
    def middles(self) -> Array:
        """Rows of x, y and the height in metres."""
        return self.between(self.tracks.points, slice(None), (self.starts + self.ends) / 2)

    @cached_property
    def on_ground(self) -> Array:
        return np.asarray(self.tracks.on_ground[self.legs] & self.tracks.on_ground[self.legs + 1])

    def within(self, box: QgsRectangle) -> Array:
        """Returns the indices of the steps in a box."""
        order, xs = self._west_to_east
        steps = order[slice(*np.searchsorted(xs, (box.xMinimum(), box.xMaximum())))]
        ys = self.middles[steps, 1]
        return np.asarray(steps[(ys >= box.yMinimum()) & (ys <= box.yMaximum())])

    @cached_property
    def _west_to_east(self) -> tuple[Array, Array]:
        order = np.argsort(self.middles[:, 0])
        return order, self.middles[order, 0]


class Sightings(NamedTuple):
    """The steps that one sensor sees, and those in its range whose ground is not known."""

    sensor_id: int
    seen: Array
    unknown: Array


def radar_sightings(
    site: Site, cells: Cells, steps: Array, places: tuple[Array, Array], heights_m: Array
) -> Sightings:
    """Tests steps in the cells that hold them, as radar coverage does.

    `places` are their rows and columns, and `heights_m` are their heights above the ground.
    """
    order = np.argsort(places[0])
    steps, rows, columns, heights_m = (each[order] for each in (steps, *places, heights_m))
    seen = np.zeros(len(steps), bool)

    def mark(_: int, patch: Patch) -> None:
        near = np.arange(*np.searchsorted(rows, (patch.rows.start, patch.rows.stop)))
        near = near[(columns[near] >= patch.columns.start) & (columns[near] < patch.columns.stop)]
        if len(near):
            lowest_m, highest_m = site.seen_heights_m(patch)
            at = rows[near] - patch.rows.start, columns[near] - patch.columns.start
            is_seen = lowest_m[at] <= heights_m[near]
            if highest_m is not None:
                is_seen &= heights_m[near] <= highest_m[at]
            seen[near[is_seen]] = True

    if len(steps):
        visit_patches([site], cells, mark, lambda share: None)
    groundless = np.flatnonzero(np.isnan(heights_m))
    offsets_m = site.frame.metres_at(rows[groundless], columns[groundless])
    in_range = (np.abs(offsets_m) <= site.range_m) & site.in_sector(offsets_m)
    return Sightings(site.feature_id, steps[seen], steps[groundless[in_range]])


def camera_sightings(camera: Camera, steps: Array, points: Array, least_px_m: float) -> Sightings:
    """Tests steps at their points, whose heights are above sea level."""
    offsets_m = (points[:, :2] - camera.eye[:2]) @ camera.to_metres.T @ (1, 1j)
    densities = camera.density_px_m(offsets_m, points[:, 2] - camera.eye[2])
    return Sightings(
        camera.feature_id, steps[densities >= least_px_m], steps[np.isnan(points[:, 2])]
    )


class Spell(NamedTuple):
    """A run of steps in which the same sensors see a track."""

    track: int
    sensor_ids: list[int]
    is_unknown: bool  # None sees it, but one might: the ground there is not known.
    start_s: float
    end_s: float
    length_m: float
    points: Array


def spells(steps: Steps, sightings: Sequence[Sightings]) -> list[Spell]:
    """Cuts the tracks wherever a sensor gains or loses one, and where a stretch ends."""
    tracks, count = steps.tracks, len(steps)
    by_sensor: dict[int, Array] = {}
    is_unknown = np.zeros(count, bool)
    for each in sightings:
        by_sensor[each.sensor_id] = np.union1d(
            by_sensor.get(each.sensor_id, each.seen[:0]), each.seen
        )
        is_unknown[each.unknown] = True
    is_cut = np.append(tracks.is_first[steps.legs] & (steps.starts == 0), True)
    for seen in by_sensor.values():
        is_unknown[seen] = False
        is_cut[np.setxor1d(seen, seen + 1, assume_unique=True)] = True
    is_cut[1:-1] |= is_unknown[1:] != is_unknown[:-1]
    cuts = np.flatnonzero(is_cut)
    firsts, lasts = cuts[:-1], cuts[1:] - 1
    sensor_ids: list[list[int]] = [[] for _ in firsts]
    for sensor_id, seen in by_sensor.items():
        for index in np.searchsorted(firsts, seen[is_cut[seen]]):
            sensor_ids[index].append(sensor_id)
    columns = np.column_stack([tracks.points, tracks.seconds, tracks.along_m])
    heads, tails = (
        steps.between(columns, firsts, steps.starts),
        steps.between(columns, lasts, steps.ends),
    )
    return [
        Spell(
            int(tracks.tracks[steps.legs[first]]),
            sensors,
            bool(is_unknown[first]),
            *(float(head[3]), float(tail[3]), float(tail[4] - head[4])),
            np.vstack(
                [head[:3], tracks.points[steps.legs[first] + 1 : steps.legs[last] + 1], tail[:3]]
            ),
        )
        for first, last, sensors, head, tail in zip(firsts, lasts, sensor_ids, heads, tails)
    ]
