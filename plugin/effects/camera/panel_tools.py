"""The camera effect's own buttons in the styling panel."""

from __future__ import annotations

from functools import partial
from typing import Any, Callable

from qgis.PyQt.QtWidgets import QHBoxLayout, QPushButton, QWidget

from ...layers.layer import EffectLayer
from ...messages import EffectError, tr, warn
from ...views.manager import open_canvases
from .handles import drag_button
from .views import look_through, store_view

Action = Callable[[EffectLayer, int, Any], None]


class CameraTools(QWidget):
    """A row of buttons that act on the selected camera, in the newest 3D view."""

    def __init__(self, layer: EffectLayer) -> None:
        super().__init__()
        self._layer = layer
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        # fmt: off
        buttons = (
            ("look", look_through, 0, tr("Look Through"), tr("Shows the selected camera's view.")),
            ("next", look_through, 1, tr("Next"), tr("Selects and shows the next camera.")),
            ("take", store_view, 0, tr("Take the View"),
             tr("Moves the selected camera to where the 3D view is, as an edit to its layer.")),
        )
        # fmt: on
        for name, act, step, text, tip in buttons:
            button = QPushButton(text)
            button.setObjectName(f"effects3d_camera_{name}")
            button.setToolTip(tip)
            button.clicked.connect(partial(self._run, act, step))
            row.addWidget(button)
        row.addWidget(drag_button(layer))

    def _run(self, act: Action, step: int) -> None:
        source, canvases = self._layer.source_layer(), open_canvases()
        ids = [] if source is None else sorted(source.allFeatureIds())
        selected = [] if source is None else source.selectedFeatureIds()
        try:
            if source is None or not ids:
                raise EffectError(tr("The source layer has no cameras."))
            if not canvases:
                raise EffectError(tr("Open a 3D view first, with Show Effects in a New 3D View."))
            if act is store_view and len(selected) != 1:
                raise EffectError(tr("Select the one camera that is to move."))
            chosen = ids[(ids.index(selected[0]) + step) % len(ids)] if selected else ids[0]
            source.selectByIds([chosen])
            act(self._layer, chosen, canvases[-1])
        except (EffectError, ValueError) as error:
            warn(str(error))
