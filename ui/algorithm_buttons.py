"""The styling panel's buttons that run an algorithm on an effect layer."""

from __future__ import annotations

from functools import partial
from typing import Any

from qgis.core import QgsApplication
from qgis.PyQt.QtWidgets import QGridLayout, QPushButton, QWidget

from ..plugin.layers.layer import EffectLayer
from ..plugin.messages import EffectError, tr, warn
from ..plugin.processing.provider import PROVIDER_ID

_COLUMNS = 2


def algorithms_for(layer: EffectLayer) -> list[Any]:
    """Returns the algorithms that take this layer as EFFECT."""
    provider = QgsApplication.processingRegistry().providerById(PROVIDER_ID)
    name = layer.effect_style().effect_name
    return [each for each in provider.algorithms() if name in each.EFFECTS] if provider else []


class AlgorithmButtons(QWidget):
    """A button for each algorithm, which opens its dialog with the layer's values filled in."""

    def __init__(self, layer: EffectLayer) -> None:
        super().__init__()
        self._layer = layer
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, algorithm in enumerate(algorithms_for(layer)):
            button = QPushButton(f"{algorithm.displayName()}…")
            button.setObjectName(f"effects3d_run_{algorithm.name()}")
            button.setToolTip(algorithm.shortHelpString().partition(". ")[0])
            button.setMinimumWidth(1)  # A narrow panel cuts the text short, and does not scroll.
            button.clicked.connect(partial(self._open, algorithm.id()))
            grid.addWidget(button, *divmod(index, _COLUMNS))

    def _open(self, algorithm_id: str) -> None:
        from qgis.utils import isPluginLoaded

        if not isPluginLoaded("processing"):
            warn(tr("Switch on the Processing plugin to run this."))
            return
        from qgis import processing

        algorithm = QgsApplication.processingRegistry().createAlgorithmById(algorithm_id)
        try:
            values = {"EFFECT": self._layer, **algorithm.inputs_of(self._layer).values}
        except EffectError as error:
            warn(str(error))
            return
        dialog = processing.createAlgorithmDialog(algorithm, values)
        dialog.show()  # Shown first, it is not modal.
        dialog.exec()
