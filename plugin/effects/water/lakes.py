"""Builds lakes: level water inside a polygon."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from qgis.core import QgsGeometry, QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprint, innermost
from ...geo.polygons import covering_triangles, distance_to, triangles
from ...messages import tr
from ...render.packing import half_floats
from .body import DRY_M, SHORE_SLOPE, Body, BodyKind, surface_mesh

_FEW_TRIANGLES = 64
_COVER_SCALE = 1.2  # A target of reduced size needs texels beyond the shore.
_SPILL_PERCENTILE = 10  # A hollow spills at this percentile of its shore's heights.


def lake(
    footprint: Footprint, context: BuildContext, given_m: float, neighbours: Sequence[QgsGeometry]
) -> Body:
    """Returns a lake at the level given_m or, if that is NaN, at one that suits the terrain.

    The lake has no shore where it touches its neighbours.
    """
    inside_m, ground_m = footprint.inside_m(), footprint.ground_m(context)
    context.check_canceled()
    wet = innermost(inside_m) & np.isfinite(ground_m)
    level_m = given_m
    if math.isnan(level_m):
        shore = wet & (inside_m < footprint.texel_m)
        level_m = _automatic_level_m(footprint.polygon, ground_m[wet], ground_m[shore])
    depth_m = level_m - ground_m
    deep_m = depth_m[wet & (depth_m >= DRY_M)]
    has_bed = len(deep_m) > 0 and np.mean(np.abs(depth_m[wet]) < DRY_M) < 0.5
    problem = ""
    if math.isnan(level_m):
        problem = tr(
            "Not shown: the water has no level of its own, and the terrain has no height there."
        )
    elif wet.any() and depth_m[wet].max() < -DRY_M:
        problem = tr("Not shown: the water's level lies below the terrain.")
    outline = surface_mesh(triangles(footprint.polygon, context.check_canceled))
    if len(outline) > 3 * _FEW_TRIANGLES:  # A long shore makes slivers, which are slow to shade.
        cover = surface_mesh(covering_triangles(inside_m > inside_m.min(), footprint.bounds))
    else:
        cover = surface_mesh(_padded_box(footprint.polygon.boundingBox()))
    shore_m = footprint.inside_m(neighbours) if neighbours else inside_m
    if has_bed:
        shore_m = np.minimum(shore_m, _from_waterline_m(depth_m, footprint.texel_m))
    return Body(
        BodyKind.LAKE,
        half_floats(shore_m, np.where(np.isnan(depth_m), SHORE_SLOPE * shore_m, depth_m)),
        outline,
        cover,
        level_m,
        bank_m=-np.fmin.reduce(depth_m, axis=None, initial=0),
        depth_m=float(np.median(deep_m)) if has_bed else math.inf,
        problem=problem,
    )


def _from_waterline_m(depth_m: Array, texel_m: float) -> Array:
    """Returns the distance from the line where the bed rises out of the water, negative on land."""
    is_dry = depth_m < 0
    if not is_dry.any():
        return np.full(depth_m.shape, np.inf)
    texels = np.maximum(distance_to(is_dry) - 0.5, -1)
    # Next to the line, the bed's slope places it to a fraction of a texel.
    fall_m = np.hypot(*np.gradient(depth_m))
    near = np.clip(np.nan_to_num(depth_m / np.maximum(fall_m, 1e-6)), texels - 1, texels + 1)
    near_share = np.clip(2 - texels / 3, 0, 1)
    return np.asarray((near_share * near + (1 - near_share) * texels) * texel_m)


def _automatic_level_m(polygon: QgsGeometry, bed_m: Array, shore_m: Array) -> float:
    """Returns the polygon's Z, or else a flat lake's height or the height where a hollow spills."""
    terrain_m = math.nan
    if len(bed_m):
        spill_m = float(np.percentile(shore_m, _SPILL_PERCENTILE)) if len(shore_m) else -math.inf
        terrain_m = max(float(np.median(bed_m)), spill_m)
    if not polygon.constGet().is3D():
        return terrain_m
    z_m = float(np.median([vertex.z() for vertex in polygon.vertices()]))
    # Many files give every vertex a Z of 0 only because their format wants one.
    return terrain_m if math.isnan(z_m) or (z_m == 0 and terrain_m > 0) else z_m


def _padded_box(bounds: QgsRectangle) -> Array:
    """Returns two triangles that cover the bounds with room to spare."""
    west, south, east, north = bounds.scaled(_COVER_SCALE).toRectF().getCoords()
    corners = np.array([(west, south), (east, south), (east, north), (west, north)])
    return corners[[[0, 1, 2], [0, 2, 3]]]
