"""Turns areas of weather into passes."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from qgis.core import Qgis

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parameters import class_colors
from ...core.parts import Parts
from ...geo.frames import mean_scale
from ...messages import tr
from ...physics import precipitation
from ...render import graph
from ...render.graph import Stage
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, atlas, box_vertices, tree_inputs
from ...render.passes import WHOLE_SCREEN, Pass
from ...render.viewpoint import Boxes
from ..shared.relief import terrain_inputs
from ..shared.stations import current_reports
from .areas import WeatherArea, polygon_areas, scene_area, station_areas
from .cloud_layout import STORMS_PER_TILE, cloud_layout
from .drops import drop_passes
from .echoes import echo_area
from .lightning import lightning_passes
from .palettes import RATE_CLASSES
from .stages import EYE_WEATHER
from .states import motion_columns, state_columns, with_reports

_HIDING_CM = 3.0  # This much snow hides level ground.
_DEEPEST_COVER = 1.3  # More than this multiple of it looks no different.
_RASTER_AROUND_TERRAIN_M = 60_000.0
_ANVIL_REACH = 1.3  # An anvil overhangs its storm by at most this many of its radii.
_FINE_TERRAIN_TEXELS, _COARSE_TERRAIN_TEXELS = 1536, 256  # for snow cover, and for drops
_EVERYWHERE = 1e8  # in scene units
_SHADOW_REACH = 2.0  # A shadow reaches this many cloud heights, as with a sun 27° high.


def weather_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's weather."""
    if "source" in parts.linked:
        return _raster_passes(parts, context)
    parts = with_reports(current_reports(parts, context))
    if parts["area"][0] == "scene":
        return _passes(*scene_area(parts, context), context, whole_scene=True)
    is_point = parts.has_type(Qgis.GeometryType.Point)
    return [
        render_pass
        for find, chosen in ((station_areas, is_point), (polygon_areas, ~is_point))
        if chosen.any()
        for render_pass in _passes(*find(parts.where(chosen), context), context)
    ]


def _raster_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns passes of the whole raster for the map, and of the part near the terrain for 3D."""
    whole, terrain = parts.bounds(), context.terrain_extent()
    near = whole.intersect(context.grown(terrain, _RASTER_AROUND_TERRAIN_M)) if terrain else whole
    on_map = _passes(*echo_area(parts, context, whole), context, from_raster=True)
    if near == whole or near.isEmpty():
        return on_map
    in_3d = _passes(*echo_area(parts, context, near), context, from_raster=True)
    return [each for each in on_map if each.on_map] + [each for each in in_3d if each.in_3d]


def _passes(
    footprints: Footprints,
    areas: Sequence[WeatherArea],
    context: BuildContext,
    from_raster: bool = False,
    whole_scene: bool = False,
) -> list[Pass]:
    if not areas:
        return []
    context.probes.append(functools.partial(_weather_at, footprints, areas, from_raster))
    state = state_columns(footprints, areas, from_raster)
    tiles, places = atlas([area.tile for area in areas])
    table = FeatureTable(
        **footprints.columns(), **state, **motion_columns(footprints.parts), tile=places
    )
    defines = {
        **table.defines,
        "SHADOW_REACH": _SHADOW_REACH,
        "EXTINCTION_POWER": precipitation.RAIN_EXTINCTION_POWER,
        "HIDING_CM": _HIDING_CM,
        "ANVIL_REACH": _ANVIL_REACH,
        "STORMS_PER_TILE": float(STORMS_PER_TILE),
        **_variants(state, from_raster, whole_scene),
    }
    textures = {
        **{"featureTable": table.texture, "atlas": tiles, "cloudLayout": cloud_layout()},
        **noise_textures(),
    }
    common = Pass("", graph.VOLUMES, box_vertices(), textures, defines, on_map=False)

    rains: Array = state["rain_share"].max(axis=1) > 0
    snows: Array = state["snow_share"].max(axis=1) > 0
    cloudy, hazy = state["cloud_m"] > 0, state["extinction"].any(axis=1)
    metres_per_unit = mean_scale(footprints.to_metres)
    wind = float((np.linalg.norm(state["wind_m_s"], axis=1) / metres_per_unit).max())
    lowest_m, highest_m = state["heights_m"].T
    low = np.column_stack([footprints.bounds[:, :2], lowest_m - state["top_m"]])
    high = np.column_stack([footprints.bounds[:, 2:], highest_m])
    overhang = np.outer(_ANVIL_REACH * state["storm_m"] / metres_per_unit, (1, 1, 0))
    if whole_scene:  # Its box follows the eye.
        overhang[:, :2] = _EVERYWHERE
    low, high = low - overhang, high + overhang
    reach = np.outer(_SHADOW_REACH * (highest_m - lowest_m), (1, 1, 0))
    reach /= metres_per_unit[:, None]

    passes = []

    def add(shader: str, stage: Stage, shown: Array, low: Array, high: Array, drift: float) -> None:
        if shown.any():
            boxes = Boxes(low[shown], high[shown], np.flatnonzero(shown))
            name = f"weather/{shader}"
            passes.append(replace(common, shader=name, stage=stage, instances=boxes, drift=drift))

    # Snow that builds up changes in every frame.
    at_start_cm, per_s = state["snow_cm"].T
    builds_up = (per_s > 0) & (from_raster | (at_start_cm < _DEEPEST_COVER * _HIDING_CM))
    drift = math.inf if builds_up.any() else 0
    add("cover", graph.GROUND_ALBEDO, state["snow_cm"].sum(axis=1) > 0, low, high, drift)
    if passes:
        passes[0] = _with_terrain(passes[0], footprints, context, _FINE_TERRAIN_TEXELS)
    add("puddles", graph.GROUND_SHADOWS, rains, low, high, 0)
    under_cloud = np.column_stack([high[:, :2], np.minimum(lowest_m + state["base_m"], highest_m)])
    add("shade", graph.GROUND_SHADOWS, cloudy | rains, low - reach, under_cloud + reach, wind)
    add("volume", graph.VOLUMES, cloudy | hazy, low, high, wind)
    add("map", graph.VOLUMES, cloudy | hazy, low, high, 0)
    if not passes:
        return []
    passes[-1] = _for_the_map(passes[-1], footprints)

    tree, uniforms = tree_inputs(footprints.bounds)
    layer = replace(common, textures={**textures, **tree}, uniforms=uniforms)
    passes.append(replace(layer, shader="weather/at_eye", stage=EYE_WEATHER, vertices=WHOLE_SCREEN))
    for kind, shown in (("RAIN", rains), ("SNOW", snows)):
        if shown.any():
            over_ground = _with_terrain(layer, footprints, context, _COARSE_TERRAIN_TEXELS)
            top = np.column_stack([high[:, :2], lowest_m + state["top_m"]])
            bottom = np.column_stack([low[:, :2], lowest_m])
            passes += drop_passes(over_ground, kind, footprints, bottom[shown], top[shown])
    return passes + lightning_passes(footprints, areas, state, context)


def _with_terrain(
    render_pass: Pass, footprints: Footprints, context: BuildContext, texels: int
) -> Pass:
    textures, uniforms = terrain_inputs(context, footprints.parts.bounds(), texels)
    return replace(
        render_pass,
        textures={**render_pass.textures, **textures},
        uniforms={**render_pass.uniforms, **uniforms},
    )


def _variants(state: dict[str, Array], from_raster: bool, whole_scene: bool) -> dict[str, int]:
    """Returns the macros that leave out of the shaders what a layer does not need."""
    is_closed = whole_scene and state["cover"][0] == 1
    chosen = {
        "FROM_RASTER": from_raster,
        "WHOLE_SCENE": whole_scene,
        "STORMS": state["storm_m"].any(),
        "CLOSED_DECK": is_closed,
        "EVEN_HAZE": is_closed and state["capped"][0] and not state["patchiness"][0],
    }
    return {name: 1 for name, holds in chosen.items() if holds}


def _weather_at(
    footprints: Footprints, areas: Sequence[WeatherArea], from_raster: bool, point: Array
) -> tuple[int, str] | None:
    """Returns the feature at a point and a text with its weather, for the tooltip."""
    parts, texels = footprints.parts, footprints.texels_at(point, [area.tile for area in areas])
    share, index = max(
        ((share, i) for i, (inside_m, share) in texels if inside_m > 0), default=(0, 0)
    )
    if share <= 0:
        return None
    strength = share ** (1 / precipitation.RAIN_EXTINCTION_POWER) if from_raster else 1
    values = {
        tr("Rain {0:.3g} mm/h"): parts["rain_mm_h"][index] * strength,
        tr("Snow {0:.3g} mm/h"): parts["snow_mm_h"][index] * strength,
        tr("Visibility {0:.0f} m"): parts["visibility_m"][index],
    }
    return int(parts.ids[index]), ", ".join(text.format(v) for text, v in values.items() if v > 0)


def _for_the_map(render_pass: Pass, footprints: Footprints) -> Pass:
    """Returns a pass that draws on the 2D map only, with colours by rate."""
    limits, colors = zip(*RATE_CLASSES)
    peak = float(footprints.parts["rain_mm_h"][0] + footprints.parts["snow_mm_h"][0])
    defines = {**render_pass.defines, "CLASSES": class_colors(colors, limits)}
    return replace(
        render_pass, defines=defines, uniforms={"peak_mm_h": peak}, on_map=True, in_3d=False
    )
