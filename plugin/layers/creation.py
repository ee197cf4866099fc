"""Adds a new effect layer to the current project."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from qgis.core import Qgis, QgsMapLayer, QgsProject, QgsRectangle, QgsVectorLayer

from ..core.effect import Effect
from ..core.parameters import LayerLink
from ..geo.terrain import terrain_layer
from ..messages import tr, warn
from ..sources.positions import has_positions, supply_crs, table_points
from .consent import accept_own_code
from .layer import EffectLayer, keep_in_project
from .style import Style
from .time_range import time_range_filler
from .whole_scene import stand_in_layer

_DEGREES = QgsRectangle(-361, -91, 361, 91)  # A global grid may overhang by half a cell.


def can_take(source: QgsMapLayer | None, effect: Effect) -> bool:
    """Returns whether add_effect_layer() can give this layer the effect."""
    if source is None or not source.isValid():
        return False
    return bool(effect.suits(source) or _needs_points(source, effect) or _sole_link(source, effect))


def _sole_link(layer: QgsMapLayer, effect: Effect) -> str:
    """Returns the name of the link that takes this layer in place of a source, if there is one."""
    links = (each for each in effect.parameters if isinstance(each, LayerLink))
    return next((link.name for link in links if link.stands_alone(layer)), "")


def add_effect_layer(
    source: QgsMapLayer,
    effect: str,
    preset: str | None,
    name: str | None,
    parameters: Mapping[str, Any],
    units: Mapping[str, str] | None = None,
    suits_data: bool = False,
) -> EffectLayer:
    """Adds an effect layer above its source and returns it. See api.add_effect().

    With `suits_data`, what the caller leaves out starts from the data, and not from the defaults.
    """
    from .snapshots import check_source

    style = Style.new(effect)
    if link := _sole_link(source, style.effect):
        name = name or f"{source.name()} – {style.effect.title}"
        return _add_sourceless(style, preset, name, {**parameters, link: source}, units)
    if preset is not None:
        style = style.with_preset(preset)
    style = style.with_parameters(parameters).with_units(units or {})
    project, given = QgsProject.instance(), source
    if _needs_points(given, style.effect):
        keep_in_project(project, [given])
        source = _points_for(given, project)
    check_source(source, style)
    chosen = {*parameters, *(style.effect.presets[preset][1] if preset else ())}
    accept_own_code(style.effect, parameters)
    supply_crs(source)
    _supply_project_crs(project, source)
    _supply_terrain_crs(project)
    style = _with_found_fields(style, source, chosen).with_units(units or {})
    if suits_data:
        style = _with_starting_values(style, source, chosen)
    if source is not given and project.mapLayer(source.id()) is None:
        _add_above(project, source, given)
        # Its markers would hide the effect.
        project.layerTreeRoot().findLayer(source).setItemVisibilityChecked(False)
    keep_in_project(project, [source, *parameters.values()])
    layer = EffectLayer(name or f"{given.name()} – {style.effect.title}", style)
    layer.set_source_layer(source)
    filler = time_range_filler()
    _add_above(project, layer, source)
    filler.fill()
    return layer


def add_suited_effect(
    source: QgsMapLayer, effect: str, preset: str | None = None, **parameters: Any
) -> EffectLayer:
    """Adds an effect as the menu does, with starting values that suit its data."""
    return add_effect_layer(source, effect, preset, None, parameters, suits_data=True)


def add_sourceless_layer(
    effect: str,
    preset: str | None,
    name: str | None,
    parameters: Mapping[str, Any],
    units: Mapping[str, str] | None = None,
) -> EffectLayer:
    """Adds an effect layer that covers the whole scene, on top of the others, and returns it."""
    style = Style.new(effect)
    if not style.effect.sourceless_values:
        text = tr("source: the {effect} effect needs a layer")
        raise TypeError(text.format(effect=style.effect.title))
    return _add_sourceless(style, preset, name, parameters, units)


def _add_sourceless(
    style: Style,
    preset: str | None,
    name: str | None,
    parameters: Mapping[str, Any],
    units: Mapping[str, str] | None,
) -> EffectLayer:
    from .snapshots import check_source

    if preset is not None:
        style = style.with_preset(preset)
    style = style.with_parameters({**style.effect.sourceless_values, **parameters})
    style = style.with_units(units or {})
    check_source(stand_in_layer(), style)
    project = QgsProject.instance()
    keep_in_project(project, parameters.values())
    layer = EffectLayer(name or style.effect.title, style)
    layer.setCrs(project.crs())
    layer.drop_source()
    filler = time_range_filler()
    project.addMapLayer(layer, addToLegend=False)
    project.layerTreeRoot().insertLayer(0, layer)
    filler.fill()
    return layer


def _needs_points(source: QgsMapLayer, effect: Effect) -> bool:
    return Qgis.GeometryType.Point in effect.geometries and has_positions(source)


def _points_for(table: QgsVectorLayer, project: QgsProject) -> QgsVectorLayer:
    """Returns the table's rows as points. Several effects on one table share one such layer."""
    points = table_points(table)
    same = (each for each in project.mapLayers().values() if each.source() == points.source())
    return next(same, points)


def _with_found_fields(style: Style, source: QgsMapLayer, chosen: Collection[str]) -> Style:
    """Adds what the effect finds in the source's fields, but leaves the caller's choices."""
    if style.effect.find_fields is None or not isinstance(source, QgsVectorLayer):
        return style
    for found in style.effect.find_fields(source):
        if not any(name in chosen for name in (found.parameter, *found.conflicts)):
            style = style.with_parameters({found.parameter: found.value})
            if found.unit:
                style = style.with_units({found.parameter: found.unit})
    return style


def _with_starting_values(style: Style, source: QgsMapLayer, chosen: Collection[str]) -> Style:
    """Adds the values that suit the data, but leaves the caller's and those found in fields."""
    from .surveys import starting_values

    taken = {*chosen, *style.overrides}
    taken |= {each.name for each in style.parameters if style.value(each) != each.default}
    values = starting_values(QgsProject.instance(), source, style.effect)
    return style.with_parameters({name: values[name] for name in values.keys() - taken})


def _supply_project_crs(project: QgsProject, source: QgsMapLayer) -> None:
    """Gives a project a CRS if it has none, as a 3D scene would take degrees for metres."""
    if not project.crs().isValid() and source.crs().isGeographic():
        terrain = terrain_layer(project)
        leading = source if terrain is None or not terrain.crs().isValid() else terrain
        project.setCrs(leading.crs())


def _supply_terrain_crs(project: QgsProject) -> None:
    """Gives a terrain with no CRS that of a project in degrees, whose 3D views have another."""
    terrain = terrain_layer(project)
    if terrain is None or terrain.crs().isValid() or not project.crs().isGeographic():
        return
    if _DEGREES.contains(terrain.extent()):
        terrain.setCrs(project.crs())
        text = tr("“{layer}” has no CRS, so it is taken to be in {crs}, like the project.")
        warn(text.format(layer=terrain.name(), crs=project.crs().userFriendlyIdentifier()))


def _add_above(project: QgsProject, layer: QgsMapLayer, lower: QgsMapLayer) -> None:
    project.addMapLayer(layer, addToLegend=False)
    beside = project.layerTreeRoot().findLayer(lower.id())
    # An effect that starts inside a hidden group would look like a fault.
    if beside is not None and beside.parent().isVisible():
        beside.parent().insertLayer(beside.parent().children().index(beside), layer)
    else:
        project.layerTreeRoot().insertLayer(0, layer)
