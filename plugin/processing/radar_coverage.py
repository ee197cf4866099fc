"""Implements effects3d:radarcoverage, which maps the lowest height that radars see."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterDestination,
)

from ..arrays import Array
from ..core.parameters import NumberList
from ..effects.radar.palettes import HEIGHT_CLASSES, OVERLAP_CLASSES, Classes
from ..geo.cells import Cells
from ..geo.tiles import tile_indices, tile_span
from ..messages import tr
from . import styles
from .algorithm import Run
from .fields import fields_of
from .radar_algorithm import RadarAlgorithm, window_of_ranges
from .rasters import RasterFile, RasterOutput
from .tables import table_output

if TYPE_CHECKING:
    from ..coverage.network import Coverage
    from ..coverage.site import RadarTarget, Site

_HEIGHTS = NumberList(
    "heights_m",
    tr("Heights for polygons (m)"),
    tr("A list, measured from the same base as the target height."),
    "100; 300; 1000",
    0,
    100_000,
)
_ALTITUDES_M = (250, 500, 1000, 2000, 3000, 5000, math.inf)


class RadarCoverage(RadarAlgorithm):
    NAME = "radarcoverage"
    TITLE = tr("Radar coverage")
    HELP = tr(
        "Maps the lowest height above ground, in metres, at which any site sees a target. Sight "
        "lines follow geodesics over a refracting earth, at the elevation's full resolution.\n"
        "Cells out of range, outside the beam or in a void are nodata. A void hides nothing, and "
        "what lies behind it is marked in the Uncertain output.\n"
        "A site with no ground under it is left out, unless it has an antenna altitude."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Sites"), with_elevations=True)
        self.add_target()
        self.add_value(_HEIGHTS, per_feature=False)
        self.add_site_name()
        raster, polygons = (
            QgsProcessingParameterRasterDestination,
            QgsProcessingParameterFeatureSink,
        )
        self.add(
            raster("OUTPUT", tr("Lowest visible height")),
            tr("Metres above ground; 0 where the ground is seen."),
        )
        for kind, name, label, help_text in (
            (raster, "OUTPUT_ASL", tr("Lowest visible altitude"), tr("Metres above sea level.")),
            (raster, "COUNT", tr("Overlap"), tr("The number of sites that see the target height.")),
            (
                raster,
                "BEST_SITE",
                tr("Best site"),
                tr("The feature id of the site that sees lowest."),
            ),
            (raster, "UNCERTAIN", tr("Uncertain"), tr("1 where that site looks across a void.")),
            (polygons, "COVERAGE", tr("Coverage"), tr("Where each of the heights is seen.")),
            (
                polygons,
                "GAPS",
                tr("Gaps"),
                tr("Where it is not, in the rectangle around all the ranges."),
            ),
        ):
            self.add_extra_output(kind, name, label, help_text)

    def compute(self, run: Run) -> None:
        from ..coverage.network import Coverage

        _, sites, _, cells = self.read_sites(run)
        window, target = window_of_ranges(sites, cells), self.target(run)
        traced = run.has("COVERAGE") or run.has("GAPS")
        if traced:
            self.check_rectangle(window, sites)
        heights_m = sorted(set(self.value(run, _HEIGHTS)), reverse=True) if traced else []
        targets = [replace(target, height_m=height_m) for height_m in heights_m]
        outputs = self._open_outputs(run, sites)
        counted = [*targets, target] if "COUNT" in outputs else targets
        coverage = Coverage(sites, cells, counted, names_site="BEST_SITE" in outputs)
        share = 0.5 if traced else 1
        coverage.compute(run.progress_between(0, 90 * share))
        self._write(
            run, coverage, cells, sites, outputs, run.progress_between(90 * share, 100 * share)
        )
        if traced:
            self._write_polygons(run, coverage, cells, window, targets)

    def _open_outputs(self, run: Run, sites: list[Site]) -> dict[str, RasterOutput]:
        altitudes = tuple(
            (limit, color, f"≤ {limit:,} m" if math.isfinite(limit) else tr("Higher"))
            for limit, (_, color, _) in zip(_ALTITUDES_M, HEIGHT_CLASSES)
        )
        stylers = {
            "OUTPUT": styles.classed(HEIGHT_CLASSES),
            "OUTPUT_ASL": styles.classed(altitudes),
            "COUNT": styles.classed(_overlap_classes(self.target(run))),
            "BEST_SITE": styles.paletted(self.site_names(run, sites)),
            "UNCERTAIN": styles.paletted({1: tr("Behind a void")}),
        }
        return {
            name: RasterOutput(
                run,
                name,
                [self.parameterDefinition(name).description()],
                styler,
                whole_numbers=not name.startswith("OUTPUT"),
                unit="m" if name.startswith("OUTPUT") else "",
            )
            for name, styler in stylers.items()
            if name == "OUTPUT" or run.has(name)
        }

    def _write(
        self,
        run: Run,
        coverage: Coverage,
        cells: Cells,
        sites: list[Site],
        outputs: dict[str, RasterOutput],
        progress: Callable[[float], None],
    ) -> None:
        """Writes every raster output, tile by tile, and warns of cells behind voids."""
        from ..coverage.network import Coverage

        ids = np.array([site.feature_id for site in sites], float)
        keys, doubtful = coverage.store.used(), 0
        for done, key in enumerate(keys):
            progress(done / len(keys))
            tile, spans = coverage.store.tile(key), [tile_span(index) for index in key]
            lowest_m = tile[Coverage.LOWEST]
            doubtful += int(np.count_nonzero(tile[Coverage.DOUBT])) if coverage.any_doubt else 0
            for name, output in outputs.items():
                if name == "OUTPUT":
                    values = lowest_m
                elif name == "OUTPUT_ASL":
                    values = lowest_m + cells.read(*spans)
                elif name == "BEST_SITE":
                    values = _with_voids_of(lowest_m, ids[tile[Coverage.SITE].astype(int)])
                elif name == "COUNT":  # The target height is counted last.
                    values = _with_voids_of(lowest_m, tile[-1])
                else:
                    values = _with_voids_of(lowest_m, tile[Coverage.DOUBT])
                output.write(key, values)
        if doubtful:
            run.feedback.pushWarning(
                tr(
                    "{count} cells lie behind a void in “{dem}”, and may be more hidden. "
                    "The Uncertain output maps them."
                ).format(count=f"{doubtful:,}", dem=self.dem_name)
            )
            for output in outputs.values():
                output.dataset.SetMetadataItem("uncertain_cells", str(doubtful))

    def _write_polygons(
        self,
        run: Run,
        coverage: Coverage,
        cells: Cells,
        window: tuple[range, range],
        targets: list[RadarTarget],
    ) -> None:
        """Traces where each target is seen, and where not, into COVERAGE and GAPS."""
        from ..coverage.network import Coverage

        tables = {
            covered: table_output(
                run,
                name,
                fields_of(height_m=float, above=str, area_km2=float),
                Qgis.WkbType.Polygon,
                self.terrain.crs,
                styles.categorized(
                    "height_m",
                    {target.height_m: _height_label(target) for target in targets},
                    styles.ramp_colors(ramp, len(targets) + 1)[::-1],
                ),
            )
            for covered, name, ramp in ((1, "COVERAGE", "Greens"), (0, "GAPS", "Reds"))
            if run.has(name)
        }
        steps_pct = np.linspace(50, 100, len(targets) + 1).tolist()
        for number, target in enumerate(targets):
            mask = RasterFile(self.terrain, window, [""], whole_numbers=True)
            try:
                for i in tile_indices(window[0]):
                    for j in tile_indices(window[1]):
                        spans = tile_span(i), tile_span(j)
                        seen = np.minimum(coverage.store.tile((i, j))[Coverage.COUNTS + number], 1)
                        wanted = np.isin(seen, list(tables))
                        mask.write(
                            (i, j),
                            np.where(wanted, _with_voids_of(cells.read(*spans), seen), np.nan),
                        )
                progress = run.progress_between(*steps_pct[number : number + 2])
                for covered, polygon, area_km2 in mask.regions(progress, run):
                    tables[covered](
                        [target.height_m, "sea" if target.above_sea else "ground", area_km2],
                        polygon,
                    )
            finally:
                mask.discard()


def _with_voids_of(heights_m: Array, values: Array) -> Array:
    """Returns the values, with NaN wherever the heights are not finite."""
    return np.where(np.isfinite(heights_m), values, np.nan)


def _height_label(target: RadarTarget) -> str:
    text = tr("{height} m above sea level") if target.above_sea else tr("{height} m above ground")
    return text.format(height=f"{target.height_m:,g}")


def _overlap_classes(target: RadarTarget) -> Classes:
    """Returns the classes of the overlap count, labelled with the height that it is for."""
    return tuple(
        (limit, color, f"{label}, {_height_label(target)}")
        for limit, color, label in ((0, "#d1495b", tr("Gap")), *OVERLAP_CLASSES)
    )
