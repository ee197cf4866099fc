"""What floods and fires reach: the picture, the table, the report and the film."""

import subprocess

import numpy as np
import pytest
from flood_inputs import CELL, RIVER, VALLEY, gauges, line, utc
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.core import QgsProcessingException, QgsProject, QgsProperty
from qgis.PyQt.QtGui import QImage

import effects3d
from effects3d import add_effect
from effects3d.plugin.core.impact import Impact, Patch
from effects3d.plugin.export.storyboard import Storyboard
from support import (
    TEMPORARY,
    Camera,
    X,
    Y,
    built,
    column,
    differs,
    map_picture,
    pixels,
    point,
    run,
    square,
    use_terrain,
    vector,
    write_dem,
)

PROJECT = QgsProject.instance()
HOUSES = (10, 30, 50, 90)  # They are 6 m wide, and stand so far north of the river.


def assets():
    named = [
        (point(X, Y + y), name) for y, name in ((45, "=School <b>"), (15, "Pump"), (90, "Hall"))
    ]
    return {
        "buildings": vector(*(square(3, X + 20, Y + y) for y in HOUSES), name="houses"),
        "roads": vector(line((-30, -200), (-30, 200)), name="roads"),
        "assets": vector(*named, fields="field=NAME:string", name="places"),
    }


@pytest.fixture
def flood(tmp_path):
    """At X, the stage is 1 m, but for a peak of 3 m on 5 May."""
    use_terrain(write_dem(tmp_path, VALLEY, CELL))
    sites = gauges(tmp_path, 0)["GAUGES"]
    return add_effect(vector(RIVER), "flood", gauges=sites, series_folder=str(tmp_path), **assets())


def is_red(pixel):
    return pixel[0] > 150 and pixel[0] > 2 * int(pixel[1])


def test_the_table_counts_area_buildings_and_roads_at_each_time(flood):
    results = run("impact", EFFECT=flood, STEPS=11, REACHED=TEMPORARY)
    table = results["OUTPUT"]
    assert column(table, "time")[8] == utc("2024-05-05T00:00:00")
    assert column(table, "buildings") == [1] * 7 + [2, 3, 2, 1]
    assert column(table, "roads_km")[6:9] == pytest.approx([0.04, 0.08, 0.12], abs=0.011)
    assert column(table, "area_km2")[6:9] == pytest.approx([0.16, 0.32, 0.48], abs=0.021)
    reached = dict(zip(column(results["REACHED"], "name"), column(results["REACHED"], "reached")))
    assert reached["Pump"] == utc("2024-05-01T00:00:00")
    assert reached["=School <b>"] == utc("2024-05-05T00:00:00")
    assert not reached["Hall"]


def test_a_peak_between_two_steps_is_not_missed(flood):
    assert column(run("impact", EFFECT=flood, STEPS=2)["OUTPUT"], "buildings") == [1, 3, 1]


def test_reached_buildings_and_roads_change_colour_in_both_views(tmp_path):
    use_terrain(write_dem(tmp_path, VALLEY, CELL))
    given = assets()
    layer = add_effect(vector(RIVER), "flood", stage_m=2, **given)
    add_effect(given["buildings"], "model", extrusion_m=8)
    camera = Camera((X, Y - 120, 200), (X, Y + 30, 52), (600, 600))
    picture, flat = camera.picture(), map_picture([layer], 100)
    roofs = [picture[camera.pixel(X + 20, Y + y, 57.5 + y / 20)] for y in HOUSES]
    assert list(map(is_red, roofs)) == [True, True, False, False]
    road = [picture[camera.pixel(X - 30, Y + y, 50.75 + y / 20)] for y in (25, 70)]
    assert list(map(is_red, road)) == [True, False]
    assert [is_red(flat[200 - 2 * y, 240]) for y in HOUSES] == [True, True, False, False]


def test_a_fire_reaches_what_lies_within_its_moving_perimeter():
    rows = [(square(20), "2024-05-01T00:00:00"), (square(100), "2024-05-01T08:00:00")]
    perimeters = vector(*rows, fields="field=t:string")
    fire = add_effect(perimeters, "fire", time=QgsProperty.fromField("t"), **assets())
    table = run("impact", EFFECT=fire, STEPS=3)["OUTPUT"]
    assert column(table, "buildings") == [1, 3, 4]
    assert column(table, "area_km2")[::2] == pytest.approx([0.0016, 0.04], rel=0.03)
    assert column(table, "roads_km") == pytest.approx([0, 0.12, 0.2], abs=0.011)


def test_an_effect_with_no_times_has_one_row_and_other_effects_are_refused():
    fire = add_effect(vector(square(40)), "fire", **assets())
    assert column(run("impact", EFFECT=fire)["OUTPUT"], "buildings") == [2]
    with pytest.raises(QgsProcessingException, match="is not a Flood or Fire effect"):
        run("impact", EFFECT=add_effect(vector(point()), "beacon"))


def test_a_fire_of_points_says_that_it_reaches_nothing(told):
    built(add_effect(vector(point()), "fire", **assets()))
    assert "reach nothing" in told.pop()


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12), st.integers(0, 999)), max_size=5))
def test_overlapping_patches_count_once(rows):
    whole, patches = np.zeros((20, 20), bool), []
    for x, y, seed in rows:
        values = np.random.default_rng(seed).random((6, 8))
        patches.append(Patch(np.array([x, y, x + 8, y + 6.0]), values, 0.5, 1.0))
        whole[y : y + 6, x : x + 8] |= values < 0.5
    assert Impact(patches).area_m2 == whole.sum()


def test_the_report_has_the_tables_numbers_and_keeps_names_as_text(flood, tmp_path):
    run("impactreport", EFFECT=flood, STEPS=6, OUTPUT=str(tmp_path / "flood.pdf"))
    command = ["pdftotext", "-layout", tmp_path / "flood.pdf", "-"]
    text = " ".join(subprocess.run(command, capture_output=True, text=True).stdout.split())
    assert "largest on 2024-05-05 00:00 UTC" in text
    assert "=School <b> 2024-05-05 00:00 Hall Not reached" in text
    assert "km² 3 0.1 km" in text
    assert "no hydraulic model" in text
    assert len(PROJECT.layoutManager().layouts()) == 1


EYES = [(X, Y - 300, 300), (X + 300, Y, 300)]


def two_views():
    effects3d.set_storyboard(
        {"eye": EYES[0], "target": (X, Y, 50), "when": "2024-05-04", "caption": "A", "seconds": 2},
        {"eye": EYES[1], "target": (X, Y, 50), "when": "2024-05-05", "seconds": 1},
    )


def test_a_storyboard_swings_the_camera_runs_the_time_and_is_saved(flood, tmp_path):
    two_views()
    assert PROJECT.write(str(tmp_path / "story.qgz"))
    assert PROJECT.read(str(tmp_path / "story.qgz"))
    story = Storyboard(PROJECT, PROJECT.crs())
    halfway = story.at(1)
    assert halfway.eye == pytest.approx((X + 300 * 0.5**0.5, Y - 300 * 0.5**0.5, 300), abs=1e-3)
    assert halfway.time_s == utc("2024-05-04T12:00:00").toSecsSinceEpoch()
    assert (halfway.caption, story.at(2.5).caption, story.length_s) == ("A", "", 3)
    with pytest.raises(ValueError, match="three numbers"):
        effects3d.set_storyboard({"eye": (1, 2), "target": (0, 0, 0)})


def picture_of(tmp_path, eye=EYES[0], **titles):
    camera = {"EYE": ";".join(map(str, eye)), "TARGET": f"{X};{Y};50", "WIDTH": 640, "HEIGHT": 360}
    path = str(tmp_path / "picture.png")
    run("renderimage", OUTPUT=path, **{"START": utc("2024-05-04T00:00:00"), **camera, **titles})
    return pixels(QImage(path))


def test_a_films_frames_are_the_storyboards_views_with_their_captions(flood, tmp_path):
    with pytest.raises(QgsProcessingException, match="storyboard is empty"):
        run("rendervideo", CAMERA=5, OUTPUT=str(tmp_path / "film.png"))
    two_views()
    run("rendervideo", CAMERA=5, FPS=1, WIDTH=640, HEIGHT=360, OUTPUT=str(tmp_path / "film.png"))
    first, _, last = (pixels(QImage(str(each))) for each in sorted(tmp_path.glob("film_*.png")))
    assert differs(first, picture_of(tmp_path, CAPTION="A"), 12).mean() < 0.002
    at_peak = picture_of(tmp_path, EYES[1], START=utc("2024-05-05T00:00:00"), TIME=2)
    assert differs(last, at_peak, 12).mean() < 0.01


def test_each_title_is_drawn_in_its_place(flood, tmp_path):
    flood.source_layer().serverProperties().setAttribution("Rivers: a survey")
    plain = picture_of(tmp_path)

    def middle(**titles):
        rows, columns = np.nonzero(differs(plain, picture_of(tmp_path, **titles), 12))
        return columns.mean() / 640, rows.mean() / 360

    assert middle(TOTALS=True) == pytest.approx((0.12, 0.1), abs=0.08)
    assert middle(GAUGE=True) == pytest.approx((0.16, 0.86), abs=0.06)
    assert middle(NORTH=True) == pytest.approx((0.95, 0.9), abs=0.04)
    assert middle(CREDITS=True) == pytest.approx((0.92, 0.95), abs=0.05)
    place = vector((point(X + 100, Y + 60), "Mill"), fields="field=name:string")
    row, across = Camera(EYES[0], (X, Y, 50), (640, 360)).pixel(X + 100, Y + 60, 50.5)
    assert middle(LABELS=place) == pytest.approx((across / 640, (row - 19) / 360), abs=0.015)


def test_the_north_arrow_turns_with_the_camera(flood, tmp_path):
    facing_north, facing_west = (
        picture_of(tmp_path, eye, NORTH=True)[307:347, 587:627] for eye in EYES
    )
    marks = [each[..., :3].min(axis=2) > 230 for each in (facing_north, facing_west)]
    assert (np.rot90(marks[0], -1) != marks[1]).sum() < 0.4 * marks[0].sum()
