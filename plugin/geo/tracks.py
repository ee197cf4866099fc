"""Holds clean tracks, and says where each is at a time."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..physics.trajectories import turns_deg


class Poses(NamedTuple):
    """Where some tracks are at one time, and how they lie."""

    tracks: Array  # their indices
    ids: Array  # of the feature that each last passed
    points: Array  # x, y and the height in metres
    on_ground: Array
    heading_deg: Array  # clockwise from true north
    pitch_deg: Array
    roll_deg: Array
    speed_m_s: Array  # over the ground


@dataclass(frozen=True, eq=False)
class Tracks:
    """The vertices of tracks on a map, sorted by track and then by time.

    A track is made of stretches, between which it is nowhere. Within a stretch, it moves straight
    and evenly from each vertex to the next. Each array but `names` has a row for each vertex.
    """

    names: Array  # Each track has one, even if none of its fixes is left.
    is_named: bool  # If not, the names are only the features' ids.
    kind: str  # See kind_of_objects().
    is_logged: bool  # If so, they come from points, and not from lines.
    interval_s: float  # Most points follow the last within this time. For lines, it is 0.
    is_timed: bool  # If not, `seconds` start from 0, and the tracks are travelled in a loop.
    turn_s: float  # A turn takes at most this long on each side of a vertex.
    tracks: Array  # the index of the vertex's track
    ids: Array  # the feature of this vertex, or of the fix before it
    is_first: Array  # whether a stretch starts here
    seconds: Array  # since 1970
    points: Array  # x, y and the height in metres, which is never below the terrain
    ground_m: Array
    on_ground: Array
    along_m: Array  # the level distance from the stretch's start
    attitudes_deg: Array  # heading from true north, pitch and roll
    courses_deg: Array  # of the leg to the next vertex
    speeds_m_s: Array  # of that leg, over the ground
    notes: list[str] = field(default_factory=list)  # what was left out or assumed

    def __len__(self) -> int:
        return len(self.seconds)

    @property
    def nbytes(self) -> int:
        return 14 * self.seconds.nbytes

    @cached_property
    def stretches(self) -> Array:
        """Rows of each stretch's first and last vertex."""
        return np.column_stack(
            [np.flatnonzero(self.is_first), np.flatnonzero(np.roll(self.is_first, -1))]
        )

    @cached_property
    def span(self) -> tuple[float, float]:
        """The first and the last second."""
        return (float(self.seconds.min()), float(self.seconds.max())) if len(self) else (0.0, 0.0)

    def by_length(self) -> Array:
        """Returns the tracks that have a fix, from the one that goes furthest."""
        last = self.stretches[:, 1]
        numbers, owners = np.unique(self.tracks[last], return_inverse=True)
        return np.asarray(
            numbers[np.argsort(-np.bincount(owners, self.along_m[last]), kind="stable")]
        )

    def at(self, time_s: float, hold_s: float = 0.0) -> Poses:
        """Returns the tracks that are somewhere at this time.

        A track stays at the end of a stretch for `hold_s`, unless its next stretch starts.
        """
        first, last = self.stretches.T
        is_on = (self.seconds[first] <= time_s) & (time_s <= self.held_until(hold_s))
        return self.poses(np.flatnonzero(is_on), np.minimum(time_s, self.seconds[last[is_on]]))

    def held_until(self, hold_s: float) -> Array:
        """Returns the last second at which each stretch shows its track."""
        first, last = self.stretches.T
        goes_on = self.tracks[np.roll(first, -1)] == self.tracks[first]
        goes_on[-1:] = False
        next_s = np.where(goes_on, np.nextafter(self.seconds[np.roll(first, -1)], -np.inf), np.inf)
        return np.asarray(np.minimum(self.seconds[last] + hold_s, next_s))

    def vertices_at(self, stretches: Array, times_s: Array) -> Array:
        """Returns the first vertex of the leg on which each of these stretches is at its time."""
        low, last = self.stretches[stretches].T
        high = np.maximum(last - 1, low)
        while (low < high).any():
            middle = (low + high + 1) // 2
            has_passed = self.seconds[middle] <= times_s
            low, high = np.where(has_passed, middle, low), np.where(has_passed, high, middle - 1)
            high = np.maximum(high, low)
        return np.asarray(low)

    def poses(self, stretches: Array, times_s: Array) -> Poses:
        """Returns the poses on these stretches, at one time for each."""
        start = self.vertices_at(stretches, times_s)
        end = np.minimum(start + 1, self.stretches[stretches, 1])
        leg_s = np.maximum(self.seconds[end] - self.seconds[start], np.finfo(float).eps)
        passed_s = np.clip(times_s - self.seconds[start], 0, leg_s)
        share = passed_s / leg_s
        points, attitudes = (
            each[start] + share[:, None] * (each[end] - each[start])
            for each in (self.points, self.attitudes_deg)
        )
        # poseOnLeg() in track/tracks.glsl turns in the same way.
        leaving, arriving = self.attitudes_deg[start, 0], self.attitudes_deg[end, 0]
        turn_s = np.minimum(leg_s, self.turn_s)
        base = np.where(leg_s > self.turn_s, self.courses_deg[start], leaving)
        heading = base + np.maximum(1 - passed_s / turn_s, 0) * turns_deg(base, leaving)
        heading += np.maximum(1 - (leg_s - passed_s) / turn_s, 0) * turns_deg(base, arriving)
        return Poses(
            self.tracks[start],
            self.ids[np.where(share < 1, start, end)],
            points,
            self.on_ground[start] & self.on_ground[end],
            heading % 360,
            attitudes[:, 1],
            attitudes[:, 2],
            self.speeds_m_s[start],
        )
