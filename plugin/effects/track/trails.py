"""Chooses how many segments each trail needs in a view."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, expand_counts
from ...geo.tracks import Tracks
from ...render.packing import for_each_feature
from ...render.passes import Instances
from ...render.viewpoint import View

BATCH_SEGMENTS = 32  # One instance draws this many.
_FEW_GROUPS, _LARGEST_GROUP = 256, 32
_SEGMENT_PIXELS = (9.0, 5.0, 1.5)  # By quality, a trail skips vertices until its legs are so long.
_MOST_SEGMENTS = (30_000, 100_000, 1_000_000)
_MARGIN_PIXELS = 50

# The x of a vertex is 0 at its segment's old end and 1 at its new one, and y is 0 or 1 across.
TRAIL_VERTICES = for_each_feature(
    np.array([(0, 0, 0), (0, 1, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 0)]),
    np.arange(BATCH_SEGMENTS),
)


def most_legs(tracks: Tracks, trail_s: Array) -> Array:
    """Returns the most legs that each stretch's trail ever touches. Each has its own `trail_s`."""
    first, last = tracks.stretches.T
    owners = tracks.is_first.cumsum() - 1
    durations_s = tracks.seconds[last] - tracks.seconds[first]
    trail_s = np.minimum(trail_s, durations_s)
    # The stretches are laid end to end, with room between them, so that one search serves all.
    room_s = durations_s + trail_s + 1
    times_s = tracks.seconds + (room_s.cumsum() - room_s - tracks.seconds[first])[owners]
    reached = np.searchsorted(times_s, times_s + trail_s[owners], side="right")
    return np.asarray(np.maximum.reduceat(reached - np.arange(len(tracks)), first) + 1)


@dataclass(frozen=True)
class Trails:
    """The `instances` function of trails. Stretches that follow one another form a group.

    An instance has its group's first stretch, the vertices to a segment, the segments to a trail,
    and its own first segment within the group.
    """

    size: int  # of a group
    counts: Array  # These arrays have a row for each group.
    low: Array
    high: Array
    legs: Array
    leg_lengths: Array  # in map units

    @classmethod
    def of(cls, low: Array, high: Array, legs: Array, leg_lengths: Array) -> Trails:
        """Takes each stretch's box, its most_legs() and its legs' mean length."""
        size = min(-(-len(legs) // _FEW_GROUPS), _LARGEST_GROUP)
        starts = np.arange(0, len(legs), size)
        counts = np.diff(starts, append=len(legs))
        return cls(
            size,
            counts,
            np.minimum.reduceat(low, starts),
            np.maximum.reduceat(high, starts),
            np.maximum.reduceat(legs, starts),
            np.maximum.reduceat(leg_lengths, starts),
        )

    def __call__(self, view: View) -> Instances:
        low, high = view.offsets(self.low), view.offsets(self.high)
        distances = np.linalg.norm(np.maximum(np.maximum(low, -high), 0), axis=1)
        pixels = view.pixel_size(distances)
        radii = np.linalg.norm(high - low, axis=1) / 2 + _MARGIN_PIXELS * pixels
        groups = np.flatnonzero(view.sees((low + high) / 2, radii) & (self.legs > 0))
        legs, counts = self.legs[groups], self.counts[groups]
        wanted = _SEGMENT_PIXELS[view.quality] * pixels / np.maximum(self.leg_lengths, 1e-9)
        wanted = np.maximum(wanted[groups], (legs * counts).sum() / _MOST_SEGMENTS[view.quality])
        strides = 2 ** np.floor(np.log2(np.clip(wanted, 1, legs)))
        segments = np.ceil((legs - 1) / strides).astype(int) + 1
        owners, batches = expand_counts(-(-segments * counts // BATCH_SEGMENTS))
        rows = [groups[owners] * self.size, strides[owners], segments[owners]]
        return Instances(
            np.column_stack([*rows, batches * BATCH_SEGMENTS]),
            distances[groups].min(initial=np.inf),
        )
