"""Turns bodies of water into passes."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parameters import class_colors
from ...environment.wind import gustiness
from ...geo.polygons import covering_triangles
from ...messages import tr
from ...physics import waves
from ...physics.wind import downwind
from ...render.packing import FeatureTable, atlas, atlas_texture, for_each_feature, half_floats
from ...render.passes import WHOLE_SCREEN, Buffer, Pass, split_floats
from ...render.quality import Quality
from ...render.viewpoint import Boxes
from ..shared.relief import terrain_inputs
from .body import DRY_M, SHORE_SLOPE, Body, BodyKind, surface_mesh
from .flood_colors import Classes
from .small_surface import GUST_DRIFT_M_S, small_surface_passes
from .stages import G_BUFFER, MURK, REFLECTIONS, SURFACE
from .swell import SWELL_DEFINES, Swells, swell_passes
from .textures import WAVES_PER_TEXTURE, normal_map, pattern_texture, texture_defines, wave_texture

_PEAK_REPEATS = 8  # The texture of the longest waves repeats so often in the sea's tile.
_LOWEST_SWELL_M = 0.1  # Lower waves are only shaded, and not displaced.
_MIRRORED_M = 8000.0  # Mountains within this distance are mirrored even if off the screen.
_MOUNTAIN_TEXELS = 640
_HIGHEST_GROUND_M = 9000.0
_NO_LIMIT = 1e9
_LIGHTEST_WIND_M_S = 0.5
_CURRENT_ROUGHNESS = 0.012  # the mean square slope that each m/s of current adds


class FloodLook(NamedTuple):
    """What a flood shows besides its water."""

    classes: Classes | None = None  # With classes, the surface is the simple one.
    values: Sequence[Array] | None = None  # Each body's texels are classed by these, or by depth.
    currents: Array | None = None  # These complex m/s are for the texels of a single body.


_NATURAL = FloodLook()


def water_passes(
    footprints: Footprints,
    bodies: Sequence[Body],
    context: BuildContext,
    look: FloodLook = _NATURAL,
    **columns: Array,
) -> list[Pass]:
    """Returns the passes that draw bodies of water, one body for each footprint.

    `columns` may give the feature table's flow_m_s and width_m.
    """
    parts = footprints.parts
    for body, feature_id in zip(bodies, parts.ids):
        if body.problem:
            context.problems.add(body.problem, feature_id)
    kind, level_m, bank_m, depth_m, datum_m = np.array(
        [(body.kind, body.level_m, body.bank_m, body.depth_m, body.datum_m) for body in bodies]
    ).T
    # Where two overlap, the higher is drawn last.
    order = [index for index in np.argsort(level_m).tolist() if not np.isnan(level_m[index])]
    if not order:
        return []

    context.probes.append(functools.partial(_depth_at, footprints, bodies))
    columns = {"flow_m_s": np.zeros(len(parts)), "width_m": np.zeros(len(parts)), **columns}
    simple = parts["surface"][0] == "simple" or look.classes is not None
    slopes = np.array([body.outline[:, 2].any() for body in bodies])
    tiles, places = atlas([body.tile for body in bodies])
    if simple:
        columns |= _ripple_columns(footprints)
    else:
        columns |= _wave_columns(footprints, depth_m, columns["flow_m_s"])
    table = FeatureTable(
        **footprints.columns(),
        **columns,
        tile=places,
        kind=kind,
        slopes=slopes,
        level_m=level_m,
        stage_m=level_m - datum_m,
        has_no_bed=np.isinf(depth_m),
        bank_m=bank_m,
        clarity_m=parts["clarity_m"],
        color=parts["color"],
        fresnel=parts["fresnel_pct"] / 100,
        specular_spread=1 / parts["specular_sharpness"],
        opacity=parts["opacity_pct"] / 100,
    )
    defines = {
        **table.defines,
        **{each.name: float(each) for each in BodyKind},
        **texture_defines(),
        **SWELL_DEFINES,
        "PEAK_REPEATS": float(_PEAK_REPEATS),
        "DRY_M": DRY_M,
        "GUST_DRIFT_M_S": GUST_DRIFT_M_S,
        "SHORE_SLOPE": SHORE_SLOPE,
        "REFLECTANCE": waves.WATER_REFLECTANCE,
        "REFRACTIVE_INDEX": waves.WATER_REFRACTIVE_INDEX,
    }
    if (kind >= BodyKind.CHANNEL).any():
        defines["FLOWS"] = 1
    if (kind == BodyKind.FLOOD).any():
        defines["FLOODS"] = 1
    picture = parts["normal_map"][0] if simple else ""
    if picture:
        defines["HAS_NORMAL_MAP"] = 1
    textures = {
        "featureTable": table.texture,
        "atlas": tiles,
        "waveSlopes": normal_map(picture) if picture else wave_texture(),
        **({} if simple else {"waterPatterns": pattern_texture()}),
    }
    if look.classes is not None:
        limits = [*look.classes.limits, _NO_LIMIT]
        defines.update(CLASSES=class_colors(look.classes.colors, limits), CLASS_COUNT=len(limits))
    if look.values is not None or look.currents is not None:
        textures["floodValues"] = atlas_texture(_value_tiles(bodies, look), places)
    if look.values is not None:
        defines["CLASSES_BY_VALUE"] = 1
    if look.currents is not None:
        defines["CURRENTS"] = 1
    trimmed = [_trimmed(body, each.bounds) for body, each in zip(bodies, footprints.each)]
    outlines = _vertices([body.outline for body in trimmed], footprints, order)
    covers = _vertices([body.cover for body in trimmed], footprints, order)
    g_buffer = Pass("water/gbuffer", G_BUFFER, outlines, textures, defines, two_sided=True)
    surface = replace(g_buffer, shader="water/surface", stage=SURFACE, vertices=covers)
    screens = for_each_feature(WHOLE_SCREEN.values[:, :3], np.array(order))
    murk = Pass("water/murk", MURK, screens, textures, defines, on_map=False)
    if simple:
        return [g_buffer, murk, replace(surface, shader="water/simple")]
    # A target of reduced size would miss parts of a trimmed mesh.
    whole = _vertices([body.cover for body in bodies], footprints, order)
    metres_per_unit = np.sqrt(np.abs(np.linalg.det(footprints.to_metres)))
    # A sloping surface has no one level, and a current shows from any distance.
    is_level = (kind < BodyKind.CHANNEL) & ~slopes & np.isfinite(level_m)
    wavelength_m = np.where(is_level, columns["wavelength_m"], np.inf)
    low, high = footprints.bounds[:, :2], footprints.bounds[:, 2:]
    reach_m = np.where(is_level, 0, _HIGHEST_GROUND_M)
    boxes = Boxes(np.c_[low, level_m - reach_m], np.c_[high, level_m + reach_m])
    passes = [
        g_buffer,
        murk,
        _reflections_pass(replace(surface, vertices=whole), footprints, context),
        *small_surface_passes(surface, whole, boxes, wavelength_m, metres_per_unit),
        replace(surface, qualities=(Quality.MEDIUM, Quality.HIGH), blooms=True),
    ]
    raised = np.flatnonzero(is_level & (columns["height_m"] >= _LOWEST_SWELL_M))
    if len(raised):
        swells = Swells(
            raised,
            footprints.bounds[raised],
            level_m[raised],
            columns["height_m"][raised],
            columns["wavelength_m"][raised] / metres_per_unit[raised],
        )
        passes += swell_passes(swells, surface)
    return passes


def _value_tiles(bodies: Sequence[Body], look: FloodLook) -> list[Array]:
    """Returns each body's tile for floodValues in shaders/water/basin.glsl."""
    tiles = []
    for index, body in enumerate(bodies):
        zeros = np.zeros(body.tile.shape[:2], np.float16)
        current = zeros if look.currents is None else look.currents
        values = zeros if look.values is None else look.values[index]
        tiles.append(half_floats(current.real, current.imag, values, zeros))
    return tiles


def _trimmed(body: Body, bounds: QgsRectangle) -> Body:
    """Returns a level flood with meshes that leave out its dry ground. Other bodies stay whole."""
    if body.kind != BodyKind.FLOOD or body.outline[:, 2].any():
        return body
    is_wet = body.tile[..., 0] <= body.level_m - body.datum_m
    if not is_wet.any():
        return body
    mesh = surface_mesh(covering_triangles(is_wet, bounds))
    return body._replace(outline=mesh, cover=mesh)


def _reflections_pass(surface: Pass, footprints: Footprints, context: BuildContext) -> Pass:
    """Returns the pass that traces reflections, with the terrain around the water."""
    traced = replace(surface, shader="water/reflections", stage=REFLECTIONS, on_map=False)
    if context.terrain_extent() is None:
        return traced
    low, high = footprints.bounds[:, :2].min(axis=0), footprints.bounds[:, 2:].max(axis=0)
    around = context.grown(QgsRectangle(*low, *high), _MIRRORED_M)
    textures, uniforms = terrain_inputs(context, around, _MOUNTAIN_TEXELS)
    summit_m = float(textures["reliefTexture"].values[..., 0].astype(np.float32).max())
    return replace(
        traced,
        textures={**traced.textures, **textures},
        uniforms={**uniforms, "summit_m": summit_m},
        defines={**traced.defines, "MOUNTAINS": 1},
    )


def _depth_at(
    footprints: Footprints, bodies: Sequence[Body], point: Array
) -> tuple[int, str] | None:
    """Returns the feature at a point and a text with its depth or level, for the tooltip."""
    for index, texel in footprints.texels_at(point, [body.tile for body in bodies]):
        body, feature_id = bodies[index], int(footprints.parts.ids[index])
        if body.kind == BodyKind.FLOOD:
            first_wet_m, ground_m = texel
            stage_m = body.level_m - body.datum_m
            is_wet, depth_m = stage_m > first_wet_m, stage_m - ground_m
        else:
            inside_m, depth_m = texel
            is_wet = body.kind != BodyKind.RIBBON and inside_m > 0
        if not is_wet:
            continue
        if np.isfinite(body.depth_m):
            return feature_id, tr("Depth {depth} m").format(depth=f"{max(depth_m, 0):.2f}")
        level = tr("Level {level} m").format(level=f"{body.level_m:.2f}")
        return feature_id, level if body.kind == BodyKind.LAKE else ""
    return None


def _vertices(meshes: list[Array], footprints: Footprints, order: list[int]) -> Buffer:
    """Packs meshes as shaders/water/surface.vert reads them."""
    rows = np.concatenate([meshes[index] for index in order])
    indices = np.repeat(order, [len(meshes[index]) for index in order])
    # The whole part is the feature plus 1, the fraction is the flow, and midstream is negative.
    code = (1 + indices + rows[:, 3]) * (1 - 2 * rows[:, 4])
    return Buffer(
        np.column_stack([rows[:, :2] - footprints.anchors[indices], rows[:, 2], code]).astype(
            np.float32
        )
    )


def _tile_columns(footprints: Footprints, tile_m: Array) -> dict[str, Array]:
    """Returns the frame of a pattern that repeats every tile_m, with its x axis downwind."""
    # The matrix is rounded, so that neighbours get the same frame and their waves have no seam.
    scale = np.linalg.norm(footprints.to_metres, axis=(1, 2), keepdims=True)
    step = 2 ** np.floor(np.log2(scale)) / 32
    to_metres = np.round(footprints.to_metres / step) * step
    along = downwind(footprints.parts["wind_from_deg"])
    to_wind = np.stack([along, along[:, ::-1] * (-1, 1)], axis=1)
    to_tiles = to_wind @ to_metres / tile_m[:, None, None]
    origin = np.einsum("nij,nj->ni", to_tiles, footprints.anchors.astype(float))
    return {"to_tiles": to_tiles.transpose(0, 2, 1), "wave_origin": np.hstack(split_floats(origin))}


def _wave_columns(footprints: Footprints, depth_m: Array, flow_m_s: Array) -> dict[str, Array]:
    """Returns the feature table's columns for waves that the wind raises."""
    parts = footprints.parts
    wind_m_s, fetch_m, given_m = parts["wind_speed_m_s"], parts["fetch_m"], parts["wave_height_m"]
    period_s = waves.peak_period_s(np.maximum(wind_m_s, _LIGHTEST_WIND_M_S), fetch_m)
    period_s = np.where(
        np.isnan(given_m), period_s, np.maximum(period_s, waves.shortest_period_s(given_m))
    )
    period_s = np.where(np.isnan(parts["wave_period_s"]), period_s, parts["wave_period_s"])
    # The depth is rounded to a power of two, so that similar neighbours share their waves.
    depth_m = 2 ** np.round(np.log2(np.minimum(depth_m, 1e4)))
    deep_m = waves.wavelength_m(period_s, np.array(1e9))
    wavelength_m = np.where(depth_m > deep_m / 3, deep_m, waves.wavelength_m(period_s, depth_m))
    height_m = np.where(np.isnan(given_m), waves.significant_height_m(wind_m_s, fetch_m), given_m)
    sheltered = np.clip((fetch_m / 1000) ** 0.25, 0.3, 1)
    whitecaps = waves.whitecap_share(wind_m_s) * sheltered**4
    return {
        **_tile_columns(footprints, wavelength_m * WAVES_PER_TEXTURE * _PEAK_REPEATS),
        "period_s": period_s,
        "wavelength_m": wavelength_m,
        "height_m": np.minimum(height_m, wavelength_m / 10),  # Steeper waves break.
        "mean_square_slope": waves.mean_square_slope(wind_m_s) * np.minimum(wind_m_s, 1) * sheltered
        + _CURRENT_ROUGHNESS * np.minimum(flow_m_s, 3),
        "gustiness": np.minimum(gustiness(parts), 1),
        "whitecaps": whitecaps,
        "foam": parts["foam_pct"] / 100,
        "shallow_color": parts["shallow_color"],
        "specular_color": parts["specular_color"][:, :3] * parts["specular_color"][:, 3:],
    }


def _ripple_columns(footprints: Footprints) -> dict[str, Array]:
    """Returns the feature table's columns for the simple surface."""
    parts = footprints.parts
    color = parts["specular_color"]
    tile_m = parts["ripple_m"] * (1 if parts["normal_map"][0] else WAVES_PER_TEXTURE)
    return {
        **_tile_columns(footprints, tile_m),
        "tile_m": tile_m,
        "speed_m_s": parts["ripple_speed_m_s"],
        "amplitude": parts["ripple_amplitude"],
        "specular_color": color[:, :3] * color[:, 3:] * parts["specular_pct"][:, None] / 100,
    }
