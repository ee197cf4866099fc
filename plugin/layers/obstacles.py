"""Readers for links whose layers block the view."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Callable

from qgis.core import Qgis, QgsDateTimeRange, QgsVectorLayer

from ..cache import cached
from ..core.context import BuildContext
from ..core.effect import OBJECT_FIELD
from ..core.parameters import LayerLink, LinkReader, Settings
from ..core.parts import Parts
from ..geo.obstacles import Obstacles
from ..messages import EffectError, FeatureProblems, reworded, tr
from .inputs import Inputs, project_of
from .reader import FeatureReader, check_overrides
from .snapshots import layer_reader, layer_timeline, vector_reader
from .timeline import follows_time, span_key

MakeObstacles = Callable[[Parts, BuildContext], Obstacles]


def link_key(
    link: LayerLink, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
) -> tuple[Hashable, QgsDateTimeRange | None]:
    """Returns a cache key for a linked layer, and the map's time if that layer follows it."""
    span = span if follows_time(layer) else None
    return (Inputs(project_of(layer)).add_link(link, layer, values).key, span_key(span)), span


def polygon_obstacles_reader(
    layer: QgsVectorLayer,
    settings: Settings,
    make: MakeObstacles,
    key: Hashable = None,
    span: QgsDateTimeRange | None = None,
) -> LinkReader:
    """Returns a reader that makes obstacles of a layer's polygons, read with these settings."""
    reader = vector_reader(layer, (Qgis.GeometryType.Polygon,))
    reader.keeps_faces = True
    reader.fixed, reader.overrides = settings
    check_overrides(reader.overrides, layer.fields(), layer.name())
    if span is not None:
        reader.timeline = layer_timeline(layer, span, OBJECT_FIELD, "")
    return _obstacles_reader(layer.name(), key, reader, make)


def effect_obstacles_reader(
    layer: Any, key: Hashable = None, span: QgsDateTimeRange | None = None
) -> LinkReader:
    """Returns a reader of the obstacles that an effect layer's effect declares."""
    source, style = layer.source_layer(), layer.effect_style()
    if source is None or not source.isValid():
        raise EffectError(tr("The source of “{layer}” is missing.").format(layer=layer.name()))
    reader = layer_reader(source, style, {}, span)
    return _obstacles_reader(layer.name(), key, reader, style.effect.obstacles)


def _obstacles_reader(
    name: str, key: Hashable, reader: FeatureReader, make: MakeObstacles
) -> LinkReader:
    """Caches the obstacles if there is a key, so that moving a sensor does not reread a town."""

    def make_with_problems(context: BuildContext) -> Obstacles:
        outer_problems, context.problems = context.problems, FeatureProblems()
        try:
            obstacles = make(reader.read(context), context)
            return replace(obstacles, problems=context.problems.messages())
        finally:
            context.problems = outer_problems

    def read(context: BuildContext) -> Obstacles:
        if key is None:
            obstacles = make_with_problems(context)
        else:
            key_in_scene = ("obstacles", key, context.key)
            obstacles = cached(key_in_scene, partial(make_with_problems, context))
        for problem in obstacles.problems:
            context.problems.note(reworded(problem, f"{name}: {problem}"))
        return obstacles

    return read
