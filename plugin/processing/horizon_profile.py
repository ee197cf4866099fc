"""Implements effects3d:horizonprofile, which finds each site's horizon."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsGeometry,
    QgsPointXY,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFileDestination,
)

from ..core.parameters import Number
from ..messages import tr
from . import styles
from .algorithm import Run
from .fields import fields_of
from .radar_algorithm import RadarAlgorithm
from .tables import table_output

_STEP = Number(
    "step_deg", tr("Bearing step"), tr("The angle between rows of the table."), 1.0, 0.05, 90, "°"
)


class HorizonProfile(RadarAlgorithm):
    NAME = "horizonprofile"
    TITLE = tr("Horizon profile")
    HELP = tr(
        "Finds each site's screening angle by true bearing: the elevation, with refraction, below "
        "which terrain within range blocks the view. Each row is a point on the blocking ground, "
        "with its distance and height.\n"
        "A row is marked uncertain where the line meets a void or the elevation ends."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Sites"), with_elevations=False)
        self.add_value(_STEP, per_feature=False)
        self.add_site_name()
        table = QgsProcessingParameterFeatureSink("OUTPUT", tr("Horizon"))
        self.add(table, tr("A row for each site and bearing."))
        plot = QgsProcessingParameterFileDestination(
            "PLOT", tr("Polar plot"), tr("HTML files (*.html)"), optional=True
        )
        self.add(plot, tr("The screening angle and the blocker's distance around each site."))

    def compute(self, run: Run) -> None:
        from ..coverage.horizon import Horizon, site_horizon
        from ..coverage.site import cells_in_range
        from ..threads import in_parallel
        from .polar_plot import skyline_page

        _, sites, _, cells = self.read_sites(run)
        names, step_deg = self.site_names(run, sites), self.value(run, _STEP)
        fields = fields_of(
            site_id=int,
            site=str,
            bearing_deg=float,
            angle_deg=float,
            distance_m=float,
            height_m=float,
            uncertain=int,
        )
        styler = styles.categorized(
            "site_id", names, styles.ramp_colors("Turbo", len(names) + 2)[1:]
        )
        add_row = table_output(run, "OUTPUT", fields, Qgis.WkbType.Point, self.terrain.crs, styler)
        progress, shares, named = run.progress_between(0, 100), [0.0] * len(sites), []

        def horizon_of(index: int) -> Horizon:
            def advance(share: float) -> None:
                shares[index] = share
                progress(sum(shares) / len(sites))

            line = site_horizon(sites[index], cells, step_deg, advance)
            advance(1)
            return line

        lines = in_parallel(horizon_of, range(len(sites)), cells_in_range(sites))
        for site, line in zip(sites, lines):
            named.append((names[site.feature_id], line))
            table = [
                line.bearing_deg,
                line.angle_deg,
                line.distance_m,
                line.height_m,
                line.doubtful,
            ]
            for *values, doubtful, x, y in np.column_stack(
                [*table, *self.terrain.centres(*line.cells)]
            ).tolist():
                point = QgsGeometry.fromPointXY(QgsPointXY(x, y))
                add_row([site.feature_id, names[site.feature_id], *values, int(doubtful)], point)
        if run.has("PLOT"):
            run.file("PLOT").write_text(skyline_page(named, self.history()), encoding="utf-8")
