"""Flames and smoke, measured for the things that once gave them away."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.core import QgsProject

from effects3d import add_effect, set_sky, set_sun
from support import (
    Camera,
    X,
    Y,
    add_building,
    built,
    differs,
    point,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

FLAMES_ALONE = {"smoke_pct": 0, "glow_pct": 0, "embers": False, "wind_speed_m_s": 0}
# The values that a user of Cesium would type in for a flame.
ORDINARY = {
    **{"rate_per_s": 40, "min_life_s": 2, "max_life_s": 3, "min_speed_m_s": 3, "max_speed_m_s": 5},
    **{"cone_deg": 45, "size_m": 2, "start_scale": 5, "end_scale": 6, "gravity_m_s2": -1},
    **{"color": "white", "end_color": "#008b0000"},
}
FROM_BELOW = Camera((X, Y - 35, 0.3), (X, Y, 10), (320, 240))


def line(half_m):
    return vector(f"LineString({X - half_m} {Y}, {X + half_m} {Y})")


def flaming(picture):
    return (picture[..., 0] > 200) & (picture[..., 0] - picture[..., 2] > 70)


def pink(picture):
    red, green, blue = np.moveaxis(picture, -1, 0)
    return (red > green + 25) & (blue > green - 15)


def test_ordinary_particles_make_a_flame_that_a_wind_of_10_m_s_bends():
    flame = add_effect(vector(point()), "particles", **ORDINARY, wind_speed_m_s=0)
    pictures = np.array([FROM_BELOW.picture(time_s) for time_s in (3, 4.4, 7.1)])
    masks = flaming(pictures)
    top, bottom, left, right = span(masks.mean(axis=0) > 0.5)
    assert bottom - top > 1.2 * (right - left)
    # It is no block: it tapers, it is hotter below, and it changes.
    third = (bottom - top) // 3
    upper, lower = slice(top, top + third), slice(bottom - third, bottom)
    assert masks[:, upper].sum() < 0.7 * masks[:, lower].sum()
    greens = [pictures[:, rows, :, 1][masks[:, rows]] for rows in (upper, lower)]
    assert greens[1].mean() > max(greens[0].mean() + 10, 150)
    assert greens[1].std() > 12
    assert (masks[0] ^ masks[1]).sum() > 0.15 * masks[0].sum()

    def lean_deg(masks):
        _, rows, columns = np.nonzero(masks)
        return np.degrees(np.arctan(-np.polyfit(rows, columns, 1)[0]))

    assert abs(lean_deg(masks)) < 8
    flame.set_parameters(wind_speed_m_s=10, wind_from_deg=270)
    assert lean_deg(flaming(np.array([FROM_BELOW.picture(t) for t in (3, 4.4, 7.1)]))) > 20


def test_a_blue_flame_is_blue():
    add_effect(vector(point()), "particles", preset="flame", color="#2060ff", end_color="#002060ff")
    picture = FROM_BELOW.picture(3)
    red, _, blue = picture[differs(picture, FROM_BELOW.bare_picture(), by=40)].mean(axis=0)
    assert blue > red + 60


@pytest.mark.parametrize("effect", ["fire", "particles"])
def test_flames_are_not_pink_against_the_sky(effect):
    set_sky()
    values = {**FLAMES_ALONE, "flame_m": 12} if effect == "fire" else ORDINARY
    add_effect(vector(point()), effect, **values)
    picture = FROM_BELOW.picture(2)
    # Any rim passes through pink on its way to blue. A flame that only adds light has over 0.3.
    assert pink(picture).sum() < 0.2 * flaming(picture).sum()


def test_a_long_front_burns_in_clumps_about_its_flame_length():
    add_effect(line(150), "fire", flame_m=4, **FLAMES_ALONE)
    camera = Camera((X, Y - 40, 2), (X, Y, 2), (1800, 200))
    burning = np.mean([flaming(camera.picture(time_s)) for time_s in (1, 2.3, 5.1)], axis=0)
    clumps = burning.reshape(200, -1, 60).mean(axis=2) > 0.4
    heights_m = 2 + (100 - clumps.argmax(axis=0)) / 100 * 40 * np.tan(np.radians(22.5))
    heights_m[~clumps.any(axis=0)] = 0
    assert heights_m.mean() == pytest.approx(4, rel=0.3)
    assert heights_m.std() > 0.3 * heights_m.mean()


@settings(max_examples=10, deadline=None)
@given(st.floats(1, 3000), st.floats(0.3, 30))
def test_clumps_keep_the_mean_flame_length(half_m, flame_m):
    QgsProject.instance().removeAllMapLayers()
    chooser = built(add_effect(line(half_m), "fire", flame_m=flame_m)).passes[-1].instances
    assert np.average(chooser.flames, weights=chooser.lengths) == pytest.approx(flame_m, rel=0.03)


@pytest.mark.parametrize("effect", ["fire", "particles"])
def test_at_night_flames_cast_a_flickering_light_on_the_ground(tmp_path, effect):
    use_terrain(write_dem(tmp_path, np.zeros((50, 50)), 10))
    set_sun(azimuth_deg=0, elevation_deg=-20)
    add_effect(vector(point()), effect, **({"smoke_pct": 0} if effect == "fire" else ORDINARY))
    camera = Camera((X, Y - 60, 30), (X, Y, 0), (200, 150))
    spot = camera.pixel(X - 5, Y - 11, 0)
    lit = np.array([camera.picture(time_s)[spot] for time_s in (0, 0.3, 0.6, 0.9, 1.2)])
    added = lit - camera.bare_picture()[spot]
    assert (added[:, 0] > 30).all()
    assert (added[:, 0] > 2 * added[:, 2]).all()
    assert np.ptp(added[:, 0]) >= 4


def test_smoke_is_brighter_toward_the_sun_and_takes_the_fires_light_at_night():
    blaze = add_effect(vector(point()), "fire", flame_m=8, wind_speed_m_s=0, wind_from_deg=180)
    camera = Camera((X, Y - 150, 60), (X, Y, 60), (200, 200))

    def sides(azimuth_deg):
        set_sun(azimuth_deg=azimuth_deg, elevation_deg=25)
        picture = camera.picture(3)
        return picture[40:100, 80:92].mean() - picture[40:100, 108:120].mean()

    assert sides(270) - sides(90) > 30
    set_sun(azimuth_deg=0, elevation_deg=-20)
    lit = camera.picture(3)
    blaze.set_parameters(glow_pct=0)
    added = (lit - camera.picture(3))[:, 94:106].mean(axis=1)
    low, high = added[130:150].mean(axis=0), added[20:40].mean(axis=0)
    assert low[0] > max(25, 1.5 * high[0], 2 * low[2])


def test_exaggeration_leaves_a_plume_as_it_is(tmp_path):
    dem = write_dem(tmp_path, np.zeros((100, 100)), 20)
    add_effect(vector(point()), "fire")
    camera = Camera((X + 150, Y - 500, 60), (X + 150, Y, 100), (240, 180))
    pictures = []
    for exaggeration in (1, 8):
        use_terrain(dem, exaggeration)
        pictures.append(camera.picture(3))
    smoke = differs(pictures[1], camera.bare_picture(), by=10)
    assert smoke.sum() > 2000
    assert differs(*pictures, by=10).sum() < 0.05 * smoke.sum()


def test_a_fire_shows_flames_and_smoke_from_50_km():
    add_effect(vector(square(700)), "fire")
    camera = Camera((X, Y - 43_000, 25_000), (X, Y, 0), (640, 360))
    picture = camera.picture(3)
    assert (picture[..., 0] - picture[..., 2] > 60).sum() >= 10
    assert differs(picture, camera.bare_picture(), by=10).sum() > 500


def test_the_edge_of_a_roof_draws_no_line_through_smoke():
    add_building(square(30, y=Y + 60), height_m=20)
    looks = {"sprite": "soft", "size_m": 40, "height_m": 22, "min_speed_m_s": 0, "max_speed_m_s": 0}
    add_effect(vector(point()), "particles", **looks, color="red", end_color="red", glow_pct=0)
    camera = Camera((X, Y - 100, 22), (X, Y, 22), (200, 200))
    column = camera.picture(5)[80:120, 100]
    assert np.abs(np.diff(column, axis=0)).max() <= 2


def test_smoke_in_falling_snow_has_no_checker():
    add_effect(vector(square(3000)), "weather", rain_mm_h=0, visibility_m=300)
    looks = {"sprite": "soft", "size_m": 60, "height_m": 40, "min_speed_m_s": 0, "max_speed_m_s": 0}
    add_effect(vector(point()), "particles", **looks, color="black", end_color="black", glow_pct=0)
    patch = Camera((X, Y - 120, 10), (X, Y, 40), (200, 200)).picture(5)[84:116, 84:116, 1]
    signs = 1 - 2 * (np.arange(32) // 2 % 2)
    assert abs((patch * np.outer(signs, signs)).mean()) < 0.1
