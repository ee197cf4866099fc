"""Implements effects3d:detectionprobability, which maps how likely radars are to see a target."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import QgsProcessingParameterRasterDestination

from ..effects.shared.detection import (
    DETECTION_CLASSES,
    FALSE_ALARM,
    NOISE,
    PULSES,
    SWERLING,
    detector_at_range,
)
from ..messages import EffectError, tr
from . import styles
from .algorithm import Run
from .radar_algorithm import RadarAlgorithm
from .rasters import RasterOutput


class DetectionProbability(RadarAlgorithm):
    NAME = "detectionprobability"
    TITLE = tr("Probability of detection")
    HELP = tr(
        "Maps the probability, from 0 to 1, that the best single radar detects a target in one "
        "look. It is 0 where the target is hidden or outside the beam, and nodata out of range.\n"
        "With a peak power and a noise power, the radar equation gives the signal-to-noise ratio. "
        "Otherwise a steady target is detected half the time at the range. The echo weakens with "
        "the fourth power of the slant range.\n"
        "The model leaves out clutter, jamming, reflections from the ground, losses in the air and "
        "the shape of the beam."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Sites"), with_elevations=True)
        self.add_target()
        self.add_choice(SWERLING)
        for parameter in (FALSE_ALARM, PULSES):
            self.add_value(parameter)
        self.parameterDefinition("FALSE_ALARM").setMetadata({"widget_wrapper": {"decimals": 12}})
        self.add_value(NOISE, advanced=True)
        output = QgsProcessingParameterRasterDestination("OUTPUT", self.TITLE)
        self.add(output, tr("From 0 to 1, for a target at the target height."))

    def compute(self, run: Run) -> None:
        from ..coverage.detection import Detection

        parts, sites, _, cells = self.read_sites(run)
        if (np.isfinite(parts["noise_dbm"]) & np.isnan(parts["power_kw"])).any():
            raise EffectError(tr("NOISE needs a peak power (POWER) for the radar equation."))
        case = {"swerling": run.get("Enum", "SWERLING")}
        detectors = [
            detector_at_range(
                {**{name: column[row] for name, column in parts.values.items()}, **case}
            )
            for row in range(len(parts))
        ]
        output = RasterOutput(run, "OUTPUT", [self.TITLE], styles.classed(DETECTION_CLASSES))
        detection = Detection(sites, cells, self.target(run), detectors)
        detection.compute(run.progress_between(0, 95))
        for key in detection.store.used():
            run.check_canceled()
            output.write(key, detection.store.tile(key)[0])
        if detection.any_doubt:
            text = tr("Some lines of sight cross a void in “{dem}”, which hides nothing.")
            run.feedback.pushWarning(text.format(dem=self.dem_name))
