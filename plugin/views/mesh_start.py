"""Restarts a quantized-mesh terrain whose loading QGIS has lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProject, QgsReadWriteContext
from qgis.PyQt.QtCore import QObject, QTimer
from qgis.PyQt.QtXml import QDomDocument

from ..connections import Connections
from ..geo.terrain import is_quantized_mesh
from .setup import terrain_layer_id

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapScene

_FIRST_WAIT_MS = 500


class MeshStarter(QObject):
    """Has a scene make its quantized-mesh terrain again while only the root tile is pending.

    That tile is empty, so its thread may report its end before QGIS listens. Nothing loads then.
    """

    def __init__(self, scene: Qgs3DMapScene) -> None:
        super().__init__()
        self._scene, self._links, self._timer = scene, Connections(), QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(_FIRST_WAIT_MS)
        self._links.add(self._timer.timeout, self._restart_if_stuck)
        self._links.add(scene.terrainEntityChanged, self._timer.start)
        self._links.add(scene.destroyed, self._timer.stop)
        self._timer.start()

    def close(self) -> None:
        self._links.clear()
        self._timer.stop()

    def _restart_if_stuck(self) -> None:
        terrains = [one for one in self._scene.children() if one.inherits("QgsTerrainEntity")]
        if any(tile.inherits("Qt3DCore::QEntity") for one in terrains for tile in one.children()):
            return
        settings, document = self._scene.mapSettings(), QDomDocument()
        layer_id = terrain_layer_id(settings.writeXml(document, QgsReadWriteContext()))
        layer, pending = (
            QgsProject.instance().mapLayer(layer_id),
            self._scene.totalPendingJobsCount(),
        )
        if layer is None or not is_quantized_mesh(layer) or not pending:
            return
        if pending == 1:
            self._timer.setInterval(2 * self._timer.interval())  # The server may only be slow.
            settings.terrainGeneratorChanged.emit()
        else:
            self._timer.start()
