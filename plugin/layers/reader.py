"""Reads a source layer's features, with each one's parameter values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Callable

import numpy as np
from qgis.core import (
    NULL,
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsExpression,
    QgsExpressionContext,
    QgsFeatureRequest,
    QgsFields,
    QgsMapLayer,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)
from qgis.PyQt.QtGui import QTransform

from ..effects.effect import Parts, Surroundings, Table
from ..effects.parameters import FilePath, LayerLink, Parameter, geometry_name
from ..effects.wind import project_wind
from ..geo.features import Kinds, feature_parts
from ..geo.frames import metres_per_height_unit
from ..geo.terrain import RasterTerrain
from ..messages import EffectError, tr
from .style import Style

MOST_PARTS = 200_000


def check_source(source: QgsVectorLayer, style: Style) -> None:
    """Raises ValueError if the layer's geometry or fields do not suit the style."""
    effect = style.effect
    if not effect.suits(source):
        raise ValueError(
            tr("The {effect} effect needs {wanted} geometry, but “{layer}” has {found}.").format(
                effect=effect.name,
                wanted=tr(" or ").join(map(geometry_name, effect.geometries)),
                layer=source.name(),
                found=geometry_name(source.geometryType()),
            )
        )
    check_overrides(style.active_overrides(), source.fields(), source.name())


def check_overrides(
    overrides: Mapping[Parameter, QgsProperty], fields: QgsFields, layer: str
) -> None:
    for parameter, override in overrides.items():
        expression = QgsExpression(override.asExpression())
        if expression.hasParserError():
            raise ValueError(f"{parameter.name}: {expression.parserErrorString().strip()}")
        for name in expression.referencedColumns() - {QgsFeatureRequest.ALL_ATTRIBUTES}:
            if fields.lookupField(name) < 0:
                raise ValueError(
                    tr("{parameter}: “{layer}” has no field “{field}”.").format(
                        parameter=parameter.name, layer=layer, field=name
                    )
                )


def layer_reader(
    source: QgsVectorLayer, style: Style, others: Mapping[LayerLink, QgsMapLayer | None]
) -> Reader:
    """A snapshot that is taken on the main thread and read on any."""
    check_source(source, style)
    declared = style.effect.parameters
    checked = style.with_parameters({p.name: style.value(p) for p in declared})
    reader = _snapshot(source, style.effect.geometries)
    reader.fixed = {parameter: checked.value(parameter) for parameter in declared}
    project = source.project() or QgsProject.instance()
    wind = project_wind(project)
    for parameter, value in reader.fixed.items():
        if value is None and parameter.name in wind:
            reader.fixed[parameter] = wind[parameter.name]
        elif value and isinstance(parameter, FilePath):
            reader.fixed[parameter] = str(Path(project.absolutePath(), value))
    reader.overrides = {p: QgsProperty(found) for p, found in style.active_overrides().items()}
    for link, other in others.items():
        if other is None or not other.isValid() or not link.suits(other):
            reader.missing.append(link.name)
        elif link.geometry is None:
            reader.linked[link.name] = partial(_as_it_is, RasterTerrain(other))
        elif link.geometry == Qgis.GeometryType.Null:
            _refuse_beyond_limit(other.featureCount())
            names = other.name(), other.fields().names()
            reader.linked[link.name] = partial(_table, *names, QgsVectorLayerFeatureSource(other))
        else:
            reader.linked[link.name] = _snapshot(other, (link.geometry,)).read
    return reader


def _as_it_is(terrain: RasterTerrain, around: Surroundings) -> RasterTerrain:
    return terrain


def _table(name: str, fields: list[str], features: Any, around: Surroundings) -> Table:
    return Table(name, fields, {row.id(): row.attributes() for row in features.getFeatures()})


def _snapshot(layer: QgsVectorLayer, kinds: Kinds) -> Reader:
    _refuse_beyond_limit(layer.featureCount())
    features = QgsVectorLayerFeatureSource(layer)
    return Reader(features, layer.crs3D(), kinds, layer.createExpressionContext())


@dataclass
class Reader:
    features: Any  # anything with getFeatures()
    crs: QgsCoordinateReferenceSystem
    kinds: Kinds
    expressions: QgsExpressionContext
    fixed: dict[Parameter, Any] = field(default_factory=dict)
    overrides: dict[Parameter, QgsProperty] = field(default_factory=dict)
    linked: dict[str, Callable[[Surroundings], Any]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # parameters whose layers are gone
    reports_blanks: bool = False

    def read(self, around: Surroundings) -> Parts:
        to_scene = QgsCoordinateTransform(
            self.crs.horizontalCrs() if self.crs.verticalCrs().isValid() else self.crs,
            around.crs,
            around.context,
        )
        expressions = QgsExpressionContext(self.expressions)
        for override in self.overrides.values():
            override.prepare(expressions)
        request = QgsFeatureRequest()
        request.setFeedback(around.feedback)
        if not self.overrides:
            request.setNoAttributes()

        ids, geometries = [], []
        overridden: dict[Parameter, list[Any]] = {parameter: [] for parameter in self.overrides}
        for feature in self.features.getFeatures(request):
            around.check_canceled()
            parts = list(feature_parts(feature, self.kinds, to_scene, around.problems))
            ids += [feature.id()] * len(parts)
            geometries += parts
            _refuse_beyond_limit(len(ids))
            if parts and overridden:
                expressions.setFeature(feature)
                for parameter, values in overridden.items():
                    values += [self._value(parameter, expressions, around)] * len(parts)
        around.check_canceled()

        height_unit_m = metres_per_height_unit(self.crs)
        if height_unit_m != 1:
            for geometry in geometries:
                geometry.transform(QTransform(), zScale=height_unit_m)
        columns = {
            parameter.name: parameter.column(overridden[parameter])
            if parameter in overridden
            else parameter.column([value]).repeat(len(ids), axis=0)
            for parameter, value in self.fixed.items()
        }
        linked = {name: read(around) for name, read in self.linked.items()}
        for name in self.missing:
            around.problems.note(
                tr("The layer chosen for {parameter} is missing.").format(parameter=name)
            )
        return Parts(np.array(ids, np.int64), geometries, columns, linked)

    def _value(
        self, parameter: Parameter, expressions: QgsExpressionContext, around: Surroundings
    ) -> Any:
        """A blank takes the fixed value, as everywhere in QGIS. So does a bad one, with a word."""
        override = self.overrides[parameter]
        value, evaluated = override.value(expressions)
        try:
            if value is not None and value != NULL and value != "":
                return parameter.checked(value)
            if not evaluated and override.propertyType() == Qgis.PropertyType.Expression:
                expression = QgsExpression(override.expressionString())
                expression.evaluate(expressions)
                if expression.hasEvalError():
                    raise ValueError(expression.evalErrorString())
            if self.reports_blanks and self.fixed[parameter] is not None:
                raise ValueError(tr("blank"))
        except ValueError as error:
            problem = tr(
                "{source} gives no usable {parameter}, so the fixed value ({value}) is used."
            )
            problem = problem.format(
                source=override.asExpression(),
                parameter=parameter.name,
                value=self.fixed[parameter],
            )
            around.problems.add(problem, expressions.feature().id(), str(error))
        return self.fixed[parameter]


def _refuse_beyond_limit(count: int) -> None:
    if count > MOST_PARTS:
        raise EffectError(
            tr(
                "The layer has more than {limit} features or parts, which is the most that is read "
                "at once. Filter the layer."
            ).format(limit=f"{MOST_PARTS:,}")
        )
