"""The sun in an open 3D view, and its panel."""

import numpy as np
import pytest
from harness.driving import live_view, look, plugin, run_for, screen_picture
from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QCheckBox, QDialog, QSlider, QWidget
from qgis.utils import iface
from watching import seen, switch_on

import effects3d
from effects3d.plugin.views.scene import set_sun as set_own_light
from support import VIEW, X, Y, add_building, differs, pixels, square

WEST, EAST = VIEW.pixel(X - 400, Y, 0), VIEW.pixel(X + 400, Y, 0)


@pytest.fixture
def panel():
    plugin()._show_wind()
    dialog = iface.mainWindow().findChild(QDialog, "effects3dWind")
    dialog.hide()  # It would cover the view.
    return dialog


def control(panel, name):
    return panel.findChild(QWidget, f"effects3d_{name}")


def test_qgis_shadows_are_set_aside_and_one_switch_brings_its_look_back(canvas, panel):
    add_building(square(150), 400)
    set_own_light(canvas.mapSettings(), (0.7, 0, 0.7))
    switch_on(canvas, "shadow-rendering", "shadow-rendering-enabled")
    own = seen(canvas)
    assert own[WEST][1] < 0.8 * own[EAST][1]

    effects3d.set_sun(azimuth_deg=270, elevation_deg=45)
    sunlit = seen(canvas)
    assert sunlit[WEST] == pytest.approx(128, abs=2)
    assert sunlit[EAST][1] < 0.7 * own[EAST][1]
    set_own_light(canvas.mapSettings(), (0.7, 0, 0.7))  # QGIS makes its lights anew.
    assert differs(seen(canvas), sunlit).mean() < 0.001

    switch = control(panel, "sun_shown")
    (switch.findChild(QCheckBox) or switch).click()
    assert differs(seen(canvas), own).mean() < 0.001


def test_the_day_slider_moves_the_shadows_and_survives_saving(canvas, panel, tmp_path):
    add_building(square(150), 400)
    effects3d.set_sun("2024-03-20 12:00")
    slider = panel.findChild(QSlider, "effects3d_day")
    for hour, dark, lit in ((6.75, WEST, EAST), (17.5, EAST, WEST)):
        slider.setValue(round(60 * hour))
        picture = seen(canvas)
        assert picture[dark][1] < 0.9 * picture[lit][1]
    assert control(panel, "sun_azimuth_deg").parameter_value() == pytest.approx(263, abs=3)
    path = str(tmp_path / "sun.qgs")
    assert QgsProject.instance().write(path)
    reopened = QgsProject()
    assert reopened.read(path)
    assert "2024-03-20" in str(reopened.customVariables())


def test_a_still_camera_refines_what_a_moving_one_shows(canvas):
    add_building(f"Polygon(({X} {Y}, {X + 900} {Y + 150}, {X} {Y + 600}, {X} {Y}))", 300)
    effects3d.set_quality("low")
    effects3d.set_sun(azimuth_deg=0, elevation_deg=60)
    still = seen(canvas)
    overlay = live_view(canvas).renderer.overlay
    for step in range(1, 200):
        look(canvas, np.add(VIEW.eye, (0, 0, step % 2 / 100)), VIEW.target)
        run_for(0.005)
        if step > 20 and overlay.property("refinement") == 0:
            break
    moving = pixels(screen_picture(canvas))
    assert overlay.property("refinement") < 1
    assert differs(seen(canvas), still, 12).mean() < 0.001
    assert overlay.property("refinement") == 1
    # Only the edges change, so the step does not show as a jump.
    assert 0 < differs(moving, still, 12).mean() < 0.03
