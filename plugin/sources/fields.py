"""Finds a table's fields by their usual names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from qgis.core import QgsProperty


@dataclass(frozen=True)
class FoundValue:
    """What a known kind of table gives one parameter of an effect."""

    parameter: str
    value: QgsProperty | float
    unit: str = ""  # of a QgsProperty that is not in the parameter's own
    conflicts: tuple[str, ...] = ()  # it is dropped if the user has set any of these parameters


def fields_named(fields: Iterable[str], *names: str) -> list[str]:
    """The fields with any of these names, in the names' order. Case and punctuation are ignored."""
    plain = [(_plain(field), field) for field in fields]
    return [field for name in names for key, field in plain if key == _plain(name)]


def field_named(fields: Iterable[str], *names: str) -> str:
    """The first of fields_named(), or an empty text."""
    return next(iter(fields_named(fields, *names)), "")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
