"""Finds what suits the project's data: its terrain, a CRS and an effect's starting values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
    QgsVectorLayer,
)

from ..core.context import BuildContext
from ..core.effect import Effect
from ..core.registry import EFFECTS
from ..core.survey import Survey
from ..geo.dems import is_terrain
from ..geo.frames import LocalFrames, metres_per_unit, transform_points
from ..geo.polygons import texel_centres
from ..geo.terrain import is_world_wide, project_terrain, terrain_layer
from ..messages import EffectError
from .storage import effect_layers

LONLAT = QgsCoordinateReferenceSystem("EPSG:4326")
_MERCATOR = QgsCoordinateReferenceSystem("EPSG:3857")
_WIDEST_PLACE_DEG = 20.0  # No local CRS fits data that spans more.
_MOST_STRETCH = 1.2  # A CRS that stretches the ground by more makes hills look too low.
_UTM_LATITUDES = (-80, 84)


def lonlat_extent(
    project: QgsProject,
    layers: Sequence[QgsMapLayer],
    crs: QgsCoordinateReferenceSystem | None = None,
) -> QgsRectangle:
    """Returns the layers' extent in degrees. A layer with no CRS is in `crs`, or is left out."""
    combined = QgsRectangle()
    for layer in layers:
        own = layer.crs() if layer.crs().isValid() or crs is None else crs
        to_lonlat = QgsCoordinateTransform(own, LONLAT, project)
        if to_lonlat.isValid() and not layer.extent().isNull():
            points = transform_points(to_lonlat, texel_centres(layer.extent(), (999, 999), 5))
            for longitude, latitude in points[np.isfinite(points).all(axis=-1)]:
                combined.combineExtentWith(longitude, latitude)
    return combined


def terrain_candidates(project: QgsProject, places: Sequence[QgsMapLayer]) -> list[QgsMapLayer]:
    """Returns the listed layers that could be the terrain under these layers, the top one first."""
    drawn = [effect.source_layer() for effect in effect_layers(project)]
    place, found = lonlat_extent(project, places), dict[str, QgsMapLayer]()
    for layer in project.layerTreeRoot().layerOrder():
        if layer in drawn or layer in places or layer.source() in found:
            continue
        extent = lonlat_extent(project, [layer])
        is_near = place.isNull() or extent.isNull() or extent.intersects(place)
        if (is_near or is_world_wide(layer)) and is_terrain(layer):
            found[layer.source()] = layer  # A second copy, styled as a hillshade, is no rival.
    return list(found.values())


def solid_polygons(project: QgsProject) -> list[QgsVectorLayer]:
    """Returns the polygon layers that are shown as solids, by a 3D symbol or by an effect."""
    shown = project.layerTreeRoot().checkedLayers()
    solid = [layer for layer in shown if layer.renderer3D() is not None]
    for layer in effect_layers(project):
        effect = EFFECTS.get(layer.effect_style().effect_name)
        if layer in shown and effect is not None and effect.obstacles is not None:
            solid.append(layer.source_layer())
    return [
        layer
        for layer in dict.fromkeys(solid)
        if isinstance(layer, QgsVectorLayer) and layer.geometryType() == Qgis.GeometryType.Polygon
    ]


def fitting_crs(project: QgsProject, layers: Sequence[QgsMapLayer]) -> QgsCoordinateReferenceSystem:
    """Returns a CRS in which the first local layer keeps its shape in 3D.

    It prefers the project's own, then one of the layers', and then the zone of UTM or UPS.
    """
    own = [crs for crs in (project.crs(), *(layer.crs() for layer in layers)) if crs.isValid()]
    for layer in layers:
        place = lonlat_extent(project, [layer])
        if not place.isNull() and max(place.width(), place.height()) <= _WIDEST_PLACE_DEG:
            middle = np.array([tuple(place.center())])
            fitting = (crs for crs in own if _fits(project, crs, middle))
            return next(fitting, None) or zone_crs(*middle[0])
    return own[0] if own else project.crs()


def _fits(project: QgsProject, crs: QgsCoordinateReferenceSystem, lonlat: Any) -> bool:
    from_lonlat = QgsCoordinateTransform(LONLAT, crs, project)
    if crs.isGeographic() or not from_lonlat.isValid():
        return not crs.isGeographic()  # A site's own grid has no place on the earth to judge by.
    frames = LocalFrames(crs, project.transformContext())
    to_metres = frames.jacobians(transform_points(from_lonlat, lonlat))[0] / metres_per_unit(crs)
    if not np.isfinite(to_metres).all():
        return False
    scales = np.linalg.svd(to_metres, compute_uv=False)
    return bool(np.abs(np.log(scales)).max() <= np.log(_MOST_STRETCH))


def zone_crs(longitude: float, latitude: float) -> QgsCoordinateReferenceSystem:
    """Returns the UTM zone of a place, or the polar projection beyond the zones."""
    is_polar = not _UTM_LATITUDES[0] <= latitude <= _UTM_LATITUDES[1]
    zone = 61 if is_polar else int((longitude + 180) % 360 // 6) + 1
    return QgsCoordinateReferenceSystem(f"EPSG:{(32600 if latitude >= 0 else 32700) + zone}")


def starting_values(project: QgsProject, source: QgsMapLayer, effect: Effect) -> dict[str, Any]:
    """Returns the values that suit a source, over the project's terrain or its likely one."""
    if effect.starting_values is None:
        return {}
    crs = fitting_crs(project, [source])
    crs = _MERCATOR if crs.isGeographic() else crs
    likely = [] if terrain_layer(project) else terrain_candidates(project, [source])
    terrain = project_terrain(project, crs, next((o for o in likely if o.crs().isValid()), None))
    survey = Survey(source, BuildContext(crs, terrain, project.transformContext()))
    try:
        values = effect.starting_values(survey) if len(survey.boxes) else {}
    except EffectError:  # The new layer reports the cause when it is drawn.
        return {}
    return {name: value for name, value in values.items() if value is not None}
