"""Says how an effect's objects move, for its shaders, the camera and all that rides on them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Callable

import numpy as np

from ..arrays import Array

if TYPE_CHECKING:
    from ..geo.tracks import Poses, Tracks

# A pass whose objects move has this uniform, which a live view sets. See views/motion.py.
GLIDE_UNIFORM = "glide"
NO_GLIDE = (0.0, 0.0, 0.0, 0.0)
# A camera starts to follow at this angle from straight down, and this far aside of straight behind.
FOLLOW_PITCH_DEG, FOLLOW_ASIDE_DEG = 70.0, 25.0


@dataclass(frozen=True)
class Motion:
    """Tracks, and the moment at which they are shown.

    That moment is either `time_s`, or it goes round in a loop with the effects' clock.
    """

    tracks: Tracks
    time_s: float = 0.0
    hold_s: float = 0.0  # An object stays so long at the end of a stretch.
    longest_glide_s: float = 0.0  # The passes cover this much time on both sides of `time_s`.
    # For a loop, each track has a row: its first second, its period, the cycles in a second of
    # the effects' clock, and the share of a cycle that has passed at the clock's start.
    loops: Array | None = None
    followed: int | None = None  # The camera follows this track,
    follow_m: float = 0.0  # at first from this distance.
    describe: Callable[[Poses, int], str] = lambda poses, row: ""  # It gives a map tip's value.

    def times_s(self, tracks: Array, clock_s: float, lag_s: float = 0.0) -> Array:
        """Returns the moment that each of these tracks shows."""
        if self.loops is None:
            return np.full(len(tracks), self.time_s - lag_s)
        start_s, lap_s, per_second, phase = self.loops[tracks].T
        return np.asarray(start_s + lap_s * ((clock_s * per_second + phase) % 1))

    def poses(self, clock_s: float = 0.0, lag_s: float = 0.0) -> Poses:
        """Returns the objects that show at this time of the effects' clock."""
        tracks = self.tracks
        first = tracks.stretches[:, 0]
        times_s = self.times_s(tracks.tracks[first], clock_s, lag_s)
        is_on = (tracks.seconds[first] <= times_s) & (times_s <= tracks.held_until(self.hold_s))
        return tracks.poses(np.flatnonzero(is_on), times_s[is_on])

    def pose(self, track: int, clock_s: float = 0.0, lag_s: float = 0.0) -> Poses:
        """Returns where one track is, or was last seen, or will first be seen."""
        tracks, times_s = self.tracks, self.times_s(np.array([track]), clock_s, lag_s)
        first = tracks.stretches[:, 0]
        own = np.arange(*np.searchsorted(tracks.tracks[first], (track, track + 1)))
        begun = np.searchsorted(tracks.seconds[first[own]], times_s, side="right")
        return tracks.poses(own[np.maximum(begun - 1, 0)], times_s)
