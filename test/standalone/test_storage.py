import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import (
    QgsLayerDefinition,
    QgsLayerTreeModel,
    QgsMapThemeCollection,
    QgsProject,
    QgsProperty,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt.QtXml import QDomDocument

from effects3d import add_effect
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.layers.style import Style
from support import FLOODLIGHT, map_picture, point, reddened, square, vector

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


@pytest.fixture
def project():
    return QgsProject.instance()


@pytest.fixture
def radar(tmp_path, project):
    path = str(tmp_path / "sites.gpkg")
    sites = vector((point(), 400), fields="field=reach:double")
    QgsVectorFileWriter.writeAsVectorFormatV3(
        sites, path, project.transformContext(), QgsVectorFileWriter.SaveVectorOptions()
    )
    source = project.addMapLayer(QgsVectorLayer(path, "sites"), addToLegend=False)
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
