"""Layers and projects on the real data beside the checkout, for benchmarks and the gallery."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsProcessingUtils,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor
from qgis.utils import iface

from effects3d import add_effect
from effects3d.plugin.demo import add_terrain, open_terrain
from effects3d.plugin.views.scene_setup import set_up
from harness.driving import run_for

DATA = Path(os.environ["EFFECTS3D_DATA"])
KARWENDEL = DATA / "demo_karwendel" / "karwendel_dsm_30m.tif"
KARWENDEL_CRS = "EPSG:25832"
_ALPINE_COLORS = (
    (500, "#6f8f52"),
    (900, "#4c7342"),
    (1500, "#3f6139"),
    (1850, "#7d8a58"),
    (2150, "#9b9488"),
    (2600, "#e8e6e2"),
)
# Benchmarks set this. They draw the same ground as the programs that they are compared with: a ramp
# and a hillshade, with no sky. The gallery sets its scenes up as a user would.
paints_ground = False


def new_project() -> None:
    if iface is None:
        QgsProject.instance().clear()
        return
    QgsProject.instance().setDirty(False)
    iface.newProject(False)
    run_for(0.2)


def open_dem(path: Path | str) -> QgsRasterLayer:
    """Starts a project with a DEM as QGIS loads it, and sets up the scene."""
    new_project()
    return open_terrain(QgsProject.instance(), Path(path))


def _open_ground(path: Path, colors: Any, relief: float) -> QgsRasterLayer:
    if not paints_ground:
        return open_dem(path)
    new_project()
    return add_terrain(QgsProject.instance(), path, colors, relief)


def open_karwendel() -> QgsRasterLayer:
    return _open_ground(KARWENDEL, _ALPINE_COLORS, relief=1)


def open_bonn() -> QgsRasterLayer:
    """Opens the Bonn DEM, smoothed into UTM, because it has no CRS and kilometre cells."""
    path = QgsProcessingUtils.generateTempFilename("bonn.tif")
    options = "-s_srs EPSG:4326 -tr 300 300 -te 225000 5440000 495000 5755000 -ot Float32"
    source = str(DATA / "radar" / "bonn_gtopo.tif")
    gdal.Warp(path, source, options=f"{options} -t_srs {KARWENDEL_CRS} -r cubicspline")
    colors = ((50, "#8aa05c"), (250, "#5c8046"), (450, "#40663a"), (750, "#8f8d62"))
    return _open_ground(Path(path), colors, relief=4)


def memory_layer(kind: str, crs: str, shapes: Iterable[str]) -> QgsVectorLayer:
    layer = QgsVectorLayer(f"{kind}?crs={crs}", kind, "memory")
    features = []
    for wkt in shapes:
        features.append(QgsFeature())
        features[-1].setGeometry(QgsGeometry.fromWkt(wkt))
    layer.dataProvider().addFeatures(features)
    layer.updateExtents()
    return layer


def points(positions: Any, crs: str = KARWENDEL_CRS) -> QgsVectorLayer:
    kind = "PointZ" if np.shape(positions)[1] == 3 else "Point"
    return memory_layer(kind, crs, (f"{kind}({' '.join(map(str, p))})" for p in positions))


def open_aachen() -> QgsVectorLayer:
    """Returns the buildings, which stand on grey ground as a model effect."""
    new_project()
    buildings = QgsVectorLayer(str(DATA / "city" / "aachen_buildings.gpkg"), "Buildings")
    plain(buildings.extent().buffered(3000), KARWENDEL_CRS, "#7d8186")
    add_effect(buildings, "model", preset="drawing")
    if not paints_ground:
        set_up(QgsProject.instance())
    return buildings


def plain(extent: QgsRectangle, crs: str, color: str) -> QgsVectorLayer:
    ground = memory_layer("Polygon", crs, [extent.asWktPolygon()])
    ground.renderer().symbol().setColor(QColor(color))
    QgsProject.instance().setCrs(ground.crs())
    return QgsProject.instance().addMapLayer(ground)


def city_json(path: Path, crs: str) -> QgsVectorLayer:
    """Reads a CityJSON file, with each object's faces as one 3D multipolygon."""
    city = json.loads(path.read_text())
    placing = city["transform"]
    vertices = np.array(city["vertices"]) * placing["scale"] + placing["translate"]

    def faces(nested: Any) -> list[str]:
        if isinstance(nested[0][0], list):
            return [face for inner in nested for face in faces(inner)]
        rings = (
            ", ".join(" ".join(map(str, vertices[i])) for i in [*ring, ring[0]]) for ring in nested
        )
        return [f"(({'), ('.join(rings)}))"]

    shapes = (shape for each in city["CityObjects"].values() for shape in each.get("geometry", ()))
    solids = (f"MultiPolygonZ({', '.join(faces(shape['boundaries']))})" for shape in shapes)
    return memory_layer("MultiPolygonZ", crs, solids)


def table_points(path: Path) -> QgsVectorLayer:
    address = f"{path.as_uri()}?xField=longitude&yField=latitude&crs=EPSG:4326"
    return QgsVectorLayer(address, path.stem, "delimitedtext")


def read_dem(path: Path | str) -> tuple[Any, tuple[float, ...]]:
    """Returns a raster's values, with NaN for nodata, and its geotransform."""
    dataset = gdal.Open(str(path))
    values = dataset.ReadAsArray().astype(np.float32)
    values[values == dataset.GetRasterBand(1).GetNoDataValue()] = np.nan
    return values, dataset.GetGeoTransform()


def write_dem(path: str, heights: Any, cell_m: float, corner: tuple[float, float]) -> str:
    dataset = gdal.GetDriverByName("GTiff").Create(path, *heights.shape[::-1], 1, gdal.GDT_Float32)
    dataset.SetGeoTransform((corner[0], cell_m, 0, corner[1], 0, -cell_m))
    dataset.SetProjection(QgsCoordinateReferenceSystem(KARWENDEL_CRS).toWkt())
    dataset.WriteArray(heights)
    return path


def box(west: float, south: float, east: float, north: float) -> str:
    return str(QgsRectangle(west, south, east, north).asWktPolygon())


def centres(transform: tuple[float, ...], cells: Any) -> Any:
    """Returns the x and y of the centres of (row, column) pairs."""
    return (np.asarray(cells)[:, ::-1] + 0.5) * (transform[1], transform[5]) + transform[0:4:3]


def summits(heights: Any, count: int, seed: int) -> Any:
    """Returns the (row, column) of the highest ground within 1 km of seeded random spots."""
    spots = np.random.default_rng(seed).integers(200, np.subtract(heights.shape, 200), (count, 2))
    blocks = (heights[row - 33 : row + 33, column - 33 : column + 33] for row, column in spots)
    return spots - 33 + [np.unravel_index(block.argmax(), block.shape) for block in blocks]
