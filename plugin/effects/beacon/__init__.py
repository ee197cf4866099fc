"""The beacon effect: ripples, columns, cones and domes that mark points at any distance."""

from __future__ import annotations

from pathlib import Path

from qgis.core import Qgis, QgsProperty

from ...core.effect import Effect, Framing, Values
from ...core.parameters import Choice, Color, Number, Ramp, Slider
from ...lazy import lazy
from ...messages import tr
from ..shared.altitude import ALTITUDE
from ..shared.magnitudes import magnitude_legend


def _legend(values: Values) -> list[tuple[str, str]]:
    if isinstance(values["magnitude"], QgsProperty):
        return magnitude_legend(values, values["magnitude"], values["full_magnitude"])
    return [("color", tr("Beacon") if values["radius_m"] is None else tr("Within {radius_m}"))]


# fmt: off
BEACON = Effect(
    name="beacon",
    title=tr("Beacon"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="beacons.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={
        tr("Look"): (
            Choice("style", tr("Style"), tr("Each style stands in ripples."), "column",
                   (("ripple", tr("Ripples")), ("column", tr("Light column")),
                    ("cone", tr("Cone")), ("dome", tr("Dome")))),
            Color("color", tr("Colour"), tr("With its opacity."), "#ff4326"),
            Number("period_s", tr("Period"), tr("The time that a ripple takes to spread."),
                   2.4, 0.1, 3600, "s"),
            Slider("hidden_pct", tr("Where hidden"),
                   tr("Its opacity behind buildings and under the ground."), 30.0, 0, 100, "%"),
        ),
        tr("Size"): (
            Number("radius_m", tr("Radius"),
                   tr("On the ground. From afar, the layer grows so that it stays readable."),
                   None, 0.01, 5_000_000, "m", automatic=tr("Not set")),
            Number("radius_px", tr("Radius on screen"),
                   tr("With a radius in metres, it is the least. An automatic one shrinks where "
                      "beacons crowd together."),
                   None, 0, 500, "px", automatic=tr("Automatic")),
            Number("height_m", tr("Height"), tr("Of a column or a cone."),
                   None, 0.01, 5_000_000, "m", automatic=tr("Automatic")),
            ALTITUDE,
        ),
        tr("Magnitude"): (
            Number("magnitude", tr("Magnitude"),
                   tr("A beacon's area, and a column's height, are in proportion to it."),
                   None, 0, 1e18, automatic=tr("Not set")),
            Number("full_magnitude", tr("Full size at"),
                   tr("Set it to compare layers, or times, at one scale."),
                   None, 1e-9, 1e18, automatic=tr("The largest magnitude")),
            Ramp("ramp", tr("Ramp"),
                 tr("Replaces the colour. It runs from 0 to the largest magnitude."), ""),
        ),
    },
    passes=lazy(f"{__name__}.passes", "beacon_passes"),
    legend=_legend,
    presets={
        "marker": (tr("Marker"), {}),
        "alarm": (tr("Alarm"), {"style": "ripple", "color": "#ff2a1f", "period_s": 1.4}),
        "searchlight": (tr("Searchlight"), {"style": "cone", "color": "#ffb01f"}),
        "shield": (tr("Shield"), {"style": "dome", "color": "#10b4ff", "period_s": 3}),
    },
    layer_wide=("hidden_pct", "full_magnitude", "ramp"),
    reach_m=lambda values: float(values["radius_m"] or 0),
    color_parameter="color",
    main_parameters=("style", "color", "radius_m", "magnitude"),
    framing=lambda values: Framing(1.5 * (values["radius_m"] or 300), values["height_m"] or 0, 30),
)
# fmt: on
