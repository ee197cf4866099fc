"""Registers the layer type, and keeps the current project's effect layers linked and stored."""

from __future__ import annotations

from typing import Callable

from qgis.core import (
    QgsApplication,
    QgsMapLayer,
    QgsPluginLayer,
    QgsPluginLayerType,
    QgsPointCloudLayer,
    QgsProject,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject

from ..cache import clear_cache
from ..connections import Connections
from ..core.project_settings import as_no_edit
from ..core.registry import registry_signals
from ..geo.terrain import surface_layers, terrain_layer
from ..messages import note_once
from .layer import LAYER_TYPE, EffectLayer
from .storage import effect_layers, restore_layers, store_layers
from .versions import notice_change, stop_watching


class _LayerType(QgsPluginLayerType):
    def createLayer(self, uri: str = "") -> EffectLayer:
        return EffectLayer()

    def showLayerProperties(self, layer: QgsPluginLayer) -> bool:
        if _keeper is None or _keeper.show_properties is None:
            return False
        _keeper.show_properties(layer)
        return True


def _remove_layer_type() -> None:
    QgsApplication.pluginLayerRegistry().removePluginLayerType(LAYER_TYPE)


class _ProjectKeeper(QObject):
    """Follows the project's signals, to store, restore and update its effect layers."""

    def __init__(self, project: QgsProject) -> None:
        super().__init__(project)
        # Python would otherwise collect its half of the project, and of every layer in it.
        self._project = project
        self.show_properties: Callable[[QgsPluginLayer], None] | None = None
        self._terrain = Connections()
        self._ground_ids: list[str] = []
        self._connections = Connections()
        for signal, slot in (
            (project.writeProject, lambda: store_layers(project)),
            (project.readProject, self._restore),
            (project.cleared, clear_cache),
            (project.cleared, note_once.cache_clear),
            # QGIS crashes on its way out if a layer type is left, and only the desktop unloads us.
            (project.destroyed, _remove_layer_type),
            (project.layersAdded, self._relink),
            (project.elevationProperties().changed, self._follow_terrain),
            (project.layerTreeRoot().visibilityChanged, self._follow_checked_layers),
            (project.layerTreeRoot().layerOrderChanged, self._follow_checked_layers),
        ):
            self._connections.add(signal, slot)
        for signal in (
            *(QgsApplication.instance().customVariablesChanged, project.customVariablesChanged),
            *(project.layersAdded, project.layersRemoved, project.layerTreeRoot().nameChanged),
            *(project.crsChanged, project.ellipsoidChanged, project.fileNameChanged),
            *(project.distanceUnitsChanged, project.areaUnitsChanged),
            *(project.metadataChanged, project.projectColorsChanged, registry_signals.changed),
        ):
            self._connections.add(signal, notice_change)
        self._restore()

    def close(self) -> None:
        self._connections.clear()
        self._terrain.clear()
        self.setParent(None)

    def _restore(self) -> None:
        restore_layers(self._project)
        self._follow_terrain()

    def _relink(self) -> None:
        for layer in effect_layers(self._project):
            if layer.source_layer() is None:
                layer.resolveReferences(self._project)

    def _follow_terrain(self) -> None:
        self._terrain.clear()
        layers = self._ground_layers()
        self._ground_ids = [layer.id() for layer in layers]
        for layer in layers:
            self._terrain.add(layer.elevationProperties().changed, self._announce)
            if isinstance(layer, QgsPointCloudLayer):
                self._terrain.add(layer.subsetStringChanged, self._announce)
                self._terrain.add(layer.dataProvider().indexGenerationStateChanged, self._announce)
        self._announce()

    def _follow_checked_layers(self) -> None:
        """3D Tiles, point clouds and a quantized mesh are ground only while they are checked."""
        if [layer.id() for layer in self._ground_layers()] != self._ground_ids:
            self._follow_terrain()

    def _ground_layers(self) -> list[QgsMapLayer]:
        layers = [terrain_layer(self._project), *surface_layers(self._project)]
        return [layer for layer in layers if layer is not None]

    def _announce(self) -> None:
        if not sip.isdeleted(self):
            for layer in effect_layers(self._project):
                layer.announce_soon()


_keeper: _ProjectKeeper | None = None


def register(show_properties: Callable[[QgsPluginLayer], None] | None = None) -> None:
    """Registers the layer type, once. show_properties is called to open a layer's settings."""
    global _keeper
    if _keeper is None or sip.isdeleted(_keeper):
        QgsApplication.pluginLayerRegistry().addPluginLayerType(_LayerType(LAYER_TYPE))
        _keeper = _ProjectKeeper(QgsProject.instance())
    if show_properties is not None:
        _keeper.show_properties = show_properties


def unregister() -> None:
    """Takes the effect layers out of the project. The next register() puts them back."""
    from ..render.opengl.context import release_surface

    global _keeper
    if _keeper is None:
        return
    project = QgsProject.instance()
    with as_no_edit(project):
        store_layers(project)
        _keeper.close()
        _keeper = None
        _remove_layer_type()
    stop_watching()
    clear_cache()
    release_surface()
