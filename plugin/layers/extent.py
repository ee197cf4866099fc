"""How far an effect reaches on the map."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Callable

import numpy as np
from qgis.core import QgsFeatureRequest, QgsMapLayer, QgsProperty, QgsRectangle, QgsVectorLayer

from ..core.registry import EFFECTS
from ..geo.frames import LocalFrames
from .style import Style

_FEATURES_TRIED = 500  # QGIS asks on the main thread


def effect_extent(source: QgsMapLayer | None, style: Style) -> QgsRectangle:
    """The source's extent, grown by the effect's reach, in the source's CRS."""
    if source is None or not source.isValid():
        return QgsRectangle()
    extent = _features_extent(source) if isinstance(source, QgsVectorLayer) else source.extent()
    if (
        extent.isNull()
        or style.effect_name not in EFFECTS
        or not isinstance(source, QgsVectorLayer)
    ):
        return extent
    if style.effect.reach_m is None:
        return extent
    corners = np.array(
        [(extent.xMinimum(), extent.yMinimum()), (extent.xMaximum(), extent.yMaximum())]
    )
    to_metres = LocalFrames(source.crs(), source.transformContext()).jacobians(corners)
    units = np.linalg.norm(np.linalg.inv(to_metres), axis=2) * _reach_m(
        source, style, style.effect.reach_m
    )
    margin = np.fmax.reduce(units, initial=0)
    return QgsRectangle(*(corners[0] - margin), *(corners[1] + margin))


def _features_extent(source: QgsVectorLayer) -> QgsRectangle:
    """QGIS's first answer leaves out unsaved features, and it keeps that of an empty layer."""
    extent = source.extent()
    if source.isModified() or extent.isNull() or extent.isEmpty():
        source.updateExtents()
        extent = source.extent()
    # A shapefile with no features gives the origin.
    return QgsRectangle() if source.featureCount() == 0 else extent


def _reach_m(
    source: QgsVectorLayer, style: Style, reach_m: Callable[[Mapping[str, Any]], float]
) -> float:
    fixed = {"geometry": source.geometryType()}
    # A property keeps the variables that it first met, so the style's own is never evaluated.
    overrides = {p: QgsProperty(each) for p, each in style.active_overrides().items()}
    for parameter in style.effect.parameters:
        fixed[parameter.name] = parameter.default
        with suppress(ValueError):  # here and below: reported when the layer is drawn
            fixed[parameter.name] = parameter.checked(style.value(parameter))
    if not overrides:
        return reach_m(fixed)
    context, reaches_m = source.createExpressionContext(), [0.0]
    for override in overrides.values():
        override.prepare(context)
    for feature in source.getFeatures(QgsFeatureRequest().setLimit(_FEATURES_TRIED)):
        context.setFeature(feature)
        values = dict(fixed)
        for parameter, override in overrides.items():
            with suppress(ValueError, KeyError):
                values[parameter.name] = parameter.from_field(
                    override.value(context)[0], style.units.get(parameter.name, "")
                )
        reaches_m.append(reach_m(values))
    return max(reaches_m)
