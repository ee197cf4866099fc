"""The sun and the moon stand where the almanacs say, and shadows on a grid have their length."""

import math
from datetime import datetime, timedelta, timezone

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.core import QgsDateTimeRange, QgsProject

import effects3d
from effects3d.plugin.environment import sun
from effects3d.plugin.physics import shadows
from effects3d.plugin.physics.ephemeris import angles_deg, direction, heavens
from effects3d.plugin.physics.sky import daylight
from effects3d.plugin.sources.times import read_seconds, utc

INNSBRUCK = (11.4041, 47.2692)


def degrees_off(vector, azimuth_deg, elevation_deg):
    return math.degrees(np.linalg.norm(vector - direction(azimuth_deg, elevation_deg)))


@pytest.mark.parametrize(  # by NREL's SPA, as pvlib 0.16.2 has it
    ("place", "when", "angles"),
    [
        (INNSBRUCK, "2024-06-21 10:00", (140.7601, 61.7089)),
        ((6.0839, 50.7753), "2023-12-21 15:00", (226.0439, 3.0002)),
        ((151.2093, -33.8688), "2024-06-21 02:00", (359.1809, 32.6867)),
        ((18.9553, 69.6492), "2024-06-21 22:45", (359.7250, 3.0813)),
        ((-78.4678, -0.1807), "2024-03-20 14:00", (89.6167, 39.7081)),
        (INNSBRUCK, "2024-01-15 17:00", (251.2339, -11.5065)),
        ((-105.1786, 39.742476), "2003-10-17 19:30:30", (194.34024, 39.87205)),
    ],
)
def test_the_sun_is_within_two_hundredths_of_a_degree(place, when, angles):
    assert degrees_off(heavens(read_seconds(when), *place).to_sun, *angles) < 0.02


@pytest.mark.parametrize(  # by PyEphem 4.2.1
    ("place", "when", "angles", "lit"),
    [
        (INNSBRUCK, "2024-09-18 02:34", (237.570, 22.187), 1),
        ((-96.797, 32.7767), "2024-04-08 18:42", (187.639, 64.627), 0),
        (INNSBRUCK, "2024-04-15 19:13", (231.136, 60.723), 0.5027),
    ],
)
def test_the_moon_is_within_a_tenth_of_a_degree(place, when, angles, lit):
    sky = heavens(read_seconds(when), *place)
    assert degrees_off(sky.to_moon, *angles) < 0.1
    assert sky.moon_lit_share() == pytest.approx(lit, abs=0.01)


def sun_angles(span=None):
    return angles_deg(sun.project_heavens(QgsProject.instance(), span, INNSBRUCK).to_sun)


def test_a_time_clears_the_angles_and_the_reverse():
    effects3d.set_sun(azimuth_deg=100)
    effects3d.set_sun(elevation_deg=10)
    assert sun_angles() == pytest.approx((100, 10))
    effects3d.set_sun(datetime(2024, 6, 21, 12, tzinfo=timezone(timedelta(hours=2))))
    effects3d.set_sun()
    assert sun_angles() == pytest.approx((140.76, 61.71), abs=0.03)
    effects3d.set_sun(elevation_deg=5)
    assert sun_angles() == pytest.approx((225, 5))


def test_the_sun_follows_the_maps_time_only_when_asked():
    noon = utc(read_seconds("2024-06-21 10:00"))
    span = QgsDateTimeRange(noon, noon)
    assert sun_angles(span) == pytest.approx((225, 40))
    effects3d.set_sun(follows_map_time=True)
    assert sun_angles(span) == pytest.approx((140.76, 61.71), abs=0.03)
    assert sun_angles() == pytest.approx((225, 40))
    effects3d.set_sun(azimuth_deg=10)
    assert sun_angles(span) == pytest.approx((10, 40))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"elevation_deg": 91}, "elevation_deg"),
        ({"azimuth_deg": float("nan")}, "azimuth_deg"),
        ({"when": "teatime"}, "when"),
        ({"when": "2024-06-21", "azimuth_deg": 3}, "not both"),
    ],
)
def test_a_bad_sun_is_refused_and_changes_nothing(arguments, named):
    with pytest.raises(ValueError, match=named):
        effects3d.set_sun(**arguments)
    assert not QgsProject.instance().customVariables()


@settings(max_examples=25, deadline=None)
@given(st.floats(-90, 90), st.floats(-90, 90), st.floats(0, 1))
def test_any_sun_gives_light_and_a_high_one_keeps_a_maps_colours(sun_deg, moon_deg, lit):
    light = daylight(sun_deg, moon_deg, lit)
    assert all((each >= 0).all() for each in (light.direct, light.ambient, light.sky))
    level = light.ambient + light.direct * math.sin(math.radians(max(sun_deg, 0)))
    assert 0.01 < level.min() <= level.max() < 1.05
    if sun_deg >= 25:
        assert level == pytest.approx(1)


def test_the_sky_is_blue_overhead_and_red_at_sunset():
    assert np.all(np.diff(daylight(40).sky[-1, 0]) > 0.05)
    red, green, blue = daylight(0.5).sky[4, 0]
    assert red > 1.2 * green > 1.8 * blue


@settings(max_examples=25, deadline=None)
@given(st.floats(0, 360), st.floats(0.3, 2), st.floats(0.7, 1.4))
def test_a_round_towers_shadow_has_its_length_and_its_width(azimuth_deg, slope, stretch):
    cell_m, turn = np.array([stretch, 1.0]), np.linspace(0, 2 * np.pi, 33)
    ring = np.column_stack(
        [10 * np.cos(turn) + 100, 10 * np.sin(turn) / stretch + 100, 0 * turn + 15]
    )
    tops_m = np.maximum(shadows.edge_heights(np.stack([ring[:-1], ring[1:]], 1), (200, 200)), 0)
    east, north, _ = direction(azimuth_deg, 0)
    is_dark = shadows.shadow_heights(tops_m, cell_m, np.array([north, east]), slope) > 0.01
    y, x = (np.indices(tops_m.shape) - 100) * cell_m[:, None, None]
    behind, aside = -(x * east + y * north), np.abs(x * north - y * east)
    assert behind[is_dark].max() == pytest.approx(10 + 15 / slope, abs=2)
    assert aside[is_dark].max() < 13.5
    assert is_dark[(aside < 5) & (behind > 11) & (behind < 7 + 15 / slope)].all()


def test_the_floor_of_a_funnel_sees_its_cone_of_sky():
    heights_m = np.hypot(*(np.indices((61, 61)) - 30)).astype(np.float32) * math.tan(math.pi / 6)
    assert shadows.sky_view(heights_m, heights_m, np.ones(2))[30, 30] == pytest.approx(0.5)
