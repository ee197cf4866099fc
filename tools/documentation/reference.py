"""The reference pages, from the declarations that the plugin itself runs on."""

from __future__ import annotations

from typing import Any

import effects3d
from effects3d.plugin.core.parameters import Choice, LayerLink, Number, Parameter, Switch
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.effects.shader.parameters import Code
from effects3d.plugin.processing.provider import ALGORITHMS

_NOTE = "<!-- Written by ./dev docs from the plugin's declarations. -->"


def _table(*rows: tuple[str, ...]) -> str:
    lines = [rows[0], ("---",) * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _shown(value: Any) -> str:
    if isinstance(value, (int, float)):
        return f"{value:,.0f}" if value == round(value) else f"{value:.4g}"
    return "" if value is None or value == "" else f"`{value}`"


def _row(parameter: Parameter) -> tuple[str, ...]:
    default, allowed = _shown(parameter.default), parameter.type_name
    if isinstance(parameter, Number):
        default = default or f"`None`: {parameter.automatic[0].lower()}{parameter.automatic[1:]}"
        allowed = f"{_shown(parameter.low)} to {_shown(parameter.high)} {parameter.unit}".strip()
    elif isinstance(parameter, Code):
        default = "the sweep example"
    elif isinstance(parameter, Switch):
        default = f"`{parameter.default}`"
    elif isinstance(parameter, Choice):
        allowed = ", ".join(map(_shown, parameter.keywords()))
    elif isinstance(parameter, LayerLink):
        default = "`None`"
        allowed = f"a {parameter.kind()} layer"
    return f"`{parameter.name}`", parameter.label, default, allowed, parameter.help


def _parameters() -> str:
    blocks = ["# Parameters and presets", _NOTE]
    for effect in EFFECTS.values():
        blocks.append(f"## `{effect.name}`")
        if effect.layer_wide:
            blocks.append(
                f"All can be data-defined, except {', '.join(map(_shown, effect.layer_wide))}."
            )
        for heading, section in effect.sections.items():
            header = ("Keyword", heading, "Default", "Values", "Meaning")
            blocks.append(_table(header, *map(_row, section)))
        presets = (
            (
                f"`{name}`",
                title,
                ", ".join(
                    f"`{key}`" if "\n" in str(value) else f"`{key}={value!r}`"
                    for key, value in values.items()
                ),
            )
            for name, (title, values) in effect.presets.items()
        )
        blocks.append(_table(("Preset", "Title", "Sets"), *presets))
    return "\n\n".join(blocks) + "\n"


def _algorithms() -> str:
    effects3d.register()
    blocks = ["# Processing algorithms", _NOTE, "Parameters marked * can be data-defined."]
    for kind in ALGORITHMS:
        algorithm = kind()
        algorithm.initAlgorithm()
        rows = []
        for definition in algorithm.parameterDefinitions():
            options = definition.options() if definition.type() == "enum" else []
            listed = (
                ""
                if len(options) > 5
                else " ".join(f"{n}: {text}." for n, text in enumerate(options))
            )
            name = f"`{definition.name()}`" + "*" * definition.isDynamic()
            meaning = f"{definition.help()} {listed}".strip()
            rows.append(
                (name, definition.description(), _shown(definition.defaultValue()), meaning)
            )
        blocks += [f"## `effects3d:{kind.NAME}`", *kind.HELP.split("\n")]
        blocks.append(_table(("Name", "Label", "Default", "Meaning"), *rows))
    return "\n\n".join(blocks) + "\n"


def pages() -> dict[str, str]:
    return {"docs/parameters.md": _parameters(), "docs/algorithms.md": _algorithms()}
