"""Algorithms that set features, with data-defined values, on a DEM."""

from __future__ import annotations

import re
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameters,
    QgsProcessingParameterString,
    QgsProperty,
)

from ..effects.effect import Parts, Surroundings
from ..effects.parameters import Number, Parameter
from ..geo.cells import Cells
from ..geo.features import Kinds
from ..geo.terrain import RasterTerrain, terrain_layer
from ..layers.reader import Reader, check_overrides
from ..messages import tr
from ..physics.units import FOOT_M
from .algorithm import Algorithm, Run

_UNIT = re.compile(r"_(m2?|deg|kw|dbi|dbm)$")


def keyword(parameter: Parameter) -> str:
    """RANGE for range_m."""
    return _UNIT.sub("", parameter.name).upper()


class TerrainAlgorithm(Algorithm):
    def __init__(self) -> None:
        super().__init__()
        self._per_feature: list[Parameter] = []

    def add_inputs(self, label: str, *kinds: Qgis.ProcessingSourceType) -> None:
        self.add(QgsProcessingParameterFeatureSource("INPUT", label, list(kinds)))
        self.add(
            QgsProcessingParameterRasterLayer("DEM", tr("Elevation")),
            tr("Its first band, in any CRS."),
        )
        units = [tr("From the layer or its CRS"), tr("Metres"), tr("Feet")]
        unit = QgsProcessingParameterEnum(
            "HEIGHT_UNIT", tr("Unit of elevation"), units, defaultValue=0
        )
        self.add(unit, tr("The unit of the elevation's values."), advanced=True)

    def add_value(
        self, parameter: Parameter, per_feature: bool = True, advanced: bool = False
    ) -> None:
        unit = parameter.unit if isinstance(parameter, Number) else ""
        label = f"{parameter.label} ({unit})" if unit else parameter.label
        if isinstance(parameter, Number):
            definition = QgsProcessingParameterNumber(
                keyword(parameter),
                label,
                Qgis.ProcessingNumberParameterType.Double,
                parameter.default,
                optional=bool(parameter.automatic),
                minValue=parameter.low,
                maxValue=parameter.high,
            )
        else:
            definition = QgsProcessingParameterString(keyword(parameter), label, parameter.default)
        if per_feature:
            self._per_feature.append(parameter)
            definition.setIsDynamic(True)
            definition.setDynamicLayerParameterName("INPUT")
            definition.setDynamicPropertyDefinition(parameter.definition())
        self.add(definition, parameter.help, advanced)

    def value(self, run: Run, parameter: Parameter) -> Any:
        name = keyword(parameter)
        if not run.has(name):
            return parameter.checked(parameter.default)
        given = run.parameters[name]
        try:
            # Read as given, as QGIS would turn a number that it cannot read into the default.
            return parameter.checked(
                run.get("String", name) if isinstance(given, QgsProperty) else given
            )
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def prepare_run(self, run: Run) -> None:
        dem, project = run.required("RasterLayer", "DEM"), run.context.project()
        self.dem_name, self.dem_source = dem.name(), dem.source()
        self.terrain = RasterTerrain(dem)
        if project is not None and terrain_layer(project) is dem:  # the heights that effects use
            provider = project.elevationProperties().terrainProvider()
            self.terrain = RasterTerrain(dem, provider.scale(), provider.offset())
        self.terrain.unit_m = (self.terrain.unit_m, 1.0, FOOT_M)[run.get("Enum", "HEIGHT_UNIT")]

    def read_inputs(self, run: Run, kinds: Kinds) -> tuple[Parts, Surroundings, Cells]:
        """The input's parts in the DEM's CRS."""
        source = run.required("Source", "INPUT")
        if not self.terrain.crs.isValid():
            self.terrain.crs = source.sourceCrs()
            run.feedback.pushWarning(
                tr(
                    "“{layer}” has no CRS, so it is taken to be in {crs}, like the features."
                ).format(layer=self.dem_name, crs=source.sourceCrs().userFriendlyIdentifier())
            )
        run.feedback.pushInfo(
            tr("One unit of elevation is {metres} m.").format(metres=f"{self.terrain.unit_m:g}")
        )
        around = Surroundings(self.terrain.crs, self.terrain, run.context.transformContext())
        around.feedback = run.feedback
        source.setInvalidGeometryCheck(Qgis.InvalidGeometryCheck.NoCheck)  # they are mended
        expressions = self.createExpressionContext(run.parameters, run.context, source)
        expressions.setFields(source.fields())
        reader = Reader(source, source.sourceCrs(), kinds, expressions, reports_blanks=True)
        for parameter in self._per_feature:
            if QgsProcessingParameters.isDynamic(run.parameters, keyword(parameter)):
                reader.overrides[parameter] = QgsProperty(run.parameters[keyword(parameter)])
                reader.fixed[parameter] = parameter.checked(parameter.default)
            else:
                reader.fixed[parameter] = self.value(run, parameter)
        check_overrides(reader.overrides, source.fields(), source.sourceName())
        return reader.read(around), around, Cells(self.terrain, run.check_canceled)

    def report(self, run: Run, around: Surroundings) -> None:
        name = run.required("Source", "INPUT").sourceName()
        for problem in around.problems.messages():
            run.feedback.pushWarning(f"{name}: {problem}")
