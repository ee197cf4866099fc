"""Matches a table of gauges with their series, and reads the heights of their zeros."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np

from ..cache import depends_on_file
from ..messages import EffectError, tr
from ..physics.units import LENGTHS_M
from .columns import is_blank
from .quantities import name_words, read_number, split_unit, unit_in_name
from .series import Choices, Readings, gauge_key, read_series
from .tables import Table
from .text_files import read_table_file

_SERIES_SUFFIXES = (".rdb", ".csv", ".txt", ".tsv", ".dat")
_NUMBERING_FIELDS = ("fid", "id", "objectid", "ogc_fid")
_ZERO_NAME = re.compile(r"\b(zero|datum|pnp|pegelnullpunkt|nullpunkt|alt va)\b|零点")
_USGS_ZERO = "alt_va"  # The USGS gives it in feet.


def keys_by_row(gauges: Table, known: Collection[str]) -> dict[int, str]:
    """Returns the gauge key of each row that has one of these, from the field that has the most."""
    best: dict[int, str] = {}
    for index in sorted(
        range(len(gauges.fields)), key=lambda i: gauges.fields[i].lower() in _NUMBERING_FIELDS
    ):
        keys = {row_id: gauge_key(row[index]) for row_id, row in gauges.rows.items()}
        found = {row_id: key for row_id, key in keys.items() if key and key in known}
        if len(found) > len(best) and len(set(found.values())) == len(found):
            best = found
    return best


def folder_readings(folder: str, gauges: Table, choices: Choices) -> dict[int, Readings]:
    """Returns each row's readings, from the one file in a folder that is named after its gauge."""
    if not Path(folder).is_dir():
        raise EffectError(tr("There is no folder {name}.").format(name=folder))
    files: dict[str, list[Path]] = {}
    for path in sorted(Path(folder).iterdir()):
        if path.suffix.lower() in _SERIES_SUFFIXES:
            for key in set(map(gauge_key, [path.stem, *re.split(r"[\W_]+", path.stem)])):
                files.setdefault(key, []).append(path)
    found = {}
    for row_id, key in keys_by_row(gauges, files).items():
        if len(files[key]) > 1:
            text = tr("Both {first} and {second} are named after gauge {name}. Keep one of them.")
            first, second, *_ = (path.name for path in files[key])
            raise EffectError(text.format(first=first, second=second, name=key))
        depends_on_file(str(files[key][0]))
        held = read_series(read_table_file(str(files[key][0])), choices).gauges
        if key in held or len(held) == 1:
            readings = held.get(key) or next(iter(held.values()))
            found[row_id] = readings._replace(name=readings.name or key)
    if not found:
        text = tr("No file in {folder} is named after a gauge of “{layer}”.")
        raise EffectError(text.format(folder=Path(folder).name, layer=gauges.name))
    return found


def find_zero_field(gauges: Table, chosen: str) -> int | None:
    """Returns the chosen field, or else the first whose name and values suit a gauge's zero."""
    if chosen:
        return gauges.index(chosen, tr("Zero field"))
    for index, name in enumerate(gauges.fields):
        values = gauges.sample(index)
        is_numeric = values and all(re.match(r"\s*-?\d", str(value)) for value in values)
        if _ZERO_NAME.search(" ".join(name_words(name))) and is_numeric:
            return index
    return None


def zero_unit(gauges: Table, index: int, chosen: str) -> str:
    name = gauges.fields[index]
    return chosen or unit_in_name(name, LENGTHS_M) or ("ft" if name.lower() == _USGS_ZERO else "m")


def zero_m(gauges: Table, row_id: int, index: int, unit: str) -> float:
    """Returns the height of one gauge's zero, or NaN if it is blank."""
    value = gauges.rows[row_id][index]
    if is_blank(value):
        return np.nan
    try:
        written, named = split_unit(gauges.column(index).with_plain_number(value), LENGTHS_M)
        return read_number(written) * LENGTHS_M[named or unit]
    except ValueError as error:
        raise gauges.bad_row(row_id, index, error) from None
