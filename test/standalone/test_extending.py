"""An effect from outside the plugin's tree works like the plugin's own."""

import importlib
import re
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsApplication, QgsProject, QgsProperty, QgsVectorLayer
from release.package import ZIP

import effects3d
from effects3d import extend
from effects3d.plugin.layers.legend import legend_rows
from effects3d.plugin.layers.storage import effect_layers
from support import (
    Camera,
    X,
    Y,
    built,
    differs,
    map_picture,
    point,
    reddened,
    run,
    use_terrain,
    vector,
    write_dem,
)

ROOT = Path(__file__).parents[2]


@pytest.fixture
def zones(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    effect = importlib.import_module("zones.effect").ZONES
    effects3d.register_effect(effect)
    yield effect
    effects3d.unregister_effect(effect)


def presets():
    effects3d.register()
    algorithm = QgsApplication.processingRegistry().algorithmById("effects3d:addeffect")
    return algorithm.parameterDefinition("PRESET").options()


def test_render_draws_each_zone_with_its_own_radius_and_layer(zones, tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((20, 20)), 200))
    sites = vector((point(X - 400), 300), (point(X + 400), 150), fields="field=reach:double")
    effects3d.add_effect(sites, "zones", radius_m=QgsProperty.fromField("reach"))
    effects3d.add_effect(vector(point(X, Y + 500)), "zones", radius_m=100, color="blue")
    camera = Camera.above(2000, size=(240, 240))
    picture = camera.picture()
    spots = [(-400, 280), (-400, 325), (400, 130), (400, 175), (0, 500)]
    shown = [reddened(picture)[camera.pixel(X + east, Y + north, 0)] for east, north in spots]
    assert shown == [True, False, True, False, False]
    red, green, blue = picture[camera.pixel(X, Y + 500, 0)]
    assert red == green < blue
    assert differs(picture, camera.picture(time_s=1)).mean() > 0.02


def test_the_map_draws_overlapping_zones_as_one(zones):
    layer = effects3d.add_effect(vector(point(X - 150), point(X + 150)), "zones")
    picture = map_picture([layer], 500, size=250)
    lens_m2 = 2 * 300**2 * np.arccos(0.5) - 150 * np.sqrt(600**2 - 300**2)
    assert reddened(picture).sum() * 4**2 == pytest.approx(2 * np.pi * 300**2 - lens_m2, rel=0.01)
    is_outline = picture[125, :, 0] > 250
    assert is_outline[:20].any()
    assert not is_outline[20:230].any()


def test_processing_offers_it_only_while_it_is_registered(zones):
    assert presets()[-2:] == ["zones", "zones:walk"]
    run("addeffect", INPUT=vector(point()), PRESET="zones:walk")
    (layer,) = effect_layers(QgsProject.instance())
    assert legend_rows(layer)[0][1] == "Within 400 m"
    effects3d.unregister_effect(zones)
    assert "zones" not in presets()


def test_a_project_that_was_opened_without_the_effect_draws_once_it_comes(zones, tmp_path, told):
    source = tmp_path / "site.geojson"
    source.write_text('{"type": "Point", "coordinates": [15, 45]}')
    project, path = QgsProject.instance(), str(tmp_path / "zones.qgz")
    effects3d.add_effect(QgsVectorLayer(str(source)), "zones", radius_m=123)
    assert project.write(path)
    effects3d.unregister_effect(zones)
    assert project.read(path)
    assert project.write(path)
    assert project.read(path)
    (layer,) = effect_layers(project)
    assert not built(layer).passes
    assert "no effect called 'zones'" in told.pop()

    repaints = []
    layer.repaintRequested.connect(repaints.append)
    effects3d.register_effect(zones)
    QgsApplication.processEvents()
    assert repaints
    assert built(layer).parts["radius_m"].tolist() == [123]


def test_an_effect_that_is_registered_anew_is_built_anew(zones):
    layer = effects3d.add_effect(vector(point()), "zones")
    assert len(built(layer).passes) == 2
    effects3d.unregister_effect(zones)
    effects3d.register_effect(replace(zones, passes=lambda parts, context: []))
    assert built(layer).passes == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": "radar"}, "already an effect called radar"),
        ({"name": "my:zones"}, "not a valid Python name"),
        ({"layer_wide": ("colour",)}, "no parameter called 'colour'"),
        ({"sections": {"": (extend.Text("source", "", "", ""),)}}, "'source' is taken"),
        ({"icon": Path("/missing.svg")}, "no file"),
    ],
)
def test_a_faulty_declaration_is_refused(zones, changes, cause):
    before = presets()
    with pytest.raises(ValueError, match=cause):
        effects3d.register_effect(replace(zones, **{"name": "other", **changes}))
    assert presets() == before


def test_the_example_is_not_shipped_and_uses_the_public_module_alone():
    with zipfile.ZipFile(ZIP) as archive:
        assert not [name for name in archive.namelist() if "zones/" in name]
    for path in (ROOT / "examples").rglob("*.py"):
        assert set(re.findall(r"effects3d[\w.]*", path.read_text("utf-8"))) <= {"effects3d.extend"}


def test_the_guide_names_all_that_authors_may_use():
    pages = ("extending.md", "rendering.md")
    words = re.findall(r"\w+", "".join((ROOT / "docs" / name).read_text("utf-8") for name in pages))
    hooks = [each.name for each in fields(extend.Effect)]
    assert not {*extend.__all__, *hooks} - set(words)
