"""Weather with no source, the flakes' controls, and what cloud, wet ground and wind must show."""

import numpy as np
import pytest
from qgis.core import QgsProject

from effects3d import add_effect, set_sun, set_wind
from effects3d.plugin.layers.legend import legend_rows
from effects3d.plugin.layers.storage import effect_layers
from support import (
    Camera,
    X,
    Y,
    add_building,
    built,
    differs,
    linear,
    map_picture,
    point,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

FALLING_ALONE = {"visibility_m": 1e6, "cloud_m": 0, "snowed_h": 0, "snow_time_lapse": 0}
FLAKES = {**FALLING_ALONE, "rain_mm_h": 0, "snow_mm_h": 3, "wind_speed_m_s": 0, "swirl_pct": 0}
IN_THE_AIR = Camera((X, Y, 400), (X, Y + 1, 300), (300, 300))


def plain(folder, shade="black", scale=1.0):
    use_terrain(write_dem(folder, np.zeros((50, 50)), 1000), scale, shade)


def test_weather_with_no_source_is_saved_and_follows_the_project_wind(tmp_path):
    plain(tmp_path)
    project = QgsProject.instance()
    add_effect(None, "weather", rain_mm_h=0, visibility_m=100, color="red")
    project.write(str(tmp_path / "saved.qgz"))
    project.read(str(tmp_path / "saved.qgz"))
    (weather,) = effect_layers(project)
    assert len(project.mapLayers()) == 2
    assert weather.source_layer() is None
    assert [text for _, text in legend_rows(weather)] == ["Visibility 100 m"]
    red, green, _ = Camera.above(300, size=(60, 60)).picture()[30, 30]
    assert red > green + 100
    set_wind(speed_m_s=17)
    assert built(weather).parts["wind_speed_m_s"][0] == 17
    assert built(weather.clone()).passes


def test_with_no_terrain_it_is_wherever_the_camera_is():
    far = (X + 300_000, Y + 2_000_000)
    QgsProject.instance().addMapLayer(vector(point(*far)))
    weather = add_effect(None, "weather", rain_mm_h=0, visibility_m=100, color="red")
    red, green, _ = Camera.above(300, *far, size=(60, 60)).picture()[10, 10]
    assert red > green + 100
    assert differs(map_picture([weather], 1000, far, 20), np.full(3, 128)).all()


def test_other_effects_still_need_a_source():
    with pytest.raises(TypeError, match="the Water effect needs a layer"):
        add_effect(None, "water")


def test_an_updraught_of_their_own_speed_holds_flakes_still_until_they_swirl(tmp_path):
    plain(tmp_path)
    weather = add_effect(None, "weather", **FLAKES, updraught_m_s=1, far_flakes_pct=0)

    def kept():
        before, after = (IN_THE_AIR.picture(time_s)[..., 0] > 120 for time_s in (1, 1.15))
        return (before & after).sum() / before.sum()

    assert kept() > 0.7
    weather.set_parameters(swirl_pct=400)
    assert kept() < 0.4


def test_the_two_layers_of_flakes_make_up_the_whole(tmp_path):
    plain(tmp_path)
    weather, flakes = add_effect(None, "weather", **FLAKES), {}
    for near, far in ((100, 100), (100, 0), (0, 100)):
        weather.set_parameters(near_flakes_pct=near, far_flakes_pct=far)
        flakes[near, far] = IN_THE_AIR.picture(1)[..., 0] > 100
    assert min(each.sum() for each in flakes.values()) > 200
    assert (flakes[100, 0] & flakes[0, 100]).sum() < 0.1 * flakes[100, 0].sum()
    assert (flakes[100, 100] ^ (flakes[100, 0] | flakes[0, 100])).sum() < 100


def test_gusts_come_once_in_their_period(tmp_path):
    plain(tmp_path)
    gusty = {"wind_speed_m_s": 1, "wind_gust_m_s": 8, "updraught_m_s": 1, "gust_period_s": 20}
    add_effect(None, "weather", **{**FLAKES, **gusty})

    def change(time_s):
        return np.abs(IN_THE_AIR.picture(time_s + 0.002) - IN_THE_AIR.picture(time_s)).mean()

    assert change(25) > 2.5 * change(15)


def test_a_storm_has_an_anvil_downwind_and_keeps_its_shape_under_exaggeration(tmp_path):
    looks = {"preset": "thunderstorm", "lightning": False, "color": "red", "wind_from_deg": 270}
    camera, shapes = Camera((X, Y - 32_000, 5000), (X, Y, 5000), (240, 120)), []
    add_effect(vector(square(4000)), "weather", **looks)
    for scale in (1, 8):
        plain(tmp_path, scale=scale)
        picture = camera.picture()
        shapes.append(picture[..., 0] > picture[..., 2] + 30)
    top, bottom, _, _ = span(shapes[0])
    columns = [np.flatnonzero(row) for row in shapes[0][top : bottom + 1]]
    anvil = max(columns[: len(columns) // 3], key=len)
    tower = columns[len(columns) // 2]
    assert len(anvil) > 1.4 * len(tower)
    assert anvil.mean() > tower.mean() + 4
    assert (shapes[0] ^ shapes[1]).sum() < 0.1 * shapes[0].sum()


def test_puddles_lie_on_level_ground_and_mirror_the_sky(tmp_path):
    plain(tmp_path)
    weather = add_effect(None, "weather", rain_mm_h=50, wind_speed_m_s=0, **FALLING_ALONE)
    camera = Camera((X, Y - 12, 12), (X, Y, 0), (300, 300))

    def mirroring():  # No drop or splash is at one place at both times.
        return (np.minimum(camera.picture(1), camera.picture(1.37))[..., 2] > 45).mean()

    heavy = mirroring()
    weather.set_parameters(rain_mm_h=2)
    assert 0.4 > heavy > 0.04
    assert mirroring() < 0.5 * heavy


def test_wet_ground_mirrors_a_wall():
    add_building(square(10, y=Y + 20), height_m=12)
    weather = add_effect(None, "weather", rain_mm_h=50, wind_speed_m_s=0, **FALLING_ALONE)
    camera = Camera((X, Y - 30, 2), (X, Y, 0), (300, 200))
    row, column = camera.pixel(X, Y - 12, 0)

    def before_the_wall_and_beside_it():
        band = linear(camera.picture(1))[row - 4 : row + 4, :, 2]
        return np.median(band[:, column - 25 : column + 25]), np.median(band[:, :50])

    before, beside = before_the_wall_and_beside_it()
    assert abs(before / beside - 1) > 0.2
    weather.set_parameters(rain_mm_h=0)
    before, beside = before_the_wall_and_beside_it()
    assert abs(before / beside - 1) < 0.1


def test_rain_is_finer_from_high_above_the_ground(tmp_path):
    plain(tmp_path)
    add_effect(None, "weather", rain_mm_h=50, wind_speed_m_s=0, top_m=5000, **FALLING_ALONE)
    low, high = (
        linear(Camera((X, Y, height), (X, Y + 100, height - 100), (300, 300)).picture(1)).mean()
        for height in (60, 1500)
    )
    assert 0.05 * low < high < 0.6 * low


def test_night_is_dark_in_a_storm_until_it_flashes(tmp_path):
    plain(tmp_path, shade="grey")
    set_sun(elevation_deg=-25, azimuth_deg=0)
    looks = {"preset": "thunderstorm", "rain_mm_h": 1, "snow_mm_h": 0.1, "flashes_per_min": 120}
    add_effect(vector(square(5000)), "weather", **looks, strikes=vector(point()))
    camera = Camera((X, Y - 1500, 300), (X, Y, 300), (120, 90))
    lit, dark = (linear(camera.picture(time_s)) for time_s in (0.17, 0.49))
    assert dark.mean() < 0.03
    assert 0.2 > lit[-20:].mean() > 2.5 * dark[-20:].mean()  # The ground is not lit as by day.
    assert lit[:20].mean() > 2.5 * dark[:20].mean()


def test_wind_trails_are_dense_and_have_a_bright_core_in_a_dark_casing():
    picture = map_picture([add_effect(vector(point()), "wind", wind_speed_m_s=12)], 5000)
    assert (picture[..., 1] > 200).mean() > 0.03
    assert (picture.max(axis=-1) < 90).mean() > 0.03
