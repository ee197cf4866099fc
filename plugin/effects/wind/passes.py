"""Draws streaks over a field of wind, on the map and around the eye."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import class_colors
from ...core.parts import Parts
from ...messages import tr
from ...render import graph
from ...render.packing import for_each_feature, grid_triangles, half_floats
from ...render.passes import Buffer, Instances, Pass, Texture
from ...render.quality import Quality
from ..shared.relief import map_texture_uniforms, terrain_inputs
from .fields import raster_field, station_field
from .parameters import SPEED_COLORS

_SEGMENTS, _SMOOTH_SEGMENTS = 3, 7  # of a streak; the second is for 3D views above low quality
_CASING_PX = 1.0
_SHARE_OF_STREAKS = (0.5, 1.0, 1.0)  # by quality
_CELLS_IN_3D, _SHELLS = 60, 5  # Each shell is a square of cells, twice as wide as the one before.
_CELLS_ON_MAP = 256
_AROUND_TERRAIN_M = 2000.0


def streak_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns a pass of the whole field for the map, and of the part on the terrain for 3D."""
    make_field = raster_field if "source" in parts.linked else station_field
    field_over, whole = make_field(parts, context)
    if whole.isEmpty():
        return []
    terrain = context.terrain_extent()
    near = whole.intersect(context.grown(terrain, _AROUND_TERRAIN_M)) if terrain else whole
    streaks = partial(_streaks, parts, context)
    field = field_over(whole)
    if "source" in parts.linked:
        context.probes.append(partial(_speed_at, field, whole))
    on_map = replace(streaks(field, whole, _CELLS_ON_MAP, 1), in_3d=False)
    if near.isEmpty():
        return [on_map]
    in_3d = streaks(field if near == whole else field_over(near), near, _CELLS_IN_3D, _SHELLS)
    terrain_textures, terrain_uniforms = terrain_inputs(context, near)
    textures, uniforms = (
        {**in_3d.textures, **terrain_textures},
        {**in_3d.uniforms, **terrain_uniforms},
    )
    in_3d = replace(in_3d, textures=textures, uniforms=uniforms, on_map=False)
    smooth = _row_of_streaks(_CELLS_IN_3D, _SMOOTH_SEGMENTS)
    return [
        on_map,
        replace(in_3d, qualities=(Quality.LOW,)),
        replace(in_3d, vertices=smooth, qualities=(Quality.MEDIUM, Quality.HIGH)),
    ]


def _speed_at(field: Array, bounds: QgsRectangle, point: Array) -> tuple[int, str] | None:
    """Returns a text with the wind's speed at a point, for the tooltip."""
    shares = (point[:2] - (bounds.xMinimum(), bounds.yMinimum())) / (
        bounds.width(),
        bounds.height(),
    )
    if not ((shares >= 0) & (shares < 1)).all():
        return None
    along_x, along_y, known, _ = field[tuple((shares[::-1] * field.shape[:2]).astype(int))]
    return (0, tr("Wind {0:.1f} m/s").format(np.hypot(along_x, along_y))) if known else None


def _streaks(
    parts: Parts, context: BuildContext, field: Array, bounds: QgsRectangle, cells: int, shells: int
) -> Pass:
    rows = np.indices((shells, cells)).reshape(2, -1).T[::-1]
    instances = Instances(np.column_stack([rows, rows]))
    return Pass(
        "wind/streaks",
        graph.PARTICLES,
        _row_of_streaks(cells, _SEGMENTS),
        {"windTexture": Texture(half_floats(*np.moveaxis(field, -1, 0)))},
        {
            "CELLS": cells,
            "SHELLS": shells,
            "CASING_PX": _CASING_PX,
            "RAMP": class_colors(SPEED_COLORS, range(len(SPEED_COLORS))),
        },
        {
            **map_texture_uniforms("wind", bounds),
            "fastest_m_s": float(parts["fastest_m_s"][0]),
            "height_m": float(parts["height_m"][0]),
            "density": float(parts["density_pct"][0]) / 100,
            "width_px": float(parts["width_px"][0]),
            "unitsPerMetre": float(context.units_per_metre(bounds.center()).mean()),
        },
        two_sided=True,
        instances=lambda view: replace(instances, share=_SHARE_OF_STREAKS[view.quality]),
    )


def _row_of_streaks(count: int, segments: int) -> Buffer:
    strip = grid_triangles(1, segments)
    return for_each_feature(np.column_stack([strip, np.zeros(len(strip))]), np.arange(count))
