"""Bounds the wisps and plumes of smoke for culling, and draws the plumes' shadows."""

from __future__ import annotations

import numpy as np

from ...arrays import Array
from ...core.parts import Parts
from ...render import graph
from ...render.packing import FeatureTable, anchored, box_vertices
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from ..shared.emitter_culling import BATCH, Spheres
from .fronts import Front, Stretches
from .instances import Smoke, instance_rows
from .plumes import FOOT_FLAMES, WIDENING, centreline

_OCTAVES = 13  # A plume has this many sections, each twice as long as the one before.
_OCTAVE_ENDS = (2.0 ** np.arange(_OCTAVES + 1) - 1) / (2**_OCTAVES - 1)  # shares of its length
_PUFF_SPACING = 0.32  # Puffs of smoke are at most this many plume radii apart.
_MOST_SHADOWS = (30, 100, 400)  # by quality
_LEAST_SHADOW_PIXELS = 40
_WISP_CELLS = 2.6  # A wisp is this many times as long as its cell is wide.
_UPDRAFT = 0.7  # Wisps rise at this share of the root of gravity times the flame's length.
_GRAVITY_M_S2 = 9.81
_LEAST_FILLED = 0.4  # A wisp needs at least this share of its cell's width in front.


def wisps(parts: Parts, front: Front, stretches: Stretches, winds: Array) -> Smoke:
    """Returns a wisp for each stretch of front. `winds` are the parts', in scene units a second."""
    owners = front.owners[stretches.leaders]
    flame_m, metres_per_unit = parts["flame_m"][owners], parts["metres_per_unit"][owners]
    filled = stretches.flame_areas_m2 / (flame_m * stretches.cells * metres_per_unit)
    kept = (filled > _LEAST_FILLED) & (parts["smoke_pct"][owners] > 0)
    updrafts = _UPDRAFT * np.sqrt(_GRAVITY_M_S2 * flame_m) / metres_per_unit
    paths, lengths = np.column_stack([winds[owners], updrafts]), _WISP_CELLS * stretches.cells
    paths *= (lengths / np.linalg.norm(paths, axis=1))[:, None]
    bases = front.ends[stretches.leaders, 0] + paths * (0.5, 0.5, 0)
    rows = instance_rows(stretches.leaders, stretches.cells, stretches.numbers, "WISPS")
    columns = (bases, paths[:, 2] * metres_per_unit / 2, 0.8 * lengths, 1 / metres_per_unit)
    return Smoke(Spheres(*(column[kept] for column in columns)), rows[kept])


def plume_octaves(plumes: dict[str, Array]) -> Smoke:
    """Returns the plumes' octaves, each with as many puffs as keep it whole."""
    points, rises_m, radii_m = centreline(plumes, np.outer(plumes["length_m"], _OCTAVE_ENDS))
    units_per_metre = np.linalg.norm(plumes["heading"], axis=1, keepdims=True)
    runs_m = np.outer(plumes["length_m"], np.diff(_OCTAVE_ENDS))
    steps_m = np.hypot(runs_m, np.diff(rises_m + points[..., 2]))
    # Octaves that lie wholly within the plume's base add nothing.
    outside = radii_m[:, 1:] > 1.07 * radii_m[:, :1]
    outside[:, -3:] = True
    outside &= radii_m[:, :-1] < plumes["merging"][:, 1:2]
    wanted = steps_m / (_PUFF_SPACING * radii_m[:, 1:])
    counts = np.maximum.accumulate(np.clip(2 ** np.ceil(np.log2(wanted + 1e-9)), 2, BATCH), axis=1)
    for octave in reversed(range(_OCTAVES - 1)):  # No puff may appear from nowhere.
        counts[:, octave] = np.maximum(counts[:, octave], counts[:, octave + 1] / 2)
    # A count is negative where the next octave keeps all of its puffs.
    counts[:, :-1] *= np.where(counts[:, 1:] > counts[:, :-1], -1, 1)
    lifts_m = (rises_m[:, 1:] + rises_m[:, :-1]) / 2 + FOOT_FLAMES * plumes["flame_m"][:, None]
    spheres = Spheres(
        (points[:, 1:] + points[:, :-1])[outside] / 2,
        lifts_m[outside],
        ((steps_m / 2 + 2 * radii_m[:, 1:]) * units_per_metre)[outside],
        np.broadcast_to(units_per_metre, outside.shape)[outside],
    )
    numbers, octaves = np.nonzero(outside)
    return Smoke(spheres, instance_rows(numbers, octaves, counts[outside], "PLUMES"))


def shadow_pass(plumes: dict[str, Array]) -> Pass:
    """Returns the pass of the plumes' shadows. Its textures and defines serve the smoke too."""
    columns = {name: column for name, column in plumes.items() if name != "foot"}
    table = FeatureTable("plume", **anchored(plumes["foot"]), **columns)
    points, _, radii_m = centreline(plumes, np.outer(plumes["length_m"], (0, 1)))
    units_per_metre = np.linalg.norm(plumes["heading"], axis=1, keepdims=True)
    # Shadows are cast as if the sun were at least 27° high.
    margins_m = 2 * (plumes["rise"][:, 1:] + plumes["climbs_m"][:, 3:]) + 1.5 * radii_m[:, 1:]
    margins = np.hstack([margins_m * units_per_metre] * 2 + [margins_m])
    low, high = points.min(axis=1) - margins, points.max(axis=1) + margins
    defines = {
        **table.defines,
        **{"OCTAVES": float(_OCTAVES), "WIDENING": f"vec2{WIDENING}", "FOOT_FLAMES": FOOT_FLAMES},
        **{"WISP_CELLS": _WISP_CELLS, "UPDRAFT": _UPDRAFT},
    }
    return Pass(
        "fire/shade",
        graph.GROUND_SHADOWS,
        box_vertices(),
        {"plumeTable": table.texture},
        defines,
        on_map=False,
        instances=Boxes(low, high, None, _LEAST_SHADOW_PIXELS, _MOST_SHADOWS),
    )
