"""Builds a field of wind on a grid in the scene's CRS, from rasters or from stations.

A field has four channels: the wind along the map's x and y in m/s, and twice a flag that says
whether the wind is known.
"""

from __future__ import annotations

from typing import Callable

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...environment.wind import wind_vectors
from ...geo.frames import LocalFrames, transform_points
from ...geo.polygons import texel_centres
from ...geo.rasters import SceneGrid, cells_under, texels_for, with_values
from ...geo.sampling import interpolation_matrix
from ...physics.wind import downwind
from ...sources.rasters import Raster
from ..shared.raster_choices import settings_of_parts
from ..shared.stations import current_reports, placed_stations, station_weights
from .bands import wind_bands

FieldMaker = Callable[[QgsRectangle], Array]

_MOST_TEXELS = 1024
# The angle from true north to the map's is computed at this many points a side, and interpolated.
_KNOTS = 33


def raster_field(parts: Parts, context: BuildContext) -> tuple[FieldMaker, QgsRectangle]:
    """Returns a function that makes a raster's field over any bounds, and the raster's bounds."""
    if "second_raster" in parts.linked and parts.linked["second_raster"].hidden:
        return lambda bounds: np.zeros(0), QgsRectangle()
    first, second, holds_components, along_grid = wind_bands(
        settings_of_parts(parts), context.problems
    )
    to_first, to_second = (
        QgsCoordinateTransform(context.crs, band.crs, context.transform_context)
        for band in (first, second)
    )

    def field_over(bounds: QgsRectangle) -> Array:
        grids = [
            cells_under(band, to_band, bounds, _MOST_TEXELS)
            for band, to_band in ((first, to_first), (second, to_second))
        ]
        scene_grid = SceneGrid.over(bounds, texels_for(grids[0], 256, _MOST_TEXELS))
        first_values = scene_grid.resample(grids[0], to_first, context.check_canceled)
        if holds_components:
            wind = np.stack(
                [first_values, scene_grid.resample(grids[1], to_second, context.check_canceled)],
                axis=-1,
            )
        else:
            # Directions are resampled as vectors, or the mean of 350° and 10° would be south.
            heading = np.stack(
                [
                    scene_grid.resample(
                        with_values(grids[1], part), to_second, context.check_canceled
                    )
                    for part in np.moveaxis(downwind(grids[1].heights_m), -1, 0)
                ],
                axis=-1,
            )
            heading /= np.linalg.norm(heading, axis=-1, keepdims=True) + 1e-6
            wind = heading * first_values[..., None]
        return _in_map_axes(wind, scene_grid, context, first.raster if along_grid else None)

    return field_over, parts.bounds()


def station_field(parts: Parts, context: BuildContext) -> tuple[FieldMaker, QgsRectangle]:
    """Returns a function that makes the stations' field over any bounds, and the whole extent.

    A station with a blank reading is left out, so that its neighbours fill the gap.
    """
    parts = current_reports(parts, context)
    has_reading = ~(parts.blanks("wind_speed_m_s") | parts.blanks("wind_from_deg"))
    parts = placed_stations(parts.where(has_reading), context)
    if not len(parts):
        return lambda bounds: np.zeros(0), QgsRectangle()
    positions, radii_m = parts["position"], parts["radius_m"]
    reaches = np.linalg.norm(np.linalg.inv(parts["to_metres"]), axis=2) * radii_m[:, None]
    lows, highs = positions - reaches, positions + reaches
    winds = wind_vectors(parts)

    def field_over(bounds: QgsRectangle) -> Array:
        wanted = 24 * max(bounds.width(), bounds.height()) / reaches.min()
        scene_grid = SceneGrid.over(bounds, np.clip(wanted, 256, 2 * _MOST_TEXELS))
        x, y = scene_grid.axes()
        sums = np.zeros((*scene_grid.shape, 3))
        for index in context.steps(len(parts)):
            columns, rows = (
                slice(*np.searchsorted(axis, (lows[index, i], highs[index, i])))
                for i, axis in enumerate((x, y))
            )
            weights, _ = station_weights(
                x[columns], y[rows], positions[index], radii_m[index], parts["to_metres"][index]
            )
            sums[rows, columns] += weights[..., None] * (*winds[index], 1)
        with np.errstate(invalid="ignore"):
            return _in_map_axes(sums[..., :2] / sums[..., 2:], scene_grid, context)

    return field_over, QgsRectangle(*lows.min(axis=0), *highs.max(axis=0))


def _grid_axes(raster: Raster, points: Array, context: BuildContext) -> Array:
    """Returns matrices (n, 2, 2) that turn vectors from a raster's axes to east and north."""
    crs = raster.crs if raster.crs.isValid() else context.crs
    on_raster = transform_points(
        QgsCoordinateTransform(context.crs, crs, context.transform_context), points
    )
    cos, sin = np.cos(np.radians(raster.turn_deg)), np.sin(np.radians(raster.turn_deg))
    rotation = [[cos, -sin], [sin, cos]]
    axes = LocalFrames(crs, context.transform_context).jacobians(on_raster) @ rotation
    return np.asarray(axes / np.linalg.norm(axes, axis=1, keepdims=True))


def _in_map_axes(
    vectors: Array, scene_grid: SceneGrid, context: BuildContext, along: Raster | None = None
) -> Array:
    """Returns the field for vectors that point east and north, turned to the map's axes.

    With `along`, the vectors are given along that raster's axes instead.
    """
    knots = texel_centres(scene_grid.bounds, scene_grid.shape, _KNOTS).reshape(-1, 2)
    to_map = np.linalg.inv(context.frames.jacobians(knots))
    if along is not None:
        to_map = to_map @ _grid_axes(along, knots, context)
    to_map /= np.linalg.norm(to_map, axis=(1, 2), keepdims=True)
    down, across = (interpolation_matrix(_KNOTS, count) for count in scene_grid.shape)
    turns = np.nan_to_num(to_map).reshape(_KNOTS, _KNOTS, 4).transpose(2, 0, 1)
    a, b, c, d = down @ turns @ across.T
    east, north = np.moveaxis(vectors, -1, 0)
    turned = np.stack([a * east + b * north, c * east + d * north], axis=-1)
    turned *= (np.hypot(east, north) / (np.linalg.norm(turned, axis=-1) + 1e-12))[..., None]
    known = np.isfinite(turned).all(axis=-1, keepdims=True)
    return np.concatenate([np.where(known, turned, 0), known, known], axis=-1)
