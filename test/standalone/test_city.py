"""The city effect repaints any building in its area, and nothing else."""

from pathlib import Path

import numpy as np
import pytest
from qgis._3d import QgsTiledSceneLayer3DRenderer
from qgis.core import QgsProject, QgsProperty, QgsTiledSceneLayer

from effects3d import add_effect, set_sun
from effects3d.plugin.effects.city.streets import _without_roofs
from effects3d.plugin.layers.creation import add_suited_effect
from support import (
    Camera,
    X,
    Y,
    add_building,
    crs,
    differs,
    hills,
    shared,
    square,
    use_terrain,
    vector,
    write_dem,
)

CAMERA = Camera((X + 10, Y - 160, 90), (X, Y, 15), (400, 240))
PLAIN = {"outline_pct": 0, "scan_s": 0, "windows_pct": 0}


def add_model(wkt, height_m):
    add_effect(vector(wkt), "model", extrusion_m=height_m)


@pytest.mark.parametrize("add", [add_building, add_model])
def test_buildings_in_the_area_get_the_gradient_and_the_rest_stays(add, tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((40, 40)), 10))
    add(square(15, X - 40), 40)
    add(square(15, X + 50), 40)
    before = CAMERA.picture()
    add_effect(
        vector(square(35, X - 40)), "city", color="red", top_color="blue", height_m=40, **PLAIN
    )
    after = CAMERA.picture()
    low, high = (after[CAMERA.pixel(X - 40, Y - 15, z)] for z in (3, 37))
    assert low[0] > 2 * low[2]
    assert high[2] > 2 * high[0]
    for spot in ((X + 50, Y - 15, 20), (X - 40, Y - 30, 0)):
        assert not differs(before, after)[CAMERA.pixel(*spot)]


def test_footprints_can_be_the_areas_each_with_its_own_colour():
    rows = [(square(15, X - 40), "red"), (square(15, X + 50), "lime")]
    for wkt, _ in rows:
        add_building(wkt, 30)
    color = QgsProperty.fromField("tint")
    add_effect(
        vector(*rows, fields="field=tint:string"), "city", color=color, top_color=color, **PLAIN
    )
    picture = CAMERA.picture()
    for east, channel in ((-40, 0), (50, 1)):
        for spot in ((Y - 15, 15), (Y, 30)):
            shown = picture[CAMERA.pixel(X + east, *spot)]
            assert shown[channel] > 2 * np.delete(shown, channel).max()


def test_the_menu_raises_footprints_only_if_nothing_else_draws_them():
    houses = vector((square(15), 40), fields="field=height:double")
    assert add_suited_effect(houses, "city", color="red", top_color="red").parameters()["extrude"]
    red, _, blue = CAMERA.picture()[CAMERA.pixel(X, Y - 15, 39)]
    assert red > 2 * blue
    for source in (add_building(square(15), 10), vector(square(500))):
        assert not add_suited_effect(source, "city").parameters()["extrude"]


def test_a_low_raised_footprint_on_a_coarse_slope_is_not_left_white(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.linspace(-150, 150, 21), (21, 1)), 60))
    shed = vector((square(8), 4), fields="field=height:double")
    add_effect(shed, "city", extrude=True, color="red", top_color="red", **PLAIN)
    roof = CAMERA.picture()[CAMERA.pixel(X, Y, 4)]
    assert roof[0] > 2 * roof[1]


def test_a_house_on_a_gentle_slope_of_a_coarse_dem_is_painted_whole(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.linspace(-90, 90, 21), (21, 1)), 90))
    add_model(square(8), 8)
    add_effect(vector(square(60)), "city", color="red", top_color="red", **PLAIN)
    picture = CAMERA.picture()
    for spot in ((X, Y, 8), (X, Y - 8, 3)):
        assert picture[CAMERA.pixel(*spot)][0] > 2 * picture[CAMERA.pixel(*spot)][1]


def test_buildings_in_3d_tiles_are_measured_from_their_own_street():
    project = QgsProject.instance()
    project.setCrs(crs("EPSG:28992"))
    address = Path(shared("tiles/sibbe_3dbag/tileset.json")).as_uri()
    tiles = project.addMapLayer(QgsTiledSceneLayer(f"url={address}", "tiles", "cesiumtiles"))
    tiles.setRenderer3D(QgsTiledSceneLayer3DRenderer())
    x, y = 187_600, 316_900
    area = vector(square(300, x, y), in_crs="EPSG:28992")
    add_effect(area, "city", color="red", top_color="blue", height_m=12, **PLAIN)
    picture = Camera((x, y - 400, 400), (x, y, 150), (640, 400)).picture()
    low, high = (picture[..., each] > 2 * picture[..., 1] + 20 for each in (0, 2))
    assert min(low.sum(), high.sum()) > 20


def test_bare_hills_are_no_buildings(tmp_path):
    use_terrain(write_dem(tmp_path, hills(100), 30))
    add_effect(vector(square(1400)), "city", color="red", top_color="red", **PLAIN)
    for distance in (500, 4000):
        picture = Camera((X, Y - distance, 400 + distance), (X, Y, 300), (300, 200)).picture()
        assert (picture[..., 0] - picture[..., 1] > 40).mean() < 0.001


def test_windows_light_up_at_night_only():
    add_building(square(30), 40)
    add_effect(vector(square(60)), "city", window_color="#ff8000", outline_pct=0, scan_s=0)
    (top, left), (bottom, right) = (CAMERA.pixel(X + x, Y - 30, z) for x, z in ((-27, 38), (27, 2)))

    def lit_share():
        wall = CAMERA.picture()[top:bottom, left:right]
        return (wall[..., 0] - wall[..., 2] > 60).mean()

    assert lit_share() == 0
    set_sun(azimuth_deg=0, elevation_deg=-20)
    assert 0.05 < lit_share() < 0.35


def test_the_scan_line_rises_and_edges_are_outlined():
    add_building(square(30), 40)
    looks = {"line_color": "red", "height_m": 40, "windows_pct": 0, "outline_pct": 100}
    add_effect(vector(square(60)), "city", scan_s=5, **looks)
    for time_s, z in ((1, 10), (3, 30), (0, 40)):
        row, column = CAMERA.pixel(X, Y - 30, z)
        picture = CAMERA.picture(time_s)[:, column]
        redness = picture[:, 0] - picture[:, 2]
        assert redness[row - 1 : row + 2].max() > 60
        assert redness[row - 6] < 0


def test_the_street_under_a_surface_keeps_its_slope_and_loses_its_roofs():
    street = np.tile(200 + 0.1 * np.arange(200.0), (200, 1))
    surface = street.copy()
    surface[80:110, 80:110] += 25
    assert np.abs(_without_roofs(surface, 2.0) - street)[40:160, 40:160].max() < 1.5
