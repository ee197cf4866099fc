"""Turns points into two passes. One finds the zones, and the other paints them."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from effects3d.extend import (
    WHOLE_SCREEN,
    Boxes,
    BuildContext,
    FeatureTable,
    Parts,
    Pass,
    box_vertices,
    graph,
)

SHADERS = Path(__file__).parent / "shaders"
# The boxes span these heights, so that they hold any terrain.
LOWEST_M, HIGHEST_M = -12_000.0, 12_000.0

# Each pixel keeps the greatest closeness that any point gives it, so zones merge.
CLOSENESS = graph.Stage(
    name="zone closeness",
    order=30,
    target=graph.RenderTarget(
        colors=(graph.Attachment("zoneClosenessTexture", graph.Format.R32F),),
        redraw=graph.Redraw.ON_CHANGE,
    ),
    blend=graph.MAXIMUM,
)


def zone_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes for all of a layer's points. It runs on a background thread."""
    # Each 2 x 2 matrix turns an offset in map units into metres east and north.
    parts, to_metres = context.placed(parts, parts.centres())
    if not len(parts):
        return []
    centres = parts.centres()
    half_sizes = parts["radius_m"][:, None] * np.linalg.norm(np.linalg.inv(to_metres), axis=2)
    # A float32 cannot hold a map position exactly, so each centre is an anchor and an offset.
    anchors = centres.astype(np.float32)
    offsets = centres - anchors
    table = FeatureTable(
        anchor=anchors,
        centre=offsets,
        bounds=np.hstack([offsets - half_sizes, 2 * half_sizes]),
        to_metres=to_metres,
        radius_m=parts["radius_m"],
    )
    closeness = Pass(
        shader=str(SHADERS / "closeness"),
        stage=CLOSENESS,
        vertices=box_vertices(),
        textures={"featureTable": table.texture},
        defines={**table.defines, "LOWEST_M": LOWEST_M, "HIGHEST_M": HIGHEST_M},
        instances=Boxes(
            low=np.insert(centres - half_sizes, 2, LOWEST_M, axis=1),
            high=np.insert(centres + half_sizes, 2, HIGHEST_M, axis=1),
        ),
    )
    paint = Pass(
        shader=str(SHADERS / "paint"),
        stage=graph.ANIMATED_MARKS,
        vertices=WHOLE_SCREEN,
        textures={},
        uniforms={
            "zoneColor": tuple(parts["color"][0].tolist()),
            "ripplesPerSecond": 1 / float(parts["period_s"][0]),
        },
    )
    return [closeness, paint]
