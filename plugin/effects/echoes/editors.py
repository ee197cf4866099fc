"""The editor for a radar's file or folder."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import QgsApplication
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtWidgets import QFileDialog, QHBoxLayout, QToolButton

from ...core.parameters import Parameter
from ...messages import tr
from ...widgets.editors import OwnEditor


class FilesEditor(OwnEditor):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self.setToolTip(parameter.help)
        self._path = QgsFileWidget()
        self._path.fileChanged.connect(self.edited)
        folder = QToolButton()
        folder.setIcon(QgsApplication.getThemeIcon("/mIconFolder.svg"))
        folder.setToolTip(tr("Choose a whole folder, as a series"))
        folder.clicked.connect(self._choose_folder)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self._path, folder):
            row.addWidget(widget)

    def parameter_value(self) -> str:
        return str(self._path.filePath())

    def show_value(self, value: Any) -> None:
        self._path.setFilePath(value)

    def _choose_folder(self) -> None:
        now = Path(self.parameter_value())
        start = str(now if now.is_dir() else now.parent)
        if chosen := QFileDialog.getExistingDirectory(self, tr("Radar file or folder"), start):
            self._path.setFilePath(chosen)
