"""Weather stations: points whose readings hold within a radius."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsLineString, QgsPolygon

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import DateTime, Number
from ...core.parts import Parts
from ...core.time_spans import moment_span
from ...environment.wind import WIND_PARAMETERS
from ...messages import tr
from ...sources.metar import read_wind
from ...sources.times import read_seconds

RADIUS = Number("radius_m", tr("Station radius"), tr("How far around a point its reading holds."),
                25_000.0, 1, 2_000_000, "m")  # fmt: skip
REPORT_TIME = DateTime("report_time", tr("Report time"),
                     tr("For several reports from each station. The latest one shows, as of the "
                        "temporal controller's time."), "")  # fmt: skip
_UNIT_CIRCLE = np.exp(2j * np.pi * np.arange(16) / 16)
_WIND_NAMES = [parameter.name for parameter in WIND_PARAMETERS]


class _WindReading(Number):
    """A measured wind, which a field may give in METAR's codes.

    A blank stays blank, and does not fall back on the project's wind.
    """

    falls_back = False

    def from_field(self, value: Any, unit: str = "") -> float | None:
        number, named = read_wind(value)[_WIND_NAMES.index(self.name)]
        return None if number is None else super().from_field(number, named or unit)


STATION_WIND = tuple(_WindReading(**vars(parameter)) for parameter in WIND_PARAMETERS)


def report_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """Returns the first and last report time, in seconds since 1970."""
    return moment_span(values["source"], values[REPORT_TIME.name])


def current_reports(parts: Parts, context: BuildContext) -> Parts:
    """Returns each station's latest report so far or, if all are still to come, its first."""
    seconds = parts[REPORT_TIME.name]
    if np.isnan(seconds).all():
        return parts
    now = np.inf if context.when is None else read_seconds(context.when)
    is_past = seconds <= now
    # Past reports come first, from the latest; then those to come; then those with no time.
    order = np.lexsort((np.where(is_past, -seconds, seconds), ~is_past))
    firsts = np.unique(parts.centres()[order], axis=0, return_index=True)[1]
    return parts.where(np.sort(order[firsts]))


def station_reach_m(values: Mapping[str, Any]) -> float:
    """Returns how far a feature's effect extends beyond its geometry."""
    return float(values["radius_m"]) if values["geometry"] == Qgis.GeometryType.Point else 0.0


def placed_stations(parts: Parts, context: BuildContext) -> Parts:
    """Returns the stations inside the scene's CRS, with the columns "position" and "to_metres"."""
    positions = parts.centres()
    parts, to_metres = context.placed(parts.with_values(position=positions), positions)
    return parts.with_values(to_metres=to_metres)


def station_circles(parts: Parts, context: BuildContext) -> Parts:
    """Returns the stations with circles of their radius in place of their points."""
    parts = placed_stations(parts, context)
    from_metres = np.linalg.inv(parts["to_metres"])
    rims = from_metres @ [_UNIT_CIRCLE.real, _UNIT_CIRCLE.imag] * parts["radius_m"][:, None, None]
    rings = (QgsLineString(*rim.tolist()) for rim in rims + parts["position"][..., None])
    return parts.with_geometries(QgsGeometry(QgsPolygon(ring)) for ring in rings)


def station_weights(
    x: Array, y: Array, position: Array, radius_m: Array | float, to_metres: Array
) -> tuple[Array, Array]:
    """Returns a station's weight on a grid (Franke and Little), and the metres in from its rim.

    The weight is huge at the station and 0 at the rim, so a reading holds where it was taken.
    """
    dx, dy = x - position[..., 0], y[:, None] - position[..., 1]
    distance_m = np.hypot(*(row[0] * dx + row[1] * dy for row in to_metres))
    inside_m = radius_m - distance_m
    return (np.maximum(inside_m, 0) / radius_m / (distance_m + 1e-3 * radius_m)) ** 2, inside_m
