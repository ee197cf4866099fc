"""effects3d:bestsites"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from osgeo import gdal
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
from ..effects.effect import Surroundings
from ..messages import EffectError, tr
from . import styles
from .algorithm import Run, fields_of
from .radar_algorithm import RadarAlgorithm, reach_of
from .rasters import checked, geotransform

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
            tr("An amount in each cell, such as people. Its sum is kept when it is resampled."),
        )
        self.add(
            QgsProcessingParameterFeatureSink("OUTPUT", tr("Best sites")),
            tr("The chosen candidates, best first."),
        )
        self.addOutput(QgsProcessingOutputNumber("COVERED_PCT", tr("Share covered (%)")))

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        weight = run.required("RasterLayer", "WEIGHT") if run.has("WEIGHT") else None
        self._weight = weight and (weight.source(), weight.crs())

    def compute(self, run: Run) -> None:
        from ..coverage.lattice import Lattice
        from ..physics.siting import best_sites

        parts, sites, around, cells = self.read_sites(run)
        area = self._area(run, around)
        window = (
            reach_of(sites, cells) if area is None else self.terrain.cells_over(area.boundingBox())
        )
        stride = max(math.ceil(math.sqrt(len(window[0]) * len(window[1]) / _MOST_CELLS)), 1)
        lattice = Lattice(window, stride)
        weights = self._weights(lattice, around, area) if all(window) else np.zeros(1)
        weights *= lattice.has_ground(cells) if all(window) else 0
        total = float(weights.sum(dtype=float))
        if total <= 0:
            raise EffectError(
                tr("There is nothing to cover: the area or the weights lie off the elevation.")
            )
        target, progress, footprints = self.target(run), run.stage(0, 90), []
        for site in sites:
            footprints.append(lattice.footprint(site, cells, target))
            progress(len(footprints) / len(sites))
        choices = best_sites(footprints, weights, run.get("Int", "N"), run.check_canceled)

        source = run.source("INPUT")
        scores = fields_of(
            rank=int, alone=float, adds=float, lost_if_fails=float, covered_pct=float
        )
        fields = QgsProcessingUtils.combineFields(source.fields(), scores)
        styler = styles.labelled(fields[len(source.fields())].name())
        add_row = run.table("OUTPUT", fields, Qgis.WkbType.Point, source.sourceCrs(), styler)
        to_source = QgsCoordinateTransform(around.crs, source.sourceCrs(), around.context)
        covered_pct = 0.0
        for rank, choice in enumerate(choices, 1):
            covered_pct += 100 * choice.adds / total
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

    def _area(self, run: Run, around: Surroundings) -> QgsGeometry | None:
        from ..layers.reader import Reader

        if not run.has("AREA"):
            return None
        source = run.source("AREA")
        reader = Reader(
            source,
            source.sourceCrs(),
            (Qgis.GeometryType.Polygon,),
            run.context.expressionContext(),
        )
        parts = reader.read(around)
        if not len(parts):
            raise EffectError(tr("“{layer}” has no polygons.").format(layer=source.sourceName()))
        return QgsGeometry.unaryUnion(parts.geometries)

    def _weights(self, lattice: Lattice, around: Surroundings, area: QgsGeometry | None) -> Array:
        from ..geo.polygons import covered_share

        spans = (lattice.rows, lattice.columns)
        bounds = self.terrain.bounds(spans[0], spans[1], lattice.stride)
        shape = (len(lattice.rows), len(lattice.columns))
        if self._weight is None:
            ys = np.linspace(bounds.yMaximum(), bounds.yMinimum(), 2 * shape[0] + 1)[1::2]
            spine = np.column_stack([np.full(len(ys), bounds.center().x()), ys])
            km2 = (
                np.abs(np.linalg.det(around.frames.jacobians(spine)))
                * bounds.area()
                / np.prod(shape)
                / 1e6
            )
            weights = np.repeat(np.nan_to_num(km2).astype(np.float32)[:, None], shape[1], axis=1)
        else:
            weights = self._summed(lattice, *self._weight)
        return weights if area is None else weights * covered_share(area, bounds, shape)[::-1]

    def _summed(self, lattice: Lattice, source: str, crs: Any) -> Array:
        own, theirs = (
            one.toWkt(Qgis.CrsWktVariant.PreferredGdal)
            for one in (self.terrain.crs, crs if crs.isValid() else self.terrain.crs)
        )
        size = (len(lattice.columns), len(lattice.rows))
        sums = gdal.GetDriverByName("MEM").Create("", *size, 1, gdal.GDT_Float32)
        sums.SetGeoTransform(
            geotransform(self.terrain, lattice.rows, lattice.columns, lattice.stride)
        )
        sums.SetProjection(own)
        band = checked(gdal.Translate, "WEIGHT", "", source, format="VRT", bandList=[1])
        checked(gdal.Warp, "WEIGHT", sums, band, srcSRS=theirs, resampleAlg="sum")
        return np.fmax(np.frombuffer(sums.ReadRaster(), np.float32).reshape(size[::-1]), 0)
