import numpy as np
import pytest
from qgis.core import QgsProject, QgsProperty

from effects3d import add_effect, set_sky
from support import (
    Camera,
    X,
    Y,
    add_building,
    bluish,
    blurred,
    box,
    differs,
    linear,
    map_picture,
    reddened,
    ring,
    square,
    streak_lean,
    use_terrain,
    vector,
    write_dem,
)

DROPS_ALONE = {
    "visibility_m": 1e6,
    "cloud_m": 0,
    "wind_speed_m_s": 0,
    "snowed_h": 0,
    "snow_time_lapse": 0,
}


def dark_ground(folder):
    use_terrain(write_dem(folder, np.zeros((100, 100)), 100), shade="black")


@pytest.mark.parametrize("preset", ["downpour", "blizzard", "valley_fog"])
def test_weather_stays_inside_its_polygon_and_out_of_its_holes(preset):
    outside, hole = (ring(X - half, Y - half, X + half, Y + half) for half in (900, 400))
    area = f"Polygon({outside}, {hole})"
    add_effect(vector(area), "weather", preset=preset, top_m=200, cloud_m=0)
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


def grey_ground(folder, heights=None, cell=100):
    use_terrain(write_dem(folder, np.zeros((100, 100)) if heights is None else heights, cell))


def brightness(picture):
    return linear(picture).mean()


def test_heavier_rain_has_more_drops_and_wets_the_ground(tmp_path):
    grey_ground(tmp_path)
    rain = add_effect(vector(square(4000)), "weather", rain_mm_h=2, **DROPS_ALONE)
    camera = Camera((X, Y - 30, 20), (X, Y, 0))
    bare, light = camera.bare_picture(), camera.picture()
    rain.set_parameters(rain_mm_h=50)
    heavy = camera.picture()
    assert np.median(linear(heavy) / linear(bare)) == pytest.approx(0.62, abs=0.02)
    light_drops, heavy_drops = ((each > np.median(each) + 8).sum() for each in (light, heavy))
    assert heavy_drops > 3 * light_drops > 0


@pytest.mark.parametrize("surface", ["realistic", "simple"])
def test_rain_makes_rings_on_water_and_snow_does_not(surface):
    calm = {"wind_speed_m_s": 0, "ripple_amplitude": 0, "surface": surface}
    add_effect(vector(square(100)), "water", level_m=0.5, **calm)
    weather = add_effect(vector(square(4000)), "weather", rain_mm_h=30, **DROPS_ALONE)
    camera = Camera((X, Y - 4, 2), (X, Y, 0.5))
    bare = camera.bare_picture()

    def darkened():  # drops and flakes only ever brighten it
        picture = camera.picture(1.3)[200:, :, 1]
        return (picture < np.median(picture, axis=1, keepdims=True) - 2).mean()

    assert bluish(camera.picture()).mean() > 0.5 > bluish(bare).mean()
    assert darkened() > 0.005
    weather.set_parameters(rain_mm_h=0, snow_mm_h=0.1)
    assert darkened() < 0.0005


def whitened(camera, time_s=0.0):
    return camera.picture(time_s)[..., 0] - camera.bare_picture()[..., 0] > 40


LYING_SNOW = {**DROPS_ALONE, "rain_mm_h": 0, "snow_mm_h": 0.01, "snowed_h": 1000}


def test_snow_builds_up_over_time_but_not_on_water(tmp_path):
    grey_ground(tmp_path)
    add_effect(vector(square(200)), "water")
    snowfall = {**LYING_SNOW, "snowed_h": 0, "snow_time_lapse": 36_000}  # 1 cm in 10 s
    add_effect(vector(square(4000)), "weather", **snowfall)
    camera = Camera.above(2000)
    bare, late = camera.bare_picture(), camera.picture(60)
    early, middle = (camera.picture(time_s)[:100].mean() for time_s in (0, 15))
    assert early == pytest.approx(bare[:100].mean(), abs=1)
    assert early + 15 < middle < late[:100].mean() - 15
    assert bluish(late)[170:230, 170:230].mean() > 0.95


def test_snow_lies_above_the_snow_line_and_slides_off_cliffs(tmp_path):
    east_m = (np.arange(200) - 99.5) * 10
    profile = np.interp(east_m, (-1000, 400, 550, 1000), (0, 560, 960, 960))  # 22°, then 69°
    grey_ground(tmp_path, np.tile(profile, (200, 1)), cell=10)
    add_effect(vector(square(4000)), "weather", snow_line_m=250, **LYING_SNOW)
    camera = Camera.above(3500)
    white = whitened(camera)

    def share_at(east):
        column = camera.pixel(X + east, Y, np.interp(east, east_m, profile))[1]
        return white[150:250, column - 2 : column + 3].mean()

    assert [round(share_at(east)) for east in (-800, 0, 475, 800)] == [0, 1, 0, 1]


def test_snow_lies_on_roofs_and_not_on_walls():
    add_building(square(20), height_m=20)
    add_effect(vector(square(4000)), "weather", **LYING_SNOW)
    camera = Camera((X, Y - 90, 70), (X, Y, 10))
    changed = differs(camera.picture(), camera.bare_picture(), by=10)
    for spot, share in (((X, Y, 20), 1), ((X, Y - 20, 10), 0)):
        row, column = camera.pixel(*spot)
        assert changed[row - 8 : row + 8, column - 8 : column + 8].mean() == pytest.approx(
            share, abs=0.05
        )


def test_snow_turns_to_rain_below_the_freezing_level_or_by_a_ratio(tmp_path):
    dark_ground(tmp_path)
    falling = {**DROPS_ALONE, "rain_mm_h": 8, "top_m": 3000}
    weather = add_effect(vector(square(4000)), "weather", freezing_level_m=1500, **falling)

    def flakes(height):  # only they are pure white
        return (Camera.above(height).picture().min(axis=-1) > 235).sum()

    assert flakes(300) == 0
    assert flakes(2500) > 300
    weather.set_parameters(freezing_level_m=None, snow_pct=100)
    all_snow = flakes(300)
    weather.set_parameters(snow_pct=5)
    assert 0.1 * all_snow < flakes(300) < 0.6 * all_snow


def test_fog_fills_a_valley_up_to_its_top(tmp_path):
    east_m = (np.arange(100) - 49.5) * 100
    grey_ground(tmp_path, np.tile(500 + 0.25 * np.abs(east_m), (100, 1)))
    add_effect(vector(square(4500)), "weather", rain_mm_h=0, visibility_m=100, top_m=400)
    camera = Camera.above(14_000, z=900)
    fogged = differs(camera.picture(), camera.bare_picture())[150:250].mean(axis=0)
    assert fogged[camera.pixel(X + 900, Y, 900)[1]] == 1
    assert not fogged[camera.pixel(X + 1750, Y, 900)[1] :].any()


CLOUD = {"rain_mm_h": 0, "cloud_base_m": 1000, "cloud_m": 400, "area": "scene"}


@pytest.mark.parametrize("cover_pct", [20, 50, 75, 100])
def test_cloud_hides_the_share_of_the_ground_that_it_is_told_to(tmp_path, cover_pct):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 400), shade="black")
    add_effect(vector(square(10)), "weather", cloud_cover_pct=cover_pct, **CLOUD)
    hidden = linear(Camera.above(14_000, size=(600, 600)).picture()[..., 0]) > 0.3
    assert 100 * hidden.mean() == pytest.approx(cover_pct, abs=8)


def test_cloud_is_grey_from_below_opaque_inside_and_white_from_above(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 400), shade="red")
    add_effect(vector(square(10)), "weather", cloud_cover_pct=100, **{**CLOUD, "cloud_m": 900})
    below, inside, above = (
        Camera((X, Y, eye), (X, Y + 500, target)).picture()
        for eye, target in ((300, 1500), (1300, 1100), (4000, 2000))
    )
    assert not reddened(inside).any()
    assert inside.std(axis=(0, 1)).max() < 10
    assert 0.1 < brightness(below) < 0.4 < 0.6 < brightness(above)


def test_cloud_and_its_shadow_drift_east_in_a_west_wind(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 400), shade="red")
    add_effect(vector(square(10)), "weather", cloud_cover_pct=30, wind_speed_m_s=10, **CLOUD)
    camera = Camera.above(12_000)
    before, after = camera.picture(0), camera.picture(60)
    expected = camera.pixel(X + 600, Y, 1200)[1] - 200
    for part in (lambda p: p[..., 1] > 100, lambda p: (p[..., 1] < 20) & (p[..., 0] < 205)):
        first, second = part(before), part(after)
        match = [(np.roll(first, shift, axis=1) & second).sum() for shift in range(-40, 41)]
        assert first.mean() > 0.03
        assert np.argmax(match) - 40 == pytest.approx(expected, abs=3)


def test_a_near_cloud_hides_a_far_one_in_any_order_of_features_or_layers():
    rows = [(square(900, y=Y + north), color) for north, color in ((0, "red"), (4000, "blue"))]
    looks = {"rain_mm_h": 0, "visibility_m": 100, "color": QgsProperty.fromField("color")}

    def middles():
        cameras = (Camera((X, Y + north, 300), (X, Y + 2000, 300)) for north in (-3000, 7000))
        return [camera.picture()[150, 200].argmax() for camera in cameras]

    both = add_effect(vector(*rows, fields="field=color:string"), "weather", **looks)
    assert middles() == [0, 2]
    QgsProject.instance().removeMapLayer(both)
    for row in rows:
        add_effect(vector(row, fields="field=color:string"), "weather", **looks)
    assert middles() == [0, 2]


def test_neighbours_blend_with_no_gap_and_the_outer_edge_fades(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 100), shade="black")
    halves = [
        (box(X + w, Y - 3000, X + w + 3000, Y + 3000), v) for w, v in ((-3000, 900), (0, 4000))
    ]
    source = vector(*halves, fields="field=v:double")
    add_effect(source, "weather", rain_mm_h=0, top_m=200, visibility_m=QgsProperty.fromField("v"))
    camera = Camera.above(9000)
    across = linear(camera.picture()[100:300, :, 0]).mean(axis=0)
    thick, west, middle, east, thin, rim, outside = (
        across[camera.pixel(X + offset, Y, 100)[1]]
        for offset in (-1500, -150, 0, 150, 1500, 2750, 3200)
    )
    assert thick > west > middle > east > 0.95 * thin > rim > outside == 0


def test_the_sky_replaces_the_flat_background_and_shows_in_water():
    add_effect(vector(square(3000)), "water", wind_speed_m_s=0, wave_height_m=0)
    camera = Camera((X, Y - 1000, 30), (X, Y, 200))
    flat = camera.picture()
    set_sky()
    sky = camera.picture()
    assert flat[:150].std(axis=(0, 1)).max() == 0
    assert sky[0, 200, 0] < sky[180, 200, 0] - 40  # deeper toward the zenith
    assert bluish(sky)[0].all()
    assert sky[220, 200, 0] > sky[295, 200, 0] + 20  # and so is its reflection
    sun = Camera((X, Y, 30), (X - 54.2, Y - 54.2, 94.3)).picture()  # 225°, and 40° up
    assert (sun[150, 200] == 255).all()
    assert sun[150, 260, 0] < 220
    set_sky(False)
    assert (camera.picture() == flat).all()
