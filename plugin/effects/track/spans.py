"""Finds the first and last moment of a layer's tracks, without reading them all in Python."""

from __future__ import annotations

import numpy as np
from qgis.core import (
    Qgis,
    QgsAggregateCalculator,
    QgsExpression,
    QgsProperty,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QDateTime

from ...core.effect import Values
from ...core.time_spans import Span, moment_span
from ...geo.fixes import EARLIEST_DATE_S, unix_seconds
from ...lazy import regex
from ...sources.columns import is_blank
from ...sources.tables import SAMPLE_ROWS, table_snapshot
from ...sources.time_fields import time_span as table_span
from ...sources.times import read_seconds
from ...sources.track_fields import track_time_fields
from .source import is_feed, track_settings

_SORTABLE_TIME = regex(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*")
_M_AT_ENDS = ("m(start_point($geometry))", "m(end_point($geometry))")


def time_span(values: Values) -> Span:
    """Returns Effect.time_span. A feed has none, as it would move with every refresh."""
    source: QgsVectorLayer = values["source"]
    if is_feed(values):
        return None
    chosen, is_points = (
        track_settings(values).time,
        source.geometryType() == Qgis.GeometryType.Point,
    )
    if not chosen and is_points:
        sample = table_snapshot(source, SAMPLE_ROWS)()
        fields = track_time_fields(sample) if sample.rows else None
        if fields is not None and len(fields.indices()) > 1:
            return table_span(table_snapshot(source)(), fields)
        chosen = "" if fields is None else sample.fields[fields.date[0]]
    if chosen:
        is_field = source.fields().lookupField(chosen) >= 0
        chosen = QgsExpression.quotedColumnRef(chosen) if is_field else chosen
        return _span_of(source, chosen, chosen)
    return _span_of(source, *_M_AT_ENDS) if QgsWkbTypes.hasM(source.wkbType()) else None


def _span_of(source: QgsVectorLayer, first: str, last: str) -> Span:
    """Returns the span from the least of one expression to the greatest of another."""
    ends = []
    for aggregate, expression in ((Qgis.Aggregate.Min, first), (Qgis.Aggregate.Max, last)):
        options = QgsAggregateCalculator.AggregateParameters()
        # Loggers write 0 or nothing for an unknown time.
        options.filter = f"length(to_string({expression})) > 8"
        value = source.aggregate(aggregate, expression, options, source.createExpressionContext())[
            0
        ]
        if is_blank(value):
            return None
        if isinstance(value, (int, float)):
            ends.append(float(unix_seconds(np.array(float(value)))))
        elif isinstance(value, QDateTime) or _SORTABLE_TIME.fullmatch(str(value)):
            ends.append(read_seconds(value))
        else:
            return moment_span(source, QgsProperty.fromExpression(first))
    return (ends[0], ends[1]) if ends[0] >= EARLIEST_DATE_S else None
