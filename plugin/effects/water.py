"""The water effect: a level surface with wind waves, inside each polygon."""

from __future__ import annotations

import functools
import math

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ..arrays import Array
from ..geo.polygons import covering_triangles, triangles
from ..memo import remembered
from ..messages import tr
from ..physics import waves
from ..physics.wind import downwind
from ..render.packing import FeatureTable, atlas, half_floats
from ..render.passes import Block, Pass, Stage, Texture, split_floats
from .effect import Effect, Parts, Surroundings
from .footprints import Footprint, Footprints
from .parameters import Color, Number, wind_parameters

_WAVES_PER_TILE = 64
_WAVE_TEXELS = 512
_SLOPE_RANGE = 6.0
_DRY_M = 0.6  # ground this far above the level is a bank; less is the DEM's rounding
_LIGHTEST_WIND_M_S = 0.5


def _passes(parts: Parts, around: Surroundings) -> list[Pass]:
    footprints = Footprints(parts, around, texel_m=2.0, most=2048)
    parts = footprints.parts
    if not len(parts):
        return []
    tiles, facts, outlines, covers = [], [], [], []
    for index in around.steps(len(parts)):
        footprint, given_m = footprints.each[index], float(parts["level_m"][index])
        tile, fact, cover = remembered(
            ("water", footprint.key, around.terrain.key, repr(given_m)),
            functools.partial(_basin, footprint, around, given_m),
        )
        tiles.append(tile)
        facts.append(fact)
        covers.append(cover)
        outlines.append(
            remembered(
                ("triangles", footprint.key[0]), functools.partial(triangles, footprint.polygon)
            )
        )
    level_m, has_no_bed, bank_m, deepest_m = np.array(facts).T
    around.report(
        tr("Not shown: the water has no level of its own, and the terrain has no height there."),
        parts.ids[np.isnan(level_m)],
    )
    around.report(
        tr("Not shown: the water's level lies below the terrain."), parts.ids[deepest_m < -_DRY_M]
    )
    # Where two overlap, the higher is drawn last.
    order = [index for index in np.argsort(level_m).tolist() if not np.isnan(level_m[index])]
    if not order:
        return []

    basins, places = atlas(tiles)
    table = FeatureTable(
        **footprints.columns(),
        **_wave_columns(footprints),
        tile=places,
        level_m=level_m,
        has_no_bed=has_no_bed,
        bank_m=bank_m,
        clarity_m=parts["clarity_m"],
        color=parts["color"],
        shallow_color=parts["shallow_color"],
    )
    constants = {
        "WAVES_PER_TILE": float(_WAVES_PER_TILE),
        "WAVE_TEXELS": _WAVE_TEXELS,
        "SLOPE_RANGE": _SLOPE_RANGE,
        "DRY_M": _DRY_M,
        "REFLECTANCE": waves.WATER_REFLECTANCE,
        "REFRACTIVE_INDEX": waves.WATER_REFRACTIVE_INDEX,
    }
    defines = {**table.defines, **constants}
    textures = {"featureTable": table.texture, "atlas": basins, "waveSlopes": _wave_texture()}
    # A long shore makes many slivers, which are slow to shade. They only mark the water's pixels.
    return [
        Pass("water/survey", Stage.SURVEY, _mesh(outlines, footprints, order), textures, defines),
        Pass("water/surface", Stage.SURFACE, _mesh(covers, footprints, order), textures, defines),
    ]


def _mesh(triangle_sets: list[Array], footprints: Footprints, order: list[int]) -> Block:
    """Vertices as (offset from the anchor, 0, feature index)."""
    corners = np.concatenate([triangle_sets[index] for index in order]).reshape(-1, 2)
    indices = np.repeat(order, [3 * len(triangle_sets[index]) for index in order])
    columns = [corners - footprints.anchors[indices], np.zeros(len(indices)), indices]
    return Block(np.column_stack(columns).astype(np.float32))


def _basin(footprint: Footprint, around: Surroundings, given_m: float) -> tuple[Array, ...]:
    """A tile of shore distance and depth; (level, has no bed, bank height, deepest); a cover."""
    inside_m, ground_m = footprint.inside_m(), footprint.ground_m(around)
    # A polygon thinner than a texel has no texel inside it.
    wet = (inside_m >= min(inside_m.max(), 0)) & np.isfinite(ground_m)
    shore = wet & (inside_m < footprint.texel_m)
    level_m = given_m
    if math.isnan(level_m):
        level_m = _own_level_m(footprint.polygon, ground_m[wet], ground_m[shore])
    depth_m = level_m - ground_m
    has_no_bed = not wet.any() or abs(np.median(depth_m[wet])) < _DRY_M
    bank_m = -np.fmin.reduce(depth_m, axis=None, initial=0)
    deepest_m = depth_m[wet].max() if wet.any() else 0
    tile = half_floats(inside_m, np.nan_to_num(depth_m))
    cover = covering_triangles(inside_m > inside_m.min(), footprint.bounds)
    return tile, np.array([level_m, has_no_bed, bank_m, deepest_m]), cover


def _own_level_m(polygon: QgsGeometry, bed_m: Array, shore_m: Array) -> float:
    """The polygon's Z; or else a flat lake's height, or the height at which a hollow spills."""
    terrain_m = math.nan
    if len(bed_m):
        spill_m = float(np.percentile(shore_m, 10)) if len(shore_m) else -math.inf
        terrain_m = max(float(np.median(bed_m)), spill_m)
    if not polygon.constGet().is3D():
        return terrain_m
    z_m = float(np.median([vertex.z() for vertex in polygon.vertices()]))
    # Many files give every vertex a Z of 0 only because their format wants one.
    return terrain_m if math.isnan(z_m) or (z_m == 0 and terrain_m > 0) else z_m


def _wave_columns(footprints: Footprints) -> dict[str, Array]:
    parts = footprints.parts
    wind_m_s = parts["wind_speed_m_s"]
    period_s = waves.peak_period_s(np.maximum(wind_m_s, _LIGHTEST_WIND_M_S), parts["fetch_m"])
    wavelength_m = waves.wavelength_m(period_s)
    # Rounded, so that neighbours get the very same frame and their waves meet with no seam.
    scale = np.linalg.norm(footprints.to_metres, axis=(1, 2), keepdims=True)
    step = 2 ** np.floor(np.log2(scale)) / 32
    to_metres = np.round(footprints.to_metres / step) * step
    along = downwind(parts["wind_from_deg"])
    to_wind = np.stack([along, along[:, ::-1] * (-1, 1)], axis=1)
    to_tiles = to_wind @ to_metres / (wavelength_m * _WAVES_PER_TILE)[:, None, None]
    origin = np.einsum("nij,nj->ni", to_tiles, footprints.anchors.astype(float))
    return {
        "to_tiles": to_tiles.transpose(0, 2, 1),
        "wave_origin": np.hstack(split_floats(origin)),
        "period_s": period_s,
        "wavelength_m": wavelength_m,
        "mean_square_slope": waves.mean_square_slope(wind_m_s) * np.minimum(wind_m_s, 1),
    }


@functools.cache
def _wave_texture() -> Texture:
    slopes = waves.octave_slopes(_WAVE_TEXELS, _WAVES_PER_TILE, seed=1)
    channels = np.concatenate([slopes.real, slopes.imag], axis=-1) / _SLOPE_RANGE + 0.5
    return Texture(np.round(np.clip(channels, 0, 1) * 255).astype(np.uint8), repeats=True)


WATER = Effect(
    name="water",
    title=tr("Water"),
    geometry=Qgis.GeometryType.Polygon,
    sections={tr("Water"): (
        Number("level_m", tr("Level"), tr("The height of the surface, in the terrain's datum."),
               None, -11_000, 9000, "m", automatic=tr("From Z or the terrain")),
        Color("color", tr("Deep colour"), tr("The colour of deep water."), "#0f4a6b"),
        Color("shallow_color", tr("Shallow colour"), tr("The colour of shallow water."),
              "#3f9a9b"),
        Number("clarity_m", tr("Clarity"),
               tr("The path through water that dims light to 37%."), 3.0, 0.01, 100, "m"),
        *wind_parameters(5.0),
        Number("fetch_m", tr("Fetch"),
               tr("How far the wind has blown over water. With the wind, it sets the wavelength."),
               3000.0, 1, 2_000_000, "m"),
    )},
    passes=_passes,
    legend=lambda values: [("shallow_color", tr("Shallow water")), ("color", tr("Deep water"))],
    presets={
        "clear_lake": (tr("Clear lake"),
                       {"color": "#0a4f6e", "shallow_color": "#3fb8ae", "clarity_m": 8,
                        "wind_speed_m_s": 3, "fetch_m": 1500}),
        "ocean": (tr("Ocean"),
                  {"color": "#082f57", "shallow_color": "#2390a8", "clarity_m": 12,
                   "wind_speed_m_s": 10, "fetch_m": 200_000}),
        "muddy_flood": (tr("Muddy flood"),
                        {"color": "#6b5636", "shallow_color": "#8c7650", "clarity_m": 0.3,
                         "wind_speed_m_s": 3, "fetch_m": 500}),
        "pool": (tr("Pool"),
                 {"color": "#1596c4", "shallow_color": "#6fdbe8", "clarity_m": 6,
                  "wind_speed_m_s": 1.5, "fetch_m": 25}),
    },
)  # fmt: skip
