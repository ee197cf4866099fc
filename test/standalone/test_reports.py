"""METAR and FIRMS tables, as their publishers serve them and as QGIS loads them."""

import gzip
import json
import shutil
from datetime import datetime, timezone

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal
from qgis.core import QgsProject, QgsProperty, QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime, Qt

from effects3d import add_effect, set_wind
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.effects.weather import passes as weather_passes
from effects3d.plugin.effects.weather.reports import reported_rates
from effects3d.plugin.layers.creation import can_take
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.sources.metar import read_ceiling
from support import UTM, X, built, crs, point, shared, use_terrain, vector, write_dem

field = QgsProperty.fromField
FT, MI, KT, NAN = 0.3048, 1609.344, 1852 / 3600, np.nan
REPORTS = (
    "METAR KAAA 031153Z 17012G21KT 10SM -RA FEW006 BKN030CB OVC080 02/M01 A2986 RMK SNE23",
    "KBBB 031153Z AUTO VRB03KT 1/2SM FG VV002 06/06 A3025 TEMPO +SN OVC001",
    "SPECI KCCC 031153Z 00000KT 1 1/2SM CLR 04/03 A3022",
)
CACHE = (
    "raw_text,station_id,observation_time,latitude,longitude,wind_dir_degrees,wind_speed_kt,"
    "wind_gust_kt,visibility_statute_mi,wx_string,"
    f"{'sky_cover,cloud_base_ft_agl,' * 3}vert_vis_ft\n"
    f"{REPORTS[0]},KAAA,2024-05-03T11:53:00Z,45,15,170,12,21,10+,-RA,FEW,600,BKN,3000,OVC,8000,\n"
    f"{REPORTS[1]},KBBB,2024-05-03T11:53:00Z,45,16,0,3,,0.5,FG,OVX,0,,,,,200\n"
    f"{REPORTS[2]},KCCC,2024-05-03T11:53:00Z,45,17,0,0,,1.5,,CLR,,,,,,\n"
)
ASOS = (
    "station,valid,lon,lat,drct,sknt,vsby,gust,skyc1,skyc2,skyc3,skyl1,skyl2,skyl3,wxcodes\n"
    "AAA,2024-05-03 11:53,15,45,170.00,12.00,10.00,21.00,FEW,BKN,OVC,600.00,3000.00,8000.00,-RA\n"
    "BBB,2024-05-03 11:53,16,45,M,3.00,0.50,M,VV ,M,M,200.00,M,M,FG\n"
    "CCC,2024-05-03 11:53,17,45,0.00,0.00,1.50,M,CLR,M,M,M,M,M,M\n"
)
API = (
    "icaoId,lat,lon,wdir,wspd,wgst,visib,wxString,rawOb\n"
    f"KAAA,45,15,170,12,21,10+,-RA //,{REPORTS[0]}\n"
    f"KBBB,45,16,VRB,3,,1/2,FG,{REPORTS[1]}\n"
    f"KCCC,45,17,0,0,,1 1/2,,{REPORTS[2]}\n"
)
FEEDS = {
    "cache": CACHE,
    "cache with a preamble": "No errors\nNo warnings\n6 ms\ndata source=metars\n3 results\n"
    + CACHE,
    "asos": ASOS,
    "asos with a preamble": "#DEBUG: Format Typ    -> comma\n#DEBUG: Time Zone -> UTC\n" + ASOS,
    "asos with decimal commas": ASOS.replace(",", ";").replace(".", ","),
    "api": API,
    "reports alone": "lon,lat,metar\n"
    + "".join(f"{15 + i},45,{text}\n" for i, text in enumerate(REPORTS)),
}
FIRMS = (
    "latitude,longitude,bright_ti4,acq_date,acq_time,frp\n"
    "45.1,15.1,311.9,2023-08-01,1504,27.87\n45.2,15.2,304.1,2023-08-01,130,6\n"
    "45.3,15.3,304.1,2023-08-02,5,1.5\n"
)
# How a file was loaded: by drag and drop, or as delimited text with these options.
DRAGGED, NO_GEOMETRY = None, "geomType=none"
NO_CRS = "xField=longitude&yField=latitude"
LOADS = (DRAGGED, NO_GEOMETRY, NO_CRS, f"{NO_CRS}&crs=EPSG:4326")


def loaded(path, options=DRAGGED):
    if options is DRAGGED:
        layer = QgsVectorLayer(str(path), "table")
    else:
        layer = QgsVectorLayer(f"{path.as_uri()}?type=csv&{options}", "table", "delimitedtext")
    return QgsProject.instance().addMapLayer(layer)


def table(folder, text, options=DRAGGED):
    path = folder / "a table & ü.csv"
    path.write_text(text)
    return loaded(path, options)


def at(*moment):
    return datetime(*moment, tzinfo=timezone.utc).timestamp()


def when(*moment):
    return QDateTime.fromSecsSinceEpoch(int(at(*moment)), Qt.TimeSpec.UTC)


@pytest.fixture
def drawn(monkeypatch):
    """Builds a weather layer, and gives the parts that its shaders' values are made from."""
    seen, state_columns = [], weather_passes.state_columns

    def watched(footprints, *others):
        seen.append(footprints.parts)
        return state_columns(footprints, *others)

    def parts_of(layer, moment=None):
        assert not built(layer, moment).error
        return seen.pop()

    monkeypatch.setattr(weather_passes, "state_columns", watched)
    return parts_of


def assert_the_three_reports(parts):
    wanted = {
        "rain_mm_h": [1, 0, 0],
        "snow_mm_h": [0, 0, 0],
        "visibility_m": [10 * MI, MI / 2, 1.5 * MI],
        "cloud_cover_pct": [75, 100, 0],
        "cloud_base_m": [3000 * FT, 200 * FT, NAN],
        "wind_speed_m_s": [12 * KT, 0, 0],
        "wind_gust_m_s": [9 * KT, 0, 0],
    }
    for name, values in wanted.items():
        assert list(parts[name]) == pytest.approx(values, nan_ok=True), name
    assert parts["wind_from_deg"][0] == 170
    assert list(parts["position"][:, 0]) == pytest.approx([15, 16, 17])


@pytest.mark.parametrize("feed", FEEDS)
def test_each_metar_feed_gives_the_same_weather(tmp_path, drawn, feed):
    assert_the_three_reports(drawn(add_effect(table(tmp_path, FEEDS[feed]), "weather")))


@pytest.mark.parametrize("options", LOADS[1:])
def test_a_metar_table_may_be_loaded_as_delimited_text(tmp_path, drawn, options):
    assert_the_three_reports(drawn(add_effect(table(tmp_path, CACHE, options), "weather")))


def test_the_metar_cache_may_stay_compressed(tmp_path, drawn):
    path = tmp_path / "metars.cache.csv.gz"
    path.write_bytes(gzip.compress(CACHE.encode()))
    assert_the_three_reports(drawn(add_effect(loaded(f"/vsigzip/{path}"), "weather")))


def test_the_metar_api_as_geojson(tmp_path, drawn):
    names, *rows = (line.split(",") for line in API.splitlines())
    features = [
        {
            "type": "Feature",
            "properties": dict(zip(names[3:], row[3:])),
            "geometry": {"type": "Point", "coordinates": [int(row[2]), 45]},
        }
        for row in rows
    ]
    path = tmp_path / "metar.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    assert_the_three_reports(drawn(add_effect(loaded(path), "weather")))


@pytest.mark.parametrize("feed", ["cache", "asos", "api", "reports alone"])
def test_wind_takes_a_metar_table_and_leaves_out_a_variable_wind(tmp_path, feed):
    drawing = built(add_effect(table(tmp_path, FEEDS[feed]), "wind"))
    assert drawing.passes
    assert list(drawing.parts["wind_speed_m_s"]) == pytest.approx([12 * KT, 3 * KT, 0])
    assert list(drawing.parts.blanks("wind_from_deg")) == [False, True, False]


def test_what_is_found_is_stored_and_gives_way_to_the_caller(tmp_path, drawn):
    source = table(tmp_path, CACHE)
    found = add_effect(source, "weather")
    assert found.parameters()["visibility_m"].field() == "visibility_statute_mi"
    assert found.units() == {
        **{"visibility_m": "mi", "cloud_base_m": "ft"},
        **{"wind_speed_m_s": "kt", "wind_gust_m_s": "kt"},
    }
    own = add_effect(source, "weather", rain_mm_h=3, cloud_base_m=500)
    assert own.source_layer() is found.source_layer()
    parts = drawn(own)
    assert (list(parts["rain_mm_h"]), list(parts["cloud_base_m"])) == ([3] * 3, [500] * 3)
    assert parts["visibility_m"][1] == pytest.approx(MI / 2)
    assert list(drawn(add_effect(source, "weather", preset="snowfall"))["snow_mm_h"]) == [1.5] * 3


def test_a_buoy_table_is_not_taken_for_metar(tmp_path):
    wind = add_effect(table(tmp_path, "LAT,LON,WDIR,WSPD\n45,15,170,12\n"), "wind")
    assert wind.parameters()["wind_speed_m_s"] is None


def test_of_a_station_s_many_reports_the_latest_so_far_shows(tmp_path, drawn):
    rows = (("12:53", "+RA"), ("10:53", "-RA"), ("11:53", "RA"))
    text = "".join(f"AAA,2024-05-03 {clock},15,45,{code}\n" for clock, code in rows)
    weather = add_effect(table(tmp_path, "station,valid,lon,lat,wxcodes\n" + text), "weather")
    moments = (when(2024, 5, 3, 9), when(2024, 5, 3, 12), when(2024, 5, 3, 13), None)
    assert [list(drawn(weather, each)["rain_mm_h"]) for each in moments] == [[1], [5], [20], [20]]
    assert QgsProject.instance().timeSettings().temporalRange().end() == when(2024, 5, 3, 12, 53)


@pytest.mark.parametrize(
    ("parameter", "text", "value"),
    [
        *(("visibility_m", text, MI / 4) for text in ("M1/4", "1/4SM", "M0.25", "0,25")),
        *(("visibility_m", text, 6 * MI) for text in ("6+", "P6SM")),
        ("visibility_m", "EGLL 031150Z 04008KT 010V070 7000 -RA Q1003", 7000),
        ("visibility_m", "LZKZ 031150Z 03006KT CAVOK 11/08 Q1013", 10_000),
        ("visibility_m", "CWKP 031150Z AUTO 25017KT ////SM FEW012 11/13", None),
        ("cloud_cover_pct", "BKN030", 75),
        ("cloud_cover_pct", "FEW010 SCT020", 43.75),
        ("cloud_cover_pct", "M", None),
        ("cloud_base_m", "BKN030", 3000 * FT),
        ("cloud_base_m", "SCT010 OVC020TCU", 2000 * FT),
        ("cloud_base_m", "BKN///", None),
        ("cloud_base_m", "OVC 2\N{NO-BREAK SPACE}600 BKN 1\N{NO-BREAK SPACE}200", 1200),
        ("wind_speed_m_s", "27005G09MPS", 5),
        ("wind_from_deg", "VRB", None),
        ("present_weather", "-RA //", "-RA"),
    ],
)
def test_metar_words(parameter, text, value):
    (declared,) = (each for each in EFFECTS["weather"].parameters if each.name == parameter)
    unit = "mi" if parameter == "visibility_m" else ""
    assert declared.from_field(text, unit) == pytest.approx(value)


@given(st.lists(st.sampled_from(["FEW", "SCT", "BKN", "OVC"]), min_size=1, max_size=4))
def test_the_ceiling_is_the_lowest_layer_that_covers_most_of_the_sky(covers):
    ceiling = read_ceiling(" ".join(f"{word}0{i + 1}0" for i, word in enumerate(covers)))
    closed = [i for i, word in enumerate(covers) if word in ("BKN", "OVC")]
    index = closed[0] if closed else covers.index("SCT" if "SCT" in covers else "FEW")
    assert ceiling.base == (1000 * (index + 1), "ft")


def test_a_cloud_base_that_may_have_thousands_is_refused():
    with pytest.raises(ValueError, match=r"may be 1\.2 or 1200"):
        read_ceiling("BKN 1.200")


def test_hail_is_not_snow():
    assert reported_rates("GR")[:2] == (5, 0)


def test_fog_with_no_visibility_is_still_fog(drawn):
    rows = [(point(X + 60_000 * i), code) for i, code in enumerate(("FG", "BR", "VCFG"))]
    layer = add_effect(
        vector(*rows, fields="field=wx:string"), "weather", present_weather=field("wx")
    )
    assert list(drawn(layer)["visibility_m"]) == pytest.approx([500, 3000, NAN], nan_ok=True)


@pytest.mark.parametrize(
    ("parameter", "column"),
    [
        ("present_weather", "rain_mm_h"),
        *((name, name) for name in ("rain_mm_h", "snow_mm_h", "flashes_per_min")),
        *((name, name) for name in ("wind_speed_m_s", "wind_gust_m_s")),
        ("wind_from_deg", "wind_speed_m_s"),
    ],
)
def test_a_blank_invents_no_weather(drawn, parameter, column):
    set_wind(9, 90, 4)
    source = vector((point(), None), fields="field=reading:string")
    layer = add_effect(source, "weather", preset="thunderstorm", snow_mm_h=1)
    layer.set_parameters(**{parameter: field("reading")})
    assert list(drawn(layer)[column]) == [0]


def test_a_blank_invents_no_fire(told):
    source = vector((point(), None), fields="field=reading:string")
    assert not built(add_effect(source, "fire", radiative_power_mw=field("reading"))).passes
    timed = add_effect(source, "fire", time=field("reading"))
    assert built(timed).passes
    assert not built(timed, when(2024, 5, 3)).passes
    assert "has no time" in told.pop()


def assert_the_three_fires(layer):
    parts = built(layer).parts
    times = [at(2023, 8, 1, 15, 4), at(2023, 8, 1, 1, 30), at(2023, 8, 2, 0, 5)]
    assert list(parts["time"]) == times
    assert list(parts["radiative_power_mw"]) == [27.87, 6, 1.5]
    assert parts.centres()[0] == pytest.approx([15.1, 45.1])


@pytest.mark.parametrize("options", LOADS)
@pytest.mark.parametrize("clocks", [("1504", "130", "5"), ("15:04", "01:30", "00:05")])
def test_firms_fires_start_at_their_own_time(tmp_path, options, clocks):
    text = FIRMS
    for packed, clock in zip(("1504", "130", "5"), clocks):
        text = text.replace(f",{packed},", f",{clock},")
    assert_the_three_fires(add_effect(table(tmp_path, text, options), "fire"))


def converted(folder, name, *options):
    (folder / "firms.csv").write_text(FIRMS.upper())
    source = gdal.OpenEx(str(folder / "firms.csv"), open_options=["AUTODETECT_TYPE=YES", *options])
    gdal.VectorTranslate(str(folder / name), source)
    return loaded(folder / name)


def test_firms_as_a_shapefile(tmp_path):
    source = converted(tmp_path, "firms.shp", "X_POSSIBLE_NAMES=LON*", "Y_POSSIBLE_NAMES=LAT*")
    assert_the_three_fires(add_effect(source, "fire"))


@pytest.mark.parametrize("name", ["dragged", "text", "firms.xlsx", "firms.gpkg"])
def test_a_table_s_effect_survives_saving_and_moving_the_project(tmp_path, name):
    folder, project = tmp_path / "first", QgsProject.instance()
    folder.mkdir()
    loads = {"dragged": DRAGGED, "text": NO_GEOMETRY}
    source = table(folder, FIRMS, loads[name]) if name in loads else converted(folder, name)
    assert not source.isSpatial()
    add_effect(source, "fire")
    project.write(str(folder / "saved.qgz"))
    project.clear()
    shutil.move(folder, tmp_path / "second")
    project.read(str(tmp_path / "second" / "saved.qgz"))
    assert_the_three_fires(*effect_layers(project))


@pytest.mark.parametrize("options", [DRAGGED, NO_GEOMETRY])
def test_a_table_s_filter_holds_for_its_points(tmp_path, options):
    source = table(tmp_path, FIRMS, options)
    assert source.setSubsetString("acq_date = '2023-08-02'")
    assert list(built(add_effect(source, "fire")).parts["radiative_power_mw"]) == [1.5]


def test_one_stray_position_is_named_and_the_rest_are_drawn(tmp_path, told):
    text = FIRMS + "-9999,-9999,300,2023-08-01,1200,5\n"
    assert built(add_effect(table(tmp_path, text), "fire")).passes
    assert "outside the map's CRS. Feature ids: 4" in told.pop()


def test_only_clear_positions_in_degrees_are_taken(tmp_path):
    assert not can_take(table(tmp_path, "lat,lon,longitude\n1,2,3\n"), EFFECTS["fire"])
    source = table(tmp_path, "lat,lon\n5000000,500000\n")
    assert not can_take(source, EFFECTS["water"])
    with pytest.raises(ValueError, match="“lon” and “lat” do not hold decimal degrees"):
        add_effect(source, "fire")
    local = table(tmp_path, "x,y,lat,lon\n100,50,45,15\n", "xField=x&yField=y")
    assert not add_effect(local, "fire").source_layer().crs().isValid()


@pytest.mark.parametrize("effect", ["fire", "weather", "radar", "particles"])
def test_a_project_with_no_crs_does_not_take_degrees_for_metres(tmp_path, effect):
    project, source = QgsProject.instance(), table(tmp_path, FIRMS, NO_CRS)
    add_effect(source, effect)
    assert project.crs() == crs("EPSG:4326")


def test_a_project_with_no_crs_takes_its_terrain_s(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((9, 9)), 10))
    QgsProject.instance().setCrs(crs(""))
    add_effect(table(tmp_path, FIRMS), "fire")
    assert QgsProject.instance().crs() == crs(UTM)


def test_the_real_firms_table(tmp_path):
    path = shutil.copy(shared("fire/firms_modis_americas.csv"), tmp_path)
    parts = built(add_effect(loaded(path), "fire")).parts
    assert len(parts) == 7335
    assert (parts["time"][0], parts["radiative_power_mw"][0]) == (at(2023, 8, 1, 0, 35), 27.87)


def test_the_real_metar_table(tmp_path, drawn):
    source = loaded(shutil.copy(shared("weather/metar_2022-10-23.csv"), tmp_path))
    source.setSubsetString("station_id IN ('CWKP', 'PAUT', 'KSTF')")
    parts = drawn(add_effect(source, "weather"))
    assert sorted(parts["cloud_base_m"] / FT) == pytest.approx([500, 2000, 3000])
    assert not parts["rain_mm_h"].any()


@pytest.mark.parametrize("effect", ["weather", "fire"])
def test_a_preset_keeps_the_measurements_that_it_does_not_name(effect):
    typed = {"wind_speed_m_s": 3.0, "wind_from_deg": 20.0}
    typed |= {"heat_mw": 5.0} if effect == "fire" else {"wind_gust_m_s": 2.0, "cloud_base_m": 70.0}
    for preset, (_, named) in EFFECTS[effect].presets.items():
        layer = add_effect(vector(point()), effect, **typed)
        layer.set_parameters(preset)
        assert all(layer.parameters()[name] == named.get(name, typed[name]) for name in typed)


@pytest.mark.parametrize("form", ["dragged", "text", "preamble", "gpkg"])
@pytest.mark.parametrize("gap", ["-", "4-5"])
def test_a_row_whose_coordinate_is_no_number_is_left_out_and_named(tmp_path, told, form, gap):
    text = f"lat,lon,frp\n45,15,1\n{gap},15,2\n0,0,3\n45.5,{gap},4\n-1e1,15.25,5\n"
    text = "#made today\n" + text if form == "preamble" else text
    source = table(tmp_path, text, NO_GEOMETRY if form == "text" else DRAGGED)
    if form == "gpkg":
        gdal.VectorTranslate(str(tmp_path / "fires.gpkg"), source.source())
        source = loaded(tmp_path / "fires.gpkg")
    parts = built(add_effect(source, "fire")).parts
    assert list(parts["radiative_power_mw"]) == [1, 3, 5]
    assert parts.centres().tolist() == [[15, 45], [0, 0], [15.25, -10]]
    ids = {"dragged": "2, 4", "text": "3, 5", "preamble": "4, 6", "gpkg": "1, 3"}[form]
    assert f"coordinates cannot be read. Feature ids: {ids}." in told.pop()


@pytest.mark.parametrize("effect", ["fire", "radar"])
def test_an_effect_says_that_its_table_was_removed(tmp_path, told, effect):
    source = converted(tmp_path, "firms.xlsx")
    layer = add_effect(source, effect)
    assert built(layer).passes
    QgsProject.instance().removeMapLayer(source)
    assert "“table points” reads a table that has been removed" in built(layer).error
    told.pop()
