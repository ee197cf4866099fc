"""Effects land in the right place, at the right size, in any CRS."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod
from qgis.core import QgsProject
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect
from effects3d.plugin.geo.frames import LocalFrames
from support import (
    FLOODLIGHT,
    Camera,
    X,
    Y,
    bluish,
    box,
    crs,
    differs,
    map_picture,
    moved,
    point,
    reddened,
    shared,
    span,
    square,
    use_terrain,
    vector,
    wall_dem,
    write_dem,
)

GEOD = Geod(ellps="WGS84")


def size_of(mask):
    top, bottom, left, right = span(mask)
    return right - left + 1, bottom - top + 1


def test_a_range_in_degrees_is_a_circle_on_the_ground(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 0.0005, (10, 60), "EPSG:4326"))
    site = vector(point(10, 60), in_crs="EPSG:4326")
    radar = add_effect(site, "radar", range_m=1000, **FLOODLIGHT)
    lit = reddened(map_picture([radar], 0.02, (10, 60), size=800))
    degrees_per_pixel = 0.04 / 800
    assert np.multiply(size_of(lit), degrees_per_pixel / 2) == pytest.approx(
        (0.018, 0.009), rel=0.015
    )
    pixel_km2 = degrees_per_pixel**2 * 111.41 * 55.80
    assert lit.sum() * pixel_km2 == pytest.approx(3.14, rel=0.015)


def test_site_terrain_and_scene_in_three_crs_agree_with_one(tmp_path):
    x, y = moved(15, 60, "EPSG:4326", "EPSG:32633")
    use_terrain(wall_dem(tmp_path, centre=(x, y)))
    options = {"range_m": 280, "mast_m": 10, **FLOODLIGHT}
    plain = add_effect(vector(point(x, y)), "radar", **options)
    mixed = add_effect(vector(point(15, 60), in_crs="EPSG:4326"), "radar", **options)
    expected = reddened(map_picture([plain], 300, (x, y)))
    centre = moved(15, 60, "EPSG:4326", "EPSG:3857")
    found = reddened(map_picture([mixed], 300 * 1.9965, centre, in_crs="EPSG:3857"))
    assert (expected != found).mean() < 0.01
    assert not expected[200, 300]  # the wall's shadow is part of the comparison


@pytest.mark.parametrize(
    ("scene", "lonlat", "units_per_km"),
    [("EPSG:3857", (15, 60), 1996), ("EPSG:2263", (-73.9, 40.8), 3280.83)],
)
def test_a_kilometre_in_the_scenes_own_units(scene, lonlat, units_per_km):
    QgsProject.instance().setCrs(crs(scene))
    add_effect(vector(point(*lonlat), in_crs="EPSG:4326"), "radar", range_m=1000, **FLOODLIGHT)
    x, y = moved(*lonlat, "EPSG:4326", scene)
    camera = Camera.above(2.7 * units_per_km, x, y, size=(600, 600))
    _, _, left, right = span(differs(camera.picture(), camera.bare_picture()))
    assert left == pytest.approx(camera.pixel(x - units_per_km, y, 0)[1], abs=2)
    assert right == pytest.approx(camera.pixel(x + units_per_km, y, 0)[1], abs=2)


def test_heights_in_feet_are_read_as_feet():
    use_terrain(shared("dem/autzen_dsm_feet.tif"))
    x, y = 636_300, 849_100
    lake = add_effect(
        vector(square(1000, x, y), in_crs="EPSG:2994"), "water", level_m=170, foam_pct=0
    )
    camera = Camera((x, y - 6000, 1500), (x, y, 400))
    top, bottom, _, _ = span(differs(camera.picture(), camera.bare_picture()))
    assert top == pytest.approx(camera.pixel(x, y + 1000, 170 / 0.3048)[0], abs=1.5)
    assert bottom == pytest.approx(camera.pixel(x, y - 1000, 170 / 0.3048)[0], abs=1.5)
    # The ground is 406 to 521 ft, which is below 170 m only if it is taken as feet.
    assert bluish(map_picture([lake], 20, (x, y))).all()


def test_the_sweep_starts_at_true_north_not_grid_north():
    x, y = moved(18, 60, "EPSG:4326", "EPSG:32633")
    radar = add_effect(vector(point(x, y)), "radar", range_m=1000, **FLOODLIGHT)
    beam_column = map_picture([radar], 1000, (x, y), size=1000)[50, :, 1].argmax()
    assert math.degrees(math.atan2(beam_column - 499.5, 449.5)) == pytest.approx(-2.60, abs=0.15)


def test_a_long_range_follows_geodesics_in_mercator():
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    site = vector(point(15, 60), in_crs="EPSG:4326")
    radar = add_effect(site, "radar", range_m=250_000, target_m=9000, **FLOODLIGHT)
    centre = moved(15, 60, "EPSG:4326", "EPSG:3857")
    top, bottom, _, _ = span(reddened(map_picture([radar], 600_000, centre, size=1200)))
    for row, bearing in ((top, 0), (bottom + 1, 180)):
        edge = moved(*GEOD.fwd(15, 60, bearing, 250_000)[:2], "EPSG:4326", "EPSG:3857")
        assert row == pytest.approx(600 - (edge[1] - centre[1]) / 1000, abs=1.5)


def test_a_box_across_the_antimeridian_is_small():
    QgsProject.instance().setCrs(crs("EPSG:32760"))
    water = add_effect(vector(box(179.99, -17, -179.99, -16.99), in_crs="EPSG:4326"), "water")
    centre = moved(180, -16.995, "EPSG:4326", "EPSG:32760")
    wet = bluish(map_picture([water], 2000, centre))
    assert (wet[200].sum() * 10, wet[:, 200].sum() * 10) == pytest.approx((2130, 1110), abs=20)


def test_a_20_cm_square_is_exact_far_from_the_origin_and_from_its_layers_other_features():
    x, y = 500_000.1, 6_200_000.1
    squares = vector(square(5, x - 300_000, y - 900_000), square(0.1, x, y), in_crs="EPSG:25832")
    water = add_effect(squares, "water", level_m=1, surface="simple")  # It has no soft shore.
    assert span(bluish(map_picture([water], 0.2, (x, y)))) == (100, 299, 100, 299)


def test_a_layer_with_northing_first_lands_where_qgis_draws_it():
    QgsProject.instance().setCrs(crs("EPSG:32651"))
    source = vector(square(400, 520_000, 3_400_000), in_crs="EPSG:4549")
    water = add_effect(source, "water", level_m=50, foam_pct=0)
    centre = moved(520_000, 3_400_000, "EPSG:4549", "EPSG:32651")
    source.renderer().symbol().setColor(QColor("blue"))
    source.renderer().symbol().symbolLayer(0).setStrokeStyle(Qt.PenStyle.NoPen)
    by_qgis = bluish(map_picture([source], 600, centre))
    assert by_qgis.sum() > 60_000
    assert (bluish(map_picture([water], 600, centre)) != by_qgis).mean() < 0.01  # the rim


def test_a_turned_map_turns_the_effect():
    water = add_effect(vector(box(X - 10, Y + 50, X + 10, Y + 90)), "water", level_m=5)
    assert span(bluish(map_picture([water], 100, rotation=90))) == (180, 219, 300, 379)


def test_exaggeration_stretches_the_picture_and_leaves_coverage_alone(tmp_path):
    dem = wall_dem(tmp_path)
    use_terrain(dem, scale=3)
    add_effect(vector(point()), "radar", range_m=280, mast_m=10, **FLOODLIGHT)
    add_effect(vector(square(15, X - 200, Y - 250)), "water", level_m=120)
    camera = Camera((X, Y - 700, 900), (X, Y, 300), (800, 600))
    picture = camera.picture()
    lit = [reddened(picture)[camera.pixel(X + east, Y, 300)] for east in (80, 130, 190, 215)]
    assert lit == [True, False, False, True]
    assert bluish(picture)[camera.pixel(X - 200, Y - 250, 360)]


@given(
    st.sampled_from(["EPSG:4326", "EPSG:3857", "EPSG:32633", "EPSG:3035", "EPSG:3995"]),
    st.floats(9, 21),
    st.floats(35, 72),
    st.floats(0, 360),
)
def test_local_frames_agree_with_geodesics(name, lon, lat, bearing):
    frames = LocalFrames(crs(name), QgsProject.instance().transformContext())
    start = np.array(moved(lon, lat, "EPSG:4326", name))
    end = np.array(moved(*GEOD.fwd(lon, lat, bearing, 100)[:2], "EPSG:4326", name))
    expected = 100 * np.array([math.sin(math.radians(bearing)), math.cos(math.radians(bearing))])
    assert frames.jacobians(start[None])[0] @ (end - start) == pytest.approx(expected, abs=0.02)
