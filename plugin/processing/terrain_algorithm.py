"""Holds the base of the algorithms that place features on a DEM."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsExpression,
    QgsFields,
    QgsGeometry,
    QgsMapLayer,
    QgsMemoryProviderUtils,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExpression,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameters,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorLayer,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QThread

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parameters import (
    Choice,
    FilePath,
    LayerLink,
    LinkReader,
    Number,
    Parameter,
    SeriesFolder,
    Switch,
)
from ..core.parts import Parts
from ..effects.shared.buildings import BUILDING_HEIGHT, OBSTACLES, buildings_reader
from ..geo.cells import Cells
from ..geo.features import GeometryTypes
from ..geo.flat_ground import report_flat_ground
from ..geo.frames import mean_scale
from ..geo.longitudes import middle_of, moved_near
from ..geo.terrain import GriddedTerrain, RasterTerrain, surface_layers, terrain_layer
from ..geo.tiles import overlap
from ..messages import FLAT_GROUND_CURE, EffectError, tr
from .algorithm import Algorithm, Run
from .effect_inputs import (
    EffectInputs,
    EffectLayerParameter,
    effect_inputs,
    needs_one_value,
    typed_inputs,
)
from .ground_inputs import input_terrain
from .names import feature_names

_UNIT = re.compile(r"_(px_m|m2?|mm|deg|kw|db[im]?|mhz)$")
_NEAR_THE_SEAM_DEG = 30
GROUND_CELL = Number(
    "ground_cell_m",
    tr("Cell size of tiles"),
    tr("For terrain tiles, 3D Tiles and point clouds. The nearest zoom is taken."),
    None,
    0.1,
    100_000,
    "m",
    automatic=tr("To suit the job"),
)


def keyword(parameter: Parameter) -> str:
    """Returns an effect parameter's name in Processing, such as RANGE for range_m."""
    return _UNIT.sub("", parameter.name).upper()


class TerrainAlgorithm(Algorithm):
    """An algorithm that reads features, with data-defined values, and a DEM."""

    terrain: GriddedTerrain  # read_inputs() sets it.

    def __init__(self) -> None:
        super().__init__()
        self._per_feature: list[Parameter] = []
        self._linked: dict[str, LinkReader] = {}
        self._keywords: dict[str, str] = {}  # It maps an effect's parameters to the algorithm's.
        self._from_effect = EffectInputs({}, {}, {})

    def add_inputs(self, label: str, *kinds: Qgis.ProcessingSourceType) -> None:
        """Adds the parameters INPUT, DEM, GROUND, GROUND_CELL and HEIGHT_UNIT, after EFFECT."""
        if self.EFFECTS:
            self.add(
                EffectLayerParameter("EFFECT", tr("Effect layer")),
                tr("It gives the features, and each value and obstacle that you leave as it is."),
            )
        self.add(
            QgsProcessingParameterFeatureSource(
                "INPUT", label, list(kinds), optional=bool(self.EFFECTS)
            )
        )
        elevation = QgsProcessingParameterRasterLayer("DEM", tr("Elevation"), optional=True)
        # A dialog starts with the project's terrain. Only the main thread may touch the project.
        if QThread.currentThread() == QgsApplication.instance().thread():
            terrain = terrain_layer(QgsProject.instance())
            if isinstance(terrain, QgsRasterLayer) and not surface_layers(QgsProject.instance()):
                elevation.setGuiDefaultValueOverride(terrain.id())
        self.add(
            elevation,
            tr(
                "A DEM or terrain tiles, in any CRS. The layer's elevation properties give the "
                "band, scale and offset. Without one, the ground is the project's."
            ),
        )
        self.add(
            QgsProcessingParameterMapLayer("GROUND", tr("Other ground"), optional=True),
            tr(
                "A mesh or a quantized mesh in place of the elevation, or 3D Tiles or a point "
                "cloud on top of it."
            ),
        )
        self.add_value(GROUND_CELL, per_feature=False, advanced=True)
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
        elif isinstance(parameter, Switch):
            definition = QgsProcessingParameterBoolean(keyword(parameter), label, parameter.default)
        else:
            definition = QgsProcessingParameterString(
                keyword(parameter), label, str(parameter.default), optional=not parameter.default
            )
        if per_feature:
            self._per_feature.append(parameter)
            definition.setIsDynamic(True)
            definition.setDynamicLayerParameterName("INPUT")
            definition.setDynamicPropertyDefinition(parameter.definition())
        self.add(definition, parameter.help, advanced)
        self._keywords[parameter.name] = keyword(parameter)

    def add_setting(self, parameter: Parameter, advanced: bool = True) -> None:
        """Adds one of an effect's parameters that all parts get, with one value for the run."""
        if isinstance(parameter, Choice):
            self.add_choice(parameter, advanced)
        elif isinstance(parameter, FilePath):
            kind = Qgis.ProcessingFileParameterBehavior
            behavior = kind.Folder if isinstance(parameter, SeriesFolder) else kind.File
            path = QgsProcessingParameterFile(
                keyword(parameter), parameter.label, behavior, optional=True
            )
            self.add(path, parameter.help, advanced)
            self._keywords[parameter.name] = keyword(parameter)
        else:
            self.add_value(parameter, per_feature=False, advanced=advanced)
        self._per_feature.append(parameter)

    def add_layer_link(self, link: LayerLink, name: str, advanced: bool = False) -> None:
        """Adds one of an effect's links, to a raster or to any table."""
        layer = QgsProcessingParameterRasterLayer(name, link.label, optional=True)
        if link.geometry is not None:
            tables = [Qgis.ProcessingSourceType.Vector]
            layer = QgsProcessingParameterVectorLayer(name, link.label, tables, optional=True)
        self.add(layer, link.help, advanced)
        self._keywords[link.name] = name

    def add_choice(self, choice: Choice, advanced: bool = False) -> None:
        """Adds one of an effect's choices for the whole run. Its value is an option's index."""
        names, labels = zip(*choice.options)
        first = names.index(choice.default)
        self.add(
            QgsProcessingParameterEnum(keyword(choice), choice.label, labels, defaultValue=first),
            choice.help,
            advanced,
        )
        self._keywords[choice.name] = keyword(choice)

    def add_obstacles(self) -> None:
        """Adds the parameters for buildings and models that block the view."""
        buildings, height, usual, models = OBSTACLES
        self._keywords.update({each.name: keyword(each) for each in OBSTACLES})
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
        self.add(
            EffectLayerParameter("MODELS", models.label),
            models.help,
            advanced=True,
        )

    def add_site_name(self, label: str = "") -> None:
        names = QgsProcessingParameterField(
            "NAME", label or tr("Site name"), parentLayerParameterName="INPUT", optional=True
        )
        self.add(
            names,
            tr("The field that names each site. Without one, a field such as “name” is taken."),
        )

    def feature_names(self, run: Run, ids: list[int]) -> dict[int, str]:
        """Returns each feature's name by its id. The id stands in for a missing name."""
        return feature_names(run.source("INPUT"), run.get("String", "NAME"), ids)

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        """Returns the inputs that an effect layer gives."""
        choices = [each.name() for each in self.parameterDefinitions() if each.type() == "enum"]
        return effect_inputs(layer, self.EFFECTS, self._keywords, choices)

    def implied_inputs(self, run: Run) -> dict[str, Any]:
        if not run.has("EFFECT"):
            if self.EFFECTS and not run.has("INPUT"):
                raise EffectError(tr("Give the features as INPUT, or an effect layer as EFFECT."))
            return {}
        layer = run.required("Layer", "EFFECT")
        self._from_effect, typed = self.inputs_of(layer), typed_inputs(self, run.parameters)
        taken = {name: it for name, it in self._from_effect.values.items() if name not in typed}
        for name in self._from_effect.fallbacks.keys() & taken.keys():
            if not self.parameterDefinition(name).isDynamic():
                raise needs_one_value(layer, name)
        if taken:
            text = tr("“{layer}” gives {parameters}.")
            run.feedback.pushInfo(text.format(layer=layer.name(), parameters=", ".join(taken)))
        return taken

    def stand_in_input(self, name: str, crs: QgsCoordinateReferenceSystem) -> QgsVectorLayer:
        """Returns a point layer with no features, for a run that needs none of the user's."""
        return QgsMemoryProviderUtils.createMemoryLayer(name, QgsFields(), Qgis.WkbType.Point, crs)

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
        if self.parameterDefinition(name).type() == "enum" and isinstance(parameter, Choice):
            return parameter.options[run.get("Enum", name)][0]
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
        source = Run(self, self._inputs, context, feedback).source("INPUT")
        layer = self.parameterAsVectorLayer(self._inputs, "INPUT", context)
        self._folder = context.project().absolutePath() if context.project() else ""
        self._features = source if layer is None else FeatureSource(layer, source)
        return is_ready

    def prepare_run(self, run: Run) -> None:
        self.prepare_obstacles(run)
        self.ground = input_terrain(run)

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        try:
            return super().processAlgorithm(parameters, context, feedback)
        finally:  # Missing tiles may also be why the run has failed.
            for problem in self.ground.problems() if feedback and not self._refusal else ():
                feedback.pushWarning(problem)

    def reach_m(self, run: Run, parts: Parts) -> float | Array:
        """Returns how far around each part the ground is needed, which sets the zoom of tiles."""
        raise NotImplementedError

    def fit_ground(self, run: Run, parts: Parts, context: BuildContext) -> None:
        """Has tiles choose their zoom for the parts, and says if the ground is taken to be flat."""
        if self.ground.has_zooms and len(parts):
            boxes = context.boxes_in_reach(parts, self.reach_m(run, parts))
            context.fit_terrain(boxes, is_analysis=True, cell_m=self.value(run, GROUND_CELL))
            self.ground = context.terrain
            if isinstance(self.ground, GriddedTerrain):
                self._log_cells(run, self.ground, context)
        report_flat_ground(self.ground, run.feedback.pushWarning, run.feedback.pushInfo)

    def _log_cells(self, run: Run, terrain: GriddedTerrain, context: BuildContext) -> None:
        middle = np.array([list(terrain.extent().center())])
        cell_m = terrain.cell[0] * mean_scale(context.terrain_frames.jacobians(middle))[0]
        text = tr("“{layer}” is read in cells of {cell} m.")
        run.feedback.pushInfo(text.format(layer=terrain.name, cell=f"{cell_m:.3g}"))

    def read_inputs(self, run: Run, kinds: GeometryTypes) -> tuple[Parts, BuildContext, Cells]:
        """Returns the input's parts in the DEM's CRS and longitudes, a context and the cells."""
        transforms = run.context.transformContext()
        context = BuildContext(self.ground.crs, self._gridded(), transforms)
        parts = self.read_parts(run, kinds, context)
        self.fit_ground(run, parts, context)
        self.terrain, self.dem_name = self._gridded(), self._gridded().name
        if self.terrain.crs != context.crs:  # The parts lie clear of all 3D Tiles and point clouds.
            context = BuildContext(self.terrain.crs, self.terrain, transforms)
            parts = self.read_parts(run, kinds, context)
        if self.terrain.crs.isGeographic() and len(parts):
            if isinstance(self.terrain, RasterTerrain) and self.terrain.wraps():
                self.terrain = context.terrain = self._with_seam_away_from(parts, self.terrain)
            parts = parts.with_geometries(map(self.near_terrain, parts.geometries))
        return parts, context, Cells(self.terrain, run.check_canceled)

    def _gridded(self) -> GriddedTerrain:
        """Returns the ground, or raises EffectError if it is only flat."""
        if not isinstance(self.ground, GriddedTerrain):
            text = tr("DEM: no elevation is given, and the project has no terrain here.")
            raise EffectError(f"{text} {FLAT_GROUND_CURE}")
        return self.ground

    def _with_seam_away_from(self, parts: Parts, dem: RasterTerrain) -> RasterTerrain:
        """Returns a DEM that circles the globe, with its seam moved if parts lie near it."""
        longitudes = parts.geometries.boxes()[:, [0, 2]]
        wide = parts.where(np.ptp(longitudes, axis=1) > 180).geometries
        if any(moved_near(shape, 180).boundingBox().width() > 180 for shape in wide):
            return dem  # A shape is truly that wide, and does not just cross the antimeridian.
        away_deg = np.abs(longitudes + dem.wrap_offset_deg(longitudes) - dem.middle_x())
        is_near = away_deg.max() > 180 - _NEAR_THE_SEAM_DEG
        return dem.centred_on(middle_of(longitudes)) if is_near else dem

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
                fallback = self._from_effect.fallbacks.get(keyword(parameter), parameter.default)
                reader.fixed[parameter] = parameter.checked(fallback)
            else:
                reader.fixed[parameter] = self.value(run, parameter)
        check_overrides(reader.overrides, source.fields(), source.sourceName())
        reader.units = self._units_of_fields(run, reader.overrides)
        reader.linked, reader.folder = self._linked, self._folder
        return reader.read(context)

    def _units_of_fields(
        self, run: Run, overrides: Mapping[Parameter, QgsProperty]
    ) -> dict[str, str]:
        """Returns the units that fields such as range_km state, by parameter, and logs them."""
        units = {}
        for parameter, override in overrides.items():
            expression = QgsExpression(override.asExpression())
            own = self._from_effect.values.get(keyword(parameter))
            if isinstance(own, QgsProperty) and own.asExpression() == override.asExpression():
                units[parameter.name] = self._from_effect.units[keyword(parameter)]
            elif expression.isField():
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

    def report_if_cut_off(self, run: Run, reached: Array) -> None:
        """Warns if a finished result touches its window's edge, where the tiles read end."""
        rim = (reached[0], reached[-1], reached[:, 0], reached[:, -1])
        if self.terrain.is_cut_out and any(side.any() for side in rim):
            text = tr(
                "The result reaches the edge of the part of “{layer}” that was read. Set larger "
                "cells of tiles to read more of it."
            )
            run.feedback.pushWarning(text.format(layer=self.dem_name))

    def report_problems(self, run: Run, context: BuildContext) -> None:
        """Logs the problems of single features as warnings."""
        name = run.required("Source", "INPUT").sourceName()
        for problem in context.problems.messages():
            run.feedback.pushWarning(f"{name}: {problem}")
