"""Radar sites beside the DEM, and far from it."""

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsProject, QgsProperty, QgsVectorLayer

from effects3d import add_effect
from effects3d.plugin.coverage import horizon
from effects3d.plugin.geo.cells import Cells
from effects3d.plugin.layers.legend import legend_rows
from support import (
    TEMPORARY,
    Log,
    X,
    Y,
    built,
    cells_of,
    crs,
    hills,
    point,
    run,
    shared,
    use_terrain,
    vector,
    write_dem,
)

# On the DEM, in Germany, on Guam, and at the DEM's antipode.
SITES = [point(15, 45.153), point(9, 50), point(144.81, 13.45), point(-165, -45.153)]


@pytest.mark.parametrize("name", ["radarcoverage", "beamblockage", "horizonprofile"])
def test_an_algorithm_leaves_out_and_names_sites_out_of_reach(name, tmp_path):
    inputs = {"DEM": write_dem(tmp_path, hills(60), 30), "ANTENNA": 900, "RANGE": 230_000}
    log = Log()
    run(name, log, INPUT=vector(*SITES, in_crs="EPSG:4326"), **inputs)
    assert "the terrain lies beyond its range. Feature ids: 2, 3, 4." in log.warnings[0]
    with pytest.raises(QgsProcessingException, match="No point of “source”"):
        run(name, log, INPUT=vector(*SITES[1:], in_crs="EPSG:4326"), **inputs)


def test_all_nexrad_sites_on_the_dem_of_one_valley(told):
    QgsProject.instance().setCrs(crs("EPSG:32615"))
    use_terrain(shared("demo_ozarks/ozarks_srtm_30m.tif"))
    table = shared("radar/nexrad_sites_towers.csv")
    address = f"file://{table}?xField=longitude&yField=latitude&crs=EPSG:4326"
    sites = QgsVectorLayer(address, "nexrad", "delimitedtext")
    antenna = QgsProperty.fromExpression("0.3048 * ground_elev_ft + 30")
    drawing = built(add_effect(sites, "radar", antenna_m=antenna, range_m=120_000))
    assert not drawing.error
    standing = drawing.probes[0].args[3]
    assert [sites.getFeature(site.feature_id)["icao"] for site in standing] == ["KSGF"]
    told.clear()


@pytest.mark.parametrize("place", [(9000, 0), (-7000, 5000), (300, -9000), (1200, 1100)])
def test_a_site_beside_the_dem_sees_what_it_would_across_a_void(place, tmp_path, monkeypatch):
    heights = hills(60)
    inputs = {"INPUT": vector(point(X + place[0], Y + place[1])), "ANTENNA": 500, "RANGE": 12_000}
    padded = write_dem(tmp_path, np.pad(heights, 310, constant_values=np.nan), 30)
    wanted = cells_of(run("radarcoverage", Log(), DEM=padded, **inputs)["OUTPUT"])
    counts, read = [], Cells.read
    monkeypatch.setattr(
        Cells, "read", lambda self, a, b: counts.append(len(a) * len(b)) or read(self, a, b)
    )
    dem = write_dem(tmp_path, heights, 30)
    results = run("radarcoverage", Log(), DEM=dem, UNCERTAIN=TEMPORARY, **inputs)
    # The outermost cells are left out, as a DEM's edge is continued and a void's is not.
    errors_m = np.abs(cells_of(results["OUTPUT"]) - wanted[310:-310, 310:-310])[2:-2, 2:-2]
    assert np.percentile(errors_m, 90) < 0.5
    assert (cells_of(results["UNCERTAIN"]) == 1).all()
    assert sum(counts) < 5 * heights.size


def test_the_pointer_finds_nothing_seen_in_the_cone_of_silence(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((101, 101)), 10))
    values = {"mast_m": 100, "range_m": 450, "max_elevation_deg": -20}
    probe = built(add_effect(vector(point()), "radar", **values)).probes[0]
    assert probe(np.array([X + 200, Y, 0])) == (1, "The ground is seen")
    assert probe(np.array([X + 350, Y, 0])) is None


def test_the_overlap_legend_gives_the_target_height():
    radar = add_effect(vector(point()), "radar", preset="network", target_m=200)
    assert legend_rows(radar)[1][1] == "Seen at 200 m above ground: 2 sites"


def test_a_horizon_samples_only_lines_that_may_meet_the_dem(tmp_path, monkeypatch):
    samples, sample = [], Cells.sample

    def counted(cells, rows, columns):
        samples.append(rows.size)
        return sample(cells, rows, columns)

    def rows():
        site, dem = vector(point(X + 40_000, Y + 3000)), write_dem(tmp_path, hills(200), 30)
        found = run("horizonprofile", Log(), INPUT=site, DEM=dem, ANTENNA=500, RANGE=60_000)
        return [row.attributes() for row in found["OUTPUT"].getFeatures()]

    monkeypatch.setattr(Cells, "sample", counted)
    quick, quick_samples = rows(), sum(samples)
    monkeypatch.setattr(horizon, "_is_off_grid", lambda knots, _: np.zeros(len(knots[0]), bool))
    thorough = rows()
    assert len(quick) == len(thorough) > 5
    for row, wanted in zip(quick, thorough):
        assert row == pytest.approx(wanted, abs=1e-3)
    assert quick_samples < sum(samples) / 50


@pytest.mark.parametrize("place", [(-150_000, 0), (0, 150_000)])
def test_the_sea_hides_a_far_dem_from_a_site_beside_it(tmp_path, place):
    site, dem = vector(point(X + place[0], Y + place[1])), write_dem(tmp_path, np.ones((9, 9)), 500)
    inputs = {"INPUT": site, "DEM": dem, "ANTENNA": 30, "RANGE": 200_000}
    diameter_m = 2 * 6_371_000 * 4 / 3
    horizon_m = (30 * diameter_m) ** 0.5
    lowest_m = cells_of(run("radarcoverage", Log(), **inputs)["OUTPUT"])
    assert lowest_m[4, 4] == pytest.approx((150_060 - horizon_m) ** 2 / diameter_m - 1, abs=1)
    row = next(run("horizonprofile", Log(), **inputs)["OUTPUT"].getFeatures())
    assert (row["distance_m"], row["height_m"]) == pytest.approx((horizon_m, 0))


def test_ground_below_sea_level_is_not_hidden_from_a_site_just_beside_the_dem(tmp_path):
    dem = write_dem(tmp_path, np.full((9, 300), -400.0), 200)
    inputs = {"INPUT": vector(point(X - 30_100)), "DEM": dem, "ANTENNA": 30, "RANGE": 70_000}
    assert cells_of(run("radarcoverage", Log(), **inputs)["OUTPUT"])[4, -1] == 0
