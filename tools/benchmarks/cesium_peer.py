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
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsMapRendererParallelJob,
    QgsMapSettings,
    QgsPointXY,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QSize

from effects3d.plugin.views.setup import BACKGROUND_COLOR, Point, visible_layers

_DEGREES = QgsCoordinateReferenceSystem("EPSG:4326")
_PATIENCE_S = 300
# Cesium's error is a quarter of a cell, so its mesh is as fine on screen as QGIS's 24 pixels.
_SCREEN_ERROR_PIXELS = 6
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

    def show(self, effects: list[dict[str, Any]]) -> bytes:
        """Shows a scene, and returns its picture as the bytes of a PNG file."""
        answer = self._ask(job="show", effects=effects)
        self.device = answer["device"]
        return base64.b64decode(answer["picture"].split(",")[1])

    def frame_ticks(self, seconds: float, least_frames: int, turn_deg: float) -> list[float]:
        answer = self._ask(
            job="time", seconds=seconds, least_frames=least_frames, turn_deg=turn_deg
        )
        return list(answer["ticks"])

    def _ask(self, **job: Any) -> dict[str, Any]:
        self.jobs.put(job)
        answer = self.answers.get(timeout=_PATIENCE_S)  # which also holds QGIS still
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, peer: Peer, *arguments: Any, directory: str) -> None:
        self._peer = peer
        super().__init__(*arguments, directory=directory)

    def do_POST(self) -> None:
        self._peer.answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        job = json.dumps(self._peer.jobs.get()).encode()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(job)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def cesium(terrain: QgsRasterLayer, eye: Point, target: Point) -> Iterator[Peer]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="effects3d-peer-")))
        page = shutil.copytree(Path(__file__).with_name("cesium_page"), folder / "page")
        (page / "Cesium").symlink_to(os.environ["EFFECTS3D_CESIUM"])
        setting = {**_write_terrain(terrain, page), **_camera(eye, target)}
        (page / "setting.json").write_text(json.dumps(setting))

        peer = Peer()
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, peer, directory=str(page)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        command = [*_CHROMIUM, f"--user-data-dir={folder / 'profile'}"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += [f"--app=http://127.0.0.1:{server.server_port}/"]
        browser = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(browser.terminate)
        peer.answers.get(timeout=_PATIENCE_S)
        yield peer


def _write_terrain(terrain: QgsRasterLayer, page: Path) -> dict[str, Any]:
    """Writes the DEM and the project's map of it for Cesium, both in degrees."""
    warped = gdal.Warp("", terrain.source(), options="-of MEM -t_srs EPSG:4326 -r bilinear")
    heights = warped.ReadAsArray().astype(np.float32)
    np.maximum(np.nan_to_num(heights), 0).tofile(page / "heights.bin")
    rows, columns = heights.shape
    west, step, _, north, _, _ = warped.GetGeoTransform()
    bounds = (west, north - rows * step, west + columns * step, north)

    settings = QgsMapSettings()
    settings.setLayers(visible_layers(QgsProject.instance()))
    settings.setDestinationCrs(_DEGREES)
    settings.setOutputSize(QSize(columns, rows))
    settings.setExtent(QgsRectangle(*bounds))
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()
    job.renderedImage().save(str(page / "imagery.png"))
    return {
        **{
            "bounds": bounds,
            "rows": rows,
            "columns": columns,
            "background": BACKGROUND_COLOR.name(),
        },
        "deepest_level": math.ceil(math.log2(180 / 64 / step)),
        "screen_error": _SCREEN_ERROR_PIXELS,
    }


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
