"""The weather effect: rain, snow and fog in the air above each polygon."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import Qgis

from ..arrays import Array
from ..memo import remembered
from ..messages import tr
from ..physics import precipitation
from ..physics.wind import downwind
from ..render.noise import noise_texture
from ..render.packing import FeatureTable, atlas, bounds_tree, box_vertices, half_floats
from ..render.passes import Block, Pass, Stage, Texture, Uniform
from .effect import Effect, Parts, Surroundings
from .footprints import Footprint, Footprints
from .parameters import Color, Number
from .wind import WIND_PARAMETERS

_ABOVE_HIGHEST_GROUND_M = 900.0
_CLOUD_M = 900.0
_SMALLEST_LATTICE_M = 8.0
_DROPS_IN_SHELLS = (3000, 4500, 4000, 2500, 2000, 2000, 1500, 600)
# The rates at which every drop and every flake is drawn.
_FULL_RAIN_MM_H, _FULL_SNOW_MM_H = 50.0, 3.0


def _passes(parts: Parts, around: Surroundings) -> list[Pass]:
    footprints = Footprints(parts, around, texel_m=2.0, most=512)
    parts = footprints.parts
    if not len(parts):
        return []
    tiles, facts = zip(
        *(
            remembered(
                ("weather", footprints.each[index].key, around.terrain.key),
                functools.partial(_area, footprints.each[index], around),
            )
            for index in around.steps(len(parts))
        )
    )
    lowest_m, highest_m, widest_m = np.array(facts).T
    top_m = np.where(
        np.isnan(parts["top_m"]), highest_m + _ABOVE_HIGHEST_GROUND_M, lowest_m + parts["top_m"]
    )
    falling = parts["rain_mm_h"] + parts["snow_mm_h"] > 0
    fitting_cloud_m = np.where(falling, np.minimum(_CLOUD_M, widest_m), 0)
    cloud_m = np.where(np.isnan(parts["cloud_m"]), fitting_cloud_m, parts["cloud_m"])
    areas, places = atlas(tiles)
    table = FeatureTable(
        **footprints.columns(),
        **_air_columns(parts),
        tile=places,
        heights_m=np.stack([lowest_m, top_m + cloud_m], axis=1),
        top_m=top_m - lowest_m,
        cloud_m=cloud_m,
        cloud_edge_m=np.minimum(1.5 * cloud_m + 0.01, 0.7 * widest_m),
        edge_m=np.clip(parts["edge_m"], 0.01, 0.5 * widest_m),
        noise_tile_m=np.clip(6 * widest_m, 100, 16_000),
        color=parts["color"],
    )
    textures = {"featureTable": table.texture, "atlas": areas}
    air_textures = {**textures, "noiseTexture": noise_texture()}
    passes = [Pass("weather/air", Stage.AIR, box_vertices(len(parts)), air_textures, table.defines)]
    heights_m = (float(lowest_m.min()), float(top_m.max()))
    for rate, kind in (("rain_mm_h", "RAIN"), ("snow_mm_h", "SNOW")):
        if parts[rate].any():
            defines = {**table.defines, kind: 1, "SNOW_FALL_M_S": precipitation.SNOW_FALL_M_S}
            passes.append(_drops(footprints, heights_m, textures, defines))
    return passes


def _area(footprint: Footprint, around: Surroundings) -> tuple[Array, Array]:
    """A tile of edge distance, and the lowest ground, highest ground and greatest edge distance."""
    inside_m, ground_m = footprint.inside_m(), footprint.ground_m(around)
    known_m = ground_m[(inside_m >= min(inside_m.max(), 0)) & np.isfinite(ground_m)]
    lowest_m, highest_m = (known_m.min(), known_m.max()) if len(known_m) else (0.0, 0.0)
    facts = np.array([lowest_m, highest_m, max(inside_m.max(), 0.02)])
    return half_floats(inside_m, np.zeros_like(inside_m)), facts


def _air_columns(parts: Parts) -> dict[str, Array]:
    rain, snow, visibility_m = parts["rain_mm_h"], parts["snow_mm_h"], parts["visibility_m"]
    stated = np.isfinite(visibility_m)
    falling = (rain + snow) > 0
    drop_m_s = precipitation.fall_speed_m_s(precipitation.drop_diameter_mm(rain))
    rain_share = np.sqrt(np.minimum(rain / _FULL_RAIN_MM_H, 1))
    return {
        "extinction": np.where(
            stated,
            precipitation.fog_extinction_per_m(visibility_m),
            precipitation.precipitation_extinction_per_m(rain, snow),
        ),
        # A stated visibility holds everywhere. Otherwise rain and snow come in curtains.
        "patchiness": np.where(stated, 0.0, 1.0),
        "shade": np.where(falling, 0.6 - 0.36 * np.sqrt(rain_share), 0.85),
        "wind_m_s": downwind(parts["wind_from_deg"])
        * parts["wind_speed_m_s"][:, None]
        * falling[:, None],
        "gustiness": parts["wind_gust_m_s"] / np.maximum(parts["wind_speed_m_s"], 1),
        "fall_m_s": np.maximum(drop_m_s, 4.0),
        "drop_m_s": drop_m_s,
        "rain_share": rain_share,
        "snow_share": np.sqrt(np.minimum(snow / _FULL_SNOW_MM_H, 1)),
    }


def _drops(
    footprints: Footprints,
    heights_m: tuple[float, float],
    textures: Mapping[str, Texture],
    defines: Mapping[str, object],
) -> Pass:
    anchor = footprints.anchors[0]
    bounds = footprints.bounds - np.tile(anchor, 2)
    tree, leaves = bounds_tree(bounds)
    metres_per_unit = math.sqrt(np.median(np.abs(np.linalg.det(footprints.to_metres))))
    uniforms: dict[str, Uniform] = {
        "treeLeaves": float(leaves),
        "layerAnchor": tuple(anchor.tolist()),
        "layerBounds": (*bounds[:, :2].min(axis=0).tolist(), *bounds[:, 2:].max(axis=0).tolist()),
        "layerHeights_m": heights_m,
        "smallestLattice": 2.0 ** round(math.log2(_SMALLEST_LATTICE_M / metres_per_unit)),
    }
    return Pass(
        "weather/drops",
        Stage.PARTICLES,
        _drop_vertices(),
        {**textures, "boundsTree": tree},
        defines,
        uniforms,
        on_map=False,
    )


@functools.cache
def _drop_vertices() -> Block:
    shells = np.repeat(np.arange(len(_DROPS_IN_SHELLS)), _DROPS_IN_SHELLS)
    vertices = np.empty((len(shells), 3, 4), np.float32)
    vertices[..., :3] = np.random.default_rng(2).random((len(shells), 1, 3))
    vertices[..., 3] = 3 * shells[:, None] + np.arange(3)
    return Block(vertices.reshape(-1, 4))


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    rows = {
        "rain_mm_h": tr("Rain {rain_mm_h}"),
        "snow_mm_h": tr("Snow {snow_mm_h}"),
        "visibility_m": tr("Visibility {visibility_m}"),
    }
    return [("color", text) for name, text in rows.items() if values[name] not in (0, None)]


WEATHER = Effect(
    name="weather",
    title=tr("Weather"),
    geometries=(Qgis.GeometryType.Polygon,),
    sections={tr("Weather"): (
        Number("rain_mm_h", tr("Rain"), tr("The rain rate. It sets the drops' number and speed."),
               10.0, 0, 500, "mm/h"),
        Number("snow_mm_h", tr("Snow"), tr("The snowfall rate, as melted water."),
               0.0, 0, 100, "mm/h"),
        Number("visibility_m", tr("Visibility"),
               tr("The distance at which contrast falls to 5%. Set it for fog."),
               None, 1, 1_000_000, "m", automatic=tr("From rain and snow")),
        *WIND_PARAMETERS,
        Number("top_m", tr("Top"),
               tr("The fog's top, or the cloud's base, above the polygon's lowest ground."),
               None, 1, 20_000, "m", automatic=tr("900 m above the highest ground")),
        Number("cloud_m", tr("Cloud"), tr("The thickness of the cloud above the top; 0 for none."),
               None, 0, 15_000, "m", automatic=tr("Over rain and snow")),
        Number("edge_m", tr("Soft edge"),
               tr("The width over which the weather fades, inside the polygon."),
               600.0, 0, 50_000, "m"),
        Color("color", tr("Colour"), tr("The colour of sunlit fog."), "#e9eef5"),
    )},
    passes=_passes,
    legend=_legend,
    presets={
        "drizzle": (tr("Drizzle"), {"rain_mm_h": 0.8, "visibility_m": 5000}),
        "downpour": (tr("Downpour"), {"rain_mm_h": 50}),
        "snowfall": (tr("Snowfall"), {"rain_mm_h": 0, "snow_mm_h": 1.5}),
        "blizzard": (tr("Blizzard"),
                     {"rain_mm_h": 0, "snow_mm_h": 6, "visibility_m": 200, "wind_speed_m_s": 16}),
        "valley_fog": (tr("Valley fog"),
                       {"rain_mm_h": 0, "visibility_m": 250, "top_m": 250}),
    },
)  # fmt: skip
