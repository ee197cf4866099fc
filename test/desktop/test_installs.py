"""Other ways to run the plugin, each in a QGIS of its own."""

import json
import os
import subprocess
import zipfile

import pytest
from launch import new_profile
from release.package import ROOT, ZIP

from support import VIEW, Camera, X, Y

SCRIPT = """
import json, os, sys, traceback
import qgis.utils
from qgis.PyQt.QtCore import QTimer

def main():
    try:
        assert qgis.utils.loadPlugin({name!r}) and qgis.utils.startPlugin({name!r})
        sys.modules.update({{
            key.replace({name!r}, "effects3d", 1): module
            for key, module in list(sys.modules.items()) if key.startswith({name!r})
        }})
        qgis.utils.plugins["effects3d"] = qgis.utils.plugins[{name!r}]
        import numpy, pathlib, support as s
        from harness import driving
        from qgis.PyQt.QtWidgets import QAction
        terrain = s.use_terrain(s.write_dem(pathlib.Path.cwd(), numpy.zeros((100, 100)), 40))
        canvas = driving.open_view([terrain], s.VIEW.eye, s.VIEW.target, (400, 300))
        site = s.vector(s.point(s.X + 500))
        radar = sys.modules["effects3d"].add_effect(site, "radar", range_m=200, **s.FLOODLIGHT)
        driving.settle(canvas)
        ratio = canvas.devicePixelRatio()
        lit = s.reddened(s.pixels(canvas.screen().grabWindow(canvas.winId()).toImage()))
        found = {{
            "ratio": ratio,
            "span": [int(side) / ratio for side in s.span(lit)],
            "on_map": bool(s.reddened(s.map_picture([radar], 1000)).any()),
            "text": qgis.utils.iface.mainWindow().findChild(QAction, "effects3d_pause").text(),
        }}
        os.write(1, json.dumps(found).encode())
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    os._exit(0)

QTimer.singleShot(0, main)
"""
OWN_VIEW = """
import json, os, sys
import qgis.utils
from qgis.core import QgsCoordinateReferenceSystem, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QAction

def open_view():
    qgis.utils.loadPlugin({name!r}) and qgis.utils.startPlugin({name!r})
    QgsProject.instance().setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    QgsProject.instance().addMapLayer(QgsVectorLayer("line.geojson"))
    early = "qgis._3d" in sys.modules
    qgis.utils.iface.mainWindow().findChild(QAction, "mActionNew3DMapCanvas").trigger()
    QTimer.singleShot(1000, lambda: report(early))

def report(early):
    os.write(1, json.dumps([early, len(qgis.utils.plugins[{name!r}].views.views)]).encode())
    os._exit(0)

QTimer.singleShot(0, open_view)
"""
CAMERA = Camera(VIEW.eye, VIEW.target, (400, 300))
DISC = (
    *(CAMERA.pixel(X + 500, Y + north, 0)[0] for north in (200, -200)),
    *(CAMERA.pixel(X + east, Y, 0)[1] for east in (300, 700)),
)


def outcome(folder, install, name="effects3d", options=(), script=SCRIPT, **variables):
    command = new_profile(folder)
    install(folder / "profiles" / "default" / "python" / "plugins")
    (folder / "script.py").write_text(script.format(name=name))
    command += [*options, "--code", str(folder / "script.py")]
    environment = {**os.environ, **variables}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=120)
    assert done.stdout, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs the git repository")
def test_a_clone_runs_under_any_folder_name_and_in_german(tmp_path):
    def clone(plugins):
        command = ["git", "-c", "safe.directory=*", "clone", "-q", ROOT.as_uri(), plugins / "e3d"]
        subprocess.run(command, check=True)

    found = outcome(tmp_path, clone, "e3d", ("--lang", "de"))
    assert found["span"] == pytest.approx(DISC, abs=3)
    assert (found["on_map"], found["text"]) == (True, "Effekte anhalten")


def test_a_high_density_screen_in_chinese(tmp_path):
    with zipfile.ZipFile(ZIP) as archive:
        options = ("--lang", "zh-Hans")
        found = outcome(tmp_path, archive.extractall, options=options, QT_SCALE_FACTOR="2")
    assert found["span"] == pytest.approx(DISC, abs=3)
    assert (found["ratio"], found["text"]) == (2, "暂停效果")


def test_a_view_from_qgis_own_menu_is_found_though_its_module_loads_only_then(tmp_path):
    line = {"type": "LineString", "coordinates": [[15, 45], [15.1, 45.1]]}
    (tmp_path / "line.geojson").write_text(json.dumps(line))
    with zipfile.ZipFile(ZIP) as archive:
        assert outcome(tmp_path, archive.extractall, script=OWN_VIEW) == [False, 1]
