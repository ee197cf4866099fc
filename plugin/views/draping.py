"""Which layers QGIS's terrain listens to, as it paints its texture."""

from __future__ import annotations

from qgis._3d import Qgs3DMapSettings
from qgis.core import QgsMapLayer
from qgis.PyQt.QtCore import QSignalBlocker

from ..layers.layer import EffectLayer


def release_layers(settings: Qgs3DMapSettings, layer_ids: list[str]) -> None:
    """The terrain would hear of a removal only after the layer is gone, and may crash."""
    settings.setLayers(remaining_layers(settings, layer_ids))


def remaining_layers(settings: Qgs3DMapSettings, leaving_ids: list[str]) -> list[QgsMapLayer]:
    return [one for one in settings.layers() if one and one.id() not in leaving_ids]


def ignore_effects(settings: Qgs3DMapSettings) -> None:
    """It would be painted anew whenever an effect changes, though none shows there.

    It listens to the layers that it was last told of.
    """
    layers = settings.layers()
    settings.setLayers(_without_effects(layers))
    change_effects_quietly(settings, layers)


def change_effects_quietly(settings: Qgs3DMapSettings, layers: list[QgsMapLayer]) -> None:
    """If nothing else differs. QGIS then finds the list as it wants it, and paints nothing."""
    if _without_effects(layers) == _without_effects(settings.layers()):
        with QSignalBlocker(settings):
            settings.setLayers(layers)


def _without_effects(layers: list[QgsMapLayer]) -> list[QgsMapLayer]:
    return [layer for layer in layers if not isinstance(layer, EffectLayer)]
