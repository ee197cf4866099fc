"""The track effect: aircraft, ships and vehicles that move along their fixes or lines."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProperty, QgsVectorLayer

from ...core.effect import TIME_SECTION, Effect, Framing, Values
from ...core.parameters import (
    Choice,
    Color,
    FieldOrExpression,
    FilePath,
    Name,
    Number,
    Ramp,
    Slider,
    Switch,
)
from ...lazy import lazy
from ...messages import tr
from ...sources.fields import FoundValue, field_named
from ...sources.quantities import unit_in_name
from ..shared.magnitudes import number_text
from .stages import STAGES

_SPEED = Number(
    "speed_m_s",
    tr("Speed"),
    tr("Along a line. Without one, its M values are its times."),
    None,
    0.001,
    100_000,
    "m/s",
    automatic=tr("Automatic"),
)
_SPEED_FIELDS = [f"speed_{unit}" for unit in ("m_s", "kmh", "kph", "kt", "kn", "knots", "mph")]
_RAMP = "#2a6bff;#12d0e8;#8cf04a;#ffd21f;#ff5a2a"

# fmt: off
_SECTIONS = {
    tr("Marker"): (
        Choice("marker", tr("Marker"), tr("From close by, it is a solid of its true size."), "auto",
               (("auto", tr("Automatic")), ("arrow", tr("Arrow")), ("aircraft", tr("Aircraft")),
                ("glider", tr("Glider")), ("ship", tr("Ship")), ("vehicle", tr("Vehicle")),
                ("dot", tr("Dot")), ("none", tr("None")))),
        FilePath("file", tr("Model file"),
                 tr("A .glb or .gltf file that replaces the marker."), ""),
        Number("size_m", tr("Size"), tr("Its longest side."),
               None, 0.01, 100_000, "m", automatic=tr("Automatic")),
        Number("size_px", tr("Least size on screen"),
               tr("An automatic one shrinks where tracks crowd together."),
               None, 0, 500, "px", automatic=tr("Automatic")),
        Number("turn_deg", tr("Turn the model"),
               tr("Clockwise, for a model whose front is not glTF's +Z."), 0.0, -360, 360, "°"),
        Switch("labels", tr("Labels"), tr("One that would cover another is left out."), True),
        Name("label", tr("Label"), tr("Without one, it is the track's name."), ""),
    ),
    tr("Look"): (
        Choice("color_by", tr("Colour by"), tr("Heights and speeds use the ramp."), "color",
               (("color", tr("Colour")), ("track", tr("Track")), ("height", tr("Height")),
                ("speed", tr("Speed")))),
        Color("color", tr("Colour"), tr("With its opacity."), "#14c8ff"),
        Ramp("ramp", tr("Ramp"), tr("From 0 to its highest height or speed."), _RAMP),
        Number("ramp_height_m", tr("Top of the ramp, by height"), tr("Above sea level."),
               None, 1, 100_000_000, "m", automatic=tr("Automatic")),
        Number("ramp_speed_m_s", tr("Top of the ramp, by speed"), tr("Over the ground."),
               None, 0.01, 100_000, "m/s", automatic=tr("Automatic")),
        Number("trail_s", tr("Trail"), tr("How far back it reaches. With 0, there is none."),
               None, 0, 1e9, "s", automatic=tr("Automatic")),
        Number("width_px", tr("Trail width"), tr("On the screen."),
               None, 0.1, 100, "px", automatic=tr("Automatic")),
        Switch("curtain", tr("Curtain"), tr("It hangs from the trail to the ground."), False),
        Slider("hidden_pct", tr("Where hidden"),
               tr("Its opacity behind buildings and under the ground."), 20.0, 0, 100, "%"),
    ),
    tr("Fixes"): (
        FieldOrExpression("height_field", tr("Height field"),
                          tr("Without one: the Z, or a field such as altitude."), ""),
        Choice("height_unit", tr("Unit of heights"),
               tr("Automatic takes it from the field's name, or from a transponder's steps."),
               "auto", (("auto", tr("Automatic")), ("m", tr("Metres")), ("ft", tr("Feet")))),
        Choice("heights_above", tr("Heights are"), tr("Nothing is drawn below the ground."), "sea",
               (("sea", tr("Above sea level")), ("ground", tr("Above the ground")),
                ("none", tr("Ignored")))),
        Number("height_m", tr("Height"), tr("Above the ground, or above the geometry's Z."),
               0.0, 0, 1_000_000, "m"),
        FieldOrExpression("heading_field", tr("Heading field"),
                          tr("Where it has no heading, or 511, the course is taken."), ""),
        Number("gap_s", tr("Longest gap"), tr("Fixes that are further apart are not joined."),
               None, 0.001, 1e9, "s", automatic=tr("Automatic")),
        Number("top_speed_m_s", tr("Top speed"),
               tr("A fix that only a higher speed would reach is left out."),
               None, 0.01, 100_000, "m/s", automatic=tr("Automatic")),
        Switch("curves", tr("Curves"), tr("Joins points by curves, and not straight legs."), True),
        _SPEED,
    ),
    tr("Camera"): (
        Name("follow", tr("Follow"), tr("The name of the track that the camera follows."), ""),
    ),
    TIME_SECTION: (
        FieldOrExpression("time_field", tr("Time field"),
                          tr("The time of a point, or the start of a line."), ""),
        Choice("playback", tr("Playback"),
               tr("While the Temporal Controller is off. Automatic is live for a layer that "
                  "refreshes itself, or whose last fix is recent."), "auto",
               (("auto", tr("Automatic")), ("replay", tr("Replay in a loop")),
                ("live", tr("Live")))),
        Number("time_lapse", tr("Time lapse"), tr("A loop runs this many times as fast as life."),
               None, 0.001, 1e9, automatic=tr("Automatic")),
        Number("delay_s", tr("Live delay"),
               tr("A live picture is this far behind the last fix, so that it can move smoothly."),
               None, 0, 86_400, "s", automatic=tr("Automatic")),
    ),
}
_PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "plain": (tr("Tracks"), {}),
    "flights": (tr("Flights"), {"marker": "aircraft", "color_by": "height", "curtain": True}),
    "ships": (tr("Ships"), {"marker": "ship", "color_by": "speed"}),
    "vehicles": (tr("Vehicles"), {"marker": "vehicle", "color": "#ffb01f", "labels": False}),
    "comets": (tr("Comets"), {"marker": "dot", "color_by": "track", "labels": False}),
}
# fmt: on
_OWN_VALUES = ("marker", "file", "size_m", "size_px", "turn_deg", "label", "color", "trail_s")
_DATA_DEFINED = (*_OWN_VALUES, "width_px", "speed_m_s")


def _find_fields(source: QgsVectorLayer) -> list[FoundValue]:
    """Finds the lengths of ships, and the speeds of lines."""
    fields = source.fields().names()
    length = field_named(fields, "length", "length_m") if field_named(fields, "mmsi") else ""
    found = [FoundValue("size_m", QgsProperty.fromField(length))] if length else []
    if source.geometryType() == Qgis.GeometryType.Line:
        speed = field_named(fields, *_SPEED_FIELDS, "maxspeed")
        if speed:  # OpenStreetMap's maxspeed is in km/h, unless it says otherwise.
            unit = unit_in_name(speed, _SPEED.units()) or "km/h"
            found.append(FoundValue(_SPEED.name, QgsProperty.fromField(speed), unit))
    return found


def _legend(values: Values) -> list[tuple[str, str]]:
    stops = values["ramp"].split(";")
    if values["color_by"] not in ("height", "speed") or len(stops) < 2:
        is_own = values["color_by"] == "track"
        return [("color", tr("Tracks, each in its own colour") if is_own else tr("Tracks"))]
    is_height = values["color_by"] == "height"
    top, unit = (values["ramp_height_m"], "m") if is_height else (values["ramp_speed_m_s"], "m/s")
    if top is None:
        ends = (tr("Highest"), "0 m") if is_height else (tr("Fastest"), tr("Standing still"))
        return [(stops[-1], ends[0]), (stops[0], ends[1])]
    last = len(stops) - 1
    shown = sorted({round(last * step / 4) for step in range(5)}, reverse=True)
    return [(stops[stop], f"{number_text(top * stop / last, 5)} {unit}") for stop in shown]


TRACK = Effect(
    name="track",
    title=tr("Track"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="tracks.md",
    geometries=(Qgis.GeometryType.Point, Qgis.GeometryType.Line),
    sections=_SECTIONS,
    passes=lazy(f"{__name__}.passes", "track_passes"),
    legend=_legend,
    presets=_PRESETS,
    layer_wide=tuple(
        each.name
        for section in _SECTIONS.values()
        for each in section
        if each.name not in _DATA_DEFINED
    ),
    find_fields=_find_fields,
    motion=lazy(f"{__name__}.source", "motion_reader"),
    time_span=lazy(f"{__name__}.spans", "time_span"),
    stages=STAGES,
    color_parameter="color",
    main_parameters=("marker", "file", "color_by", "color", "trail_s", "curtain", "labels"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=lambda values: Framing(look_down_deg=26 if values["curtain"] else 38, is_marker=True),
    panel_tools=lazy(f"{__name__}.panel_tools", "TrackTools"),
)
