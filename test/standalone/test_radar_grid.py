"""effects3d:radargrid, against values worked out by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from pyproj import Geod
from qgis.core import QgsCoordinateTransform, QgsPointXY, QgsProcessingException, QgsProject
from radar_files import LAT, LON, blank, cell_volume, even_volume, write_odim

from effects3d.plugin.physics.sweeps import beam_height_m
from support import Log, cells_of, crs, run, shared

MAXIMUM, SLICE, TOP, LIQUID, RATE, TOTAL = range(6)


def grid(path, product=MAXIMUM, log=None, **inputs):
    return run("radargrid", log, INPUT=str(path), PRODUCT=product, **inputs)["OUTPUT"]


def at_degrees(raster, lon, lat, band=1):
    to_raster = QgsCoordinateTransform(crs("EPSG:4326"), raster.crs(), QgsProject.instance())
    return raster.dataProvider().sample(to_raster.transform(QgsPointXY(lon, lat)), band)[0]


def at(raster, bearing_deg, km, band=1):
    return at_degrees(raster, *Geod(ellps="WGS84").fwd(LON, LAT, bearing_deg, 1000 * km)[:2], band)


def rain_mm_h(dbz):
    return (10 ** (dbz / 10) / 200) ** (1 / 1.6)


@pytest.mark.parametrize("cell", [250, 1000, 4000])
@pytest.mark.parametrize("name", ["40_20181220_060630.pvol.h5", "bewid.pvol.hdf"])
def test_a_real_storms_peak_stays_where_it_was_measured(name, cell):
    gate = json.loads(Path(shared("radar/expected.json")).read_text())[name]["strongest_gate"]
    raster = grid(shared(f"radar/{name}"), CELL=cell)
    assert at_degrees(raster, gate["lon"], gate["lat"]) >= gate["dbz"]
    assert raster.rasterUnitsPerPixelX() == cell


def test_the_maximum_tells_echoes_from_clear_air_and_from_unmeasured_air(tmp_path):
    sweeps = cell_volume()
    sweeps[0.5][170:190] = np.nan
    raster = grid(write_odim(tmp_path / "a.h5", sweeps), CELL=500)
    assert at(raster, 90, 15) == 50
    assert np.isnan([at(raster, 270, 15), at(raster, 180, 15), at(raster, 90, 20)]).all()
    assert [at(raster, bearing, 15, band=2) for bearing in (90, 270)] == [1, 0]
    assert np.isnan([at(raster, 180, 15, band=2), at(raster, 45, 35, band=2)]).all()
    band = (dataset := gdal.Open(raster.source())).GetRasterBand(1)
    assert (band.GetUnitType(), dataset.RasterCount) == ("dBZ", 2)
    assert band.GetMetadataItem("START_TIME") == "2024-06-01T12:00:00Z"


@pytest.mark.parametrize("name", ["EPSG:32633", "EPSG:3857", "EPSG:3035"])
def test_a_cell_lies_in_the_same_place_in_any_crs(tmp_path, name):
    raster = grid(write_odim(tmp_path / "a.h5", cell_volume()), CELL=250, CRS=name)
    assert raster.crs().authid() == name
    assert [at(raster, *place) for place in ((83.5, 13.4), (96.5, 16.5))] == [50, 50]
    assert np.isnan([at(raster, *place) for place in ((80, 15), (100, 15), (90, 17.5))]).all()


def test_a_slice_averages_in_linear_units_and_leaves_unmeasured_air_empty(tmp_path):
    path = write_odim(
        tmp_path / "a.h5", {2.0: np.full((360, 60), 20.0), 5.0: np.full((360, 60), 40.0)}
    )
    between_m = float(np.mean([beam_height_m(20_000, tilt, 100) for tilt in (2, 5)]))
    raster = grid(path, SLICE, ALTITUDE=between_m, CELL=100)
    assert at(raster, 30, 20) == pytest.approx(10 * np.log10((100 + 10_000) / 2), abs=0.1)
    assert np.isnan(at(raster, 30, 5))  # This lies above the highest beam.


def test_the_echo_top_is_the_highest_gate_that_is_strong_enough(tmp_path):
    sweeps = {**even_volume(30), 10.0: np.full((360, 60), 17.5)}
    path = write_odim(tmp_path / "a.h5", sweeps)
    for threshold, tilt in ((18, 5), (17, 10)):
        raster = grid(path, TOP, THRESHOLD=threshold, CELL=200)
        assert at(raster, 200, 20) == pytest.approx(beam_height_m(20_000, tilt, 100), abs=60)


@pytest.mark.parametrize(("dbz", "counted_dbz"), [(40, 40), (65, 56)])
def test_integrated_liquid_follows_greene_and_clark_and_caps_hail(tmp_path, dbz, counted_dbz):
    raster = grid(write_odim(tmp_path / "a.h5", even_volume(dbz)), LIQUID, CELL=200)
    depth_m = beam_height_m(20_000, 10, 100) - beam_height_m(20_000, 0.5, 100)
    expected = 3.44e-6 * 10 ** (counted_dbz / 10 * 4 / 7) * depth_m
    assert at(raster, 10, 20) == pytest.approx(expected, rel=0.015)


def test_rain_is_the_mean_rate_and_zero_where_nothing_was_found(tmp_path):
    sweep = blank()
    sweep[:180:2], sweep[1:180:2] = 20, 50
    raster = grid(write_odim(tmp_path / "a.h5", {0.5: sweep}), RATE, CELL=5000)
    assert at(raster, 90, 12) == pytest.approx((rain_mm_h(20) + rain_mm_h(50)) / 2, rel=0.06)
    assert at(raster, 270, 12) == 0


def test_a_series_gives_a_band_for_each_time_and_adds_up_its_rain(tmp_path):
    for minutes, dbz in ((0, 30), (10, 40), (30, 40), (120, 50)):
        write_odim(tmp_path / f"{minutes}.h5", even_volume(dbz), minutes)
    (tmp_path / "cut.h5").write_bytes((tmp_path / "0.h5").read_bytes()[:2000])
    log = Log()
    rates = grid(tmp_path, RATE, log)
    expected = [rain_mm_h(dbz) for dbz in (30, 40, 40, 50)]
    assert [at(rates, 0, 9, band) for band in (1, 2, 3, 4)] == pytest.approx(expected, rel=1e-3)
    assert len(rates.temporalProperties().fixedRangePerBand()) == 4
    assert log.warnings == ["“cut.h5” cannot be read. It is cut off or damaged."]
    # No rain is made up for the 90 minutes without a volume.
    total_mm = (expected[0] + expected[1]) / 2 / 6 + expected[1] / 3
    assert at(grid(tmp_path, TOTAL, Log()), 0, 9) == pytest.approx(total_mm, rel=1e-3)


def test_two_radars_merge_by_the_greatest_echo_and_by_the_nearest_rain(tmp_path):
    write_odim(tmp_path / "west.h5", even_volume(20))
    write_odim(tmp_path / "east.h5", even_volume(40), lon=LON + 0.4)  # It is 31 km away.
    assert [at(grid(tmp_path), 90, km) for km in (-9, 9, 50)] == [20, 40, 40]
    rates = [at(grid(tmp_path, RATE), 90, km) for km in (9, 22)]
    assert rates == pytest.approx([rain_mm_h(20), rain_mm_h(40)], rel=1e-3)


def test_a_slice_that_no_beam_reaches_is_empty_and_says_so(tmp_path):
    log = Log()
    raster = grid(write_odim(tmp_path / "a.h5", even_volume(30)), SLICE, log, ALTITUDE=15_000)
    assert np.isnan(cells_of(raster)).all()
    assert log.warnings == ["The result is empty, because no beam reaches that air."]


@pytest.mark.parametrize(
    ("product", "inputs", "cause"),
    [
        (LIQUID, {}, "at least two tilts"),
        (TOTAL, {}, "needs a folder"),
        (MAXIMUM, {"CRS": "EPSG:4326"}, "projected CRS"),
        (MAXIMUM, {"CELL": 10}, r"Choose \d+ m or more"),
    ],
)
def test_what_the_files_cannot_give_is_refused(tmp_path, product, inputs, cause):
    path = write_odim(tmp_path / "a.h5", {0.5: np.zeros((360, 400))})
    with pytest.raises(QgsProcessingException, match=cause):
        grid(path, product, **inputs)
