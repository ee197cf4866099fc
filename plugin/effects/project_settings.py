"""Settings of the whole project. As its variables, QGIS saves them and expressions read them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from qgis.core import QgsProject

from .parameters import Parameter

_VARIABLE = "effects3d_{}"


def read_settings(project: QgsProject, parameters: Sequence[Parameter]) -> dict[str, Any]:
    variables, values = project.customVariables(), {}
    for parameter in parameters:
        values[parameter.name] = parameter.default
        with suppress(ValueError):
            values[parameter.name] = parameter.checked(
                variables.get(_VARIABLE.format(parameter.name))
            )
    return values


def write_settings(
    project: QgsProject, parameters: Sequence[Parameter], changes: Mapping[str, Any]
) -> None:
    """None leaves a value as it is. Nothing changes if a value is refused."""
    variables = project.customVariables()
    for parameter in parameters:
        if changes.get(parameter.name) is not None:
            try:
                value = parameter.checked(changes[parameter.name])
            except ValueError as error:
                raise ValueError(f"{parameter.name.partition('_')[2]}: {error}") from None
            variables[_VARIABLE.format(parameter.name)] = value
    project.setCustomVariables(variables)
    project.setDirty(True)
