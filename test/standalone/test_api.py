import contextlib
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsCoordinateReferenceSystem, QgsProject, QgsProperty
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect, render
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.layers import reader
from effects3d.plugin.messages import EffectError
from effects3d.plugin.render import graph
from effects3d.plugin.render.passes import WHOLE_SCREEN, Pass
from support import (
    FLOODLIGHT,
    Camera,
    X,
    Y,
    bluish,
    built,
    differs,
    map_picture,
    muted_qt,
    pixels,
    plain_shape,
    point,
    reddened,
    square,
    use_terrain,
    vector,
    write_dem,
)


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        ({"rang_m": 5}, TypeError, "'rang_m'. Did you mean 'range_m'"),
        ({"range_m": -5}, ValueError, "range_m: -5 is not between"),
        ({"range_m": float("nan")}, ValueError, "range_m"),
        ({"range_m": None}, ValueError, "range_m"),
        ({"period_s": 0}, ValueError, "period_s"),
        ({"mast_m": True}, ValueError, "mast_m"),
        ({"color": "blurple"}, ValueError, "color: 'blurple'"),
        ({"preset": "nope"}, ValueError, "'nope'"),
        ({"mast_m": QgsProperty.fromField("tower")}, ValueError, "mast_m: .* no field “tower”"),
        ({"mast_m": QgsProperty.fromExpression("1 +")}, ValueError, "mast_m"),
    ],
)
def test_a_bad_keyword_is_named_and_nothing_is_added(arguments, error, named):
    with pytest.raises(error, match=named):
        add_effect(vector(point()), "radar", **arguments)
    assert not QgsProject.instance().mapLayers()


def test_a_wrong_effect_or_layer_is_named():
    with pytest.raises(ValueError, match="'radra'"):
        add_effect(vector(point()), "radra")
    with pytest.raises(ValueError, match="needs polygon or line geometry, but “wells” has point"):
        add_effect(vector(point(), name="wells"), "water")
    with pytest.raises(TypeError, match="source"):
        add_effect("sites.gpkg", "radar")


@pytest.mark.parametrize(
    "bad",
    [{"size": (0, 9)}, {"size": (9.5, 9)}, {"eye": (1, 2)}, {"time_s": np.inf}, {"target": "abc"}],
)
def test_render_names_a_bad_argument(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        render(**{"eye": (0, 0, 9), "target": (1, 1, 0), **bad})


@pytest.mark.parametrize("size", [(333, 217), (1280, 720), (61, 1003)])
def test_the_same_call_gives_the_same_picture_of_the_size_asked_for(tmp_path, size):
    use_terrain(write_dem(tmp_path, np.random.default_rng(1).random((60, 60)) * 90, 100))
    add_effect(vector(point()), "radar", range_m=2000)
    add_effect(vector(square(900)), "water", level_m=60)
    add_effect(vector(square(600, X + 1000)), "weather")
    first, second = (render((X, Y - 3000, 2000), (X, Y, 0), size, 2.5) for _ in range(2))
    assert (first.width(), first.height()) == size
    assert not differs(pixels(first), pixels(second), by=1).any()


def test_a_project_in_degrees_takes_its_camera_in_degrees():
    add_effect(vector(point(10, 50), in_crs="EPSG:4326"), "radar", range_m=500, **FLOODLIGHT)
    camera = Camera((10, 49.98, 3000), (10, 50, 0), (200, 200))
    lit = differs(camera.picture(), camera.bare_picture())
    assert lit[110, 90]
    assert not lit[10].any()


def test_a_layer_with_no_crs_is_drawn_where_qgis_draws_it():
    source = vector(square(50))
    source.setCrs(QgsCoordinateReferenceSystem())
    assert (
        bluish(map_picture([add_effect(source, "water", level_m=5, foam_pct=0)], 100)).mean()
        == 0.25
    )


@pytest.mark.parametrize("name", EFFECTS)
def test_empty_layers_and_null_geometry_draw_nothing(name, told):
    kind = EFFECTS[name].geometries[0].name.replace("Line", "LineString")
    add_effect(vector(kind=kind), name)
    add_effect(vector("", kind=kind), name)
    camera = Camera.above(500, size=(50, 50))
    assert (camera.picture() == camera.bare_picture()).all()
    assert "it has no geometry" in told.pop()


@pytest.mark.parametrize(("name", "preset"), [(n, p) for n in EFFECTS for p in EFFECTS[n].presets])
def test_every_preset_draws(name, preset, tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((50, 50)), 50))
    layer = add_effect(vector(plain_shape(name, 900)), name, preset=preset)
    if name == "model":
        layer.set_parameters(size_m=200)
    least = 0.2 if name in ("radar", "weather", "water", "flood") else 0.0003  # areas, and marks
    assert differs(map_picture([layer], 1000, size=100), np.full(3, 128), by=0).mean() > least


def test_set_parameters_changes_all_or_nothing():
    radar = add_effect(vector(point()), "radar", color=QColor(1, 2, 3, 4))
    with pytest.raises(ValueError, match="mast_m"):
        radar.set_parameters(range_m=77, mast_m=-1)
    assert radar.parameters()["range_m"] == 10_000
    assert radar.parameters()["color"] == "#04010203"


def test_untidy_numbers_are_read_and_unreadable_ones_are_named(told):
    texts = ["100", " 100 ", "100,0", "1e2", None, "N/A", "1,000", "-4"]
    rows = [(point(X - 875 + 250 * i), text) for i, text in enumerate(texts)]
    radar = add_effect(
        vector(*rows, fields="field=Reach:string"), "radar", range_m=50, **FLOODLIGHT
    )
    radar.set_parameters(range_m=QgsProperty.fromField("reach"))
    lit = reddened(map_picture([radar], 1000, size=1000))
    widths_m = 2 * lit[504].reshape(8, -1).sum(axis=1)
    assert widths_m == pytest.approx([200] * 4 + [100] * 4, abs=6)
    message = told.pop()
    for expected in (
        '"reach"',
        "usable Range",
        "6 ('N/A' is not a number)",
        "7 ('1,000' may be 1 or 1000",
        "8 (-4 is",
    ):
        assert expected in message


def test_a_point_outside_its_crs_is_named(told):
    QgsProject.instance().setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    add_effect(vector(point(15, 45.15), point(15, 145), in_crs="EPSG:4326"), "radar", **FLOODLIGHT)
    assert reddened(Camera.above(500, size=(50, 50)).picture()).any()
    assert "Feature ids: 2." in told.pop()


def test_too_many_features_are_refused(monkeypatch, told):
    monkeypatch.setattr(reader, "MOST_PARTS", 2)
    radar = add_effect(vector(f"MultiPoint({X} {Y}, {X} {Y + 1}, {X} {Y + 2})"), "radar")
    map_picture([radar], 100)
    assert "more than 2 features or parts" in told.pop()


def test_a_shader_that_fails_is_named(monkeypatch, tmp_path, told):
    (tmp_path / "broken.vert").write_text('#include "lib/screen.glsl"\n')
    (tmp_path / "broken.frag").write_text("oops\n")
    broken = Pass(str(tmp_path / "broken"), graph.STATIC_MARKS, WHOLE_SCREEN, {})
    monkeypatch.setitem(EFFECTS, "radar", replace(EFFECTS["radar"], passes=lambda *_: [broken]))
    radar = add_effect(vector(point()), "radar")
    map_picture([radar], 100)
    assert f"rejected the shader {broken.shader}" in told.pop()
    with muted_qt(), pytest.raises(EffectError, match=f"rejected the shader {broken.shader}"):
        Camera.above(500).picture()


def thread_names():
    for task in Path("/proc/self/task").iterdir():
        with contextlib.suppress(OSError):  # it has just ended
            yield (task / "comm").read_text().strip()


def test_a_script_draws_without_the_render_thread_that_can_crash_it():
    threads = set()
    watch = QTimer()
    watch.timeout.connect(lambda: threads.update(thread_names()))
    watch.start(10)
    Camera.above(500).picture()
    watch.stop()
    assert "Thread (pooled)" in threads
    assert not [name for name in threads if name.startswith("Qt3DRender")]


def test_the_zip_works_on_its_own_copy_of_pyopengl_and_exits_cleanly(tmp_path):
    script = f"""
import sys
import qgis._3d
from qgis.core import *
application = QgsApplication([], True)
application.initQgis()
import effects3d
sys.path.insert(0, effects3d.__path__[0] + "/bundled")
sys.path.append({str(Path(__file__).parents[1])!r})
from support import *
water = effects3d.add_effect(vector(square(50)), "water", level_m=5, foam_pct=0)
print(bluish(map_picture([water], 100)).mean(), "bundled" in sys.modules["OpenGL"].__file__)
print(bluish(Camera.above(100).picture()).mean() > 0.5)
application.exitQgis()
del application
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout.split()) == (0, ["0.25", "True", "True"]), (
        result.stderr
    )


def test_a_unit_in_a_fields_name_comes_and_goes_with_that_field():
    sites = vector((point(), 2, 700), fields="field=range_km:double&field=reach:double")
    radar = add_effect(sites, "radar", range_m=QgsProperty.fromField("range_km"))
    assert (radar.units(), built(radar).parts["range_m"][0]) == ({"range_m": "km"}, 2000)
    radar.set_parameters(range_m=QgsProperty.fromField("reach"))
    assert (radar.units(), built(radar).parts["range_m"][0]) == ({}, 700)
    radar.set_parameters(range_m=QgsProperty.fromField("range_km"), units={"range_m": "m"})
    assert radar.units() == {}


def test_a_terrain_with_no_crs_takes_that_of_a_project_in_degrees(tmp_path, told):
    terrain = use_terrain(write_dem(tmp_path, np.zeros((9, 9)), 0.01, (7, 50), in_crs=""))
    add_effect(vector(point(7, 50), in_crs="EPSG:4326"), "radar")
    assert terrain.crs().authid() == "EPSG:4326"
    assert "“terrain” has no CRS, so it is taken to be in EPSG:4326" in told.pop()
