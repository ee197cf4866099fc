"""The parameters that name what a flood or a fire may reach."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import Qgis, QgsDateTimeRange

from ...core.parameters import Color, Field, LayerLink, LinkReader
from ...messages import tr


class AssetLink(LayerLink):
    """A link to features that may be reached, which the effect gets as Assets."""

    def suits(self, layer: Any) -> bool:
        return super().suits(layer) and bool(layer.isSpatial())

    def layer_filter(self) -> Qgis.LayerFilter:
        takes_any = self.geometry == Qgis.GeometryType.Null
        return Qgis.LayerFilter.HasGeometry if takes_any else super().layer_filter()

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader:
        from .assets import assets_reader

        return assets_reader(layer, values["asset_name"] if self.name == "assets" else None)


# fmt: off
ASSET_PARAMETERS = (
    AssetLink("buildings", tr("Buildings"),
              tr("Those that are reached change colour, and are counted."),
              None, Qgis.GeometryType.Polygon),
    AssetLink("roads", tr("Roads"),
              tr("The stretches that are reached change colour, and are measured."),
              None, Qgis.GeometryType.Line),
    AssetLink("assets", tr("Named assets"),
              tr("Such as schools and pumps. The table and the report say when each is reached."),
              None, Qgis.GeometryType.Null),
    Field("asset_name", tr("Name field"), tr("Without one, a field such as “name” is taken."), "",
          "assets"),
    Color("reached_color", tr("Reached colour"), tr("Of the buildings and roads that are reached."),
          "#e8282b"),
)
# fmt: on
ASSET_SECTION = {tr("What it reaches"): ASSET_PARAMETERS}
ASSET_NAMES = tuple(each.name for each in ASSET_PARAMETERS)


def asset_legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    has_any = values["buildings"] or values["roads"] or values["assets"]
    return [("reached_color", tr("Reached"))] if has_any else []
