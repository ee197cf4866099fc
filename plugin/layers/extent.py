"""Works out the extent of an effect layer."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Callable

import numpy as np
from qgis.core import QgsFeatureRequest, QgsMapLayer, QgsProperty, QgsRectangle, QgsVectorLayer

from ..core.registry import EFFECTS
from ..geo.frames import LocalFrames
from .style import Style

_FEATURES_TRIED = 500  # This is low because QGIS asks on the main thread.


def effect_extent(source: QgsMapLayer | None, style: Style) -> QgsRectangle:
    """Returns the source's extent, grown by the effect's reach, in the source's CRS."""
    if source is None or not source.isValid():
        return QgsRectangle()
    extent = _features_extent(source) if isinstance(source, QgsVectorLayer) else source.extent()
    reach_m = style.effect.reach_m if style.effect_name in EFFECTS else None
    if extent.isNull() or reach_m is None or not isinstance(source, QgsVectorLayer):
        return extent
    corners = np.array(
        [(extent.xMinimum(), extent.yMinimum()), (extent.xMaximum(), extent.yMaximum())]
    )
    to_metres = LocalFrames(source.crs(), source.transformContext()).jacobians(corners)
    units_per_metre = np.linalg.norm(np.linalg.inv(to_metres), axis=2)
    margin = np.fmax.reduce(units_per_metre * _reach_m(source, style, reach_m), initial=0)
    return QgsRectangle(*(corners[0] - margin), *(corners[1] + margin))


def _features_extent(source: QgsVectorLayer) -> QgsRectangle:
    """Returns the extent of a layer's features as they are now.

    QGIS's first answer leaves out unsaved features, and it keeps the extent of an empty layer.
    """
    extent = source.extent()
    if source.isModified() or extent.isNull() or extent.isEmpty():
        source.updateExtents()
        extent = source.extent()
    # A shapefile with no features gives the origin.
    return QgsRectangle() if source.featureCount() == 0 else extent


def _reach_m(
    source: QgsVectorLayer, style: Style, reach_m: Callable[[Mapping[str, Any]], float]
) -> float:
    """Returns the greatest reach among the first features of the source."""
    fixed = {"geometry": source.geometryType()}
    # A property keeps the variables that it first met, so the style's own is never evaluated.
    overrides = {p: QgsProperty(each) for p, each in style.active_overrides().items()}
    for parameter in style.effect.parameters:
        fixed[parameter.name] = parameter.default
        with suppress(ValueError):  # A bad value is reported when the layer is drawn.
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
