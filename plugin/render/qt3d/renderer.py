"""Keeps Qt3D nodes in a QGIS scene in step with a list of passes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Callable, NamedTuple

import numpy as np
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ..glsl import compile_failure
from ..graph import Redraw, Uniform
from ..limits import texture_size_failure
from ..passes import ZERO_TEXEL, Instances, Pass
from ..plan import compositing_passes
from ..quality import Quality
from ..viewpoint import View
from .culler import Culler
from .data_textures import DataTextures
from .draws import Draw, Uniforms
from .frame_graph import FrameGraph
from .host import Y_UP, Host
from .qml import NodeFactory, attach, call, delete

_BYTES_AT_ONCE = 96 * 2**20  # the interface waits while they are written, read and uploaded
_TO_MAP_AXES = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) if Y_UP else np.eye(3)


class LayerPasses(NamedTuple):
    """One layer's passes."""

    passes: Sequence[Pass]
    opacity: float = 1.0
    fading: int = 0  # 1 if it comes in with the next blend, and -1 if it goes out


class Qt3DRenderer:
    """Only adds nodes to the host, and close() takes every one of them out again."""

    def __init__(self, host: Host, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._failures: dict[str, str] = {}  # one wording for a shader that several passes use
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
        self._scene_uniforms = Uniforms(self._factory, self.branch)
        self._scene: Mapping[str, Any] = {}
        self._textures = DataTextures(self._factory, self.overlay)
        self.frame_graph = FrameGraph(self._factory, self.branch, self._scene_uniforms)
        self._draws: list[Draw] = []
        self.is_behind = False
        self.culler = Culler(self._to_choose_for, self._take)
        for name in ("viewMatrix", "projectionMatrix", "height"):
            getattr(self.branch, f"{name}Changed").connect(self.culler.soon)
        self.overlay.qualityChanged.connect(self.culler.soon)

    def set_scene(self, uniforms: Mapping[str, Uniform], stretched: bool = False) -> None:
        """Comes before the first show()."""
        self._scene = uniforms
        self._scene_uniforms.set(uniforms)
        self.branch.setProperty("stretched", stretched)
        self.culler.soon()

    def set_clock(self, time_s: float, epoch_s: float, playing: bool, speed: float = 1.0) -> None:
        call(self.overlay, "setClock", time_s, 1000 * epoch_s, playing, speed)

    def hold_captures(self, capture: QObject) -> None:
        """From now on, QGIS's pictures of this scene wait until the effects have arrived."""
        self.overlay.setProperty("heldCapture", capture)

    def start_blend(self) -> None:
        call(self.overlay, "startBlend")

    def show(self, layers: Sequence[LayerPasses], gradually: bool = False) -> bool:
        """Draws these layers from now on, bottom first. Says if that needs time to load.

        Gradually, it takes on only so much that is new, and `is_behind` until it is called again.
        """
        call(self.overlay, "expectOwnChanges")
        known = {*self._textures.digests(), *map(id, self._draws)}
        spare, self._draws = self._draws, []
        self._take_on(layers, spare, _BYTES_AT_ONCE if gradually else math.inf)
        shown = [draw.render_pass for draw in self._draws]
        for each in compositing_passes(shown, self.branch.property("stretched")):
            self._add_draw(each, _spare_draw(each, spare), LayerPasses([]), 0)
        passes = [draw.render_pass for draw in self._draws]
        self.frame_graph.build(passes, self._textures.node(ZERO_TEXEL))
        self._note_motion(layers)
        self.culler.now(patient=not self.overlay.property("isLive"))
        self.frame_graph.arrange(self._draws)  # Qt3D crashes if a leaf has a deleted entity
        for draw in spare:
            delete(draw.entity)
        self._textures.keep_only([ZERO_TEXEL, *(t for p in passes for t in p.textures.values())])
        return bool({*self._textures.digests(), *map(id, self._draws)} - known)

    def _take_on(self, layers: Sequence[LayerPasses], spare: list[Draw], room_bytes: float) -> None:
        """Adds a draw for each pass, until the new data has filled the room."""
        self.is_behind = False
        for number, layer in enumerate(layers, 1):
            for each in (each for each in layer.passes if each.in_3d):
                if not self._fits_device(each):
                    continue
                draw = _spare_draw(each, spare)
                if draw is None:
                    if room_bytes <= 0:
                        self.is_behind = True
                        continue
                    blocks, loaded = (
                        (each.vertices, *each.textures.values()),
                        self._textures.digests(),
                    )
                    room_bytes -= sum(one.nbytes for one in blocks if one.digest not in loaded)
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
            each.drift or each.stage.target.redraw == Redraw.EVERY_FRAME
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
        self.culler.close()
        self.frame_graph.close()
        entities = [draw.entity for draw in self._draws]
        for node in (*entities, *self._gates, self.branch, self.overlay):
            delete(node)
        self._factory.close()
        self._textures.close(is_settled)

    def view(self) -> View:
        turn, projection = (
            np.reshape(self.branch.property(name).data(), (4, 4)).T
            for name in ("viewMatrix", "projectionMatrix")
        )
        eye = -turn[:3, 3] @ turn[:3, :3]
        origin, (per_metre, zero) = (
            np.array(self._scene["sceneOrigin"]),
            self._scene["heightToScene"],
        )
        return View(
            eye=_TO_MAP_AXES @ eye + (*(origin[:2] + origin[2:]), -zero),
            axes=turn[:3, :3] @ _TO_MAP_AXES.T * [[1], [1], [-1]],
            half_size=1 / np.diag(projection)[:2],
            rows=self.branch.property("height") / self._scene["pixelRatio"],
            perspective=bool(projection[3, 2]),
            units_per_height_m=per_metre,
            stretch=max(per_metre, 1),
            quality=Quality(self.overlay.property("quality")),
        )

    def draws(self) -> list[Draw]:
        return list(self._draws)

    def _to_choose_for(self) -> tuple[View, list[Pass]] | None:
        if not self._draws or sip.isdeleted(self.branch):
            return None
        return self.view(), [draw.render_pass for draw in self.draws()]

    def _take(self, view: View, passes: Sequence[Pass], choices: list[Instances]) -> None:
        if sip.isdeleted(self.branch):
            return
        call(self.overlay, "expectOwnChanges")
        chosen = dict(zip(map(id, passes), choices))
        for draw in self.draws():
            if id(draw.render_pass) in chosen:  # or else it is newer, and its choice is to come
                draw.take(chosen[id(draw.render_pass)])
        drifts_px_s = (
            draw.render_pass.drift / float(view.pixel_size(np.array(max(draw.distance, 1e-3))))
            for draw in self.draws()
            if draw.is_drawn
        )
        self.overlay.setProperty("driftPxS", min(max(drifts_px_s, default=0.0), 1e6))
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


def _spare_draw(render_pass: Pass, spare: list[Draw]) -> Draw | None:
    """Takes a draw that has the pass's program out of the list."""
    index = next((i for i, draw in enumerate(spare) if draw.suits(render_pass)), None)
    return None if index is None else spare.pop(index)
