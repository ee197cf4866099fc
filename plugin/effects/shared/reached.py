"""Counts and colours what a flood or a fire has reached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.impact import Asset, Impact, Patch
from ...core.parts import Parts
from ...geo.frames import mean_scale
from ...render import graph
from ...render.packing import FeatureTable, box_vertices, table_texture
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from ...sources.series import Readings
from .assets import Assets

_TALLEST_M = 150.0  # A building takes the colour up to this height.
_MESH_ERROR_M = 12.0  # QGIS's mesh may lie this far from the true ground.
_ROAD_HALF_WIDTH_M, _BEYOND_WALLS_M, _POINT_RADIUS_M = 3.0, 0.6, 8.0


def patch_of(bounds: QgsRectangle, values: Array, limit: float, context: BuildContext) -> Patch:
    to_metres = context.frames.jacobians(np.array([tuple(bounds.center())]))[0]
    cell_m2 = abs(np.linalg.det(to_metres)) * bounds.area() / values.size
    return Patch(np.array(bounds.toRectF().getCoords()), values, limit, float(cell_m2))


def reached_passes(
    parts: Parts, patches: Sequence[Patch], context: BuildContext, readings: Sequence[Readings] = ()
) -> list[Pass]:
    """Gives the context its Impact, and returns the passes that colour what is reached."""
    layers: dict[str, Assets] = {
        name: parts.linked[name]
        for name in ("roads", "buildings", "assets")
        if name in parts.linked
    }
    reached = {name: assets.reached_by(patches) for name, assets in layers.items()}
    building_count, road_m, named = None, None, []
    if "buildings" in layers:
        building_count = len(np.unique(layers["buildings"].ids[reached["buildings"]]))
    if "roads" in layers:
        road_m = float(layers["roads"].lengths_m[reached["roads"]].sum())
    if "assets" in layers:
        named = _named(layers["assets"], reached["assets"])
    context.impact = Impact(patches, building_count, road_m, named, readings)
    color = parts["reached_color"][0]
    tints = [
        _tint_pass(assets, reached[name], color, context)
        for name, assets in layers.items()
        if reached[name].any()
    ]
    # A 2D map draws its stages strictly in order, and the colour must lie over the water.
    on_map = [replace(each, stage=graph.ANIMATED_MARKS, in_3d=False) for each in tints]
    return [*(replace(each, on_map=False) for each in tints), *on_map]


def _named(assets: Assets, reached: Array) -> list[Asset]:
    ids, firsts = np.unique(assets.ids, return_index=True)
    middles = (assets.boxes[firsts, :2] + assets.boxes[firsts, 2:]) / 2
    rows = zip(ids.tolist(), middles.tolist(), np.isin(ids, assets.ids[reached]).tolist())
    return [Asset(each, assets.names[each], (x, y), is_in) for each, (x, y), is_in in rows]


def _tint_pass(assets: Assets, reached: Array, color: Array, context: BuildContext) -> Pass:
    """Returns a pass that colours whatever stands on the reached items."""
    low, high = np.hsplit(assets.boxes[reached], 2)
    counts, is_area = assets.edge_counts[reached], assets.is_area[reached]
    middles = (low + high) / 2
    anchors = middles.astype(np.float32)
    edges = assets.edges[reached.repeat(assets.edge_counts)] - anchors.repeat(counts, 0)[:, None]
    metres_per_unit = mean_scale(context.frames.jacobians(middles))
    widths_m = np.where(assets.lengths_m[reached] > 0, _ROAD_HALF_WIDTH_M, _POINT_RADIUS_M)
    margins = np.where(is_area, _BEYOND_WALLS_M, widths_m) / metres_per_unit
    ground_m = np.nan_to_num(context.ground_m(middles), nan=context.terrain.offset_m)
    low_m = ground_m - _MESH_ERROR_M
    high_m = ground_m + np.where(is_area, _TALLEST_M, _MESH_ERROR_M)
    table = FeatureTable(
        anchor=anchors,
        bounds=np.hstack([low - anchors, high - low]),
        heights_m=np.column_stack([low_m, high_m]),
        edges=np.column_stack([counts.cumsum() - counts, counts]),
        margin=margins,
        is_area=is_area,
    )
    return Pass(
        "assets/tint",
        graph.STATIC_MARKS,
        box_vertices(),
        {"featureTable": table.texture, "edgeTable": table_texture(edges.reshape(-1, 4))},
        table.defines,
        {"reachedColor": tuple(color.tolist())},
        instances=Boxes(
            np.c_[low - margins[:, None], low_m], np.c_[high + margins[:, None], high_m]
        ),
    )
