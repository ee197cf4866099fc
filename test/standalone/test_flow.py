"""Flows move at their true speed and in their direction, and arcs follow great circles."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import Geod
from qgis.core import QgsProject, QgsProperty, QgsVectorLayer

from effects3d import add_effect
from effects3d.plugin.effects.flow.directions import DIRECTION
from effects3d.plugin.geo.polylines import distances_to_segments, simplifying_errors
from effects3d.plugin.layers.legend import legend_rows
from effects3d.plugin.render.viewpoint import View
from effects3d.plugin.views.picking import Picker, Ray
from support import (
    Camera,
    X,
    Y,
    add_building,
    box,
    built,
    crs,
    differs,
    hills,
    map_picture,
    moved,
    shared,
    square,
    use_terrain,
    vector,
    write_dem,
)

ROAD = f"LineString({X - 400} {Y}, {X + 400} {Y})"
ABOVE = Camera.above(500, size=(400, 100))
DASHES = {"style": "dashes", "color": "#ff0000", "line_pct": 0, "width_px": 12}
GREY = np.full(3, 128)


def red(picture):
    return picture[..., 0] - picture[..., 2] > 90


def shift_px(first, second, period):
    """How far a pattern of this period has moved to the right."""
    wave = np.exp(2j * np.pi * np.arange(len(first)) / period)
    turn = ((second - second.mean()) @ wave) / ((first - first.mean()) @ wave)
    return np.angle(turn) / (2 * np.pi) * period


def lines_of(layer):
    return built(layer).pointer_lines[0].lines


@pytest.mark.parametrize(("name", "scale"), [("EPSG:32633", 1), ("EPSG:3857", 1.417)])
def test_marks_run_at_their_true_speed_in_any_crs(name, scale):
    QgsProject.instance().setCrs(crs(name))
    add_effect(vector(ROAD), "flow", speed_m_s=10, spacing_m=80, **DASHES)
    camera = Camera.above(500 * scale, *moved(X, Y, "EPSG:32633", name), size=(400, 100))
    pixel_m = 2 * 500 * np.tan(np.radians(22.5)) / 100
    first, second = (red(camera.picture(t))[50, 110:290] * 1.0 for t in (0, 2))
    assert shift_px(first, second, 80 / pixel_m) * pixel_m == pytest.approx(20, abs=2)


def test_a_two_way_road_has_a_lane_each_way_and_a_reversed_one_runs_backward():
    rows = [
        (f"LineString({X - 400} {y}, {X + 400} {y})", way)
        for y, way in ((Y, None), (Y + 120, "-1"))
    ]
    add_effect(
        vector(*rows, fields="field=oneway:string"), "flow", speed_m_s=10, spacing_m=80, **DASHES
    )
    first, second = (red(ABOVE.picture(t))[:, 110:290] * 1.0 for t in (0, 2))
    shifts = {row: shift_px(first[row], second[row], 80 / 4.14) for row in (53, 46, 21)}
    assert shifts[53] > 3
    assert shifts[46] < -3
    assert shifts[21] < -3


@pytest.mark.parametrize(
    ("keyword", "values"),
    [
        ("forward", ["yes", "Yes ", "true", True, 1, 1.0, "F"]),
        ("backward", ["-1", -1, "reverse", "T"]),
        ("both", ["no", False, 0, "B", "reversible", "alternating"]),
    ],
)
def test_oneway_is_read_in_all_its_spellings(keyword, values):
    assert {DIRECTION.from_field(value) for value in values} == {keyword}


def test_motorways_and_roundabouts_are_one_way_and_a_strange_value_is_reported(told):
    rows = [
        ("motorway", None),
        ("primary", '"junction"=>"roundabout"'),
        ("motorway", '"oneway"=>"no"'),
        ("primary", '"lanes"=>"2","oneway"=>"-1"'),
        ("primary", None),
        ("primary", '"oneway"=>"maybe"'),
    ]
    fields = "field=highway:string&field=other_tags:string"
    parts = built(add_effect(vector(*((ROAD, *row) for row in rows), fields=fields), "flow")).parts
    assert parts["direction"].tolist() == ["forward", "forward", "both", "backward", "both", "auto"]
    assert "maybe" in told.pop()


@pytest.mark.parametrize("distance", [30, 300_000])
def test_untouched_flows_move_from_near_and_far(distance):
    add_effect(vector(f"LineString({X - distance} {Y}, {X + distance} {Y})"), "flow")
    camera = Camera.above(distance, size=(200, 200))
    assert differs(camera.picture(0), camera.picture(0.5), by=30).sum() > 100


def test_a_line_follows_the_hills_and_shows_along_its_whole_length(tmp_path):
    use_terrain(write_dem(tmp_path, hills(100), 30))
    layer = add_effect(vector(f"LineString({X - 1200} {Y}, {X + 1200} {Y})"), "flow", **DASHES)
    layer.set_parameters(line_pct=100, width_px=4)
    points = lines_of(layer).points
    assert np.ptp(points[:, 2]) > 100
    camera = Camera((X, Y - 900, 4000), (X, Y, 300), (400, 200))
    shown = red(camera.picture())
    assert all(shown[camera.pixel(*point)] for point in points[1:-1])


def test_a_line_lies_at_its_z_and_a_building_hides_one_on_the_ground():
    add_building(box(X - 50, Y - 40, X + 50, Y - 10), 60)
    high = f"LineStringZ({X - 400} {Y} 100, {X + 400} {Y} 100)"
    low = f"LineStringZ({X - 400} {Y} 0, {X + 400} {Y} 0)"
    layer = add_effect(vector(high, low), "flow", **{**DASHES, "line_pct": 100})
    camera = Camera((X, Y - 400, 200), (X, Y, 30), (300, 200))
    shown = red(camera.picture())
    assert shown[camera.pixel(X, Y, 100)]
    assert shown[camera.pixel(X + 150, Y, 0)]
    assert not shown[camera.pixel(X, Y, 0)]
    layer.set_parameters(hidden_pct=100)
    assert red(camera.picture())[camera.pixel(X, Y, 0)]


def test_widths_are_true_metres_and_follow_the_volume():
    rows = [(f"LineString({X - 90} {Y + y}, {X + 90} {Y + y})", n) for y, n in ((40, 8), (-40, 2))]
    source = vector(*rows, fields="field=n:int")
    layer = add_effect(source, "flow", width_m=40, volume=QgsProperty.fromField("n"), line_pct=100)
    drawn = red(map_picture([layer], 100, size=200))[:, 100]
    assert (drawn[:100].sum(), drawn[100:].sum()) == pytest.approx((40, 10), abs=2)


def test_an_arc_follows_the_geodesic_and_is_cut_at_the_antimeridian():
    tokyo, san_francisco = (139.8, 35.5), (-122.4, 37.6)
    source = vector("LineString({} {}, {} {})".format(*tokyo, *san_francisco), in_crs="EPSG:4326")
    lines = lines_of(add_effect(source, "flow", shape="arc"))
    lon, lat, height_m = lines.points.T
    assert sorted(lon[lines.is_last]) == pytest.approx([-122.4, 180], abs=1e-3)
    assert sorted(lon[lines.is_first]) == pytest.approx([-180, 139.8], abs=1e-3)
    geod = Geod(ellps="WGS84")
    whole_m = geod.inv(*tokyo, *san_francisco)[2]
    legs_m = [geod.inv(lon, lat, 0 * lon + x, 0 * lat + y)[2] for x, y in (tokyo, san_francisco)]
    assert sum(legs_m) == pytest.approx(whole_m, abs=5)
    assert height_m.max() == pytest.approx(0.18 * whole_m, rel=0.01)


def places_and_trips(*trips):
    sites = (("A", -80, 0), ("007", 80, 0), ("twice", 0, 50), ("twice", 0, -50))
    rows = [(square(5, X + x, Y + y), code) for code, x, y in sites]
    places = QgsProject.instance().addMapLayer(
        vector(*rows, fields="field=code:string", name="zones")
    )
    fields = "field=from:string&field=to:string&field=trips:string"
    return places, vector(*(("", *trip) for trip in trips), kind="None", fields=fields)


def test_a_table_finds_its_places_and_reports_the_rows_that_it_cannot_draw(told):
    trips = [
        (" a", "7", "9"),
        ("A", "XYZ", "1"),
        ("A", "twice", "1"),
        ("A", "A", "1"),
        ("7", "A", ""),
    ]
    places, table = places_and_trips(*trips, ("7", "A", "12"))
    layer = add_effect(table, "flow")
    assert built(layer).pointer_lines[0].ids.tolist() == [1, 6]
    for text in ("no place of this name. Feature ids: 2 (XYZ)", "3 (twice)", "4 (A)", "no volume"):
        assert text in told.pop(0)
    assert layer.crs() == places.crs()
    assert layer.extent().contains(places.extent())
    assert legend_rows(layer)[0][1] == "trips: 12"
    assert differs(map_picture([layer], 100, size=100), GREY)[45:55, 50].any()


def test_a_table_without_places_or_fields_says_what_to_choose(told):
    places, table = places_and_trips(("A", "7", "1"))
    assert "Choose a layer under Places" in built(add_effect(table, "flow", places=None)).error
    other = vector(("", "A", "7"), kind="None", fields="field=p:string&field=q:string")
    layer = add_effect(other, "flow", places=places)
    assert "Origin field: choose a field" in built(layer).error
    layer.set_parameters(origin_field="p", destination_field="q")
    assert built(layer).passes
    told.clear()


def test_the_pointer_finds_an_arc_in_the_air():
    layer = add_effect(places_and_trips(("A", "7", "9"))[1], "flow")
    drawing = built(layer)
    picker = Picker(layer, drawing, drawing.parts, drawing.places)
    axes, north = (
        np.array([(1.0, 0, 0), (0, 0, 1), (0, 1, 0)]),
        Ray(np.zeros(3), np.array([0, 1.0, 0])),
    )
    hits = [
        picker.point_near(
            View(np.array([X, Y - 200, z]), axes, np.ones(2) / 2, 500, True), north, np.inf
        )
        for z in (0.18 * 160, 5)
    ]
    assert hits[0].value == "A → 7; 9"
    assert hits[1] is None


def test_all_flights_of_a_year_join_their_airports():
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    airports, flights = (
        QgsVectorLayer(shared(f"tracks/{name}.csv"))
        for name in ("us_airports", "us_flights_2008_od")
    )
    parts = built(add_effect(flights, "flow", places=airports)).parts
    assert (len(parts), parts["volume"].sum()) == (5366, 7_009_728)


def test_a_far_view_draws_fewer_segments_and_none_behind_it():
    wiggle = ", ".join(f"{X + x} {Y + np.sin(x / 3)}" for x in range(3000))
    choose = built(add_effect(vector(f"LineString({wiggle})"), "flow")).passes[0].instances

    def batches(height, forward):
        axes = np.array([(1.0, 0, 0), (0, 1, 0), (0, 0, forward)])
        return len(choose(View(np.array([X + 1500, Y, height]), axes, np.ones(2), 2000, True)).rows)

    assert batches(1500, -1) > 3 * batches(100_000, -1) > batches(100_000, 1) == 0


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 80), st.floats(0.01, 5))
def test_a_simplified_line_stays_within_its_tolerance(seed, count, tolerance):
    points = np.random.default_rng(seed).normal(size=(count, 3)).round().cumsum(axis=0)
    pinned = np.isin(np.arange(count), (0, count - 1))
    kept = np.flatnonzero(simplifying_errors(points, pinned, 0.001) > tolerance)
    after = np.searchsorted(kept, np.arange(count)).clip(1)
    misses = distances_to_segments(points, points[kept[after - 1]], points[kept[after]])
    assert misses.max() <= tolerance + 1e-9
