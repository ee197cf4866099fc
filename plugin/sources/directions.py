"""Reads compass directions as people write them."""

from __future__ import annotations

from typing import Any

from ..lazy import regex
from ..messages import tr
from .quantities import plain_text, read_number, split_unit

_POINTS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"
_COMPASS = {name: 22.5 * index for index, name in enumerate(_POINTS.split())}
# NEE can only mean the point between NE and E, so three letters may come in any order.
_BY_SORTED_LETTERS = {"".join(sorted(name)): at for name, at in _COMPASS.items() if len(name) == 3}
_WORD = regex(r"(NORTH|EAST|SOUTH|WEST)[\s_-]*")
_QUADRANT = regex(r"([NS])\s*([\d.]+)\s*°?\s*([EW])")
_RANGE = regex(r"(-?[^-]+)-(.+)")


def sectors(value: Any) -> list[tuple[float, float]]:
    """Returns each direction's middle and its width in degrees. Only a sector has a width.

    Directions are separated by semicolons. Each is a bearing such as 270, SE, north-east or
    N45E, or a clockwise sector such as 50-110.
    """
    try:
        if not isinstance(value, str):
            return [(_degrees(value) % 360, 0.0)]
        texts = plain_text(value).upper().strip("; ").split(";")
        return [_sector(text.strip()) for text in texts]
    except ValueError:
        raise ValueError(
            tr("{value} is not a direction such as 270, SE or 50;110").format(value=repr(value))
        ) from None


def _sector(text: str) -> tuple[float, float]:
    ends = _RANGE.fullmatch(text)
    # The hyphen of north-east joins two words, while that of N-E or north-south spans a sector.
    if ends is None or _initials(text) in _COMPASS:
        return _bearing(text) % 360, 0.0
    first, last = (_bearing(end.strip()) for end in ends.groups())
    width = (last - first) % 360 or 360.0
    return (first + width / 2) % 360, width


def _initials(text: str) -> str:
    """Returns NNE for NORTH-NORTHEAST."""
    return _WORD.sub(lambda word: word[1][0], text)


def _bearing(text: str) -> float:
    letters = _initials(text)
    point = _COMPASS.get(letters, _BY_SORTED_LETTERS.get("".join(sorted(letters))))
    if point is not None:
        return point
    quadrant = _QUADRANT.fullmatch(text)
    if quadrant and read_number(quadrant[2]) <= 90:
        is_clockwise = quadrant[1] + quadrant[3] in ("NE", "SW")
        return _COMPASS[quadrant[1]] + read_number(quadrant[2]) * (1 if is_clockwise else -1)
    return _degrees(text)


def _degrees(value: Any) -> float:
    degrees = read_number(split_unit(value, ["°"])[0])
    if not -360 <= degrees <= 360:
        raise ValueError(degrees)
    return degrees
