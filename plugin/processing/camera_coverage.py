"""effects3d:cameracoverage"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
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
from ..effects.camera import BAND_COLORS, band_label
from ..effects.camera.optics import band_colors
from ..effects.camera.parameters import BANDS, LENS, POSE
from ..effects.effect import Surroundings
from ..effects.parameters import Number
from ..effects.radar.palettes import OVERLAP_CLASSES
from ..geo.features import feature_parts
from ..geo.grid import Grid
from ..geo.sampling import resampled
from ..geo.terrain import FlatTerrain, GriddedTerrain, Terrain
from ..geo.tiles import TILE, Key, tile_indices, tile_span
from ..messages import EffectError, FeatureProblems, tr
from . import styles
from .algorithm import Run, fields_of
from .rasters import RasterFile, RasterOutput
from .terrain_algorithm import TerrainAlgorithm

if TYPE_CHECKING:
    from ..coverage.camera import Camera

# fmt: off
_FACE = Number("face_m", tr("Face height"), tr("Above the ground."), 1.6, 0, 1000, "m")
_CELL = Number("cell_m", tr("Cell size"), tr("Of the results."), 0.5, 0.02, 1000, "m")
# fmt: on
_POLYGONS = (Qgis.GeometryType.Polygon,)
_MOST_TILES = 4000
_MOST_SIDE = 500_000
_SHARES = ((25, "#e8703a"), (50, "#f4c95d"), (75, "#a8cf72"), (100, "#2f9e5b"))


class _Cells(GriddedTerrain):
    """The grid of the results, which holds no heights."""

    def __init__(self, box: QgsRectangle, cell: float, crs: QgsCoordinateReferenceSystem) -> None:
        west, south = (math.floor(side / cell) for side in (box.xMinimum(), box.yMinimum()))
        east, north = (math.ceil(side / cell) for side in (box.xMaximum(), box.yMaximum()))
        super().__init__(
            QgsRectangle(west * cell, south * cell, east * cell, north * cell),
            (north - south, east - west),
        )
        self.crs = crs

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        return np.zeros((height, width), np.float32)

    def tiles_over(self, box: QgsRectangle) -> list[Key]:
        rows, columns = map(tile_indices, self.cells_over(box))
        if len(rows) * len(columns) > _MOST_TILES:
            raise _too_large()
        return [(i, j) for i in rows for j in columns]


class CameraCoverage(TerrainAlgorithm):
    NAME = "cameracoverage"
    TITLE = tr("Camera coverage")
    ICON = "camera"
    HELP = tr(
        "Maps the best pixel density that any camera gives to a face, in pixels a metre. It is 0 "
        "where no camera reaches the lowest band, and nodata inside buildings and far from any "
        "camera or zone.\n"
        "Without an elevation, the ground is flat. A sweeping camera counts wherever it can turn "
        "to, though it sees only part of that at a time."
    )

    def group(self) -> str:
        return tr("Cameras")

    def groupId(self) -> str:
        return "cameras"

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_inputs(tr("Cameras"), Qgis.ProcessingSourceType.VectorPoint, flat=True)
        self.add_obstacles()
        for parameter in (*POSE, *LENS):
            self.add_value(
                parameter, advanced=parameter.name in ("roll_deg", "pan_deg", "wall_m", "range_m")
            )
        for setting in (BANDS, _FACE, _CELL):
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
        if run.has("DEM"):
            super().prepare_run(run)
        else:
            self.dem_source = ""
            self.prepare_obstacles(run)

    def compute(self, run: Run) -> None:
        from ..effects.camera.mounting import aimed, mounted
        from ..geo.flooding import touched_cells

        around, self._bands = self._surroundings(run), sorted(self.value(run, BANDS))
        parts = aimed(self.read_parts(run, (Qgis.GeometryType.Point,), around), around)
        cameras = mounted(parts.where(parts["known"]), around, self._bands[0])
        if not cameras:
            self.report(run, around)
            raise EffectError(tr("No camera has a usable position and heading."))
        zones = self._shapes(run, around, "ZONES")
        reaches = [
            around.grown(QgsRectangle(*c.eye[:2], *c.eye[:2]), c.skyline.reach_m) for c in cameras
        ]
        whole = QgsRectangle(reaches[0])
        for box in (*reaches, *(shape.boundingBox() for _, shape in zones)):
            whole.combineExtentWith(box)
        cell_m = self.value(run, _CELL)
        cells = _Cells(whole, cell_m * around.units_per_metre(whole.center()).mean(), around.crs)
        watching, zoned, built = (
            _by_tile(cells, items)
            for items in (
                list(zip(reaches, cameras)),
                [(zone[1].boundingBox(), zone) for zone in zones],
                [
                    (shape.boundingBox(), shape)
                    for _, shape in self._shapes(run, around, "BUILDINGS")
                    if shape.boundingBox().intersects(whole)
                ],
            )
        )
        keys = sorted({*watching, *zoned})
        if len(keys) > _MOST_TILES or max(cells.shape) > _MOST_SIDE:
            raise _too_large()

        best = RasterOutput(run, "OUTPUT", [tr("Pixels a metre")], self._by_band(), grid=cells)
        overlap = (
            RasterOutput(
                run,
                "OVERLAP",
                [tr("Cameras")],
                styles.classed(((0, "#00000000", "0"), *OVERLAP_CLASSES)),
                True,
                cells,
            )
            if run.has("OVERLAP")
            else None
        )
        blind = RasterFile(cells, [range(count) for count in cells.shape], [""], whole_numbers=True)
        tallies = {feature_id: np.zeros(len(self._bands) + 1) for feature_id, _ in zones}
        progress = run.stage(20, 85)
        try:
            for done, key in enumerate(keys):
                progress(done / len(keys))
                ground = _ground(cells, key, around)
                density, count, wanted = self._tile(run, cells, key, ground, watching.get(key, []))
                for building in built.get(key, []):
                    density[touched_cells(building, ground)] = np.nan
                wanted &= not zones
                for feature_id, zone in zoned.get(key, []):
                    inside = touched_cells(zone, ground)
                    wanted[inside] = True
                    tallies[feature_id] += (density[inside][:, None] >= (0, *self._bands)).sum(
                        axis=0
                    )
                best.write(key, density)
                blind.write(key, np.where(wanted & (density == 0), 1, np.nan))
                if overlap is not None:
                    overlap.write(key, np.where(np.isnan(density), np.nan, count))
            if run.has("BLIND"):
                styler = styles.filled(QColor("#e5323c"))
                add_row = run.table(
                    "BLIND", fields_of(area_m2=float), Qgis.WkbType.Polygon, around.crs, styler
                )
                for _, polygon, area_km2 in blind.regions(run.stage(85, 100), run):
                    add_row([1e6 * area_km2], polygon)
        finally:
            blind.discard()
        if run.has("ZONES") and run.has("COVERED"):
            self._tabulate(run, tallies, cell_m)
        self.report(run, around)
        for output in (best, overlap):
            if output is not None:
                output.finish()

    def _surroundings(self, run: Run) -> Surroundings:
        """In the cameras' CRS if that is projected, and else in their zone of UTM."""
        source, context = run.source("INPUT"), run.context.transformContext()
        crs = source.sourceCrs()
        if crs.isGeographic() and source.featureCount():
            middle = source.sourceExtent().center()
            zone = int((middle.x() + 180) % 360 // 6) + (32601 if middle.y() >= 0 else 32701)
            crs = QgsCoordinateReferenceSystem(f"EPSG:{zone}")
        terrain: Terrain = self.terrain if run.has("DEM") else FlatTerrain(crs, 0)
        return Surroundings(crs, terrain, context)

    def _shapes(self, run: Run, around: Surroundings, name: str) -> list[tuple[int, QgsGeometry]]:
        if not run.has(name):
            return []
        source = run.source(name)
        to_map = QgsCoordinateTransform(source.sourceCrs(), around.crs, around.context)
        quiet = (
            FeatureProblems() if name == "BUILDINGS" else around.problems
        )  # told of as obstacles
        return [
            (f.id(), part)
            for f in source.getFeatures()
            for part in feature_parts(f, _POLYGONS, to_map, quiet)
        ]

    def _tile(
        self, run: Run, cells: _Cells, key: Key, ground: Grid, cameras: Sequence[Camera]
    ) -> tuple[Array, Array, Array]:
        """The best density, the overlap count, and what is within any camera's reach."""
        x, y = cells.centres(*(np.array(tile_span(index)) for index in key))
        density, count = np.where(np.isnan(ground.heights_m), np.nan, 0), np.zeros((TILE, TILE))
        near, face_m = np.zeros((TILE, TILE), bool), self.value(run, _FACE)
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
            given = camera.density_px_m(offsets_m, ground.heights_m[block] + face_m - camera.eye[2])
            given[given < self._bands[0]] = 0
            density[block] = np.maximum(density[block], given)
            count[block] += given > 0
            near[block] |= np.abs(offsets_m) <= camera.skyline.reach_m
        return density, count, near

    def _by_band(self) -> Any:
        limits, colors = (*self._bands[1:], math.inf), band_colors(BAND_COLORS, len(self._bands))
        classes = zip(limits, colors, map(band_label, self._bands))
        return styles.classed(((0, "#00000000", tr("Not covered")), *classes))

    def _tabulate(self, run: Run, tallies: Mapping[int, Array], cell_m: float) -> None:
        zones = run.source("ZONES")
        names = [f"pct_{band:g}".replace(".", "_") for band in self._bands]
        fields = QgsProcessingUtils.combineFields(
            zones.fields(), fields_of(open_m2=float, **dict.fromkeys(names, float))
        )
        classes = tuple((limit, color, f"≤ {limit}%") for limit, color in _SHARES)
        styler = styles.graduated(
            fields[len(zones.fields()) + 1].name(), ((0, "#b3141e", "0%"), *classes)
        )
        add_row = run.table("COVERED", fields, zones.wkbType(), zones.sourceCrs(), styler)
        for feature in zones.getFeatures():
            total, *covered = tallies.get(feature.id(), np.zeros(len(names) + 1)).tolist()
            shares = [100 * count / total if total else None for count in covered]
            add_row([*feature.attributes(), total * cell_m**2, *shares], feature.geometry())


def _by_tile(cells: _Cells, items: Sequence[tuple[QgsRectangle, Any]]) -> dict[Key, list[Any]]:
    found: dict[Key, list[Any]] = {}
    for box, item in items:
        for key in cells.tiles_over(box):
            found.setdefault(key, []).append(item)
    return found


def _ground(cells: _Cells, key: Key, around: Surroundings) -> Grid:
    bounds = cells.bounds(tile_span(key[0]), tile_span(key[1]))
    heights_m = resampled(around.terrain, around.to_terrain, bounds, (TILE, TILE))[::-1]
    return Grid(heights_m, bounds.xMinimum(), bounds.yMaximum(), *cells.cell)


def _too_large() -> EffectError:
    return EffectError(
        tr("CELL: the result would have more than {limit} cells. Choose larger ones.").format(
            limit=f"{_MOST_TILES * TILE**2:,}"
        )
    )
