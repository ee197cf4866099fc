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
from ..core.parameters import Number, Parameter, Switch
from ..core.parts import Parts
from ..effects.radar.parameters import SECTOR, range_m
from ..geo.cells import Cells
from ..geo.features import GeometryTypes
from ..geo.shapes import Shapes
from ..geo.terrain import BandGrid
from ..geo.tiles import stride_for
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
    from ..coverage.site import Site
    from ..physics.siting import ChosenSite, CoverageMask

_MOST_CELLS = 2**23
_USUAL_COUNT, _MOST_SITES, _MOST_TIMES = 3, 1000, 4
_ROUNDING_PCT = 1e-3
_KEPT, _CANDIDATE, _PROPOSED = "kept", "candidate", "proposed"
_KEEP = Switch(
    "keep", tr("Keep the sites"), tr("A kept site exists already. A field can say which do."), False
)
_SHARE = Number(
    "share", tr("Stop at a share of"), tr("The fewest sites that cover this much are chosen."),
    None, 0, 100, "%", automatic=tr("Not set"),
)  # fmt: skip


class BestSites(RadarAlgorithm):
    NAME = "bestsites"
    TITLE = tr("Best sites")
    HELP = tr(
        "Chooses the candidates that together see the most of an area at the target height. It "
        "takes the best addition in turn, then swaps single sites while that covers more; the "
        "result is usually, but not always, the best of all combinations.\n"
        "It can keep existing sites, propose the summits of an allowed area as candidates, count "
        "only what two sites see, and stop at a share of the area.\n"
        "Each chosen site gets its rank, what it sees alone, what it adds to those ranked above "
        "it, and what is lost if it alone fails: in km², or in the weight raster's unit."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Candidates"), with_elevations=True)
        self.add_target()
        self.add_value(_KEEP)
        self.add(
            _whole_number("N", tr("Sites to choose"), None, 0, _MOST_SITES),
            tr("They join the kept sites. If it is not set, 3, or as many as the share needs."),
        )
        self.add_value(_SHARE, per_feature=False)
        self.add(
            _whole_number("TIMES", tr("Sites that must see a place"), 1, 1, _MOST_TIMES),
            tr("2 asks for double coverage, which outlasts the failure of any one site."),
        )
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterFeatureSource(
                "AREA", tr("Area to cover"), polygons, optional=True
            ),
            tr("Without one, the rectangle around all the ranges."),
        )
        self.add(
            QgsProcessingParameterFeatureSource(
                "ALLOWED", tr("Allowed area"), polygons, optional=True
            ),
            tr("New sites must stand in it. Its summits join the candidates."),
        )
        self.add(
            _whole_number("PROPOSALS", tr("Summits to try"), 100, 0, _MOST_SITES),
            tr("At most this many are proposed, evenly spread over the allowed area."),
            advanced=True,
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
            tr("The kept sites and then the chosen ones, best first."),
        )
        self.addOutput(QgsProcessingOutputNumber("COVERED_PCT", tr("Share covered (%)")))

    def implied_inputs(self, run: Run) -> dict[str, Any]:
        if run.has("ALLOWED") and not run.has("INPUT") and not run.has("EFFECT"):
            return {
                "INPUT": self.stand_in_input(tr("Candidates"), run.source("ALLOWED").sourceCrs())
            }
        return super().implied_inputs(run)

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        self._weight = None
        if run.has("WEIGHT"):
            raster = Raster.of(run.required("RasterLayer", "WEIGHT"))
            raster = raster if raster.crs.isValid() else raster.with_crs(self.ground.crs)
            raster.check_placed()
            self._weight = BandGrid(raster, raster.band(raster.shown_band))
            text = tr("WEIGHT: {band} is read as an amount in each cell.")
            if density_area_m2(self._weight.band.unit):
                text = tr("WEIGHT: {band} is read as a density, in {unit}.")
            band = self._weight.band
            run.feedback.pushInfo(text.format(band=raster.describe(band), unit=band.unit))

    def read_parts(self, run: Run, kinds: GeometryTypes, context: BuildContext) -> Parts:
        """Returns the candidates, and then the allowed polygons with a typical site's values."""
        parts = super().read_parts(run, kinds, context)
        self._proposals = run.get("Int", "PROPOSALS")
        shapes = self._polygons(run, "ALLOWED", context)
        if not shapes:
            return parts
        typical = {each.name: self._typical(run, each, parts) for each in self._per_feature}
        if self._proposals:
            text = tr("A proposed site has a range of {range} m and a mast of {mast} m.")
            reach_m, mast_m = float(range_m(typical)), typical["mast_m"]
            run.feedback.pushInfo(text.format(range=f"{reach_m:g}", mast=f"{mast_m:g}"))
        columns = {
            name: np.full(len(shapes), typical.get(name, 0), column.dtype)
            for name, column in parts.values.items()
        }
        return parts.joined(Parts(np.zeros(len(shapes), int), Shapes(shapes), columns))

    def _typical(self, run: Run, parameter: Parameter, parts: Parts) -> Any:
        """Returns the median of the candidates' values, where a new site can share it."""
        column = parts[parameter.name]
        is_own = parameter in SECTOR and len(np.unique(column)) > 1
        if is_own or parameter.name in ("antenna_m", _KEEP.name):
            return parameter.column([parameter.default])[0]
        if not len(parts):
            return parameter.column([self.value(run, parameter)])[0]
        return np.sort(column)[(len(column) - 1) // 2]

    def place(self, parts: Parts, context: BuildContext, cells: Cells) -> tuple[Parts, list[Site]]:
        """Places the candidates that are kept or allowed, and then the proposed summits."""
        from ..coverage.summits import summits

        is_area = parts.has_type(Qgis.GeometryType.Polygon)
        areas, parts = parts.where(is_area), parts.where(~is_area)
        parts = parts.with_values(role=np.where(parts["keep"], _KEPT, _CANDIDATE))
        if not len(areas):
            return super().place(parts, context, cells)
        allowed = QgsGeometry.unaryUnion(list(areas.geometries))
        stays = parts["keep"] | np.array([allowed.intersects(at) for at in parts.geometries], bool)
        context.report(tr("Left out: it lies outside the allowed area."), parts.ids[~stays])
        parts, sites = super().place(parts.where(stays), context, cells)
        points = summits(allowed, self.terrain, self._proposals, context.check_canceled)
        if not points:
            return parts, sites
        proposed = areas.where(np.zeros(len(points), int)).with_geometries(points)
        # A summit is no feature of the user's, so its problems are not reported.
        quiet = BuildContext(context.crs, context.terrain, context.transform_context)
        quiet.feedback = context.feedback
        proposed = proposed.with_values(role=np.full(len(points), _PROPOSED))
        proposed, more = super().place(proposed, quiet, cells)
        return parts.joined(proposed), sites + more

    def compute(self, run: Run) -> None:
        from ..coverage.lattice import Lattice
        from ..physics.siting import SitingProblem

        parts, sites, context, cells = self.read_sites(run)
        shapes = list(map(self.near_terrain, self._polygons(run, "AREA", context)))
        area = QgsGeometry.unaryUnion(shapes) if shapes else None
        window = (
            window_of_ranges(sites, cells)
            if area is None
            else self.terrain.cells_over(area.boundingBox())
        )
        self.check_rectangle(window, sites)
        lattice = Lattice(window, stride_for(window, _MOST_CELLS))
        weights: Array = np.zeros(1)
        if all(window):
            weights = self._weights(lattice, context, area) * lattice.has_ground(cells)
        total = float(weights.sum(dtype=float))
        if total <= 0:
            raise EffectError(
                tr("There is nothing to cover: the area or the weights lie off the elevation.")
            )
        kept, share_pct = np.flatnonzero(parts["keep"]).tolist(), self.value(run, _SHARE)
        count = _USUAL_COUNT if share_pct is None else _MOST_SITES
        count = run.get("Int", "N") if run.has("N") else count
        times = run.get("Int", "TIMES")
        if min(len(kept) + count, len(sites)) < times:
            text = tr("TIMES: {times} sites must see a place, but only {count} can be chosen.")
            raise EffectError(text.format(times=times, count=min(len(kept) + count, len(sites))))

        footprints = self._footprints(run, lattice, sites, cells)
        problem = SitingProblem(footprints, weights, kept, times, run.check_canceled)
        enough = math.inf if share_pct is None else total * share_pct / 100
        self._write(run, problem.best_sites(count, enough), parts, context, total)
        if share_pct is not None and run.results["COVERED_PCT"] < share_pct - _ROUNDING_PCT:
            text = tr("SHARE: {wanted}% is not reached. The best sites found cover {covered}%.")
            covered = f"{math.floor(100 * run.results['COVERED_PCT']) / 100:g}"
            run.feedback.pushWarning(text.format(wanted=f"{share_pct:g}", covered=covered))

    def _footprints(
        self, run: Run, lattice: Lattice, sites: list[Site], cells: Cells
    ) -> list[CoverageMask]:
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
        return footprints

    def _write(
        self, run: Run, choices: list[ChosenSite], parts: Parts, context: BuildContext, total: float
    ) -> None:
        source = run.source("INPUT")
        scores = fields_of(
            rank=int, alone=float, adds=float, lost_if_fails=float, covered_pct=float, role=str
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
            role, own = str(parts["role"][choice.candidate]), [None] * len(source.fields())
            if role != _PROPOSED:
                request = QgsFeatureRequest(int(parts.ids[choice.candidate]))
                own = next(source.getFeatures(request)).attributes()
            point = QgsGeometry.fromPointXY(parts.geometries[choice.candidate].asPoint())
            point.transform(to_source)
            add_row([*own, rank, choice.alone, choice.adds, choice.lost, covered_pct, role], point)
        run.results["COVERED_PCT"] = covered_pct

    def _polygons(self, run: Run, name: str, context: BuildContext) -> list[QgsGeometry]:
        """Returns a parameter's polygons in the DEM's CRS. There are none if it is not given."""
        from ..layers.reader import FeatureReader

        if not run.has(name):
            return []
        source = run.source(name)
        reader = FeatureReader(
            source,
            source.sourceCrs(),
            (Qgis.GeometryType.Polygon,),
            run.context.expressionContext(),
        )
        parts = reader.read(context)
        if not len(parts):
            raise EffectError(tr("“{layer}” has no polygons.").format(layer=source.sourceName()))
        return list(parts.geometries)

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


def _whole_number(
    name: str, label: str, default: int | None, low: int, high: int
) -> QgsProcessingParameterNumber:
    return QgsProcessingParameterNumber(
        name, label, defaultValue=default, optional=default is None, minValue=low, maxValue=high
    )
