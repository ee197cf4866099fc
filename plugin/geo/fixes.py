"""Reads the fixes of tracks from a layer's points or lines, as they are written."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsExpression,
    QgsExpressionContext,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsFeedback,
    QgsGeometry,
    QgsPoint,
    QgsVectorLayer,
)

from ..arrays import Array, expand_counts
from ..messages import Canceled, EffectError, FeatureProblems, tr
from ..physics.units import LENGTHS_M, SPEEDS_M_S
from ..sources.columns import Column, is_blank
from ..sources.features import FeatureSource
from ..sources.quantities import is_sentinel, read_number, split_unit, unit_in_name
from ..sources.tables import SAMPLE_ROWS, Table, missing_field_message
from ..sources.time_fields import time_joiner
from ..sources.times import as_text
from ..sources.track_fields import (
    TrackSettings,
    is_aviation,
    kind_of_objects,
    track_time_fields,
    with_found_fields,
)
from .features import single_parts
from .frames import metres_per_height_unit

MOST_FIXES = 2_000_000
EARLIEST_DATE_S = 1e8  # A smaller number counts seconds from any start. This is in 1973.
_ROWS_AT_ONCE = 5000
_UNIX_SCALES = (1e3, 1e6, 1e9)  # These are milliseconds, microseconds and nanoseconds.
_LATEST_DATE_S = 5e9
_TRANSPONDER_STEP_FT = 25
_WKB_HEADER_BYTES = 9
_WKB_Z, _WKB_M, _WKB_25D = 1000, 2000, 0x80000000


@dataclass(frozen=True)
class Fixes:
    """Positions in a layer's CRS, in no order. Each array but `names` has a row for each fix."""

    crs: QgsCoordinateReferenceSystem
    settings: TrackSettings  # It names the fields that were found.
    is_lines: bool
    kind: str  # See kind_of_objects().
    names: Array  # of the tracks
    tracks: Array  # the index of each fix's track
    ids: Array  # of the features
    points: Array  # x, y and a height in metres, which is NaN if it is unknown
    seconds: Array  # since 1970 or since any start, and NaN if it is unknown
    headings_deg: Array  # NaN if it is unknown
    is_first: Array  # whether a part of a line starts here
    speeds_m_s: Array  # along a line, and NaN if it is unknown
    starts_s: Array  # the time at which a line starts, and NaN if it has none
    notes: list[str] = field(default_factory=list)  # what was left out or assumed

    @property
    def nbytes(self) -> int:
        return 10 * self.seconds.nbytes

    def __len__(self) -> int:
        return len(self.ids)


class FixReader:
    """A snapshot of a layer of points or lines. The main thread makes it, and any can read it.

    Args:
        features: The features to read in place of all the layer's, such as an algorithm's input.
    """

    def __init__(
        self,
        layer: QgsVectorLayer,
        settings: TrackSettings,
        features: QgsFeatureSource | None = None,
    ) -> None:
        _refuse_beyond_limit(layer.featureCount() if features is None else features.featureCount())
        self._features, self._settings = FeatureSource(layer, features), settings
        self._name, self._fields, self._crs = layer.name(), layer.fields(), layer.crs3D()
        self._expressions = layer.createExpressionContext()
        self._is_lines = layer.geometryType() == Qgis.GeometryType.Line

    def read(self, feedback: QgsFeedback) -> Fixes:
        """Raises EffectError if a field is missing, and Canceled if the feedback is canceled."""
        problems, settings = FeatureProblems(), self._settings
        table, vertices = self._rows(feedback, problems)
        ids, rows = np.fromiter(table.rows, np.int64), vertices[:, 0].astype(int)
        sample = replace(table, rows=dict(itertools.islice(table.rows.items(), SAMPLE_ROWS)))
        if not self._is_lines:
            has_heights = bool(np.nan_to_num(vertices[:, 4]).any())
            settings = with_found_fields(settings, sample, has_heights)
        heights_m = vertices[:, 4] * metres_per_height_unit(self._crs)
        if settings.height:
            heights_m = self._heights_m(table, settings, problems)[rows]
        elif settings.height_unit:
            heights_m = vertices[:, 4] * LENGTHS_M[settings.height_unit]
        headings_deg = self._numbers(table, settings.heading, tr("Heading"), {"°": 1.0})
        # AIS writes 511 for an unknown heading.
        headings_deg[np.abs(np.nan_to_num(headings_deg)) > 360] = np.nan
        unit = settings.speed_unit or unit_in_name(settings.speed, SPEEDS_M_S)
        speeds_m_s = self._numbers(table, settings.speed, tr("Speed"), SPEEDS_M_S, unit)
        row_seconds = self._seconds(table, sample, problems)
        names, tracks = self._names(table, settings.name_field, problems)
        is_timed_by_m = self._is_lines or np.isnan(row_seconds).all()
        fixes = Fixes(
            self._crs.horizontalCrs() if self._crs.verticalCrs().isValid() else self._crs,
            settings,
            self._is_lines,
            kind_of_objects(table.fields),
            names,
            tracks[rows],
            ids[rows],
            np.column_stack([vertices[:, 2:4], heights_m]),
            unix_seconds(vertices[:, 5]) if is_timed_by_m else row_seconds[rows],
            headings_deg[rows],
            vertices[:, 1] > 0,
            speeds_m_s[rows],
            row_seconds[rows],
            problems.messages(),
        )
        return select_fixes(fixes, fixes.tracks >= 0)

    def _rows(self, feedback: QgsFeedback, problems: FeatureProblems) -> tuple[Table, Array]:
        """Returns the attributes, and rows of a feature's index, 1 at a part's start, and XYZM."""
        rows: dict[int, list[Any]] = {}
        points: list[tuple[float, ...]] = []
        lines: list[tuple[int, bytes]] = []
        kind = Qgis.GeometryType.Line if self._is_lines else Qgis.GeometryType.Point
        for feature in self._features.getFeatures(QgsFeatureRequest()):
            if len(rows) % _ROWS_AT_ONCE == 0 and feedback.isCanceled():
                raise Canceled
            geometry, before = feature.geometry(), len(points) + len(lines)
            for part in _simple_parts(geometry, kind):
                shape = part.constGet()
                if self._is_lines:
                    lines.append((len(rows), part.asWkb().data()))
                else:
                    points.append((len(rows), 0, shape.x(), shape.y(), shape.z(), shape.m()))
            if len(points) + len(lines) > before:
                rows[feature.id()] = feature.attributes()
            else:
                problem = tr("Left out: it has no geometry, or its coordinates cannot be read.")
                problems.add(problem, feature.id())
        vertices = _line_vertices(lines) if lines else np.reshape(points, (-1, 6))
        _refuse_beyond_limit(len(vertices))
        marks = self._features.lost_marks()
        return Table(self._name, self._fields.names(), rows, lost_marks=marks), vertices

    def _values(self, table: Table, source: str, label: str) -> list[Any]:
        """Returns each row's value of a field or an expression."""
        index = self._field_index(source)
        if index >= 0:
            return [row[index] for row in table.rows.values()]
        expression, context = QgsExpression(source), QgsExpressionContext(self._expressions)
        named = expression.referencedColumns() - {QgsFeatureRequest.ALL_ATTRIBUTES}
        missing = [name for name in sorted(named) if self._fields.lookupField(name) < 0]
        if missing or expression.hasParserError():
            raise EffectError(missing_field_message(label, self._name, (*missing, source)[0]))
        expression.prepare(context)
        values = {}
        for feature in self._features.getFeatures(QgsFeatureRequest()):
            context.setFeature(feature)
            values[feature.id()] = expression.evaluate(context)
        return [values.get(feature_id) for feature_id in table.rows]

    def _field_index(self, source: str) -> int:
        """Returns the position of the field that a text names, in quotes or not, or else -1."""
        index, expression = self._fields.lookupField(source), QgsExpression(source)
        if index < 0 and expression.isField():
            return int(self._fields.lookupField(next(iter(expression.referencedColumns()))))
        return int(index)

    def _numbers(
        self, table: Table, source: str, label: str, units: dict[str, float], unit: str = ""
    ) -> Array:
        """Returns a column in the first of its units, with NaN for what is no number."""
        if not source:
            return np.full(len(table.rows), np.nan)
        values = self._values(table, source, label)
        column = Column(lambda: values, lambda: table.lost_marks)

        def read(value: Any) -> float:
            try:
                digits, named = split_unit(column.with_plain_number(value), units)
                number = read_number(digits)
            except ValueError:
                return np.nan
            return np.nan if is_sentinel(number) else number * units.get(named or unit, 1)

        numbers = _each_distinct(values, read)
        return np.where(np.isfinite(numbers), numbers, np.nan)

    def _heights_m(self, table: Table, settings: TrackSettings, problems: FeatureProblems) -> Array:
        unit = settings.height_unit or unit_in_name(settings.height, LENGTHS_M)
        heights = self._numbers(table, settings.height, tr("Height"), LENGTHS_M, unit)
        flown = heights[np.nan_to_num(heights) != 0]
        is_stepped = len(flown) and np.mean((flown + 1) % _TRANSPONDER_STEP_FT <= 2) > 0.5
        if unit or not is_stepped or not is_aviation(table.fields):
            return heights
        text = tr(
            "“{field}” is read in feet, as it rises in a transponder's steps of 25. To change "
            "that, choose the unit of its heights."
        )
        problems.note(text.format(field=settings.height))
        return np.asarray(heights * LENGTHS_M["ft"])

    def _seconds(self, table: Table, sample: Table, problems: FeatureProblems) -> Array:
        """Returns each row's time. A line has one only if a field was chosen for it."""
        chosen, index = self._settings.time, self._field_index(self._settings.time)
        if chosen and index < 0:
            values = self._values(table, chosen, tr("Time field"))
        else:
            is_wanted = table.rows and (chosen or not self._is_lines)
            name = table.fields[index] if chosen else ""
            fields = track_time_fields(sample, name) if is_wanted else None
            if fields is None:
                return np.full(len(table.rows), np.nan)
            join = time_joiner(sample, fields)
            values = [_or_none(join, row) for row in table.rows.values()]
        column = Column(lambda: values)

        def read(value: Any) -> float:
            seconds = None if is_blank(value) else _or_none(column.seconds, value)
            seconds = _or_none(read_number, value) if seconds is None else seconds
            return np.nan if seconds is None else float(seconds)

        is_numeric = all(type(value) in (int, float) for value in values)
        seconds = unix_seconds(
            np.array(values, float) if is_numeric else _each_distinct(values, read)
        )
        if np.mean(np.nan_to_num(seconds) >= EARLIEST_DATE_S) > 0.5:
            seconds[np.nan_to_num(seconds) < EARLIEST_DATE_S] = np.nan  # Loggers write 0 for none.
        ids = list(table.rows)
        for row in np.flatnonzero(np.isnan(seconds)):
            problems.add(tr("Left out: its time cannot be read."), ids[row], as_text(values[row]))
        if len(seconds) and np.isnan(seconds).all():
            raise EffectError(problems.messages()[-1])
        return seconds

    def _names(
        self, table: Table, name_field: str, problems: FeatureProblems
    ) -> tuple[Array, Array]:
        """Returns the tracks' names, and each row's track, or -1. Each line is a track."""
        ids = list(table.rows)
        if not name_field and not self._is_lines:
            return np.array(["1"], object), np.zeros(len(ids), int)
        values = self._values(table, name_field, tr("Object field")) if name_field else ids
        texts = [_name_text(value) for value in values]
        if self._is_lines:
            return np.array(texts, object), np.arange(len(ids))
        numbers = {text: number for number, text in enumerate(dict.fromkeys(filter(None, texts)))}
        tracks = np.array([numbers.get(text, -1) for text in texts], int)
        for row in np.flatnonzero(tracks < 0):
            problems.add(tr("Left out: “{field}” is blank.").format(field=name_field), ids[row])
        return np.array(list(numbers), object), tracks


_COLUMNS = ("tracks", "ids", "points", "seconds", "headings_deg", "is_first")
_LINE_COLUMNS = ("speeds_m_s", "starts_s")


def select_fixes(fixes: Fixes, keep: Array) -> Fixes:
    """Returns the fixes that a mask or indices select."""
    return replace(
        fixes, **{name: getattr(fixes, name)[keep] for name in (*_COLUMNS, *_LINE_COLUMNS)}
    )


def joined_fixes(fixes: Fixes, others: Fixes) -> Fixes:
    """Returns the fixes followed by others of the same tracks."""
    columns = {
        name: np.concatenate([getattr(fixes, name), getattr(others, name)])
        for name in (*_COLUMNS, *_LINE_COLUMNS)
    }
    return replace(fixes, **columns)


def _simple_parts(geometry: QgsGeometry, kind: Qgis.GeometryType) -> Sequence[QgsGeometry]:
    shape = geometry.constGet()
    if shape is None or shape.isEmpty():
        return ()
    if type(shape) is QgsPoint and kind == Qgis.GeometryType.Point:  # This is the usual case.
        return (geometry,)
    return list(single_parts(QgsGeometry(shape.segmentize()), (kind,)))


def _line_vertices(lines: list[tuple[int, bytes]]) -> Array:
    """Returns the vertices of lines in WKB, as FixReader._rows() gives them."""
    kinds, counts = (
        np.frombuffer(b"".join([wkb[1:_WKB_HEADER_BYTES] for _, wkb in lines]), "u4")
        .reshape(-1, 2)
        .T.astype(np.int64)
    )
    numbers = np.frombuffer(b"".join([wkb[_WKB_HEADER_BYTES:] for _, wkb in lines]), np.float64)
    has_z = (kinds >= _WKB_25D) | (kinds // _WKB_Z % 2 == 1)
    has_m = (kinds < _WKB_25D) & (kinds >= _WKB_M)
    owners, ranks = expand_counts(counts)
    axes = (2 + has_z + has_m)[owners]
    at = axes.cumsum() - axes
    return np.column_stack(
        [
            np.array([row for row, _ in lines])[owners],
            ranks == 0,
            numbers[at],
            numbers[at + 1],
            np.where(has_z[owners], numbers[at + 1 + has_z[owners]], np.nan),
            np.where(has_m[owners], numbers[at + axes - 1], np.nan),
        ]
    )


def unix_seconds(numbers: Array) -> Array:
    """Returns seconds for Unix times in any of the usual units. Smaller numbers are kept."""
    seconds = np.where(np.isfinite(numbers), numbers, np.nan)
    for scale in _UNIX_SCALES:
        seconds = np.where(np.nan_to_num(seconds) > _LATEST_DATE_S, numbers / scale, seconds)
    return seconds


def _each_distinct(values: list[Any], read: Callable[[Any], float]) -> Array:
    """Returns read() of each value, and calls it once for values that are equal."""
    known: dict[Any, float] = {}
    numbers = []
    for value in values:
        key = value if type(value) in (float, int, str) else repr(value)
        if key not in known:
            known[key] = read(value)
        numbers.append(known[key])
    return np.array(numbers, float)


def _or_none(read: Callable[[Any], Any], value: Any) -> Any:
    try:
        return read(value)
    except ValueError:
        return None


def _name_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if is_blank(value) else str(value).strip()


def _refuse_beyond_limit(count: int) -> None:
    if count > MOST_FIXES:
        text = tr("The layer has more than {limit} fixes. Filter the layer.")
        raise EffectError(text.format(limit=f"{MOST_FIXES:,}"))
