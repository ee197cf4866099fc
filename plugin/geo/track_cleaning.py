"""Turns fixes into tracks: sorted, without faults, cut at gaps, rounded and laid on the terrain."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
)

from ..arrays import Array, expand_counts
from ..messages import EffectError, FeatureProblems, tr
from ..physics import trajectories as motion
from ..physics.trajectories import lengths, same_as_next, to_next
from ..sources.times import utc
from ..sources.track_fields import TrackSettings
from .fixes import EARLIEST_DATE_S, Fixes
from .frames import metres_per_unit, transform_points
from .sampling import heights_at
from .terrain_base import GriddedTerrain, Terrain
from .tracks import Tracks

USUAL_SPEED_M_S = 15.0  # A line with neither times nor a speed is travelled at this.
_SUDDEN_M_S, _SUDDEN_CLIMB_M_S = 10.0, 30.0
_LONGEST_LEG_M = 20_000.0  # A longer leg is divided, so that it follows a great circle.
_CURVE_STEP_RAD, _MOST_CURVE_STEPS, _UNSEEN_BULGE_M = 0.2, 8, 0.5
_MOST_ADDED_VERTICES = 600_000
_FINEST_GROUND_STEP_M = 5.0
_LINE_TURN_M = 8.0  # On a line, a turn starts about this far before its corner.
_CREEPING_M_S = 0.3  # What is slower keeps its heading, as its course is mostly noise.
_BANK_SMOOTHING = 2  # The bank is averaged with its neighbours this many times.
_MOST_INTERVALS = 0.9
_MAP_EDGE_RATIO = 30.0  # A leg that the map stretches so much crosses the map's edge.


@dataclass(frozen=True)
class _Rows:
    """Vertices on their way to being Tracks."""

    tracks: Array
    ids: Array
    seconds: Array
    xy: Array
    positions: Array  # Cartesian metres, at a height of 0
    heights_m: Array
    headings_deg: Array
    ends: Array  # whether there is no leg to the next, even if that is of the same track

    def take(self, keep: Array) -> _Rows:
        return _Rows(*(getattr(self, each.name)[keep] for each in fields(self)))

    @property
    def joined(self) -> Array:
        return np.asarray(same_as_next(self.tracks) & ~self.ends)

    @property
    def stretches(self) -> Array:
        return np.asarray(np.roll(~self.joined, 1).cumsum() - 1)


class _Space:
    """Converts between a map and Cartesian metres, and knows the ground."""

    def __init__(
        self,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
        terrain: Terrain | None,
    ) -> None:
        degrees = QgsCoordinateReferenceSystem("EPSG:4326")
        self._to_degrees = QgsCoordinateTransform(crs, degrees, context)
        self._to_map = QgsCoordinateTransform(degrees, crs, context)
        self._on_earth = self._to_degrees.isValid()
        self.unit_m = metres_per_unit(crs)
        self._terrain = terrain
        self._to_terrain = QgsCoordinateTransform(crs, terrain.crs if terrain else crs, context)
        self.cell_m = np.inf
        if isinstance(terrain, GriddedTerrain):
            unit_m = metres_per_unit(terrain.crs) if terrain.crs.isValid() else self.unit_m
            self.cell_m = max(terrain.cell) * unit_m

    def positions(self, xy: Array) -> Array:
        if self._on_earth:
            return motion.earth_centred(transform_points(self._to_degrees, xy))
        return np.insert(xy * self.unit_m, 2, 0, axis=1)

    def xy(self, positions: Array) -> Array:
        if self._on_earth:
            return transform_points(self._to_map, motion.longitudes_and_latitudes(positions))
        return positions[:, :2] / self.unit_m

    def bearings_deg(self, vectors: Array, positions: Array) -> Array:
        if self._on_earth:
            vectors = motion.east_and_north(vectors, motion.longitudes_and_latitudes(positions))
        return np.asarray(np.degrees(np.arctan2(vectors[:, 0], vectors[:, 1])) % 360)

    def ground_m(self, xy: Array) -> Array:
        if self._terrain is None:
            return np.zeros(len(xy))
        heights_m = heights_at(self._terrain, self._to_terrain, xy)
        return np.asarray(np.nan_to_num(heights_m, nan=self._terrain.offset_m))


class _Report:
    """Gathers what is left out, and names the first few by their tracks and times."""

    def __init__(self, fixes: Fixes) -> None:
        self.problems, self._fixes = FeatureProblems(), fixes

    def add(self, problem: str, rows: _Rows, mask: Array) -> None:
        for count, row in enumerate(np.flatnonzero(mask).tolist()):
            words = []
            if count < FeatureProblems.NAMED:
                if self._fixes.settings.name_field:
                    words.append(self._fixes.names[rows.tracks[row]])
                if rows.seconds[row] >= EARLIEST_DATE_S:
                    words.append(utc(rows.seconds[row]).toString("yyyy-MM-dd HH:mm:ss"))
            self.problems.add(problem, rows.ids[row], " ".join(filter(None, words)))

    def without(self, problem: str, rows: _Rows, mask: Array) -> _Rows:
        self.add(problem, rows, mask)
        return rows.take(~mask)


def clean_tracks(
    fixes: Fixes,
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
    terrain: Terrain | None = None,
) -> Tracks:
    """Returns the fixes as tracks in this CRS. With no terrain, the ground is at 0.

    Raises EffectError if points have no times.
    """
    settings, space, report = fixes.settings, _Space(crs, context, terrain), _Report(fixes)
    if len(fixes) and not fixes.is_lines and np.isnan(fixes.seconds).all():
        raise EffectError(tr("The points have no times. Choose the field that holds them."))
    xy = transform_points(QgsCoordinateTransform(fixes.crs, crs, context), fixes.points[:, :2])
    rows = _Rows(
        *(fixes.tracks, fixes.ids, fixes.seconds, xy, space.positions(xy)),
        np.full(len(xy), np.nan) if settings.heights_above == "none" else fixes.points[:, 2],
        fixes.headings_deg,
        np.roll(fixes.is_first, -1),
    )
    is_logged = np.ones(len(fixes.names), bool)  # Other tracks' times are worked out.
    if fixes.is_lines and len(fixes):
        rows, is_logged = _with_line_times(rows, fixes)
    is_lost = ~np.isfinite(rows.positions.sum(axis=1))
    rows = report.without(tr("Left out: the position lies outside the map's CRS."), rows, is_lost)
    rows = rows.take(~np.isnan(rows.seconds))  # The reader has reported these.
    is_dated = rows.seconds >= EARLIEST_DATE_S
    is_timed = bool(is_dated.any())
    if is_timed:
        rows = report.without(tr("Left out: its time cannot be read."), rows, ~is_dated)
    interval_s, ground_m, on_ground = 0.0, np.zeros(0), np.zeros(0, bool)
    if len(rows.seconds):
        rows = _without_faults(rows, settings, is_logged, fixes.is_lines, report)
        if not fixes.is_lines and rows.joined.any():
            interval_s = float(np.quantile(to_next(rows.seconds)[rows.joined], _MOST_INTERVALS))
        rows, ground_m, on_ground = _laid_out(rows, settings, fixes.is_lines, space)
        if not is_timed and not fixes.is_lines:
            rows = replace(rows, seconds=rows.seconds - rows.seconds.min())
    tracks = _with_attitudes(rows, ground_m, on_ground, fixes, space)
    notes = fixes.notes + report.problems.messages()
    return replace(tracks, is_timed=is_timed, interval_s=interval_s, notes=notes)


def _with_line_times(rows: _Rows, fixes: Fixes) -> tuple[_Rows, Array]:
    """Times each line by its speed, or else by its M values. Also says which have used those."""
    count, joined = len(fixes.names), rows.joined
    speeds_m_s = np.nan_to_num(fixes.speeds_m_s)
    speeds_m_s = np.where(speeds_m_s > 0, speeds_m_s, fixes.settings.speed_m_s or 0)
    steps_m = np.nan_to_num(lengths(to_next(rows.positions))) * joined
    steps_m = np.where(steps_m > _LONGEST_LEG_M, motion.arc_lengths(steps_m), steps_m)
    # A moment passes between the parts of a line, so that no two vertices share a time.
    steps_s = steps_m / np.where(speeds_m_s > 0, speeds_m_s, USUAL_SPEED_M_S) + 1e-3 * ~joined
    is_first = np.roll(~same_as_next(rows.tracks), 1)
    firsts = np.flatnonzero(is_first)[is_first.cumsum() - 1]
    travelled_s = steps_s.cumsum() - steps_s
    measures = motion.filled(rows.seconds, travelled_s, rows.tracks)
    changes = joined & (np.nan_to_num(to_next(measures)) != 0) & (speeds_m_s == 0)
    is_logged = np.bincount(rows.tracks, changes, count) > 0
    seconds = np.where(is_logged[rows.tracks], measures, travelled_s - travelled_s[firsts])
    seconds += np.where(seconds < EARLIEST_DATE_S, np.nan_to_num(fixes.starts_s), 0)
    if not np.isnan(fixes.starts_s).all():
        seconds[np.isnan(fixes.starts_s) & (seconds < EARLIEST_DATE_S)] = np.nan
    return replace(rows, seconds=seconds), is_logged


def _without_faults(
    rows: _Rows, settings: TrackSettings, is_logged: Array, is_lines: bool, report: _Report
) -> _Rows:
    """Sorts the fixes, leaves out repeated and wild ones, and marks the gaps."""
    parts = np.roll(rows.ends, 1).cumsum()
    order = np.lexsort((rows.seconds, rows.tracks))
    rows, parts = rows.take(order), parts[order]
    repeats = np.roll(same_as_next(rows.tracks) & same_as_next(rows.seconds), 1)
    differs = np.roll(to_next(rows.xy).any(axis=1) & same_as_next(parts), 1)
    problem = tr("Left out: its track has another fix at the same time.")
    report.add(problem, rows, repeats & (differs | (not is_lines)))
    rows, parts = rows.take(~repeats), parts[~repeats]

    faults = motion.find_faults(
        rows.positions, rows.seconds, rows.tracks, _SUDDEN_M_S, settings.top_speed_m_s
    )
    is_wild, jumps = (each & is_logged[rows.tracks] for each in faults)
    problem = tr("Left out: the fix lies far off its track.")
    rows, parts = report.without(problem, replace(rows, ends=jumps), is_wild), parts[~is_wild]

    # A height of 0 means the ground, whose own height is not known yet.
    heights_m, flown = rows.heights_m.copy(), np.flatnonzero(np.nan_to_num(rows.heights_m))
    airborne = rows.take(flown)
    faults = motion.find_faults(
        airborne.heights_m[:, None], airborne.seconds, airborne.tracks, _SUDDEN_CLIMB_M_S
    )
    is_wild = faults.is_wild & is_logged[airborne.tracks]
    report.add(tr("Its height lies far off its track, and is left out."), airborne, is_wild)
    heights_m[flown[is_wild]] = np.nan
    ends = rows.ends.copy()
    ends[flown[faults.jumps & is_logged[airborne.tracks]]] = True
    report.add(tr("The track jumps after this fix, so it is broken there."), rows, ends)

    if not is_lines or settings.gap_s is not None:
        gaps = motion.find_gaps(rows.positions, rows.seconds, rows.tracks, settings.gap_s)
        gaps &= is_logged[rows.tracks]
        report.add(tr("The track has a gap after this fix, which is not bridged."), rows, gaps)
        ends |= gaps
    return replace(rows, heights_m=heights_m, ends=ends | ~same_as_next(parts))


def _laid_out(
    rows: _Rows, settings: TrackSettings, is_lines: bool, space: _Space
) -> tuple[_Rows, Array, Array]:
    """Adds vertices along curves, great circles and the ground.

    It also returns the ground's height under each vertex, and whether the vertex lies on it.
    """
    joined, ground_m = rows.joined, space.ground_m(rows.xy)
    is_lifted = settings.heights_above == "ground"
    given_m = np.where(rows.heights_m == 0, 0 if is_lifted else ground_m, rows.heights_m)
    given_m = motion.filled(given_m, rows.seconds, rows.stretches)
    is_low = np.isnan(given_m) | (given_m <= (0 if is_lifted else ground_m))
    given_m = np.where(is_low, 0 if is_lifted else ground_m, given_m)
    low_legs = is_low & np.roll(is_low, -1)

    legs_m = lengths(to_next(rows.positions)) * joined
    step_m = np.where(low_legs | is_lifted, max(space.cell_m, _FINEST_GROUND_STEP_M), np.inf)
    steps = legs_m / np.minimum(step_m, _LONGEST_LEG_M)
    has_curves = settings.curves and not is_lines
    if has_curves:
        velocities = motion.fix_velocities(rows.positions, rows.seconds, joined)
        steps = np.maximum(steps, _curve_steps(rows, velocities, legs_m))
    added = np.maximum(np.ceil(steps) - 1, 0) * joined
    pieces = 1 + np.floor(added * min(_MOST_ADDED_VERTICES / max(added.sum(), 1), 1)).astype(int)
    legs, ranks = expand_counts(pieces)
    shares, is_new = ranks / pieces[legs], ranks > 0

    def between(values: Array) -> Array:
        return np.asarray(values[legs] + (shares * to_next(values)[legs].T).T)

    positions, heights_m = between(rows.positions), between(given_m)
    if has_curves:
        positions = motion.on_curves(rows.positions, velocities, rows.seconds, legs, shares)
        climbs = motion.fix_velocities(given_m[:, None], rows.seconds, joined)
        heights_m = motion.on_curves(given_m[:, None], climbs, rows.seconds, legs, shares)[:, 0]
    xy, ground_m = rows.xy[legs], ground_m[legs]
    xy[is_new] = space.xy(positions[is_new])
    if is_lines:  # A short leg is straight on the map, as QGIS draws it.
        is_short = legs_m[legs] <= _LONGEST_LEG_M
        xy[is_short] = between(rows.xy)[is_short]
    far = is_new & (legs_m[legs] > _LONGEST_LEG_M)  # A long chord runs deep in the Earth.
    positions[far] = space.positions(xy[far])
    ground_m[is_new] = space.ground_m(xy[is_new])
    heights_m = heights_m + ground_m * is_lifted
    on_ground = np.where(is_new, low_legs[legs], is_low[legs]) | (heights_m <= ground_m)
    turns_deg = motion.turns_deg(rows.headings_deg, np.roll(rows.headings_deg, -1))[legs]
    rows = _Rows(
        *(rows.tracks[legs], rows.ids[legs], between(rows.seconds), xy, positions),
        np.where(on_ground, ground_m, heights_m) + settings.lift_m,
        rows.headings_deg[legs] + np.where(is_new, shares * turns_deg, 0),
        ~joined[legs],
    )
    is_placed = np.isfinite(xy[:, 0])
    map_m = np.nan_to_num(lengths(to_next(xy)) * space.unit_m, nan=np.inf)
    crosses_edge = map_m > _MAP_EDGE_RATIO * (lengths(to_next(positions)) + _LONGEST_LEG_M)
    rows = replace(rows, ends=rows.ends | crosses_edge).take(is_placed)
    return rows, ground_m[is_placed], on_ground[is_placed] & (settings.lift_m == 0)


def _curve_steps(rows: _Rows, velocities: Array, legs_m: Array) -> Array:
    """Returns how many straight steps each leg's curve needs to look round."""
    chords, legs_s = to_next(rows.positions), to_next(rows.seconds)[:, None]
    ends = (velocities, np.roll(velocities, -1, axis=0))
    bend_m = sum(lengths(each * legs_s - chords) for each in ends)
    steps = np.minimum(bend_m / np.maximum(legs_m, 1e-6) / _CURVE_STEP_RAD, _MOST_CURVE_STEPS)
    return np.asarray(np.minimum(steps, np.sqrt(bend_m / 8 / _UNSEEN_BULGE_M)))


def _with_attitudes(
    rows: _Rows, ground_m: Array, on_ground: Array, fixes: Fixes, space: _Space
) -> Tracks:
    joined, seconds, stretches = rows.joined, rows.seconds, rows.stretches
    is_first = np.roll(~joined, 1)
    legs = motion.leg_velocities(rows.positions, seconds, joined)
    speeds_m_s = lengths(legs)
    slowest_m_s = 0 if fixes.is_lines else _CREEPING_M_S
    courses_deg = space.bearings_deg(legs, rows.positions)
    courses_deg = motion.held(courses_deg, speeds_m_s > slowest_m_s, rows.tracks)
    turns_deg = np.where(is_first, 0, motion.turns_deg(np.roll(courses_deg, 1), courses_deg))
    headings_deg = np.where(
        np.isnan(rows.headings_deg), courses_deg - turns_deg / 2, rows.headings_deg
    )

    climbs_m_s = motion.leg_velocities(rows.heights_m[:, None], seconds, joined)
    level_m_s, climb_m_s = motion.at_fixes(
        np.column_stack([speeds_m_s, climbs_m_s]), seconds, joined
    ).T
    legs_s = to_next(seconds) * joined
    around_s = np.maximum((legs_s + np.roll(legs_s, 1)) / 2, np.finfo(float).eps)
    tilts_deg = np.column_stack(
        [motion.pitch_deg(level_m_s, climb_m_s), motion.bank_deg(level_m_s, turns_deg / around_s)]
    )
    for _ in range(0 if fixes.is_lines else _BANK_SMOOTHING):
        change = to_next(tilts_deg) * joined[:, None] / 4
        tilts_deg += change - np.roll(change, 1, axis=0)
    tilts_deg[on_ground, 1] = 0
    steps_m = speeds_m_s * legs_s
    along_m = steps_m.cumsum() - steps_m
    moving_m_s = speeds_m_s[speeds_m_s > 0]
    is_sharp = fixes.is_lines and len(moving_m_s) and on_ground.all()
    return Tracks(
        names=fixes.names,
        is_named=bool(fixes.settings.name_field),
        kind=fixes.kind,
        is_logged=not fixes.is_lines,
        interval_s=0.0,
        is_timed=False,
        turn_s=float(_LINE_TURN_M / np.median(moving_m_s)) if is_sharp else np.inf,
        tracks=rows.tracks,
        ids=rows.ids,
        is_first=is_first,
        seconds=seconds,
        points=np.column_stack([rows.xy, rows.heights_m]),
        ground_m=ground_m,
        on_ground=on_ground,
        along_m=along_m - along_m[is_first][stretches],
        attitudes_deg=np.column_stack([headings_deg % 360, tilts_deg]),
        courses_deg=courses_deg,
        speeds_m_s=speeds_m_s,
    )
