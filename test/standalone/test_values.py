"""Times and quantities as people write them."""

from datetime import datetime, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.PyQt.QtCore import QTime

from effects3d.plugin.core.parameters import DateTime, Number
from effects3d.plugin.sources.columns import Column, decimal_marks
from effects3d.plugin.sources.times import clock_text, read_seconds

EVENING = datetime(2024, 5, 31, 18, tzinfo=timezone.utc).timestamp()
LENGTH = Number("length_m", "Length", "", 0, -1e7, 1e7, "m")
SPEED = Number("speed_m_s", "Speed", "", 0, 0, 1000, "m/s")
TIME = DateTime("time", "Time", "", "")


def column_read(parameter, values, others=()):
    read = parameter.field_reader(Column(lambda: values, lambda: decimal_marks([*values, *others])))
    return [read(value) for value in values]


@pytest.mark.parametrize(
    "value",
    [
        *("2024-05-31 18:00", "2024-05-31T18:00:00.000Z", "2024-05-31 1800", " 2024/5/31  18:00 "),
        *("2024-05-31 06:00 PM", "2024-05-31 6:00:00 p.m.", "2024-05-31 6pm", "2024-05-31 18"),
        *("2024-05-31 20:00:00 CEST", "2024-05-31 19:00 (MEZ)", "2024-05-31 14:00 EDT"),
        *("2024-05-31T20:00+02:00", "2024-05-31 23:30 +0530", "2024-05-31 13:00 UTC-5"),
        *("2024/05/31 18:00:00+00", "2024-06-01 04:00 AEST", "2024-05-31 24:00 +06"),
        *("31.05.2024 18:00", "31.5.24, 18.00 Uhr", "31/05/2024 18:00", "5/31/2024 6:00 PM"),
        *("5/31/24 18:00", "31-05-2024 18:00", "31 May 2024 18:00", "31-MAY-24 18:00"),
        *("May 31, 2024 at 6:00 PM", "Fri, 31 May 2024 18:00:00 GMT", "31. Mai 2024 18:00"),
        *("2024年5月31日 18:00", "2024年5月31日18时00分", "２０２４-０５-３１ １８:００"),
        *("20240531T180000Z", "202405311800", 2024053118, 20240531180000),
        *(1717178400, "1717178400", 1717178400.0, 1717178400000),
        datetime(2024, 5, 31, 18),
    ],
)
def test_each_spelling_of_a_time_is_read(value):
    assert read_seconds(value) == EVENING


@pytest.mark.parametrize(
    "value",
    [
        *("2024-02-30", "2024-05-31 25:00", "2024-05-31 18:61", "2024-05-31 18:00 XYZ", "18:00"),
        *("2024-05-31 13:00 PM", "2024-05-31 soon", "", None, True, 12.5, 2730010, "31/31/2024"),
    ],
)
def test_what_is_no_time_is_refused(value):
    with pytest.raises(ValueError, match="is not a time"):
        read_seconds(value)


@given(
    st.datetimes(datetime(1975, 1, 1), datetime(2029, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%Y/%m/%d", "%Y%m%d", "%d.%m.%y"]),
    st.sampled_from([" %H:%M", "T%H:%M:00Z", " %H%M", " %I:%M {half}"]),
)
def test_any_time_comes_back_from_any_form(moment, day, clock):
    text = moment.strftime(day + clock).format(half="AM" if moment.hour < 12 else "PM")
    assert read_seconds(text) == moment.replace(tzinfo=timezone.utc).timestamp() // 60 * 60


@pytest.mark.parametrize(
    ("clock", "minutes"), [(1504, 904), (130, 90), ("0005", 5), (5, 5), (QTime(6, 0), 360)]
)
def test_a_time_of_day_can_follow_a_date(clock, minutes):
    assert read_seconds(f"2024-05-31 {clock_text(clock)}") == EVENING + 60 * (minutes - 18 * 60)


@pytest.mark.parametrize(
    ("other", "day"), [("25/05/2024", "2024-05-03"), ("05/25/2024", "2024-03-05")]
)
def test_a_column_settles_the_order_of_day_and_month(other, day):
    assert column_read(TIME, ["03/05/2024", other])[0] == f"{day}T00:00:00Z"


def test_a_summer_time_settles_which_cst_is_meant():
    times = column_read(TIME, ["2024-01-01 06:00 CST", "2024-07-01 06:00 CDT"])
    assert times == ["2024-01-01T12:00:00Z", "2024-07-01T11:00:00Z"]


@pytest.mark.parametrize(
    ("parameter", "values", "others", "readings"),
    [
        (TIME, ["03/05/2024"], [], "2024-03-05 or 2024-05-03"),
        (TIME, ["03/05/2024", "25/05/2024", "05/25/2024"], [], "2024-03-05 or 2024-05-03"),
        (TIME, ["2024-05-03 06:00 CST"], [], r"-06:00 or \+08:00"),
        (LENGTH, ["12,000"], [], "12 or 12000"),
        (LENGTH, ["12,500 m", "150,5"], [], "12.5 or 12500"),
        (LENGTH, ["12.000", "150,5"], [], "12 or 12000"),
        (LENGTH, ["12.000 m"], ["10,5"], "12 or 12000"),
    ],
)
def test_both_readings_of_an_ambiguous_value_are_named(parameter, values, others, readings):
    with pytest.raises(ValueError, match=readings):
        column_read(parameter, values, others)


@pytest.mark.parametrize(
    ("values", "others"),
    [(["1.250"], []), (["1.250", "2.5"], ["1,5"]), (["1,250", "0,875"], [])],
)
def test_a_column_settles_its_decimal_mark(values, others):
    assert column_read(LENGTH, values, others)[0] == 1.25


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        *(("12KM", 12_000), ("20 nm", 37_040), ("10'6\"", 3.2004), ("10′ 6″", 3.2004)),
        *(("10 ft 6 in", 3.2004), ("1.25 m", 1.25), ("125cm", 1.25), ("2 Miles", 3218.688)),
        *(("3 metres", 3), ("10 Ft.", 3.048), ("−1,5 m", -1.5), ("1e3m", 1000), ("12米", 12)),
        *(("12 000", 12_000), ("12\u202f000 m", 12_000), ("12'000", 12_000), ("1.234,5", 1234.5)),
        *(("1,234.5", 1234.5), ("1,234,567", 1_234_567), ("1,5E+02", 150)),
    ],
)
def test_each_spelling_of_a_length_is_read(text, metres):
    assert LENGTH.from_field(text) == pytest.approx(metres)


def test_a_unit_in_a_value_wins_over_that_of_its_field():
    assert [LENGTH.from_field(text, "km") for text in ("2", "2 m")] == [2000, 2]


@pytest.mark.parametrize("text", ["12 kt", "3-5 m", "about 3", "1.2.3", "10'13\"", -999, "-9999"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(ValueError, match=r"is not a number|marks a gap"):
        LENGTH.from_field(text)


@pytest.mark.parametrize(
    ("parameter", "name", "unit"),
    [
        *((LENGTH, "range_km", "km"), (LENGTH, "ELEV_FT", "ft"), (LENGTH, "rangeNM", "NM")),
        *((LENGTH, "Wasserstand [cm]", "cm"), (LENGTH, "Gage height, feet", "ft")),
        *((LENGTH, "level in m", "m"), (LENGTH, "depth (in)", "in"), (LENGTH, "elev_ft_msl", "ft")),
        *((LENGTH, "水位（厘米）", "cm"), (LENGTH, "nm_height", ""), (LENGTH, "shift", "")),
        *((SPEED, "wind_speed_kt", "kt"), (SPEED, "v_km_h", "km/h"), (SPEED, "range_km", "")),
    ],
)
def test_a_fields_name_may_state_its_unit(parameter, name, unit):
    assert parameter.unit_of_field(name) == unit
