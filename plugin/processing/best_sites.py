"""Implements effects3d:bestsites, which chooses the sites that cover the most."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingOutputNumber,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingUtils,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..geo.terrain import BandGrid
from ..messages import EffectError, tr
from ..sources.raster_units import density_area_m2
from ..sources.rasters import Raster
from . import styles
from .algorithm import Run
from .fields import fields_of
from .radar_algorithm import RadarAlgorithm, window_of_ranges
from .tables import table_output

if TYPE_CHECKING:
    from ..coverage.lattice import Lattice

_MOST_CELLS = 2**23


class BestSites(RadarAlgorithm):
    NAME = "bestsites"
    TITLE = tr("Best sites")
    HELP = tr(
        "Chooses the candidates that together see the most of an area at the target height. It "
        "takes the best addition in turn, then swaps single sites while that covers more; the "
        "result is usually, but not always, the best of all combinations.\n"
        "Each chosen site gets its rank, what it covers alone, what it adds to those ranked above "
        "it, and what is lost if it alone fails: in km², or in the weight raster's unit."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Candidates"), with_elevations=True)
        self.add_target()
        count = QgsProcessingParameterNumber(
            "N", tr("Sites to choose"), defaultValue=3, minValue=1, maxValue=1000
        )
        self.add(count, tr("All are ranked if there are fewer candidates."))
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterFeatureSource(
                "AREA", tr("Area to cover"), polygons, optional=True
            ),
            tr("Without one, the rectangle around all the ranges."),
        )
        self.add(
            QgsProcessingParameterRasterLayer("WEIGHT", tr("Weight"), optional=True),
            tr(
                "An amount in each cell, such as people, or a density if its unit is one. The band "
                "that the layer shows is read, and its sum is kept when it is resampled."
            ),
        )
        self.add(
            QgsProcessingParameterFeatureSink("OUTPUT", tr("Best sites")),
            tr("The chosen candidates, best first."),
        )
        self.addOutput(QgsProcessingOutputNumber("COVERED_PCT", tr("Share covered (%)")))

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._weight = None
        if run.has("WEIGHT"):
            raster = Raster.of(run.required("RasterLayer", "WEIGHT"))
            raster = raster if raster.crs.isValid() else raster.with_crs(self.terrain.crs)
            raster.check_placed()
            self._weight = BandGrid(raster, raster.band(raster.shown_band))
            text = tr("WEIGHT: {band} is read as an amount in each cell.")
            if density_area_m2(self._weight.band.unit):
                text = tr("WEIGHT: {band} is read as a density, in {unit}.")
            band = self._weight.band
            run.feedback.pushInfo(text.format(band=raster.describe(band), unit=band.unit))

    def compute(self, run: Run) -> None:
        from ..coverage.lattice import Lattice
        from ..physics.siting import best_sites

        parts, sites, context, cells = self.read_sites(run)
        area = self._area(run, context)
        window = (
            window_of_ranges(sites, cells)
            if area is None
            else self.terrain.cells_over(area.boundingBox())
        )
        self.check_rectangle(window, sites)
        stride = max(math.ceil(math.sqrt(len(window[0]) * len(window[1]) / _MOST_CELLS)), 1)
        lattice = Lattice(window, stride)
        weights: Array = np.zeros(1)
        if all(window):
            weights = self._weights(lattice, context, area) * lattice.has_ground(cells)
        total = float(weights.sum(dtype=float))
        if total <= 0:
            raise EffectError(
                tr("There is nothing to cover: the area or the weights lie off the elevation.")
            )
        target, progress, footprints = self.target(run), run.progress_between(0, 90), []
        for site in sites:
            footprints.append(lattice.footprint(site, cells, target))
            progress(len(footprints) / len(sites))
        if lattice.any_doubt:
            text = tr(
                "Some cells lie behind a void in “{dem}”, so the sites may cover less. The "
                "Uncertain output of Radar coverage maps them."
            )
            run.feedback.pushWarning(text.format(dem=self.dem_name))
        choices = best_sites(footprints, weights, run.get("Int", "N"), run.check_canceled)

        source = run.source("INPUT")
        scores = fields_of(
            rank=int, alone=float, adds=float, lost_if_fails=float, covered_pct=float
        )
        fields = QgsProcessingUtils.combineFields(source.fields(), scores)
        styler = styles.labelled(fields[len(source.fields())].name())
        add_row = table_output(
            run, "OUTPUT", fields, Qgis.WkbType.Point, source.sourceCrs(), styler
        )
        to_source = QgsCoordinateTransform(
            context.crs, source.sourceCrs(), context.transform_context
        )
        covered_pct = 0.0
        for rank, choice in enumerate(choices, 1):
            covered_pct = min(covered_pct + 100 * choice.adds / total, 100.0)
            feature = next(
                source.getFeatures(QgsFeatureRequest(sites[choice.candidate].feature_id))
            )
            point = QgsGeometry.fromPointXY(parts.geometries[choice.candidate].asPoint())
            point.transform(to_source)
            add_row(
                [*feature.attributes(), rank, choice.alone, choice.adds, choice.lost, covered_pct],
                point,
            )
        run.results["COVERED_PCT"] = covered_pct

    def _area(self, run: Run, context: BuildContext) -> QgsGeometry | None:
        """Returns the union of AREA's polygons in the DEM's CRS, or None without AREA."""
        from ..layers.reader import FeatureReader

        if not run.has("AREA"):
            return None
        source = run.source("AREA")
        reader = FeatureReader(
            source,
            source.sourceCrs(),
            (Qgis.GeometryType.Polygon,),
            run.context.expressionContext(),
        )
        parts = reader.read(context)
        if not len(parts):
            raise EffectError(tr("“{layer}” has no polygons.").format(layer=source.sourceName()))
        return QgsGeometry.unaryUnion(list(map(self.near_terrain, parts.geometries)))

    def _weights(self, lattice: Lattice, context: BuildContext, area: QgsGeometry | None) -> Array:
        """Returns what each cell of the lattice is worth: its km², or its summed weight."""
        from ..geo.polygons import covered_share
        from .weights import cell_areas_m2, summed_weights

        spans = (lattice.rows, lattice.columns)
        bounds = self.terrain.bounds(spans[0], spans[1], lattice.stride)
        shape = (len(lattice.rows), len(lattice.columns))
        if self._weight is None:
            km2 = cell_areas_m2(context.frames, bounds, shape) / 1e6
            weights = np.repeat(km2, shape[1], axis=1)
        else:
            weights = summed_weights(self._weight, bounds, shape, context)
        return weights if area is None else weights * covered_share(area, bounds, shape)[::-1]
