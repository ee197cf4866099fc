"""Draws the ground that fires have burnt."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...core.context import BuildContext
from ...core.parts import Parts
from ...render import graph
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, atlas, box_vertices, half_floats
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from .burning_areas import BurningArea

_GROUND_SAMPLES = 9  # along each side of an area, to find its range of heights
_LEAST_ROOM_M = 30  # An area's box reaches at least this far above and below those samples.


def burnt_ground_passes(
    parts: Parts, areas: Sequence[BurningArea], context: BuildContext
) -> list[Pass]:
    """Returns the pass that chars the ground. Each area must have a raster of burnt ground."""
    if not areas:
        return []
    boxes = [area.bounds for area in areas if area.bounds is not None]
    bounds = np.array([(b.xMinimum(), b.yMinimum(), b.xMaximum(), b.yMaximum()) for b in boxes])
    fires = parts.where(np.array([area.part for area in areas]))
    tiles, places = atlas(
        [half_floats(*np.moveaxis(b.burnt, -1, 0)) for b in areas if b.burnt is not None]
    )
    grid = np.linspace(0, 1, _GROUND_SAMPLES)
    samples = np.stack(np.meshgrid(grid, grid), -1).reshape(-1, 2) * (
        bounds[:, None, 2:] - bounds[:, None, :2]
    )
    ground_m = np.nan_to_num(
        context.ground_m(bounds[:, None, :2] + samples), nan=context.terrain.offset_m
    )
    room_m = _LEAST_ROOM_M + np.ptp(ground_m, axis=1) + np.abs(fires["height_m"])
    tops_m = np.array([np.fmax.reduce(b.front[..., 2], axis=None, initial=-np.inf) for b in areas])
    heights_m = np.stack(
        [ground_m.min(axis=1) - room_m, np.maximum(ground_m.max(axis=1), tops_m) + room_m], 1
    )
    anchors = bounds[:, :2].astype(np.float32)
    table = FeatureTable(
        anchor=anchors,
        bounds=np.hstack([bounds[:, :2] - anchors, bounds[:, 2:] - bounds[:, :2]]),
        to_metres=fires["to_metres"].transpose(0, 2, 1),
        tile=places,
        heights_m=heights_m,
        flame_m=fires["flame_m"],
        unburnt=fires["unburnt_pct"] / 100,
    )
    textures = {"featureTable": table.texture, "atlas": tiles, **noise_textures()}
    low, high = (np.column_stack([bounds[:, 2 * i : 2 * i + 2], heights_m[:, i]]) for i in range(2))
    return [
        Pass(
            "fire/burnt",
            graph.GROUND_COVER,
            box_vertices(),
            textures,
            table.defines,
            instances=Boxes(low, high),
        )
    ]
