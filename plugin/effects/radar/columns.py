"""Builds the columns of the radars' feature table, which radar/site.glsl reads."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...coverage.site import Site
from ...geo.frames import fit_polynomial
from ...physics.beams import curvature_per_m
from ..shared.detection import DETECTION_CLASSES, detector_at_range
from .shadows import ShadowMaps

UNLIMITED_M = 1e7
# A site's box reaches twice its range above the ground, within these limits. More costs pixels.
_ROOM_FOR_BUILDINGS_M = (200.0, 850.0)
_HIGHEST_GROUND_M = 9000.0
_UNIT_CIRCLE = np.exp(2j * np.pi * np.arange(8) / 8)


def _quadratic(name: str, inputs: Array, outputs: Array) -> dict[str, Array]:
    """Returns the columns of a quadratic polynomial that is fitted from inputs to outputs."""
    terms = fit_polynomial(inputs, outputs, degree=2)
    return {
        f"{name}_linear": terms[:, :2],
        f"{name}_squares": terms[:, [2, 4]],
        f"{name}_cross": terms[:, 3],
    }


def frame_columns(context: BuildContext, points: Array, sites: Sequence[Site]) -> dict[str, Array]:
    """Returns each site's bounds, and quadratics between map positions and true offsets.

    The true offsets are measured in ranges.
    """
    offsets, true = context.frames.discs(points, np.array([s.range_m for s in sites]), degree=2)
    # The bounds allow for a turned ellipse between the sample points, and for the CRS's bending.
    stretch = np.linalg.norm(true, axis=2).min(axis=1, keepdims=True)
    half = np.sqrt(2 * np.square(offsets).mean(axis=1)) / stretch * 1.02
    anchor = points.astype(np.float32)
    return {
        "anchor": anchor,
        "bounds": np.hstack([points - anchor - half, 2 * half]),
        **_quadratic("offset", offsets / half[:, None], true),
        **_quadratic("map", true, offsets),
    }


def shadow_columns(
    sites: Sequence[Site], shadows: Sequence[ShadowMaps], places: Array, has_own_ground: bool
) -> dict[str, Array]:
    """Returns the columns that locate each site's shadow maps. `places` are their atlas tiles."""
    ring = 0.8 * _UNIT_CIRCLE
    cells = np.array([site.frame.cells(ring * site.range_m) for site in sites])
    cells -= np.array([(site.frame.row, site.frame.column) for site in sites])[..., None]
    lowest_m, highest_m, steepest = np.array([each.relief for each in shadows]).T
    top_m = highest_m + np.clip([2 * site.range_m for site in sites], *_ROOM_FOR_BUILDINGS_M)
    if not has_own_ground:  # 3D Tiles or models may bring their own ground.
        top_m += _HIGHEST_GROUND_M
    return {
        **_quadratic(
            "cell", np.stack([ring.real, ring.imag], 1), cells[:, ::-1].transpose(0, 2, 1)
        ),
        "fine_tile": places[0::3],
        "coarse_tile": places[1::3],
        "doubt_tile": places[2::3],
        "fine_origin": np.array([each.fine_origin for each in shadows]),
        "coarse_origin": np.array([each.coarse_origin for each in shadows]),
        "heights_m": np.stack([lowest_m - 100, top_m], axis=1),
        "ground_m": np.stack([lowest_m, highest_m], axis=1),
        "steepest": steepest,
    }


def beam_columns(
    parts: Parts, sites: Sequence[Site], shadows: Sequence[ShadowMaps]
) -> dict[str, Array]:
    """Returns the columns of each site's antenna, range and angles."""
    antenna_m, range_m, sector_deg = np.array(
        [(s.antenna_m, s.range_m, s.sector_deg) for s in sites]
    ).T
    drop_m = curvature_per_m(parts["k_factor"]) * range_m**2
    below_m = antenna_m + drop_m - [each.relief[0] for each in shadows]
    down_to_ground = -np.arcsin(np.minimum(below_m / range_m, 0.99))
    highest = np.radians(np.nan_to_num(parts["max_elevation_deg"], nan=90))
    lowest = np.minimum(np.fmax(np.radians(parts["min_elevation_deg"]), down_to_ground), highest)
    return {
        "antenna_m": antenna_m,
        "range_m": range_m,
        "drop_m": drop_m,
        "elevations": np.stack([lowest, highest], axis=1),
        "steepest_beam": np.minimum(np.tan(highest), UNLIMITED_M),
        "sector": np.stack([parts["sector_from_deg"], sector_deg], axis=1) / 360,
        "target_m": parts["target_m"],
        "above_sea": parts["target_above"] == "sea",
    }


def detection_columns(parts: Parts) -> dict[str, Array]:
    """Returns the slant ranges, in ranges, at which detection falls through each class's limit."""
    limits = [limit for limit, _, _ in DETECTION_CLASSES[:-1]]
    radii = np.ones((len(parts), len(limits)))
    if parts["color_by"][0] == "detection":
        for row in range(len(parts)):
            detector, snr_db = detector_at_range({k: v[row] for k, v in parts.values.items()})
            radii[row] = [10 ** ((snr_db - detector.snr_db(limit)) / 40) for limit in limits]
    return {"faint_radii": radii[:, :4], "sure_radius": radii[:, 4]}


def look_columns(parts: Parts, sites: Sequence[Site]) -> dict[str, Array]:
    """Returns the columns of each site's colours and motion."""

    def rate(period: str) -> Array:
        return np.nan_to_num(1 / parts[period])

    sector_deg = np.array([site.sector_deg for site in sites])
    swings = (parts["scan"] == "sweep") & (sector_deg < 360)
    turning = np.where(parts["direction"] == "clockwise", 1, -1)
    trail_deg = parts["trail_deg"]
    trail_deg = np.where(swings, np.minimum(trail_deg, 0.7 * sector_deg), trail_deg)
    by_site = parts["color_by"] == "site"
    fill = np.where(np.isnan(parts["fill_pct"]), np.where(by_site, 6, 60), parts["fill_pct"]) / 100
    band_m = (
        np.nan_to_num(parts["band_low_m"], nan=-UNLIMITED_M),
        np.nan_to_num(parts["band_high_m"], nan=UNLIMITED_M),
    )
    return {
        "color": parts["color"],
        "fill": fill,
        "fills": by_site,
        "rings": np.round(parts["rings"]),
        "edge": parts["edge_pct"] / 100,
        "band_m": np.stack(band_m, axis=1),
        "scans": parts["scan"] != "none",
        "swings": swings,
        "rate": rate("period_s"),
        "turning": turning,
        "first_phase": _first_phases(parts, sector_deg, swings, turning),
        "halo": parts["halo_pct"] / 100,
        "trail": trail_deg / 360,
        "fine_rate": rate("fine_period_s"),
        "pulse_rate": rate("pulse_s"),
        "vertical_rate": rate("vertical_period_s"),
        "ripples": np.round(parts["ripples"]),
        "sparks": parts["sparks_pct"] / 100,
        "glow": parts["building_glow_pct"] / 100,
        "grid": np.radians(parts["grid_deg"]),
    }


def _first_phases(parts: Parts, sector_deg: Array, swings: Array, turning: Array) -> Array:
    """Returns the share of its period at which each sweep points along its starting bearing.

    A swing runs clockwise for the first half. It starts at the nearer side if that bearing lies
    outside the sector.
    """
    middle_deg = parts["sector_from_deg"] + sector_deg / 2
    across = np.clip(0.5 + ((parts["start_deg"] - middle_deg + 180) % 360 - 180) / sector_deg, 0, 1)
    across = np.where(np.isnan(across), turning < 0, across)
    clockwise = np.where(swings, across / 2, np.nan_to_num(parts["start_deg"]) / 360)
    return np.asarray(turning * clockwise % 1)


def used_features(
    parts: Parts, sites: Sequence[Site], shadows: Sequence[ShadowMaps]
) -> dict[str, int]:
    """Returns a macro of 0 or 1 for each costly feature, which says if any site needs it."""
    is_disc = parts["shape"][0] == "disc"
    used = {
        "IS_PLAIN_DISC": is_disc,
        "HAS_SECTORS": any(site.sector_deg < 360 for site in sites),
        "HAS_CEILINGS": np.isfinite(parts["max_elevation_deg"]).any(),
        "HAS_BANDS": np.isfinite([parts["band_low_m"], parts["band_high_m"]]).any(),
        "HAS_ALTITUDES": (parts["target_above"] == "sea").any(),
        "HAS_HALOS": parts["halo_pct"].any(),
        "HAS_VOIDS": not is_disc and any(each.doubt.any() for each in shadows),
        "HAS_COARSE_MAPS": any(each.fine is not each.coarse for each in shadows),
    }
    return {name: int(is_used) for name, is_used in used.items()}
