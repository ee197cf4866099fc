"""Traffic, flights, a fence and lit buildings are added with the mouse, and move in a live view."""

import shutil

from clicking import right_click, widget
from harness.driving import open_view, still_picture
from qgis.core import QgsProject
from qgis.gui import QgsMapLayerComboBox
from qgis.utils import iface

from support import X, Y, add_building, built, crs, differs, pixels, point, shared, square, vector


def test_two_dragged_tables_give_arcs_from_one_right_click(tmp_path):
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    airports, flights = (
        iface.addVectorLayer(shutil.copy(shared(f"tracks/{name}.csv"), tmp_path), name, "ogr")
        for name in ("us_airports", "us_flights_2008_od")
    )
    layer = right_click(flights, "Add Flow")
    assert len(built(layer).parts) == 5366
    assert widget("source", QgsMapLayerComboBox).currentLayer() is flights
    assert layer.parameters()["places"] == airports.id()
    assert layer.extent().contains(-122.4, 37.6)


def test_each_effect_moves_in_a_live_view():
    project = QgsProject.instance()
    buildings = add_building(square(25), 30)
    ground = project.addMapLayer(vector(square(150)))
    canvas = open_view([ground, buildings], (X, Y - 300, 160), (X, Y, 0), (400, 300))
    road = f"LineString({X - 120} {Y - 60}, {X + 120} {Y - 60})"
    shapes = {"Flow": road, "Wall": square(90), "Beacon": point(X + 60), "City": square(40)}
    for name, shape in shapes.items():
        layer = right_click(project.addMapLayer(vector(shape)), f"Add {name}")
        first, second = (pixels(still_picture(canvas, time_s)) for time_s in (1.2, 2.1))
        assert differs(first, second, by=20).sum() > 40, name
        project.removeMapLayer(layer)
