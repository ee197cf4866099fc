"""The Qt3D nodes of one pass."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.PyQt.QtCore import QByteArray, QObject
from qgis.PyQt.QtGui import QVector2D, QVector3D, QVector4D

from ..glsl import program_source
from ..graph import Uniform
from ..passes import Buffer, Instances, Pass
from .host import Y_UP
from .qml import NodeFactory, attach, call, fill_buffer

_VECTORS = {2: QVector2D, 3: QVector3D, 4: QVector4D}
_PROGRAM = ("shader", "stage", "defines", "code", "two_sided", "as_points")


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
        self._announce(known)

    def bind(self, sources: Mapping[str, str | list[Any]]) -> None:
        """Each follows the node's property of a name, or a list with a value for each mode."""
        known = len(self._parameters)
        for name, source in sources.items():
            if name in self._parameters:
                self._parameters[name].setProperty("source", source)
            else:
                self._parameters[name] = self._factory.create(
                    "BoundUniform", self._node, name=name, owner=self._node, source=source
                )
        self._announce(known)

    def _announce(self, known: int) -> None:
        if len(self._parameters) > known:
            call(self._node, "setUniforms", list(self._parameters.values()))


class Draw:
    """It serves one pass after another, for as long as they have the same program."""

    def __init__(self, factory: NodeFactory, overlay: QObject, first: Pass) -> None:
        self.render_pass = first
        self.distance, self.is_drawn = 0.0, False
        self.triangles, self.layer_number = 0, 0.0
        stage = first.stage
        blend = dict(zip(("blendEquation", "sourceFactor", "destinationFactor"), stage.blend or ()))
        self.entity = factory.create(
            "PassEntity",
            overlay=overlay,
            blends=stage.blend is not None,
            asPoints=first.as_points,
            twoSided=first.two_sided,
            depthFunction=int(stage.depth_test),
            writesDepth=stage.writes_depth,
            **blend,
        )
        self.defines = {**first.defines, **({"Y_UP": "1"} if Y_UP else {})}
        program = self.entity.findChild(QObject, "program")
        for kind, code in zip(
            ("vertex", "fragment"), program_source(first.shader, self.defines, first.code)
        ):
            program.setProperty(f"{kind}ShaderCode", QByteArray(code.encode()))
        attach(self.entity, overlay)
        self._uniforms = Uniforms(factory, self.entity)
        self._digests: dict[str, str] = {}

    def suits(self, wanted: Pass) -> bool:
        own = self.render_pass
        return all(getattr(own, name) == getattr(wanted, name) for name in _PROGRAM)

    def update(self, wanted: Pass, textures: Mapping[str, QObject], layer_number: float) -> None:
        self.render_pass, self.layer_number = wanted, layer_number
        self._fill("vertices", "vertexCount", wanted.vertices)
        self._uniforms.set({**wanted.uniforms, **textures, "layerNumber": layer_number})

    def take(self, chosen: Instances) -> None:
        self.distance = chosen.distance
        self.is_drawn = len(chosen.rows) > 0
        corners = 1 if self.render_pass.as_points else 3
        self.triangles = round(
            len(self.render_pass.vertices.values) / corners * chosen.share
        ) * len(chosen.rows)
        if len(chosen.rows):
            self._fill("instances", "instanceCount", Buffer(chosen.rows.astype(np.float32)))
        self.entity.setProperty("share", chosen.share)
        self.entity.setProperty("enabled", self.is_drawn and not self.failure())

    def failure(self) -> str:
        return str(self.entity.property("failure") or "")

    def _fill(self, buffer: str, count: str, block: Buffer) -> None:
        if block.digest != self._digests.get(buffer):
            self._digests[buffer] = block.digest
            data = QByteArray(block.values.tobytes())
            fill_buffer(self.entity.findChild(QObject, buffer), data)
            self.entity.setProperty(count, len(block.values))
