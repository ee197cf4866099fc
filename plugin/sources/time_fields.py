"""Finds the fields that give a table's times, and reads them."""

from __future__ import annotations

import functools
import itertools
import re
from dataclasses import replace
from typing import Any, Callable, NamedTuple

from ..messages import tr
from .columns import Column, is_blank
from .quantities import name_words
from .tables import SAMPLE_ROWS, Table
from .times import as_text, clock_text, is_clock, is_time

_TIME_NAME = re.compile(r"time|date|datum|zeit|epoch|unix|时间|日期|\b(t|ts|dt|tm|utc|hhmm|hrmn)\b")
_ZONE_NAME = re.compile(r"tz( cd)?|(time ?)?zone|zeitzone|时区|utc offset")
_CALENDAR_NAMES = [
    re.compile(pattern)
    for pattern in (
        "year|yyyy|yr|jahr|年",
        "month|mon|mo|monat|月",
        "day|dd|dy|tag|日",
        "hours?|hh|hr|stunde|时",
        "minutes?|min|mi|mn|分",
        "seconds?|sec|ss|sekunde|秒",
    )
]
_ZONE_IN_NAME = re.compile(r"(?:(?:utc|gmt) ?[+-][\d:]+|(?<![a-z])[a-z]{3,4})(?=[)\]]?$)")
_USGS_ZONES = {"cst": "-06", "ast": "-04"}  # these names mean other zones elsewhere
_CLOCK_NAME = re.compile(r"time|zeit|uhrzeit|时间")
_MIDNIGHT = re.compile(r"[ t]00:00(:00(\.0+)?)?z?$")
_ABSENT = -1  # the position of a field that the table lacks
_MOST_SPAN_ROWS = 20_000
_DIGITS = re.compile(r"\d+(\.\d+)?")


class TimeFields(NamedTuple):
    """The positions of the fields that together give each row's time."""

    date: tuple[int, ...]  # one field, or the year, the month and the day
    clock: tuple[int, ...] = ()  # one field, or the hour, the minute and perhaps the second
    zone: tuple[int, ...] = ()

    def indices(self) -> tuple[int, ...]:
        return (*self.date, *self.clock, *self.zone)

    def title(self, table: Table) -> str:
        """Returns the fields' names, joined for display."""
        return " + ".join(map(table.title, self.indices()))


def find_time_fields(table: Table, chosen: str = "") -> TimeFields | None:
    """Returns the chosen or only field of dates, with any for its time of day and zone.

    It is None if the table has no times. If it has several, EffectError names them.
    """
    label = tr("Time field")
    names = [" ".join(name_words(name)) for name in table.fields]
    zone = tuple(i for i, name in enumerate(names) if _ZONE_NAME.fullmatch(name))[:1]
    calendar = [
        next((i for i, name in enumerate(names) if pattern.fullmatch(name)), _ABSENT)
        for pattern in _CALENDAR_NAMES
    ]
    hours = tuple(itertools.takewhile(lambda index: index != _ABSENT, calendar[3:]))
    dates = date_fields(table)
    clocks = [i for i, name in enumerate(names) if i not in dates and _holds_clocks(table, i, name)]
    if chosen:
        index = table.index(chosen, label)
        if index in clocks and dates:
            clocks = [index]
        elif index in dates or index not in calendar:
            dates = [index]
    if len(dates) > 1:
        dates = [i for i in dates if len({*map(as_text, table.sample(i))}) > 1] or dates
    if len(dates) > 1:
        raise table.unclear(label, dates)
    if not dates and _ABSENT in calendar[:3]:
        return None
    if dates and any(map(_has_clock, table.sample(dates[0]))):
        return TimeFields((dates[0],), (), zone)
    if len(clocks) > 1:
        raise table.unclear(label, clocks)
    return TimeFields(tuple(dates or calendar[:3]), tuple(clocks) or hours, zone)


@functools.lru_cache(maxsize=4)
def date_fields(table: Table) -> list[int]:
    """Returns the fields that mostly hold dates. Plain numbers count only under a time's name."""
    found = []
    for index, name in enumerate(table.fields):
        values = table.sample(index)
        if not _TIME_NAME.search(" ".join(name_words(name))):
            values = ["" if _DIGITS.fullmatch(as_text(value)) else value for value in values]
        if _mostly(is_time, values):
            found.append(index)
    return found


@functools.lru_cache(maxsize=4)
def row_seconds(table: Table, fields: TimeFields) -> dict[int, float]:
    """Returns each row's seconds since 1970. It skips rows with no time, and a closing "Total"."""
    first = fields.date[0]
    ids = [row_id for row_id, row in table.rows.items() if not is_blank(row[first])]
    while ids and not re.search(r"\d", as_text(table.rows[ids[-1]][first])):
        ids.pop()
    join = time_joiner(table, fields)
    times: dict[int, Any] = {}
    seconds = {}
    column = Column(times.values)
    try:
        for row_id in ids:
            times[row_id] = join(table.rows[row_id])
        for row_id in ids:
            seconds[row_id] = column.seconds(times[row_id])
    except ValueError as error:
        raise table.bad_row(row_id, first, error) from None
    return seconds


def time_span(table: Table, fields: TimeFields | None) -> tuple[float, float] | None:
    """Returns the first and last of a table's times, in seconds since 1970.

    The main thread waits for it, so of a long table it reads both ends and evenly spaced rows.
    """
    if fields is None:
        return None
    ids = list(table.rows)
    step = len(ids) // _MOST_SPAN_ROWS + 1
    picked = sorted({*ids[::step], *ids[:SAMPLE_ROWS], *ids[-SAMPLE_ROWS:]})
    seconds = row_seconds(replace(table, rows={i: table.rows[i] for i in picked}), fields).values()
    return (min(seconds), max(seconds)) if seconds else None


def time_joiner(table: Table, fields: TimeFields) -> Callable[[list[Any]], Any]:
    """Returns a function that makes one value of a row's date, time of day and zone."""
    named_zone = _zone_in_names([table.title(index) for index in (*fields.clock, *fields.date)])
    if len(fields.indices()) == 1 and not named_zone:
        return lambda row: row[fields.date[0]]
    # Among 0600 and 1800, 6 is six minutes past midnight. Among 12 and 18 it is an hour.
    clocks = [as_text(value) for index in fields.clock[:1] for value in table.values(index)]
    in_hours = all(text.isdigit() and len(text) <= 2 for text in clocks if text)
    is_usgs = any(table.fields[index] == "tz_cd" for index in fields.zone)

    def join(row: list[Any]) -> str:
        text = "-".join(as_text(row[index]) for index in fields.date)
        clock = [as_text(row[index]) for index in fields.clock if not is_blank(row[index])]
        text = _MIDNIGHT.sub("", text) if clock else text
        if clock and in_hours:
            text += " " + ":".join(part.zfill(2) for part in clock)
        elif clock:
            text += " " + clock_text(clock[0])
        zone = "".join(as_text(row[index]) for index in fields.zone)
        return _with_zone(text, _offset(zone, is_usgs) if zone else named_zone)

    return join


def _zone_in_names(names: list[str]) -> str:
    """Returns the zone that a name such as "Zeit (MEZ)" or "time_utc" gives, or else ""."""
    for name in names:
        written = _ZONE_IN_NAME.search(as_text(name))
        if written and is_clock(f"00:00 {written[0]}"):
            return written[0]
    return ""


@functools.lru_cache(maxsize=64)
def _offset(zone: str, is_usgs: bool) -> str:
    """Returns a zone field's value as text that can follow a time."""
    zone = f"+{zone}" if zone[0].isdigit() else zone
    if not is_clock(f"00:00 {zone}"):
        raise ValueError(
            tr("{value} is not a time zone such as CET or +01:00").format(value=repr(zone))
        )
    return _USGS_ZONES.get(zone, zone) if is_usgs else zone


def _with_zone(text: str, zone: str) -> str:
    """Returns the time with the zone added, unless it names its own."""
    if zone:
        for zoned in (f"{text} {zone}", f"{text} 00:00 {zone}"):
            if is_time(zoned):
                return zoned
    return text


def _has_clock(value: Any) -> bool:
    """Returns whether it is more than a date, which exports may write with a time of 00:00."""
    return is_time(value) and not is_time(f"{_MIDNIGHT.sub('', as_text(value))} 00:00:00")


def _holds_clocks(table: Table, index: int, name: str) -> bool:
    texts = [as_text(value) for value in table.sample(index)]
    if _ZONE_NAME.fullmatch(name):
        return False
    if _CLOCK_NAME.fullmatch(name):  # if it cannot be read, it is refused and not passed over
        return bool(texts)
    if _TIME_NAME.search(name):
        return _mostly(is_clock, texts)
    return _mostly(lambda text: ":" in text and is_clock(text), texts)


def _mostly(test: Callable[[Any], bool], values: list[Any]) -> bool:
    return 2 * sum(map(test, values)) >= max(len(values), 1)
