"""Every effect on the 2D map."""

import numpy as np
import pytest
from qgis.core import QgsLayerTreeLayer

import effects3d
from effects3d.plugin.layers import map_renderer
from effects3d.plugin.messages import EffectError
from support import X, differs, map_picture, point, square, use_terrain, vector, write_dem

EAST = X + 200
EFFECTS = {
    "radar": (point(EAST), {"range_m": 100}),
    "camera": (point(EAST), {"height_m": 10, "range_m": 100, "kind": "dome"}),
    "water": (square(80, EAST), {"level_m": 2}),
    "weather": (square(100, EAST), {"preset": "downpour"}),
    "fire": (square(60, EAST), {}),
    "particles": (point(EAST), {"preset": "chimney"}),
    "model": (square(60, EAST), {"extrusion_m": 20}),
    "shader": (square(80, EAST), {}),
}


def added(name, folder):
    use_terrain(write_dem(folder, np.zeros((100, 100)), 40))
    effects3d.set_wind(0)
    wkt, looks = EFFECTS[name]
    return effects3d.add_effect(vector(wkt), name, **looks)


def offset_m(picture):
    """East and north of the middle of what shows, on a map 1,000 m wide."""
    row, column = np.argwhere(differs(picture, 128.0)).mean(axis=0) / len(picture) - 0.5
    return 1000 * column, -1000 * row


@pytest.mark.parametrize("name", EFFECTS)
def test_it_turns_and_scales_with_the_map(tmp_path, name):
    layer = added(name, tmp_path)
    east, north = offset_m(map_picture([layer], 500))
    assert (east, north) == pytest.approx((200, 0), abs=60)
    turned = offset_m(map_picture([layer], 500, size=800, rotation=90))
    assert turned == pytest.approx((north, -east), abs=12)
    node = QgsLayerTreeLayer(layer)
    assert layer.legend().createLayerTreeModelLegendNodes(node)


@pytest.mark.parametrize("name", EFFECTS)
def test_its_footprint_draws_with_no_opengl(tmp_path, monkeypatch, told, name):
    layer = added(name, tmp_path)

    def refuse():
        raise EffectError("no OpenGL")

    monkeypatch.setattr(map_renderer, "current_context", refuse)
    assert offset_m(map_picture([layer], 500)) == pytest.approx((200, 0), abs=15)
    told.clear()
