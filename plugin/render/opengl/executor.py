"""Draws passes from straight above into an image, for the 2D map."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from qgis.PyQt.QtGui import QImage

from ...arrays import Array
from ...messages import EffectError
from ..glsl import compile_failure, program_source
from ..passes import WHOLE_SCREEN, Pass, Stage, Texture, Uniform
from ..viewpoint import View, scene_uniforms
from .context import current_context, pyopengl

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
        inputs = {"surveyTexture": _draw(gl, gl.GL_RGBA32F, size, surveys, camera, uniforms, {})}
        gl.glEnable(gl.GL_BLEND)
        if bests:
            gl.glBlendEquation(gl.GL_MAX)
            inputs["bestTexture"] = _draw(gl, gl.GL_R32F, size, bests, camera, uniforms, {})
            gl.glBlendEquation(gl.GL_FUNC_ADD)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        lit = [each for each in ordered if each.stage not in (Stage.SURVEY, Stage.BEST)]
        light = _draw(gl, gl.GL_RGBA16F, size, lit, camera, uniforms, inputs)
        _draw(gl, gl.GL_RGBA8, size, [_ENCODE], camera, {}, {"lightTexture": light})
        pixels = gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
    return QImage(pixels, width, height, QImage.Format.Format_RGBA8888_Premultiplied).mirrored()


def _draw(
    gl: Any,
    internal_format: int,
    size: tuple[int, int],
    passes: Sequence[Pass],
    view: View,
    uniforms: Mapping[str, Uniform | Array],
    inputs: Mapping[str, int],
) -> int:
    """Runs passes into a new texture, and returns it. `inputs` are textures drawn earlier."""
    target = _new_texture(gl, gl.GL_NEAREST, gl.GL_CLAMP_TO_EDGE)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, internal_format, *size, 0, gl.GL_RGBA, gl.GL_FLOAT, None)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
    gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, target, 0)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    for described in passes:
        _run(gl, described, view, uniforms, inputs)
    return target


def _run(
    gl: Any,
    described: Pass,
    view: View,
    shared: Mapping[str, Uniform | Array],
    inputs: Mapping[str, int],
) -> None:
    instances = described.chosen(view).rows
    if not len(instances):
        return
    program = _link(gl, described)
    gl.glUseProgram(program)
    (gl.glDisable if described.two_sided else gl.glEnable)(gl.GL_CULL_FACE)
    for name, value in {**shared, **described.uniforms}.items():
        location = gl.glGetUniformLocation(program, name)
        floats = np.array(value, np.float32, ndmin=1)
        if floats.ndim == 2:
            gl.glUniformMatrix4fv(location, 1, gl.GL_TRUE, floats)
        else:
            getattr(gl, f"glUniform{len(floats)}f")(location, *floats.tolist())
    gl.glActiveTexture(gl.GL_TEXTURE0)
    uploaded = {name: _upload(gl, texture) for name, texture in described.textures.items()}
    for unit, (name, texture) in enumerate({**inputs, **uploaded}.items()):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glUniform1i(gl.glGetUniformLocation(program, name), unit)
    _bind_attribute(gl, 0, described.vertices.values)
    _bind_attribute(gl, 1, np.ascontiguousarray(instances, np.float32))
    gl.glVertexAttribDivisor(1, 1)
    shape = gl.GL_POINTS if described.as_points else gl.GL_TRIANGLES
    gl.glDrawArraysInstanced(shape, 0, len(described.vertices.values), len(instances))


def _bind_attribute(gl: Any, location: int, values: Array) -> None:
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, gl.glGenBuffers(1))
    gl.glBufferData(gl.GL_ARRAY_BUFFER, values.nbytes, _address(values), gl.GL_STATIC_DRAW)
    gl.glEnableVertexAttribArray(location)
    # The wrapped call looks for the context through GLX alone, and Qt may have used EGL.
    raw_pointer = import_module("OpenGL.raw.GL.VERSION.GL_2_0").glVertexAttribPointer
    raw_pointer(location, 4, gl.GL_FLOAT, gl.GL_FALSE, 0, None)


def compile_log(described: Pass) -> str:
    """What the driver says if it rejects the pass's shaders for a 3D view, or else nothing."""
    with current_context():
        return _program(pyopengl(), described, described.defines)[1]


def _link(gl: Any, described: Pass) -> int:
    program, log = _program(gl, described, {**described.defines, "MAP_VIEW": "1"})
    if log:
        raise EffectError(compile_failure(described.shader, log))
    return program


def _program(gl: Any, described: Pass, defines: Mapping[str, object]) -> tuple[int, str]:
    program = int(gl.glCreateProgram())
    sources = program_source(described.shader, defines, described.code)
    log = b""
    for kind, source in zip((gl.GL_VERTEX_SHADER, gl.GL_FRAGMENT_SHADER), sources):
        shader = gl.glCreateShader(kind)
        gl.glShaderSource(shader, source)
        gl.glCompileShader(shader)
        log += gl.glGetShaderInfoLog(shader) or b""
        gl.glAttachShader(program, shader)
    gl.glBindAttribLocation(program, 0, "vertexPosition")
    gl.glBindAttribLocation(program, 1, "instance")
    gl.glLinkProgram(program)
    if gl.glGetProgramiv(program, gl.GL_LINK_STATUS):
        return program, ""
    return program, (log + (gl.glGetProgramInfoLog(program) or b"?")).decode(errors="replace")


def _upload(gl: Any, texture: Texture) -> int:
    rows, columns, channels = texture.values.shape
    internal_format, layout, number_type = {
        ("float32", 4): (gl.GL_RGBA32F, gl.GL_RGBA, gl.GL_FLOAT),
        ("float16", 4): (gl.GL_RGBA16F, gl.GL_RGBA, gl.GL_HALF_FLOAT),
        ("float16", 2): (gl.GL_RG16F, gl.GL_RG, gl.GL_HALF_FLOAT),
        ("uint8", 4): (gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE),
    }[texture.values.dtype.name, channels]
    name = _new_texture(
        gl,
        gl.GL_LINEAR if texture.smooth else gl.GL_NEAREST,
        gl.GL_REPEAT if texture.repeats else gl.GL_CLAMP_TO_EDGE,
    )
    texels = _address(texture.values)
    gl.glTexImage2D(
        gl.GL_TEXTURE_2D, 0, internal_format, columns, rows, 0, layout, number_type, texels
    )
    if texture.mipmaps:
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
    return name


def _new_texture(gl: Any, filtering: int, wrapping: int) -> int:
    texture = int(gl.glGenTextures(1))
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, filtering)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, wrapping)
    return texture


def _address(values: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(values.ctypes.data)
