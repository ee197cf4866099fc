"""The inputs that the radar algorithms share."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from qgis.core import Qgis, QgsProcessingParameterEnum

from ..effects.effect import Parts, Surroundings
from ..effects.radar.parameters import (
    ELEVATIONS,
    EQUATION,
    SECTOR,
    SITE,
    TARGET_ABOVE,
    TARGET_HEIGHT,
)
from ..geo.cells import Cells
from ..geo.tiles import overlap
from ..messages import EffectError, tr
from .algorithm import Run
from .terrain_algorithm import TerrainAlgorithm

if TYPE_CHECKING:
    from ..coverage.site import Site, Target


class RadarAlgorithm(TerrainAlgorithm):
    ICON = "radar"

    def group(self) -> str:
        return tr("Radar")

    def groupId(self) -> str:
        return "radar"

    def add_sites(self, label: str, with_elevations: bool) -> None:
        self.add_inputs(label, Qgis.ProcessingSourceType.VectorPoint)
        for parameter in SITE:
            self.add_value(parameter)
        for parameter in (*(ELEVATIONS if with_elevations else ()), *SECTOR, *EQUATION):
            self.add_value(parameter, advanced=True)
        if with_elevations:
            self.add_obstacles()

    def add_target(self) -> None:
        self.add_value(TARGET_HEIGHT, per_feature=False)
        labels = [label for _, label in TARGET_ABOVE.options]
        above = QgsProcessingParameterEnum(
            "TARGET_ABOVE", TARGET_ABOVE.label, labels, defaultValue=0
        )
        self.add(above, TARGET_ABOVE.help)

    def target(self, run: Run) -> Target:
        from ..coverage.site import Target

        return Target(
            self.value(run, TARGET_HEIGHT), above_sea=run.get("Enum", "TARGET_ABOVE") == 1
        )

    def read_sites(self, run: Run) -> tuple[Parts, list[Site], Surroundings, Cells]:
        from ..effects.radar.sites import stand_sites

        parts, around, cells = self.read_inputs(run, (Qgis.GeometryType.Point,))
        unlimited = {p.name: p.column([None] * len(parts)) for p in ELEVATIONS}
        parts, sites = stand_sites(
            replace(parts, values={**unlimited, **parts.values}), around, cells
        )
        self.report(run, around)
        if not sites:
            raise EffectError(
                tr("No point of “{layer}” stands on “{dem}”. Check both layers' CRS.").format(
                    layer=run.required("Source", "INPUT").sourceName(), dem=self.dem_name
                )
            )
        return parts, sites, around, cells


def reach_of(sites: list[Site], cells: Cells) -> tuple[range, range]:
    """The DEM's rows and columns in the rectangle around all the sites' ranges."""
    rows, columns = (
        overlap(
            range(min(span.start for span in spans), max(span.stop for span in spans)), range(count)
        )
        for spans, count in zip(zip(*(site.window for site in sites)), cells.shape)
    )
    if not rows or not columns:
        raise EffectError(tr("The elevation lies beyond the range of every site."))
    return rows, columns
