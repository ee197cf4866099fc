"""Every effect on the 2D map."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsLayerTreeLayer, QgsProject

import effects3d
from support import X, differs, map_picture, point, square, use_terrain, vector, write_dem

EAST = X + 200
EFFECTS = {
    "radar": (point(EAST), {"range_m": 100}),
    "camera": (point(EAST), {"height_m": 10, "range_m": 100, "kind": "dome"}),
    "water": (square(80, EAST), {"level_m": 2}),
    "weather": (square(100, EAST), {"preset": "downpour"}),
    "fire": (square(60, EAST), {"smoke_pct": 0}),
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


def print_offsets(folder):
    for name in EFFECTS:
        print(*offset_m(map_picture([added(name, Path(folder))], 500)))
    QgsProject.instance().clear()


def test_footprints_draw_with_no_opengl(tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.delenv("DISPLAY")
    script = f"""import sys; sys.path[:0] = {[str(Path(__file__).parent), *sys.path]!r}
import conftest, test_map
from effects3d.plugin.messages import warnings
warnings.raised.connect(lambda text: print(text, file=sys.stderr))
test_map.print_offsets({str(tmp_path)!r})
conftest.pytest_unconfigure()"""
    done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)
    assert "The map shows outlines instead." in done.stderr
    offsets = np.loadtxt(done.stdout.splitlines())
    assert offsets == pytest.approx(np.tile((200, 0), (len(EFFECTS), 1)), abs=15)
