"""A building has one height, whether it is drawn or blocks sight."""

import math

import numpy as np
import pytest
from qgis._3d import QgsPolygon3DSymbol
from qgis.core import QgsProject, QgsProperty

from effects3d import add_effect
from effects3d.plugin.core.context import BuildContext
from effects3d.plugin.effects.model.placing import solids_on_the_map
from effects3d.plugin.geo.terrain import project_terrain
from support import (
    TEMPORARY,
    UTM,
    Log,
    X,
    Y,
    add_building,
    box,
    built,
    cells_of,
    crs,
    point,
    ring,
    run,
    square,
    use_terrain,
    vector,
    write_dem,
)

field = QgsProperty.fromField


def drawn_tops_m(model):
    project = QgsProject.instance()
    terrain = project_terrain(project, project.crs())
    context = BuildContext(project.crs(), terrain, project.transformContext())
    solids = solids_on_the_map(built(model).parts, context)
    return [round(float(triangles[..., 2].max()), 2) for _, _, triangles in solids]


def blocking_tops_m(sensor):
    """Of square buildings, which have four edges each."""
    heights_m = built(sensor).parts.linked["buildings"].edges[..., 2]
    return heights_m.reshape(-1, 8).max(axis=1).round(2).tolist()


def camera_among(buildings, **values):
    source = vector(point(), in_crs=QgsProject.instance().crs().authid())
    return add_effect(source, "camera", buildings=buildings, **values)


def street(*rows, fields):
    return vector(
        *((square(4, X + 20 * i, Y + 30), *row) for i, row in enumerate(rows)), fields=fields
    )


@pytest.mark.parametrize("names", [("height", "levels"), ("HEIGHT", "building:levels")])
def test_buildings_are_drawn_as_high_as_they_block_sight(names):
    rows = [(None, "2"), ("21 m", "2"), ("40 ft", None), (None, None)]
    buildings = street(*rows, fields="&".join(f"field={name}:string" for name in ("a", "b")))
    buildings.dataProvider().renameAttributes(dict(enumerate(names)))
    buildings.updateFields()
    drawn = drawn_tops_m(add_effect(buildings, "model"))
    assert drawn == blocking_tops_m(camera_among(buildings)) == [6, 21, 12.19, 10]


@pytest.mark.parametrize(
    ("values", "tops_m"),
    [
        ({"extrusion_m": 25}, [25, 25]),
        ({"extrusion_m": field("hoehe")}, [30, 6]),
        ({"extrusion_m": field("hoehe"), "units": {"extrusion_m": "ft"}}, [9.14, 6]),
    ],
)
def test_buildings_block_sight_at_the_model_effects_extrusion(values, tops_m):
    buildings = street((30, 1), (None, 2), fields="field=hoehe:double&field=levels:integer")
    cameras = camera_among(buildings)
    assert blocking_tops_m(cameras) == [3, 6]
    assert drawn_tops_m(add_effect(buildings, "model", **values)) == tops_m
    assert blocking_tops_m(cameras) == tops_m
    cameras.set_parameters(building_height="2 * levels")
    assert blocking_tops_m(cameras) == [2, 4]


def test_a_height_field_whose_name_states_feet():
    buildings = street((100, 50), fields="field=height_ft:double&field=roof_ft:double")
    assert drawn_tops_m(add_effect(buildings, "model")) == [30.48]
    assert blocking_tops_m(camera_among(buildings)) == [30.48]
    assert blocking_tops_m(camera_among(buildings, building_height="roof_ft")) == [15.24]


@pytest.mark.parametrize("is_data_defined", [False, True])
def test_an_extrusion_is_in_the_units_of_the_scene(is_data_defined):
    QgsProject.instance().setCrs(crs("EPSG:2263"))
    buildings = add_building(square(10, X, Y + 100), 0 if is_data_defined else 32.8)
    buildings.setCrs(crs("EPSG:2263"))
    if is_data_defined:
        buildings.renderer3D().symbol().dataDefinedProperties().setProperty(
            QgsPolygon3DSymbol.Property.ExtrusionHeight, QgsProperty.fromExpression("30 + 2.8")
        )
    assert blocking_tops_m(camera_among(buildings)) == [10]
    assert drawn_tops_m(add_effect(buildings, "model")) == [10]


def test_footprints_with_a_z_are_extruded_from_it():
    level = f"PolygonZ({ring(X, Y + 20, X + 8, Y + 28, 2)})"
    corners = ((20, 20, 1), (28, 20, 1.5), (28, 28, 2), (20, 28, 1.2), (20, 20, 1))
    draped = "PolygonZ(({}))".format(", ".join(f"{X + e} {Y + n} {z}" for e, n, z in corners))
    buildings = vector((level, None), (draped, 7), fields="field=height:double")
    drawn = drawn_tops_m(add_effect(buildings, "model"))
    assert drawn == blocking_tops_m(camera_among(buildings)) == [12, 8]


def test_a_flat_roof_among_walls_is_not_extruded():
    corners = ((0, 0), (8, 0), (8, 6), (0, 6), (0, 0))
    wall = "PolygonZ(({}))".format(", ".join(f"{X + e} {Y + 20} {z}" for e, z in corners))
    buildings = vector(wall, f"PolygonZ({ring(X, Y + 20, X + 8, Y + 28, 6)})")
    drawn = drawn_tops_m(add_effect(buildings, "model"))
    assert drawn == blocking_tops_m(camera_among(buildings)) == [6, 6]


def test_buildings_that_float_for_want_of_a_terrain_are_named(told):
    buildings = vector(f"PolygonZ({ring(X, Y + 20, X + 8, Y + 28, 400)})")
    layers = [add_effect(buildings, "model"), camera_among(buildings)]
    for layer in layers:
        assert "400 m or more above the ground" in " ".join(built(layer).warnings)
    log = Log()
    run("cameracoverage", log, INPUT=vector(point()), BUILDINGS=buildings)
    assert "400 m or more above the ground" in " ".join(log.warnings)
    told.clear()
    QgsProject.instance().elevationProperties().terrainProvider().setOffset(400)
    assert [built(layer).warnings for layer in layers] == [[], []]


def test_the_horizon_and_the_beam_are_blocked_by_buildings(tmp_path):
    dem = use_terrain(write_dem(tmp_path, np.full((201, 201), 100.0), 5))
    rows = [
        (box(X + 100, Y - 20, X + 101, Y + 20), 15),
        (box(X + 102, Y - 20, X + 130, Y + 20), 30),
    ]
    buildings = vector(*rows, fields="field=height:double", in_crs=UTM)
    inputs = {
        "INPUT": vector(point()),
        "DEM": dem,
        "BUILDINGS": buildings,
        "MAST": 10,
        "RANGE": 400,
    }
    horizon = {f["bearing_deg"]: f for f in run("horizonprofile", **inputs)["OUTPUT"].getFeatures()}
    assert [horizon[90][name] for name in ("angle_deg", "distance_m", "height_m")] == pytest.approx(
        [math.degrees(math.atan(20 / 102)), 102, 130], abs=0.05
    )
    assert [bearing for bearing, f in horizon.items() if f["angle_deg"] > 0] == list(range(79, 102))
    results = run("beamblockage", TILTS="0.5", TABLE=TEMPORARY, **inputs)
    assert cells_of(results["OUTPUT"])[100, [40, 110, 160]].tolist() == [0, 0, 1]
    table = {f["bearing_deg"]: f["blockage"] for f in results["TABLE"].getFeatures()}
    assert (table[90], table[270]) == (1, 0)
