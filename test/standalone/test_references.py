"""Each effect must look as its picture in plugin/check does. `./dev references` renews them."""

import os
from pathlib import Path

import numpy as np
import pytest
from qgis.PyQt.QtGui import QImage

from effects3d.plugin.check.scenes import SCENES, add_scene, draw_map, draw_view
from effects3d.plugin.effects import EFFECTS
from support import blurred, differs, pixels

# This is the checkout's folder and not the zip's, so that renewing writes there.
FOLDER = Path(__file__).parents[2] / "plugin" / "check" / "references"
RENEWS = bool(os.environ.get("EFFECTS3D_RENEW_REFERENCES"))


def reference(name, drawn):
    path = FOLDER / f"{name}.png"
    if RENEWS:
        rows, columns, _ = drawn.shape
        data = drawn.astype(np.uint8).tobytes()
        assert QImage(data, columns, rows, 3 * columns, QImage.Format.Format_RGB888).save(str(path))
    assert path.exists(), "run ./dev references"
    return pixels(QImage(str(path)))


def changed_share(drawn, wanted):
    """The blur forgives drivers that place an edge a fraction of a pixel apart."""
    return differs(blurred(drawn), blurred(wanted), by=4).mean()


MOST_CHANGED_SHARE = 0.002


def test_every_effect_has_a_scene():
    assert {scene.effect for scene in SCENES.values()} == set(EFFECTS)


@pytest.mark.parametrize("name", SCENES)
def test_an_effect_looks_like_its_references(name, tmp_path):
    scene = SCENES[name]
    layer = add_scene(scene, tmp_path)
    drawn = pixels(draw_view(scene))
    wanted = reference(name, drawn)
    assert changed_share(drawn, wanted) < MOST_CHANGED_SHARE

    on_map = pixels(draw_map(scene, layer))
    assert changed_share(on_map, reference(f"{name}_map", on_map)) < MOST_CHANGED_SHARE

    # The tolerance is tight enough to notice an effect that has grown a fifth fainter.
    layer.setOpacity(0.8)
    assert changed_share(pixels(draw_view(scene)), wanted) > MOST_CHANGED_SHARE


def test_a_flood_draws_no_line_along_the_edge_of_lower_terrain(tmp_path):
    scene = SCENES["flood"]
    layer = add_scene(scene, tmp_path)
    flooded = pixels(draw_view(scene))
    layer.setOpacity(0)
    rows, columns = np.nonzero(differs(flooded, pixels(draw_view(scene))))
    assert np.ptp(rows) < 30
    assert np.ptp(columns) < 50
