"""The parameter that links a flood to a raster of water heights."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from qgis.core import QgsDateTimeRange

from ...core.context import BuildContext
from ...core.parameters import LayerLink, LinkReader
from ...geo.terrain import RasterTerrain, water_surface
from ...sources.rasters import Raster


class SurfaceLink(LayerLink):
    """A link to a raster of water heights, which the effect gets as a RasterTerrain."""

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        return partial(_read_surface, Raster.of(layer, span))


def _read_surface(raster: Raster, context: BuildContext) -> RasterTerrain:
    surface = water_surface(raster, context.terrain)
    if surface.unit.warning:
        context.problems.note(surface.unit.warning)
    return surface
