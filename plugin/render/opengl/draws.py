"""Turns one pass into OpenGL calls, in the current context."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Hashable, Mapping
from functools import partial
from importlib import import_module
from typing import Any, Callable

import numpy as np

from ...arrays import Array
from ...messages import EffectError
from ..glsl import compile_failure, program_source
from ..graph import Uniform
from ..passes import Instances, Pass, Texture
from ..shader_inputs import declared_uniforms
from .context import current_context, pyopengl


def prepare_draw(
    gl: Any,
    render_pass: Pass,
    instances: Instances,
    shared: Mapping[str, Uniform | Array | Texture],
    inputs: Mapping[str, int],
    cache: dict[Hashable, int],
) -> Callable[[], None]:
    """Binds all that the pass needs, and returns its draw call.

    `inputs` are textures drawn earlier, and `cache` keeps this context's programs and uploads.
    """
    key = (render_pass.shader, repr(render_pass.defines), render_pass.code)
    if key not in cache:
        cache[key], log = _program(gl, render_pass)
        if log:
            raise EffectError(compile_failure(render_pass.shader, log))
    program = cache[key]
    gl.glUseProgram(program)
    (gl.glDisable if render_pass.two_sided else gl.glEnable)(gl.GL_CULL_FACE)
    given = {**shared, **render_pass.uniforms, **render_pass.textures}
    textures = {name: each for name, each in given.items() if isinstance(each, Texture)}
    values = {name: each for name, each in given.items() if name not in textures}
    for name in {*declared_uniforms(render_pass), *render_pass.uniforms} & values.keys():
        location, value = gl.glGetUniformLocation(program, name), values[name]
        floats = np.array(value, np.float32, ndmin=1)
        if floats.ndim == 2:
            gl.glUniformMatrix4fv(location, 1, gl.GL_TRUE, floats)
        else:
            getattr(gl, f"glUniform{len(floats)}f")(location, *floats.tolist())
    gl.glActiveTexture(gl.GL_TEXTURE0)
    for each in textures.values():
        cache[each.digest] = cache.get(each.digest) or upload(gl, each)
    uploaded = {name: cache[each.digest] for name, each in textures.items()}
    for unit, (name, texture) in enumerate({**inputs, **uploaded}.items()):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glUniform1i(gl.glGetUniformLocation(program, name), unit)
    _bind_attribute(gl, 0, render_pass.vertices.values)
    _bind_attribute(gl, 1, np.ascontiguousarray(instances.rows, np.float32))
    gl.glVertexAttribDivisor(1, 1)
    shape = gl.GL_POINTS if render_pass.as_points else gl.GL_TRIANGLES
    count = len(render_pass.vertices.values)
    count = min(3 * math.ceil(instances.share * count / 3), count)
    return partial(gl.glDrawArraysInstanced, shape, 0, count, len(instances.rows))


def _bind_attribute(gl: Any, location: int, values: Array) -> None:
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, gl.glGenBuffers(1))
    gl.glBufferData(gl.GL_ARRAY_BUFFER, values.nbytes, _address(values), gl.GL_STATIC_DRAW)
    gl.glEnableVertexAttribArray(location)
    # The wrapped call looks for the context through GLX alone, and Qt may have used EGL.
    raw_pointer = import_module("OpenGL.raw.GL.VERSION.GL_2_0").glVertexAttribPointer
    raw_pointer(location, 4, gl.GL_FLOAT, gl.GL_FALSE, 0, None)


def compile_log(render_pass: Pass) -> str:
    """Returns the driver's log if it rejects the pass's shaders for a 3D view, or else nothing."""
    with current_context():
        return _program(pyopengl(), render_pass)[1]


def _program(gl: Any, render_pass: Pass) -> tuple[int, str]:
    program = int(gl.glCreateProgram())
    sources = program_source(render_pass.shader, render_pass.defines, render_pass.code)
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


def upload(gl: Any, texture: Texture) -> int:
    """Copies a texture to the device, and returns its OpenGL name."""
    rows, columns, channels = texture.values.shape
    internal_format, layout, number_type = {
        ("float32", 4): (gl.GL_RGBA32F, gl.GL_RGBA, gl.GL_FLOAT),
        ("float16", 4): (gl.GL_RGBA16F, gl.GL_RGBA, gl.GL_HALF_FLOAT),
        ("float16", 2): (gl.GL_RG16F, gl.GL_RG, gl.GL_HALF_FLOAT),
        ("uint8", 4): (
            gl.GL_SRGB8_ALPHA8 if texture.srgb else gl.GL_RGBA8,
            gl.GL_RGBA,
            gl.GL_UNSIGNED_BYTE,
        ),
    }[texture.values.dtype.name, channels]
    name = new_texture(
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


def new_texture(gl: Any, filtering: int, wrapping: int) -> int:
    """Makes and binds an empty texture, and returns its OpenGL name."""
    texture = int(gl.glGenTextures(1))
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, filtering)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, wrapping)
    return texture


def _address(values: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(values.ctypes.data)
