"""Floods cross the antimeridian, read timed water surfaces, and warn about their gauges."""

import numpy as np
import pytest
from qgis.core import QgsProperty, QgsSingleBandGrayRenderer
from raster_inputs import geotiff, hours, layer_of, timed

from effects3d import add_effect
from support import TEMPORARY, Log, X, Y, built, cells_of, point, run, use_terrain, vector

DEGREES = "EPSG:4326"
RAMP = np.tile(np.arange(10.0), (10, 1))


@pytest.mark.parametrize("dem_middle", [180, -180])
@pytest.mark.parametrize("source_x", [179.955, -180.045])
def test_water_and_exposure_cross_the_antimeridian(tmp_path, dem_middle, source_x):
    dem = geotiff(tmp_path, RAMP, cell=0.01, centre=(dem_middle, -17), in_crs=DEGREES)
    houses = vector(*(point(x, -17.005) for x in (179.975, -179.985, -179.955)), in_crs=DEGREES)
    source = vector(point(source_x, -17.005), in_crs=DEGREES)
    result = run("flood", INPUT=source, DEM=dem, LEVEL=7.5, ASSETS=houses, EXPOSURE=TEMPORARY)
    assert np.nan_to_num(cells_of(result["OUTPUT"])) == pytest.approx(np.maximum(7.5 - RAMP, 0))
    rows = [row.attributes() for row in result["EXPOSURE"].getFeatures()]
    assert rows == [[5.5, 2], [1.5, 6], [0, 9]]


def timed_surface(folder):
    """Returns a water surface that is at 3.5 m for an hour from noon, and then at 6.5 m."""
    return timed(layer_of(geotiff(folder, 3.5, 6.5), "model"), [0, 1])


@pytest.mark.parametrize(("band", "level_m"), [(1, 3.5), (2, 6.5)])
def test_the_algorithm_reads_and_names_the_shown_band_of_a_timed_surface(tmp_path, band, level_m):
    dem, surface = geotiff(tmp_path, RAMP, cell=10), timed_surface(tmp_path)
    surface.setRenderer(QgsSingleBandGrayRenderer(surface.dataProvider(), band))
    log, lines = Log(), []
    log.pushInfo = lines.append
    result = run("flood", log, INPUT=vector(point(X - 45)), DEM=dem, SURFACE=surface)
    assert np.nan_to_num(cells_of(result["OUTPUT"])) == pytest.approx(np.maximum(level_m - RAMP, 0))
    assert lines[1].startswith(f"SURFACE: band {band} ")


def test_the_depth_at_the_pointer_follows_the_time_of_the_surface(tmp_path):
    use_terrain(geotiff(tmp_path, RAMP, cell=10))
    flood = add_effect(vector(point(X - 45)), "flood", surface_raster=timed_surface(tmp_path))
    for hour, depth_m in ((0.5, 1.5), (1.5, 4.5), (0, 1.5)):
        (probe,) = built(flood, hours(hour)).probes
        _, text = probe(np.array([X - 25, Y, 2]))
        assert float(text.split()[1]) == pytest.approx(depth_m, abs=0.1)


@pytest.fixture
def gauges(tmp_path):
    """Adds a flood with these gauge zeros, on ground at 10 m. The gauge peaks at 2 m."""
    use_terrain(geotiff(tmp_path, 10, cell=20))
    series = tmp_path / "gauge.csv"
    series.write_text("site,time,level\nA,2024-05-03T12:00Z,1\nA,2024-05-03T13:00Z,2\n")

    def add(*zeros_m, **options):
        rows = [(point(X + 50 * index), zero_m) for index, zero_m in enumerate(zeros_m)]
        sources, zero = vector(*rows, fields="field=zero:double"), QgsProperty.fromField("zero")
        return add_effect(sources, "flood", series_file=series, level_m=zero, reach_m=20, **options)

    return add


def test_one_gauge_for_sources_with_different_zeros_is_named(gauges, told):
    built(gauges(11, 11))
    built(gauges(11, 12, series_gauge="A"))
    assert not told
    built(gauges(11, 12))
    assert "All sources follow gauge A" in told.pop()


def test_dry_gauges_share_their_warnings(gauges, told):
    built(gauges(5, 7, 8.5, 11, series_gauge="A"), hours(0))
    never, for_now = sorted(told, key=len, reverse=True)
    assert "set Raise by above 3.00 m. Feature ids: 1, 2." in never
    assert "Dry while" in for_now
    assert for_now.endswith(": 3.")
    told.clear()
