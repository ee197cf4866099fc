"""A layer of buildings, as obstacles to cameras and radars."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import Qgis, QgsProperty, QgsVectorLayer

from ..geo.paths import paths_of, segments_of
from ..messages import tr
from .effect import Parts, Surroundings
from .parameters import BuildingLink, FieldOrExpression, ModelLink, Number, Parameter

if TYPE_CHECKING:
    from ..geo.obstacles import Obstacles

LEVEL_M = 3.0
# fmt: off
BUILDING_HEIGHT = Number("building_m", tr("Usual height"), tr("Of a building that states none."),
                         10.0, 0, 1000, "m")
_LEVELS = Number("levels", tr("Levels"), "", None, 0, 250, automatic=tr("Not set"))
OBSTACLES = (
    BuildingLink("buildings", tr("Buildings"),
                 tr("Footprints with heights, or 3D polygons, that block the view."),
                 None, Qgis.GeometryType.Polygon),
    FieldOrExpression("building_height", tr("Height field"),
                      tr("A field or an expression, in metres. Without one: the height at which "
                         "the layer is extruded, else its fields height and levels, at 3 m a "
                         "level."), "", of="buildings"),
    BUILDING_HEIGHT,
    ModelLink("models", tr("Models"), tr("A model effect whose meshes block the view."),
              None, None),
)
# fmt: on
_HEIGHT_FIELDS = ("height", "building:height", "height_m")
_LEVEL_FIELDS = ("levels", "building:levels", "building_levels")


def height_properties(
    layer: QgsVectorLayer, height: str, usual_m: float
) -> tuple[dict[Parameter, Any], dict[Parameter, QgsProperty]]:
    """The fixed values and the overrides from which building_obstacles() takes heights."""
    from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer

    fixed: dict[Parameter, Any] = {BUILDING_HEIGHT: usual_m, _LEVELS: None}
    fields = layer.fields()
    if height:
        make = (
            QgsProperty.fromField if fields.lookupField(height) >= 0 else QgsProperty.fromExpression
        )
        return fixed, {BUILDING_HEIGHT: make(height)}
    renderer = layer.renderer3D()
    symbol = renderer.symbol() if isinstance(renderer, QgsVectorLayer3DRenderer) else None
    if isinstance(symbol, QgsPolygon3DSymbol):
        drawn = symbol.dataDefinedProperties().property(QgsPolygon3DSymbol.Property.ExtrusionHeight)
        if drawn.isActive() or symbol.extrusionHeight():
            fixed[BUILDING_HEIGHT] = symbol.extrusionHeight()
            return fixed, {BUILDING_HEIGHT: QgsProperty(drawn)} if drawn.isActive() else {}
    overrides: dict[Parameter, QgsProperty] = {}
    for parameter, names in ((BUILDING_HEIGHT, _HEIGHT_FIELDS), (_LEVELS, _LEVEL_FIELDS)):
        for index in (index for index in map(fields.lookupField, names[::-1]) if index >= 0):
            overrides[parameter] = QgsProperty.fromField(fields[index].name())
    return fixed, overrides


def building_obstacles(parts: Parts, around: Surroundings) -> Obstacles:
    """A footprint stands on the ground at its middle, as QGIS extrudes it."""
    from ..geo.obstacles import Obstacles

    stated = ~parts.blanks("building_m") if "building_m is blank" in parts.values else False
    heights_m = np.where(
        stated | np.isnan(parts["levels"]), parts["building_m"], LEVEL_M * parts["levels"]
    )
    tops_m = around.standing_m(parts.geometries.centres()) + heights_m
    prisms, solids = [], []
    for index in around.steps(len(parts)):
        shape = parts.geometries[index]
        faces = shape.asGeometryCollection() if shape.isMultipart() else []
        box = shape.boundingBox3D()
        if faces and (len(faces) > 1 or box.depth() > 0):
            solids.append(
                np.concatenate([segments_of(p) for face in faces for p in paths_of(face)])
            )
        else:
            outline = (faces[0] if faces else shape).forcePolygonCounterClockwise()
            prisms.append(np.concatenate([segments_of(path) for path in paths_of(outline)]))
            prisms[-1][..., 2] = box.zMinimum() + heights_m[index] if faces else tops_m[index]
    return Obstacles.joined([Obstacles.of(prisms, True), Obstacles.of(solids, False)])


def linked_obstacles(parts: Parts) -> Obstacles:
    from ..geo.obstacles import Obstacles

    return Obstacles.joined([parts.linked[n] for n in ("buildings", "models") if n in parts.linked])
