"""Sensors are dragged on the 2D map, and a click into a radar's shadow shows what blocks it."""

import pytest
from clicking import right_click, widget
from harness.driving import open_view, run_for, settle
from qgis.core import QgsPointXY, QgsProject, QgsProperty, QgsRectangle
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QDockWidget
from qgis.utils import iface
from watching import LEFT, click, move_mouse, press, release

from support import Camera, X, Y, built, pixels, point, use_terrain, vector, wall_dem


@pytest.fixture(autouse=True)
def _no_edits_left():
    """QGIS would ask whether to save them."""
    yield
    iface.mapCanvas().unsetMapTool(iface.mapCanvas().mapTool())
    for layer in iface.editableLayers():
        layer.rollBack()


def take_the_tool(effect, source, half_m, **values):
    layer = right_click(QgsProject.instance().addMapLayer(source), f"Add {effect}")
    layer.set_parameters(**values)
    iface.mapCanvas().setExtent(QgsRectangle(X, Y, X, Y).buffered(half_m))
    run_for(0.4)
    widget("effects3d_drag").click()
    return layer


def on_map(east, north):
    pixel = iface.mapCanvas().getCoordinateTransform().transform(QgsPointXY(X + east, Y + north))
    return QPoint(round(pixel.x()), round(pixel.y()))


def drag(start, end, lets_go=True):
    surface = iface.mapCanvas().viewport()
    press(surface, on_map(*start))
    for share in (0.5, 1):
        move_mouse(surface, on_map(*(a + share * (b - a) for a, b in zip(start, end))), LEFT)
        run_for(0.2)
    if lets_go:
        release(surface, on_map(*end))
        run_for(0.3)


def values_of(layer, *names):
    parts = built(layer).parts
    return [parts[name].tolist() for name in names]


def test_a_radars_range_sector_and_place_are_dragged_and_undone_one_by_one(terrain):
    sites = vector(point(), point(X + 1500, Y + 1500))
    radar = take_the_tool("Radar", sites, 2000, range_m=1000)
    drag((0, -1000), (0, -600), lets_go=False)
    assert values_of(radar, "range_m") == [[pytest.approx(600, abs=8), 1000]]  # It follows.
    release(iface.mapCanvas().viewport(), on_map(0, -600))
    run_for(0.3)
    drag((0, 480), (400, 0))
    assert values_of(radar, "sector_to_deg") == [[pytest.approx(90, abs=1), 360]]
    drag((0, 0), (-500, 300))
    assert built(radar).parts.centres()[0] == pytest.approx((X - 500, Y + 300), abs=8)
    assert sites.undoStack().count() == 3
    for _ in range(3):
        sites.undoStack().undo()
    assert (radar.parameters()["range_m"], sites.fields().names()) == (1000, [])
    assert built(radar).parts.centres()[0] == pytest.approx((X, Y))


def test_escape_takes_a_drag_back_and_a_field_keeps_its_unit(terrain):
    sites = vector((point(), 1.0), fields="field=range_km:double")
    radar = take_the_tool("Radar", sites, 2000)
    radar.set_parameters(range_m=QgsProperty.fromField("range_km"), units={"range_m": "km"})
    run_for(0.3)
    drag((0, -1000), (0, -1500), lets_go=False)
    assert sites.getFeature(1)["range_km"] == pytest.approx(1.5, abs=0.011)
    QTest.keyClick(iface.mapCanvas(), Qt.Key.Key_Escape)
    release(iface.mapCanvas().viewport(), on_map(0, -1500))
    assert sites.getFeature(1)["range_km"] == 1


def test_a_cameras_aim_gives_its_heading_and_tilt(terrain):
    cameras = vector(point())
    take_the_tool("Camera", cameras, 30, height_m=4, tilt_deg=15)
    drag((0, 14.9), (-4, -4))
    camera = cameras.getFeature(1)
    assert (camera["heading"], camera["tilt"]) == pytest.approx((225, 35.3), abs=1)


def test_a_value_from_an_expression_is_not_overwritten(terrain, told):
    sites = vector(point())
    take_the_tool("Radar", sites, 2000, range_m=QgsProperty.fromExpression("500 * 2"))
    drag((0, -1000), (0, -600))
    assert told.pop() == "Range comes from an expression, which cannot be written to."
    assert not sites.isModified()


def test_a_click_into_a_shadow_shows_the_profile_with_what_blocks_it(tmp_path):
    terrain = use_terrain(wall_dem(tmp_path))
    radar = right_click(QgsProject.instance().addMapLayer(vector(point())), "Add Radar")
    radar.set_parameters(range_m=280, mast_m=10, target_m=0)
    camera = Camera((X, Y - 400, 600), (X, Y, 100), (400, 300))
    canvas = open_view([terrain], camera.eye, camera.target, camera.size)

    def plot_after_a_click(east):
        click(canvas, QPoint(*camera.pixel(X + east, Y, 100)[::-1]))
        settle(canvas)
        return iface.mainWindow().findChild(QDockWidget, "effects3d_plot")

    assert plot_after_a_click(70) is None
    dock = plot_after_a_click(150)
    picture = pixels(dock.widget().grab().toImage())
    assert (picture[..., 0] - picture[..., 2] > 100).sum() > 200  # The blocked ray is red.
    dock.close()
