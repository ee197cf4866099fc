"""The radar effect: what each antenna can see, with its sweep and its volume."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...lazy import lazy
from ...messages import tr
from ..shared.buildings import OBSTACLES
from .palettes import CLASSES, OVERLAP_CLASSES
from .parameters import (
    DETECTION,
    ELEVATIONS,
    EQUATION,
    RADIO,
    SECTIONS,
    SECTOR,
    SITE,
    TARGET_ABOVE,
    TARGET_HEIGHT,
    range_m,
)


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if values["color_by"] in CLASSES and values["color_by"] != "overlap":
        return [(color, label) for _, color, label in CLASSES[values["color_by"]]]
    is_disc = values["shape"] == "disc"
    if is_disc:
        text = tr("In range (plain disc, ignores terrain)")
    elif values["target_above"] == "sea":
        text = tr("Seen at {target_m} above sea level")
    else:
        text = (
            tr("Ground seen") if values["target_m"] == 0 else tr("Seen at {target_m} above ground")
        )
    if values["color_by"] == "overlap":
        row = tr("{seen}: {sites}")
        return [(color, row.format(seen=text, sites=sites)) for _, color, sites in OVERLAP_CLASSES]
    if values["power_kw"] is None and not is_disc:
        text = tr("{seen} within {range}").format(seen=text, range="{range_m}")
    return [("color", text)]


def _framing(values: Mapping[str, Any]) -> Framing:
    reach_m = float(range_m(values))
    if values["volume"] == "none":
        return Framing(reach_m, look_down_deg=35)
    return Framing(reach_m, height_m=reach_m)


# fmt: off
# Each of the first four names a lowest elevation, so that none inherits the weather radar's.
_EQUIPMENT: dict[str, tuple[str, Mapping[str, Any]]] = {
    "surveillance": (tr("Air surveillance, 60 km"),
                     {"range_m": 60_000, "target_m": 300, "min_elevation_deg": None,
                      "period_s": 4.8, "rings": 6}),
    "weather": (tr("Weather radar, 120 km"),
                {"range_m": 120_000, "target_m": 1000, "min_elevation_deg": 0.5, "period_s": 20,
                 "color": "#2eb8ff"}),
    "harbour": (tr("Harbour radar, 8 km"),
                {"range_m": 8000, "mast_m": 20, "target_m": 3, "min_elevation_deg": None,
                 "period_s": 2.5, "color": "#ffc21a"}),
    "drone": (tr("Drone detection, 5 km"),
              {"range_m": 5000, "mast_m": 10, "target_m": 50, "min_elevation_deg": None,
               "period_s": 2, "color": "#ff4d5e", "rings": 5}),
    "sector": (tr("Sector search, 310° to 50°"),
               {"sector_from_deg": 310, "sector_to_deg": 50, "max_elevation_deg": 25,
                "volume": "dome", "color": "#ffb02e"}),
}
_LOOKS = {
    "dome": (tr("Dome"), {"volume": "dome", "vertical_period_s": 9, "color": "#2ee6ff"}),
    "city_scan": (tr("City scan"),
                  {"fine_period_s": 2.3, "ripples": 3, "sparks_pct": 70, "building_glow_pct": 100,
                   "rings": 0, "color": "#2eb8ff"}),
    "beacon": (tr("Beacon"),
               {"scan": "none", "pulse_s": 2, "ripples": 3, "rings": 0, "color": "#ff6a3d"}),
    "network": (tr("Network overlap"),
                {"color_by": "overlap", "scan": "none", "rings": 1, "edge_pct": 0,
                 "color": "#ffffff"}),
}
# fmt: on
_MEASURED = (*SITE, *ELEVATIONS, *SECTOR, *EQUATION, *OBSTACLES, TARGET_HEIGHT, TARGET_ABOVE)

RADAR = Effect(
    name="radar",
    title=tr("Radar"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="radar.md",
    geometries=(Qgis.GeometryType.Point,),
    sections=SECTIONS,
    passes=lazy(f"{__name__}.passes", "radar_passes"),
    legend=_legend,
    presets={**_EQUIPMENT, **_LOOKS},
    reach_m=lambda values: float(range_m(values)),
    layer_wide=(
        "shape",
        "color_by",
        "targets",
        "targets_object_field",
        *(p.name for p in OBSTACLES),
    ),
    measured=(
        *(parameter.name for parameter in (*_MEASURED, *DETECTION, *RADIO)),
        "shape",
        "period_s",
        "start_deg",
        "direction",
    ),
    height_parameter="mast_m",
    color_parameter="color",
    main_parameters=("range_m", "mast_m", "target_m", "color", "shape"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=_framing,
    panel_tools=lazy(f"{__name__}.handles", "drag_button"),
)
