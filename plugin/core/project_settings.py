"""Keeps settings as project variables, which QGIS saves and expressions can read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Callable

from qgis.core import QgsProject

from .parameters import Parameter

_VARIABLE = "effects3d_{}"


def stored_values(parameters: Sequence[Parameter], stored: Callable[[str], Any]) -> dict[str, Any]:
    """Returns each parameter's stored value, or its default if that is missing or unusable."""
    values = {parameter.name: parameter.default for parameter in parameters}
    for parameter in parameters:
        with suppress(ValueError):
            values[parameter.name] = parameter.checked(stored(parameter.name))
    return values


def checked_changes(
    parameters: Sequence[Parameter], changes: Mapping[str, Any], prefix: str = ""
) -> dict[str, Any]:
    """Returns the checked values of the changes that are not None.

    A ValueError names its parameter without the prefix.
    """
    values = {}
    for parameter in parameters:
        if changes.get(parameter.name) is not None:
            try:
                values[parameter.name] = parameter.checked(changes[parameter.name])
            except ValueError as error:
                raise ValueError(f"{parameter.name.removeprefix(prefix)}: {error}") from None
    return values


def read_settings(project: QgsProject, parameters: Sequence[Parameter]) -> dict[str, Any]:
    """Returns the project's values of these parameters, by name."""
    variables = project.customVariables()
    return stored_values(parameters, lambda name: variables.get(_VARIABLE.format(name)))


def is_stored(project: QgsProject, parameter: Parameter) -> bool:
    """Returns whether the project has a value of its own for this parameter."""
    return _VARIABLE.format(parameter.name) in project.customVariables()


def write_settings(
    project: QgsProject,
    parameters: Sequence[Parameter],
    changes: Mapping[str, Any],
    cleared: Sequence[Parameter] = (),
) -> None:
    """Stores the changes that are not None, and returns `cleared` to their defaults.

    Nothing changes if a value is refused.
    """
    group = parameters[0].name.partition("_")[0]
    values = checked_changes(parameters, changes, f"{group}_")
    named = {_VARIABLE.format(name): value for name, value in values.items()}
    dropped = {_VARIABLE.format(parameter.name) for parameter in cleared}
    kept = {name: value for name, value in project.customVariables().items() if name not in dropped}
    project.setCustomVariables({**kept, **named})
    project.setDirty(True)


@contextmanager
def as_no_edit(project: QgsProject) -> Iterator[None]:
    """Keeps a saved project from counting as changed by the plugin's own housekeeping."""
    was_dirty = project.isDirty()
    yield
    project.setDirty(was_dirty)
