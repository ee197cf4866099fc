"""Finds a table's fields by their usual names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from qgis.core import QgsProperty


@dataclass(frozen=True)
class FoundValue:
    """A value for one parameter of an effect, found in a known kind of table."""

    parameter: str
    value: QgsProperty | float
    unit: str = ""  # of a QgsProperty that is not in the parameter's own
    conflicts: tuple[str, ...] = ()  # it is dropped if the user has set any of these parameters


def fields_named(fields: Iterable[str], *names: str) -> list[str]:
    """Returns the fields with these names, in the names' order, ignoring case and punctuation."""
    plain = [(_plain(field), field) for field in fields]
    return [field for name in names for key, field in plain if key == _plain(name)]


def field_named(fields: Iterable[str], *names: str) -> str:
    """Returns the first of fields_named(), or an empty text."""
    return next(iter(fields_named(fields, *names)), "")


def name_field(fields: Iterable[str]) -> str:
    """Returns the field that usually holds a feature's name, or an empty text."""
    return field_named(fields, "name", "site", "site_name", "station", "location", "label")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
