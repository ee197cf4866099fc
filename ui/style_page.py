"""Gives effect layers their page in the Layer Styling dock."""

from __future__ import annotations

from qgis.core import QgsMapLayer
from qgis.gui import QgsMapCanvas, QgsMapLayerComboBox, QgsMapLayerConfigWidgetFactory
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtWidgets import QComboBox, QDockWidget, QListWidget, QStyle, QWidget
from qgis.utils import iface

from ..plugin.core.registry import EFFECTS
from ..plugin.layers.layer import EffectLayer, effect_icon
from ..plugin.messages import tr


def styling_dock() -> QDockWidget:
    return iface.mainWindow().findChild(QDockWidget, "LayerStyling")


def relist_pages(effect_name: str) -> None:
    """Has the dock list its pages again, if it shows a layer of this effect."""
    box = sip.cast(styling_dock().findChild(QComboBox, "mLayerCombo"), QgsMapLayerComboBox)
    layer = box.currentLayer()
    if isinstance(layer, EffectLayer) and layer.effect_style().effect_name == effect_name:
        box.layerChanged.emit(None)  # The dock ignores the layer that it already shows.
        box.layerChanged.emit(layer)


class StylePanelFactory(QgsMapLayerConfigWidgetFactory):
    def __init__(self) -> None:
        super().__init__(tr("Effect"), effect_icon(""))

    def supportsStyleDock(self) -> bool:
        return True

    def supportsLayer(self, layer: QgsMapLayer) -> bool:
        supported = isinstance(layer, EffectLayer) and layer.effect_style().effect_name in EFFECTS
        if supported:  # The dock is listing its pages, and is about to open Global Map Shading.
            QTimer.singleShot(0, self._open_page)
        return supported

    def _open_page(self) -> None:
        from .style_panel import StylePanel

        dock = styling_dock()
        pages = dock.findChild(QListWidget, "mOptionsListWidget")
        for row in range(pages.count()):
            if pages.item(row).toolTip() == self.title():
                pages.setCurrentRow(row)
        for panel in dock.findChildren(StylePanel)[-1:]:
            bar = dock.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
            width = panel.needed_width + pages.width() + 2 * bar
            if dock.width() < width:  # At its first width, the dock would hide the buttons.
                iface.mainWindow().resizeDocks([dock], [width], Qt.Orientation.Horizontal)

    def createWidget(
        self,
        layer: EffectLayer,
        canvas: QgsMapCanvas,
        dock_widget: bool = True,
        parent: QWidget | None = None,
    ) -> QWidget:
        from .style_panel import StylePanel

        return StylePanel(layer, canvas, parent)
