"""Gives a layer's features with the values that its file holds.

QGIS's delimited text provider guesses each field's type, and some guesses lose data. It reads
"2024-05-03 6:00" as a date alone, drops "PM" and "CEST", and reads 12.000 as 12 among decimal
commas. Such values are put back as text.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from qgis.core import (
    Qgis,
    QgsDataProvider,
    QgsExpressionContext,
    QgsFeature,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from .columns import Column, decimal_marks
from .quantities import THOUSANDS_OR_DECIMALS

# By a field's type: the text that the provider reads without loss.
_LOSSLESS = {
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "time": re.compile(r"\d\d:\d\d(:\d\d(\.\d+)?)?"),
    "datetime": re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?"),
}
_READING_OPTIONS = ("detectTypes", "field", "subset", "subsetIndex", "spatialIndex", "watchFile")


class _Lost(NamedTuple):
    texts: dict[int, dict[int, str]]  # by feature id and field index
    marks: set[str]


class FeatureSource:
    """A snapshot of a layer's features. It is made on the main thread, and read on any.

    Args:
        features: The features to give in place of all the layer's, such as an algorithm's input.
    """

    def __init__(self, layer: QgsVectorLayer, features: QgsFeatureSource | None = None) -> None:
        self._features = QgsVectorLayerFeatureSource(layer) if features is None else features
        self._for_nested_requests = self._features
        self._text_uri, self._types = "", ()
        if layer.providerType() == "delimitedtext" and layer.isValid():
            self._text_uri = layer.source()
            self._types = tuple(field.typeName() for field in layer.dataProvider().fields())
            if features is None:  # all iterators of such a snapshot share a position in the file
                self._for_nested_requests = QgsVectorLayerFeatureSource(layer)

    def getFeatures(self, request: QgsFeatureRequest | None = None) -> Iterator[QgsFeature]:
        request, lost = request or QgsFeatureRequest(), self._lost().texts
        source = self._for_nested_requests if request.requestMayBeNested() else self._features
        features = source.getFeatures(request)
        return (_restored(feature, lost) for feature in features) if lost else iter(features)

    def lost_marks(self) -> set[str]:
        """The decimal marks in the file, which values that were read as numbers no longer show."""
        return self._lost().marks

    def _lost(self) -> _Lost:
        path = Path(QUrl.fromEncoded(self._text_uri.encode()).toLocalFile())
        if not self._text_uri or not path.is_file():
            return _Lost({}, set())
        status = path.stat()
        return _read_lost(self._text_uri, self._types, (status.st_mtime_ns, status.st_size))


def source_column(features: Any, values: QgsProperty, context: QgsExpressionContext) -> Column:
    """The column that a field or expression makes of all these features.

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
    return QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)


def _restored(feature: QgsFeature, lost: dict[int, dict[int, str]]) -> QgsFeature:
    for index, text in lost.get(feature.id(), {}).items():
        feature.setAttribute(index, text)
    return feature


@functools.lru_cache(maxsize=8)
def _read_lost(uri: str, types: tuple[str, ...], version: tuple[int, int]) -> _Lost:
    """Reads the file again, as text. Its version is only part of the cache's key."""
    url = QUrl.fromEncoded(uri.encode())
    query = QUrlQuery(url)
    may_have_commas = "text" in types or query.queryItemValue("decimalPoint") not in ("", ".")
    if _LOSSLESS.keys().isdisjoint(types) and not ("double" in types and may_have_commas):
        return _Lost({}, set())
    for option in _READING_OPTIONS:
        query.removeAllQueryItems(option)
    query.addQueryItem("detectTypes", "no")
    query.addQueryItem("quiet", "yes")  # otherwise it lists bad lines in a dialog
    url.setQuery(query)
    provider = QgsProviderRegistry.instance().createProvider(
        "delimitedtext", bytes(url.toEncoded()).decode(), QgsDataProvider.ProviderOptions()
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
