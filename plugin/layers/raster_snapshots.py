"""Snapshots of the rasters that an effect reads: its source, and those that it links to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Callable

from qgis.core import (
    QgsDateTimeRange,
    QgsExpressionContext,
    QgsExpressionContextUtils,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsRasterLayer,
)

from ..core.context import BuildContext
from ..core.parameters import HeightLink, LayerLink
from ..geo.rasters import extent_in_scene
from ..geo.terrain import BandGrid, RasterTerrain, water_surface
from ..messages import EffectError, tr
from ..sources.rasters import Raster
from .reader import FeatureReader


class RasterReader(FeatureReader):
    """A raster is one feature: as much of its extent as the scene's CRS can show."""

    def _shapes(
        self, context: BuildContext, request: QgsFeatureRequest
    ) -> Iterator[tuple[QgsFeature, list[QgsGeometry]]]:
        raster = self.linked["source"](context)
        if raster.hidden:
            return
        raster.check_placed()
        extent = extent_in_scene(
            BandGrid(raster, raster.band(1)), context.crs, context.transform_context
        )
        if extent.isEmpty():
            raise EffectError(tr("The raster lies outside the map's CRS."))
        yield QgsFeature(0), [QgsGeometry.fromRect(extent)]


def raster_reader(source: QgsRasterLayer) -> RasterReader:
    scopes = QgsExpressionContextUtils.globalProjectLayerScopes(source)
    reader = RasterReader(None, source.crs(), (), QgsExpressionContext(scopes))
    follow_raster_time(reader, source, None)
    return reader


def follow_raster_time(
    reader: RasterReader, source: QgsRasterLayer, span: QgsDateTimeRange | None
) -> None:
    reader.linked["source"] = partial(_as_it_is, Raster.of(source, span))


def linked_raster(
    link: LayerLink, layer: QgsRasterLayer, values: Mapping[str, Any], span: QgsDateTimeRange | None
) -> Callable[[BuildContext], Any]:
    read = _as_surface if isinstance(link, HeightLink) else _as_it_is
    return partial(read, Raster.of(layer, span))


def _as_it_is(raster: Raster, context: BuildContext) -> Raster:
    return raster


def _as_surface(raster: Raster, context: BuildContext) -> RasterTerrain:
    surface = water_surface(raster, context.terrain)
    if surface.unit.warning:
        context.problems.note(surface.unit.warning)
    return surface
