"""The renderer on real Qt3D 6, in a stand-in for the 3D views of QGIS 4.0 and 4.2."""

import time
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest
import recordings
from PyQt6.Qt3DRender import QFrameGraphNode, QLayerFilter, QNoDraw
from PyQt6.QtCore import QObject
from stand_in import StandInView

from effects3d.plugin.connections import Connections
from effects3d.plugin.images import rgba
from effects3d.plugin.messages import EffectError
from effects3d.plugin.render.light import Light
from effects3d.plugin.render.passes import Texture
from effects3d.plugin.render.qt3d.host import find_host
from effects3d.plugin.render.qt3d.renderer import LayerPasses, Qt3DRenderer
from effects3d.plugin.views.capture import capture, keep_capturing, wait_until

MOST_CHANGED_SHARE = 0.002
PATIENCE_S = 60
in_each_view = pytest.mark.parametrize("kind", ["4.0", "4.2", "4.2 MSAA"])


def pixels(image):
    return rgba(image)[..., :3]


def changed_share(first, second):
    return (np.abs(first.astype(int) - second).max(axis=-1) > 4).mean()


class Scene:
    """A recording in a stand-in view, to which a renderer can be attached."""

    def __init__(self, name, kind, folder):
        self.recording = recordings.load(name)
        self.view = StandInView(kind.split()[0], self.recording, folder)
        self.renderer, self.failures = None, []

    def attach(self):
        self.host = find_host(self.view.scene)
        self.renderer = Qt3DRenderer(self.host, self.failures.append)
        self.renderer.set_scene(self.recording.uniforms)
        self.renderer.light = self.recording.light
        self.pause()
        self.renderer.show([LayerPasses(passes) for passes in self.recording.layers])

    def detach(self):
        if self.renderer is not None:
            self.renderer.close()
            self.renderer = None

    def close(self):
        self.detach()
        self.view.close()
        assert not self.failures

    def pause(self):
        self.renderer.set_clock(self.recording.time_s, 0, playing=False)

    def state(self, name):
        return self.renderer.overlay.property(name)

    def run_frames(self, count):
        last = self.state("frames") + count
        assert wait_until(lambda: self.state("frames") >= last, PATIENCE_S)

    def settle(self):
        assert wait_until(lambda: self.state("framesToRedraw") == 0, PATIENCE_S)

    def on_screen(self):
        return pixels(self.view.screen_picture())

    def wait_for_picture(self, wanted):
        def is_shown():
            shown = self.on_screen()
            return shown.shape == wanted.shape and changed_share(shown, wanted) < MOST_CHANGED_SHARE

        assert wait_until(is_shown, PATIENCE_S), changed_share(self.on_screen(), wanted)


@pytest.fixture
def open_scene(tmp_path):
    with ExitStack() as stack:

        def open_one(name, kind):
            scene = Scene(name, kind, tmp_path)
            stack.callback(scene.close)
            scene.wait_for_picture(scene.recording.host_color)
            if "MSAA" in kind:
                scene.view.enable_msaa()
            return scene

        yield open_one


@pytest.mark.quick
@in_each_view
@pytest.mark.parametrize("name", recordings.recorded_names())
def test_an_effect_draws_plays_resizes_and_is_captured_as_on_qt_5(open_scene, name, kind):
    scene = open_scene(name, kind)
    wanted, bare = scene.recording.picture, scene.recording.host_color
    assert changed_share(wanted, bare) > 2 * MOST_CHANGED_SHARE
    scene.attach()
    scene.wait_for_picture(wanted)

    scene.renderer.set_clock(scene.recording.time_s, time.time(), playing=True)
    scene.settle()
    if scene.state("playing"):
        scene.run_frames(3)
        assert not scene.state("hostRedrawing")
    scene.pause()

    rows, columns, _ = wanted.shape
    scene.view.resize(2 * columns, 2 * rows)
    scene.settle()
    scene.view.resize(columns, rows)
    scene.settle()
    scene.wait_for_picture(wanted)

    links = Connections()
    keep_capturing(scene.host.capture, links)
    scene.settle()
    assert changed_share(pixels(capture(scene.host.capture)), wanted) < MOST_CHANGED_SHARE
    links.clear()


@pytest.mark.quick
@in_each_view
def test_a_playing_effect_moves_over_the_reused_scene(open_scene, kind):
    scene = open_scene("radar", kind)
    scene.attach()
    scene.renderer.set_clock(0, time.time(), playing=True)
    scene.settle()
    scene.run_frames(3)
    before = scene.on_screen()
    assert wait_until(lambda: changed_share(scene.on_screen(), before) > 0.01, PATIENCE_S)
    assert not scene.state("hostRedrawing")
    above_the_radar = np.s_[:20]
    assert changed_share(before[above_the_radar], scene.recording.host_color[above_the_radar]) == 0


@in_each_view
def test_three_times_the_pixels_give_the_same_picture(open_scene, kind):
    """The enlarged depths have steps, so the effect is only much nearer to its picture than not."""
    scene = open_scene("radar", kind)
    scene.attach()
    scene.renderer.set_scene({**scene.recording.uniforms, "pixelRatio": 3.0})
    wanted, bare = scene.recording.picture, scene.recording.host_color
    rows, columns, _ = wanted.shape
    scene.view.resize(3 * columns, 3 * rows)

    def matches():
        shown = scene.on_screen()[1::3, 1::3].astype(int)
        enlarged = shown.shape == wanted.shape
        return enlarged and np.abs(shown - wanted).mean() < 0.3 * np.abs(shown - bare).mean()

    assert wait_until(matches, PATIENCE_S)


@pytest.mark.parametrize("times", [pytest.param(5, marks=pytest.mark.quick), 100])
@in_each_view
def test_closing_again_and_again_leaves_the_view_as_it_was(open_scene, kind, times):
    scene = open_scene("radar", kind)
    nodes = len(scene.view.root.findChildren(QObject))
    for turn in range(times):
        scene.attach()
        scene.run_frames(turn % 5)  # from before the first frame until it has settled
        scene.detach()
        wait_until(lambda: False, 0.02)
    scene.wait_for_picture(scene.recording.host_color)
    assert len(scene.view.root.findChildren(QObject)) == nodes
    scene.attach()
    scene.wait_for_picture(scene.recording.picture)


@pytest.mark.quick
def test_the_exposure_of_4_2_applies_to_the_scene_once(open_scene):
    scene = open_scene("radar", "4.2")
    scene.attach()
    scene.renderer.light = Light()
    scene.renderer.show([])
    scene.view.post_parameters["exposureAdjustment"].setValue(-1.0)
    scene.wait_for_picture(np.round(scene.recording.host_color * 0.5 ** (1 / scene.view.gamma)))


@pytest.mark.quick
@in_each_view
def test_no_leaf_draws_the_effects_a_second_time(open_scene, kind):
    scene = open_scene("radar", kind)
    scene.attach()
    for leaf in scene.view.surface.findChildren(QFrameGraphNode):
        if not leaf.findChildren(QFrameGraphNode):
            path = [leaf]
            while path[-1] is not scene.view.surface:
                path.append(path[-1].parent())
            assert any(
                isinstance(each, (QLayerFilter, QNoDraw)) and each.isEnabled() for each in path
            ), [each.objectName() for each in path]


@pytest.mark.quick
def test_a_texture_too_large_for_the_device_is_reported_and_left_out(open_scene):
    scene = open_scene("radar", "4.2")
    scene.attach()
    too_wide = Texture(np.zeros((1, scene.state("largestTextureSide") + 1, 4), np.uint8))
    passes = [replace(each, textures={"any": too_wide}) for each in scene.recording.layers[0]]
    scene.renderer.show([LayerPasses(passes)])
    scene.wait_for_picture(scene.recording.host_color)
    assert len(scene.failures) == len(passes)
    assert "this graphics device allows" in scene.failures[0]
    scene.failures.clear()


@pytest.mark.quick
def test_a_view_with_unknown_names_is_refused(open_scene):
    scene = open_scene("radar", "4.2")
    scene.view.root.findChild(QObject, "post_processing::NoDraw").setObjectName("renamed")
    with pytest.raises(EffectError, match="does not know"):
        find_host(scene.view.scene)
