"""Makes the functions that style results when they are loaded."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsGraduatedSymbolRenderer,
    QgsMapLayer,
    QgsPalettedRasterRenderer,
    QgsPalLayerSettings,
    QgsRasterShader,
    QgsRendererCategory,
    QgsRendererRange,
    QgsSingleBandPseudoColorRenderer,
    QgsStyle,
    QgsSymbol,
    QgsVectorLayerSimpleLabeling,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from ..effects.radar.palettes import Classes
from .algorithm import Styler

_LINE_WIDTH_MM = 0.8
_OPACITY = 0.7  # The relief should show through.
_LINE_WIDTH_MM = 0.8
_HUE_STEP = 0.618  # The golden ratio keeps any number of hues apart.


def ramp_colors(name: str, count: int) -> list[QColor]:
    """Returns evenly spaced colours of one of QGIS's ramps, or hues if it is missing."""
    ramp = QgsStyle.defaultStyle().colorRamp(name)
    shares = (i / max(count - 1, 1) for i in range(count))
    return [
        ramp.color(share) if ramp else QColor.fromHsvF(0.7 * share, 0.7, 0.9) for share in shares
    ]


def _stepped(classes: Classes, highest: float) -> QgsGradientColorRamp:
    """Returns the classes as a ramp, which Layer Styling uses when another band is chosen."""
    lowest, colors = classes[0][0], [QColor(color) for _, color, _ in classes]
    stops = [
        QgsGradientStop(max((limit - lowest) / (highest - lowest or 1), 1e-9), color)
        for (limit, _, _), color in zip(classes, colors[1:])
    ]
    return QgsGradientColorRamp(colors[0], colors[-1], True, stops)


def classed(classes: Classes) -> Styler:
    """Returns a styler that colours a raster by ranges of values."""

    def style(layer: QgsMapLayer) -> None:
        highest = max(limit for limit, _, _ in classes if math.isfinite(limit))
        ramp = QgsColorRampShader(
            classes[0][0],
            highest,
            _stepped(classes, highest),
            Qgis.ShaderInterpolationMethod.Discrete,
        )
        ramp.setColorRampItemList(
            [
                QgsColorRampShader.ColorRampItem(limit, QColor(color), label)
                for limit, color, label in classes
            ]
        )
        shader = QgsRasterShader()
        shader.setRasterShaderFunction(ramp)
        renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader)
        # Without these limits, Layer Styling computes its own and then makes new classes.
        renderer.setClassificationMin(classes[0][0])
        renderer.setClassificationMax(highest)
        layer.setRenderer(renderer)
        layer.setOpacity(_OPACITY)

    return style


def paletted(labels: dict[int, str]) -> Styler:
    """Returns a styler that gives each listed value of a raster its own colour."""

    def style(layer: QgsMapLayer) -> None:
        classes = [
            QgsPalettedRasterRenderer.Class(
                value, QColor.fromHsvF(_HUE_STEP * i % 1, 0.65, 0.9), label
            )
            for i, (value, label) in enumerate(labels.items())
        ]
        layer.setRenderer(QgsPalettedRasterRenderer(layer.dataProvider(), 1, classes))
        layer.setOpacity(_OPACITY)

    return style


def categorized(field: str, labels: Mapping[Any, str], colors: Sequence[QColor]) -> Styler:
    """Returns a styler that colours features by a field's value."""

    def style(layer: QgsMapLayer) -> None:
        if not layer.isSpatial():
            return
        categories = []
        for (value, label), color in zip(labels.items(), colors):
            symbol = QgsSymbol.defaultSymbol(layer.geometryType())
            symbol.setColor(color)
            if layer.geometryType() == Qgis.GeometryType.Line:
                symbol.setWidth(_LINE_WIDTH_MM)
            else:
                symbol.symbolLayer(0).setStrokeStyle(Qt.PenStyle.NoPen)
            categories.append(QgsRendererCategory(value, symbol, label))
        layer.setRenderer(QgsCategorizedSymbolRenderer(field, categories))
        if layer.geometryType() == Qgis.GeometryType.Polygon:
            layer.setOpacity(_OPACITY)

    return style


def filled(color: QColor) -> Styler:
    """Returns a styler that gives all features one colour."""

    def style(layer: QgsMapLayer) -> None:
        if layer.isSpatial():
            layer.renderer().symbol().setColor(color)
            layer.setOpacity(_OPACITY)

    return style


def graduated(field: str, classes: Classes, lowest: float | None = None) -> Styler:
    """Returns a styler that colours features by ranges of a field's value, from `lowest` up."""

    def style(layer: QgsMapLayer) -> None:
        if not layer.isSpatial():
            return
        ranges, low = [], classes[0][0] if lowest is None else lowest
        for high, color, label in classes:
            symbol = QgsSymbol.defaultSymbol(layer.geometryType())
            symbol.setColor(QColor(color))
            if layer.geometryType() == Qgis.GeometryType.Line:
                symbol.setWidth(_LINE_WIDTH_MM)
            ranges.append(QgsRendererRange(low, min(high, 1e9), symbol, label))
            low = high
        layer.setRenderer(QgsGraduatedSymbolRenderer(field, ranges))

    return style


def labelled(field: str) -> Styler:
    """Returns a styler that draws red points labelled with a field."""

    def style(layer: QgsMapLayer) -> None:
        if not layer.isSpatial():
            return
        layer.renderer().symbol().setColor(QColor("#e8442e"))
        layer.renderer().symbol().setSize(4)
        settings = QgsPalLayerSettings()
        settings.fieldName, settings.dist = field, 2.5
        text = settings.format()
        text.buffer().setEnabled(True)
        text.setSize(12)
        settings.setFormat(text)
        layer.setLabeling(QgsVectorLayerSimpleLabeling(settings))
        layer.setLabelsEnabled(True)

    return style
