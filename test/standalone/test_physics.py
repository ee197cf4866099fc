import numpy as np
import pytest

from effects3d.plugin.physics import precipitation, waves
from effects3d.plugin.physics.wind import downwind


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
    assert waves.wavelength_m(np.array(5.0), np.array(1e4)) == pytest.approx(39.03, abs=0.01)
    assert pytest.approx(0.0204, abs=1e-4) == waves.WATER_REFLECTANCE


def test_a_fully_grown_sea_stops_growing():
    periods = waves.peak_period_s(np.array(5.0), np.array([1e5, 1e6]))
    assert periods[0] == periods[1]


def test_wind_is_named_by_where_it_comes_from():
    assert downwind(np.array([270.0, 0.0])) == pytest.approx(np.array([[1, 0], [0, -1]]))
