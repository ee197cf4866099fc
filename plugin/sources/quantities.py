"""Reads numbers and their units as people write them."""

from __future__ import annotations

import numbers
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from ..lazy import regex
from ..messages import tr
from ..physics.units import SPELLINGS

# Digits in which one mark may stand for decimals or for thousands, such as 12,000 or 12.000.
THOUSANDS_OR_DECIMALS = regex(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(?![\d.,e])")

_PLAIN = regex(r"-?\d+(\.\d+)?")  # the usual case, which is read first for speed
_DECIMAL_COMMA = regex(r"[+-]?\d*,\d+(e[+-]?\d+)?", re.IGNORECASE)
# Thousands that cannot be mistaken, such as 12 000, 1,234,567 or 1.234,5.
_GROUPED = regex(r"([+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_WITH_UNIT = regex(r"([+-]?[\d.,](?:[\d.,]|[ '](?=\d{3})|e[+-]?\d)*) *(\D.*)", re.IGNORECASE)
_FEET_AND_INCHES = regex(
    r"(-?)(\d+) ?(?:'|ft\.?|feet|foot)[ -]?(\d\d?(?:\.\d+)?) ?(?:\"|''|in\.?|inch|inches)?",
    re.IGNORECASE,
)
_SIGNS = str.maketrans("−–’′”“", "--''\"\"")
_WORD = regex(r"k?m[23]|[A-Z]?[a-zß-ÿ]+|[A-Z]+(?![a-z])|[^\W\d_]+|%")
_SENTINELS = frozenset((-999, -999.9, -999.99, -9999, -9999.9, -9999.99, -99999, -999999, -32768))


class Ambiguous(ValueError):
    """A value has more than one reading. The text names them."""


def read_number(value: Any) -> float:
    """Returns a number, or that of a text with nothing else in it. Otherwise raises ValueError."""
    if isinstance(value, float) or (isinstance(value, str) and _PLAIN.fullmatch(value)):
        return float(value)
    if isinstance(value, str):
        text = plain_text(value)
        unclear = THOUSANDS_OR_DECIMALS.fullmatch(text)
        if unclear and unclear[1] == ",":
            raise thousands_or_decimals(value, text)
        grouped = None if unclear else _GROUPED.fullmatch(text)
        if grouped:
            return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
        try:
            return float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
        except ValueError:
            pass
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):
        return float(value)
    raise ValueError(tr("{value} is not a number").format(value=repr(value)))


def thousands_or_decimals(value: Any, digits: str) -> Ambiguous:
    """Returns the error for a value whose digits match THOUSANDS_OR_DECIMALS."""
    thousands = int(re.sub("[.,]", "", digits))
    return Ambiguous(
        tr("{value} may be {small} or {large}; write no mark between thousands").format(
            value=repr(value), small=f"{thousands / 1000:g}", large=thousands
        )
    )


def plain_text(text: str) -> str:
    """Returns the text with ASCII digits and signs, and no spaces around it."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return text.strip()


def split_unit(value: Any, units: Iterable[str]) -> tuple[Any, str]:
    """Returns a value's number, and which of these units follows it, as in 12KM or 10'6".

    A value that names none of them comes back as it is, with an empty unit.
    """
    if not isinstance(value, str) or _PLAIN.fullmatch(value):
        return value, ""
    text = plain_text(value)
    mixed = _FEET_AND_INCHES.fullmatch(text)
    if mixed and "ft" in units and float(mixed[3]) < 12:
        feet = int(mixed[2]) + float(mixed[3]) / 12
        return -feet if mixed[1] else feet, "ft"
    written = _WITH_UNIT.fullmatch(text)
    unit = unit_named(written[2], units) if written else ""
    return (written[1], unit) if written and unit else (value, "")


def unit_named(text: str, units: Iterable[str]) -> str:
    """Returns the one of these units that the text spells, or an empty string."""
    spelled = _squeezed(text)
    for unit in units:
        if spelled == _squeezed(unit) or spelled in SPELLINGS.get(unit, "").split():
            return unit
    return ""


def unit_in_name(name: str, units: Iterable[str]) -> str:
    """Returns which of these units a field's name states, as in stage_ft or Pegel [cm]."""
    known = list(units)
    for bracketed in re.findall(r"[(\[]([^)\]]+)", plain_text(name)):
        if unit_named(bracketed, known):
            return unit_named(bracketed, known)
    words = name_words(name)
    # The longest spelling wins, and then the last one. A short first word is a prefix.
    for count in (3, 2, 1):
        for start in reversed(range(len(words) - count + 1)):
            spelled = "".join(words[start : start + count])
            if spelled != "in" and (start or len(spelled) > 2) and unit_named(spelled, known):
                return unit_named(spelled, known)
    return ""


def name_words(name: str) -> list[str]:
    """Returns the words of a field's name, in lower case."""
    return [word.lower() for word in _WORD.findall(plain_text(name))]


def is_sentinel(number: float) -> bool:
    """Returns whether it is a negative number, such as -999, that loggers write for a gap."""
    return number in _SENTINELS


def _squeezed(unit: str) -> str:
    return re.sub(r"[\s/.]", "", unit).lower()
