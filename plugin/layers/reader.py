"""Reads a source layer's features, with each one's parameter values."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import (
    NULL,
    Qgis,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsExpression,
    QgsExpressionContext,
    QgsFeatureRequest,
    QgsProperty,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QTransform

from ..effects.effect import Parts, Surroundings
from ..effects.parameters import Parameter
from ..geo.features import feature_parts
from ..geo.frames import metres_per_height_unit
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
                wanted=QgsWkbTypes.geometryDisplayString(effect.geometry).lower(),
                layer=source.name(),
                found=QgsWkbTypes.geometryDisplayString(source.geometryType()).lower(),
            )
        )
    for parameter in effect.parameters:
        override = style.override(parameter)
        if override is None:
            continue
        expression = QgsExpression(override.asExpression())
        if expression.hasParserError():
            raise ValueError(f"{parameter.name}: {expression.parserErrorString().strip()}")
        for name in expression.referencedColumns() - {QgsFeatureRequest.ALL_ATTRIBUTES}:
            if source.fields().lookupField(name) < 0:
                raise ValueError(
                    tr("{parameter}: “{layer}” has no field “{field}”.").format(
                        parameter=parameter.name, layer=source.name(), field=name
                    )
                )


class Reader:
    """A snapshot that is taken on the main thread and read on any."""

    def __init__(
        self, source: QgsVectorLayer, style: Style, context: QgsCoordinateTransformContext
    ) -> None:
        check_source(source, style)
        self._effect = style.effect
        fixed = style.with_parameters({p.name: style.value(p) for p in self._effect.parameters})
        self._fixed = fixed.values
        self._overrides = {
            parameter: QgsProperty(override)
            for parameter in self._effect.parameters
            if (override := style.override(parameter)) is not None
        }
        self._features = QgsVectorLayerFeatureSource(source)
        self._crs = source.crs()
        self._height_unit_m = metres_per_height_unit(source.crs3D())
        self._transform_context = context
        self._expressions = source.createExpressionContext()
        self._refuse_beyond_limit(source.featureCount())

    def read(self, around: Surroundings) -> Parts:
        to_scene = QgsCoordinateTransform(self._crs, around.crs, self._transform_context)
        expressions = QgsExpressionContext(self._expressions)
        for override in self._overrides.values():
            override.prepare(expressions)
        request = QgsFeatureRequest()
        request.setFeedback(around.feedback)
        if not self._overrides:
            request.setNoAttributes()

        ids, geometries = [], []
        overridden: dict[Parameter, list[Any]] = {parameter: [] for parameter in self._overrides}
        for feature in self._features.getFeatures(request):
            around.check_canceled()
            parts = list(feature_parts(feature, self._effect.geometry, to_scene, around.problems))
            ids += [feature.id()] * len(parts)
            geometries += parts
            self._refuse_beyond_limit(len(ids))
            if parts and overridden:
                expressions.setFeature(feature)
                for parameter, values in overridden.items():
                    values += [self._value(parameter, expressions, around)] * len(parts)
        around.check_canceled()

        if self._height_unit_m != 1:
            for geometry in geometries:
                geometry.transform(QTransform(), zScale=self._height_unit_m)
        columns = {
            parameter.name: parameter.column(overridden[parameter])
            if parameter in overridden
            else parameter.column([self._fixed[parameter.name]]).repeat(len(ids), axis=0)
            for parameter in self._effect.parameters
        }
        return Parts(np.array(ids, np.int64), geometries, columns)

    def _value(
        self, parameter: Parameter, expressions: QgsExpressionContext, around: Surroundings
    ) -> Any:
        """A blank takes the fixed value, as everywhere in QGIS. So does a bad one, with a word."""
        override = self._overrides[parameter]
        value, evaluated = override.value(expressions)
        try:
            if value is not None and value != NULL and value != "":
                return parameter.checked(value)
            if not evaluated and override.propertyType() == Qgis.PropertyType.Expression:
                expression = QgsExpression(override.expressionString())
                expression.evaluate(expressions)
                if expression.hasEvalError():
                    raise ValueError(expression.evalErrorString())
        except ValueError as error:
            problem = tr(
                "{source} gives no usable {parameter}, so the fixed value is used."
            ).format(source=override.asExpression(), parameter=parameter.name)
            around.problems.add(problem, expressions.feature().id(), str(error))
        return self._fixed[parameter.name]

    @staticmethod
    def _refuse_beyond_limit(count: int) -> None:
        if count > MOST_PARTS:
            raise EffectError(
                tr(
                    "The source layer has more than {limit} features or parts, which is the most "
                    "that one effect draws. Filter the layer."
                ).format(limit=f"{MOST_PARTS:,}")
            )
