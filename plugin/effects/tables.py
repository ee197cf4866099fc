"""The attributes of a linked layer, and how times are read from them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

from qgis.core import NULL
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ..messages import EffectError, tr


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


def no_field(parameter: str, layer: str, field: str) -> str:
    return tr("{parameter}: “{layer}” has no field “{field}”.").format(
        parameter=parameter, layer=layer, field=field
    )


def is_blank(value: Any) -> bool:
    return value is None or value == NULL or (isinstance(value, str) and not value.strip())


def read_seconds(given: Any) -> float:
    """Since 1970. A time without a zone is read as the temporal controller shows it: as UTC."""
    value = given
    if isinstance(value, str) and "-" in value.strip()[4:5]:
        value = QDateTime.fromString(
            value.strip().replace(" ", "T", 1), Qt.DateFormat.ISODateWithMs
        )
    if isinstance(value, QDate):
        value = QDateTime(value, QTime(0, 0))
    if not isinstance(value, QDateTime) or not value.isValid():
        raise ValueError(
            tr("{value} is not a time such as 2024-05-31 18:00").format(value=repr(given))
        )
    offset_s = value.offsetFromUtc() if value.timeSpec() == Qt.TimeSpec.LocalTime else 0
    return float(value.toMSecsSinceEpoch() / 1000 + offset_s)
