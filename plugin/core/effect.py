"""The declaration of an effect: its parameters, its passes and its hooks."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ..messages import tr
from .context import BuildContext
from .parameters import Field, Parameter, Settings
from .parts import Parts

if TYPE_CHECKING:
    from ..geo.obstacles import Obstacles
    from ..render.graph import Stage
    from ..render.passes import Pass
    from ..sources.fields import FoundValue
    from .motion import Motion
    from .survey import Survey

OBJECT_FIELD = Field(
    "object_field",
    tr("Object field"),
    tr("Rows of a temporal layer that share its value, or else their geometry, are interpolated."),
    "",
)
TIME_SECTION = tr("Time")  # This heading is for the parameters that bear on Effect.time_span.

Values = Mapping[str, Any]  # These are the values of an effect's parameters, by name.
MotionReader = Callable[[BuildContext], "Motion"]  # The main thread makes it, and any can call it.


class Consent(NamedTuple):
    """Says that a parameter holds code, which must not run from a file until the user agrees.

    Code that a script hands over counts as agreed. The effect's `passes` function raises
    EffectError(request) for other code, and the warning then has a button that gives consent.
    """

    parameter: str
    is_given: Callable[[str], bool]
    give: Callable[[str], None]  # The consent lasts until QGIS closes.
    remember: Callable[[Iterable[str]], None]  # Consent that was given to these becomes lasting.
    request: str
    button_text: str


class FileOpener(NamedTuple):
    """Says that an effect reads files of its own, which the menu or a drop on QGIS opens."""

    menu_text: str
    name_filter: str  # as for QFileDialog
    takes: Callable[[str], bool]  # It says quickly whether a dropped file or folder is its own.
    # It gets the paths and a function for progress from 0 to 1, on a background thread. It returns
    # a function that adds the layers on the main thread, and returns the effect layer.
    prepare: Callable[[Sequence[str], Callable[[float], None]], Callable[[], Any]]


class Framing(NamedTuple):
    """Says how a new view shows one feature of an effect. It takes in as many as stay legible."""

    radius_m: float = 0.0  # The part that is worth seeing extends this far beyond the feature.
    height_m: float = 0.0  # It rises this far above the ground.
    look_down_deg: float = 19.0  # Under 22°, the sky shows. Marks on the ground need about 35°.
    close_up_m: float | None = None  # If it is set, a view shows at most this much of a feature.
    is_marker: bool = False  # It keeps its size on screen, so a view takes in every feature.


@dataclass(frozen=True)
class Effect:
    """The declaration of an effect. docs/extending.md explains each field."""

    name: str  # Projects and scripts use it, so it must never change.
    title: str
    geometries: tuple[Qgis.GeometryType, ...]
    sections: Mapping[str, tuple[Parameter, ...]]  # The keys are the panel's headings.
    passes: Callable[[Parts, BuildContext], list[Pass]]
    # Returns rows of a colour, or a colour parameter's name, and a text. In the text, {name} is
    # that parameter's value. The values include the source layer as "source".
    legend: Callable[[Values], list[tuple[str, str]]]
    icon: Path | None = None
    # This is a Markdown file of its own, or the name of a page of the plugin's manual.
    manual_page: Path | str = "using.md"
    presets: Mapping[str, tuple[str, Values]] = field(default_factory=dict)
    layer_wide: tuple[str, ...] = ()  # These parameters cannot be data-defined.
    measured: tuple[str, ...] = ()  # A result depends on these parameters; see preset_values().

    # These fields bear on how the source is read.
    takes_rasters: bool = False  # A raster source gives one part, and linked["source"].
    keeps_faces: bool = False  # Polygons with Z stay whole; see feature_parts().
    # Returns further settings that the source layer itself supplies, such as a building's levels.
    source_values: Callable[[QgsVectorLayer], Settings] | None = None
    # Finds what a source's fields give, if it is a kind of table that the effect knows.
    find_fields: Callable[[QgsVectorLayer], Sequence[FoundValue]] | None = None

    # These fields bear on time.
    # Returns the first and last second that it follows. In the values, a data-defined parameter
    # is a QgsProperty, a link is its layer or None, and "source" is the source layer.
    time_span: Callable[[Values], tuple[float, float] | None] | None = None
    # For a temporal source of such a geometry, the effect gets all rows, not just the current
    # ones. This names the DateTime parameter that then holds each row's start.
    start_time_parameters: Mapping[Qgis.GeometryType, str] = field(default_factory=dict)
    # It makes tracks of its source, and gets one part for each; see core/motion.py. This takes the
    # values, with "source" and "units", and the source's version. It runs on the main thread.
    motion: Callable[[Values, Hashable], MotionReader] | None = None
    blends: bool = False  # If so, a 3D view fades from one of its states to the next.

    # These fields bear on where and how it is drawn.
    stages: tuple[Stage, ...] = ()  # It adds these to the frame graph, with their targets.
    # Returns how far it extends beyond a feature. The values include the type as "geometry".
    reach_m: Callable[[Values], float] | None = None
    covers_scene: Callable[[Parts], bool] | None = None  # If so, it is in view from anywhere.
    # If it has any, it can be added with no source layer, and then starts with these values.
    sourceless_values: Values = field(default_factory=dict)
    sourceless_preset: str | None = None  # The menu then starts it with this preset.
    height_parameter: str = ""  # The pointer finds a point this many metres above its base.
    color_parameter: str = ""  # Without OpenGL, the 2D map draws outlines in this colour.
    # Returns its solid shapes, so that another effect can link to its layer as an obstacle.
    obstacles: Callable[[Parts, BuildContext], Obstacles] | None = None

    # These fields bear on the interface.
    main_parameters: tuple[str, ...] = ()  # The panel shows these few first.
    # Returns values that suit the data, for an effect that is added from the menu. A value may be
    # a QgsProperty, and None is left out. The survey has at least one feature.
    starting_values: Callable[[Survey], Values] | None = None
    # It gets the values that reach_m does. Without it, a view shows the effect's whole reach.
    framing: Callable[[Values], Framing] | None = None
    panel_tools: Callable[[Any], Any] | None = None  # Makes a widget for an EffectLayer's panel.
    consent: Consent | None = None
    opener: FileOpener | None = None

    def with_object_field(self) -> Effect:
        """Returns a copy with the parameter that every effect has."""
        section = (*self.sections.get(TIME_SECTION, ()), OBJECT_FIELD)
        return replace(
            self,
            sections={**self.sections, TIME_SECTION: section},
            layer_wide=(*self.layer_wide, OBJECT_FIELD.name),
        )

    @property
    def manual_address(self) -> str:
        """The name by which the manual opens its page."""
        return self.manual_page if isinstance(self.manual_page, str) else f"effects/{self.name}"

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for section in self.sections.values() for parameter in section]

    def thumbnail(self, preset: str) -> Path | None:
        """Returns the place of a preset's picture, which is beside the icon. It may be missing."""
        return self.icon and self.icon.parent / "thumbnails" / f"{self.name}_{preset}.jpg"

    def preset_values(self, preset: str) -> dict[str, Any]:
        """Returns the preset's values, and the defaults that undo the other presets.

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
        """Returns whether the layer can be this effect's source."""
        if isinstance(source, QgsVectorLayer):
            return source.geometryType() in (*self.geometries, Qgis.GeometryType.Unknown)
        return self.takes_rasters and isinstance(source, QgsRasterLayer)
