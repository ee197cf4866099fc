"""A newcomer gets from a DEM and a point layer to a good picture, with the real mouse."""

import subprocess

import pytest
from clicking import loaded, right_click, widget
from harness.driving import look, plugin, run_for, settle, still_picture
from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import QPoint, QTimer
from qgis.PyQt.QtWidgets import (
    QAction,
    QApplication,
    QListWidget,
    QPushButton,
    QToolBar,
)
from qgis.utils import iface

import effects3d
from effects3d.plugin.geo.terrain import terrain_layer
from effects3d.plugin.paths import DEMO
from effects3d.plugin.views.capture import wait_until
from support import X, Y, differs, hills, map_picture, pixels, point, span, vector, write_dem


@pytest.fixture(autouse=True)
def _paused(watchdog):
    plugin().views.clock.set_playing(False)
    iface.mainWindow().setGeometry(0, 0, 1500, 900)
    run_for(0.2)


def click(target, spot=None):
    """Clicks through the X server, so a widget that is hidden or covered misses it."""
    at = target.mapToGlobal(spot or target.rect().center())
    subprocess.run(["xdotool", "mousemove", str(at.x()), str(at.y()), "click", "1"], check=True)
    run_for(0.4)


def click_layer(layer, from_right=None):
    tree = iface.layerTreeView()
    row = tree.visualRect(tree.node2index(QgsProject.instance().layerTreeRoot().findLayer(layer)))
    x = row.center().x() if from_right is None else tree.viewport().width() - from_right
    click(tree.viewport(), QPoint(x, row.center().y()))


def load(folder, *names):
    return [loaded(DEMO / name, folder) for name in names]


def test_three_clicks_give_a_framed_radar_over_natural_ground(tmp_path, told):
    dem, sites = load(tmp_path, "ozarks_srtm_30m.tif", "radar_sites.geojson")
    iface.setActiveLayer(dem)
    map_before = map_picture([sites, dem], 9000, dem.extent().center())

    click_layer(sites)
    toolbar = widget("effects3dToolBar", QToolBar)
    click(toolbar.widgetForAction(widget("effects3d_add_radar", QAction)))
    assert wait_until(lambda: told, 10)
    assert "is not the project's terrain" in told.pop()
    click(iface.messageBar().currentItem().findChild(QPushButton, "effects3d_offer"))

    (canvas,), radar = iface.mapCanvases3D(), iface.activeLayer()
    assert terrain_layer(QgsProject.instance()) is dem
    picture = pixels(still_picture(canvas, 2.3))
    radar.setOpacity(0)
    ground = pixels(still_picture(canvas, 2.3))
    top, bottom, left, right = span(differs(picture, ground, by=20))
    assert max((bottom - top) / len(picture), (right - left) / picture.shape[1]) > 0.55
    assert (ground[len(ground) // 2 :, :, 1] > ground[len(ground) // 2 :, :, 2] + 8).mean() > 0.7
    assert not differs(map_before, map_picture([sites, dem], 9000, dem.extent().center())).any()

    radar.setOpacity(1)
    thumbnails = widget("preset_thumbnails", QListWidget)
    click(thumbnails.viewport(), thumbnails.visualItemRect(thumbnails.item(2)).center())
    assert wait_until(lambda: radar.parameters()["period_s"] == 2.5, 10)

    widget("effects3d_undo_setup", QAction).setEnabled(True)
    widget("effects3d_undo_setup", QAction).trigger()
    run_for(0.2)
    assert terrain_layer(QgsProject.instance()) is None
    assert not iface.mapCanvases3D()
    iface.mapCanvas().waitWhileRendering()  # The map's radar now stands on flat ground again.
    QgsProject.instance().removeMapLayer(radar)
    assert wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    run_for(0.2)
    assert all("is not the project's terrain" in each for each in told)
    told.clear()


def test_it_asks_which_of_two_dems_is_the_terrain(tmp_path):
    dems = [iface.addRasterLayer(write_dem(tmp_path, hills(64) + up, 30), "dem") for up in (0, 9)]
    right_click(QgsProject.instance().addMapLayer(vector(point())), "Add Particles")
    offered = []

    def answer():
        dialog = QApplication.activeModalWidget()
        offered.extend(dialog.comboBoxItems())
        dialog.setTextValue(offered[1])
        dialog.accept()

    button = widget("effects3d_offer", QPushButton)
    QTimer.singleShot(0, answer)
    button.click()
    assert offered == ["1. dem", "2. dem"]
    assert terrain_layer(QgsProject.instance()) is dems[0]
    settle(iface.mapCanvases3D()[0])


def test_an_effect_out_of_sight_offers_to_zoom(tmp_path):
    iface.addRasterLayer(write_dem(tmp_path, hills(64), 100), "dem")
    effects3d.set_up_scene()
    effects3d.set_up_scene()
    (canvas,) = iface.mapCanvases3D()
    flame = right_click(QgsProject.instance().addMapLayer(vector(point(X + 900))), "Add Particles")
    node = QgsProject.instance().layerTreeRoot().findLayer(flame)

    def distance():
        return canvas.cameraController().distance()

    def is_marked():
        return "Zoom to Effect" in [o.toolTip() for o in iface.layerTreeView().indicators(node)]

    assert distance() > 2000
    widget("effects3d_offer_zoom", QPushButton).click()
    assert distance() < 400

    look(canvas, (X, Y - 6000, 5000), (X, Y, 300))
    assert wait_until(is_marked, 20)
    click_layer(flame, from_right=14)
    assert distance() < 400
    assert wait_until(lambda: not is_marked(), 20)
    assert iface.mapCanvases3D() == [canvas]
    settle(canvas)
