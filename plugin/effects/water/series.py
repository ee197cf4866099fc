"""Gives a flood's sources their levels from a gauge's series."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from qgis.core import QgsProject

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import Findings
from ...core.parts import Parts
from ...messages import EffectError, tr
from ...sources.gauges import folder_readings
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
from .model_runs import model_span

# With a column of this name, each gauge gives its highest reading since that time.
PEAK_SINCE = "peak since"
_NORMAL_SHARE = 0.25  # This share of the readings lies below the normal flow.
_CHOICES = ("series_time", "series_level", "series_unit", "series_gauge_field")


class Levels(NamedTuple):
    """Gauges' readings, in metres above their zeros."""

    now_m: Array  # With no time, it is the highest.
    peak_m: Array
    normal_m: Array


def levels_of(readings: Sequence[Readings | None], parts: Parts, context: BuildContext) -> Levels:
    """Returns the levels of each gauge, which are NaN for None."""
    rows = np.full((len(readings), 3), np.nan)
    for row, own in zip(rows, readings):
        if own is None:
            continue
        if own.problem:
            context.problems.note(own.problem)
        row[:] = own.levels_m.max(), own.levels_m.max(), np.quantile(own.levels_m, _NORMAL_SHARE)
        if context.when is not None:
            now_s = read_seconds(context.when)
            since_s = parts[PEAK_SINCE][0] if PEAK_SINCE in parts.values else now_s
            row[0] = np.interp(own.seconds.clip(since_s, now_s), own.seconds, own.levels_m).max()
    return Levels(*rows.T)


def chosen_series(parts: Parts) -> Series | None:
    """Returns the series in a flood's table or file, if it has either."""
    table = _table(parts.linked.get("series"), parts["series_file"][0])
    return None if table is None else read_series(table, series_choices(parts))


def series_choices(parts: Parts) -> Choices:
    return _choices({name: parts[name][0] for name in _CHOICES})


def gauge_levels(parts: Parts, context: BuildContext) -> Levels | None:
    """Returns the levels of each part's gauge, or None without a series.

    They are NaN for a part whose gauge is not in the series.
    """
    series = chosen_series(parts)
    if series is None:
        return None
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
    distinct, owners = np.unique(names.astype(str), return_inverse=True)
    levels = Levels(
        *(
            each[owners]
            for each in levels_of([series_gauge(series, name) for name in distinct], parts, context)
        )
    )
    if np.isnan(levels.now_m).any():
        problem = tr("Left out: “{layer}” has no readings of its gauge, only of {names}.")
        problem = problem.format(layer=series.name, names=series.gauge_names())
        context.report(problem, parts.ids[np.isnan(levels.now_m)])
    return levels


def source_levels(parts: Parts, context: BuildContext) -> tuple[Parts, Array]:
    """Returns the sources that can flood, and their levels before the rise. NaN is automatic."""
    gauges = gauge_levels(parts, context)
    if gauges is None:
        return parts, parts["level_m"]
    parts = parts.with_values(reading_m=gauges.now_m, peak_m=gauges.peak_m)
    parts = parts.where(~np.isnan(gauges.now_m))
    return parts, np.nan_to_num(parts["level_m"]) + parts["reading_m"]


def series_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """Returns the first and last time of a flood's series or model, in seconds since 1970."""
    if values["results"] is not None:
        return model_span(values["results"])
    if values["series_folder"] and values["gauges"] is not None:
        folder = str(Path(QgsProject.instance().absolutePath(), values["series_folder"]))
        found = folder_readings(folder, table_snapshot(values["gauges"])(), _choices(values))
        seconds = np.concatenate([each.seconds for each in found.values()])
        return float(seconds.min()), float(seconds.max())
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


def series_gauge(series: Series, name: str) -> Readings | None:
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
