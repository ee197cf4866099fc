"""Finds the effect that makes a layer's points move. Other effects on those points ride along."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from qgis.core import Qgis, QgsMapLayer, QgsVectorLayer

from ..core.effect import OBJECT_FIELD
from ..core.parameters import LayerLink
from ..core.registry import EFFECTS
from .style import Style


def mover_style(layer: QgsMapLayer | None) -> Style | None:
    """Returns the style of the first effect layer that makes tracks of this layer's points."""
    is_points = (
        isinstance(layer, QgsVectorLayer) and layer.geometryType() == Qgis.GeometryType.Point
    )
    project = layer.project() if layer is not None and is_points else None
    others: Iterable[tuple[str, Any]] = sorted(project.mapLayers().items()) if project else ()
    effects = (each for _, each in others if hasattr(each, "effect_style"))
    styles = (each.effect_style() for each in effects if each.source_layer() is layer)
    return next(filter(makes_motion, styles), None)


def makes_motion(style: Style) -> bool:
    return style.effect_name in EFFECTS and style.effect.motion is not None


def link_rides(link: LayerLink, style: Style) -> bool:
    """Returns whether the effect takes this link's rows as moving objects."""
    return any(each.name == f"{link.name}_{OBJECT_FIELD.name}" for each in style.parameters)


def ridden_styles(
    source: QgsMapLayer | None, style: Style, links: Iterable[tuple[LayerLink, Any]]
) -> list[Style]:
    """Returns the styles of the effects whose tracks this effect's source and links ride on."""
    layers = [layer for link, layer in links if link_rides(link, style)]
    return list(
        filter(None, map(mover_style, layers if makes_motion(style) else [source, *layers]))
    )
