"""DEMs, water surfaces and weights are read as their files and their layers say."""

import math
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal
from qgis.core import (
    QgsGeometry,
    QgsMeshLayer,
    QgsMeshTerrainProvider,
    QgsProcessingException,
    QgsProject,
    QgsRasterRange,
    QgsRectangle,
    QgsSingleBandGrayRenderer,
)
from raster_inputs import geotiff, hours, layer_of, mosaic, timed

from effects3d import add_effect
from effects3d.plugin.geo.longitudes import middle_of, moved_near
from effects3d.plugin.geo.terrain import RasterTerrain, project_terrain
from effects3d.plugin.messages import EffectError
from effects3d.plugin.sources.rasters import Raster
from support import (
    FLOODLIGHT,
    TEMPORARY,
    UTM,
    Camera,
    Log,
    X,
    Y,
    bluish,
    box,
    built,
    cells_of,
    crs,
    differs,
    map_picture,
    moved,
    muted_qt,
    point,
    reddened,
    run,
    span,
    square,
    use_terrain,
    vector,
)

FEET, IN_FEET = "EPSG:2263", {"in_crs": "EPSG:2263", "centre": (1_000_000, 200_000)}
US_FOOT_M = 1200 / 3937
RAMP = np.tile(np.linspace(300.5, 399.5, 100), (100, 1))


def heights_m(terrain):
    return terrain.window(terrain.extent(), 1000).heights_m


def read(layer):
    return heights_m(RasterTerrain(layer))


def project_heights_m():
    return heights_m(project_terrain(QgsProject.instance(), QgsProject.instance().crs()))


def flood(dem, source=None, log=None, **inputs):
    source = source or vector(point(X - 495))
    return cells_of(run("flood", log, INPUT=source, DEM=dem, **inputs)["OUTPUT"])


def test_a_horizon_over_a_dem_whose_band_is_in_feet(tmp_path):
    heights = np.zeros((101, 101))
    heights[:, 80:] = 100
    dem = geotiff(tmp_path, heights, unit="ft", cell=10)
    profile = run("horizonprofile", INPUT=vector(point()), DEM=dem, MAST=2, RANGE=450)["OUTPUT"]
    highest_deg = max(row["angle_deg"] for row in profile.getFeatures())
    assert highest_deg == pytest.approx(math.degrees(math.atan(28.48 / 300)), abs=0.1)


@pytest.mark.parametrize(
    ("unit", "place", "unit_m"),
    [
        *((spelling, {}, 0.3048) for spelling in ("ft", "Feet", "foot", "international foot")),
        *((spelling, {}, US_FOOT_M) for spelling in ("US survey foot", "ftUS", "Foot_US", "us-ft")),
        *((spelling, IN_FEET, 1) for spelling in ("metre", "m", "Meters", "m a.s.l.", "m NAVD88")),
        ("cm", {}, 0.01),
        ("unknown", IN_FEET, US_FOOT_M),
        ("", {"in_crs": "EPSG:26918+6360"}, US_FOOT_M),
    ],
)
def test_the_bands_unit_comes_before_that_of_the_crs(tmp_path, unit, place, unit_m):
    dem = layer_of(geotiff(tmp_path, 1000, unit=unit, **place))
    assert read(dem) == pytest.approx(1000 * unit_m, rel=3e-7)


def test_a_flood_in_a_crs_in_feet_on_a_band_in_metres(tmp_path):
    dem = geotiff(tmp_path, RAMP, unit="metre", cell=10, **IN_FEET)
    depths_m = flood(dem, vector(point(999_505, 200_000), in_crs=FEET), LEVEL=320)
    assert np.isfinite(depths_m).mean() == 0.2


def test_a_dem_in_a_zip_keeps_its_unit(tmp_path):
    with zipfile.ZipFile(tmp_path / "dem.zip", "w") as archive:
        archive.write(geotiff(tmp_path, 100, unit="ft"), "dem.tif")
    assert read(layer_of(tmp_path / "dem.zip")) == pytest.approx(30.48)


def test_a_mosaic_has_the_unit_of_its_tiles(tmp_path):
    tiles = [geotiff(tmp_path, 100, unit="ft", centre=(X + east, Y)) for east in (0, 20_000)]
    assert read(layer_of(mosaic(tmp_path, *tiles))) == pytest.approx(30.48)
    mixed = mosaic(tmp_path, tiles[0], geotiff(tmp_path, 9, unit="m", centre=(X + 20_000, Y)))
    with pytest.raises(QgsProcessingException, match=r"“ft \+ m”"):
        flood(mixed, LEVEL=1)


def test_the_layers_offset_scale_and_band_count(tmp_path):
    dem = layer_of(geotiff(tmp_path, 100, 40, cell=100))
    dem.elevationProperties().setZOffset(20)
    assert flood(dem, LEVEL=150) == pytest.approx(30)
    dem.elevationProperties().setZScale(2)
    dem.elevationProperties().setBandNumber(2)
    assert flood(dem, LEVEL=150) == pytest.approx(50)


@pytest.mark.parametrize(
    ("unit", "place", "scale", "expected_m"),
    [
        ("ft", {}, 0.3048, 30.48 + 10),  # both say feet, which are converted once
        ("ft", {}, 2, 210 * 0.3048),
        ("", {}, 0.1, 20),
        ("", IN_FEET, 0.3048, 30.48 + 10),
        ("", IN_FEET, 3.28084, 100 + 3.048),  # metres, brought to the map's feet
    ],
)
def test_a_layers_scale_and_a_unit_together(tmp_path, unit, place, scale, expected_m):
    dem = layer_of(geotiff(tmp_path, 100, unit=unit, **place))
    dem.elevationProperties().setZScale(scale)
    dem.elevationProperties().setZOffset(10)
    assert read(dem) == pytest.approx(expected_m, rel=1e-5)


@pytest.mark.parametrize(
    ("scale", "expected_m"), [(0.3048, 30.48), (0.6096, 30.48), (0.4572, 30.48), (1.5, 100)]
)
def test_a_terrain_scale_that_is_a_multiple_of_a_foot_says_feet(tmp_path, scale, expected_m):
    use_terrain(geotiff(tmp_path, 100), scale)
    assert project_heights_m() == pytest.approx(expected_m)


def test_a_mesh_terrain_follows_the_same_rules(tmp_path):
    corners = [(X, Y), (X + 100, Y), (X + 100, Y + 100), (X, Y + 100)]
    nodes = "".join(
        f"ND {n} {x} {y} {100 + (x - X) / 1000}\n" for n, (x, y) in enumerate(corners, 1)
    )
    (tmp_path / "ground.2dm").write_text(f"MESH2D\n{nodes}E4Q 1 1 2 3 4 1\n")
    mesh = QgsProject.instance().addMapLayer(
        QgsMeshLayer(str(tmp_path / "ground.2dm"), "m", "mdal")
    )
    mesh.setCrs(crs(UTM))
    mesh.elevationProperties().setZScale(0.3048)
    mesh.elevationProperties().setZOffset(20)
    provider = QgsMeshTerrainProvider()
    provider.setLayer(mesh)
    QgsProject.instance().elevationProperties().setTerrainProvider(provider)
    terrain = project_terrain(QgsProject.instance(), crs(UTM))
    assert terrain.window(terrain.extent(), 4).heights_m == pytest.approx(50.5, abs=0.03)


def test_units_that_contradict_each_other_are_both_named(tmp_path, told):
    dem = use_terrain(geotiff(tmp_path, 100, unit="ft", cell=100))
    dem.setVerticalCrs(crs("EPSG:5703"))
    both = "“terrain” is in feet by its band, but in metres by its vertical CRS"
    with pytest.raises(QgsProcessingException, match=both):
        flood(dem, LEVEL=150)
    assert not built(add_effect(vector(point()), "radar")).passes
    assert both in told.pop()
    assert flood(dem, LEVEL=150, HEIGHT_UNIT=1) == pytest.approx(50)
    log = Log()
    flood(geotiff(tmp_path, 100, unit="ft", cell=100), log=log, LEVEL=150, HEIGHT_UNIT=1)
    assert "in feet by its band's unit, but is read in metres by the unit chosen" in log.warnings[0]
    with pytest.raises(QgsProcessingException, match="“dBZ”, which is not a unit of height"):
        flood(geotiff(tmp_path, 100, unit="dBZ"), LEVEL=150)


def test_the_log_says_how_each_raster_was_read(tmp_path):
    log, lines = Log(), []
    log.pushInfo = lines.append
    dem = layer_of(geotiff(tmp_path, RAMP, unit="ft", names=["ground"], cell=10), "dem")
    flood(dem, log=log, SURFACE=layer_of(geotiff(tmp_path, 310), "model"))
    assert lines[:2] == [
        "DEM: band 1 (ground) of “dem” is read in feet by its band's unit, with 0 m added.",
        "SURFACE: band 1 of “model” is read in feet by the terrain's unit, with 0 m added.",
    ]


@pytest.mark.parametrize(
    ("dem_unit", "chosen", "surface", "surface_unit"),
    [("", 2, 310, ""), ("ft", 0, 310, ""), ("ft", 0, 310, "ft"), ("ft", 0, 94.488, "m")],
)
def test_a_water_surface_with_no_unit_has_the_dems(
    tmp_path, dem_unit, chosen, surface, surface_unit
):
    dem = geotiff(tmp_path, RAMP, unit=dem_unit, cell=10)
    surface = geotiff(tmp_path, surface, unit=surface_unit)
    depths_m = flood(dem, SURFACE=surface, HEIGHT_UNIT=chosen)
    assert np.nanmax(depths_m) == pytest.approx(9.5 * 0.3048, abs=1e-4)
    assert np.isfinite(depths_m).mean() == 0.1


def test_a_water_surface_that_cannot_be_told_is_refused(tmp_path):
    dem = geotiff(tmp_path, RAMP, **IN_FEET)
    surface = geotiff(tmp_path, 310, cell=0.1, centre=(-74, 40.7), in_crs="EPSG:4326")
    with pytest.raises(QgsProcessingException, match="may be in metres or in feet"):
        flood(dem, SURFACE=surface)
    with pytest.raises(QgsProcessingException, match="holds depths and not heights"):
        flood(dem, SURFACE=geotiff(tmp_path, 2, names=["Depth (Max)"], **IN_FEET))


def test_the_flood_effects_surface_follows_its_own_time_in_the_terrains_unit(tmp_path):
    use_terrain(geotiff(tmp_path, RAMP, unit="ft", cell=10))
    surface = timed(layer_of(geotiff(tmp_path, 310, 350)), [0, 1])
    effect = add_effect(vector(point(X - 495)), "flood", surface_raster=surface)
    for hour, expected_ft in ((0.5, 310), (1, 350)):
        heights = built(effect, hours(hour)).parts.linked["surface_raster"]
        assert heights_m(heights) == pytest.approx(expected_ft * 0.3048)
    assert not built(effect, hours(5)).passes
    wet = differs(map_picture([effect], 500, size=100), np.full(3, 128))
    assert wet.mean() == pytest.approx(0.1, abs=0.02)


def test_gdals_scale_and_offset_are_applied_once(tmp_path):
    def packed(dataset):
        dataset.GetRasterBand(1).SetScale(0.1)
        dataset.GetRasterBand(1).SetOffset(500)
        dataset.GetRasterBand(1).SetNoDataValue(7)

    stored = np.array([[100, 7, -32768, -9999]], np.int16)
    found = read(layer_of(geotiff(tmp_path, stored, unit="ft", change=packed)))
    assert found[0] == pytest.approx([510 * 0.3048, *[math.nan] * 3], nan_ok=True)


def test_nodata_follows_the_layers_settings(tmp_path):
    values = np.array([[1.0, 2, 3, 4]])
    dem = layer_of(geotiff(tmp_path, values, change=lambda d: d.GetRasterBand(1).SetNoDataValue(1)))
    before = Raster.of(dem)
    dem.dataProvider().setUserNoDataValue(1, [QgsRasterRange(3, math.nan)])
    assert np.isnan(read(dem)[0]).tolist() == [True, False, True, True]
    dem.dataProvider().setUseSourceNoDataValue(1, False)
    assert np.isnan(read(dem)[0]).tolist() == [False, False, True, True]
    assert Raster.of(dem).key == Raster.of(dem).key != before.key
    assert np.isnan(heights_m(RasterTerrain(before))[0]).tolist() == [True, False, False, False]


@pytest.mark.parametrize("kind", ["mask", "band's mask", "alpha"])
def test_masked_cells_are_voids(tmp_path, kind):
    values, shown = np.full((2, 3), 9, np.uint8), np.array([[0, 255, 255]] * 2, np.uint8)
    dataset = gdal.Open(
        geotiff(tmp_path, *[values, shown][: 1 + (kind == "alpha")]), gdal.GA_Update
    )
    if kind == "alpha":
        dataset.GetRasterBand(2).SetColorInterpretation(gdal.GCI_AlphaBand)
    else:
        dataset.GetRasterBand(1).CreateMaskBand(gdal.GMF_PER_DATASET if kind == "mask" else 0)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(shown)
    path, dataset = dataset.GetDescription(), None
    assert (np.isnan(read(layer_of(path))) == (shown == 0)).all()


@pytest.mark.parametrize(("turn_deg", "flip"), [(0, -1), (30, 1), (120, 1)])
def test_a_south_up_or_rotated_grid_lies_where_it_says(tmp_path, turn_deg, flip):
    across = 10 * np.exp(1j * np.radians(turn_deg))
    down = -1j * across * flip
    rows, columns = np.indices((60, 60)) + 0.5
    north_m = ((columns - 30) * across + (rows - 30) * down).imag
    corner = X + 1j * Y - 30 * (across + down)
    placement = (corner.real, across.real, down.real, corner.imag, across.imag, down.imag)
    dem = geotiff(tmp_path, 500 + north_m / 10, change=lambda d: d.SetGeoTransform(placement))
    terrain = RasterTerrain(layer_of(dem))
    found = heights_m(terrain)
    _, y = terrain.centres(*np.indices(terrain.shape))
    assert np.nanmax(np.abs(found - 500 - (y - Y) / 10)) < 1
    assert np.isfinite(found).sum() * math.prod(terrain.cell) == pytest.approx(600**2, rel=0.02)


def test_a_dem_with_no_position_is_refused(tmp_path):
    with pytest.raises(QgsProcessingException, match="has no position on the map"):
        flood(geotiff(tmp_path, 1, in_crs=None), vector(point(5, -5)), LEVEL=2)


@pytest.mark.parametrize(("scale", "layer_scale"), [(0.6096, 1), (1, 2)])
def test_effects_line_up_with_the_terrain_that_qgis_draws(tmp_path, scale, layer_scale):
    """Water just above the ground shows, and water just below it does not."""
    dem = use_terrain(geotiff(tmp_path, 300, unit="ft", cell=50), scale)
    dem.elevationProperties().setZScale(layer_scale)
    dem.elevationProperties().setZOffset(100)
    ground_m = (300 * layer_scale + 100) * 0.3048
    add_effect(vector(square(100)), "water", level_m=ground_m + 0.5, clarity_m=0.01, foam_pct=0)
    camera = Camera((X, Y - 900, 600), (X, Y, 300 * scale), (200, 150))
    bare, picture = camera.bare_picture(), camera.picture()
    far_edge = np.flatnonzero(differs(bare, bare[0, 0])[:, 100])[0]
    assert far_edge == pytest.approx(camera.pixel(X, Y + 500, 300 * scale)[0], abs=1.5)
    top = span(bluish(picture))[0]
    assert top == pytest.approx(camera.pixel(X, Y + 100, 300 * scale)[0], abs=1.5)


def test_a_terrain_cannot_change_under_its_key(tmp_path):
    terrain = RasterTerrain(layer_of(geotiff(tmp_path, 1)))
    with pytest.raises(AttributeError):
        terrain.unit_m = 0.3048


def test_another_height_unit_gives_another_camera_coverage(tmp_path):
    heights = np.zeros((100, 100))
    heights[:45] = 6  # a step that hides all behind it in metres, and little in feet
    dem, cameras = layer_of(geotiff(tmp_path, heights, cell=1)), vector(point())
    QgsProject.instance().addMapLayer(dem)

    def covered(dem, unit):
        found = run("cameracoverage", INPUT=cameras, DEM=dem, HEADING=0, CELL=1, HEIGHT_UNIT=unit)
        return (cells_of(found["OUTPUT"]) > 0).sum()

    in_metres, in_feet = covered(dem, 1), covered(dem, 2)
    assert in_feet == covered(geotiff(tmp_path, heights * 0.3048, cell=1), 1) > 5 * in_metres


@pytest.mark.parametrize("nested", [False, True])
def test_a_tile_rewritten_under_a_vrt_is_read_again(tmp_path, nested):
    def shadows():
        return [t.values.tobytes() for p in built(radar).passes for t in p.textures.values()]

    wall = np.zeros((50, 50))
    wall[:, 35] = 50
    tile = geotiff(tmp_path, 0 * wall, cell=20)
    joined = mosaic(tmp_path, tile)
    dem = use_terrain(mosaic(tmp_path, joined) if nested else joined)
    radar = add_effect(vector(point()), "radar", range_m=450, mast_m=5, target_m=5)
    before = shadows()
    geotiff(tmp_path, wall, cell=20, path=tile)
    dem.reload()
    radar.reload()
    after = shadows()
    assert project_heights_m().max() == 50
    use_terrain(geotiff(tmp_path, wall, cell=20))
    assert before != after == shadows()


@pytest.mark.parametrize("loss", ["file", "tile", "end"])
def test_a_dem_that_cannot_be_read_is_an_error_and_not_a_void(tmp_path, loss):
    tile = Path(geotiff(tmp_path, RAMP, cell=10))
    dem = layer_of(mosaic(tmp_path, str(tile)) if loss == "tile" else tile)
    if loss == "end":
        tile.write_bytes(tile.read_bytes()[:20_000])
    else:
        tile.unlink()
    with muted_qt(), pytest.raises(EffectError, match="“data” cannot be read as numbers"):
        read(dem)


def test_statistics_saved_beside_a_raster_leave_its_key_alone(tmp_path):
    path = geotiff(tmp_path, RAMP)
    dem = layer_of(path)
    before = Raster.of(dem).key
    gdal.Info(path, stats=True)
    assert Raster.of(dem).key == before


@pytest.fixture(params=["tiles", "past 180", "past -180"])
def fiji(request, tmp_path):
    """A plain 0.2° wide across the antimeridian, as a mosaic of two tiles or as one raster."""
    place = {"cell": 0.002, "in_crs": "EPSG:4326"}
    if request.param == "tiles":
        sides = [(179.95, -17), (-179.95, -17)]
        tiles = [geotiff(tmp_path, 10, size=50, centre=side, **place) for side in sides]
        return mosaic(tmp_path, *tiles, VRTNodata=-9999)
    middle = (180 if request.param == "past 180" else -180, -17)
    return geotiff(tmp_path, np.full((50, 100), 10.0), centre=middle, **place)


@pytest.mark.parametrize("longitude", [179.99, -179.99])
def test_algorithms_work_across_the_antimeridian(fiji, longitude):
    site = vector(point(longitude, -17), in_crs="EPSG:4326")
    cell_km2 = 0.22134 * 0.21297
    result = run("radarcoverage", INPUT=site, DEM=fiji, RANGE=4000)["OUTPUT"]
    assert np.isfinite(cells_of(result)).sum() * cell_km2 == pytest.approx(math.pi * 16, rel=0.02)
    houses = (box(west, -17, west + 0.01, -16.99) for west in (179.95, -179.96))
    assets = vector(*houses, in_crs="EPSG:4326")
    found = run("flood", INPUT=site, DEM=fiji, LEVEL=12, ASSETS=assets, EXPOSURE=TEMPORARY)
    assert np.array_equal(cells_of(found["OUTPUT"]) == 2, cells_of(fiji) == 10)
    assert found["OUTPUT"].extent().toString(6) == layer_of(fiji).extent().toString(6)
    assert [row["depth_m"] for row in found["EXPOSURE"].getFeatures()] == [2, 2]


def test_effects_find_the_terrain_on_both_sides_of_the_antimeridian(fiji):
    QgsProject.instance().setCrs(crs("EPSG:32760"))
    use_terrain(fiji)
    sites = vector(point(179.99, -17), point(-179.99, -17), in_crs="EPSG:4326")
    middle = moved(180, -17, "EPSG:4326", "EPSG:32760")
    site = vector(point(179.99, -17), in_crs="EPSG:4326")
    radar = add_effect(site, "radar", range_m=4000, **FLOODLIGHT)
    assert reddened(map_picture([radar], 2000, middle, 20)).all()
    water = add_effect(sites, "flood", level_m=12, reach_m=3000)
    assert differs(map_picture([water], 2000, middle, 20), np.full(3, 128)).all()
    terrain = project_terrain(QgsProject.instance(), crs("EPSG:32760"))
    for west in (179.98, -180.02):
        grid = terrain.window(QgsRectangle(west, -17.01, west + 0.04, -16.99), 100)
        assert (grid.heights_m == 10).all()
        assert grid.sample(np.array([179.99, -179.99]), np.array([-17, -17])).tolist() == [10, 10]


def test_a_dem_from_0_to_360_serves_western_longitudes(tmp_path):
    heights = np.tile(np.arange(360.0), (20, 1))
    dem = geotiff(tmp_path, heights, cell=1, centre=(180, 0), in_crs="EPSG:4326")
    depths_m = flood(dem, vector(point(-100.5, 0), in_crs="EPSG:4326"), LEVEL=260)
    assert np.isfinite(depths_m).sum() == 260 * 20


def test_a_source_around_the_whole_world_floods_all_of_it(tmp_path):
    dem = geotiff(tmp_path, np.zeros((10, 360)), cell=1, centre=(0, 0), in_crs="EPSG:4326")
    sea = vector(box(-180, -5, 180, 5), in_crs="EPSG:4326")
    result = run("flood", INPUT=sea, DEM=dem, LEVEL=1)["OUTPUT"]
    assert result.extent() == QgsRectangle(-180, -5, 180, 5)
    assert (cells_of(result) == 1).all()


def test_a_box_across_the_antimeridian_is_small_and_one_around_the_world_is_not():
    across, world = (QgsGeometry.fromWkt(box(-179, -y, 179, y)) for y in (1, 80))
    assert moved_near(across, -170).boundingBox() == QgsRectangle(-181, -1, -179, 1)
    assert moved_near(world, 15).boundingBox() == world.boundingBox()


@given(st.floats(-720, 720), st.lists(st.floats(0, 170), max_size=5))
def test_the_middle_of_longitudes_ignores_whole_turns(start, steps):
    steps = np.array([0, *steps])
    found = middle_of(start + steps + 360 * np.arange(len(steps)))
    assert -180 <= found <= 180
    assert (found - start - steps.max() / 2 + 180) % 360 == pytest.approx(180)


def covered_weight(tmp_path, weight, site=(X, Y), in_crs=UTM, dem=None):
    inputs = {"DEM": dem or geotiff(tmp_path, 0, size=100, cell=100), "RANGE": 4500, "N": 1}
    result = run("bestsites", INPUT=vector(point(*site), in_crs=in_crs), WEIGHT=weight, **inputs)
    return next(result["OUTPUT"].getFeatures())["adds"]


def test_weights_follow_their_scale_nodata_band_and_unit(tmp_path):
    people = np.array([[100, 200], [300, 999]], np.int16)
    halved = geotiff(
        tmp_path, people, 2 * people, change=lambda d: d.GetRasterBand(1).SetScale(0.5)
    )
    weight = layer_of(halved)
    weight.setRenderer(QgsSingleBandGrayRenderer(weight.dataProvider(), 1))
    assert covered_weight(tmp_path, weight) == pytest.approx(799.5, rel=1e-3)
    weight.setRenderer(QgsSingleBandGrayRenderer(weight.dataProvider(), 2))
    weight.dataProvider().setUserNoDataValue(2, [QgsRasterRange(1998, 1998)])
    assert covered_weight(tmp_path, weight) == pytest.approx(1200, rel=1e-3)
    density = geotiff(tmp_path, 50, size=4, cell=500, unit="people/km2")
    assert covered_weight(tmp_path, density) == pytest.approx(200, rel=2e-3)


def test_weights_are_summed_across_the_antimeridian(tmp_path, fiji):
    place = {"cell": 0.01, "size": 2, "in_crs": "EPSG:4326"}
    towns = [geotiff(tmp_path, 10, centre=(x, -17), **place) for x in (179.99, -179.99)]
    found = covered_weight(tmp_path, mosaic(tmp_path, *towns), (180, -17), "EPSG:4326", fiji)
    assert found == pytest.approx(80, rel=1e-3)


def test_one_tile_in_another_unit_is_found_among_many(tmp_path):
    tiles = [
        geotiff(tmp_path, 9, unit="ft" if index == 13 else "m", centre=(X + 20_000 * index, Y))
        for index in range(30)
    ]
    with pytest.raises(QgsProcessingException, match=r"“m \+ ft”"):
        flood(mosaic(tmp_path, *tiles), LEVEL=1)


def test_a_mosaic_of_mosaics_has_the_unit_of_their_tiles(tmp_path):
    inner = mosaic(tmp_path, geotiff(tmp_path, 100, unit="ft"))
    assert read(layer_of(mosaic(tmp_path, inner))) == pytest.approx(30.48)


@pytest.mark.parametrize("longitude", [179.9, -179.9])
def test_a_radar_in_a_polar_crs_sees_across_the_end_of_a_world_wide_dem(tmp_path, longitude):
    polar = "EPSG:3995"
    QgsProject.instance().setCrs(crs(polar))
    ground = np.full((40, 7200), 10.0)
    use_terrain(geotiff(tmp_path, ground, cell=0.05, centre=(0, 70), in_crs="EPSG:4326"))
    site = vector(point(longitude, 70), in_crs="EPSG:4326")
    radar = add_effect(site, "radar", range_m=30_000, mast_m=500, **FLOODLIGHT)
    middle = moved(180, 70, "EPSG:4326", polar)
    assert reddened(map_picture([radar], 12_000, middle, 20)).all()
