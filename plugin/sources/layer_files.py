"""Finds the file behind a vector layer, and edits a delimited text layer's address."""

from __future__ import annotations

from qgis.core import QgsProviderRegistry, QgsVectorLayer
from qgis.PyQt.QtCore import QUrl, QUrlQuery


def text_file(layer: QgsVectorLayer) -> str:
    """Returns the path of a layer that QGIS or GDAL reads from delimited text, or else ""."""
    provider = layer.providerType()
    if not layer.isValid() or (provider != "delimitedtext" and layer.storageType() != "CSV"):
        return ""
    return str(QgsProviderRegistry.instance().decodeUri(provider, layer.source()).get("path", ""))


def with_options(address: str, **options: str | None) -> str:
    """Returns a delimited text layer's address with these options set. None removes an option."""
    url = QUrl.fromEncoded(address.encode())
    query = QUrlQuery(url)
    for key, value in options.items():
        query.removeAllQueryItems(key)
        if value is not None:
            query.addQueryItem(key, value)
    url.setQuery(query)
    return bytes(url.toEncoded()).decode()
