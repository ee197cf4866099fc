"""The flow effect: marks that run along lines, or along arcs between places."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProperty, QgsVectorLayer

from ...core.effect import Effect, Framing, Values
from ...core.parameters import Choice, Color, Number, Ramp, Slider
from ...lazy import lazy
from ...messages import tr
from ...sources.fields import FoundValue, field_named
from ..shared.altitude import ALTITUDE
from ..shared.magnitudes import magnitude_legend
from .directions import DIRECTION, oneway_property
from .places import DESTINATION_FIELD, ORIGIN_FIELD, PLACE_FIELD, PLACES, find_places
from .stages import LINES

_LINE = Qgis.GeometryType.Line
_VOLUME_FIELDS = (
    *("volume", "count", "flow", "flows", "trips", "passengers", "flights", "total", "weight"),
    *("value", "amount", "anzahl"),
)
_VOLUME_RAMP = "#b31470e6;#9a55ff;#ff6a3c;#ffd23c"
_VOLUME_LINE_PCT = 70.0  # The line itself carries the data, so it is stronger.

# fmt: off
_SECTIONS = {
    tr("Look"): (
        Choice("style", tr("Style"), tr("The marks that run along a line."), "pulses",
               (("pulses", tr("Pulses")), ("dashes", tr("Dashes")), ("arrows", tr("Arrows")))),
        Color("color", tr("Colour"), tr("With its opacity."), "#ff9a1a"),
        Ramp("ramp", tr("Ramp"),
             tr("Replaces the colour. It runs from 0 to the largest volume, or else speed."), ""),
        Number("width_px", tr("Width on screen"),
               tr("An automatic width shrinks where lines crowd together."),
               None, 0.1, 100, "px", automatic=tr("Automatic")),
        Number("width_m", tr("Width"), tr("Replaces the width on screen."),
               None, 0.001, 1_000_000, "m", automatic=tr("Not set")),
        Slider("line_pct", tr("Line"), tr("Its strength between the marks."), 40.0, 0, 100, "%"),
        Slider("hidden_pct", tr("Where hidden"),
               tr("Its opacity behind buildings and under the ground."), 0.0, 0, 100, "%"),
    ),
    tr("Motion"): (
        Number("speed_m_s", tr("Speed"),
               tr("An automatic speed shows at every distance. A negative one runs backward."),
               None, -10_000_000, 10_000_000, "m/s", automatic=tr("Automatic")),
        Number("spacing_m", tr("Spacing"),
               tr("From one mark to the next. An automatic spacing suits the distance."),
               None, 0.01, 40_000_000, "m", automatic=tr("Automatic")),
        DIRECTION,
        Choice("keep_to", tr("Traffic keeps"), tr("On a line that flows both ways."), "right",
               (("right", tr("To the right")), ("left", tr("To the left")))),
    ),
    tr("Path"): (
        Choice("shape", tr("Shape"),
               tr("An arc joins a line's two ends. Automatic draws arcs for a table."), "auto",
               (("auto", tr("Automatic")), ("line", tr("Line")), ("arc", tr("Arc")))),
        Number("arc_height_pct", tr("Arc height"), tr("As a share of the arc's length."),
               18.0, 0, 200, "%"),
        ALTITUDE,
        Number("height_m", tr("Height"), tr("Above the ground, or above the geometry's Z."),
               0.0, -10_000, 1_000_000, "m"),
    ),
    tr("Flow volume"): (
        Number("volume", tr("Flow volume"), tr("The width is in proportion to it."),
               None, 0, 1e18, automatic=tr("Not set")),
        Number("full_volume", tr("Full width at"),
               tr("Set it to compare layers, or times, at one scale."),
               None, 1e-9, 1e18, automatic=tr("The largest volume")),
    ),
    tr("Origins and destinations"): (PLACES, ORIGIN_FIELD, DESTINATION_FIELD, PLACE_FIELD),
}
_PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "traffic": (tr("Traffic"), {}),
    "river": (tr("River"), {"color": "#2aa9ff", "line_pct": 60}),
    "pipeline": (tr("Pipeline"), {"style": "dashes", "color": "#2fe08a", "hidden_pct": 45}),
    "route": (tr("Route"), {"style": "arrows", "color": "#19c8ff", "line_pct": 35}),
    "arcs": (tr("Arcs"), {"shape": "arc", "color": "#19c8ff"}),
}
# fmt: on


def _find_fields(source: QgsVectorLayer) -> list[FoundValue]:
    """Finds the direction of roads, or the volumes and the places of a table."""
    fields = source.fields().names()
    if source.isSpatial():
        oneway = oneway_property(fields) if source.geometryType() == _LINE else None
        return [FoundValue(DIRECTION.name, oneway)] if oneway else []
    found, places, volume = [], find_places(source), field_named(fields, *_VOLUME_FIELDS)
    if places is not None:
        found.append(FoundValue(PLACES.name, places.id()))
    if volume:
        found.append(FoundValue("volume", QgsProperty.fromField(volume)))
        found.append(FoundValue("ramp", _VOLUME_RAMP, conflicts=("color",)))
        found.append(FoundValue("line_pct", _VOLUME_LINE_PCT))
    return found


def _legend(values: Values) -> list[tuple[str, str]]:
    stops = values["ramp"].split(";") if values["ramp"] else ["color"]
    volume, speed = values["volume"], values["speed_m_s"]
    if isinstance(volume, QgsProperty):
        return magnitude_legend(values, volume, values["full_volume"])
    if len(stops) > 1 and isinstance(speed, QgsProperty):
        return [(stops[-1], tr("Fastest")), (stops[0], tr("Standing still"))]
    return [(stops[-1], tr("Flow") if speed is None else tr("Flow at {speed_m_s}"))]


FLOW = Effect(
    name="flow",
    title=tr("Flow"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="flows.md",
    geometries=(_LINE, Qgis.GeometryType.Polygon, Qgis.GeometryType.Null),
    sections=_SECTIONS,
    passes=lazy(f"{__name__}.passes", "flow_passes"),
    legend=_legend,
    presets=_PRESETS,
    layer_wide=(
        *("style", "ramp", "line_pct", "hidden_pct", "shape", "full_volume"),
        *(each.name for each in (PLACES, ORIGIN_FIELD, DESTINATION_FIELD, PLACE_FIELD)),
    ),
    find_fields=_find_fields,
    stages=(LINES,),
    color_parameter="color",
    main_parameters=("style", "color", "width_px", "speed_m_s", "direction"),
    framing=lambda values: Framing(look_down_deg=38),
)
