"""Turns points into beacons."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...core.pointer_lines import PointerLines
from ...geo.frames import mean_scale
from ...geo.polylines import Polylines
from ...messages import tr
from ...render import graph
from ...render.packing import FeatureTable, anchored, for_each_feature, grid_triangles
from ...render.passes import Pass
from ..shared.lines import crowding, ground_slack_m
from ..shared.magnitudes import number_text, ramp_colors

_QUAD = np.insert(2 * grid_triangles(1, 1) - 1, 2, 0, axis=1)
_RADIUS_PX = 34.0  # This is the automatic radius.
_LEAST_RADIUS_PX = 12.0  # The layer's largest radius in metres never looks smaller.
_FEW_BEACONS = 12  # So few never crowd a view.
_UNLIMITED_ROOM = 1e20
_HEIGHT_RADII = {"column": 3.6, "cone": 2.4}  # These are the automatic heights.
_GOLDEN_RATIO = 0.618_033_988_75  # Its multiples spread evenly.


def beacon_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns a pass for all the ripples, and one for each style that stands in them."""
    parts, to_metres = context.placed(parts, parts.centres())
    if not len(parts):
        return []
    points = parts.geometries.centres()
    points[parts["altitude"] == "ground", 2] = np.nan
    on_ground = np.nan_to_num(points[:, 2]) == 0
    points[:, 2] = context.base_heights_m(points)
    shares, ramp = _shares(parts, context), parts["ramp"][0]
    table = FeatureTable(
        **anchored(points),
        **_size_columns(parts, shares, mean_scale(to_metres)),
        color=ramp_colors(ramp, shares) if ramp else parts["color"],
        rate=1 / parts["period_s"],
        phase=parts.ids * _GOLDEN_RATIO % 1,
        slack_m=np.where(on_ground, ground_slack_m(points[:, :2], context), -1),
        # It turns a circle on the map into a true one.
        unskew=to_metres.transpose(0, 2, 1) / mean_scale(to_metres)[:, None, None],
    )
    _add_pointer_lines(parts, points, context)

    defines = {**table.defines, "FEATURES_UNSHARED": 1}
    in_metres = {"IN_METRES": 1} if np.isfinite(parts["radius_m"]).any() else {}
    ripples = Pass(
        "beacon/ripples",
        graph.ANIMATED_MARKS,
        for_each_feature(_QUAD, np.arange(len(parts))),
        {"featureTable": table.texture},
        {**defines, **in_metres},
        {"hiddenOpacity": float(parts["hidden_pct"][0] / 100)},
        two_sided=True,
    )
    bodies = [
        replace(
            ripples,
            shader="beacon/body",
            stage=graph.PARTICLES,
            vertices=for_each_feature(_QUAD, np.flatnonzero(parts["style"] == style)),
            defines={**defines, style.upper(): 1},
            on_map=False,
        )
        for style in sorted(set(parts["style"]) - {"ripple"})
    ]
    return [ripples, *bodies]


def _shares(parts: Parts, context: BuildContext) -> Array:
    """Returns each value's share of the one that has the full size."""
    values = parts["magnitude"]
    if np.isnan(values).all():
        return np.ones(len(parts))
    context.report(
        tr("It has no magnitude, so it has the least size."), parts.ids[np.isnan(values)]
    )
    full = np.nan_to_num(parts["full_magnitude"], nan=np.nanmax(values) or 1)
    return np.asarray(np.minimum(np.nan_to_num(values) / full, 1))


def _size_columns(parts: Parts, shares: Array, metres_per_unit: Array) -> dict[str, Array]:
    """Returns the columns from which beacon/size.glsl works out a size for the distance."""
    radii_m, heights_m = np.nan_to_num(parts["radius_m"]), parts["height_m"]
    in_metres, is_automatic = radii_m > 0, np.isnan(parts["radius_px"])
    full_px = np.where(in_metres, _LEAST_RADIUS_PX, _RADIUS_PX)
    full_px = np.where(is_automatic, full_px, parts["radius_px"])
    # Far away, sizes in metres grow together, so that they can still be compared.
    of_largest = np.where(in_metres, radii_m / (radii_m.max() or 1), 1)
    room = np.full(len(parts), _UNLIMITED_ROOM)
    if len(parts) > _FEW_BEACONS:
        density = crowding(parts.centres(), np.ones(len(parts)))
        is_crowded = is_automatic & (density > 0)
        room[is_crowded] = density[is_crowded] ** -0.5
    tallness = np.where(parts["style"] == "cone", _HEIGHT_RADII["cone"], _HEIGHT_RADII["column"])
    tallest_m = np.nan_to_num(heights_m).max() or 1
    return {
        "radius": radii_m / metres_per_unit,
        "radius_px": full_px,
        "of_largest": of_largest,
        "radius_share": np.sqrt(shares),
        "room": room,
        "height_m": np.nan_to_num(heights_m) * shares,
        "height_radii": np.nan_to_num(heights_m / tallest_m, nan=1) * shares * tallness,
    }


def _add_pointer_lines(parts: Parts, points: Array, context: BuildContext) -> None:
    """Lets the pointer find each beacon along its height, and within its radius."""
    ends = np.repeat(points, 2, axis=0)
    ends[1::2, 2] += np.nan_to_num(parts["height_m"])
    rows = np.arange(len(ends))
    lines = Polylines(ends, rows % 2 == 0, rows // 2, np.zeros(len(ends)))

    def describe(index: int) -> str:
        return "" if np.isnan(parts["magnitude"][index]) else number_text(parts["magnitude"][index])

    radii_m = np.nan_to_num(parts["radius_m"]) / 2
    context.pointer_lines.append(PointerLines(lines, parts.ids, describe, radii_m))
