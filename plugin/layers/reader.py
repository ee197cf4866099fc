"""Reads a source layer's features, with each one's parameter values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsExpression,
    QgsExpressionContext,
    QgsExpressionContextScope,
    QgsFeature,
    QgsFeatureRequest,
    QgsFields,
    QgsGeometry,
    QgsInterval,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QTransform

from ..arrays import Array
from ..cache import depends_on_file
from ..core.context import BuildContext
from ..core.parameters import FilePath, Number, Parameter
from ..core.parts import Parts
from ..core.places import PlacesLink
from ..geo.features import GeometryTypes, feature_parts
from ..geo.frames import metres_per_height_unit
from ..geo.morphing import morphed
from ..geo.shapes import Shapes
from ..messages import EffectError, MissingPart, tr
from ..sources.features import source_column
from ..sources.tables import is_blank, missing_field_message
from .expressions import references
from .style import TIME_VARIABLES, ParameterError
from .timeline import Timeline

MOST_PARTS = 200_000
_LONGEST_QUOTE = 60  # A message quotes this many characters of an expression.


def check_overrides(
    overrides: Mapping[Parameter, QgsProperty], fields: QgsFields, layer: str
) -> None:
    """Raises ParameterError if an override cannot be parsed or names a missing field."""
    for parameter, override in overrides.items():
        expression = QgsExpression(override.asExpression())
        if expression.hasParserError():
            cause = expression.parserErrorString().strip()
            raise ParameterError(parameter, f"{parameter.name}: {cause}")
        for name in sorted(references(override.asExpression()).fields):
            if fields.lookupField(name) < 0:
                raise ParameterError(parameter, missing_field_message(parameter.name, layer, name))


def _time_scope(span: QgsDateTimeRange) -> QgsExpressionContextScope:
    """Returns the time variables that QGIS gives a map's expressions."""
    scope = QgsExpressionContextScope()
    for name, value in zip(
        TIME_VARIABLES,
        (span.begin(), span.end(), QgsInterval(span.begin().msecsTo(span.end()) / 1000)),
    ):
        scope.setVariable(name, value)
    return scope


class Row(NamedTuple):
    """One feature, as it is read."""

    id: int
    parts: list[QgsGeometry]
    values: list[Any]  # There is one for each override.


@dataclass
class FeatureReader:
    """A snapshot of a layer and of an effect's settings, which any thread can read as Parts."""

    features: Any  # This is anything with getFeatures().
    crs: QgsCoordinateReferenceSystem
    kinds: GeometryTypes
    expressions: QgsExpressionContext
    fixed: dict[Parameter, Any] = field(default_factory=dict)
    overrides: dict[Parameter, QgsProperty] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    linked: dict[str, Callable[[BuildContext], Any]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # These are the labels of broken links.
    reports_blanks: bool = False
    request: QgsFeatureRequest = field(default_factory=QgsFeatureRequest)
    timeline: Timeline | None = None
    keeps_faces: bool = False
    folder: str = ""  # Relative paths start here.
    places: PlacesLink | None = None  # It gives geometries to the rows of a table.

    def use_places(self, table: QgsVectorLayer, values: Mapping[str, Any]) -> None:
        """Lets the effect's PlacesLink locate the rows. Raises EffectError if it has no layer."""
        link = next(each for each in self.fixed if isinstance(each, PlacesLink))
        if link.name not in self.linked:
            text = tr("“{layer}” has no geometry. Choose a layer under {parameter}.")
            raise EffectError(text.format(layer=table.name(), parameter=link.label))
        columns = link.row_values(table, values)
        self.overrides.update(columns)
        self.fixed.update({column: column.default for column in columns})
        self.places = link

    def _shapes(
        self, context: BuildContext, request: QgsFeatureRequest
    ) -> Iterator[tuple[QgsFeature, list[QgsGeometry]]]:
        to_scene = QgsCoordinateTransform(
            self.crs.horizontalCrs() if self.crs.verticalCrs().isValid() else self.crs,
            context.crs,
            context.transform_context,
        )
        request.setFeedback(context.feedback)
        if not self.overrides:
            request.setNoAttributes()
        for feature in self.features.getFeatures(request):
            if self.places is not None:
                yield feature, [QgsGeometry()]
                continue
            parts = feature_parts(feature, self.kinds, to_scene, context.problems, self.keeps_faces)
            yield feature, parts

    def _field_readers(
        self, expressions: QgsExpressionContext
    ) -> dict[Parameter, Callable[[Any], Any]]:
        return {
            p: p.field_reader(
                source_column(self.features, override, expressions), self.units.get(p.name, "")
            )
            for p, override in self.overrides.items()
        }

    def _rows(
        self, context: BuildContext, expressions: QgsExpressionContext, request: QgsFeatureRequest
    ) -> Iterator[Row]:
        readers = self._field_readers(expressions)
        for feature, parts in self._shapes(context, request):
            context.check_canceled()
            if parts:
                expressions.setFeature(feature)
                yield Row(
                    feature.id(),
                    parts,
                    [self._value(p, read, expressions, context) for p, read in readers.items()],
                )

    def _rows_now(
        self, timeline: Timeline, context: BuildContext, expressions: QgsExpressionContext
    ) -> Iterator[Row]:
        """Yields the rows that show at the map's time, each interpolated toward its next."""
        shown = timeline.shown_rows(self.features, expressions, context)
        wanted = {*shown, *(each.toward for each in shown.values() if each.toward is not None)}
        request = QgsFeatureRequest(self.request).setFilterFids(list(wanted))
        rows = {row.id: row for row in self._rows(context, expressions, request)} if wanted else {}
        for feature_id in sorted(shown.keys() & rows.keys()):
            row, (toward, share) = rows[feature_id], shown[feature_id]
            if share and toward in rows:
                values = zip(self.overrides, row.values, rows[toward].values)
                row = Row(
                    feature_id,
                    morphed(row.parts, rows[toward].parts, share),
                    [a if a is None or b is None else p.between(a, b, share) for p, a, b in values],
                )
            yield row

    def read(self, context: BuildContext) -> Parts:
        """Returns the features as Parts in the scene's CRS, and reports those with problems."""
        if self.crs.isGeographic() and not context.crs.isValid():
            raise EffectError(
                tr("The layer is in degrees, but the project has no CRS. Give the project one.")
            )
        expressions = QgsExpressionContext(self.expressions)
        if context.span is not None:
            expressions.appendScope(_time_scope(context.span))
        for override in self.overrides.values():
            override.prepare(expressions)
        ids, geometries = [], []
        overridden: dict[Parameter, list[Any]] = {parameter: [] for parameter in self.overrides}
        if self.timeline is None:
            rows = self._rows(context, expressions, QgsFeatureRequest(self.request))
        else:
            rows = self._rows_now(self.timeline, context, expressions)
        for row in rows:
            ids += [row.id] * len(row.parts)
            geometries += row.parts
            refuse_beyond_limit(len(ids))
            for values, value in zip(overridden.values(), row.values):
                values += [value] * len(row.parts)
        context.check_canceled()

        height_unit_m = metres_per_height_unit(self.crs)
        if height_unit_m != 1:
            for geometry in geometries:
                geometry.transform(QTransform(), zScale=height_unit_m)
        columns = self._columns(overridden, len(ids))
        linked = {name: read(context) for name, read in self.linked.items()}
        for label in self.missing:
            problem = tr("The layer chosen for {parameter} is missing.").format(parameter=label)
            context.problems.note(MissingPart(problem))
        parts = Parts(np.array(ids, np.int64), Shapes(geometries), columns, linked)
        return self.places.locate(parts, context) if self.places and len(parts) else parts

    def _columns(self, overridden: Mapping[Parameter, list[Any]], count: int) -> dict[str, Array]:
        """Returns each parameter's column, in which the fixed value replaces None."""
        columns = {
            parameter.name: parameter.column([value]).repeat(count, axis=0)
            for parameter, value in self.fixed.items()
        }
        for parameter, values in overridden.items():
            fixed = self.fixed[parameter]
            columns[parameter.name] = parameter.column([fixed if v is None else v for v in values])
            columns[f"{parameter.name} is blank"] = np.array([v is None for v in values], bool)
        for name in (parameter.name for parameter in self.fixed if isinstance(parameter, FilePath)):
            paths = {path: path and str(Path(self.folder, path)) for path in set(columns[name])}
            columns[name] = np.array([paths[path] for path in columns[name]], object)
            for path in filter(None, paths.values()):
                depends_on_file(path)
        return columns

    def _value(
        self,
        parameter: Parameter,
        read: Callable[[Any], Any],
        expressions: QgsExpressionContext,
        context: BuildContext,
    ) -> Any:
        """Returns the current feature's value, or None if the fixed one must stand in.

        A bad value is reported.
        """
        override = self.overrides[parameter]
        value, evaluated = override.value(expressions)
        try:
            if not is_blank(value):
                return read(value)
            if not evaluated and override.propertyType() == Qgis.PropertyType.Expression:
                expression = QgsExpression(override.expressionString())
                expression.evaluate(expressions)
                if expression.hasEvalError():
                    raise ValueError(expression.evalErrorString())
            if self.reports_blanks and parameter.falls_back and self.fixed[parameter] is not None:
                raise ValueError(tr("blank"))
        except ValueError as error:
            problem = tr(
                "{source} gives no usable {parameter}, so the fixed value ({value}) is used."
            )
            if not parameter.falls_back:
                problem = tr("{source} gives no usable {parameter}.")
            text = override.asExpression()
            problem = problem.format(
                source=text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…",
                parameter=parameter.label,
                value=_value_text(parameter, self.fixed[parameter]),
            )
            context.problems.add(problem, expressions.feature().id(), str(error))
        return None


def _value_text(parameter: Parameter, value: Any) -> str:
    """Returns a fixed value as a message gives it."""
    if not isinstance(parameter, Number):
        return "" if value is None else str(value)
    return parameter.automatic if value is None else f"{value:,.10g} {parameter.unit}".strip()


def refuse_beyond_limit(count: int) -> None:
    """Raises EffectError if a layer has too many features or parts to read."""
    if count > MOST_PARTS:
        raise EffectError(
            tr(
                "The layer has more than {limit} features or parts, which is the most that is read "
                "at once. Filter the layer."
            ).format(limit=f"{MOST_PARTS:,}")
        )
