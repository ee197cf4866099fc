"""Builds weather from a raster of radar reflectivity or rain rate."""

from __future__ import annotations

from functools import partial

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsRectangle

from ...arrays import Array, blurred
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint, Footprints
from ...core.parts import Parts
from ...geo.polygons import distance_to
from ...geo.rasters import SceneGrid, cells_under, texels_for, with_values
from ...physics.precipitation import RAIN_EXTINCTION_POWER
from ..shared.raster_choices import settings_of_parts
from .areas import WeatherArea, box_footprints, make_area
from .rain_bands import rain_band, rates_mm_h

CLOUD_EDGE_M = 4000.0
_MOST_CELLS = 2048
_HEAVIEST_MM_H = 500.0
# These are rates in mm/h, and the share of its full height that the cloud has over each.
_GROWTH = ((0.0, 0.03, 0.3, 3.0, 30.0), (0.0, 0.42, 0.56, 0.72, 1.0))


def echo_area(
    parts: Parts, context: BuildContext, box: QgsRectangle
) -> tuple[Footprints, list[WeatherArea]]:
    """Returns the area of the raster within a box. Its part gets the heaviest rate there."""
    raster, unit = rain_band(settings_of_parts(parts), context.problems)
    to_raster = QgsCoordinateTransform(context.crs, raster.crs, context.transform_context)
    grid = cells_under(raster, to_raster, box, _MOST_CELLS)
    with np.errstate(invalid="ignore"):
        rates = np.clip(np.nan_to_num(rates_mm_h(grid.heights_m, unit)), 0, _HEAVIEST_MM_H)
    footprints = box_footprints(parts, context, box, texels_for(grid, 256, _MOST_CELLS))
    if not footprints.each or not rates.any():
        return footprints, []
    footprint, peak = footprints.each[0], float(rates.max())
    resample = partial(
        SceneGrid(footprint.bounds, footprint.shape).resample,
        with_values(grid, rates),
        to_raster,
        context.check_canceled,
    )
    key = ("echoes", footprint.key, raster.key, unit, context.key)
    area = cached(key, lambda: _area(footprint, np.nan_to_num(resample()), peak, context))
    # The two rates only say how much of what falls is snow.
    rain, snow = parts["rain_mm_h"], parts["snow_mm_h"]
    frozen = snow / np.maximum(rain + snow, 1e-9)
    footprints.parts = footprints.parts.with_values(
        rain_mm_h=peak * (1 - frozen), snow_mm_h=peak * frozen
    )
    return footprints, [area]


def _area(footprint: Footprint, rates: Array, peak: float, context: BuildContext) -> WeatherArea:
    """Returns an area whose share at each texel follows the rate there, relative to the peak."""
    share = (rates / peak) ** RAIN_EXTINCTION_POWER
    growth = np.interp(rates, *_GROWTH)
    growth = np.maximum(
        0.8 * growth, blurred(growth, max(round(CLOUD_EDGE_M / 2 / footprint.texel_m), 2))
    )
    ground_m = footprint.ground_m(context)
    # Outside the cloud, the negative distance tells a ray how far it may skip.
    inside_m = np.where(
        growth > 0.01, CLOUD_EDGE_M * growth, (1 - distance_to(growth > 0.01)) * footprint.texel_m
    )
    area = make_area(footprint, ground_m, inside_m, share, share**4 + 1e-30)
    return area._replace(widest_m=10 * CLOUD_EDGE_M)
