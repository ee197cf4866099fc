"""Settings of the whole project. As its variables, QGIS saves them and expressions read them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Callable

from qgis.core import QgsProject

from .parameters import Parameter

_VARIABLE = "effects3d_{}"


def stored_values(parameters: Sequence[Parameter], stored: Callable[[str], Any]) -> dict[str, Any]:
    """What is missing or unusable takes its default."""
    values = {parameter.name: parameter.default for parameter in parameters}
    for parameter in parameters:
        with suppress(ValueError):
            values[parameter.name] = parameter.checked(stored(parameter.name))
    return values


def checked_changes(
    parameters: Sequence[Parameter], changes: Mapping[str, Any], prefix: str = ""
) -> dict[str, Any]:
    """None leaves a value as it is. An error names its parameter without the prefix."""
    values = {}
    for parameter in parameters:
        if changes.get(parameter.name) is not None:
            try:
                values[parameter.name] = parameter.checked(changes[parameter.name])
            except ValueError as error:
                raise ValueError(f"{parameter.name.removeprefix(prefix)}: {error}") from None
    return values


def read_settings(project: QgsProject, parameters: Sequence[Parameter]) -> dict[str, Any]:
    variables = project.customVariables()
    return stored_values(parameters, lambda name: variables.get(_VARIABLE.format(name)))


def write_settings(
    project: QgsProject, parameters: Sequence[Parameter], changes: Mapping[str, Any]
) -> None:
    """Nothing changes if a value is refused."""
    group = parameters[0].name.partition("_")[0]
    values = checked_changes(parameters, changes, f"{group}_")
    named = {_VARIABLE.format(name): value for name, value in values.items()}
    project.setCustomVariables({**project.customVariables(), **named})
    project.setDirty(True)
