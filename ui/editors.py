"""One widget for each kind of parameter."""

from __future__ import annotations

import math
from typing import Any

from qgis.gui import QgsColorButton, QgsDoubleSpinBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QSizePolicy

from ..plugin.effects.parameters import Color, Number, Parameter


class NumberEditor(QgsDoubleSpinBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Number) -> None:
        super().__init__()
        self._parameter = parameter
        self.setDecimals(2)
        self.setKeyboardTracking(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if parameter.unit:
            self.setSuffix(parameter.unit if parameter.unit == "°" else f" {parameter.unit}")
        if parameter.automatic:
            # QGIS's spin box shows its text for "not set" at one step below the range.
            self.setRange(parameter.low - 0.01, parameter.high)
            self.setClearValueMode(
                QgsDoubleSpinBox.ClearValueMode.MinimumValue, parameter.automatic
            )
        else:
            self.setRange(parameter.low, parameter.high)
            self.setClearValue(parameter.default)
        self.valueChanged.connect(self.edited)

    def stepBy(self, steps: int) -> None:
        """Steps by about a tenth of the value, as parameters span many orders of magnitude."""
        is_level = self._parameter.low < 0
        size = 10 ** math.floor(math.log10(max(abs(self.value()), 1) / 2 + 1e-9))
        self.setSingleStep(1 if is_level or not self._parameter.unit else size)
        super().stepBy(steps)

    def parameter_value(self) -> float | None:
        return None if self.value() < self._parameter.low else float(self.value())

    def show_value(self, value: Any) -> None:
        self.setValue(self.minimum() if value is None else value)


class ColorEditor(QgsColorButton):
    edited = pyqtSignal()

    def __init__(self, parameter: Color) -> None:
        super().__init__(None, parameter.label)
        self.setAllowOpacity(True)
        self.setDefaultColor(QColor(parameter.default))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.colorChanged.connect(self.edited)

    def parameter_value(self) -> QColor:
        return self.color()

    def show_value(self, value: Any) -> None:
        self.setColor(QColor(value))


_EDITORS = {Number: NumberEditor, Color: ColorEditor}


def editor_for(parameter: Parameter) -> Any:
    editor = _EDITORS[type(parameter)](parameter)
    editor.setObjectName(parameter.name)
    editor.setToolTip(parameter.help)
    return editor
