"""Rain, wind and arrival times are read as GeoTIFF, GRIB, netCDF and ODIM files describe them."""

import numpy as np
import pytest
from qgis.core import Qgis, QgsInterval, QgsProject, QgsSingleBandGrayRenderer
from raster_inputs import (
    APCP,
    AT_10_M,
    AT_250_HPA,
    AT_850_HPA,
    LAMBERT,
    NOON,
    PRATE,
    SURFACE,
    TMP,
    UGRD,
    VGRD,
    WDIR,
    WIND,
    geotiff,
    grib,
    hours,
    layer_of,
    netcdf,
    odim,
    timed,
)

from effects3d import add_effect
from effects3d.plugin.effects.fire.arrivals import arrival_span
from effects3d.plugin.effects.shared.raster_choices import settings_of_parts
from effects3d.plugin.effects.weather.rain_bands import rain_band, rates_mm_h
from effects3d.plugin.messages import FeatureProblems
from effects3d.plugin.sources.raster_units import LENGTH, SPEED, TIME, density_area_m2, read_unit
from support import UTM, X, Y, built, crs, differs, map_picture, moved, point, vector

ODIM_BYTES = {"gain": 0.5, "offset": -32, "nodata": 255, "undetect": 0}
RATE_OF_20_DBZ = (100 / 200) ** (1 / 1.6)


def rain(effect, when=None):
    """The rates that the effect draws from, with 0 where there is none."""
    drawing = built(effect, when)
    assert drawing.passes
    grid, unit = rain_band(settings_of_parts(drawing.parts), FeatureProblems())
    return np.nan_to_num(rates_mm_h(grid.window(grid.extent(), 200).heights_m, unit))


def wind(effect, when=None):
    """Along the map's x and y, in the middle of the field."""
    field = built(effect, when).passes[0].textures["windTexture"].values
    return field[len(field) // 2, field.shape[1] // 2, :2].astype(float)


def about(*values):
    return pytest.approx(values, abs=0.06)


@pytest.mark.parametrize(
    ("texts", "dimension", "factor"),
    [
        (("m/s", "m s-1", "m s**-1", "ms-1", "[m/s]", "metres per second", "m.s-1"), SPEED, 1),
        (("knots", "kt", "kn"), SPEED, 1852 / 3600),
        (("km/h", "km h-1", "kph"), SPEED, 1 / 3.6),
        (("kg m-2 s-1", "kg/(m^2 s)", "kg/m2/s", "kg m⁻² s⁻¹", "mm/s"), SPEED, 1e-3),
        (("mm/h", "mm/hr", "mm h-1", "mm per hour"), SPEED, 1e-3 / 3600),
        (("mm/5min", "mm/5 min"), SPEED, 1e-3 / 300),
        (("kg/(m^2)", "kg m**-2", "mm"), LENGTH, 1e-3),
        (("m of water equivalent", "metres above sea level", "masl", "gpm"), LENGTH, 1),
        (("minutes", "min"), TIME, 60),
    ],
)
def test_spellings_of_units(texts, dimension, factor):
    for text in texts:
        assert read_unit(text) == (dimension, pytest.approx(factor)), text


def test_what_is_no_unit_or_no_density():
    assert [read_unit(text) for text in ("", "K", "m/", "mm/0h", "ft + m")] == [None] * 5
    texts = ("people/km2", "persons per square kilometer", "km^-2", "1/ha", "people", "km2")
    assert [density_area_m2(text) for text in texts] == [1e6, 1e6, 1e6, 1e4, None, None]


@pytest.mark.parametrize("copied", [False, True])
def test_an_odim_composite_is_decoded_with_no_question(tmp_path, copied):
    stored = np.full((120, 120), 104, np.uint8)
    stored[:5], stored[-5:] = 255, 0
    source = odim(tmp_path, stored, quantity="DBZH", **ODIM_BYTES)
    if copied:
        tags = {f"dataset1_data1_what_{k}": str(v) for k, v in ODIM_BYTES.items()}
        tags["dataset1_data1_what_quantity"] = "DBZH"
        source = geotiff(
            tmp_path, stored, cell=100, change=lambda dataset: dataset.SetMetadata(tags)
        )
    effect = add_effect(layer_of(source), "weather")
    assert np.allclose(rain(effect), RATE_OF_20_DBZ * (stored == 104))


@pytest.mark.parametrize(("quantity", "expected_mm_h"), [("RATE", 3), ("ACRR", 12)])
def test_odim_rates_and_amounts(tmp_path, quantity, expected_mm_h):
    what = {"quantity": quantity, "gain": 0.01, "offset": 0, "nodata": 65535, "undetect": 0}
    source = odim(tmp_path, np.full((120, 120), 300, np.uint16), **what)
    assert rain(add_effect(layer_of(source), "weather")) == pytest.approx(expected_mm_h)


@pytest.mark.parametrize(
    ("value", "description"),
    [
        (20, {"unit": "dBZ"}),
        (20, {"names": ["reflectivity [dBZ]"]}),
        (RATE_OF_20_DBZ, {"unit": "mm/hr"}),
        (RATE_OF_20_DBZ / 3600, {"unit": "kg m-2 s-1"}),
        (RATE_OF_20_DBZ / 3.6e6, {"unit": "m s-1", "names": ["rainfall_rate"]}),
    ],
)
def test_rain_in_the_unit_of_its_band(tmp_path, value, description):
    effect = add_effect(layer_of(geotiff(tmp_path, value, **description)), "weather")
    assert rain(effect) == pytest.approx(RATE_OF_20_DBZ, rel=1e-5)


def test_rain_is_found_among_a_gribs_bands(tmp_path):
    others = [(TMP, AT_10_M, 0, 15), (UGRD, AT_10_M, 0, 5), (APCP, SURFACE, (0, 6), 12)]
    effect = add_effect(layer_of(grib(tmp_path, *others)), "weather")
    assert rain(effect) == pytest.approx(2)
    rate = (PRATE, SURFACE, 6, 7 / 3600)
    assert rain(add_effect(layer_of(grib(tmp_path, *others, rate)), "weather")) == pytest.approx(7)


def test_rain_takes_the_band_that_the_layer_shows(tmp_path):
    source = layer_of(geotiff(tmp_path, 1, 2, 3, unit="mm/h"))
    source.setRenderer(QgsSingleBandGrayRenderer(source.dataProvider(), 3))
    effect = add_effect(source, "weather")
    assert rain(effect) == pytest.approx(3)
    effect.set_parameters(raster_band=2)
    assert rain(effect) == pytest.approx(2)


def test_what_is_not_a_rain_rate_gets_a_message(tmp_path, told):
    for source, message in (
        (grib(tmp_path, (TMP, AT_10_M, 0, 15)), "Neither rain nor reflectivity is in band 1 (TMP"),
        (geotiff(tmp_path, 5, unit="m/s"), "Neither rain nor reflectivity"),
        (geotiff(tmp_path, 5, unit="mm"), "in mm, over a time that it does not give"),
    ):
        assert not built(add_effect(layer_of(source), "weather")).passes
        assert message in told.pop()
    assert rain(add_effect(layer_of(source), "weather", raster_unit="mm_h")) == pytest.approx(5)
    built(add_effect(layer_of(geotiff(tmp_path, 5, unit="dBZ")), "weather", raster_unit="mm_h"))
    assert "Raster unit is set to mm/h, but the file gives dBZ" in told.pop()


def test_a_packed_netcdf_with_no_crs_follows_its_own_time_axis(tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    description = {"standard_name": "precipitation_flux", "units": "kg m-2 s-1"}
    source = netcdf(tmp_path, np.int16([10, 20, 30]), scale_factor=1 / 36_000, **description)
    effect = add_effect(layer_of(source), "weather")
    assert [rain(effect, hours(h)).max() for h in (-5, 1.5, 2, 9)] == pytest.approx([1, 2, 3, 3])
    assert differs(map_picture([effect], 50_000, size=20), np.full(3, 128)).all()


@pytest.mark.parametrize("effect", ["weather", "wind", "fire"])
def test_a_raster_with_no_position_gets_a_message(tmp_path, told, effect):
    assert not built(add_effect(layer_of(geotiff(tmp_path, 9, 9, in_crs=None)), effect)).passes
    assert "“data” has no position on the map" in told.pop()


@pytest.fixture
def levels(tmp_path):
    """Temperature, u at three levels, and then v at those."""
    QgsProject.instance().setCrs(crs(UTM))
    heights = (AT_250_HPA, AT_850_HPA, AT_10_M)
    parts = [(UGRD, level, 0, u) for level, u in zip(heights, (40, 12, 3))]
    parts += [(VGRD, level, 0, v) for level, v in zip(heights, (-20, -8, 4))]
    return layer_of(grib(tmp_path, (TMP, AT_10_M, 0, 15), *parts))


def test_a_grib_gives_the_u_and_v_of_one_level(levels):
    assert wind(add_effect(levels, "wind")) == about(3, 4)
    assert wind(add_effect(levels, "wind", height_m=1500)) == about(12, -8)
    assert wind(add_effect(levels, "wind", raster_band=3)) == about(12, -8)
    assert wind(add_effect(levels, "wind", raster_band=6)) == about(12, -8)


def test_the_form_is_told_what_automatic_stands_for(tmp_path, levels):
    def taken(source, effect_name):
        effect = add_effect(source, effect_name)
        finder = effect.effect_style().declared("raster_band").finder
        return finder({**effect.parameters(), "source": source}).taken

    assert taken(levels, "wind") == {
        "raster_holds": "East and north parts (u, v)",
        "raster_unit": "m/s",
        "raster_north": "True north",
        "raster_band": "band 4 (UGRD 10-HTGL) of “data”",
        "second_band": "band 7 (VGRD 10-HTGL) of “data”",
    }
    assert taken(layer_of(geotiff(tmp_path, 5, unit="dBZ")), "weather")["raster_unit"] == "dBZ"
    assert taken(layer_of(geotiff(tmp_path, 5)), "fire")["raster_unit"] == "min"
    assert taken(vector(point()), "fire") == {}


def test_bands_that_are_no_pair_are_both_named(levels, told):
    assert not built(add_effect(levels, "wind", raster_band=2, second_band=3)).passes
    assert "band 2 (UGRD 25000-ISBL) of “data” with band 3 (UGRD 85000-ISBL)" in told.pop()
    assert not built(add_effect(levels, "wind", raster_band=1)).passes
    assert "cannot take band 1 (TMP 10-HTGL)" in told.pop()


def test_a_grib_of_speed_and_direction_follows_the_map_time(tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    steps = [(WDIR, AT_10_M, 0, 270), (WIND, AT_10_M, 0, 5)]
    steps += [(WDIR, AT_10_M, 3, 180), (WIND, AT_10_M, 3, 9)]
    effect = add_effect(layer_of(grib(tmp_path, *steps)), "wind")
    assert wind(effect) == about(5, 0)
    assert wind(effect, hours(2.9)) == about(5, 0)
    assert wind(effect, hours(3)) == about(0, 9)


def test_u_and_v_in_two_timed_rasters_both_follow_the_time(tmp_path):
    u = timed(layer_of(geotiff(tmp_path, 1, 2, 3)), [0, 1, 2])
    v = timed(layer_of(geotiff(tmp_path, 20, 10)), [1, 0])
    for stored in ({}, {"raster_band": 1, "raster_unit": "m_s", "raster_holds": "uv"}):
        effect = add_effect(u, "wind", second_raster=v, **stored)
        assert wind(effect, hours(0.5)) == about(1, 10)
        assert wind(effect, hours(1)) == about(2, 20)
        assert not built(effect, hours(2.5)).passes


def test_unnamed_pairs_in_one_timed_raster(tmp_path):
    source = timed(layer_of(geotiff(tmp_path, 1, 2, 10, 20)), [0, 1, 0, 1])
    for chosen in ({}, {"raster_band": 1, "second_band": 3}):
        assert wind(add_effect(source, "wind", **chosen), hours(1.5)) == about(2, 20)


def test_netcdf_variables_in_knots_in_either_order(tmp_path, told):
    QgsProject.instance().setCrs(crs(UTM))
    u, v = (
        layer_of(netcdf(tmp_path, [knots], standard_name=f"{side}ward_wind", units="knots"))
        for side, knots in (("east", 10.0), ("north", -20.0))
    )
    assert wind(add_effect(v, "wind", second_raster=u)) == about(5.144, -10.289)
    built(add_effect(u, "wind", second_raster=v, raster_unit="m_s"))
    assert "Raster unit is set to m/s, but the file gives knots" in told[0]
    told.clear()


@pytest.mark.parametrize(("name", "east"), [("wind_from_direction", -7), ("wind_to_direction", 7)])
def test_a_direction_is_from_or_to_as_it_is_named(tmp_path, name, east):
    source = layer_of(geotiff(tmp_path, 90, 7, names=[name, "wind_speed"]))
    assert wind(add_effect(source, "wind")) == about(east, 0)


def test_u_and_v_along_a_lambert_grid_are_turned_to_true_north(tmp_path):
    place = {"cell": 3000, "centre": (2_000_000, 0), "in_crs": LAMBERT}
    parts = [(UGRD, AT_10_M, 0, 0), (VGRD, AT_10_M, 0, 10)]
    flagged = layer_of(grib(tmp_path, *parts, along_grid=True, **place))
    assert wind(add_effect(flagged, "wind")) == about(0, 10)  # the map has the grid's CRS
    plain = layer_of(grib(tmp_path, *parts, **place))
    # The cone's apex lies R / tan(38.5°) north of the origin.
    turn = np.arctan(2_000_000 * np.tan(np.radians(38.5)) / 6_371_229)
    assert wind(add_effect(plain, "wind")) == about(-10 * np.sin(turn), 10 * np.cos(turn))
    assert wind(add_effect(plain, "wind", raster_north="grid")) == about(0, 10)
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    assert wind(add_effect(flagged, "wind")) == about(10 * np.sin(turn), 10 * np.cos(turn))


def test_x_and_y_wind_follow_a_rotated_grid(tmp_path):
    def rotate(dataset):
        dataset.SetGeoTransform((X, 600, 800, Y, 800, -600))
        for number, name in enumerate(("x_wind", "y_wind"), 1):
            dataset.GetRasterBand(number).SetMetadata({"standard_name": name})

    assert wind(add_effect(layer_of(geotiff(tmp_path, 10, 0, change=rotate)), "wind")) == about(
        6, 8
    )


@pytest.mark.parametrize("scene", ["EPSG:4326", "EPSG:3857", "EPSG:32614"])
def test_rain_between_180_and_360_degrees_falls_in_the_west(tmp_path, scene):
    QgsProject.instance().setCrs(crs(scene))
    source = layer_of(netcdf(tmp_path, [5.0], west_deg=255, units="mm/h"))
    centre, half = moved(-100, 45, "EPSG:4326", scene), 1 if scene == "EPSG:4326" else 100_000
    picture = map_picture([add_effect(source, "weather")], half, centre, 20)
    assert differs(picture, np.full(3, 128)).all()


MINUTES = np.tile(np.linspace(0, 120, 40), (40, 1))


@pytest.mark.parametrize(("unit", "per_minute"), [("hours", 1 / 60), ("s", 60), ("", 1)])
def test_arrival_times_in_the_unit_and_band_that_the_file_names(tmp_path, unit, per_minute):
    def picture(*bands, **description):
        source = layer_of(geotiff(tmp_path, *bands, cell=20, **description))
        return map_picture([add_effect(source, "fire", elapsed_min=60, smoke_pct=0)], 400, size=80)

    found = picture(0 * MINUTES, MINUTES * per_minute, unit=unit, names=["flame", "arrival time"])
    assert differs(found, picture(MINUTES), by=30).mean() < 0.002
    burnt = differs(found, np.full(3, 128), by=40)
    assert burnt[:, :35].mean() > 0.8
    assert not burnt[:, 60:].any()


@pytest.mark.parametrize("stated_by", ["file", "layer"])
def test_arrival_dates_follow_the_map_time(tmp_path, stated_by):
    def fronts(effect):
        passes = built(effect, hours(1)).passes
        return [t.values.astype(float) for each in passes for t in each.textures.values()]

    plain = add_effect(layer_of(geotiff(tmp_path, MINUTES, cell=20)), "fire", time=NOON)
    unit = "hours since 2024-05-03 13:00:00 +02:00" if stated_by == "file" else ""
    source = layer_of(geotiff(tmp_path, MINUTES / 60 + 1, cell=20, unit=unit))
    if stated_by == "layer":
        times = source.temporalProperties()
        times.setMode(Qgis.RasterTemporalMode.RepresentsTemporalValues)
        times.setTemporalRepresentationOffset(hours(-1))
        times.setTemporalRepresentationScale(QgsInterval(1, Qgis.TemporalUnit.Hours))
        times.setIsActive(True)
    dated = add_effect(source, "fire")
    assert fronts(dated)
    for found, expected in zip(fronts(dated), fronts(plain)):
        assert np.allclose(found, expected, atol=0.05, rtol=0.01)
    noon_s = NOON.toSecsSinceEpoch()
    assert arrival_span({**dated.parameters(), "source": source}) == (noon_s, noon_s + 7200)


def test_arrival_times_in_a_unit_of_something_else_are_refused(tmp_path, told):
    assert not built(add_effect(layer_of(geotiff(tmp_path, 5, unit="m")), "fire")).passes
    assert "are in “m”, which is not a unit of time" in told.pop()
