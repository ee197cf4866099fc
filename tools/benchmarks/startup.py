"""What the plugin adds to the start of QGIS."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import zipfile
from pathlib import Path

from launch import new_profile
from release.package import ZIP

from benchmarks.view import Rows

_RUNS = 3
# With the turn of the event loop that follows, so that work that is put off counts too.
_TIMING = """
import os, time, qgis.utils
from qgis.PyQt.QtCore import QCoreApplication, QTimer

def measure():
    start = time.perf_counter()
    assert qgis.utils.loadPlugin("effects3d") and qgis.utils.startPlugin("effects3d")
    QCoreApplication.sendPostedEvents()
    os.write(1, f"{1000 * (time.perf_counter() - start)}".encode())
    os._exit(0)

QTimer.singleShot(1000, measure)
"""


def startup() -> Rows:
    """Times several starts of QGIS. The first, which compiles the plugin, does not count."""
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(ZIP) as archive:
        script = Path(name, "timing.py")
        script.write_text(_TIMING)
        command = [*new_profile(Path(name)), "--code", str(script)]
        archive.extractall(Path(name, "profiles", "default", "python", "plugins"))
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        _, *times_ms = (
            float(subprocess.run(command, env=environment, capture_output=True, timeout=90).stdout)
            for _ in range(1 + _RUNS)
        )
    yield {"name": "start-up", "ms": statistics.median(times_ms), "slowest": max(times_ms)}


GROUPS = {"startup": startup}
