"""An effect's settings: a fixed value for each parameter, and data-defined overrides."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from qgis.core import QgsProject, QgsProperty, QgsXmlUtils
from qgis.PyQt.QtCore import QLocale
from qgis.PyQt.QtXml import QDomDocument, QDomElement

from ..core.effect import Effect
from ..core.parameters import DateTime, LayerLink, Number, Parameter, SeriesFile
from ..core.registry import EFFECTS
from ..messages import EffectError, tr

FORMAT_VERSION = 1
TIME_VARIABLES = ("map_start_time", "map_end_time", "map_interval")
STYLE_TAG = "effects3d-style"


class ParameterError(ValueError):
    """An error whose text names a parameter by its keyword. `labelled` uses the panel's label."""

    def __init__(self, parameter: Parameter, text: str) -> None:
        super().__init__(text)
        self.labelled = text.replace(parameter.name, parameter.label, 1)


@dataclass(frozen=True)
class Style:
    """An effect's name and settings. It is immutable, and carries unknown entries along unread."""

    effect_name: str
    values: Mapping[str, Any] = field(default_factory=dict)
    overrides: Mapping[str, QgsProperty] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)  # Only other units are listed.

    @classmethod
    def new(cls, effect_name: str) -> Style:
        """Returns the effect's default style. Raises ValueError if there is no such effect."""
        if effect_name not in EFFECTS:
            raise ValueError(_unknown(tr("effect"), effect_name, EFFECTS))
        # Defaults are stored, so that a later change of default leaves saved projects alone.
        return cls(effect_name, {p.name: p.default for p in EFFECTS[effect_name].parameters})

    @property
    def effect(self) -> Effect:
        if self.effect_name not in EFFECTS:
            raise EffectError(
                tr(
                    "There is no effect called {name}. Update the plugin, or switch on the other "
                    "plugin that adds this effect."
                ).format(name=repr(self.effect_name))
            )
        return EFFECTS[self.effect_name]

    @property
    def parameters(self) -> list[Parameter]:
        """Its effect's parameters. An effect that is not registered has none."""
        return self.effect.parameters if self.effect_name in EFFECTS else []

    def value(self, parameter: Parameter) -> Any:
        return self.values.get(parameter.name, parameter.default)

    def all_values(self) -> dict[str, Any]:
        """Returns the fixed value of each of its effect's parameters, by name."""
        return {parameter.name: self.value(parameter) for parameter in self.parameters}

    def project_defaults(self, project: QgsProject) -> dict[Parameter, float]:
        """Returns the values that the project gives to parameters that have none."""
        return {
            p: p.project_default(project)
            for p in self.parameters
            if isinstance(p, Number) and p.project_default and self.value(p) is None
        }

    def override(self, parameter: Parameter) -> QgsProperty | None:
        """Returns the parameter's override, if there is one and it is switched on."""
        override = self.overrides.get(parameter.name)
        return override if override is not None and override.isActive() else None

    def active_overrides(self) -> dict[Parameter, QgsProperty]:
        found = {parameter: self.override(parameter) for parameter in self.parameters}
        return {
            parameter: override for parameter, override in found.items() if override is not None
        }

    def links(self) -> dict[LayerLink, str]:
        """Returns the id of the layer that each link names, for the links that are set."""
        return {
            p: str(self.value(p))
            for p in self.parameters
            if isinstance(p, LayerLink) and self.value(p)
        }

    def follows_time(self) -> bool:
        """Returns whether any of its settings depends on the temporal controller."""
        moments = (p for p in self.parameters if isinstance(p, (DateTime, SeriesFile)))
        expressions = " ".join(each.asExpression() for each in self.overrides.values())
        return (
            any(name in expressions for name in TIME_VARIABLES)
            or any(link.timed for link in self.links())
            or any(self.value(p) or self.override(p) is not None for p in moments)
        )

    def with_parameters(self, changes: Mapping[str, Any]) -> Style:
        """Returns a copy with these changes.

        A QgsProperty sets an override, in the unit that its field's name states. Any other value
        sets the fixed value and drops the override.
        """
        values, overrides, units = dict(self.values), dict(self.overrides), dict(self.units)
        for name, value in changes.items():
            parameter = self.declared(name)
            if isinstance(value, QgsProperty):
                if name in self.effect.layer_wide:
                    text = tr("{name}: takes one value for the whole layer").format(name=name)
                    raise ParameterError(parameter, text)
                _update_unit(units, parameter, overrides.get(name, QgsProperty()), value)
                overrides[name] = QgsProperty(value)
                continue
            try:
                values[name] = parameter.checked(value)
            except ValueError as error:
                raise ParameterError(parameter, f"{name}: {error}") from None
            overrides.pop(name, None)
            units.pop(name, None)
        return replace(self, values=values, overrides=overrides, units=units)

    def with_units(self, changes: Mapping[str, str]) -> Style:
        """Returns a copy in which these parameters' fields and expressions have these units."""
        units = dict(self.units)
        for name, unit in changes.items():
            parameter = self.declared(name)
            known = parameter.units()
            if not known:
                raise ParameterError(parameter, tr("{name}: has no other units").format(name=name))
            if unit not in known:
                raise ParameterError(parameter, f"{name}: {_unknown(tr('unit'), unit, known)}")
            units[name] = unit
            if unit == next(iter(known)):
                del units[name]
        return replace(self, units=units)

    def declared(self, name: str) -> Parameter:
        """Returns the parameter with this name. Raises TypeError if there is none."""
        declared = {parameter.name: parameter for parameter in self.effect.parameters}
        if name not in declared:
            raise TypeError(_unknown(tr("parameter"), name, declared))
        return declared[name]

    def with_preset(self, preset: str) -> Style:
        """Returns a copy with a preset applied to the fixed values. Overrides are kept."""
        if preset not in self.effect.presets:
            raise ValueError(_unknown(tr("preset"), preset, self.effect.presets))
        return self.with_fixed(self.effect.preset_values(preset))

    def with_fixed(self, changes: Mapping[str, Any]) -> Style:
        """Returns a copy with other fixed values and the same overrides."""
        return replace(self, values=self.with_parameters(changes).values)

    def key(self) -> str:
        """Returns a text that is equal for styles that draw the same."""
        overrides = {name: override.toVariant() for name, override in self.overrides.items()}
        parts = [self.effect_name, self.values, overrides, self.units]
        return json.dumps(parts, sort_keys=True, default=str)

    def to_xml(self, document: QDomDocument) -> QDomElement:
        element = document.createElement(STYLE_TAG)
        element.setAttribute("version", str(FORMAT_VERSION))
        element.setAttribute("effect", self.effect_name)
        links = {link.name: layer_id for link, layer_id in self.links().items()}
        for name in sorted({*self.values, *self.overrides}):
            entry = element.appendChild(document.createElement("parameter")).toElement()
            entry.setAttribute("name", name)
            if name in links:
                # QGIS updates an <id> when a layer definition file gives out new ids.
                holder = entry.appendChild(document.createElement("id"))
                holder.appendChild(document.createTextNode(links[name]))
            elif name in self.values:
                entry.setAttribute("value", json.dumps(self.values[name]))
            if name in self.units:
                entry.setAttribute("unit", self.units[name])
            if name in self.overrides:
                variant = self.overrides[name].toVariant()
                entry.appendChild(QgsXmlUtils.writeVariant(variant, document))
        return element

    @classmethod
    def from_xml(cls, element: QDomElement) -> Style:
        """Reads a style. Its values are checked only when drawn, so that a bad one is not lost."""
        values, overrides, units = {}, {}, {}
        entry = element.firstChildElement("parameter")
        while not entry.isNull():
            name = entry.attribute("name")
            if entry.hasAttribute("unit"):
                units[name] = entry.attribute("unit")
            if entry.hasAttribute("value"):
                try:
                    values[name] = json.loads(entry.attribute("value"))
                except ValueError:
                    values[name] = entry.attribute("value")
            if entry.firstChildElement().tagName() == "id":
                values[name] = entry.text()
            elif not entry.firstChildElement().isNull():
                overrides[name] = QgsProperty()
                overrides[name].loadVariant(QgsXmlUtils.readVariant(entry.firstChildElement()))
            entry = entry.nextSiblingElement("parameter")
        return cls(element.attribute("effect"), values, overrides, units)


def _update_unit(
    units: dict[str, str], parameter: Parameter, old: QgsProperty, new: QgsProperty
) -> None:
    """Lets a unit that a field's name states come with that field, and go with it."""
    stated, stated_before = (parameter.unit_of_field(each.field()) for each in (new, old))
    if new.field() != old.field() and (stated or stated_before):
        units.pop(parameter.name, None)
        if stated and stated != next(iter(parameter.units())):
            units[parameter.name] = stated


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    text = tr("Unknown {kind} {name}.").format(kind=kind, name=repr(name))
    from difflib import get_close_matches

    for guess in get_close_matches(str(name), known, n=1):
        text += " " + tr("Did you mean {name}?").format(name=repr(guess))
    return text + " " + tr("Choose from: {names}.").format(names=", ".join(known))


def stored_opacity(element: QDomElement) -> float:
    """Returns the layer's opacity from a style's element."""
    opacity, readable = QLocale.c().toDouble(element.attribute("opacity"))
    return float(opacity) if readable else 1.0
