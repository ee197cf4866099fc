"""Limits a terrain's detail where its DEM has large voids.

QGIS splits a tile that is wholly void again and again, down to its finest level. With a sea or a
clipped corner in view, a scene would then never finish loading.
"""

from __future__ import annotations

import math

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsRasterLayer

from ..cache import cached
from ..geo.frames import metres_per_unit
from ..geo.raster_terrain import RasterTerrain
from ..geo.terrain import is_world_wide
from ..messages import EffectError

_TILE_PIXELS = 512
_MOST_VOID_TILES = 500
_BLOCKS, _SAMPLES = 32, 2  # The DEM is judged in so many blocks a side, each of so many samples.


def least_ground_error(dem: QgsRasterLayer, crs: QgsCoordinateReferenceSystem) -> float:
    """Returns the finest ground error, in the scene's units, that the DEM's voids allow."""
    if dem.providerType() != "gdal" or is_world_wide(dem):
        return 0.0
    terrain = RasterTerrain(dem)
    share = cached(("void share", terrain.key), lambda: _void_share(terrain))
    units = metres_per_unit(dem.crs()) / metres_per_unit(crs) if dem.crs().isValid() else 1.0
    return math.sqrt(share * terrain.extent().area() / _MOST_VOID_TILES) * units / _TILE_PIXELS


def _void_share(terrain: RasterTerrain) -> float:
    """Returns the share of the DEM's blocks that are wholly void."""
    side = _BLOCKS * _SAMPLES
    try:
        values = terrain.raster.read(terrain.band, terrain.extent(), (side, side))
    except EffectError:  # Each effect on the terrain reports the cause.
        return 0.0
    return float(np.isnan(values).reshape(_BLOCKS, _SAMPLES, _BLOCKS, _SAMPLES).all((1, 3)).mean())
