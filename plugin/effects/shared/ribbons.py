"""Packs lines for lib/ribbon.glsl, and picks the segments that a view needs.

Vertices are cut into groups. Each group is kept at several levels of detail, and a view draws
the coarsest whose error is too small to see.
"""

from __future__ import annotations

import numpy as np

from ...arrays import Array, expand_counts
from ...geo.polylines import Polylines, simplifying_errors
from ...render.graph import Uniform
from ...render.packing import anchored, for_each_feature, grid_triangles, table_texture
from ...render.passes import Instances, Texture
from ...render.viewpoint import View

_GROUP_VERTICES = 512
_BATCH_SEGMENTS = 16  # One instance draws this many.
_FINEST_ERROR_M = 0.005
_LEVEL_SHARE = 0.8  # A level is kept if it has at most this share of the last one's vertices.
_ERROR_PIXELS = (1.5, 1.0, 0.25)  # by quality
_WIDEST_PIXELS = 50  # Culling allows for ribbons that extend this far from their line.

# The x of a vertex is 0 at its segment's start and 1 at its end, y is 0 or 1 across, and w is the
# segment's place in its batch.
RIBBON_VERTICES = for_each_feature(
    np.insert(grid_triangles(1, 1), 2, 0, axis=1), np.arange(_BATCH_SEGMENTS)
)


class Ribbons:
    """The textures and uniforms of some lines, and the `instances` function that draws them.

    Args:
        slack_m: For each vertex, how deep it may lie in the drawn ground and still be seen.
        metres_per_unit: A typical length of a map unit.
        reach_m: How far what is drawn extends from the lines.
        keeps_pace: Keeps the vertices where `along` changes its rate, as a track's times do. It
            is the metres that one unit of `along` counts as.
    """

    def __init__(
        self,
        lines: Polylines,
        slack_m: Array,
        metres_per_unit: float,
        reach_m: float = 0.0,
        keeps_pace: float = 0.0,
    ) -> None:
        points = lines.points
        starts = np.arange(0, len(lines) - 1, _GROUP_VERTICES)
        shared = points[np.minimum(starts + _GROUP_VERTICES, len(lines) - 1)]
        reach = reach_m / np.array([metres_per_unit, metres_per_unit, 1])
        self._low = np.minimum(np.minimum.reduceat(points, starts), shared) - reach
        self._high = np.maximum(np.maximum.reduceat(points, starts), shared) + reach

        is_last = lines.is_last
        pinned = lines.is_first | is_last
        pinned[starts] = True
        shape = points / (1, 1, metres_per_unit)
        if keeps_pace:
            shape = np.column_stack([shape, lines.along * keeps_pace / metres_per_unit])
        finest = _FINEST_ERROR_M / metres_per_unit
        errors = simplifying_errors(shape, pinned, finest)
        self._tolerances = _tolerances(errors, finest)
        levels = [_segments(np.flatnonzero(errors > each), is_last) for each in self._tolerances]
        firsts = np.cumsum([0, *map(len, levels)])
        edges = np.append(starts, len(lines))
        # For each level, this holds the first segment of each group, and the end of the last.
        self._firsts = np.array(
            [first + np.searchsorted(each[:, 1], edges) for first, each in zip(firsts, levels)]
        )
        place = anchored(points)
        texels = np.empty((len(lines), 8), np.float32)
        texels[:, :2], texels[:, 2:5] = place["anchor"], place["start"]
        texels[:, 5], texels[:, 6], texels[:, 7] = lines.along, lines.owners, slack_m
        self.uniforms: dict[str, Uniform] = {"stretchedUpTo_m": float(points[:, 2].max())}
        self.textures: dict[str, Texture] = {
            "ribbonVertices": table_texture(texels.reshape(-1, 4)),
            "ribbonSegments": table_texture(np.concatenate(levels)),
        }

    def __call__(self, view: View) -> Instances:
        """Returns rows of a batch's first segment and its number of segments."""
        low, high = view.offsets(self._low), view.offsets(self._high)
        radii = np.linalg.norm(high - low, axis=1) / 2
        distances = np.linalg.norm(np.maximum(np.maximum(low, -high), 0), axis=1)
        margins = _WIDEST_PIXELS * view.pixel_size(distances)
        groups = np.flatnonzero(view.sees((low + high) / 2, radii + margins))
        allowed = _ERROR_PIXELS[view.quality] * view.pixel_size(distances[groups]) / view.stretch
        levels = np.maximum(np.searchsorted(self._tolerances, allowed) - 1, 0)
        firsts, ends = self._firsts[levels, groups], self._firsts[levels, groups + 1]
        owners, batches = expand_counts(-((firsts - ends) // _BATCH_SEGMENTS))
        rows = np.zeros((len(owners), 4))
        rows[:, 0] = firsts[owners] + batches * _BATCH_SEGMENTS
        rows[:, 1] = ends[owners] - rows[:, 0]
        return Instances(rows, distances[groups].min(initial=np.inf))


def _tolerances(errors: Array, finest: float) -> Array:
    """Returns the error of each level that is worth its memory, from the finest."""
    finite = np.sort(errors[np.isfinite(errors)])
    tolerances, count = [finest], np.count_nonzero(errors > finest)
    tolerance = finest
    while len(finite) and tolerance < finite[-1]:
        tolerance *= 2
        left = len(errors) - np.searchsorted(finite, tolerance, side="right")
        if left <= _LEVEL_SHARE * count or tolerance >= finite[-1]:
            tolerances.append(tolerance)
            count = int(left)
    return np.array(tolerances)


def _segments(kept: Array, is_last: Array) -> Array:
    """Returns rows of the vertex before a segment, its two ends, and the vertex after it.

    At a path's end, the segment's own vertex is repeated.
    """
    ends = is_last[kept]
    following = np.where(ends, kept, np.roll(kept, -1))
    previous = np.where(np.roll(ends, 1), kept, np.roll(kept, 1))
    return np.column_stack([previous, kept, following, np.roll(following, -1)])[~ends]
