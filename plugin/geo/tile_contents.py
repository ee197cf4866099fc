"""Fetches the contents of a tiled scene's tiles, through QGIS and its network cache."""

from __future__ import annotations

import itertools

from qgis.core import QgsFeedback, QgsTiledSceneIndex, QgsTiledSceneTile
from qgis.PyQt.QtCore import QByteArray, QUrl

from .pyramid import check_canceled

_attempts = itertools.count(1)


def tile_content(
    index: QgsTiledSceneIndex, tile: QgsTiledSceneTile, feedback: QgsFeedback
) -> QByteArray:
    """Returns a tile's file, which is empty if it cannot be had. A cancel raises Canceled.

    The index remembers a failed or canceled download by its address. A fragment, which is never
    sent, keeps that from QGIS's own view, and a new one asks again.
    """
    address = tile.baseUrl().resolved(QUrl(tile.resources()["content"])).toString()
    for attempt in (0, next(_attempts)):
        check_canceled(feedback)
        content = index.retrieveContent(f"{address}#{attempt}", feedback)
        if not content.isEmpty():
            break
    check_canceled(feedback)
    return content
