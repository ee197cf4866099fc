"""A paused view draws no more frames, so its last one must be right."""

import pytest
from harness.driving import live_view, screen_picture, settle, still_picture

import effects3d
from effects3d.plugin.render.qt3d.qml import call
from support import differs, pixels, point, vector


@pytest.mark.parametrize("low_frames", [1, 2, 3])
def test_smoke_keeps_its_place_after_a_few_frames_at_low_quality(canvas, low_frames):
    """A notch of the mouse wheel does this. Qt3D undoes a quick second resize of a texture."""
    effects3d.add_effect(vector(point()), "fire", flame_m=40)
    before = pixels(still_picture(canvas, 3))
    overlay = live_view(canvas).renderer.overlay
    qualities = [0] * low_frames + [2]

    def next_quality():
        if qualities:
            overlay.setProperty("pausedQuality", qualities.pop(0))

    overlay.framesChanged.connect(next_quality)
    call(overlay, "redrawHost")
    settle(canvas)
    assert not qualities
    assert not differs(before, pixels(screen_picture(canvas))).any()
