"""The radar's parameters. Processing's algorithms take theirs from here too."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.core import Qgis

from ...core.parameters import Choice, Color, Field, LayerLink, Number
from ...messages import tr
from ...physics.beams import STANDARD_K_FACTOR, detection_range_m
from ..shared.buildings import OBSTACLES
from ..shared.detection import FALSE_ALARM, NOISE, PULSES, SWERLING
from ..shared.radio import FREQUENCY, TRANSMITTER

_LONGEST_RANGE_M = 1_000_000.0
# fmt: off
SITE = (
    Number("range_m", tr("Range"), tr("How far the radar reaches along the ground."),
           10_000.0, 1, 1_000_000, "m"),
    Number("mast_m", tr("Mast height"), tr("The antenna's height above the ground."),
           30.0, 0, 1_000_000, "m"),
    Number("antenna_m", tr("Antenna altitude"),
           tr("The antenna's height above sea level. Where set, it replaces the mast height."),
           None, -11_000, 1_000_000, "m", automatic=tr("On the mast")),
    Number("k_factor", tr("Earth factor"),
           tr("The effective earth, in true radii: 4/3 for standard refraction, 1 for none."),
           STANDARD_K_FACTOR, 0.001, 1e9),
)
ELEVATIONS = (
    Number("min_elevation_deg", tr("Lowest elevation"), tr("Nothing below this angle is seen."),
           None, -89, 89, "°", automatic=tr("No limit")),
    Number("max_elevation_deg", tr("Highest elevation"),
           tr("Above this angle lies the cone of silence."),
           None, -89, 89, "°", automatic=tr("No limit")),
)
SECTOR = (
    Number("sector_from_deg", tr("Sector from"),
           tr("The true bearing at which the sector begins."), 0.0, -360, 360, "°",
           circular=True),
    Number("sector_to_deg", tr("Sector to"),
           tr("The bearing at which it ends, clockwise. Equal bearings give the whole circle."),
           360.0, -360, 720, "°", circular=True),
)
EQUATION = (
    Number("power_kw", tr("Peak power"),
           tr("Where set, the radar equation gives the range."),
           None, 0.001, 100_000, "kW", automatic=tr("Range is given")),
    Number("gain_dbi", tr("Antenna gain"),
           tr("For both sending and receiving."), 34.0, 0, 80, "dBi"),
    Number("wavelength_m", tr("Wavelength"), tr("0.03 m in X band, 0.1 m in S band."),
           0.1, 0.001, 100, "m"),
    Number("cross_section_m2", tr("Cross-section"), tr("The target's radar cross-section."),
           1.0, 0.001, 1e6, "m²"),
    Number("sensitivity_dbm", tr("Sensitivity"), tr("The weakest echo that is detected."),
           -110.0, -200, 0, "dBm"),
)
DETECTION = (SWERLING, FALSE_ALARM, PULSES, NOISE)
RADIO = (FREQUENCY, *TRANSMITTER)
TARGET_HEIGHT = Number("target_m", tr("Target height"),
                       tr("Ground counts as covered where a target this high is seen."),
                       0.0, 0, 100_000, "m")
TARGET_ABOVE = Choice("target_above", tr("Target above"),
                      tr("What the target height is measured from."),
                      "ground", (("ground", tr("Ground")), ("sea", tr("Sea level"))))

SECTIONS = {
    tr("Site"): SITE,
    tr("Coverage"): (
        Choice("shape", tr("Shape"),
               tr("A plain disc covers the whole range, and says nothing of what the radar sees."),
               "coverage", (("coverage", tr("What the radar sees")),
                            ("disc", tr("Plain disc (ignores terrain)")))),
        TARGET_HEIGHT,
        TARGET_ABOVE,
        Color("color", tr("Colour"), tr("The colour of the sweep and the rings."), "#19ff8c"),
        Choice("color_by", tr("Colour by"), tr("What the colour of covered ground tells."), "site",
               (("site", tr("Site")), ("overlap", tr("Overlap count")),
                ("height", tr("Lowest visible height")),
                ("detection", tr("Probability of detection")),
                ("signal", tr("Received level")))),
        Number("fill_pct", tr("Fill"), tr("The opacity of covered ground."),
               None, 0, 100, "%", automatic=tr("To suit the colouring")),
        Number("rings", tr("Range rings"), tr("The number of evenly spaced rings."), 4.0, 0, 50),
        Number("edge_pct", tr("Soft edge"), tr("The outer share of the range that fades out."),
               8.0, 0, 100, "%"),
        Number("halo_pct", tr("Halo"),
               tr("The strength of a soft glow along the end of the range."),
               0.0, 0, 100, "%"),
        Number("band_low_m", tr("Show above"), tr("Nothing is drawn below this altitude."),
               None, -11_000, 1_000_000, "m", automatic=tr("No limit")),
        Number("band_high_m", tr("Show below"), tr("Nothing is drawn above this altitude."),
               None, -11_000, 1_000_000, "m", automatic=tr("No limit")),
    ),
    tr("Motion"): (
        Choice("scan", tr("Scan"), tr("A sweep turns full circle, or swings within a sector."),
               "sweep", (("sweep", tr("Turns or swings")), ("turn", tr("Always turns")),
                         ("none", tr("None")))),
        Number("period_s", tr("Period"),
               tr("The time of one turn, or of a swing and back."),
               6.0, 0.1, 86_400, "s"),
        Number("start_deg", tr("Starting bearing"),
               tr("The true bearing of the sweep at time 0."),
               None, -360, 720, "°", circular=True, automatic=tr("North, or the sector's side")),
        Choice("direction", tr("Direction"), tr("The way the sweep turns, or first swings."),
               "clockwise", (("clockwise", tr("Clockwise")),
                             ("anticlockwise", tr("Anticlockwise")))),
        Number("trail_deg", tr("Trail"), tr("The angle over which the trail fades."),
               130.0, 1, 360, "°"),
        Number("fine_period_s", tr("Second sweep"), tr("The period of a second, finer sweep."),
               None, 0.1, 86_400, "s", automatic=tr("Off")),
        Number("pulse_s", tr("Pulse"), tr("The time between pulses of light from the site."),
               None, 0.4, 86_400, "s", automatic=tr("Off")),
        Number("ripples", tr("Expanding rings"),
               tr("The number of rings that set out in one period."),
               0.0, 0, 20),
        Number("sparks_pct", tr("Sparks"), tr("How many sparks the leading edge strikes."),
               0.0, 0, 100, "%"),
        Number("building_glow_pct", tr("Building glow"),
               tr("How brightly buildings light up as the sweep passes."), 50.0, 0, 100, "%"),
        LayerLink("targets", tr("Targets"),
                  tr("Points that flash as the sweep crosses them, where the radar sees them. "
                     "Each is at its Z, or else at the target height."),
                  None, Qgis.GeometryType.Point),
        Field("targets_object_field", tr("Target name field"),
              tr("Rows of temporal targets that share its value are one moving object. Without "
                 "one, a field such as mmsi or icao24 is used."),
              "", of="targets"),
    ),
    tr("Beam and volume"): (
        *ELEVATIONS,
        *SECTOR,
        Choice("volume", tr("Volume"),
               tr("A dome is all the air that is seen; a fan, the beam alone."),
               "none", (("none", tr("None")), ("dome", tr("Dome")), ("fan", tr("Fan")))),
        Number("grid_deg", tr("Grid"), tr("The angle between the volume's grid lines; 0 for none."),
               10.0, 0, 90, "°"),
        Number("vertical_period_s", tr("Vertical scan"),
               tr("The time in which a scan rises through the volume and comes back."),
               None, 0.1, 86_400, "s", automatic=tr("Off")),
    ),
    tr("Obstacles"): OBSTACLES,
    tr("Radar equation"): EQUATION,
    tr("Probability of detection"): DETECTION,
    tr("Radio"): RADIO,
}
# fmt: on


def range_m(values: Any) -> Any:
    """Returns the range for one site or for columns. With a power, the radar equation gives it."""
    terms = (np.asarray(values[parameter.name], float) for parameter in EQUATION)
    computed_m = detection_range_m(*terms)
    return np.where(
        np.isnan(computed_m), values["range_m"], np.clip(computed_m, 1, _LONGEST_RANGE_M)
    )
