"""Turns fires into passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from qgis.core import Qgis

from ...arrays import Array, expand_counts
from ...core.context import BuildContext
from ...core.parts import Parts
from ...environment.wind import wind_vectors
from ...geo.frames import mean_scale
from ...physics import fire
from ...render import graph
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, anchored, box_vertices
from ...render.passes import Instances, Pass
from ...render.viewpoint import Boxes, View
from ..shared.emitter_culling import BATCH, batch_vertices, particle_batches, visible_spheres
from .arrivals import arrival_areas
from .burning_areas import BurningArea
from .burnt_ground import burnt_ground_passes
from .outlines import outline_areas
from .plumes import WIDENING, centreline, plume_columns

_FLAMES, _EMBERS, _SMOKE = 0.0, 1.0, 2.0
_USUAL_FLAME_M, _SATELLITE_SPOT_M = 4.0, 300.0
_STRENGTHS = ("flame_m", "intensity_kw_m", "radiative_power_mw")
_LONGEST_FLAME_M = 200
_SEGMENT_FLAMES = 4.0  # A segment of front is at most this many flame lengths long.
_MOST_SEGMENTS = 150_000
_MOST_GLOWS, _MOST_SHADOWS = (600, 2000, 6000), (30, 100, 400)  # by quality
_TONGUES_PER_FLAME = 4.0  # Each flame length of front has this many tongues of flame.
_LEAST_PIXELS, _LEAST_GLOW_PIXELS, _LEAST_SHADOW_PIXELS = 5.0, 12, 40
_EMBERS_FROM_PIXELS = 22.0
_GLOW_FLAMES = 4.0
_OCTAVES = 13  # A plume has this many sections, each twice as long as the one before.
_PUFF_SPACING = 0.32  # Puffs of smoke are at most this many plume radii apart.


@dataclass(frozen=True)
class _FireInstances:
    """Chooses the flames, embers and smoke that a view draws, from far to near.

    An instance holds a segment of front or a plume, its first particle or its octave, a count of
    particles and a kind.
    """

    segments: dict[str, Array]
    octaves: tuple[Array, Array, Array]  # the centres, radii and instances of the plumes' octaves

    def __call__(self, view: View) -> Instances:
        segments = self.segments
        shown, distances, pixel_sizes = visible_spheres(
            view, segments["middle"], segments["radius"]
        )
        flame, length = segments["flame"][shown], segments["length"][shown]
        wanted = _TONGUES_PER_FLAME * length / np.maximum(flame, _LEAST_PIXELS * pixel_sizes)
        counts = np.minimum(2 ** np.ceil(np.log2(np.maximum(wanted, 2))), 4096)
        owners, firsts = particle_batches(counts)
        near = np.flatnonzero(
            segments["embers"][shown] & (flame > _EMBERS_FROM_PIXELS * pixel_sizes)
        )
        puffs, puff_distances, puff_pixel_sizes = visible_spheres(view, *self.octaves[:2])
        large = self.octaves[1][puffs] > 4 * puff_pixel_sizes
        rows = np.concatenate(
            [
                self.octaves[2][puffs[large]],
                _rows(shown[owners], firsts, counts[owners], _FLAMES),
                _rows(shown[near], 0, np.minimum(5 * length / flame, BATCH)[near], _EMBERS),
            ]
        )
        distances = np.concatenate([puff_distances[large], distances[owners], distances[near]])
        return Instances(rows[np.argsort(-distances, kind="stable")], distances.min(initial=np.inf))


def _rows(*columns: Array | float) -> Array:
    return np.column_stack(np.broadcast_arrays(*columns))


def fire_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's fires."""
    parts, to_metres = context.placed(parts, parts.centres())
    if not len(parts):
        return []
    parts = _with_flames(parts, to_metres)
    areas = (arrival_areas if "source" in parts.linked else outline_areas)(parts, context)
    context.check_canceled()
    passes = burnt_ground_passes(parts, [area for area in areas if area.burnt is not None], context)
    owners, ends, lengths_m = _front_segments(parts, areas, context)
    if not len(owners):
        return passes
    context.check_canceled()
    plumes = plume_columns(parts, owners, ends, lengths_m, context)
    return passes + _flames_and_smoke(parts, owners, ends, plumes)


def _with_flames(parts: Parts, to_metres: Array) -> Parts:
    """Returns the parts with flame_m and spot_m worked out where they are automatic."""
    metres_per_unit = mean_scale(to_metres)
    is_spot = parts.has_type(Qgis.GeometryType.Point)
    power_mw = parts["radiative_power_mw"] / fire.RADIATED
    spot_m = np.where(
        np.isnan(parts["spot_m"]) & np.isfinite(power_mw), _SATELLITE_SPOT_M, parts["spot_m"]
    )
    front_m = np.array([shape.length() for shape in parts.geometries]) * metres_per_unit
    features = np.unique(parts.ids, return_inverse=True)[1]
    front_m = np.where(is_spot, np.pi * np.nan_to_num(spot_m), front_m)
    front_m = np.bincount(features, front_m)[features]
    intensity = np.where(
        np.isnan(parts["intensity_kw_m"]),
        1000 * power_mw / (front_m + 1e-9),
        parts["intensity_kw_m"],
    )
    flame_m = np.where(np.isnan(parts["flame_m"]), fire.flame_length_m(intensity), parts["flame_m"])
    # The usual flames are for a layer that gives no strength, not for a gap in its field.
    is_gap = np.isnan(flame_m) & np.any([parts.blanks(name) for name in _STRENGTHS], axis=0)
    flame_m[is_gap] = 0
    flame_m = np.minimum(np.nan_to_num(flame_m, nan=_USUAL_FLAME_M), _LONGEST_FLAME_M)
    return parts.with_values(
        flame_m=flame_m,
        spot_m=np.where(np.isnan(spot_m), 0.8 * flame_m, spot_m),
        is_spot=is_spot,
        to_metres=to_metres,
        metres_per_unit=metres_per_unit,
    )


def _front_segments(
    parts: Parts, areas: Sequence[BurningArea], context: BuildContext
) -> tuple[Array, Array, Array]:
    """Cuts the fronts into segments that are short enough to follow the ground.

    Returns each segment's part, its two ends and its length.
    """
    each = (np.broadcast_to(area.part, len(area.front)) for area in areas)
    owners = np.concatenate([np.zeros(0, int), *each])
    ends = np.concatenate([np.zeros((0, 2, 3)), *(area.front for area in areas)])
    steps = np.einsum("nij,nj->ni", parts["to_metres"][owners], (ends[:, 1] - ends[:, 0])[:, :2])
    lengths_m = np.linalg.norm(steps, axis=1)
    burns = (lengths_m > 0) & (parts["flame_m"][owners] > 0)
    owners, ends, lengths_m = owners[burns], ends[burns], lengths_m[burns]
    cuts = lengths_m / (_SEGMENT_FLAMES * parts["flame_m"][owners])
    cuts = np.ceil(cuts * min(_MOST_SEGMENTS / (cuts.sum() + 1e-9), 1)).astype(int)
    edges, numbers = expand_counts(cuts)
    shares = (numbers[:, None] + (0, 1)) / cuts[edges, None]
    ends = ends[edges, :1] + (ends[edges, 1:] - ends[edges, :1]) * shares[..., None]
    ends[..., 2] = context.base_heights_m(ends) + parts["height_m"][owners[edges], None]
    return owners[edges], ends, (lengths_m / cuts)[edges]


def _flames_and_smoke(
    parts: Parts, owners: Array, ends: Array, plumes: dict[str, Array]
) -> list[Pass]:
    """Returns the passes of the glow on the ground, the smoke's shadows, and all particles."""
    flame_m, units_per_metre = parts["flame_m"][owners], 1 / parts["metres_per_unit"][owners]
    wind = np.linalg.solve(parts["to_metres"], wind_vectors(parts)[..., None])[..., 0]
    along = ends[:, 1] - ends[:, 0]
    fronts = FeatureTable(
        **anchored(ends[:, 0]),
        along=along,
        flame_m=flame_m,
        units_per_metre=units_per_metre,
        wind=wind[owners],  # in scene units a second
        glow=parts["glow_pct"][owners] / 100,
    )
    length, flame = np.linalg.norm(along[:, :2], axis=1), flame_m * units_per_metre
    segments = {
        "middle": ends.mean(axis=1) + np.outer(flame_m, (0, 0, 0.5)),
        "radius": length / 2 + np.abs(along[:, 2]) * units_per_metre / 2 + 1.5 * flame,
        "length": length,
        "flame": flame,
        "embers": parts["embers"][owners],
    }
    defines: dict[str, object] = {
        **fronts.defines,
        **{"QUADS": 1, "FLAMES": _FLAMES, "EMBERS": _EMBERS, "BATCH": float(BATCH)},
        **{"LEAST_PIXELS": _LEAST_PIXELS, "GLOW_FLAMES": _GLOW_FLAMES, "OCTAVES": float(_OCTAVES)},
        "WIDENING": f"vec2{WIDENING}",
    }
    textures = {"featureTable": fronts.texture, **noise_textures()}
    reach = _GLOW_FLAMES * np.column_stack([flame, flame, flame_m])
    lit = parts["glow_pct"][owners] > 0
    glowing = Boxes(
        (ends.min(axis=1) - reach)[lit],
        (ends.max(axis=1) + reach)[lit],
        np.flatnonzero(lit),
        _LEAST_GLOW_PIXELS,
        _MOST_GLOWS,
    )
    passes = [
        Pass(
            "fire/glow",
            graph.STATIC_MARKS,
            box_vertices(),
            textures,
            defines,
            on_map=False,
            instances=glowing,
        )
    ]

    octaves: tuple[Array, Array, Array] = np.zeros((0, 3)), np.zeros(0), np.zeros((0, 4))
    if len(plumes["foot"]):
        shadows, octaves = _smoke(plumes, passes[0])
        passes.append(shadows)
        textures, defines = {**shadows.textures}, {**shadows.defines}
    instances = _FireInstances(segments, octaves)
    return [
        *passes,
        Pass(
            "fire/burning",
            graph.SOFT_PARTICLES,
            batch_vertices(6),
            textures,
            defines,
            two_sided=True,
            instances=instances,
        ),
    ]


def _smoke(plumes: dict[str, Array], glow: Pass) -> tuple[Pass, tuple[Array, Array, Array]]:
    """Returns the pass of the plumes' shadows, and the bounding spheres of their octaves."""
    table = FeatureTable(
        "plume", **anchored(plumes["foot"]), **{k: v for k, v in plumes.items() if k != "foot"}
    )
    shares = (2.0 ** np.arange(_OCTAVES + 1) - 1) / (2**_OCTAVES - 1)
    points, radii_m = centreline(plumes, np.outer(plumes["length_m"], shares))
    units_per_metre = np.linalg.norm(plumes["heading"], axis=1, keepdims=True)
    climbs_m = plumes["climbs_m"][:, 3:] * np.minimum(shares[1:] * 8, 1)
    steps = np.diff(points, axis=1) * np.stack(
        [np.ones_like(units_per_metre)] * 2 + [units_per_metre], -1
    )
    radii = np.linalg.norm(steps, axis=2) / 2 + (1.8 * radii_m[:, 1:] + climbs_m) * units_per_metre
    # Octaves that lie wholly within the plume's base add nothing.
    outside = radii_m[:, 1:] > 1.07 * radii_m[:, :1]
    outside[:, -3:] = True
    outside &= radii_m[:, :-1] < plumes["merging"][:, 1:2]
    wanted = np.linalg.norm(steps, axis=2) / (_PUFF_SPACING * radii_m[:, 1:] * units_per_metre)
    counts = np.maximum.accumulate(np.clip(2 ** np.ceil(np.log2(wanted + 1e-9)), 2, BATCH), axis=1)
    for octave in reversed(range(_OCTAVES - 1)):  # No puff may appear from nowhere.
        counts[:, octave] = np.maximum(counts[:, octave], counts[:, octave + 1] / 2)
    # A count is negative where the next octave keeps all of its puffs.
    counts[:, :-1] *= np.where(counts[:, 1:] > counts[:, :-1], -1, 1)
    instances = _rows(*np.nonzero(outside), counts[outside], _SMOKE)
    octaves = (points[:, 1:] + points[:, :-1])[outside] / 2, radii[outside], instances

    # Shadows are cast as if the sun were at least 27° high.
    margin = (
        2 * (plumes["rise"][:, 1:] + plumes["climbs_m"][:, 3:]) + 1.5 * radii_m[:, -1:]
    ) * units_per_metre
    margins = np.hstack([margin, margin, margin / units_per_metre])
    boxes = Boxes(
        points.min(axis=1) - margins,
        points.max(axis=1) + margins,
        None,
        _LEAST_SHADOW_PIXELS,
        _MOST_SHADOWS,
    )
    shadows = replace(
        glow,
        shader="fire/shade",
        stage=graph.GROUND_SHADOWS,
        textures={**glow.textures, "plumeTable": table.texture},
        defines={**glow.defines, **table.defines},
        instances=boxes,
    )
    return shadows, octaves
