"""Finds the first and last moments of an effect's data, in seconds since 1970."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Optional

from qgis.core import QgsMapLayer, QgsProperty, QgsVectorLayer

from ..sources.columns import Column
from ..sources.features import FeatureSource, without_geometry

Span = Optional[tuple[float, float]]


def joined_spans(spans: Iterable[Span]) -> Span:
    """Returns the shortest span that covers all of these."""
    ends = [end for span in spans if span is not None for end in span]
    return (min(ends), max(ends)) if ends else None


def distinct_values(source: QgsMapLayer, value: Any) -> list[Any]:
    """Returns the different values that a parameter takes over a layer's features."""
    if not isinstance(value, QgsProperty):
        return [value]
    if not isinstance(source, QgsVectorLayer):
        return []
    context, found = source.createExpressionContext(), {}
    context.setFields(source.fields())
    value.prepare(context)
    request = without_geometry()
    request.setSubsetOfAttributes(value.referencedFields(context), source.fields())
    features = FeatureSource(source)  # its iterator ends if it is not kept
    for feature in features.getFeatures(request):
        context.setFeature(feature)
        each = value.value(context)[0]
        found[repr(each)] = each
    return list(found.values())


def moment_span(source: QgsMapLayer, value: Any) -> Span:
    """Returns the span of a DateTime parameter. Unreadable times are reported when it is drawn."""
    times, seconds = distinct_values(source, value), []
    column = Column(lambda: times)
    for each in times:
        with suppress(ValueError):
            seconds.append(column.seconds(each))
    return (min(seconds), max(seconds)) if seconds else None
