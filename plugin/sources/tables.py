"""Reads a vector layer's rows into a Table."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

from qgis.core import QgsVectorLayer

from ..cache import file_stamp
from ..lazy import regex
from ..messages import EffectError, tr
from .columns import Column, decimal_marks
from .columns import is_blank as is_blank
from .features import FeatureSource, without_geometry
from .layer_files import text_file

SAMPLE_ROWS = 1000  # the first rows, from which a table's fields are recognised
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_LONE_LINE_FEED = regex(rb"\n(?<!\r\n)")
_LONE_RETURN = regex(rb"\r[^\r\n]")
_QUOTED = regex(rb'"[^"]*"')


@dataclass(frozen=True, eq=False)
class Table:
    """The rows of a layer or of a text file. It never changes, so it can be a cache's key."""

    name: str
    fields: list[str]
    rows: dict[int, list[Any]]  # by a layer's feature id, or by a file's line number
    notes: Mapping[str, str] = field(default_factory=dict)  # what a file says about each field
    is_file: bool = False
    text_path: str = ""  # the text file of which the layer shows every row, if there is one
    lost_marks: set[str] = field(default_factory=set)  # see FeatureSource.lost_marks()
    lacks_rows: bool = False  # whether QGIS has joined or dropped rows at mixed line ends

    def index(self, name: str, label: str) -> int:
        """Returns the position of a field, ignoring case. An error names the parameter's label."""
        if name in self.fields:
            return self.fields.index(name)
        names = [each.strip().lower() for each in self.fields]
        if name.strip().lower() not in names:
            raise EffectError(missing_field_message(label, self.name, name))
        return names.index(name.strip().lower())

    def title(self, index: int) -> str:
        """Returns a field's name, with what the file says about it."""
        name = self.fields[index].strip()
        return f"{name} ({self.notes[name]})" if name in self.notes else name

    def values(self, index: int) -> Iterator[Any]:
        return (row[index] for row in self.rows.values())

    def sample(self, index: int) -> list[Any]:
        """Returns a field's values in the first rows, without the blanks."""
        values = itertools.islice(self.values(index), SAMPLE_ROWS)
        return [value for value in values if not is_blank(value)]

    def column(self, index: int) -> Column:
        return Column(
            lambda: self.values(index),
            lambda: self.lost_marks | decimal_marks(itertools.chain(*self.rows.values())),
        )

    def bad_row(self, row_id: int, index: int, cause: ValueError) -> EffectError:
        """Returns the error for a value that cannot be read, which names its field and row."""
        text = (
            tr("“{layer}”, field “{field}”, line {id}: {cause}.")
            if self.is_file
            else tr("“{layer}”, field “{field}”, feature {id}: {cause}.")
        )
        return EffectError(
            text.format(layer=self.name, field=self.fields[index], id=row_id, cause=cause)
        )

    def unclear(self, label: str, candidates: list[int]) -> EffectError:
        """Returns the error for a parameter that several fields would suit."""
        return EffectError(
            tr("{parameter}: choose a field of “{layer}”. It may be {fields}.").format(
                parameter=label,
                layer=self.name,
                fields=tr(" or ").join(f"“{self.title(index)}”" for index in candidates),
            )
        )


def table_snapshot(layer: QgsVectorLayer, limit: int | None = None) -> Callable[[], Table]:
    """Takes a snapshot on the main thread, and returns a function that reads it on any."""
    name, fields, features = layer.name(), layer.fields().names(), FeatureSource(layer)
    request, path = without_geometry().setLimit(limit or -1), text_file(layer)
    is_split_by_qgis = layer.providerType() == "delimitedtext"
    whole_file = path if _shows_whole_file(layer, Path(path)) else ""

    def read() -> Table:
        return Table(
            name,
            fields,
            {row.id(): row.attributes() for row in features.getFeatures(request)},
            text_path=whole_file,
            lost_marks=features.lost_marks(),
            lacks_rows=is_split_by_qgis and _has_missed_line_ends(path, file_stamp(path)),
        )

    return read


def missing_field_message(parameter: str, layer: str, field: str) -> str:
    """Returns the message for a parameter that names a field that the layer lacks."""
    return tr("{parameter}: “{layer}” has no field “{field}”.").format(
        parameter=parameter, layer=layer, field=field
    )


def _shows_whole_file(layer: QgsVectorLayer, path: Path) -> bool:
    """Returns whether the layer has just the rows and fields of this plain text file."""
    if not path.is_file() or layer.subsetString() or layer.isModified():
        return False
    if len(layer.fields()) > len(layer.dataProvider().fields()):  # Some are joined or virtual.
        return False
    return layer.providerType() == "delimitedtext" or path.suffix.lower() in _TEXT_SUFFIXES


@functools.lru_cache(maxsize=8)
def _has_missed_line_ends(path: str, version: Hashable) -> bool:
    """Returns whether the file has line ends that the delimited text provider misses.

    The provider ends lines only at the character that ends the first one.
    """
    if version is None:
        return False
    text = Path(path).read_bytes().replace(b"\0", b"")  # UTF-16 pads each line end with a zero.
    if b"\r" not in text or b"\n" not in text:
        return False
    missed = _LONE_LINE_FEED if text.index(b"\r") < text.index(b"\n") else _LONE_RETURN
    return bool(missed.search(text) and missed.search(_QUOTED.sub(b"", text)))
