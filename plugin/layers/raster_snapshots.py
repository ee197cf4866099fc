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

from ..effects.effect import Surroundings
from ..effects.parameters import HeightLink, LayerLink
from ..geo.rasters import extent_in_scene
from ..geo.terrain import BandGrid, RasterTerrain, water_surface
from ..messages import EffectError, tr
from ..sources.rasters import Raster
from .reader import Reader


class RasterReader(Reader):
    """A raster is one feature: as much of its extent as the scene's CRS can show."""

    def _shapes(
        self, around: Surroundings, request: QgsFeatureRequest
    ) -> Iterator[tuple[QgsFeature, list[QgsGeometry]]]:
        raster = self.linked["source"](around)
        if raster.hidden:
            return
        raster.check_placed()
        extent = extent_in_scene(BandGrid(raster, raster.band(1)), around.crs, around.context)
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
) -> Callable[[Surroundings], Any]:
    read = _as_surface if isinstance(link, HeightLink) else _as_it_is
    return partial(read, Raster.of(layer, span))


def _as_it_is(raster: Raster, around: Surroundings) -> Raster:
    return raster


def _as_surface(raster: Raster, around: Surroundings) -> RasterTerrain:
    surface = water_surface(raster, around.terrain)
    if surface.unit.warning:
        around.problems.note(surface.unit.warning)
    return surface
