"""Many geometries, with what is asked of all of them kept as arrays."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ..arrays import Array


class Shapes(list[QgsGeometry]):
    """It must not change once it has been asked."""

    def __init__(self, shapes: Iterable[QgsGeometry], table: Array | None = None) -> None:
        super().__init__(shapes)
        self._table = table

    def take(self, indices: Array) -> Shapes:
        table = None if self._table is None else self._table[indices]
        return Shapes(map(self.__getitem__, indices.tolist()), table)

    def are(self, kind: Qgis.GeometryType) -> Array:
        return np.asarray(self._rows()[:, 0] == kind.value)

    def boxes(self) -> Array:
        """Rows of west, south, east and north."""
        return self._rows()[:, 1:5].copy()

    def centres(self) -> Array:
        """Of the boxes, as x, y and a z that is NaN for all but points that have one."""
        rows = self._rows()
        return np.column_stack([(rows[:, 1:3] + rows[:, 3:5]) / 2, rows[:, 5]])

    def _rows(self) -> Array:
        if self._table is None:
            table = np.empty((len(self), 6))
            for index, shape in enumerate(self):
                table[index] = _row(shape)
            self._table = table
        return self._table


def _row(shape: QgsGeometry) -> tuple[float, ...]:
    kind, box = shape.type(), shape.boundingBox()
    z = shape.constGet().z() if kind == Qgis.GeometryType.Point else np.nan
    return kind.value, box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum(), z
