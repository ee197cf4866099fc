"""Works out the heights and shapes of buildings, for the model effect and as obstacles."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from qgis.core import Qgis, QgsDateTimeRange, QgsGeometry, QgsProject, QgsProperty, QgsVectorLayer

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import FieldOrExpression, LayerLink, LinkReader, Number, Parameter, Settings
from ...core.parts import Parts
from ...core.registry import EFFECTS
from ...geo.frames import metres_per_height_unit
from ...geo.paths import paths_of, segments_of
from ...geo.terrain import FlatTerrain
from ...messages import tr
from .symbols_3d import single_symbol

if TYPE_CHECKING:
    from ...geo.obstacles import Obstacles


class _Attribute(Number):
    """A number that only a feature can give, so that there is no fixed value to fall back on."""

    falls_back: ClassVar[bool] = False


class BuildingLink(LayerLink):
    """A link to polygons that block the view, which the effect gets as Obstacles."""

    def layer_settings(self, layer: Any, values: Mapping[str, Any]) -> Settings:
        return height_properties(layer, str(values["building_height"] or ""), values["building_m"])

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        from ...layers.obstacles import link_key

        key, span = link_key(self, layer, values, span)
        return buildings_reader(layer, values["building_height"], values["building_m"], key, span)


class ModelLink(LayerLink):
    """A link to a layer of the model effect, whose meshes the effect gets as Obstacles."""

    def suits(self, layer: Any) -> bool:
        effect = hasattr(layer, "effect_style") and EFFECTS.get(layer.effect_style().effect_name)
        return bool(effect and effect.obstacles)

    def kind(self) -> str:
        return tr("model effect")

    def layer_filter(self) -> Qgis.LayerFilter:
        return Qgis.LayerFilter.PluginLayer

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        from ...layers.obstacles import effect_obstacles_reader, link_key

        return effect_obstacles_reader(layer, *link_key(self, layer, values, span))


LEVEL_M = 3.0
# fmt: off
BUILDING_HEIGHT = Number("building_m", tr("Usual height"), tr("Of a building that states none."),
                         10.0, 0, 1000, "m")
EXTRUSION = Number("extrusion_m", tr("Extrusion"),
                   tr("The height of a footprint. By default it is the layer's 3D extrusion, else "
                      "its fields height and levels, at 3 m a level, else 10 m."),
                   None, 0, 10_000, "m", automatic=tr("From the layer"))
_HEIGHT = _Attribute("own_height_m", tr("Height"), "", None, 0, 1000, "m", automatic=tr("Not set"))
_LEVELS = _Attribute("levels", tr("Levels"), "", None, 0, 250, automatic=tr("Not set"))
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
_HEIGHT_FIELDS = ("height", "building:height", "building_height", "height_m", "height_ft")
_LEVEL_FIELDS = ("levels", "building:levels", "building_levels")
_WALL_THINNESS = 1e-3  # From above, a wall covers less than this share of its length squared.
_FLOATING_M = 10.0  # 3D buildings that start this far above flat ground need a terrain.


def own_height_properties(
    layer: QgsVectorLayer, usual_m: float = BUILDING_HEIGHT.default
) -> Settings:
    """Returns the heights that a layer gives by its 3D symbol, or else by its fields."""
    from qgis._3d import QgsPolygon3DSymbol

    fixed: dict[Parameter, Any] = {BUILDING_HEIGHT: usual_m, _HEIGHT: None, _LEVELS: None}
    if layer.geometryType() == Qgis.GeometryType.Point:
        return fixed, {}
    symbol = single_symbol(layer)
    if symbol is not None:
        drawn = symbol.dataDefinedProperties().property(QgsPolygon3DSymbol.Property.ExtrusionHeight)
        if drawn.isActive() or symbol.extrusionHeight():
            # QGIS extrudes in the units of the scene, which has the project's CRS.
            scene_crs = _project(layer).crs()
            unit_m = metres_per_height_unit(scene_crs if scene_crs.isValid() else layer.crs())
            fixed[BUILDING_HEIGHT] = symbol.extrusionHeight() * unit_m
            return fixed, {_HEIGHT: _in_metres(drawn, unit_m, fixed[BUILDING_HEIGHT])}
    fields = layer.fields()
    overrides: dict[Parameter, QgsProperty] = {}
    for parameter, names in ((_HEIGHT, _HEIGHT_FIELDS), (_LEVELS, _LEVEL_FIELDS)):
        found = [index for index in map(fields.lookupField, names) if index >= 0]
        if found:
            overrides[parameter] = _from_field(fields[found[0]].name())
    return fixed, overrides


def height_properties(layer: QgsVectorLayer, height: str, usual_m: float) -> Settings:
    """Returns the heights at which a layer blocks sight, for building_obstacles().

    `height` is a field or an expression. Without it, buildings are as high as they are drawn.
    """
    fixed, overrides = own_height_properties(layer, usual_m)
    fixed[EXTRUSION] = None
    if height:
        is_field = layer.fields().lookupField(height) >= 0
        chosen = _from_field(height) if is_field else QgsProperty.fromExpression(height)
        return {**fixed, BUILDING_HEIGHT: usual_m}, {_HEIGHT: chosen}
    extrusion = _model_extrusion(layer)
    if extrusion is not None:
        overrides[EXTRUSION] = extrusion
    return fixed, overrides


def _from_field(name: str) -> QgsProperty:
    """Returns a property that reads a field in metres, even if its name states another unit."""
    field, unit = QgsProperty.fromField(name), _HEIGHT.unit_of_field(name)
    return field if unit in ("", "m") else _in_metres(field, _metres_in(unit), None)


def _metres_in(unit: str) -> float:
    return float(_HEIGHT.units()[unit](1.0))


def _project(layer: QgsVectorLayer) -> QgsProject:
    return layer.project() or QgsProject.instance()


def _model_extrusion(layer: QgsVectorLayer) -> QgsProperty | None:
    """Returns the extrusion that the user gave to the topmost model effect of this layer."""
    for other in _project(layer).layerTreeRoot().layerOrder():
        is_model = hasattr(other, "effect_style") and other.effect_style().effect_name == "model"
        if is_model and other.source_layer() is layer:
            style = other.effect_style()
            override, fixed_m = style.override(EXTRUSION), style.value(EXTRUSION)
            if override is None and fixed_m is None:
                return None
            return _in_metres(override, _metres_in(style.units.get(EXTRUSION.name, "m")), fixed_m)
    return None


def _in_metres(height: QgsProperty | None, unit_m: float, fixed_m: float | None) -> QgsProperty:
    """Joins a data-defined height in some unit, and the fixed one that fills its blanks."""
    if height is None or not height.isActive():
        return QgsProperty.fromValue(fixed_m)
    text = height.asExpression() if unit_m == 1 else f"({height.asExpression()}) * {unit_m!r}"
    return QgsProperty.fromExpression(text if fixed_m is None else f"coalesce({text}, {fixed_m!r})")


def extrusions_m(parts: Parts) -> Array:
    """Returns how far each polygon is extruded. It is NaN for the faces of a 3D shape.

    A polygon with a Z is a footprint if its layer has no walls, and it is level or has a height.
    """
    stated_m = parts[EXTRUSION.name]
    for fallback_m in (parts[_HEIGHT.name], LEVEL_M * parts[_LEVELS.name]):
        stated_m = np.where(np.isnan(stated_m), fallback_m, stated_m)
    heights_m = np.where(np.isnan(stated_m), parts[BUILDING_HEIGHT.name], stated_m)
    has_z = have_z(parts)
    shapes = parts.where(has_z).geometries
    if any(_is_wall(face) for shape in shapes for face in shape.asGeometryCollection()):
        heights_m[has_z] = np.nan
    else:
        slopes = np.array([shape.boundingBox3D().depth() > 0 for shape in shapes], bool)
        heights_m[has_z] = np.where(slopes & np.isnan(stated_m[has_z]), np.nan, heights_m[has_z])
    return heights_m


def have_z(parts: Parts) -> Array:
    """Returns a mask of the polygons with their own heights. Only those are multipolygons."""
    return np.array([shape.isMultipart() for shape in parts.geometries], bool)


def _is_wall(face: QgsGeometry) -> bool:
    box = face.boundingBox3D()
    is_thin = face.area() <= _WALL_THINNESS * (box.width() ** 2 + box.height() ** 2)
    return bool(is_thin and box.depth() > 0)


def bases_m(parts: Parts, context: BuildContext) -> Array:
    """Returns each polygon's lowest Z or, as QGIS has it, the ground at its middle."""
    has_z, found_m = have_z(parts), np.empty(len(parts))
    found_m[has_z] = [shape.boundingBox3D().zMinimum() for shape in parts.where(has_z).geometries]
    found_m[~has_z] = context.base_heights_m(parts.geometries.centres()[~has_z])
    return found_m


def note_floating(lowest_m: Array, context: BuildContext) -> None:
    """Tells the user if buildings with these lowest points all hang above flat ground."""
    if not len(lowest_m) or not isinstance(context.terrain, FlatTerrain):
        return
    gap_m = lowest_m.min() - context.terrain.offset_m
    if gap_m > _FLOATING_M:
        context.problems.note(
            tr(
                "The polygons' Z puts them {gap} m or more above the ground, which is flat. Choose "
                "a DEM under Project › Properties › Terrain, or set the flat terrain's height "
                "there."
            ).format(gap=f"{gap_m:.0f}")
        )


def buildings_reader(
    layer: QgsVectorLayer,
    height: str,
    usual_m: float,
    key: Hashable = None,
    span: QgsDateTimeRange | None = None,
) -> LinkReader:
    """Returns a reader of a layer's buildings as Obstacles. With a key, they are cached."""
    from ...layers.obstacles import polygon_obstacles_reader

    heights = height_properties(layer, height, usual_m)
    return polygon_obstacles_reader(layer, heights, building_obstacles, key, span)


def building_obstacles(parts: Parts, context: BuildContext) -> Obstacles:
    """Returns footprints as prisms, and 3D polygons as solids."""
    from ...geo.obstacles import Obstacles

    lowest_m = bases_m(parts, context)
    note_floating(lowest_m[have_z(parts)], context)
    tops_m = lowest_m + extrusions_m(parts)
    prisms, solids = [], []
    for index in context.steps(len(parts)):
        shape = parts.geometries[index]
        if np.isnan(tops_m[index]):
            solids.append(_edges(shape))
        else:
            prisms.append(_edges(shape.forcePolygonCounterClockwise()))
            prisms[-1][..., 2] = tops_m[index]
    return Obstacles.joined([Obstacles.of(prisms, True), Obstacles.of(solids, False)])


def _edges(shape: QgsGeometry) -> Array:
    faces = shape.asGeometryCollection() if shape.isMultipart() else [shape]
    return np.concatenate([segments_of(path) for face in faces for path in paths_of(face)])


def linked_obstacles(parts: Parts) -> Obstacles:
    """Returns the buildings and the models that an effect links to, joined."""
    from ...geo.obstacles import Obstacles

    return Obstacles.joined([parts.linked[n] for n in ("buildings", "models") if n in parts.linked])
