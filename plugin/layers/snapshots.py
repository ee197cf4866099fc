"""Snapshots of a layer and those that it links to: taken on the main thread, and read on any."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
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
)

from ..cache import cached
from ..core.context import BuildContext
from ..core.effect import OBJECT_FIELD
from ..core.parameters import BuildingLink, DateTime, LayerLink, ModelLink, Parameter, geometry_name
from ..effects.model.placing import model_obstacles
from ..effects.shared.buildings import building_obstacles, height_properties
from ..environment.wind import project_wind
from ..geo.features import GeometryTypes
from ..geo.obstacles import Obstacles
from ..messages import EffectError, FeatureProblems, reworded, tr
from ..sources.features import FeatureSource
from ..sources.tables import Table, no_field, table_snapshot
from .inputs import Inputs
from .raster_snapshots import RasterReader, follow_raster_time, linked_raster, raster_reader
from .reader import FeatureReader, check_overrides, refuse_beyond_limit
from .style import ParameterError, Style
from .timeline import Timeline, follows_time, is_temporal, span_key, start_expression

# Fields that identify one moving object by a standard: AIS, ADS-B and GPS tracks.
_IDENTIFIERS = ("mmsi", "icao24", "icao", "track_id", "track_fid")
_BYTES_PER_CELL = 80  # of a table, as Python objects
Read = Callable[[BuildContext], Any]


def check_source(source: QgsMapLayer, style: Style) -> None:
    """Raises ValueError if the layer's geometry or fields do not suit the style."""
    effect = style.effect
    is_vector = isinstance(source, QgsVectorLayer)
    if not effect.suits(source):
        raise ValueError(
            tr("The {effect} effect needs {wanted} geometry, but “{layer}” has {found}.").format(
                effect=effect.title,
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
) -> FeatureReader:
    check_source(source, style)
    declared = style.effect.parameters
    checked = style.with_parameters({p.name: style.value(p) for p in declared})
    checked.with_units({p.name: style.units[p.name] for p in declared if p.name in style.units})
    if isinstance(source, QgsVectorLayer):
        reader = _snapshot(source, style.effect.geometries)
    else:
        reader = raster_reader(source)
    project = _project_of(source)
    wind = project_wind(project)
    reader.fixed = {
        p: wind.get(p.name) if checked.value(p) is None else checked.value(p) for p in declared
    }
    reader.overrides = {p: QgsProperty(found) for p, found in style.active_overrides().items()}
    if style.effect.source_values and isinstance(source, QgsVectorLayer):
        fixed, overrides = style.effect.source_values(source)
        reader.fixed.update(fixed)
        reader.overrides.update(overrides)
    reader.units, reader.folder = style.units, project.absolutePath()
    reader.keeps_faces = style.effect.keeps_faces
    if isinstance(reader, RasterReader):
        follow_raster_time(reader, source, span)
    elif is_temporal(source):
        _follow_time(reader, source, checked, span)
    for link, other in others.items():
        if other is None or not other.isValid() or not link.suits(other):
            reader.missing.append(link.label)
        else:
            reader.linked[link.name] = _link_reader(link, other, checked, span)
    return reader


def _follow_time(
    reader: FeatureReader, source: QgsMapLayer, style: Style, span: QgsDateTimeRange | None
) -> None:
    declared = {parameter.name: parameter for parameter in reader.fixed}
    if (
        isinstance(declared.get("time"), DateTime)
        and source.geometryType() == Qgis.GeometryType.Polygon
        and start_expression(source)
    ):
        # A fire needs its earlier perimeters too, and moves its front itself.
        reader.overrides.setdefault(
            declared["time"], QgsProperty.fromExpression(start_expression(source))
        )
    elif span is not None:
        reader.timeline = _timeline(source, span, OBJECT_FIELD, style.value(OBJECT_FIELD))


def _timeline(
    layer: QgsVectorLayer, span: QgsDateTimeRange, parameter: Parameter, object_field: str
) -> Timeline:
    if object_field and layer.fields().lookupField(object_field) < 0:
        raise ParameterError(parameter, no_field(parameter.name, layer.name(), object_field))
    return Timeline(layer, span, object_field, _data_key(layer))


def _link_timeline(
    link: LayerLink, layer: QgsVectorLayer, style: Style, span: QgsDateTimeRange
) -> Timeline:
    """A link's objects move if the effect declares a field called `<link>_object_field`."""
    name = f"{link.name}_{OBJECT_FIELD.name}"
    if name not in {parameter.name for parameter in style.effect.parameters}:
        return _timeline(layer, span, link, "")
    parameter = style.declared(name)
    usual = (style.value(OBJECT_FIELD), *_IDENTIFIERS)
    found = (field for field in usual if field and layer.fields().lookupField(field) >= 0)
    object_field = style.value(parameter) or next(found, "")
    timeline = _timeline(layer, span, parameter, object_field)
    if not object_field:
        timeline.unjoined_note = tr(
            "The points of “{layer}” show only at their own times. To make them move, choose the "
            "field that tells its objects apart under {parameter}."
        ).format(layer=layer.name(), parameter=parameter.label)
    return timeline


def _link_reader(link: LayerLink, other: Any, style: Style, span: QgsDateTimeRange | None) -> Read:
    values = style.values
    if isinstance(link, (BuildingLink, ModelLink)):
        span = span if follows_time(other) else None
        key = (Inputs(_project_of(other)).add_link(link, other, values).key, span_key(span))
        if isinstance(link, ModelLink):
            return models_reader(other, key, span)
        return buildings_reader(other, values["building_height"], values["building_m"], key, span)
    if link.geometry is None:
        return linked_raster(link, other, values, span)
    if link.geometry == Qgis.GeometryType.Null:
        return _table_reader(other)
    shapes = _snapshot(other, (link.geometry,))
    shapes.linked = {"table": _table_reader(other)} if link.timed else {}
    if span is not None and is_temporal(other) and not link.timed:
        shapes.timeline = _link_timeline(link, other, style, span)
    return shapes.read


def buildings_reader(
    layer: QgsVectorLayer,
    height: str,
    usual_m: float,
    key: Hashable = None,
    span: QgsDateTimeRange | None = None,
) -> Read:
    reader = _snapshot(layer, (Qgis.GeometryType.Polygon,))
    reader.keeps_faces = True
    reader.fixed, reader.overrides = height_properties(layer, height, usual_m)
    check_overrides(reader.overrides, layer.fields(), layer.name())
    if span is not None:
        reader.timeline = _timeline(layer, span, OBJECT_FIELD, "")
    return _obstacle_reader(
        layer.name(), key, lambda context: building_obstacles(reader.read(context), context)
    )


def models_reader(layer: Any, key: Hashable = None, span: QgsDateTimeRange | None = None) -> Read:
    source = layer.source_layer()
    if source is None or not source.isValid():
        raise EffectError(tr("The source of “{layer}” is missing.").format(layer=layer.name()))
    reader = layer_reader(source, layer.effect_style(), {}, span)
    return _obstacle_reader(
        layer.name(), key, lambda context: model_obstacles(reader.read(context), context)
    )


def _obstacle_reader(name: str, key: Hashable, make: Callable[[BuildContext], Obstacles]) -> Read:
    """With a key, the obstacles are cached, so that moving a camera does not read a town again."""

    def made(context: BuildContext) -> Obstacles:
        theirs, context.problems = context.problems, FeatureProblems()
        try:
            return replace(make(context), problems=context.problems.messages())
        finally:
            context.problems = theirs

    def read(context: BuildContext) -> Obstacles:
        if key is None:
            obstacles = made(context)
        else:
            obstacles = cached(("obstacles", key, context.key), partial(made, context))
        for problem in obstacles.problems:
            context.problems.note(reworded(problem, f"{name}: {problem}"))
        return obstacles

    return read


@dataclass(frozen=True)
class _SizedTable:
    table: Table

    @property
    def nbytes(self) -> int:
        return _BYTES_PER_CELL * len(self.table.rows) * (len(self.table.fields) + 1)


def _table_reader(layer: QgsVectorLayer) -> Callable[[BuildContext], Table]:
    """It gives the same Table while the layer is unchanged, so a step in time reads nothing."""
    refuse_beyond_limit(layer.featureCount())
    read = table_snapshot(layer)
    key = ("table", layer.name(), _data_key(layer))
    return lambda _: cached(key, lambda: _SizedTable(read())).table


def _data_key(layer: QgsMapLayer) -> Hashable:
    return Inputs(_project_of(layer)).add_layer(layer).key


def _project_of(layer: QgsMapLayer) -> QgsProject:
    return layer.project() or QgsProject.instance()


def _snapshot(layer: QgsVectorLayer, kinds: GeometryTypes) -> FeatureReader:
    refuse_beyond_limit(layer.featureCount())
    return FeatureReader(
        FeatureSource(layer), layer.crs3D(), kinds, layer.createExpressionContext()
    )
