"""Runs the steps of the check. They clear the project, so they run in a QGIS of their own."""

from __future__ import annotations

import json
from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt.QtGui import QImage

from ..messages import EffectError
from ..render.opengl.context import current_context, prepare_surface, pyopengl
from ..render.qt3d.qml import NodeFactory, uses_fallback
from .comparison import LARGEST_MISMATCH, mismatch
from .report import DEVICE, ROUTE, STEPS, Result
from .scenes import REFERENCES, SCENES, add_scene, draw_map, draw_view


def run_steps(results_file: Path) -> None:
    """Appends each result as a line of JSON at once, so that a crash loses none."""
    for step in STEPS:
        result = run_step(step, results_file.parent)
        with results_file.open("a", encoding="utf-8") as file:
            file.write(json.dumps(result) + "\n")


def run_step(step: str, folder: Path) -> Result:
    try:
        if step == DEVICE:
            return Result(step, True, _device())
        if step == ROUTE:
            return Result(step, True, _route())
        return _compare_scene(step, folder)
    except EffectError as error:
        return Result(step, False, str(error))
    except Exception as error:  # Any fault belongs in the report, and the other steps go on.
        return Result(step, False, f"{type(error).__name__}: {error}")


def _device() -> str:
    prepare_surface()
    with current_context():
        gl = pyopengl()
        vendor, renderer, version = (
            gl.glGetString(name).decode(errors="replace")
            for name in (gl.GL_VENDOR, gl.GL_RENDERER, gl.GL_VERSION)
        )
    return f"{vendor}, {renderer}, OpenGL {version}"


def _route() -> str:
    NodeFactory().close()  # It raises an error if neither route works.
    return "the plugin's own Qt3D types" if uses_fallback() else "Qt3D's QML module"


def _compare_scene(name: str, folder: Path) -> Result:
    scene = SCENES[name]
    try:
        layer = add_scene(scene, folder)
        view, flat = draw_view(scene), draw_map(scene, layer)
        layer.setOpacity(0)
        view_off = mismatch(view, _reference(name), draw_view(scene))
        map_off = mismatch(flat, _reference(f"{name}_map"), draw_map(scene, layer))
    finally:
        QgsProject.instance().clear()
    passed = max(view_off, map_off) <= LARGEST_MISMATCH
    return Result(name, passed, f"3D view {view_off:.0%} off, 2D map {map_off:.0%} off")


def _reference(name: str) -> QImage:
    return QImage.fromData((REFERENCES / f"{name}.png").read_bytes())
