"""Snapshots of the rasters that an effect reads: its source, and those that it links to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Callable

from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsExpressionContext,
    QgsExpressionContextUtils,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsRasterLayer,
)

from ..effects.effect import Surroundings
from ..effects.parameters import LayerLink
from ..geo.rasters import extent_in_scene
from ..geo.terrain import RasterTerrain
from ..messages import EffectError, tr
from .reader import Reader
from .timeline import is_temporal


class RasterReader(Reader):
    """A raster is one feature: as much of its extent as the scene's CRS can show."""

    hidden = False  # by its temporal settings

    def _shapes(
        self, around: Surroundings, request: QgsFeatureRequest
    ) -> Iterator[tuple[QgsFeature, list[QgsGeometry]]]:
        if self.hidden:
            return
        extent = extent_in_scene(self.linked["source"](around), around.crs, around.context)
        if extent.isEmpty():
            raise EffectError(tr("The raster lies outside the map's CRS."))
        yield QgsFeature(0), [QgsGeometry.fromRect(extent)]


def raster_reader(source: QgsRasterLayer) -> RasterReader:
    scopes = QgsExpressionContextUtils.globalProjectLayerScopes(source)
    reader = RasterReader(None, source.crs(), (), QgsExpressionContext(scopes))
    reader.linked["source"] = partial(_as_it_is, RasterTerrain(source))
    return reader


def linked_raster(
    link: LayerLink, layer: QgsRasterLayer, values: Mapping[str, Any], span: QgsDateTimeRange | None
) -> Callable[[Surroundings], Any]:
    return partial(_as_it_is, RasterTerrain(layer))


def follow_raster_time(
    reader: RasterReader, source: QgsRasterLayer, span: QgsDateTimeRange | None
) -> None:
    if span is None or not is_temporal(source):
        return
    declared = {parameter.name: parameter for parameter in reader.fixed}
    properties = source.temporalProperties()
    reader.hidden = not properties.isVisibleInTemporalRange(span)
    if properties.mode() == Qgis.RasterTemporalMode.FixedRangePerBand:
        # Of a frame's bands, those that hold its first instant, or else the earliest.
        instant = QgsDateTimeRange(span.begin(), span.begin())
        found = (properties.filteredBandsForTemporalRange(source, s) for s in (instant, span))
        for name, band in zip(
            ("raster_band", "second_band"), sorted(next(filter(None, found), []))
        ):
            reader.fixed.update({declared[name]: float(band)} if name in declared else {})


def _as_it_is(terrain: RasterTerrain, around: Surroundings) -> RasterTerrain:
    return terrain
