"""Styles the layers of a report's maps for paper."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import (
    Qgis,
    QgsFillSymbol,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsPalettedRasterRenderer,
    QgsPalLayerSettings,
    QgsProperty,
    QgsRasterLayer,
    QgsRuleBasedRenderer,
    QgsSingleBandGrayRenderer,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtGui import QColor

from ....arrays import Array
from .text import INK, Face

OPACITY = 0.62  # The relief should show through.
_DARKEST = 120
_SHADE_SLOPE = 0.55  # The relief is exaggerated until its steeper slopes are this steep.


def paint_classes(layer: QgsRasterLayer, classes: Sequence[tuple[str, str]]) -> QgsRasterLayer:
    """Gives the values 1, 2 and so on a colour and a label each. Returns the layer."""
    entries = [
        QgsPalettedRasterRenderer.Class(value, QColor(color), label)
        for value, (color, label) in enumerate(classes, 1)
    ]
    layer.setRenderer(QgsPalettedRasterRenderer(layer.dataProvider(), 1, entries))
    layer.setOpacity(OPACITY)
    return layer


def as_printed(color: str) -> QColor:
    """Returns how a class's colour looks on a map, for its legend."""
    ground = 0.9 * (1 - OPACITY)
    return QColor.fromRgbF(*(OPACITY * each + ground for each in QColor(color).getRgbF()[:3]))


def relief(heights_m: Array) -> Array:
    """Returns a pale shading from the north-west as bytes, with 0 in voids."""
    southward, eastward = np.gradient(heights_m)
    facing = np.nan_to_num(eastward + southward)
    facing *= _SHADE_SLOPE / max(float(np.percentile(np.abs(facing[::3, ::3]), 97)), 0.5)
    shade = np.clip(232 + 150 * facing / np.hypot(1, facing), _DARKEST, 255)
    return np.where(np.isnan(heights_m), 0, shade)


def paint_relief(layer: QgsRasterLayer) -> QgsRasterLayer:
    layer.setRenderer(QgsSingleBandGrayRenderer(layer.dataProvider(), 1))
    layer.setResamplingStage(Qgis.RasterResamplingStage.Provider)
    provider = layer.dataProvider()
    bilinear = type(provider.zoomedInResamplingMethod()).Bilinear
    provider.setZoomedInResamplingMethod(bilinear)
    provider.setZoomedOutResamplingMethod(bilinear)
    return layer


def paint_areas(
    layer: QgsVectorLayer, fill: str, stroke: str, width_mm: float = 0.15, only: str = ""
) -> QgsVectorLayer:
    """Fills and outlines polygons; an empty colour is left out. `only` is a filter expression."""
    look = {
        **({"color": fill} if fill else {"style": "no"}),
        **({"outline_color": stroke} if stroke else {"outline_style": "no"}),
    }
    symbol = QgsFillSymbol.createSimple({**look, "outline_width": str(width_mm)})
    renderer = QgsRuleBasedRenderer(symbol) if only else QgsSingleSymbolRenderer(symbol)
    if only:
        renderer.rootRule().children()[0].setFilterExpression(only)
    layer.setRenderer(renderer)
    return layer


def paint_lines(layer: QgsVectorLayer, color: str) -> QgsVectorLayer:
    layer.renderer().setSymbol(QgsLineSymbol.createSimple({"color": color, "width": "0.15"}))
    return layer


def paint_points(
    layer: QgsVectorLayer, label: str, color: str = INK, size_mm: float = 2.0, first: str = ""
) -> QgsVectorLayer:
    """Draws labelled dots. Those for which the expression `first` holds are larger."""
    look = {"color": color, "outline_color": "white", "outline_width": "0.3", "size": str(size_mm)}
    symbol = QgsMarkerSymbol.createSimple(look)
    settings, text = QgsPalLayerSettings(), Face(7.5, color, is_bold=True).format()
    text.buffer().setEnabled(True)
    text.buffer().setSize(0.6)
    settings.setFormat(text)
    settings.fieldName, settings.dist = label, size_mm / 2
    if first:
        symbol.setDataDefinedSize(QgsProperty.fromExpression(f"if({first}, 3, {size_mm})"))
        settings.dataDefinedProperties().setProperty(
            QgsPalLayerSettings.Property.Priority,
            QgsProperty.fromExpression(f"if({first}, 10, 3)"),
        )
    layer.setRenderer(QgsSingleSymbolRenderer(symbol))
    layer.setLabeling(QgsVectorLayerSimpleLabeling(settings))
    layer.setLabelsEnabled(True)
    return layer
