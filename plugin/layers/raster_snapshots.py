"""Takes snapshots of the rasters that an effect reads: its source, and those that it links to."""

from __future__ import annotations

from collections.abc import Iterator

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
from ..core.parameters import LinkReader
from ..geo.rasters import extent_in_scene
from ..geo.terrain import BandGrid
from ..messages import EffectError, tr
from ..sources.rasters import Raster
from .reader import FeatureReader


class RasterReader(FeatureReader):
    """Reads a raster as one feature, which is as much of it as the scene's CRS can show."""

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
    reader.linked["source"] = raster_snapshot(source, span)


def raster_snapshot(layer: QgsRasterLayer, span: QgsDateTimeRange | None) -> LinkReader:
    """Returns a reader that gives the raster as it is now."""
    raster = Raster.of(layer, span)
    return lambda context: raster
