"""Builds the passes that repaint the buildings in a layer's areas."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...core.context import BuildContext
from ...core.parts import Parts
from ...render import graph
from ...render.packing import FeatureTable, atlas, box_vertices
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from ..model.passes import model_passes
from .districts import INDEX_BASE, districts
from .footprints import as_models

_TALLEST_M = 1000.0


def city_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes of any raised footprints, of the paint, and of the scan line."""
    parts, to_metres = context.placed(parts, parts.centres())
    if not len(parts):
        return []
    found = districts(parts, to_metres, context)
    tiles, places = atlas([each.texels for each in found])
    bounds = np.array([each.bounds.toRectF().getCoords() for each in found])
    levels_m = np.array([each.level_m for each in found])
    reliefs_m = np.array([(e.texels[..., 2].min(), e.texels[..., 2].max()) for e in found], float)
    heights_m = levels_m[:, None] + reliefs_m + (-_TALLEST_M / 10, _TALLEST_M)
    low, high = bounds[:, :2], bounds[:, 2:]
    anchors = ((low + high) / 2).astype(np.float32)
    table = FeatureTable(
        anchor=anchors,
        bounds=np.hstack([low - anchors, high - low]),
        to_metres=np.array([each.to_metres.T for each in found]),
        tile=places,
        level_m=levels_m,
        heights_m=heights_m,
    )
    looks = FeatureTable(
        "area",
        **{name: parts[name] for name in ("color", "top_color", "line_color", "window_color")},
        **{name: parts[name] for name in ("height_m", "storey_m", "scan_s")},
        outline=parts["outline_pct"] / 100,
        lit=parts["windows_pct"] / 100,
    )
    paint = Pass(
        "city/paint",
        graph.GROUND_COVER,
        box_vertices(),
        {"featureTable": table.texture, "areaTable": looks.texture, "atlas": tiles},
        {**table.defines, **looks.defines, "INDEX_BASE": INDEX_BASE},
        instances=Boxes(
            np.column_stack([low, heights_m[:, 0]]), np.column_stack([high, heights_m[:, 1]])
        ),
    )
    scan = replace(paint, shader="city/scan", stage=graph.ANIMATED_MARKS, on_map=False)
    raised = model_passes(as_models(parts), context) if parts["extrude"].any() else []
    return [*raised, paint, scan] if parts["scan_s"].any() else [*raised, paint]
