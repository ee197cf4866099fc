"""Reads dates and times as people write them."""

from __future__ import annotations

import functools
import numbers
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Any

from qgis.core import QgsDateTimeRange
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ..lazy import regex
from ..messages import tr
from .quantities import Ambiguous
from .zones import zone_offset_s

# The orders in which a date such as 03/05/24 may give its day, month and year.
ORDERS = ("dmy", "mdy", "ymd")

_DAY_S = 86_400
_EPOCH = date(1970, 1, 1)
_MONTH_NAMES = (
    "january januar",
    "february februar",
    "march märz mrz",
    "april",
    "may mai",
    "june juni",
    "july juli",
    "august",
    "september",
    "october oktober",
    "november",
    "december dezember",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DATES = [
    regex(_WEEKDAY + pattern)
    for pattern in (
        r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?!\d)",
        r"(?P<y>\d{4})年(?P<m>\d\d?)月(?P<d>\d\d?)日",
        r"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?(?P<y>\d{4}|\d\d)(?!\d)",
        r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<third>\d{4}|\d\d)(?!\d)",
        r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[- ]?(?P<m>[a-zä]{3,9})\.?,?[- ]?"
        r"(?P<y>\d{4}|\d\d)(?![\d:])",
        r"(?P<m>[a-zä]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})(?!\d)",
        r"(?P<y>(?:18|19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
    )
]
_CLOCK = regex(
    r"(?:(?P<h>\d\d?)(?:[:h时](?P<m>\d\d)(?:[:分](?P<s>\d\d(?:\.\d+)?)?秒?)?)?"
    r"|(?P<packed>\d{3,4}|\d{6})|(?P<dotted>\d\d?\.\d\d))(?![\d:.])"
    r" ?(?:(?P<half>[ap])\.?m\b\.?|uhr\b|h\b)? ?(?P<zone>.*)"
)
_BEFORE_CLOCK = regex(r"^(?:t(?=\d)|[ ,_]+(?:at )?)")
# Seconds or milliseconds since 1970, from 1973 to 2128.
_UNIX = regex(r"(?P<s>(?:[1-4]\d{9}|\d{9})(?:\.\d+)?)|(?P<ms>[1-4]\d{12})")


def read_seconds(
    given: Any, orders: Collection[str] = ORDERS, north_american: bool = False
) -> float:
    """Returns seconds since 1970. A time with no zone is UTC, as in the temporal controller.

    Args:
        given: Text, a Unix time, or a date of Qt's or Python's.
        orders: The orders of day, month and year that its column allows.
        north_american: Whether CST and AST are known to be the North American zones.
    """
    readings = time_readings(given, north_american)
    allowed = {readings[order] for order in orders if order in readings} or set(readings.values())
    if len(allowed) > 1:
        days = (time_text(seconds)[:10] for seconds in sorted(allowed))
        raise Ambiguous(
            tr("{value} may be {readings}; write the year first, with four digits").format(
                value=repr(given), readings=tr(" or ").join(days)
            )
        )
    if not allowed:
        raise ValueError(
            tr("{value} is not a time such as 2024-05-31 18:00").format(value=repr(given))
        )
    return allowed.pop()


def time_readings(given: Any, north_american: bool = False) -> dict[str, float]:
    """Returns the value's seconds since 1970, under each of ORDERS in which it is a time."""
    if isinstance(given, QDateTime) and given.date().isValid():
        # A local time is taken as written, even in the hour that this computer's clock skips.
        offset_s = 0 if given.timeSpec() == Qt.TimeSpec.LocalTime else given.offsetFromUtc()
        as_utc = QDateTime(given.date(), given.time(), Qt.TimeSpec.UTC)
        return dict.fromkeys(ORDERS, as_utc.toMSecsSinceEpoch() / 1000 - offset_s)
    text = as_text(given)
    readings = {}
    for pattern in _DATES:
        written = pattern.match(text)
        if written:
            clock = _BEFORE_CLOCK.sub("", text[written.end() :])
            clock_s = _clock_s(clock, north_american) if clock else 0.0
            if clock_s is not None:
                days = _days(written[0], pattern)
                readings = {order: day * _DAY_S + clock_s for order, day in days.items()}
        if readings:
            return readings
    unix = _UNIX.fullmatch(text)
    if unix:
        return dict.fromkeys(ORDERS, float(unix["s"]) if unix["s"] else int(unix["ms"]) / 1000)
    return {}


def is_time(given: Any) -> bool:
    """Returns whether the value has at least one reading as a time."""
    return bool(time_readings(given, north_american=True))


def is_clock(given: Any) -> bool:
    """Returns whether the value is a time of day."""
    return _clock_s(_padded_clock(given), True) is not None


def clock_text(given: Any) -> str:
    """Returns a time of day, as text that can follow a date. The number 130 is 01:30."""
    if not is_clock(given):
        raise ValueError(tr("{value} is not a time of day such as 18:00").format(value=repr(given)))
    return _padded_clock(given)


def time_text(seconds: float) -> str:
    """Returns text such as 2024-05-31 18:00, in UTC."""
    return str(utc(seconds).toString("yyyy-MM-dd HH:mm"))


def utc(seconds: float) -> QDateTime:
    """Returns the time that lies so many seconds after the start of 1970."""
    return QDateTime.fromMSecsSinceEpoch(round(1000 * seconds), Qt.TimeSpec.UTC)


def instant(seconds: float) -> QgsDateTimeRange:
    """Returns the map time that holds only this moment."""
    return QgsDateTimeRange(utc(seconds), utc(seconds))


def as_text(given: Any) -> str:
    """Returns a text, date, time or number in lower case with single spaces, or else ""."""
    if isinstance(given, str):
        return " ".join(unicodedata.normalize("NFKC", given).lower().split())
    if isinstance(given, QDateTime) and given.timeSpec() == Qt.TimeSpec.LocalTime:
        return f"{as_text(given.date())} {as_text(given.time())}".removesuffix(" 00:00:00.000")
    if isinstance(given, (QDateTime, QTime)):
        return str(given.toString(Qt.DateFormat.ISODateWithMs)).lower()
    if isinstance(given, QDate):
        return str(given.toString(Qt.DateFormat.ISODate))
    if isinstance(given, date):
        return given.isoformat().lower()
    return f"{float(given):.15g}" if isinstance(given, numbers.Real) else ""


def _padded_clock(given: Any) -> str:
    text = as_text(given)
    return text.zfill(4 if len(text) <= 4 else 6) if text.isdigit() else text


@functools.lru_cache(maxsize=1024)
def _days(text: str, pattern: re.Pattern[str]) -> dict[str, int]:
    """Returns a date's days since 1970, under each order in which it is valid."""
    written = pattern.match(text)
    parts = written.groupdict() if written else {}
    days = {}
    for order in ORDERS:
        named = parts
        if "first" in parts:
            named = dict(zip(order, (parts["first"], parts["second"], parts["third"])))
        year, month, day = named["y"], named["m"], named["d"]
        if len(year) == 1 or len(day) > 2:
            continue
        # POSIX's rule for years of two digits: 69 is 1969, and 68 is 2068.
        century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
        with suppress(ValueError):
            found = date(century + int(year), _MONTHS.get(month) or int(month), int(day))
            days[order] = (found - _EPOCH).days
    return days


@functools.lru_cache(maxsize=2048)
def _clock_s(text: str, north_american: bool) -> float | None:
    """Returns seconds from midnight UTC, or None if the text is no time of day."""
    written = _CLOCK.fullmatch(text)
    if not written:
        return None
    hour, minute, second = written["h"], written["m"], written["s"]
    digits = written["packed"] or (written["dotted"] or "").replace(".", "")
    if digits:
        digits = digits.zfill(4)
        hour, minute, second = digits[:2], digits[2:4], digits[4:]
    hours, minutes = int(hour), int(minute or 0)
    seconds = float(second or 0)
    if written["half"]:
        if hours > 12:
            return None
        hours = hours % 12 + (12 if written["half"] == "p" else 0)
    clock_s = 3600 * hours + 60 * minutes + seconds
    offset_s = zone_offset_s(written["zone"], north_american)
    if minutes > 59 or seconds >= 61 or clock_s > _DAY_S or offset_s is None:
        return None
    return clock_s - offset_s
