"""Gathers the smoke of each fire's front into a few plumes."""

from __future__ import annotations

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...physics import fire
from ...physics.wind import downwind

WIDENING = (0.36, 0.045)  # The radius grows by this for each metre up, and for each downwind.
_MOST_ACROSS = 5  # A fire has at most this many plumes along each axis.
_FRONT_PER_PLUME = 14.0  # Each plume gathers at least this many flame lengths of front.
_HIGHEST_RISE_M = 5000.0  # The formulas ignore the stable air that stops a plume.
_LONGEST_M = 40_000.0
_SMOKE_M2_PER_MJ = 16.0  # The area of light that smoke blocks was chosen for its look.
_DENSEST = 4.0
_NEVER_MERGES_M = 1e9
_GROUND_SHARES = np.array([0.04, 0.16, 0.45, 1.0])  # where the ground is sampled along a plume


def plume_columns(
    parts: Parts, owners: Array, ends: Array, lengths_m: Array, context: BuildContext
) -> dict[str, Array]:
    """Returns the columns of the plumes' table.

    The arguments give each segment of front its part (`owners`), its two ends and its length.
    """
    middles, total_m = ends.mean(axis=1), np.bincount(owners, lengths_m, len(parts))
    # The segments in each cell of a grid over their fire feed one plume.
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    fires = np.cumsum(np.diff(owners, prepend=-1) != 0) - 1
    low = np.minimum.reduceat(middles, firsts)[:, :2]
    high = np.maximum.reduceat(middles, firsts)[:, :2]
    spans = (high - low).max(axis=1) * 1.001 + 1e-9
    spans_m = spans * parts["metres_per_unit"][owners[firsts]]
    across = np.clip(
        spans_m // (_FRONT_PER_PLUME * parts["flame_m"][owners[firsts]]), 1, _MOST_ACROSS
    )
    across = np.where(parts["is_spot"][owners[firsts]], 1, across)
    cells = (middles[:, :2] - low[fires]) // (spans / across)[fires, None]
    _, leaders, plumes = np.unique(
        fires * 64 + cells @ (8, 1), return_index=True, return_inverse=True
    )
    front_m = np.bincount(plumes, lengths_m)
    foot = (
        np.stack([np.bincount(plumes, axis * lengths_m) for axis in middles.T], 1)
        / front_m[:, None]
    )
    sources = parts.where(owners[leaders])
    offsets_m = (
        np.linalg.norm((middles - foot[plumes])[:, :2], axis=1) * parts["metres_per_unit"][owners]
    )
    base_radius_m = (
        0.6 * np.sqrt(np.bincount(plumes, offsets_m**2 * lengths_m) / front_m)
        + 0.4 * sources["flame_m"]
    )
    merging = _merging(fires[leaders], (spans_m / across)[fires[leaders]])

    burning_mw = fire.intensity_kw_m(sources["flame_m"]) * front_m / 1000
    heat_mw = sources["heat_mw"] * front_m / total_m[owners[leaders]]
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
    foot[:, 2] += 0.55 * sources["flame_m"]
    blocked_m = _SMOKE_M2_PER_MJ * np.maximum(burning_mw, heat_mw) / wind_m_s
    # Without this limit, a large fire would vanish in its own smoke.
    blocked_m = np.minimum(
        blocked_m, (_DENSEST * base_radius_m + 0.5 * rise_m) / merging[:, 2] ** 0.45
    )
    columns = {
        "foot": foot,
        "heading": heading,  # in scene units for each metre
        "wind_m_s": wind_m_s,
        "rise": np.stack([fire.rise_coefficient(buoyancy, wind_m_s), rise_m], axis=1),
        "length_m": length_m,
        "mouth_m": base_radius_m,
        "climbs_m": np.maximum.accumulate(np.maximum(climbs_m, 0), axis=1),
        "blocked_m": blocked_m * sources["smoke_pct"] / 100,
        "merging": merging,
        "flame_m": sources["flame_m"],
        "color": sources["smoke_color"],
    }
    return {name: column[sources["smoke_pct"] > 0] for name, column in columns.items()}


def _merging(fires: Array, spacing_m: Array) -> Array:
    """Returns rows of each plume's spacing, the radius where it has merged, and its fire's count.

    As a fire's plumes grow into each other, every other one gives way to its neighbour.
    """
    counts = np.bincount(fires)[fires]
    numbers = np.arange(len(fires)) - np.searchsorted(fires, fires) - counts // 2
    # n & -n is the largest power of two that divides n.
    merged_m = np.where(numbers, 0.9 * spacing_m * (numbers & -numbers), _NEVER_MERGES_M)
    return np.stack([spacing_m, merged_m, counts], axis=1)


def centreline(plumes: dict[str, Array], downwind_m: Array) -> tuple[Array, Array]:
    """Returns points (n, m, 3) along the plumes and their radii, for culling.

    fire/plume.glsl draws the same curve.
    """
    rise_m = np.minimum(plumes["rise"][:, :1] * downwind_m ** (2 / 3), plumes["rise"][:, 1:])
    offsets = np.concatenate(
        [plumes["heading"][:, None] * downwind_m[..., None], rise_m[..., None]], -1
    )
    radii_m = plumes["mouth_m"][:, None] + WIDENING[0] * rise_m + WIDENING[1] * downwind_m
    return plumes["foot"][:, None] + offsets, radii_m
