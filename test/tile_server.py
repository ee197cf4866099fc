"""Serves a DEM as terrain tiles on the loopback address, with a plain base map beside it.

The server is a process of its own, because QGIS sometimes waits for a tile while it holds Python's
lock. It has each tile that the DEM touches. Beyond its edge, the DEM's outermost heights go on.
"""

import http.server
import json
import math
import struct
import subprocess
import sys
import tempfile
import threading
import uuid
from pathlib import Path
from urllib.parse import quote

import numpy as np
from osgeo import gdal
from pyproj import Transformer

MESH_SIDE = 65  # vertices
_MESH_STEPS = 32767
_PAPER = (242, 239, 233)


class TileServer:
    """Makes layers of a DEM's tiles. Close it, or use it in a `with` statement."""

    def __init__(self, dem_path, deepest=14, pixels=256, endless=False):
        """An endless server repeats the DEM's edges, where another has no tiles."""
        self._folder = tempfile.TemporaryDirectory()
        self._deepest = deepest
        # Inside the QGIS program, sys.executable is QGIS.
        command = [
            Path(sys.prefix, "bin", "python3"),
            __file__,
            dem_path,
            self._folder.name,
            deepest,
            pixels,
            int(endless),
        ]
        self._process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        # The name keeps QGIS's caches from serving an earlier server's tiles.
        self.url = f"http://127.0.0.1:{int(self._process.stdout.readline())}/{uuid.uuid4().hex}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._process.communicate()
        self._folder.cleanup()

    def terrarium(self, **options):
        return self._xyz("terrarium", interpretation="terrariumterrain", **options)

    def maptiler(self, **options):
        return self._xyz("maptiler", interpretation="maptilerterrain", **options)

    def base_map(self, zmax=19):
        """A map of the whole world."""
        return self._xyz("map", zmax=zmax)

    def topographic_map(self):
        """A pale map of the whole world, which has the DEM's contours, slopes and lakes."""
        return self._xyz("topo", zmax=self._deepest + 2)

    def quantized_mesh(self):
        from qgis.core import QgsTiledSceneLayer

        return QgsTiledSceneLayer(f"url={self.url}/mesh/layer.json", "mesh", "quantizedmesh")

    def requests(self):
        """Each tile that was asked for, as its kind, zoom, column and row."""
        log = Path(self._folder.name, "requests")
        return [tuple(json.loads(line)) for line in log.read_text().splitlines()]

    def withhold(self, *tiles):
        """Answers 404 for these tiles, given as requests() gives them, and for no others."""
        Path(self._folder.name, "withheld").write_text(json.dumps(tiles))

    def _xyz(self, kind, **options):
        from qgis.core import QgsRasterLayer

        url = quote(f"{self.url}/{kind}/{{z}}/{{x}}/{{y}}.png", safe=":/")
        options = {"type": "xyz", "url": url, "zmin": 0, "zmax": self._deepest, **options}
        return QgsRasterLayer("&".join(f"{k}={v}" for k, v in options.items()), kind, "wms")


class _Dem:
    """A DEM's heights by longitude and latitude."""

    is_endless = False

    def __init__(self, path):
        dataset = gdal.Warp("", path, format="VRT", dstSRS="EPSG:4326")
        west, dx, _, north, _, dy = dataset.GetGeoTransform()
        east, south = west + dx * dataset.RasterXSize, north + dy * dataset.RasterYSize
        self.bounds = west, south, east, north
        dataset = gdal.Open(path)
        self._transform = dataset.GetGeoTransform()
        self._heights = dataset.ReadAsArray().astype(float)
        void = self._heights == dataset.GetRasterBand(1).GetNoDataValue()
        self._heights[void] = self._heights[~void].min()
        self._to_dem = Transformer.from_crs(4326, dataset.GetProjection(), always_xy=True)

    def touches(self, west, south, east, north):
        own = self.bounds
        meets = west < own[2] and east > own[0] and south < own[3] and north > own[1]
        return meets or self.is_endless

    def sample(self, longitudes, latitudes):
        """The heights on a grid, whose rows are the latitudes."""
        west, south, east, north = self.bounds
        x, y = self._to_dem.transform(
            *np.meshgrid(longitudes.clip(west, east), latitudes.clip(south, north))
        )
        left, dx, _, top, _, dy = self._transform
        rows, columns = self._heights.shape
        row = np.clip((y - top) / dy - 0.5, 0, rows - 1.001)
        column = np.clip((x - left) / dx - 0.5, 0, columns - 1.001)
        i, j = row.astype(int), column.astype(int)
        upper, lower = (
            self._heights[at, j] * (j + 1 - column) + self._heights[at, j + 1] * (column - j)
            for at in (i, i + 1)
        )
        return upper * (i + 1 - row) + lower * (row - i)


def _png(channels):
    name = f"/vsimem/{uuid.uuid4().hex}.png"
    picture = gdal.GetDriverByName("MEM").Create("", *channels.shape[1:], 3)
    picture.WriteArray(channels.astype(np.uint8))
    gdal.GetDriverByName("PNG").CreateCopy(name, picture, options=["ZLEVEL=1"])
    content = bytes(gdal.VSIGetMemFileBuffer_unsafe(name))
    gdal.Unlink(name)
    return content


def _map_tile():
    """A pale map with a park and two roads."""
    tile = np.full((256, 256, 3), _PAPER)
    tile[30:100, 150:230] = (200, 226, 180)
    tile[:, 122:128] = (255, 255, 255)
    tile[124:130] = (250, 214, 164)
    return _png(tile.transpose(2, 0, 1))


def _topographic_tile(heights, zoom):
    if heights is None:
        return _png(np.tile(np.reshape(_PAPER, (3, 1, 1)), (1, 256, 256)))
    rise = np.hypot(*np.gradient(heights))
    slope, interval = rise / (120_000 / 2**zoom), 20 * 2 ** max(13 - zoom, 0)
    from_contour = np.abs((heights / interval + 0.5) % 1 - 0.5) * interval / (rise + 1e-6)
    tile = np.full((256, 256, 3), _PAPER, float)
    for color, share in (
        ((200, 221, 180), (slope - 0.05) / 0.06),
        ((184, 160, 128), 0.4 * (1 - from_contour)),
        ((176, 208, 226), rise < 1e-6),
    ):
        tile += (color - tile) * np.clip(share, 0.0, 1.0)[..., None]
    return _png(tile.transpose(2, 0, 1))


def _tile_heights(dem, zoom, column, row, pixels):
    def degrees(shares):
        x, y = (column + shares) / 2**zoom, (row + shares) / 2**zoom
        return 360 * x - 180, np.degrees(np.arctan(np.sinh(math.pi * (1 - 2 * y))))

    (west, east), (north, south) = degrees(np.arange(2))
    if not dem.touches(west, south, east, north):
        return None
    return dem.sample(*degrees((np.arange(pixels) + 0.5) / pixels))


def _height_tile(heights, kind):
    if heights is None:
        return None
    steps = (heights + 32768) * 256 if kind == "terrarium" else (heights + 10_000) * 10
    steps = np.round(steps).astype(int)
    return _png(np.stack([steps >> 16, steps >> 8 & 255, steps & 255]))


def _mesh_metadata(dem, deepest):
    def available(zoom):
        corners = np.add(dem.bounds if zoom else (-90, 0, 90, 0), (180, 90, 180, 90))
        tiles = (corners // (180 / 2**zoom)).astype(int).tolist()
        return [dict(zip(("startX", "startY", "endX", "endY"), tiles))]

    return json.dumps(
        {
            **{"tilejson": "2.1.0", "format": "quantized-mesh-1.0", "version": "1.0.0"},
            **{"scheme": "tms", "tiles": ["{z}/{x}/{y}.terrain"], "projection": "EPSG:4326"},
            **{"bounds": [-180, -90, 180, 90], "minzoom": 0, "maxzoom": deepest},
            "available": [available(zoom) for zoom in range(deepest + 1)],
        }
    ).encode()


def _mesh_tile(dem, zoom, column, row):
    """A tile in the format quantized-mesh-1.0. Its rows are counted from the south."""
    size, shares = 180 / 2**zoom, np.linspace(0, 1, MESH_SIDE)
    heights = dem.sample((column + shares) * size - 180, (row + shares) * size - 90).ravel()
    across, up = (each.ravel() for each in np.meshgrid(shares, shares))
    corners = np.flatnonzero((across < 1) & (up < 1))[:, None]
    indices = (corners + np.array([0, 1, MESH_SIDE, 1, MESH_SIDE + 1, MESH_SIDE])).ravel()
    # The format numbers the vertices in the order in which the triangles first use them.
    order = np.argsort(np.unique(indices, return_index=True)[1])
    indices = np.argsort(order)[indices]
    lowest, highest = heights.min(), heights.max() + 1
    vertices = np.stack([across, up, (heights - lowest) / (highest - lowest)])[:, order]
    changes = np.diff(np.round(vertices * _MESH_STEPS).astype(int), prepend=0)
    next_new = np.maximum.accumulate(np.append(0, indices[:-1] + 1))
    parts = [
        struct.pack("<3d2f7dI", 0, 0, 0, lowest, highest, *[0] * 7, MESH_SIDE**2),
        (changes << 1 ^ changes >> 31).astype("<u2").tobytes(),
        struct.pack("<I", len(indices) // 3),
        (next_new - indices).astype("<u2").tobytes(),
    ]
    for axis, side in ((0, 0), (1, 0), (0, 1), (1, 1)):
        edge = np.flatnonzero(vertices[axis] == side)
        parts += [struct.pack("<I", len(edge)), edge.astype("<u2").tobytes()]
    return b"".join(parts)


def _serve(dem_path, folder, deepest, pixels, endless):
    dem, map_tile = _Dem(dem_path), _map_tile()
    dem.is_endless = endless
    log, withheld = Path(folder, "requests"), Path(folder, "withheld")
    log.touch()
    withheld.write_text("[]")

    def content_of(path):
        _, kind, *place = path.partition("?")[0].strip("/").split("/")
        if place == ["layer.json"]:
            return _mesh_metadata(dem, deepest), "application/json"
        tile = [int(number.partition(".")[0]) for number in place]
        with log.open("a") as file:
            print(json.dumps([kind, *tile]), file=file)
        if kind == "map":
            return map_tile, "image/png"
        if kind == "topo":
            return _topographic_tile(_tile_heights(dem, *tile, 256), tile[0]), "image/png"
        if tile[0] > deepest or [kind, *tile] in json.loads(withheld.read_text()):
            return None, ""
        if kind == "mesh":
            return _mesh_tile(dem, *tile), "application/vnd.quantized-mesh"
        return _height_tile(_tile_heights(dem, *tile, pixels), kind), "image/png"

    one_at_a_time = threading.Lock()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            with one_at_a_time:
                content, content_type = content_of(self.path)
            if content is None:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    # Qt opens connections that it may not use for long, and they would block a single thread.
    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 256

        def handle_error(self, *details):
            if not isinstance(sys.exc_info()[1], ConnectionError):  # QGIS drops what it cancels.
                super().handle_error(*details)

    server = Server(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.stdin.read()  # This ends when the test closes the server, or dies.


if __name__ == "__main__":
    gdal.UseExceptions()
    _serve(*sys.argv[1:3], *map(int, sys.argv[3:]))
