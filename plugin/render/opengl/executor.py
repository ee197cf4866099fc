"""Draws passes from straight above into an image, for the 2D map."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from qgis.PyQt.QtGui import QImage

from ...arrays import Array
from ..passes import WHOLE_SCREEN, Pass, Stage, Uniform
from ..viewpoint import View, scene_uniforms
from .context import current_context, pyopengl
from .draws import new_texture, ready_draw

_ENCODE = Pass("composite/encode", Stage.PARTICLES, WHOLE_SCREEN, {})


def draw_map(
    passes: Sequence[Pass],
    centre: tuple[float, float],
    size: tuple[int, int],
    units_per_pixel: float,
    rotation_deg: float,
    pixel_ratio: float = 1.0,
) -> QImage:
    """A transparent picture of the passes on a map that is turned clockwise by rotation_deg."""
    width, height = size
    cos, sin = np.cos(np.radians(rotation_deg)), np.sin(np.radians(rotation_deg))
    view = np.eye(4)
    view[:2, :2] = [[cos, sin], [-sin, cos]]
    projection = np.diag([2 / (width * units_per_pixel), 2 / (height * units_per_pixel), 0, 1])
    uniforms: dict[str, Uniform | Array] = {
        **scene_uniforms(centre),
        "viewMatrix": view,
        "projectionMatrix": projection,
        "screenSize": (width, height),
        "clock": (0.0, 0.0),
        "pixelRatio": pixel_ratio,
        "opacity": 1.0,
        "fade": 1.0,
        "quality": (0.0, 0.0, 1.0),
        "layerNumber": 1.0,
    }
    half_size = np.array(size) * units_per_pixel / 2
    camera = View(
        np.array([*centre, 0]),
        view[:3, :3] * [[1], [1], [-1]],
        half_size,
        height / pixel_ratio,
        False,
        0,
    )
    with current_context():
        gl = pyopengl()
        gl.glBindVertexArray(gl.glGenVertexArrays(1))
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glViewport(0, 0, width, height)
        ordered = sorted((each for each in passes if each.on_map), key=lambda each: each.stage)
        surveys, bests = ([e for e in ordered if e.stage == s] for s in (Stage.SURVEY, Stage.BEST))
        draw = partial(_draw, gl, {}, size, camera)
        inputs = {"surveyTexture": draw(gl.GL_RGBA32F, surveys, uniforms, {})}
        gl.glEnable(gl.GL_BLEND)
        if bests:
            gl.glBlendEquation(gl.GL_MAX)
            inputs["bestTexture"] = draw(gl.GL_R32F, bests, uniforms, {})
            gl.glBlendEquation(gl.GL_FUNC_ADD)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        lit = [each for each in ordered if each.stage not in (Stage.SURVEY, Stage.BEST)]
        light = draw(gl.GL_RGBA16F, lit, uniforms, inputs)
        draw(gl.GL_RGBA8, [_ENCODE], {}, {"lightTexture": light})
        pixels = gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
    return QImage(pixels, width, height, QImage.Format.Format_RGBA8888_Premultiplied).mirrored()


def _draw(
    gl: Any,
    made: dict[Hashable, int],
    size: tuple[int, int],
    view: View,
    internal_format: int,
    passes: Sequence[Pass],
    uniforms: Mapping[str, Uniform | Array],
    inputs: Mapping[str, int],
) -> int:
    """Runs passes into a new texture, and returns it. `inputs` are textures drawn earlier."""
    target = new_texture(gl, gl.GL_NEAREST, gl.GL_CLAMP_TO_EDGE)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, internal_format, *size, 0, gl.GL_RGBA, gl.GL_FLOAT, None)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
    gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, target, 0)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    for described in passes:
        instances = described.chosen(view)
        if len(instances.rows):
            flat = replace(described, defines={**described.defines, "MAP_VIEW": "1"})
            ready_draw(gl, flat, instances, uniforms, inputs, made)()
    return target
