"""The parameters that link a flood to rasters of heights, and to its gauges."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from qgis.core import QgsDateTimeRange

from ...core.context import BuildContext
from ...core.parameters import LayerLink, LinkReader
from ...geo.height_units import HeightSettings
from ...geo.terrain import RasterTerrain, water_surface
from ...sources.rasters import Raster


class SurfaceLink(LayerLink):
    """A link to a raster of water heights, which the effect gets as a RasterTerrain."""

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        return partial(_read_surface, Raster.of(layer, span))


class DrainageLink(LayerLink):
    """A link to a raster of heights above drainage, which the effect gets as a RasterTerrain."""

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        heights = RasterTerrain(Raster.of(layer), HeightSettings())
        return lambda _: heights


class GaugeLink(LayerLink):
    """A link to gauges, which the effect gets as GaugeSites."""

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        from .gauges import sites_reader

        return sites_reader(layer)


def _read_surface(raster: Raster, context: BuildContext) -> RasterTerrain:
    surface = water_surface(raster, context.terrain)
    if surface.unit.warning:
        context.problems.note(surface.unit.warning)
    return surface
