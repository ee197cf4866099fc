"""Picks the features that a view frames: all of them, or else the best group that stays legible."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsGeometry, QgsMapLayer, QgsPointXY, QgsProject
from qgis.utils import iface

from ..arrays import Array
from ..core.context import BuildContext
from ..core.effect import Effect, Framing, Values
from ..core.registry import EFFECTS
from ..core.survey import MOST_FEATURES, Survey
from ..geo.frames import transform_points
from ..geo.terrain import is_world_wide, terrain_layer
from ..layers.extent import feature_values
from ..layers.layer import EffectLayer
from .setup import extent_in, visible_layers

_LEAST_RADIUS_M = 2.0
_LEAST_RISE_M = 0.01  # Only what rises stands at its own Z, so even a flat effect does.
# Features are legible if together they cover this share of the ground shown, and each is not tiny.
_LEAST_COVERED, _MOST_RADII = 0.12, 22
_MOST_OF_TERRAIN = 0.55  # A view of more than this share of its width shows the terrain's edges.
_NARROWING = 0.8  # Each try at a group takes a window that is this much smaller.
_MARKER_SHARE = 0.3  # Markers get this share of their spread as room around them.
_MOST_OUTLINED = 80
_TOP_WIDTH = 0.5
_WHOLE_SCENE = Framing(look_down_deg=12, close_up_m=6000)
_EDGE_POINTS = 24
_TURNS = np.linspace(0, 2 * np.pi, _EDGE_POINTS, endpoint=False)
_RING = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_BOX = np.clip(1.3 * _RING, -1, 1)  # These are the same directions, nearly to a square's corners.
_SIGHTED_RISE = 0.3  # A feature is in sight if it can be seen at this share of its height.
_MOST_SIGHTED = 80
_POINT_SIZE = 1e-3  # A feature that is smaller than this, in map units, is a point.


class Subject(NamedTuple):
    """What a view should show.

    A row of `outline` or `spots` has x, y, the feature's own Z or 0, and metres above that.
    """

    outline: Array  # These points must lie within the picture.
    margins: Array  # This much of each one's x and y comes from the effect's radius.
    spots: Array  # No hill should hide these.
    look_down_deg: float
    all_centres: Array  # These two describe every surveyed feature, in or out of the group.
    all_radii: Array


class _Features(NamedTuple):
    """A row for each feature, in the scene's units."""

    centres: Array
    half_sizes: Array  # They include the effect's radius.
    edges: Array  # These points, shaped (n, _EDGE_POINTS, 2), outline the features alone.
    margins: Array  # The effect's radius moves each of those by this much.
    spots: Array
    rises_m: Array
    look_down_deg: Array
    is_marker: Array


def layers_to_frame(project: QgsProject) -> list[QgsMapLayer]:
    """Returns the shown effects, or else the terrain, or else all the shown layers."""
    shown, ground = visible_layers(project), terrain_layer(project)
    effects = [layer for layer in shown if isinstance(layer, EffectLayer)]
    local = [layer for layer in shown if not is_world_wide(layer)]
    return effects or (local or shown if ground is None or is_world_wide(ground) else [ground])


def subject_of(layers: Sequence[QgsMapLayer], context: BuildContext) -> Subject | None:
    """Returns what to frame of these layers, or None if they have no features."""
    # An effect with no source is all around, so it is framed only if there is nothing else.
    placed = [o for o in layers if not isinstance(o, EffectLayer) or _has_place(o)]
    found = [each for layer in placed if (each := _features_of(layer, context)) is not None]
    if not found and len(placed) < len(layers):
        found = _whole_scene(context)
    if not found:
        return None
    every = _Features(*map(np.concatenate, zip(*found)))
    every = _rows(every, slice(None, None, len(every.centres) // (2 * MOST_FEATURES) + 1))
    group = every if every.is_marker.all() else _rows(every, _legible_group(every, context))
    order = np.argsort(np.linalg.norm(group.centres - group.centres.mean(axis=0), axis=1))
    group = _rows(group, order[:: -(len(order) // _MOST_OUTLINED + 1)])
    edges, margins = group.edges.reshape(-1, 2), group.margins.reshape(-1, 2)
    tops = np.column_stack([group.spots, group.rises_m])
    # A tall thing has some width at its top too.
    shoulders = np.repeat(tops, _EDGE_POINTS, axis=0)
    shoulders[:, :2] = edges
    # The middles and the edges count alike.
    rim = shoulders[:: len(shoulders) // _MOST_SIGHTED + 1]
    sighted = np.concatenate([np.resize(tops, rim.shape), rim])
    shoulders[:, :2] += _TOP_WIDTH * margins
    weights = group.half_sizes.max(axis=1) ** 2
    return Subject(
        np.concatenate([np.column_stack([edges + margins, np.zeros_like(edges)]), shoulders]),
        np.concatenate([margins, _TOP_WIDTH * margins]),
        sighted * (1, 1, 1, _SIGHTED_RISE),
        float(np.average(group.look_down_deg, weights=weights)),
        every.centres,
        every.half_sizes.max(axis=1),
    )


def _has_place(layer: EffectLayer) -> bool:
    return layer.needs_source() or not layer.extent().isNull()


def _rows(features: _Features, chosen: Array | slice) -> _Features:
    return _Features(*(column[chosen] for column in features))


def _features_of(layer: QgsMapLayer, context: BuildContext) -> _Features | None:
    source, wanted, moves = layer, Framing(), False
    if isinstance(layer, EffectLayer) and layer.needs_source():
        source, style = layer.source_layer(), layer.effect_style()
        if source is not None and source.isValid() and style.effect_name in EFFECTS:
            each = [_framing(style.effect, values) for values in feature_values(source, style)]
            wanted = sorted(each, key=lambda one: one.radius_m)[len(each) // 2] if each else wanted
            moves = style.effect.motion is not None  # Its first rows are only one track's start.
    if source is None or not source.isValid():
        return None
    placed = source if source.isSpatial() else layer  # A table has no places.
    survey = Survey(placed, context, spreads=moves)
    if not len(survey.boxes):
        return None
    per_metre = 1 / survey.metres_per_unit
    return _sized(survey.boxes, survey.spots, _edges(survey), wanted, per_metre, context)


def _edges(survey: Survey) -> Array:
    """Returns points along each of a few lines or polygons, or else around each feature's box."""
    around = _around(survey.boxes)
    has_shapes = survey.geometry in (Qgis.GeometryType.Line, Qgis.GeometryType.Polygon)
    if not has_shapes or not len(around) == len(survey.features) <= _MOST_OUTLINED:
        return around
    context = survey.context
    to_scene = QgsCoordinateTransform(survey.source.crs(), context.crs, context.transform_context)
    along = transform_points(to_scene, np.array([_along(o.geometry()) for o in survey.features]))
    return np.where(np.isfinite(along), along, around)


def _along(shape: QgsGeometry) -> Array:
    """Returns evenly spaced points on a line, or on the hull of a polygon or of several lines."""
    is_line = shape.type() == Qgis.GeometryType.Line and shape.constGet().partCount() == 1
    path = shape if is_line else shape.convexHull()
    points = (path.interpolate(at) for at in np.linspace(0, 0.999, _EDGE_POINTS) * path.length())
    return np.array([(np.nan, np.nan) if at.isEmpty() else tuple(at.asPoint()) for at in points])


def _around(boxes: Array) -> Array:
    return np.asarray(boxes.mean(axis=1)[:, None] + np.ptp(boxes, axis=1)[:, None] / 2 * _BOX)


def _whole_scene(context: BuildContext) -> list[_Features]:
    """Returns the middle of the terrain, or else of the local layers, or else of the 2D map."""
    project = QgsProject.instance()
    local = [
        o
        for o in (terrain_layer(project), *visible_layers(project))
        if o is not None and not is_world_wide(o)
    ]
    extent = extent_in(context.crs, local[:1] if terrain_layer(project) in local else local)
    if extent.isNull() and iface is not None and project.crs() == context.crs:
        extent = iface.mapCanvas().extent()
    if extent.isNull():
        return []
    box, middle = np.reshape(extent.toRectF().getCoords(), (1, 2, 2)), extent.center()
    per_metre = float(context.units_per_metre(QgsPointXY(middle)).mean())
    return [_sized(box, np.array([[*middle, 0]]), _around(box), _WHOLE_SCENE, per_metre, context)]


def _framing(effect: Effect, values: Values) -> Framing:
    """Returns how the effect wants one feature shown. Its height includes the feature's own."""
    if effect.framing is not None:
        wanted = effect.framing(values)
    else:
        wanted = Framing(effect.reach_m(values) if effect.reach_m else 0.0)
    raised_m = max(values.get(effect.height_parameter) or 0.0, 0.0)
    return wanted._replace(height_m=max(wanted.height_m, raised_m))


def _sized(
    boxes: Array,
    spots: Array,
    edges: Array,
    wanted: Framing,
    per_metre: float,
    context: BuildContext,
) -> _Features:
    """Grows features by the effect's radius, and cuts them to the terrain and to the close-up."""
    low, high, spots = boxes[:, 0], boxes[:, 1], spots.copy()
    ground = _terrain_box(context)
    if ground is not None and _overlap(low, high, ground).any():
        inside = _overlap(low, high, ground)
        low, high = np.clip(low[inside], *ground), np.clip(high[inside], *ground)
        spots, edges = spots[inside], edges[inside]
        is_cut_off = (spots[:, :2] != np.clip(spots[:, :2], *ground)).any(axis=1)
        spots[is_cut_off, :2] = (low + high)[is_cut_off] / 2
    else:
        ground = None
    radius = max(wanted.radius_m, _LEAST_RADIUS_M) * per_metre
    if wanted.is_marker:
        radius = max(radius, _MARKER_SHARE * float(np.ptp(spots[:, :2], axis=0).max()))
    if wanted.close_up_m is not None:
        half = wanted.close_up_m * per_metre / 2
        radius = min(radius, half)
        low, high = np.maximum(low, spots[:, :2] - half), np.minimum(high, spots[:, :2] + half)
    own_sizes = (high - low) / 2
    middles, low, high = (low + high) / 2, low - radius, high + radius
    half_sizes = own_sizes + radius
    if ground is not None:
        low, high = np.clip(low, *ground), np.clip(high, *ground)
        half_sizes = np.minimum(high - low, _MOST_OF_TERRAIN * (ground[1] - ground[0])) / 2
        middles = np.clip(middles, low + half_sizes, high - half_sizes)
    own_sizes, same = np.minimum(own_sizes, half_sizes), np.ones(len(spots))
    # A feature that was cut short is outlined by what is left of its box.
    left = np.stack([middles - own_sizes, middles + own_sizes], axis=1)
    is_whole = (np.abs(edges - middles[:, None]) <= own_sizes[:, None] + _POINT_SIZE).all(
        axis=(1, 2)
    )
    edges = np.where(is_whole[:, None, None], edges, _around(left))
    outward = edges - middles[:, None]
    lengths = np.linalg.norm(outward, axis=2, keepdims=True)
    outward = np.where(lengths > _POINT_SIZE, outward / np.maximum(lengths, _POINT_SIZE), _RING)
    return _Features(
        middles,
        half_sizes,
        edges,
        (half_sizes - own_sizes)[:, None] * outward,
        spots,
        max(wanted.height_m, _LEAST_RISE_M) * same,
        wanted.look_down_deg * same,
        wanted.is_marker * same,
    )


def _terrain_box(context: BuildContext) -> Array | None:
    extent = context.terrain_extent()
    return None if extent is None else np.reshape(extent.toRectF().getCoords(), (2, 2))


def _overlap(low: Array, high: Array, box: Array) -> Array:
    return np.asarray(((high >= box[0]) & (low <= box[1])).all(axis=1))


def _legible_group(features: _Features, context: BuildContext) -> Array:
    """Returns a mask of the features in the widest window in which they are still legible."""
    per_metre = context.units_per_metre(QgsPointXY(*features.centres[0])).mean()
    radii = np.maximum(features.half_sizes.max(axis=1), features.rises_m * per_metre / 2)
    gaps = np.linalg.norm(features.centres[:, None] - features.centres, axis=2)
    reach = float(gaps.max(axis=1).min())
    while True:
        near = gaps <= reach
        covered = near @ radii**2
        group = np.asarray(near[covered.argmax()])
        largest = radii[group].max()
        is_dense = covered.max() >= _LEAST_COVERED * (reach + largest) ** 2
        if is_dense and reach <= _MOST_RADII * radii[group].mean():
            return group
        reach *= _NARROWING
