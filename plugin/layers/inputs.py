"""Works out a cache key that covers all that an effect reads from the project."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from qgis.core import (
    Qgis,
    QgsExpression,
    QgsExpressionContext,
    QgsExpressionContextUtils,
    QgsMapLayer,
    QgsProject,
    QgsProjectColorScheme,
    QgsProperty,
    QgsRasterLayer,
    QgsReadWriteContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtXml import QDomDocument

from ..core.parameters import FilePath, LayerLink, Parameter
from ..core.registry import EFFECTS, effect_version
from ..sources.rasters import Raster
from .expressions import references
from .movers import ridden_styles
from .style import Style
from .timeline import is_temporal
from .versions import layer_version


class Inputs:
    """Collects layers and settings. Its key is equal only while all of them are unchanged."""

    def __init__(self, project: QgsProject, named_only: bool = False) -> None:
        """Starts with no inputs.

        An expression that works out a layer's name counts as reading all layers, unless named_only
        is set.
        """
        self._named_only = named_only
        self.layers: dict[str, QgsMapLayer] = {}  # These are the data layers that are read, by id.
        self._project = project
        self._values: list[Hashable] = []

    @property
    def key(self) -> Hashable:
        return tuple(self._values)

    def add_effect(self, source: QgsMapLayer | None, style: Style) -> Inputs:
        """Adds all that an effect with this style reads, except the terrain."""
        self._values += [style.key(), effect_version(style.effect_name)]
        self.add_layer(source)
        if source is None or not source.isValid() or style.effect_name not in EFFECTS:
            return self
        values, consent = style.all_values(), style.effect.consent
        self._values += style.project_defaults(self._project).values()
        if consent is not None:
            self._values.append(consent.is_given(str(values[consent.parameter])))
        overrides = style.active_overrides()
        for parameter in style.effect.parameters:
            if isinstance(parameter, FilePath) and (
                style.value(parameter) or parameter in overrides
            ):
                self._values.append(self._project.absolutePath())
        self._add_settings(source, {}, overrides)
        if style.effect.source_values and isinstance(source, QgsVectorLayer):
            self._add_settings(source, *style.effect.source_values(source))
        links = [(link, self._project.mapLayer(each)) for link, each in style.links().items()]
        for link, layer in links:
            self.add_link(link, layer, values)
        self._values += [each.key() for each in ridden_styles(source, style, links)]
        return self

    def add_link(self, link: LayerLink, layer: Any, values: Mapping[str, Any]) -> Inputs:
        """Adds the layer that a parameter links to. `values` are those of the link's effect."""
        if layer is None or not layer.isValid() or not link.suits(layer):
            return self.add_layer(None)
        if hasattr(layer, "effect_style"):
            return self.add_effect(layer.source_layer(), layer.effect_style())
        self._add_settings(layer, *link.layer_settings(layer, values))
        return self.add_layer(layer)

    def add_layer(self, layer: QgsMapLayer | None) -> Inputs:
        """Adds a layer's data, with the layers that its joins, query and virtual fields read."""
        self._values.append(None if layer is None else layer_version(layer))
        if layer is None or layer.id() in self.layers:
            return self
        self.layers[layer.id()] = layer
        self._values.append(temporal_settings(layer))
        if isinstance(layer, QgsRasterLayer) and layer.isValid():
            self._values.append(Raster.of(layer).key)
        if isinstance(layer, QgsVectorLayer):
            for join in layer.vectorJoins():
                self.add_layer(join.joinLayer())
            for layer_id in sorted(each.layerId() for each in layer.dependencies()):
                self.add_layer(self._project.mapLayer(layer_id))
            self._add_expressions(layer, _own_expressions(layer))
        return self

    def _add_settings(
        self,
        layer: QgsMapLayer,
        fixed: Mapping[Parameter, Any],
        overrides: Mapping[Parameter, QgsProperty],
    ) -> None:
        self._values += [(p.name, repr(value)) for p, value in fixed.items()]
        self._values += [(p.name, repr(each.toVariant())) for p, each in overrides.items()]
        self._add_expressions(layer, (each.asExpression() for each in overrides.values()))

    def _add_expressions(self, layer: QgsMapLayer, texts: Iterable[str]) -> None:
        for text in texts:
            self._values.append(text)
            found = references(text)
            names, any_layer = set(found.layers), found.any_layer
            if found.variables or found.any_variable:
                scopes = QgsExpressionContextUtils.globalProjectLayerScopes(layer)
                context = QgsExpressionContext(scopes)
                read = context.filteredVariableNames() if found.any_variable else found.variables
                self._values += [_variable_text(context, name) for name in sorted(read)]
                for name in found.layer_variables - {"layer"}:
                    value = context.variable(name)
                    names.add(str(value))
                    any_layer = any_layer or not isinstance(value, str)
            if names or any_layer:
                self._add_named_layers(names, any_layer, found.functions)
            if found.functions & {"project_color", "project_color_object"}:
                colors = QgsProjectColorScheme().fetchColors()
                self._values += [(color.rgba(), name) for color, name in colors]

    def _add_named_layers(
        self, names: set[str], any_layer: bool, functions: frozenset[str]
    ) -> None:
        for layer_id, layer in sorted(self._project.mapLayers().items()):
            is_named = (
                (any_layer and not self._named_only) or layer_id in names or layer.name() in names
            )
            if not is_named or layer.type() == Qgis.LayerType.Plugin:
                continue
            self._values.append(layer.name())
            self.add_layer(layer)
            if functions & {"is_selected", "num_selected"} and isinstance(layer, QgsVectorLayer):
                self._values.append(frozenset(layer.selectedFeatureIds()))


def project_of(layer: QgsMapLayer) -> QgsProject:
    """Returns the layer's project, or else the current one."""
    return layer.project() or QgsProject.instance()


def temporal_settings(layer: QgsMapLayer) -> str:
    """Returns a layer's temporal settings as text, as most of them change without a signal."""
    if not is_temporal(layer):
        return ""
    document = QDomDocument()
    element = document.appendChild(document.createElement("layer")).toElement()
    layer.temporalProperties().writeXml(element, document, QgsReadWriteContext())
    return str(document.toString(-1))


def _own_expressions(layer: QgsVectorLayer) -> list[str]:
    """Returns the expressions of a layer's virtual fields and of its temporal settings."""
    fields, times = layer.fields(), layer.temporalProperties()
    texts = [
        layer.expressionField(index)
        for index in range(fields.count())
        if fields.fieldOrigin(index) == Qgis.FieldOrigin.Expression
    ]
    if is_temporal(layer):
        texts += [times.startExpression(), times.endExpression()]
    return [text for text in texts if text]


def _variable_text(context: QgsExpressionContext, name: str) -> str:
    return json.dumps([name, context.variable(name)], default=QgsExpression.quotedValue)
