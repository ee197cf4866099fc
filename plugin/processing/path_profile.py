"""Implements effects3d:pathprofile, which finds the clearance and the loss of radio paths."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsFeatureRequest,
    QgsFields,
    QgsGeometry,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFileDestination,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts
from ..effects.shared.radio import FREQUENCY
from ..geo.cells import Cells
from ..messages import EffectError, tr
from . import styles
from .algorithm import Run
from .fields import fields_of
from .radio import K_FACTOR, LEFT_OUT, MAST, RECEIVER, RadioAlgorithm
from .tables import table_output

if TYPE_CHECKING:
    from ..coverage.profile import Profile

_SHORTEST_M, _LONGEST_M = 1, 1_000_000
_RESULTS = {
    **dict.fromkeys(("length_m", "clearance_m", "fresnel_share", "worst_at_m"), float),
    **dict.fromkeys(("mast_needed_m", "mast_sight_m"), float),
    **dict.fromkeys(("free_space_db", "diffraction_db", "loss_db"), float),
    "uncertain": int,
}
_CLASSES = (
    (0, "#d1352b", tr("Blocked")),
    (0.6, "#f0a020", tr("In sight, but inside 60% of the Fresnel zone")),
    (math.inf, "#2a9d55", tr("Clear")),
)


class PathProfile(RadioAlgorithm):
    NAME = "pathprofile"
    TITLE = tr("Radio path profile")
    EFFECTS = ()  # Its features are lines.
    HELP = (
        tr(
            "Tests the geodesic from each line's first vertex to its last. Each line keeps its "
            "fields, and gains its least clearance, that as a share of the first Fresnel zone, the "
            "first mast that clears 60% of the zone (mast_needed_m) or just gives sight "
            "(mast_sight_m), and its free-space and diffraction loss.\n"
            "Diffraction is by ITU-R's delta-Bullington method. A void on the way is bridged by a "
            "straight line, and the path is marked uncertain."
        )
        + f"\n{LEFT_OUT}"
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_inputs(tr("Paths"), Qgis.ProcessingSourceType.VectorLine)
        for parameter in (MAST, RECEIVER, K_FACTOR):
            self.add_value(parameter)
        self.add_link()
        self.add_obstacles()
        self.add_site_name(tr("Path name"))
        paths = QgsProcessingParameterFeatureSink("OUTPUT", tr("Radio paths"))
        self.add(paths, tr("The lines with their results. A path that cannot be tested has none."))
        formats = tr("HTML files (*.html);;PNG files (*.png)")
        plot = QgsProcessingParameterFileDestination("PLOT", tr("Profiles"), formats, optional=True)
        self.add(plot, tr("A plot of each path, with the ray and its Fresnel zone."))

    def reach_m(self, run: Run, parts: Parts) -> Array:
        return np.zeros(len(parts))

    def compute(self, run: Run) -> None:
        from .profile_pages import MOST_PLOTS, write_profiles

        parts, context, cells = self.read_inputs(run, (Qgis.GeometryType.Line,))
        results: dict[int, list[Any]] = {}
        plotted: dict[int, Profile] = {}
        for feature_id, profile in self._profiles(run, _paths(parts, context), context, cells):
            results[feature_id] = _results(profile)
            if run.has("PLOT") and len(plotted) < MOST_PLOTS:
                plotted[feature_id] = profile
        self.report_problems(run, context)
        if not results:
            raise EffectError(
                tr(
                    "No line of “{layer}” has both ends on “{dem}” and a length of {low} m to "
                    "{high} km. Check both layers' CRS."
                ).format(
                    layer=run.source("INPUT").sourceName(),
                    dem=self.dem_name,
                    low=_SHORTEST_M,
                    high=f"{_LONGEST_M // 1000:,}",
                )
            )
        self._write_lines(run, results)
        if plotted:
            names = self.feature_names(run, list(plotted))
            named = [(names[feature_id], profile) for feature_id, profile in plotted.items()]
            write_profiles(run, run.file("PLOT"), named, len(results))

    def _profiles(
        self, run: Run, paths: Parts, context: BuildContext, cells: Cells
    ) -> Iterator[tuple[int, Profile]]:
        """Yields each feature's id and profile, and reports the features that have none."""
        from ..coverage.profile import path_profile
        from ..physics.diffraction import Link

        paths, sites = self.place(paths, context, cells)
        progress = run.progress_between(0, 90)
        for index, site in enumerate(sites):
            progress(index / len(sites))
            target_m = paths["target_m"][index]
            link = Link(paths[FREQUENCY.name][index], site.k_factor, self.is_vertical(run))
            profile = path_profile(site, cells, paths["offset_m"][index], target_m, link)
            if profile is None:
                problem = tr("Left out: the terrain has no height at the far end.")
                context.problems.add(problem, site.feature_id)
            else:
                self.check_heights(context, site.feature_id, paths["mast_m"][index], target_m)
                yield site.feature_id, profile

    def _write_lines(self, run: Run, results: Mapping[int, list[Any]]) -> None:
        source, fields = run.source("INPUT"), QgsFields()
        # The results of an earlier run give way to the new ones.
        kept = [
            i for i, field in enumerate(source.fields()) if field.name().lower() not in _RESULTS
        ]
        for index in kept:
            fields.append(source.fields().at(index))
        fields.extend(fields_of(**_RESULTS))
        styler = styles.graduated("fresnel_share", _CLASSES, lowest=-1e9)
        add_row = table_output(run, "OUTPUT", fields, source.wkbType(), source.sourceCrs(), styler)
        for feature in source.getFeatures(QgsFeatureRequest()):
            found = results.get(feature.id(), [None] * len(_RESULTS))
            add_row([*(feature[index] for index in kept), *found], feature.geometry())


def _paths(lines: Parts, context: BuildContext) -> Parts:
    """Returns each line's first vertex, with the offset and the range to its last."""
    ids, counts = np.unique(lines.ids, return_counts=True)
    context.report(tr("Left out: the line has several parts."), ids[counts > 1])
    lines = lines.where(np.isin(lines.ids, ids[counts == 1]))
    ends = [(line.constGet().startPoint(), line.constGet().endPoint()) for line in lines.geometries]
    xy = np.array([[(end.x(), end.y()) for end in pair] for pair in ends]).reshape(-1, 2, 2)
    offsets_m = context.frames.metres(xy[:, 0], xy[:, 1:] - xy[:, :1])[:, 0] @ (1, 1j)
    paths = lines.with_geometries(QgsGeometry(start.clone()) for start, _ in ends)
    paths = paths.with_values(offset_m=offsets_m, range_m=np.abs(offsets_m))
    fits = (paths["range_m"] >= _SHORTEST_M) & (paths["range_m"] <= _LONGEST_M)
    problem = tr("Left out: the path is not between {low} m and {high} km long.")
    context.report(
        problem.format(low=_SHORTEST_M, high=f"{_LONGEST_M // 1000:,}"), paths.ids[~fits]
    )
    return paths.where(fits)


def _results(profile: Profile) -> list[Any]:
    """Returns the values of the fields in _RESULTS."""
    from ..physics.diffraction import CLEAR_FRESNEL_SHARE

    worst = profile.fresnel_shares.argmin()
    losses_db = profile.free_space_db(), profile.diffraction_db()
    return [
        profile.length_m,
        float(profile.clearances_m.min()),
        float(profile.fresnel_shares[worst]),
        float(profile.points.distance_m[worst]),
        *(profile.mast_needed_m(CLEAR_FRESNEL_SHARE), profile.mast_needed_m(0)),
        *(*losses_db, sum(losses_db)),
        int(profile.crosses_void),
    ]
