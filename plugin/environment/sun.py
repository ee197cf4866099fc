"""The project's one sun, which stands at a time or at fixed angles, or follows the map's time."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsPointXY,
    QgsProject,
)

from ..core.parameters import DateTime, Number, Switch
from ..core.project_settings import is_stored, read_settings, write_settings
from ..geo.frames import transform_points
from ..messages import tr
from ..physics.ephemeris import Heavens, direction, heavens
from ..physics.sky import DEFAULT_AZIMUTH_DEG, DEFAULT_ELEVATION_DEG
from ..sources.times import read_seconds

# fmt: off
SHOWN = Switch("sun_shown", tr("Sunlight"),
               tr("Lights the ground and buildings, with shadows. Off restores QGIS's look."), True)
FOLLOWS_MAP = Switch("sun_follows_map_time", tr("Follow the map time"),
                     tr("While the Temporal Controller is on, its time places the sun."), False)
WHEN = DateTime("sun_when", tr("Date and time, UTC"),
                tr("The time that places the sun and the moon."), "")
AZIMUTH = Number("sun_azimuth_deg", tr("Azimuth"),
                 tr("Where the sun stands, clockwise from true north."),
                 DEFAULT_AZIMUTH_DEG, 0, 360, "°", circular=True)
ELEVATION = Number("sun_elevation_deg", tr("Elevation"), tr("The sun's angle above the horizon."),
                   DEFAULT_ELEVATION_DEG, -90, 90, "°")
# fmt: on
SUN_PARAMETERS = (SHOWN, FOLLOWS_MAP, WHEN, AZIMUTH, ELEVATION)
# With fixed angles, a gibbous moon stands here, across the sky from the sun.
_MOON_BEARING_FROM_SUN_DEG, _MOON_ELEVATION_DEG = 130.0, 32.0


def set_project_sun(
    project: QgsProject,
    when: Any = None,
    azimuth_deg: float | None = None,
    elevation_deg: float | None = None,
    follows_map_time: bool | None = None,
    shown: bool | None = True,
) -> None:
    """Stores what is not None. A time clears the angles, and the reverse.

    Either one also stops the sun following the map's time, unless that is asked for too.
    """
    has_angles = azimuth_deg is not None or elevation_deg is not None
    if has_angles and when is not None:
        raise ValueError(tr("Give the sun either a time or angles, and not both."))
    if follows_map_time is None and (has_angles or when is not None):
        follows_map_time = False
    values = (shown, follows_map_time, when, azimuth_deg, elevation_deg)
    changes = {parameter.name: value for parameter, value in zip(SUN_PARAMETERS, values)}
    cleared = [WHEN] if has_angles else [] if when is None else [AZIMUTH, ELEVATION]
    write_settings(project, SUN_PARAMETERS, changes, cleared)


def is_sun_placed(project: QgsProject) -> bool:
    """Returns whether the project gives the sun a time or an angle."""
    return any(is_stored(project, each) for each in (WHEN, AZIMUTH, ELEVATION))


def sun_seconds(project: QgsProject, span: QgsDateTimeRange | None) -> float | None:
    """Returns the time that places the sun, in seconds since 1970, or None for fixed angles."""
    values = read_settings(project, SUN_PARAMETERS)
    if values[FOLLOWS_MAP.name] and span is not None and span.begin().isValid():
        return read_seconds(span.begin())
    return read_seconds(values[WHEN.name]) if values[WHEN.name] else None


def place_deg(point: QgsPointXY, crs: QgsCoordinateReferenceSystem) -> tuple[float, float]:
    """Returns a point's longitude and latitude, which are 0 if it is not on the Earth."""
    lonlat = QgsCoordinateReferenceSystem("EPSG:4326")
    transform = QgsCoordinateTransform(crs, lonlat, QgsProject.instance())
    place = transform_points(transform, np.array([*point])) if transform.isValid() else np.zeros(2)
    longitude_deg, latitude_deg = np.nan_to_num(place).tolist()
    return longitude_deg, latitude_deg


def project_heavens(
    project: QgsProject, span: QgsDateTimeRange | None, lonlat_deg: tuple[float, float]
) -> Heavens:
    """Returns the sun, the moon and the stars over a place."""
    seconds = sun_seconds(project, span)
    if seconds is not None:
        return heavens(seconds, *lonlat_deg)
    values = read_settings(project, SUN_PARAMETERS)
    return fixed_heavens(values[AZIMUTH.name], values[ELEVATION.name], lonlat_deg)


def fixed_heavens(
    azimuth_deg: float, elevation_deg: float, lonlat_deg: tuple[float, float]
) -> Heavens:
    """Returns a sky with the sun at these angles."""
    to_moon = direction(azimuth_deg + _MOON_BEARING_FROM_SUN_DEG, _MOON_ELEVATION_DEG)
    return Heavens(
        direction(azimuth_deg, elevation_deg), to_moon, heavens(0, *lonlat_deg).star_axes
    )
