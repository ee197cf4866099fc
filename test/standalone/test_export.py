"""Pictures, films and printed pages."""

import gc
import os

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsProject, QgsProperty
from qgis.PyQt.QtGui import QImage

import effects3d
from effects3d.plugin.views.offscreen import OffscreenScene
from support import (
    FLOODLIGHT,
    VIEW,
    Log,
    X,
    Y,
    bluish,
    command_line,
    differs,
    film_frames,
    pixels,
    point,
    reddened,
    run,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

LOOK = {
    "EYE": "; ".join(map(str, VIEW.eye)),
    "TARGET": "; ".join(map(str, VIEW.target)),
    "WIDTH": 160,
    "HEIGHT": 120,
}


@pytest.fixture
def radar(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 40))
    return effects3d.add_effect(vector(point(X + 500)), "radar", range_m=300, **FLOODLIGHT)


def picture(path, **inputs):
    run("renderimage", OUTPUT=str(path), **{**LOOK, **inputs})
    return pixels(QImage(str(path)))


def film(path, log=None, **inputs):
    inputs = {**LOOK, "DURATION": 1, "FPS": 4, "OUTPUT": str(path), **inputs}
    return run("rendervideo", log, **inputs)


def middle(mask):
    return np.argwhere(mask).mean(axis=0)


def test_a_picture_is_what_python_renders(radar, tmp_path):
    expected = pixels(effects3d.render(VIEW.eye, VIEW.target, (160, 120), 1.5))
    assert reddened(expected).any()
    assert not differs(picture(tmp_path / "plain.png", TIME=1.5), expected).any()
    smooth = picture(tmp_path / "smooth.png", TIME=1.5, SUPERSAMPLING=2)
    assert span(reddened(smooth)) == pytest.approx(span(reddened(expected)), abs=1)
    assert differs(smooth, expected).any()


def test_titles_go_in_their_corners(radar, tmp_path):
    size = {"WIDTH": 640, "HEIGHT": 480}
    plain = picture(tmp_path / "a.png", **size)
    for title, corner in (
        ({"CLOCK": True}, (0, 0)),
        ({"LEGEND": True}, (0, 2)),
        ({"CAPTION": "<b>$(x) 'y'"}, (2, 1)),
    ):
        changed = differs(picture(tmp_path / "a.png", **size, **title), plain)
        assert tuple(middle(changed) // (160, 214)) == corner


@pytest.mark.parametrize("suffix", ["mp4", "webm", "gif", "avi"])
def test_an_orbit_in_each_format(radar, tmp_path, suffix):
    path = tmp_path / f"-an 'orbit' 100%.{suffix}"
    film(path, CAMERA=2)
    frames = film_frames(path, (160, 120))
    # Clockwise from the south: the site is on the right, ahead, on the left and then near.
    places = np.array([middle(f[..., 0] - f[..., 1] > 12) for f in frames]) - (60, 80)
    sides = np.sign(places) * (np.abs(places) > 8)
    assert sides.tolist() == [[0, 1], [-1, 0], [0, -1], [1, 0]]


def test_a_film_as_numbered_pictures(radar, tmp_path):
    film(tmp_path / "out" / "film.png", TIME=1)
    paths = sorted((tmp_path / "out").iterdir())
    assert [path.name for path in paths] == [f"film_0000{n}.png" for n in (1, 2, 3, 4)]
    assert not differs(pixels(QImage(str(paths[2]))), picture(tmp_path / "a.png", TIME=1.5)).any()


def test_map_time_runs_through_a_film(radar, tmp_path):
    radar.set_parameters(range_m=QgsProperty.fromExpression("100 * (1 + hour(@map_start_time))"))
    film(tmp_path / "film.png", START="2026-06-01T00:00:00", END="2026-06-01T03:00:00", HEIGHT=240)
    frames = [pixels(QImage(str(path))) for path in sorted(tmp_path.glob("film*"))]
    heights = [np.ptp(span(reddened(frame))[:2]) for frame in frames]
    assert np.diff(heights) == pytest.approx([19] * 3, abs=3)


def test_a_film_keeps_no_frames(radar, tmp_path):
    held, log = [], Log()

    def count(_):
        studios = (each for each in gc.get_objects() if type(each) is OffscreenScene)
        held.append(sum(len(each._capture.children()) for each in studios))

    log.progressChanged.connect(count)
    film(tmp_path / "film.mp4", log)
    assert len(held) >= 4
    assert max(held) <= 1


def test_flying_along_a_line(radar, tmp_path):
    effects3d.add_effect(vector(square(100, X, Y + 800)), "water", level_m=2, color="#0040ff")
    line = vector(f"LineString({X} {Y - 1000}, {X} {Y})")
    film(tmp_path / "film.mp4", CAMERA=3, LINE=line, LINE_HEIGHT=400, LINE_TILT=30)
    first, *_, last = (middle(bluish(f)) for f in film_frames(tmp_path / "film.mp4", (160, 120)))
    focal = 60 / np.tan(np.radians(22.5))
    rows = [60 + focal * np.tan(np.arctan(400 / far) - np.radians(30)) for far in (1800, 800)]
    assert [*first, *last] == pytest.approx([rows[0], 80, rows[1], 80], abs=2.5)


@pytest.mark.parametrize("name", ["film.mp4", "film.avi", "film.png"])
def test_a_cancelled_film_leaves_the_old_one(radar, tmp_path, name):
    old = tmp_path / "out" / name.replace(".png", "_00001.png")
    old.parent.mkdir()
    old.write_bytes(b"old")
    log = Log()
    log.progressChanged.connect(lambda percent: percent > 40 and log.cancel())
    with pytest.raises(QgsProcessingException, match="canceled"):
        film(old.with_name(name), log)
    assert 40 < log.progress() < 100
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_failed_film_leaves_the_old_one(radar, tmp_path, monkeypatch):
    """This ffmpeg passes its trial, and then fails in the folder of drafts."""
    (tmp_path / "ffmpeg").write_text(
        '#!/bin/sh\ncase "$PWD" in */.effects3d-*) echo "disk full" >&2; exit 1; esac\n'
        "cat > /dev/null\n"
    )
    (tmp_path / "ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "film.mp4").write_bytes(b"old")
    with pytest.raises(QgsProcessingException, match="ffmpeg failed: disk full"):
        film(tmp_path / "film.mp4")
    assert (tmp_path / "film.mp4").read_bytes() == b"old"


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"VIEW": "Nowhere"}, "no 3D view “Nowhere”"),
        ({"EYE": "1; 2"}, "EYE: give three"),
        ({"CAMERA": 1}, "VIEW: name"),
        ({"CAMERA": 3}, "LINE"),
        ({"START": "2026-06-02T00:00:00", "END": "2026-06-01T00:00:00"}, "END lies before"),
        ({"WIDTH": 4000, "SUPERSAMPLING": 2}, "8192"),
        ({"DURATION": 80_000}, "99,999 frames"),
    ],
)
def test_bad_input_is_named(radar, tmp_path, inputs, cause):
    with pytest.raises(QgsProcessingException, match=cause):
        film(tmp_path / "film.mp4", **inputs)


def test_qgis_process_films_a_project(radar, tmp_path):
    source = tmp_path / "site.geojson"
    source.write_text(
        '{"type": "Point", "coordinates": [500500, 5000000],'
        '"crs": {"type": "name", "properties": {"name": "EPSG:32633"}}}'
    )
    radar.source_layer().setDataSource(str(source), "site", "ogr")
    QgsProject.instance().write(str(tmp_path / "project.qgz"))
    inputs = {**LOOK, "DURATION": 1, "FPS": 2, "OUTPUT": tmp_path / "film.mp4"}
    project = f"--project_path={tmp_path / 'project.qgz'}"
    arguments = (f"{name}={value}" for name, value in inputs.items())
    command_line(tmp_path)("run", "effects3d:rendervideo", project, "--", *arguments)
    frames = film_frames(tmp_path / "film.mp4", (160, 120))
    assert [(f[..., 0] - f[..., 1] > 12).sum() > 200 for f in frames] == [True, True]
