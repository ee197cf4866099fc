import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effects3d.plugin.physics import precipitation, waves
from effects3d.plugin.physics.horizon import earth_drop_m, shadow_height_m
from effects3d.plugin.physics.wind import downwind


def test_a_beam_at_half_a_degree_is_1461_m_up_at_100_km():
    ground_range = np.array(100_000 * np.cos(np.radians(0.5)))
    height = ground_range * np.tan(np.radians(0.5)) + earth_drop_m(ground_range)
    assert height == pytest.approx(1461.1, abs=0.3)


@pytest.mark.parametrize(("target_m", "horizon_km"), [(0, 22.58), (1000, 152.9)])
def test_radar_horizon_of_a_30_m_mast(target_m, horizon_km):
    ranges = np.arange(10.0, 200_000, 10)
    seen = shadow_height_m(np.zeros_like(ranges), ranges, 30) <= target_m
    assert ranges[seen].max() / 1000 == pytest.approx(horizon_km, abs=0.05)
    assert seen[: seen.sum()].all()


@given(st.lists(st.floats(0, 3000), min_size=2, max_size=60))
def test_a_higher_eye_never_sees_less(heights):
    ranges = 100.0 * np.arange(1, len(heights) + 1)
    shadows = [
        np.maximum(shadow_height_m(np.array(heights), ranges, heights[0] + eye), 0)
        for eye in (2, 100, 10_000, 1_000_000)
    ]
    assert (np.diff(shadows, axis=0) <= 1e-6).all()


def test_drop_speeds_follow_gunn_and_kinzer():
    speeds = precipitation.fall_speed_m_s(np.array([1, 2, 3, 5]))
    assert speeds == pytest.approx([4.03, 6.49, 8.06, 9.09])
    assert np.degrees(np.arctan(5 / speeds[1])) == pytest.approx(37.6, abs=0.05)


def test_rain_dims_the_view_as_its_drop_sizes_say():
    diameters_mm = np.arange(0.005, 12, 0.01)
    per_m3 = 8000 * np.exp(-4.1 * 10**-0.21 * diameters_mm) * 0.01
    summed = 2 * (per_m3 * np.pi / 4 * (diameters_mm / 1000) ** 2).sum()
    extinction = precipitation.precipitation_extinction_per_m(np.array(10.0), np.array(0.0))
    assert extinction == pytest.approx(summed, rel=1e-3)


def test_wave_period_length_and_reflectance():
    assert waves.peak_period_s(np.array(10.0), np.array(10_000.0)) == pytest.approx(2.90, abs=0.01)
    assert waves.wavelength_m(np.array(5.0)) == pytest.approx(39.03, abs=0.01)
    assert pytest.approx(0.0204, abs=1e-4) == waves.WATER_REFLECTANCE


def test_a_fully_grown_sea_stops_growing():
    periods = waves.peak_period_s(np.array(5.0), np.array([1e5, 1e6]))
    assert periods[0] == periods[1]


def test_wind_is_named_by_where_it_comes_from():
    assert downwind(np.array([270.0, 0.0])) == pytest.approx(np.array([[1, 0], [0, -1]]))
