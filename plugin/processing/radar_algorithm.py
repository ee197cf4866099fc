"""Holds the inputs and the limits that the radar algorithms share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from qgis.core import (
    Qgis,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts
from ..effects.radar.parameters import (
    ELEVATIONS,
    EQUATION,
    SECTOR,
    SITE,
    TARGET_ABOVE,
    TARGET_HEIGHT,
    range_m,
)
from ..geo.cells import Cells
from ..geo.tiles import overlap
from ..messages import EffectError, tr
from .algorithm import Run
from .limits import too_many_cells
from .terrain_algorithm import TerrainAlgorithm

if TYPE_CHECKING:
    from ..coverage.site import RadarTarget, Site

_MOST_CELLS = 4_000_000_000  # around one site: a range of 250 km at 8 m, or 30 km at 1 m
_MOST_CELLS_IN_ALL = 200_000_000_000  # 700 sites with a range of 250 km at 30 m


class RadarAlgorithm(TerrainAlgorithm):
    """An algorithm whose input features are radar sites."""

    ICON = "radar"
    EFFECTS: tuple[str, ...] = ("radar",)
    GROUP, GROUP_ID = tr("Radar"), "radar"

    def add_sites(self, label: str, with_elevations: bool) -> None:
        """Adds the sites, the DEM and the parameters of a radar."""
        self.add_inputs(label, Qgis.ProcessingSourceType.VectorPoint)
        for parameter in SITE:
            self.add_value(parameter)
        for parameter in (*(ELEVATIONS if with_elevations else ()), *SECTOR, *EQUATION):
            self.add_value(parameter, advanced=True)
        self.add_obstacles()

    def site_names(self, run: Run, sites: list[Site]) -> dict[int, str]:
        return self.feature_names(run, [site.feature_id for site in sites])

    def add_target(self) -> None:
        self.add_value(TARGET_HEIGHT, per_feature=False)
        self.add_choice(TARGET_ABOVE)

    def target(self, run: Run) -> RadarTarget:
        from ..coverage.site import RadarTarget

        return RadarTarget(
            self.value(run, TARGET_HEIGHT), above_sea=run.get("Enum", "TARGET_ABOVE") == 1
        )

    def reach_m(self, run: Run, parts: Parts) -> Array:
        return range_m(parts)

    def place(self, parts: Parts, context: BuildContext, cells: Cells) -> tuple[Parts, list[Site]]:
        """Returns the points that can be placed, and their sites. Other values are the defaults."""
        from ..effects.radar.sites import place_sites

        usual = {
            each.name: each.column([each.default] * len(parts))
            for each in (*SITE, *ELEVATIONS, *SECTOR, *EQUATION)
        }
        return place_sites(replace(parts, values={**usual, **parts.values}), context, cells)

    def read_sites(
        self, run: Run, most_cells: tuple[int, int] | None = None
    ) -> tuple[Parts, list[Site], BuildContext, Cells]:
        """Returns the usable sites, with their parts.

        It refuses a job with more than `most_cells` around one site, or around all together.
        """
        parts, context, cells = self.read_inputs(run, (Qgis.GeometryType.Point,))
        parts, sites = self.place(parts, context, cells)
        self.report_problems(run, context)
        if not sites:
            raise EffectError(
                tr(
                    "No point of “{layer}” stands on “{dem}”. Check both layers' CRS. A site off "
                    "the elevation counts if it has an antenna altitude and the range to reach it."
                ).format(layer=run.required("Source", "INPUT").sourceName(), dem=self.dem_name)
            )
        self._check_ranges(sites)
        in_range = [math.prod(map(len, _on_terrain(site.window, cells))) for site in sites]
        advice = tr("Or shorten the range.")
        most, most_in_all = most_cells or (_MOST_CELLS, _MOST_CELLS_IN_ALL)
        self.check_size(max(in_range), most, sites, advice)
        self.check_size(sum(in_range), most_in_all, sites, advice)
        return parts, sites, context, cells

    def _check_ranges(self, sites: list[Site]) -> None:
        """Refuses ranges that are all shorter than a cell, as when they were given in km."""
        longest_m = max(site.range_m for site in sites)
        cell_m = min(map(abs, sites[0].frame.steps_m()))
        if longest_m < cell_m:
            text = tr(
                "RANGE: the longest is {range} m, which is less than a cell of “{dem}” ({cell} m). "
                "Ranges are in metres. For a field in km, multiply it by 1000."
            )
            raise EffectError(
                text.format(range=f"{longest_m:g}", dem=self.dem_name, cell=f"{cell_m:.4g}")
            )

    def check_rectangle(self, window: Sequence[range], sites: list[Site]) -> None:
        """Refuses a window that is too large, for a result that reads all of its cells."""
        advice = tr("Or take sites that lie closer together.")
        self.check_size(math.prod(map(len, window)), _MOST_CELLS, sites, advice)

    def check_size(self, count: int, most: int, sites: list[Site], advice: str) -> None:
        """Raises EffectError, with a cell size that would do, if `count` exceeds `most`."""
        if count > most:
            cell_m = math.sqrt(math.prod(map(abs, sites[0].frame.steps_m())))
            raise too_many_cells(count, most, cell_m, self.dem_name, advice)


def _on_terrain(window: Sequence[range], cells: Cells) -> list[range]:
    return [overlap(span, range(count)) for span, count in zip(window, cells.shape)]


def window_of_ranges(sites: list[Site], cells: Cells) -> tuple[range, range]:
    """Returns the DEM's rows and columns in the rectangle around all the sites' ranges."""
    around_all = [
        range(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*(site.window for site in sites))
    ]
    rows, columns = _on_terrain(around_all, cells)
    if not rows or not columns:
        raise EffectError(tr("The elevation lies beyond the range of every site."))
    return rows, columns
