"""Implements effects3d:beamblockage, which maps how much of a beam is blocked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterDestination,
)

from ..core.parameters import Number, NumberList
from ..messages import tr
from ..physics.beams import blocked_share
from . import styles
from .algorithm import Run
from .fields import fields_of
from .formats import MANY_BAND_EXTENSIONS, RASTER_FORMATS, raster_extensions
from .radar_algorithm import RadarAlgorithm
from .rasters import RasterOutput
from .tables import table_output

_TILTS = NumberList(
    "tilts_deg", tr("Tilts (°)"), tr("A list of the beam's elevation angles."), "0.5; 1.5", -89, 89
)
_BEAM_WIDTH = Number(
    "beam_width_deg", tr("Beam width"), tr("The whole angle at half power."), 1.0, 0.01, 90, "°"
)
_CLASSES = (
    (0.0, "#f4f9f1", tr("Clear")),
    (0.1, "#fde9a9", "≤ 10%"),
    (0.3, "#fbb55d", "≤ 30%"),
    (0.5, "#ee7436", "≤ 50%"),
    (0.9, "#c2352b", "≤ 90%"),
    (1.0, "#5f1020", "≤ 100%"),
)


class _BandsDestination(QgsProcessingParameterRasterDestination):
    """A raster output that leaves out the formats that are known to hold only one band."""

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        others = [each for each in raster_extensions() if each not in RASTER_FORMATS]
        return [*MANY_BAND_EXTENSIONS, *others]

    def defaultFileExtension(self) -> str:
        return MANY_BAND_EXTENSIONS[0]


class BeamBlockage(RadarAlgorithm):
    NAME = "beamblockage"
    TITLE = tr("Beam blockage")
    HELP = tr(
        "Maps the share of a round beam, from 0 to 1, that terrain blocks, with one band for each "
        "tilt. Partial blockage is what a cell's own ground blocks; cumulative blockage is the "
        "most that any ground from the antenna to that cell does.\n"
        "Where ranges overlap, each cell tells of the site that is blocked least."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Sites"), with_elevations=False)
        self.add_value(_TILTS)
        self.add_value(_BEAM_WIDTH)
        raster = _BandsDestination
        self.add(
            raster("OUTPUT", tr("Cumulative blockage")),
            tr("From 0 to 1; band n is each site's nth tilt."),
        )
        self.add_extra_output(
            raster, "PARTIAL", tr("Partial blockage"), tr("Of the same site, band by band.")
        )
        self.add_extra_output(
            QgsProcessingParameterFeatureSink,
            "TABLE",
            tr("Blockage by bearing"),
            tr("The cumulative blockage at full range, for each site, tilt and degree."),
        )

    def compute(self, run: Run) -> None:
        from ..coverage.horizon import site_horizon
        from ..coverage.network import Blockage

        parts, sites, _, cells = self.read_sites(run)
        tilts_deg, widths_deg = list(parts["tilts_deg"]), parts["beam_width_deg"].tolist()
        blockage = Blockage(sites, cells, tilts_deg, widths_deg)
        bands = [_band_name(tilts_deg, index) for index in range(blockage.tilt_count)]
        # The store holds the cumulative bands, and then the partial ones.
        outputs = {
            first: RasterOutput(run, name, bands, styles.classed(_CLASSES))
            for name, first in (("OUTPUT", 0), ("PARTIAL", len(bands)))
            if name == "OUTPUT" or run.has(name)
        }
        blockage.compute(run.progress_between(0, 80))
        keys, progress = blockage.store.used(), run.progress_between(80, 85)
        for done, key in enumerate(keys):
            progress(done / len(keys))
            for first, output in outputs.items():
                output.write(key, *blockage.store.tile(key)[first : first + len(bands)])

        if run.has("TABLE"):
            fields = fields_of(
                site_id=int, tilt_deg=float, bearing_deg=float, blockage=float, uncertain=int
            )
            add_row = table_output(run, "TABLE", fields, Qgis.WkbType.NoGeometry, self.terrain.crs)
            steps_pct = np.linspace(85, 100, len(sites) + 1).tolist()
            for index, site in enumerate(sites):
                line = site_horizon(
                    site, cells, 1, run.progress_between(*steps_pct[index : index + 2])
                )
                for tilt_deg in tilts_deg[index]:
                    shares = blocked_share(line.angle_deg - tilt_deg, widths_deg[index])
                    for row in np.column_stack([line.bearing_deg, shares, line.doubtful]).tolist():
                        add_row([site.feature_id, tilt_deg, *row[:2], int(row[2])], None)


def _band_name(tilts_deg: Sequence[Sequence[float]], index: int) -> str:
    """Returns a band's name, which lists the tilts that the sites have at this index."""
    distinct = {of_site[index] for of_site in tilts_deg if index < len(of_site)}
    return ", ".join(f"{tilt:g}°" for tilt in sorted(distinct))
