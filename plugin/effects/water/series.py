"""A gauge's level over time, from a table."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtCore import QDateTime

from ...messages import EffectError, tr
from ...sources.quantities import read_number
from ...sources.tables import Table
from ...sources.times import read_seconds


def level_at(table: Table, time_field: str, level_field: str, when: QDateTime | None) -> float:
    """Linear between readings, and held beyond them. With no time, the highest."""
    time_index = table.field(time_field, "series_time", table.suited(read_seconds))
    numeric = [index for index in table.suited(read_number) if index != time_index]
    seconds = table.column(time_index, read_seconds)
    levels = table.column(table.field(level_field, "series_level", numeric), read_number)
    # "NaN" marks a gap.
    readings = [(seconds[i], levels[i]) for i in seconds.keys() & levels if np.isfinite(levels[i])]
    if not readings:
        raise EffectError(tr("“{layer}” has no readings.").format(layer=table.name))
    times, levels_m = np.array(sorted(readings)).T
    return float(levels_m.max() if when is None else np.interp(read_seconds(when), times, levels_m))
