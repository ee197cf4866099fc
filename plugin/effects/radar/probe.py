"""The lowest height that the radars see at the pointer."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...coverage.site import TOLERANCE_M, Site
from ...geo.frames import LocalFrames
from ...messages import tr
from ...physics.beams import beam_rise_m
from .shadows import VOID, Shadows


def lowest_seen_at(
    frames: LocalFrames,
    points: Array,
    bounds: Array,
    sites: Sequence[Site],
    shadows: Sequence[Shadows],
    spot: Array,
) -> tuple[int, str] | None:
    near = np.flatnonzero(((bounds[:, :2] <= spot[:2]) & (spot[:2] <= bounds[:, 2:])).all(axis=1))
    offsets_m = frames.metres(points[near], (spot[:2] - points[near])[:, None])[:, 0] @ (1, 1j)
    found = []
    for index, offset_m in zip(near, offsets_m[:, None]):
        site, sheets = sites[index], shadows[index]
        if abs(offset_m[0]) > site.range_m or not site.in_sector(offset_m)[0]:
            continue
        rows, columns = site.frame.cells(offset_m)
        cells = np.array([columns[0] - site.frame.column, rows[0] - site.frame.row])
        fine, coarse = (
            cells + sheets.fine_origin,
            cells * sheets.coarse_origin[2] + sheets.coarse_origin[:2],
        )
        for sheet, (column, row) in ((sheets.fine, fine), (sheets.coarse, coarse)):
            if 0 <= row < sheet.shape[0] and 0 <= column < sheet.shape[1]:
                shadow_m, ground_m = sheet[int(row), int(column)].tolist()
                # The sheet's ground is counted from the antenna. With no ceiling, this is NaN.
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
