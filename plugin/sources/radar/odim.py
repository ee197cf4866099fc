"""Reads polar volumes and scans in OPERA's ODIM HDF5, versions 2.0 to 2.4."""

from __future__ import annotations

import re
from datetime import datetime, timezone
from typing import Any

import numpy as np

from ...arrays import Array
from ...messages import tr
from ...physics.sweeps import Sweep
from .groups import attributes, decoded, lacking, number_of, numbered, read_array, text_of
from .headers import Header, RadarSite, SweepHeader, Unreadable
from .moments import Quantity

_VERSION = re.compile(r"(?:/V|H5rad ?)(\d+)[._](\d+)", re.IGNORECASE)
_METRES_SINCE = (2, 4)  # Earlier versions give rstart in kilometres.
_SITE_NAMES = ("PLC", "NOD", "RAD", "WMO")


class OdimFile:
    """An open file. An attribute holds for all the groups below it, unless they have their own."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self._groups: dict[tuple[str, ...], Any] = {(): root}

    def is_polar(self) -> bool:
        return text_of(self._found("what"), "object") in ("PVOL", "SCAN", "ELEV")

    def header(self, path: str) -> Header:
        what, where = self._found("what"), self._found("where")
        if not self.is_polar():
            text = tr("It holds an ODIM product ({kind}), and not a radar's sweeps.")
            raise Unreadable(text.format(kind=text_of(what, "object") or "?"))
        numbers = numbered(self._root, "dataset")
        source = dict(re.findall(r"(\w+):([^,;]+)", text_of(what, "source")))
        how = self._found("how", *(f"dataset{number}" for number in numbers[:1]))
        widths = (number_of(how, name, 0) for name in ("beamwV", "beamwidth", "beamwH"))
        site = RadarSite(
            next((source[key] for key in _SITE_NAMES if key in source), ""),
            number_of(where, "lon"),
            number_of(where, "lat"),
            number_of(where, "height"),
            next((width for width in widths if width > 0), None),
        )
        sweeps = (self._sweep_header(path, number) for number in numbers)
        usable = tuple(sweep for sweep in sweeps if sweep is not None)
        if not usable and text_of(how, "malfunc").lower() == "true":
            raise Unreadable(tr("It says that the radar was out of order."))
        return Header(site, usable)

    def sweep(self, header: SweepHeader, quantity: str, antenna_m: float) -> Sweep:
        dataset = f"dataset{header.number}"
        data = self._quantities(dataset)[quantity]
        group, what = self._group(dataset, data), self._found("what", dataset, data)
        if "data" not in (group.GetMDArrayNames() or ()):
            raise lacking(f"{dataset}/{data}/data")
        stored = read_array(group.OpenMDArray("data"))
        if stored.ndim != 2 or min(stored.shape) < 2:
            raise lacking(f"{dataset}/{data}/data")
        marks = ([number_of(what, n, 0)] if n in what else [] for n in ("undetect", "nodata"))
        values = decoded(stored, number_of(what, "gain", 1), number_of(what, "offset", 0), *marks)
        first_m, gate_m = self._gates_m(self._found("where", dataset))
        return Sweep(
            header.tilt_deg,
            header.start_s,
            antenna_m,
            _azimuths_deg(self._found("how", dataset), len(stored)),
            first_m + (np.arange(stored.shape[1]) + 0.5) * gate_m,
            values,
        )

    def _sweep_header(self, path: str, number: int) -> SweepHeader | None:
        """Returns None for a dataset that is no sweep at one tilt, or is marked as faulty."""
        dataset = f"dataset{number}"
        what, where = self._found("what", dataset), self._found("where", dataset)
        if text_of(what, "product") == "RHI" or "elangle" not in where:
            return None
        if text_of(self._found("how", dataset), "malfunc").lower() == "true":
            return None
        first_m, gate_m = self._gates_m(where)
        start_s = _seconds(what, "start") or _seconds(what, "")
        if start_s is None:
            raise lacking("date")
        return SweepHeader(
            path,
            number,
            number_of(where, "elangle"),
            start_s,
            max(_seconds(what, "end") or start_s, start_s),
            first_m + number_of(where, "nbins") * gate_m,
            gate_m,
            tuple(map(Quantity, self._quantities(dataset))),
        )

    def _quantities(self, dataset: str) -> dict[str, str]:
        """Returns the group that holds each quantity."""
        names = (f"data{number}" for number in reversed(numbered(self._group(dataset), "data")))
        return {text_of(self._found("what", dataset, name), "quantity"): name for name in names}

    def _gates_m(self, where: dict[str, Any]) -> tuple[float, float]:
        """Returns the range at which the first gate begins, and a gate's length."""
        gate_m, start = number_of(where, "rscale"), number_of(where, "rstart", 0)
        if gate_m <= 0:
            raise lacking("rscale")
        if not start:
            return 0.0, gate_m
        stated = text_of(attributes(self._root), "Conventions")
        found = _VERSION.search(f"{stated} {text_of(self._found('what'), 'version')}")
        is_metres = found is not None and (int(found[1]), int(found[2])) >= _METRES_SINCE
        return start * (1 if is_metres else 1000), gate_m

    def _group(self, *names: str) -> Any:
        """Returns a group, or None if there is no such group."""
        if names not in self._groups:
            parent = self._group(*names[:-1])
            is_there = parent is not None and names[-1] in (parent.GetGroupNames() or ())
            self._groups[names] = parent.OpenGroup(names[-1]) if is_there else None
        return self._groups[names]

    def _found(self, kind: str, *names: str) -> dict[str, Any]:
        """Returns the attributes of a group's what, where or how, with those that it inherits."""
        key = (*names, kind, "attributes")
        if key not in self._groups:
            own = self._group(*names, kind)
            inherited = self._found(kind, *names[:-1]) if names else {}
            self._groups[key] = {**inherited, **({} if own is None else attributes(own))}
        return dict(self._groups[key])


def _seconds(what: dict[str, Any], prefix: str) -> float | None:
    text = text_of(what, f"{prefix}date") + text_of(what, f"{prefix}time")
    try:
        parts = [int(text[:4]), *(int(text[at : at + 2] or 0) for at in range(4, 14, 2))]
        return datetime(*parts, tzinfo=timezone.utc).timestamp()  # type: ignore[misc, arg-type]
    except ValueError:
        return None


def _azimuths_deg(how: dict[str, Any], count: int) -> Array:
    """Returns the middle of each ray. Rows run clockwise, whichever was measured first."""
    starts, stops = (
        np.array(how[name].ReadAsDoubleArray() if name in how else (), float)
        for name in ("startazA", "stopazA")
    )
    if len(starts) == count and np.isfinite(starts).all() and np.ptp(starts) > 0:
        stops = stops if len(stops) == count and np.isfinite(stops).all() else np.roll(starts, -1)
        return np.asarray((starts + ((stops - starts + 180) % 360 - 180) / 2) % 360)
    return (number_of(how, "astart", 0) + (np.arange(count) + 0.5) * 360 / count) % 360
