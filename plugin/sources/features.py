"""Reads a layer's features with the values that its file holds.

QGIS's delimited text provider guesses each field's type, and some guesses lose data. It reads
"2024-05-03 6:00" as a date alone, drops "PM" and "CEST", and reads 12.000 as 12 among decimal
commas. Such values are put back as text. GDAL's CSV driver reads a coordinate such as "-" as 0. The
geometry of such a row is taken away.
"""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsDataProvider,
    QgsExpression,
    QgsExpressionContext,
    QgsFeature,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsMapLayerDependency,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from ..cache import file_stamp
from ..lazy import regex
from ..messages import EffectError, tr
from .columns import Column, decimal_marks
from .layer_files import text_file, with_options
from .quantities import THOUSANDS_OR_DECIMALS
from .raster_files import open_dataset

# By a field's type: the text that the provider reads without loss.
_LOSSLESS = {
    "date": regex(r"\d{4}-\d\d-\d\d"),
    "time": regex(r"\d\d:\d\d(:\d\d(\.\d+)?)?"),
    "datetime": regex(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?"),
}
# These options read every row as text. Without "quiet", bad lines are listed in a dialog.
_AS_TEXT = {
    **dict.fromkeys(("field", "subset", "subsetIndex", "spatialIndex", "watchFile")),
    "detectTypes": "no",
    "quiet": "yes",
}
_COORDINATE_OPTIONS = ("X_POSSIBLE_NAMES", "Y_POSSIBLE_NAMES")


class _Lost(NamedTuple):
    """What a provider loses of a text file."""

    texts: dict[int, dict[int, str]]  # the values that it misreads, by feature id and field index
    marks: set[str]  # the file's decimal marks
    unplaced: frozenset[int] = frozenset()  # the features whose coordinates are no numbers


class FeatureSource:
    """A snapshot of a layer's features. It is made on the main thread, and read on any.

    Args:
        features: The features to give in place of all the layer's, such as an algorithm's input.
    """

    def __init__(self, layer: QgsVectorLayer, features: QgsFeatureSource | None = None) -> None:
        self._features = QgsVectorLayerFeatureSource(layer) if features is None else features
        self._for_nested_requests = self._features
        self._path, self._provider = text_file(layer), layer.providerType()
        self._address = layer.source()
        self._types: tuple[str, ...] = ()
        self._error = _missing_table_error(layer)
        if self._provider == "delimitedtext" and layer.isValid():
            self._types = tuple(field.typeName() for field in layer.dataProvider().fields())
            if features is None:  # All iterators of such a snapshot share a position in the file.
                self._for_nested_requests = QgsVectorLayerFeatureSource(layer)

    def getFeatures(self, request: QgsFeatureRequest | None = None) -> Iterator[QgsFeature]:
        """Raises EffectError if the layer is a query on a table that has been removed."""
        if self._error:
            raise EffectError(self._error)
        request, lost = request or QgsFeatureRequest(), self._lost()
        source = self._for_nested_requests if request.requestMayBeNested() else self._features
        features = source.getFeatures(request)
        if lost.texts or lost.unplaced:
            return (_restored(feature, lost) for feature in features)
        return iter(features)

    def lost_marks(self) -> set[str]:
        """Returns the file's decimal marks, which values that were read as numbers do not show."""
        return self._lost().marks

    def _lost(self) -> _Lost:
        version = file_stamp(self._path) if self._path else None
        if version is None:
            return _Lost({}, set())
        if self._provider == "delimitedtext":
            return _read_lost(self._address, self._types, version)
        return _Lost({}, set(), _unplaced_rows(self._address, version))


def source_column(features: Any, values: QgsProperty, context: QgsExpressionContext) -> Column:
    """Returns the column that a field or expression makes of all these features.

    It may be fetched while another request is reading them.
    """

    def column() -> Iterator[Any]:
        own_values, own_context = QgsProperty(values), QgsExpressionContext(context)
        for feature in features.getFeatures(QgsFeatureRequest().setRequestMayBeNested(True)):
            own_context.setFeature(feature)
            yield own_values.value(own_context)[0]

    def table_marks() -> set[str]:
        rows = features.getFeatures(without_geometry().setRequestMayBeNested(True))
        marks = decimal_marks(value for row in rows for value in row.attributes())
        return marks | features.lost_marks() if isinstance(features, FeatureSource) else marks

    return Column(column, table_marks)


def without_geometry() -> QgsFeatureRequest:
    """Returns a request for features that skips their geometry."""
    return QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)


def _missing_table_error(layer: QgsVectorLayer) -> str:
    """Returns an error if a virtual layer queries a layer that has been removed, or else "".

    Such a layer stays valid, but has no rows.
    """
    project = layer.project()
    if layer.providerType() != "virtual" or project is None:
        return ""
    for dependency in layer.dependencies():
        is_needed = dependency.type() == QgsMapLayerDependency.Type.PresenceDependency
        if is_needed and project.mapLayer(dependency.layerId()) is None:
            return tr(
                "“{layer}” reads a table that has been removed from the project. Load the table "
                "again, and add the effect to it."
            ).format(layer=layer.name())
    return ""


def _restored(feature: QgsFeature, lost: _Lost) -> QgsFeature:
    for index, text in lost.texts.get(feature.id(), {}).items():
        feature.setAttribute(index, text)
    if feature.id() in lost.unplaced:
        feature.clearGeometry()
    return feature


@functools.lru_cache(maxsize=8)
def _unplaced_rows(address: str, version: Hashable) -> frozenset[int]:
    """Returns the rows of a CSV file in which GDAL reads a coordinate with no digit 0 as 0."""
    parts = QgsProviderRegistry.instance().decodeUri("ogr", address)
    options = dict(option.partition("=")[::2] for option in parts.get("openOptions", ()))
    names = [options.pop(option, "") for option in _COORDINATE_OPTIONS]
    if not all(names):
        return frozenset()
    options["AUTODETECT_TYPE"] = "NO"
    path = parts.get("vsiPrefix", "") + parts["path"] + parts.get("vsiSuffix", "")
    others = "".join(f"|option:{key}={value}" for key, value in options.items())
    dataset = open_dataset(path + others, gdal.OF_VECTOR)
    if dataset is None:  # The file has been emptied or replaced.
        return frozenset()
    rows = dataset.GetLayer(0)
    texts = [each.GetName() for each in rows.schema if each.GetTypeName() == "String"]
    fields = [QgsExpression.quotedColumnRef(name) for name in names if name in texts]
    if not fields:
        return frozenset()
    rows.SetAttributeFilter(
        " OR ".join(f"({field} NOT LIKE '%0%' AND CAST({field} AS float) = 0)" for field in fields)
    )
    return frozenset(row.GetFID() for row in rows)


@functools.lru_cache(maxsize=8)
def _read_lost(address: str, types: tuple[str, ...], version: Hashable) -> _Lost:
    """Reads a delimited text layer again, as text. The version is only part of the cache's key."""
    decimal_point = QUrlQuery(QUrl.fromEncoded(address.encode())).queryItemValue("decimalPoint")
    may_have_commas = "text" in types or decimal_point not in ("", ".")
    if _LOSSLESS.keys().isdisjoint(types) and not ("double" in types and may_have_commas):
        return _Lost({}, set())
    provider = QgsProviderRegistry.instance().createProvider(
        "delimitedtext", with_options(address, **_AS_TEXT), QgsDataProvider.ProviderOptions()
    )
    rows = {row.id(): row.attributes() for row in provider.getFeatures(without_geometry())}
    marks = decimal_marks(text for row in rows.values() for text in row)
    lost: dict[int, dict[int, str]] = {}
    for index, kind in enumerate(types):
        texts = {i: row[index].strip() for i, row in rows.items() if row[index:] and row[index]}
        changed = []
        if kind in _LOSSLESS and not all(map(_LOSSLESS[kind].fullmatch, texts.values())):
            changed = list(texts)
        elif kind == "double" and "," in marks and "." not in decimal_marks(texts.values()):
            changed = [i for i, t in texts.items() if "." in t and THOUSANDS_OR_DECIMALS.match(t)]
        for feature_id in changed:
            lost.setdefault(feature_id, {})[index] = texts[feature_id]
    return _Lost(lost, marks)
