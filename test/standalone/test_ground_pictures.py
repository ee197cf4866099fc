"""Effects are drawn on any ground, in their place and in their shape."""

import itertools

import numpy as np
import pytest
from ground_inputs import GROUND_M, WALL_M, mesh_layer, yard_cloud, yard_tiles
from qgis.core import QgsProject
from tile_server import TileServer

from effects3d import add_effect, set_sun, set_up_scene
from effects3d.plugin.geo.terrain import use_as_terrain
from effects3d.plugin.views.setup import BACKGROUND_COLOR
from support import (
    UTM,
    Camera,
    X,
    Y,
    crs,
    differs,
    hills,
    moved,
    point,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

SIZE = (240, 180)
BOWL = 900 + 0.2 * np.hypot(*np.meshgrid(*[np.arange(-50, 51) * 30.0] * 2)).clip(400) - 80


def red(picture):
    return picture[..., 0] > 1.5 * picture[..., 1] + 10


def add_cube(side_m, x=X, y=Y, **parameters):
    return add_effect(vector(point(x, y)), "model", size_m=side_m, color="#ff0000", **parameters)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TileServer(write_dem(tmp_path_factory.mktemp("bowl"), BOWL, 30), deepest=13) as started:
        yield started


@pytest.mark.parametrize(("name", "distance"), [("EPSG:3857", 2), (UTM, 200_000)])
def test_over_a_world_map_a_model_and_water_stay_in_their_place(name, distance, server):
    project = QgsProject.instance()
    project.setCrs(crs(name))
    project.addMapLayer(server.base_map(zmax=5))
    side, (x, y) = distance / 10, moved(X, Y, UTM, name)
    add_effect(vector(square(2 * side)), "water", wave_height_m=0)
    add_cube(side)
    half = moved(X + side / 2, Y, UTM, name)[0] - x
    east = x + 0.37 * side
    camera = Camera((east, y - 0.6 * distance, 0.8 * distance), (east, y, 0), SIZE)
    picture = camera.picture()
    corners = itertools.product((x - half, x + half), (y - half, y + half), (0, side))
    rows, columns = np.transpose([camera.pixel(*corner) for corner in corners])
    expected = rows.min(), rows.max(), columns.min(), columns.max()
    assert span(red(picture)) == pytest.approx(expected, abs=1)
    # The water is whole: it fights with the ground nowhere.
    top, left = camera.pixel(x - 3.5 * half, y + 3.5 * half, 0)
    bottom, right = camera.pixel(x - 2 * half, y - 3.5 * half, 0)
    assert differs(picture[top:bottom, left:right], picture[top - 10, left], 15).all()


@pytest.mark.parametrize(
    ("kind", "name"),
    [("terrarium", UTM), ("mesh", UTM), ("quantized_mesh", "EPSG:3857"), ("quantized_mesh", UTM)],
)
def test_a_lake_and_a_model_lie_on_the_terrain_that_is_drawn(kind, name, server, tmp_path, told):
    project = QgsProject.instance()
    project.setCrs(crs(name))
    layer = mesh_layer(tmp_path, BOWL, 30) if kind == "mesh" else getattr(server, kind)()
    use_as_terrain(project, project.addMapLayer(layer, addToLegend=False))
    add_effect(vector(square(900)), "water", level_m=940)
    add_cube(100, y=Y + 1000)

    def at(east, north, z):
        return (*moved(X + east, Y + north, UTM, name), z)

    camera = Camera(at(0, -400, 4500), at(0, 200, 940), SIZE)
    picture = camera.picture()
    # The ground rises through the water's level 600 m from the middle.
    row, middle = camera.pixel(*at(0, 0, 940))
    wet = np.flatnonzero(~differs(picture, picture[row, middle], 45)[row])
    shores = [camera.pixel(*at(east, 0, 940))[1] for east in (-600, 600)]
    assert (wet[0], wet[-1]) == pytest.approx(shores, abs=3)
    assert span(red(picture))[0] == pytest.approx(camera.pixel(*at(0, 1050, 1120))[0], abs=1)
    if (kind, name) == ("quantized_mesh", UTM):
        assert "only in a Mercator CRS" in told.pop()


def test_the_set_up_gives_a_quantized_mesh_a_crs_in_which_qgis_drapes_it(server):
    project = QgsProject.instance()
    project.setCrs(crs(UTM))
    project.addMapLayer(server.quantized_mesh())
    add_cube(100)
    setup = set_up_scene()
    assert project.crs() == crs("EPSG:3857")
    setup.undo()
    assert project.crs() == crs(UTM)


@pytest.mark.parametrize("make", [yard_cloud, yard_tiles])
def test_a_surface_takes_water_and_snow(make, tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    QgsProject.instance().addMapLayer(make(tmp_path))
    camera = Camera((X, Y - 50, GROUND_M + 70), (X, Y, GROUND_M), SIZE)
    bare = camera.picture()
    add_effect(vector(square(12, X - 15)), "water", level_m=GROUND_M + 1)
    add_effect(vector(square(20, X + 25)), "weather", preset="snowfall")
    changed = differs(camera.picture(), bare, 12)

    def share(east, z):
        row, column = camera.pixel(X + east, Y, z)
        return changed[row - 8 : row + 8, column - 2 : column + 2].mean()

    assert min(share(-15, GROUND_M + 1), share(22, WALL_M)) > 0.6
    assert share(-40, GROUND_M) < 0.1


@pytest.mark.parametrize("exaggeration", [1, 8])
def test_exaggeration_lifts_a_model_and_leaves_its_shape(exaggeration, tmp_path):
    use_terrain(write_dem(tmp_path, np.full((50, 50), 100), 30), scale=exaggeration)
    add_cube(40)
    z = 100 * exaggeration
    camera = Camera((X, Y - 300, z + 20), (X, Y, z + 20), SIZE)
    expected = [camera.pixel(X, Y - 20, height)[0] for height in (z + 40, z)]
    assert span(red(camera.picture()))[:2] == pytest.approx(expected, abs=1)


def test_a_dem_is_drawn_without_steps_between_its_cells(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.arange(40.0) * 15, (40, 1)), 30))
    middle = 19.5 * 15
    picture = Camera((X, Y + 480, middle + 40), (X, Y + 600, middle), SIZE).picture()
    sky_rows = (~differs(picture, np.array(BACKGROUND_COLOR.getRgb()[:3]))).sum(axis=0)
    assert np.abs(np.diff(sky_rows)).max() <= 2


def test_no_sky_shows_between_the_tiles_of_steep_terrain(tmp_path):
    heights = 6 * hills(400)
    use_terrain(write_dem(tmp_path, heights, 30), scale=2)
    add_cube(1)
    set_sun(shown=False)
    top = 2 * heights.max()
    picture = Camera((X, Y - 4000, top + 3000), (X, Y - 1500, top - 3000), (480, 360)).picture()
    assert differs(picture, np.array([128, 128, 128]), 30).sum() == 0
