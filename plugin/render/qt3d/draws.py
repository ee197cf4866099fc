"""The Qt3D nodes of one pass."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.PyQt.QtCore import QByteArray, QObject
from qgis.PyQt.QtGui import QVector2D, QVector3D, QVector4D

from ..glsl import program_source
from ..passes import Block, Instances, Pass, Stage, Uniform
from ..viewpoint import View
from .host import Y_UP
from .qml import NodeFactory, attach, call

_VECTORS = {2: QVector2D, 3: QVector3D, 4: QVector4D}
_PROGRAM = ("shader", "stage", "defines", "code")
_ONCE = Instances(np.zeros((1, 4)))


class Uniforms:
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


class Draw:
    """It serves one pass after another, for as long as they have the same program."""

    def __init__(self, factory: NodeFactory, overlay: QObject, first: Pass, blends: bool) -> None:
        self.described = first
        self.distance = 0.0
        self.entity = factory.create(
            "PassEntity",
            overlay=overlay,
            blends=blends,
            twoSided=first.two_sided,
            keepsGreatest=first.stage == Stage.BEST,
            testsDepth=first.stage == Stage.SOLID,
        )
        defines = {**first.defines, **({"Y_UP": "1"} if Y_UP else {})}
        program = self.entity.findChild(QObject, "program")
        for stage, code in zip(
            ("vertex", "fragment"), program_source(first.shader, defines, first.code)
        ):
            program.setProperty(f"{stage}ShaderCode", QByteArray(code.encode()))
        attach(self.entity, overlay)
        self._uniforms = Uniforms(factory, self.entity)
        self._digests: dict[str, str] = {}

    def suits(self, wanted: Pass) -> bool:
        own = self.described
        return all(getattr(own, name) == getattr(wanted, name) for name in _PROGRAM)

    def update(self, wanted: Pass, uniforms: Mapping[str, Uniform | QObject]) -> None:
        self.described = wanted
        self._fill("vertices", "vertexCount", wanted.vertices)
        self._uniforms.set({**wanted.uniforms, **uniforms})

    def choose(self, view: View) -> None:
        chosen = _ONCE if self.described.instances is None else self.described.instances(view)
        self.distance = chosen.distance
        if len(chosen.rows):
            self._fill("instances", "instanceCount", Block(chosen.rows.astype(np.float32)))
        self.entity.setProperty("enabled", len(chosen.rows) > 0 and not self.failure())

    def failure(self) -> str:
        return str(self.entity.property("failure") or "")

    def _fill(self, buffer: str, count: str, block: Block) -> None:
        if block.digest != self._digests.get(buffer):
            self._digests[buffer] = block.digest
            data = QByteArray(block.values.tobytes())
            self.entity.findChild(QObject, buffer).setProperty("data", data)
            self.entity.setProperty(count, len(block.values))
