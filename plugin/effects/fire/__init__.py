"""The fire effect: flames, embers, glow, burnt ground and smoke."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import TIME_SECTION, Effect, Framing
from ...core.parameters import Color, DateTime, Number, Switch
from ...environment.wind import WIND_PARAMETERS
from ...lazy import lazy
from ...messages import tr
from ...sources.firms import fire_fields
from ..shared.asset_parameters import ASSET_NAMES, ASSET_SECTION, asset_legend
from ..shared.firelight_stage import FIRELIGHT
from .raster_parameters import RASTER_PARAMETERS


class _Strength(Number):
    """How fiercely a feature burns. With a blank in its field and no other, it has no flames."""

    falls_back = False


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    texts = {
        "flame_m": tr("Flames of {flame_m}"),
        "intensity_kw_m": tr("Fire of {intensity_kw_m}"),
        "radiative_power_mw": tr("Fire of {radiative_power_mw}"),
    }
    flames = next((text for name, text in texts.items() if values[name] is not None), tr("Flames"))
    rows = [("#ff7a1a", flames), ("#1c1815", tr("Burnt ground")), ("smoke_color", tr("Smoke"))]
    return rows + asset_legend(values)


def _framing(values: Mapping[str, Any]) -> Framing:
    flame_m = values["flame_m"] or 4
    radius_m = 3 * flame_m + (values["spot_m"] or 0)
    return Framing(radius_m, 5 * flame_m, 14, close_up_m=300 * flame_m)


_FIND_IN_RASTER = lazy(f"{__name__}.arrivals", "findings")

# fmt: off
FIRE = Effect(
    name="fire",
    title=tr("Fire"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="fire.md",
    geometries=(Qgis.GeometryType.Point, Qgis.GeometryType.Line, Qgis.GeometryType.Polygon),
    sections={
        tr("Flames"): (
            _Strength("flame_m", tr("Flame length"), tr("With none of these three set, 4 m."),
                      None, 0, 200, "m", automatic=tr("From intensity or power")),
            _Strength("intensity_kw_m", tr("Fireline intensity"),
                      tr("Gives the flame length, by Byram's formula."),
                      None, 0, 500_000, "kW/m", automatic=tr("Not set")),
            _Strength("radiative_power_mw", tr("Radiative power"),
                      tr("A satellite's, for the whole feature. It gives the intensity."),
                      None, 0, 1_000_000, "MW", automatic=tr("Not set")),
            Number("spot_m", tr("Spot width"),
                   tr("Of the fire at a point. A wide one burns as a ring."),
                   None, 0.05, 20_000, "m", automatic=tr("To suit; 300 m for a satellite's")),
            Number("height_m", tr("Height"),
                   tr("Above the ground or the geometry's Z, such as a roof's."),
                   0.0, -100, 2000, "m"),
            Switch("embers", tr("Embers"), tr("Sparks that fly from the flames."), True),
            Number("glow_pct", tr("Glow"), tr("The light that flames cast around them."),
                   100.0, 0, 400, "%"),
            Number("unburnt_pct", tr("Unburnt patches"),
                   tr("Made-up islands in the burnt ground, besides a polygon's holes."),
                   5.0, 0, 100, "%"),
        ),
        tr("Smoke"): (
            *WIND_PARAMETERS[:2],
            Number("heat_mw", tr("Heat"), tr("What lifts a feature's smoke."),
                   None, 0, 10_000_000, "MW", automatic=tr("From the flames")),
            Number("smoke_pct", tr("Smoke"), tr("Its density; 0 for none."), 100.0, 0, 1000, "%"),
            Number("smoke_m", tr("Plume length"), tr("How far downwind it is drawn."),
                   None, 1, 200_000, "m", automatic=tr("To suit its rise")),
            Color("smoke_color", tr("Smoke colour"), tr("In the sun."), "#b3aaa0"),
        ),
        **ASSET_SECTION,
        TIME_SECTION: (
            DateTime("time", tr("Time"),
                   tr("When a perimeter was mapped or a fire seen, or a raster's time 0. The fire "
                      "then follows the temporal controller."), ""),
            Number("burns_h", tr("Burns for"), tr("A timed point or line, after its time."),
                   12.0, 0.01, 100_000, "h"),
            Number("elapsed_min", tr("Elapsed"),
                   tr("The moment of a raster that shows without the temporal controller."),
                   None, 0, 10_000_000, "min", automatic=tr("Near its end")),
            *(replace(each, finder=_FIND_IN_RASTER) for each in RASTER_PARAMETERS),
        ),
    },
    passes=lazy(f"{__name__}.passes", "fire_passes"),
    legend=_legend,
    stages=(FIRELIGHT,),
    presets={
        "grass": (tr("Grass fire"), {"flame_m": 1.5, "smoke_color": "#d6d0c6"}),
        "forest": (tr("Crown fire"), {"flame_m": 25, "smoke_color": "#a89888"}),
        "building": (tr("Burning building"),
                     {"flame_m": 8, "smoke_color": "#55504c", "smoke_pct": 200, "unburnt_pct": 0}),
    },
    reach_m=lambda values: 30.0 * (values["flame_m"] or 4) + (values["spot_m"] or 0),
    main_parameters=("flame_m", "smoke_pct", "smoke_color", "wind_speed_m_s", "time"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=_framing,
    layer_wide=("elapsed_min", *ASSET_NAMES, *(each.name for each in RASTER_PARAMETERS)),
    measured=("flame_m", "intensity_kw_m", "radiative_power_mw", "heat_mw"),
    find_fields=fire_fields,
    time_span=lazy(f"{__name__}.spans", "fire_span"),
    takes_rasters=True,
    height_parameter="height_m",
    # A fire needs its earlier perimeters too, and moves its front itself.
    start_time_parameters={Qgis.GeometryType.Polygon: "time"},
)
# fmt: on
