"""The features that an effect draws, as single geometries with columns of values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from qgis.core import (
    Qgis,
    QgsGeometry,
    QgsRectangle,
)

from ..arrays import Array
from ..geo.shapes import Shapes


@dataclass(frozen=True)
class Parts:
    """Single geometries in the scene's CRS, each with its feature's id and parameter values."""

    ids: Array
    geometries: Shapes
    values: Mapping[str, Array]
    # Each link that is set has its layer's Table, Raster or Parts here, or what its own reader
    # made. The Parts of a timed link have that layer's Table under "table".
    linked: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, parameter: str) -> Array:
        return self.values[parameter]

    def blanks(self, parameter: str) -> Array:
        """Returns a mask of the parts whose field or expression gave no usable value.

        The fixed value stands in for those.
        """
        return self.values.get(f"{parameter} is blank", np.zeros(len(self), bool))

    def where(self, keep: Array) -> Parts:
        """Returns the parts that a mask or an array of indices selects."""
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

    def joined(self, other: Parts) -> Parts:
        """Returns these parts followed by others that have the same columns."""
        return Parts(
            np.append(self.ids, other.ids),
            Shapes([*self.geometries, *other.geometries]),
            {name: np.concatenate([column, other[name]]) for name, column in self.values.items()},
            self.linked,
        )

    def has_type(self, kind: Qgis.GeometryType) -> Array:
        """Returns a mask of the parts of this geometry type."""
        return self.geometries.has_type(kind)

    def centres(self) -> Array:
        """Returns the x and y of each point, or of the middle of a part's bounding box."""
        return self.geometries.centres()[:, :2]

    def bounds(self) -> QgsRectangle:
        boxes = self.geometries.boxes()
        return QgsRectangle(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))

    def with_geometries(self, shapes: Iterable[QgsGeometry]) -> Parts:
        return replace(self, geometries=Shapes(shapes))

    def with_values(self, **columns: Array) -> Parts:
        """Returns a copy with these columns added or replaced."""
        return replace(self, values={**self.values, **columns})
