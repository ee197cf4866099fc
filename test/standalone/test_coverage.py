"""effects3d:radarcoverage"""

import math

import numpy as np
import pytest
from benchmarks.exact_sight import along_straight_line, bilinear, lowest_seen_m
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from osgeo import gdal
from pyproj import Geod
from qgis.core import QgsProcessingException, QgsProperty, QgsRasterLayer, QgsVectorLayer

from effects3d.plugin.coverage import network
from effects3d.plugin.geo import cells
from support import (
    TEMPORARY,
    UTM_SCALE,
    Log,
    X,
    Y,
    cells_of,
    hills,
    moved,
    point,
    run,
    shared,
    vector,
    wall_dem,
    write_dem,
)

GEOD = Geod(ellps="WGS84")
FLAT_EARTH = 1e9


def coverage(dem, *sites, log=None, **options):
    source = options.pop("INPUT", None) or vector(*(sites or [point()]))
    return run("radarcoverage", log, INPUT=source, DEM=dem, **options)


def lowest(*arguments, **options):
    return cells_of(coverage(*arguments, **options)["OUTPUT"])


def test_a_wall_hides_the_ground_from_100_to_200_m(tmp_path):
    result = coverage(wall_dem(tmp_path), RANGE=280, MAST=10, OUTPUT_ASL=TEMPORARY)
    east = cells_of(result["OUTPUT"])[150, 150:]
    assert 2 * np.flatnonzero(east > 0)[[0, -1]] == pytest.approx([102, 200], abs=2)
    assert east[75] == pytest.approx(2.5, abs=0.01)
    assert cells_of(result["OUTPUT_ASL"])[150, 225] == pytest.approx(102.5, abs=0.01)
    assert np.isfinite(east).sum() == 140


def test_a_wall_one_cell_thick_blocks_fully_from_any_direction(tmp_path):
    heights = np.zeros((301, 301))
    heights[:, 170] = 5
    found = lowest(write_dem(tmp_path, heights, 2), RANGE=400, MAST=10, K_FACTOR=FLAT_EARTH)
    assert np.percentile(np.abs(found[:, 180] - 2.5), 98) < 0.02
    assert found[:, 180].min() > 2.2


def test_a_plateau_hides_the_plain_out_to_550_m(tmp_path):
    heights = np.zeros((201, 201))
    heights[95:106, 95:106] = 20
    found = lowest(write_dem(tmp_path, heights, 10), RANGE=905, MAST=2, K_FACTOR=FLAT_EARTH)
    for turns in range(1, 4):
        assert found == pytest.approx(np.rot90(found, turns), abs=0.1, nan_ok=True)
    assert np.flatnonzero(found[100, 100:] > 0)[[0, -1]].tolist() == [6, 54]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(-1500, 1500), st.floats(-1500, 1500), st.sampled_from([0, 100, 3000.3]))
def test_a_plain_has_no_hidden_speckles_and_every_cell_counts_once(tmp_path, east, north, level):
    dem = write_dem(tmp_path, np.full((101, 101), level), 30)
    result = coverage(dem, point(X + east, Y + north), RANGE=5000, MAST=4, COUNT=TEMPORARY)
    assert (cells_of(result["OUTPUT"]) == 0).all()
    assert (cells_of(result["COUNT"]) == 1).all()


def test_a_higher_eye_never_sees_less(tmp_path):
    dem = write_dem(tmp_path, hills(150), 30)
    found = np.array([lowest(dem, MAST=mast) for mast in (2, 100, 10_000, 1_000_000)])
    assert found.min() == 0
    assert (np.diff((found == 0).astype(int), axis=0) >= 0).all()
    assert (found[0] > 0).mean() > 0.5
    assert (found[-1] == 0).all()


@pytest.mark.parametrize(("target_m", "horizon_km"), [(0, 22.58), (1000, 152.9)])
def test_the_radar_horizon_of_a_30_m_mast(tmp_path, target_m, horizon_km):
    north = lowest(write_dem(tmp_path, np.zeros((3201, 3)), 100), RANGE=200_000)[1600::-1, 1]
    assert np.flatnonzero(north <= target_m)[-1] / 10 / UTM_SCALE == pytest.approx(
        horizon_km, abs=0.25
    )


def test_a_range_on_a_dem_in_degrees_is_a_circle(tmp_path):
    dem = write_dem(tmp_path, np.zeros((201, 201)), 0.0002, (10, 60), "EPSG:4326")
    result = coverage(
        dem,
        INPUT=vector(point(10, 60), in_crs="EPSG:4326"),
        RANGE=1000,
        HEIGHTS="0",
        COVERAGE=TEMPORARY,
    )
    reached = np.isfinite(cells_of(result["OUTPUT"]))
    assert (reached[:, 100].sum(), reached[100].sum()) == pytest.approx((90, 180), abs=1)
    (disc,) = result["COVERAGE"].getFeatures()
    assert disc["area_km2"] == pytest.approx(3.14, abs=0.01)


def test_long_lines_on_a_dem_in_degrees_follow_geodesics(tmp_path):
    heights = hills(500) * 4
    dem = write_dem(tmp_path, heights, 0.02, (10, 65), "EPSG:4326")
    site = (10.013, 65.004)
    found = lowest(dem, INPUT=vector(point(*site), in_crs="EPSG:4326"), RANGE=220_000, MAST=300)
    errors = []
    for row, column in np.random.default_rng(1).permutation(np.argwhere(found >= 0))[:150]:
        end = (5.01 + 0.02 * column, 69.99 - 0.02 * row)
        lon, lat = np.array([site, *GEOD.npts(*site, *end, 3000), end]).T
        rows, columns = (69.99 - lat) / 0.02, (lon - 5.01) / 0.02
        antenna_m = bilinear(heights, rows[0], columns[0]) + 300
        exact = lowest_seen_m(heights, rows, columns, GEOD.inv(*site, *end)[2], antenna_m)
        errors.append(abs(found[row, column] - exact))
    assert np.median(errors) < 1.5
    assert np.percentile(errors, 95) < 15


def test_real_mountains_match_exact_sight_lines():
    dem = shared("demo_karwendel/karwendel_dsm_30m.tif")
    heights, (west, _, _, north, _, _) = cells_of(dem), gdal.Open(dem).GetGeoTransform()
    site = (1050.3, 950.7)
    source = vector(
        point(west + 30 * (site[1] + 0.5), north - 30 * (site[0] + 0.5)), in_crs="EPSG:25832"
    )
    found = lowest(dem, INPUT=source, RANGE=27_000)
    tried = np.random.default_rng(2).permutation(np.argwhere(found >= 0))[:200]
    errors = [found[tuple(at)] - along_straight_line(heights, site, at, 30, 30) for at in tried]
    assert np.median(np.abs(errors)) < 0.6


def test_a_site_in_another_crs_gives_the_same(tmp_path):
    dem = write_dem(tmp_path, hills(120), 30)
    lonlat = vector(point(*moved(X + 7, Y + 9, "EPSG:32633", "EPSG:4326")), in_crs="EPSG:4326")
    assert lowest(dem, INPUT=lonlat) == pytest.approx(lowest(dem, point(X + 7, Y + 9)), abs=0.01)


def test_a_dem_in_feet_gives_metres(tmp_path):
    heights = np.full((301, 301), 100.0)
    heights[:, 199:201] = 105
    centre = (1_000_000, 200_000)
    dem = write_dem(tmp_path, heights * 3.280833, 2 * 3.280833, centre, "EPSG:2263")
    source = vector(point(*centre), in_crs="EPSG:2263")
    result = coverage(dem, INPUT=source, RANGE=280, MAST=10, OUTPUT_ASL=TEMPORARY)
    assert cells_of(result["OUTPUT_ASL"])[150, 225] == pytest.approx(102.5, abs=0.01)
    stated = coverage(write_dem(tmp_path, heights / 0.3048, 2), RANGE=280, MAST=10, HEIGHT_UNIT=2)
    assert cells_of(stated["OUTPUT"])[150, 225] == pytest.approx(2.5, abs=0.01)


def test_every_spelling_of_a_void_is_nodata_with_doubt_behind_it(tmp_path):
    results = []
    for value, declared in ((-9999, -9999), (32767, 32767), (math.nan, None), (-32767, None)):
        heights, log = np.full((101, 101), 50.0), Log()
        heights[:, 70] = value
        result = coverage(
            write_dem(tmp_path, heights, 10, nodata=declared), log=log, UNCERTAIN=TEMPORARY
        )
        results.append([cells_of(result[name]) for name in ("OUTPUT", "UNCERTAIN")])
        assert "3,030 cells lie behind a void" in log.warnings[0]
    assert all(np.array_equal(result, results[0], equal_nan=True) for result in results)
    found, uncertain = results[0]
    assert np.isnan(found).sum() == np.isnan(found[:, 70]).sum() == 101
    assert (uncertain[:, :70] == 0).all()
    assert (uncertain[:, 71:] == 1).all()


@pytest.mark.parametrize("east", [200, 900])
def test_a_site_on_a_void_or_off_the_dem_needs_an_altitude(tmp_path, east):
    heights = np.zeros((101, 101))
    heights[:, 70] = math.nan
    dem, log = write_dem(tmp_path, heights, 10), Log()
    coverage(dem, point(), point(X + east), log=log)
    assert "no height at the site" in log.warnings[0]
    assert "Feature ids: 2." in log.warnings[0]
    with pytest.raises(QgsProcessingException, match="No point of “source” stands on"):
        coverage(dem, point(X + east), log=log)
    result = coverage(dem, point(X + east), log=log, ANTENNA=40, UNCERTAIN=TEMPORARY)
    assert (cells_of(result["OUTPUT"])[:, :70] == 0).all()
    assert (cells_of(result["UNCERTAIN"])[:, :69] == 1).all()


def test_crater_lakes_undeclared_nodata_is_no_pit():
    dem = QgsRasterLayer(shared("dem/craterlake-elev-16bit-30m.tif"), "crater")
    centre = dem.extent().center()
    found = lowest(dem, INPUT=vector(point(centre.x(), centre.y()), in_crs="EPSG:4326"), log=Log())
    assert np.nanmax(found) < 3000
    assert (np.isnan(found) == (cells_of(dem) == -32767)).all()


def test_real_sites_from_a_table_on_a_dem_with_no_crs():
    uri = f"file://{shared('radar/opera_sites.csv')}?xField=longitude&yField=latitude&crs=EPSG:4326"
    log, range_m = Log(), QgsProperty.fromExpression("maxrange * 1000")
    result = coverage(
        shared("radar/bonn_gtopo.tif"),
        INPUT=QgsVectorLayer(uri, "opera", "delimitedtext"),
        log=log,
        RANGE=range_m,
        BEST_SITE=TEMPORARY,
    )
    assert any("has no CRS" in warning for warning in log.warnings)
    assert any("blank" in warning for warning in log.warnings)
    assert np.isfinite(cells_of(result["OUTPUT"])).mean() > 0.99
    assert len(np.unique(cells_of(result["BEST_SITE"]))) >= 4


def test_beam_limits_and_a_sector(tmp_path):
    dem = write_dem(tmp_path, np.zeros((201, 201)), 1000)
    limits = {"MIN_ELEVATION": 0.5, "MAX_ELEVATION": 20, "SECTOR_FROM": 315, "SECTOR_TO": 100}
    result = coverage(dem, RANGE=110_000, MAST=0, TARGET=1000, COUNT=TEMPORARY, **limits)
    found, count = cells_of(result["OUTPUT"]), cells_of(result["COUNT"])
    assert found[0, 100] == pytest.approx(1461.1, abs=1.5)
    assert np.isfinite([found[100, 150], found[60, 70]]).all()
    assert np.isnan([found[150, 100], found[100, 50], found[120, 150]]).all()
    # The cone of silence ends at 2.7 km, and the lowest beam passes 1,000 m at 75.8 km.
    assert np.flatnonzero(count[100::-1, 100] == 1)[[0, -1]].tolist() == [3, 75]


def test_the_radar_equation_sets_the_range(tmp_path):
    found = lowest(write_dem(tmp_path, np.zeros((2001, 3)), 100), POWER=25)
    assert np.isfinite(found[:1000, 1]).sum() / 10 / UTM_SCALE == pytest.approx(94.42, abs=0.1)


def test_sites_combine_and_the_polygons_match_the_rasters(tmp_path):
    heights = hills(160)
    dem = write_dem(tmp_path, heights, 30)
    rows = [(point(X - 900, Y), 20), (point(X + 900, Y + 400), 90), (point(X, Y - 1200), 5)]
    alone = np.array([lowest(dem, site, MAST=mast, RANGE=2500) for site, mast in rows])
    wanted = dict.fromkeys(["COUNT", "BEST_SITE", "COVERAGE", "GAPS"], TEMPORARY)
    options = {
        "MAST": QgsProperty.fromField("mast"),
        "RANGE": 2500,
        "TARGET": 450,
        "TARGET_ABOVE": 1,
    }
    source = vector(*rows, fields="field=mast:double")
    result = coverage(dem, INPUT=source, HEIGHTS="450, 600", **options, **wanted)
    reached = np.isfinite(alone).any(axis=0)
    seeing = (alone <= (450 - heights.astype(np.float32))).sum(axis=0)
    assert np.array_equal(cells_of(result["OUTPUT"]), np.fmin.reduce(alone), equal_nan=True)
    assert (cells_of(result["COUNT"]) == seeing)[reached].all()
    assert (cells_of(result["BEST_SITE"]) == np.nan_to_num(alone, nan=1e9).argmin(axis=0) + 1)[
        reached
    ].all()
    for name, expected in (("COVERAGE", seeing > 0), ("GAPS", seeing == 0)):
        polygons = [f.geometry() for f in result[name].getFeatures("height_m = 450")]
        assert sum(polygon.area() for polygon in polygons) == pytest.approx(900 * expected.sum())
        assert all(polygon.isGeosValid() for polygon in polygons)
    assert set(np.unique(seeing)) == {0, 1, 2, 3}


def test_a_job_that_spills_to_disk_gives_the_same(tmp_path, monkeypatch):
    dem, sites = write_dem(tmp_path, hills(1100), 10), (point(), point(X + 3000, Y - 2000))
    expected = lowest(dem, *sites)
    monkeypatch.setattr(network, "_MOST_BYTES", 1)
    monkeypatch.setattr(cells, "_MOST_BYTES", 2**21)
    assert np.array_equal(lowest(dem, *sites), expected, equal_nan=True)


@pytest.mark.parametrize("suffix", ["tif", "asc", "gpkg"])
def test_the_output_is_on_the_dems_grid_styled_and_documented(tmp_path, suffix):
    dem, path = wall_dem(tmp_path), str(tmp_path / f"seen.{suffix}")
    layer = coverage(dem, RANGE=123, MAST=QgsProperty.fromExpression("5 * 2"), OUTPUT=path)[
        "OUTPUT"
    ]
    assert gdal.Open(path).GetGeoTransform() == gdal.Open(dem).GetGeoTransform()
    assert layer.renderer().legendSymbologyItems()[0][0] == "Ground seen"
    reopened = QgsRasterLayer(path)
    reopened.loadDefaultMetadata()  # as the desktop does
    history = reopened.metadata().history()
    assert {"RANGE=123", "MAST=5 * 2", "INPUT=source", "algorithm=effects3d:radarcoverage"} <= set(
        history
    )
    assert str(tmp_path) not in str(history)


def test_cancelling_leaves_an_older_result_as_it_was(tmp_path):
    dem, path, log = wall_dem(tmp_path), tmp_path / "seen.tif", Log()
    path.write_text("older")
    log.progressChanged.connect(log.cancel)
    with pytest.raises(QgsProcessingException, match="canceled"):
        coverage(dem, log=log, OUTPUT=str(path))
    assert path.read_text() == "older"
    assert [file for file in tmp_path.iterdir() if "seen" in file.name] == [path]


def test_bad_inputs_are_named(tmp_path):
    dem = wall_dem(tmp_path)
    for options, named in (
        ({"MAST": QgsProperty.fromField("tower")}, "no field “tower”"),
        ({"RANGE": -1}, "RANGE"),
        ({"HEIGHTS": "low", "GAPS": TEMPORARY}, "HEIGHTS: 'low' is not a number"),
        ({"OUTPUT": dem}, "would overwrite the elevation"),
    ):
        with pytest.raises(QgsProcessingException, match=named):
            coverage(dem, **options)
    assert cells_of(dem).max() == 105
