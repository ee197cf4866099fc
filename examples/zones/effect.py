"""The declaration of the zones effect."""

from pathlib import Path

from qgis.core import Qgis

from effects3d.extend import Color, Effect, Number

from .passes import CLOSENESS, zone_passes

FOLDER = Path(__file__).parent

ZONES = Effect(
    name="zones",
    title="Zones",
    icon=FOLDER / "icon.svg",
    manual_page=FOLDER / "manual.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={
        "Zone": (
            Number("radius_m", "Radius", "How far a zone reaches.", 300.0, 1, 100_000, "m"),
            Color("color", "Colour", "The colour of the zones.", "#ff8a1f"),
            Number("period_s", "Period", "The time between ripples.", 2.0, 0.1, 600, "s"),
        )
    },
    layer_wide=("color", "period_s"),
    presets={"walk": ("Five minutes' walk", {"radius_m": 400})},
    legend=lambda values: [("color", "Within {radius_m}")],
    reach_m=lambda values: values["radius_m"],
    color_parameter="color",
    stages=(CLOSENESS,),
    passes=zone_passes,
)
