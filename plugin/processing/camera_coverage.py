"""Implements effects3d:cameracoverage, which maps the pixel density of cameras."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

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
from ..effects.camera.bands import BAND_COLORS, band_colors, named_bands
from ..effects.camera.optics import reach_m
from ..effects.camera.parameters import BANDS, FACE, LENS, LEVELS, POSE
from ..effects.radar.palettes import OVERLAP_CLASSES
from ..geo.features import feature_parts
from ..geo.grid import Grid
from ..geo.sampling import resampled
from ..geo.tiles import TILE, Key, tile_span
from ..messages import EffectError, FeatureProblems, tr
from . import styles
from .algorithm import Run, Styler
from .camera_grid import ResultGrid, clusters, working_crs
from .camera_tables import CameraPlan, Polygons, band_name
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


class _View(NamedTuple):
    """The cells that a camera sees in a block of a tile."""

    feature_id: int
    block: tuple[Array, ...]
    seen: Array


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
        self.add_site_name(tr("Camera name"))
        self.add_choice(LEVELS)
        for setting in (BANDS, FACE, _CELL):
            self.add_value(setting, per_feature=False)
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterFeatureSource("ZONES", tr("Zones"), polygons, optional=True),
            tr("The areas that should be covered."),
        )
        self.add(
            QgsProcessingParameterFeatureSource(
                "PRIVACY", tr("Privacy zones"), polygons, optional=True
            ),
            tr("The areas and buildings that no camera should see."),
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
        self.add(
            sink("INTRUDED", tr("Privacy check"), optional=True),
            tr("Each privacy zone, with the cameras that see it at the lowest band or better."),
        )
        self.add_extra_output(
            sink,
            "SCHEDULE",
            tr("Camera schedule"),
            tr("Each camera's mounting, lens and reach, what it covers and what only it covers."),
        )

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._crs = working_crs(run.source("INPUT"))

    def reach_m(self, run: Run, parts: Parts) -> Array:
        return np.asarray(reach_m(parts.values, self._bands[0]))

    def compute(self, run: Run) -> None:
        from ..geo.flooding import touched_cells

        context = BuildContext(self._crs, self.ground, run.context.transformContext())
        self._labels = named_bands(self.value(run, LEVELS), self.value(run, BANDS))
        self._bands, self._face_m = list(self._labels), self.value(run, FACE)
        plan, zones = self._plan(run, context), self._shapes(run, context, "ZONES")
        cameras, buildings = plan.cameras, self._shapes(run, context, "BUILDINGS")
        reaches = [camera.box_in_reach() for camera in cameras]
        zone_boxes = [shape.boundingBox() for _, shape in zones]
        cells = self._grid(run, context, reaches, zone_boxes)
        cameras_by_tile, zones_by_tile = (
            cells.by_tile(zip(reaches, cameras)),
            cells.by_tile(zip(zone_boxes, zones)),
        )
        keys = {*cameras_by_tile, *zones_by_tile}
        cells.check_tile_count(len(keys))
        buildings_by_tile = cells.by_tile((shape.boundingBox(), shape) for _, shape in buildings)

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
                    density, count, near, views = self._tile(
                        cells, key, ground, cameras_by_tile.get(key, [])
                    )
                    for building in buildings_by_tile.get(key, []):
                        density[touched_cells(building, ground)] = np.nan
                    zone_cells = [
                        (i, touched_cells(zone, ground)) for i, zone in zones_by_tile.get(key, [])
                    ]
                    cell_m2 = _cell_m2(ground, context)
                    in_zones = self._add_zone_areas(areas_m2, zone_cells, density, cell_m2)
                    wanted = (in_zones if zones else near) & ~np.isnan(density)
                    if run.has("SCHEDULE"):
                        _add_camera_areas(plan.areas_m2, views, wanted, cell_m2)
                    best.write(key, density)
                    if overlap is not None:
                        overlap.write(key, np.where(np.isnan(density), np.nan, count))
                    if blind:
                        blind[-1].write(key, np.where(wanted & (density == 0), 1, np.nan))
            if blind:
                self._write_polygons(run, blind)
        finally:
            for mask in blind:
                mask.discard()
        if run.has("ZONES") and run.has("COVERED"):
            self._write_zone_table(run, areas_m2)
        if run.has("PRIVACY"):
            self._check_privacy(run, plan, buildings, context)
        if run.has("SCHEDULE"):
            plan.write_schedule(run, context)
        self.report_problems(run, context)
        for output in (best, overlap):
            if output is not None:
                output.finish()

    def _plan(self, run: Run, context: BuildContext) -> CameraPlan:
        """Returns the mounted cameras. Raises EffectError if none is usable."""
        from ..effects.camera.mounting import aim_cameras, mount_cameras

        parts = self.read_parts(run, (Qgis.GeometryType.Point,), context)
        self.fit_ground(run, parts, context)
        parts = aim_cameras(parts, context)
        parts = parts.where(parts["known"])
        cameras = mount_cameras(parts, context, self._bands[0])
        if not cameras:
            self.report_problems(run, context)
            raise EffectError(tr("No camera has a usable position and heading."))
        names = self.feature_names(run, parts.ids.tolist())
        return CameraPlan(parts, cameras, names, self._bands, self._face_m)

    def _check_privacy(
        self, run: Run, plan: CameraPlan, buildings: Polygons, context: BuildContext
    ) -> None:
        zones = self._shapes(run, context, "PRIVACY")
        plan.check_privacy(zones, buildings, self.value(run, _CELL), context)
        if seen := sum(map(bool, plan.intrusions.values())):
            text = tr("PRIVACY: cameras see into {seen} of the {count} privacy zones.")
            run.feedback.pushWarning(text.format(seen=seen, count=len(plan.intrusions)))
        if run.has("INTRUDED"):
            plan.write_privacy(run)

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
        cell_m2: float,
    ) -> Array:
        """Adds a tile to each zone's open area and its area by band. Returns the zones' cells."""
        in_zones = np.zeros(density.shape, bool)
        for feature_id, inside in zones:
            in_zones[inside] = True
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
    ) -> tuple[Array, Array, Array, list[_View]]:
        """Returns a tile's best density, its overlap count, the cells in reach, and each view."""
        x, y = cells.centres(*(np.array(tile_span(index)) for index in key))
        density, count = np.where(np.isnan(ground.heights_m), np.nan, 0), np.zeros((TILE, TILE))
        near, faces_m = np.zeros((TILE, TILE), bool), ground.heights_m + self._face_m
        views = []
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
            views.append(_View(camera.feature_id, block, given > 0))
        return density, count, near, views

    def _band_styler(self) -> Styler:
        limits, colors = (*self._bands[1:], math.inf), band_colors(BAND_COLORS, len(self._bands))
        classes = zip(limits, colors, self._labels.values())
        return styles.classed(((0, "#00000000", tr("Not covered")), *classes))

    def _write_zone_table(self, run: Run, areas_m2: Mapping[int, Array]) -> None:
        """Writes each zone with its open area and its share in each band."""
        zones = run.source("ZONES")
        names = [f"pct_{band_name(band)}" for band in self._bands]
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


def _cell_m2(ground: Grid, context: BuildContext) -> float:
    to_metres = context.frames.jacobians(np.array([[ground.west, ground.north]]))[0]
    return float(abs(np.linalg.det(to_metres)) * ground.cell_x * ground.cell_y)


def _add_camera_areas(
    areas_m2: dict[int, list[float]], views: Sequence[_View], wanted: Array, cell_m2: float
) -> None:
    """Adds a tile's wanted cells to what each feature covers, and to what it alone covers."""
    seen_by: dict[int, Array] = {}
    for view in views:
        seen_by.setdefault(view.feature_id, np.zeros(wanted.shape, bool))[view.block] |= view.seen
    is_single = wanted & (sum(seen_by.values()) == 1)
    for feature_id, seen in seen_by.items():
        own = areas_m2.setdefault(feature_id, [0.0, 0.0])
        own[0] += cell_m2 * np.count_nonzero(seen & wanted)
        own[1] += cell_m2 * np.count_nonzero(seen & is_single)
