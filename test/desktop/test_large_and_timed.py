"""A live view takes a large layer on a part at a time, and its frame can be replayed for timing."""

import numpy as np
from benchmarks.replay import replayed
from harness.driving import live_view, open_demo, plugin, settle
from qgis.core import QgsProperty
from watching import seen

import effects3d
from effects3d.plugin.render.qt3d import renderer
from support import X, Y, differs, point, vector


def test_a_large_layer_arrives_over_several_frames_and_ends_whole(canvas, monkeypatch):
    source = vector(*(point(X + 40 * (i % 16), Y + 40 * (i // 16)) for i in range(200)))
    cameras = effects3d.add_effect(
        source, "camera", height_m=QgsProperty.fromExpression("3 + $id / 50")
    )
    whole, view = seen(canvas), live_view(canvas)
    count = len(view.renderer.draws())
    cameras.setOpacity(0)
    assert differs(seen(canvas), whole).any()

    steps, show = [], renderer.Qt3DRenderer.show

    def counted(self, *given, **options):
        show(self, *given, **options)
        steps.append(len(self.draws()))

    monkeypatch.setattr(renderer.Qt3DRenderer, "show", counted)
    monkeypatch.setattr(renderer, "_BYTES_AT_ONCE", 2**20)
    cameras.setOpacity(1)
    settle(canvas)
    assert steps[-1] == count
    assert len(set(steps)) >= 4
    assert not differs(seen(canvas), whole).any()


def test_a_replayed_frame_is_the_one_that_the_view_drew():
    found = replayed(open_demo(640, 360), 3)
    plugin().views.clock.set_playing(True)
    assert np.abs(found.picture.astype(int) - found.shown).mean() < 1
    times_ms = dict(found.times_ms)
    assert min(times_ms[name] for name in ("radar/sweep", "water/surface", "weather/volume")) > 0
