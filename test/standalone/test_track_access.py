"""When routes and tracks are seen, and by which sensors."""

import math

import numpy as np
import pytest
from qgis.core import NULL, QgsProcessingException

from effects3d import add_effect
from support import (
    TEMPORARY,
    UTM_SCALE,
    Log,
    X,
    Y,
    add_building,
    box,
    cells_of,
    column,
    hills,
    moved,
    point,
    run,
    use_terrain,
    vector,
    write_dem,
)

T0 = 1_700_000_000
NAMED = "field=name:string"


def route(*offsets):
    vertices = ", ".join(" ".join(map(str, (X + x, Y + y, *z))) for x, y, *z in offsets)
    return vector(f"LineString{'Z' * (len(offsets[0]) > 2)}({vertices})")


def access(log=None, **inputs):
    result = run("trackaccess", log, SUMMARY=TEMPORARY, **inputs)
    return result["OUTPUT"], list(result["SUMMARY"].getFeatures())


@pytest.fixture
def plain(tmp_path):
    """Three radars of 1 km in a row. The first two overlap by 500 m, and then come 800 m."""
    places = {"A": -2000, "B": -500, "C": 2300}
    sites = vector(*((point(X + x), name) for name, x in places.items()), fields=NAMED)
    return {"INPUT": sites, "DEM": write_dem(tmp_path, np.zeros((200, 800)), 10), "RANGE": 1000}


def test_a_route_is_cut_where_the_sensors_change(plain):
    lines, (row,) = access(TRACKS=route((-3400, 0), (3500, 0)), SPEED=20, **plain)
    assert column(lines, "sensors") == ["", "A", "A; B", "B", "", "C", ""]
    lengths_m = [400, 1500, 500, 1500, 800, 2000, 200]
    assert column(lines, "length_m") == pytest.approx(lengths_m, abs=12)
    assert [each.geometry().length() for each in lines.getFeatures()] == pytest.approx(
        np.array(column(lines, "length_m")) * UTM_SCALE, abs=0.1
    )
    assert (row["first_by"], row["sensors"], row["first_seen"]) == ("A", "A; B; C", NULL)
    assert (row["first_s"], row["gap_s"]) == pytest.approx((20, 40), abs=0.6)
    assert row["seen_pct"] == pytest.approx(100 * 5500 / 6900, abs=0.3)


def test_timed_fixes_in_degrees_give_dates_and_nothing_across_a_gap(plain):
    times_s = [*range(0, 100, 5), *range(9000, 9050, 5)]
    xs = [-3400 + 20 * t if t < 100 else 2000 + t - 9000 for t in times_s]
    places = [moved(X + x, Y, plain["INPUT"].crs().authid(), "EPSG:4326") for x in xs]
    rows = [(f"Point({x} {y})", "ship", T0 + t) for (x, y), t in zip(places, times_s)]
    fixes = vector(*rows[::-1], in_crs="EPSG:4326", fields="field=mmsi:string&field=time:double")
    lines, (row,) = access(Log(), TRACKS=fixes, **plain)
    assert column(lines, "sensors") == ["", "A", "C"]
    assert row["track"] == "ship"
    assert row["first_seen"].toSecsSinceEpoch() == pytest.approx(T0 + 20, abs=1)
    assert row["duration_s"] == pytest.approx(95 + 45)


def test_an_aircraft_rises_over_the_radio_horizon_where_the_formula_says(tmp_path):
    dem = write_dem(tmp_path, np.zeros((40, 1400)), 100)
    flight = route((65_000, 0, 100), (1000, 0, 100))
    _, (row,) = access(INPUT=vector(point()), DEM=dem, RANGE=69_000, MAST=10, TRACKS=flight)
    horizon_m = sum(math.sqrt(2 * 4 / 3 * 6_371_000 * height) for height in (10, 100))
    assert 65_000 / UTM_SCALE - row["first_m"] == pytest.approx(horizon_m, abs=150)


def test_it_agrees_with_the_coverage_raster_and_with_the_effect(tmp_path):
    dem = use_terrain(write_dem(tmp_path, hills(101), 30))
    sites, across = vector(point(X + 10, Y + 20)), route((-1515, 600), (1515, 600))
    lowest_m = cells_of(run("radarcoverage", INPUT=sites, DEM=dem)["OUTPUT"])[30]
    effect = add_effect(sites, "radar", target_m=15)
    lines, (row,) = access(EFFECT=effect, TRACKS=across)
    assert 10 < row["seen_pct"] < 90
    assert row["seen_pct"] == pytest.approx(100 * np.mean(lowest_m <= 15), abs=1)
    typed, _ = access(INPUT=sites, DEM=dem, TARGET=15, TRACKS=across)
    assert column(typed, "length_m") == column(lines, "length_m")


def test_ground_that_is_not_known_is_neither_seen_nor_a_gap(plain):
    log, beyond = Log(), route((2300, 0), (2300, 3000))
    lines, (row,) = access(log, TRACKS=beyond, **{**plain, "RANGE": 2000})
    assert column(lines, "state") == ["seen", "unknown", "hidden"]
    assert (row["unknown_pct"], row["gap_m"] / 30) == pytest.approx((33.3, 33.3), abs=0.5)
    assert "no heights" in log.warnings[0]


def test_cameras_lose_a_walker_behind_a_house():
    house = add_building(box(X - 1, Y + 10, X + 1, Y + 12), 9)
    cameras = add_effect(vector((point(), "gate"), fields=NAMED), "camera", buildings=house)
    lines, (row,) = access(EFFECT=cameras, TRACKS=route((-10, 30), (10, 30)), SPEED=1.5)
    assert column(lines, "sensors") == ["gate", "", "gate"]
    assert (row["gap_m"], row["gap_s"]) == pytest.approx((6, 4), abs=0.55)


def test_a_track_effect_is_read_as_it_is_drawn(plain):
    tracks = add_effect(route((-3400, 0), (3500, 0)), "track", speed_m_s=40)
    _, (row,) = access(TRACK_EFFECT=tracks, **plain)
    assert row["gap_s"] == pytest.approx(20, abs=0.3)


def test_missing_tracks_are_named(plain):
    with pytest.raises(QgsProcessingException, match="TRACKS, or a track effect"):
        access(**plain)
    with pytest.raises(QgsProcessingException, match="no track with two usable positions"):
        access(Log(), TRACKS=vector(kind="LineString"), **plain)
