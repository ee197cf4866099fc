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

# fmt: off
_PROJECT_WIND = (
    Number("wind_speed_m_s", tr("Wind speed"), tr("The wind 10 m above the surface."),
           5.0, 0, 100, "m/s"),
    Number("wind_from_deg", tr("Wind from"),
           tr("Where the wind comes from, clockwise from true north."), 270.0, 0, 360, "°",
           circular=True),
    Number("wind_gust_m_s", tr("Gusts"), tr("How much gusts add to the wind speed."),
           0.0, 0, 100, "m/s"),
)
# fmt: on


def _following_project(setting: Number) -> Number:
    """Returns a layer's parameter that takes the project's setting while it has no value."""
    return replace(
        setting,
        default=None,
        automatic=tr("Project wind"),
        project_default=lambda project: read_settings(project, [setting])[setting.name],
    )


WIND_PARAMETERS = tuple(map(_following_project, _PROJECT_WIND))


def project_wind(project: QgsProject) -> dict[str, float]:
    """Returns the project's wind speed, direction and gusts, by parameter name."""
    return read_settings(project, _PROJECT_WIND)


def set_project_wind(project: QgsProject, changes: Mapping[str, Any]) -> None:
    write_settings(project, _PROJECT_WIND, changes)


def wind_vectors(parts: Parts) -> Array:
    """Returns each part's wind toward the east and the north, in metres a second."""
    return downwind(parts["wind_from_deg"]) * parts["wind_speed_m_s"][:, None]


def gustiness(parts: Parts) -> Array:
    """Returns each part's gusts as a share of its wind speed."""
    return np.asarray(parts["wind_gust_m_s"] / np.maximum(parts["wind_speed_m_s"], 1))
