"""Lines and picking follow logical pixels, at whatever scale the screen has."""

import os

import launch
import pytest
from harness.driving import open_view, plugin, run_for, settle
from qgis.PyQt.QtCore import QPoint
from watching import click

import effects3d
from effects3d.plugin.views.picking import NEAR_PIXELS
from support import Camera, X, Y, pixels, point, reddened, square, vector

SCALE = float(os.environ.get("QT_SCALE_FACTOR", 1))
CAMERA = Camera.above(2000, size=(400, 300))
LINE_PX = 16


@pytest.fixture
def canvas(terrain):
    plugin().views.clock.set_playing(False)
    canvas = open_view([terrain], CAMERA.eye, CAMERA.target, CAMERA.size)
    assert canvas.devicePixelRatio() == SCALE
    return canvas


def test_a_line_has_its_width_in_logical_pixels(canvas):
    look = {"look": "wireframe", "line_px": LINE_PX, "line_color": "#ff0000", "extrusion_m": 1}
    effects3d.add_effect(vector(square(400)), "model", **look)
    settle(canvas)
    lit = reddened(pixels(canvas.screen().grabWindow(canvas.winId()).toImage()))
    row, edge = CAMERA.pixel(X - 400, Y, 0)
    columns = lit[round(row * SCALE), : round(CAMERA.size[0] / 2 * SCALE)].nonzero()[0] / SCALE
    # The roof draws its own half of the line on its edge.
    assert columns.min() == pytest.approx(edge, abs=1.5)
    assert len(columns) / SCALE == pytest.approx(LINE_PX / 2, abs=1.2)


def test_a_click_reaches_as_far_in_logical_pixels(canvas):
    source = vector(point(X + 300, Y + 200))
    effects3d.add_effect(source, "particles", size_m=1)
    settle(canvas)
    row, column = CAMERA.pixel(X + 300, Y + 200, 0)
    for miss, selected in ((NEAR_PIXELS + 4, 0), (NEAR_PIXELS - 3, 1)):
        click(canvas, QPoint(column, row + int(miss)))
        run_for(0.2)
        assert source.selectedFeatureCount() == selected


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_the_same_holds_on_a_scaled_screen(scale, monkeypatch):
    monkeypatch.setenv("QT_SCALE_FACTOR", scale)
    assert launch.in_desktop("pytest", [__file__, "-k", "logical_pixels"]) == 0
