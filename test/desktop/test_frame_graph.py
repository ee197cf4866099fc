"""A 3D view makes and deletes render targets as effects come and go."""

from harness.driving import live_view, settle, still_picture
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QObject

import effects3d
from support import X, differs, pixels, point, square, vector


def nodes_of(canvas, kind):
    settle(canvas)
    nodes = live_view(canvas).renderer.branch.findChildren(QObject)
    return sum(node.inherits(f"Qt3DRender::{kind}") for node in nodes)


def test_a_target_that_nothing_uses_is_neither_made_nor_cleared(canvas):
    effects3d.add_effect(vector(point()), "particles", size_px=4)
    alone = pixels(still_picture(canvas, 2))
    # Besides the particles' target, there are the composite's, and two textures of one texel.
    few = nodes_of(canvas, "QTexture2D"), nodes_of(canvas, "QClearBuffers")
    assert few == (6, 2)

    lake = effects3d.add_effect(vector(square(300, X - 500)), "water")
    assert nodes_of(canvas, "QTexture2D") > few[0] + 5
    assert differs(alone, pixels(still_picture(canvas, 2))).mean() > 0.01

    QgsProject.instance().removeMapLayer(lake)
    assert (nodes_of(canvas, "QTexture2D"), nodes_of(canvas, "QClearBuffers")) == few
    assert not differs(alone, pixels(still_picture(canvas, 2))).any()
