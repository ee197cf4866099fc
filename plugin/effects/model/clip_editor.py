"""The list of a glTF file's animations, in the styling panel."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qgis.core import QgsProject
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QSizePolicy

from ...core.parameters import Parameter
from ...messages import tr
from ...sources.gltf import ALL_CLIPS, clips_in


class ClipEditor(QComboBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._names: list[str] = []
        self.setToolTip(parameter.help)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.activated.connect(self.edited)

    def follow_values(self, values: Mapping[str, Any]) -> None:
        path = values["file"] if isinstance(values["file"], str) else ""
        self._names = clips_in(Path(QgsProject.instance().homePath(), path)) if path else []
        self.show_value(self.parameter_value())

    def parameter_value(self) -> str:
        return str(self.currentData() or "")

    def show_value(self, value: Any) -> None:
        labels = {"": tr("The first"), **{name: name for name in self._names}}
        labels[ALL_CLIPS] = tr("All at once")
        labels.setdefault(value, value)
        self.clear()
        for name, label in labels.items():
            self.addItem(label, name)
        self.setCurrentIndex(self.findData(value))
