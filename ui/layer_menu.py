"""Adds what the layer tree's menu lacks for effect layers: duplicating, and style files."""

from __future__ import annotations

from functools import partial

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QCoreApplication
from qgis.PyQt.QtWidgets import QFileDialog, QMenu
from qgis.utils import iface

from ..plugin.layers.layer import EffectLayer
from ..plugin.messages import tr, warn


def extend_menu(menu: QMenu) -> None:
    """Switches QGIS's own Duplicate Layer back on, and adds to its Styles menu."""
    layer = iface.activeLayer()
    if not any(isinstance(one, EffectLayer) for one in iface.layerTreeView().selectedLayers()):
        return
    duplicate = QCoreApplication.translate("QgsAppLayerTreeViewMenuProvider", "&Duplicate Layer")
    styles = QCoreApplication.translate("QgsAppLayerTreeViewMenuProvider", "Styles")
    for action in menu.actions():
        if action.text() == duplicate:
            action.setEnabled(True)
            action.triggered.connect(lambda: duplicate_selected())
        elif action.menu() and action.text().startswith(styles) and isinstance(layer, EffectLayer):
            action.menu().addSeparator()
            action.menu().addAction(tr("Load Style…"), partial(_load_style, layer))
            action.menu().addAction(tr("Save Style…"), partial(_save_style, layer))


def duplicate_selected() -> None:
    """Duplicates the selected effect layers, which QGIS's Duplicate Layer has just refused."""
    project = QgsProject.instance()
    for node in iface.layerTreeView().selectedLayerNodes():
        layer = node.layer()
        if isinstance(layer, EffectLayer):
            _withdraw_refusal(layer)
            twin = layer.clone()
            twin.setName(tr("{layer} copy").format(layer=layer.name()))
            project.addMapLayer(twin, addToLegend=False)
            group = node.parent()
            group.insertLayer(group.children().index(node) + 1, twin).setItemVisibilityChecked(
                False
            )


def _withdraw_refusal(layer: EffectLayer) -> None:
    title = QCoreApplication.translate("QgisApp", "Duplicate layer: ")
    for item in iface.messageBar().items():
        if item.title() == title and item.text().startswith(layer.name()):
            iface.messageBar().popWidget(item)


def _style_filter() -> str:
    return tr("QGIS layer style file (*.qml)")


def _load_style(layer: EffectLayer) -> None:
    path, _ = QFileDialog.getOpenFileName(iface.mainWindow(), tr("Load Style"), "", _style_filter())
    if path:
        message, loaded = layer.loadNamedStyle(path)
        if not loaded and message:
            warn(message)


def _save_style(layer: EffectLayer) -> None:
    dialog = QFileDialog(iface.mainWindow(), tr("Save Style"), "", _style_filter())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("qml")
    if dialog.exec():
        message, saved = layer.saveNamedStyle(dialog.selectedFiles()[0])
        if not saved:
            warn(message)
    dialog.deleteLater()
