"""Makes points of a table that has longitude and latitude fields."""

from __future__ import annotations

import csv
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsExpression,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProviderRegistry,
    QgsRectangle,
    QgsVectorLayer,
    QgsVirtualLayerDefinition,
)
from qgis.PyQt.QtCore import QUrl

from ..messages import FeatureProblems, tr, warn
from .fields import fields_named
from .layer_files import text_file, with_options
from .quantities import read_number

_LONLAT = "EPSG:4326"
_LONGITUDE = ("longitude", "lon", "long", "lng", "longitude_deg", "dec_long_va")
_LATITUDE = ("latitude", "lat", "latitude_deg", "dec_lat_va")
_DELIMITERS = ",;\t|"
_PREAMBLE_BYTES = 8192


def has_positions(layer: QgsMapLayer | None) -> bool:
    """Returns whether the layer is a table without geometry that table_points() can place."""
    if not isinstance(layer, QgsVectorLayer) or layer.isSpatial():
        return False
    return bool(_position_fields(layer.fields().names()) or _later_header(layer))


def table_points(table: QgsVectorLayer) -> QgsVectorLayer:
    """Returns a new layer of the table's rows as points. It reads the same source."""
    name, provider, address = table.name(), table.providerType(), table.source()
    header = _position_fields(table.fields().names())
    later = None if header else _later_header(table)
    if later:
        skipped, delimiter, header = later
        provider, address = "delimitedtext", QUrl.fromLocalFile(text_file(table)).toString()
        address = with_options(address, type="csv", skipLines=str(skipped), delimiter=delimiter)
    if not header:  # Callers ask has_positions() first.
        raise ValueError(f"{name} has no longitude and latitude fields")
    x, y = header
    if provider == "delimitedtext":
        address = with_options(address, geomType="point", xField=x, yField=y)
    elif text_file(table):
        registry = QgsProviderRegistry.instance()
        parts = registry.decodeUri(provider, address)
        options = [f"X_POSSIBLE_NAMES={x}", f"Y_POSSIBLE_NAMES={y}"]
        parts["openOptions"] = [*parts.get("openOptions", ()), *options]
        address = registry.encodeUri(provider, parts)
    else:
        provider, address = "virtual", _virtual_address(table, x, y)
    options = QgsVectorLayer.LayerOptions(table.transformContext(), loadDefaultStyle=False)
    options.skipCrsValidation = True
    points = QgsVectorLayer(address, tr("{layer} points").format(layer=name), provider, options)
    if not points.isValid() or not _in_degrees(points):
        raise ValueError(
            tr("“{layer}”: the fields “{x}” and “{y}” do not hold decimal degrees.").format(
                layer=name, x=x, y=y
            )
        )
    points.setCrs(QgsCoordinateReferenceSystem(_LONLAT))
    if provider == "delimitedtext":
        rows = table
        if later:
            rows = QgsVectorLayer(with_options(address, geomType="none"), name, provider, options)
        _warn_of_dropped_rows(rows, points)
    return points


def supply_crs(layer: QgsMapLayer) -> None:
    """Gives WGS 84 to points that have no CRS and lie at their own longitude and latitude."""
    if not isinstance(layer, QgsVectorLayer) or layer.crs().isValid():
        return
    header = _position_fields(layer.fields().names())
    if not header or layer.geometryType() != Qgis.GeometryType.Point or not _in_degrees(layer):
        return
    request = QgsFeatureRequest().setFilterExpression("$geometry IS NOT NULL").setLimit(1)
    for feature in layer.getFeatures(request):
        point = feature.geometry().vertexAt(0)
        with suppress(ValueError):
            written = [read_number(feature[field]) for field in header]
            if math.dist(written, (point.x(), point.y())) < 0.01:
                layer.setCrs(QgsCoordinateReferenceSystem(_LONLAT))


def _warn_of_dropped_rows(rows: QgsVectorLayer, points: QgsVectorLayer) -> None:
    """Names the rows that the delimited text provider drops as their coordinates are unreadable."""
    if rows.featureCount() == points.featureCount():
        return
    problems = FeatureProblems()
    problem = tr("Left out: it has no geometry, or its coordinates cannot be read.")
    for row_id in sorted(set(rows.allFeatureIds()) - set(points.allFeatureIds())):
        problems.add(problem, row_id)
    for message in problems.messages():
        warn(f"{rows.name()}: {message}")


def _position_fields(fields: Sequence[str]) -> tuple[str, str] | None:
    """Returns the longitude and latitude fields, if there is exactly one of each."""
    x, y = fields_named(fields, *_LONGITUDE), fields_named(fields, *_LATITUDE)
    return (x[0], y[0]) if len(x) == len(y) == 1 else None


def _in_degrees(layer: QgsVectorLayer) -> bool:
    """Returns whether any point lies on the globe. Stray ones are reported when drawn."""
    request = QgsFeatureRequest(QgsRectangle(-180, -90, 360, 90)).setNoAttributes().setLimit(1)
    return bool(list(layer.getFeatures(request)))


def _later_header(layer: QgsVectorLayer) -> tuple[int, str, tuple[str, str]] | None:
    """Finds a header below a preamble. Returns the lines to skip, the delimiter and the fields."""
    path = Path(text_file(layer))
    if not path.is_file():
        return None
    with path.open("rb") as file:
        text = file.read(_PREAMBLE_BYTES).decode(errors="replace").replace("\0", "")
    for number, line in enumerate(text.split("\n")):
        for delimiter in _DELIMITERS:
            names = next(csv.reader([line.replace("\r", "")], delimiter=delimiter))
            header = _position_fields([name.strip() for name in names])
            if header:
                return number, delimiter, header
    return None


def _virtual_address(table: QgsVectorLayer, x: str, y: str) -> str:
    """Returns a virtual layer over a table of the project, such as a spreadsheet."""
    east, north = _sql_number(x), _sql_number(y)
    definition = QgsVirtualLayerDefinition()
    definition.addSource("source", table.id())
    definition.setQuery(f"SELECT *, MakePoint({east}, {north}, 4326) AS position FROM source")  # nosec
    definition.setGeometryField("position")
    definition.setGeometryWkbType(Qgis.WkbType.Point)
    definition.setGeometrySrid(4326)
    return str(definition.toString())


def _sql_number(field: str) -> str:
    """Returns SQL for a field's number, which is NULL if the field holds anything else."""
    text = f"replace(trim({QgsExpression.quotedColumnRef(field)}), ',', '.')"
    # SQLite casts any text to a number, but finds the two equal only if the text is well formed.
    return f"CASE WHEN CAST({text} AS REAL) = {text} THEN CAST({text} AS REAL) END"
