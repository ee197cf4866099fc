"""The wind effect: streaks that flow over the terrain, from a raster or from stations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from qgis.core import Qgis, QgsRectangle

from ..arrays import Array
from ..messages import tr
from ..render.packing import for_each_feature, grid_triangles, half_floats
from ..render.passes import Block, Instances, Pass, Stage, Texture
from .effect import Effect, Parts, Surroundings
from .parameters import Choice, LayerLink, Number, class_colors
from .relief import relief_inputs, sheet_uniforms
from .stations import RADIUS, station_reach_m
from .wind import WIND_PARAMETERS
from .wind_fields import SPEED_UNITS, raster_field, station_field

_RAMP = ("#5fa8ff", "#56e0d0", "#8ff06a", "#ffe44f", "#ff8f3a", "#ff3d6e")
_SEGMENTS = 4
_CELLS_IN_3D, _SHELLS = 30, 6  # each shell is a square of cells, twice as wide as the last
_CELLS_ON_MAP = 256
_AROUND_TERRAIN_M = 2000.0


class _Reading(Number):
    falls_back = False  # its station is left out


def _passes(parts: Parts, around: Surroundings) -> list[Pass]:
    """The map shows all of the field, and a 3D view, in more detail, the part on its terrain."""
    field_over, whole = (raster_field if "source" in parts.linked else station_field)(parts, around)
    if whole.isEmpty():
        return []
    terrain = around.terrain_extent()
    near = whole.intersect(around.grown(terrain, _AROUND_TERRAIN_M)) if terrain else whole
    streaks = partial(_streaks, parts, around)
    field = field_over(whole)
    if "source" in parts.linked:
        around.probes.append(partial(_speed_at, field, whole))
    flat = replace(streaks(field, whole, _CELLS_ON_MAP, 1), in_3d=False)
    if near.isEmpty():
        return [flat]
    solid = streaks(field if near == whole else field_over(near), near, _CELLS_IN_3D, _SHELLS)
    relief, frame = relief_inputs(around, near)
    textures, uniforms = {**solid.textures, **relief}, {**solid.uniforms, **frame}
    return [flat, replace(solid, textures=textures, uniforms=uniforms, on_map=False)]


def _speed_at(field: Array, bounds: QgsRectangle, spot: Array) -> tuple[int, str] | None:
    shares = (spot[:2] - (bounds.xMinimum(), bounds.yMinimum())) / (bounds.width(), bounds.height())
    if not ((shares >= 0) & (shares < 1)).all():
        return None
    along_x, along_y, known, _ = field[tuple((shares[::-1] * field.shape[:2]).astype(int))]
    return (0, tr("Wind {0:.1f} m/s").format(np.hypot(along_x, along_y))) if known else None


def _streaks(
    parts: Parts, around: Surroundings, field: Array, bounds: QgsRectangle, cells: int, shells: int
) -> Pass:
    rows = np.indices((shells, cells)).reshape(2, -1).T[::-1]
    instances = Instances(np.column_stack([rows, rows]))
    return Pass(
        "wind/streaks",
        Stage.PARTICLES,
        _row_of_streaks(cells),
        {"windTexture": Texture(half_floats(*np.moveaxis(field, -1, 0)))},
        {
            "CELLS": cells,
            "SHELLS": shells,
            "SEGMENTS": _SEGMENTS,
            "RAMP": class_colors(_RAMP, range(len(_RAMP))),
        },
        {
            **sheet_uniforms("wind", bounds),
            "fastest_m_s": float(parts["fastest_m_s"][0]),
            "height_m": float(parts["height_m"][0]),
            "density": float(parts["density_pct"][0]) / 100,
            "width_px": float(parts["width_px"][0]),
            "unitsPerMetre": float(around.units_per_metre(bounds.center()).mean()),
        },
        two_sided=True,
        instances=lambda view: instances,
    )


def _row_of_streaks(count: int) -> Block:
    strip = grid_triangles(1, _SEGMENTS)
    return for_each_feature(np.column_stack([strip, np.zeros(len(strip))]), np.arange(count))


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    fastest_m_s = values["fastest_m_s"] if isinstance(values["fastest_m_s"], (int, float)) else 0
    speeds = np.linspace(0, fastest_m_s, len(_RAMP))
    return [(color, f"{speed:.3g} m/s") for color, speed in zip(_RAMP, speeds)]


# fmt: off
_RASTER = (
    Choice("raster_holds", tr("Raster holds"),
           tr("Two bands, or this raster and a second. A direction is where the wind comes from."),
           "uv", (("uv", tr("East and north parts (u, v)")),
                  ("speed_direction", tr("Speed and direction")))),
    Choice("raster_unit", tr("Raster unit"), tr("The unit of its speeds."),
           "m_s", tuple(SPEED_UNITS.items())),
    Number("raster_band", tr("First band"), tr("The band with u, or the speed."), 1.0, 1, 10_000),
    Number("second_band", tr("Second band"), tr("The band with v, or the direction."),
           None, 1, 10_000, automatic=tr("The next, or a second raster's first")),
    LayerLink("second_raster", tr("Second raster"),
              tr("For v or the direction, if that is a layer of its own."), None, None),
)
_STREAKS = (
    Number("fastest_m_s", tr("Top of the scale"), tr("The speed that takes the last colour."),
           20.0, 0.1, 150, "m/s"),
    Number("height_m", tr("Height"), tr("Of the streaks, above the ground."),
           10.0, 0, 20_000, "m"),
    Number("density_pct", tr("Density"), tr("How many streaks there are."), 80.0, 0, 100, "%"),
    Number("width_px", tr("Width"), tr("Of a streak."), 2.5, 0.5, 20, "px"),
)
WIND = Effect(
    name="wind",
    title=tr("Wind"),
    manual_page="weather.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={
        tr("Stations"): (*(_Reading(**vars(each)) for each in WIND_PARAMETERS[:2]),
                         replace(RADIUS, default=100_000.0)),
        tr("Raster"): _RASTER,
        tr("Streaks"): _STREAKS,
    },
    passes=_passes,
    legend=_legend,
    presets={"breeze": (tr("Light winds"), {"fastest_m_s": 10}),
             "gale": (tr("Gales"), {"fastest_m_s": 35})},
    reach_m=station_reach_m,
    layer_wide=tuple(parameter.name for parameter in (*_RASTER, *_STREAKS)),
    takes_rasters=True,
)
# fmt: on
