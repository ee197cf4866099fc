"""Triangulates a polygon with numpy alone, for builds of QGIS whose GEOS is older than 3.11.

This is a trapezoidal decomposition: a vertical line through each vertex cuts the polygon into
trapezoids. Its triangles are thinner than GEOS's, and there are more of them.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, expand_counts
from .paths import segments_of


def trapezoid_triangles(rings: Sequence[Array]) -> Array:
    """Returns triangles (n, 3, 2) that cover a valid polygon, given its closed rings.

    Neighbouring triangles share whole sides, so no pinholes show between them.
    """
    edges = np.concatenate([segments_of(ring[:, :2]) for ring in rings])
    runs_west = edges[:, 0, 0] > edges[:, 1, 0]
    edges[runs_west] = edges[runs_west, ::-1]
    bottom, top, west, east = _trapezoids(edges)
    # As complex numbers, the corners sort from west to east, and then from south to north.
    corners = [x + 1j * _y_at(edges[edge], x) for x in (west, east) for edge in (bottom, top)]
    points, indices = np.unique(np.concatenate(corners), return_inverse=True)
    south_west, north_west, south_east, north_east = indices.reshape(4, -1)
    fans = [_fans(south_west, north_west, south_east), _fans(south_east, north_east, north_west)]
    return np.stack([points.real, points.imag], axis=1)[np.concatenate(fans)]


def _trapezoids(edges: Array) -> tuple[Array, Array, Array, Array]:
    """Returns each trapezoid's bottom edge, top edge, west x and east x. Edges must run east."""
    cuts = np.unique(edges[..., 0])
    first_slab, end_slab = np.searchsorted(cuts, edges[..., 0]).T
    edge, step = expand_counts(end_slab - first_slab)
    slab = first_slab[edge] + step
    # In a slab between two cuts, the edges from south to north enter and leave the polygon in turn.
    heights = _y_at(edges[edge], cuts[slab]) + _y_at(edges[edge], cuts[slab + 1])
    order = np.lexsort((heights, slab))
    bottom, top, slab = edge[order[::2]], edge[order[1::2]], slab[order[::2]]
    # Consecutive slabs between the same two edges form one trapezoid.
    order = np.lexsort((slab, top, bottom))
    bottom, top, slab = bottom[order], top[order], slab[order]
    starts = np.ones(len(slab), bool)
    starts[1:] = (np.diff(bottom) != 0) | (np.diff(top) != 0) | (np.diff(slab) != 1)
    return bottom[starts], top[starts], cuts[slab[starts]], cuts[slab[np.roll(starts, -1)] + 1]


def _y_at(edges: Array, x: Array) -> Array:
    """Returns the y of each edge at its x. The result is exact at the edge's ends."""
    (x0, y0), (x1, y1) = edges.transpose(1, 2, 0)
    return np.where(x == x1, y1, y0 + (y1 - y0) * (x - x0) / (x1 - x0))


def _fans(lowest: Array, highest: Array, apex: Array) -> Array:
    """Returns the point indices of triangles that join all points on each side to an apex."""
    side, step = expand_counts(np.maximum(highest - lowest, 0))
    return np.stack([lowest[side] + step, lowest[side] + step + 1, apex[side]], axis=1)
