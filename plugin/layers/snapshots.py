"""Snapshots of a layer and those that it links to: taken on the main thread, and read on any."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Callable

from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsFields,
    QgsMapLayer,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)

from ..effects.buildings import BUILDING_HEIGHT, building_obstacles, height_properties
from ..effects.effect import OBJECT_FIELD, Surroundings
from ..effects.model.placing import model_obstacles
from ..effects.parameters import BuildingLink, LayerLink, ModelLink, Moment, geometry_name
from ..effects.wind import project_wind
from ..geo.features import Kinds
from ..geo.obstacles import Obstacles
from ..memo import remembered
from ..messages import EffectError, FeatureProblems, reworded, tr
from ..sources.tables import Table, table_snapshot
from .raster_snapshots import RasterReader, follow_raster_time, linked_raster, raster_reader
from .reader import Reader, check_overrides, refuse_beyond_limit
from .style import Style
from .timeline import Timeline, is_temporal, start_expression

VERSION_PROPERTY = "effects3d_version"  # of a source or a linked layer; it changes when that does
Read = Callable[[Surroundings], Any]


def check_source(source: QgsMapLayer, style: Style) -> None:
    """Raises ValueError if the layer's geometry or fields do not suit the style."""
    effect = style.effect
    is_vector = isinstance(source, QgsVectorLayer)
    if not effect.suits(source):
        raise ValueError(
            tr("The {effect} effect needs {wanted} geometry, but “{layer}” has {found}.").format(
                effect=effect.name,
                wanted=tr(" or ").join(map(geometry_name, effect.geometries)),
                layer=source.name(),
                found=geometry_name(source.geometryType()) if is_vector else tr("none"),
            )
        )
    check_overrides(
        style.active_overrides(), source.fields() if is_vector else QgsFields(), source.name()
    )


def layer_reader(
    source: QgsMapLayer,
    style: Style,
    others: Mapping[LayerLink, QgsMapLayer | None],
    span: QgsDateTimeRange | None = None,
) -> Reader:
    check_source(source, style)
    declared = style.effect.parameters
    checked = style.with_parameters({p.name: style.value(p) for p in declared})
    checked.with_units({p.name: style.units[p.name] for p in declared if p.name in style.units})
    if isinstance(source, QgsVectorLayer):
        reader = _snapshot(source, style.effect.geometries)
    else:
        reader = raster_reader(source)
    project = source.project() or QgsProject.instance()
    wind = project_wind(project)
    reader.fixed = {
        p: wind.get(p.name) if checked.value(p) is None else checked.value(p) for p in declared
    }
    reader.overrides = {p: QgsProperty(found) for p, found in style.active_overrides().items()}
    reader.units, reader.folder = style.units, project.absolutePath()
    reader.keeps_faces = style.effect.keeps_faces
    if isinstance(reader, RasterReader):
        follow_raster_time(reader, source, span)
    elif is_temporal(source):
        _follow_time(reader, source, checked, span)
    for link, other in others.items():
        if other is None or not other.isValid() or not link.suits(other):
            reader.missing.append(link.name)
        else:
            reader.linked[link.name] = _link_reader(link, other, checked.values, span)
    return reader


def _follow_time(
    reader: Reader, source: QgsMapLayer, style: Style, span: QgsDateTimeRange | None
) -> None:
    declared = {parameter.name: parameter for parameter in reader.fixed}
    if (
        isinstance(declared.get("time"), Moment)
        and source.geometryType() == Qgis.GeometryType.Polygon
        and start_expression(source)
    ):
        # A fire needs its earlier perimeters too, and moves its front itself.
        reader.overrides.setdefault(
            declared["time"], QgsProperty.fromExpression(start_expression(source))
        )
    elif span is not None:
        reader.timeline = Timeline(
            source, span, style.values[OBJECT_FIELD.name], source.property(VERSION_PROPERTY)
        )


def _link_reader(
    link: LayerLink, other: QgsMapLayer, values: Mapping[str, Any], span: QgsDateTimeRange | None
) -> Read:
    if isinstance(link, BuildingLink):
        return buildings_reader(other, values["building_height"], values["building_m"], kept=True)
    if isinstance(link, ModelLink):
        return models_reader(other, kept=True)
    if link.geometry is None:
        return linked_raster(link, other, values, span)
    if link.geometry == Qgis.GeometryType.Null:
        return _table_reader(other)
    shapes = _snapshot(other, (link.geometry,))
    shapes.linked = {"table": _table_reader(other)} if link.timed else {}
    if span is not None and is_temporal(other) and not link.timed:
        shapes.timeline = Timeline(other, span, "", other.property(VERSION_PROPERTY))
    return shapes.read


def buildings_reader(
    layer: QgsVectorLayer, height: str, usual_m: float, kept: bool = False
) -> Read:
    reader = _snapshot(layer, (Qgis.GeometryType.Polygon,))
    reader.keeps_faces = True
    reader.fixed, reader.overrides = height_properties(layer, height, usual_m)
    check_overrides(reader.overrides, layer.fields(), layer.name())
    key = (
        reader.fixed[BUILDING_HEIGHT],
        *(each.asExpression() for each in reader.overrides.values()),
    )
    return _obstacle_reader(
        layer, kept and key, lambda around: building_obstacles(reader.read(around), around)
    )


def models_reader(layer: Any, kept: bool = False) -> Read:
    source = layer.source_layer()
    if source is None or not source.isValid():
        raise EffectError(tr("The source of “{layer}” is missing.").format(layer=layer.name()))
    reader = layer_reader(source, layer.effect_style(), {})
    key = layer.effect_style().key()
    return _obstacle_reader(
        layer, kept and key, lambda around: model_obstacles(reader.read(around), around)
    )


def _obstacle_reader(
    layer: QgsMapLayer, key: object, make: Callable[[Surroundings], Obstacles]
) -> Read:
    """With a key, they are kept while the layer is, so that moving a camera reads no town."""
    name, version = layer.name(), layer.property(VERSION_PROPERTY)

    def made(around: Surroundings) -> Obstacles:
        theirs, around.problems = around.problems, FeatureProblems()
        try:
            return replace(make(around), problems=around.problems.messages())
        finally:
            around.problems = theirs

    def read(around: Surroundings) -> Obstacles:
        whole_key = ("obstacles", version, key, around.key)
        obstacles = (
            remembered(whole_key, partial(made, around)) if key and version else made(around)
        )
        for problem in obstacles.problems:
            around.problems.note(reworded(problem, f"{name}: {problem}"))
        return obstacles

    return read


def _table_reader(layer: QgsVectorLayer) -> Callable[[Surroundings], Table]:
    refuse_beyond_limit(layer.featureCount())
    read = table_snapshot(layer)
    return lambda _: read()


def _snapshot(layer: QgsVectorLayer, kinds: Kinds) -> Reader:
    refuse_beyond_limit(layer.featureCount())
    features = QgsVectorLayerFeatureSource(layer)
    return Reader(features, layer.crs3D(), kinds, layer.createExpressionContext())
