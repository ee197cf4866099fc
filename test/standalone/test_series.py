"""Gauge tables as people save them, through each way of loading them."""

import ctypes
from types import SimpleNamespace

import numpy as np
import pytest
from qgis.core import QgsProject, QgsProperty, QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime, Qt

from effects3d import add_effect
from effects3d.plugin.effects.water.series import gauge_levels, series_findings, series_span
from effects3d.plugin.messages import EffectError
from effects3d.plugin.sources.series import Choices, read_series, series_table
from effects3d.plugin.sources.tables import table_snapshot
from effects3d.plugin.sources.text_files import read_table_file
from effects3d.plugin.sources.times import read_seconds
from support import X, built, point, shared, use_terrain, vector, write_dem

NOON = QDateTime.fromString("2024-05-03T12:00:00Z", Qt.DateFormat.ISODate)
TIMES = ("2024-05-03 06:00", "2024-05-03 18:00", "2024-05-04 06:00")
LEVELS = ("1.25", "2.5", "4.75")
DAYS = ("2024-05-03", "2024-05-03", "2024-05-04")


def csv(header, *columns, separator=","):
    return "\n".join([header, *(separator.join(row) for row in zip(*columns))]) + "\n"


def at(*clocks):
    return [f"{day} {clock}" for day, clock in zip(DAYS, (*clocks, clocks[0]))]


PLAIN = csv("time,level", TIMES, LEVELS)
SAME_AS_PLAIN = {
    "plain": PLAIN,
    "am_pm": csv("time,level", at("06:00 AM", "06:00 PM"), LEVELS),
    "am_pm_seconds": csv("time,level", at("06:00:00 AM", "06:00:00 PM"), LEVELS),
    "short_hour": csv("time,level", at("6:00", "18:00"), LEVELS),
    "no_colon": csv("time,level", at("0600", "1800"), LEVELS),
    "zone_in_values": csv("time,level", at("08:00:00 CEST", "20:00:00 CEST"), LEVELS),
    "zone_in_header": csv("Zeit (MEZ),Pegel", at("07:00", "19:00"), LEVELS),
    "zone_in_field": csv("time,tz,level", at("02:00", "14:00"), ["EDT"] * 3, LEVELS),
    "dots": csv("time,level", ("03.05.2024 06:00", "03.05.2024 18:00", "04.05.2024 06:00"), LEVELS),
    "slashes": "time,level\n03/05/2024 06:00,1.25\n03/05/2024 18:00,2.5\n25/05/2024 06:00,4.75\n",
    "unix": csv("timestamp,level", ("1714716000", "1714759200", "1714802400"), LEVELS),
    "two_fields": csv("date,time,level", DAYS, ("06:00", "18:00", "06:00"), LEVELS),
    "two_fields_pm": csv("date,time,level", DAYS, ("6:00 AM", "6:00 PM", "6:00 AM"), LEVELS),
    "two_fields_digits": csv("date,time,level", DAYS, ("0600", "1800", "0600"), LEVELS),
    "date_at_midnight": csv("date,time,level", at("00:00Z", "00:00Z"), ("6", "18", "6"), LEVELS),
    "mixed_line_ends": PLAIN.replace("\n", "\r\n", 2),
    "mixed_line_ends_and_quotes": csv("time,level,note", TIMES, LEVELS, ['"ok"'] * 3).replace(
        "\n", "\r\n", 2
    ),
    "battery": csv("time,battery_level,water_level", TIMES, "789", LEVELS),
    "hours": csv("date,hour,value", DAYS, ("6", "18", "6"), LEVELS),
    "calendar": csv("year,month,day,hour,h", ("2024,5,3,6", "2024,5,3,18", "2024,5,4,6"), LEVELS),
    "id_and_unit": csv("id,time,level", "123", TIMES, [f"{each} m" for each in LEVELS]),
    "id_and_any_name": csv("id,time,reading", "123", TIMES, LEVELS),
    "flow_too": csv("time,flow,stage,flood_stage", TIMES, "789", LEVELS, "555"),
    "cm": csv("Zeit;Wasserstand [cm]", TIMES, ("125", "250", "475"), separator=";"),
    "feet": csv("time,stage_ft", TIMES, [f"{float(each) / 0.3048:.6f}" for each in LEVELS]),
    "unit_field": csv("time,value,unit", TIMES, ("125", "250", "475"), ["cm"] * 3),
    "unit_row": csv("time,level\n,cm", TIMES, ("125", "250", "475")),
    "decimal_commas": csv("time;level", TIMES, ("1,25", "2,5", "4,75"), separator=";"),
    "tabs": csv("TIME\tLEVEL", TIMES, LEVELS, separator="\t"),
    "spaces": csv("date time level", TIMES, LEVELS, separator="   "),
    "title": f"Levels at the mill\n\nStation,Mill\nExported,2024-06-01\n{PLAIN}\n,\nTotal,8.5\n",
    "no_header": PLAIN.partition("\n")[2],
    "repeated_row": f"{PLAIN}{TIMES[0]},1.25\n",
    **{
        f"gap_{gap}": f"{PLAIN}2024-05-03 11:00,{gap}\n"
        for gap in ("NA", "n/a", "-999", "-9999.0", "9999", "-99.9", "-777", "Ice", "--", "#N/A")
    },
    "first_is_ice": "time,level,flow\n2024-05-03 00:00,Ice,300\n"
    + csv("", TIMES, LEVELS, "345").lstrip(),
    "first_is_missing": "station,time,level\n2730010,2024-05-03 00:00,n/a\n"
    + csv("", ["2730010"] * 3, TIMES, LEVELS).lstrip(),
}
RDB = """# Data provided for site {site}
#    DD parameter   Description
#    {dd}   00060     Discharge, cubic feet per second
#    {dd}   00065     Gage height, feet
agency_cd\tsite_no\tdatetime\ttz_cd\t{dd}_00060\t{dd}_00065\t{dd}_00065_cd
5s\t15s\t20d\t6s\t14n\t14n\t10s
USGS\t{site}\t2024-05-03 00:00\tCST\t300\t{first}\tP
USGS\t{site}\t2024-05-03 12:00\tCST\tIce\t20\tP
"""


def through_ogr(path):
    return QgsVectorLayer(str(path), "gauge")


def through_text_provider(path):
    return QgsVectorLayer(f"{path.as_uri()}?type=csv&geomType=none", "gauge", "delimitedtext")


LOADERS = {
    "ogr": lambda path: table_snapshot(through_ogr(path))(),
    "delimitedtext": lambda path: table_snapshot(through_text_provider(path))(),
    "file": lambda path: read_table_file(str(path)),
}


@pytest.fixture
def berlin(monkeypatch):
    tzset = ctypes.CDLL(None).tzset  # Some builds of Python lack time.tzset().
    monkeypatch.setenv("TZ", "Europe/Berlin")
    tzset()
    yield
    monkeypatch.undo()
    tzset()


@pytest.fixture
def save(tmp_path):
    def saved(text, name="gauge.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return saved


@pytest.fixture(params=LOADERS)
def read(request, save, berlin):
    def series(text, **chosen):
        return read_series(series_table(LOADERS[request.param](save(text))), Choices(**chosen))

    return series


def level_at(series, when):
    (readings,) = series.gauges.values()
    return np.interp(read_seconds(when), readings.seconds, readings.levels_m)


@pytest.mark.parametrize("name", SAME_AS_PLAIN)
def test_each_form_of_a_table_gives_the_same_levels(read, name):
    series = read(SAME_AS_PLAIN[name])
    (readings,) = series.gauges.values()
    assert readings.levels_m == pytest.approx([1.25, 2.5, 4.75])
    assert level_at(series, NOON) == pytest.approx(1.875)


@pytest.mark.parametrize("seconds", ["", ":00"])
def test_the_hour_that_the_computers_clock_skips_is_read(read, seconds):
    times = [f"2024-03-31 0{hour}:30{seconds}" for hour in (1, 2, 3)]
    assert level_at(read(csv("time,level", times, "193")), "2024-03-31 02:30") == 9


def test_a_level_of_999_among_its_like_is_no_gap(read):
    assert level_at(read(csv("time,W_cm", TIMES, ("950", "999", "990"))), TIMES[1]) == 9.99


def test_choices_win_over_what_is_found(read):
    text = csv("start,end,stage_ft,other", TIMES[::-1], TIMES, "123", ("125", "250", "475"))
    assert level_at(read(text, time="END", level="other", unit="cm"), NOON) == 1.875


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,level\n03/05/2024,1\n", "'03/05/2024' may be 2024-03-05 or 2024-05-03"),
        (csv("time,level", at("06:00 CST", "18:00 CST"), LEVELS), r"-06:00 or \+08:00"),
        (csv("time,tz,level", TIMES, ["Mars"] * 3, LEVELS), "'mars' is not a time zone"),
        (csv("time;level", TIMES, ("1,5", "12.000"), separator=";"), "may be 12 or 12000"),
        (csv("start,end,level", TIMES, TIMES, LEVELS), "Time field: .* “start” or “end”"),
        (csv("time,a,b", TIMES, LEVELS, LEVELS), "Level field: .* “a” or “b”"),
        (csv("id,time,flow", "123", TIMES, LEVELS), "no field of .* looks like a level"),
        (csv("time,value,unit", TIMES, LEVELS, ["m3/s"] * 3), "'m3/s' is not a unit of length"),
        (csv("time,level", TIMES, ("1", "high", "3")), r"“level”, \w+ \d: 'high' is not a number"),
        (csv("time,level", (TIMES[0], "noon", TIMES[2]), LEVELS), "'noon' is not a time"),
        (csv("time,level", TIMES * 2, "123456"), "two levels at 2024-05-03 06:00: 1 m and 4 m"),
        (csv("time,level", TIMES, ["NA"] * 3), "has no readings in “level”"),
        (csv("time,level,seq", TIMES, ["1 cubit"] * 3, "123"), "'1 cubit' is not a number"),
        (csv("date,time,level", DAYS, ["dawn"] * 3, LEVELS), "'dawn' is not a time of day"),
        ("place,level\nmill,1\n", "has no field of times"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(read, text, message):
    with pytest.raises(EffectError, match=message):
        read(text)


@pytest.mark.parametrize("field", ["site", "Station_ID", "anything"])
def test_gauges_are_kept_apart(read, field):
    gauges = read(csv(f"{field},time,level", "AAABBB", TIMES * 2, "123456")).gauges
    assert [each.levels_m.tolist() for each in gauges.values()] == [[1, 2, 3], [4, 5, 6]]


def test_gauges_that_are_read_at_different_times_are_kept_apart(read):
    times = [f"2024-05-03 0{hour}:00" for hour in range(4)]
    assert list(read(csv("river,time,level", "ABAB", times, "1929")).gauges) == ["a", "b"]


def test_a_field_called_gauge_may_hold_steady_levels_or_the_gauges_numbers(read):
    assert level_at(read(csv("time,gauge", TIMES, ["1.5"] * 3)), NOON) == 1.5
    assert list(read(csv("gauge,time,value", "111222", TIMES * 2, "123456")).gauges) == ["1", "2"]


def test_an_unquoted_decimal_comma_is_refused(save):
    with pytest.raises(EffectError, match="line 2 has too many values"):
        read_table_file(str(save(f"time,level\n{TIMES[0]},1,25\n")))


def test_data_defined_values_are_read_as_the_file_has_them(save, told):
    text = "x;y;range;mast;at\n0;0;12.000;10,5;2024-05-03 06:00 PM\n900;0;8.500;9;2024-05-03 6:00\n"
    uri = f"{save(text).as_uri()}?delimiter=;&decimalPoint=,&xField=x&yField=y&crs=EPSG:3857"
    sites = QgsVectorLayer(uri, "sites", "delimitedtext")
    QgsProject.instance().setCrs(sites.crs())
    fire = add_effect(sites, "fire", time=QgsProperty.fromField("at"))
    assert built(fire).parts["time"].tolist() == [read_seconds(TIMES[1]), read_seconds(TIMES[0])]
    built(add_effect(sites, "radar", range_m=QgsProperty.fromField("range")))
    assert "'12.000' may be 12 or 12000" in told.pop()


def test_a_later_row_settles_the_dates_of_a_source_and_none_is_lost(save):
    days = ("03/05/2024", "04/05/2024", "25/05/2024")
    uri = f"{save(csv('x,y,at', '159', '000', days)).as_uri()}?xField=x&yField=y&crs=EPSG:3857"
    sites = QgsVectorLayer(uri, "sites", "delimitedtext")
    QgsProject.instance().setCrs(sites.crs())
    times = built(add_effect(sites, "fire", time=QgsProperty.fromField("at"))).parts["time"]
    assert times.tolist() == [read_seconds(f"2024-05-{day}") for day in ("03", "04", "25")]


def test_a_column_of_thousands_in_a_table_with_decimal_commas_is_refused(read):
    text = csv("time;level;flow", TIMES, ("12.000", "8.500"), ("1,5", "2,5"), separator=";")
    with pytest.raises(EffectError, match="may be 12 or 12000"):
        read(text)


@pytest.fixture
def flood(tmp_path):
    """Adds a flood at two sites, on ground that is 10 m high."""
    use_terrain(write_dem(tmp_path, np.full((20, 20), 10.0), 10))
    rows = (point(X - 50), 123), (point(X + 50), 456)
    sites = vector(*rows, fields="field=site:integer")
    return lambda **parameters: add_effect(sites, "flood", reach_m=30, **parameters)


def readings_m(layer, when=None):
    """What each of a flood's features reads."""

    return gauge_levels(built(layer, when).parts, SimpleNamespace(when=when))[0].tolist()


def test_each_feature_follows_its_own_gauge_in_a_usgs_file(flood, save):
    text = RDB.format(site="00123", dd="07", first=10) + RDB.format(site="00456", dd="9", first=0)
    layer = flood(
        series_file=save(text, "two.rdb"), series_gauge=QgsProperty.fromField("site"), level_m=10
    )
    assert readings_m(layer, NOON) == pytest.approx([15 * 0.3048, 10 * 0.3048])
    assert layer.effect_style().follows_time()


def test_several_gauges_are_never_mixed(flood, save, told):
    table = through_ogr(save(csv("site,time,level", "AAABBB", TIMES * 2, "123456")))
    layer = flood(series=table, level_m=10)
    assert "holds several gauges in “site”: A, B." in built(layer).error
    layer.set_parameters(series_gauge="b")
    assert readings_m(layer) == [6, 6]
    layer.set_parameters(series_gauge="C")
    assert not built(layer).passes
    assert "no readings of its gauge, only of A, B. Feature ids: 1, 2." in told.pop()
    told.clear()


@pytest.mark.parametrize(
    ("zero_m", "when", "message"),
    [
        (None, None, "is 4.75 m, and the ground at the source is at 10.00 m. Set Level to"),
        (5, None, "set Raise by above 0.25 m."),
        (7, NOON, "Dry while the gauge reads less than 3.00 m"),
    ],
)
def test_a_dry_gauge_says_what_is_lacking(flood, save, told, zero_m, when, message):
    built(flood(series_file=save(PLAIN), level_m=zero_m), when)
    assert message in told.pop()


def test_a_missing_file_is_named(flood, tmp_path, told):
    assert "gone.rdb” cannot be read" in built(flood(series_file=tmp_path / "gone.rdb")).error
    told.clear()


def test_the_span_and_the_fields_taken_are_told(flood, save):
    values = {**flood().effect_style().values, "series": through_ogr(save(SAME_AS_PLAIN["cm"]))}
    assert series_span(values) == (read_seconds(TIMES[0]), read_seconds(TIMES[2]))
    taken = series_findings(values).taken
    assert [taken[f"series_{each}"] for each in ("time", "level", "unit")] == [
        "Zeit",
        "Wasserstand [cm]",
        "cm",
    ]


def test_the_span_of_a_long_series_reaches_its_last_row(flood, save):
    times = [str(1_700_000_000 + 60 * minute) for minute in range(40_002)]
    path = save(csv("time,level", times, "1" * len(times)))
    values = {**flood().effect_style().values, "series_file": str(path)}
    assert series_span(values) == (int(times[0]), int(times[-1]))


@pytest.mark.parametrize(
    ("name", "peak_ft", "when"),
    [
        ("usgs_03287500_uv.rdb", 26.79, "2014-02-06 13:45"),
        ("usgs_0208734795_measurements.rdb", 6.77, "2018-11-13 14:33:19"),
    ],
)
def test_usgs_files_are_read_as_served(name, peak_ft, when):
    series = read_series(read_table_file(shared(f"rivers/{name}")), Choices())
    assert level_at(series, when) == pytest.approx(peak_ft * 0.3048)


def test_the_raleigh_gauge_lies_below_its_terrain_and_floods_once_raised(told):
    use_terrain(shared("rivers/raleigh_ned_30m.tif"))
    options = "xField=dec_long_va&yField=dec_lat_va&crs=EPSG:4269"
    uri = f"file://{shared('rivers/raleigh_gauges.csv')}?{options}"
    gauges = QgsProject.instance().addMapLayer(QgsVectorLayer(uri, "gauges", "delimitedtext"))
    gauges.setSubsetString("site_no = 208734210")
    layer = add_effect(
        gauges,
        "flood",
        series_file=shared("rivers/usgs_0208734210_measurements.rdb"),
        series_gauge=QgsProperty.fromField("site_no"),
        level_m=QgsProperty.fromField("alt_va_m"),
        reach_m=500,
    )
    built(layer)
    assert "zero (83.85 m) and its highest reading (2.84 m) stay below" in told.pop()
    layer.set_parameters(rise_m=1)
    assert built(layer).passes


@pytest.mark.parametrize("last_end", ["\r\n", "\n"])
def test_a_filtered_layer_is_refused_only_if_mixed_line_ends_cost_it_rows(tmp_path, last_end):
    rows = [f'{when},{level},"two\nlines"' for when, level in zip(TIMES, LEVELS)]
    text = f"time,level,note\r\n{rows[0]}\r\n{rows[1]}{last_end}{rows[2]}\r\n"
    (tmp_path / "gauge.csv").write_bytes(text.encode())
    layer = through_text_provider(tmp_path / "gauge.csv")
    assert layer.setSubsetString("level > 0")
    table = table_snapshot(layer)()
    if last_end == "\n":
        with pytest.raises(EffectError, match="“gauge” mixes kinds of line ends"):
            series_table(table)
    else:
        assert len(series_table(table).rows) == 3


@pytest.mark.parametrize("loader", ["delimitedtext", "file"])  # GDAL does not open it.
def test_a_series_saved_as_unicode_text_is_read(tmp_path, loader):
    text = PLAIN.replace(",", "\t").replace("\n", "\r\n")
    (tmp_path / "gauge.csv").write_bytes(text.encode("utf-16"))
    series = read_series(series_table(LOADERS[loader](tmp_path / "gauge.csv")), Choices())
    assert series.gauges[""].levels_m.tolist() == [1.25, 2.5, 4.75]
