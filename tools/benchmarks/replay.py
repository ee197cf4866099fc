"""Draws a 3D view's passes again through PyOpenGL, where each can be timed on the device."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Any, Callable, NamedTuple

import numpy as np
from harness.driving import live_view, screen_picture, settle, still_picture

from effects3d.plugin.arrays import Array
from effects3d.plugin.images import rgba
from effects3d.plugin.render import graph
from effects3d.plugin.render.light import Light
from effects3d.plugin.render.opengl.context import current_context, prepare_surface, pyopengl
from effects3d.plugin.render.opengl.draws import upload
from effects3d.plugin.render.opengl.frame import Frame, Uniforms
from effects3d.plugin.render.passes import Pass, Texture
from effects3d.plugin.render.qt3d.frame_graph import drawing_order
from effects3d.plugin.render.qt3d.host import find_host
from effects3d.plugin.render.qt3d.qml import call
from effects3d.plugin.render.quality import Quality, is_software
from effects3d.plugin.views.capture import capture
from effects3d.plugin.views.scene import scene_placement_uniforms

_REPEATS = 3


class Replayed(NamedTuple):
    times_ms: list[tuple[str, float]]  # by shader, and "clear"
    picture: Array
    shown: Array  # what the view itself drew
    device: str


def replayed(canvas: Any, time_s: float, mode: graph.Mode = graph.BEST_MODE) -> Replayed:
    """Draws and times a whole frame, reusing nothing. Each time is the least of three."""
    shown = rgba(still_picture(canvas, time_s))
    view = replace(live_view(canvas).renderer.view(), quality=mode.quality)
    passes = _passes_with_uniforms(canvas, time_s, mode)
    host_pictures = {graph.HOST_DEPTH: _depths(canvas), graph.HOST_COLOR: _without_effects(canvas)}
    rows, columns, _ = shown.shape
    prepare_surface()
    with current_context():
        gl = pyopengl()
        textures = {
            name: upload(gl, Texture(values[::-1], smooth=False))
            for name, values in host_pictures.items()
        }
        frame = Frame(gl, (columns, rows), textures, mode)
        device = gl.glGetString(gl.GL_RENDERER).decode()
        time_ms = _processor_ms if is_software(device) else _device_ms
        runs = [
            [(command.name, time_ms(gl, command.run)) for command in frame.commands(passes, view)]
            for _ in range(_REPEATS)
        ]
        picture = np.frombuffer(frame.read_screen(), np.uint8).reshape(shown.shape)[::-1]
    return Replayed([min(timings) for timings in zip(*runs)], picture, shown, device)


def _passes_with_uniforms(
    canvas: Any, time_s: float, mode: graph.Mode
) -> list[tuple[Pass, Uniforms]]:
    """Returns the view's passes in its drawing order, each with its standard uniforms."""
    renderer = live_view(canvas).renderer
    camera = {
        name: np.reshape(renderer.branch.property(name).data(), (4, 4)).T
        for name in ("viewMatrix", "projectionMatrix")
    }
    shared = {
        **graph.FRAME_UNIFORMS,
        **graph.LAYER_UNIFORMS,
        **scene_placement_uniforms(canvas.mapSettings()),
        **renderer.light.uniforms,
        **renderer.light.textures,
        **camera,
        "eyePosition": np.linalg.inv(camera["viewMatrix"])[:3, 3],
        "clock": (0.0, time_s),
        "quality": tuple(float(each == mode.quality) for each in Quality),
        "hasObjects": renderer.branch.property("hasObjects"),
        "refinement": float(mode != graph.QUICKEST_MODE),
    }
    return [
        (
            replace(draw.render_pass, defines=draw.defines),
            {**shared, "layerNumber": draw.layer_number},
        )
        for draw in sorted(renderer.draws(), key=drawing_order)
    ]


def _depths(canvas: Any) -> Array:
    """Reads QGIS's depth buffer, which QGIS encodes in three bytes for navigation."""
    call(live_view(canvas).renderer.overlay, "redrawHost")
    leaves = find_host(canvas.scene()).scene_leaves
    gate = next(leaf.node for leaf in leaves if leaf.node.property("capturesDepth"))
    depths = rgba(capture(gate.parent()))[..., :3] @ 255.0 ** np.array([-3, -2, -1])
    return np.asarray(depths[..., None].repeat(4, axis=2), np.float32)


def _without_effects(canvas: Any) -> Array:
    """Returns QGIS's own picture, with no effects, sunlight or sky."""
    view = live_view(canvas)
    view.renderer.light = Light()
    view.renderer.show([])
    settle(canvas)
    picture = rgba(screen_picture(canvas))
    view.show_debug_view("")
    settle(canvas)
    return picture


def _processor_ms(gl: Any, work: Callable[[], None]) -> float:
    """Returns the time of all threads. Mesa's software renderer misses most of it in a query."""
    gl.glFinish()
    start_s = time.process_time()
    work()
    gl.glFinish()
    return 1000 * (time.process_time() - start_s)


def _device_ms(gl: Any, work: Callable[[], None]) -> float:
    (query,) = gl.glGenQueries(1)
    gl.glFinish()
    gl.glBeginQuery(gl.GL_TIME_ELAPSED, query)
    work()
    gl.glEndQuery(gl.GL_TIME_ELAPSED)
    return float(gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT)) / 1e6
