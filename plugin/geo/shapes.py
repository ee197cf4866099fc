"""A list of geometries that caches their types and bounding boxes as arrays."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsLineString, QgsPoint

from ..arrays import Array

_LINE = Qgis.GeometryType.Line.value


class Shapes(list[QgsGeometry]):
    """A list of geometries. Do not change it after calling a method, as the results are cached."""

    def __init__(self, shapes: Iterable[QgsGeometry], table: Array | None = None) -> None:
        super().__init__(shapes)
        self._table = table

    def take(self, indices: Array) -> Shapes:
        """Returns the geometries at these indices."""
        table = None if self._table is None else self._table[indices]
        return Shapes(map(self.__getitem__, indices.tolist()), table)

    def has_type(self, kind: Qgis.GeometryType) -> Array:
        """Returns whether each geometry is of this type."""
        return np.asarray(self._rows()[:, 0] == kind.value)

    def boxes(self) -> Array:
        """Returns rows of west, south, east and north."""
        return self._rows()[:, 1:5].copy()

    def centres(self) -> Array:
        """Returns the x, y and z of each bounding box's centre. Only a point with a Z has a z."""
        rows = self._rows()
        return np.column_stack([(rows[:, 1:3] + rows[:, 3:5]) / 2, rows[:, 5]])

    def _rows(self) -> Array:
        """Returns each geometry's type, its bounding box and its z."""
        if self._table is None:
            numbers = itertools.chain.from_iterable(map(_row, self))
            self._table = np.fromiter(numbers, float, 6 * len(self)).reshape(-1, 6)
        return self._table


def _row(shape: QgsGeometry) -> tuple[float, ...]:
    inner, box = shape.constGet(), shape.boundingBox()
    kind = _LINE if isinstance(inner, QgsLineString) else shape.type().value  # Enums are slow.
    z = inner.z() if isinstance(inner, QgsPoint) else np.nan
    return kind, box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum(), z
