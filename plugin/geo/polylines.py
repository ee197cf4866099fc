"""Holds many lines as one array of vertices, so that numpy can work on all of them at once."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from qgis.core import Qgis

from ..arrays import Array, expand_counts
from .shapes import Shapes

_WKB_COUNT = slice(5, 9)  # These bytes of a line's WKB hold its number of vertices.
_MORTON_BITS = 10


@dataclass(frozen=True)
class Polylines:
    """The vertices of several paths, one path after another. Each array has a row per vertex."""

    points: Array  # x and y on the map, and a height in metres, which may be NaN
    is_first: Array  # whether a path starts here
    owners: Array  # the index of the path's part
    along: Array  # a measure that grows along the path, such as metres or seconds

    @classmethod
    def of(cls, shapes: Shapes) -> Polylines:
        """Returns lines, and the rings of polygons, which then have the inside on their left."""
        curves: list[Any] = list(shapes)
        owners: Array = np.arange(len(shapes))
        is_polygon = shapes.has_type(Qgis.GeometryType.Polygon)
        if is_polygon.any():
            rings = [_rings(s) if closed else [s] for s, closed in zip(shapes, is_polygon)]
            curves = [ring for each in rings for ring in each]
            owners = owners.repeat([len(each) for each in rings])
        blobs = [curve.asWkb().data() for curve in curves]
        counts = np.frombuffer(b"".join([each[_WKB_COUNT] for each in blobs]), "u4").astype(int)
        bodies = [each[_WKB_COUNT.stop :] for each in blobs]
        numbers = np.frombuffer(b"".join(bodies), np.float64)
        sizes = np.fromiter(map(len, bodies), int, len(bodies)) // numbers.itemsize
        paths, ranks = expand_counts(counts)
        axes = (sizes // np.maximum(counts, 1))[paths]
        at = (sizes.cumsum() - sizes)[paths] + ranks * axes
        z = np.where(axes > 2, numbers[at + axes - 1], np.nan)
        points = np.column_stack([numbers[at], numbers[at + 1], z])
        return cls(points, ranks == 0, owners[paths], np.zeros(len(points)))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def is_last(self) -> Array:
        """Whether a path ends at each vertex."""
        return np.roll(self.is_first, -1)

    @property
    def paths(self) -> Array:
        """The number of each vertex's path."""
        return np.asarray(self.is_first.cumsum() - 1)

    def take(self, keep: Array) -> Polylines:
        """Returns the vertices that a mask or indices select, which must keep each path's first."""
        return Polylines(
            self.points[keep], self.is_first[keep], self.owners[keep], self.along[keep]
        )

    def steps(self) -> Array:
        """Returns the offset from each vertex to the next, which is zero at a path's end."""
        steps = np.roll(self.points, -1, axis=0) - self.points
        steps[self.is_last] = 0
        return steps

    def without_repeats(self) -> Polylines:
        """Drops each vertex that repeats the one before, and then each path of a single vertex."""
        moves = np.roll(np.nan_to_num(self.steps()).any(axis=1), 1)
        distinct = self.take(self.is_first | moves)
        return distinct.take(~(distinct.is_first & distinct.is_last))

    def with_lengths(self, lengths: Array) -> Polylines:
        """Returns a copy whose `along` sums these lengths of its steps, from each path's start."""
        before = lengths.cumsum() - lengths
        return replace(self, along=before - before[self.is_first][self.paths])

    def divided(self, pieces: Array) -> Polylines:
        """Returns a copy in which the step after each vertex is cut into so many equal pieces."""
        pieces = np.where(self.is_last, 1, np.maximum(pieces, 1)).astype(int)
        if (pieces == 1).all():
            return self
        source, ranks = expand_counts(pieces)
        shares = ranks / pieces[source]
        return Polylines(
            self.points[source] + shares[:, None] * self.steps()[source],
            self.is_first[source] & (ranks == 0),
            self.owners[source],
            self.along[source] + shares * np.diff(self.along, append=0)[source],
        )

    def ordered_by(self, keys: Array) -> Polylines:
        """Returns a copy whose paths are sorted by one key for each."""
        starts = np.flatnonzero(self.is_first)
        order = np.argsort(keys, kind="stable")
        paths, ranks = expand_counts(np.diff(starts, append=len(self))[order])
        return self.take(starts[order][paths] + ranks)

    def clustered(self) -> Polylines:
        """Returns a copy in which paths that lie close together follow one another."""
        return self.ordered_by(morton_codes(self.points[self.is_first, :2]))


def morton_codes(xy: Array) -> Array:
    """Returns a key for each point, by which those that lie close together are sorted together."""
    shares = (xy - xy.min(axis=0)) / (np.ptp(xy, axis=0).max() or 1)
    x, y = (shares * (2**_MORTON_BITS - 1)).astype(int).T
    morton = np.zeros(len(xy), int)
    for bit in range(_MORTON_BITS):
        morton |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << 2 * bit + 1
    return morton


def _rings(polygon: Any) -> list[Any]:
    turned = polygon.forcePolygonCounterClockwise()
    inner = turned.constGet()
    rings = (inner.exteriorRing(), *map(inner.interiorRing, range(inner.numInteriorRings())))
    return [ring.clone() for ring in rings]


def distances_to_segments(points: Array, starts: Array, ends: Array) -> Array:
    """Returns each point's distance from its segment."""
    spans, offsets = ends - starts, points - starts
    squared = np.maximum(np.einsum("ij,ij->i", spans, spans), np.finfo(float).tiny)
    offsets -= np.clip(np.einsum("ij,ij->i", offsets, spans) / squared, 0, 1)[:, None] * spans
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", offsets, offsets)))


def simplifying_errors(points: Array, pinned: Array, negligible: float) -> Array:
    """Returns the tolerance at which Douglas and Peucker's method drops each vertex.

    Pinned vertices, which must include each path's ends, get infinity. Each round splits every
    stretch at once. It prefers to split near the middle, so that a zigzag needs few rounds.
    """
    errors = np.where(pinned, np.inf, 0)
    kept, pending = np.flatnonzero(pinned), np.flatnonzero(~pinned)
    following = pinned.cumsum()[pending]
    before, after = kept[following - 1], kept[following]
    while len(pending):
        is_new = np.diff(before, prepend=-1) > 0
        starts, stretch = np.flatnonzero(is_new), is_new.cumsum() - 1
        distances = distances_to_segments(points[pending], points[before], points[after])
        worst = np.maximum.reduceat(distances, starts)
        scores = distances * np.minimum(pending - before, after - pending) ** 0.25
        is_best = scores == np.maximum.reduceat(scores, starts)[stretch]
        chosen = np.maximum.reduceat(np.where(is_best, pending, 0), starts)
        ends = np.minimum(errors[before[starts]], errors[after[starts]])
        errors[chosen] = np.minimum(worst, ends)
        split = chosen[stretch]
        remains = (pending != split) & (worst > negligible)[stretch]
        before = np.where(pending > split, split, before)[remains]
        after = np.where(pending < split, split, after)[remains]
        pending = pending[remains]
    return errors
