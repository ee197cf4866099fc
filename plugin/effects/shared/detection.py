"""The parameters and colours of a radar's probability of detection, for picture and Processing."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ...core.parameters import Choice, Number
from ...messages import tr

if TYPE_CHECKING:
    from ...physics.detection import Detector

# fmt: off
SWERLING = Choice(
    "swerling", tr("Target's echo"), tr("How the target's cross-section varies."), "0",
    (("0", tr("Steady")), ("1", tr("Swerling 1: many scatterers, from scan to scan")),
     ("2", tr("Swerling 2: many scatterers, from pulse to pulse")),
     ("3", tr("Swerling 3: one main scatterer, from scan to scan")),
     ("4", tr("Swerling 4: one main scatterer, from pulse to pulse"))),
)
FALSE_ALARM = Number("false_alarm", tr("Probability of false alarm"),
                     tr("How often noise alone crosses the threshold."), 1e-6, 1e-12, 0.1)
PULSES = Number("pulses", tr("Pulses"), tr("The number of pulses that are added in one look."),
                1.0, 1, 1000)
NOISE = Number("noise_dbm", tr("Noise power"),
               tr("The receiver's noise, for the radar equation. Without it, a steady target is "
                  "detected half the time at the site's range."),
               None, -200, 0, "dBm", automatic=tr("From the range"))
# fmt: on
DETECTION_CLASSES = (
    (0.1, "#7a2a45", "≤ 10%"),
    (0.3, "#d1495b", "10 … 30%"),
    (0.5, "#f08a3c", "30 … 50%"),
    (0.7, "#f2d046", "50 … 70%"),
    (0.9, "#9bd45c", "70 … 90%"),
    (math.inf, "#22a884", "> 90%"),
)


def detector_at_range(values: Any) -> tuple[Detector, float]:
    """Returns one radar's detector, and the signal-to-noise ratio in dB at its range.

    `values` holds that radar's values by name, with NaN for those that are not set.
    """
    from ...physics.detection import Detector

    detector = Detector(int(values["swerling"]), values["false_alarm"], round(values["pulses"]))
    if math.isnan(values["noise_dbm"] + values["power_kw"]):
        return detector, detector._replace(swerling=0).snr_db(0.5)
    return detector, values["sensitivity_dbm"] - values["noise_dbm"]
