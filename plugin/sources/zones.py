"""Reads the time zones that follow times in tables."""

from __future__ import annotations

from ..lazy import regex
from ..messages import tr
from .quantities import Ambiguous

_NAMES_BY_HOURS = {
    -10: "hst",
    -9: "akst hdt",
    -8: "pst akdt",
    -7: "mst pdt",
    -6: "mdt",
    -5: "est cdt",
    -4: "edt",
    -3.5: "nst",
    -3: "adt brt",
    -2.5: "ndt",
    0: "z utc ut gmt wet",
    1: "cet mez bst west wat",
    2: "cest mesz eet sast cat",
    3: "eest msk eat",
    5: "pkt",
    7: "ict wib",
    8: "awst hkt sgt bjt pht",
    9: "jst kst",
    9.5: "acst",
    10: "aest chst",
    10.5: "acdt",
    11: "aedt",
    12: "nzst",
    13: "nzdt",
}
_HOURS = {name: hours for hours, names in _NAMES_BY_HOURS.items() for name in names.split()}
# Several zones share each of these names. The first is the North American one, if there is one.
_SHARED = {"cst": (-6, 8), "ast": (-4, 3), "ist": (5.5, 2, 1)}
_OFFSET = regex(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?(\d\d))?(?: ?\(?[a-z]{3,4}\)?)?")


def zone_offset_s(text: str, north_american: bool) -> float | None:
    """Returns how far a zone, in lower case, is ahead of UTC, or None if the text names none."""
    name = text.strip("()[] ").replace("−", "-")
    offset = _OFFSET.fullmatch(name)
    if offset and int(offset[2]) <= 14:
        seconds = 3600 * int(offset[2]) + 60 * int(offset[3] or 0)
        return -seconds if offset[1] == "-" else seconds
    if name in _SHARED:
        if north_american and _SHARED[name][0] < 0:
            return 3600 * _SHARED[name][0]
        raise Ambiguous(
            tr("{zone} may be {readings}; write the offset in its place").format(
                zone=name.upper(),
                readings=tr(" or ").join(map(_offset_text, _SHARED[name])),
            )
        )
    if name in _HOURS:
        return 3600 * _HOURS[name]
    return None if name else 0


def _offset_text(hours: float) -> str:
    return f"{int(hours):+03d}:{round(hours % 1 * 60):02d}"
