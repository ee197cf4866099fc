"""Draws the ground that fires have burnt."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis

from ...core.context import BuildContext
from ...core.parts import Parts
from ...render import graph
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, atlas, box_vertices, half_floats
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from .burning_areas import BurningArea
from .fronts import Front, flame_lengths

_GROUND_SAMPLES = 9  # along each side of an area, to find its range of heights
_LEAST_ROOM_M = 30  # An area's box reaches at least this far above and below those samples.
_SCORCH_FLAMES = 0.9  # Flames scorch the ground this many of their lengths around.
_LEAST_SCORCH_PIXELS = 24
_MOST_SCORCHES = (300, 1000, 3000)  # by quality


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


def scorch_passes(parts: Parts, front: Front, table: FeatureTable) -> list[Pass]:
    """Returns the pass that chars the ground under points and lines. `table` is the front's."""
    is_open = parts.has_type(Qgis.GeometryType.Point) | parts.has_type(Qgis.GeometryType.Line)
    scorching = np.flatnonzero(is_open[front.owners])
    if not len(scorching):
        return []
    ends = front.ends[scorching]
    margins = 2 * _SCORCH_FLAMES * flame_lengths(parts, front.owners[scorching])[:, None]
    low, high = ends.min(axis=1) - margins, ends.max(axis=1) + margins
    return [
        Pass(
            "fire/scorch",
            graph.GROUND_COVER,
            box_vertices(),
            {"featureTable": table.texture, **noise_textures()},
            {**table.defines, "SCORCH_FLAMES": _SCORCH_FLAMES},
            on_map=False,
            instances=Boxes(low, high, scorching, _LEAST_SCORCH_PIXELS, _MOST_SCORCHES),
        )
    ]
