"""The project's one wind, which every layer follows unless it sets its own."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from qgis.core import QgsProject

from ..messages import tr
from .parameters import Number

_FOLLOWS = tr("Project wind")
# fmt: off
WIND_PARAMETERS = (
    Number("wind_speed_m_s", tr("Wind speed"), tr("The wind 10 m above the surface."),
           None, 0, 100, "m/s", _FOLLOWS),
    Number("wind_from_deg", tr("Wind from"),
           tr("Where the wind comes from, clockwise from true north."),
           None, 0, 360, "°", _FOLLOWS),
    Number("wind_gust_m_s", tr("Gusts"), tr("How much gusts add to the wind speed."),
           None, 0, 100, "m/s", _FOLLOWS),
)
# fmt: on
_DEFAULTS = (5.0, 270.0, 0.0)
_VARIABLE = "effects3d_{}"  # project variables are saved by QGIS, and expressions can read them


def project_wind(project: QgsProject) -> dict[str, float]:
    variables, wind = project.customVariables(), {}
    for parameter, default in zip(WIND_PARAMETERS, _DEFAULTS):
        value = None
        with suppress(ValueError):
            value = parameter.checked(variables.get(_VARIABLE.format(parameter.name)))
        wind[parameter.name] = default if value is None else value
    return wind


def set_project_wind(project: QgsProject, changes: Mapping[str, Any]) -> None:
    """Nothing changes if a value is refused."""
    variables = project.customVariables()
    for parameter in WIND_PARAMETERS:
        if changes.get(parameter.name) is not None:
            try:
                variables[_VARIABLE.format(parameter.name)] = parameter.checked(
                    changes[parameter.name]
                )
            except ValueError as error:
                raise ValueError(f"{parameter.name.removeprefix('wind_')}: {error}") from None
    project.setCustomVariables(variables)
    project.setDirty(True)
