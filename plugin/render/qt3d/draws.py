"""Makes and updates the Qt3D nodes that draw one pass."""

from __future__ import annotations

import itertools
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

_PASS_NUMBERS = itertools.count()
_VECTORS = {2: QVector2D, 3: QVector3D, 4: QVector4D}
# Passes that agree in these fields can use the same entity and shader program.
_PROGRAM_FIELDS = ("shader", "stage", "defines", "code", "two_sided", "as_points")


class UniformNodes:
    """The Parameter nodes of a node whose QML has a setUniforms() function."""

    def __init__(self, factory: NodeFactory, node: QObject) -> None:
        self._factory = factory
        self._node = node
        self._parameters: dict[str, QObject] = {}

    def set(self, values: Mapping[str, Uniform | QObject]) -> None:
        """Gives uniforms fixed values. A QObject is a texture."""
        count_before = len(self._parameters)
        for name, value in values.items():
            converted: Any = _VECTORS[len(value)](*value) if isinstance(value, tuple) else value
            if name in self._parameters:
                self._parameters[name].setProperty("value", converted)
            else:
                parameter = self._factory.create("Uniform", name=name, value=converted)
                attach(parameter, self._node)
                self._parameters[name] = parameter
        self._update_list(count_before)

    def bind(self, sources: Mapping[str, str | list[Any]]) -> None:
        """Binds each uniform to a named property of the node, or to a list of values by mode."""
        count_before = len(self._parameters)
        for name, source in sources.items():
            if name in self._parameters:
                self._parameters[name].setProperty("source", source)
            else:
                self._parameters[name] = self._factory.create(
                    "BoundUniform", self._node, name=name, owner=self._node, source=source
                )
        self._update_list(count_before)

    def _update_list(self, count_before: int) -> None:
        """Gives the node its list of parameters again, if that has grown."""
        if len(self._parameters) > count_before:
            call(self._node, "setUniforms", list(self._parameters.values()))


class Draw:
    """The entity that draws a pass. It is reused for later passes with the same program."""

    def __init__(self, factory: NodeFactory, overlay: QObject, first: Pass) -> None:
        self.render_pass = first
        self.distance, self.is_drawn = 0.0, False
        self.triangles, self.layer_number = 0, 0.0
        stage = first.stage
        blend = dict(zip(("blendEquation", "sourceFactor", "destinationFactor"), stage.blend or ()))
        self.entity = factory.create(
            "PassEntity",
            overlay=overlay,
            passKey=str(next(_PASS_NUMBERS)),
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
        self._uniforms = UniformNodes(factory, self.entity)
        self._digests: dict[str, str] = {}
        self._chosen: Instances | None = None

    def has_program_of(self, wanted: Pass) -> bool:
        own = self.render_pass
        return all(getattr(own, name) == getattr(wanted, name) for name in _PROGRAM_FIELDS)

    def update(self, wanted: Pass, textures: Mapping[str, QObject], layer_number: float) -> None:
        """Takes on the vertices, uniforms and textures of a pass that has this program."""
        self.render_pass, self.layer_number = wanted, layer_number
        self._chosen = None
        self._fill("vertices", "vertexCount", wanted.vertices)
        self._uniforms.set({**wanted.uniforms, **textures, "layerNumber": layer_number})

    def set_instances(self, chosen: Instances) -> None:
        self.distance = chosen.distance
        if self._chosen and _draw_alike(chosen, self._chosen):
            return
        self._chosen = chosen
        self.is_drawn = len(chosen.rows) > 0
        corners = 1 if self.render_pass.as_points else 3
        per_instance = round(len(self.render_pass.vertices.values) / corners * chosen.share)
        self.triangles = per_instance * len(chosen.rows)
        if self.is_drawn:
            self._fill("instances", "instanceCount", Buffer(chosen.rows.astype(np.float32)))
        self.entity.setProperty("share", chosen.share)
        self.entity.setProperty("enabled", self.is_drawn and not self.failure())

    def failure(self) -> str:
        """Returns the compiler's log if the shader has failed, or else ""."""
        return str(self.entity.property("failure") or "")

    def _fill(self, buffer: str, count_property: str, contents: Buffer) -> None:
        """Uploads the contents to the Buffer node of that name, unless it holds them already."""
        if contents.digest != self._digests.get(buffer):
            self._digests[buffer] = contents.digest
            data = QByteArray(contents.values.tobytes())
            fill_buffer(self.entity.findChild(QObject, buffer), data)
            self.entity.setProperty(count_property, len(contents.values))


def _draw_alike(first: Instances, second: Instances) -> bool:
    return first.share == second.share and np.array_equal(first.rows, second.rows)
