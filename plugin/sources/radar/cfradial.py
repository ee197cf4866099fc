"""Reads sweeps in CfRadial 1, where they share one list of rays, and 2, where each is a group."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal

from ...arrays import Array, expand_counts
from ...messages import tr
from ...physics.sweeps import NOT_MEASURED, Sweep
from ..times import read_seconds
from .groups import attributes, decoded, lacking, number_of, read_array, shape_of, text_of
from .headers import Header, RadarSite, SweepHeader, Unreadable
from .moments import Quantity

_NO_FIXED_TILT = ("rhi", "elevation_surveillance", "pointing", "sunscan", "idle")
_FURTHEST_MOVE_DEG = 0.005  # A fixed radar's own position may wander by this much.
_LEAST_FILL = 9000  # No angle, position or height has a number this large.
_SECONDS = {"seconds": 1, "milliseconds": 1e-3, "microseconds": 1e-6, "nanoseconds": 1e-9}


class _Cut(NamedTuple):
    """Says where a sweep is stored."""

    group: Any
    rays: range
    tilt_deg: float
    mode: str


def is_cfradial(root: Any) -> bool:
    return not {"sweep_start_ray_index", "sweep_group_name"}.isdisjoint(_names(root))


class CfRadialFile:
    """An open file. Its fill value marks gates with no echo, unless it has `_Undetect` too."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self._cuts = _cuts(root) if "sweep_start_ray_index" in _names(root) else _groups(root)

    def header(self, path: str) -> Header:
        sweeps = []
        for number, cut in enumerate(self._cuts):
            is_level = not any(word in cut.mode for word in _NO_FIXED_TILT)
            if is_level and len(cut.rays) > 1:
                seconds, ranges_m = _seconds(cut), _ranges_m(cut.group)
                range_m = float(1.5 * ranges_m[-1] - 0.5 * ranges_m[-2])
                start_s, end_s = float(np.nanmin(seconds)), float(np.nanmax(seconds))
                gates = (range_m, float(ranges_m[1] - ranges_m[0]), _quantities(cut.group))
                sweeps.append(SweepHeader(path, number, cut.tilt_deg, start_s, end_s, *gates))
        return Header(self._site(), tuple(sweeps))

    def sweep(self, header: SweepHeader, quantity: str, antenna_m: float) -> Sweep:
        cut = self._cuts[header.number]
        ranges_m, field = _ranges_m(cut.group), _array(cut.group, quantity)
        if field.GetDimensionCount() == 1:
            values = _ragged_values(cut, field, len(ranges_m))
        else:
            values = _values(field, cut.rays)
        azimuths_deg = _numbers(cut.group, "azimuth", cut.rays)
        kept = np.abs(azimuths_deg) < _LEAST_FILL
        if "antenna_transition" in _names(cut.group):  # The antenna is on its way to the tilt.
            settled = kept & (_numbers(cut.group, "antenna_transition", cut.rays) != 1)
            kept = settled if settled.sum() > 1 else kept
        if kept.sum() < 2 or np.ptp(azimuths_deg[kept]) == 0:
            raise lacking("azimuth")
        rays = azimuths_deg[kept] % 360
        return Sweep(header.tilt_deg, header.start_s, antenna_m, rays, ranges_m, values[kept])

    def _site(self) -> RadarSite:
        root, position = self._root, []
        for name in ("longitude", "latitude", "altitude"):
            numbers = _numbers(root, name)
            numbers = numbers[np.abs(numbers) < _LEAST_FILL]
            if not len(numbers):
                raise lacking(name)
            if name != "altitude" and np.ptp(numbers) > _FURTHEST_MOVE_DEG:
                raise Unreadable(tr("Its radar moves, as on a ship or an aircraft."))
            position.append(float(np.median(numbers)))
        found = attributes(root)
        groups = root.GetGroupNames() or ()
        holder = root.OpenGroup("radar_parameters") if "radar_parameters" in groups else root
        names = [n for n in ("radar_beam_width_v", "radar_beam_width_h") if n in _names(holder)]
        widths = (float(_numbers(holder, name)[0]) for name in names)
        return RadarSite(
            text_of(found, "instrument_name") or text_of(found, "site_name"),
            position[0],
            position[1],
            position[2],
            next((width for width in widths if 0 < width < _LEAST_FILL), None),
        )


def _names(group: Any) -> list[str]:
    return list(group.GetMDArrayNames(["SHOW_ALL=YES"]) or ())  # Else it hides the scalars.


def _array(group: Any, name: str) -> Any:
    if name not in _names(group):
        raise lacking(name)
    return group.OpenMDArray(name)


def _numbers(group: Any, name: str, rows: range | None = None) -> Array:
    array = _array(group, name)
    numbers = read_array(array, rows).astype(float).ravel()
    return numbers * (array.GetScale() or 1) + (array.GetOffset() or 0)


def _texts(group: Any, name: str) -> list[str]:
    """Returns a variable of strings, which GDAL may give as characters."""
    array = _array(group, name)
    if array.GetDataType().GetClass() == gdal.GEDTC_STRING:
        return [str(each or "").strip() for each in array.Read()]
    rows = np.atleast_2d(read_array(array))
    return [row.tobytes().decode("latin-1").strip("\0 ") for row in rows]


def _cuts(root: Any) -> list[_Cut]:
    firsts, lasts = (_numbers(root, f"sweep_{end}_ray_index") for end in ("start", "end"))
    count = shape_of(_array(root, "azimuth"))[0]
    modes = _texts(root, "sweep_mode") if "sweep_mode" in _names(root) else [""] * len(firsts)
    return [
        _Cut(root, range(count)[max(int(first), 0) : max(int(last) + 1, 0)], tilt, mode.lower())
        for first, last, tilt, mode in zip(
            firsts, lasts, _numbers(root, "fixed_angle").tolist(), modes
        )
    ]


def _groups(root: Any) -> list[_Cut]:
    cuts = []
    for group in (root.OpenGroup(name) for name in root.GetGroupNames() or ()):
        names = _names(group)
        if "azimuth" in names:
            angle = next(
                (n for n in ("sweep_fixed_angle", "fixed_angle") if n in names), "elevation"
            )
            mode = _texts(group, "sweep_mode")[0].lower() if "sweep_mode" in names else ""
            rays = range(shape_of(_array(group, "azimuth"))[0])
            cuts.append(_Cut(group, rays, float(np.median(_numbers(group, angle))), mode))
    return cuts


def _quantities(group: Any) -> tuple[Quantity, ...]:
    found = []
    for name in _names(group):
        array = group.OpenMDArray(name)
        axes = [] if array is None else [each.GetName() for each in array.GetDimensions()]
        if axes == ["n_points"] or axes[1:] == ["range"]:
            found.append(Quantity(name, text_of(attributes(array), "standard_name")))
    return tuple(found)


def _ranges_m(group: Any) -> Array:
    is_km = _array(group, "range").GetUnit().lower().startswith("k")
    ranges_m = _numbers(group, "range") * (1000 if is_km else 1)
    if len(ranges_m) < 2 or not (np.diff(ranges_m) > 0).all():
        raise lacking("range")
    return ranges_m


def _seconds(cut: _Cut) -> Array:
    unit, _, origin = _array(cut.group, "time").GetUnit().partition(" since ")
    try:  # ARM writes UTC as a second clock, 0:00.
        origin_s = read_seconds(re.sub(r"(:\d\d) 0?0:00$", r"\1", origin.strip()))
        return origin_s + _numbers(cut.group, "time", cut.rays) * _SECONDS[unit.strip().lower()]
    except (KeyError, ValueError):
        raise lacking("time") from None


def _values(field: Any, rows: range) -> Array:
    found, fill = attributes(field), field.GetNoDataValueAsDouble()
    empty = [np.nan, *([] if fill is None else [fill])]
    empty += [number_of(found, "missing_value", np.nan)] if "missing_value" in found else []
    marks = (
        ([number_of(found, "_Undetect", np.nan)], empty) if "_Undetect" in found else (empty, [])
    )
    return decoded(read_array(field, rows), field.GetScale() or 1, field.GetOffset() or 0, *marks)


def _ragged_values(cut: _Cut, field: Any, gates: int) -> Array:
    """Returns the values of rays that differ in length, and are stored end to end."""
    starts = _numbers(cut.group, "ray_start_index", cut.rays).astype(np.intp)
    counts = np.clip(_numbers(cut.group, "ray_n_gates", cut.rays), 0, gates).astype(np.intp)
    stored = range(int(starts.min()), int((starts + counts).max()))
    rays, columns = expand_counts(counts)
    values = np.full((len(starts), gates), NOT_MEASURED, np.float32)
    values[rays, columns] = _values(field, stored)[starts[rays] - stored.start + columns]
    return values
