"""Keeps Qt3D nodes in a QGIS scene in step with a list of passes."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Callable

from qgis.PyQt.QtCore import QByteArray, QObject, QUrl
from qgis.PyQt.QtGui import QVector2D, QVector3D, QVector4D

from ..glsl import compile_failure, program_source
from ..passes import WHOLE_SCREEN, Block, Pass, Stage, Texture, Uniform
from .dds import write_dds
from .host import Y_UP, Host
from .qml import NodeFactory, attach, call, delete

_VECTORS = {2: QVector2D, 3: QVector3D, 4: QVector4D}
_TARGETS = {
    Stage.SURVEY: "survey",
    Stage.MARKS: "marks",
    Stage.AIR: "coarseAir",
    Stage.MIRROR: "mirror",
}
_BLENDED_TARGETS = ("marks", "coarseAir", "air", "moving")


def _composite(picture: str, effects: str) -> Pass:
    defines = {"PICTURE": picture, "EFFECTS": effects}
    return Pass("composite/composite", Stage.PARTICLES, WHOLE_SCREEN, {}, defines)


_OWN_PASSES = {
    "air": Pass("composite/enlarge", Stage.AIR, WHOLE_SCREEN, {}),
    "still": _composite("pictureTexture", "airTexture"),
    "screen": _composite("stillTexture", "movingTexture"),
}


class _Uniforms:
    """The parameters of a node that has a setUniforms() function."""

    def __init__(self, factory: NodeFactory, node: QObject) -> None:
        self._factory = factory
        self._node = node
        self._parameters: dict[str, QObject] = {}

    def set(self, values: Mapping[str, Uniform | QObject]) -> None:
        known = len(self._parameters)
        for name, value in values.items():
            converted: Any = _VECTORS[len(value)](*value) if isinstance(value, tuple) else value
            if name in self._parameters:
                self._parameters[name].setProperty("value", converted)
            else:
                parameter = self._factory.create("Uniform", name=name, value=converted)
                attach(parameter, self._node)
                self._parameters[name] = parameter
        if len(self._parameters) > known:
            call(self._node, "setUniforms", list(self._parameters.values()))


class _Draw:
    """The nodes of one pass. They are reused while the shader stays the same."""

    def __init__(
        self, factory: NodeFactory, overlay: QObject, branch: QObject, first: Pass, blends: bool
    ) -> None:
        self.program = _program_key(first)
        self.entity = factory.create(
            "PassEntity", overlay=overlay, blends=blends, twoSided=first.two_sided
        )
        defines = {**first.defines, **({"Y_UP": "1"} if Y_UP else {})}
        program = self.entity.findChild(QObject, "program")
        for stage, code in zip(("vertex", "fragment"), program_source(first.shader, defines)):
            program.setProperty(f"{stage}ShaderCode", QByteArray(code.encode()))
        attach(self.entity, overlay)
        self._leaf = factory.create("PassLeaf", branch, entity=self.entity)
        self._uniforms = _Uniforms(factory, self.entity)
        self._vertices = ""

    def update(self, vertices: Block, uniforms: Mapping[str, Uniform | QObject]) -> None:
        if vertices.digest != self._vertices:
            self._vertices = vertices.digest
            buffer = self.entity.findChild(QObject, "vertices")
            buffer.setProperty("data", QByteArray(vertices.values.tobytes()))
            self.entity.setProperty("vertexCount", len(vertices.values))
        self._uniforms.set(uniforms)

    def delete(self) -> None:
        delete(self._leaf)
        delete(self.entity)


class Executor:
    """Only adds nodes to the host, and close() takes every one of them out again."""

    def __init__(self, host: Host, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._factory = NodeFactory()
        self.overlay = self._factory.create(
            "Overlay",
            postLayer=host.post_layer,
            changeArbiter=host.change_arbiter,
        )
        self._branch = self._factory.create(
            "Branch",
            overlay=self.overlay,
            cameraSelector=host.camera_selector,
            depthParameter=host.depth_parameter,
        )
        attach(self.overlay, host.root)
        attach(self._branch, host.post_leaf)
        self._gates = [
            self._factory.create("Gate", leaf, overlay=self.overlay, hostSwitch=switch)
            for leaf, switch in host.scene_leaves
        ]
        self._scene_uniforms = _Uniforms(self._factory, self._branch)
        self._folder = tempfile.TemporaryDirectory(prefix="effects3d-")
        self._textures: dict[str, QObject] = {}
        self._draws: list[_Draw] = []
        self._own = {target: self._new_draw(own, target) for target, own in _OWN_PASSES.items()}
        for draw in self._own.values():
            draw.update(WHOLE_SCREEN, {})

    def set_scene(self, uniforms: Mapping[str, Uniform], stretched: bool = False) -> None:
        self._scene_uniforms.set(uniforms)
        self._branch.setProperty("stretched", stretched)

    def set_clock(self, time_s: float, epoch_s: float, playing: bool) -> None:
        self.overlay.setProperty("timeS", time_s)
        self.overlay.setProperty("epochMs", epoch_s * 1000)
        self.overlay.setProperty("playing", playing)

    def show(self, layers: Sequence[tuple[Sequence[Pass], float]]) -> None:
        """Draws these layers' passes from now on: bottom layer first, each with its opacity."""
        passes = [
            (described, {"opacity": opacity, "layerNumber": float(number)})
            for number, (layer, opacity) in enumerate(layers, 1)
            for described in layer
        ]
        ordered = sorted(passes, key=lambda item: item[0].stage)
        kept = 0
        for draw, (wanted, _) in zip(self._draws, ordered):
            if draw.program != _program_key(wanted):
                break
            kept += 1
        for draw in self._draws[kept:]:
            draw.delete()
        self._draws[kept:] = [
            self._new_draw(wanted, _TARGETS.get(wanted.stage, "moving"))
            for wanted, _ in ordered[kept:]
        ]
        for draw, (wanted, shared) in zip(self._draws, ordered):
            textures = {name: self._texture(texture) for name, texture in wanted.textures.items()}
            draw.update(wanted.vertices, {**wanted.uniforms, **textures, **shared})
        has_air = any(wanted.stage == Stage.AIR for wanted, _ in ordered)
        self._own["air"].entity.setProperty("enabled", has_air)
        used = {texture.digest for wanted, _ in ordered for texture in wanted.textures.values()}
        for digest in self._textures.keys() - used:
            delete(self._textures.pop(digest))
            self._texture_path(digest).unlink()

    def close(self) -> None:
        for draw in (*self._draws, *self._own.values()):
            draw.delete()
        for node in (*self._gates, self._branch, self.overlay):
            delete(node)
        self._factory.close()
        self._folder.cleanup()

    def _new_draw(self, first: Pass, target: str) -> _Draw:
        branch = self._branch.findChild(QObject, target)
        draw = _Draw(self._factory, self.overlay, branch, first, blends=target in _BLENDED_TARGETS)
        entity = draw.entity

        def stop_drawing() -> None:
            if entity.property("failure"):
                entity.setProperty("enabled", False)
                self._on_failure(compile_failure(first.shader, entity.property("failure")))

        entity.failureChanged.connect(stop_drawing)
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
                source=QUrl.fromLocalFile(str(path)),
            )
        return self._textures[texture.digest]

    def _texture_path(self, digest: str) -> Path:
        return Path(self._folder.name) / f"{digest}.dds"


def _program_key(described: Pass) -> tuple[str, Mapping[str, object]]:
    return described.shader, described.defines
