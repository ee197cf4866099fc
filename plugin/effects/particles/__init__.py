"""The particles effect: emitters on points, lines and polygons."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Choice, Color, FilePath, Number, Ramp, Switch
from ...environment.wind import WIND_PARAMETERS
from ...lazy import lazy
from ...messages import tr
from ..shared.firelight_stage import FIRELIGHT

# fmt: off
_SECTIONS = {
    tr("Emission"): (
        Number("rate_per_s", tr("Rate"), tr("Particles a second, for each feature."),
               40.0, 0, 200_000, "/s"),
        Number("min_life_s", tr("Least life"), tr("Of a particle."), 2.0, 0.01, 3600, "s"),
        Number("max_life_s", tr("Greatest life"), tr("Of a particle."), 3.0, 0.01, 3600, "s"),
        Number("burst_count", tr("Burst"), tr("Particles that start together, besides the rate."),
               0.0, 0, 200_000),
        Number("burst_every_s", tr("Burst every"), tr("The first comes as the emission starts."),
               5.0, 0.05, 86_400, "s"),
        Number("duration_s", tr("Duration"), tr("How long it emits, from the start of effects."),
               None, 0.01, 86_400, "s", automatic=tr("For ever")),
        Switch("loop", tr("Loop"), tr("Whether it starts again after its duration and a pause."),
               True),
        Number("pause_s", tr("Pause"), tr("Between loops."), 0.0, 0, 86_400, "s"),
    ),
    tr("Emitter"): (
        Choice("emitter", tr("Shape"),
               tr("All but the geometry sit in the middle of a line or polygon. A sphere sends "
                  "particles every way, and the others within the cone."),
               "geometry", (("geometry", tr("Along the geometry")), ("cone", tr("Cone")),
                            ("sphere", tr("Sphere")), ("box", tr("Box")))),
        Number("cone_deg", tr("Cone"), tr("The greatest angle from the emitter's axis."),
               45.0, 0, 180, "°"),
        Number("width_m", tr("Width"), tr("Of a box, a sphere or the cone's mouth."),
               0.0, 0, 100_000, "m"),
        Number("length_m", tr("Box length"), tr("Along the heading."),
               None, 0, 100_000, "m", automatic=tr("The width")),
        Number("depth_m", tr("Box height"), tr("Along the axis."),
               None, 0, 100_000, "m", automatic=tr("The width")),
        Number("heading_deg", tr("Heading"), tr("Clockwise from true north."), 0.0, -360, 360, "°",
               circular=True),
        Number("pitch_deg", tr("Pitch"), tr("The axis's angle above the horizon; 90 is up."),
               90.0, -90, 90, "°"),
        Number("roll_deg", tr("Roll"), tr("Clockwise about the axis."), 0.0, -360, 360, "°",
               circular=True),
        Number("height_m", tr("Height"), tr("Above the ground, or above the geometry's Z."),
               0.0, -1000, 100_000, "m"),
        Number("east_m", tr("Offset east"), tr("From the geometry."), 0.0, -100_000, 100_000, "m"),
        Number("north_m", tr("Offset north"), tr("From the geometry."),
               0.0, -100_000, 100_000, "m"),
    ),
    tr("Motion"): (
        Number("min_speed_m_s", tr("Least speed"), tr("At the start."), 3.0, 0, 2000, "m/s"),
        Number("max_speed_m_s", tr("Greatest speed"), tr("At the start."), 5.0, 0, 2000, "m/s"),
        Number("gravity_m_s2", tr("Gravity"), tr("9.81 falls freely; negative is buoyant."),
               0.0, -200, 200, "m/s²"),
        Number("drag_per_s", tr("Drag"),
               tr("How quickly a particle takes on the wind's speed. With 0, no wind moves it."),
               0.3, 0, 100, "/s"),
        Number("turbulence_m_s", tr("Turbulence"), tr("The speed of random eddies."),
               0.3, 0, 200, "m/s"),
        *WIND_PARAMETERS,
    ),
    tr("Look"): (
        Choice("sprite", tr("Sprite"), tr("Smoke is lit by the sun, and sparks trail."),
               "flame", (("flame", tr("Flame")), ("smoke", tr("Smoke")), ("soft", tr("Soft dot")),
                         ("spark", tr("Spark or drop")))),
        FilePath("picture", tr("Picture"), tr("Your own sprite, tinted by the colours."), ""),
        Number("size_m", tr("Size"), tr("A particle's width."), 2.0, 0.001, 10_000, "m"),
        Number("size_px", tr("Size on screen"), tr("Replaces the size in metres."),
               None, 1, 500, "px", automatic=tr("Not set")),
        Number("start_scale", tr("Start scale"), tr("Times the size."), 1.0, 0, 1000),
        Number("end_scale", tr("End scale"), tr("Times the size."), 1.0, 0, 1000),
        Color("color", tr("Start colour"), tr("With its opacity."), "#ffffff"),
        Color("end_color", tr("End colour"), tr("With its opacity."), "#008b0000"),
        Ramp("ramp", tr("Ramp"),
             tr("Replaces the two colours: a QGIS ramp, or colours parted by semicolons."), ""),
        Number("glow_pct", tr("Glow"),
               tr("At 100, a particle shines and hides nothing. At 0, daylight lights it."),
               50.0, 0, 100, "%"),
    ),
}
_PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "flame": (tr("Plain flame"), {"start_scale": 5, "end_scale": 6, "gravity_m_s2": -1}),
    "campfire": (tr("Campfire"), {
        "rate_per_s": 45, "min_life_s": 0.5, "max_life_s": 1.0, "min_speed_m_s": 0.3,
        "max_speed_m_s": 0.7, "cone_deg": 12, "width_m": 0.55, "gravity_m_s2": -1.6,
        "drag_per_s": 0.2, "turbulence_m_s": 0.12, "size_m": 0.9, "end_scale": 0.7}),
    "chimney": (tr("Chimney"), {
        "sprite": "smoke", "rate_per_s": 7, "min_life_s": 16, "max_life_s": 24, "cone_deg": 8,
        "min_speed_m_s": 5, "max_speed_m_s": 7, "gravity_m_s2": -0.45, "drag_per_s": 0.5,
        "turbulence_m_s": 0.35, "size_m": 3, "end_scale": 9, "color": "#d95c5a58",
        "end_color": "#00a5a5a8", "glow_pct": 0}),
    "steam": (tr("Steam"), {
        "sprite": "smoke", "rate_per_s": 18, "min_life_s": 3, "max_life_s": 6, "cone_deg": 10,
        "min_speed_m_s": 5, "max_speed_m_s": 7, "gravity_m_s2": -1.2, "drag_per_s": 0.6,
        "turbulence_m_s": 0.5, "size_m": 1.4, "end_scale": 6.5, "color": "#ccffffff",
        "end_color": "#00ffffff", "glow_pct": 0}),
    "fountain": (tr("Fountain"), {
        "sprite": "spark", "rate_per_s": 2500, "min_life_s": 2.3, "max_life_s": 2.9, "cone_deg": 7,
        "min_speed_m_s": 11, "max_speed_m_s": 15, "gravity_m_s2": 9.81, "drag_per_s": 0.1,
        "turbulence_m_s": 0.05, "size_m": 0.07, "end_scale": 1.5, "color": "#ccf2f8ff",
        "end_color": "#55cfe6ff", "glow_pct": 0}),
    "explosion": (tr("Explosion"), {
        "sprite": "smoke", "emitter": "sphere", "width_m": 3, "rate_per_s": 0,
        "burst_count": 140, "burst_every_s": 6, "min_life_s": 2.5, "max_life_s": 5.5,
        "min_speed_m_s": 8, "max_speed_m_s": 42, "drag_per_s": 3.2, "gravity_m_s2": -11,
        "turbulence_m_s": 0.6, "size_m": 7, "end_scale": 2.4, "glow_pct": 10,
        "ramp": "#fffbe0;#ffc23a;#f0620f;#e6702a10;#d9302824;#bf383533;#8c45423f;#4d55524f;"
                "#00605d5a"}),
    "dust": (tr("Dust"), {
        "sprite": "smoke", "rate_per_s": 20, "min_life_s": 5, "max_life_s": 9, "cone_deg": 75,
        "width_m": 8, "min_speed_m_s": 1, "max_speed_m_s": 3, "gravity_m_s2": -0.2,
        "drag_per_s": 0.9, "turbulence_m_s": 0.7, "size_m": 5, "end_scale": 3.5,
        "color": "#66b89c72", "end_color": "#00cdb897", "glow_pct": 0}),
}
# fmt: on


def _framing(values: Mapping[str, Any]) -> Framing:
    size_m = values["size_m"] * max(values["start_scale"], values["end_scale"])
    flight_m = 0.4 * values["max_speed_m_s"] * values["max_life_s"] + values["width_m"]
    return Framing(size_m + flight_m, size_m + flight_m, 14, close_up_m=25 * size_m)


PARTICLES = Effect(
    name="particles",
    title=tr("Particles"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="fire.md",
    geometries=(Qgis.GeometryType.Point, Qgis.GeometryType.Line, Qgis.GeometryType.Polygon),
    sections=_SECTIONS,
    passes=lazy(f"{__name__}.passes", "particle_passes"),
    legend=lambda values: [("color", tr("Particles, {rate_per_s}"))],
    stages=(FIRELIGHT,),
    presets=_PRESETS,
    reach_m=lambda values: float(
        (values["max_speed_m_s"] + 3) * values["max_life_s"] + values["width_m"]
    ),
    main_parameters=("sprite", "rate_per_s", "size_m", "color", "end_color"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=_framing,
    layer_wide=("sprite", "picture", "ramp"),
    # The presets are looks, and leave the emitter where the user put it.
    measured=("heading_deg", "pitch_deg", "roll_deg", "height_m", "east_m", "north_m"),
    height_parameter="height_m",
    color_parameter="color",
)
