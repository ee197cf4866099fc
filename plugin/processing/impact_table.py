"""Implements effects3d:impact, which lists what a flood or a fire reaches at each time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsMapLayer,
    QgsPointXY,
    QgsProcessingParameterFeatureSink,
)
from qgis.PyQt.QtCore import QDateTime

from ..messages import tr
from ..sources.times import utc
from ..views.setup import scene_crs
from .algorithm import Algorithm, Run
from .effect_inputs import EffectInputs
from .fields import fields_of
from .impact_history import SPREADING_EFFECTS, add_history_parameters, read_history
from .reports.steps import responsive
from .tables import table_output


class ImpactTable(Algorithm):
    NAME = "impact"
    TITLE = tr("Impact over time")
    EFFECTS = SPREADING_EFFECTS
    GROUP, GROUP_ID = tr("Export"), "export"
    HELP = tr(
        "Lists the area, the buildings and the kilometres of road that a flood or a fire has "
        "reached at each time, and when it reaches each named asset. Choose those layers in the "
        "effect's panel, under What it reaches.\n"
        "It counts on the effect's own grid, and knows no floor levels or bridges."
    )

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        flags = Qgis.ProcessingAlgorithmFlag
        return super().flags() | flags.NoThreading | flags.RequiresProject

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        add_history_parameters(self)
        sink = QgsProcessingParameterFeatureSink
        self.add(
            sink("OUTPUT", tr("Impact over time"), Qgis.ProcessingSourceType.Vector),
            tr("A row for each time."),
        )
        self.add(
            sink("REACHED", tr("Named assets"), optional=True),
            tr("Each one, with the first step at which it is reached."),
        )

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        return EffectInputs({}, {}, {})

    def compute(self, run: Run) -> None:
        history = read_history(run, run.feedback, responsive(run, 0, 100))
        fields = fields_of(time=QDateTime, area_km2=float, buildings=int, roads_km=float)
        nowhere = QgsCoordinateReferenceSystem()
        add_row = table_output(run, "OUTPUT", fields, Qgis.WkbType.NoGeometry, nowhere)
        for time_s, area_m2, count, road_m in history.steps:
            roads_km = None if road_m is None else road_m / 1000
            add_row([_moment(time_s), area_m2 / 1e6, count, roads_km], None)
        if run.has("REACHED") and history.at_worst.named:
            fields = fields_of(feature_id=int, name=str, is_reached=int, reached=QDateTime)
            crs = scene_crs(run.context.project())
            add_row = table_output(run, "REACHED", fields, Qgis.WkbType.Point, crs)
            for feature_id, name, position, _ in history.at_worst.named:
                is_reached = int(feature_id in history.reached_s)
                row = [feature_id, name, is_reached, _moment(history.reached_s.get(feature_id))]
                add_row(row, QgsGeometry.fromPointXY(QgsPointXY(*position)))


def _moment(time_s: float | None) -> QDateTime | None:
    return None if time_s is None else utc(time_s)
