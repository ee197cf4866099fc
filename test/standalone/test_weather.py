import numpy as np
import pytest
from qgis.core import QgsProperty

from effects3d import add_effect
from support import (
    Camera,
    X,
    Y,
    differs,
    linear,
    map_picture,
    ring,
    square,
    use_terrain,
    vector,
    write_dem,
)

DROPS_ALONE = {"visibility_m": 1e6, "cloud_m": 0, "wind_speed_m_s": 0}


def dark_ground(folder):
    use_terrain(write_dem(folder, np.zeros((100, 100)), 100), shade="black")


def streak_lean(brightness):
    """Degrees from the vertical of the streaks in a picture; positive falls to the right."""
    down, right = np.gradient(brightness)
    doubled = np.arctan2(-2 * (down * right).sum(), (right**2 - down**2).sum())
    return np.degrees(doubled / 2)


@pytest.mark.parametrize("preset", ["downpour", "blizzard", "valley_fog"])
def test_weather_stays_inside_its_polygon_and_out_of_its_holes(preset):
    outside, hole = (ring(X - half, Y - half, X + half, Y + half) for half in (900, 400))
    area = f"Polygon({outside}, {hole})"
    add_effect(vector(area), "weather", preset=preset, top_m=200, cloud_m=50)
    camera = Camera.above(4000)
    changed = differs(camera.picture(time_s=3), camera.bare_picture(), by=0)
    outer, inner = camera.pixel(X + 900, Y, 250)[1] - 200, camera.pixel(X + 400, Y, 0)[1] - 200
    from_centre = np.abs(np.indices(changed.shape) - 199.5).max(axis=0)
    assert not changed[(from_centre > outer + 4) | (from_centre < inner - 4)].any()
    assert changed[(from_centre < outer - 20) & (from_centre > inner + 15)].mean() > 0.95


def test_fog_leaves_22_percent_at_half_the_visibility(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 100), shade="white")
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, visibility_m=1000, color="black")
    camera = Camera((X, Y - 400, 300), (X, Y, 0))
    kept = linear(camera.picture()[150, 200]) / linear(camera.bare_picture()[150, 200])
    assert kept == pytest.approx([0.224] * 3, abs=0.005)


def test_fog_covers_water_too():
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, visibility_m=100)
    camera = Camera((X, Y - 400, 300), (X, Y, 0))
    foggy = camera.picture()
    add_effect(vector(square(1000)), "water")
    assert not differs(camera.picture(), foggy).any()


@pytest.mark.parametrize(("wind_from_deg", "lean"), [(270, 37.6), (90, -37.6)])
def test_2_mm_drops_lean_with_a_5_m_s_wind(tmp_path, wind_from_deg, lean):
    dark_ground(tmp_path)
    wind = {"wind_speed_m_s": 5, "wind_from_deg": wind_from_deg}
    add_effect(vector(square(4000)), "weather", **{**DROPS_ALONE, **wind}, rain_mm_h=46)
    camera = Camera((X, Y, 50), (X, Y + 100, 50), (800, 800))
    drops = (camera.picture() - camera.bare_picture())[420:, :, 0]
    assert streak_lean(blurred(drops)) == pytest.approx(lean, abs=4)


def blurred(values):
    for axis in (0, 1, 0, 1):
        values = (np.roll(values, 1, axis) + 2 * values + np.roll(values, -1, axis)) / 4
    return values


def test_looking_straight_down_streaks_point_to_the_centre(tmp_path):
    dark_ground(tmp_path)
    add_effect(vector(square(4000)), "weather", rain_mm_h=50, **DROPS_ALONE)
    drops = blurred(Camera.above(300, size=(600, 600)).picture()[..., 0])
    assert streak_lean(drops[400:, 400:]) == pytest.approx(45, abs=8)
    assert streak_lean(drops[400:, :200]) == pytest.approx(-45, abs=8)
    assert streak_lean(drops[420:, 250:350]) == pytest.approx(0, abs=8)


def test_near_flakes_shift_more_than_far_ones_when_the_camera_steps_aside(tmp_path):
    dark_ground(tmp_path)
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, snow_mm_h=3, **DROPS_ALONE)
    before, after = (
        Camera.above(500, X + step, size=(600, 600)).picture(time_s=1)[..., 0] for step in (0, 1)
    )
    before, after = before - before.mean(), after - after.mean()
    match = {shift: (np.roll(before, -shift, axis=1) * after).mean() for shift in range(-60, 61)}
    # Flakes move against the camera, by anything from one pixel to dozens.
    wrong_way = max(match[shift] for shift in range(-60, -4))
    assert np.mean([match[shift] for shift in range(1, 6)]) > 5 * wrong_way
    assert np.mean([match[shift] for shift in range(25, 45)]) > wrong_way


def test_a_frame_depends_on_the_time_alone_and_stays_smooth_after_a_day(tmp_path):
    dark_ground(tmp_path)
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, snow_mm_h=3, **DROPS_ALONE)
    camera = Camera((X, Y, 50), (X, Y + 100, 0))
    first = camera.picture(1.0)
    early_step = np.abs(camera.picture(1.002) - first).mean()
    late_step = np.abs(camera.picture(86_401.002) - camera.picture(86_401.0)).mean()
    assert (camera.picture(1.0) == first).all()
    assert early_step > 0
    assert late_step == pytest.approx(early_step, rel=0.35)


def test_each_of_many_polygons_has_its_own_weather(tmp_path):
    dark_ground(tmp_path)
    cells = [
        (square(100, X + 300 * i, Y + 300 * j), 3 * ((i + j) % 2))
        for i in range(7)
        for j in range(5)
    ]
    source = vector(*cells, fields="field=snow:double")
    add_effect(
        source, "weather", rain_mm_h=0, snow_mm_h=QgsProperty.fromField("snow"), **DROPS_ALONE
    )
    for i, j in ((0, 0), (0, 1), (3, 2), (5, 3), (6, 3), (6, 4)):
        flakes = (Camera.above(60, X + 300 * i, Y + 300 * j).picture()[..., 0] > 60).sum()
        assert (flakes > 500) if (i + j) % 2 else (flakes == 0)


def test_the_2d_map_shows_the_area_and_lets_the_map_through():
    weather = add_effect(vector(square(3000)), "weather", preset="valley_fog", color="white")
    picture = map_picture([weather], 4000)
    assert not differs(picture[:48], np.full(3, 128)).any()
    assert 150 < picture[200, 200, 0] < 235
