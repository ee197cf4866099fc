"""Gives a flood's sources their levels from a gauge's series."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import QgsProject

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import Findings
from ...core.parts import Parts
from ...messages import EffectError, tr
from ...sources.series import (
    Choices,
    Readings,
    Series,
    find_gauge_field,
    find_level_field,
    gauge_key,
    level_unit,
    read_series,
    series_table,
    series_time_fields,
)
from ...sources.tables import SAMPLE_ROWS, Table, table_snapshot
from ...sources.text_files import read_table_file
from ...sources.time_fields import time_span
from ...sources.times import read_seconds

_CHOICES = ("series_time", "series_level", "series_unit", "series_gauge_field")


def gauge_levels(parts: Parts, context: BuildContext) -> tuple[Array, Array] | None:
    """Returns each part's current and highest reading, in metres above its gauge's zero.

    Both are NaN for a part whose gauge is not in the series. Without a series, it returns None.
    """
    values = {name: parts[name][0] for name in (*_CHOICES, "series_file")}
    table = _table(parts.linked.get("series"), values["series_file"])
    if table is None:
        return None
    series = read_series(table, _choices(values))
    names = parts["series_gauge"]
    if len(series.gauges) > 1 and not any(names):
        raise EffectError(
            tr(
                "“{layer}” holds several gauges in “{field}”: {names}. Enter one as Gauge, or "
                "take Gauge from a field of the source."
            ).format(layer=series.name, field=series.gauge_field, names=series.gauge_names())
        )
    zeros_differ = len(np.unique(np.nan_to_num(parts["level_m"]))) > 1
    if series.gauge_field and not any(names) and zeros_differ:
        context.problems.note(
            tr(
                "All sources follow gauge {name}, although their levels differ. If they are "
                "different gauges, take Gauge from a field."
            ).format(name=series.gauge_names())
        )
    now_m, peak_m = np.full((2, len(parts)), np.nan)
    for name in sorted(set(names)):
        readings, uses_it = _gauge(series, name), names == name
        if readings is None:
            problem = tr("Left out: “{layer}” has no readings of its gauge, only of {names}.")
            problem = problem.format(layer=series.name, names=series.gauge_names())
            context.report(problem, parts.ids[uses_it])
            continue
        if readings.problem:
            context.problems.note(readings.problem)
        now_m[uses_it] = peak_m[uses_it] = readings.levels_m.max()
        if context.when is not None:
            now_m[uses_it] = np.interp(
                read_seconds(context.when), readings.seconds, readings.levels_m
            )
    return now_m, peak_m


def series_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """Returns the first and last time of a flood's series, in seconds since 1970."""
    table = _linked_table(values)
    return None if table is None else time_span(table, series_time_fields(table, _choices(values)))


def series_findings(values: Mapping[str, Any]) -> Findings:
    """Returns the series' fields, and the fields and unit that are used where none is chosen."""
    table, choices = _linked_table(values, SAMPLE_ROWS), _choices(values)
    if table is None:
        return Findings([], {})
    automatic = {}
    with suppress(EffectError):  # The error is reported when the layer is drawn.
        gauge = find_gauge_field(table, choices)
        automatic["series_gauge_field"] = "" if gauge is None else table.title(gauge)
        times = series_time_fields(table, choices)
        automatic["series_time"] = times.title(table)
        level = find_level_field(table, times, choices)
        automatic["series_level"] = table.title(level)
        automatic["series_unit"] = level_unit(table, level, choices)
    return Findings(table.fields, automatic)


def _gauge(series: Series, name: str) -> Readings | None:
    if len(series.gauges) == 1 and not (name and series.gauge_field):
        return next(iter(series.gauges.values()))
    return series.gauges.get(gauge_key(name)) if name else None


def _choices(values: Mapping[str, Any]) -> Choices:
    time, level, unit, gauge = (str(values[name]) for name in _CHOICES)
    return Choices(time, level, "" if unit == "auto" else unit, gauge)


def _linked_table(values: Mapping[str, Any], limit: int | None = None) -> Table | None:
    """Returns the series' table from a layer's values. It must run on the main thread."""
    layer, path = values["series"], values["series_file"]
    path = path and str(Path(QgsProject.instance().absolutePath(), path))
    return _table(None if layer is None else table_snapshot(layer, limit)(), path, limit)


def _table(linked: Table | None, path: str, limit: int | None = None) -> Table | None:
    if linked is not None and path:
        raise EffectError(tr("Series and Series file are both set. Clear one of them."))
    if linked is not None:
        return series_table(linked, limit)
    return read_table_file(path, limit) if path else None
