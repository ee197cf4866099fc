"""How far an effect reaches on the map."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from qgis.core import QgsFeatureRequest, QgsRectangle, QgsVectorLayer

from ..effects import EFFECTS
from ..geo.frames import LocalFrames
from .style import Style

_FEATURES_TRIED = 500  # QGIS asks on the main thread


def effect_extent(source: QgsVectorLayer | None, style: Style) -> QgsRectangle:
    """The source's extent, grown by the effect's reach, in the source's CRS."""
    if source is None or not source.isValid():
        return QgsRectangle()
    extent = source.extent()
    if extent.isNull() or style.effect_name not in EFFECTS or not style.effect.reach:
        return extent
    corners = np.array(
        [(extent.xMinimum(), extent.yMinimum()), (extent.xMaximum(), extent.yMaximum())]
    )
    to_metres = LocalFrames(source.crs(), source.transformContext()).jacobians(corners)
    units = np.linalg.norm(np.linalg.inv(to_metres), axis=2) * _reach_m(source, style)
    margin = np.fmax.reduce(units, initial=0)
    return QgsRectangle(*(corners[0] - margin), *(corners[1] + margin))


def _reach_m(source: QgsVectorLayer, style: Style) -> float:
    parameter = next(p for p in style.effect.parameters if p.name == style.effect.reach)
    override = style.override(parameter)
    values = [style.value(parameter)]
    if override is not None:
        context = source.createExpressionContext()
        values = []
        for feature in source.getFeatures(QgsFeatureRequest().setLimit(_FEATURES_TRIED)):
            context.setFeature(feature)
            values.append(override.value(context, style.value(parameter))[0])
    reach_m = 0.0
    for value in values:
        with suppress(ValueError):  # reported when the layer is drawn
            reach_m = max(reach_m, parameter.checked(value))
    return reach_m
