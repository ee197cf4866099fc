"""Marks, in the Layers panel, each effect that is too small or far away for the 3D view."""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable

from qgis.core import QgsApplication, QgsLayerTreeLayer, QgsMapLayer, QgsProject
from qgis.gui import QgsLayerTreeViewIndicator
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QModelIndex, QObject, QTimer
from qgis.utils import iface

from ..plugin.connections import Connections
from ..plugin.layers.layer import EffectLayer
from ..plugin.layers.versions import changes
from ..plugin.messages import tr
from ..plugin.views.windows import open_canvases

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas

    from ..plugin.views.subjects import Subject

_AT_REST_MS = 700  # It looks again once the camera has stood still for this long.


class SightIndicators(QObject):
    """Shows a Zoom to Effect button beside each effect that the newest 3D view does not show."""

    def __init__(self, zoom_to: Callable[[list[QgsMapLayer]], None]) -> None:
        super().__init__()
        self._zoom_to = zoom_to
        self._indicator = QgsLayerTreeViewIndicator(self)
        self._indicator.setIcon(QgsApplication.getThemeIcon("/mActionZoomToLayer.svg"))
        self._indicator.setToolTip(tr("Zoom to Effect"))
        self._marked: list[QgsLayerTreeLayer] = []
        self._subjects: dict[str, tuple[object, Subject | None]] = {}  # Each has its inputs' key.
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(_AT_REST_MS)
        self._links, self._view_links = Connections(), Connections()
        root = QgsProject.instance().layerTreeRoot()
        self._links.add(self._indicator.clicked, self._zoom)
        self._links.add(self._timer.timeout, self._update)
        self._links.add(root.willRemoveChildren, self._unmark)
        for signal in (changes.noticed, root.layerOrderChanged):
            self._links.add(signal, self._timer.start)
        self._links.add(root.visibilityChanged, self._timer.start)

    def follow_views(self) -> None:
        self._view_links.clear()
        for canvas in open_canvases():
            # The slot is Qt's own, so a moving camera runs no Python.
            self._view_links.add(canvas.cameraController().cameraChanged, self._timer.start)
            self._view_links.add(canvas.destroyed, lambda: self._timer.start())
        self._timer.start()

    def close(self) -> None:
        self._links.clear()
        self._view_links.clear()
        self._timer.stop()
        self._unmark()

    def _update(self) -> None:
        self._unmark()
        earlier, self._subjects = self._subjects, {}
        for canvas in open_canvases()[-1:]:
            for node in QgsProject.instance().layerTreeRoot().findLayers():
                layer = node.layer()
                if isinstance(layer, EffectLayer) and node.isVisible():
                    self._subjects[layer.id()] = earlier.get(layer.id(), (None, None))
                    if not self._is_shown(layer, canvas):
                        iface.layerTreeView().addIndicator(node, self._indicator)
                        self._marked.append(node)

    def _is_shown(self, layer: EffectLayer, canvas: Qgs3DMapCanvas) -> bool:
        from ..plugin.views.zooming import shows, subject_in

        key = (layer.inputs().key, canvas.mapSettings().crs().toWkt())
        if self._subjects[layer.id()][0] != key:
            self._subjects[layer.id()] = key, subject_in(layer, canvas)
        return shows(self._subjects[layer.id()][1], canvas)

    def _unmark(self) -> None:
        for node in self._marked:
            if not sip.isdeleted(node):
                iface.layerTreeView().removeIndicator(node, self._indicator)
        self._marked.clear()

    def _zoom(self, index: QModelIndex) -> None:
        self._zoom_to([iface.layerTreeView().index2node(index).layer()])
