"""The city effect, which restyles whatever buildings stand in an area."""

from __future__ import annotations

from pathlib import Path

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Color, Number, Slider, Switch
from ...lazy import lazy
from ...messages import tr
from ..shared.buildings import own_height_properties

# fmt: off
CITY = Effect(
    name="city",
    title=tr("City"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="cities.md",
    geometries=(Qgis.GeometryType.Polygon,),
    sections={
        tr("Gradient"): (
            Color("color", tr("Colour"),
                  tr("At street level. A see-through one keeps some of the building's own."),
                  "#1b3160"),
            Color("top_color", tr("Top colour"), tr("At the height below, and above it."),
                  "#9adcff"),
            Number("height_m", tr("Height"), tr("Of the gradient and the scan, above the ground."),
                   30.0, 1, 2000, "m"),
            Number("street_m", tr("Street level"),
                   tr("Set it if the buildings do not stand on the terrain."),
                   None, -1000, 10_000, "m", automatic=tr("The terrain")),
        ),
        tr("Buildings"): (
            Switch("extrude", tr("Raise footprints"),
                   tr("Draws the polygons themselves as buildings, at the heights in their "
                      "fields."),
                   False),
        ),
        tr("Lines"): (
            Color("line_color", tr("Line colour"), tr("Of the outlines and the scan line."),
                  "#5ce1ff"),
            Slider("outline_pct", tr("Outlines"), tr("The opacity of the buildings' edges."),
                   55.0, 0, 100, "%"),
            Number("scan_s", tr("Scan period"),
                   tr("The time that the line takes to rise. With 0, there is none."),
                   5.0, 0, 3600, "s"),
        ),
        tr("Windows"): (
            Slider("windows_pct", tr("Lit windows"),
                   tr("The share that is lit at night. With 0, there are no windows."),
                   40.0, 0, 100, "%"),
            Color("window_color", tr("Window colour"), tr("Of their light."), "#ffc46b"),
            Number("storey_m", tr("Storey height"), tr("From one row of windows to the next."),
                   3.2, 1, 50, "m"),
        ),
    },
    passes=lazy(f"{__name__}.passes", "city_passes"),
    legend=lambda values: [
        ("top_color", tr("{height_m} and higher")), ("color", tr("Street level"))
    ],
    presets={
        "digital": (tr("Digital twin"), {}),
        "natural": (tr("Windows only"), {
            "color": "#00ffffff", "top_color": "#00ffffff", "outline_pct": 0, "scan_s": 0}),
        "paper": (tr("Paper model"), {
            "color": "#d8d2c6", "top_color": "#ffffff", "line_color": "#2b3440", "scan_s": 0}),
        "amber": (tr("Amber"), {
            "color": "#3a2418", "top_color": "#ffab45", "line_color": "#ffd98a"}),
    },
    measured=("height_m", "street_m", "storey_m", "extrude"),
    keeps_faces=True,
    source_values=own_height_properties,
    obstacles=lazy(f"{__name__}.footprints", "footprint_obstacles"),
    starting_values=lazy(f"{__name__}.footprints", "starting_values"),
    color_parameter="top_color",
    main_parameters=("color", "top_color", "height_m", "windows_pct"),
    framing=lambda values: Framing(0, values["height_m"], 28, close_up_m=900),
)
# fmt: on
