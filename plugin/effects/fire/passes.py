"""Turns fires into passes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...environment.wind import wind_vectors
from ...geo.frames import mean_scale
from ...messages import tr
from ...physics import fire
from ...render import graph
from ...render.packing import FeatureTable, anchored
from ...render.passes import Pass
from ..shared.asset_parameters import ASSET_NAMES
from ..shared.emitter_culling import BATCH, Spheres, batch_vertices
from ..shared.firelight import firelight_pass
from ..shared.reached import patch_of, reached_passes
from ..shared.sprite_textures import flame_texture, puff_texture
from .arrivals import arrival_areas
from .burning_areas import BurningArea
from .burnt_ground import burnt_ground_passes, scorch_passes
from .fronts import Front, Stretches, cut_front, flame_lengths, stretches
from .instances import KINDS, LEAST_PIXELS, FireInstances, Smoke
from .outlines import outline_areas
from .plumes import plume_columns
from .smoke import plume_octaves, shadow_pass, wisps

_USUAL_FLAME_M, _SATELLITE_SPOT_M = 4.0, 300.0
_STRENGTHS = ("flame_m", "intensity_kw_m", "radiative_power_mw")
_LONGEST_FLAME_M = 200
_LIGHT_CELLS = 1.6  # A stretch of front lights the ground for this many of its cells around.


def fire_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's fires."""
    parts, to_metres = context.placed(parts, parts.centres())
    if not len(parts):
        return []
    parts = _with_flames(parts, to_metres)
    areas = (arrival_areas if "source" in parts.linked else outline_areas)(parts, context)
    context.check_canceled()
    passes = burnt_ground_passes(parts, [area for area in areas if area.burnt is not None], context)
    passes += _reached(parts, areas, context)
    front = cut_front(parts, areas, context)
    if not len(front.owners):
        return passes
    context.check_canceled()
    gathered = stretches(parts, front)
    context.check_canceled()
    return passes + _lights(parts, front, gathered) + _burning(parts, front, gathered, context)


def _reached(parts: Parts, areas: Sequence[BurningArea], context: BuildContext) -> list[Pass]:
    """Returns the passes that colour what lies on burnt ground."""
    has_assets = not parts.linked.keys().isdisjoint(ASSET_NAMES)
    if has_assets and not parts.has_type(Qgis.GeometryType.Polygon).any():
        context.problems.note(tr("Points and lines burn no ground, so they reach nothing."))
    patches = [
        patch_of(area.bounds, -area.burnt[..., 0], 0, context)
        for area in areas
        if area.burnt is not None
    ]
    return reached_passes(parts, patches, context)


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


def _lights(parts: Parts, front: Front, gathered: Stretches) -> list[Pass]:
    """Returns the pass that lights the ground, with a light for each stretch of front."""
    owners = front.owners[gathered.leaders]
    flames = np.sqrt(gathered.flame_areas_m2) / parts["metres_per_unit"][owners]
    strengths = parts["glow_pct"][owners] / 100
    lit = strengths > 0
    if not lit.any():
        return []
    reaches = _LIGHT_CELLS * gathered.cells
    return [firelight_pass(gathered.middles[lit], reaches[lit], flames[lit], strengths[lit])]


def _burning(parts: Parts, front: Front, gathered: Stretches, context: BuildContext) -> list[Pass]:
    """Returns the passes of the scorched ground, the smoke's shadows, and all particles."""
    owners, ends = front.owners, front.ends
    # The winds are in scene units a second.
    winds = np.linalg.solve(parts["to_metres"], wind_vectors(parts)[..., None])[..., 0]
    along, units_per_metre = ends[:, 1] - ends[:, 0], 1 / parts["metres_per_unit"][owners]
    table = FeatureTable(
        **anchored(ends[:, 0]),
        along=along,
        flame_m=parts["flame_m"][owners],
        vigour=front.vigour,
        broad_vigour=front.broad_vigour,
        clumping=front.clumping,
        units_per_metre=units_per_metre,
        wind=winds[owners],
        glow=parts["glow_pct"][owners] / 100,
        smoke=(parts["smoke_pct"] / 100 * parts["smoke_color"][:, 3])[owners],
        smoke_color=parts["smoke_color"][owners, :3],
    )
    textures = {
        "featureTable": table.texture,
        "flameTexture": flame_texture(),
        "puffTexture": puff_texture(),
    }
    defines: dict[str, object] = {**table.defines, **KINDS}
    defines.update(QUADS=1, BATCH=float(BATCH), LEAST_PIXELS=LEAST_PIXELS)
    passes, plumes = [], plume_columns(parts, front, context)
    smoke: tuple[Smoke, ...] = ()
    if len(plumes["foot"]):
        passes.append(shadow_pass(plumes))
        textures.update(passes[0].textures)
        defines.update(passes[0].defines)
        smoke = (plume_octaves(plumes), wisps(parts, front, gathered, winds))
    lengths = np.linalg.norm(along[:, :2], axis=1)
    flames = flame_lengths(parts, owners) * front.vigour
    radii = lengths / 2 + np.abs(along[:, 2]) * units_per_metre / 2 + 2.5 * flames
    segments = Spheres(ends.mean(axis=1), flames / units_per_metre / 2, radii, units_per_metre)
    embers = parts["embers"][owners]
    burning = Pass(
        "fire/burning",
        graph.SOFT_PARTICLES,
        batch_vertices(6),
        textures,
        defines,
        two_sided=True,
        blooms=True,
        instances=FireInstances(segments, lengths, flames, front.vigour, embers, smoke),
    )
    return [*scorch_passes(parts, front, table), *passes, burning]
