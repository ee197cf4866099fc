"""Implements effects3d:impactreport, which briefs on a flood or a fire."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsMapLayer,
)

from ...messages import tr
from ...sources.times import instant
from ..algorithm import Run
from ..effect_inputs import EffectInputs, check_effect
from ..impact_history import SPREADING_EFFECTS, add_history_parameters, read_history
from .report_algorithm import ReportAlgorithm
from .steps import Notes, responsive

if TYPE_CHECKING:
    from .layout.files import ReportFiles
    from .layout.pages import Pages

_PICTURE_FROM_PCT = 60


class ImpactReport(ReportAlgorithm):
    NAME = "impactreport"
    TITLE = tr("Flood or fire report")
    EFFECTS = SPREADING_EFFECTS
    HELP = tr(
        "Makes a PDF about a flood or a fire, and a print layout that you can edit. Its first page "
        "has the worst figures, a 3D picture and a plot. A map, the table of Impact over time, the "
        "named assets and the method follow."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        add_history_parameters(self)
        self.add_titles()
        self.add_pictures(tr("It needs a display, or xvfb-run."))
        self.add_outputs()

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        return EffectInputs({}, {}, {})

    def prepare_run(self, run: Run) -> None:
        self._layer = run.required("Layer", "EFFECT")
        check_effect(self._layer, self.EFFECTS)
        self._is_flood = self._layer.effect_style().effect_name == "flood"

    def usual_title(self, run: Run) -> str:
        return tr("Flood briefing") if self._is_flood else tr("Fire briefing")

    def write(self, run: Run, pages: Pages, files: ReportFiles, notes: Notes) -> None:
        from ...export.pictures import save_picture
        from ...export.titles import Titles, add_titles
        from ...layers.legend import legend_rows
        from .impact_pages import ImpactPages
        from .pictures import scene_picture, worst_part

        history = read_history(run, notes, responsive(run, 0, _PICTURE_FROM_PCT))
        scene, worst_s = None, history.worst.time_s
        if run.get("Bool", "PICTURES"):
            scene = files.folder / "scene.jpg"
            span = None if worst_s is None else instant(worst_s)
            view, camera = run.get("String", "VIEW"), worst_part(history.at_worst, files.project)
            picture = scene_picture(self._layer, view, run.feedback, span, camera)
            add_titles(picture, Titles(legend=legend_rows(self._layer)))
            save_picture(picture, scene, str(scene))
        report = ImpactPages(pages, files, self._layer, history)
        report.summary(scene)
        report.extent_map()
        report.tables()
        report.method(notes.warnings)
