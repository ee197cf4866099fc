"""Draws the raindrops, splashes and snowflakes around the eye."""

from __future__ import annotations

import functools
import math
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...core.footprints import Footprints
from ...geo.frames import mean_scale
from ...physics import precipitation
from ...render import graph
from ...render.passes import Buffer, Pass
from ...render.quality import Quality
from ...render.viewpoint import Boxes

_SMALLEST_LATTICE_M = 8.0
_DROPS_IN_SHELLS = (3000, 4500, 3500, 1800, 1200, 1000, 700, 300)
_VEILS_IN_SHELLS = {"SNOW": (0, 60, 90, 90, 90), "RAIN": (0, 0, 60, 90, 90, 90)}
_VEILS_FROM_M_S = 7.0
_SPLASHES = 3000
_SHARE_OF_DROPS = (0.35, 0.7, 1.0)  # by quality
_FASTEST_DROP_M_S = 9.0


def drop_passes(
    layer: Pass, kind: str, footprints: Footprints, low: Array, high: Array
) -> list[Pass]:
    """Returns the passes of what falls in these boxes. `kind` is RAIN or SNOW."""
    parts, metres_per_unit = footprints.parts, float(np.median(mean_scale(footprints.to_metres)))
    wind_m_s = parts["wind_speed_m_s"] + parts["wind_gust_m_s"]
    flake_m_s = 1.5 * precipitation.SNOW_FALL_M_S + np.abs(parts["updraught_m_s"]).max()
    fall_m_s = _FASTEST_DROP_M_S if kind == "RAIN" else flake_m_s
    whole = Boxes(low.min(axis=0, keepdims=True), high.max(axis=0, keepdims=True))
    corners = np.vstack([whole.low, whole.high])
    uniforms = {
        **layer.uniforms,
        "layerBounds": tuple((corners[:, :2] - layer.uniforms["layerAnchor"]).ravel().tolist()),
        "layerHeights_m": tuple(corners[:, 2].tolist()),
        "fastest": math.hypot(wind_m_s.max(), fall_m_s) / metres_per_unit,
        "smallestLattice": 2.0 ** round(math.log2(_SMALLEST_LATTICE_M / metres_per_unit)),
    }
    drops = replace(
        layer,
        shader="weather/drops",
        stage=graph.PARTICLES,
        vertices=_triangles(_DROPS_IN_SHELLS),
        defines={**layer.defines, kind: 1, "SNOW_FALL_M_S": precipitation.SNOW_FALL_M_S},
        uniforms=uniforms,
        instances=lambda view: replace(whole(view), share=_SHARE_OF_DROPS[view.quality]),
    )
    veils = replace(
        drops,
        vertices=_triangles(_VEILS_IN_SHELLS[kind]),
        defines={**drops.defines, "VEILS": 1, "VEILS_FROM_M_S": _VEILS_FROM_M_S},
        two_sided=True,
        qualities=(Quality.MEDIUM, Quality.HIGH),
    )
    if kind == "SNOW":
        return [veils, drops] if parts["wind_speed_m_s"].max() > _VEILS_FROM_M_S else [drops]
    splashes = replace(drops, shader="weather/splashes", vertices=_triangles((_SPLASHES,)))
    return [veils, splashes, drops]


@functools.cache
def _triangles(in_shells: tuple[int, ...]) -> Buffer:
    """Returns a triangle for each drop, shuffled so that a lower quality can draw the first few."""
    shells = np.repeat(np.arange(len(in_shells)), in_shells)
    vertices = np.empty((len(shells), 3, 4), np.float32)
    vertices[..., :3] = np.random.default_rng(2).random((len(shells), 1, 3))
    vertices[..., 3] = 3 * shells[:, None] + np.arange(3)
    return Buffer(np.random.default_rng(3).permutation(vertices).reshape(-1, 4))
