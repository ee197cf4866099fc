"""Keeps Qt3D nodes in a QGIS scene in step with a list of passes."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Callable, NamedTuple

import numpy as np
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer, QUrl

from ..glsl import compile_failure
from ..passes import WHOLE_SCREEN, Instances, Pass, Stage, Texture, Uniform
from ..quality import Quality
from ..viewpoint import View
from .chooser import Chooser
from .dds import write_dds
from .draws import Draw, Uniforms
from .host import Y_UP, Host
from .qml import NodeFactory, attach, call, delete

# Nodes in Branch.qml.
_TARGETS = {
    Stage.SOLID: "solid",
    Stage.BEST: "best",
    Stage.SURVEY: "survey",
    Stage.HERE: "here",
    **dict.fromkeys((Stage.COVER, Stage.SKY, Stage.MARKS), "marks"),
    **dict.fromkeys((Stage.SHADE, Stage.AIR), "coarseAir"),
    Stage.MIRROR: "mirror",
    Stage.WAVES: "waves",
    Stage.SOFT: "soft",
    Stage.SURFACE: "surface",
    **dict.fromkeys((Stage.DRAPE, Stage.PARTICLES), "moving"),
}
_LOADING_MS = 3000  # Qt3D may still be reading the file of a texture that has just gone
_BYTES_AT_ONCE = 96 * 2**20  # the interface waits while they are written, read and uploaded
_OVERWRITTEN = ("solid", "survey", "mirror", "waves", "still", "screen", "straightToScreen")
_SEE_THROUGH = (Stage.AIR, Stage.SOFT, Stage.PARTICLES)  # their layers are drawn from far to near
_TO_MAP_AXES = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) if Y_UP else np.eye(3)


class Shown(NamedTuple):
    """One layer's passes."""

    passes: Sequence[Pass]
    opacity: float = 1.0
    fading: int = 0  # 1 if it comes in with the next blend, and -1 if it goes out


def _composite(stretched: bool, *textures: str) -> Pass:
    defines = dict(zip(("PICTURE", "EFFECTS", "NEARER_EFFECTS"), textures))
    defines.update({"STRETCHED": "1"} if stretched else {})
    return Pass("composite/composite", Stage.PARTICLES, WHOLE_SCREEN, {}, defines)


def _own_passes(stages: set[Stage], stretched: bool) -> list[tuple[str, Pass]]:
    """The passes that join the stages up, each with its target."""
    own = [
        ("still", _composite(False, "pictureTexture", "airTexture")),
        ("screen", _composite(stretched, "stillTexture", "movingTexture")),
        (
            "straightToScreen",
            _composite(stretched, "pictureTexture", "airTexture", "movingTexture"),
        ),
    ]
    if stages & {Stage.SHADE, Stage.AIR}:
        own.append(("air", Pass("composite/enlarge", Stage.AIR, WHOLE_SCREEN, {})))
    if Stage.SOLID in stages:
        own.append(("solid", Pass("composite/host", Stage.SOLID, WHOLE_SCREEN, {})))
    if Stage.SOFT in stages:
        own.append(("moving", Pass("composite/soften", Stage.SOFT, WHOLE_SCREEN, {})))
    return own


class Executor:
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
        for node in filter(None, (host.capture, *host.finish_switches)):
            self._factory.keep_from_collector(node)
        self.branch = self._factory.create(
            "Branch",
            overlay=self.overlay,
            cameraSelector=host.camera_selector,
            depthParameter=host.depth_parameter,
            colorParameter=host.color_parameter,
            finishSwitches=host.finish_switches,
        )
        attach(self.overlay, host.root)
        attach(self.branch, host.post_leaf)
        self._gates = [
            self._factory.create(
                "Gate",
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
        self._folder = tempfile.TemporaryDirectory(prefix="effects3d-")
        self._textures: dict[str, QObject] = {}
        self._draws: list[tuple[str, Draw]] = []
        self._leaves: dict[str, list[QObject]] = {}
        self.is_behind = False
        self.chooser = Chooser(self._to_choose_for, self._take)
        for name in ("viewMatrix", "projectionMatrix", "height"):
            getattr(self.branch, f"{name}Changed").connect(self.chooser.soon)
        self.overlay.qualityChanged.connect(self.chooser.soon)

    def set_scene(self, uniforms: Mapping[str, Uniform], stretched: bool = False) -> None:
        """Comes before the first show()."""
        self._scene = uniforms
        self._scene_uniforms.set(uniforms)
        self.branch.setProperty("stretched", stretched)
        self.chooser.soon()

    def set_clock(self, time_s: float, epoch_s: float, playing: bool, speed: float = 1.0) -> None:
        call(self.overlay, "setClock", time_s, 1000 * epoch_s, playing, speed)

    def hold_captures(self, capture: QObject) -> None:
        """From now on, QGIS's pictures of this scene wait until the effects have arrived."""
        self.overlay.setProperty("heldCapture", capture)

    def start_blend(self) -> None:
        call(self.overlay, "startBlend")

    def show(self, layers: Sequence[Shown], gradually: bool = False) -> bool:
        """Draws these layers from now on, bottom first. Says if that needs time to load.

        Gradually, it takes on only so much that is new, and `is_behind` until it is called again.
        """
        call(self.overlay, "expectOwnChanges")
        known = {*self._textures, *(id(draw) for _, draw in self._draws)}
        wanted = [
            (_TARGETS[described.stage], described, layer, number)
            for number, layer in enumerate(layers, 1)
            for described in layer.passes
            if described.in_3d
        ]
        stages = {described.stage for _, described, _, _ in wanted}
        joins = _own_passes(stages, self.branch.property("stretched"))
        wanted += [(target, own, Shown([]), 0) for target, own in joins]
        spare, self._draws = [draw for _, draw in self._draws], []
        self.is_behind, room_bytes = False, _BYTES_AT_ONCE if gradually else math.inf
        for target, described, layer, number in wanted:
            reusable = next((i for i, draw in enumerate(spare) if draw.suits(described)), None)
            if reusable is None and number:
                if room_bytes <= 0:
                    self.is_behind = True
                    continue
                blocks = (described.vertices, *described.textures.values())
                room_bytes -= sum(one.nbytes for one in blocks if one.digest not in self._textures)
            draw = self._new_draw(described, target) if reusable is None else spare.pop(reusable)
            textures = {name: self._texture(each) for name, each in described.textures.items()}
            draw.update(described, {**textures, "layerNumber": float(number)})
            draw.entity.setProperty("opacity", layer.opacity)
            draw.entity.setProperty("fading", layer.fading)
            self._draws.append((target, draw))
        self.branch.setProperty("usedTargets", " ".join(sorted({each[0] for each in wanted})))
        moves = any(
            each.drift or each.stage >= Stage.WAVES for one in layers for each in one.passes
        )
        moves |= any(one.fading for one in layers)
        if moves != self.overlay.property("moves"):
            call(self.overlay, "redrawHost")
            self.overlay.setProperty("moves", moves)
        self.chooser.now(patient=not self.overlay.property("isLive"))
        self._arrange()  # Qt3D crashes if a leaf still has an entity that is deleted
        for draw in spare:
            delete(draw.entity)
        used = {
            each.digest for _, described, _, _ in wanted for each in described.textures.values()
        }
        for digest in self._textures.keys() - used:
            delete(self._textures.pop(digest))
            QTimer.singleShot(_LOADING_MS, partial(self._remove_file, digest))
        return bool({*self._textures, *(id(draw) for _, draw in self._draws)} - known)

    def close(self) -> None:
        is_settled = (
            not sip.isdeleted(self.overlay) and self.overlay.property("framesToRedraw") == 0
        )
        self.chooser.close()
        leaves = [leaf for each in self._leaves.values() for leaf in each]
        entities = [draw.entity for _, draw in self._draws]
        for node in (*leaves, *entities, *self._gates, self.branch, self.overlay):
            delete(node)
        self._factory.close()
        if is_settled:
            self._folder.cleanup()
        else:
            QTimer.singleShot(
                _LOADING_MS, partial(tempfile.TemporaryDirectory.cleanup, self._folder)
            )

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
        return [draw for _, draw in self._draws]

    def _to_choose_for(self) -> tuple[View, list[Pass]] | None:
        if not self._draws or sip.isdeleted(self.branch):
            return None
        return self.view(), [draw.described for draw in self.draws()]

    def _take(self, view: View, passes: Sequence[Pass], choices: list[Instances]) -> None:
        if sip.isdeleted(self.branch):
            return
        call(self.overlay, "expectOwnChanges")
        chosen = dict(zip(map(id, passes), choices))
        for draw in self.draws():
            if id(draw.described) in chosen:  # or else it is newer, and its choice is to come
                draw.take(chosen[id(draw.described)])
        drifts_px_s = (
            draw.described.drift / float(view.pixel_size(np.array(max(draw.distance, 1e-3))))
            for draw in self.draws()
            if draw.is_drawn
        )
        self.overlay.setProperty("driftPxS", min(max(drifts_px_s, default=0.0), 1e6))
        self._arrange()

    def _arrange(self) -> None:
        """Gives each pass a leaf, in drawing order."""
        by_target: dict[str, list[Draw]] = {target: [] for target in self._leaves}
        for target, draw in self._draws:
            by_target.setdefault(target, []).append(draw)
        for target, draws in by_target.items():
            leaves = self._leaves.setdefault(target, [])
            while len(leaves) > len(draws):
                delete(leaves.pop())
            for index, draw in enumerate(sorted(draws, key=_drawing_order)):
                if index < len(leaves):
                    leaves[index].setProperty("entity", draw.entity)
                else:
                    parent = self.branch.findChild(QObject, target)
                    leaves.append(self._factory.create("PassLeaf", parent, entity=draw.entity))

    def _new_draw(self, first: Pass, target: str) -> Draw:
        draw = Draw(self._factory, self.overlay, first, blends=target not in _OVERWRITTEN)

        def stop_drawing() -> None:
            if draw.failure():
                draw.entity.setProperty("enabled", False)
                cause = compile_failure(first.shader, draw.failure())
                self._on_failure(self._failures.setdefault(first.shader, cause))

        draw.entity.failureChanged.connect(stop_drawing)
        self.overlay.setProperty("hasNewShaders", True)
        return draw

    def _texture(self, texture: Texture) -> QObject:
        if texture.digest not in self._textures:
            path = self._texture_path(texture.digest)
            write_dds(path, texture.values)
            self._textures[texture.digest] = self._factory.create(
                "DataTexture",
                self.overlay,
                smooth=texture.smooth,
                repeats=texture.repeats,
                mipmaps=texture.mipmaps,
                source=QUrl.fromLocalFile(str(path)),
            )
        return self._textures[texture.digest]

    def _remove_file(self, digest: str) -> None:
        if digest not in self._textures:
            self._texture_path(digest).unlink(missing_ok=True)

    def _texture_path(self, digest: str) -> Path:
        return Path(self._folder.name) / f"{digest}.dds"


def _drawing_order(draw: Draw) -> tuple[Stage, float]:
    stage = draw.described.stage
    return stage, -draw.distance if stage in _SEE_THROUGH else 0.0
