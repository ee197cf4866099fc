"""The echoes effect's own buttons in the styling panel."""

from __future__ import annotations

from functools import partial
from typing import Callable

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsProject,
)
from qgis.PyQt.QtWidgets import QGridLayout, QPushButton, QWidget
from qgis.utils import iface

from ...layers.layer import EffectLayer
from ...messages import EffectError, tr, warn
from ...widgets.docks import add_dock
from .companions import Companion, blockage, rain
from .section_tool import SectionTool
from .section_window import SectionWindow

_running: set[_CompanionRun] = set()  # A run outlives the panel that started it.


class EchoTools(QWidget):
    def __init__(self, layer: EffectLayer) -> None:
        super().__init__()
        self._layer = layer
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        # fmt: off
        buttons = (
            ("section", _draw_section, tr("Draw Section"),
             tr("Drag a line across the echoes on the 2D map.")),
            ("plot", show_plot, tr("Plot Section"), tr("Shows the last section as a plot.")),
            ("blockage", lambda layer: _CompanionRun(blockage(layer)), tr("Add Beam Blockage"),
             tr("Maps where the terrain blocks this radar's own beams.")),
            ("rain", lambda layer: _CompanionRun(rain(layer)), tr("Add Rain"),
             tr("Adds a weather effect that rains as the radar measured.")),
        )
        # fmt: on
        for index, (name, act, text, tip) in enumerate(buttons):
            button = QPushButton(text)
            button.setObjectName(f"effects3d_echoes_{name}")
            button.setToolTip(tip)
            button.setMinimumWidth(1)
            button.clicked.connect(partial(self._run, act))
            grid.addWidget(button, *divmod(index, 2))

    def _run(self, act: Callable[[EffectLayer], object]) -> None:
        try:
            act(self._layer)
        except EffectError as error:
            warn(str(error))


def _draw_section(layer: EffectLayer) -> None:
    canvas = iface.mapCanvas()
    canvas.setMapTool(SectionTool(canvas, layer, show_plot))
    iface.statusBarIface().showMessage(tr("Drag a line across the echoes on the 2D map."), 8000)


def show_plot(layer: EffectLayer) -> None:
    add_dock("effects3d_section", SectionWindow(layer, iface.mapCanvas()))


class _CompanionRun(QgsProcessingFeedback):
    """Runs an algorithm as a task, shows its messages, and adds its result."""

    def __init__(self, companion: Companion) -> None:
        super().__init__(False)
        self._companion, self._context = companion, QgsProcessingContext()
        self._context.setProject(QgsProject.instance())
        algorithm = QgsApplication.processingRegistry().algorithmById(
            f"effects3d:{companion.algorithm}"
        )
        inputs = {**companion.inputs, "OUTPUT": "TEMPORARY_OUTPUT"}
        self._task = QgsProcessingAlgRunnerTask(algorithm, inputs, self._context, self)
        self._task.executed.connect(self._finish)
        _running.add(self)
        QgsApplication.taskManager().addTask(self._task)

    def pushWarning(self, text: str) -> None:
        warn(text)

    def reportError(self, text: str, is_fatal: bool = False) -> None:
        if not self.isCanceled():
            warn(text)

    def _finish(self, succeeded: bool, results: dict[str, str]) -> None:
        _running.discard(self)
        if succeeded:
            found = QgsProcessingUtils.mapLayerFromString(results["OUTPUT"], self._context)
            self._companion.add(self._context.takeResultLayer(found.id()))
