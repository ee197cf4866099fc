"""Adds a new effect layer to the current project."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import QgsMapLayer, QgsProject

from ..effects.shader.trust import trust_given
from .layer import EffectLayer, keep_in_project
from .style import Style


def add_effect_layer(
    source: QgsMapLayer,
    effect: str,
    preset: str | None,
    name: str | None,
    parameters: Mapping[str, Any],
    units: Mapping[str, str] | None = None,
) -> EffectLayer:
    from .snapshots import check_source

    style = Style.new(effect)
    if preset is not None:
        style = style.with_preset(preset)
    style = style.with_parameters(parameters).with_units(units or {})
    check_source(source, style)

    trust_given(parameters)
    project = QgsProject.instance()
    keep_in_project(project, [source, *parameters.values()])
    layer = EffectLayer(name or f"{source.name()} – {style.effect.title}", style)
    layer.set_source_layer(source)
    project.addMapLayer(layer, addToLegend=False)
    beside = project.layerTreeRoot().findLayer(source.id())
    # An effect that starts inside a hidden group would look like a fault.
    if beside is not None and beside.parent().isVisible():
        beside.parent().insertLayer(beside.parent().children().index(beside), layer)
    else:
        project.layerTreeRoot().insertLayer(0, layer)
    return layer
