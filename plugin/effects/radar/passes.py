"""Turns radar sites into passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import class_colors
from ...core.parts import Parts
from ...coverage.site import TOLERANCE_M, Site
from ...geo.cells import Cells
from ...geo.flat_ground import report_flat_ground
from ...geo.terrain import GriddedTerrain
from ...messages import EffectError, tr
from ...render import graph
from ...render.packing import FeatureTable, atlas, for_each_feature, grid_triangles, tree_inputs
from ...render.passes import WHOLE_SCREEN, Buffer, Pass
from .clicks import ShadowProfiles
from .columns import (
    UNLIMITED_M,
    beam_columns,
    detection_columns,
    frame_columns,
    look_columns,
    shadow_columns,
    used_features,
)
from .palettes import CLASSES
from .probe import disc_at, lowest_seen_at
from .shadows import VOID, site_shadows
from .signal import level_texture
from .sites import place_sites

# From this many sites on, each is small on screen, where vertices cost more than wasted pixels.
_MANY_SITES = 200
_DISC_COLORS = ("site", "overlap")
_VOLUME_VERTICES = 300_000
_MOST_SITE_TARGET_PAIRS = 2_000_000


def radar_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's radars."""
    if len(parts) and parts["shape"][0] == "disc" and parts["color_by"][0] not in _DISC_COLORS:
        raise EffectError(
            tr("A plain disc ignores terrain, so it can be coloured only by site or by overlap.")
        )
    terrain = context.terrain
    cells = Cells(terrain, context.check_canceled) if isinstance(terrain, GriddedTerrain) else None
    parts, sites = place_sites(parts, context, cells)
    if not sites:
        return []
    report_flat_ground(terrain, context.problems.note)
    shadows = site_shadows(sites, context, cells, parts["volume"] != "none")
    texture, places = atlas(
        [texels for each in shadows for texels in (each.fine, each.coarse, each.doubt)]
    )
    frame = frame_columns(context, parts.centres(), sites)
    table = FeatureTable(
        **frame,
        **shadow_columns(sites, shadows, places, has_own_ground=cells is not None),
        **beam_columns(parts, sites, shadows),
        **look_columns(parts, sites),
        **detection_columns(parts),
    )
    all_sites = np.arange(len(sites))
    sides = 6 if len(sites) < _MANY_SITES else 4
    marks = Pass(
        "radar/marks",
        graph.STATIC_MARKS,
        for_each_feature(_prism(sides), all_sites),
        {"featureTable": table.texture, "atlas": texture},
        {
            **table.defines,
            **used_features(parts, sites, shadows),
            **{"VOID": VOID, "TOLERANCE_M": TOLERANCE_M, "CORNERS": sides},
            **_coloring(parts["color_by"][0]),
        },
    )
    corners = np.array([(-2, -1.2, 0), (2, -1.2, 0), (0, 2.3, 0)])
    far = replace(marks, shader="radar/far", vertices=for_each_feature(corners, all_sites))
    sweeps, volumes = _sweep_passes(marks, parts), _volume_passes(marks, parts, sites)
    passes = _fused(marks, far, *sweeps) if sweeps and not volumes else [marks, far, *sweeps]
    bounds = np.tile(frame["anchor"] + frame["bounds"][:, :2].astype(float), 2)
    bounds[:, 2:] += frame["bounds"][:, 2:]
    places_of_sites = (context.frames, parts.centres(), bounds, sites)
    context.probes.append(
        partial(disc_at, *places_of_sites)
        if parts["shape"][0] == "disc"
        else partial(lowest_seen_at, *places_of_sites, shadows)
    )
    if parts["color_by"][0] != "site":
        passes.insert(0, _network_pass(marks, parts, sites, bounds, context))
    if parts["shape"][0] != "disc":
        context.click_plots.append(ShadowProfiles(parts, sites, context))
    passes += volumes
    if "targets" in parts.linked:
        passes += _target_passes(marks, parts.linked["targets"], bounds, frame["anchor"])
    return passes


def _fused(marks: Pass, far: Pass, sweep: Pass) -> list[Pass]:
    """Returns these passes, and others that draw the same at less cost in the quickest mode.

    A moving camera reuses nothing, so there the marks go into the sweep's pass and its target.
    """
    other_modes = tuple(mode for mode in graph.MODES if mode != graph.QUICKEST_MODE)
    quick = replace(graph.ANIMATED_MARKS, modes=(graph.QUICKEST_MODE,))
    apart = [
        replace(each, stage=replace(each.stage, modes=other_modes)) for each in (marks, far, sweep)
    ]
    together = [
        replace(each, stage=quick, defines={**each.defines, "FUSED": 1}, on_map=False)
        for each in (replace(sweep, vertices=marks.vertices), far)
    ]
    return [*apart, *together]


def _prism(count: int) -> Array:
    """Returns the vertices of a prism with `count` sides, as rows of a corner, a top flag and 0.

    The corners run clockwise as seen from above, and the faces look inward.
    """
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


def _coloring(color_by: str) -> dict[str, object]:
    """Returns the defines of a colouring by classes. Those of detection go by their numbers."""
    if color_by == "site":
        return {}
    limits, colors, _ = zip(*CLASSES[color_by])
    ends = range(1, len(limits) + 1) if color_by == "detection" else np.minimum(limits, UNLIMITED_M)
    return {f"BY_{color_by.upper()}": 1, "CLASSES": class_colors(colors, ends)}


def _network_pass(
    marks: Pass, parts: Parts, sites: Sequence[Site], bounds: Array, context: BuildContext
) -> Pass:
    """Returns the pass that colours the ground by what all sites see together."""
    textures, uniforms = tree_inputs(bounds)
    if parts["color_by"][0] == "signal":
        low, high = bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)
        box = QgsRectangle(*low.tolist(), *high.tolist())
        textures["levelTexture"] = level_texture(parts, sites, box, context)
        uniforms["levelBox"] = (*(low - uniforms["layerAnchor"]).tolist(), *(high - low).tolist())
    textures.update(marks.textures)
    return Pass(
        "radar/network", graph.STATIC_MARKS, WHOLE_SCREEN, textures, marks.defines, uniforms
    )


def _sweep_passes(marks: Pass, parts: Parts) -> list[Pass]:
    """Returns the pass of the moving lights. Only those that some site uses are compiled in."""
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


def _volume_passes(marks: Pass, parts: Parts, sites: Sequence[Site]) -> list[Pass]:
    """Returns the passes of the domes and fans: one for still surfaces, and one for moving ones."""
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


def _target_passes(marks: Pass, targets: Parts, bounds: Array, anchors: Array) -> list[Pass]:
    """Returns the pass that draws a triangle for each target within each site's bounds.

    A vertex holds the target's offset from the site's anchor, its Z and the site's index.
    """
    points = targets.centres()
    z_m = np.nan_to_num(targets.geometries.centres()[:, 2])
    order = np.argsort(points[:, 0])
    spans = np.searchsorted(points[order, 0], bounds[:, ::2])
    pairs, count = [], 0
    for site, (first, last) in enumerate(spans):
        near = order[first:last]
        near = near[(points[near, 1] >= bounds[site, 1]) & (points[near, 1] <= bounds[site, 3])]
        pairs.append(
            np.column_stack([points[near] - anchors[site], z_m[near], np.full(len(near), site)])
        )
        count += len(near)
        if count > _MOST_SITE_TARGET_PAIRS:
            raise EffectError(
                tr(
                    "More than {limit} pairs of a site and a target in range. Filter the targets."
                ).format(limit=f"{_MOST_SITE_TARGET_PAIRS:,}")
            )
    vertices = Buffer(np.concatenate(pairs).astype(np.float32).repeat(3, axis=0))
    blips = replace(marks, shader="radar/target", stage=graph.PARTICLES, vertices=vertices)
    return [blips] if count else []
