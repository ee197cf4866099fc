"""Runs the steps of a frame as OpenGL calls, in the current context."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Callable, NamedTuple

from ...arrays import Array
from ...messages import EffectError
from .. import graph
from ..graph import Attachment, RenderTarget, Stage, Uniform
from ..limits import texture_size_failure
from ..passes import ZERO_TEXEL, Pass
from ..plan import Step, step_uniforms, steps_for
from ..shader_inputs import target_samplers
from ..viewpoint import View
from .draws import new_texture, prepare_draw, upload

Uniforms = Mapping[str, "Uniform | Array"]
_SCREEN_COLOR = Attachment("screen", graph.Format.RGBA8)


class Command(NamedTuple):
    """One clear or draw call, with all its state already bound."""

    name: str
    run: Callable[[], None]


class Frame:
    """The textures of one picture, which are freed with the context."""

    def __init__(
        self,
        gl: Any,
        size: tuple[int, int],
        host_textures: Mapping[str, int],
        mode: graph.Mode = graph.BEST_MODE,
    ) -> None:
        self._gl, self._size, self._mode = gl, size, mode
        self._textures = dict(host_textures)
        self._uploads: dict[Hashable, int] = {}
        self._zero_texel = upload(gl, ZERO_TEXEL)
        gl.glBindVertexArray(gl.glGenVertexArrays(1))
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glEnable(gl.GL_DEPTH_TEST)

    def commands(self, passes: Sequence[tuple[Pass, Uniforms]], view: View) -> Iterator[Command]:
        """Yields the calls that draw these passes, with their uniforms."""
        largest_side = int(self._gl.glGetIntegerv(self._gl.GL_MAX_TEXTURE_SIZE))
        for each, _ in passes:
            if failure := texture_size_failure(each, largest_side):
                raise EffectError(failure)
        steps = steps_for(each.stage for each, _ in passes)
        sizes = step_uniforms(steps, self._mode)
        for step in (step for step in steps if self._mode in step.modes):
            self._bind(step.target)
            if step.clears_color or step.clears_depth:
                yield Command("clear", partial(self._clear, step))
            for stage in step.stages:
                self._set_state(stage)
                for each, uniforms in (pair for pair in passes if pair[0].stage == stage):
                    instances = each.visible_instances(view)
                    if len(instances.rows):
                        shared, samplers = {**sizes, **uniforms}, self._samplers(each)
                        draw = prepare_draw(
                            self._gl, each, instances, shared, samplers, self._uploads
                        )
                        yield Command(each.shader, draw)

    def read_screen(self) -> bytes:
        """Returns rows of red, green, blue and alpha bytes, from the bottom."""
        gl = self._gl
        self._bind(graph.SCREEN_TARGET)
        return bytes(gl.glReadPixels(0, 0, *self._size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE))

    def _samplers(self, render_pass: Pass) -> dict[str, int]:
        names = target_samplers(render_pass)
        fallbacks = {own: self._textures.get(host) for own, host in graph.HOST_FALLBACKS.items()}
        textures = {**fallbacks, **self._textures}
        return {name: textures.get(name) or self._zero_texel for name in names}

    def _bind(self, target: RenderTarget) -> None:
        gl, step = self._gl, target.resolution.step(self._mode)
        size = [math.ceil(side / step) for side in self._size]
        colors = target.colors or (_SCREEN_COLOR,)
        points = {gl.GL_COLOR_ATTACHMENT0 + index: color for index, color in enumerate(colors)}
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
        gl.glDrawBuffers(len(points), list(points))
        if target.depth is not None:
            points[gl.GL_DEPTH_ATTACHMENT] = target.depth
        for point, attachment in points.items():
            if attachment.name not in self._textures:
                layout = gl.GL_DEPTH_COMPONENT if attachment == target.depth else gl.GL_RGBA
                self._textures[attachment.name] = self._allocate(attachment, layout, size)
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, point, self._textures[attachment.name], 0)
        gl.glViewport(0, 0, *size)

    def _allocate(self, attachment: Attachment, layout: int, size: Sequence[int]) -> int:
        gl = self._gl
        filtering = gl.GL_LINEAR if attachment.smooth else gl.GL_NEAREST
        texture = new_texture(gl, filtering, gl.GL_CLAMP_TO_EDGE)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, int(attachment.format), *size, 0, layout, gl.GL_FLOAT, None
        )
        return texture

    def _clear(self, step: Step) -> None:
        gl = self._gl
        gl.glDepthMask(True)
        gl.glClearDepth(step.target.clear_depth)
        color = gl.GL_COLOR_BUFFER_BIT if step.clears_color else 0
        depth = gl.GL_DEPTH_BUFFER_BIT if step.clears_depth else 0
        gl.glClear(color | depth)

    def _set_state(self, stage: Stage) -> None:
        gl = self._gl
        gl.glDepthFunc(int(stage.depth_test))
        gl.glDepthMask(stage.writes_depth)
        if stage.blend is None:
            gl.glDisable(gl.GL_BLEND)
        else:
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendEquation(stage.blend.equation)
            gl.glBlendFunc(stage.blend.source_factor, stage.blend.destination_factor)
