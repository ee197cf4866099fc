"""The wind effect: streaks that flow over the terrain, from a raster or from stations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Band, LayerLink, Number
from ...lazy import lazy
from ...messages import tr
from ...sources.metar_tables import wind_fields
from ..shared.stations import RADIUS, REPORT_TIME, STATION_WIND, report_span, station_reach_m
from .parameters import HOLDS, NORTH, SPEED_COLORS, SPEED_UNIT


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    fastest_m_s = values["fastest_m_s"] if isinstance(values["fastest_m_s"], (int, float)) else 0
    speeds = np.linspace(0, fastest_m_s, len(SPEED_COLORS))
    return [(color, f"{speed:.3g} m/s") for color, speed in zip(SPEED_COLORS, speeds)]


# fmt: off
_FIND = lazy(f"{__name__}.bands", "findings")
_RASTER = (
    *(replace(choice, finder=_FIND) for choice in (HOLDS, SPEED_UNIT, NORTH)),
    Band("raster_band", tr("First band"), tr("The band with u, or the speed."),
         None, 1, 10_000, automatic=tr("By name and level"), finder=_FIND),
    Band("second_band", tr("Second band"), tr("The band with v, or the direction."),
         None, 1, 10_000, automatic=tr("By name, or else the next"), of="second_raster",
         finder=_FIND),
    LayerLink("second_raster", tr("Second raster"),
              tr("For v or the direction, if that is a layer of its own."), None, None),
)
_STREAKS = (
    Number("fastest_m_s", tr("Top of the scale"), tr("The speed that takes the last colour."),
           20.0, 0.1, 150, "m/s"),
    Number("height_m", tr("Height"), tr("Of the streaks, above the ground."),
           10.0, 0, 20_000, "m"),
    Number("density_pct", tr("Density"), tr("How many streaks there are."), 80.0, 0, 100, "%"),
    Number("width_px", tr("Width"), tr("Of a streak."), 2.5, 0.5, 20, "px"),
)
WIND = Effect(
    name="wind",
    title=tr("Wind"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="weather.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={
        tr("Stations"): (*STATION_WIND[:2], replace(RADIUS, default=100_000.0), REPORT_TIME),
        tr("Raster"): _RASTER,
        tr("Streaks"): _STREAKS,
    },
    passes=lazy(f"{__name__}.passes", "streak_passes"),
    legend=_legend,
    presets={"breeze": (tr("Light winds"), {"fastest_m_s": 10}),
             "gale": (tr("Gales"), {"fastest_m_s": 35})},
    reach_m=station_reach_m,
    layer_wide=tuple(parameter.name for parameter in (*_RASTER, *_STREAKS)),
    takes_rasters=True,
    find_fields=wind_fields,
    time_span=report_span,
    main_parameters=("wind_speed_m_s", "wind_from_deg", "fastest_m_s", "density_pct"),
    framing=lambda values: Framing(station_reach_m(values), look_down_deg=35, close_up_m=40_000),
    height_parameter="height_m",
)
# fmt: on
