"""Wind on a grid in the scene's CRS, from rasters or stations.

A field's channels are the wind along the map's x and y in m/s, and whether it is known, twice.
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
from ..shared.raster_choices import built_settings
from ..shared.stations import current_reports, placed_stations, station_weights
from .bands import wind_bands

FieldOver = Callable[[QgsRectangle], Array]

_MOST_TEXELS = 1024
_KNOTS = 33  # on a side; the turn from true north to the map's is interpolated between them


def raster_field(parts: Parts, context: BuildContext) -> tuple[FieldOver, QgsRectangle]:
    if "second_raster" in parts.linked and parts.linked["second_raster"].hidden:
        return lambda bounds: np.zeros(0), QgsRectangle()
    first, second, holds_components, along_grid = wind_bands(
        built_settings(parts), context.problems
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
        sheet = SceneGrid.over(bounds, texels_for(grids[0], 256, _MOST_TEXELS))
        one = sheet.lay(grids[0], to_first, context.check_canceled)
        if holds_components:
            wind = np.stack([one, sheet.lay(grids[1], to_second, context.check_canceled)], axis=-1)
        else:
            # As vectors, or half way from 350° to 10° would be south.
            heading = np.stack(
                [
                    sheet.lay(with_values(grids[1], part), to_second, context.check_canceled)
                    for part in np.moveaxis(downwind(grids[1].heights_m), -1, 0)
                ],
                axis=-1,
            )
            heading /= np.linalg.norm(heading, axis=-1, keepdims=True) + 1e-6
            wind = heading * one[..., None]
        return _along_the_map(wind, sheet, context, first.raster if along_grid else None)

    return field_over, parts.bounds()


def station_field(parts: Parts, context: BuildContext) -> tuple[FieldOver, QgsRectangle]:
    """A station with a blank reading is left out, so that its neighbours fill the gap."""
    parts = current_reports(parts, context)
    reads = ~(parts.blanks("wind_speed_m_s") | parts.blanks("wind_from_deg"))
    parts = placed_stations(parts.where(reads), context)
    if not len(parts):
        return lambda bounds: np.zeros(0), QgsRectangle()
    positions, radii_m = parts["position"], parts["radius_m"]
    reaches = np.linalg.norm(np.linalg.inv(parts["to_metres"]), axis=2) * radii_m[:, None]
    lows, highs = positions - reaches, positions + reaches
    winds = wind_vectors(parts)

    def field_over(bounds: QgsRectangle) -> Array:
        wanted = 24 * max(bounds.width(), bounds.height()) / reaches.min()
        sheet = SceneGrid.over(bounds, np.clip(wanted, 256, 2 * _MOST_TEXELS))
        x, y = sheet.axes()
        sums = np.zeros((*sheet.shape, 3))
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
            return _along_the_map(sums[..., :2] / sums[..., 2:], sheet, context)

    return field_over, QgsRectangle(*lows.min(axis=0), *highs.max(axis=0))


def _grid_axes(raster: Raster, points: Array, context: BuildContext) -> Array:
    """Matrices (n, 2, 2) that turn vectors from a raster's axes to east and north."""
    crs = raster.crs if raster.crs.isValid() else context.crs
    on_raster = transform_points(
        QgsCoordinateTransform(context.crs, crs, context.transform_context), points
    )
    cos, sin = np.cos(np.radians(raster.turn_deg)), np.sin(np.radians(raster.turn_deg))
    axes = LocalFrames(crs, context.transform_context).jacobians(on_raster) @ [
        [cos, -sin],
        [sin, cos],
    ]
    return np.asarray(axes / np.linalg.norm(axes, axis=1, keepdims=True))


def _along_the_map(
    east_north: Array, sheet: SceneGrid, context: BuildContext, along: Raster | None = None
) -> Array:
    """With `along`, the wind is given along that raster's axes, and not east and north."""
    knots = texel_centres(sheet.bounds, sheet.shape, _KNOTS).reshape(-1, 2)
    to_map = np.linalg.inv(context.frames.jacobians(knots))
    if along is not None:
        to_map = to_map @ _grid_axes(along, knots, context)
    to_map /= np.linalg.norm(to_map, axis=(1, 2), keepdims=True)
    down, across = (interpolation_matrix(_KNOTS, count) for count in sheet.shape)
    turns = np.nan_to_num(to_map).reshape(_KNOTS, _KNOTS, 4).transpose(2, 0, 1)
    a, b, c, d = down @ turns @ across.T
    east, north = np.moveaxis(east_north, -1, 0)
    turned = np.stack([a * east + b * north, c * east + d * north], axis=-1)
    turned *= (np.hypot(east, north) / (np.linalg.norm(turned, axis=-1) + 1e-12))[..., None]
    known = np.isfinite(turned).all(axis=-1, keepdims=True)
    return np.concatenate([np.where(known, turned, 0), known, known], axis=-1)
