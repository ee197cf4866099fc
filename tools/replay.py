"""Draws a 3D view's passes again through PyOpenGL, where each can be timed on the device."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any, Callable, NamedTuple

import numpy as np
from driving import live_view, screen_picture, settle, still_picture
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtGui import QMatrix4x4, QVector2D, QVector3D, QVector4D

from effects3d.plugin.arrays import Array
from effects3d.plugin.images import rgba
from effects3d.plugin.render.opengl.context import current_context, prepare_surface, pyopengl
from effects3d.plugin.render.opengl.draws import new_texture, ready_draw, upload
from effects3d.plugin.render.passes import Texture
from effects3d.plugin.render.qt3d.draws import Draw
from effects3d.plugin.render.qt3d.host import find_host
from effects3d.plugin.render.qt3d.qml import call, qml_module
from effects3d.plugin.render.viewpoint import View
from effects3d.plugin.views.capture import capture

_REPEATS = 3
_AXES = {QVector2D: "xy", QVector3D: "xyz", QVector4D: "xyzw"}
_DEPTH_OUTPUT = 16  # QRenderTargetOutput::Depth


class Replayed(NamedTuple):
    times_ms: list[tuple[str, float]]  # by shader, and "clear"
    picture: Array
    shown: Array  # what the view itself drew
    device: str


def replayed(canvas: Any, time_s: float) -> Replayed:
    """A whole frame, with nothing reused from the one before. Each time is the least of three."""
    shown = rgba(still_picture(canvas, time_s))
    executor, host = live_view(canvas).executor, find_host(canvas.scene())
    branch = executor.branch
    shared, view, overlay = _parameters(branch), executor.view(), executor.overlay
    for name in ("viewMatrix", "projectionMatrix"):
        shared[name] = _plain(branch.property(name))
    shared["eyePosition"] = tuple(np.linalg.inv(shared["viewMatrix"])[:3, 3])
    call(overlay, "redrawHost")
    gate = next(leaf.node for leaf in host.scene_leaves if leaf.node.property("capturesDepth"))
    codes = rgba(capture(gate.parent()))
    depths = codes[::-1, :, :3] @ 255.0 ** np.array([-3, -2, -1])
    ground = _without_effects(canvas)
    by_entity = {draw.entity: draw for draw in executor.draws()}

    prepare_surface()
    with current_context():
        player = _Player(pyopengl(), shown.shape[1::-1])
        for name, values in (
            ("hostDepthTexture", depths[..., None].repeat(4, axis=2).astype(np.float32)),
            ("hostPictureTexture", ground[::-1]),
        ):
            player.textures[shared[name]] = upload(player.gl, Texture(values, smooth=False))
        frames = [list(player.frame(branch, by_entity, view, shared)) for _ in range(_REPEATS)]
        times_ms = [min(timings) for timings in zip(*frames)]
        return Replayed(times_ms, player.picture(), shown, player.device())


def _without_effects(canvas: Any) -> Array:
    """The screen, while only the passes that join the stages are on."""
    executor = live_view(canvas).executor
    for draw in executor.draws():
        if not draw.described.shader.startswith("composite/"):
            draw.entity.setProperty("enabled", False)
    settle(canvas)
    picture = rgba(screen_picture(canvas))
    executor.chooser.now(patient=True)
    return picture


def _children(node: QObject, kind: str) -> list[QObject]:
    return [child for child in node.children() if child.inherits(f"Qt3DRender::{kind}")]


def _leaves(node: QObject, target: QObject | None) -> Iterator[tuple[QObject, QObject | None]]:
    """The frame graph's nodes in drawing order, each with its render target."""
    for child in _children(node, "QFrameGraphNode"):
        if child.property("enabled"):
            yield child, target
            yield from _leaves(child, _read(child, "this.target") or target)


def _read(node: QObject, name: str) -> Any:
    """Through QML, as PyQt knows none of Qt3D's types."""
    qml = qml_module()
    return qml.QQmlExpression(qml.QQmlEngine.contextForObject(node), node, name).evaluate()[0]


def _parameters(node: QObject) -> dict[str, Any]:
    found = (one for one in node.findChildren(QObject) if one.inherits("Qt3DRender::QParameter"))
    return {each.property("name"): _plain(each.property("value")) for each in found}


def _plain(value: Any) -> Any:
    if isinstance(value, QMatrix4x4):
        return np.reshape(value.data(), (4, 4)).T
    axes = _AXES.get(type(value))
    return tuple(getattr(value, axis)() for axis in axes) if axes else value


class _Player:
    """Has an OpenGL texture for each of Qt3D's, whose formats and filters are OpenGL's numbers."""

    def __init__(self, gl: Any, size: tuple[int, ...]) -> None:
        self.gl, self._size = gl, size
        self.textures: dict[QObject, int] = {}
        self._made: dict[Hashable, int] = {}
        self._screen = self._allocate(gl.GL_RGBA8, size, gl.GL_NEAREST)
        gl.glBindVertexArray(gl.glGenVertexArrays(1))
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    def frame(
        self, branch: QObject, draws: dict[QObject, Draw], view: View, shared: dict[str, Any]
    ) -> Iterator[tuple[str, float]]:
        for node, target in _leaves(branch, None):
            draw = draws.get(node.property("entity"))
            if node.inherits("Qt3DRender::QClearBuffers"):
                self._bind(target)
                yield "clear", self._timed(self._clear(node))
            elif draw is not None and draw.is_drawn:
                self._bind(target)
                values = {**shared, **_parameters(draw.entity)}
                yield draw.described.shader, self._timed(self._draw(draw, view, values))

    def _clear(self, node: QObject) -> Callable[[], None]:
        gl = self.gl
        gl.glDepthMask(True)
        gl.glClearDepth(node.property("clearDepthValue"))
        return lambda: gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)

    def _draw(self, draw: Draw, view: View, values: dict[str, Any]) -> Callable[[], None]:
        gl, state = self.gl, draw.entity.property
        (gl.glEnable if state("blends") else gl.glDisable)(gl.GL_BLEND)
        gl.glBlendEquation(gl.GL_MAX if state("keepsGreatest") else gl.GL_FUNC_ADD)
        gl.glDepthFunc(gl.GL_LEQUAL if state("testsDepth") else gl.GL_ALWAYS)
        gl.glDepthMask(state("writesDepth"))
        own = replace(draw.described, defines=draw.defines)
        nodes = {name: value for name, value in values.items() if isinstance(value, QObject)}
        inputs = {name: self.textures[one] for name, one in nodes.items() if one in self.textures}
        uniforms = {name: value for name, value in values.items() if name not in nodes}
        return ready_draw(gl, own, own.chosen(view), uniforms, inputs, self._made)

    def picture(self) -> Array:
        gl = self.gl
        self._bind(None)
        pixels = gl.glReadPixels(0, 0, *self._size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        return np.frombuffer(pixels, np.uint8).reshape(*self._size[::-1], 4)[::-1]

    def device(self) -> str:
        return str(self.gl.glGetString(self.gl.GL_RENDERER).decode())

    def _timed(self, work: Callable[[], None]) -> float:
        gl = self.gl
        (query,) = gl.glGenQueries(1)
        gl.glFinish()
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, query)
        work()
        gl.glEndQuery(gl.GL_TIME_ELAPSED)
        return float(gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT)) / 1e6

    def _bind(self, target: QObject | None) -> None:
        gl, size, points = self.gl, self._size, {self.gl.GL_COLOR_ATTACHMENT0: self._screen}
        for output in _children(target, "QRenderTargetOutput") if target else ():
            texture, number = _read(output, "texture"), _read(output, "attachmentPoint")
            size = texture.property("width"), texture.property("height")
            if texture not in self.textures:
                look = _read(texture, "format"), size, _read(texture, "minificationFilter")
                self.textures[texture] = self._allocate(*look)
            is_depth = number == _DEPTH_OUTPUT
            point = gl.GL_DEPTH_ATTACHMENT if is_depth else gl.GL_COLOR_ATTACHMENT0 + number
            points[point] = self.textures[texture]
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
        for point, name in points.items():
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, point, name, 0)
        colors = sorted(points.keys() - {gl.GL_DEPTH_ATTACHMENT})
        gl.glDrawBuffers(len(colors), colors)
        gl.glViewport(0, 0, *size)

    def _allocate(self, internal_format: int, size: tuple[int, ...], filtering: int) -> int:
        gl = self.gl
        name = new_texture(gl, filtering, gl.GL_CLAMP_TO_EDGE)
        is_depth = internal_format in (gl.GL_DEPTH_COMPONENT16, gl.GL_DEPTH_COMPONENT32F)
        layout = gl.GL_DEPTH_COMPONENT if is_depth else gl.GL_RGBA
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, internal_format, *size, 0, layout, gl.GL_FLOAT, None)
        return name
