"""Fills the project's temporal range from its effects, which QGIS cannot ask for their times."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from qgis.core import QgsDateTimeRange, QgsMapLayer, QgsProject, QgsTemporalUtils
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QDateTime, QObject, pyqtSignal, pyqtSlot

from ..core.effect import TIME_SECTION
from ..core.parameters import LayerLink, Text
from ..core.project_settings import as_no_edit
from ..core.registry import EFFECTS
from ..core.time_spans import Span, joined_spans
from ..messages import EffectError
from ..sources.times import read_seconds, utc
from .layer import EffectLayer
from .storage import effect_layers
from .timeline import is_temporal
from .versions import layer_version

# This entry holds the range that was last filled in. Any other range is the user's.
_ENTRY = ("effects3d", "temporal_range")


class TimeRangeFiller(QObject):
    """Keeps the project's temporal range around its timed data, until the user sets another."""

    filled = pyqtSignal()

    def __init__(self, project: QgsProject) -> None:
        super().__init__(project)
        self._project = project
        self._inputs: object = None
        project.layersAdded.connect(self._follow)
        project.layersRemoved.connect(self.fill)
        self._follow(effect_layers(project))

    def _follow(self, layers: Iterable[QgsMapLayer]) -> None:
        for layer in layers:
            if isinstance(layer, EffectLayer):
                layer.changed.connect(self.fill)
                layer.styleChanged.connect(self.fill)  # A script may never process events.

    @pyqtSlot()
    def fill(self) -> None:
        project, settings = self._project, self._project.timeSettings()
        current = _span_text(_seconds(settings.temporalRange()))
        if current and current != project.readEntry(*_ENTRY)[0]:
            return
        timed = [layer for layer in effect_layers(project) if _follows_time(layer)]
        others = [layer for layer in project.mapLayers().values() if is_temporal(layer)]
        # Reading the times takes a while, so it is skipped after a change of looks alone.
        inputs = (*map(_time_settings, timed), *map(layer_version, others))
        if (current, inputs) == self._inputs:
            return
        spans = [effect_span(layer) for layer in timed]
        if timed:
            spans.append(_seconds(QgsTemporalUtils.calculateTemporalRangeForProject(project)))
        span = joined_spans(spans)
        self._inputs = (_span_text(span), inputs)
        if _span_text(span) != current:
            with as_no_edit(project):
                settings.setTemporalRange(_range(span))
                project.writeEntry(*_ENTRY, _span_text(span))
            self.filled.emit()


def _follows_time(layer: EffectLayer) -> bool:
    source = layer.source_layer()
    known = layer.effect_style().effect_name in EFFECTS
    is_drawn = not layer.needs_source() or (source is not None and source.isValid())
    return known and is_drawn and layer.follows_time()


def effect_span(layer: EffectLayer) -> Span:
    """Returns the first and last second of an effect's own data, if it has times."""
    time_span = layer.effect_style().effect.time_span
    links = {
        link.name: other if other is not None and other.isValid() and link.suits(other) else None
        for link, other in layer.linked_layers().items()
    }
    values = {**layer.parameters(), **links, "source": layer.source_layer()}
    try:
        return None if time_span is None else time_span(values)
    except (EffectError, ValueError):  # It is reported when the layer is drawn.
        return None


def _time_settings(layer: EffectLayer) -> list[Any]:
    """Returns what an effect's span may depend on: its data, fields and section about time."""
    style = layer.effect_style()
    settings = [
        (style.value(parameter), style.overrides.get(parameter.name))
        for heading, section in style.effect.sections.items()
        for parameter in section
        if heading == TIME_SECTION or isinstance(parameter, (Text, LayerLink))
    ]
    layers = (layer.source_layer(), *layer.linked_layers().values())
    return [*settings, *(layer_version(each) for each in layers if each is not None)]


def _seconds(span: QgsDateTimeRange) -> Span:
    ends = [read_seconds(end) for end in (span.begin(), span.end()) if end.isValid()]
    return (min(ends), max(ends)) if ends else None


def _span_text(span: Span) -> str:
    return "" if span is None else f"{math.floor(span[0])} {math.ceil(span[1])}"


def _range(span: Span) -> QgsDateTimeRange:
    """Returns a span in whole seconds, as a project stores it."""
    if span is None:
        return QgsDateTimeRange(QDateTime(), QDateTime())
    return QgsDateTimeRange(utc(math.floor(span[0])), utc(math.ceil(span[1])))


_filler: TimeRangeFiller | None = None


def time_range_filler() -> TimeRangeFiller:
    """Returns the current project's filler, which starts with the first call."""
    global _filler
    if _filler is None or sip.isdeleted(_filler):
        _filler = TimeRangeFiller(QgsProject.instance())
    return _filler


def forget_time_range() -> None:
    """Stops the filler, when the plugin is unloaded."""
    if _filler is not None and not sip.isdeleted(_filler):
        sip.delete(_filler)
