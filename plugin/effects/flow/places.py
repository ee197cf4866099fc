"""Joins a table of origins and destinations to a layer of places."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsGeometry,
    QgsLineString,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import Field, LinkReader, Name, Parameter
from ...core.parts import Parts
from ...core.places import PlacesLink
from ...geo.frames import transform_points
from ...messages import EffectError, tr
from ...sources.features import FeatureSource
from ...sources.fields import field_named
from ...sources.tables import SAMPLE_ROWS, Table, is_blank, missing_field_message, table_snapshot

_SUFFIXES = ("", "id", "code", "name", "iata", "airport", "zone", "station", "stationid")
_ORIGINS = ("origin", "orig", "from", "source", "src", "start", "o", "von", "quelle", "起点")
_DESTINATIONS = ("destination", "dest", "to", "target", "dst", "end", "d", "nach", "ziel", "终点")
_LEAST_MATCHED_SHARE = 0.5  # A layer is taken as the places if it has so many of the table's.

ORIGIN_FIELD = Field("origin_field", tr("Origin field"), tr("It names where a row starts."), "")
DESTINATION_FIELD = Field(
    "destination_field", tr("Destination field"), tr("It names where a row ends."), ""
)
PLACE_FIELD = Field(
    "place_field",
    tr("Place field"),
    tr("The places' names or codes. Left blank, it is the field that matches the most rows."),
    "",
    of="places",
)
ORIGIN, DESTINATION = (
    Name(name, field.label, "", "")
    for name, field in (("origin", ORIGIN_FIELD), ("destination", DESTINATION_FIELD))
)


def usual_end_fields(fields: list[str]) -> tuple[str, str]:
    """Returns the fields whose names mean an origin and a destination, or empty texts."""
    origin, destination = (
        field_named(fields, *(word + suffix for suffix in _SUFFIXES for word in words))
        for words in (_ORIGINS, _DESTINATIONS)
    )
    return origin, destination


def place_key(value: Any) -> str:
    """Returns a code as it is compared: 7, 7.0 and "007" are equal, and so are upper and lower."""
    if is_blank(value):
        return ""
    text = f"{value:.15g}" if isinstance(value, float) else str(value).strip().casefold()
    return text.lstrip("0") or "0" if text.isdigit() else text


@dataclass(frozen=True)
class _Places:
    table: Table
    positions: Array  # in the scene's CRS, for each row of the table


def _rows_by_key(table: Table, field: int) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, value in enumerate(table.values(field)):
        rows[place_key(value)].append(row)
    rows.pop("", None)
    return dict(rows)


def _matches(table: Table, field: int, keys: Iterable[str]) -> dict[str, int]:
    """Returns the row of each key that the field holds exactly once."""
    rows = _rows_by_key(table, field)
    return {key: rows[key][0] for key in keys if len(rows.get(key, ())) == 1}


def _place_field(table: Table, chosen: str, keys: set[str]) -> int:
    """Returns the chosen field, or else the one that holds the most keys."""
    if chosen:
        return table.index(chosen, PLACE_FIELD.label)
    matches = [_matches(table, field, keys) for field in range(len(table.fields))]
    most = max(map(len, matches), default=0)
    if not most:
        text = tr("No field of “{layer}” holds the names of the origins and destinations.")
        raise EffectError(text.format(layer=table.name))
    best = [field for field, each in enumerate(matches) if len(each) == most]
    # A GeoPackage's row number matches any small codes.
    best = [field for field in best if table.fields[field].lower() != "fid"] or best
    if any(matches[field] != matches[best[0]] for field in best):
        raise table.unclear(PLACE_FIELD.label, best)
    return best[0]


def find_places(source: QgsVectorLayer) -> QgsVectorLayer | None:
    """Returns the project's layer that holds most of the places that a table's first rows name."""
    ends = usual_end_fields(source.fields().names())
    if not all(ends):
        return None
    rows = table_snapshot(source, SAMPLE_ROWS)()
    keys = {place_key(value) for end in ends for value in rows.values(rows.fields.index(end))}
    counts = {}
    for layer in QgsProject.instance().mapLayers().values():
        if layer is source or not PLACES.suits(layer) or not layer.isValid():
            continue
        if layer.geometryType() != Qgis.GeometryType.Line:
            table = table_snapshot(layer, 10 * SAMPLE_ROWS)()
            fields = (n for n, name in enumerate(table.fields) if name.lower() != "fid")
            counts[layer] = max((len(_matches(table, n, keys)) for n in fields), default=0)
    most = max(counts.values(), default=0)
    best = [layer for layer, count in counts.items() if count == most]
    return best[0] if len(best) == 1 and most >= _LEAST_MATCHED_SHARE * len(keys) else None


class _OriginsAndDestinations(PlacesLink):
    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        spatial = self.spatial_layer(layer)
        features, crs = FeatureSource(spatial), spatial.crs()
        name, fields = layer.name(), spatial.fields().names()

        def read(context: BuildContext) -> _Places:
            rows = list(features.getFeatures())
            xy = np.array([_position(row.geometry()) for row in rows]).reshape(-1, 2)
            to_scene = QgsCoordinateTransform(crs, context.crs, context.transform_context)
            table = Table(name, fields, {row.id(): row.attributes() for row in rows})
            return _Places(table, transform_points(to_scene, xy))

        return read

    def row_values(
        self, source: QgsVectorLayer, values: Mapping[str, Any]
    ) -> dict[Parameter, QgsProperty]:
        usual = usual_end_fields(source.fields().names())
        found: dict[Parameter, QgsProperty] = {}
        ends = ((ORIGIN, ORIGIN_FIELD), (DESTINATION, DESTINATION_FIELD))
        for (column, parameter), default in zip(ends, usual):
            field = values[parameter.name] or default
            if not field:
                text = tr("{parameter}: choose a field of “{layer}”.")
                raise EffectError(text.format(parameter=parameter.label, layer=source.name()))
            if source.fields().lookupField(field) < 0:
                raise EffectError(missing_field_message(parameter.label, source.name(), field))
            found[column] = QgsProperty.fromField(field)
        return found

    def locate(self, rows: Parts, context: BuildContext) -> Parts:
        places: _Places = rows.linked[self.name]
        names = np.column_stack([rows[ORIGIN.name], rows[DESTINATION.name]])
        keys = {name: place_key(name) for name in set(names.flat)}
        field = _place_field(places.table, rows[PLACE_FIELD.name][0], set(keys.values()))
        by_key = _rows_by_key(places.table, field)
        found = {name: by_key.get(key, []) for name, key in keys.items()}
        counts = np.array([len(found[name]) for name in names.flat]).reshape(-1, 2)
        indices = np.array([(*found[name], 0)[0] for name in names.flat]).reshape(-1, 2)
        ends = np.append(places.positions, [[np.nan, np.nan]], axis=0)[indices]

        is_left_out = np.zeros(len(rows), bool)
        is_loop = (ends[:, 0] == ends[:, 1]).all(axis=1, keepdims=True).repeat(2, axis=1)
        for is_bad, text in (
            (counts == 0, tr("Left out: “{layer}” has no place of this name.")),
            (counts > 1, tr("Left out: “{layer}” has several places of this name.")),
            (np.isnan(ends).any(axis=2), tr("Left out: the place has no position on the map.")),
            (is_loop, tr("Left out: the origin and the destination are the same place.")),
        ):
            problem = text.format(layer=places.table.name)
            for row in np.flatnonzero(is_bad.any(axis=1) & ~is_left_out):
                context.problems.add(problem, rows.ids[row], names[row, is_bad[row].argmax()])
            is_left_out |= is_bad.any(axis=1)
        pairs = ends[~is_left_out].transpose(0, 2, 1).tolist()
        lines = (QgsGeometry(QgsLineString(x, y)) for x, y in pairs)
        return rows.where(~is_left_out).with_geometries(lines)


def _position(shape: QgsGeometry) -> tuple[float, float]:
    """Returns a point, or a point well inside an area."""
    inside = shape.pointOnSurface()
    return (np.nan, np.nan) if inside.isEmpty() else (inside.asPoint().x(), inside.asPoint().y())


PLACES = _OriginsAndDestinations(
    "places",
    tr("Places"),
    tr("Points or areas that a table's origins and destinations name."),
    None,
    Qgis.GeometryType.Null,
)
