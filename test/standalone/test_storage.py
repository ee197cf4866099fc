import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import (
    Qgis,
    QgsLayerDefinition,
    QgsLayerTreeModel,
    QgsMapThemeCollection,
    QgsProject,
    QgsProperty,
    QgsVectorFileWriter,
    QgsVectorLayer,
    QgsVectorLayerJoinInfo,
)
from qgis.PyQt.QtXml import QDomDocument

from effects3d import add_effect
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.layers.style import Style
from support import (
    FLOODLIGHT,
    X,
    built,
    map_picture,
    point,
    quad,
    reddened,
    run,
    square,
    vector,
    write_glb,
)

WITHOUT_THE_PLUGIN = """
import sys
from qgis.core import *
application = QgsApplication([], False)
application.initQgis()
project = QgsProject.instance()
assert project.read(sys.argv[1])
assert len(project.mapLayers()) == 1
QgsLayerTreeUtils.removeInvalidLayers(project.layerTreeRoot())  # as the desktop program does
assert project.write()
"""


@pytest.fixture(autouse=True)
def own_working_folder(tmp_path, monkeypatch):
    """Loading a definition changes the folder, and QGIS then saves paths to namesakes in it."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def project():
    return QgsProject.instance()


def saved_layer(path, *rows, **options):
    QgsVectorFileWriter.writeAsVectorFormatV3(
        vector(*rows, **options),
        str(path),
        QgsProject.instance().transformContext(),
        QgsVectorFileWriter.SaveVectorOptions(),
    )
    return QgsVectorLayer(str(path), path.stem)


@pytest.fixture
def radar(tmp_path, project):
    sites = saved_layer(tmp_path / "sites.gpkg", (point(), 400), fields="field=reach:double")
    source = project.addMapLayer(sites, addToLegend=False)
    project.layerTreeRoot().addGroup("Coast").addLayer(source)
    radar = add_effect(source, "radar", range_m=QgsProperty.fromField("reach"), **FLOODLIGHT)
    radar.setOpacity(0.9)
    return radar


def reopened(project, path):
    project.clear()
    assert project.read(path)
    (layer,) = effect_layers(project)
    return layer


@pytest.mark.parametrize("suffix", ["qgs", "qgz"])
@pytest.mark.parametrize("resaved_without_plugin", [False, True])
def test_a_project_keeps_its_effects(tmp_path, project, radar, suffix, resaved_without_plugin):
    radar.styleManager().addStyleFromLayer("night")
    model = QgsLayerTreeModel(project.layerTreeRoot())
    theme = QgsMapThemeCollection.createThemeFromCurrentState(project.layerTreeRoot(), model)
    del model
    project.mapThemeCollection().insert("all", theme)
    before = (radar.id(), radar.name(), radar.parameters(), radar.opacity())
    picture = map_picture([radar], 500)
    path = str(tmp_path / f"project.{suffix}")
    assert project.write(path)
    if resaved_without_plugin:
        subprocess.run([sys.executable, "-c", WITHOUT_THE_PLUGIN, path], check=True)

    layer = reopened(project, path)
    assert (layer.id(), layer.name(), layer.parameters(), layer.opacity()) == before
    assert (map_picture([layer], 500) == picture).all()
    assert project.layerTreeRoot().findGroup("Coast").children()[0].layer() is layer
    assert layer in project.mapThemeCollection().mapThemeVisibleLayers("all")
    assert "night" in layer.styleManager().styles()
    assert not project.isDirty()


def test_a_removed_effect_stays_removed(tmp_path, project, radar):
    path = str(tmp_path / "project.qgs")
    project.write(path)
    project.removeMapLayer(radar)
    project.write(path)
    project.clear()
    project.read(path)
    assert effect_layers(project) == []


def test_a_moved_file_keeps_the_settings_and_can_be_repaired(tmp_path, project, radar, told):
    path, settings = str(tmp_path / "project.qgz"), radar.parameters()
    project.write(path)
    project.clear()
    (tmp_path / "sites.gpkg").rename(tmp_path / "moved.gpkg")
    layer = reopened(project, path)
    assert not reddened(map_picture([layer], 500)).any()
    assert "source layer is missing" in told.pop()
    project.write(path)
    layer = reopened(project, path)
    assert layer.parameters() == settings
    layer.source_layer().setDataSource(str(tmp_path / "moved.gpkg"), "sites", "ogr")
    assert reddened(map_picture([layer], 500)).mean() == pytest.approx(0.5, abs=0.01)


def test_a_removed_source_can_be_replaced(project, radar):
    project.removeMapLayer(radar.source_layer())
    assert radar.source_layer() is None
    radar.set_source_layer(project.addMapLayer(vector((point(), 200), fields="field=reach:int")))
    assert reddened(map_picture([radar], 500)).mean() == pytest.approx(0.126, abs=0.005)


def test_a_style_file_carries_settings_and_opacity(tmp_path, radar):
    path = str(tmp_path / "style.qml")
    assert radar.saveNamedStyle(path)[1]
    other = add_effect(radar.source_layer(), "radar")
    assert other.loadNamedStyle(path)[1]
    assert (other.parameters(), other.opacity()) == (radar.parameters(), 0.9)


def test_a_style_for_other_geometry_is_refused(tmp_path, radar, told):
    path, before = str(tmp_path / "style.qml"), radar.parameters()
    add_effect(vector(square(5)), "water").saveNamedStyle(path)
    assert not radar.loadNamedStyle(path)[1]
    assert radar.parameters() == before
    assert "not for an effect on this kind of geometry" in told.pop()


def test_a_layer_definition_file_links_the_effect_to_its_own_copy(tmp_path, project, radar):
    path, root = str(tmp_path / "layers.qlr"), project.layerTreeRoot()
    assert QgsLayerDefinition.exportLayerDefinition(path, root.children())[0]
    project.clear()
    assert QgsLayerDefinition.loadLayerDefinition(path, project, root)[0]
    (layer,) = effect_layers(project)
    assert layer.source_layer() is project.mapLayersByName("sites")[0]


def test_settings_from_a_newer_release_are_kept(tmp_path, project, radar):
    path = tmp_path / "project.qgs"
    project.write(str(path))
    known = "</effects3d-style>"
    text = path.read_text()
    assert known in text
    path.write_text(text.replace(known, f'<parameter name="sparkle" value="7"/>{known}'))
    reopened(project, str(path)).set_parameters(mast_m=3)
    project.write(str(path))
    assert reopened(project, str(path)).effect_style().values["sparkle"] == 7


@given(st.floats(1, 1e6), st.text(st.characters(blacklist_categories=["C"]), min_size=1))
def test_a_style_survives_xml(range_m, text):
    style = Style.new("radar").with_parameters(
        {"range_m": range_m, "mast_m": QgsProperty.fromExpression(text)}
    )
    document, reread = QDomDocument(), QDomDocument()
    document.appendChild(style.to_xml(document))
    reread.setContent(document.toString())
    assert Style.from_xml(reread.documentElement()).key() == style.key()


def test_a_linked_layer_is_saved_and_its_loss_is_named(tmp_path, project, radar, told):
    targets = QgsVectorLayer(radar.source_layer().source(), "ships")
    radar.set_parameters(targets=targets)
    path = str(tmp_path / "project.qgz")
    project.write(path)
    layer = reopened(project, path)
    assert project.mapLayer(layer.parameters()["targets"]).name() == "ships"
    project.removeMapLayer(layer.parameters()["targets"])
    assert reddened(map_picture([layer], 500)).any()
    assert "chosen for Targets is missing" in told.pop()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old" / "models").mkdir(parents=True)
    return tmp_path / "old"


@pytest.fixture
def model(folder):
    path = write_glb(folder / "models" / "wall.glb", quad((-5, 0, 0), (5, 0, 0), (5, 1, 9)))
    return add_effect(saved_layer(folder / "masts.gpkg", point(X + 20)), "model", file=path)


def move(folder):
    QgsProject.instance().clear()
    return folder.rename(folder.with_name("new"))


def load(path):
    project = QgsProject.instance()
    assert QgsLayerDefinition.loadLayerDefinition(str(path), project, project.layerTreeRoot())[0]


def export(layer, path):
    row = QgsProject.instance().layerTreeRoot().findLayer(layer)
    assert QgsLayerDefinition.exportLayerDefinition(str(path), [row])[0]


@pytest.mark.parametrize("name", ["project.qgs", "project.qgz"])
@pytest.mark.parametrize("resaved_without_plugin", [False, True])
def test_a_moved_project_finds_its_files(project, folder, model, name, resaved_without_plugin):
    model.styleManager().addStyleFromLayer("night")
    assert project.write(str(folder / name))
    if resaved_without_plugin:
        subprocess.run([sys.executable, "-c", WITHOUT_THE_PLUGIN, folder / name], check=True)
    folder = move(folder)
    layer = reopened(project, str(folder / name))
    for style in layer.styleManager().styles():
        layer.styleManager().setCurrentStyle(style)
        assert Path(layer.parameters()["file"]) == folder / "models" / "wall.glb"
        assert built(layer).passes


def test_a_path_that_was_given_as_relative_stays_so(project, folder, model):
    model.set_parameters(file="models/wall.glb")
    assert project.write(str(folder / "project.qgz"))
    layer = reopened(project, str(move(folder) / "project.qgz"))
    assert layer.parameters()["file"] == "models/wall.glb"
    assert built(layer).passes


def test_a_project_with_absolute_paths_may_move_alone(tmp_path, project, folder, model):
    project.setFilePathStorage(Qgis.FilePathType.Absolute)
    assert project.write(str(folder / "project.qgz"))
    path = (folder / "project.qgz").rename(tmp_path / "project.qgz")
    assert built(reopened(project, str(path))).passes


@pytest.mark.parametrize("alone", [False, True])
def test_a_moved_style_file_finds_its_files(tmp_path, folder, model, alone):
    assert model.saveNamedStyle(str(folder / "style.qml"))[1]
    if alone:
        path = (folder / "style.qml").rename(tmp_path / "style.qml")
    else:
        folder = move(folder)
        path = folder / "style.qml"
    other = add_effect(vector(point()), "model")
    assert other.loadNamedStyle(str(path))[1]
    assert Path(other.parameters()["file"]) == folder / "models" / "wall.glb"


@pytest.fixture
def watched(project, folder, model):
    """A radar that needs a source, targets, a table, and a model effect with its own source."""
    project.setFileName(str(folder / "project.qgz"))
    model.set_parameters(file="models/wall.glb")
    project.addMapLayer(saved_layer(folder / "tab.gpkg", (point(), 70), fields="field=r:int"))
    return add_effect(
        saved_layer(folder / "sites.gpkg", point()),
        "radar",
        range_m=QgsProperty.fromExpression("aggregate('tab', 'max', r)"),
        targets=saved_layer(folder / "ships.gpkg", point(X + 9)),
        models=model,
    )


def assert_whole(project, copies):
    radars = [e for e in effect_layers(project) if e.effect_style().effect_name == "radar"]
    assert (len(radars), project.count()) == (copies, copies + 5)
    for radar in radars:
        parts = built(radar).parts
        assert parts["range_m"].tolist() == [70]
        assert len(parts.linked["targets"]) == 1
        assert len(parts.linked["models"].edges)


def test_a_definition_of_the_effect_alone_brings_what_it_needs(project, folder, watched):
    export(watched, folder / "radar.qlr")
    load(folder / "radar.qlr")
    assert_whole(project, 2)
    folder = move(folder)
    project.setCrs(vector(point()).crs())
    for copies in (1, 2):
        load(folder / "radar.qlr")
        assert_whole(project, copies)
    assert project.write(str(folder / "other.qgs"))
    assert "effect-needs" not in (folder / "other.qgs").read_text()


def test_a_definition_uses_the_layers_that_a_project_has_already(project, folder, watched):
    export(watched, folder / "radar.qlr")
    folder = move(folder)
    own = [
        project.addMapLayer(QgsVectorLayer(str(folder / f"{stem}.gpkg"), name))
        for stem, name in (("sites", "mine"), ("ships", "boats"), ("masts", "masts"), ("tab",) * 2)
    ]
    project.setCrs(own[0].crs())
    load(folder / "radar.qlr")
    assert_whole(project, 1)
    radar = project.mapLayersByName("sites – Radar")[0]
    assert (radar.source_layer(), radar.parameters()["targets"]) == (own[0], own[1].id())


@pytest.mark.parametrize("name", ["sites.gpkg", "sites.csv"])
def test_the_algorithms_definition_survives_a_move(project, folder, name):
    sites = saved_layer(folder / "sites.gpkg", point())
    (folder / "sites.csv").write_text("longitude,latitude\n15,45\n")
    run("addeffect", INPUT=str(folder / name), PRESET="radar", DEFINITION=str(folder / "radar.qlr"))
    folder = move(folder)
    project.setCrs(sites.crs())
    for _ in range(2):
        load(folder / "radar.qlr")
    assert project.count() == 3
    assert all(built(layer).passes for layer in effect_layers(project))


def test_a_definition_brings_the_layers_behind_a_virtual_layer_and_a_join(project, folder):
    sites, rows = (
        project.addMapLayer(saved_layer(folder / name, (point(), 70), fields="field=r:int"))
        for name in ("sites.gpkg", "tab.gpkg")
    )
    source = project.addMapLayer(QgsVectorLayer(f"?layer_ref={sites.id()}:s", "query", "virtual"))
    join = QgsVectorLayerJoinInfo()
    join.setJoinLayer(rows)
    join.setJoinFieldName("r")
    join.setTargetFieldName("r")
    assert source.addJoin(join)
    reach = QgsProperty.fromField("tab_fid")
    export(add_effect(source, "radar", range_m=reach), folder / "radar.qlr")
    folder = move(folder)
    project.setCrs(project.addMapLayer(QgsVectorLayer(str(folder / "tab.gpkg"), "tab")).crs())
    load(folder / "radar.qlr")
    assert project.count() == 4
    assert built(*effect_layers(project)).parts["range_m"].tolist() == [1]


def test_a_definition_warns_that_it_cannot_carry_a_temporary_layer(tmp_path, told):
    export(add_effect(vector(point(), name="scratch"), "radar"), tmp_path / "radar.qlr")
    assert "“scratch” is a temporary layer" in told.pop()


def test_a_stored_value_that_is_refused_is_named_by_its_label(radar, told):
    style = radar.effect_style()
    radar.set_effect_style(Style("radar", {**style.values, "mast_m": -5}))
    assert not built(radar).passes
    assert f": {style.declared('mast_m').label}: -5 is not between" in told.pop()
    radar.set_effect_style(style.with_parameters({"range_m": QgsProperty.fromField("far")}))
    assert not built(radar).passes
    assert ": Range: “sites” has no field “far”" in told.pop()


def test_an_effect_from_a_newer_release_is_named_and_kept(tmp_path, project, radar, told):
    radar.set_effect_style(Style("aurora", {"file": "/lights.png"}))
    assert project.write(str(tmp_path / "project.qgs"))
    layer = reopened(project, str(tmp_path / "project.qgs"))
    assert layer.effect_style().values == {"file": "/lights.png"}
    assert not built(layer).passes
    assert "no effect called 'aurora'" in told.pop()


def test_an_automatic_value_that_stands_in_is_named_in_words(radar, told):
    radar.set_parameters(pulse_s=QgsProperty.fromExpression("'often'"))
    assert built(radar).passes
    assert "no usable Pulse, so the fixed value (Off) is used" in told.pop()
