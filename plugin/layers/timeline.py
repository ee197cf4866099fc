"""Finds the rows of a temporal layer that show at a time, and the later row that each nears."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsExpression,
    QgsExpressionContext,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProperty,
    QgsVectorLayer,
    QgsVectorLayerTemporalContext,
)

from ..arrays import Array
from ..cache import cached
from ..core.context import BuildContext
from ..messages import tr
from ..sources.features import source_column
from ..sources.rasters import has_times
from ..sources.tables import is_blank
from ..sources.times import read_seconds

_MODES = Qgis.VectorTemporalMode


class ShownRow(NamedTuple):
    """Says how far a row that shows has moved toward a later row of the same object."""

    toward: int | None = None  # This is the later row's id.
    share: float = 0.0


def is_temporal(layer: QgsMapLayer | None) -> bool:
    """Returns whether a layer's temporal settings are switched on."""
    properties = None if layer is None else layer.temporalProperties()
    return properties is not None and bool(properties.isActive())


def follows_time(layer: Any) -> bool:
    """Returns whether a data layer or an effect layer changes with the temporal controller."""
    if hasattr(layer, "effect_style"):
        return bool(layer.follows_time())
    return is_temporal(layer) or has_times(layer)


def span_key(span: QgsDateTimeRange | None) -> Hashable:
    """Returns a time range as part of a cache key."""
    if span is None:
        return None
    ends = (span.begin().toMSecsSinceEpoch(), span.end().toMSecsSinceEpoch())
    return *ends, span.includeBeginning(), span.includeEnd()


def start_expression(layer: QgsVectorLayer) -> str:
    """Returns the expression that gives each row's time, or empty text if there is none."""
    properties = layer.temporalProperties()
    if properties.mode() == _MODES.FeatureDateTimeStartAndEndFromExpressions:
        return str(properties.startExpression())
    by_field = properties.mode() not in (_MODES.FixedTemporalRange, _MODES.RedrawLayerOnly)
    return (
        QgsExpression.quotedColumnRef(properties.startField())
        if by_field and properties.startField()
        else ""
    )


class Timeline:
    """A layer's temporal settings at one time. The main thread makes it, and any can read it."""

    def __init__(
        self, layer: QgsVectorLayer, span: QgsDateTimeRange, object_field: str, version: Hashable
    ) -> None:
        properties, context = layer.temporalProperties(), QgsVectorLayerTemporalContext()
        context.setLayer(layer)
        self._filter = (
            properties.createFilterString(context, span)
            if properties.isVisibleInTemporalRange(span)
            else "FALSE"
        )
        self._start, self._object_field = start_expression(layer), object_field
        # An instant shows until the next one. A row with an end time disappears at that time.
        self._instants = properties.mode() == _MODES.FeatureDateTimeInstantFromField
        self._end_s = read_seconds(span.end()) if span.end().isValid() else np.inf
        self._key = ("timeline", version, self._start, object_field)
        self.unjoined_note = ""  # This is reported if rows at several times are not joined.

    def shown_rows(
        self, features: Any, expressions: QgsExpressionContext, context: BuildContext
    ) -> dict[int, ShownRow]:
        """Returns the rows that show, by feature id."""
        request = QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry).setNoAttributes()
        request.setFilterExpression(self._filter or "TRUE").setExpressionContext(expressions)
        shown = np.array([feature.id() for feature in features.getFeatures(request)], np.int64)
        if not self._start:
            return dict.fromkeys(shown.tolist(), ShownRow())
        ids, objects, seconds, unreadable = cached(
            self._key, lambda: self._rows(features, expressions, context)
        )
        for feature_id, cause in unreadable:
            context.problems.add(tr("Its time cannot be read."), feature_id, cause)
        is_unjoined = self._instants and len(ids) > 1 and np.ptp(objects) and np.ptp(seconds)
        if self.unjoined_note and is_unjoined:
            context.problems.note(self.unjoined_note)
        now = read_seconds(context.when)
        is_shown = np.isin(ids, shown)
        if self._instants:  # QGIS's own filter cannot read most times that are written as text.
            is_shown |= (seconds == now) | ((now < seconds) & (seconds < self._end_s))
        passing = np.flatnonzero(
            (objects[:-1] == objects[1:]) & (seconds[:-1] <= now) & (now < seconds[1:])
        )
        passing = passing if self._instants else passing[is_shown[passing]]
        moving = {
            int(ids[i]): ShownRow(
                int(ids[i + 1]), (now - seconds[i]) / (seconds[i + 1] - seconds[i])
            )
            for i in passing.tolist()
        }
        # Any other object shows only its row that is nearest in time.
        rest = np.flatnonzero(is_shown & ~np.isin(objects, objects[passing]))
        rest = rest[np.argsort(np.abs(seconds[rest] - now), kind="stable")]
        rest = rest[np.unique(objects[rest], return_index=True)[1]]
        untimed = shown[~np.isin(shown, ids)]
        return {**moving, **dict.fromkeys([*ids[rest].tolist(), *untimed.tolist()], ShownRow())}

    def _rows(
        self, features: Any, expressions: QgsExpressionContext, context: BuildContext
    ) -> tuple[Array, Array, Array, list[tuple[int, str]]]:
        """Returns the rows' ids, objects and times, sorted by object and then by time.

        The last item lists each row whose time cannot be read, with the cause.
        """
        start, row_context = QgsExpression(self._start), QgsExpressionContext(expressions)
        start.prepare(row_context)
        numbers: dict[Hashable, int] = {}
        column = source_column(features, QgsProperty.fromExpression(self._start), expressions)
        rows, unreadable = [], []
        for feature in features.getFeatures():
            context.check_canceled()
            row_context.setFeature(feature)
            name = (
                feature[self._object_field]
                if self._object_field
                else bytes(feature.geometry().asWkb())
            )
            number = numbers.setdefault(
                ("row", feature.id()) if is_blank(name) else hash(str(name)), len(numbers)
            )
            time = start.evaluate(row_context)
            try:
                if not is_blank(time):
                    rows.append((feature.id(), number, column.seconds(time)))
            except ValueError as error:
                unreadable.append((feature.id(), str(error)))
        ids, objects, seconds = np.reshape(rows, (-1, 3)).T
        order = np.lexsort((seconds, objects))
        return ids[order].astype(np.int64), objects[order], seconds[order], unreadable
