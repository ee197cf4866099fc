import numpy as np
from harness.driving import live_view, look, run_for, screen_picture, settle
from qgis.PyQt.QtWidgets import QAction, QCheckBox, QDialog
from qgis.utils import iface

import effects3d
from effects3d.plugin.views.capture import wait_until
from support import X, Y, differs, pixels, square, vector


def on_screen(canvas):
    return pixels(screen_picture(canvas))


def test_cloud_drifts_under_a_still_camera_without_redrawing_the_scene(canvas):
    looks = {"cloud_base_m": 300, "cloud_m": 200, "wind_speed_m_s": 60, "area": "scene"}
    cloud = effects3d.add_effect(vector(square(10)), "weather", preset="fair", **looks)
    settle(canvas)
    overlay = live_view(canvas).renderer.overlay
    before = on_screen(canvas)
    frames = overlay.property("frames")
    assert wait_until(lambda: overlay.property("frames") > frames + 100)
    assert not overlay.property("redrawing")
    moved = differs(before, on_screen(canvas), by=10)
    assert min(strip.mean() for strip in np.array_split(moved, 8)) > 0.05

    # With next to no wind, the strips must leave the very same picture.
    cloud.set_parameters(wind_speed_m_s=1e-6)
    settle(canvas)
    assert not overlay.property("drifts")
    overlay.setProperty("driftPxS", 1e6)
    settle(canvas)
    before = on_screen(canvas)
    run_for(1)
    assert overlay.property("drifts")
    assert differs(before, on_screen(canvas)).mean() < 1e-4


def test_one_state_blends_into_the_next(canvas):
    fog = {"rain_mm_h": 0, "visibility_m": 1500, "color": "red", "top_m": 500}
    weather = effects3d.add_effect(vector(square(3000)), "weather", **fog)
    settle(canvas)
    live_view(canvas).renderer.overlay.setProperty("blendS", 6)  # time for a slow machine's frames
    weather.set_parameters(color="blue")
    blues = []
    while len(blues) < 5 or live_view(canvas).busy():
        blues.append(on_screen(canvas)[240, 320, 2])
        run_for(0.03)
    assert len(set(blues)) > 4
    assert any(blues[0] + 10 < blue < blues[-1] - 10 for blue in blues)
    assert (np.diff(blues) >= -1).all()
    assert blues[-1] > blues[0] + 60


def test_the_sky_idles_and_leaves_a_sky_box_alone(canvas):
    look(canvas, (X, Y, 100), (X, Y + 1000, 500))
    settle(canvas)
    flat = on_screen(canvas)
    iface.mainWindow().findChild(QAction, "effects3d_wind").trigger()
    iface.mainWindow().findChild(QDialog, "effects3dWind").hide()
    iface.mainWindow().findChild(QCheckBox, "effects3d_sky_shown").click()
    settle(canvas)
    assert differs(on_screen(canvas), flat).mean() > 0.5
    overlay = live_view(canvas).renderer.overlay
    frames = overlay.property("frames")
    run_for(0.3)
    assert overlay.property("frames") == frames
    canvas.mapSettings().setIsSkyboxEnabled(True)
    canvas.mapSettings().settingsChanged.emit()
    settle(canvas)
    assert live_view(canvas).renderer is None
