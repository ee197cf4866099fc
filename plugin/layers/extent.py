"""Works out the extent of an effect layer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from qgis.core import QgsFeatureRequest, QgsMapLayer, QgsProperty, QgsRectangle, QgsVectorLayer

from ..core.effect import Values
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
    furthest_m = max(map(reach_m, feature_values(source, style)), default=0.0)
    margin = np.fmax.reduce(units_per_metre * furthest_m, initial=0)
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


def feature_values(source: QgsMapLayer | None, style: Style) -> Iterator[Values]:
    """Yields the parameters' values for the first features, or only once if they all share them."""
    is_vector = isinstance(source, QgsVectorLayer)
    fixed = {"geometry": source.geometryType() if source is not None and is_vector else None}
    # A property keeps the variables that it first met, so the style's own is never evaluated.
    overrides = {p: QgsProperty(each) for p, each in style.active_overrides().items()}
    for parameter in style.effect.parameters:
        fixed[parameter.name] = parameter.default
        with suppress(ValueError):  # A bad value is reported when the layer is drawn.
            fixed[parameter.name] = parameter.checked(style.value(parameter))
    if not overrides or source is None or not is_vector:
        yield fixed
        return
    context = source.createExpressionContext()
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
        yield values
