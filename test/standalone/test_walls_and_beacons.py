"""Walls stand on the ground at their true height, and beacons read at any distance."""

import numpy as np
import pytest
from qgis.core import QgsProject, QgsProperty

from effects3d import add_effect
from support import (
    Camera,
    X,
    Y,
    built,
    crs,
    differs,
    map_picture,
    moved,
    point,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

FENCE = f"LineString({X - 200} {Y}, {X + 200} {Y})"
GREY = np.full(3, 128)


def painted(camera, time_s=0.0):
    picture = camera.picture(time_s)
    return picture[..., 0] - picture[..., 1] > 15


@pytest.mark.parametrize("exaggeration", [1, 3])
def test_a_wall_follows_a_ridge_at_its_true_height(exaggeration, tmp_path):
    ridge = np.tile(60 - 0.2 * np.abs(np.arange(-300, 301, 5.0)), (121, 1))
    use_terrain(write_dem(tmp_path, ridge, 5), scale=exaggeration)
    add_effect(vector(FENCE), "wall", style="stripes", color="#ff0000", height_m=50)
    camera = Camera((X, Y - 600, 400), (X, Y, 80 * exaggeration), (400, 300))
    shown = painted(camera)
    for east in (0, 150):
        foot = (60 - 0.2 * east) * exaggeration
        ends = [camera.pixel(X + east, Y, z) for z in (foot + 50, foot)]
        rows = np.flatnonzero(shown[:, ends[0][1]])
        assert (rows[0], rows[-1]) == pytest.approx([row for row, _ in ends], abs=3)


@pytest.mark.parametrize("style", ["bands", "fade", "stripes"])
def test_untouched_walls_move(style):
    add_effect(vector(square(100)), "wall", style=style)
    camera = Camera((X, Y - 300, 100), (X, Y, 0), (300, 200))
    assert differs(camera.picture(0), camera.picture(0.6), by=15).sum() > 200


def test_bands_rise_at_their_speed():
    add_effect(vector(FENCE), "wall", color="#ff0000", height_m=100, spacing_m=80, speed_m_s=10)
    camera = Camera((X, Y - 250, 50), (X, Y, 50), (50, 200))
    # At time 0 the band is half a spacing up.
    change = (camera.picture(1) - camera.picture(0))[:, 25, 1]
    rows = sorted(np.flatnonzero(sign * change > 8).mean() for sign in (1, -1))
    assert rows == pytest.approx([camera.pixel(X, Y, z)[0] for z in (51.4, 38.6)], abs=3)


def test_the_map_shows_the_foot_of_each_ring():
    holed = square(80)[:-1] + ", " + square(30)[len("Polygon(") :]
    drawn = differs(map_picture([add_effect(vector(holed), "wall")], 100, size=200), GREY)
    assert drawn[100, [20, 70, 130, 180]].all()
    assert not drawn[100, [5, 45, 100]].any()


@pytest.mark.parametrize("style", ["ripple", "column", "cone", "dome"])
def test_a_beacon_is_as_large_from_near_as_from_far(style):
    add_effect(vector(point()), "beacon", style=style, color="#ff0000")
    near, far = (
        painted(Camera((X, Y - d, d / 2), (X, Y, 0), (200, 300)), 0.5) for d in (20, 200_000)
    )
    assert near.sum() > 500
    assert span(far) == pytest.approx(span(near), abs=8)


@pytest.mark.parametrize("name", ["EPSG:32633", "EPSG:3857", "EPSG:4326"])
def test_a_radius_is_true_metres_in_any_crs(name):
    QgsProject.instance().setCrs(crs(name))
    layer = add_effect(vector(point()), "beacon", radius_m=500, color="#0000ff")
    centre, east, north = (
        np.array(moved(X + x, Y + y, "EPSG:32633", name)) for x, y in ((0, 0), (500, 0), (0, 500))
    )
    half = 2 * (east - centre)[0]
    top, bottom, left, right = span(differs(map_picture([layer], half, centre, 200), GREY))
    assert right - left == pytest.approx(100, abs=3)
    assert bottom - top == pytest.approx(200 * (north - centre)[1] / half, abs=3)


def test_area_and_colour_follow_the_value(told):
    rows = [(point(X - 50), 400), (point(X + 50), 100), (point(X, Y + 80), None)]
    source = vector(*rows, fields="field=n:int")
    layer = add_effect(source, "beacon", magnitude=QgsProperty.fromField("n"), ramp="blue;blue;red")
    picture = map_picture([layer], 100, size=200)[50:]
    drawn = differs(picture, GREY)
    assert drawn[:, :100].sum() / drawn[:, 100:].sum() == pytest.approx(4, rel=0.15)
    assert (picture[50, 50].argmax(), picture[50, 150].argmax()) == (0, 2)
    assert "no magnitude" in told.pop()


def test_a_beacon_stands_at_its_z_with_its_true_height():
    layer = add_effect(vector(f"PointZ({X} {Y} 100)"), "beacon", color="#ff0000", style="cone")
    layer.set_parameters(radius_m=20, height_m=150)
    camera = Camera((X, Y - 500, 250), (X, Y, 150), (200, 300))
    top, bottom, _, _ = span(painted(camera))
    assert (top, bottom) == pytest.approx([camera.pixel(X, Y, z)[0] for z in (250, 100)], abs=6)
    assert not built(layer).warnings
