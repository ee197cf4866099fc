"""Reads a layer's own 3D symbols. The bindings give only a base class for those that QGIS made."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsMapLayer
from qgis.PyQt import sip


def single_symbol(layer: QgsMapLayer) -> Any:
    """Returns the layer's QgsPolygon3DSymbol if it has just that one, or None."""
    from qgis._3d import QgsVectorLayer3DRenderer

    renderer = _cast(layer.renderer3D(), "vector", QgsVectorLayer3DRenderer)
    return None if renderer is None else polygon_symbol(renderer.symbol())


def root_rule(layer: QgsMapLayer) -> Any:
    """Returns the root of the layer's 3D rules, or None."""
    from qgis._3d import QgsRuleBased3DRenderer

    renderer = _cast(layer.renderer3D(), "rulebased", QgsRuleBased3DRenderer)
    return None if renderer is None else renderer.rootRule()


def polygon_symbol(symbol: Any) -> Any:
    """Returns a 3D symbol as a QgsPolygon3DSymbol, or None if it is of another kind."""
    from qgis._3d import QgsPolygon3DSymbol

    return _cast(symbol, "polygon", QgsPolygon3DSymbol)


def _cast(thing: Any, type_name: str, subclass: type) -> Any:
    return sip.cast(thing, subclass) if thing is not None and thing.type() == type_name else None
