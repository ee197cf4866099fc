"""The water effect, for lakes, seas and rivers, and the flood effect, which shares its surface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import (
    Choice,
    Color,
    FilePath,
    LayerLink,
    Number,
    Parameter,
)
from ...environment.wind import WIND_PARAMETERS
from ...lazy import lazy
from ...messages import tr
from ..shared.asset_parameters import asset_legend
from . import flood_parameters
from .flood_colors import class_legend
from .stages import STAGES

_POINT, _LINE, _POLYGON = Qgis.GeometryType.Point, Qgis.GeometryType.Line, Qgis.GeometryType.Polygon

# fmt: off
_LOOKS: dict[str, tuple[Parameter, ...]] = {
    tr("Surface"): (
        Choice("surface", tr("Surface"), tr("Simple is the cheap choice for many polygons."),
               "realistic", (("realistic", tr("Realistic")), ("simple", tr("Simple")))),
        Color("color", tr("Deep colour"),
              tr("The colour of deep water, and the colour and opacity of a simple surface."),
              "#0f4a6b"),
        Color("shallow_color", tr("Shallow colour"), tr("The colour of shallow water."), "#3f9a9b"),
        Number("clarity_m", tr("Clarity"),
               tr("The path through water that dims light to 37%."), 3.0, 0.01, 100, "m"),
        Number("foam_pct", tr("Foam"), tr("The strength of foam on shores and crests."),
               70.0, 0, 100, "%"),
    ),
    tr("Waves"): (
        *WIND_PARAMETERS,
        Number("fetch_m", tr("Fetch"), tr("How far the wind has blown over water."),
               3000.0, 1, 2_000_000, "m"),
        Number("wave_height_m", tr("Wave height"),
               tr("The mean of the highest third of the waves."),
               None, 0, 30, "m", automatic=tr("From wind and fetch")),
        Number("wave_period_s", tr("Wave period"), tr("The period of the strongest waves."),
               None, 0.1, 30, "s", automatic=tr("From wind and fetch")),
    ),
    tr("Stylised look"): (
        Number("opacity_pct", tr("Opacity"), tr("How much the water hides of what lies under it."),
               100.0, 0, 100, "%"),
        Number("fresnel_pct", tr("Fresnel strength"),
               tr("The strength of reflections. Real water has 100%."), 100.0, 0, 1000, "%"),
        Color("specular_color", tr("Specular colour"), tr("It tints the sun's highlights."),
              "#ffffff"),
        Number("specular_sharpness", tr("Specular sharpness"),
               tr("Above 1, highlights are smaller than on real water. Below 1, they are wider."),
               1.0, 0.01, 100),
    ),
    tr("Simple surface"): (
        FilePath("normal_map", tr("Normal map"),
                 tr("A picture that tiles, with green up. Without one, ripples are generated."),
                 ""),
        Number("ripple_m", tr("Ripple size"),
               tr("A generated ripple's length, or the width of the picture."),
               4.0, 0.01, 10_000, "m"),
        Number("ripple_speed_m_s", tr("Ripple speed"), tr("How fast the ripples drift downwind."),
               0.8, 0, 100, "m/s"),
        Number("ripple_amplitude", tr("Amplitude"), tr("The steepness of the ripples."),
               1.0, 0, 10),
        Number("specular_pct", tr("Specular"), tr("The strength of the sun's highlights."),
               60.0, 0, 100, "%"),
    ),
}
_LEVEL = Number("level_m", tr("Level"), tr("The height of the surface, in the terrain's datum."),
                None, -11_000, 9000, "m", automatic=tr("From Z or the terrain"))
_MUDDY = {"color": "#867338", "shallow_color": "#ab9a5e", "clarity_m": 0.3, "fetch_m": 150,
          "fresnel_pct": 200}
_PRESETS: dict[str, tuple[str, Mapping[str, Any]]] = {
    "clear_lake": (tr("Clear lake"),
                   {"color": "#073f52", "shallow_color": "#3fb8ae", "clarity_m": 8,
                    "fetch_m": 1500}),
    "ocean": (tr("Ocean"),
              {"color": "#082f57", "shallow_color": "#2390a8", "clarity_m": 12, "fetch_m": 200_000,
               "wave_height_m": 2, "wave_period_s": 6}),
    "river": (tr("River"),
              {"color": "#2b4b4a", "shallow_color": "#6d8870", "clarity_m": 1.2, "fetch_m": 150}),
    "muddy_flood": (tr("Muddy flood"), _MUDDY),
    "pool": (tr("Pool"),
             {"color": "#1596c4", "shallow_color": "#6fdbe8", "clarity_m": 6, "fetch_m": 10,
              "foam_pct": 0}),
}


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if values["surface"] == "simple":
        return [("color", tr("Water"))]
    return [("shallow_color", tr("Shallow water")), ("color", tr("Deep water"))]


def _framing(values: Mapping[str, Any]) -> Framing:
    """Looks at water from low enough to see it reflect, and near enough to see its surface."""
    close_up_m = 30 * float(values["width_m"]) if values["geometry"] == _LINE else 4000
    return Framing(look_down_deg=14, close_up_m=close_up_m)


WATER = Effect(
    name="water",
    title=tr("Water"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="water.md",
    geometries=(_POLYGON, _LINE),
    sections={
        tr("Lake or river"): (
            _LEVEL,
            Number("width_m", tr("River width"), tr("The width of a river drawn as a line."),
                   30.0, 0.1, 100_000, "m"),
            Number("flow_m_s", tr("Current"), tr("The speed of a river."),
                   None, 0, 30, "m/s", automatic=tr("1 m/s")),
            Number("flow_to_deg", tr("Flows toward"),
                   tr("A true bearing that makes a polygon a river."),
                   None, 0, 360, "°", automatic=tr("Still water"), circular=True),
            LayerLink("centrelines", tr("Centrelines"),
                      tr("Lines that make the polygons they run through rivers."), None, _LINE),
        ),
        **_LOOKS,
    },
    passes=lazy(f"{__name__}.bodies", "lake_and_river_passes"),
    stages=STAGES,
    legend=_legend,
    presets=_PRESETS,
    layer_wide=("surface", "normal_map", "centrelines"),
    color_parameter="color",
    main_parameters=("level_m", "width_m", "color", "clarity_m", "wind_speed_m_s"),
    starting_values=lazy(f"{__name__}.start", "water_values"),
    framing=_framing,
)

FLOOD = Effect(
    name="flood",
    title=tr("Flood"),
    icon=Path(__file__).with_name("flood_icon.svg"),
    manual_page="water.md#floods",
    geometries=(_POLYGON, _LINE, _POINT),
    sections={
        **flood_parameters.SECTIONS,
        **{heading: tuple(replace(p, default=_MUDDY.get(p.name, p.default)) for p in section)
           for heading, section in _LOOKS.items()},
    },
    passes=lazy(f"{__name__}.flood_passes", "flood_passes"),
    stages=STAGES,
    legend=lambda values: (class_legend(values) or _legend(values)) + asset_legend(values),
    presets={"muddy_flood": _PRESETS["muddy_flood"],
             "clear_flood": (tr("Clear flood"),
                             {"color": "#14568a", "shallow_color": "#58b4cf", "clarity_m": 1.5}),
             "depth_map": (tr("Depth map"), {"color_by": "depth"})},
    reach_m=lambda values: float(values["reach_m"]),
    layer_wide=("surface", "normal_map", *flood_parameters.LAYER_WIDE),
    time_span=lazy(f"{__name__}.series", "series_span"),
    main_parameters=("level_m", "stage_m", "rise_m", "reach_m", "color_by"),
    starting_values=lazy(f"{__name__}.start", "flood_values"),
    framing=lambda values: Framing(0.6 * float(values["reach_m"]), look_down_deg=22),
    color_parameter="color",
)
# fmt: on
