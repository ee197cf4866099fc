"""Reads dates and times as people write them."""

from __future__ import annotations

from typing import Any

from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ..messages import tr


def read_seconds(given: Any) -> float:
    """Since 1970. A time without a zone is read as the temporal controller shows it: as UTC."""
    value = given
    if isinstance(value, str) and "-" in value.strip()[4:5]:
        value = QDateTime.fromString(
            value.strip().replace(" ", "T", 1), Qt.DateFormat.ISODateWithMs
        )
    if isinstance(value, QDate):
        value = QDateTime(value, QTime(0, 0))
    if not isinstance(value, QDateTime) or not value.isValid():
        raise ValueError(
            tr("{value} is not a time such as 2024-05-31 18:00").format(value=repr(given))
        )
    offset_s = value.offsetFromUtc() if value.timeSpec() == Qt.TimeSpec.LocalTime else 0
    return float(value.toMSecsSinceEpoch() / 1000 + offset_s)
