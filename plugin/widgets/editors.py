"""The editors for parameters, one for each type.

Each has the signal `edited`, and the methods parameter_value() and show_value().
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsField,
    QgsFields,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsMapLayer,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.gui import (
    QgsColorButton,
    QgsColorRampButton,
    QgsDateTimeEdit,
    QgsDoubleSpinBox,
    QgsFieldComboBox,
    QgsFieldExpressionWidget,
    QgsFileWidget,
    QgsMapLayerComboBox,
    QgsRasterBandComboBox,
)
from qgis.PyQt.QtCore import Q_ARG, QDateTime, QMetaObject, QSignalBlocker, Qt, pyqtSignal, pyqtSlot
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from ..core.parameters import (
    Band,
    Choice,
    Color,
    DateTime,
    Field,
    FieldOrExpression,
    FilePath,
    LayerLink,
    Number,
    NumberList,
    Parameter,
    Ramp,
    SeriesFolder,
    Slider,
    Switch,
    Text,
)
from ..messages import tr


class OwnEditor(QWidget):
    """The base of an editor that a parameter brings itself. It takes the panel's whole width."""

    edited = pyqtSignal()  # The user has changed the value.
    reload_needed = pyqtSignal()  # The layer must be built again, though no value has changed.

    def parameter_value(self) -> Any:
        """Returns the value that the user has entered."""
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        """Shows a stored value."""
        raise NotImplementedError

    def follow_values(self, values: Mapping[str, Any]) -> None:
        """Receives the values of all the layer's parameters, whenever one of them changes."""


def _decimals(parameter: Number) -> int:
    """Returns enough decimals for a number's least value, or none for a count of pixels."""
    if parameter.unit == "px" and parameter.high > 1000:
        return 0
    if 0 < parameter.low < 0.001:
        return math.ceil(-math.log10(parameter.low))
    return 3 if 0 < parameter.low < 0.01 else 2


class NumberEditor(QgsDoubleSpinBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Number) -> None:
        super().__init__()
        self._parameter = parameter
        self.setDecimals(_decimals(parameter))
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

    def textFromValue(self, value: float) -> str:
        whole, point, decimals = (
            super().textFromValue(value).partition(self.locale().decimalPoint())
        )
        return str(whole + (point + decimals.rstrip("0") if decimals.strip("0") else ""))

    def stepBy(self, steps: int) -> None:
        """Steps by about a tenth of the value, as parameters span many orders of magnitude."""
        is_level = self._parameter.low < 0
        size = 10 ** math.floor(math.log10(max(abs(self.value()), 1) / 2 + 1e-9))
        whole = 1 if is_level or not self._parameter.unit else size
        self.setSingleStep(0.05 if self._parameter.high - self._parameter.low <= 2 else whole)
        super().stepBy(steps)

    def parameter_value(self) -> float | None:
        return None if self.value() < self._parameter.low else float(self.value())

    def show_value(self, value: Any) -> None:
        self.setValue(self.minimum() if value is None else value)
        self.lineEdit().setCursorPosition(0)  # A long text then shows from its start.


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


class ChoiceEditor(QComboBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Choice) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for keyword, label in parameter.options:
            self.addItem(label, keyword)
        self.currentIndexChanged.connect(self.edited)

    def parameter_value(self) -> str:
        return str(self.currentData())

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self.findData(value))


class SwitchEditor(QCheckBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Switch) -> None:
        super().__init__()
        self.toggled.connect(self.edited)

    def parameter_value(self) -> bool:
        return bool(self.isChecked())

    def show_value(self, value: Any) -> None:
        self.setChecked(value)


class LayerBox(QgsMapLayerComboBox):
    """A list of layers that is safe to make while a layer is being removed.

    QGIS's own box would keep that layer, and crash.
    """

    def __init__(self) -> None:
        super().__init__()
        QgsProject.instance().layerWillBeRemoved["QString"].connect(self._forget)

    @pyqtSlot(str)
    def _forget(self, layer_id: str) -> None:
        listed = Q_ARG("QStringList", [layer_id])
        QMetaObject.invokeMethod(self.model().sourceModel(), "removeLayers", listed)


class LayerEditor(LayerBox):
    edited = pyqtSignal()

    def __init__(self, parameter: LayerLink) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFilters(Qgis.LayerFilters(parameter.layer_filter()))
        self.setAllowEmptyLayer(True, tr("None"))
        self.activated.connect(self.edited)

    def parameter_value(self) -> QgsMapLayer | None:
        return self.currentLayer()

    def show_value(self, value: Any) -> None:
        self.setLayer(QgsProject.instance().mapLayer(value or ""))


class FieldEditor(QgsFieldComboBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Field) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAllowEmptyFieldName(True)
        self.activated.connect(self.edited)

    def follow(self, layer: QgsMapLayer | None, names: list[str]) -> None:
        """Lists the layer's fields, or else the names that were found in a file."""
        if isinstance(layer, QgsVectorLayer) and names in ([], layer.fields().names()):
            self.setLayer(layer)
            return
        fields = QgsFields()
        for name in names:
            fields.append(QgsField(name))
        self.setFields(fields)

    def parameter_value(self) -> str:
        return str(self.currentField())

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self.fields().lookupField(value) + 1)  # The first row is empty.


class ExpressionEditor(QgsFieldExpressionWidget):
    edited = pyqtSignal()

    def __init__(self, parameter: FieldOrExpression) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAllowEmptyFieldName(True)
        self.setExpressionDialogTitle(parameter.label)
        self.fieldChanged[str].connect(self.edited)

    def follow(self, layer: QgsMapLayer | None, names: list[str]) -> None:
        self.setLayer(layer)

    def parameter_value(self) -> str:
        return str(self.currentText())

    def show_value(self, value: Any) -> None:
        self.setField(value)


class BandEditor(QgsRasterBandComboBox):
    edited = pyqtSignal()

    def __init__(self, parameter: Band) -> None:
        super().__init__()
        self._default = parameter.default
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setShowNotSetOption(bool(parameter.automatic), parameter.automatic)
        self.activated.connect(self.edited)

    def follow(self, layer: QgsMapLayer | None, names: list[str]) -> None:
        self.setLayer(layer if isinstance(layer, QgsRasterLayer) else None)

    def parameter_value(self) -> Any:
        return self.currentBand() if self.currentBand() > 0 else self._default

    def show_value(self, value: Any) -> None:
        self.setBand(-1 if value is None else int(value))


class SliderEditor(QWidget):
    edited = pyqtSignal()
    _STEPS = 20  # The slider has this many steps to a unit.

    def __init__(self, parameter: Slider) -> None:
        super().__init__()
        self.slider, self._box = QSlider(Qt.Orientation.Horizontal), NumberEditor(parameter)
        self.slider.setRange(
            round(parameter.low * self._STEPS), round(parameter.high * self._STEPS)
        )
        self.slider.valueChanged.connect(self._slide)
        self._box.edited.connect(self._follow_box)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._box)
        layout.addWidget(self.slider)

    def _slide(self, position: int) -> None:
        self._box.setValue(position / self._STEPS)

    def _follow_box(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(self._box.value() * self._STEPS))
        self.edited.emit()

    def parameter_value(self) -> float | None:
        return self._box.parameter_value()

    def show_value(self, value: Any) -> None:
        self._box.show_value(value)


class TextEditor(QLineEdit):
    edited = pyqtSignal()

    def __init__(self, parameter: Text) -> None:
        super().__init__()
        self.editingFinished.connect(self.edited)

    def parameter_value(self) -> str:
        return str(self.text())

    def show_value(self, value: Any) -> None:
        self.setText(
            "; ".join(f"{n:g}" for n in np.ravel(value)) if not isinstance(value, str) else value
        )


class RampEditor(QgsColorRampButton):
    edited = pyqtSignal()

    def __init__(self, parameter: Ramp) -> None:
        super().__init__()
        self.setShowNull(True)
        self.colorRampChanged.connect(self.edited)

    def parameter_value(self) -> Any:
        return None if self.isNull() else self.colorRamp()

    def show_value(self, value: Any) -> None:
        colors = [QColor(name) for name in value.split(";") if name]
        if not colors:
            self.setToNull()
            return
        stops = [
            QgsGradientStop(i / (len(colors) - 1), colors[i]) for i in range(1, len(colors) - 1)
        ]
        self.setColorRamp(QgsGradientColorRamp(colors[0], colors[-1], False, stops))


class DateTimeEditor(QgsDateTimeEdit):
    edited = pyqtSignal()

    def __init__(self, parameter: DateTime) -> None:
        super().__init__()
        self.setTimeSpec(Qt.TimeSpec.UTC)
        self.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.setNullRepresentation(tr("Not set"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(self.edited)

    def parameter_value(self) -> QDateTime | None:
        return None if self.isNull() else self.dateTime()

    def show_value(self, value: Any) -> None:
        self.setDateTime(QDateTime.fromString(value, Qt.DateFormat.ISODate))


class FileEditor(QgsFileWidget):
    edited = pyqtSignal()

    def __init__(self, parameter: FilePath) -> None:
        super().__init__()
        if isinstance(parameter, SeriesFolder):
            self.setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        self.fileChanged.connect(self.edited)

    def parameter_value(self) -> str:
        return str(self.filePath())

    def show_value(self, value: Any) -> None:
        self.setFilePath(value)


_EDITORS = {
    Number: NumberEditor,
    Slider: SliderEditor,
    Color: ColorEditor,
    Choice: ChoiceEditor,
    Switch: SwitchEditor,
    Ramp: RampEditor,
    DateTime: DateTimeEditor,
    Text: TextEditor,
    Field: FieldEditor,
    FieldOrExpression: ExpressionEditor,
    Band: BandEditor,
    NumberList: TextEditor,
    FilePath: FileEditor,
    LayerLink: LayerEditor,
}


def editor_for(parameter: Parameter) -> Any:
    """Returns a new editor for the parameter: its own, or else the one for its type."""
    editor = parameter.own_editor()
    if editor is None:
        kind = next(kind for kind in type(parameter).__mro__ if kind in _EDITORS)
        editor = _EDITORS[kind](parameter)
        editor.setToolTip(parameter.help)
    editor.setObjectName(parameter.name)
    return editor
