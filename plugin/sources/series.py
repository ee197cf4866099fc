"""Reads the water levels of one or several gauges from a table."""

from __future__ import annotations

import functools
import math
import re
from collections import defaultdict
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..messages import EffectError, tr
from ..physics.units import UNITS
from .columns import is_blank
from .quantities import (
    Ambiguous,
    is_sentinel,
    name_words,
    read_number,
    split_unit,
    unit_in_name,
    unit_named,
)
from .tables import Table
from .text_files import read_table_file
from .time_fields import TimeFields, date_fields, find_time_fields, row_seconds
from .times import as_text, is_time, time_text

_LENGTHS = UNITS["m"]
# These are matched against the words of a field's name. 00065 is the USGS's code for a stage.
_LEVEL_NAME = re.compile(r"level|stage|gau?ge (height|ht)|wasserstand|pegelstand|niveau|水位|00065")
_NO_MEASURE_NAME = re.compile(
    r"\b(f?id|no|nr|nu|number|index|row|code|cd|flag|quality|lat|latitude|long?|longitude)\b|编号"
)
_OTHER_MEASURE_NAME = re.compile(
    r"flow|discharge|abfluss|durchfluss|temp|precip|batter|volt|veloc|speed|流量|00060|"
    r"\b(rain|rainfall|q|cfs|m3|x|y)\b"
)
_THRESHOLD_NAME = re.compile(r"\b(flood|warning|alarm|alert|action|zero|datum)\b")
_GAUGE_NAME = re.compile(
    r"(site|station|stn|gau?ge|pegel|messstelle|(monitoring )?location|sensor|测?站点?)s? ?"
    r"(id|no|nr|number|nummer|name|nm|code|ref|reference|号|名称?|码)?"
)
_LABEL_NAME = re.compile(r"(river|place|town|ort|gewässer|well|device|logger)? ?(id|name|code)?")
_UNIT_NAME = re.compile(r"units?( of measure)?|uom|einheit|单位")
_UNNAMED = re.compile(r"field_\d+")
_USGS_FEET = re.compile(r"00065|^gage_(height_va|ht)$")
# Besides the usual words, these are spreadsheets' errors and the USGS's reasons for a gap.
_GAP = re.compile(
    r"[-–—?*./_ ]*|n[./ ]?[ad]\.?|nan|null|none|nil|m|missing|no ?data|k\.? ?a\.?|lücke|缺测|#.+|"
    r"ice|eis|dry|eqp|ssn|bkw|dis|fld|mnt|pr|rat|tst|zfl"
)
_MAY_BE_SENTINEL = re.compile(r"-?(9{2,}(\.9+)?|9\.99+|7{3,}|8{3,})|32767|65535|.*e\+\d+")
_MOST_REPEATED_SHARE = 0.1  # of a gauge's times; local time repeats an hour each autumn
_NAMED_GAUGES = 5
_MOST_NUMBERED_GAUGES = 10


class Choices(NamedTuple):
    """The fields and the unit that the user chose. An empty one is found automatically."""

    time: str = ""
    level: str = ""
    unit: str = ""
    gauge: str = ""


class Readings(NamedTuple):
    """One gauge's levels, in order of time."""

    name: str
    seconds: Array
    levels_m: Array
    problem: str = ""


class Series(NamedTuple):
    """The readings of every gauge in a table."""

    name: str
    gauge_field: str
    gauges: dict[str, Readings]  # by gauge_key()

    def gauge_names(self) -> str:
        """Returns the names of the first few gauges, for a message."""
        names = [readings.name for readings in self.gauges.values()]
        return ", ".join(names[:_NAMED_GAUGES]) + (", …" if len(names) > _NAMED_GAUGES else "")


def series_table(table: Table, limit: int | None = None) -> Table:
    """Returns the table, or its text file if QGIS misread the header, separator or line ends."""
    if table.lacks_rows and table.text_path:
        return read_table_file(table.text_path, limit)
    if table.lacks_rows:
        raise EffectError(
            tr(
                "The file of “{layer}” mixes kinds of line ends, so QGIS leaves out some of its "
                "rows. Save it again with one kind."
            ).format(layer=table.name)
        )
    if not table.text_path or _is_well_loaded(table):
        return table
    from_file = read_table_file(table.text_path, limit)
    return from_file if date_fields(from_file) or len(table.fields) == 1 else table


@functools.lru_cache(maxsize=4)
def read_series(table: Table, choices: Choices) -> Series:
    """Reads a table's gauges. Raises EffectError if it has no reading, or more than one."""
    times = series_time_fields(table, choices)
    seconds = row_seconds(table, times)
    level = find_level_field(table, times, choices)
    levels = _levels(table, level, level_unit(table, level, choices), list(seconds))
    gauge = find_gauge_field(table, choices)
    if gauge is None:
        gauge = _separating_field(table, {i: seconds[i] for i in levels}, (level, *times.indices()))
    names, rows = {}, defaultdict(list)
    for row_id, (number, unit) in levels.items():
        name = "" if gauge is None else table.rows[row_id][gauge]
        key = gauge_key(name)
        names[key] = name.strip() if isinstance(name, str) else key
        rows[key].append((seconds[row_id], number, _LENGTHS[unit](number)))
    if not rows:
        raise EffectError(
            tr("“{layer}” has no readings in “{field}”.").format(
                layer=table.name, field=table.fields[level]
            )
        )
    gauges = {key: _readings(table, names[key], np.array(rows[key])) for key in rows}
    return Series(table.name, "" if gauge is None else table.fields[gauge], gauges)


def gauge_key(name: Any) -> str:
    """Returns a key that is equal for all spellings of a gauge's name.

    QGIS reads the site 02087337 as 2087337.
    """
    text = as_text(name)
    return text.lstrip("0") or text[:1]


def series_time_fields(table: Table, choices: Choices) -> TimeFields:
    """Returns the fields that give the times, or raises EffectError if there are none."""
    fields = find_time_fields(table, choices.time)
    if fields is None and not table.rows:
        raise EffectError(tr("“{layer}” has no readings.").format(layer=table.name))
    if fields is None:
        raise EffectError(
            tr(
                "“{layer}” has no field of times such as 2024-05-31 18:00. A spreadsheet's serial "
                "numbers must be saved as dates."
            ).format(layer=table.name)
        )
    return fields


def find_level_field(table: Table, times: TimeFields, choices: Choices) -> int:
    """Returns the chosen field, or the only one named as a level, or the only possible one."""
    label = tr("Level field")
    if choices.level:
        return table.index(choices.level, label)
    named: list[int] = []
    possible: list[int] = []
    for index, field in enumerate(table.fields):
        name = _words(table.title(index))
        if index in times.indices() or _NO_MEASURE_NAME.search(name):
            continue
        values = [value for value in table.sample(index) if not _is_gap(value)]
        is_other = _OTHER_MEASURE_NAME.search(name)
        if _LEVEL_NAME.search(name):
            # A level that cannot be read must be refused, and not passed over for another field.
            if values and not any(re.search(r"\d", as_text(value)) for value in values):
                continue
            if is_other or _THRESHOLD_NAME.search(name):
                possible.append(index)
            else:
                named.append(index)
        elif not is_other and _are_lengths(values) and not _is_gauge_name(field, values):
            possible.append(index)
    found = named or possible
    if len(found) > 1:
        raise table.unclear(label, found)
    if not found:
        raise EffectError(
            tr("{parameter}: no field of “{layer}” looks like a level. Choose one.").format(
                parameter=label, layer=table.name
            )
        )
    return found[0]


def level_unit(table: Table, level: int, choices: Choices) -> str:
    """Returns the unit of levels that name none: the chosen one, the table's, or else metres."""
    if choices.unit:
        return choices.unit
    if _USGS_FEET.search(table.fields[level]):
        return unit_in_name(table.title(level), _LENGTHS) or "ft"
    stated = {split_unit(value, _LENGTHS)[1] for value in table.sample(level)}
    for index in _unit_fields(table):
        stated |= {unit_named(str(value), _LENGTHS) for value in table.sample(index)}
    stated.discard("")
    return unit_in_name(table.title(level), _LENGTHS) or (stated.pop() if len(stated) == 1 else "m")


def find_gauge_field(table: Table, choices: Choices) -> int | None:
    """Returns the chosen field, or the first whose name says that it tells gauges apart."""
    if choices.gauge:
        return table.index(choices.gauge, tr("Gauge field"))
    for index, field in enumerate(table.fields):
        if _is_gauge_name(field, table.sample(index)):
            return index
    return None


@functools.lru_cache(maxsize=4)
def _is_well_loaded(table: Table) -> bool:
    """Returns whether it has a header, one-line values in each field, and a time in row one."""
    first = next(iter(table.rows.values()), [])
    samples = [table.sample(index) for index in range(len(table.fields))]
    return (
        len(table.fields) > 1
        and not any(is_time(name) or _UNNAMED.fullmatch(name) for name in table.fields)
        and all(samples)
        and not any(isinstance(value, str) and "\n" in value for value in chain(*samples))
        and any(is_time(first[index]) for index in date_fields(table))
    )


def _is_gauge_name(field: str, values: list[Any]) -> bool:
    """Returns whether the field names gauges. One called "gauge" may hold levels instead."""
    name = _words(field)
    if not values or not _GAUGE_NAME.fullmatch(name):
        return False
    if name not in ("gauge", "gage", "pegel", "sensor") or not _are_lengths(values):
        return True
    # Gauges' numbers are whole, and a few of them fill many rows.
    texts = {as_text(value) for value in values}
    are_few = len(texts) <= min(len(values) / 2, _MOST_NUMBERED_GAUGES)
    return are_few and all(map(str.isdigit, texts))


def _separating_field(table: Table, seconds: dict[int, float], used: tuple[int, ...]) -> int | None:
    """Returns a field that tells gauges apart, if times repeat or it is named as a label."""
    repeats = len(set(seconds.values())) < (1 - _MOST_REPEATED_SHARE) * len(seconds)
    for index, field in enumerate(table.fields):
        if index in used or not (repeats or _LABEL_NAME.fullmatch(_words(field))):
            continue
        keys = [gauge_key(table.rows[row_id][index]) for row_id in seconds]
        is_unique = len(set(zip(keys, seconds.values()))) == len(keys)
        if is_unique and 1 < len(set(keys)) <= len(keys) / 2:
            return index
    return None


def _levels(table: Table, index: int, unit: str, ids: list[int]) -> dict[int, tuple[float, str]]:
    """Returns each row's number and unit, without the gaps."""
    column, unit_fields, levels = table.column(index), _unit_fields(table), {}
    for row_id in ids:
        row = table.rows[row_id]
        if _is_gap(row[index]):
            continue
        try:
            written, named = split_unit(column.with_plain_number(row[index]), _LENGTHS)
            number = read_number(written)
            for stated in (row[each] for each in unit_fields if not is_blank(row[each])):
                named = named or unit_named(str(stated), _LENGTHS)
                if not named:
                    raise ValueError(
                        tr("{value} is not a unit of length").format(value=repr(stated))
                    )
        except ValueError as error:
            raise table.bad_row(row_id, index, error) from None
        if math.isfinite(number) and not is_sentinel(number):
            levels[row_id] = number, named or unit
    return levels


def _readings(table: Table, name: str, rows: Array) -> Readings:
    """Returns one gauge's readings, from rows of seconds, the number as written, and metres."""
    rows = np.unique(rows[~_outlying_sentinels(rows[:, 1])], axis=0)
    seconds, levels_m = rows[:, 0], rows[:, 2]
    repeated = np.flatnonzero(np.diff(seconds) == 0)
    if not len(repeated):
        return Readings(name, seconds, levels_m)
    first = repeated[0]
    problem = tr("“{layer}” has two levels at {time}: {first} m and {second} m.").format(
        layer=table.name,
        time=time_text(seconds[first]),
        first=f"{levels_m[first]:g}",
        second=f"{levels_m[first + 1]:g}",
    )
    if len(repeated) > _MOST_REPEATED_SHARE * len(seconds):
        cure = tr("If it holds several gauges, choose the field that names them as Gauge field.")
        raise EffectError(f"{problem} {cure}")
    return Readings(name, seconds, levels_m, problem)


def _outlying_sentinels(numbers: Array) -> Array:
    """Marks the numbers such as 999 or -99 that lie far from all others, and so are gaps."""
    suspects = [each for each in np.unique(numbers) if _MAY_BE_SENTINEL.fullmatch(f"{each:g}")]
    is_suspect = np.isin(numbers, suspects)
    if is_suspect.all():
        return ~is_suspect
    low, high = numbers[~is_suspect].min(), numbers[~is_suspect].max()
    margin = max(2 * (high - low), 10)
    return np.asarray(is_suspect & ((numbers < low - margin) | (numbers > high + margin)))


def _unit_fields(table: Table) -> list[int]:
    return [i for i, field in enumerate(table.fields) if _UNIT_NAME.fullmatch(_words(field))]


def _words(name: str) -> str:
    """Returns the words of a field's name, and any USGS code in it."""
    return " ".join([*name_words(name), *re.findall(r"(?<!\d)\d{5}(?!\d)", name)])


def _is_gap(value: Any) -> bool:
    return is_blank(value) or (isinstance(value, str) and bool(_GAP.fullmatch(as_text(value))))


def _are_lengths(values: list[Any]) -> bool:
    return 2 * sum(map(_is_length, values)) > len(values)


def _is_length(value: Any) -> bool:
    try:
        read_number(split_unit(value, _LENGTHS)[0])
    except ValueError as error:
        return isinstance(error, Ambiguous)
    return True
