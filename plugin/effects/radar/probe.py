"""Finds the lowest height that the radars see at the pointer."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...coverage.site import TOLERANCE_M, Site
from ...geo.frames import LocalFrames
from ...messages import tr
from ...physics.beams import beam_rise_m
from .shadows import VOID, ShadowMaps


def lowest_seen_at(
    frames: LocalFrames,
    positions: Array,
    bounds: Array,
    sites: Sequence[Site],
    shadows: Sequence[ShadowMaps],
    point: Array,
) -> tuple[int, str] | None:
    """Returns the site that sees lowest above a point, and a text for the tooltip.

    `positions` and `bounds` are the sites' positions and bounding boxes on the map.
    """
    found = []
    for index, offset_m in _sites_in_range(frames, positions, bounds, sites, point):
        site, maps = sites[index], shadows[index]
        rows, columns = site.frame.cells(offset_m)
        cells = np.array([columns[0] - site.frame.column, rows[0] - site.frame.row])
        fine, coarse = (
            cells + maps.fine_origin,
            cells * maps.coarse_origin[2] + maps.coarse_origin[:2],
        )
        for texels, (column, row) in ((maps.fine, fine), (maps.coarse, coarse)):
            if 0 <= row < texels.shape[0] and 0 <= column < texels.shape[1]:
                shadow_m, ground_m = texels[int(row), int(column)].tolist()
                # ground_m is measured from the antenna. With no upper limit, ceiling_m is NaN.
                ceiling_m = beam_rise_m(abs(offset_m), site.max_elevation_deg, site.k_factor)[0]
                if ground_m > VOID / 2 and not ground_m + max(shadow_m, 0) > ceiling_m:
                    found.append((max(shadow_m, 0), site.feature_id))
                break
    if not found:
        return None
    lowest_m, feature_id = min(found)
    if lowest_m <= TOLERANCE_M:
        return feature_id, tr("The ground is seen")
    return feature_id, tr("Lowest visible height {0:.1f} m above ground").format(lowest_m)


def disc_at(
    frames: LocalFrames, positions: Array, bounds: Array, sites: Sequence[Site], point: Array
) -> tuple[int, str] | None:
    """Returns the nearest site whose plain disc covers a point, and a text for the tooltip."""
    found = _sites_in_range(frames, positions, bounds, sites, point)
    if not found:
        return None
    index, _ = min(found, key=lambda each: abs(each[1][0]))
    return sites[index].feature_id, tr("In range (plain disc, ignores terrain)")


def _sites_in_range(
    frames: LocalFrames, positions: Array, bounds: Array, sites: Sequence[Site], point: Array
) -> list[tuple[int, Array]]:
    """Returns the index of each site whose range and sector hold a point, and the offset to it."""
    near = np.flatnonzero(((bounds[:, :2] <= point[:2]) & (point[:2] <= bounds[:, 2:])).all(axis=1))
    on_map = point[:2] - positions[near]
    offsets_m = frames.metres(positions[near], on_map[:, None])[:, 0] @ (1, 1j)
    return [
        (index, offset_m)
        for index, offset_m in zip(near, offsets_m[:, None])
        if abs(offset_m[0]) <= sites[index].range_m and sites[index].in_sector(offset_m)[0]
    ]
