"""Draws passes from straight above into an image, for the 2D map."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.PyQt.QtGui import QImage

from ...arrays import Array
from .. import graph
from ..graph import Uniform
from ..light import plain_light
from ..passes import WHOLE_SCREEN, Pass
from ..plan import map_passes
from ..viewpoint import View, scene_uniforms
from .context import current_context, pyopengl
from .frame import Frame

_ENCODE = Pass("composite/encode", graph.SCREEN, WHOLE_SCREEN, {})


def draw_map(
    passes: Sequence[Pass],
    centre: tuple[float, float],
    size: tuple[int, int],
    units_per_pixel: float,
    rotation_deg: float,
    pixel_ratio: float = 1.0,
) -> QImage:
    """Returns a transparent picture of the passes, on a map turned clockwise by rotation_deg."""
    width, height = size
    cos, sin = np.cos(np.radians(rotation_deg)), np.sin(np.radians(rotation_deg))
    view = np.eye(4)
    view[:2, :2] = [[cos, sin], [-sin, cos]]
    projection = np.diag([2 / (width * units_per_pixel), 2 / (height * units_per_pixel), 0, 1])
    uniforms: dict[str, Uniform | Array] = {
        **graph.FRAME_UNIFORMS,
        **graph.LAYER_UNIFORMS,
        **scene_uniforms(centre),
        **plain_light(),
        "viewMatrix": view,
        "projectionMatrix": projection,
        "eyePosition": (0.0, 0.0, 0.0),
        "screenSize": (width, height),
        "pixelRatio": pixel_ratio,
    }
    half_size = np.array(size) * units_per_pixel / 2
    camera = View(
        eye=np.array([*centre, 0]),
        axes=view[:3, :3] * [[1], [1], [-1]],
        half_size=half_size,
        rows=height / pixel_ratio,
        perspective=False,
        units_per_height_m=0,
    )
    with current_context():
        frame = Frame(pyopengl(), size, {})
        flat = [(each, uniforms) for each in (*map_passes(passes), _ENCODE)]
        for command in frame.commands(flat, camera):
            command.run()
        pixels = frame.read_screen()
    return QImage(pixels, width, height, QImage.Format.Format_RGBA8888_Premultiplied).mirrored()
