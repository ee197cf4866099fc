"""Implements effects3d:flood, which maps the depth of a flood at a level or a stage."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsFeature,
    QgsGeometry,
    QgsMapLayer,
    QgsProcessingParameterDateTime,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterRasterDestination,
    QgsProcessingUtils,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QColor

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts
from ..effects.water import flood_parameters as settings
from ..effects.water.flood_colors import DEPTH_COLORS
from ..geo.features import ANY_GEOMETRY, feature_parts
from ..geo.frames import LocalFrames, mean_scale
from ..geo.terrain import water_surface
from ..geo.tiles import TILE, TileStore, overlap, tile_span
from ..messages import EffectError, FeatureProblems, tr
from ..sources.rasters import Raster
from ..sources.tables import table_snapshot
from ..sources.times import read_seconds, utc
from . import styles
from .algorithm import Run
from .effect_inputs import EffectInputs
from .fields import fields_of
from .ground_inputs import log_heights
from .limits import too_many_cells
from .rasters import RasterFile, RasterOutput
from .tables import table_output
from .terrain_algorithm import GROUND_CELL, TerrainAlgorithm, keyword

if TYPE_CHECKING:
    from ..effects.water.river_stages import RiverFlood
    from ..geo.flooding import FloodLevels, Surface

_LEVEL = replace(
    settings.LEVEL,
    help=tr("In the elevation's datum. With a water surface or a series, it is added to that."),
    automatic=tr("Not set"),
)
_REACH = replace(settings.REACH, default=None, automatic=tr("No limit"))
_MOST_CELLS = 150_000_000
_REACH_M, _REACH_IN_TOWN_M, _REACH_CELLS = 20_000.0, 1500.0, 3000  # Tiles are read this far.
_FIRST_MARGIN = 256
_STEPS_TO_HALFWAY = 100
_STORE_BYTES = 512 * 2**20
_DEPTH_LABELS = ("≤ 0.3 m", "≤ 1 m", "≤ 2 m", "≤ 4 m", "> 4 m")
_DEPTHS = tuple(zip((0.3, 1, 2, 4, float("inf")), DEPTH_COLORS, _DEPTH_LABELS))
_FIRST_WETTINGS = tuple(zip((0.5, 1, 2, 4, 8), reversed(DEPTH_COLORS)))


def _step_counter(progress: Callable[[float], None]) -> Callable[[], None]:
    """Returns a function that moves the progress on each time that it is called.

    A fill does not know its size beforehand, so the steps shrink and never reach the end.
    """
    steps = itertools.count(1)
    return lambda: progress(1 - _STEPS_TO_HALFWAY / (_STEPS_TO_HALFWAY + next(steps)))


class Flood(TerrainAlgorithm):
    NAME = "flood"
    TITLE = tr("Flood")
    ICON = "flood"
    HELP = tr(
        "Fills all ground that lies below the water and is connected to a source, and maps the "
        "depth in metres. Dry ground is nodata. With a level, the water is flat. With a stage or "
        "gauges, it falls with the river lines.\n"
        "This maps terrain, and is no hydraulic model: it knows nothing of volume, time, friction "
        "or culverts. Water passes between cells that share a side. Voids stop it, except inside a "
        "source. Where floods of different levels meet, the deeper counts."
    )
    EFFECTS = ("flood",)
    GROUP, GROUP_ID = tr("Water"), "water"

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        anything = Qgis.ProcessingSourceType.VectorAnyGeometry
        self.add_inputs(tr("Sources"), anything)
        self.add_value(_LEVEL)
        self.add_value(settings.STAGE)
        self.add_value(settings.RISE)
        self.add_value(_REACH, advanced=True)
        surface_help = tr(
            "Water heights, such as a model's. With no unit of its own, it has the elevation's."
        )
        self.add_layer_link(replace(settings.SURFACE, help=surface_help), "SURFACE")
        for link in (settings.DRAINAGE, settings.GAUGES, settings.SERIES):
            self.add_layer_link(link, keyword(link), advanced=True)
        for each in (settings.SERIES_FILE, *settings.SERIES_FIELDS, *settings.GAUGE_SETTINGS):
            self.add_setting(each)
        self.add_value(settings.SERIES_GAUGE, advanced=True)
        self.add(
            QgsProcessingParameterDateTime("TIME", tr("Time"), optional=True),
            tr("The moment of a series, in UTC. Without one, each gauge's highest reading counts."),
            advanced=True,
        )
        self.add(
            QgsProcessingParameterFeatureSource(
                "ASSETS", tr("Buildings or roads"), [anything], optional=True
            ),
            tr("Features to find the exposure of."),
        )
        self.add(
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Flood depth")), tr("Metres.")
        )
        self.add_extra_output(
            QgsProcessingParameterRasterDestination,
            "FIRST_WET",
            tr("First wetting"),
            tr("The stage or the level at which each cell first gets wet."),
        )
        sink = QgsProcessingParameterFeatureSink
        self.add_extra_output(
            sink, "EXTENT", tr("Flood extent"), tr("The flooded ground as polygons.")
        )
        self.add(
            sink("EXPOSURE", tr("Exposure"), optional=True),
            tr("Each feature, with its greatest depth and the level that first wets it."),
        )

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        if hasattr(layer, "parameters") and layer.parameters().get("results"):
            text = tr("EFFECT: “{layer}” shows a model's results, which hold its depths already.")
            raise EffectError(text.format(layer=layer.name()))
        inputs = super().inputs_of(layer)
        if inputs.values["SURFACE"]:  # In the effect, it replaces the level.
            inputs.values["LEVEL"] = inputs.values["STAGE"] = None
        return inputs

    def implied_inputs(self, run: Run) -> dict[str, Any]:
        if not run.has("HAND") or run.has("INPUT") or run.has("EFFECT"):
            return super().implied_inputs(run)
        # The raster needs no source, so one point in its middle stands in.
        raster, middle = run.required("RasterLayer", "HAND"), QgsFeature()
        middle.setGeometry(QgsGeometry.fromPointXY(raster.extent().center()))
        source = self.stand_in_input(raster.name(), raster.crs())
        source.dataProvider().addFeature(middle)
        return {"INPUT": source, **({} if run.has("DEM") else {"DEM": raster})}

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._raster, self._span = None, None
        if run.has("TIME"):
            moment = utc(read_seconds(run.parameters["TIME"]))
            self._span = QgsDateTimeRange(moment, moment)
        if run.has("SURFACE"):
            raster = Raster.of(run.required("RasterLayer", "SURFACE"), self._span)
            self._raster = water_surface(raster, self.ground)
            log_heights(run, "SURFACE", self._raster)
        for link, kind in ((settings.DRAINAGE, "RasterLayer"), (settings.GAUGES, "VectorLayer")):
            if run.has(keyword(link)):
                layer = run.required(kind, keyword(link))
                self._linked[link.name] = link.own_reader(layer, {}, None)
        if run.has("SERIES"):
            table = table_snapshot(run.required("VectorLayer", "SERIES"))
            self._linked["series"] = lambda _: table()

    def reach_m(self, run: Run, parts: Parts) -> float | Array:
        """Returns the reach or else a generous guess, as a flood's size is not known beforehand."""
        cell_m = self.value(run, GROUND_CELL)
        guess_m = _REACH_IN_TOWN_M if self.ground.has_buildings else _REACH_M
        return np.nan_to_num(parts["reach_m"], nan=_REACH_CELLS * cell_m if cell_m else guess_m)

    def compute(self, run: Run) -> None:
        from ..effects.water.river_stages import is_river_flood

        parts, context, cells = self.read_inputs(run, ANY_GEOMETRY)
        context.span = self._span
        self._surface: Surface | None = None
        self._river: RiverFlood | None = None
        if self._raster is None and is_river_flood(parts):
            parts, levels_m = self._at_stages(parts, context)
        else:
            parts, levels_m = self._at_levels(run, parts, context)

        output = RasterOutput(run, "OUTPUT", [tr("Flood depth")], styles.classed(_DEPTHS), unit="m")
        depths = TileStore(cells.shape, [np.nan], _STORE_BYTES)
        distinct_m = np.unique(levels_m).tolist()
        steps_pct = np.linspace(0, 70, len(distinct_m) + 1).tolist()
        for index, level_m in enumerate(distinct_m):
            progress = run.progress_between(*steps_pct[index : index + 2])
            sources = parts.where(levels_m == level_m)
            self._fill(run, context, sources, level_m, depths, _step_counter(progress))
            progress(1)
        for key in depths.used():
            run.check_canceled()
            output.write(key, depths.tile(key)[0])
        if run.has("EXTENT"):
            self._write_polygons(run, depths)
        if run.has("FIRST_WET"):
            self._write_first_wetting(run, context, parts)
        if run.has("ASSETS") and run.has("EXPOSURE"):
            self._write_exposure(run, context, parts, depths)
        self.report_problems(run, context)

    def _at_stages(self, parts: Parts, context: BuildContext) -> tuple[Parts, Array]:
        """Returns the rivers, which all flood together up to the highest stage."""
        from ..effects.water.river_stages import river_flood

        self._river = river_flood(parts, self.terrain, context)
        return parts, np.full(len(parts), self._river.stage_m)

    def _at_levels(self, run: Run, parts: Parts, context: BuildContext) -> tuple[Parts, Array]:
        """Returns the sources that can flood, and their levels."""
        from ..effects.water.series import source_levels

        parts = self.on_terrain(run, parts, context)
        if self._raster is not None:
            crs = self._raster.crs
            way = QgsCoordinateTransform(context.crs, crs, context.transform_context)
            self._surface, levels_m = (self._raster, way), np.nan_to_num(parts["level_m"])
        else:
            parts, levels_m = source_levels(parts, context)
        if run.has("EFFECT"):
            levels_m = levels_m.copy()
            for feature_id in np.unique(parts.ids[np.isnan(levels_m)]):
                own = parts.ids == feature_id
                levels_m[own] = self._ground_m(parts.where(own), run) + settings.AUTOMATIC_DEPTH_M
        elif not run.has("LEVEL") and np.isnan(levels_m).any():
            raise EffectError(tr("LEVEL: give a level, a stage or a water surface."))
        problem = tr("Left out: it has no level.")
        parts, levels_m = context.keep(np.isfinite(levels_m), problem, parts, levels_m)
        if not len(parts):
            self.on_terrain(run, parts, context)  # It raises the error for no usable source.
        return parts, levels_m + parts["rise_m"]

    def _ground_m(self, sources: Parts, run: Run) -> float:
        from ..geo.flooding import source_height_m

        rows, columns = self.window_around(sources.geometries, 0)
        heights_m = self.terrain.max_pooled(rows, columns, 1, run.check_canceled)
        return source_height_m(sources.geometries, self.terrain.grid(heights_m, rows, columns))

    def _window(
        self, sources: Parts, margin: int, context: BuildContext, also: QgsRectangle | None = None
    ) -> list[range]:
        """Returns the cells around the sources and `also`, as far as the sources' reach."""
        if "hand" in sources.linked:
            margin = max(self.terrain.shape)
        window = self.window_around(sources.geometries, margin, also)
        if np.isnan(sources["reach_m"]).any():
            return window
        in_reach = context.grown(sources.bounds(), sources["reach_m"].max())
        return list(map(overlap, window, self.terrain.cells_over(in_reach)))

    def _widest_window(
        self, sources: Parts, context: BuildContext, also: QgsRectangle | None = None
    ) -> list[range]:
        """Returns all cells in reach or, if those are too many, the ones nearby."""
        window = self._window(sources, max(self.terrain.shape), context, also)
        if len(window[0]) * len(window[1]) > _MOST_CELLS // 4:
            window = self._window(sources, 4 * _FIRST_MARGIN, context, also)
        return window

    def _flood_levels(
        self, run: Run, window: list[range], sources: Parts, on_step: Callable[[], None]
    ) -> FloodLevels:
        """Returns the level that first wets each cell. Refuses a window that is too large."""
        from ..geo.flooding import flood_levels

        cells = len(window[0]) * len(window[1])
        if cells > _MOST_CELLS:
            frames = LocalFrames(self.terrain.crs, run.context.transformContext())
            unit_m = mean_scale(frames.jacobians(sources.centres()[:1]))[0]
            cell_m = float(unit_m * np.sqrt(np.prod(self.terrain.cell)))
            raise too_many_cells(cells, _MOST_CELLS, cell_m, self.dem_name, tr("Or clip it."))
        if self._river is not None:
            return self._river.levels(window, on_step)
        return flood_levels(self.terrain, window, sources.geometries, self._surface, on_step)

    def _fill(
        self,
        run: Run,
        context: BuildContext,
        sources: Parts,
        level_m: float,
        depths: TileStore,
        on_step: Callable[[], None],
    ) -> None:
        """Adds one level's flood to `depths`.

        The window widens until the water stays inside, so the cost follows the flood's size.
        """
        from ..geo.flooding import touched_cells

        margin = _FIRST_MARGIN
        while True:
            window = self._window(sources, margin, context)
            found = self._flood_levels(run, window, sources, on_step)
            wet = found.first_wet.heights_m < np.float32(level_m)
            margin *= 3
            if not self.touches_window(window, wet):
                break
            if window == self._window(sources, margin, context):
                run.feedback.pushInfo(tr("The flood stops at its reach."))
                break
        self.report_if_cut_off(run, wet)
        if self._river is None:
            dry = [not wet[touched_cells(each, found.ground)].any() for each in sources.geometries]
            problem = tr("Dry: the level lies below the ground at the source.")
            context.report(problem, sources.ids[dry])
        depth_m = np.where(wet, np.float32(level_m) - found.ground.heights_m, np.float32(np.nan))
        for key, in_tile, in_block in depths.pieces(*window):
            if wet[in_block].any():
                deepest_m = depths.tile(key, to_change=True)[0][in_tile]
                np.fmax(deepest_m, depth_m[in_block], out=deepest_m)

    def _write_first_wetting(self, run: Run, context: BuildContext, sources: Parts) -> None:
        window = self._widest_window(sources, context)
        on_step = _step_counter(run.progress_between(85, 85))
        levels_m = self._flood_levels(run, window, sources, on_step).first_wet.heights_m
        levels_m[~np.isfinite(levels_m)] = np.nan
        lowest_m = float(np.nanmin(levels_m, initial=np.inf)) if self._river is None else 0.0
        classes = [(lowest_m + rise_m, color) for rise_m, color in _FIRST_WETTINGS]
        styler = styles.classed(
            tuple((top_m, color, f"≤ {top_m:.4g} m") for top_m, color in classes)
        )
        output = RasterOutput(run, "FIRST_WET", [tr("First wetting")], styler, unit="m")
        tiles = TileStore(self.terrain.shape, [np.nan], _STORE_BYTES)
        for key, in_tile, in_block in tiles.pieces(*window):
            run.check_canceled()
            tile = np.full((TILE, TILE), np.nan, np.float32)
            tile[in_tile] = levels_m[in_block]
            output.write(key, tile)

    def _write_polygons(self, run: Run, depths: TileStore) -> None:
        """Traces the flooded cells into the EXTENT output."""
        styler = styles.filled(QColor(_DEPTHS[2][1]))
        add_row = table_output(
            run, "EXTENT", fields_of(area_km2=float), Qgis.WkbType.Polygon, self.terrain.crs, styler
        )
        if not depths.used():
            return
        window = [
            overlap(
                range(tile_span(min(indices)).start, tile_span(max(indices)).stop), range(count)
            )
            for indices, count in zip(zip(*depths.used()), self.terrain.shape)
        ]
        mask = RasterFile(self.terrain, window, [""], whole_numbers=True)
        try:
            for key in depths.used():
                mask.write(key, np.where(np.isnan(depths.tile(key)[0]), np.nan, 0))
            for _, polygon, area_km2 in mask.regions(run.progress_between(70, 85), run):
                add_row([area_km2], polygon)
        finally:
            mask.discard()

    def _extent_of(self, assets: Any, to_terrain: QgsCoordinateTransform) -> QgsRectangle | None:
        """Returns the assets' extent in the DEM's CRS and longitudes, or None if empty."""
        if not assets.featureCount():
            return None
        extent = to_terrain.transformBoundingBox(assets.sourceExtent())
        shapes: Iterable[QgsGeometry] = [QgsGeometry.fromRect(extent)]
        if self.terrain.crs.isGeographic() and extent.width() > 180:  # They may straddle 180°.
            shapes = (
                part
                for feature in assets.getFeatures()
                for part in feature_parts(feature, ANY_GEOMETRY, to_terrain, FeatureProblems())
            )
        extent = QgsRectangle()
        for shape in shapes:
            extent.combineExtentWith(self.near_terrain(shape).boundingBox())
        return None if extent.isNull() else extent

    def _write_exposure(
        self, run: Run, context: BuildContext, sources: Parts, depths: TileStore
    ) -> None:
        """Writes each asset with its greatest depth and the level that first wets it."""
        from ..geo.flooding import touched_cells

        assets = run.source("ASSETS")
        to_terrain = QgsCoordinateTransform(
            assets.sourceCrs(), context.crs, context.transform_context
        )
        window = self._widest_window(sources, context, self._extent_of(assets, to_terrain))
        first_wet = self._flood_levels(
            run, window, sources, _step_counter(run.progress_between(85, 92))
        ).first_wet
        depth_m = np.zeros(first_wet.heights_m.shape, np.float32)
        for key, in_tile, in_block in depths.pieces(*window):
            depth_m[in_block] = np.nan_to_num(depths.tile(key)[0][in_tile])

        fields = QgsProcessingUtils.combineFields(
            assets.fields(), fields_of(depth_m=float, first_wet_m=float)
        )
        styler = styles.graduated(
            fields[len(assets.fields())].name(), ((0, "#b8bcc2", tr("Dry")), *_DEPTHS)
        )
        add_row = table_output(
            run, "EXPOSURE", fields, assets.wkbType(), assets.sourceCrs(), styler
        )
        progress = run.progress_between(92, 100)
        for done, feature in enumerate(assets.getFeatures()):
            progress(done / max(assets.featureCount(), 1))
            touched = [
                touched_cells(part, first_wet)
                for part in feature_parts(feature, ANY_GEOMETRY, to_terrain, context.problems)
            ]
            levels_m = np.concatenate([[], *(first_wet.heights_m[at] for at in touched)])
            deepest_m = max(
                (float(depth_m[at].max()) for at in touched if len(at[0])), default=None
            )
            levels_m = levels_m[np.isfinite(levels_m)]
            first_m = float(levels_m.min()) if len(levels_m) else None
            add_row([*feature.attributes(), deepest_m, first_m], feature.geometry())
