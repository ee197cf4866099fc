"""Fills in an algorithm's inputs from an effect layer, so that no value is typed twice."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterMapLayer,
    QgsProject,
    QgsProperty,
)

from ..core.parameters import Choice, LayerLink, Parameter
from ..core.registry import EFFECTS
from ..layers.layer import EffectLayer
from ..layers.storage import effect_layers
from ..messages import EffectError, tr

if TYPE_CHECKING:
    from ..layers.reader import FeatureReader


class EffectLayerParameter(QgsProcessingParameterMapLayer):
    """An optional effect layer. QGIS itself finds no plugin layer by its id or its name."""

    def __init__(self, name: str, label: str) -> None:
        super().__init__(name, label, None, True, [Qgis.ProcessingSourceType.Plugin])

    def checkValueIsAcceptable(self, value: Any, context: QgsProcessingContext = None) -> bool:
        found = None if context is None else self.layer_of(value, context.project())
        return found is not None or super().checkValueIsAcceptable(value, context)

    def layer_of(self, value: Any, project: QgsProject | None) -> EffectLayer | None:
        """Returns the project's one effect layer with this id or name."""
        layers = effect_layers(project) if project and isinstance(value, str) else []
        found = [layer for layer in layers if value in (layer.id(), layer.name())]
        return found[0] if len(found) == 1 else None


class EffectInputs(NamedTuple):
    """What an effect layer gives an algorithm, by the algorithm's keywords."""

    values: dict[str, Any]
    fallbacks: dict[str, Any]  # These stand in where a data-defined value is blank.
    units: dict[str, str]  # These are the units of the data-defined values.


def effect_inputs(
    layer: QgsMapLayer,
    effect_names: Sequence[str],
    keywords: Mapping[str, str],
    choices: Iterable[str] = (),
    keyword: str = "EFFECT",
) -> EffectInputs:
    """Returns the layer's source as INPUT, and the values that `keywords` asks for by name.

    Those among `choices` are given as the index of their option. Raises EffectError if the layer
    is none of these effects, or if a layer that it needs is missing.
    """
    check_effect(layer, effect_names, keyword)
    style, source = layer.effect_style(), layer.source_layer()
    if source is None or not source.isValid():
        problem = tr("The source of “{layer}” is missing.").format(layer=layer.name())
        raise EffectError(f"{keyword}: {problem}")
    found = EffectInputs({"INPUT": source}, {}, {})
    for parameter in (each for each in style.parameters if each.name in keywords):
        name, value = keywords[parameter.name], style.value(parameter)
        if (override := style.override(parameter)) is not None:
            found.fallbacks[name], value = value, QgsProperty(override)
            found.units[name] = style.units.get(parameter.name, "")
        if isinstance(parameter, LayerLink) and value:
            value = _linked_layer(layer, parameter, value)
        elif isinstance(parameter, Choice) and name in choices:
            value = _option_index(layer, parameter, value)
        found.values[name] = value
    return found


def check_effect(layer: QgsMapLayer, effect_names: Sequence[str], keyword: str = "EFFECT") -> None:
    """Raises EffectError unless the layer is one of these effects."""
    if not isinstance(layer, EffectLayer) or layer.effect_style().effect_name not in effect_names:
        text = tr("“{layer}” is not a {effect} effect.")
        titles = tr(" or ").join(EFFECTS[name].title for name in effect_names)
        raise EffectError(f"{keyword}: {text.format(layer=layer.name(), effect=titles)}")


def effect_reader(layer: EffectLayer) -> FeatureReader:
    """Returns a snapshot of all of a layer's features and links, whatever the map's time."""
    from ..layers.snapshots import layer_reader

    return layer_reader(layer.source_layer(), layer.effect_style(), layer.linked_layers())


def _linked_layer(layer: EffectLayer, link: Parameter, layer_id: str) -> QgsMapLayer:
    linked = layer.project() and layer.project().mapLayer(layer_id)
    if not linked or not linked.isValid():
        problem = tr("The layer chosen for {parameter} is missing.").format(parameter=link.label)
        raise EffectError(f"{layer.name()}: {problem}")
    return linked


def _option_index(layer: EffectLayer, choice: Choice, value: Any) -> int:
    if isinstance(value, QgsProperty):
        raise needs_one_value(layer, choice.label)
    return [name for name, _ in choice.options].index(choice.checked(value))


def needs_one_value(layer: QgsMapLayer, parameter: str) -> EffectError:
    text = tr("EFFECT: “{layer}” takes {parameter} from a field, but a result needs one value.")
    return EffectError(text.format(layer=layer.name(), parameter=parameter))


def typed_inputs(algorithm: QgsProcessingAlgorithm, given: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the inputs that the user chose, which come before an effect's.

    A dialog or a model gives every value. With no INPUT there, the defaults were not chosen.
    """
    typed = {name: value for name, value in given.items() if value is not None and value != ""}
    defaults = {
        each.name(): each.defaultValue()
        for each in algorithm.parameterDefinitions()
        if each.defaultValue() is not None and not each.isDestination()
    }
    if "INPUT" in typed or not defaults.keys() <= given.keys():
        return typed
    return {name: value for name, value in typed.items() if not _is_same(value, defaults.get(name))}


def _is_same(value: Any, default: Any) -> bool:
    """Returns whether a value is the default, which a dialog may have rounded."""
    if isinstance(value, float) and isinstance(default, float):
        return round(value, 2) == round(default, 2) and abs(value - default) <= 0.01 * abs(default)
    return bool(default is not None and value == default)
