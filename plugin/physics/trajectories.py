"""Finds the faults in timed positions, and the curve and attitude of what passed through them.

Each function takes the fixes of many tracks, sorted by track and then by time. `joined` says
whether a fix has a leg to the next one. Positions are Cartesian, in metres.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .beams import EARTH_RADIUS_M
from .waves import GRAVITY_M_S2

_WGS84_RADIUS_M, _WGS84_ECCENTRICITY_2 = 6_378_137.0, 0.006_694_379_990_14
_NEARBY_LEGS = 4  # A leg is compared with this many on each side.
_USUAL_QUANTILE = 0.4  # It is below the median, because one wild fix spoils two legs.
_JUMP_FACTOR = 5.0
_FASTEST_USUAL_M_S = 2000.0
_NOISE_M, _CLOCK_ERROR_S = 50.0, 1.0
_MOST_WILD_FIXES = 5  # in a row
_GAP_INTERVALS, _SHORTEST_GAP_S = 10, 120.0
_FEWEST_INTERVALS = 5  # A shorter track is judged by the whole layer's interval.
_MOORED_M = 100.0  # An object that is silent and moves less than this has stayed where it was.
_STEEPEST_BANK_DEG, _STEEPEST_PITCH_DEG = 60.0, 45.0


class Faults(NamedTuple):
    """What is wrong with each fix."""

    is_wild: Array  # The track leaps out to it and back.
    jumps: Array  # The track leaps from it to the next fix that is not wild, and stays there.


def earth_centred(lonlat_deg: Array) -> Array:
    """Returns the Cartesian positions of points on the WGS 84 ellipsoid."""
    lon, lat = np.radians(lonlat_deg.T)
    normal_m = _WGS84_RADIUS_M / np.sqrt(1 - _WGS84_ECCENTRICITY_2 * np.sin(lat) ** 2)
    across_m, up_m = normal_m * np.cos(lat), normal_m * (1 - _WGS84_ECCENTRICITY_2) * np.sin(lat)
    return np.column_stack([across_m * np.cos(lon), across_m * np.sin(lon), up_m])


def longitudes_and_latitudes(positions: Array) -> Array:
    """Returns where the rays from the Earth's centre through these positions meet the ellipsoid."""
    x, y, z = positions.T
    lat = np.arctan2(z, (1 - _WGS84_ECCENTRICITY_2) * np.hypot(x, y))
    return np.asarray(np.degrees(np.column_stack([np.arctan2(y, x), lat])))


def east_and_north(vectors: Array, lonlat_deg: Array) -> Array:
    """Returns the level components of Earth-centred vectors at these places."""
    (lon, lat), (x, y, z) = np.radians(lonlat_deg.T), vectors.T
    outward = x * np.cos(lon) + y * np.sin(lon)
    return np.column_stack(
        [y * np.cos(lon) - x * np.sin(lon), z * np.cos(lat) - outward * np.sin(lat)]
    )


def arc_lengths(chords_m: Array) -> Array:
    """Returns the lengths on the Earth's surface of chords through it."""
    return np.asarray(2 * EARTH_RADIUS_M * np.arcsin(np.minimum(chords_m / 2 / EARTH_RADIUS_M, 1)))


def to_next(values: Array) -> Array:
    """Returns the difference from each row to the next. The last row gets zero."""
    return np.asarray(np.diff(values, axis=0, append=values[-1:]))


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def same_as_next(groups: Array) -> Array:
    """Returns whether each row is in the same group as the next."""
    return np.append(groups[1:] == groups[:-1], False)[: len(groups)]


def turns_deg(from_deg: Array, to_deg: Array) -> Array:
    """Returns the shortest turns between bearings, clockwise."""
    return np.asarray((to_deg - from_deg + 180) % 360 - 180)


def find_faults(
    positions: Array,
    seconds: Array,
    tracks: Array,
    sudden_m_s: float,
    top_speed_m_s: float | None = None,
) -> Faults:
    """Finds wild fixes and jumps.

    A leg is a leap if it is faster than the top speed. Without one, it is a leap if it is several
    times as fast as the legs around it, by more than `sudden_m_s`.
    """
    joined, count = same_as_next(tracks), len(seconds)
    legs_m, legs_s = lengths(to_next(positions)), to_next(seconds)
    limits_m_s = np.full(count, top_speed_m_s or sudden_m_s)

    def excess(first: Array, last: Array, limit_m_s: Array) -> Array:
        reach_m = _NOISE_M + limit_m_s * (seconds[last] - seconds[first] + _CLOCK_ERROR_S)
        return np.asarray(lengths(positions[last] - positions[first]) / reach_m)

    legs = np.flatnonzero(joined)
    legs = legs[excess(legs, legs + 1, limits_m_s[legs]) > 1]
    if top_speed_m_s is None:
        speeds_m_s = np.where(joined, legs_m / np.where(joined, legs_s, 1), np.inf)
        limits_m_s[legs] += _JUMP_FACTOR * _usual_speeds(speeds_m_s, tracks, legs)
    leaps = legs[excess(legs, legs + 1, limits_m_s[legs]) > 1]

    # A few fixes between two leaps are wild if the track goes on where it left off.
    is_wild = np.zeros(count, bool)
    for apart in range(1, _MOST_WILD_FIXES + 1):
        out, back = leaps[:-apart], leaps[apart:]
        returns = (tracks[out] == tracks[back]) & (back - out <= _MOST_WILD_FIXES)
        out, back = out[returns], back[returns]
        returns = excess(out, back + 1, np.maximum(limits_m_s[out], limits_m_s[back])) <= 1
        returns &= lengths(positions[back + 1] - positions[out]) < legs_m[out] + legs_m[back]
        for first, last in zip(out[returns].tolist(), back[returns].tolist()):
            if not is_wild[first] and not is_wild[last + 1]:
                is_wild[first + 1 : last + 1] = True
    leaps = leaps[~is_wild[leaps] & ~is_wild[leaps + 1]]
    if top_speed_m_s is None:  # A vehicle that was waiting may really have sped off.
        leaps = leaps[excess(leaps, leaps + 1, limits_m_s[leaps]) > 2]

    # A single fix that a leap cuts off from a track's start or end is wild too.
    is_first, is_last = np.roll(~joined, 1), ~joined
    is_wild[leaps[is_first[leaps] & ~is_last[leaps + 1]]] = True
    is_wild[leaps[is_last[leaps + 1] & ~is_first[leaps]] + 1] = True
    jumps = np.zeros(count, bool)
    jumps[leaps[~is_wild[leaps] & ~is_wild[leaps + 1]]] = True
    return Faults(is_wild, jumps)


def _usual_speeds(speeds_m_s: Array, tracks: Array, legs: Array) -> Array:
    """Returns the usual speed around each of these legs. Where there is no leg, it is infinite."""
    around = legs[:, None] + np.arange(-_NEARBY_LEGS, _NEARBY_LEGS + 1)
    inside = np.clip(around, 0, len(tracks) - 1)
    is_own = (inside == around) & (tracks[inside] == tracks[legs, None])
    nearby = np.sort(np.where(is_own, speeds_m_s[inside], np.inf), axis=1)
    ranks = (_USUAL_QUANTILE * (np.isfinite(nearby).sum(axis=1) - 1)).astype(int)
    return np.asarray(np.minimum(nearby[np.arange(len(legs)), ranks], _FASTEST_USUAL_M_S))


def find_gaps(positions: Array, seconds: Array, tracks: Array, gap_s: float | None) -> Array:
    """Returns whether too long a silence follows each fix.

    With no limit given, that is ten of the track's usual intervals, during which it has moved.
    """
    joined, legs_s = same_as_next(tracks), to_next(seconds)
    if gap_s is not None or not joined.any():
        return np.asarray(joined & (legs_s > (gap_s or 0)))
    owners, intervals_s = tracks[joined], legs_s[joined]
    counts = np.bincount(owners, minlength=tracks.max() + 1)
    middles = np.minimum(counts.cumsum() - counts + (counts - 1) // 2, len(owners) - 1)
    usual_s = intervals_s[np.lexsort((intervals_s, owners))][middles]
    usual_s = np.where(counts < _FEWEST_INTERVALS, np.quantile(intervals_s, 0.5), usual_s)
    is_long = legs_s > np.maximum(_GAP_INTERVALS * usual_s, _SHORTEST_GAP_S)[tracks]
    return np.asarray(joined & is_long & (lengths(to_next(positions)) > _MOORED_M))


def leg_velocities(positions: Array, seconds: Array, joined: Array) -> Array:
    """Returns the velocity from each fix to the next, which is zero if they are not joined."""
    return np.asarray(to_next(positions) / np.where(joined, to_next(seconds), np.inf)[:, None])


def at_fixes(leg_values: Array, seconds: Array, joined: Array) -> Array:
    """Returns a rate at each fix from its means over the legs, as for a parabola through three."""
    after = np.where(joined, 1 / np.where(joined, to_next(seconds), 1), 0)
    before = np.roll(after, 1)
    share = (after / np.maximum(after + before, np.finfo(float).tiny))[:, None]
    return np.asarray(share * leg_values + (1 - share) * np.roll(leg_values, 1, axis=0))


def fix_velocities(positions: Array, seconds: Array, joined: Array) -> Array:
    """Returns the velocity at each fix, with which a cubic curve never loops or overshoots a stop.

    In a turn it keeps the speed along the arc, which is longer than the chords.
    """
    after = leg_velocities(positions, seconds, joined)
    before = np.where(np.roll(joined, 1)[:, None], np.roll(after, 1, axis=0), after)
    after = np.where(joined[:, None], after, before)
    mean, tiny = at_fixes(after, seconds, joined), np.finfo(float).tiny
    speeds = np.stack([lengths(before), lengths(after)])
    cosine = np.einsum("ij,ij->i", before, after) / np.maximum(speeds.prod(axis=0), tiny)
    turn = np.arccos(np.clip(cosine, -1, 1))
    # A cubic follows a circle best if its tangents are 1 / cos²(turn / 4) times the chord.
    wanted = at_fixes(speeds[1, :, None], seconds, joined)[:, 0] / np.cos(turn / 4) ** 2
    wanted = np.minimum(wanted, 2 * speeds.min(axis=0)) * np.clip(5 * (1 + cosine), 0, 1)
    return np.asarray(mean * (wanted / np.maximum(lengths(mean), tiny))[:, None])


def on_curves(
    positions: Array, velocities: Array, seconds: Array, legs: Array, shares: Array
) -> Array:
    """Returns points at these shares of these legs' times, on cubic Hermite curves."""
    ends = np.minimum(legs + 1, len(seconds) - 1)
    u, duration_s = shares[:, None], (seconds[ends] - seconds[legs])[:, None]
    chord = positions[ends] - positions[legs]
    leaving, arriving = (velocities[each] * duration_s - chord for each in (legs, ends))
    return np.asarray(
        positions[legs] + u * chord + u * (1 - u) * ((1 - u) * leaving - u * arriving)
    )


def held(values: Array, is_known: Array, groups: Array) -> Array:
    """Fills unknown values with the group's last known one, or else its next, or else zero."""
    before, after = _known_neighbours(is_known, groups)
    source = np.where(before >= 0, before, after)
    return np.where(source >= 0, values[source], 0)


def filled(values: Array, seconds: Array, groups: Array) -> Array:
    """Fills NaN by interpolating in time within each group. A group with no value keeps NaN."""
    before, after = _known_neighbours(~np.isnan(values), groups)
    before, after = np.where(before >= 0, before, after), np.where(after >= 0, after, before)
    span_s = np.maximum(seconds[after] - seconds[before], np.finfo(float).eps)
    between = values[before] + (seconds - seconds[before]) / span_s * (
        values[after] - values[before]
    )
    return np.where(before >= 0, between, np.nan)


def _known_neighbours(is_known: Array, groups: Array) -> tuple[Array, Array]:
    """Returns the nearest known row of the same group at or before each, and after it, or -1."""
    rows, last = np.arange(len(groups)), len(groups) - 1
    before = np.maximum.accumulate(np.where(is_known, rows, 0))
    after = np.minimum.accumulate(np.where(is_known, rows, last)[::-1])[::-1]
    before, after = (np.where(is_known[i] & (groups[i] == groups), i, -1) for i in (before, after))
    return before, after


def pitch_deg(level_m_s: Array, climb_m_s: Array) -> Array:
    """Returns the slope of the path. What rises with hardly any headway stays level."""
    slope_deg = np.degrees(np.arctan2(climb_m_s, level_m_s))
    upright = np.clip(level_m_s / np.maximum(np.abs(climb_m_s), 1), 0, 1)
    return np.asarray(np.clip(slope_deg * upright, -_STEEPEST_PITCH_DEG, _STEEPEST_PITCH_DEG))


def bank_deg(speed_m_s: Array, turn_deg_s: Array) -> Array:
    """Returns the bank of a coordinated turn, tan φ = v ω / g. A right turn dips the right."""
    bank = np.arctan(speed_m_s * np.radians(turn_deg_s) / GRAVITY_M_S2)
    return np.asarray(np.clip(np.degrees(bank), -_STEEPEST_BANK_DEG, _STEEPEST_BANK_DEG))
