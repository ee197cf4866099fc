"""Effects beside what else a 3D view can do."""

import time
from dataclasses import replace

import numpy as np
import pytest
from harness.driving import live_view, look, open_view, resize, run_for, settle, window_of
from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QToolButton
from watching import SHADOW_STREAKS, seen, switch_on

import effects3d
from effects3d.plugin.render.passes import Instances
from effects3d.plugin.render.qt3d.renderer import LayerPasses
from effects3d.plugin.views.scene import set_sun
from support import (
    FLOODLIGHT,
    VIEW,
    Camera,
    X,
    Y,
    add_building,
    differs,
    point,
    reddened,
    span,
    square,
    vector,
)


def assert_disc_is_in_place(canvas, eye=VIEW.eye):
    picture = seen(canvas)
    camera = Camera(eye, VIEW.target, picture.shape[1::-1])
    (top, left), (bottom, right) = (
        (camera.pixel(X + 500, Y + side, 0)[0], camera.pixel(X + 500 - side, Y, 0)[1])
        for side in (200, -200)
    )
    assert span(reddened(picture)) == pytest.approx((top, bottom, left, right), abs=4)


@pytest.fixture
def radar(canvas):
    return effects3d.add_effect(vector(point(X + 500)), "radar", range_m=200, **FLOODLIGHT)


@pytest.mark.parametrize(
    "setting",
    [
        ("shadow-rendering", "shadow-rendering-enabled"),
        ("screen-space-ambient-occlusion", "enabled"),
        ("eye-dome-lighting", "enabled"),
    ],
    ids=lambda setting: setting[0],
)
def test_qgis_shading_looks_the_same_beside_effects(canvas, radar, setting):
    add_building(square(150, X - 500), 300)
    effects3d.set_sun(shown=False)
    set_sun(canvas.mapSettings(), (-0.6, 0.3, 0.5))
    plain = seen(canvas)[:, :320]
    switch_on(canvas, *setting)
    assert_disc_is_in_place(canvas)
    with_effects = seen(canvas)[:, :320]
    QgsProject.instance().removeMapLayer(radar)
    without = seen(canvas)[:, :320]
    # QGIS's shadows streak all lit ground, in a pattern that depends on its triangles.
    by = SHADOW_STREAKS if "shadow" in setting[0] else 3
    assert differs(without, plain, by).sum() > 100
    assert differs(without, with_effects, by).sum() < differs(without, plain, by).sum() / 20


def test_three_views_each_have_their_own_camera_and_size(canvas, radar, terrain):
    eyes = [(X, Y - 900, 2500), (X, Y - 2000, 1500)]
    others = [open_view([terrain], eye, VIEW.target, (500, 300)) for eye in eyes]
    for place, other in enumerate(others):
        window_of(other).move(700 + 600 * place, 0)
    for view, eye in zip((canvas, *others), (VIEW.eye, *eyes)):
        assert_disc_is_in_place(view, eye)


@pytest.mark.render_thread
def test_resizing_docking_and_undocking(canvas, radar):
    resize(canvas, 901, 333)
    assert_disc_is_in_place(canvas)
    buttons = window_of(canvas).findChildren(QToolButton)
    (dock,) = (button for button in buttons if button.toolTip().startswith("Dock"))
    windows = [window_of(canvas)]
    for _ in range(2):
        dock.animateClick(0)
        run_for(0.5)
        windows.append(window_of(canvas))
        windows[-1].raise_()
        look(canvas, VIEW.eye, VIEW.target)
        assert_disc_is_in_place(canvas)
    assert windows[0] is not windows[1] is not windows[2]


def test_layers_may_come_and_go_while_a_slow_choice_of_instances_is_on_its_way(canvas, radar):
    settle(canvas)
    view = live_view(canvas)
    (drawing,) = view.drawings.values()
    slow = replace(
        drawing.passes[0], instances=lambda _: time.sleep(0.3) or Instances(np.zeros((1, 4)))
    )
    for shown in ([slow], drawing.passes) * 3:
        view.renderer.show([LayerPasses(shown)])
        leaves = [leaf for each in view.renderer.frame_graph.leaves for leaf in each]
        assert all(leaf.property("entity") is not None for leaf in leaves)
        run_for(0.05)
    assert_disc_is_in_place(canvas)
