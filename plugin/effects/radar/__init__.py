"""The radar effect: what each antenna can see, with its sweep and its volume."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import Qgis

from ...lazy import lazy
from ...messages import tr
from ..buildings import OBSTACLES
from ..effect import Effect
from .palettes import HEIGHT_CLASSES, OVERLAP_CLASSES
from .parameters import SECTIONS, range_m


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if values["color_by"] != "site":
        classes = OVERLAP_CLASSES if values["color_by"] == "overlap" else HEIGHT_CLASSES
        return [(color, label) for _, color, label in classes]
    if values["target_above"] == "sea":
        text = tr("Seen at {target_m} above sea level")
    else:
        text = (
            tr("Ground seen") if values["target_m"] == 0 else tr("Seen at {target_m} above ground")
        )
    if values["power_kw"] is None:
        text = tr("{seen} within {range}").format(seen=text, range="{range_m}")
    return [("color", text)]


RADAR = Effect(
    name="radar",
    title=tr("Radar"),
    manual_page="radar.md",
    geometries=(Qgis.GeometryType.Point,),
    sections=SECTIONS,
    passes=lazy(f"{__name__}.passes", "radar_passes"),
    legend=_legend,
    presets={
        "surveillance": (tr("Air surveillance"),
                         {"range_m": 60_000, "target_m": 300, "period_s": 4.8, "rings": 6}),
        "weather": (tr("Weather radar"),
                    {"range_m": 120_000, "target_m": 1000, "period_s": 20, "color": "#2eb8ff"}),
        "harbour": (tr("Harbour radar"),
                    {"range_m": 8000, "mast_m": 20, "target_m": 3, "period_s": 2.5,
                     "color": "#ffc21a"}),
        "drone": (tr("Drone detection"),
                  {"range_m": 5000, "mast_m": 10, "target_m": 50, "period_s": 2,
                   "color": "#ff4d5e", "rings": 5}),
        "dome": (tr("Dome"),
                 {"target_m": 300, "volume": "dome", "max_elevation_deg": 60,
                  "vertical_period_s": 9, "color": "#2ee6ff"}),
        "sector": (tr("Sector search"),
                   {"target_m": 300, "volume": "dome", "max_elevation_deg": 25,
                    "sector_from_deg": 310, "sector_to_deg": 50, "color": "#ffb02e"}),
        "city_scan": (tr("City scan"),
                      {"range_m": 800, "mast_m": 120, "fine_period_s": 2.3, "ripples": 3,
                       "sparks_pct": 70, "building_glow_pct": 100, "rings": 0, "color": "#2eb8ff"}),
        "beacon": (tr("Beacon"),
                   {"range_m": 3000, "target_m": 30, "scan": "none", "pulse_s": 2, "ripples": 3,
                    "rings": 0, "color": "#ff6a3d"}),
        "network": (tr("Network overlap"),
                    {"range_m": 27_000, "target_m": 300, "color_by": "overlap", "scan": "none",
                     "rings": 1, "edge_pct": 0, "color": "#ffffff"}),
    },
    reach_m=lambda values: float(range_m(values)),
    layer_wide=("color_by", "targets", "targets_object_field", *(p.name for p in OBSTACLES)),
)  # fmt: skip
