"""The wall effect: a fence of light along lines and around polygons."""

from __future__ import annotations

from pathlib import Path

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Choice, Color, Number
from ...lazy import lazy
from ...messages import tr
from ..shared.altitude import ALTITUDE

# fmt: off
WALL = Effect(
    name="wall",
    title=tr("Wall"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="walls.md",
    geometries=(Qgis.GeometryType.Line, Qgis.GeometryType.Polygon),
    sections={
        tr("Wall"): (
            Choice("style", tr("Style"), tr("The pattern of its light."), "bands",
                   (("bands", tr("Rising bands")), ("fade", tr("Fading top")),
                    ("stripes", tr("Running stripes")))),
            Color("color", tr("Colour"), tr("With its opacity."), "#00dcc3"),
            Number("height_m", tr("Height"),
                   tr("From its foot to its top. An automatic height suits the features' size."),
                   None, 0.01, 1_000_000, "m", automatic=tr("Automatic")),
            ALTITUDE,
            Number("width_px", tr("Foot line"), tr("It shows the wall from above and from afar."),
                   2.5, 0, 50, "px"),
        ),
        tr("Motion"): (
            Number("speed_m_s", tr("Speed"),
                   tr("Bands rise and stripes run this fast. A negative speed turns them round."),
                   None, -100_000, 100_000, "m/s", automatic=tr("Automatic")),
            Number("spacing_m", tr("Spacing"), tr("From one band or stripe to the next."),
                   None, 0.01, 1_000_000, "m", automatic=tr("Automatic")),
        ),
    },
    passes=lazy(f"{__name__}.passes", "wall_passes"),
    legend=lambda values: [
        ("color", tr("Wall") if values["height_m"] is None else tr("Wall, {height_m} high"))
    ],
    presets={
        "fence": (tr("Fence"), {}),
        "boundary": (tr("Boundary"), {"style": "fade", "color": "#1e9bff"}),
        "warning": (tr("Warning"), {"style": "stripes", "color": "#ffc414"}),
        "no_entry": (tr("No entry"), {"color": "#ff3226"}),
    },
    layer_wide=("style",),
    measured=("height_m",),
    color_parameter="color",
    main_parameters=("style", "color", "height_m"),
    framing=lambda values: Framing(height_m=values["height_m"] or 0, look_down_deg=28),
)
# fmt: on
