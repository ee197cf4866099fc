"""Gathers the smoke of each fire's front into a few plumes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...physics import fire
from ...physics.wind import downwind
from .fronts import Front

WIDENING = (0.36, 0.045)  # The radius grows by this for each metre up, and for each downwind.
FOOT_FLAMES = 0.6  # A plume starts this many flame lengths above the ground.
_MOST_ACROSS = 4  # A fire has at most this many plumes along each axis.
_FRONT_PER_PLUME = 14.0  # Each plume gathers at least this many flame lengths of front.
_HIGHEST_RISE_M = 5000.0  # The formulas ignore the stable air that stops a plume.
_LONGEST_M = 40_000.0
_SMOKE_M2_PER_MJ = 16.0  # The area of light that smoke blocks was chosen for its look.
# Smoke blocks at most these multiples of its base's radius and of its rise.
_DENSEST_BY_BASE, _DENSEST_BY_RISE = 4.0, 1.3
_DENSEST = 7.0  # the greatest optical depth
_WIDEST_BASE_FLAMES = 6.0  # It limits the base of a plume that shares its fire with others.
_FAINTER_BY_RANK = 1.5  # The n-th plume of a fire is as dense as n to minus this power.
_NEVER_MERGES_M = 1e9
_GROUND_SHARES = np.array([0.04, 0.16, 0.45, 1.0])  # where the ground is sampled along a plume


class _Sources(NamedTuple):
    """The stretches of front that each feed one plume."""

    owners: Array  # the index of each one's part
    front_m: Array
    feet: Array
    radii_m: Array
    spacings_m: Array  # between the plumes of its fire
    ranks: Array  # 0 for the main plume of its fire, and ever more for lesser ones


def _sources(parts: Parts, front: Front) -> _Sources:
    """Gathers the segments in each cell of a grid over their fire."""
    owners, lengths_m, middles = front.owners, front.lengths_m, front.ends.mean(axis=1)
    is_first = np.diff(owners, prepend=-1) != 0
    firsts, fires = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    low = np.minimum.reduceat(middles, firsts)[:, :2]
    high = np.maximum.reduceat(middles, firsts)[:, :2]
    spans = (high - low).max(axis=1) * 1.001 + 1e-9
    each = parts.where(owners[firsts])
    spans_m = spans * each["metres_per_unit"]
    across = np.clip(spans_m // (_FRONT_PER_PLUME * each["flame_m"]), 1, _MOST_ACROSS)
    across = np.where(each["is_spot"], 1, across)
    cells = (middles[:, :2] - low[fires]) // (spans / across)[fires, None]
    _, leaders, plumes = np.unique(
        fires * 64 + cells @ (8, 1), return_index=True, return_inverse=True
    )

    def mean(values: Array, weights: Array) -> Array:
        return np.asarray(np.bincount(plumes, values * weights) / np.bincount(plumes, weights))

    # A fire with several plumes sends each up from where it burns hardest.
    weights = lengths_m * np.where(across[fires] > 1, front.vigour**4, 1)
    feet = np.stack([mean(axis, weights) for axis in middles.T], axis=1)
    offsets = np.linalg.norm((middles - feet[plumes])[:, :2], axis=1)
    fires, front_m = fires[leaders], np.bincount(plumes, lengths_m)
    flame_m, metres_per_unit = each["flame_m"][fires], each["metres_per_unit"][fires]
    radii_m = 0.6 * np.sqrt(mean(offsets**2, weights)) * metres_per_unit
    narrowed_m = np.minimum(radii_m, _WIDEST_BASE_FLAMES * flame_m + 0.25 * radii_m)
    radii_m = np.where(across[fires] > 1, narrowed_m, radii_m) + 0.4 * flame_m

    # The main plume stands at the fire's head, downwind, and so leaves the rest in view.
    ahead = (feet[:, :2] - (low + high)[fires] / 2) / spans[fires, None]
    ahead = (ahead * downwind(each["wind_from_deg"])[fires]).sum(axis=1)
    strengths = np.bincount(plumes, lengths_m * front.vigour) * np.exp(2.5 * ahead)
    ranks = np.argsort(np.lexsort((-strengths, fires))) - np.searchsorted(fires, fires)
    return _Sources(owners[leaders], front_m, feet, radii_m, (spans_m / across)[fires], ranks)


def plume_columns(parts: Parts, front: Front, context: BuildContext) -> dict[str, Array]:
    """Returns the columns of the plumes' table."""
    owners, front_m, foot, base_radius_m, spacings_m, ranks = _sources(parts, front)
    sources = parts.where(owners)
    burning_mw = fire.intensity_kw_m(sources["flame_m"]) * front_m / 1000
    heat_mw = sources["heat_mw"] * front_m / np.bincount(owners, front_m)[owners]
    heat_mw = np.where(np.isnan(heat_mw), fire.CONVECTED * burning_mw, heat_mw)
    buoyancy = fire.buoyancy_m4_s3(heat_mw)
    wind_m_s = np.maximum(sources["wind_speed_m_s"], fire.LEAST_WIND_M_S)
    rise_m = np.minimum(fire.final_rise_m(buoyancy, wind_m_s), _HIGHEST_RISE_M)
    length_m = np.clip(1.6 * rise_m * wind_m_s + 25 * base_radius_m, 10, _LONGEST_M)
    length_m = np.where(np.isnan(sources["smoke_m"]), length_m, sources["smoke_m"])
    east_north = downwind(sources["wind_from_deg"])
    heading = np.linalg.solve(sources["to_metres"], east_north[..., None])[..., 0]
    track = foot[:, None, :2] + heading[:, None] * np.outer(length_m, _GROUND_SHARES)[..., None]
    climbs_m = np.nan_to_num(context.ground_m(track) - foot[:, 2:])
    blocked_m = _SMOKE_M2_PER_MJ * np.maximum(burning_mw, heat_mw) / wind_m_s
    # Without this limit, a large fire would vanish in its own smoke.
    blocked_m = np.minimum(blocked_m, _DENSEST_BY_BASE * base_radius_m + _DENSEST_BY_RISE * rise_m)
    shares = (1.0 + ranks) ** -_FAINTER_BY_RANK
    # As a fire's plumes grow into each other, the lesser ones give way to the main one.
    merged_m = np.where(ranks, 2 * spacings_m / np.sqrt(np.maximum(ranks, 1)), _NEVER_MERGES_M)
    merging = np.stack([spacings_m, merged_m, np.bincount(owners, shares)[owners]], axis=1)
    columns = {
        "foot": foot,
        "heading": heading,  # in scene units for each metre
        "wind_m_s": wind_m_s,
        "rise": np.stack([fire.rise_coefficient(buoyancy, wind_m_s), rise_m], axis=1),
        "length_m": length_m,
        "mouth_m": base_radius_m,
        "climbs_m": np.maximum.accumulate(np.maximum(climbs_m, 0), axis=1),
        "blocked_m": blocked_m * shares * sources["smoke_pct"] / 100,
        "densest": _DENSEST * shares * sources["smoke_pct"] / 100,
        "merging": merging,  # the spacing, the radius at which it ends, and the most it gains
        "flame_m": sources["flame_m"],
        "flames_m": np.sqrt(sources["flame_m"] * front_m),  # the root of their area
        "glow": sources["glow_pct"] / 100,
        "color": sources["smoke_color"],
    }
    return {name: column[sources["smoke_pct"] > 0] for name, column in columns.items()}


def centreline(plumes: dict[str, Array], downwind_m: Array) -> tuple[Array, Array, Array]:
    """Returns points (n, m, 3) under the plumes, the rise above each, and the radius there.

    They are for culling. fire/plume.glsl draws the same curve.
    """
    rise_m = np.minimum(plumes["rise"][:, :1] * downwind_m ** (2 / 3), plumes["rise"][:, 1:])
    offsets = np.insert(plumes["heading"][:, None] * downwind_m[..., None], 2, 0, axis=-1)
    shares = downwind_m / plumes["length_m"][:, None]
    stretches = np.diff(_GROUND_SHARES, prepend=0)
    passed = np.clip((shares[..., None] - _GROUND_SHARES) / stretches + 1, 0, 1)
    offsets[..., 2] = np.einsum("nmk,nk->nm", passed, np.diff(plumes["climbs_m"], prepend=0))
    radii_m = plumes["mouth_m"][:, None] + WIDENING[0] * rise_m + WIDENING[1] * downwind_m
    return plumes["foot"][:, None] + offsets, rise_m, radii_m
