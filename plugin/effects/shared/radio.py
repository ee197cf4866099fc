"""A transmitter's parameters and the colours of its signal, for the picture and for Processing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.parameters import Number
from ...core.parts import Parts
from ...messages import tr

if TYPE_CHECKING:
    from ...coverage.signal import Transmitter
    from ...coverage.site import Site

# fmt: off
FREQUENCY = Number("frequency_mhz", tr("Frequency"), tr("The model holds from 30 MHz to 50 GHz."),
                   900.0, 30, 50_000, "MHz")
# The power comes first, and then the fields of Antenna in their order.
TRANSMITTER = (
    Number("power_dbm", tr("Transmitter power"), tr("At the antenna. 43 dBm is 20 W."),
           43.0, -60, 100, "dBm"),
    Number("gain_db", tr("Antenna gain"), tr("Along the antenna's axis."), 0.0, -30, 80, "dBi"),
    Number("azimuth_deg", tr("Azimuth"), tr("The true bearing of the antenna's axis."),
           0.0, -360, 720, "°", circular=True),
    Number("tilt_deg", tr("Downtilt"), tr("How far the axis points below the horizontal."),
           0.0, -90, 90, "°"),
    Number("horizontal_width_deg", tr("Horizontal beam width"),
           tr("Between the bearings with half the power. At 360, all bearings are alike."),
           360.0, 0.1, 360, "°"),
    Number("vertical_width_deg", tr("Vertical beam width"),
           tr("Between the elevations with half the power. At 180, all elevations are alike."),
           180.0, 0.1, 180, "°"),
    Number("front_to_back_db", tr("Front-to-back ratio"),
           tr("How much weaker a directional antenna is behind it."), 25.0, 0, 100, "dB"),
)
# fmt: on
LEVEL_CLASSES = (
    (-110, "#3b2f63", "≤ −110 dBm"),
    (-100, "#3e5c9a", "−110 … −100 dBm"),
    (-90, "#2a8fa8", "−100 … −90 dBm"),
    (-80, "#35b28a", "−90 … −80 dBm"),
    (-70, "#8fd055", "−80 … −70 dBm"),
    (-60, "#e8dc3c", "−70 … −60 dBm"),
    (math.inf, "#ffa62e", "> −60 dBm"),
)


def transmitters_of(parts: Parts, sites: Sequence[Site], is_vertical: bool) -> list[Transmitter]:
    """Returns a transmitter for each site, with its part's values."""
    from ...coverage.signal import Transmitter
    from ...physics.antennas import Antenna
    from ...physics.diffraction import Link

    columns = (parts[each.name].tolist() for each in (FREQUENCY, *TRANSMITTER))
    return [
        Transmitter(site, Link(mhz, site.k_factor, is_vertical), Antenna(*antenna), power_dbm)
        for site, mhz, power_dbm, *antenna in zip(sites, *columns)
    ]
