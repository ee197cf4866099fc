"""The camera coverage raster: against the picture, and for cameras that lie far apart."""

from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsPointXY, QgsProcessingException, QgsProject

from effects3d import add_effect
from effects3d.plugin.processing.camera_grid import clusters
from support import (
    TEMPORARY,
    UTM,
    Camera,
    Log,
    X,
    Y,
    box,
    built,
    cells_of,
    differs,
    map_picture,
    moved,
    point,
    run,
    square,
    use_terrain,
    vector,
    write_dem,
)

BANDS = (25, 62.5, 125, 250)
LOOKS = {"band_colors": "blue; lime; yellow; cyan", "fill_pct": 100, "frustum": False}
AACHEN, BERLIN, BOSTON = (6.08, 50.78), (13.4, 52.5), (-71.06, 42.36)


def sampled(raster, x, y):
    return raster.dataProvider().sample(QgsPointXY(x, y), 1)[0]


def cell_centre(raster, east, north):
    """Of the cell that holds a spot, from X and Y like the spot."""
    box, cell = raster.extent(), raster.rasterUnitsPerPixelX()
    corner = np.array([box.xMinimum() - X, box.yMinimum() - Y])
    return corner + cell * (((east, north) - corner) // cell + 0.5)


def band_in(color):
    """The number of bands that a pixel's hue stands for. The dead zone and bare ground give 0."""
    hue = "".join(name for name, value in zip("rgb", color) if value > 0.75 * color.max())
    return {"b": 1, "g": 2, "rg": 3, "gb": 4}.get(hue, 0)


@pytest.mark.parametrize(
    ("values", "inputs", "slope"),
    [
        ({}, {}, 0),
        ({"kind": "dome", "tilt_deg": 25}, {"KIND": "dome", "TILT": 25}, 0.15),
        ({"face_m": 1, "heading_deg": 20}, {"FACE": 1, "HEADING": 20}, -0.1),
    ],
)
def test_the_picture_and_the_raster_give_the_same_band(values, inputs, slope, tmp_path):
    rise_m = slope * (np.arange(200)[::-1, None] - 99.5) * np.ones(200)
    use_terrain(write_dem(tmp_path, 100 + rise_m, 1))
    hedge = vector((box(X + 1, Y + 12, X + 9, Y + 12.5), 2.5), fields="field=height:double")
    cameras = add_effect(vector(point()), "camera", buildings=hedge, **values, **LOOKS)
    # With no DEM of its own, the algorithm takes the project's terrain.
    best = run("cameracoverage", INPUT=vector(point()), BUILDINGS=hedge, **inputs)["OUTPUT"]
    spots = [cell_centre(best, e / 2, n / 2) for e in range(-24, 24) for n in range(2, 60)]
    densities = np.array([sampled(best, X + e, Y + n) for e, n in spots])
    wanted, outdoors = (densities[:, None] >= BANDS).sum(axis=1), np.isfinite(densities)
    assert {0, 3, 4} <= set(wanted)
    view = Camera.above(50, y=Y + 15, z=100, size=(600, 600))
    in_3d, on_map = view.picture(), map_picture([cameras], 16, (X, Y + 15), size=640)
    for shown in (
        [band_in(in_3d[view.pixel(X + e, Y + n, 100 + slope * n)]) for e, n in spots],
        [band_in(on_map[int(320 - 20 * (n - 15)), int(320 + 20 * e)]) for e, n in spots],
    ):
        assert (shown == wanted)[outdoors].mean() > 0.98


def test_a_default_camera_identifies_a_face_4_to_6_m_out():
    cameras = add_effect(vector(point()), "camera", **LOOKS)
    best = run("cameracoverage", INPUT=vector(point()))["OUTPUT"]
    picture = map_picture([cameras], 10)
    for east, north in (cell_centre(best, 0, north) for north in (4.2, 5, 6)):
        density = sampled(best, X + east, Y + north)
        assert density >= 250
        assert band_in(picture[int(200 - 20 * north), int(200 + 20 * east)]) == 4
        text = built(cameras).probes[0](np.array([X + east, Y + north, 0]))[1]
        assert text == f"{density:.0f} px/m on a face"


def test_a_camera_indoors_covers_nothing_on_the_map_or_in_the_raster(told):
    hall, log = vector(square(30)), Log()
    cameras = add_effect(vector(point()), "camera", buildings=hall, kind="dome", **LOOKS)
    assert not differs(map_picture([cameras], 40), map_picture([], 40))[:190].any()
    best = run("cameracoverage", log, INPUT=vector(point()), BUILDINGS=hall, KIND="dome")["OUTPUT"]
    assert np.nanmax(cells_of(best)) == 0
    assert "inside a building" in told.pop()
    assert "inside a building" in log.warnings[0]


def test_a_camera_that_looks_into_its_own_wall_is_named():
    on_the_east_wall = {"INPUT": vector(point(X + 30)), "BUILDINGS": vector(square(30))}
    inward, outward = Log(), Log()
    run("cameracoverage", inward, HEADING=270, **on_the_east_wall)
    run("cameracoverage", outward, HEADING=90, **on_the_east_wall)
    assert "looks into a wall" in inward.warnings[0]
    assert not outward.warnings


def test_a_z_that_does_not_fit_the_ground_is_named(tmp_path, told):
    high, log = vector(f"PointZ({X} {Y} 400)"), Log()
    run("cameracoverage", log, INPUT=high)
    for messages in (log.warnings, built(add_effect(high, "camera")).warnings):
        assert "Its Z is taken as a height above flat ground" in messages[0]
    QgsProject.instance().elevationProperties().terrainProvider().setOffset(400)
    assert sampled(run("cameracoverage", INPUT=high)["OUTPUT"], X, Y + 20) > 62.5
    dem = write_dem(tmp_path, np.full((50, 50), 400), 10)
    run("cameracoverage", log, INPUT=vector(f"PointZ({X} {Y} 3)"), DEM=dem)
    assert "puts it below the ground" in log.warnings[-1]
    told.clear()


@pytest.mark.parametrize(
    ("places", "own_crs", "result_crs"),
    [
        ([(X, Y), (X + 400_000, Y + 300_000)], UTM, UTM),
        ([(X, Y), (0, 0)], UTM, UTM),
        ([AACHEN, BERLIN], "EPSG:4326", "EPSG:32633"),
        ([AACHEN, (0, 0)], "EPSG:4326", "EPSG:32632"),
        ([(179.99, -16.8), (-179.99, -16.8)], "EPSG:4326", "EPSG:32760"),
        ([BOSTON, BERLIN], "EPSG:4326", "EPSG:3395"),
    ],
)
def test_cameras_far_apart_are_all_mapped(places, own_crs, result_crs):
    cameras = vector(*(point(*place) for place in places), in_crs=own_crs)
    # Each place's own UTM zone, in which a zone of 20 by 20 m is laid around the camera.
    zones = []
    for x, y in places:
        longitude = moved(x, y, own_crs, "EPSG:4326")[0]
        local = f"EPSG:{32601 + int((longitude + 180) // 6)}"
        east, north = moved(x, y, own_crs, local)
        corners = ((-10, -10), (10, -10), (10, 10), (-10, 10), (-10, -10))
        ring = (moved(east + e, north + n, local, own_crs) for e, n in corners)
        zones.append("Polygon(({}))".format(", ".join(f"{x} {y}" for x, y in ring)))
    outputs = dict.fromkeys(("BLIND", "COVERED"), TEMPORARY)
    results = run(
        "cameracoverage",
        INPUT=cameras,
        KIND="dome",
        ZONES=vector(*zones, in_crs=own_crs),
        **outputs,
    )
    best = results["OUTPUT"]
    assert best.crs().authid() == result_crs
    for place in places:
        x, y = moved(*place, own_crs, result_crs)
        assert sampled(best, x, y + 20) > 62.5
    # A default dome looks over faces within 3.8 m.
    blind_m2 = [f["area_m2"] for f in results["BLIND"].getFeatures()]
    assert blind_m2 == pytest.approx([np.pi * 3.7**2] * 2, rel=0.1)
    for zone in results["COVERED"].getFeatures():
        assert (zone["open_m2"], zone["pct_25"]) == pytest.approx((400, 89), rel=0.05)
    assert Path(best.source()).stat().st_size < 50e6
    # A map of the whole reads the coarsest overview, in which each camera still shows.
    dataset = gdal.Open(best.source())
    band = dataset.GetRasterBand(1)
    coarsest = band.GetOverview(band.GetOverviewCount() - 1)
    assert max(coarsest.XSize, coarsest.YSize) <= 4096
    assert (coarsest.ReadAsArray() > 250).sum() >= 2


def test_too_many_cells_are_refused_with_a_size_that_would_do():
    zones = vector(square(30_000))
    with pytest.raises(QgsProcessingException, match=r"Choose cells of 2\.2 m or more"):
        run("cameracoverage", INPUT=vector(point()), ZONES=zones)


def test_the_overlap_of_two_towns_has_overviews_too():
    cameras = vector(point(), point(X + 1), point(X + 3000))
    overlap = run("cameracoverage", INPUT=cameras, OVERLAP=TEMPORARY)["OVERLAP"]
    dataset = gdal.Open(overlap.source())
    assert dataset.GetRasterBand(1).GetOverview(0).ReadAsArray().max() == 2
    assert np.nanmax(cells_of(overlap)) == 2


def test_tiles_that_share_a_side_are_one_cluster():
    tiles = [(0, 0), (0, 1), (1, 1), (2, 2), (9, 9), (9, 8)]
    assert clusters(tiles) == [[(0, 0), (0, 1), (1, 1)], [(2, 2)], [(9, 8), (9, 9)]]
