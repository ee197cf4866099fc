"""Implements effects3d:cameracoverage, which maps the pixel density of cameras."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterRasterDestination,
    QgsProcessingUtils,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QColor

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parameters import Number
from ..core.parts import Parts
from ..effects.camera import BAND_COLORS, band_label
from ..effects.camera.optics import band_colors, reach_m
from ..effects.camera.parameters import BANDS, FACE, LENS, POSE
from ..effects.radar.palettes import OVERLAP_CLASSES
from ..geo.features import feature_parts
from ..geo.grid import Grid
from ..geo.sampling import resampled
from ..geo.tiles import TILE, Key, tile_span
from ..messages import EffectError, FeatureProblems, tr
from . import styles
from .algorithm import Run, Styler
from .camera_grid import ResultGrid, clusters, working_crs
from .fields import fields_of
from .rasters import RasterFile
from .sparse_rasters import SparseOutput
from .tables import table_output
from .terrain_algorithm import TerrainAlgorithm

if TYPE_CHECKING:
    from ..coverage.camera import Camera

_CELL = Number("cell_m", tr("Cell size"), tr("Of the results."), 0.5, 0.02, 1000, "m")
_POLYGONS = (Qgis.GeometryType.Polygon,)
_SHARES = ((25, "#e8703a"), (50, "#f4c95d"), (75, "#a8cf72"), (100, "#2f9e5b"))


class CameraCoverage(TerrainAlgorithm):
    NAME = "cameracoverage"
    TITLE = tr("Camera coverage")
    ICON = "camera"
    EFFECTS = ("camera",)
    HELP = tr(
        "Maps the best pixel density that any camera gives to a face, in pixels a metre. It is 0 "
        "where no camera reaches the lowest band, and nodata inside buildings and far from any "
        "camera or zone.\n"
        "Without an elevation, the ground is the project's terrain, as in the camera effect. A "
        "sweeping camera counts wherever it can turn to, though it sees only part of that at a "
        "time."
    )
    GROUP, GROUP_ID = tr("Cameras"), "cameras"

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_inputs(tr("Cameras"), Qgis.ProcessingSourceType.VectorPoint)
        self.add_obstacles()
        for parameter in (*POSE, *LENS):
            self.add_value(
                parameter, advanced=parameter.name in ("roll_deg", "pan_deg", "wall_m", "range_m")
            )
        for setting in (BANDS, FACE, _CELL):
            self.add_value(setting, per_feature=False)
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterFeatureSource("ZONES", tr("Zones"), polygons, optional=True),
            tr("The areas that should be covered."),
        )
        raster, sink = QgsProcessingParameterRasterDestination, QgsProcessingParameterFeatureSink
        self.add(raster("OUTPUT", tr("Best pixel density")), tr("Pixels a metre."))
        self.add_extra_output(
            raster, "OVERLAP", tr("Overlap count"), tr("The cameras that reach the lowest band.")
        )
        self.add_extra_output(
            sink,
            "BLIND",
            tr("Blind areas"),
            tr("In the zones or, without any, within the cameras' reach."),
        )
        self.add(
            sink("COVERED", tr("Zone coverage"), optional=True),
            tr("Each zone's area outside buildings, and the share in each band or better."),
        )

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._crs = working_crs(run.source("INPUT"))

    def reach_m(self, run: Run, parts: Parts) -> Array:
        return np.asarray(reach_m(parts.values, self._bands[0]))

    def compute(self, run: Run) -> None:
        from ..geo.flooding import touched_cells

        context = BuildContext(self._crs, self.ground, run.context.transformContext())
        self._bands, self._face_m = sorted(self.value(run, BANDS)), self.value(run, FACE)
        cameras, zones = self._cameras(run, context), self._shapes(run, context, "ZONES")
        reaches = [
            context.grown(QgsRectangle(*c.eye[:2], *c.eye[:2]), c.skyline.reach_m) for c in cameras
        ]
        zone_boxes = [shape.boundingBox() for _, shape in zones]
        cells = self._grid(run, context, reaches, zone_boxes)
        cameras_by_tile, zones_by_tile = (
            cells.by_tile(zip(reaches, cameras)),
            cells.by_tile(zip(zone_boxes, zones)),
        )
        keys = {*cameras_by_tile, *zones_by_tile}
        cells.check_tile_count(len(keys))
        buildings_by_tile = cells.by_tile(
            (shape.boundingBox(), shape) for _, shape in self._shapes(run, context, "BUILDINGS")
        )

        best = SparseOutput(run, "OUTPUT", tr("Pixels a metre"), self._band_styler(), cells)
        overlap = None
        if run.has("OVERLAP"):
            by_count = styles.classed(((0, "#00000000", "0"), *OVERLAP_CLASSES))
            overlap = SparseOutput(run, "OVERLAP", tr("Cameras"), by_count, cells, True)
        # The blind cells are traced cluster by cluster, as tracing reads every cell of a file.
        blind: list[RasterFile] = []
        areas_m2 = {feature_id: np.zeros(len(self._bands) + 1) for feature_id, _ in zones}
        progress, done = run.progress_between(20, 85), itertools.count()
        try:
            for cluster in clusters(keys):
                if run.has("BLIND"):
                    blind.append(RasterFile(cells, cells.window_of(cluster), [""], True))
                for key in cluster:
                    progress(next(done) / len(keys))
                    ground = _ground(cells, key, context)
                    density, count, near = self._tile(
                        cells, key, ground, cameras_by_tile.get(key, [])
                    )
                    for building in buildings_by_tile.get(key, []):
                        density[touched_cells(building, ground)] = np.nan
                    zone_cells = [
                        (i, touched_cells(zone, ground)) for i, zone in zones_by_tile.get(key, [])
                    ]
                    in_zones = self._add_zone_areas(areas_m2, zone_cells, density, ground, context)
                    best.write(key, density)
                    if overlap is not None:
                        overlap.write(key, np.where(np.isnan(density), np.nan, count))
                    if blind:
                        wanted = in_zones if zones else near
                        blind[-1].write(key, np.where(wanted & (density == 0), 1, np.nan))
            if blind:
                self._write_polygons(run, blind)
        finally:
            for mask in blind:
                mask.discard()
        if run.has("ZONES") and run.has("COVERED"):
            self._write_zone_table(run, areas_m2)
        self.report_problems(run, context)
        for output in (best, overlap):
            if output is not None:
                output.finish()

    def _cameras(self, run: Run, context: BuildContext) -> list[Camera]:
        """Returns the mounted cameras. Raises EffectError if none is usable."""
        from ..effects.camera.mounting import aim_cameras, mount_cameras

        parts = self.read_parts(run, (Qgis.GeometryType.Point,), context)
        self.fit_ground(run, parts, context)
        parts = aim_cameras(parts, context)
        cameras = mount_cameras(parts.where(parts["known"]), context, self._bands[0])
        if not cameras:
            self.report_problems(run, context)
            raise EffectError(tr("No camera has a usable position and heading."))
        return cameras

    def _grid(
        self,
        run: Run,
        context: BuildContext,
        reaches: Sequence[QgsRectangle],
        zones: Sequence[QgsRectangle],
    ) -> ResultGrid:
        """Returns the results' grid, whose cells have their true size at the median camera."""
        whole = QgsRectangle(reaches[0])
        for box in (*reaches, *zones):
            whole.combineExtentWith(box)
        median = sorted(reaches, key=QgsRectangle.yMinimum)[len(reaches) // 2].center()
        cell_m = self.value(run, _CELL)
        return ResultGrid(whole, cell_m * context.units_per_metre(median).mean(), cell_m, self._crs)

    def _add_zone_areas(
        self,
        areas_m2: Mapping[int, Array],
        zones: Sequence[tuple[int, tuple[Array, Array]]],
        density: Array,
        ground: Grid,
        context: BuildContext,
    ) -> Array:
        """Adds a tile to each zone's open area and its area by band. Returns the zones' cells."""
        in_zones = np.zeros(density.shape, bool)
        for feature_id, inside in zones:
            in_zones[inside] = True
            to_metres = context.frames.jacobians(np.array([[ground.west, ground.north]]))[0]
            cell_m2 = abs(np.linalg.det(to_metres)) * ground.cell_x * ground.cell_y
            counts = (density[inside][:, None] >= (0, *self._bands)).sum(axis=0)
            areas_m2[feature_id][:] += counts * cell_m2
        return in_zones

    def _write_polygons(self, run: Run, masks: Sequence[RasterFile]) -> None:
        """Traces the masks of blind cells into the BLIND output."""
        styler = styles.filled(QColor("#e5323c"))
        fields = fields_of(area_m2=float)
        add_row = table_output(run, "BLIND", fields, Qgis.WkbType.Polygon, self._crs, styler)
        steps_pct = np.linspace(85, 100, len(masks) + 1).tolist()
        for mask, start_pct, end_pct in zip(masks, steps_pct, steps_pct[1:]):
            for _, polygon, area_km2 in mask.regions(run.progress_between(start_pct, end_pct), run):
                add_row([1e6 * area_km2], polygon)

    def _shapes(self, run: Run, context: BuildContext, name: str) -> list[tuple[int, QgsGeometry]]:
        """Returns a parameter's polygons in the working CRS, each with its feature id."""
        if not run.has(name):
            return []
        source = run.source(name)
        to_map = QgsCoordinateTransform(source.sourceCrs(), context.crs, context.transform_context)
        # The problems of buildings are reported when they are read as obstacles.
        problems = FeatureProblems() if name == "BUILDINGS" else context.problems
        return [
            (f.id(), part)
            for f in source.getFeatures()
            for part in feature_parts(f, _POLYGONS, to_map, problems)
        ]

    def _tile(
        self, cells: ResultGrid, key: Key, ground: Grid, cameras: Sequence[Camera]
    ) -> tuple[Array, Array, Array]:
        """Returns a tile's best density, its overlap count, and the cells within reach."""
        x, y = cells.centres(*(np.array(tile_span(index)) for index in key))
        density, count = np.where(np.isnan(ground.heights_m), np.nan, 0), np.zeros((TILE, TILE))
        near, faces_m = np.zeros((TILE, TILE), bool), ground.heights_m + self._face_m
        for camera in cameras:
            reach = camera.skyline.reach_m * np.linalg.norm(np.linalg.inv(camera.to_metres), axis=1)
            rows, columns = (
                np.flatnonzero(np.abs(axis - camera.eye[i]) <= reach[i])
                for i, axis in ((1, y), (0, x))
            )
            block = np.ix_(rows, columns)
            along_x, along_y = (1, 1j) @ camera.to_metres
            offsets_m = (x[columns] - camera.eye[0]) * along_x + (
                y[rows, None] - camera.eye[1]
            ) * along_y
            given = camera.density_px_m(offsets_m, faces_m[block] - camera.eye[2])
            given[given < self._bands[0]] = 0
            density[block] = np.maximum(density[block], given)
            count[block] += given > 0
            near[block] |= np.abs(offsets_m) <= camera.skyline.reach_m
        return density, count, near

    def _band_styler(self) -> Styler:
        limits, colors = (*self._bands[1:], math.inf), band_colors(BAND_COLORS, len(self._bands))
        classes = zip(limits, colors, map(band_label, self._bands))
        return styles.classed(((0, "#00000000", tr("Not covered")), *classes))

    def _write_zone_table(self, run: Run, areas_m2: Mapping[int, Array]) -> None:
        """Writes each zone with its open area and its share in each band."""
        zones = run.source("ZONES")
        names = [f"pct_{band:g}".replace(".", "_") for band in self._bands]
        fields = QgsProcessingUtils.combineFields(
            zones.fields(), fields_of(open_m2=float, **dict.fromkeys(names, float))
        )
        classes = tuple((limit, color, f"≤ {limit}%") for limit, color in _SHARES)
        styler = styles.graduated(
            fields[len(zones.fields()) + 1].name(), ((0, "#b3141e", "0%"), *classes)
        )
        add_row = table_output(run, "COVERED", fields, zones.wkbType(), zones.sourceCrs(), styler)
        for feature in zones.getFeatures():
            total, *covered = areas_m2.get(feature.id(), np.zeros(len(names) + 1)).tolist()
            shares = [round(100 * area / total, 3) if total else None for area in covered]
            add_row([*feature.attributes(), round(total, 2), *shares], feature.geometry())


def _ground(cells: ResultGrid, key: Key, context: BuildContext) -> Grid:
    """Returns the ground's heights on one tile of the results' grid."""
    bounds = cells.bounds(tile_span(key[0]), tile_span(key[1]))
    heights_m = resampled(context.terrain, context.to_terrain, bounds, (TILE, TILE))[::-1]
    return Grid(heights_m, bounds.xMinimum(), bounds.yMaximum(), *cells.cell)
