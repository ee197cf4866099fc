"""The link that gives positions to the rows of a source with no geometry."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from qgis.core import QgsMapLayer, QgsProperty, QgsVectorLayer

from ..sources.positions import has_positions, table_points
from .parameters import LayerLink, Parameter

if TYPE_CHECKING:
    from .context import BuildContext
    from .parts import Parts


class PlacesLink(LayerLink):
    """A layer of places that a table's rows name.

    An effect that has one, and Null among its geometries, takes such tables as its source. The
    effect layer then has the CRS and the extent of the places.
    """

    def suits(self, layer: Any) -> bool:
        return isinstance(layer, QgsVectorLayer) and (layer.isSpatial() or has_positions(layer))

    def spatial_layer(self, layer: QgsVectorLayer) -> QgsVectorLayer:
        """Returns the places as a layer with geometry. Raises ValueError if they have none."""
        return layer if layer.isSpatial() else table_points(layer)

    @abstractmethod
    def row_values(
        self, source: QgsVectorLayer, values: Mapping[str, Any]
    ) -> dict[Parameter, QgsProperty]:
        """Returns the further columns to read from the source, which name the places."""

    @abstractmethod
    def locate(self, rows: Parts, context: BuildContext) -> Parts:
        """Returns the rows with geometries in place of empty ones, and reports those left out."""


def placed_layer(
    source: QgsMapLayer | None, linked: Mapping[LayerLink, QgsMapLayer | None]
) -> QgsMapLayer | None:
    """Returns a linked layer that stands alone, the places of a table, or else the source."""
    for link, layer in linked.items():
        if layer is not None and layer.isValid() and link.stands_alone(layer):
            return layer
    if isinstance(source, QgsVectorLayer) and not source.isSpatial():
        for link, layer in linked.items():
            if isinstance(link, PlacesLink) and link.suits(layer):
                with suppress(ValueError):  # The build reports it.
                    return link.spatial_layer(layer)
    return source
