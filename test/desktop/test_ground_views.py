"""Open views follow the terrain, and stay exact over a world map."""

import numpy as np
import pytest
from harness.driving import look, open_view, resize, run_for, settle
from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QAction
from qgis.utils import iface
from tile_server import TileServer
from watching import seen

from effects3d import add_effect
from effects3d.plugin.geo.terrain import use_as_terrain
from effects3d.plugin.views.scene import view_dem
from support import UTM, Camera, X, Y, crs, moved, point, span, use_terrain, vector, write_dem

SIZE = (400, 300)


def top_of_cube(canvas):
    """The top row and the middle column of a red cube."""
    picture = seen(canvas)[:, :300]  # The axis, further right, has a red arrow.
    top, _, left, right = span(picture[..., 0] > 1.5 * picture[..., 1] + 10)
    return top, (left + right) / 2


def add_cube(side_m, *places):
    return add_effect(vector(*places or [point()]), "model", size_m=side_m, color="#ff0000")


@pytest.fixture
def plateau(tmp_path):
    return write_dem(tmp_path, np.full((60, 60), 700), 30)


@pytest.mark.parametrize("kind", ["dem", "terrarium", "quantized_mesh"])
def test_a_terrain_that_is_set_later_reaches_an_open_view(kind, plateau):
    project, cube = QgsProject.instance(), add_cube(100)
    run_for(0.1)  # QGIS gives the project its first layer's CRS meanwhile.
    name = "EPSG:3857" if kind == "quantized_mesh" else UTM  # QGIS drapes it only in Mercator.
    project.setCrs(crs(name))
    x, y = moved(X, Y, UTM, name)
    canvas = open_view([cube], (x, y - 800, 600), (x, y, 0), SIZE)
    before = top_of_cube(canvas)
    with TileServer(plateau, deepest=12) as server:
        if kind == "dem":
            layer = use_terrain(plateau)
        else:
            layer = project.addMapLayer(getattr(server, kind)(), addToLegend=False)
            undo = use_as_terrain(project, layer)
        settle(canvas)
        assert view_dem(canvas.mapSettings()) is layer
        # The camera has risen with the ground, and the cube stands on that.
        centre = canvas.cameraController().cameraPose().centerPoint()
        assert canvas.mapSettings().worldToMapCoordinates(centre).z() == pytest.approx(700, abs=1)
        assert top_of_cube(canvas) == pytest.approx(before, abs=1)
        project.removeMapLayer(layer) if kind == "dem" else undo()
        settle(canvas)
        assert view_dem(canvas.mapSettings()) is None
        assert top_of_cube(canvas) == pytest.approx(before, abs=1)


@pytest.mark.parametrize("name", ["EPSG:3857", UTM])
def test_a_view_from_the_menu_of_qgis_is_exact_over_a_world_map(name, plateau):
    project = QgsProject.instance()
    with TileServer(plateau) as server:
        project.addMapLayer(server.base_map())
        run_for(0.1)
        project.setCrs(crs(name))
        places = [(X, Y), (X + 150_000, Y + 400_000)]
        # QGIS may never finish a tile at the edge of its view, so two more cubes lie further out.
        corners = [(X - 5000, Y - 5000), (X + 155_000, Y + 405_000)]
        add_cube(0.4, *(point(*place) for place in (*places, *corners)))
        iface.mainWindow().findChild(QAction, "mActionNew3DMapCanvas").trigger()
        canvas = iface.mapCanvases3D()[-1]
        resize(canvas, *SIZE)
        for place in places:
            x, y = moved(*place, UTM, name)
            half = moved(place[0], place[1] + 0.2, UTM, name)[1] - y
            for east in (x, x + 0.13):
                camera = Camera((east, y - 1.6, 1.2), (east, y, 0), SIZE)
                look(canvas, camera.eye, camera.target)
                run_for(0.4)
                look(canvas, camera.eye, camera.target)
                top, column = top_of_cube(canvas)
                assert top == pytest.approx(camera.pixel(x, y + half, 0.4)[0], abs=1)
                assert column == pytest.approx(camera.pixel(x, y - half, 0.4)[1], abs=1.5)
        project.clear()
