"""What keeps water believable from near and far, and the controls for a stylised look."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from effects3d import add_effect, set_sun
from effects3d.plugin.effects.water.lakes import _from_waterline_m
from support import (
    Camera,
    X,
    Y,
    blurred,
    box,
    differs,
    map_picture,
    square,
    use_terrain,
    vector,
    write_dem,
)

BLACK = {"color": "black", "shallow_color": "black", "clarity_m": 0.01}
SMALL = (200, 150)


def test_crests_break_the_horizon():
    waves = {"wave_height_m": 8, "wave_period_s": 9}
    add_effect(vector(square(20_000)), "water", level_m=50, **waves)
    camera = Camera((X, Y, 51), (X - 100, Y, 51), SMALL)
    wet = differs(camera.picture(), camera.bare_picture(), by=30)
    assert wet[77:].mean() > 0.95
    assert wet[:73].sum() > 100
    assert not wet[:40].any()


def test_a_mountain_above_the_picture_is_reflected(tmp_path):
    heights = np.zeros((200, 200))
    heights[:60, :100] = 900
    use_terrain(write_dem(tmp_path, heights, 10), shade="red")
    lake = vector(box(X - 990, Y - 990, X + 990, Y + 380))
    add_effect(lake, "water", level_m=1, wind_speed_m_s=0, fresnel_pct=1000, **BLACK)
    picture = Camera((X, Y, 100), (X, Y + 100, 0), SMALL).picture()
    mountain, sky = picture[75, 30], picture[75, 170]
    assert mountain[2] < 0.6 * sky[2]


def test_from_20_km_wind_makes_broad_patterns_and_no_carpet():
    lake = add_effect(vector(square(60_000)), "water", level_m=50, specular_color="black")
    camera = Camera((X, Y - 17_000, 10_000), (X, Y, 50), SMALL)
    windy = camera.picture()[50:, :, 1]
    broad = blurred(windy - windy.mean(axis=1, keepdims=True))[3:-3, 3:-3]
    assert broad.std() > 1
    assert (windy - blurred(windy))[3:-3, 3:-3].std() < broad.std()
    lake.set_parameters(wind_speed_m_s=0)
    assert camera.picture()[50:, :, 1].std(axis=1).mean() < 0.6 * broad.std()


@pytest.mark.parametrize("surface", ["realistic", "simple"])
def test_the_stylised_controls(surface):
    water = add_effect(vector(square(5000)), "water", level_m=50, surface=surface, **BLACK)
    set_sun(azimuth_deg=0, elevation_deg=30)
    camera = Camera((X, Y - 87, 100), (X, Y, 50), SMALL)
    water.set_parameters(fresnel_pct=0, specular_color="red")
    broad = camera.picture()
    assert broad[..., 0].max() > 150
    assert np.median(broad[..., 2]) < 15
    water.set_parameters(specular_sharpness=30)
    assert (camera.picture()[..., 0] > 40).sum() < 0.5 * (broad[..., 0] > 40).sum()
    water.set_parameters(fresnel_pct=300, specular_color="black")
    assert np.median(camera.picture()[..., 2]) > 60
    water.set_parameters(fresnel_pct=0, opacity_pct=25)
    assert np.median(map_picture([water], 200)) == pytest.approx(104, abs=10)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(0, 2 * np.pi), st.floats(0.005, 2), st.floats(-1, 1))
def test_the_waterline_of_any_plane_beach_is_placed_within_a_texel(turn, slope, shift):
    east, north = np.meshgrid(*[np.arange(-30.0, 31)] * 2)
    offshore_m = 2 * (east * np.cos(turn) + north * np.sin(turn) + shift)
    errors_m = np.abs(_from_waterline_m(slope * offshore_m, 2.0) - offshore_m)[20:41, 20:41]
    offshore_m = offshore_m[20:41, 20:41]
    assert errors_m[offshore_m > 0].max() < 2
    assert errors_m[np.abs(offshore_m) < 1].max() < 0.01
