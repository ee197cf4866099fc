"""Effects and algorithms take heights from any ground that QGIS shows."""

import threading

import numpy as np
import pytest
from ground_inputs import GROUND_M, WALL_M, mesh_layer, yard_cloud, yard_tiles
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal
from qgis.core import (
    QgsFeedback,
    QgsProcessingException,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsTiledSceneLayer,
)
from tile_server import TileServer

from effects3d import add_effect, set_up_scene
from effects3d.plugin import messages
from effects3d.plugin.core.context import BuildContext
from effects3d.plugin.geo.terrain import project_terrain, use_as_terrain
from effects3d.plugin.geo.triangle_heights import triangle_heights
from support import (
    UTM,
    Log,
    X,
    Y,
    built,
    cells_of,
    crs,
    hills,
    map_picture,
    point,
    run,
    shared,
    square,
    vector,
    write_dem,
)

CELL_M, HEIGHTS = 30, hills(300)
SPOTS = np.random.default_rng(3).uniform(-1500, 1500, (200, 2)) + np.array([X, Y])
TILED = ("terrarium", "maptiler", "quantized_mesh")


@pytest.fixture(scope="module")
def dem(tmp_path_factory):
    return write_dem(tmp_path_factory.mktemp("dem"), HEIGHTS, CELL_M)


@pytest.fixture
def server(dem):
    with TileServer(dem, deepest=13) as started:
        yield started


def as_terrain(layer):
    project = QgsProject.instance()
    project.setCrs(crs(UTM))
    use_as_terrain(project, project.addMapLayer(layer))
    return layer


def scene_context():
    project = QgsProject.instance()
    terrain = project_terrain(project, project.crs())
    return BuildContext(project.crs(), terrain, project.transformContext())


def heights_m(points):
    context, points = scene_context(), np.array(points, float)
    context.fit_terrain(np.tile(points, 2))
    return context.ground_m(points)


def seen(log=None, range_m=3000, mast_m=20, **ground):
    return run("radarcoverage", log, INPUT=vector(point()), RANGE=range_m, MAST=mast_m, **ground)


def warped(layer, half, cell):
    """A result on a grid around the site, whatever grid it was computed on."""
    bounds = (X - half, Y - half, X + half, Y + half)
    options = {"dstSRS": UTM, "outputBounds": bounds, "xRes": cell, "yRes": cell}
    dataset = gdal.Warp("", layer.source(), format="MEM", dstNodata=np.nan, **options)
    return dataset.ReadAsArray()


@pytest.mark.parametrize("kind", TILED)
def test_tiles_give_the_heights_of_the_dem_that_they_were_cut_from(kind, dem, server):
    as_terrain(QgsRasterLayer(dem, "dem"))
    expected_m = heights_m(SPOTS)
    QgsProject.instance().clear()
    as_terrain(getattr(server, kind)())
    assert np.median(np.abs(heights_m(SPOTS) - expected_m)) < (1 if "mesh" in kind else 0.2)
    assert np.abs(scene_context().ground_m(SPOTS) - expected_m).max() < 8


@pytest.mark.parametrize("kind", [*TILED, "mesh"])
def test_coverage_agrees_with_that_over_the_dem(kind, dem, server, tmp_path):
    layer = mesh_layer(tmp_path, HEIGHTS[40:-40, 40:-40], CELL_M) if kind == "mesh" else None
    layer = QgsProject.instance().addMapLayer(layer or getattr(server, kind)())
    given = {"DEM" if isinstance(layer, QgsRasterLayer) else "GROUND": layer}
    expected, got = (warped(seen(**each)["OUTPUT"], 2100, 30) for each in ({"DEM": dem}, given))
    assert 0.2 < np.mean(expected < 30) < 0.8
    assert np.mean((expected < 30) == (got < 30)) > 0.97


def test_a_layer_that_claims_deeper_zooms_than_its_server_has_is_read_at_the_deepest(server):
    as_terrain(server.terrarium(zmax=16))
    assert np.isfinite(heights_m(SPOTS)).all()
    assert not built(add_effect(vector(point()), "radar", range_m=1000)).warnings


def test_a_job_reads_only_the_zoom_and_the_tiles_that_it_needs_and_reads_them_once(server):
    as_terrain(server.terrarium())
    heights_m([(X + 1500, Y)])
    assert [zoom for _, zoom, _, _ in server.requests()] == [13]
    scene_context().terrain.window(QgsRectangle(1.66e6, 5.64e6, 1.68e6, 5.65e6), 256)
    assert {zoom for _, zoom, _, _ in server.requests()} == {10, 13}
    count = len(server.requests())
    heights_m([(X + 1501, Y)])
    assert len(server.requests()) == count


@pytest.mark.parametrize("kind", ["terrarium", "quantized_mesh"])
def test_a_missing_tile_is_a_reported_void_until_it_comes(kind, dem, server, told):
    spot = [(X + 2000, Y + 2000)]
    with TileServer(dem, deepest=13) as other:
        as_terrain(getattr(other, kind)())
        heights_m(spot)
        wanted = [tile for tile in other.requests() if tile[1] == 13]
    QgsProject.instance().clear()
    server.withhold(*wanted)
    layer = as_terrain(getattr(server, kind)())
    assert np.isnan(heights_m(spot)).all()
    log, radar = Log(), add_effect(vector(point(*spot[0])), "radar", range_m=2000, antenna_m=900)
    built(radar)
    assert f"Tiles of “{layer.name()}” that are missing" in told.pop()
    with pytest.raises(QgsProcessingException, match="No point"):
        run("radarcoverage", log, INPUT=vector(point(*spot[0])), RANGE=2000)
    assert "that are missing" in log.warnings[-1]
    server.withhold()
    assert np.isfinite(heights_m(spot)).all()


def test_a_job_past_the_limit_is_refused_before_it_downloads(server):
    with pytest.raises(QgsProcessingException, match="more than 4096 tiles of “terrarium”"):
        seen(range_m=200_000, DEM=server.terrarium(), GROUND_CELL=10)
    assert not server.requests()


def test_downloads_show_progress_and_can_be_canceled(server):
    as_terrain(server.terrarium())
    radar, feedback = add_effect(vector(point()), "radar", range_m=15_000), QgsFeedback()
    build, shown = radar.build(crs(UTM)), []
    feedback.progressChanged.connect(lambda pct: (shown.append(pct), feedback.cancel()))
    assert build.run(feedback) is None
    assert 0 < shown[0] < 100
    assert len(set(server.requests())) <= 16


def test_a_worker_reads_tiles_and_the_pointer_uses_them_without_downloading(server):
    as_terrain(server.terrarium())
    context = scene_context()
    held = BuildContext(context.crs, context.terrain.at_hand(), context.transform_context)
    assert np.isnan(held.ground_m(SPOTS)).all()
    assert not server.requests()
    found = []
    worker = threading.Thread(target=lambda: found.append(context.ground_m(SPOTS)))
    worker.start()
    worker.join()
    assert np.median(np.abs(held.ground_m(SPOTS) - found[0])) < 2


def test_a_mesh_is_read_right_after_it_was_drawn_in_another_crs(tmp_path):
    layer = as_terrain(mesh_layer(tmp_path, np.tile(np.arange(11.0), (11, 1)), 100))
    map_picture([layer], 1000, centre=(1.67e6, 5.645e6), in_crs="EPSG:3857", size=20)
    assert heights_m([(X, Y), (X + 250, Y + 30)]) == pytest.approx([5, 7.5], abs=0.01)


@pytest.fixture(params=[yard_cloud, yard_tiles])
def yard(request, tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    return QgsProject.instance().addMapLayer(request.param(tmp_path))


def test_a_surface_is_ground_while_it_is_checked(yard):
    spots = [(X, Y), (X + 22, Y + 5), (X - 22, Y), (X + 500, Y)]
    assert heights_m(spots) == pytest.approx([GROUND_M, WALL_M, GROUND_M, 0], abs=0.02)
    yard.elevationProperties().setZOffset(-40)
    assert heights_m(spots[:2]) == pytest.approx([GROUND_M - 40, WALL_M - 40], abs=0.02)
    QgsProject.instance().layerTreeRoot().findLayer(yard).setItemVisibilityChecked(False)
    assert not heights_m(spots).any()


def test_the_higher_of_a_surface_and_the_terrain_counts(yard, tmp_path):
    as_terrain(QgsRasterLayer(write_dem(tmp_path, np.full((40, 40), 103.0), 30), "dem"))
    spots = [(X, Y), (X + 22, Y), (X + 500, Y)]
    assert heights_m(spots) == pytest.approx([103, WALL_M, 103], abs=0.02)


def test_the_set_up_lifts_flat_ground_to_a_surface_until_there_is_a_dem(yard, dem):
    setup = set_up_scene()
    assert heights_m([(X + 500, Y)]) == pytest.approx(GROUND_M - 0.5, abs=0.51)
    setup.undo()
    assert heights_m([(X + 500, Y)]) == 0
    set_up_scene()
    layer = QgsProject.instance().addMapLayer(QgsRasterLayer(dem, "dem"))
    assert set_up_scene().terrain is layer


@pytest.mark.parametrize("is_named", [True, False])
def test_a_surface_blocks_sight(yard, is_named):
    result = seen(range_m=55, mast_m=2, **({"GROUND": yard} if is_named else {}))["OUTPUT"]
    lowest_m = warped(result, 50, 2)[25]
    assert lowest_m[:34] == pytest.approx(0, abs=0.05)
    # The line from 2 m up over the wall's edge, 6 m high and 20 m away, is 10 m up at 40 m.
    assert lowest_m[44:46].mean() == pytest.approx(10, abs=0.3)


def test_a_surface_holds_back_a_flood(yard):
    source = vector(point(X - 20))
    result = run("flood", Log(), INPUT=source, GROUND=yard, LEVEL=GROUND_M + 2)["OUTPUT"]
    depths_m = warped(result, 50, 2)[25]
    assert depths_m[:34] == pytest.approx(2, abs=0.02)
    assert np.isnan(depths_m[36:]).all()


def test_a_surface_blocks_a_cameras_view(yard):
    values = {"HEADING": 90, "HEIGHT": 3, "RANGE": 55, "PITCH": -10}
    result = run("cameracoverage", INPUT=vector(point(X - 10)), **values)["OUTPUT"]
    density = warped(result, 50, 2)[25]
    assert (density[26:33] > 0).all()
    assert not density[39:44].any()


def test_noise_is_left_out_of_a_cloud_and_its_filter_applies(tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    cloud = QgsProject.instance().addMapLayer(yard_cloud(tmp_path, noise=[(0.1, 0.1, 190)]))
    assert heights_m([(X + 0.1, Y + 0.1)]) == pytest.approx(GROUND_M, abs=0.02)
    assert cloud.setSubsetString("Z < 103")
    assert heights_m([(X + 20.6, Y)]) == pytest.approx(GROUND_M, abs=0.02)


def test_a_pond_that_gave_no_returns_lies_at_the_height_of_its_banks(tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    QgsProject.instance().addMapLayer(yard_cloud(tmp_path, pond=20))
    assert heights_m([(X - 25, Y)]) == pytest.approx(GROUND_M, abs=0.02)


def test_a_3d_tile_that_cannot_be_read_is_reported(tmp_path, told):
    QgsProject.instance().setCrs(crs(UTM))
    QgsProject.instance().addMapLayer(yard_tiles(tmp_path))
    (tmp_path / "wall.glb").write_bytes(b"glTF")
    built(add_effect(vector(square(30)), "water"))
    assert "Tiles of “tiles” that are missing or unreadable, and count as voids: 1." in told.pop()


def test_real_3d_tiles_span_the_heights_that_their_tileset_states():
    address = f"url=file://{shared('tiles/sibbe_3dbag/tileset.json')}"
    QgsProject.instance().setCrs(crs("EPSG:25832"))
    QgsProject.instance().addMapLayer(QgsTiledSceneLayer(address, "houses", "cesiumtiles"))
    box = QgsRectangle(276_000, 5_634_700, 280_400, 5_639_000)
    roofs_m = scene_context().terrain.window(box, 1200).heights_m
    assert roofs_m.max() == pytest.approx(223.476, abs=0.01)
    assert roofs_m[roofs_m > 0].min() > 116


def test_an_algorithm_takes_the_projects_terrain_and_refuses_flat_ground(dem):
    with pytest.raises(QgsProcessingException, match=r"no terrain here\. Choose a DEM"):
        seen()
    with pytest.raises(QgsProcessingException, match="GROUND: “source” holds no heights"):
        seen(GROUND=vector(point()))
    expected = cells_of(seen(DEM=dem)["OUTPUT"])
    as_terrain(QgsRasterLayer(dem, "dem"))
    np.testing.assert_array_equal(cells_of(seen()["OUTPUT"]), expected)


@pytest.mark.parametrize("effect", ["radar", "camera"])
def test_flat_ground_is_never_assumed_in_silence(effect, dem, told):
    notes = []
    link = messages.warnings.noted.connect(notes.append)
    layer = add_effect(
        vector(point()), effect, **({"heading_deg": 0} if effect == "camera" else {})
    )
    built(layer)
    messages.warnings.noted.disconnect(link)
    (note,) = notes
    assert "no terrain, so the ground is taken to be flat. Choose a DEM" in note
    unused = QgsProject.instance().addMapLayer(QgsRasterLayer(dem, "hills"))
    built(layer)
    assert "flat, as “hills” is not the project's terrain. Choose a DEM" in told.pop()
    use_as_terrain(QgsProject.instance(), unused)
    assert not built(layer).warnings


@given(st.integers(0, 10_000))
def test_triangles_give_the_height_of_the_highest_plane_over_each_cell(seed):
    triangles = np.random.default_rng(seed).uniform(-3, 15, (5, 3, 3))
    x, y = np.meshgrid(np.arange(12) + 0.5, 9.5 - np.arange(10))
    expected = np.full(x.shape, np.nan)
    for corners in triangles:
        to_shares = np.linalg.inv(np.column_stack([corners[:, :2], np.ones(3)]))
        shares = np.stack([x, y, np.ones_like(x)], axis=-1) @ to_shares
        inside = (shares >= 0).all(axis=-1)
        expected = np.fmax(expected, np.where(inside, shares @ corners[:, 2], np.nan))
    got = triangle_heights(triangles, QgsRectangle(0, 0, 12, 10), (10, 12))
    np.testing.assert_allclose(got, expected, atol=1e-3)
