"""Writes the spells in which tracks are seen, and a summary of each track."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsGeometry, QgsLineString
from qgis.PyQt.QtCore import QDateTime
from qgis.PyQt.QtGui import QColor

from ..messages import tr
from ..sources.times import utc
from . import styles
from .algorithm import Run
from .fields import fields_of
from .tables import table_output

if TYPE_CHECKING:
    from ..coverage.access import Spell
    from ..geo.tracks import Tracks

_STATES = {"seen": tr("Seen"), "hidden": tr("Not seen"), "unknown": tr("Ground not known")}
_COLORS = ("#2f9e5b", "#e5323c", "#9aa0a8")


def _state(spell: Spell) -> str:
    return "seen" if spell.sensor_ids else "unknown" if spell.is_unknown else "hidden"


def _duration_s(spells: Sequence[Spell]) -> float:
    return sum(spell.end_s - spell.start_s for spell in spells)


def _length_m(spells: Sequence[Spell]) -> float:
    return sum(spell.length_m for spell in spells)


class AccessTables:
    """The spells of all tracks, in order, with the sensors' names by their features' ids."""

    def __init__(
        self, tracks: Tracks, spells: Sequence[Spell], names: Mapping[int, str], has_dates: bool
    ) -> None:
        self._tracks, self._names, self._has_dates = tracks, names, has_dates
        by_track = itertools.groupby(spells, lambda spell: spell.track)
        self._spells = {track: list(own) for track, own in by_track}

    def write_spells(self, run: Run, crs: QgsCoordinateReferenceSystem) -> None:
        fields = fields_of(
            track=str, state=str, sensors=str, count=int, start=QDateTime, end=QDateTime,
            after_s=float, duration_s=float, after_m=float, length_m=float,
        )  # fmt: skip
        styler = styles.categorized("state", _STATES, list(map(QColor, _COLORS)))
        add_row = table_output(run, "OUTPUT", fields, Qgis.WkbType.LineStringZ, crs, styler)
        for track, spells in self._spells.items():
            after_m = 0.0
            for spell in spells:
                sensors = self._named(spell.sensor_ids), len(spell.sensor_ids)
                numbers = spell.start_s - spells[0].start_s, _duration_s([spell])
                add_row(
                    [
                        *(self._tracks.names[track], _state(spell), *sensors),
                        *(self._date(spell.start_s), self._date(spell.end_s)),
                        *(round(each, 2) for each in (*numbers, after_m, spell.length_m)),
                    ],
                    QgsGeometry(QgsLineString(*spell.points.T.tolist())),
                )
                after_m += spell.length_m

    def write_summary(self, run: Run) -> None:
        fields = fields_of(
            track=str, duration_s=float, length_m=float, seen_pct=float, unknown_pct=float,
            sensors=str, first_seen=QDateTime, first_s=float, first_m=float, first_by=str,
            gap_start=QDateTime, gap_s=float, gap_m=float,
        )  # fmt: skip
        no_crs = QgsCoordinateReferenceSystem()
        add_row = table_output(run, "SUMMARY", fields, Qgis.WkbType.NoGeometry, no_crs)
        for track, spells in self._spells.items():
            whole_s = _duration_s(spells)
            shares = [
                100 * _duration_s([each for each in spells if _state(each) == state]) / whole_s
                for state in ("seen", "unknown")
            ]
            sensor_ids = dict.fromkeys(one for spell in spells for one in spell.sensor_ids)
            add_row(
                [
                    self._tracks.names[track],
                    *(round(each, 2) for each in (whole_s, _length_m(spells), *shares)),
                    self._named(list(sensor_ids)),
                    *self._first_detection(spells),
                    *self._longest_gap(spells),
                ],
                None,
            )

    def _first_detection(self, spells: list[Spell]) -> list[Any]:
        for index, spell in enumerate(spells):
            if spell.sensor_ids:
                after = spell.start_s - spells[0].start_s, _length_m(spells[:index])
                rounded = (round(each, 2) for each in after)
                return [self._date(spell.start_s), *rounded, self._named(spell.sensor_ids)]
        return [None] * 4

    def _longest_gap(self, spells: list[Spell]) -> list[Any]:
        """Returns the longest time that the track is known to be hidden without a break."""
        hidden = [spell for spell in spells if _state(spell) == "hidden"]
        if not hidden:
            return [None, 0.0, 0.0]
        gap = max(hidden, key=lambda spell: spell.end_s - spell.start_s)
        return [self._date(gap.start_s), round(_duration_s([gap]), 2), round(gap.length_m, 2)]

    def _named(self, sensor_ids: Sequence[int]) -> str:
        return "; ".join(self._names[sensor_id] for sensor_id in sensor_ids)

    def _date(self, seconds: float) -> QDateTime | None:
        return utc(seconds) if self._has_dates else None
