"""The controls of the project's sun and sky, with a slider that runs through one day."""

from __future__ import annotations

import time
from functools import partial
from typing import Any

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QSignalBlocker, Qt, QTime
from qgis.PyQt.QtWidgets import QFormLayout, QGroupBox, QLabel, QSlider
from qgis.utils import iface

from ..core.parameters import Parameter
from ..core.project_settings import read_settings, write_settings
from ..messages import tr
from ..physics.ephemeris import angles_deg
from ..sources.times import utc
from ..widgets.editors import editor_for
from . import sun
from .sky import SKY_PARAMETERS

_DAY_S, _DAY_MINUTES, _SECONDS_PER_DEGREE = 86_400, 1440, 240
_STEP_MINUTES, _TICK_MINUTES, _AFTERNOON_MINUTES = 5, 180, 900
_SLIDER_WIDTH_PX = 240


def _place_deg() -> tuple[float, float]:
    """Returns the longitude and latitude of a 3D view's middle, or else of the 2D map's."""
    views = [each.mapSettings() for each in iface.mapCanvases3D()]
    if views:
        return sun.place_deg(views[0].extent().center(), views[0].crs())
    canvas = iface.mapCanvas()
    return sun.place_deg(canvas.center(), canvas.mapSettings().destinationCrs())


class SunControls(QGroupBox):
    """Stores each change in the project at once."""

    def __init__(self) -> None:
        super().__init__(tr("Sun and sky"))
        self._slider, self._clock = QSlider(Qt.Orientation.Horizontal), QLabel()
        self._slider.setObjectName("effects3d_day")
        self._slider.setAccessibleName(tr("Time of day"))
        self._slider.setToolTip(tr("Local solar time, in which the sun is highest near 12:00."))
        self._slider.setRange(0, _DAY_MINUTES - 1)
        self._slider.setSingleStep(_STEP_MINUTES)
        self._slider.setPageStep(_TICK_MINUTES // 3)
        self._slider.setTickInterval(_TICK_MINUTES)
        self._slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self._slider.setMinimumWidth(_SLIDER_WIDTH_PX)
        self._slider.valueChanged.connect(self._store_minutes)

        form = QFormLayout(self)
        self._editors: dict[Parameter, Any] = {}
        placing = (sun.WHEN, sun.AZIMUTH, sun.ELEVATION, sun.FOLLOWS_MAP)
        for parameter in (sun.SHOWN, *placing, *SKY_PARAMETERS):
            editor = self._editors[parameter] = editor_for(parameter)
            editor.setObjectName(f"effects3d_{parameter.name}")
            editor.setToolTip(parameter.help)
            editor.edited.connect(partial(self._store, parameter))
            form.addRow(parameter.label, editor)
        form.insertRow(1, tr("Time of day"), self._slider)
        form.insertRow(2, "", self._clock)
        self._editors[sun.AZIMUTH].setWrapping(True)

    def show_settings(self) -> None:
        """Shows the project's values, and the angles at which its time puts the sun."""
        project, place_deg = QgsProject.instance(), _place_deg()
        values = read_settings(project, list(self._editors))
        to_sun = sun.project_heavens(project, None, place_deg).to_sun
        values[sun.AZIMUTH.name], values[sun.ELEVATION.name] = angles_deg(to_sun)
        for parameter, editor in self._editors.items():
            with QSignalBlocker(editor):
                editor.show_value(values[parameter.name])
        seconds = sun.sun_seconds(project, None)
        minutes, text = _AFTERNOON_MINUTES, tr("The sun stands at fixed angles.")
        if seconds is not None:
            minutes = round((seconds + _offset_s(place_deg)) / 60) % _DAY_MINUTES
            clock = QTime(*divmod(minutes, 60)).toString("HH:mm")
            text = tr("{time}, solar time").format(time=clock)
        self._clock.setText(text)
        with QSignalBlocker(self._slider):
            self._slider.setValue(minutes)

    def _store_minutes(self, minutes: int) -> None:
        """Moves the sun within its local day, which is today if it had no time."""
        project, offset_s = QgsProject.instance(), _offset_s(_place_deg())
        seconds = sun.sun_seconds(project, None)
        local_s = (time.time() if seconds is None else seconds) + offset_s
        sun.set_project_sun(project, utc(local_s - local_s % _DAY_S + 60 * minutes - offset_s))

    def _store(self, parameter: Parameter) -> None:
        project, value = QgsProject.instance(), self._editors[parameter].parameter_value()
        if parameter in SKY_PARAMETERS:
            write_settings(project, SKY_PARAMETERS, {parameter.name: value})
        elif parameter == sun.SHOWN:
            sun.set_project_sun(project, shown=value)
        elif parameter == sun.FOLLOWS_MAP:
            sun.set_project_sun(project, follows_map_time=value)
        elif parameter == sun.WHEN and value is not None:
            sun.set_project_sun(project, value)
        else:  # Both angles are stored, so that the one not edited stays where it is shown.
            angles = (
                self._editors[each].parameter_value() for each in (sun.AZIMUTH, sun.ELEVATION)
            )
            sun.set_project_sun(project, None, *angles)


def _offset_s(place_deg: tuple[float, float]) -> int:
    """Returns how far the mean solar time of a place is ahead of UTC, in whole minutes."""
    return 60 * round(place_deg[0] * _SECONDS_PER_DEGREE / 60)
