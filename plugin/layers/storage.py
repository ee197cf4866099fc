"""Keeps effect layers safe where QGIS would drop them.

QGIS leaves out a plugin's layers when it opens a project without that plugin, and removes them
when the plugin is unloaded. It does keep project entries, so each layer is copied into one.
"""

from __future__ import annotations

import json
from typing import Any

from qgis.core import (
    QgsLayerTree,
    QgsLayerTreeLayer,
    QgsMapThemeCollection,
    QgsProject,
    QgsReadWriteContext,
)
from qgis.PyQt.QtXml import QDomDocument

from ..core.project_settings import as_no_edit
from .consent import remember_consents
from .layer import EffectLayer

_ENTRY = ("effects3d", "layers")


def effect_layers(project: QgsProject) -> list[EffectLayer]:
    """Returns all the effect layers of the project."""
    return [layer for layer in project.mapLayers().values() if isinstance(layer, EffectLayer)]


def store_layers(project: QgsProject) -> None:
    """Copies each effect layer, with its place in the tree and in themes, into the entry."""
    tree_order = {layer_id: i for i, layer_id in enumerate(project.layerTreeRoot().findLayerIds())}
    layers = sorted(effect_layers(project), key=lambda layer: tree_order.get(layer.id(), -1))
    remember_consents(layers)
    if layers:
        project.writeEntry(*_ENTRY, json.dumps([_record(project, layer) for layer in layers]))
    elif project.readEntry(*_ENTRY)[1]:
        project.removeEntry(*_ENTRY)


def restore_layers(project: QgsProject) -> None:
    """Brings back every stored layer that the project has lost."""
    with as_no_edit(project):
        for record in json.loads(project.readEntry(*_ENTRY)[0] or "[]"):
            if project.mapLayer(record["id"]) is None:
                _restore(project, record)


def _context(project: QgsProject) -> QgsReadWriteContext:
    context = QgsReadWriteContext()
    context.setPathResolver(project.pathResolver())
    return context


def _record(project: QgsProject, layer: EffectLayer) -> dict[str, Any]:
    document = QDomDocument()
    element = document.appendChild(document.createElement("maplayer")).toElement()
    layer.writeLayerXml(element, document, _context(project))
    themes = project.mapThemeCollection()
    record = {
        "id": layer.id(),
        "xml": document.toString(-1),
        "themes": {
            name: {
                "visible": entry.isVisible,
                "style": entry.currentStyle if entry.usingCurrentStyle else None,
            }
            for name in themes.mapThemes()
            for entry in themes.mapThemeState(name).layerRecords()
            if entry.layer() is layer
        },
    }
    node = project.layerTreeRoot().findLayer(layer.id())
    if node is not None:
        groups: list[str] = []
        group = node.parent()
        while group.parent() is not None:
            groups.insert(0, group.name())
            group = group.parent()
        record["tree"] = {
            "groups": groups,
            "index": node.parent().children().index(node),
            "checked": node.itemVisibilityChecked(),
        }
    return record


def _restore(project: QgsProject, record: dict[str, Any]) -> None:
    document = QDomDocument()
    document.setContent(record["xml"])
    layer = EffectLayer()
    layer.readLayerXml(document.documentElement(), _context(project))
    project.addMapLayer(layer, addToLegend=False)
    layer.resolveReferences(project)

    group = project.layerTreeRoot()
    node = group.findLayer(layer.id())
    if node is not None:  # Outside the desktop program, the tree keeps a dropped layer's place.
        node.resolveReferences(project)
    elif "tree" in record:
        for name in record["tree"]["groups"]:
            inner = (g for g in group.children() if QgsLayerTree.isGroup(g) and g.name() == name)
            group = next(inner, group)
        node = QgsLayerTreeLayer(layer)
        node.setItemVisibilityChecked(record["tree"]["checked"])
        group.insertChildNode(min(record["tree"]["index"], len(group.children())), node)

    themes = project.mapThemeCollection()
    for name, stored in record["themes"].items():
        if themes.hasMapTheme(name):
            entry = QgsMapThemeCollection.MapThemeLayerRecord(layer)
            entry.isVisible = stored["visible"]
            entry.usingCurrentStyle = stored["style"] is not None
            entry.currentStyle = stored["style"] or ""
            theme = themes.mapThemeState(name)
            theme.addLayerRecord(entry)
            themes.update(name, theme)
