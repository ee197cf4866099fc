"""The project's one wind, which every layer follows unless it sets its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from qgis.core import QgsProject

from ..arrays import Array
from ..core.parameters import Number
from ..core.parts import Parts
from ..core.project_settings import read_settings, write_settings
from ..messages import tr
from ..physics.wind import downwind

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
_PROJECT_WIND = [
    replace(parameter, default=default, automatic="")
    for parameter, default in zip(WIND_PARAMETERS, (5.0, 270.0, 0.0))
]


def project_wind(project: QgsProject) -> dict[str, float]:
    return read_settings(project, _PROJECT_WIND)


def set_project_wind(project: QgsProject, changes: Mapping[str, Any]) -> None:
    write_settings(project, _PROJECT_WIND, changes)


def wind_vectors(parts: Parts) -> Array:
    """East and north, in metres a second."""
    return downwind(parts["wind_from_deg"]) * parts["wind_speed_m_s"][:, None]


def gustiness(parts: Parts) -> Array:
    return np.asarray(parts["wind_gust_m_s"] / np.maximum(parts["wind_speed_m_s"], 1))
