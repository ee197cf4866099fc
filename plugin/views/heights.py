"""Converts heights in metres to the z at which a 3D scene draws them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsProject

from ..arrays import Array
from ..core.context import BuildContext
from ..geo.frames import LocalFrames, mean_scale
from ..geo.terrain import RasterTerrain, Terrain, project_terrain, terrain_layer, terrain_scaling
from ..messages import EffectError, tr, warn_once

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings

_LEAST_EXAGGERATION = 1.01  # Less than this is only the scale error of a projection.


def height_to_scene(settings: Qgs3DMapSettings, terrain: Terrain) -> tuple[float, float]:
    """Returns the scene's units per metre of height, and its z at a height of 0.

    QGIS draws a DEM's first band times the view's scale, plus the view's offset. It takes no notice
    of the band's unit, or of the layer's elevation scale and offset.
    """
    if hasattr(settings, "terrainSettings"):
        drawn = settings.terrainSettings()
        scale, offset = drawn.verticalScale(), drawn.elevationOffset()
    else:
        scale, offset = settings.terrainVerticalScale(), settings.terrainElevationOffset()
    _warn_of_other_band(terrain)
    per_metre = (scale or 1.0) / terrain.unit_m
    return per_metre, offset - terrain.offset_m * per_metre


def upright_scale(settings: Qgs3DMapSettings, per_metre: float) -> float:
    """Returns the scene's units per metre of height for things that keep their shape.

    It is the ground's scale, `per_metre`, without any exaggeration.
    """
    middle = settings.extent().center()
    frames = LocalFrames(settings.crs(), settings.transformContext())
    true_scale = 1 / mean_scale(frames.jacobians(np.array([(middle.x(), middle.y())])))[0]
    return float(true_scale) if per_metre > _LEAST_EXAGGERATION * true_scale else per_metre


def _warn_of_other_band(terrain: Terrain) -> None:
    if isinstance(terrain, RasterTerrain) and terrain.band.number != 1:
        warn_once(
            tr(
                "Effects stand on {band}, as its elevation properties say, but QGIS draws band 1 "
                "as the terrain. Save that band as a raster of its own."
            ).format(band=terrain.raster.describe(terrain.band))
        )


def drawn_heights(project: QgsProject, crs: QgsCoordinateReferenceSystem, points: Array) -> Array:
    """Returns the z at which a scene draws the terrain at points, after its scale and offset."""
    terrain = project_terrain(project, crs)
    scale, offset = terrain_scaling(project, terrain_layer(project))
    context = BuildContext(crs, terrain, project.transformContext())
    try:
        context.fit_terrain(np.tile(points, 2))
        heights_m = context.ground_m(points)
    except EffectError:  # Each effect on the terrain reports the cause.
        heights_m = np.full(len(points), np.nan)
    raw = np.nan_to_num((heights_m - terrain.offset_m) / terrain.unit_m)
    return np.asarray(raw * scale + offset)
