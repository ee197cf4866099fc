"""Holds the base of the algorithms that place features on a DEM."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsExpression,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExpression,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameters,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorLayer,
    QgsProject,
    QgsProperty,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QThread

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parameters import LinkReader, Number, Parameter
from ..core.parts import Parts
from ..effects.shared.buildings import BUILDING_HEIGHT, OBSTACLES, buildings_reader
from ..geo.cells import Cells
from ..geo.features import GeometryTypes
from ..geo.height_units import HeightSettings, unit_name
from ..geo.longitudes import middle_of, moved_near
from ..geo.terrain import RasterTerrain, terrain_layer
from ..geo.tiles import overlap
from ..messages import EffectError, tr
from ..physics.units import FOOT_M
from ..sources.rasters import Raster
from .algorithm import Algorithm, Run

_UNIT = re.compile(r"_(px_m|m2?|mm|deg|kw|dbi|dbm)$")
_NEAR_THE_SEAM_DEG = 30


def keyword(parameter: Parameter) -> str:
    """Returns an effect parameter's name in Processing, such as RANGE for range_m."""
    return _UNIT.sub("", parameter.name).upper()


class TerrainAlgorithm(Algorithm):
    """An algorithm that reads features, with data-defined values, and a DEM."""

    def __init__(self) -> None:
        super().__init__()
        self._per_feature: list[Parameter] = []
        self._linked: dict[str, LinkReader] = {}

    def add_inputs(
        self, label: str, *kinds: Qgis.ProcessingSourceType, dem_is_optional: bool = False
    ) -> None:
        """Adds the parameters INPUT, DEM and HEIGHT_UNIT."""
        self.add(QgsProcessingParameterFeatureSource("INPUT", label, list(kinds)))
        elevation = QgsProcessingParameterRasterLayer(
            "DEM", tr("Elevation"), optional=dem_is_optional
        )
        # A dialog starts with the project's terrain. Only the main thread may touch the project.
        if not dem_is_optional and QThread.currentThread() == QgsApplication.instance().thread():
            terrain = terrain_layer(QgsProject.instance())
            if terrain is not None:
                elevation.setGuiDefaultValueOverride(terrain.id())
        self.add(
            elevation,
            tr("In any CRS. The layer's elevation properties give the band, scale and offset."),
        )
        units = [tr("From the layer, its file or its CRS"), tr("Metres"), tr("Feet")]
        unit = QgsProcessingParameterEnum(
            "HEIGHT_UNIT", tr("Unit of elevation"), units, defaultValue=0
        )
        self.add(unit, tr("The unit of the elevation's values."), advanced=True)

    def add_value(
        self, parameter: Parameter, per_feature: bool = True, advanced: bool = False
    ) -> None:
        """Adds one of an effect's parameters. With `per_feature`, it can be data-defined."""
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
            if parameter.unit:  # QGIS would show six decimals.
                decimals = 3 if 0 < parameter.low < 0.01 else 2
                definition.setMetadata({"widget_wrapper": {"decimals": decimals}})
        else:
            definition = QgsProcessingParameterString(
                keyword(parameter), label, str(parameter.default)
            )
        if per_feature:
            self._per_feature.append(parameter)
            definition.setIsDynamic(True)
            definition.setDynamicLayerParameterName("INPUT")
            definition.setDynamicPropertyDefinition(parameter.definition())
        self.add(definition, parameter.help, advanced)

    def add_obstacles(self) -> None:
        """Adds the parameters for buildings and models that block the view."""
        buildings, height, usual, models = OBSTACLES
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterVectorLayer(
                "BUILDINGS", buildings.label, polygons, optional=True
            ),
            buildings.help,
        )
        self.add(
            QgsProcessingParameterExpression(
                "BUILDING_HEIGHT", height.label, None, "BUILDINGS", optional=True
            ),
            height.help,
            advanced=True,
        )
        self.add_value(usual, per_feature=False, advanced=True)
        effects = [Qgis.ProcessingSourceType.Plugin]
        self.add(
            QgsProcessingParameterMapLayer("MODELS", models.label, None, True, effects),
            models.help,
            advanced=True,
        )

    def prepare_obstacles(self, run: Run) -> None:
        """Takes snapshots of the obstacles' layers, which a worker thread can read."""
        from ..layers.obstacles import effect_obstacles_reader

        if run.has("BUILDINGS"):
            heights = run.get("Expression", "BUILDING_HEIGHT"), self.value(run, BUILDING_HEIGHT)
            self._linked["buildings"] = buildings_reader(
                run.required("VectorLayer", "BUILDINGS"), *heights
            )
        if run.has("MODELS"):
            layer = run.required("Layer", "MODELS")
            OBSTACLES[-1].checked(layer)
            self._linked["models"] = effect_obstacles_reader(layer)

    def value(self, run: Run, parameter: Parameter) -> Any:
        """Returns a parameter's checked value, or raises ValueError that names it."""
        name = keyword(parameter)
        if not run.has(name):
            return parameter.checked(parameter.default)
        given = run.parameters[name]
        try:
            # The value is read as given, as QGIS would turn a bad number into the default.
            return parameter.checked(
                run.get("String", name) if isinstance(given, QgsProperty) else given
            )
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        from ..sources.features import FeatureSource

        is_ready = super().prepareAlgorithm(parameters, context, feedback)
        if self._refusal:
            return is_ready
        # Through its layer, a delimited text file's numbers are read as they were written.
        source = Run(self, parameters, context, feedback).source("INPUT")
        layer = self.parameterAsVectorLayer(parameters, "INPUT", context)
        self._features = source if layer is None else FeatureSource(layer, source)
        return is_ready

    def prepare_run(self, run: Run) -> None:
        self.prepare_obstacles(run)
        dem, project = run.required("RasterLayer", "DEM"), run.context.project()
        self.dem_name = dem.name()
        raster, source = Raster.of(dem), run.source("INPUT")
        raster.check_placed()
        if not raster.crs.isValid():
            raster = raster.with_crs(source.sourceCrs())
            run.feedback.pushWarning(
                tr(
                    "“{layer}” has no CRS, so it is taken to be in {crs}, like the features."
                ).format(layer=self.dem_name, crs=source.sourceCrs().userFriendlyIdentifier())
            )
        scale, offset = 1.0, 0.0
        if project is not None and terrain_layer(project) is dem:  # Effects use these heights.
            provider = project.elevationProperties().terrainProvider()
            scale, offset = provider.scale(), provider.offset()
        unit_m = (None, 1.0, FOOT_M)[run.get("Enum", "HEIGHT_UNIT")]
        self.terrain = RasterTerrain(raster, HeightSettings(scale, offset, unit_m))
        self.log_heights(run, "DEM", self.terrain)

    def log_heights(self, run: Run, name: str, heights: RasterTerrain) -> None:
        """Says how a raster of heights is read. Raises EffectError if that cannot be told."""
        heights.check()
        if heights.unit.warning:
            run.feedback.pushWarning(heights.unit.warning)
        text = tr("{parameter}: {band} is read in {unit} by {origin}, with {offset} m added.")
        run.feedback.pushInfo(
            text.format(
                parameter=name,
                band=heights.raster.describe(heights.band),
                unit=unit_name(heights.unit_m),
                origin=heights.unit.origin,
                offset=f"{heights.offset_m:g}",
            )
        )

    def read_inputs(self, run: Run, kinds: GeometryTypes) -> tuple[Parts, BuildContext, Cells]:
        """Returns the input's parts in the DEM's CRS and longitudes, a context and the cells."""
        context = BuildContext(self.terrain.crs, self.terrain, run.context.transformContext())
        parts = self.read_parts(run, kinds, context)
        if self.terrain.crs.isGeographic() and len(parts):
            if self.terrain.wraps():
                self._move_seam_away_from(parts)
                context.terrain = self.terrain
            parts = parts.with_geometries(map(self.near_terrain, parts.geometries))
        return parts, context, Cells(self.terrain, run.check_canceled)

    def _move_seam_away_from(self, parts: Parts) -> None:
        """Moves the seam of a DEM that circles the globe, if parts lie near it."""
        longitudes = parts.geometries.boxes()[:, [0, 2]]
        wide = parts.where(np.ptp(longitudes, axis=1) > 180).geometries
        if any(moved_near(shape, 180).boundingBox().width() > 180 for shape in wide):
            return  # A shape is truly that wide, and does not just cross the antimeridian.
        away_deg = np.abs(
            longitudes + self.terrain.wrap_offset_deg(longitudes) - self.terrain.middle_x()
        )
        if away_deg.max() > 180 - _NEAR_THE_SEAM_DEG:
            self.terrain = self.terrain.centred_on(middle_of(longitudes))

    def near_terrain(self, shape: QgsGeometry) -> QgsGeometry:
        """Returns a shape in the DEM's CRS with its longitudes counted as the DEM's are."""
        is_geographic = self.terrain.crs.isGeographic()
        return moved_near(shape, self.terrain.middle_x()) if is_geographic else shape

    def read_parts(self, run: Run, kinds: GeometryTypes, context: BuildContext) -> Parts:
        """Returns the input's parts in the context's CRS, with their values."""
        from ..layers.reader import FeatureReader, check_overrides

        source, context.feedback = run.source("INPUT"), run.feedback
        expressions = self.createExpressionContext(run.parameters, run.context, source)
        expressions.setFields(source.fields())
        reader = FeatureReader(
            self._features, source.sourceCrs(), kinds, expressions, reports_blanks=True
        )
        for parameter in self._per_feature:
            if QgsProcessingParameters.isDynamic(run.parameters, keyword(parameter)):
                reader.overrides[parameter] = QgsProperty(run.parameters[keyword(parameter)])
                reader.fixed[parameter] = parameter.checked(parameter.default)
            else:
                reader.fixed[parameter] = self.value(run, parameter)
        check_overrides(reader.overrides, source.fields(), source.sourceName())
        reader.units = self._units_of_fields(run, reader.overrides)
        reader.linked = self._linked
        return reader.read(context)

    def _units_of_fields(
        self, run: Run, overrides: Mapping[Parameter, QgsProperty]
    ) -> dict[str, str]:
        """Returns the units that fields such as range_km state, by parameter, and logs them."""
        units = {}
        for parameter, override in overrides.items():
            expression = QgsExpression(override.asExpression())
            if expression.isField():
                (field,) = expression.referencedColumns()
                if unit := parameter.unit_of_field(field):
                    units[parameter.name] = unit
                    text = tr("{parameter}: “{field}” is read in {unit}.")
                    run.feedback.pushInfo(
                        text.format(parameter=keyword(parameter), field=field, unit=unit)
                    )
        return units

    def on_terrain(self, run: Run, parts: Parts, context: BuildContext) -> Parts:
        """Returns the parts that lie on the DEM. Raises EffectError if none does."""
        on_grid = np.array(
            [all(self.terrain.cells_over(s.boundingBox())) for s in parts.geometries], bool
        )
        parts, _ = context.keep(
            on_grid, tr("Left out: the source lies off the terrain."), parts, on_grid
        )
        if not len(parts):
            self.report_problems(run, context)
            raise EffectError(
                tr("No usable source lies on “{dem}”. Check both layers' CRS.").format(
                    dem=self.dem_name
                )
            )
        return parts

    def window_around(
        self, shapes: Sequence[QgsGeometry], margin: int, also: QgsRectangle | None = None
    ) -> list[range]:
        """Returns the DEM's rows and columns around the shapes and `also`, plus a margin."""
        box = QgsRectangle(also or shapes[0].boundingBox())
        for shape in shapes:
            box.combineExtentWith(shape.boundingBox())
        spans = zip(self.terrain.cells_over(box), self.terrain.shape)
        return [
            overlap(range(span.start - margin, span.stop + margin), range(count))
            for span, count in spans
        ]

    def touches_window(self, window: Sequence[range], reached: Array) -> bool:
        """Returns whether `reached` touches a side of the window with terrain beyond it."""
        rows, columns = window
        sides = (
            (rows.start > 0, reached[0]),
            (rows.stop < self.terrain.shape[0], reached[-1]),
            (columns.start > 0, reached[:, 0]),
            (columns.stop < self.terrain.shape[1], reached[:, -1]),
        )
        return any(is_open and side.any() for is_open, side in sides)

    def report_problems(self, run: Run, context: BuildContext) -> None:
        """Logs the problems of single features as warnings."""
        name = run.required("Source", "INPUT").sourceName()
        for problem in context.problems.messages():
            run.feedback.pushWarning(f"{name}: {problem}")
