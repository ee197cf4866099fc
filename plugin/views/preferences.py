"""Keeps the user's choice of quality and frame rate, which belongs to no project."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import QgsSettings
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..core.parameters import Choice, Number, Parameter
from ..core.project_settings import checked_changes, stored_values
from ..messages import tr

PREFERENCES: tuple[Parameter, ...] = (
    Choice(
        "quality",
        tr("Quality"),
        tr("The detail of waves, cloud, rain and smoke in 3D views. Exports use the highest."),
        "auto",
        (
            *(("auto", tr("Automatic")), ("low", tr("Low"))),
            *(("medium", tr("Medium")), ("high", tr("High"))),
        ),
    ),
    Number(
        "frame_cap",
        tr("Frame rate cap"),
        tr("The most frames a second that effects ask for. Fewer spare a battery; 0 sets no cap."),
        60.0,
        0,
        1000,
        "/s",
    ),
)
_KEY = "effects3d/{}"


class _Preferences(QObject):
    changed = pyqtSignal()

    def read(self) -> dict[str, Any]:
        return stored_values(PREFERENCES, lambda name: QgsSettings().value(_KEY.format(name)))

    def write(self, changes: Mapping[str, Any]) -> None:
        for name, value in checked_changes(PREFERENCES, changes).items():
            QgsSettings().setValue(_KEY.format(name), str(value))
        self.changed.emit()


preferences = _Preferences()
