import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsProject
from qgis.PyQt.QtGui import QColor, QImage

from effects3d import add_effect, set_wind
from effects3d.plugin.effects.shared.emitter_culling import visible_spheres
from effects3d.plugin.render.viewpoint import View
from support import (
    Camera,
    X,
    Y,
    add_building,
    built,
    differs,
    linear,
    point,
    ring,
    span,
    square,
    vector,
)

STILL_AIR = {"drag_per_s": 0, "turbulence_m_s": 0}
DOTS = {
    "sprite": "soft",
    "size_px": 4,
    "color": "red",
    "end_color": "red",
    "glow_pct": 0,
    **STILL_AIR,
}
SIDE = Camera((X, Y - 100, 30), (X, Y, 30))


def fixed(**values):
    """The same least and greatest life and speed."""
    return {f"{end}_{name}": value for name, value in values.items() for end in ("min", "max")}


def red(picture):
    return picture[..., 0] - picture[..., 2] > 60


def count_in_a_row(mask):
    return int((np.diff(mask.any(axis=0).astype(int), prepend=0) == 1).sum())


def middle(mask):
    return np.argwhere(mask).mean(axis=0)


STREAM = {**DOTS, "size_px": 2.5, "cone_deg": 0, "pitch_deg": 0, "heading_deg": 90, "height_m": 30}
WIDE = Camera((X + 25, Y - 4, 30), (X + 25, Y, 30), (3600, 200))


def test_100_a_second_living_5_s_are_500_whenever_the_clock_jumps_to():
    add_effect(
        vector(point()), "particles", rate_per_s=100, **fixed(life_s=5, speed_m_s=10), **STREAM
    )
    for time_s in (0.005, 60.005, 86_400.005):
        assert count_in_a_row(red(WIDE.picture(time_s))) == 500
    first = WIDE.picture(7.3)
    WIDE.picture(99)
    assert (WIDE.picture(7.3) == first).all()


def test_motion_is_as_smooth_after_a_day():
    add_effect(
        vector(point()), "particles", rate_per_s=0.25, **fixed(life_s=4, speed_m_s=10), **STREAM
    )
    for start_s in (1, 86_401):
        columns = [middle(red(WIDE.picture(start_s + step / 100)))[1] for step in range(3)]
        assert np.diff(columns) == pytest.approx([6.04] * 2, abs=0.8)


@pytest.mark.parametrize(
    ("timing", "alive"),
    [
        ({"duration_s": 2, "loop": False}, {0.95: 10, 2.95: 10, 4.55: 0, 11.05: 0}),
        ({"duration_s": 2, "pause_s": 8}, {2.45: 15, 5.05: 0, 10.45: 5}),
    ],
)
def test_a_duration_ends_or_loops(timing, alive):
    looks = {**STREAM, **fixed(life_s=2, speed_m_s=10), **timing}
    add_effect(vector(point()), "particles", rate_per_s=10, **looks)
    assert {time_s: count_in_a_row(red(WIDE.picture(time_s))) for time_s in alive} == alive


def test_bursts_come_together_and_repeat():
    looks = {**DOTS, **fixed(life_s=2, speed_m_s=20), "emitter": "sphere", "height_m": 30}
    add_effect(
        vector(point()), "particles", rate_per_s=0, burst_count=300, burst_every_s=5, **looks
    )
    for time_s in (1, 11):
        top, bottom, left, right = span(red(SIDE.picture(time_s)))
        width = 2 * (SIDE.pixel(X + 20.4, Y, 30)[1] - 200)
        assert (bottom - top, right - left) == pytest.approx((width, width), abs=8)
    assert not red(SIDE.picture(3)).any()


def test_a_jet_rises_and_falls_as_gravity_says():
    looks = {**DOTS, **fixed(life_s=4, speed_m_s=30), "cone_deg": 0, "pitch_deg": 45}
    add_effect(vector(point(X - 46)), "particles", heading_deg=90, gravity_m_s2=9.81, **looks)
    top, _, _, right = span(red(SIDE.picture()))
    assert top == pytest.approx(SIDE.pixel(X, Y, 22.94)[0], abs=3)
    assert right == pytest.approx(SIDE.pixel(X - 46 + 84.85, Y, 6.4)[1], abs=4)


def test_a_west_wind_carries_smoke_east_unless_the_layer_has_its_own():
    smoke = add_effect(vector(point()), "particles", preset="chimney", color="red", end_color="red")
    set_wind(3, 270)
    assert middle(red(SIDE.picture()))[1] > 260
    smoke.set_parameters(wind_from_deg=90)
    assert middle(red(SIDE.picture()))[1] < 140


def test_a_box_takes_its_heading_and_offset():
    box = {"emitter": "box", "width_m": 10, "length_m": 60, "depth_m": 0, "heading_deg": 90}
    looks = {**DOTS, **fixed(speed_m_s=0), **box, "north_m": 20, "height_m": 1}
    add_effect(vector(point()), "particles", rate_per_s=2000, **looks)
    camera = Camera.above(150)
    (top, left), (bottom, right) = camera.pixel(X - 30, Y + 25, 1), camera.pixel(X + 30, Y + 15, 1)
    assert span(red(camera.picture())) == pytest.approx((top, bottom, left, right), abs=3)


def test_lines_and_polygons_emit_along_their_geometry():
    looks = {**DOTS, **fixed(speed_m_s=0), "rate_per_s": 3000, "height_m": 1}
    holed = f"Polygon({ring(X - 40, Y, X + 40, Y + 50)}, {ring(X - 20, Y + 10, X + 20, Y + 40)})"
    add_effect(vector(holed), "particles", **looks)
    add_effect(
        vector(f"LineString({X - 40} {Y - 20}, {X} {Y - 20}, {X} {Y - 50})"), "particles", **looks
    )
    camera = Camera.above(150)
    seen = red(camera.picture())

    def near(east, north):
        row, column = camera.pixel(X + east, Y + north, 1)
        return seen[row - 5 : row + 5, column - 5 : column + 5].any()

    assert all(near(*spot) for spot in ((30, 25), (0, 45), (-30, -20), (0, -40)))
    assert not any(near(*spot) for spot in ((0, 25), (-20, -35), (30, -20)))


def test_colour_and_size_follow_age_by_two_colours_or_a_ramp():
    looks = {**STREAM, **fixed(life_s=5, speed_m_s=10), "size_px": 6, "end_scale": 4}
    stream = add_effect(
        vector(point()), "particles", rate_per_s=200, **{**looks, "end_color": "blue"}
    )
    columns = [WIDE.pixel(X + east, Y, 30)[1] for east in (1, 25, 49)]
    picture = WIDE.picture()
    assert [picture[100, column].argmax() for column in columns[::2]] == [0, 2]
    thin, thick = (differs(picture, WIDE.bare_picture(), by=40)[:, c].sum() for c in columns[::2])
    assert thick / thin == pytest.approx(3.8, abs=1)
    stream.set_parameters(ramp="blue; lime; red")
    assert [WIDE.picture()[100, column].argmax() for column in columns] == [2, 1, 0]


def test_a_ramp_still_colours_its_layer_beside_one_that_has_none():
    looks = {**STREAM, **fixed(life_s=5, speed_m_s=10), "size_px": 6}
    add_effect(vector(point(X + 500)), "particles", **looks)
    add_effect(vector(point()), "particles", rate_per_s=200, **looks, ramp="lime; lime")
    assert SIDE.picture()[SIDE.pixel(X + 20, Y, 30)] == pytest.approx((0, 255, 0), abs=30)


def one_still(source=None, **looks):
    still = {**DOTS, **fixed(life_s=10, speed_m_s=0), "rate_per_s": 0.1, "size_px": None}
    return add_effect(source or vector(point()), "particles", **{**still, **looks})


def test_the_users_picture_stands_upright(tmp_path, told):
    image = QImage(8, 8, QImage.Format.Format_ARGB32)
    image.fill(0)
    for x in range(8):
        for y in range(4):
            image.setPixelColor(x, y, QColor("lime"))
    image.save(str(tmp_path / "flag.png"))
    flag = one_still(
        picture=tmp_path / "flag.png", color="white", end_color="white", size_m=20, height_m=30
    )
    (top, left), (bottom, right) = SIDE.pixel(X - 10, Y, 40), SIDE.pixel(X + 10, Y, 30)
    assert span(SIDE.picture()[..., 0] < 100) == pytest.approx((top, bottom, left, right), abs=4)
    flag.set_parameters(picture=tmp_path / "gone.png")
    built(flag)
    assert "gone.png” is not a picture" in told.pop()


def test_particles_hide_behind_a_building_and_soften_against_the_ground():
    one_still(size_m=30, height_m=0)
    camera = Camera((X, Y - 100, 25), (X, Y, 0))
    redness = (camera.bare_picture() - camera.picture())[:, 200, 2]
    fading = np.flatnonzero((redness[150:] > 10) & (redness[150:] < 0.8 * redness.max()))
    assert len(fading) > 4
    add_building(square(20, y=Y - 50), height_m=24)
    assert not differs(camera.picture(), camera.bare_picture()).any()


def test_the_nearer_is_in_front_within_a_layer_and_between_layers():
    for north, color in ((0, "red"), (20, "blue")):
        one_still(vector(point(y=Y + north)), color=color, end_color=color, size_m=10, height_m=30)
    behind = Camera((X, Y + 120, 30), (X, Y, 30))
    assert [camera.picture()[150, 200].argmax() for camera in (SIDE, behind)] == [0, 2]
    QgsProject.instance().removeAllMapLayers()
    looks = {**STREAM, **fixed(life_s=5, speed_m_s=4), "size_px": 30, "heading_deg": 0}
    add_effect(vector(point()), "particles", **{**looks, "end_color": "blue"})
    assert [camera.picture()[150, 200].argmax() for camera in (SIDE, behind)] == [0, 2]


def test_only_the_fog_in_front_of_a_particle_dims_it_and_water_lies_behind():
    add_effect(vector(square(300)), "water")
    one_still(size_m=10, height_m=30, color="white", end_color="white")
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, visibility_m=200, color="black")
    for camera in (SIDE, Camera((X, Y - 60, 110), (X, Y, 30))):
        assert linear(camera.picture()[150, 200, 0]) == pytest.approx(0.224, abs=0.045)


def test_cloud_hides_what_is_beyond_it_and_not_what_is_before_it():
    cloud = {"rain_mm_h": 0, "cloud_base_m": 500, "cloud_m": 600, "area": "scene"}
    add_effect(vector(square(10)), "weather", **cloud)
    for east, height_m in ((-200, 100), (200, 1800)):
        one_still(vector(point(X + east)), size_m=80, height_m=height_m)
    seen = red(Camera.above(3000).picture())
    assert seen[:, 200:].any()
    assert not seen[:, :200].any()


def test_a_campfire_still_shows_from_10_km():
    add_effect(vector(point()), "particles", preset="campfire")
    camera = Camera((X, Y - 8000, 6000), (X, Y, 0))
    assert 2 <= differs(camera.picture(), camera.bare_picture(), by=30).sum() < 40


def test_too_many_particles_are_refused_by_feature(told):
    flood = add_effect(vector(point()), "particles", rate_per_s=200_000, max_life_s=100)
    assert not built(flood).passes
    assert "more than 1,000,000 particles. Feature ids: 1." in told.pop()


@given(st.integers(0, 1000))
def test_what_is_chosen_is_in_view_and_sorted_and_nothing_large_in_view_is_lost(seed):
    random = np.random.default_rng(seed)
    centres, radii = random.uniform(-500, 500, (200, 3)), random.uniform(5, 20, 200)
    view = View(
        np.zeros(3), np.array([(1, 0, 0), (0, 0, 1), (0, 1, 0)]), np.array([0.7, 0.4]), 720, True
    )
    chosen = visible_spheres(view, centres, radii)
    inside = (np.abs(centres[:, [0, 2]]) < view.half_size * centres[:, 1:2]).all(axis=1)
    assert set(np.flatnonzero(inside)) <= set(chosen.indices)
    assert (centres[chosen.indices, 1] > -40).all()
    assert (np.diff(chosen.distances) <= 0).all()
