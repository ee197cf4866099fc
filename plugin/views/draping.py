"""Which layers QGIS's terrain listens to, as it paints its texture."""

from __future__ import annotations

from qgis._3d import Qgs3DMapSettings
from qgis.PyQt.QtCore import QSignalBlocker

from ..layers.layer import EffectLayer


def let_go(settings: Qgs3DMapSettings, layer_ids: list[str]) -> None:
    """The terrain would hear of a removal only after the layer is gone, and may crash."""
    settings.setLayers([one for one in settings.layers() if one and one.id() not in layer_ids])


def ignore_effects(settings: Qgs3DMapSettings) -> None:
    """It would be painted anew whenever an effect changes, though none shows there.

    It listens to the layers that it was last told of.
    """
    layers = settings.layers()
    settings.setLayers([layer for layer in layers if not isinstance(layer, EffectLayer)])
    with QSignalBlocker(settings):
        settings.setLayers(layers)
