"""Turns lines and polygons' rings into walls."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...core.pointer_lines import PointerLines
from ...geo.polylines import Polylines
from ...messages import tr
from ...render import graph
from ...render.packing import FeatureTable
from ...render.passes import Pass
from ..shared.lines import draped, ground_slack_m, has_own_heights, measured_lines
from ..shared.magnitudes import number_text
from ..shared.ribbons import RIBBON_VERTICES, Ribbons

_HEIGHT_PER_SIZE = 0.09  # An automatic height is this share of the features' size.
# By style, these are an automatic spacing in heights, and the time in which it passes.
_PATTERNS = {"bands": (1 / 3, 1.4), "fade": (8.0, 3.0), "stripes": (1.0, 1.2)}


def wall_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's walls and the lines at their feet."""
    lines, scales = measured_lines(parts, context)
    if not len(lines):
        return []
    on_ground = (parts["altitude"] == "ground") | ~has_own_heights(lines, len(parts))
    lines = draped(lines.clustered(), on_ground, context)
    heights_m = np.nan_to_num(parts["height_m"], nan=_automatic_height_m(parts, scales))
    style = parts["style"][0]
    spacing_heights, period_s = _PATTERNS[style]
    spacings_m = np.where(
        np.isnan(parts["spacing_m"]), spacing_heights * heights_m, parts["spacing_m"]
    )
    rates = np.nan_to_num(parts["speed_m_s"] / spacings_m, nan=1 / period_s)
    table = FeatureTable(
        color=parts["color"],
        height_m=heights_m,
        spacing_m=spacings_m,
        rate=rates,
        width_px=parts["width_px"],
    )
    ribbons = Ribbons(
        lines if style == "bands" else _seamless(lines, spacings_m),
        ground_slack_m(lines.points[:, :2], context) * on_ground[lines.owners],
        float(np.median(scales)),
        float(heights_m.max()),
    )

    def describe(index: int) -> str:
        return tr("{height} m high").format(height=number_text(round(heights_m[index], 1)))

    middles = lines.points + np.outer(heights_m[lines.owners] / 2, (0, 0, 1))
    context.pointer_lines.append(
        PointerLines(replace(lines, points=middles), parts.ids, describe, heights_m / 2)
    )
    foot = Pass(
        "wall/foot",
        graph.STATIC_MARKS,
        RIBBON_VERTICES,
        {"featureTable": table.texture, **ribbons.textures},
        table.defines,
        ribbons.uniforms,
        two_sided=True,
        instances=ribbons,
    )
    defines = {**table.defines, style.upper(): 1}
    wall = replace(foot, shader="wall/wall", stage=graph.PARTICLES, defines=defines, on_map=False)
    return [foot, wall]


def _automatic_height_m(parts: Parts, scales: Array) -> float:
    """Returns one height for the layer, from sizes between a typical feature's and the whole's."""
    boxes = parts.geometries.boxes()
    typical = np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))
    whole = (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).max()
    size_m = typical**0.75 * whole**0.25 * np.median(scales)
    return float(f"{max(_HEIGHT_PER_SIZE * size_m, 1):.2g}")


def _seamless(lines: Polylines, spacings_m: Array) -> Polylines:
    """Stretches `along` on each closed ring, so that a whole number of stripes goes round it."""
    lengths_m, spacings_m = lines.along[lines.is_last], spacings_m[lines.owners[lines.is_last]]
    is_closed = (lines.points[lines.is_first] == lines.points[lines.is_last]).all(axis=1)
    fitted_m = np.maximum(np.round(lengths_m / spacings_m), 1) * spacings_m
    stretch = np.where(is_closed, fitted_m / lengths_m, 1)
    return replace(lines, along=lines.along * stretch[lines.paths])
