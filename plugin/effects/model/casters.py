"""Finds the buildings and models that cast shadows, at the heights at which they are drawn."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from qgis._3d import QgsPolygon3DSymbol
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsMapLayer,
    QgsProperty,
    QgsVectorLayer,
    QgsWkbTypes,
)

from ...core.parameters import LayerLink, Settings
from ...environment.casters import Caster
from ...layers.obstacles import effect_obstacles_reader, link_key, polygon_obstacles_reader
from ..shared.buildings import ModelLink, building_obstacles, height_properties
from ..shared.symbols_3d import polygon_symbol, root_rule, single_symbol

_SOLID_LOOKS = ("textured", "wired")


class _DrawnPolygons(LayerLink):
    """Stands for a layer that QGIS itself draws in 3D, in a cache key."""

    def layer_settings(self, layer: Any, values: Mapping[str, Any]) -> Settings:
        return height_properties(layer, values["height"], 0.0)


_POLYGONS = _DrawnPolygons("polygons", "", "", None, Qgis.GeometryType.Polygon)
_MODELS = ModelLink("models", "", "", None, None)


def find_caster(
    layer: QgsMapLayer, span: QgsDateTimeRange | None, units_per_metre: float
) -> Caster | None:
    """Returns the layer's shapes if it draws solid models, extrusions or 3D polygons."""
    if _MODELS.suits(layer):
        if layer.effect_style().all_values().get("look", _SOLID_LOOKS[0]) not in _SOLID_LOOKS:
            return None
        key, span = link_key(_MODELS, layer, {}, span)
        return Caster(key, partial(effect_obstacles_reader, layer, key, span))
    if not isinstance(layer, QgsVectorLayer) or not _POLYGONS.suits(layer):
        return None
    extrusion = _extrusion(layer)
    if not extrusion or (extrusion == "0.0" and not QgsWkbTypes.hasZ(layer.wkbType())):
        return None
    # QGIS extrudes in the scene's units.
    values = {"height": f"({extrusion}) / {float(units_per_metre)!r}"}
    key, span = link_key(_POLYGONS, layer, values, span)
    settings = _POLYGONS.layer_settings(layer, values)
    reader = partial(polygon_obstacles_reader, layer, settings, building_obstacles, key, span)
    return Caster(key, reader)


def _extrusion(layer: QgsMapLayer) -> str:
    """Returns an expression for the height to which QGIS extrudes a layer, or ""."""
    rule = root_rule(layer)
    return _symbol_extrusion(single_symbol(layer)) if rule is None else _rule_extrusion(rule)


def _symbol_extrusion(symbol: Any) -> str:
    if symbol is None:
        return ""
    properties, fixed = symbol.dataDefinedProperties(), repr(float(symbol.extrusionHeight()))
    own: QgsProperty = properties.property(QgsPolygon3DSymbol.Property.ExtrusionHeight)
    return f"coalesce(try(to_real({own.asExpression()})), {fixed})" if own.isActive() else fixed


def _rule_extrusion(rule: Any) -> str:
    """Returns the greatest height of the rules that a feature matches, under this one."""
    children = [child for child in rule.children() if child.active()]
    filters = {id(child): child.filterExpression() or "true" for child in children}
    any_other = " OR ".join(f"({filters[id(c)]})" for c in children if not c.isElse()) or "false"
    heights = [_symbol_extrusion(polygon_symbol(rule.symbol())) or "0.0"]
    for child in children:
        applies = f"NOT coalesce({any_other}, false)" if child.isElse() else filters[id(child)]
        heights.append(f"if({applies}, {_rule_extrusion(child)}, 0.0)")
    return f"max({', '.join(heights)})"
