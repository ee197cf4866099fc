import numpy as np
import pytest
from harness.driving import live_view, run_for, screen_picture, settle, still_picture
from qgis.core import QgsProject
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction, QComboBox, QDockWidget, QTreeWidget
from qgis.utils import iface
from watching import seen

import effects3d
from effects3d.plugin.views.capture import wait_until
from support import FLOODLIGHT, VIEW, X, Y, bluish, differs, pixels, point, square, vector


@pytest.fixture
def panel(canvas):
    iface.mainWindow().findChild(QAction, "effects3d_diagnostics").trigger()
    panel = iface.mainWindow().findChild(QDockWidget, "effects3dDiagnostics")
    yield panel
    panel.hide()


def choose(box, keyword):
    box.setCurrentIndex(box.findData(keyword))
    box.activated.emit(box.currentIndex())


def test_it_tells_the_rate_the_device_the_passes_and_what_is_culled(canvas, panel):
    sites = vector(point(), point(X + 500), point(X + 1900, Y - 1900))
    effects3d.add_effect(sites, "radar", name="masts", range_m=200)
    effects3d.set_quality("medium", frame_cap=10)
    settle(canvas)
    run_for(2.2)
    flags = Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
    shown = {row.text(0): row.text(1) for row in panel.findChild(QTreeWidget).findItems("", flags)}
    assert 0 < float(shown["3D view 1"].split()[0]) < 12
    assert shown["masts"] == "2 drawn, 1 culled"
    assert shown["Quality"] == panel.findChild(QComboBox, "quality").currentText() == "Medium"
    assert shown["radar/sweep"] == "Triangles: 60"
    assert shown["Device"]
    assert shown["OpenGL"][0] in "34"


def test_debug_views_show_the_ground_as_the_effects_know_it(canvas, panel):
    effects3d.add_effect(vector(square(400)), "water")
    effects3d.add_effect(vector(point()), "particles", size_px=20, sprite="soft")
    usual, box = seen(canvas), panel.findChild(QComboBox, "effects3d_debug_view")

    def colors(name, *offsets):
        choose(box, name)
        picture = seen(canvas)
        return [picture[VIEW.pixel(X + east, Y + north, 0)] for east, north in offsets]

    assert colors("normals", (300, 200))[0] == pytest.approx((128, 128, 255), abs=4)
    depth_m = np.hypot(1500, 1800)
    assert colors("depth", (0, 0))[0] == pytest.approx([255 / (1 + depth_m / 1000)] * 3, abs=2)
    east, north, further = colors("range", (350, 0), (0, 350), (550, 0))
    assert np.abs(east - north).max() < 6 < np.abs(east - further).max() / 10
    north, south = colors("bearing", (100, 600), (-100, -600))
    assert north[0] > 250
    assert south[0] < 5
    lake, emitter = colors("particles", (300, 200), (0, 5))
    assert lake.max() == 0 < emitter[0] - 100
    panel.hide()
    assert bluish(seen(canvas)).sum() == pytest.approx(bluish(usual).sum(), rel=0.05)


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_lower_quality_shows_the_same_things_in_the_same_places(canvas, quality):
    effects3d.add_effect(vector(square(300, X - 500)), "water")
    effects3d.add_effect(vector(point(X + 500)), "radar", range_m=300, **FLOODLIGHT)
    effects3d.add_effect(vector(square(500, X, Y + 600)), "weather", cloud_base_m=300, cloud_m=200)
    best = pixels(still_picture(canvas, 1))
    effects3d.set_quality(quality)
    plainer = pixels(still_picture(canvas, 1))
    assert differs(best, plainer, by=0).any()
    assert differs(best, plainer, by=25).mean() < 0.01


def test_a_moving_camera_draws_the_same_picture_by_a_shorter_way(canvas):
    effects3d.add_effect(vector(point()), "radar", range_m=700, period_s=86_400)
    resting = seen(canvas)
    overlay, camera = live_view(canvas).renderer.overlay, canvas.cameraController()
    for step in range(15):
        camera.setCameraHeadingAngle(1e-3 * (step % 2))
        frames = overlay.property("frames")
        assert wait_until(lambda: overlay.property("frames") > frames)  # noqa: B023
        if step > 5 and overlay.property("moving"):
            break
    assert overlay.property("moving")
    assert differs(resting, pixels(screen_picture(canvas))).mean() < 0.002


def test_changing_effects_does_not_have_the_terrain_painted_again(canvas, terrain):
    radar = effects3d.add_effect(vector(point()), "radar", range_m=700, color="blue")
    before, jobs = seen(canvas), []
    canvas.scene().totalPendingJobsCountChanged.connect(lambda: jobs.append(True))
    radar.set_parameters(color="red")
    assert differs(before, seen(canvas), by=60).sum() > 500
    second = effects3d.add_effect(vector(square(300, X - 500)), "water")
    assert bluish(seen(canvas)).any()
    QgsProject.instance().removeMapLayer(second)
    assert not bluish(seen(canvas)).any()
    assert not jobs
    terrain.triggerRepaint()
    settle(canvas)
    assert jobs
