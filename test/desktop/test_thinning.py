"""A live view thins QGIS's terrain tiles while it shows an effect."""

import numpy as np
import pytest
from benchmarks.replay import replayed
from harness.driving import live_view, look, open_view, screen_picture, settle, still_picture
from qgis.core import QgsProject

import effects3d
from effects3d.plugin.render.graph import Mode
from effects3d.plugin.render.quality import Quality
from effects3d.plugin.views.setup import BACKGROUND_COLOR
from support import X, Y, hills, pixels, point, use_terrain, vector, write_dem

SIZE = (480, 300)
EYE, TARGET = (X - 300, Y - 1500, 3500), (X, Y, 900)


def open_mountains(folder, heights):
    terrain = use_terrain(write_dem(folder, heights, 20, nodata=-9999))
    effects3d.set_quality("low", 0)
    effects3d.set_sun(shown=False)
    return open_view([terrain], EYE, TARGET, SIZE)


def add_unseen_effect():
    return effects3d.add_effect(vector(point(X - 900)), "radar", color="#00000000", range_m=10)


def sky_in(canvas):
    picture = pixels(still_picture(canvas, 0))
    return np.abs(picture - BACKGROUND_COLOR.getRgb()[:3]).max(axis=2) < 3


def triangles(canvas):
    return [len(tile.drawn.triangles) for tile in live_view(canvas).thinner.shown_tiles()]


def test_tiles_follow_the_camera_and_come_back_with_the_last_effect(tmp_path):
    canvas = open_mountains(tmp_path, 0.6 * hills(400))
    look(canvas, (X, Y - 9000, 900), (X, Y, 400))
    settle(canvas)
    before = pixels(screen_picture(canvas))
    layer = add_unseen_effect()
    settle(canvas)
    far = triangles(canvas)
    assert 0 < sum(far) < len(far) * 65**2
    assert 0 < (pixels(screen_picture(canvas)) != before).mean() < 0.01
    look(canvas, (X, Y - 12_000, 900), (X, Y, 400))
    settle(canvas)
    assert sum(triangles(canvas)) < 0.8 * sum(far)
    look(canvas, (X, Y - 9000, 900), (X, Y, 400))
    QgsProject.instance().removeMapLayer(layer)
    settle(canvas)
    assert (pixels(screen_picture(canvas)) == before).all()


def test_no_sky_shows_between_steep_tiles_in_a_view_or_an_export(tmp_path):
    canvas = open_mountains(tmp_path, 5 * hills(400) - 600)
    assert sky_in(canvas).any(), "QGIS's own skirts should be too short here"
    add_unseen_effect()
    assert not sky_in(canvas).any()
    exported = pixels(effects3d.render(EYE, TARGET, size=SIZE))
    assert (np.abs(exported - BACKGROUND_COLOR.getRgb()[:3]).max(axis=2) >= 3).all()


@pytest.mark.parametrize("eye", [EYE, (X, Y - 1000, -1500)], ids=["above", "underground"])
def test_a_void_stays_as_it_was(tmp_path, eye):
    heights = 0.2 * hills(400)
    heights[180:230, 170:215] = -9999
    canvas = open_mountains(tmp_path, heights)
    look(canvas, eye, (X, Y, 60))
    before = sky_in(canvas)
    add_unseen_effect()
    assert 0.02 < before.mean() < 0.9
    assert (sky_in(canvas) != before).mean() < 0.003


def test_fused_radar_passes_draw_the_same_as_those_kept_apart(canvas):
    effects3d.set_quality("low", 0)
    effects3d.set_sun(shown=False)
    effects3d.add_effect(vector(point()), "radar", range_m=600, halo_pct=50, sector_to_deg=300)
    still, fused = (replayed(canvas, 2, Mode(moves, Quality.LOW)) for moves in (False, True))
    assert {"radar/marks", "radar/sweep"} <= dict(still.times_ms).keys()
    assert "radar/marks" not in dict(fused.times_ms)
    assert np.ptp(still.picture[..., 1]) > 100
    assert np.abs(still.picture.astype(int) - fused.picture).max() <= 3
