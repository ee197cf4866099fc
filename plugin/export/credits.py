"""Collects the credits that layers ask for."""

from __future__ import annotations

from collections.abc import Iterable

from qgis.core import QgsMapLayer


def credits_of(layers: Iterable[QgsMapLayer | None]) -> list[str]:
    """Returns the layers' rights and attributions, each once."""
    texts = (
        text
        for layer in layers
        if layer is not None
        for text in (*layer.metadata().rights(), layer.serverProperties().attribution())
    )
    return list(dict.fromkeys(filter(None, texts)))
