"""Keeps QGIS's terrain tile loaders from outliving their terrain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QCoreApplication, QEvent

from ..connections import Connections

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas, Qgs3DMapScene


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


class LoaderGuard:
    """Ends the loaders of each terrain that a 3D view replaces, and of the view as it closes."""

    def __init__(self, canvas: Qgs3DMapCanvas) -> None:
        self._scene: Qgs3DMapScene | None = canvas.scene()
        self._settings = canvas.mapSettings()
        self._links, self._terrain_links = Connections(), Connections()
        self._links.add(canvas.scene().terrainEntityChanged, self._follow_terrain)
        self._links.add(canvas.scene().destroyed, self._scene_deleted)
        self._links.add(canvas.destroyed, self._view_deleted)
        self._follow_terrain()

    def close(self) -> None:
        self._links.clear()
        self._terrain_links.clear()

    def _follow_terrain(self) -> None:
        self._terrain_links.clear()
        end_loaders_with_terrain(self._scene, self._terrain_links)

    def _scene_deleted(self) -> None:
        """Stops following the terrain.

        A closing view has also scheduled its window's deletion, which must not come early.
        """
        self._terrain_links.clear()
        self._scene = None

    def _view_deleted(self) -> None:
        """Deletes the settings now. They own the source of heights, which calls the loaders."""
        for scheduled in (self._scene, self._settings):
            if scheduled is not None:
                QCoreApplication.sendPostedEvents(scheduled, QEvent.Type.DeferredDelete)
