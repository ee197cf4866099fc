"""Views, projects and QGIS itself close and open safely while effects and terrain are drawn."""

import subprocess
import sys
import threading
import time
import zipfile
from importlib import import_module

import pytest
import qgis.utils
from harness.driving import open_view, run_for
from launch import new_profile
from qgis.core import QgsApplication, QgsProject, QgsProperty, QgsRectangle
from qgis.PyQt import sip
from qgis.PyQt.QtWidgets import QAction
from qgis.utils import iface
from release.package import ZIP
from watching import seen

from effects3d.plugin.views.capture import is_loaded, wait_until
from support import FLOODLIGHT, VIEW, X, Y, built, pixels, point, reddened, vector

pytestmark = [pytest.mark.render_thread, pytest.mark.usefixtures("watchdog")]

# Each `yield` returns to QGIS's own event loop for so many milliseconds. That loop deletes objects
# at other moments than the nested loops of a test do.
SCRIPT = """
import faulthandler, os, sys, time, traceback
import qgis.utils
from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import QTimer
from qgis.utils import iface

def fail(*details):
    os.write(2, "".join(traceback.format_exception(*details)).encode())
    os._exit(1)

def advance():
    delay_ms = next(running, None)
    if delay_ms is None:
        QgsProject.instance().setDirty(False)
        iface.actionExit().trigger()
        os.write(1, b"exiting")
    else:
        QTimer.singleShot(delay_ms, advance)

{steps}

faulthandler.dump_traceback_later(90, exit=True, file=sys.__stderr__)
sys.excepthook = fail
qgis.utils.loadPlugin("effects3d") and qgis.utils.startPlugin("effects3d")
running = steps(qgis.utils.plugins["effects3d"])
QTimer.singleShot(0, advance)
"""
LEAVING_THE_DEMO = """
def steps(plugin):
    close_view = lambda: iface.closeMapCanvas3D("Effects 3D")
    for delay_ms in (0, 300):
        for leave in (close_view, lambda: iface.newProject(False)):
            plugin.open_demo()
            yield delay_ms
            leave()
            yield 200
            QgsProject.instance().setDirty(False)
    plugin.open_demo()
    yield 100
"""
EXITING_DURING_A_DRAW = """
def steps(plugin):
    from effects3d.plugin.demo import load_demo
    from effects3d.plugin.layers import map_renderer

    draws, draw_map = [], map_renderer.draw_map
    map_renderer.draw_map = lambda *a: draws.append(1) or time.sleep(1) or draw_map(*a)
    load_demo(QgsProject.instance())
    iface.mapCanvas().zoomToFullExtent()
    while not (draws and iface.mapCanvas().isDrawing()):
        yield 10
"""


@pytest.mark.parametrize("steps", [LEAVING_THE_DEMO, EXITING_DURING_A_DRAW], ids=["demo", "draw"])
def test_qgis_exits_cleanly(tmp_path, steps):
    command = new_profile(tmp_path)
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(tmp_path / "profiles" / "default" / "python" / "plugins")
    (tmp_path / "script.py").write_text(SCRIPT.format(steps=steps))
    command += ["--code", str(tmp_path / "script.py")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "exiting" in done.stdout) == (0, True), done.stderr


def module(name):
    """Returns the plugin's present module, as some tests reload the plugin."""
    return import_module(f"effects3d.plugin.{name}")


def add_radar(source=None, **parameters):
    source = source or vector(point())
    add_effect = sys.modules["effects3d"].add_effect
    return add_effect(source, "radar", range_m=200, **FLOODLIGHT, **parameters)


@pytest.fixture
def draw_slowly(terrain, monkeypatch):
    """Returns a function that ends while a thread of a 2D map is drawing an effect."""
    renderers, has_begun = module("layers.map_renderer"), threading.Event()
    draw_map = renderers.draw_map

    def slow_draw(*arguments):
        has_begun.set()
        time.sleep(0.5)
        return draw_map(*arguments)

    def start(canvas=None):
        canvas = canvas or iface.mapCanvas()
        built(radar)
        monkeypatch.setattr(renderers, "draw_map", slow_draw)
        iface.mapCanvas().setRenderFlag(canvas is iface.mapCanvas())
        canvas.setExtent(QgsRectangle(X - 500, Y - 500, X + 500, Y + 500))
        canvas.refreshAllLayers()
        assert wait_until(lambda: has_begun.is_set() and canvas.isDrawing())
        QgsProject.instance().setDirty(False)

    radar = add_radar()
    run_for(0.2)
    yield start
    iface.mapCanvas().setRenderFlag(True)


def test_a_script_opens_a_3d_view_while_the_map_draws(draw_slowly):
    draw_slowly()
    iface.mainWindow().findChild(QAction, "mActionNew3DMapCanvas").trigger()
    assert len(module("views.manager").open_canvases()) == 1


@pytest.mark.parametrize("view", ["none", "2D", "3D"])
def test_a_script_starts_a_new_project_while_a_map_draws(draw_slowly, terrain, view):
    if view == "3D":
        open_view([terrain], VIEW.eye, VIEW.target, (320, 240))
    draw_slowly(iface.createNewMapCanvas("Second") if view == "2D" else None)
    iface.actionNewProject().trigger()
    assert not QgsProject.instance().mapLayers()


def test_a_stopped_job_ends_before_its_map_is_deleted(draw_slowly):
    """It would otherwise write to the deleted map's cache."""
    canvas = iface.createNewMapCanvas("Second")
    draw_slowly(canvas)
    renderers = list(module("layers.displays").unfinished_renderers.values())
    canvas.stopRendering()
    iface.closeMapCanvas("Second")
    assert sip.isdeleted(canvas)
    assert renderers
    assert all(map(sip.isdeleted, renderers))  # A job deletes them as it ends.


@pytest.mark.reloads_plugin
def test_reloading_the_plugin_during_a_draw_warns_of_nothing(draw_slowly):
    logged = []
    log = QgsApplication.messageLog().messageReceived
    connection = log.connect(lambda text, *_: logged.append(text))
    draw_slowly()
    qgis.utils.reloadPlugin("effects3d")
    run_for(1)
    log.disconnect(connection)
    assert not [text for text in logged if "OpenGL" in text]


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_view_may_be_closed_as_soon_as_it_has_opened(terrain, turns):
    run_for(0.05)
    iface.mainWindow().findChild(QAction, "mActionNew3DMapCanvas").trigger()
    for _ in range(turns):
        QgsApplication.processEvents()
    time.sleep(0.1)  # The render thread starts meanwhile.
    iface.newProject(False)
    run_for(0.1)
    assert not module("views.windows").view_windows()


def test_a_views_terrain_may_be_replaced_while_it_loads(terrain):
    canvas = open_view([terrain], VIEW.eye, VIEW.target, (320, 240))
    scene, settings = canvas.scene(), canvas.mapSettings()
    for scale in (2, 3, 4):
        settings.setTerrainVerticalScale(scale)
        while not scene.terrainPendingJobsCount():
            QgsApplication.processEvents()
    settings.setTerrainVerticalScale(1)
    assert wait_until(lambda: is_loaded(scene))


def test_an_export_beside_maps_that_build_the_same_expressions(canvas):
    antenna_m = QgsProperty.fromExpression("raster_value('terrain', 1, $geometry) + 30")
    add_radar(vector(*(point(X + 10 * step) for step in range(40))), antenna_m=antenna_m)
    for _ in range(3):
        picture = sys.modules["effects3d"].render(VIEW.eye, VIEW.target, (64, 48))
        assert reddened(pixels(picture)).any()
    assert reddened(seen(canvas)).any()
