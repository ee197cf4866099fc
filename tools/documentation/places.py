"""Projects as users have them before they add an effect, with plain layers to add one to."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Callable

import numpy as np
from harness import scenes
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsPointXY,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from release.package import ROOT

from effects3d.plugin.core.effect import Effect
from effects3d.plugin.geo.raster_terrain import dem_terrain
from effects3d.plugin.geo.sampling import resampled
from effects3d.plugin.layers.creation import add_suited_effect
from effects3d.plugin.paths import DEMO

# An effect takes the sample for its first geometry type, unless it is named here.
_SAMPLE_FOR_TYPE = {
    Qgis.GeometryType.Point: "sites",
    Qgis.GeometryType.Line: "route",
    Qgis.GeometryType.Polygon: "area",
}
_SAMPLE_FOR_EFFECT = {
    "water": "lake",
    "flood": "valley",
    "model": "buildings",
    "city": "district",
    "flow": "roads",
    "track": "route",
    "camera": "poles",
    "particles": "yard",
    "fire": "yard",
}
SCENERY = "scenery"  # A town's buildings are an effect layer of this name.
_CELLS = 96
_LEAST_LAKE_CELLS = 500  # So many cells at one height are a lake.
_HOUSE_GAP_M = 26.0


def _point(position: Any) -> QgsGeometry:
    return QgsGeometry.fromPointXY(QgsPointXY(*position))


class Samples:
    """Plain features within a square of a projected CRS, placed by the ground's shape alone."""

    def __init__(self, crs: str, centre: Any, half_m: float, dem: Path | str | None) -> None:
        self.files: dict[str, Path] = {}  # A sample comes from its file, if it has one.
        self._crs, self._centre, self._half_m = crs, np.array(centre, float), half_m
        self._heights = np.zeros((_CELLS, _CELLS))
        if dem is not None:
            scene_crs = QgsCoordinateReferenceSystem(crs)
            terrain = dem_terrain(QgsRasterLayer(str(dem)), scene_crs)
            to_terrain = QgsCoordinateTransform(scene_crs, terrain.crs, QgsProject.instance())
            box = QgsRectangle(*centre, *centre).buffered(half_m)
            self._heights = resampled(terrain, to_terrain, box, self._heights.shape)
            self._heights[self._heights < 1] = np.nan  # Nothing is put in the sea.

    def for_effect(self, effect: Effect) -> QgsVectorLayer:
        """Adds the layer that suits an effect to the project, in QGIS's default style."""
        return self.add(_SAMPLE_FOR_EFFECT.get(effect.name, _SAMPLE_FOR_TYPE[effect.geometries[0]]))

    def add(self, name: str) -> QgsVectorLayer:
        project = QgsProject.instance()
        for layer in project.mapLayersByName(name):
            return layer
        layer = QgsVectorLayer(str(self.files[name])) if name in self.files else None
        layer = layer or getattr(self, f"_{name}")()
        layer.setName(name)
        return project.addMapLayer(layer)

    def _extreme(self, sign: int, rows: slice, columns: slice) -> Any:
        """Returns the highest spot in a block of cells, or with a sign of -1 the lowest."""
        block = sign * self._heights[rows, columns]
        row, column = np.unravel_index(np.nanargmax(block), block.shape)
        cell = np.array([columns.start + column, rows.start + row])
        return self._centre + ((cell + 0.5) / _CELLS * 2 - 1) * self._half_m

    def _open_spot(self) -> Any:
        """Returns a spot on gentle ground above any lake or, in a town, far from its buildings."""
        cells = np.moveaxis(np.indices((_CELLS, _CELLS))[::-1], 0, -1)[16:-16, 16:-16]
        spots = (self._centre + ((cells + 0.5) / _CELLS * 2 - 1) * self._half_m).reshape(-1, 2)
        for buildings in QgsProject.instance().mapLayersByName("buildings"):
            request = QgsFeatureRequest().setDestinationCrs(
                QgsCoordinateReferenceSystem(self._crs), buildings.transformContext()
            )
            request.setFilterRect(QgsRectangle(*spots[0], *spots[-1]).buffered(100))
            built = QgsGeometry.collectGeometry(
                [f.geometry() for f in buildings.getFeatures(request)]
            )
            return max(spots[::7], key=lambda at: built.distance(_point(at)))
        slope = np.hypot(*np.gradient(self._heights))
        around = sum(
            np.roll(slope, (row, column), (0, 1)) for row in (-1, 0, 1) for column in (-1, 0, 1)
        )
        levels, counts = np.unique(np.nan_to_num(self._heights).round(), return_counts=True)
        lake_m = levels[counts.argmax()] if counts.max() > _LEAST_LAKE_CELLS else -np.inf
        is_land = (slope > 0.05) & (self._heights > lake_m + 5)
        rough = np.where(is_land, around, np.nan)[16:-16, 16:-16]
        return spots[np.nanargmin(rough)]

    def _sites(self) -> QgsVectorLayer:
        blocks = ((slice(16, 48), slice(8, 40)), (slice(48, 80), slice(56, 88)))
        return scenes.points([self._extreme(1, *block) for block in blocks], self._crs)

    def _valley(self) -> QgsVectorLayer:
        return scenes.points([self._extreme(-1, slice(24, 72), slice(24, 72))], self._crs)

    def _yard(self) -> QgsVectorLayer:
        return scenes.points([self._open_spot()], self._crs)

    def _poles(self) -> QgsVectorLayer:
        rows = [((-30, -13), 80), ((13, -40), 0), ((40, 13), 265)]
        spots = [_point(self._open_spot() + at) for at, _ in rows]
        return self._with_field("Point", "direction", spots, [heading for _, heading in rows])

    def _buildings(self) -> QgsVectorLayer:
        rng, shapes = np.random.default_rng(5), []
        for cell in np.ndindex(5, 5):
            middle = self._open_spot() + (np.array(cell) - 2) * _HOUSE_GAP_M
            half = rng.uniform(4.5, 9, 2)
            shapes.append(QgsGeometry.fromRect(QgsRectangle(*(middle - half), *(middle + half))))
        heights = rng.choice([5, 6, 6, 8, 9, 12, 18], len(shapes))
        return self._with_field("Polygon", "height", shapes, heights.tolist())

    def _route(self) -> QgsVectorLayer:
        along = np.linspace(-0.6, 0.6, 60)
        path = self._centre + self._half_m * np.column_stack([along, 0.18 * np.sin(7 * along)])
        line = QgsGeometry.fromPolylineXY([QgsPointXY(*point) for point in path])
        return scenes.memory_layer("LineString", self._crs, [line.asWkt()])

    def _roads(self) -> QgsVectorLayer:
        rng, along, lines = np.random.default_rng(2), np.linspace(0, 1, 40), []
        for turn in np.linspace(0, 2 * np.pi, 9, endpoint=False):
            turns = turn + 0.2 * np.sin(rng.uniform(4, 8) * along + rng.uniform(0, 6))
            radii = rng.uniform(0.4, 0.7) * self._half_m * along[:, None]
            path = self._centre + radii * np.column_stack([np.cos(turns), np.sin(turns)])
            lines.append(QgsGeometry.fromPolylineXY([QgsPointXY(*at) for at in path]).asWkt())
        return scenes.memory_layer("LineString", self._crs, lines)

    def _district(self) -> QgsVectorLayer:
        """Returns an area around the buildings, which then stand as in a town."""
        buildings = self.add("buildings")
        if not QgsProject.instance().mapLayersByName(SCENERY):
            add_suited_effect(buildings, "model").setName(SCENERY)
        outline = buildings.extent().scaled(1.1).asWktPolygon()
        return scenes.memory_layer("Polygon", buildings.crs().authid(), [outline])

    def _area(self, share: float = 0.45, centre: Any = None) -> QgsVectorLayer:
        turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)
        radii = share * self._half_m * (1 + 0.18 * np.sin(3 * turns) + 0.1 * np.cos(5 * turns))
        middle = self._centre if centre is None else centre
        ring = middle + radii[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
        shape = QgsGeometry.fromPolygonXY([[QgsPointXY(*point) for point in ring]])
        return scenes.memory_layer("Polygon", self._crs, [shape.asWkt()])

    def _lake(self) -> QgsVectorLayer:
        return self._area(0.12, self._open_spot())

    def _with_field(self, kind: str, name: str, shapes: Any, values: Any) -> QgsVectorLayer:
        layer = QgsVectorLayer(f"{kind}?crs={self._crs}&field={name}:double", "", "memory")
        for shape, value in zip(shapes, values):
            feature = QgsFeature(layer.fields())
            feature.setGeometry(shape)
            feature[name] = value
            layer.dataProvider().addFeature(feature)
        layer.updateExtents()
        return layer


# A place gives a function that opens its project afresh, and returns its samples.
Opener = Callable[[], Samples]


def _start(*layers: QgsRasterLayer) -> None:
    """Starts a project with these layers, from the bottom up. It takes the first one's CRS."""
    scenes.new_project()
    for layer in layers:
        QgsProject.instance().addMapLayer(layer)
    if layers:
        QgsProject.instance().setCrs(layers[0].crs())


@contextmanager
def _bare_dem(dem: Path | str, square: tuple[str, Any, float], **files: Path) -> Iterator[Opener]:
    samples = Samples(*square, dem)
    samples.files = files

    def open_it() -> Samples:
        _start(QgsRasterLayer(str(dem), Path(dem).stem))
        return samples

    yield open_it


@contextmanager
def _tiles(dem: Path, square: tuple[str, Any, float], **files: Path) -> Iterator[Opener]:
    sys.path.append(str(ROOT / "test"))
    from tile_server import TileServer  # type: ignore[import-not-found]

    samples = Samples(*square, dem)
    samples.files = files
    with TileServer(dem, endless=True) as server:

        def open_it() -> Samples:
            _start(server.terrarium(), server.topographic_map())
            return samples

        yield open_it
        scenes.new_project()


@contextmanager
def _town(dem: Path | None, square: tuple[str, Any, float], **files: Path) -> Iterator[Opener]:
    samples = Samples(*square, dem)
    samples.files = files

    def open_it() -> Samples:
        _start(*([] if dem is None else [QgsRasterLayer(str(dem), dem.stem)]))
        add_suited_effect(samples.add("buildings"), "model").setName(SCENERY)
        return samples

    yield open_it


_DATA = scenes.DATA
_OZARKS = (DEMO / "ozarks_srtm_30m.tif", ("EPSG:32615", (530_000, 4_224_000), 5000))
_KARWENDEL = (scenes.KARWENDEL, (scenes.KARWENDEL_CRS, (700_000, 5_256_000), 7000))
_KARWENDEL_LAKES = scenes.KARWENDEL.with_name("karwendel_lakes.gpkg")
PLACES: dict[str, Callable[[], AbstractContextManager[Opener]]] = {
    "karwendel_dem": partial(_bare_dem, *_KARWENDEL, lake=_KARWENDEL_LAKES),
    "ozarks_dem": partial(_bare_dem, *_OZARKS, lake=DEMO / "ozarks_lake.gpkg"),
    "pico_dem": partial(
        _bare_dem,
        f"/vsizip/{_DATA}/dem/N38W029.SRTMGL3.hgt.zip/N38W029.hgt",
        ("EPSG:32626", (376_000, 4_260_000), 9000),
    ),
    "ozarks_tiles": partial(_tiles, *_OZARKS, lake=DEMO / "ozarks_lake.gpkg"),
    "karwendel_tiles": partial(_tiles, *_KARWENDEL, lake=_KARWENDEL_LAKES),
    "aachen_city": partial(
        _town,
        None,
        (scenes.KARWENDEL_CRS, (294_700, 5_629_000), 500),
        buildings=_DATA / "city" / "aachen_buildings.gpkg",
        poles=_DATA / "city" / "aachen_cameras.geojson",
        roads=_DATA / "tracks" / "aachen_roads.gpkg",
    ),
    "alexandria_city": partial(
        _town,
        _DATA / "city" / "alexandria_dtm.tif",
        ("EPSG:26918", (321_781, 4_297_759), 200),
        buildings=_DATA / "city" / "alexandria_buildings.geojson",
    ),
}
