"""Reads the gauges along a river, and turns their readings into stages."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from qgis.core import Qgis, QgsVectorLayer

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import Findings, LinkReader
from ...core.parts import Parts
from ...layers.snapshots import vector_reader
from ...messages import EffectError, tr
from ...sources.gauges import find_zero_field, folder_readings, keys_by_row, zero_m, zero_unit
from ...sources.positions import has_positions, table_points
from ...sources.series import Readings
from ...sources.tables import SAMPLE_ROWS, Table, table_snapshot
from .series import Levels, chosen_series, levels_of, series_choices, series_gauge

_SUNKEN_M = 0.5  # A normal flow that lies deeper under the terrain's river does not fit it.


class GaugeSites(NamedTuple):
    """The gauges' points in the scene's CRS, and their attributes."""

    points: Parts
    table: Table


class Gauges(NamedTuple):
    """The gauges that have readings."""

    names: Array
    points: Array
    zeros_m: Array  # NaN where it is not known
    levels: Levels

    def where(self, keep: Array) -> Gauges:
        levels = Levels(*(column[keep] for column in self.levels))
        return Gauges(self.names[keep], self.points[keep], self.zeros_m[keep], levels)

    def stages_m(self, river_m: Array, readings: str, context: BuildContext) -> Array:
        """Returns each gauge's stage above a river whose normal surface is at these heights."""
        rises_m = self.levels.now_m - self.levels.normal_m
        if readings == "zero" and np.isnan(self.zeros_m).any():
            text = tr("Gauge {name} has no zero. Choose the Zero field, or other Readings.")
            raise EffectError(text.format(name=self.names[np.isnan(self.zeros_m)][0]))
        if readings == "rise" or np.isnan(self.zeros_m).any():
            return np.asarray(rises_m)
        sunken_m = river_m - self.zeros_m
        worst = int((sunken_m - self.levels.normal_m).argmax())
        if sunken_m[worst] - self.levels.normal_m[worst] > _SUNKEN_M:
            cause = tr(
                "The zero of gauge {name} lies {depth} m below the terrain's river, as a terrain "
                "model seldom shows a river's bed."
            ).format(name=self.names[worst], depth=f"{sunken_m[worst]:.1f}")
            if readings == "auto":
                cure = tr("The flood shows the rise above normal flow; see Readings.")
                context.problems.note(f"{cause} {cure}")
                return np.asarray(rises_m)
            cure = tr("If the flood is too low, set Readings to the rise above normal flow.")
            context.problems.note(f"{cause} {cure}")
        return np.asarray(self.levels.now_m - sunken_m)


def sites_reader(layer: QgsVectorLayer) -> LinkReader:
    """Returns a reader of GaugeSites, from points or from a table with coordinates."""
    if has_positions(layer):
        layer = table_points(layer)
    if layer.geometryType() != Qgis.GeometryType.Point:
        text = tr("Gauges: “{layer}” has neither points nor longitudes and latitudes.")
        raise EffectError(text.format(layer=layer.name()))
    points, table = vector_reader(layer, (Qgis.GeometryType.Point,)), table_snapshot(layer)
    return lambda context: GaugeSites(points.read(context), table())


def read_gauges(parts: Parts, context: BuildContext) -> Gauges | None:
    """Returns a flood's gauges at the map's time, or None if it links to none."""
    sites = parts.linked.get("gauges")
    if sites is None:
        return None
    readings = _readings(parts, sites.table)
    points = sites.points.where(np.isin(sites.points.ids, list(readings)))
    ids, zeros_m = points.ids.tolist(), np.full(len(points), np.nan)
    field = find_zero_field(sites.table, parts["gauge_zero"][0])
    if field is not None:
        unit = zero_unit(sites.table, field, parts["gauge_zero_unit"][0].replace("auto", ""))
        zeros_m[:] = [zero_m(sites.table, row_id, field, unit) for row_id in ids]
    names = np.array([readings[row_id].name for row_id in ids], object)
    return Gauges(
        names, points.centres(), zeros_m, levels_of([readings[i] for i in ids], parts, context)
    )


def driving_readings(parts: Parts) -> list[Readings]:
    """Returns the readings of each gauge that a flood follows."""
    if "surface_raster" in parts.linked:
        return []
    if "gauges" in parts.linked:
        return list(_readings(parts, parts.linked["gauges"].table).values())
    series = chosen_series(parts)
    names = sorted(set(parts["series_gauge"]))
    return [each for name in names if series and (each := series_gauge(series, name))]


def _readings(parts: Parts, gauges: Table) -> dict[int, Readings]:
    """Returns the readings of each row that has some."""
    series, folder = chosen_series(parts), parts["series_folder"][0]
    if (series is None) == (not folder):
        raise EffectError(tr("Gauges need one of Series, Series file and Series folder."))
    if series is None:
        return folder_readings(folder, gauges, series_choices(parts))
    keys = keys_by_row(gauges, series.gauges)
    if not keys and len(series.gauges) == len(gauges.rows) == 1:
        keys = dict(zip(gauges.rows, series.gauges))
    if not keys:
        text = tr("No field of “{layer}” names the gauges of “{series}”: {names}.")
        names = series.gauge_names()
        raise EffectError(text.format(layer=gauges.name, series=series.name, names=names))
    return {row_id: series.gauges[key] for row_id, key in keys.items()}


def gauge_findings(values: Mapping[str, Any]) -> Findings:
    """Returns the gauges' fields, and the field and unit of their zeros where none is chosen."""
    if values["gauges"] is None:
        return Findings([], {})
    table, automatic = table_snapshot(values["gauges"], SAMPLE_ROWS)(), {}
    with suppress(EffectError):  # The error is reported when the layer is drawn.
        field = find_zero_field(table, values["gauge_zero"])
        if field is not None:
            automatic["gauge_zero"] = table.fields[field]
            automatic["gauge_zero_unit"] = zero_unit(table, field, "")
    return Findings(table.fields, automatic)
