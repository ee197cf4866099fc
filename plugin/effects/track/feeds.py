"""Remembers the fixes of a live layer, which may hold only each object's latest."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...geo.fixes import Fixes, joined_fixes, select_fixes

_RECENT_S = 600.0
_MOST_REMEMBERED = 60_000  # So many are cleaned well within a second.
_FEWEST_FOR_EACH, _MOST_FOR_EACH = 4, 3600
_STANDING_S = 30.0  # An untimed position that has not changed is noted again after so long.
_WORDING_LENGTH = 30  # Notes that start alike are about the same problem.


def is_recent(fixes: Fixes, now_s: float) -> bool:
    """Returns whether the last fix is from about now."""
    return bool(abs(np.nan_to_num(fixes.seconds).max(initial=0) - now_s) < _RECENT_S)


def with_history(fixes: Fixes, before: Fixes | None, now_s: float) -> Fixes:
    """Adds the earlier fixes of the objects that are still there. Untimed points count as now."""
    if fixes.is_lines or not len(fixes):
        return fixes
    is_untimed = np.isnan(fixes.seconds).all()
    if is_untimed:
        fixes = replace(fixes, seconds=np.full(len(fixes), now_s))
    if before is None or not len(before) or before.crs != fixes.crs:
        return fixes
    numbers = {name: number for number, name in enumerate(fixes.names)}
    tracks = np.array([numbers.get(name, -1) for name in before.names])[before.tracks]
    before = select_fixes(replace(before, tracks=tracks), tracks >= 0)
    before = select_fixes(before, np.lexsort((before.seconds, before.tracks)))
    ids = np.zeros(len(numbers), np.int64)
    ids[fixes.tracks] = fixes.ids  # The rows that the earlier fixes came from may be gone.
    if is_untimed and len(before):
        last = np.searchsorted(before.tracks, fixes.tracks, side="right") - 1
        is_same = (before.tracks[last] == fixes.tracks) & (
            now_s - before.seconds[last] < _STANDING_S
        )
        is_same &= (before.points[last, :2] == fixes.points[:, :2]).all(axis=1)
        fixes = select_fixes(fixes, ~is_same)

    earliest_s = np.full(len(numbers), np.inf)
    np.fmin.at(earliest_s, fixes.tracks, fixes.seconds)
    depth = np.clip(_MOST_REMEMBERED // len(numbers), _FEWEST_FOR_EACH, _MOST_FOR_EACH)
    later = np.searchsorted(before.tracks, before.tracks, side="right") - np.arange(len(before))
    keep = (before.seconds < earliest_s[before.tracks]) & (later <= depth)
    remembered = select_fixes(replace(before, ids=ids[before.tracks]), keep)
    return joined_fixes(fixes, remembered)


def in_first_wording(notes: list[str], earlier: list[str]) -> list[str]:
    """Returns the notes, with each problem as it was first put. A feed would warn each second."""
    known = {note[:_WORDING_LENGTH]: note for note in (*notes, *earlier)}
    return list(known.values())
