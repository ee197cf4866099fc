"""Implements effects3d:flood, which maps the depth of a level flood."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingUtils,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QColor

from ..core.context import BuildContext
from ..core.parameters import Number
from ..core.parts import Parts
from ..geo.cells import Cells
from ..geo.features import ANY_GEOMETRY, feature_parts
from ..geo.frames import LocalFrames, mean_scale
from ..geo.terrain import water_surface
from ..geo.tiles import TileStore, overlap, tile_span
from ..messages import EffectError, FeatureProblems, tr
from ..sources.rasters import Raster
from . import styles
from .algorithm import Run
from .fields import fields_of
from .ground_inputs import log_heights
from .limits import too_many_cells
from .rasters import RasterFile, RasterOutput
from .tables import table_output
from .terrain_algorithm import GROUND_CELL, TerrainAlgorithm

if TYPE_CHECKING:
    from ..geo.flooding import FloodLevels, Surface

_LEVEL = Number(
    "level_m", tr("Level"),
    tr("In the elevation's datum. With a water surface, it is added to that."),
    None, -11_000, 9000, "m", automatic=tr("Not set"),
)  # fmt: skip
_MOST_CELLS = 150_000_000
_REACH_M, _REACH_IN_TOWN_M, _REACH_CELLS = 20_000.0, 1500.0, 3000  # Tiles are read this far.
_FIRST_MARGIN = 256
_STEPS_TO_HALFWAY = 100
_STORE_BYTES = 512 * 2**20
_DEPTHS = (
    (0.3, "#cfe8f3", "≤ 0.3 m"),
    (1, "#8cc5e3", "≤ 1 m"),
    (2, "#4a9bd1", "≤ 2 m"),
    (4, "#2068ae", "≤ 4 m"),
    (float("inf"), "#0b2f6b", "> 4 m"),
)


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
        "Fills all ground that lies below the level and is connected to a source, and maps the "
        "depth in metres. Dry ground is nodata.\n"
        "This is a level fill and not a hydraulic model: it knows nothing of volume, time, "
        "friction or culverts. Water passes between cells that share a side. Voids stop it, except "
        "inside a source. Where floods of different levels meet, the deeper counts."
    )
    GROUP, GROUP_ID = tr("Water"), "water"

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        anything = Qgis.ProcessingSourceType.VectorAnyGeometry
        self.add_inputs(tr("Sources"), anything)
        self.add_value(_LEVEL)
        self.add(
            QgsProcessingParameterRasterLayer("SURFACE", tr("Water surface"), optional=True),
            tr(
                "Water heights, such as a model's. With no unit of its own, it has the elevation's."
            ),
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
        sink = QgsProcessingParameterFeatureSink
        self.add_extra_output(
            sink, "EXTENT", tr("Flood extent"), tr("The flooded ground as polygons.")
        )
        self.add(
            sink("EXPOSURE", tr("Exposure"), optional=True),
            tr("Each feature, with its greatest depth and the level that first wets it."),
        )

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._raster = None
        if run.has("SURFACE"):
            raster = Raster.of(run.required("RasterLayer", "SURFACE"))
            self._raster = water_surface(raster, self.ground)
            log_heights(run, "SURFACE", self._raster)

    def reach_m(self, run: Run, parts: Parts) -> float:
        """Returns a generous guess, as a flood's size is not known before it is computed."""
        cell_m = self.value(run, GROUND_CELL)
        if cell_m is not None:
            return float(_REACH_CELLS * cell_m)
        return _REACH_IN_TOWN_M if self.ground.has_buildings else _REACH_M

    def compute(self, run: Run) -> None:
        if self._raster is None and not run.has("LEVEL"):
            raise EffectError(tr("LEVEL: give a level, or a water surface."))
        parts, context, cells = self.read_inputs(run, ANY_GEOMETRY)
        self._surface: Surface | None = None
        levels_m = parts["level_m"]
        if self._raster is not None:
            self._surface = (
                self._raster,
                QgsCoordinateTransform(context.crs, self._raster.crs, context.transform_context),
            )
            levels_m = np.nan_to_num(levels_m)
        parts = parts.with_values(level_m=levels_m)
        parts, _ = context.keep(
            np.isfinite(levels_m), tr("Left out: it has no level."), parts, levels_m
        )
        parts = self.on_terrain(run, parts, context)
        levels_m = parts["level_m"]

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
        if run.has("ASSETS") and run.has("EXPOSURE"):
            self._write_exposure(run, context, parts, depths, cells)
        self.report_problems(run, context)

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
            window = rows, columns = self.window_around(sources.geometries, margin)
            found = self._flood_levels(run, window, sources, on_step)
            wet = found.first_wet.heights_m < np.float32(level_m)
            if not self.touches_window(window, wet):
                break
            margin *= 3
        self.report_if_cut_off(run, wet)
        dry = [not wet[touched_cells(shape, found.ground)].any() for shape in sources.geometries]
        context.report(tr("Dry: the level lies below the ground at the source."), sources.ids[dry])
        depth_m = np.where(wet, np.float32(level_m) - found.ground.heights_m, np.float32(np.nan))
        for key, in_tile, in_block in depths.pieces(rows, columns):
            if wet[in_block].any():
                deepest_m = depths.tile(key, to_change=True)[0][in_tile]
                np.fmax(deepest_m, depth_m[in_block], out=deepest_m)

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
        self, run: Run, context: BuildContext, sources: Parts, depths: TileStore, cells: Cells
    ) -> None:
        """Writes each asset with its greatest depth and the level that first wets it."""
        from ..geo.flooding import touched_cells

        assets = run.source("ASSETS")
        to_terrain = QgsCoordinateTransform(
            assets.sourceCrs(), context.crs, context.transform_context
        )
        extent = self._extent_of(assets, to_terrain)
        window = self.window_around(sources.geometries, max(cells.shape), extent)
        if len(window[0]) * len(window[1]) > _MOST_CELLS // 4:
            window = self.window_around(sources.geometries, 4 * _FIRST_MARGIN, extent)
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
