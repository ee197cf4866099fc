"""Stations, rasters and units, for the weather and the wind effect."""

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProject, QgsProperty, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect
from effects3d.plugin.effects.weather import RATE_CLASSES
from effects3d.plugin.effects.weather.reports import reported_rates
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.physics.units import UNITS
from support import (
    UTM,
    Camera,
    X,
    Y,
    blurred,
    built,
    crs,
    differs,
    linear,
    map_picture,
    moved,
    point,
    shared,
    streak_lean,
    use_terrain,
    vector,
    write_dem,
)

field = QgsProperty.fromField
GREY = np.full(3, 128)


def raster(folder, *bands, cell=1000, **place):
    path = str(folder / f"bands{len(list(folder.iterdir()))}.vrt")
    gdal.BuildVRT(path, [write_dem(folder, band, cell, **place) for band in bands], separate=True)
    if not QgsProject.instance().crs().isValid():
        QgsProject.instance().setCrs(crs(UTM))
    return QgsRasterLayer(path, "data")


def rate_class(color):
    colors = np.array([QColor(name).getRgb()[:3] for _, name in RATE_CLASSES])
    return np.abs(0.85 * colors + 0.15 * GREY - color).sum(axis=1).argmin()


def test_39_dbz_is_10_mm_an_hour():
    assert UNITS["mm/h"]["dBZ"](39.01) == pytest.approx(10, abs=0.01)
    assert UNITS["mm/h"]["dBZ"](-32.5) == 0


@pytest.mark.parametrize(
    ("report", "rates"),
    [
        ("-RA BR", (1, 0, 0)),
        ("+TSRA", (20, 0, 6)),
        ("RASN", (2.5, 0.75, 0)),
        ("VCSH BLSN", (0, 0, 0)),
    ],
)
def test_metar_weather_codes(report, rates):
    assert reported_rates(report) == rates


def test_a_station_holds_within_its_radius_in_the_unit_chosen(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 100), shade="white")
    stations = vector((point(), 1000 / 1609.344), (point(X + 3000), 9), fields="field=miles:double")
    looks = {"rain_mm_h": 0, "color": "black", "radius_m": 2500, "visibility_m": field("miles")}
    add_effect(stations, "weather", units={"visibility_m": "mi"}, **looks)
    camera = Camera((X, Y - 10, 500), (X, Y, 0))
    picture, bare = camera.picture(), camera.bare_picture()
    assert linear(picture[150, 200]) / linear(bare[150, 200]) == pytest.approx(
        [0.224] * 3, abs=0.005
    )
    beyond = Camera.above(300, X - 2800)
    assert not differs(beyond.picture(), beyond.bare_picture()).any()


def test_units_are_saved_checked_and_dropped_with_their_field(tmp_path):
    stations = vector((point(), 9), fields="field=knots:double")
    add_effect(stations, "wind", wind_speed_m_s=field("knots"), units={"wind_speed_m_s": "kt"})
    project = QgsProject.instance()
    project.write(str(tmp_path / "saved.qgz"))
    project.read(str(tmp_path / "saved.qgz"))
    (wind,) = effect_layers(project)
    wind.set_parameters("gale")
    assert wind.units() == {"wind_speed_m_s": "kt"}
    with pytest.raises(ValueError, match="wind_speed_m_s: Unknown unit 'ft'"):
        wind.set_parameters(units={"wind_speed_m_s": "ft"})
    wind.set_parameters(wind_speed_m_s=3)
    assert wind.units() == {}


def test_the_metar_table(told):
    address = f"file://{shared('weather/metar_2022-10-23.csv')}?xField=longitude&yField=latitude"
    stations = QgsVectorLayer(f"{address}&crs=EPSG:4326", "metar", "delimitedtext")
    stations.setSubsetString("station_id IN ('CYQZ', 'CYWE', 'PAUT')")
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    columns = {
        "present_weather": "wx_string",
        "wind_speed_m_s": "wind_speed_kt",
        "visibility_m": "visibility_statute_mi",
        "cloud_cover_pct": "sky_cover",
        "cloud_base_m": "cloud_base_ft_agl",
    }
    units = {"wind_speed_m_s": "kt", "visibility_m": "mi", "cloud_base_m": "ft"}
    fields = {name: field(column) for name, column in columns.items()}
    weather = add_effect(stations, "weather", units=units, **fields)
    parts = built(weather).parts
    assert list(parts["wind_speed_m_s"]) == pytest.approx([0, 2.572, 2.572], abs=0.001)
    assert list(parts["visibility_m"]) == pytest.approx([8047, 14_484, 16_093], abs=1)
    assert list(parts["cloud_base_m"]) == pytest.approx([61, 701, 914], abs=1)
    assert list(parts["cloud_cover_pct"]) == [100] * 3
    # One reports snow, and none rain.
    kinds = [{"RAIN", "SNOW"} & each.defines.keys() for each in built(weather).passes]
    assert [kind for kind in kinds if kind] == [{"SNOW"}]
    stations.setSubsetString("")
    assert len(built(weather).parts) > 4800
    assert "no geometry" in told[0]
    assert all("outside the map's CRS" in text for text in told[1:])
    told.clear()


@pytest.mark.parametrize(("unit", "value"), [("dbz", 44), ("mm_h", 20), ("in_h", 0.8)])
def test_a_raster_rains_where_it_says(tmp_path, unit, value):
    cells = np.zeros((60, 60)) - 30 * (unit == "dbz")
    cells[10:25, 35:50] = value  # north-east of the middle
    weather = add_effect(raster(tmp_path, cells), "weather", raster_unit=unit)
    picture = map_picture([weather], 30_000, size=240)
    assert rate_class(picture[70, 170]) == 4
    assert not differs(picture[120:], GREY).any()
    wet, dry = (Camera.above(200, X + 12_500, Y + north) for north in (12_500, -20_000))
    assert differs(wet.picture(), wet.bare_picture()).all()
    assert not differs(dry.picture(), dry.bare_picture()).any()


def test_a_raster_of_unknown_unit_is_not_guessed_at(tmp_path, told):
    weather = add_effect(raster(tmp_path, np.full((9, 9), 20)), "weather")
    assert not built(weather).passes
    assert "“data” may hold dBZ or a rain rate" in told.pop()
    weather.set_parameters(raster_band=2)
    built(weather)
    assert "“data” has no band 2" in told.pop()


@pytest.mark.parametrize("scene", ["EPSG:25832", "EPSG:3857", "EPSG:4326"])
def test_the_german_composite_lands_in_any_crs(scene):
    path = shared("radar/dwd_rx_2014-08-10T2050_dbz.tif")
    QgsProject.instance().setCrs(crs(scene))
    weather = add_effect(QgsRasterLayer(path), "weather")
    dbz = gdal.Warp("", path, format="MEM", dstSRS=scene)
    west, width, _, north, _, height = dbz.GetGeoTransform()
    cells = np.lib.stride_tricks.sliding_window_view(dbz.ReadAsArray(), (3, 3)).min(axis=(2, 3))
    row, column = np.add(np.unravel_index(cells.argmax(), cells.shape), 1.5)
    heaviest = (west + column * width, north + row * height)
    assert rate_class(map_picture([weather], 20 * width, heaviest, 41)[20, 20]) == 5


def lean_on_map(wind, half=20_000, centre=(X, Y)):
    """Degrees of the streaks from north-south; positive runs from north-west to south-east."""
    picture = map_picture([wind], half, centre)
    return streak_lean(blurred(np.abs(picture - GREY).sum(axis=-1)))


def test_wind_rasters_of_every_kind_agree(tmp_path):
    def full(value):
        return np.full((50, 50), value)

    from_300 = raster(tmp_path, full(8.66), full(-5))
    polar = {"raster_holds": "speed_direction", "raster_unit": "kt"}
    pictures = [
        map_picture([add_effect(source, "wind", **looks)], 20_000)
        for source, looks in (
            (from_300, {}),
            (raster(tmp_path, full(19.438), full(300)), polar),
            (raster(tmp_path, full(8.66)), {"second_raster": raster(tmp_path, full(-5))}),
        )
    ]
    assert lean_on_map(add_effect(from_300, "wind")) == pytest.approx(60, abs=3)
    assert all(differs(each, pictures[0], by=20).mean() < 0.002 for each in pictures)


def test_directions_on_both_sides_of_north_average_to_north(tmp_path):
    directions = np.tile([350, 10], (50, 25))
    source = raster(tmp_path, np.full((50, 50), 10), directions, cell=1000)
    wind = add_effect(source, "wind", raster_holds="speed_direction")
    along_y = built(wind).passes[0].textures["windTexture"].values[5:-5, 5:-5, 1]
    assert along_y.max() < -9.7


@pytest.mark.parametrize("middle_deg", [0, 180])
def test_a_global_wind_follows_true_north_across_the_antimeridian(tmp_path, middle_deg):
    bands = np.zeros((180, 360)), np.full((180, 360), 10)
    source = raster(tmp_path, *bands, cell=1, centre=(middle_deg, 0), in_crs="EPSG:4326")
    QgsProject.instance().setCrs(crs("EPSG:32601"))
    wind = add_effect(source, "wind")
    # 5° west of the central meridian, at 60°N, true north lies 4.3° east of the grid's.
    spot = moved(178, 60, "EPSG:4326", "EPSG:32601")
    assert lean_on_map(wind, 200_000, spot) == pytest.approx(-4.3, abs=1.5)


def test_station_winds_keep_their_own_speed_and_skip_blanks():
    rows = [(point(X - 30_000), 4, 0), (point(X + 30_000), 40, 90), (point(X - 31_000), None, None)]
    stations = vector(*rows, fields="field=knots:double&field=from:double")
    looks = {"wind_speed_m_s": field("knots"), "wind_from_deg": field("from"), "radius_m": 40_000}
    wind = add_effect(stations, "wind", units={"wind_speed_m_s": "kt"}, **looks)
    light, strong = (map_picture([wind], 5000, (X + east, Y)) for east in (-30_000, 30_000))
    assert (light[..., 2] - light[..., 0]).max() > 80
    assert (strong[..., 0] - strong[..., 2]).max() > 80
    assert lean_on_map(wind, 5000, (X - 30_000, Y)) == pytest.approx(0, abs=3)
    assert not differs(map_picture([wind], 5000, (X, Y + 45_000)), GREY).any()


def test_streaks_ride_on_the_terrain_and_move_downwind(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.linspace(1000, 2000, 100), (100, 1)), 100))
    add_effect(vector(point()), "wind", wind_speed_m_s=20, wind_from_deg=270)
    camera = Camera.above(3000, z=1500)
    bare = camera.bare_picture()
    before, after = (differs(camera.picture(time_s), bare, by=20) for time_s in (1, 1.3))
    assert min(half.mean() for half in np.hsplit(before, 2)) > 0.01
    match = [(np.roll(before, shift, axis=1) & after).sum() for shift in range(-30, 31)]
    assert np.argmax(match) - 30 > 3
    side = Camera((X, Y - 7000, 1500), (X, Y, 1500))
    seen = differs(side.picture(1), side.bare_picture(), by=20)
    assert seen.any()
    assert not seen[: side.pixel(X, Y - 5000, 2200)[0]].any()
