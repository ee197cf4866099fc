"""Packs the vertices and the stretches of tracks for track/tracks.glsl."""

from __future__ import annotations

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.motion import Motion
from ...geo.frames import mean_scale, metres_per_unit
from ...geo.polylines import morton_codes
from ...geo.tracks import Tracks
from ...render.packing import anchored, table_texture
from ...render.passes import Texture, split_floats
from ..shared.lines import grid_cells, ground_slack_m
from .trails import most_legs

_FRAME_CELL_M = 2000.0  # North and the scale hardly change across such a cell.
_NEVER_S = 1e30
_CLOSED_M = 1.0  # A line whose ends are this near is a circuit.


@dataclass(frozen=True)
class Packed:
    """What is worked out once for some tracks. Its arrays have a row for each stretch."""

    textures: dict[str, Texture]
    low: Array  # These two are the corners of a box.
    high: Array
    slack_m: Array  # See ground_slack_m().
    units_per_m: Array
    order: Array  # It lists the stretches so that neighbours follow one another.
    _legs: dict[bytes, Array] = field(default_factory=dict)

    def most_legs(self, tracks: Tracks, trail_s: Array) -> Array:
        """Returns most_legs(), which it remembers from one step in time to the next."""
        legs = self._legs.get(trail_s.tobytes())
        if legs is None:
            self._legs.clear()
            legs = self._legs[trail_s.tobytes()] = most_legs(tracks, trail_s)
        return legs


_packed: WeakKeyDictionary[Tracks, Packed] = WeakKeyDictionary()


def packed(tracks: Tracks, context: BuildContext) -> Packed:
    if tracks not in _packed:
        _packed[tracks] = _pack(tracks, context)
    return _packed[tracks]


def _pack(tracks: Tracks, context: BuildContext) -> Packed:
    points, first = tracks.points, tracks.stretches[:, 0]
    samples, cells = grid_cells(points[:, :2], _FRAME_CELL_M / metres_per_unit(context.crs))
    to_metres = context.frames.jacobians(points[samples, :2])
    to_metres[np.isnan(to_metres).any(axis=(1, 2))] = np.eye(2)
    north = np.linalg.inv(to_metres)[:, :, 1]
    north_rad, units_per_m = np.arctan2(*north.T)[cells], 1 / mean_scale(to_metres)[cells]
    place, owners = anchored(points), tracks.is_first.cumsum() - 1
    texels = np.empty((len(tracks), 4, 4), np.float32)
    texels[:, 0, 0] = tracks.seconds - tracks.seconds[first][owners]
    texels[:, 0, 1], texels[:, 0, 2] = points[:, 2], tracks.ground_m
    # A vertex takes the speed of the leg before it, if there is none after it.
    is_last = np.roll(tracks.is_first, -1) & ~tracks.is_first
    after = np.where(is_last, np.roll(tracks.speeds_m_s, 1), tracks.speeds_m_s)
    texels[:, 0, 3] = (after + np.where(tracks.is_first, after, np.roll(after, 1))) / 2
    texels[:, 1, :2], texels[:, 1, 2:] = place["anchor"], place["start"][:, :2]
    texels[:, 2, :3] = np.radians(tracks.attitudes_deg)
    texels[:, 2, 0] += north_rad
    texels[:, 2, 3] = np.radians(tracks.courses_deg) + north_rad
    texels[:, 3] = units_per_m[:, None]
    slack_m = ground_slack_m(points[:, :2], context)
    low = np.minimum.reduceat(np.column_stack([points[:, :2], tracks.ground_m]), first)
    high = np.maximum.reduceat(points, first)
    return Packed(
        {"trackVertices": table_texture(texels.reshape(-1, 4))},
        low,
        high,
        np.add.reduceat(slack_m, first) / np.bincount(owners),
        units_per_m[first],
        np.argsort(morton_codes((low + high)[:, :2] / 2), kind="stable"),
    )


def stretch_columns(motion: Motion, stretches: Array) -> dict[str, Array]:
    """Returns the columns from which a shader finds the moment of each of these stretches."""
    tracks = motion.tracks
    first, last = tracks.stretches[stretches].T
    starts_s, zeros = tracks.seconds[first], np.zeros(len(stretches))
    held_s = np.minimum(tracks.held_until(motion.hold_s)[stretches] - starts_s, _NEVER_S)
    if motion.loops is None:
        timing = np.column_stack([*split_floats(motion.time_s - starts_s), zeros, zeros])
        fades = zeros
    else:
        _, period_s, per_second, phase = motion.loops[tracks.tracks[first]].T
        before_s = starts_s - motion.loops[tracks.tracks[first], 0]
        timing = np.column_stack([-before_s, phase, per_second, period_s])
        apart = np.linalg.norm(tracks.points[last] - tracks.points[first], axis=1)
        fades = apart > _CLOSED_M
    return {
        "timing": timing,
        "extent": np.column_stack([first, last, tracks.seconds[last] - starts_s, held_s]),
        "fades": fades,
    }
