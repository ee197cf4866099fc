"""Keeps Qt3D nodes in a QGIS scene in step with a list of passes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Callable, NamedTuple

import numpy as np
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ...arrays import Array
from ..compositing import compositing_passes
from ..glsl import compile_failure
from ..graph import OPAQUE, Redraw, Uniform
from ..light import Light
from ..limits import texture_size_failure
from ..passes import ZERO_TEXEL, Instances, Pass
from ..quality import Quality
from ..viewpoint import View
from .camera_job import CameraJob
from .data_textures import DataTextures
from .draws import Draw, UniformNodes
from .frame_graph import FrameGraph, drawing_order
from .host import Y_UP, Host
from .qml import NodeFactory, attach, call, delete, matrix_of

_BYTES_AT_ONCE = 96 * 2**20  # The interface waits while they are written, read and uploaded.
_CULLING_S = 0.015  # Instances that are chosen within this time are used for the same frame.
_LEAST_DISTANCE = 1e-3  # It keeps a drift finite while the eye is inside its effect.
_FASTEST_DRIFT_PX_S = 1e6
_TO_MAP_AXES = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) if Y_UP else np.eye(3)
_Scene = tuple[View, list[Pass]]


class LayerPasses(NamedTuple):
    """The passes of one layer, and how strongly they show."""

    passes: Sequence[Pass]
    opacity: float = 1.0
    fading: int = 0  # It is 1 if the layer fades in with the next blend, and -1 if it fades out.


class Qt3DRenderer:
    """Draws passes in one of QGIS's 3D scenes.

    It only adds nodes to that scene, and close() takes every one of them out again.
    """

    def __init__(self, host: Host, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._failures: dict[str, str] = {}  # Passes that share a shader report the same text.
        self._factory = NodeFactory()
        self.overlay = self._factory.create(
            "Overlay",
            postLayer=host.post_layer,
            changeArbiter=host.change_arbiter,
            renderSettings=host.settings,
        )
        for node in filter(None, (host.capture, *host.post_switches)):
            self._factory.keep_alive(node)
        self.branch = self._factory.create(
            "Branch",
            overlay=self.overlay,
            cameraSelector=host.camera_selector,
            depthParameter=host.depth_parameter,
            colorParameter=host.color_parameter,
            hostBlits=any(leaf.is_blit for leaf in host.scene_leaves),
            postSwitches=host.post_switches,
        )
        attach(self.overlay, host.root)
        attach(self.branch, host.post_leaf)
        self._gates = [
            self._factory.create(
                "BlitGate" if leaf.is_blit else "Gate",
                leaf.node,
                overlay=self.overlay,
                hostSwitch=leaf.switch,
                hostSetting=leaf.setting,
                capturesDepth=leaf.captures_depth,
            )
            for leaf in host.scene_leaves
        ]
        self._scene_uniforms = UniformNodes(self._factory, self.branch)
        self._scene: Mapping[str, Any] = {}
        self._textures = DataTextures(self._factory, self.overlay)
        self.frame_graph = FrameGraph(self._factory, self.branch, self._scene_uniforms)
        self._draws: list[Draw] = []
        self.light = Light()  # The next show() gives it to all passes.
        self.is_behind = False  # It is true while show() has left passes for a later call.
        self.culler = CameraJob(self._culling_input, _cull, self._apply_culling, _CULLING_S)
        for name in ("viewMatrix", "projectionMatrix", "height"):
            getattr(self.branch, f"{name}Changed").connect(self.culler.soon)
        self.overlay.qualityChanged.connect(self.culler.soon)

    def set_scene(self, uniforms: Mapping[str, Uniform], stretched: bool = False) -> None:
        """Sets the uniforms that all passes share. Call it before the first show().

        `stretched` says that the screen has more pixels than QGIS's picture.
        """
        self._scene = uniforms
        self._scene_uniforms.set(uniforms)
        self.branch.setProperty("stretched", stretched)
        self.culler.soon()

    def set_clock(self, time_s: float, epoch_s: float, playing: bool, speed: float = 1.0) -> None:
        """Sets the effects' time, which is `time_s` at the Unix time `epoch_s`."""
        call(self.overlay, "setClock", time_s, 1000 * epoch_s, playing, speed)

    def hold_captures(self, capture: QObject) -> None:
        """Makes QGIS's captures of this scene wait until the effects have loaded."""
        self.overlay.setProperty("heldCapture", capture)

    def start_blend(self) -> None:
        """Starts the cross-fade between the layers that are marked as `fading`."""
        call(self.overlay, "startBlend")

    def show(self, layers: Sequence[LayerPasses], gradually: bool = False) -> bool:
        """Draws these layers from now on, bottom first. Returns whether anything must load.

        With `gradually`, one call uploads a limited amount of new data. If passes remain, it sets
        `is_behind`, and must be called again.
        """
        call(self.overlay, "expectOwnChanges")
        known = {*self._textures.digests(), *map(id, self._draws)}
        spare, self._draws = self._draws, []
        self._add_draws(layers, spare, _BYTES_AT_ONCE if gradually else math.inf)
        shown = [draw.render_pass for draw in self._draws]
        shared = {name: self._textures.node(each) for name, each in self.light.textures.items()}
        self._scene_uniforms.set({**self.light.uniforms, **shared})
        has_objects = self.light.has_objects or any(each.stage == OPAQUE for each in shown)
        self.branch.setProperty("hasObjects", float(has_objects))
        for each in compositing_passes(shown, self.branch.property("stretched"), self.light):
            self._add_draw(each, _pop_reusable_draw(each, spare), LayerPasses([]), 0)
        passes = [draw.render_pass for draw in self._draws]
        self.frame_graph.build(passes, self._textures.node(ZERO_TEXEL))
        self._note_motion(layers)
        self.overlay.setProperty("stillStagesMove", any(each.animates for each in shown))
        self.culler.now(patient=not self.overlay.property("isLive"))
        self.frame_graph.arrange(self._draws)  # Qt3D crashes if a leaf has a deleted entity.
        for draw in spare:
            delete(draw.entity)
        used = (texture for each in passes for texture in each.textures.values())
        self._textures.keep_only([ZERO_TEXEL, *self.light.textures.values(), *used])
        return bool({*self._textures.digests(), *map(id, self._draws)} - known)

    def _add_draws(
        self, layers: Sequence[LayerPasses], spare: list[Draw], room_bytes: float
    ) -> None:
        """Adds a draw for each pass, reusing spare ones, until `room_bytes` of data are new."""
        self.is_behind = False
        for number, layer in enumerate(layers, 1):
            for each in (each for each in layer.passes if each.in_3d):
                if not self._fits_device(each):
                    continue
                draw = _pop_reusable_draw(each, spare)
                if draw is None:
                    if room_bytes <= 0:
                        self.is_behind = True
                        continue
                    buffers = (each.vertices, *each.textures.values())
                    loaded = self._textures.digests()
                    room_bytes -= sum(one.nbytes for one in buffers if one.digest not in loaded)
                self._add_draw(each, draw, layer, number)

    def _fits_device(self, render_pass: Pass) -> bool:
        """Returns whether the device can hold the pass's textures, and reports it if not."""
        largest = self.overlay.property("largestTextureSide")  # It is 0 if Qt3D does not know.
        cause = texture_size_failure(render_pass, largest) if largest > 0 else ""
        if cause:
            self._on_failure(cause)
        return not cause

    def _add_draw(
        self, render_pass: Pass, draw: Draw | None, layer: LayerPasses, number: int
    ) -> None:
        draw = draw or self._new_draw(render_pass)
        textures = {name: self._textures.node(each) for name, each in render_pass.textures.items()}
        draw.update(render_pass, textures, float(number))
        draw.entity.setProperty("opacity", layer.opacity)
        draw.entity.setProperty("fading", layer.fading)
        self._draws.append(draw)

    def _note_motion(self, layers: Sequence[LayerPasses]) -> None:
        """Tells the view whether it must keep drawing while effects play."""
        moves = any(layer.fading for layer in layers) or any(
            each.drift or each.animates or each.stage.target.redraw == Redraw.EVERY_FRAME
            for layer in layers
            for each in layer.passes
        )
        if moves != self.overlay.property("moves"):
            call(self.overlay, "redrawHost")
            self.overlay.setProperty("moves", moves)

    def close(self) -> None:
        is_settled = (
            not sip.isdeleted(self.overlay) and self.overlay.property("framesToRedraw") == 0
        )
        if not sip.isdeleted(self.branch):
            call(self.branch, "restoreHostColor")
        self.culler.close()
        self.frame_graph.close()
        entities = [draw.entity for draw in self._draws]
        for node in (*entities, *self._gates, self.branch, self.overlay):
            delete(node)
        self._factory.close()
        self._textures.close(is_settled)

    def view(self) -> View:
        """Returns the scene's camera, in the terms that culling and picking use."""
        view_matrix = matrix_of(self.branch, "viewMatrix")
        projection = matrix_of(self.branch, "projectionMatrix")
        origin = np.array(self._scene["sceneOrigin"])  # It holds x and y, then their remainders.
        per_metre, zero = self._scene["heightToScene"]
        return View(
            eye=_TO_MAP_AXES @ self.eye_in_world() + (*(origin[:2] + origin[2:]), -zero),
            axes=view_matrix[:3, :3] @ _TO_MAP_AXES.T * [[1], [1], [-1]],
            half_size=1 / np.diag(projection)[:2],
            rows=self.branch.property("height") / self._scene["pixelRatio"],
            perspective=bool(projection[3, 2]),
            units_per_height_m=per_metre,
            stretch=max(per_metre, 1),
            quality=Quality(self.overlay.property("quality")),
        )

    def eye_in_world(self) -> Array:
        """Returns the camera's position in QGIS's world coordinates."""
        view_matrix = matrix_of(self.branch, "viewMatrix")
        return np.asarray(-view_matrix[:3, 3] @ view_matrix[:3, :3])

    def draws(self) -> list[Draw]:
        return list(self._draws)

    def _culling_input(self) -> _Scene | None:
        if not self._draws or sip.isdeleted(self.branch):
            return None
        return self.view(), [draw.render_pass for draw in self.draws()]

    def _apply_culling(self, scene: _Scene, choices: list[Instances]) -> None:
        view, passes = scene
        if sip.isdeleted(self.branch):
            return
        call(self.overlay, "expectOwnChanges")
        chosen = dict(zip(map(id, passes), choices))
        order_before = sorted(self._draws, key=drawing_order)
        for draw in self.draws():
            if id(draw.render_pass) in chosen:  # A newer pass gets its instances from the next job.
                draw.set_instances(chosen[id(draw.render_pass)])
        drifts_px_s = (_drift_px_s(draw, view) for draw in self.draws() if draw.is_drawn)
        self.overlay.setProperty("driftPxS", max(drifts_px_s, default=0.0))
        if sorted(self._draws, key=drawing_order) != order_before:
            self.frame_graph.arrange(self._draws)

    def _new_draw(self, first: Pass) -> Draw:
        draw = Draw(self._factory, self.overlay, first)

        def stop_drawing() -> None:
            if draw.failure():
                draw.entity.setProperty("enabled", False)
                cause = compile_failure(first.shader, draw.failure())
                self._on_failure(self._failures.setdefault(first.shader, cause))

        draw.entity.failureChanged.connect(stop_drawing)
        self.overlay.setProperty("hasNewShaders", True)
        return draw


def _cull(scene: _Scene) -> list[Instances]:
    view, passes = scene
    return [render_pass.visible_instances(view) for render_pass in passes]


def _drift_px_s(draw: Draw, view: View) -> float:
    """Returns how fast the nearest part of a drifting pass moves on the screen."""
    pixel_size = float(view.pixel_size(np.array(max(draw.distance, _LEAST_DISTANCE))))
    return min(draw.render_pass.drift / pixel_size, _FASTEST_DRIFT_PX_S)


def _pop_reusable_draw(render_pass: Pass, spare: list[Draw]) -> Draw | None:
    """Removes from the list and returns a draw that has the pass's program, if there is one."""
    index = next((i for i, draw in enumerate(spare) if draw.has_program_of(render_pass)), None)
    return None if index is None else spare.pop(index)
