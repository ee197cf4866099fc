"""Weather radar: gridding beside wradlib and Py-ART, and how soon a series shows."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import processing
from harness import scenes
from harness.driving import live_view, open_view, run_for, settle
from qgis.core import Qgis, QgsInterval
from qgis.utils import iface

import effects3d
from benchmarks.coverage import Rows, timed
from effects3d.plugin.views.capture import wait_until

_VOLUMES = ("bewid.pvol.hdf", "40_20181220_060630.pvol.h5")
_SECOND_VOLUME = "40_20181220_061230.pvol.h5"
_WEAKEST_DBZ = 20  # The maps are compared where both have at least this.


def _ours(path: Path, folder: Path, cell_m: float) -> Path:
    """Reads a new copy of the file, as the plugin remembers the headers that it has read."""
    copy = shutil.copy(path, tempfile.mkdtemp(dir=folder))
    inputs = {"INPUT": copy, "CELL": cell_m, "OUTPUT": str(folder / "ours.tif")}
    return Path(processing.run("effects3d:radargrid", inputs)["OUTPUT"])


def _peers(path: Path, folder: Path, shape: tuple[int, ...], transform: Any) -> dict[str, float]:
    grid = (transform[0], transform[3], transform[1], *shape)
    script = Path(__file__).with_name("radar_peers.py")
    command = [os.environ["EFFECTS3D_PEER_PYTHON"], "-I", *map(str, (script, path, *grid, folder))]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return dict(json.loads(done.stdout.splitlines()[-1]))


def gridding() -> Rows:
    """Times each from the file to the saved column maximum, on one grid."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for volume, cell_m in ((_VOLUMES[0], 1000), (_VOLUMES[1], 1000), (_VOLUMES[0], 300)):
            path = scenes.DATA / "radar" / volume
            seconds = min(timed(partial(_ours, path, folder, cell_m)) for _ in range(2))
            bands, transform = scenes.read_dem(folder / "ours.tif")
            dbz = bands[0]
            theirs = _peers(path, folder, dbz.shape, transform)
            row = {"seconds": seconds, "ratio": min(theirs.values()) / seconds}
            for peer, peer_s in theirs.items():
                other = np.load(folder / f"{peer}.npy")
                more_db = (dbz - other)[(dbz >= _WEAKEST_DBZ) & (other >= _WEAKEST_DBZ)]
                row[f"{peer}_seconds"] = peer_s
                row[f"over_{peer}_median_db"] = np.median(more_db)
                row[f"over_{peer}_p95_db"] = np.percentile(more_db, 95)
            yield {"name": f"column maximum of {volume} at {cell_m} m", **row}


def showing() -> Rows:
    """Times a volume, and each next step of a series, until an open view has drawn it."""
    scenes.new_project()
    paths = [scenes.DATA / "radar" / name for name in (_VOLUMES[1], _SECOND_VOLUME)]
    site = scenes.points([(727_400, 6_050_700)], "EPSG:32755")
    ground = scenes.plain(site.extent().buffered(300_000), "EPSG:32755", "#7a8a60")
    effects3d.add_effect(site, "beacon")  # A view's first effect also prepares its light.
    canvas = open_view([ground], (750_000, 5_960_000, 30_000), (750_000, 6_050_000, 0))
    view, layers = live_view(canvas), list[Any]()

    def until_drawn(change: Any) -> None:
        before = [view.drawings.get(layer.id()) for layer in layers]
        change()

        def is_new() -> bool:
            drawing = view.drawings.get(layers[0].id())
            return drawing is not None and drawing.passes and not any(drawing is o for o in before)

        wait_until(lambda: is_new() and not view.renderer.is_behind)
        frames = view.renderer.overlay.property("frames")
        wait_until(lambda: view.renderer.overlay.property("frames") > frames + 1)

    first_s = timed(lambda: until_drawn(lambda: layers.append(effects3d.open_radar(paths))))
    controller = iface.mapCanvas().temporalController()
    controller.setFrameDuration(QgsInterval(360))
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Animated)
    steps_s = []
    for frame in (1, 0, 1):
        settle(canvas)
        run_for(1)
        steps_s.append(
            timed(partial(until_drawn, partial(controller.setCurrentFrameNumber, frame)))
        )
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Disabled)
    yield {"name": "echoes in a view", "first_seconds": first_s, "step_seconds": np.median(steps_s)}


GROUPS = {"radar-grid": gridding, "radar-view": showing}
