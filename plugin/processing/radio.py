"""Holds the parameters and the limits that the radio algorithms share."""

from __future__ import annotations

from dataclasses import replace

from qgis.core import QgsProcessingParameterEnum

from ..core.context import BuildContext
from ..core.parameters import Number
from ..effects.radar.parameters import SITE
from ..effects.shared.radio import FREQUENCY
from ..messages import tr
from .algorithm import Run
from .radar_algorithm import RadarAlgorithm

RANGE, MAST, ANTENNA, K_FACTOR = SITE
# fmt: off
RECEIVER = Number("target_m", tr("Far antenna's height"), tr("Its height above the ground."),
                  10.0, 0, 100_000, "m")
# fmt: on
MOBILE_RECEIVER = replace(RECEIVER, label=tr("Receiver's height"), default=1.5)
LEFT_OUT = tr(
    "The model has median refraction and dry land. It leaves out ducting, scatter from the "
    "troposphere, reflections, rain, gases and trees, so far beyond the horizon it overstates the "
    "loss, and above 10 GHz it understates it."
)

_LOWEST_M, _HIGHEST_M = 1, 3000  # ITU-R P.1812 states this range of antenna heights.


class RadioAlgorithm(RadarAlgorithm):
    """An algorithm that computes the loss of radio paths."""

    GROUP, GROUP_ID = tr("Radio"), "radio"

    def add_link(self) -> None:
        self.add_value(FREQUENCY)
        ways = [tr("Horizontal"), tr("Vertical")]
        self.add(
            QgsProcessingParameterEnum("POLARISATION", tr("Polarisation"), ways, defaultValue=0),
            tr("It matters only for low antennas at low frequencies."),
            advanced=True,
        )

    def is_vertical(self, run: Run) -> bool:
        return bool(run.get("Enum", "POLARISATION"))

    def check_heights(self, context: BuildContext, feature_id: int, *heights_m: float) -> None:
        """Warns if an antenna of one feature is higher or lower than the model was made for."""
        if not all(_LOWEST_M <= round(each, 3) <= _HIGHEST_M for each in heights_m):
            text = tr(
                "An antenna is not between {low} and {high} m above the ground, which is the "
                "model's range. Its loss is less sure."
            )
            context.problems.add(text.format(low=_LOWEST_M, high=f"{_HIGHEST_M:,}"), feature_id)
