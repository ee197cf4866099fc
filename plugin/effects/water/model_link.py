"""The parameters that link a flood to the results of a hydraulic model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import Qgis, QgsDateTimeRange, QgsMeshLayer, QgsRasterLayer

from ...core.parameters import Choice, LayerLink, LinkReader
from ...messages import tr


class ModelLink(LayerLink):
    """A link to a mesh or to a raster of depths, which the effect gets as a ModelRun."""

    def kind(self) -> str:
        return tr("mesh or raster")

    def suits(self, layer: Any) -> bool:
        return isinstance(layer, (QgsMeshLayer, QgsRasterLayer))

    def stands_alone(self, layer: Any) -> bool:
        from .model_runs import holds_flood

        return self.suits(layer) and holds_flood(layer)

    def layer_filter(self) -> Qgis.LayerFilter:
        return Qgis.LayerFilter.MeshLayer | Qgis.LayerFilter.RasterLayer

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        from .model_runs import model_run

        run = model_run(layer, values, span)
        return lambda _: run


# fmt: off
MODEL_PARAMETERS = (
    ModelLink("results", tr("Model results"),
              tr("A mesh from a hydraulic model, or a raster of depths with a band for each time. "
                 "It replaces every level."), None, None),
    Choice("results_unit", tr("Model's unit"),
           tr("Automatic takes the unit that the file states, or else that of its CRS."), "auto",
           (("auto", tr("Automatic")), ("m", "m"), ("ft", "ft"))),
)
# fmt: on
