"""Finds the time span in which a fire burns, for the temporal controller."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from qgis.core import Qgis, QgsRasterLayer

from ...core.time_spans import Span, distinct_values, moment_span
from ...sources.quantities import read_number
from .arrivals import arrival_span


def fire_span(values: Mapping[str, Any]) -> Span:
    """Returns when the first fire starts and the last one ends, in seconds since 1970."""
    source = values["source"]
    if isinstance(source, QgsRasterLayer):
        return arrival_span(values)
    span = moment_span(source, values["time"])
    if span is None or source.geometryType() == Qgis.GeometryType.Polygon:
        return span
    hours = [0.0]
    for value in distinct_values(source, values["burns_h"]):
        with suppress(ValueError):
            hours.append(read_number(value))
    return span[0], span[1] + 3600 * max(hours)
