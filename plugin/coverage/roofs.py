"""Finds where rays from a site pass over the top edges of buildings and models."""

from __future__ import annotations

import numpy as np

from ..arrays import Array, expand_counts
from .site import Site


def roof_crossings(site: Site, bearings: Array) -> tuple[Array, Array, Array]:
    """Returns the ray, the distance and the height above sea level of each crossing.

    The rays' bearings are in radians. They rise, and span less than half a turn.
    """
    if site.obstacles is None:
        return np.zeros(0, int), np.zeros(0), np.zeros(0)
    edges, ignored_m = site.obstacles
    middle = (bearings[0] + bearings[-1]) / 2
    # In these complex numbers, the middle ray runs along the real axis.
    ends = (edges[..., 1] + 1j * edges[..., 0]) * np.exp(-1j * middle)
    first = np.angle(ends[:, 0])
    last = first + np.angle(ends[:, 1] * ends[:, 0].conj())
    turn = 2 * np.pi * np.round((first + last) / (4 * np.pi))
    start = np.searchsorted(bearings - middle, np.minimum(first, last) - turn, "left")
    stop = np.searchsorted(bearings - middle, np.maximum(first, last) - turn, "right")
    edge, offset = expand_counts(np.where(first == last, 0, stop - start))
    ray = start[edge] + offset
    near, far = (ends[edge] * np.exp(-1j * (bearings[ray, None] - middle))).T
    share = near.imag / (near.imag - far.imag)
    distance_m = near.real + share * (far.real - near.real)
    height_m = site.antenna_m + edges[edge, 0, 2] * (1 - share) + edges[edge, 1, 2] * share
    counts = distance_m > ignored_m[edge]
    return ray[counts], distance_m[counts], height_m[counts]
