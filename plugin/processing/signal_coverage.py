"""Implements effects3d:signalcoverage, which maps path loss, received level and best server."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import Qgis, QgsProcessingParameterRasterDestination

from ..arrays import Array
from ..core.parameters import Number
from ..core.parts import Parts
from ..effects.shared.radio import LEVEL_CLASSES, TRANSMITTER
from ..messages import FeatureProblems, tr
from . import styles
from .algorithm import Run
from .radio import ANTENNA, K_FACTOR, LEFT_OUT, MAST, MOBILE_RECEIVER, RANGE, RadioAlgorithm
from .rasters import RasterOutput

if TYPE_CHECKING:
    from ..coverage.signal import Signal
    from ..coverage.site import Site

_RECEIVER_GAIN = Number(
    "receiver_gain_dbi", tr("Receiver's gain"), tr("Less its cable's loss."), 0.0, -60, 80, "dBi"
)
_LOSS_LIMITS_DB = (100, 110, 120, 130, 140, 150, math.inf)
_MOST_CELLS = 150_000_000  # around one site: a range of 180 km at 30 m
_MOST_CELLS_IN_ALL = 10_000_000_000


class SignalCoverage(RadioAlgorithm):
    NAME = "signalcoverage"
    TITLE = tr("Radio signal coverage")
    HELP = (
        tr(
            "Maps the strongest signal from a set of transmitters: its path loss, its level and "
            "which site sends it. The loss is free space plus ITU-R's delta-Bullington "
            "diffraction, as in Radio path profile, at the elevation's full resolution.\n"
            "For a sector antenna, give its azimuth and its horizontal beam width. A mast with "
            "three sectors is three points."
        )
        + f"\n{LEFT_OUT}"
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_inputs(tr("Transmitters"), Qgis.ProcessingSourceType.VectorPoint)
        self.add_value(RANGE)
        self.add_value(MAST)
        self.add_value(MOBILE_RECEIVER, per_feature=False)
        self.add_link()
        for parameter in TRANSMITTER:
            self.add_value(parameter)
        self.add_value(_RECEIVER_GAIN, per_feature=False, advanced=True)
        self.add_value(ANTENNA, advanced=True)
        self.add_value(K_FACTOR, advanced=True)
        self.add_obstacles()
        self.add_site_name()
        raster = QgsProcessingParameterRasterDestination
        self.add(raster("OUTPUT", tr("Path loss")), tr("In dB, between isotropic antennas."))
        self.add(raster("LEVEL", tr("Received level"), optional=True), tr("In dBm."))
        self.add_extra_output(
            raster, "BEST_SERVER", tr("Best server"), tr("The feature id of the strongest site.")
        )

    def reach_m(self, run: Run, parts: Parts) -> Array:
        return parts["range_m"]

    def compute(self, run: Run) -> None:
        from ..coverage.signal import Signal
        from ..effects.shared.radio import transmitters_of

        parts, sites, context, cells = self.read_sites(run, (_MOST_CELLS, _MOST_CELLS_IN_ALL))
        target_m = self.value(run, MOBILE_RECEIVER)
        context.problems = FeatureProblems()  # The earlier ones have been reported.
        for site, mast_m in zip(sites, parts["mast_m"]):
            self.check_heights(context, site.feature_id, mast_m, target_m)
        self.report_problems(run, context)
        outputs = self._open_outputs(run, sites)
        signal = Signal(transmitters_of(parts, sites, self.is_vertical(run)), cells, target_m)
        signal.compute(run.progress_between(0, 95))
        self._write(run, signal, sites, outputs)

    def _open_outputs(self, run: Run, sites: list[Site]) -> dict[str, RasterOutput]:
        losses = tuple(
            (limit, color, f"≤ {limit} dB" if math.isfinite(limit) else tr("Higher"))
            for limit, (_, color, _) in zip(_LOSS_LIMITS_DB, LEVEL_CLASSES[::-1])
        )
        kinds = {
            "OUTPUT": (styles.classed(losses), "dB"),
            "LEVEL": (styles.classed(LEVEL_CLASSES), "dBm"),
            "BEST_SERVER": (styles.paletted(self.site_names(run, sites)), ""),
        }
        return {
            name: RasterOutput(
                run,
                name,
                [self.parameterDefinition(name).description()],
                styler,
                whole_numbers=not unit,
                unit=unit,
            )
            for name, (styler, unit) in kinds.items()
            if name == "OUTPUT" or run.has(name)
        }

    def _write(
        self, run: Run, signal: Signal, sites: list[Site], outputs: dict[str, RasterOutput]
    ) -> None:
        ids = np.array([site.feature_id for site in sites], float)
        gain_dbi, doubtful = self.value(run, _RECEIVER_GAIN), 0
        for key in signal.store.used():
            run.check_canceled()
            level_dbm, loss_db, server, doubt = signal.store.tile(key)
            doubtful += int(np.count_nonzero(doubt))
            values = {
                "OUTPUT": loss_db,
                "LEVEL": level_dbm + gain_dbi,
                "BEST_SERVER": np.where(np.isnan(loss_db), np.nan, ids[server.astype(int)]),
            }
            for name, output in outputs.items():
                output.write(key, values[name])
        if doubtful:
            text = tr("The paths to {count} cells cross a void in “{dem}”, which is bridged.")
            run.feedback.pushWarning(text.format(count=f"{doubtful:,}", dem=self.dem_name))
