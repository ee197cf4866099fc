"""Turns radar sites into passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import class_colors
from ...core.parts import Parts
from ...coverage.site import TOLERANCE_M, Site
from ...geo.cells import Cells
from ...geo.frames import fit_polynomial
from ...geo.terrain import GriddedTerrain
from ...messages import EffectError, tr
from ...physics.beams import curvature_per_m
from ...render import graph
from ...render.packing import FeatureTable, atlas, for_each_feature, grid_triangles, tree_inputs
from ...render.passes import WHOLE_SCREEN, Buffer, Pass
from .palettes import HEIGHT_CLASSES, OVERLAP_CLASSES
from .probe import lowest_seen_at
from .shadows import VOID, Shadows, site_shadows
from .sites import place_sites

_ROOM_FOR_BUILDINGS_M = (200.0, 850.0)  # twice the range, within these; all of it costs pixels
_HIGHEST_GROUND_M = 9000.0
_UNLIMITED_M = 1e7
_CROWD = 200  # so many sites are small on screen, where vertices cost more than spare pixels
_VOLUME_VERTICES = 300_000
_MOST_SIGHTINGS = 2_000_000
_RIM = np.exp(2j * np.pi * np.arange(8) / 8)


def radar_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    terrain = context.terrain
    cells = Cells(terrain, context.check_canceled) if isinstance(terrain, GriddedTerrain) else None
    parts, sites = place_sites(parts, context, cells)
    if not sites:
        return []
    shadows = site_shadows(sites, context, cells, parts["volume"] != "none")
    texture, places = atlas([sheet for each in shadows for sheet in each[:3]])
    frame = _frame_columns(context, parts.centres(), sites)
    table = FeatureTable(
        **frame,
        **_sheet_columns(sites, shadows, places, has_own_ground=cells is not None),
        **_beam_columns(parts, sites, shadows),
        **_look_columns(parts, sites),
    )
    everyone = np.arange(len(sites))
    sides = 6 if len(sites) < _CROWD else 4
    marks = Pass(
        "radar/marks",
        graph.STATIC_MARKS,
        for_each_feature(_prism(sides), everyone),
        {"featureTable": table.texture, "atlas": texture},
        {**table.defines, "VOID": VOID, "TOLERANCE_M": TOLERANCE_M, "CORNERS": sides},
    )
    corners = np.array([(-2, -1.2, 0), (2, -1.2, 0), (0, 2.3, 0)])
    passes = [
        marks,
        replace(marks, shader="radar/far", vertices=for_each_feature(corners, everyone)),
    ]
    bounds = np.tile(frame["anchor"] + frame["bounds"][:, :2].astype(float), 2)
    bounds[:, 2:] += frame["bounds"][:, 2:]
    context.probes.append(
        partial(lowest_seen_at, context.frames, parts.centres(), bounds, sites, shadows)
    )
    if parts["color_by"][0] != "site":
        passes.insert(0, _network(marks, parts["color_by"][0], bounds))
    passes += _sweeps(marks, parts) + _volumes(marks, parts, sites)
    if "targets" in parts.linked:
        passes += _targets(marks, parts.linked["targets"], bounds, frame["anchor"])
    return passes


def _quadratic(name: str, inputs: Array, outputs: Array) -> dict[str, Array]:
    terms = fit_polynomial(inputs, outputs, degree=2)
    return {
        f"{name}_linear": terms[:, :2],
        f"{name}_squares": terms[:, [2, 4]],
        f"{name}_cross": terms[:, 3],
    }


def _frame_columns(context: BuildContext, points: Array, sites: Sequence[Site]) -> dict[str, Array]:
    """Each site's bounds, and quadratics between positions in them and true offsets in ranges."""
    offsets, true = context.frames.discs(points, np.array([s.range_m for s in sites]), degree=2)
    # Wide enough for a turned ellipse between the sample points, and for the CRS's bending.
    stretch = np.linalg.norm(true, axis=2).min(axis=1, keepdims=True)
    half = np.sqrt(2 * np.square(offsets).mean(axis=1)) / stretch * 1.02
    anchor = points.astype(np.float32)
    return {
        "anchor": anchor,
        "bounds": np.hstack([points - anchor - half, 2 * half]),
        **_quadratic("offset", offsets / half[:, None], true),
        **_quadratic("map", true, offsets),
    }


def _sheet_columns(
    sites: Sequence[Site], shadows: Sequence[Shadows], places: Array, has_own_ground: bool
) -> dict[str, Array]:
    ring = 0.8 * _RIM
    cells = np.array([site.frame.cells(ring * site.range_m) for site in sites])
    cells -= np.array([(site.frame.row, site.frame.column) for site in sites])[..., None]
    lowest_m, highest_m, steepest = np.array([each.relief for each in shadows]).T
    highest_m += np.clip([2 * site.range_m for site in sites], *_ROOM_FOR_BUILDINGS_M)
    if not has_own_ground:  # 3D Tiles or models may bring theirs
        highest_m += _HIGHEST_GROUND_M
    return {
        **_quadratic(
            "cell", np.stack([ring.real, ring.imag], 1), cells[:, ::-1].transpose(0, 2, 1)
        ),
        "fine_tile": places[0::3],
        "coarse_tile": places[1::3],
        "doubt_tile": places[2::3],
        "fine_origin": np.array([each.fine_origin for each in shadows]),
        "coarse_origin": np.array([each.coarse_origin for each in shadows]),
        "heights_m": np.stack([lowest_m - 100, highest_m], axis=1),
        "steepest": steepest,
    }


def _beam_columns(
    parts: Parts, sites: Sequence[Site], shadows: Sequence[Shadows]
) -> dict[str, Array]:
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
        "steepest_beam": np.minimum(np.tan(highest), _UNLIMITED_M),
        "sector": np.stack([parts["sector_from_deg"], sector_deg], axis=1) / 360,
        "target_m": parts["target_m"],
        "above_sea": parts["target_above"] == "sea",
    }


def _look_columns(parts: Parts, sites: Sequence[Site]) -> dict[str, Array]:
    def rate(period: str) -> Array:
        return np.nan_to_num(1 / parts[period])

    sector_deg = np.array([site.sector_deg for site in sites])
    swings = (parts["scan"] == "sweep") & (sector_deg < 360)
    by_site = parts["color_by"] == "site"
    fill = np.where(np.isnan(parts["fill_pct"]), np.where(by_site, 6, 60), parts["fill_pct"]) / 100
    band_m = (
        np.nan_to_num(parts["band_low_m"], nan=-_UNLIMITED_M),
        np.nan_to_num(parts["band_high_m"], nan=_UNLIMITED_M),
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
        "trail": np.where(
            swings, np.minimum(parts["trail_deg"], 0.7 * sector_deg), parts["trail_deg"]
        )
        / 360,
        "fine_rate": rate("fine_period_s"),
        "pulse_rate": rate("pulse_s"),
        "vertical_rate": rate("vertical_period_s"),
        "ripples": np.round(parts["ripples"]),
        "sparks": parts["sparks_pct"] / 100,
        "glow": parts["building_glow_pct"] / 100,
        "grid": np.radians(parts["grid_deg"]),
    }


def _prism(count: int) -> Array:
    """(Corner, top, 0), with the corners clockwise from above and the faces looking inward."""
    corners = [
        *((at, 0) for i in range(1, count - 1) for at in (0, i + 1, i)),
        *((at, 1) for i in range(1, count - 1) for at in (0, i, i + 1)),
        *(
            ((i + step) % count, top)
            for i in range(count)
            for step, top in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
        ),
    ]
    return np.pad(np.array(corners), ((0, 0), (0, 1)))


def _network(marks: Pass, color_by: str, bounds: Array) -> Pass:
    tree, uniforms = tree_inputs(bounds)
    limits, colors, _ = zip(*(OVERLAP_CLASSES if color_by == "overlap" else HEIGHT_CLASSES))
    defines = {
        f"BY_{color_by.upper()}": 1,
        "CLASSES": class_colors(colors, np.minimum(limits, _UNLIMITED_M)),
    }
    return Pass(
        "radar/network",
        graph.STATIC_MARKS,
        WHOLE_SCREEN,
        {**marks.textures, **tree},
        {**marks.defines, **defines},
        uniforms,
    )


def _sweeps(marks: Pass, parts: Parts) -> list[Pass]:
    """Only the looks that some site uses are compiled in."""
    looks = {
        "FINE": np.isfinite(parts["fine_period_s"]),
        "PULSE": np.isfinite(parts["pulse_s"]),
        "RIPPLES": parts["ripples"] >= 0.5,
    }
    moving = np.any([parts["scan"] != "none", *looks.values()], axis=0)
    looks["SPARKS"] = parts["sparks_pct"] > 0
    defines = {**marks.defines, **{name: 1 for name, used in looks.items() if used.any()}}
    vertices = Buffer(marks.vertices.values.reshape(len(parts), -1, 4)[moving].reshape(-1, 4))
    sweep = Pass("radar/sweep", graph.ANIMATED_MARKS, vertices, marks.textures, defines)
    return [sweep] if moving.any() else []


def _volumes(marks: Pass, parts: Parts, sites: Sequence[Site]) -> list[Pass]:
    shown, dome = parts["volume"] != "none", parts["volume"] == "dome"
    sectored = dome & np.array([site.sector_deg < 360 for site in sites])
    scanning = shown & (parts["scan"] != "none")
    # The meshes grow coarser as sites grow many; their shadows and lines are cut per pixel.
    steps = int(np.clip(np.sqrt(_VOLUME_VERTICES / max(shown.sum(), 1) / 100), 3, 24))
    surfaces = {
        "SHELL": (dome, 4 * steps, steps),
        "CEILING": (dome & np.isfinite(parts["max_elevation_deg"]), 4 * steps, steps // 3),
        "FLOOR": (dome, 8 * steps, steps),
        "FIRST_WALL": (sectored, steps, steps // 3),
        "LAST_WALL": (sectored, steps, steps // 3),
        "BLADE": (scanning, steps, steps // 3),
        "WAKE": (scanning, steps, steps),
        "SCAN": (shown & np.isfinite(parts["vertical_period_s"]), 4 * steps, steps // 3),
    }
    defines = {**marks.defines, **{name: number for number, name in enumerate(surfaces)}}
    meshes = [
        for_each_feature(
            np.insert(grid_triangles(across, along), 2, number, axis=1), np.flatnonzero(used)
        ).values
        for number, (used, across, along) in enumerate(surfaces.values())
    ]
    still = list(surfaces).index("BLADE")
    groups = (
        (graph.STATIC_MARKS, meshes[:still], "STILL"),
        (graph.ANIMATED_MARKS, meshes[still:], "MOVING"),
    )
    return [
        Pass(
            "radar/volume",
            stage,
            Buffer(np.concatenate(group)),
            marks.textures,
            {**defines, flag: 1},
            on_map=False,
            two_sided=True,
        )
        for stage, group, flag in groups
        if any(map(len, group))
    ]


def _targets(marks: Pass, targets: Parts, bounds: Array, anchors: Array) -> list[Pass]:
    """A triangle for each target in each site's bounds: (offset from the anchor, Z, site)."""
    points = targets.centres()
    z_m = np.nan_to_num(targets.geometries.centres()[:, 2])
    order = np.argsort(points[:, 0])
    spans = np.searchsorted(points[order, 0], bounds[:, ::2])
    sightings, count = [], 0
    for site, (first, last) in enumerate(spans):
        near = order[first:last]
        near = near[(points[near, 1] >= bounds[site, 1]) & (points[near, 1] <= bounds[site, 3])]
        sightings.append(
            np.column_stack([points[near] - anchors[site], z_m[near], np.full(len(near), site)])
        )
        count += len(near)
        if count > _MOST_SIGHTINGS:
            raise EffectError(
                tr(
                    "More than {limit} pairs of a site and a target in range. Filter the targets."
                ).format(limit=f"{_MOST_SIGHTINGS:,}")
            )
    vertices = Buffer(np.concatenate(sightings).astype(np.float32).repeat(3, axis=0))
    blips = replace(marks, shader="radar/target", stage=graph.PARTICLES, vertices=vertices)
    return [blips] if count else []
