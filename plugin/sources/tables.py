"""Reads the attributes of a linked layer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

from qgis.core import QgsVectorLayer

from ..messages import EffectError, tr
from .columns import is_blank as is_blank
from .features import FeatureSource


@dataclass(frozen=True)
class Table:
    name: str
    fields: list[str]
    rows: dict[int, list[Any]]  # by feature id

    def suited(self, read: Callable[[Any], object]) -> list[int]:
        """The fields whose first value can be read."""
        found = []
        for index, name in enumerate(self.fields):
            values = (row[index] for row in self.rows.values() if not is_blank(row[index]))
            try:
                read(next(values, None))
            except ValueError:
                continue
            found += [index] * (name.lower() != "fid")
        return found

    def field(self, name: str, parameter: str, suited: list[int]) -> int:
        """The field with this name or, with none, the only one that suits."""
        names = [field.lower() for field in self.fields]
        if name and name.lower() not in names:
            raise EffectError(no_field(parameter, self.name, name))
        if name:
            return names.index(name.lower())
        if len(suited) != 1:
            raise EffectError(
                tr(
                    "{parameter}: name a field of “{layer}”. Times are written 2024-05-31 18:00."
                ).format(parameter=parameter, layer=self.name)
            )
        return suited[0]

    def column(self, index: int, read: Callable[[Any], float]) -> dict[int, float]:
        """By feature id, without the blanks."""
        values = {}
        for feature_id, row in self.rows.items():
            try:
                if not is_blank(row[index]):
                    values[feature_id] = read(row[index])
            except ValueError as error:
                raise EffectError(
                    tr("“{layer}”, feature {id}: {cause}.").format(
                        layer=self.name, id=feature_id, cause=error
                    )
                ) from None
        return values


def table_snapshot(layer: QgsVectorLayer) -> Callable[[], Table]:
    """Call it on the main thread. The function that it returns reads the rows on any."""
    name, fields, rows = layer.name(), layer.fields().names(), FeatureSource(layer)
    return lambda: Table(name, fields, {row.id(): row.attributes() for row in rows.getFeatures()})


def no_field(parameter: str, layer: str, field: str) -> str:
    return tr("{parameter}: “{layer}” has no field “{field}”.").format(
        parameter=parameter, layer=layer, field=field
    )
