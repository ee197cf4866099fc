"""The dock in which a user saves views as a film's keyframes, and previews the film."""

from __future__ import annotations

import time
from typing import Any, Callable

from qgis.core import Qgis, QgsDateTimeRange, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QDateTime, QEvent, QSignalBlocker, Qt, QTimer
from qgis.PyQt.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)
from qgis.utils import iface

from ..plugin.export.storyboard import (
    LENGTH,
    Keyframe,
    Storyboard,
    read_storyboard,
    write_storyboard,
)
from ..plugin.export.totals import time_text
from ..plugin.layers.layer import span_of
from ..plugin.messages import tr, warn
from ..plugin.sources.times import instant, read_seconds
from ..plugin.views.setup import camera_of, camera_pose

_TIME, _CAPTION, _SECONDS = range(3)
_PREVIEW_TICK_MS = 40
_TIME_STEP_S = 0.5  # A preview moves the map's time this often, so that its builds can finish.


class StoryboardPanel(QDockWidget):
    """Edits the project's storyboard with the camera of one 3D view."""

    def __init__(self, canvas: Any, export: Callable[[], None]) -> None:
        super().__init__(tr("Storyboard"))
        self._canvas, self._project = canvas, QgsProject.instance()
        self._table = QTableWidget(0, 3)
        self._table.setObjectName("effects3d_keyframes")
        self._table.setHorizontalHeaderLabels([tr("Map time (UTC)"), tr("Caption"), tr("Seconds")])
        header = self._table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_CAPTION, QHeaderView.ResizeMode.Stretch)
        self._table.itemChanged.connect(self._take_edit)
        self._caption = QLabel()
        self._caption.setTextFormat(Qt.TextFormat.PlainText)
        self._timer = QTimer(self)
        self._timer.setInterval(_PREVIEW_TICK_MS)
        self._timer.timeout.connect(self._play_on)
        self._started_s = self._timed_s = 0.0
        self.setWidget(QWidget())
        rows, buttons = QVBoxLayout(self.widget()), QHBoxLayout()
        for name, text, slot in (
            ("add", tr("Add This View"), self._add),
            ("show", tr("Go to View"), self._go_to),
            ("replace", tr("Replace View"), self._replace),
            ("remove", tr("Remove"), self._remove),
            ("preview", tr("Preview"), self._toggle_preview),
            ("export", tr("Video…"), export),
        ):
            button = QPushButton(text)
            button.setObjectName(f"effects3d_storyboard_{name}")
            button.clicked.connect(lambda _, slot=slot: slot())
            buttons.addWidget(button)
        buttons.addWidget(self._caption, 1)
        rows.addLayout(buttons)
        rows.addWidget(self._table)
        self._has_set_time = False
        canvas.destroyed.connect(self._release_time)
        canvas.destroyed.connect(self.deleteLater)
        self._show_rows()

    def closeEvent(self, event: QEvent) -> None:
        self._release_time()
        super().closeEvent(event)

    def _show_rows(self) -> None:
        keyframes = read_storyboard(self._project)
        with QSignalBlocker(self._table):
            self._table.setRowCount(len(keyframes))
            for row, each in enumerate(keyframes):
                when = "" if each.time_s is None else time_text(each.time_s)
                for column, text in enumerate((when, each.caption, f"{each.seconds:g}")):
                    item = self._table.item(row, column)
                    if item is None:
                        self._table.setItem(row, column, QTableWidgetItem(text))
                    else:
                        item.setText(text)

    def _splice(self, start: int, stop: int, new: list[Keyframe]) -> None:
        """Replaces a range of the keyframes."""
        self._stop_preview()
        keyframes = read_storyboard(self._project)
        keyframes[start:stop] = new
        write_storyboard(self._project, keyframes)
        self._show_rows()

    def _this_view(self) -> Keyframe:
        settings, span = self._canvas.mapSettings(), span_of(iface.mapCanvas().mapSettings())
        eye, target = camera_of(settings, self._canvas.cameraController().cameraPose())
        time_s = None if span is None else read_seconds(span.begin())
        return Keyframe(eye, target, settings.crs().toWkt(Qgis.CrsWktVariant.Preferred), time_s)

    def _add(self) -> None:
        """Adds the view after the chosen row, or else at the end."""
        row = self._table.currentRow() + 1 or self._table.rowCount()
        self._splice(row, row, [self._this_view()])
        self._table.setCurrentCell(row, _CAPTION)

    def _replace(self) -> None:
        if (row := self._table.currentRow()) >= 0:
            old = read_storyboard(self._project)[row]
            new = self._this_view()._replace(caption=old.caption, seconds=old.seconds)
            self._splice(row, row + 1, [new])

    def _remove(self) -> None:
        if (row := self._table.currentRow()) >= 0:
            self._splice(row, row + 1, [])

    def _take_edit(self, item: QTableWidgetItem) -> None:
        row, text = item.row(), item.text().strip()
        keyframe = read_storyboard(self._project)[row]
        try:
            if item.column() == _TIME:
                keyframe = keyframe._replace(time_s=read_seconds(text) if text else None)
            elif item.column() == _SECONDS:
                keyframe = keyframe._replace(seconds=LENGTH.checked(text) or keyframe.seconds)
            else:
                keyframe = keyframe._replace(caption=text)
        except ValueError as error:
            warn(f"{self.windowTitle()}: {error}")
        self._splice(row, row + 1, [keyframe])

    def _storyboard(self) -> Storyboard:
        return Storyboard(self._project, self._canvas.mapSettings().crs())

    def _go_to(self) -> None:
        if (row := self._table.currentRow()) >= 0:
            self._show(self._storyboard().keyframes[row], with_time=True)

    def _toggle_preview(self) -> None:
        if self._timer.isActive():
            self._stop_preview()
        elif self._table.rowCount():
            self._played = self._storyboard()
            self._started_s, self._timed_s = time.monotonic(), -_TIME_STEP_S
            self._timer.start()

    def _stop_preview(self) -> None:
        self._timer.stop()
        self._caption.clear()

    def _play_on(self) -> None:
        film_s = time.monotonic() - self._started_s
        is_over = film_s >= self._played.length_s
        is_due = is_over or film_s - self._timed_s >= _TIME_STEP_S
        self._timed_s = film_s if is_due else self._timed_s
        if not sip.isdeleted(self._canvas):
            self._show(self._played.at(film_s), is_due)
        if is_over:
            self._stop_preview()

    def _show(self, keyframe: Keyframe, with_time: bool) -> None:
        pose = camera_pose(self._canvas.mapSettings(), keyframe.eye, keyframe.target)
        self._canvas.cameraController().setCameraPose(pose)
        self._caption.setText(keyframe.caption)
        if with_time and keyframe.time_s is not None:
            iface.mapCanvas().setTemporalRange(instant(keyframe.time_s))
            self._has_set_time = True

    def _release_time(self, *_: object) -> None:
        """Clears a keyframe's time, which the temporal controller does not show while it is off."""
        if self._has_set_time:
            self._stop_preview()
            self._has_set_time = False
            mode = iface.mapCanvas().temporalController().navigationMode()
            if mode == Qgis.TemporalNavigationMode.Disabled:
                iface.mapCanvas().setTemporalRange(QgsDateTimeRange(QDateTime(), QDateTime()))
