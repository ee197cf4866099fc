"""Paints the labels of tracks into one texture."""

from __future__ import annotations

import functools
import math

import numpy as np
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from ...arrays import Array
from ...images import rgba
from ...render.packing import atlas_places
from ...render.passes import Texture

MOST_LABELS = 1000
TEXELS_PER_PIXEL = 2
_FONT_PX, _HALO_PX = 12, 1.6
_LONGEST_LABEL = 40  # characters
_HALO = QColor(8, 12, 18, 215)


@functools.lru_cache(maxsize=2)
def label_atlas(texts: tuple[str, ...]) -> tuple[Texture, Array]:
    """Returns the texture, and the x, y, width and height of each text in it."""
    tiles = [_tile(text) for text in texts]
    places = atlas_places(tiles)
    right, top = (places[:, :2] + places[:, 2:]).max(axis=0)
    texels = np.zeros((top, right, 4), np.uint8)
    for (x, y, columns, rows), tile in zip(places.tolist(), tiles):
        texels[y : y + rows, x : x + columns] = tile
    return Texture(texels), places


@functools.lru_cache(maxsize=2 * MOST_LABELS)
def _tile(text: str) -> Array:
    """Returns one line of white text with a dark halo, premultiplied and from the top down."""
    text = " ".join(text.split())
    text = text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
    font = QFont()
    font.setPixelSize(_FONT_PX * TEXELS_PER_PIXEL)
    font.setWeight(QFont.Weight.DemiBold)
    metrics, margin = QFontMetricsF(font), math.ceil(_HALO_PX + 1) * TEXELS_PER_PIXEL
    width, height = (
        TEXELS_PER_PIXEL * math.ceil(side / TEXELS_PER_PIXEL)
        for side in (metrics.horizontalAdvance(text) + 2 * margin, metrics.height() + margin)
    )
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    outline = QPainterPath()
    outline.addText(margin, margin / 2 + metrics.ascent(), font, text)
    pen = QPen(_HALO, 2 * _HALO_PX * TEXELS_PER_PIXEL)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(outline, pen)
    painter.fillPath(outline, QColor("white"))
    painter.end()
    return rgba(image, see_through=True)
