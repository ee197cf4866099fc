"""What an effect declares about itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Callable

from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProperty,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ..messages import tr
from .context import BuildContext
from .parameters import Choice, Field, Parameter
from .parts import Parts

if TYPE_CHECKING:
    from ..render.graph import Stage
    from ..render.passes import Pass
    from ..sources.fields import FoundValue

OBJECT_FIELD = Field(
    "object_field",
    tr("Object field"),
    tr("Rows of a temporal layer that share its value, or else their geometry, are interpolated."),
    "",
)

AREA = Choice(
    "area",
    tr("Covers"),
    tr("The whole scene takes the first feature's values."),
    "features",
    (("features", tr("The features")), ("scene", tr("The whole scene"))),
)

# Fixed values and overrides, by parameter.
Settings = tuple[dict[Parameter, Any], dict[Parameter, QgsProperty]]


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    manual_page: str
    geometries: tuple[Qgis.GeometryType, ...]
    sections: Mapping[str, tuple[Parameter, ...]]  # by their headings in the form
    passes: Callable[[Parts, BuildContext], list[Pass]]
    # Rows of (colour or its parameter, text). In the text, {name} is that parameter's value.
    # Besides the parameters' values, it is given the source layer as "source".
    legend: Callable[[Mapping[str, Any]], list[tuple[str, str]]]
    presets: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    # How many metres it extends beyond a feature with these values and this "geometry" type.
    reach_m: Callable[[Mapping[str, Any]], float] | None = None
    layer_wide: tuple[str, ...] = ()  # the parameters that cannot be data-defined
    stages: tuple[Stage, ...] = ()  # those that it adds to the frame graph, with their targets
    measured: tuple[str, ...] = ()  # the parameters that a result depends on; see preset_values()
    keeps_faces: bool = False  # see feature_parts()
    blends: bool = False  # whether a 3D view fades from one of its states to the next
    takes_rasters: bool = False  # as its source; it then gets one part, and linked["source"]
    # Further settings that the source layer itself supplies, such as a building's levels.
    source_values: Callable[[QgsVectorLayer], Settings] | None = None
    # Finds what a source's fields give, if it is a kind of table that the effect knows.
    find_fields: Callable[[QgsVectorLayer], Sequence[FoundValue]] | None = None
    # The first and last second that it follows, from its parameters' values (QgsProperty where
    # data-defined). In those, a link is its layer or None, and "source" is the source layer.
    time_span: Callable[[Mapping[str, Any]], tuple[float, float] | None] | None = None

    def with_time(self) -> Effect:
        """With the parameter that every effect has."""
        heading = tr("Time")
        sections = {**self.sections, heading: (*self.sections.get(heading, ()), OBJECT_FIELD)}
        return replace(self, sections=sections, layer_wide=(*self.layer_wide, OBJECT_FIELD.name))

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for section in self.sections.values() for parameter in section]

    def preset_values(self, preset: str) -> dict[str, Any]:
        """The preset's values, and defaults that undo the other presets.

        A measured value is never undone: it changes only if this preset names it. A preset that
        names one is for equipment, and undoes nothing at all.
        """
        own = self.presets[preset][1]
        if not own.keys().isdisjoint(self.measured):
            return dict(own)
        named = {name for _, values in self.presets.values() for name in values}
        undone = named - set(self.measured)
        defaults = {each.name: each.default for each in self.parameters if each.name in undone}
        return {**defaults, **own}

    def suits(self, source: QgsMapLayer | None) -> bool:
        if isinstance(source, QgsVectorLayer):
            return source.geometryType() in (*self.geometries, Qgis.GeometryType.Unknown)
        return self.takes_rasters and isinstance(source, QgsRasterLayer)
