"""Points whose readings hold within a radius."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsLineString, QgsPolygon

from ..arrays import Array
from ..messages import tr
from .effect import Parts, Surroundings
from .parameters import Number

RADIUS = Number("radius_m", tr("Station radius"), tr("How far around a point its reading holds."),
                25_000.0, 1, 2_000_000, "m")  # fmt: skip
_RIM = np.exp(2j * np.pi * np.arange(16) / 16)


def station_reach_m(values: Mapping[str, Any]) -> float:
    return float(values["radius_m"]) if values["geometry"] == Qgis.GeometryType.Point else 0.0


def placed_stations(parts: Parts, around: Surroundings) -> Parts:
    """Those inside the scene's CRS, with the columns "position" and "to_metres"."""
    positions = parts.centres()
    parts, to_metres = around.placed(parts.with_values(position=positions), positions)
    return parts.with_values(to_metres=to_metres)


def station_circles(parts: Parts, around: Surroundings) -> Parts:
    parts = placed_stations(parts, around)
    rims = (
        np.linalg.inv(parts["to_metres"])
        @ [_RIM.real, _RIM.imag]
        * parts["radius_m"][:, None, None]
    )
    rings = (QgsLineString(*rim.tolist()) for rim in rims + parts["position"][..., None])
    return parts.with_geometries(QgsGeometry(QgsPolygon(ring)) for ring in rings)


def station_weights(
    x: Array, y: Array, position: Array, radius_m: Array | float, to_metres: Array
) -> tuple[Array, Array]:
    """On a grid: Franke and Little's weight, and the metres in from the rim.

    The weight is huge at the station and 0 at the rim, so a reading holds where it was taken.
    """
    dx, dy = x - position[..., 0], y[:, None] - position[..., 1]
    distance_m = np.hypot(*(row[0] * dx + row[1] * dy for row in to_metres))
    inside_m = radius_m - distance_m
    return (np.maximum(inside_m, 0) / radius_m / (distance_m + 1e-3 * radius_m)) ** 2, inside_m
