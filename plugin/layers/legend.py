"""Makes an effect layer's rows in the layer tree and in layout legends."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    QgsLayerTreeLayer,
    QgsLayerTreeModelLegendNode,
    QgsMapLayer,
    QgsMapLayerLegend,
    QgsProperty,
    QgsRasterSymbolLegendNode,
    QgsSimpleLegendNode,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QLocale
from qgis.PyQt.QtGui import QColor

from ..core.parameters import Number, Parameter
from ..core.registry import EFFECTS
from ..messages import tr


class EffectLegend(QgsMapLayerLegend):
    def __init__(self, layer: QgsMapLayer) -> None:
        super().__init__(layer)

    def createLayerTreeModelLegendNodes(
        self, node: QgsLayerTreeLayer
    ) -> list[QgsLayerTreeModelLegendNode]:
        rows = self._rows(node)
        for row in rows:
            sip.transferto(row, self)  # QGIS deletes them, so Python must not.
        return rows

    def _rows(self, node: QgsLayerTreeLayer) -> list[QgsLayerTreeModelLegendNode]:
        return [
            QgsSimpleLegendNode(node, text)
            if color is None
            else QgsRasterSymbolLegendNode(node, color, text)
            for color, text in legend_rows(self.parent())
        ]


def legend_rows(layer: Any) -> list[tuple[QColor | None, str]]:
    """Returns the colour and the text of each row of an effect layer's legend."""
    style, source = layer.effect_style(), layer.source_layer()
    if style.effect_name not in EFFECTS:
        return [(None, tr("Needs a newer Effects 3D, or another plugin"))]
    if layer.needs_source() and (source is None or not source.isValid()):
        return [(None, tr("Source layer missing"))]
    values = layer.parameters()
    texts = {p.name: _value_text(p, values[p.name], style.units) for p in style.effect.parameters}
    colors = {p.name: str(style.value(p)) for p in style.effect.parameters}
    return [
        (QColor(colors.get(color, color)), text.format(**texts))
        for color, text in style.effect.legend({**values, "source": source})
    ]


def _value_text(parameter: Parameter, value: Any, units: Mapping[str, str]) -> str:
    """Returns a parameter's value and unit as the legend shows them."""
    unit = parameter.unit if isinstance(parameter, Number) else ""
    if isinstance(value, QgsProperty):
        return f"{value.asExpression()} ({units.get(parameter.name, unit)})"
    if not isinstance(value, (int, float)):
        return str(value)
    if unit == "m" and value >= 1000:
        value, unit = value / 1000, "km"
    return f"{QLocale().toString(float(value), 'g', 4 if abs(value) < 10_000 else 9)} {unit}"
