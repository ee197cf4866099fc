"""Small scenes to test with, and ways to measure their pictures."""

import contextlib
import itertools
import json
import math
import os
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import (
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsFeature,
    QgsFeedback,
    QgsGeometry,
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsNullSymbolRenderer,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsProject,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsRasterSingleColorRenderer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize, qInstallMessageHandler
from qgis.PyQt.QtGui import QColor

import effects3d
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.images import rgba

gdal.UseExceptions()

SHARED_DATA = Path(os.environ["EFFECTS3D_DATA"])
TEMPORARY = "TEMPORARY_OUTPUT"
UTM = "EPSG:32633"
X, Y = 500_000.0, 5_000_000.0  # on the central meridian, where grid north is true north
UTM_SCALE = 0.9996
# A radar that lights everything it sees, evenly.
FLOODLIGHT = {"rings": 0, "edge_pct": 0, "trail_deg": 1, "color": "#ff0000"}
_file_numbers = itertools.count()


def shared(name):
    if not (SHARED_DATA / name).exists():
        pytest.skip(f"needs {name} from the data folder beside the checkout")
    return str(SHARED_DATA / name)


def crs(name):
    return QgsCoordinateReferenceSystem(name)


def moved(x, y, source, destination):
    point = QgsCoordinateTransform(crs(source), crs(destination), QgsProject.instance()).transform(
        x, y
    )
    return point.x(), point.y()


def vector(*rows, kind=None, in_crs=UTM, fields="", name="source"):
    """A memory layer from WKT, or from (WKT, attribute, ...) rows."""
    rows = [(row,) if isinstance(row, str) else row for row in rows]
    kind = kind or rows[0][0].split("(")[0].replace(" ", "")
    layer = QgsVectorLayer(f"{kind}?crs={in_crs}&{fields}", name, "memory")
    for wkt, *attributes in rows:
        feature = QgsFeature(layer.fields())
        feature.setGeometry(QgsGeometry.fromWkt(wkt))
        feature.setAttributes(attributes)
        assert layer.dataProvider().addFeature(feature)
    layer.updateExtents()
    if not QgsProject.instance().crs().isValid():
        QgsProject.instance().setCrs(layer.crs())
    return layer


def shape_kinds(effect):
    """The geometry types that an effect draws with no fields, in its own order."""
    tables = {("track", "Point"), ("flow", "Null")}
    return [kind.name for kind in EFFECTS[effect].geometries if (effect, kind.name) not in tables]


def plain_shape(effect, half):
    if shape_kinds(effect) == ["Line"]:
        return f"LineString({X - half} {Y}, {X + half} {Y})"
    return point() if shape_kinds(effect)[0] == "Point" else square(half)


def point(x=X, y=Y):
    return f"Point({x} {y})"


def ring(west, south, east, north, z=""):
    corners = ((west, south), (east, south), (east, north), (west, north), (west, south))
    return "(" + ", ".join(f"{x} {y} {z}" for x, y in corners) + ")"


def box(west, south, east, north):
    return f"Polygon({ring(west, south, east, north)})"


def square(half, x=X, y=Y):
    return box(x - half, y - half, x + half, y + half)


def write_dem(folder, heights, cell, centre=(X, Y), in_crs=UTM, nodata=None):
    rows, columns = heights.shape
    path = str(folder / f"dem{next(_file_numbers)}.tif")
    dataset = gdal.GetDriverByName("GTiff").Create(path, columns, rows, 1, gdal.GDT_Float32)
    west, north = centre[0] - columns * cell / 2, centre[1] + rows * cell / 2
    dataset.SetGeoTransform((west, cell, 0, north, 0, -cell))
    dataset.SetProjection(crs(in_crs).toWkt())
    if nodata is not None:
        dataset.GetRasterBand(1).SetNoDataValue(nodata)
    dataset.WriteRaster(0, 0, columns, rows, heights.astype(np.float32).tobytes())
    dataset = None
    return path


def use_terrain(path, scale=1.0, shade=None):
    """Makes a DEM the project's terrain, drawn in one flat grey."""
    project = QgsProject.instance()
    layer = project.addMapLayer(QgsRasterLayer(path, "terrain"))
    layer.setRenderer(
        QgsRasterSingleColorRenderer(layer.dataProvider(), 1, QColor(shade or "#808080"))
    )
    provider = QgsRasterDemTerrainProvider()
    provider.setLayer(layer)
    provider.setScale(scale)
    project.elevationProperties().setTerrainProvider(provider)
    if not project.crs().isValid():
        project.setCrs(layer.crs())
    return layer


def wall_dem(folder, **options):
    """A plain at 100 m with a 5 m wall that runs north to south, 100 m east of the centre."""
    heights = np.full((301, 301), 100.0)
    heights[:, 199:201] = 105
    return write_dem(folder, heights, cell=2, **options)


def hills(cells):
    """A square of seeded relief, some 500 m from valley to peak."""
    cycles = np.hypot(*np.meshgrid(*[np.fft.fftfreq(cells)] * 2))
    noise = np.fft.fft2(np.random.default_rng(7).normal(size=(cells, cells)))
    heights = np.fft.ifft2(noise / np.maximum(cycles, 0.02) ** 2.5).real
    return 300 + 80 * heights / heights.std()


def add_building(wkt, height_m):
    """An extruded polygon, as QGIS draws it."""
    layer, symbol = vector(wkt, name="buildings"), QgsPolygon3DSymbol()
    symbol.setExtrusionHeight(height_m)
    layer.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    layer.setRenderer(QgsNullSymbolRenderer())
    return QgsProject.instance().addMapLayer(layer)


def write_glb(path, triangles, colors=None, **extras):
    """Triangles (n, 3, 3) east, north and up, for a model with a heading of 0."""
    points = (np.reshape(triangles, (-1, 3))[:, [0, 2, 1]] * (-1, 1, 1)).astype("<f4")
    arrays = [points, np.arange(len(points), dtype="<u4")]
    arrays += [] if colors is None else [np.repeat(colors, 3, axis=0).astype("<f4")]
    starts = np.cumsum([0, *(each.nbytes for each in arrays)]).tolist()
    attributes = {"POSITION": 0} if colors is None else {"POSITION": 0, "COLOR_0": 2}
    root = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 1}]}],
        "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [
            {"buffer": 0, "byteOffset": s, "byteLength": a.nbytes} for s, a in zip(starts, arrays)
        ],
        "accessors": [
            {
                "bufferView": i,
                "count": len(points),
                "componentType": 5125 if i == 1 else 5126,
                "type": "SCALAR" if i == 1 else "VEC3",
            }
            for i in range(len(arrays))
        ],
        **extras,
    }
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", starts[-1], b"BIN")
    )
    chunks += b"".join(each.tobytes() for each in arrays)
    path.write_bytes(struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks)
    return str(path)


def quad(first, second, third):
    """Two triangles, from three corners in order."""
    first, second, third = map(np.array, (first, second, third))
    return np.array([(first, second, third), (first, third, first + third - second)], float)


def built(layer, when=None):
    """An effect layer's parts and passes in the project's CRS."""
    drawing = layer.build(
        QgsProject.instance().crs(), span=when and QgsDateTimeRange(when, when)
    ).run(QgsFeedback())
    QgsApplication.processEvents()
    return drawing


def pixels(image):
    """Rows of (red, green, blue) as floats from 0 to 255."""
    return rgba(image)[..., :3].astype(float)


def write_video(path, *colors):
    """A video that shows each colour for a second."""
    frames = np.repeat(np.array(colors, np.uint8), 10 * 36 * 64, axis=0)
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "64x36", "-r", "10", "-i", "-"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *raw, path], input=frames.tobytes(), check=True)
    return str(path)


def film_frames(path, size):
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3).astype(float)


def linear(values):
    shares = values / 255
    return np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)


def differs(first, second, by=3):
    return np.abs(first - second).max(axis=-1) > by


def reddened(picture):
    return picture[..., 0] - picture[..., 1] > 5


def bluish(picture):
    return picture[..., 2] - picture[..., 0] > 45


def span(mask):
    """The first and last rows and columns that are set."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return rows[0], rows[-1], columns[0], columns[-1]


def blurred(values):
    for axis in (0, 1, 0, 1):
        values = (np.roll(values, 1, axis) + 2 * values + np.roll(values, -1, axis)) / 4
    return values


def streak_lean(brightness):
    """Degrees from the vertical of the streaks in a picture; positive falls to the right."""
    down, right = np.gradient(brightness)
    doubled = np.arctan2(-2 * (down * right).sum(), (right**2 - down**2).sum())
    return np.degrees(doubled / 2)


@dataclass
class Camera:
    eye: tuple
    target: tuple
    size: tuple = (400, 300)

    @classmethod
    def above(cls, height, x=X, y=Y, z=0.0, size=(400, 400)):
        return cls((x, y - height * math.tan(math.radians(0.3)), z + height), (x, y, z), size)

    def picture(self, time_s=0.0):
        return pixels(effects3d.render(self.eye, self.target, self.size, time_s))

    def bare_picture(self):
        """The same view with every effect hidden."""
        nodes = QgsProject.instance().layerTreeRoot().findLayers()
        nodes = [node for node in nodes if hasattr(node.layer(), "effect_style")]
        for node in nodes:
            node.setItemVisibilityChecked(False)
        picture = self.picture()
        for node in nodes:
            node.setItemVisibilityChecked(True)
        return picture

    def pixel(self, x, y, z):
        """The (row, column) at which a point shows."""
        forward = np.subtract(self.target, self.eye)
        forward = forward / np.linalg.norm(forward)
        right = np.cross(forward, (0, 0, 1))
        right = right / np.linalg.norm(right)
        offset = np.subtract((x, y, z), self.eye)
        focal = self.size[1] / 2 / math.tan(math.radians(22.5)) / (offset @ forward)
        row = self.size[1] / 2 - focal * (offset @ np.cross(right, forward))
        return int(row), int(self.size[0] / 2 + focal * (offset @ right))


VIEW = Camera((X, Y - 1500, 1800), (X, Y, 0), (640, 480))


def map_picture(layers, half, centre=(X, Y), size=400, in_crs=None, rotation=0):
    """The 2D map of a square, on mid grey."""
    settings = QgsMapSettings()
    settings.setLayers(layers)
    settings.setDestinationCrs(crs(in_crs) if in_crs else QgsProject.instance().crs())
    settings.setOutputSize(QSize(size, size))
    settings.setExtent(QgsRectangle(*centre, *centre).buffered(half))
    settings.setRotation(rotation)
    settings.setBackgroundColor(QColor("#808080"))
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()
    QgsApplication.processEvents()  # delivers warnings from the worker
    return pixels(job.renderedImage())


@contextlib.contextmanager
def muted_qt():
    """For tests that break a shader on purpose, which Qt reports at length."""
    previous = qInstallMessageHandler(lambda kind, context, text: None)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)


class Log(QgsProcessingFeedback):
    def __init__(self):
        super().__init__()
        self.warnings = []

    def pushWarning(self, text):
        self.warnings.append(text)


def run(name, log=None, context=None, **parameters):
    """Runs an algorithm. Returns its results, with the layers that it would load."""
    effects3d.register()
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"effects3d:{name}")
    context = context or QgsProcessingContext()
    context.setProject(QgsProject.instance())
    parameters = {"OUTPUT": TEMPORARY, **parameters}
    usable, why = algorithm.checkParameterValues(parameters, context)
    if not usable:
        raise QgsProcessingException(why)
    feedback = log or Log()
    results, _ = algorithm.run(parameters, context, feedback, {}, False)
    assert log or not feedback.warnings, feedback.warnings
    for key, value in results.items():
        layer = isinstance(value, str) and QgsProcessingUtils.mapLayerFromString(
            value, context, False
        )
        if layer:
            context.takeResultLayer(layer.id())
            results[key] = QgsProject.instance().addMapLayer(layer, addToLegend=False)
    return results


def column(layer, field):
    return [feature[field] for feature in layer.getFeatures()]


def new_profile(folder):
    """The environment for a profile that has the plugin installed."""
    plugins = folder / "profiles" / "default" / "python" / "plugins"
    plugins.mkdir(parents=True)
    (plugins / "effects3d").symlink_to(effects3d.__path__[0])
    environment = {**os.environ, "QGIS_CUSTOM_CONFIG_PATH": str(folder)}
    del environment["PYTHONPATH"]
    return environment


def command_line(folder):
    """A function that runs qgis_process in a new profile, with the plugin switched on."""
    environment = new_profile(folder)

    def qgis_process(*arguments):
        done = subprocess.run(
            ["qgis_process", *arguments], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    qgis_process("plugins", "enable", "effects3d")
    return qgis_process


def cells_of(raster, band=1):
    """A raster layer's or file's values, with NaN for nodata."""
    dataset = gdal.Open(raster if isinstance(raster, str) else raster.source())
    values = dataset.GetRasterBand(band).ReadAsArray().astype(float)
    return np.where(values == dataset.GetRasterBand(band).GetNoDataValue(), np.nan, values)
