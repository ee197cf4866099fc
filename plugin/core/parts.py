"""The features that an effect draws, as single geometries with columns of values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsGeometry,
    QgsRectangle,
)

from ..arrays import Array
from ..geo.shapes import Shapes

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class Parts:
    """Single geometries in the scene's CRS, each with its feature's id and parameter values."""

    ids: Array
    geometries: Shapes
    values: Mapping[str, Array]
    # By parameter: a linked layer's Table, Raster, RasterTerrain or Parts. A timed layer's
    # Parts have its Table under "table".
    linked: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, parameter: str) -> Array:
        return self.values[parameter]

    def blanks(self, parameter: str) -> Array:
        """Where its field or expression gave no usable value, so that the fixed one stands in."""
        return self.values.get(f"{parameter} is blank", np.zeros(len(self), bool))

    def where(self, keep: Array) -> Parts:
        """By a mask, or by indices."""
        is_mask = keep.dtype == bool
        if is_mask and keep.all():
            return self
        indices = np.flatnonzero(keep) if is_mask else keep
        return Parts(
            self.ids[keep],
            self.geometries.take(indices),
            {name: column[keep] for name, column in self.values.items()},
            self.linked,
        )

    def are(self, kind: Qgis.GeometryType) -> Array:
        return self.geometries.are(kind)

    def centres(self) -> Array:
        """The x and y of points, and of the middles of other parts' bounding boxes."""
        return self.geometries.centres()[:, :2]

    def bounds(self) -> QgsRectangle:
        boxes = self.geometries.boxes()
        return QgsRectangle(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    def with_geometries(self, shapes: Iterable[QgsGeometry]) -> Parts:
        return replace(self, geometries=Shapes(shapes))

    def with_values(self, **columns: Array) -> Parts:
        return replace(self, values={**self.values, **columns})
