"""A gauge's level over time, from a table."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import NULL
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ...messages import EffectError, tr
from ..effect import Table
from ..parameters import read_number


def level_at(table: Table, time_field: str, level_field: str, when: QDateTime | None) -> float:
    """Linear between readings, and held beyond them. With no time, the highest."""
    time_index = _field(table, time_field, "series_time", lambda value: _seconds(value) is not None)
    level_index = _field(table, level_field, "series_level", _is_number, skip=(time_index,))
    readings = []
    for feature_id, row in table.rows.items():
        if _is_blank(row[time_index]) or _is_blank(row[level_index]):
            continue
        try:
            seconds = _seconds(row[time_index])
            if seconds is None:
                raise ValueError(
                    tr("{value} is not a time such as 2024-05-31 18:00").format(
                        value=repr(row[time_index])
                    )
                )
            readings.append((seconds, read_number(row[level_index])))
        except ValueError as error:
            raise EffectError(
                tr("“{layer}”, feature {id}: {cause}.").format(
                    layer=table.name, id=feature_id, cause=error
                )
            ) from None
    readings = [reading for reading in readings if np.isfinite(reading[1])]  # "NaN" marks a gap
    if not readings:
        raise EffectError(tr("“{layer}” has no readings.").format(layer=table.name))
    times, levels_m = np.array(sorted(readings)).T
    return float(
        levels_m.max() if when is None else np.interp(_seconds(when) or 0, times, levels_m)
    )


def _field(table: Table, name: str, parameter: str, suits: Any, skip: tuple[int, ...] = ()) -> int:
    """The field with this name or, with none, the only one whose first value suits."""
    names = [field.lower() for field in table.fields]
    if name and name.lower() not in names:
        raise EffectError(
            tr("{parameter}: “{layer}” has no field “{field}”.").format(
                parameter=parameter, layer=table.name, field=name
            )
        )
    if name:
        return names.index(name.lower())
    firsts = (
        next((row[i] for row in table.rows.values() if not _is_blank(row[i])), None)
        for i in range(len(names))
    )
    suited = [
        i for i, value in enumerate(firsts) if suits(value) and i not in skip and names[i] != "fid"
    ]
    if len(suited) != 1:
        raise EffectError(
            tr(
                "{parameter}: name a field of “{layer}”. Times are written 2024-05-31 18:00."
            ).format(parameter=parameter, layer=table.name)
        )
    return suited[0]


def _is_blank(value: Any) -> bool:
    return value is None or value == NULL or (isinstance(value, str) and not value.strip())


def _is_number(value: Any) -> bool:
    try:
        read_number(value)
    except ValueError:
        return False
    return True


def _seconds(value: Any) -> float | None:
    """A time without a zone is read as the temporal controller shows it: as UTC."""
    if isinstance(value, str) and "-" in value[4:5]:
        value = QDateTime.fromString(
            value.strip().replace(" ", "T", 1), Qt.DateFormat.ISODateWithMs
        )
    if isinstance(value, QDate):
        value = QDateTime(value, QTime(0, 0))
    if not isinstance(value, QDateTime) or not value.isValid():
        return None
    offset_s = value.offsetFromUtc() if value.timeSpec() == Qt.TimeSpec.LocalTime else 0
    return float(value.toMSecsSinceEpoch() / 1000 + offset_s)
