"""Reads attributes and arrays through GDAL's multidimensional API.

The classic API gives the rays of a netCDF file in reverse order, and no scalar variables.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array

from ...arrays import Array
from ...messages import tr
from ...physics.sweeps import NOT_MEASURED, NOTHING_FOUND
from .headers import Unreadable

MOST_GATES = 50_000_000  # in one sweep


def damaged() -> Unreadable:
    return Unreadable(tr("It is cut off or damaged."))


def lacking(name: str) -> Unreadable:
    return Unreadable(tr("It has no usable “{name}”.").format(name=name))


def attributes(holder: Any) -> dict[str, Any]:
    """Returns the attributes of a group or an array by name, unread."""
    return {each.GetName(): each for each in holder.GetAttributes()}


def text_of(found: dict[str, Any], name: str) -> str:
    """Returns an attribute as text, which is empty if the attribute is missing."""
    value = (found[name].ReadAsString() if name in found else "") or ""
    stored = value if isinstance(value, bytes) else value.encode(errors="surrogateescape")
    try:
        return str(stored.decode().strip())
    except UnicodeDecodeError:  # Older files name their sites in Latin-1.
        return str(stored.decode("latin-1").strip())


def number_of(found: dict[str, Any], name: str, default: float | None = None) -> float:
    """Returns an attribute as a number. Without a default, it must be there and be finite."""
    value = found[name].ReadAsDouble() if name in found else default
    if value is None or (default is None and not np.isfinite(value)):
        raise lacking(name)
    return float(value)


def numbered(group: Any, prefix: str) -> list[int]:
    """Returns the numbers of the groups that are named by a prefix and a number, in order."""
    ends = (name[len(prefix) :] for name in group.GetGroupNames() or () if name.startswith(prefix))
    return sorted(int(end) for end in ends if end.isdecimal())


def shape_of(array: Any) -> list[int]:
    return [dimension.GetSize() for dimension in array.GetDimensions()]


def read_array(array: Any, rows: range | None = None) -> Array:
    """Returns an array's stored numbers, or those of some rows."""
    shape = shape_of(array)
    start = [0] * len(shape)
    if rows is not None:
        start[0], shape[0] = rows.start, len(rows)
    if np.prod(shape, dtype=float) > MOST_GATES:
        text = tr("A sweep has more than {limit} gates.")
        raise Unreadable(text.format(limit=f"{MOST_GATES:,}"))
    kind = array.GetDataType().GetNumericDataType()
    if kind == gdal.GDT_Unknown:
        raise lacking(array.GetName())
    stored = array.Read(array_start_idx=start, count=shape) if shape else array.Read()
    if stored is None:
        raise damaged()
    return np.frombuffer(stored, gdal_array.GDALTypeCodeToNumericTypeCode(kind)).reshape(shape)


def decoded(
    stored: Array, gain: float, offset: float, nothing: Iterable[float], missing: Iterable[float]
) -> Array:
    """Returns float32 values, in which some stored numbers mean nothing found or not measured.

    A number that means both counts as nothing found.
    """
    is_byte = stored.dtype == np.uint8
    numbers = np.arange(256, dtype=np.uint8) if is_byte else stored
    with np.errstate(over="ignore", invalid="ignore"):
        values = (numbers * float(gain) + offset).astype(np.float32)
        values[np.isinf(values)] = NOT_MEASURED
        for marks, meaning in ((missing, NOT_MEASURED), (nothing, NOTHING_FOUND)):
            for mark in marks:
                rounded = numbers.dtype.type(mark) if numbers.dtype.kind == "f" else mark
                values[np.isnan(numbers) if np.isnan(mark) else numbers == rounded] = meaning
    return values.take(stored) if is_byte else values
