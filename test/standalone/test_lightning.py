from datetime import datetime, timezone

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effects3d import add_effect, render
from effects3d.plugin.effects.weather.lightning import SLOTS_PER_S, _random_strikes, strike_span
from support import Camera, X, Y, pixels, point, span, square, vector

STORM = {"preset": "thunderstorm", "rain_mm_h": 0, "wind_speed_m_s": 0, "cloud_base_m": 1500}
CAMERA = Camera((X, Y - 4500, 300), (X, Y, 900), (200, 150))


def test_two_frantic_storms_flash_no_more_than_three_times_a_second():
    for east in (0, 700):
        add_effect(vector(square(3000, X + east)), "weather", **STORM, flashes_per_min=120)
    light = np.array([CAMERA.picture(step / 16).mean() for step in range(20)])
    rises = np.diff(light) > 0.3
    onsets = np.flatnonzero(rises & ~np.roll(rises, 1))
    assert 2 <= len(onsets) <= 3
    assert np.diff(onsets).min() / 16 > 0.3


@given(st.lists(st.floats(0, 120), min_size=1, max_size=5))
def test_the_rate_holds_up_to_one_strike_in_each_slot(rates):
    slots, cells = _random_strikes(np.array(rates))
    assert len(slots) == len(set(slots)) == round(10 * min(sum(rates), 60 * SLOTS_PER_S))
    assert all(rates[cell] > 0 for cell in cells)


def test_it_lights_the_cloud_and_the_ground_and_can_be_turned_off():
    storm = add_effect(vector(square(5000)), "weather", **STORM, flashes_per_min=120)
    storm.set_parameters(strikes=vector(point()))
    lit = CAMERA.picture(0.17)
    storm.set_parameters(lightning=False)
    storm.set_parameters(**STORM, flashes_per_min=120)
    dark = CAMERA.picture(0.17)
    assert (lit - dark)[:15].mean() > 4
    assert (lit - dark)[-25:].mean() > 4
    assert (CAMERA.picture(0.48) == dark).all()


def test_strikes_take_their_times_from_a_date_and_a_time_of_day():
    rows = [(point(), 1717254000, "01.06.2024", clock) for clock in ("3:00:07 PM", "15:00")]
    strikes = vector(*rows, fields="field=id:integer&field=day:string&field=time:string")
    start = datetime(2024, 6, 1, 15, tzinfo=timezone.utc).timestamp()
    assert strike_span({"strikes": strikes, "strike_time": ""}) == (start, start + 7)


def test_recorded_strikes_come_at_their_places_and_times():
    rows = [(point(X - 900), "2024-06-01 15:00:00"), (point(X + 900), "2024-06-01 15:00:07")]
    strikes = vector(*rows, fields="field=time:string")
    add_effect(vector(square(6000)), "weather", **STORM, strikes=strikes)

    def foot(time_s, when=None):
        picture = pixels(render(CAMERA.eye, CAMERA.target, CAMERA.size, time_s, when))
        dark = pixels(render(CAMERA.eye, CAMERA.target, CAMERA.size, 30.49, when))
        hot = (picture - dark).min(axis=-1) > 70
        return np.flatnonzero(hot[span(hot)[1]]).mean() if hot.any() else None

    west, east = (CAMERA.pixel(X + offset, Y, 0)[1] for offset in (-900, 900))
    assert foot(0.17) == pytest.approx(west, abs=4)
    assert foot(3.17) is None
    assert foot(7.17) == pytest.approx(east, abs=4)
    assert foot(2.17, datetime(2024, 6, 1, 15, 0, 5, tzinfo=timezone.utc)) == pytest.approx(
        east, abs=4
    )
