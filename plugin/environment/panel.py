"""The dialog that sets the project's sun, sky and wind."""

from __future__ import annotations

import math

from qgis.core import QgsProject, QgsSettings
from qgis.PyQt.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from qgis.PyQt.QtGui import QMouseEvent, QPainter, QPaintEvent, QPolygonF, QShowEvent
from qgis.PyQt.QtWidgets import (
    QAbstractSlider,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QGroupBox,
    QWidget,
)

from ..messages import tr
from ..physics.units import UNITS
from ..widgets.help_buttons import help_button
from .sun_panel import SunControls
from .wind import WIND_PARAMETERS, project_wind, set_project_wind

_UNITS = {name: to_m_s(1.0) for name, to_m_s in UNITS["m/s"].items()}
_UNIT_SETTING = "effects3d/wind_unit"
_TITLE_BAR_PX = 220  # A title bar needs this for its icon, buttons and margins.
_ARROW = ((-4, -62), (4, -62), (4, 26), (16, 26), (0, 60), (-16, 26), (-4, 26))


class Compass(QAbstractSlider):
    """A dial for the bearing that the wind comes from. Its arrow points downwind."""

    def __init__(self) -> None:
        super().__init__()
        self.setRange(0, 359)
        self.setMinimumSize(170, 170)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Wind from"))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(QRectF(self.rect()).center())
        painter.scale(*[min(self.width(), self.height()) / 200] * 2)
        painter.setPen(palette.mid().color())
        painter.setBrush(palette.base())
        painter.drawEllipse(QPointF(), 76, 76)
        for _ in range(36):
            painter.drawLine(0, 70, 0, 76)
            painter.rotate(10)
        painter.setPen(palette.text().color())
        for text, x, y in ((tr("N"), 0, -1), (tr("E"), 1, 0), (tr("S"), 0, 1), (tr("W"), -1, 0)):
            painter.drawText(
                QRectF(89 * x - 11, 89 * y - 11, 22, 22), Qt.AlignmentFlag.AlignCenter, text
            )
        painter.rotate(self.value())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(palette.highlight())
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _ARROW]))
        painter.end()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = event.pos() - self.rect().center()
        self.setValue(round(math.degrees(math.atan2(offset.x(), -offset.y()))) % 360)

    mousePressEvent = mouseMoveEvent


class WindPanel(QDialog):
    """A dialog that stores each change in the project at once."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("effects3dWind")
        self.setWindowTitle(tr("Sun, Sky and Wind"))
        self.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(self.windowTitle()) + _TITLE_BAR_PX
        )
        self._compass, self._unit = Compass(), QComboBox()
        self._compass.setObjectName("effects3d_compass")
        self._unit.setObjectName("effects3d_wind_unit")
        self._unit.addItems(_UNITS)
        self._unit.setCurrentText(QgsSettings().value(_UNIT_SETTING, "m/s"))
        self._sun, wind = SunControls(), QGroupBox(tr("Wind"))
        form = QFormLayout(wind)
        form.addRow(self._compass)
        self._boxes = {}
        for parameter in WIND_PARAMETERS:
            box = self._boxes[parameter] = QDoubleSpinBox()
            box.setObjectName(f"effects3d_{parameter.name}")
            box.setToolTip(parameter.help)
            box.setDecimals(1)
            box.setKeyboardTracking(False)
            box.setWrapping(parameter.unit == "°")
            box.valueChanged.connect(self._store_box)
            form.addRow(parameter.label, box)
        form.addRow(tr("Unit"), self._unit)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(help_button("light.md"), QDialogButtonBox.ButtonRole.HelpRole)
        buttons.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.addWidget(self._sun, 0, 0)
        grid.addWidget(wind, 0, 1)
        grid.addWidget(buttons, 1, 0, 1, 2)
        self._compass.valueChanged.connect(self._store_bearing)
        self._unit.currentTextChanged.connect(self._change_unit)
        QgsProject.instance().customVariablesChanged.connect(self._show_settings)
        QgsProject.instance().readProject.connect(self._show_settings)
        QgsProject.instance().cleared.connect(self._show_settings)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_settings()
        super().showEvent(event)

    def _scale(self, unit: str) -> float:
        """Returns how many of a parameter's own units make one of the unit that is shown."""
        return 1.0 if unit == "°" else _UNITS[self._unit.currentText()]

    def _show_settings(self) -> None:
        wind = project_wind(QgsProject.instance())
        for parameter, box in self._boxes.items():
            with QSignalBlocker(box):
                box.setMaximum(math.floor(parameter.high / self._scale(parameter.unit)))
                box.setSuffix("°" if parameter.unit == "°" else f" {self._unit.currentText()}")
                box.setValue(wind[parameter.name] / self._scale(parameter.unit))
        with QSignalBlocker(self._compass):
            self._compass.setValue(round(wind["wind_from_deg"]) % 360)
        self._sun.show_settings()

    def _store_box(self, value: float) -> None:
        parameter = next(p for p, box in self._boxes.items() if box is self.sender())
        set_project_wind(
            QgsProject.instance(), {parameter.name: value * self._scale(parameter.unit)}
        )

    def _store_bearing(self, bearing: int) -> None:
        set_project_wind(QgsProject.instance(), {"wind_from_deg": bearing})

    def _change_unit(self, unit: str) -> None:
        QgsSettings().setValue(_UNIT_SETTING, unit)
        self._show_settings()
