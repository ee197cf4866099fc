"""Lets a layer definition file (.qlr) carry the layers that its effect needs.

QGIS writes only the selected layers. Each other layer that an effect reads is kept as text inside
the effect's own element, and is added on loading unless the project already has it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from qgis.core import (
    Qgis,
    QgsLayerDefinition,
    QgsMapLayer,
    QgsPathResolver,
    QgsProject,
    QgsReadWriteContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtXml import QDomDocument, QDomNode

from ..messages import tr, warn
from .inputs import temporal_settings

_TAG = "effect-needs"


class NeededLayer(NamedTuple):
    """A layer that an effect reads, as a layer definition file carries it."""

    id: str
    definition: str
    resolver: QgsPathResolver
    is_visible: bool


def is_definition(document: QDomDocument) -> bool:
    """Returns whether the document is a layer definition file."""
    return bool(document.documentElement().tagName() == "qlr")


def write_needed(
    node: QDomNode,
    document: QDomDocument,
    context: QgsReadWriteContext,
    layers: Iterable[QgsMapLayer],
) -> None:
    """Writes those of the layers that the file does not list already."""
    listed = document.elementsByTagName("layer-tree-layer")
    written = {listed.at(index).toElement().attribute("id") for index in range(listed.count())}
    for layer in layers:
        if layer.id() in written:
            continue
        written.add(layer.id())
        if layer.providerType() == "memory":
            warn(
                tr(
                    "“{layer}” is a temporary layer, which a layer definition cannot carry to "
                    "another project. Save it to a file first."
                ).format(layer=layer.name())
            )
            continue
        row = layer.project() and layer.project().layerTreeRoot().findLayer(layer.id())
        definition = QgsLayerDefinition.exportLayerDefinitionLayers([layer], context)
        element = node.appendChild(document.createElement(_TAG)).toElement()
        element.setAttribute("id", layer.id())
        element.setAttribute("visible", int(row is not None and row.isVisible()))
        # It is stored as text, because QGIS would load every <maplayer> in the file.
        element.appendChild(document.createTextNode(definition.toString(-1)))


def read_needed(node: QDomNode, context: QgsReadWriteContext) -> list[NeededLayer]:
    """Returns the layers that write_needed() wrote under the node."""
    needed, element = [], node.firstChildElement(_TAG)
    while not element.isNull():
        resolver = QgsPathResolver(context.pathResolver())
        is_visible = element.attribute("visible") == "1"
        needed.append(NeededLayer(element.attribute("id"), element.text(), resolver, is_visible))
        element = element.nextSiblingElement(_TAG)
    return needed


def add_needed(
    project: QgsProject, needed: Iterable[NeededLayer], linked_ids: set[str]
) -> dict[str, str]:
    """Adds the layers that the project lacks. Returns the ids of those that stand in for others.

    A layer that is not among linked_ids may be read by its name, so its stand-in needs that name.
    """
    present, stand_ins = list(project.mapLayers().values()), dict[str, str]()
    for each in needed:
        if project.mapLayer(each.id) is not None:
            continue
        document, context = QDomDocument(), QgsReadWriteContext()
        document.setContent(with_ids(each.definition, stand_ins))
        context.setPathResolver(each.resolver)
        for layer in QgsLayerDefinition.loadLayerDefinitionLayers(document, context):
            layer.resolveReferences(project)
            same = [other for other in present if _can_stand_in(other, layer)]
            named = [other for other in same if other.name() == layer.name()]
            suited = named or (same if each.id in linked_ids else [])
            if suited:
                stand_ins[each.id] = suited[0].id()
            else:
                project.addMapLayer(layer, addToLegend=False)
                project.layerTreeRoot().addLayer(layer).setItemVisibilityChecked(each.is_visible)
    return stand_ins


def with_ids(text: str, new_ids: Mapping[str, str]) -> str:
    """Returns the text with each old layer id replaced by its new one."""
    for old, new in new_ids.items():
        text = text.replace(old, new)
    return text


def _can_stand_in(present: QgsMapLayer, wanted: QgsMapLayer) -> bool:
    """Returns whether a layer has the wanted one's data, CRS and times, and all its fields."""
    first, second = (
        (each.type(), each.providerType(), each.source(), each.crs(), temporal_settings(each))
        for each in (present, wanted)
    )
    if first != second or wanted.type() == Qgis.LayerType.Plugin:
        return False
    is_vector = isinstance(wanted, QgsVectorLayer)
    return not is_vector or {*wanted.fields().names()} <= {*present.fields().names()}
