"""Keeps QGIS's terrain tile loaders from outliving their terrain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QCoreApplication, QEvent

from ..connections import Connections

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapScene


def end_loaders_with_terrain(scene: Qgs3DMapScene, links: Connections) -> None:
    """Deletes the tile loaders of the scene's present terrain as soon as that is deleted.

    QGIS only schedules their deletion. A loader whose heights arrive first uses the deleted
    terrain, and QGIS crashes.
    """
    for child in scene.children():
        if child.inherits("QgsTerrainEntity"):
            links.add(child.destroyed, _delete_scheduled)


def _delete_scheduled(*_: object) -> None:
    """Deletes the objects whose deleteLater() was called while the current event was handled."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
