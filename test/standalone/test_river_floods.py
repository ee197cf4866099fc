"""Floods that fall with their rivers."""

import shutil

import numpy as np
import pytest
from flood_inputs import CELL, EAST, NORTH, RIVER, VALLEY, gauges, line
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.core import QgsProcessingException, QgsProject, QgsProperty, QgsVectorLayer

from effects3d import add_effect
from effects3d.plugin.physics.river_network import Ground, river_network
from support import (
    TEMPORARY,
    Log,
    X,
    Y,
    built,
    cells_of,
    moved,
    point,
    run,
    shared,
    use_terrain,
    vector,
    write_dem,
)

INNER = np.s_[:, 5:-5]


def depths(folder, heights, *rivers, log=None, fields="", **inputs):
    dem, source = write_dem(folder, heights, CELL), vector(*rivers, fields=fields)
    return cells_of(run("flood", log, INPUT=source, DEM=dem, **inputs)["OUTPUT"])


def expected(stage_m):
    depth_m = stage_m - np.abs(NORTH) / 20
    return np.where(depth_m > 0, depth_m, 0)


def assert_depths(found, wanted, within=0.03):
    assert np.nan_to_num(found)[INNER] == pytest.approx(wanted[INNER], abs=within)


def test_a_stage_of_2_m_is_2_m_deep_and_80_m_wide_all_along(tmp_path):
    assert_depths(depths(tmp_path, VALLEY, RIVER, STAGE=2), expected(2))


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_pieces_in_any_order_and_direction_beside_the_channel_give_the_same(tmp_path_factory, seed):
    random = np.random.default_rng(seed)
    cuts = np.sort([-2005, 2005, *random.uniform(-2000, 2000, 60)])
    aside = random.uniform(-25, 25)
    pieces = [
        line(*[(west, aside), (east - gap, aside)][:: random.choice([-1, 1])])
        for west, east, gap in zip(cuts, cuts[1:], random.choice([0, 0, 0, 30], 61))
        if east - gap > west
    ]
    found = depths(tmp_path_factory.mktemp("dem"), VALLEY, *random.permutation(pieces), STAGE=2)
    assert np.abs(np.nan_to_num(found) - expected(2))[:, 20:-20].max() < 0.3


def test_a_bridge_and_a_pit_leave_the_surface_falling(tmp_path):
    heights = np.where(np.abs(EAST) <= 10, np.maximum(VALLEY, 58), VALLEY)
    heights[40, 300] -= 6
    surface = depths(tmp_path, heights, RIVER, STAGE=2) + heights
    assert np.isnan(surface[:, 200]).all()
    along = surface[40][np.isfinite(surface[40])]
    assert (np.diff(along) < 1e-3).all()
    assert np.nanmax(np.abs(surface[40] - VALLEY[40] - 2)) < 0.5


def test_a_levee_holds_until_it_is_topped(tmp_path):
    river = 5 - EAST / 1000
    heights = river + np.select([NORTH == 50, NORTH > 50, NORTH < 0], [3, -1, -NORTH / 20], 0)
    assert np.isnan(depths(tmp_path, heights, RIVER, STAGE=2.9)[:36]).all()
    assert depths(tmp_path, heights, RIVER, STAGE=3.1)[25:35, 50:-50] == pytest.approx(4.1, abs=0.1)


def test_a_tributary_joins_without_a_step_and_high_water_backs_up_it(tmp_path):
    main = 50 - EAST / 200 + np.abs(NORTH) / 20
    heights = np.where(NORTH > 0, np.minimum(main, 50 + NORTH / 100 + np.abs(EAST) / 20), main)
    rivers = (RIVER, 3.0), (line((0, 405), (0, 0)), 0.5)
    options = {"fields": "field=s:double", "STAGE": QgsProperty.fromField("s")}
    surface = depths(tmp_path, heights, *rivers, **options) + heights
    assert max(np.nanmax(np.abs(np.diff(surface, axis=axis))) for axis in (0, 1)) < 0.2
    assert surface[25, 200] == pytest.approx(53, abs=0.1)
    assert surface[3, 200] == pytest.approx(50 + 3.7 + 0.5, abs=0.1)


def test_the_flood_ends_where_the_lines_do(tmp_path):
    found = depths(tmp_path, VALLEY, line((-1000, 0), (1000, 0)), STAGE=2)
    assert np.isfinite(found[40, 102:299]).all()
    assert np.isnan(found[:, np.abs(EAST[0]) > 1050]).all()


def test_a_high_stream_does_not_drown_the_slope_below_it(tmp_path):
    river = 5 - EAST / 1000
    heights = river + np.clip(NORTH - 200, 0, 100) * 0.5 + np.maximum(-NORTH, 0) / 20
    heights[NORTH == 330] -= 4
    found = depths(tmp_path, heights, RIVER, line((-2005, 330), (2005, 330)), STAGE=2)
    assert found[21:41, 20:-20] == pytest.approx(2, abs=0.1)
    assert np.isnan(found[9:19]).all()


def test_a_grid_in_degrees_gives_the_same(tmp_path):
    longitude, latitude = moved(X, Y, vector(point()).crs().authid(), "EPSG:4326")
    rows, columns = np.mgrid[-150:151, -150:151]
    east, north = columns * 11.12 * np.cos(np.radians(latitude)), rows * -11.12
    along, across = (east + north) / 2**0.5, (east - north) / 2**0.5
    dem = write_dem(
        tmp_path, 100 - along / 40 + abs(across) / 20, 1e-4, (longitude, latitude), "EPSG:4326"
    )
    found = cells_of(
        run("flood", INPUT=vector(line((-3000, -3000), (3000, 3000))), DEM=dem, STAGE=2)["OUTPUT"]
    )
    wanted = np.maximum(2 - abs(across) / 20, 0)
    assert np.abs(np.nan_to_num(found) - wanted)[20:-20, 20:-20].max() < 0.25


@given(st.integers(0, 10**6))
def test_no_level_rises_downstream_in_any_network(seed):
    random = np.random.default_rng(seed)
    heights = random.uniform(0, 20, (64, 64))
    lines = [random.uniform(0, 60, (random.integers(2, 5), 2)).round() @ (1, 1j) for _ in range(9)]
    ground = Ground(lambda rows, columns: heights[rows % 64, columns % 64], 30, 1)
    network = river_network(lines, ground, np.zeros(0), lambda: None)
    levels = network.levels_m(random.uniform(0, 5, 9)[network.lines], 0.5)
    for span, joins, _ in network.branches:
        assert (np.diff(levels[span]) >= 0).all()
        assert joins < span.start
        assert joins < 0 or levels[span.start] == levels[joins]


def test_the_first_wetting_gives_every_stage_and_can_stand_in(tmp_path):
    dem = write_dem(tmp_path, VALLEY, CELL)
    first = run("flood", INPUT=vector(RIVER), DEM=dem, STAGE=1, FIRST_WET=TEMPORARY)["FIRST_WET"]
    assert cells_of(first)[30:51, 20:-20] == pytest.approx(
        np.abs(NORTH[30:51, 20:-20]) / 20, abs=0.1
    )
    assert_depths(cells_of(run("flood", HAND=first, STAGE=2)["OUTPUT"]), expected(2))


@pytest.mark.parametrize(("stage", "cells"), [(2, 42_240), (5, 47_826), (10, 57_043)])
def test_a_real_height_above_drainage_needs_no_terrain(stage, cells):
    result = run("flood", HAND=shared("rivers/appling_bend_hand.tif"), STAGE=stage)
    assert np.isfinite(cells_of(result["OUTPUT"])).sum() == pytest.approx(cells, abs=5)


def test_gauges_set_the_surface_between_them_over_time(tmp_path):
    inputs = gauges(tmp_path, 0)
    between = np.interp(EAST, (-1000, 1000), (2, 4))
    assert_depths(depths(tmp_path, VALLEY, RIVER, **inputs), expected(between), 0.06)
    earlier = depths(tmp_path, VALLEY, RIVER, TIME="2024-05-04T12:00:00", **inputs)
    assert_depths(earlier, expected((1 + between) / 2), 0.06)


def test_a_zero_below_the_terrain_is_said_and_the_rise_is_drawn(tmp_path):
    inputs, log = gauges(tmp_path, -5), Log()
    found = depths(tmp_path, VALLEY, RIVER, log=log, **inputs)
    assert_depths(found, expected(np.interp(EAST, (-1000, 1000), (1, 3))), 0.06)
    assert "5.0 m below the terrain's river" in log.warnings[0]
    assert np.isnan(depths(tmp_path, VALLEY, RIVER, log=log, GAUGE_READINGS=2, **inputs)).all()
    assert "set Readings to the rise" in log.warnings[1]


def test_walnut_creek_floods_from_its_two_gauge_files(tmp_path, told):
    for name in ("0208734210", "0208734795"):
        shutil.copy(shared(f"rivers/usgs_{name}_measurements.rdb"), tmp_path)
    use_terrain(shared("rivers/raleigh_ned_30m.tif"))
    streams, sites = (
        QgsProject.instance().addMapLayer(QgsVectorLayer(shared(f"rivers/{name}"), name, "ogr"))
        for name in ("raleigh_streams.gpkg", "raleigh_gauges.csv")
    )
    layer, log = add_effect(streams, "flood", gauges=sites, series_folder=str(tmp_path)), Log()
    found = cells_of(run("flood", log, EFFECT=layer)["OUTPUT"])
    assert any("rise above normal flow" in each for each in log.warnings)
    assert np.isfinite(found).any(axis=0).mean() > 0.95  # Walnut Creek crosses the whole DEM.
    assert np.isnan(found[300:]).all()  # Swift Creek has no gauge.
    assert 0.5 < np.nanmedian(found) < 1.7
    drawing = built(layer)
    assert drawing.passes
    assert not drawing.error
    told.clear()


def depth_in_picture(drawing, x, y):
    found = drawing.probes[0](np.array([X + x, Y + y, 0]))
    return found and float(found[1].split()[1])


def test_the_effect_agrees_with_the_algorithm_at_each_stage(tmp_path):
    use_terrain(write_dem(tmp_path, VALLEY, CELL))
    layer = add_effect(vector(RIVER), "flood", stage_m=2)
    before = built(layer)
    for x in (-1500, 0, 1500):
        assert depth_in_picture(before, x, 20) == pytest.approx(1, abs=0.15)
        assert depth_in_picture(before, x, 50) is None
    layer.set_parameters(stage_m=2.5, rise_m=0.5)
    after = built(layer)
    assert depth_in_picture(after, 0, 50) == pytest.approx(0.5, abs=0.15)
    assert_depths(cells_of(run("flood", EFFECT=layer)["OUTPUT"]), expected(3))


def test_a_level_flood_effect_gives_what_typed_values_do(tmp_path):
    dem, source = use_terrain(write_dem(tmp_path, VALLEY, CELL)), vector(point())
    (tmp_path / "levels.csv").write_text("time,stage_ft\n2024-05-01 00:00,1\n2024-05-02 00:00,10")
    typed = cells_of(run("flood", INPUT=source, DEM=dem, LEVEL=53, REACH=300)["OUTPUT"])
    assert np.isfinite(typed[40, 200:230]).all()
    assert np.isnan(typed[:, 235:]).all()
    for values in (
        {"level_m": 53},
        {"rise_m": 1},
        {"level_m": 53 - 3.048, "series_file": str(tmp_path / "levels.csv")},
    ):
        layer = add_effect(source, "flood", reach_m=300, **values)
        found = cells_of(run("flood", EFFECT=layer)["OUTPUT"])
        assert np.nan_to_num(found) == pytest.approx(np.nan_to_num(typed), abs=1e-3)


def test_a_stage_on_points_is_refused(tmp_path):
    with pytest.raises(QgsProcessingException, match="A stage needs river lines"):
        depths(tmp_path, VALLEY, point(), STAGE=2)
