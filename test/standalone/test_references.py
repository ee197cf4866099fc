"""Each effect must look as its picture in test/references does. `./dev references` renews them."""

import os
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProject
from qgis.PyQt.QtGui import QImage

import effects3d
from effects3d.plugin.demo import add_terrain
from effects3d.plugin.effects import EFFECTS
from support import (
    X,
    Y,
    blurred,
    box,
    differs,
    hills,
    map_picture,
    pixels,
    point,
    square,
    vector,
    write_dem,
)

FOLDER = Path(__file__).parents[1] / "references"
RENEWS = bool(os.environ.get("EFFECTS3D_RENEW_REFERENCES"))
SIZE = (256, 160)
GROUND_M = 300  # of the flat clearing in the middle
FAR, NEAR = 1500, 40  # metres from the eye to the middle

# Each scene has an effect, its feature, its settings and the distance from which it is seen.
SCENES = {
    "radar": ("radar", point(), {"range_m": 800}, FAR),
    "radar_dome": ("radar", point(), {"range_m": 500, "volume": "dome", "color": "#2ee6ff"}, FAR),
    "rain": ("weather", square(350), {"cloud_base_m": 250, "cloud_m": 200, "edge_m": 80}, FAR),
    "snow": ("weather", square(900), {"preset": "snowfall"}, NEAR),
    "wind": ("wind", point(), {"radius_m": 900, "wind_speed_m_s": 12}, FAR),
    "water": ("water", square(140), {"level_m": GROUND_M + 2}, NEAR),
    "simple_water": ("water", square(15), {"level_m": GROUND_M + 1, "surface": "simple"}, NEAR),
    "flood": ("flood", point(), {"level_m": GROUND_M + 4}, FAR),
    "fire": ("fire", box(X - 12, Y - 3, X + 4, Y + 9), {}, NEAR),
    "particles": ("particles", point(), {"size_m": 5}, NEAR),
    "camera": ("camera", point(X - 10, Y - 12), {"heading_deg": 30, "range_m": 35}, NEAR),
    "model": ("model", square(7), {"preset": "drawing", "extrusion_m": 10}, NEAR),
    "shader": ("shader", square(600), {"preset": "snow"}, FAR),
}


def add_scene(name, folder):
    """Returns the effect layer, and a function that takes its picture."""
    effect, shape, settings, distance = SCENES[name]
    cells = np.hypot(*np.mgrid[-32:33, -32:33])
    heights = GROUND_M + 0.5 * (hills(65) - GROUND_M) * np.clip((cells - 5) / 10, 0, 1)
    colors = ((200, "#5c8046"), (300, "#8aa05c"), (400, "#c2b980"))
    add_terrain(QgsProject.instance(), Path(write_dem(folder, heights, 30)), colors, relief=1)
    layer = effects3d.add_effect(vector(shape), effect, **settings)
    eye = (X + 0.2 * distance, Y - distance, GROUND_M + 0.45 * distance)
    target = (X, Y, GROUND_M + 0.08 * distance)
    return layer, lambda: pixels(effects3d.render(eye, target, SIZE, time_s=2.5))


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
    assert {effect for effect, *_ in SCENES.values()} == set(EFFECTS)


@pytest.mark.parametrize("name", SCENES)
def test_an_effect_looks_like_its_references(name, tmp_path):
    layer, take_picture = add_scene(name, tmp_path)
    drawn = take_picture()
    wanted = reference(name, drawn)
    assert changed_share(drawn, wanted) < MOST_CHANGED_SHARE

    on_map = map_picture([layer], 0.6 * SCENES[name][3], size=96)
    assert changed_share(on_map, reference(f"{name}_map", on_map)) < MOST_CHANGED_SHARE

    # The tolerance is tight enough to notice an effect that has grown a fifth fainter.
    layer.setOpacity(0.8)
    assert changed_share(take_picture(), wanted) > MOST_CHANGED_SHARE


def test_a_flood_draws_no_line_along_the_edge_of_lower_terrain(tmp_path):
    layer, take_picture = add_scene("flood", tmp_path)
    flooded = take_picture()
    layer.setOpacity(0)
    rows, columns = np.nonzero(differs(flooded, take_picture()))
    assert np.ptp(rows) < 30
    assert np.ptp(columns) < 50
