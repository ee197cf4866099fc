"""The example plugin adds its effect to the program, and takes it out again."""

import sys
from pathlib import Path

import pytest
import qgis.utils
from harness.driving import live_view, run_for, settle, still_picture
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QAction, QTextBrowser, QToolBar
from qgis.utils import iface

from support import VIEW, X, Y, pixels, point, reddened, vector

EXAMPLES = Path(__file__).parents[2] / "examples"
GL_R32F = 0x822E


def switch_on():
    assert qgis.utils.loadPlugin("zones")
    assert qgis.utils.startPlugin("zones")


@pytest.fixture
def zones(monkeypatch):
    """A layer of the example's effect, added from the toolbar."""
    monkeypatch.syspath_prepend(EXAMPLES)
    switch_on()
    iface.setActiveLayer(QgsProject.instance().addMapLayer(vector(point())))
    found("effects3d_add_zones", QAction)[0].trigger()
    yield iface.activeLayer()
    qgis.utils.unloadPlugin("zones")


def found(name, kind=QObject):
    run_for(0.2)
    return iface.mainWindow().findChildren(kind, name)


def is_drawn(canvas):
    return reddened(pixels(still_picture(canvas, 1)))[VIEW.pixel(X + 200, Y, 0)]


def test_it_has_a_button_an_icon_a_panel_and_a_page_of_the_manual(zones):
    (action,) = found("effects3d_add_zones", QAction)
    assert action in found("effects3dToolBar", QToolBar)[0].actions()
    own = QIcon(str(EXAMPLES / "zones" / "icon.svg")).pixmap(24).toImage()
    assert action.icon().pixmap(24).toImage() == zones.icon().pixmap(24).toImage() == own
    found("radius_m")[-1].setValue(750)
    run_for(0.6)
    assert zones.parameters()["radius_m"] == 750
    iface.mainWindow().findChild(QObject, "LayerStyling").findChildren(QObject, "effects3d_help")[
        -1
    ].click()
    (manual,) = found("effects3dManual")
    assert manual.findChild(QTextBrowser).toPlainText().startswith("Zones")
    manual.close()


def test_its_layer_waits_while_the_plugin_is_off(canvas, zones, told):
    assert is_drawn(canvas)
    assert qgis.utils.unloadPlugin("zones")
    assert not is_drawn(canvas)
    assert not found("effects3d_add_zones")
    assert not [each for each in found("radius_m") if each.isVisible()]
    assert "no effect called 'zones'" in told.pop()
    switch_on()
    assert is_drawn(canvas)
    assert [each for each in found("radius_m") if each.isVisible()]


def test_its_target_exists_only_while_it_is_shown(canvas, zones):
    def texture_count():
        settle(canvas)
        nodes = live_view(canvas).renderer.branch.findChildren(QObject)
        textures = [node for node in nodes if node.inherits("Qt3DRender::QTexture2D")]
        return sum(node.property("format") == GL_R32F for node in textures)

    row = QgsProject.instance().layerTreeRoot().findLayer(zones)
    # Particles keep the view's frame graph, and the target for moving marks, in being.
    sys.modules["effects3d"].add_effect(vector(point(X - 900)), "particles")
    shown = texture_count()
    row.setItemVisibilityChecked(False)
    assert texture_count() == shown - 1
    row.setItemVisibilityChecked(True)
    assert texture_count() == shown
    assert is_drawn(canvas)
