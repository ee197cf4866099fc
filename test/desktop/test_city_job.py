"""Traffic, flights, a fence and lit buildings are added with the mouse, and move in a live view."""

import math
import shutil

import pytest
from clicking import right_click, widget
from harness.driving import (
    live_view,
    open_view,
    plugin,
    resize,
    run_for,
    screen_picture,
    settle,
    still_picture,
    wait_until,
)
from qgis.core import Qgis, QgsInterval, QgsProject
from qgis.gui import QgsMapLayerComboBox
from qgis.utils import iface

import effects3d
from support import X, Y, add_building, built, crs, differs, pixels, point, shared, square, vector


def test_two_dragged_tables_give_arcs_from_one_right_click(tmp_path):
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    airports, flights = (
        iface.addVectorLayer(shutil.copy(shared(f"tracks/{name}.csv"), tmp_path), name, "ogr")
        for name in ("us_airports", "us_flights_2008_od")
    )
    layer = right_click(flights, "Add Flow")
    assert len(built(layer).parts) == 5366
    assert widget("source", QgsMapLayerComboBox).currentLayer() is flights
    assert layer.parameters()["places"] == airports.id()
    assert layer.extent().contains(-122.4, 37.6)


def test_each_effect_moves_in_a_live_view():
    project = QgsProject.instance()
    buildings = add_building(square(25), 30)
    ground = project.addMapLayer(vector(square(150)))
    canvas = open_view([ground, buildings], (X, Y - 300, 160), (X, Y, 0), (400, 300))
    road = f"LineString({X - 120} {Y - 60}, {X + 120} {Y - 60})"
    shapes = {"Flow": road, "Wall": square(90), "Beacon": point(X + 60), "City": square(40)}
    for name, shape in shapes.items():
        layer = right_click(project.addMapLayer(vector(shape)), f"Add {name}")
        first, second = (pixels(still_picture(canvas, time_s)) for time_s in (1.2, 2.1))
        assert differs(first, second, by=20).sum() > 40, name
        project.removeMapLayer(layer)


def test_a_models_clip_plays_while_the_camera_stands_still():
    ground = QgsProject.instance().addMapLayer(vector(square(20)))
    effects3d.add_effect(
        vector(point()), "model", file=shared("models/Fox.glb"), size_m=10, clip="Run"
    )
    canvas = open_view([ground], (X + 18, Y, 5), (X, Y, 2), (320, 240))
    run_for(0.5)
    first = pixels(screen_picture(canvas))
    assert wait_until(lambda: differs(first, pixels(screen_picture(canvas)), by=40).sum() > 200, 10)
    assert not live_view(canvas).renderer.overlay.property("hostRedrawing")


def test_the_camera_follows_a_ship_with_the_temporal_controller(tmp_path, told):
    name = "ais_new_york_2020-06-30"
    ships = iface.addVectorLayer(shutil.copy(shared(f"tracks/{name}.csv"), tmp_path), name, "ogr")
    layer = right_click(ships, "Add Track")
    effects3d.set_up_scene()
    canvas = iface.mapCanvases3D()[-1]
    resize(canvas, 400, 300)
    controller = iface.mapCanvas().temporalController()
    controller.setFrameDuration(QgsInterval(600))
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Animated)
    settle(canvas)
    widget("effects3d_track_follow").click()
    plugin().views.clock.set_playing(False)
    centres = []
    for frame in (1, 3):
        controller.setCurrentFrameNumber(frame)
        settle(canvas)
        motion = live_view(canvas).drawings[layer.id()].motion
        centre = canvas.cameraController().cameraPose().centerPoint()
        centre = canvas.mapSettings().worldToMapCoordinates(centre)
        centres.append((centre.x(), centre.y()))
        assert centres[-1] == pytest.approx(motion.pose(motion.followed).points[0, :2], abs=0.5)
    assert math.dist(*centres) > 500
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Disabled)
    told.clear()
