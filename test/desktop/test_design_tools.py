"""The camera's buttons and the shader's editor, in the styling dock."""

import numpy as np
import pytest
from harness.driving import look, run_for, screen_picture, settle
from qgis.core import QgsProject, QgsProperty
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtWidgets import QPushButton
from qgis.utils import iface

import effects3d
from effects3d.plugin.layers.style import Style
from support import X, Y, pixels, point, reddened, square, vector


def widget(name, kind=QObject):
    run_for(0.1)
    return iface.mainWindow().findChildren(kind, name)[-1]


def seen(canvas):
    run_for(0.9)
    settle(canvas)
    return pixels(screen_picture(canvas))


def test_looking_through_a_camera_and_taking_the_view_back(canvas):
    rows = [(point(X - 500), "SE"), (point(), "90")]
    source = QgsProject.instance().addMapLayer(vector(*rows, fields="field=direction:string"))
    heading = QgsProperty.fromField("direction")
    looks = {"band_colors": "red", "dead_zone": False, "bands_px_m": 1, "fov_deg": 50}
    cameras = effects3d.add_effect(
        source, "camera", heading_deg=heading, height_m=30, tilt_deg=40, face_m=0, **looks
    )
    source.selectByIds([2])
    iface.showLayerProperties(cameras)
    widget("effects3d_camera_look", QPushButton).click()
    # Its 16:9 picture fills the width of the 4:3 view.
    rows = np.flatnonzero(reddened(seen(canvas))[:, 5:-5].all(axis=1))
    assert (rows[0], rows[-1]) == pytest.approx((60, 419), abs=3)

    look(canvas, (X + 10, Y + 20, 12), (X + 10, Y, 2))
    widget("effects3d_camera_take", QPushButton).click()
    moved = source.getFeature(2)
    assert tuple(moved.geometry().asPoint()) == pytest.approx((X + 10, Y + 20), abs=0.01)
    assert [float(moved[name]) for name in ("direction", "tilt", "height")] == pytest.approx(
        [180, 26.56, 12], abs=0.02
    )
    assert cameras.parameters()["tilt_deg"] == QgsProperty.fromField("tilt")
    assert source.undoStack().count() == 1
    widget("effects3d_camera_next", QPushButton).click()
    assert source.selectedFeatureIds() == [1]
    source.undoStack().undo()
    assert (cameras.parameters()["tilt_deg"], cameras.parameters()["heading_deg"]) == (40, heading)
    source.undoStack().redo()
    assert source.commitChanges()
    assert cameras.parameters()["tilt_deg"] == QgsProperty.fromField("tilt")


def test_editing_a_shader_live(canvas, told):
    shader = effects3d.add_effect(vector(square(300)), "shader")
    iface.showLayerProperties(shader)
    assert widget("period_s").value() == 6
    code = (
        "uniform float red = 1.0;\nvec3 effect(Scene scene) {\n    return vec3(red, 0.0, 0.0);\n}"
    )
    widget("code").text.setText(code)
    assert seen(canvas)[240, 320].tolist() == [255, 0, 0]
    widget("red").setValue(0.22)
    assert seen(canvas)[240, 320, 0] == pytest.approx(129, abs=1)
    widget("code").text.setText(code.replace("0.0);", "0.0"))
    assert seen(canvas)[240, 320, 0] == pytest.approx(129, abs=1)
    assert widget("code").error.text().startswith("Line 4: ")
    assert "error in line 4" in told.pop()


def test_foreign_code_is_locked_until_the_user_agrees(canvas, told):
    shader = effects3d.add_effect(vector(square(300)), "shader")
    code = "vec3 effect(Scene scene) { return vec3(0.97, 0.0, 0.0); }"
    shader.set_effect_style(Style("shader", {"code": code}))
    assert not reddened(seen(canvas)).any()
    assert told.pop().endswith("until you agree.")
    iface.showLayerProperties(shader)
    assert widget("code").text.isReadOnly()
    widget("effects3d_trust", QPushButton).click()
    assert reddened(seen(canvas)).any()
