"""Reads a text file of timed rows: a USGS RDB file, or a table as a spreadsheet saves it."""

from __future__ import annotations

import codecs
import csv
import functools
import itertools
import re
from collections.abc import Hashable
from pathlib import Path

from ..cache import file_stamp
from ..messages import EffectError, tr
from ..physics.units import UNITS
from .quantities import unit_named
from .tables import Table
from .times import is_time

MOST_BYTES = 100 * 10**6
_HEAD_LINES = 300  # the header is looked for in these
_SEPARATORS = "\t;|, "  # the likelier first, since a comma or a space may lie within a value
_NUMBER = re.compile(r"[-+.,\d]+")
_RDB_FORMATS = re.compile(r"\d*[sdn](\t\d*[sdn])+\s*")
# Such as "#    07   00065     Gage height, feet". The codes make up the field's name.
_RDB_NOTE = re.compile(r"#\s+(\d+\s+\d{5}(?:\s+\d{5})?)\s+(\D.*)")


def read_table_file(path: str, limit: int | None = None) -> Table:
    """Reads at most `limit` lines. The same Table comes back until the file changes."""
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise EffectError(
                tr("“{path}” is larger than {limit} MB. Save a shorter period.").format(
                    path=path, limit=MOST_BYTES // 10**6
                )
            )
        return _read(Path(path), limit, file_stamp(path))
    except (OSError, csv.Error) as error:
        raise EffectError(
            tr("“{path}” cannot be read as a table: {cause}.").format(
                path=path, cause=getattr(error, "strerror", error)
            )
        ) from None


@functools.lru_cache(maxsize=4)
def _read(path: Path, limit: int | None, version: Hashable) -> Table:
    """Reads the file. Its version is only part of the cache's key."""
    with path.open("rb") as binary:  # Excel's "Unicode Text" is UTF-16 with a byte order mark.
        is_utf16 = binary.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with path.open(encoding="utf-16" if is_utf16 else "utf-8-sig", errors="replace") as file:
        lines = [line.rstrip("\n") for line in itertools.islice(file, limit)]
    is_rdb = any(map(_RDB_FORMATS.fullmatch, lines[1:_HEAD_LINES]))
    fields, rows, notes = _rdb(lines) if is_rdb else _delimited(lines)
    padded = {number: row + [""] * (len(fields) - len(row)) for number, row in rows.items()}
    return Table(path.name, fields, padded, notes, is_file=True)


_Parsed = tuple[list[str], dict[int, list[str]], dict[str, str]]  # fields, rows and notes


def _rdb(lines: list[str]) -> _Parsed:
    """Parses an RDB file. Each site has comments, a header, a line of formats, and its rows."""
    fields: list[str] = []
    rows, notes = {}, {}
    places: list[int] = []  # of this site's columns among the fields
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""]), 1):
        note = _RDB_NOTE.fullmatch(line)
        if note:
            notes["_".join(note[1].split())] = note[2].strip()
        elif _RDB_FORMATS.fullmatch(following):
            # Each site numbers its series in its own way, but the codes that follow are shared.
            earlier = {name.lstrip("0123456789"): index for index, name in enumerate(fields)}
            places = []
            for name in line.split("\t"):
                places.append(earlier.pop(name.lstrip("0123456789"), len(fields)))
                if places[-1] == len(fields):
                    fields.append(name)
        elif line.strip() and not line.startswith("#") and not _RDB_FORMATS.fullmatch(line):
            cells = dict(zip(places, line.split("\t")))
            rows[number] = [cells.get(index, "") for index in range(len(fields))]
    return fields, rows, notes


def _delimited(lines: list[str]) -> _Parsed:
    """Parses delimited text. The rows start at the first run of times, below a row of words."""
    head = lines[:_HEAD_LINES]
    separator = max(_SEPARATORS, key=lambda each: _fitness(_split(head, each)))
    rows = _split(lines, separator)
    first = _first_reading({n: row for n, row in rows.items() if n <= _HEAD_LINES})
    above = [row for number, row in rows.items() if number < first]
    units = above.pop() if len(above) > 1 and _is_units(above[-1]) else []
    header = next(filter(_is_words, reversed(above)), [])
    body = {
        number: row
        for number, row in rows.items()
        if number >= first and row != header and not row[0].startswith("#")
    }
    for number, row in body.items():
        if separator == "," and header and any(cell.isdigit() for cell in row[len(header) :]):
            raise csv.Error(
                tr("line {line} has too many values, perhaps from a decimal comma").format(
                    line=number
                )
            )
    width = max([len(header), *map(len, body.values())])
    names = [name.lstrip("# ") for name in header] + [""] * (width - len(header))
    fields = [name or f"field_{index}" for index, name in enumerate(names, 1)]
    return fields, body, {name: unit.strip("()[]") for name, unit in zip(fields, units) if unit}


def _split(lines: list[str], separator: str) -> dict[int, list[str]]:
    """Returns the rows that hold anything, by line number."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = {}
    for row in reader:
        if "".join(row).strip():
            rows[reader.line_num] = [cell.strip() for cell in row]
    return rows


def _fitness(rows: dict[int, list[str]]) -> tuple[int, int]:
    """Scores a separator by the rows that have a time, and then by those with several cells."""
    return sum(map(_has_time, rows.values())), sum(len(row) > 1 for row in rows.values())


def _has_time(row: list[str]) -> bool:
    return len(row) > 1 and not row[0].startswith("#") and any(map(is_time, row))


def _first_reading(rows: dict[int, list[str]]) -> int:
    """Returns the first reading's line number. A line above the header may hold a date too."""
    timed = [number for number, row in rows.items() if _has_time(row)]
    if not timed:
        return min(rows, default=0) + 1
    # The readings all have their time in one column, as the last of these rows has.
    column = next(index for index, cell in enumerate(rows[timed[-1]]) if is_time(cell))
    timed = [number for number in timed if any(map(is_time, rows[number][column : column + 1]))]
    header = min((n for n, row in rows.items() if n < timed[-1] and _is_words(row)), default=0)
    return next(number for number in timed if number > header)


def _is_words(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and not any(_NUMBER.fullmatch(cell) or is_time(cell) for cell in cells)


def _is_units(row: list[str]) -> bool:
    return any(unit_named(cell.strip("()[]"), UNITS["m"]) for cell in row)
