"""Chooses the layers whose changes make QGIS repaint the terrain's texture."""

from __future__ import annotations

from qgis._3d import Qgs3DMapSettings
from qgis.core import QgsMapLayer
from qgis.PyQt.QtCore import QSignalBlocker

from ..layers.layer import EffectLayer


def release_layers(settings: Qgs3DMapSettings, layer_ids: list[str]) -> None:
    """Takes layers out of a scene before they are deleted.

    The terrain would otherwise learn of it only afterwards, and may crash.
    """
    settings.setLayers(remaining_layers(settings, layer_ids))


def remaining_layers(settings: Qgs3DMapSettings, leaving_ids: list[str]) -> list[QgsMapLayer]:
    return [one for one in settings.layers() if one and one.id() not in leaving_ids]


def ignore_effects(settings: Qgs3DMapSettings) -> None:
    """Stops the terrain from repainting when an effect changes, as no effect is draped on it.

    The terrain follows the layers that the scene had when it last signalled a change.
    """
    layers = settings.layers()
    settings.setLayers(_without_effects(layers))
    change_effects_quietly(settings, layers)


def change_effects_quietly(settings: Qgs3DMapSettings, layers: list[QgsMapLayer]) -> None:
    """Sets the scene's layers without a signal, if only effect layers differ.

    QGIS then finds the list already as it wants it, and does not repaint the terrain.
    """
    if _without_effects(layers) == _without_effects(settings.layers()):
        with QSignalBlocker(settings):
            settings.setLayers(layers)


def _without_effects(layers: list[QgsMapLayer]) -> list[QgsMapLayer]:
    return [layer for layer in layers if not isinstance(layer, EffectLayer)]
