"""Wind on a grid in the scene's CRS, from rasters or stations.

A field's channels are the wind along the map's x and y in m/s, and whether it is known, twice.
"""

from __future__ import annotations

from typing import Callable

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ...arrays import Array
from ...geo.polygons import texel_centres
from ...geo.rasters import Sheet, cells_under, texels_for, with_values
from ...geo.sampling import spreading
from ...messages import EffectError, tr
from ...physics.units import UNITS
from ...physics.wind import downwind
from ..effect import Parts, Surroundings
from ..stations import placed_stations, station_weights
from ..wind import wind_vectors
from . import SPEED_UNITS

FieldOver = Callable[[QgsRectangle], Array]

_MOST_TEXELS = 1024
_KNOTS = 33  # on a side; the turn from true north to the map's is interpolated between them


def raster_field(parts: Parts, around: Surroundings) -> tuple[FieldOver, QgsRectangle]:
    source, number = parts.linked["source"], round(parts["raster_band"][0])
    other = parts.linked.get("second_raster", source)
    following = number + 1 if other is source else 1
    if other is source and source.band_count == 1:
        raise EffectError(
            tr("“{layer}” has one band, and wind takes two. Choose a second raster.").format(
                layer=source.name
            )
        )
    first = source.band(number)
    second = other.band(round(np.nan_to_num(parts["second_band"][0], nan=following)))
    to_m_s = UNITS["m/s"][SPEED_UNITS[parts["raster_unit"][0]]]
    to_first, to_second = (
        QgsCoordinateTransform(around.crs, band.crs, around.context) for band in (first, second)
    )

    def field_over(bounds: QgsRectangle) -> Array:
        grids = [
            cells_under(band, to_band, bounds, _MOST_TEXELS)
            for band, to_band in ((first, to_first), (second, to_second))
        ]
        sheet = Sheet.over(bounds, texels_for(grids[0], 256, _MOST_TEXELS))
        one = to_m_s(sheet.lay(grids[0], to_first, around.check_canceled))
        if parts["raster_holds"][0] == "uv":
            north = to_m_s(sheet.lay(grids[1], to_second, around.check_canceled))
            return _along_the_map(np.stack([one, north], axis=-1), sheet, around)
        # As vectors, or half way from 350° to 10° would be south.
        heading = np.stack(
            [
                sheet.lay(with_values(grids[1], part), to_second, around.check_canceled)
                for part in np.moveaxis(downwind(grids[1].heights_m), -1, 0)
            ],
            axis=-1,
        )
        heading /= np.linalg.norm(heading, axis=-1, keepdims=True) + 1e-6
        return _along_the_map(heading * one[..., None], sheet, around)

    return field_over, parts.bounds()


def station_field(parts: Parts, around: Surroundings) -> tuple[FieldOver, QgsRectangle]:
    """A station with a blank reading is left out, so that its neighbours fill the gap."""
    reads = ~(parts.blanks("wind_speed_m_s") | parts.blanks("wind_from_deg"))
    parts = placed_stations(parts.where(reads), around)
    if not len(parts):
        return lambda bounds: np.zeros(0), QgsRectangle()
    positions, radii_m = parts["position"], parts["radius_m"]
    reaches = np.linalg.norm(np.linalg.inv(parts["to_metres"]), axis=2) * radii_m[:, None]
    lows, highs = positions - reaches, positions + reaches
    winds = wind_vectors(parts)

    def field_over(bounds: QgsRectangle) -> Array:
        wanted = 24 * max(bounds.width(), bounds.height()) / reaches.min()
        sheet = Sheet.over(bounds, np.clip(wanted, 256, 2 * _MOST_TEXELS))
        x, y = sheet.axes()
        sums = np.zeros((*sheet.shape, 3))
        for index in around.steps(len(parts)):
            columns, rows = (
                slice(*np.searchsorted(axis, (lows[index, i], highs[index, i])))
                for i, axis in enumerate((x, y))
            )
            weights, _ = station_weights(
                x[columns], y[rows], positions[index], radii_m[index], parts["to_metres"][index]
            )
            sums[rows, columns] += weights[..., None] * (*winds[index], 1)
        with np.errstate(invalid="ignore"):
            return _along_the_map(sums[..., :2] / sums[..., 2:], sheet, around)

    return field_over, QgsRectangle(*lows.min(axis=0), *highs.max(axis=0))


def _along_the_map(east_north: Array, sheet: Sheet, around: Surroundings) -> Array:
    knots = texel_centres(sheet.bounds, sheet.shape, _KNOTS).reshape(-1, 2)
    to_map = np.linalg.inv(around.frames.jacobians(knots))
    to_map /= np.linalg.norm(to_map, axis=(1, 2), keepdims=True)
    down, across = (spreading(_KNOTS, count) for count in sheet.shape)
    turns = np.nan_to_num(to_map).reshape(_KNOTS, _KNOTS, 4).transpose(2, 0, 1)
    a, b, c, d = down @ turns @ across.T
    east, north = np.moveaxis(east_north, -1, 0)
    along = np.stack([a * east + b * north, c * east + d * north], axis=-1)
    along *= (np.hypot(east, north) / (np.linalg.norm(along, axis=-1) + 1e-12))[..., None]
    known = np.isfinite(along).all(axis=-1, keepdims=True)
    return np.concatenate([np.where(known, along, 0), known, known], axis=-1)
