"""Runs CesiumJS in Chromium, on this display and on the project's terrain."""

from __future__ import annotations

import base64
import json
import math
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis._3d import Qgs3DMapSettings
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsPointXY,
    QgsProject,
)
from qgis.PyQt.QtCore import QSize

from benchmarks.cesium_terrain import Dem, level_error_m
from benchmarks.view import Frames
from effects3d.plugin.arrays import Array
from effects3d.plugin.physics.ephemeris import direction
from effects3d.plugin.physics.sky import DEFAULT_AZIMUTH_DEG, DEFAULT_ELEVATION_DEG
from effects3d.plugin.views.setup import BACKGROUND_COLOR, Point

_DEGREES = QgsCoordinateReferenceSystem("EPSG:4326")
_PATIENCE_S = 300
_CHROMIUM = (
    *("chromium", "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist"),
    *("--window-size=1280,720", "--window-position=1300,0", "--test-type", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)


def in_degrees(x: float, y: float) -> tuple[float, float]:
    project = QgsProject.instance()
    point = QgsCoordinateTransform(project.crs(), _DEGREES, project).transform(QgsPointXY(x, y))
    return point.x(), point.y()


class Peer:
    """Controls CesiumJS in the browser, which draws only while it is being measured."""

    def __init__(self) -> None:
        self.jobs: queue.Queue[dict[str, Any]] = queue.Queue()
        self.answers: queue.Queue[dict[str, Any]] = queue.Queue()
        self.device = ""
        self.process_id = 0

    def set_light(self, sun: bool, shadows: bool) -> None:
        """Switches the sun, with the haze and the sky, and the shadows."""
        self._ask(job="light", sun=sun, shadows=shadows)

    def terrain(self, screen_error: float, places: Array) -> tuple[Array, int]:
        """Sets the terrain's detail. Returns its heights at these degrees, and its triangles."""
        answer = self._ask(job="heights", screen_error=screen_error, places=places.tolist())
        return np.array(answer["heights"], float), answer["triangles"]

    def show(self, effects: list[dict[str, Any]]) -> None:
        self.device = self._ask(job="show", effects=effects)["device"]

    def picture(self) -> bytes:
        """Returns the bytes of a PNG file."""
        return base64.b64decode(self._ask(job="picture")["picture"].split(",")[1])

    def timed_frames(self, seconds: float, least_frames: int, turn_deg_s: float) -> Frames:
        before_s = _processor_s(self.process_id)
        ticks = self._ask(
            job="time", seconds=seconds, least_frames=least_frames, turn_deg_s=turn_deg_s
        )["ticks"]
        return Frames(ticks, (_processor_s(self.process_id) - before_s) / len(ticks))

    def _ask(self, **job: Any) -> dict[str, Any]:
        self.jobs.put(job)
        answer = self.answers.get(timeout=_PATIENCE_S)  # which also holds QGIS still
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer


def _processor_s(process_id: int) -> float:
    """Returns the processor time of a process and all its descendants."""
    parents, seconds = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # The process has ended.
            fields = path.read_text().rpartition(")")[2].split()
            parents[int(path.parent.name)] = int(fields[1])
            seconds[int(path.parent.name)] = sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")

    def total(parent: int) -> float:
        return seconds[parent] + sum(total(one) for one in parents if parents[one] == parent)

    return total(process_id)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, peer: Peer, dem: Dem, *arguments: Any, directory: str) -> None:
        self._peer, self._dem = peer, dem
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        if self.path.startswith("/tiles/"):
            self._send(self._dem.tile(*map(int, self.path.split("/")[2:])))
        else:
            super().do_GET()

    def do_POST(self) -> None:
        self._peer.answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send(self._peer.jobs.get())

    def _send(self, content: dict[str, Any]) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def cesium(
    scene: Qgs3DMapSettings, dem: Dem, eye: Point, target: Point, start_page: str = ""
) -> Iterator[Peer]:
    """Opens the browser. Another start page may answer the same jobs, as deck.html does."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="effects3d-peer-")))
        page = shutil.copytree(Path(__file__).with_name("cesium_page"), folder / "page")
        (page / "Cesium").symlink_to(os.environ["EFFECTS3D_CESIUM"])
        (page / "deck.gl").symlink_to(Path(os.environ["EFFECTS3D_CESIUM"]).parents[2] / "deck.gl")
        setting = {
            **_write_imagery(scene, dem, page),
            **_camera(eye, target),
            "level_errors_m": [level_error_m(level) for level in range(dem.deepest_level)],
            "to_sun": direction(DEFAULT_AZIMUTH_DEG, DEFAULT_ELEVATION_DEG).tolist(),
        }
        (page / "setting.json").write_text(json.dumps(setting))

        peer = Peer()
        server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(_Handler, peer, dem, directory=str(page))
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        command = [*_CHROMIUM, f"--user-data-dir={folder / 'profile'}"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += [f"--app=http://127.0.0.1:{server.server_port}/{start_page}"]
        browser = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(browser.terminate)
        peer.process_id = browser.pid
        peer.answers.get(timeout=_PATIENCE_S)
        yield peer


def _write_imagery(scene: Qgs3DMapSettings, dem: Dem, page: Path) -> dict[str, Any]:
    """Writes the map that the 3D view drapes on its terrain, in degrees, for Cesium."""
    rows, columns = dem.grid.heights_m.shape
    box = dem.extent
    settings = QgsMapSettings()
    settings.setLayers(scene.layers())
    settings.setDestinationCrs(scene.crs())
    settings.setOutputSize(QSize(columns, rows))
    settings.setExtent(box)
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()
    job.renderedImage().save(str(page / "map.png"))
    corners = (box.xMinimum(), box.yMaximum(), box.xMaximum(), box.yMinimum())
    placed = gdal.Translate(
        "",
        str(page / "map.png"),
        format="MEM",
        outputSRS=scene.crs().authid(),
        outputBounds=corners,
    )
    warped = gdal.Warp("", placed, options="-of MEM -t_srs EPSG:4326 -r bilinear")
    gdal.Translate(str(page / "imagery.png"), warped, bandList=[1, 2, 3])
    west, step, _, north, _, _ = warped.GetGeoTransform()
    bounds = (west, north - warped.RasterYSize * step, west + warped.RasterXSize * step, north)
    return {"bounds": bounds, "background": BACKGROUND_COLOR.name()}


def _camera(eye: Point, target: Point) -> dict[str, Any]:
    (west, south), (east, north) = in_degrees(*eye[:2]), in_degrees(*target[:2])
    heading = math.atan2((east - west) * math.cos(math.radians(north)), north - south)
    return {
        "target": (east, north, target[2]),
        "heading_deg": math.degrees(heading),
        "pitch_deg": math.degrees(math.asin((target[2] - eye[2]) / math.dist(eye, target))),
        "range_m": math.dist(eye, target),
        "wide_deg": 2 * math.degrees(math.atan(math.tan(math.radians(22.5)) * 1280 / 720)),
    }
