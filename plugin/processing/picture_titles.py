"""Gathers the titles that an export's parameters ask for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qgis._3d import Qgs3DMapSettings

from ..export import briefing
from ..export.titles import Titles
from ..layers.legend import legend_rows
from ..messages import tr
from ..views.offscreen import Shot
from ..views.scene import shown_effects
from .algorithm import Run


class PictureTitles:
    """Gives each shot of a picture or a film its titles."""

    def __init__(self, run: Run, settings: Qgs3DMapSettings, shots: Sequence[Shot]) -> None:
        self._run, self._settings, self._shots = run, settings, shots
        self._aspect = run.get("Int", "WIDTH") / run.get("Int", "HEIGHT")
        legend: list[tuple[Any, str]] = []
        if run.get("Bool", "LEGEND"):
            for layer, _, _ in reversed(shown_effects(settings)):
                legend += [(None, layer.name()), *legend_rows(layer)]
        credits = briefing.scene_credits(settings) if run.get("Bool", "CREDITS") else ""
        if run.get("Bool", "CREDITS") and not credits:
            run.feedback.pushInfo(tr("No layer has an attribution, or rights in its metadata."))
        self._fixed = Titles(legend=legend, credits=credits)
        self._places = None
        if run.has("LABELS"):
            self._places = briefing.read_places(run.required("VectorLayer", "LABELS"), settings)

    def of(self, shot: Shot, caption: str) -> Titles:
        """Returns the titles of a shot that has just been drawn."""
        run, settings, places = self._run, self._settings, self._places
        has_totals, has_plot = run.get("Bool", "TOTALS"), run.get("Bool", "GAUGE")
        impacts = briefing.impacts_in(settings, shot) if has_totals or has_plot else []
        return self._fixed._replace(
            clock=_clock_text(shot) if run.get("Bool", "CLOCK") else "",
            caption=caption or run.get("String", "CAPTION"),
            totals=briefing.total_lines(impacts) if has_totals else (),
            plot=briefing.gauge_plot(impacts, self._shots, shot) if has_plot else "",
            north_deg=briefing.north_deg(shot, settings) if run.get("Bool", "NORTH") else None,
            labels=briefing.labels_in(places, shot, settings, self._aspect) if places else (),
        )


def _clock_text(shot: Shot) -> str:
    """Returns the map time, or else the effect time."""
    if shot.span is None:
        return f"{shot.time_s:.1f} s"
    return str(shot.span.begin().toString("yyyy-MM-dd HH:mm"))
