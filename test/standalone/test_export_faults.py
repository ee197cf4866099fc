"""An export has the size asked for and every visible effect, or it fails. It never hangs."""

import json
import os
import subprocess
import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from qgis._3d import Qgs3DMapSettings, QgsLayoutItem3DMap
from qgis.core import (
    QgsLayoutExporter,
    QgsLayoutItemMap,
    QgsPrintLayout,
    QgsProcessingException,
    QgsProject,
    QgsProperty,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QRectF, QTimer
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtWidgets import QGraphicsView

import effects3d
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.effects.shader import trust
from effects3d.plugin.layers.build import Build
from effects3d.plugin.layers.notices import NOTICE_COLOR
from effects3d.plugin.layers.reader import FeatureReader
from effects3d.plugin.layers.tasks import BackgroundBuilds
from effects3d.plugin.messages import EffectError
from effects3d.plugin.views.capture import wait_until
from effects3d.plugin.views.setup import apply_scene, camera_pose, project_scene
from support import (
    FLOODLIGHT,
    VIEW,
    Log,
    X,
    Y,
    built,
    map_picture,
    pixels,
    point,
    reddened,
    run,
    square,
    use_terrain,
    vector,
    write_dem,
)

pytestmark = pytest.mark.usefixtures("watchdog")

LOOK = {
    "EYE": "; ".join(map(str, VIEW.eye)),
    "TARGET": "; ".join(map(str, VIEW.target)),
    "WIDTH": 64,
    "HEIGHT": 48,
}
AREA = QgsRectangle(X - 1000, Y - 1000, X + 1000, Y + 1000)
GOOD_CODE = trust.EXAMPLES[next(iter(trust.EXAMPLES))]


@pytest.fixture
def radar():
    return effects3d.add_effect(vector(point()), "radar", range_m=300, **FLOODLIGHT)


def export(algorithm, path, log=None, **inputs):
    film = {"DURATION": 1, "FPS": 2} if algorithm == "rendervideo" else {}
    run(algorithm, log, **{**LOOK, **film, "OUTPUT": str(path), **inputs})


def rendered(size=(64, 48)):
    return effects3d.render(VIEW.eye, VIEW.target, size)


def page_with(kind):
    """Returns a layout with a "2D" or a "3D" map of 100 by 100 mm."""
    project = QgsProject.instance()
    layout = QgsPrintLayout(project)
    layout.initializeDefaults()
    project.layoutManager().addLayout(layout)
    item = QgsLayoutItemMap(layout) if kind == "2D" else QgsLayoutItem3DMap(layout)
    item.attemptSetSceneRect(QRectF(0, 0, 100, 100))
    layout.addLayoutItem(item)
    if kind == "2D":
        item.zoomToExtent(AREA)
    else:
        settings, scene = Qgs3DMapSettings(), project_scene(project, project.crs(), AREA)
        apply_scene(settings, scene.documentElement(), project)
        item.setCameraPose(camera_pose(settings, VIEW.eye, VIEW.target))
        item.setMapSettings(settings)
    return layout


def printed(kind):
    return pixels(QgsLayoutExporter(page_with(kind)).renderPageToImage(0, dpi=60))


# Sizes


@pytest.mark.parametrize("size", [(1366, 768), (1, 1), (17, 2731), (683, 385), (8191, 3)])
def test_python_renders_the_size_asked_for(size):
    vector(point())
    image = rendered(size)
    assert (image.width(), image.height()) == size


@pytest.mark.parametrize(
    ("size", "supersampling"), [((1366, 768), 0), ((683, 17), 1), ((341, 97), 2)]
)
def test_a_picture_has_the_size_asked_for(tmp_path, size, supersampling):
    QgsProject.instance().addMapLayer(vector(point()))
    path = tmp_path / "picture.png"
    export("renderimage", path, WIDTH=size[0], HEIGHT=size[1], SUPERSAMPLING=supersampling)
    image = QImage(str(path))
    assert (image.width(), image.height()) == size


@pytest.mark.parametrize(
    ("suffix", "size", "warns"),
    [
        ("mp4", (1366, 48), False),
        ("mp4", (101, 75), True),
        ("webm", (101, 75), False),
        ("gif", (101, 75), False),
    ],
)
def test_a_film_has_the_size_asked_for(tmp_path, suffix, size, warns):
    QgsProject.instance().addMapLayer(vector(point()))
    path, log = tmp_path / f"film.{suffix}", Log()
    export("rendervideo", path, log, WIDTH=size[0], HEIGHT=size[1])
    command = ["ffprobe", "-v", "error", "-show_streams", "-count_frames", "-of", "json", path]
    (stream,) = json.loads(subprocess.check_output(command))["streams"]
    assert (stream["width"], stream["height"], stream["nb_read_frames"]) == (*size, "2")
    assert ["odd width or height" in warning for warning in log.warnings] == [True] * warns


def test_numbered_pictures_replace_all_of_a_longer_film(radar, tmp_path):
    others = ["film.png", "film_20240.png", "other_00003.png"]
    for name in (*others, *(f"film_0000{number}.png" for number in range(1, 6))):
        (tmp_path / name).write_bytes(b"old")
    export("rendervideo", tmp_path / "film.png")
    is_old = {path.name: path.read_bytes() == b"old" for path in tmp_path.iterdir()}
    new = {"film_00001.png": False, "film_00002.png": False}
    assert is_old == {**dict.fromkeys(others, True), **new}


# Missing effects


def untrusted_shader(folder, monkeypatch):
    layer = effects3d.add_effect(vector(square(200)), "shader", code=GOOD_CODE + "// Theirs")
    monkeypatch.setattr(trust, "_this_session", set())
    return layer, "until you agree"


def broken_shader(folder, monkeypatch):
    """A live view would go on drawing the code that last compiled."""
    layer = effects3d.add_effect(vector(square(200)), "shader", code=GOOD_CODE)
    assert built(layer).passes
    layer.set_parameters(code=GOOD_CODE + "\noops")
    return layer, "error in line"


def missing_model(folder, monkeypatch):
    return effects3d.add_effect(vector(point()), "model", file=folder / "gone.glb"), "gone.glb"


def missing_texture(folder, monkeypatch):
    layer = effects3d.add_effect(vector(point()), "particles", picture=folder / "gone.png")
    return layer, "gone.png"


def missing_source(folder, monkeypatch):
    layer = effects3d.add_effect(vector(point()), "radar")
    QgsProject.instance().removeMapLayer(layer.source_layer())
    return layer, "source layer is missing"


def missing_buildings(folder, monkeypatch):
    buildings = vector(square(10, X + 50))
    layer = effects3d.add_effect(vector(point()), "radar", range_m=200, buildings=buildings)
    QgsProject.instance().removeMapLayer(buildings)
    return layer, "is missing"


@pytest.mark.parametrize(
    "broken",
    [
        untrusted_shader,
        broken_shader,
        missing_model,
        missing_texture,
        missing_source,
        missing_buildings,
    ],
)
def test_an_export_names_a_missing_effect_and_keeps_the_old_file(
    broken, tmp_path, monkeypatch, told
):
    layer, cause = broken(tmp_path, monkeypatch)
    layer.setName("Broken")
    with pytest.raises(EffectError, match=f"“Broken”.*{cause}"):
        rendered()
    for algorithm, name in (("renderimage", "old.png"), ("rendervideo", "old.mp4")):
        (tmp_path / name).write_bytes(b"old")
        with pytest.raises(QgsProcessingException, match=f"“Broken”.*{cause}"):
            export(algorithm, tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"] * 2
    told.clear()


def test_an_effect_that_is_not_shown_fails_no_export(radar, tmp_path, monkeypatch):
    hidden, clear = (missing_texture(tmp_path, monkeypatch)[0] for _ in range(2))
    QgsProject.instance().layerTreeRoot().findLayer(hidden).setItemVisibilityChecked(False)
    clear.setOpacity(0)
    assert reddened(pixels(rendered())).any()


def test_a_feature_that_is_left_out_is_named_in_the_exports_log(tmp_path, told):
    effects3d.add_effect(vector(point(), ""), "radar", range_m=300, name="Sites")
    log = Log()
    export("rendervideo", tmp_path / "film.png", log)
    (warning,) = log.warnings
    assert warning.startswith("Sites: Left out")
    told.clear()


@pytest.mark.parametrize("kind", ["2D", "3D"])
def test_a_layout_names_a_missing_effect_on_its_page(kind, tmp_path, monkeypatch, told):
    def notice_pixels():
        return (printed(kind) == NOTICE_COLOR.getRgb()[:3]).all(axis=-1).sum()

    layer, cause = missing_texture(tmp_path, monkeypatch)
    assert notice_pixels() > 1000
    assert "is missing from the picture" in told[-1]
    assert cause in told[-1]
    told.clear()
    QgsProject.instance().layoutManager().clear()
    layer.set_parameters(picture="")
    assert notice_pixels() == 0


# Waiting


@pytest.fixture
def sites(tmp_path):
    """Returns radars whose builds need the main thread for each site."""
    use_terrain(write_dem(tmp_path, np.zeros((20, 20)), 200))
    antenna_m = QgsProperty.fromExpression("raster_value('terrain', 1, $geometry) + 30")
    source = vector(*(point(X + 10 * step) for step in range(40)))
    return effects3d.add_effect(source, "radar", range_m=200, antenna_m=antenna_m, **FLOODLIGHT)


@pytest.mark.parametrize("way", ["render", "algorithm", "2D", "3D", "map job"])
def test_a_build_that_needs_the_main_thread_is_shared_with_no_deadlock(
    sites, way, tmp_path, monkeypatch
):
    monkeypatch.setattr(sites, "reload", lambda: None)  # An export then shares the running build.
    is_wanted, run_build, read = threading.Event(), Build.run, FeatureReader.read

    def run_and_tell(build, feedback):
        if build._lock.locked():
            is_wanted.set()
        return run_build(build, feedback)

    # The background build reaches its expressions only once a second caller waits for it.
    monkeypatch.setattr(Build, "run", run_and_tell)
    monkeypatch.setattr(FeatureReader, "read", lambda *given: is_wanted.wait(60) and read(*given))
    project, background = QgsProject.instance(), BackgroundBuilds()
    views_dem = None if way in ("2D", "map job") else project.mapLayersByName("terrain")[0]
    build = sites.build(project.crs(), view_dem=views_dem)
    background.want({build: "sites"})
    while not build._lock.locked():
        time.sleep(0.001)
    if way == "render":
        picture = pixels(rendered())
    elif way == "algorithm":
        export("renderimage", tmp_path / "picture.png")
        picture = pixels(QImage(str(tmp_path / "picture.png")))
    else:
        picture = map_picture([sites], 1000) if way == "map job" else printed(way)
    assert reddened(picture).any()
    assert is_wanted.is_set()
    assert wait_until(lambda: not background.busy())


def test_a_script_may_wait_for_a_map_whose_effect_needs_the_main_thread(sites):
    assert reddened(map_picture([sites], 1000)).any()


def test_a_layouts_preview_catches_up_with_a_build_that_needs_the_main_thread(sites):
    layout = page_with("2D")
    view = QGraphicsView(layout)
    view.setSceneRect(QRectF(0, 0, 100, 100))
    view.show()
    assert wait_until(lambda: reddened(pixels(view.grab().toImage())).any(), 60)
    view.setScene(None)


def test_an_export_shows_the_progress_of_a_build_and_cancels_it(tmp_path, monkeypatch):
    def endless(parts, context):
        assert threading.current_thread() is not threading.main_thread()
        context.feedback.setProgress(37)
        while True:
            context.check_canceled()
            time.sleep(0.001)

    monkeypatch.setitem(EFFECTS, "radar", replace(EFFECTS["radar"], passes=endless))
    effects3d.add_effect(vector(point()), "radar")
    log = Log()
    log.progressChanged.connect(lambda percent: percent == 37 and QTimer.singleShot(0, log.cancel))
    with pytest.raises(QgsProcessingException, match="canceled"):
        export("renderimage", tmp_path / "picture.png", log)
    assert not list(tmp_path.iterdir())


def test_a_film_cancels_while_it_waits_for_ffmpeg(radar, tmp_path, monkeypatch):
    """This ffmpeg passes its trial, and then hangs in the folder of drafts."""
    (tmp_path / "ffmpeg").write_text(
        '#!/bin/sh\ncat > /dev/null\ncase "$PWD" in */.effects3d-*) exec sleep 1000; esac\n'
    )
    (tmp_path / "ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    log = Log()
    log.progressChanged.connect(lambda share: share == 100 and QTimer.singleShot(50, log.cancel))
    with pytest.raises(QgsProcessingException, match="canceled"):
        export("rendervideo", tmp_path / "film.mp4", log)
    assert [path.name for path in tmp_path.iterdir()] == ["ffmpeg"]
