"""Takes snapshots of a layer and those that it links to. Any thread can then read them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Callable

from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsFields,
    QgsMapLayer,
    QgsProperty,
    QgsVectorLayer,
)

from ..cache import cached
from ..core.context import BuildContext
from ..core.effect import OBJECT_FIELD
from ..core.parameters import LayerLink, LinkReader, Parameter, geometry_name
from ..geo.features import GeometryTypes
from ..messages import tr
from ..sources.features import FeatureSource
from ..sources.tables import Table, missing_field_message, table_snapshot
from .inputs import Inputs, project_of
from .movers import link_rides, makes_motion, mover_style
from .moving_reader import MoverReader, RiderReader, moving_reader
from .raster_snapshots import RasterReader, follow_raster_time, raster_reader, raster_snapshot
from .reader import FeatureReader, check_overrides, refuse_beyond_limit
from .scene_reader import SceneReader
from .style import ParameterError, Style
from .timeline import Timeline, is_temporal, start_expression
from .whole_scene import is_stand_in

# These fields identify one moving object by a standard: AIS, ADS-B and GPS tracks.
_IDENTIFIERS = ("mmsi", "icao24", "icao", "track_id", "track_fid")
_BYTES_PER_CELL = 80  # A table's cell takes about this much as a Python object.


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
    """Returns a reader of an effect's source and links. Call it on the main thread.

    Raises ValueError if the style does not suit the source.
    """
    check_source(source, style)
    declared = style.effect.parameters
    checked = style.with_parameters({p.name: style.value(p) for p in declared})
    checked.with_units({p.name: style.units[p.name] for p in declared if p.name in style.units})
    reader: FeatureReader
    if is_stand_in(source):
        reader = SceneReader(None, source.crs(), (), source.createExpressionContext())
    elif makes_motion(style):
        reader = moving_reader(source, style, MoverReader)
    elif mover := mover_style(source):
        reader = moving_reader(source, mover)
    elif isinstance(source, QgsVectorLayer):
        reader = vector_reader(source, style.effect.geometries)
    else:
        reader = raster_reader(source)
    project = project_of(source)
    reader.fixed = {p: checked.value(p) for p in declared}
    reader.fixed.update(checked.project_defaults(project))
    reader.overrides = {p: QgsProperty(found) for p, found in style.active_overrides().items()}
    if style.effect.source_values and isinstance(source, QgsVectorLayer):
        fixed, overrides = style.effect.source_values(source)
        reader.fixed.update(fixed)
        reader.overrides.update(overrides)
    reader.units, reader.folder = style.units, project.absolutePath()
    reader.keeps_faces = style.effect.keeps_faces
    if isinstance(reader, RasterReader):
        follow_raster_time(reader, source, span)
    elif is_temporal(source) and not isinstance(reader, RiderReader):
        _follow_time(reader, source, checked, span)
    for link, other in others.items():
        if other is None or not other.isValid() or not link.suits(other):
            reader.missing.append(link.label)
        else:
            reader.linked[link.name] = _link_reader(link, other, checked, span)
    if isinstance(source, QgsVectorLayer) and not source.isSpatial() and not is_stand_in(source):
        reader.use_places(source, checked.all_values())
    return reader


def _follow_time(
    reader: FeatureReader, source: QgsMapLayer, style: Style, span: QgsDateTimeRange | None
) -> None:
    start_time = style.effect.start_time_parameters.get(source.geometryType())
    if start_time and start_expression(source):
        reader.overrides.setdefault(
            style.declared(start_time), QgsProperty.fromExpression(start_expression(source))
        )
    elif span is not None:
        reader.timeline = layer_timeline(source, span, OBJECT_FIELD, style.value(OBJECT_FIELD))


def layer_timeline(
    layer: QgsVectorLayer, span: QgsDateTimeRange, parameter: Parameter, object_field: str
) -> Timeline:
    """Returns a layer's Timeline. A missing object field is an error in this parameter."""
    if object_field and layer.fields().lookupField(object_field) < 0:
        raise ParameterError(
            parameter, missing_field_message(parameter.name, layer.name(), object_field)
        )
    return Timeline(layer, span, object_field, data_key(layer))


def _link_timeline(
    link: LayerLink, layer: QgsVectorLayer, style: Style, span: QgsDateTimeRange
) -> Timeline:
    """Returns a link's Timeline. Its objects move if the effect has `<link>_object_field`."""
    if not link_rides(link, style):
        return layer_timeline(layer, span, link, "")
    parameter = style.declared(f"{link.name}_{OBJECT_FIELD.name}")
    usual = (style.value(OBJECT_FIELD), *_IDENTIFIERS)
    found = (field for field in usual if field and layer.fields().lookupField(field) >= 0)
    object_field = style.value(parameter) or next(found, "")
    timeline = layer_timeline(layer, span, parameter, object_field)
    if not object_field:
        timeline.unjoined_note = tr(
            "The points of “{layer}” show only at their own times. To make them move, choose the "
            "field that tells its objects apart under {parameter}."
        ).format(layer=layer.name(), parameter=parameter.label)
    return timeline


def _link_reader(
    link: LayerLink, other: Any, style: Style, span: QgsDateTimeRange | None
) -> LinkReader:
    own = link.own_reader(other, style.all_values(), span)
    if own is not None:
        return own
    if link.geometry is None:
        return raster_snapshot(other, span)
    if link.geometry == Qgis.GeometryType.Null:
        return _table_reader(other)
    if link_rides(link, style) and (mover := mover_style(other)):
        return moving_reader(other, mover).read
    shapes = vector_reader(other, (link.geometry,))
    shapes.linked = {"table": _table_reader(other)} if link.timed else {}
    if span is not None and is_temporal(other) and not link.timed:
        shapes.timeline = _link_timeline(link, other, style, span)
    return shapes.read


@dataclass(frozen=True)
class _SizedTable:
    table: Table

    @property
    def nbytes(self) -> int:
        return _BYTES_PER_CELL * len(self.table.rows) * (len(self.table.fields) + 1)


def _table_reader(layer: QgsVectorLayer) -> Callable[[BuildContext], Table]:
    """Returns a reader that caches the Table, so that a step in time reads nothing."""
    refuse_beyond_limit(layer.featureCount())
    read = table_snapshot(layer)
    key = ("table", layer.name(), data_key(layer))
    return lambda _: cached(key, lambda: _SizedTable(read())).table


def data_key(layer: QgsMapLayer) -> Hashable:
    """Returns a cache key that changes with the layer's data."""
    return Inputs(project_of(layer)).add_layer(layer).key


def vector_reader(layer: QgsVectorLayer, kinds: GeometryTypes) -> FeatureReader:
    """Returns a reader of a layer's geometries of these types, with no parameters yet."""
    refuse_beyond_limit(layer.featureCount())
    return FeatureReader(
        FeatureSource(layer), layer.crs3D(), kinds, layer.createExpressionContext()
    )
