"""Sorts radar files into radars, each radar's sweeps into cycles, and cycles into steps in time."""

from __future__ import annotations

import bisect
import fnmatch
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Callable, NamedTuple

from ...messages import EffectError, tr
from ...physics.sweeps import Volume
from .files import MOST_FILES, read_header, read_sweeps
from .headers import USUAL_BEAM_WIDTH_DEG, Header, RadarSite, SweepHeader, Unreadable
from .moments import MOMENTS, best_quantity

LONGEST_CYCLE_S = 900.0
_SAME_SITE_DEG = 0.002
_SAME_TILT_DEG = 0.05
_SAME_STEP_S = 150.0  # Cycles of several radars that start within this time make one step.
_CYCLE_SHARE = 0.95  # A cycle may start this early.
_NAMED = 3  # A message names this many files.
_SIDE_FILES = (".aux.xml", ".qml", ".qmd")  # QGIS and GDAL leave these beside data.


class Cycle(NamedTuple):
    """The sweeps that make one volume of one radar, from the lowest up."""

    radar: int  # It is an index into Series.sites.
    site: RadarSite
    quantity: str
    sweeps: tuple[SweepHeader, ...]

    @property
    def start_s(self) -> float:
        return min(sweep.start_s for sweep in self.sweeps)

    @property
    def end_s(self) -> float:
        return max(sweep.end_s for sweep in self.sweeps)

    def read(self, problems: FileProblems) -> Volume | None:
        """Returns the sweeps that can be read, or None if there are none."""
        sweeps = []
        for path, own in groupby(sorted(self.sweeps), lambda sweep: sweep.path):
            try:
                sweeps += read_sweeps(list(own), self.quantity, self.site.antenna_m)
            except Unreadable as error:
                problems.add(path, error)
        sweeps.sort(key=lambda sweep: sweep.tilt_deg)
        width_deg = self.site.beam_width_deg or USUAL_BEAM_WIDTH_DEG
        return Volume(tuple(sweeps), width_deg) if sweeps else None


class Step(NamedTuple):
    """What all the radars show from one time to another."""

    start_s: float
    end_s: float
    cycles: tuple[Cycle, ...]


class FileProblems:
    """Gathers the files that share a problem, so that each problem makes one message."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, path: str, cause: Exception) -> None:
        self._names.setdefault(str(cause), {})[Path(path).name] = None

    def messages(self) -> list[str]:
        lines = []
        for cause, names in self._names.items():
            listed = ", ".join(f"“{name}”" for name in list(names)[:_NAMED])
            if len(names) > _NAMED:
                text = tr("{names} and {count} more")
                listed = text.format(names=listed, count=len(names) - _NAMED)
            lines.append(tr("{files} cannot be read. {cause}").format(files=listed, cause=cause))
        return lines


@dataclass(frozen=True)
class Series:
    """One moment of one or more radars through time."""

    cycles: tuple[tuple[Cycle, ...], ...]  # Each radar has its own, in order.
    steps: tuple[Step, ...]
    problems: tuple[str, ...]  # They name the files that were left out.

    @property
    def sites(self) -> list[RadarSite]:
        return [own[0].site for own in self.cycles]

    @property
    def ranges_m(self) -> list[float]:
        """Each radar's longest range."""
        return [max(s.range_m for cycle in own for s in cycle.sweeps) for own in self.cycles]

    def step_at(self, start_s: float, end_s: float) -> int | None:
        """Returns the step that holds at a frame's start, or else the first within the frame."""
        index = bisect.bisect_right([step.start_s for step in self.steps], start_s + 1) - 1
        if index >= 0 and start_s <= self.steps[index].end_s:
            return index
        is_within = index + 1 < len(self.steps) and self.steps[index + 1].start_s < end_s
        return index + 1 if is_within else None


def list_files(path: str, names: str = "") -> list[str]:
    """Returns a file, or the files in a folder and below it. Raises EffectError if there are none.

    `names` may list the files to take, with semicolons between them, and wildcards.
    """
    if not Path(path).exists():
        raise EffectError(tr("There is no file or folder “{path}”.").format(path=path))
    if not Path(path).is_dir():
        return [path]
    wanted = {name.strip() for name in names.split(";")} - {""}
    patterns = [name for name in wanted if "*" in name or "?" in name]
    if wanted and not patterns:
        return sorted(str(Path(path, name)) for name in wanted)
    found, seen = [], 0
    for folder, folders, files in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        seen += len(files) + 1
        if seen > MOST_FILES:
            text = tr("“{path}” holds more than {limit} files. Choose a folder with fewer.")
            raise EffectError(text.format(path=path, limit=f"{MOST_FILES:,}"))
        for name in files:
            is_wanted = (
                not wanted or name in wanted or any(fnmatch.fnmatch(name, p) for p in patterns)
            )
            if is_wanted and not name.startswith(".") and not name.endswith(_SIDE_FILES):
                found.append(os.path.join(folder, name))  # noqa: PTH118  # It is ten times as fast.
    if not found:
        raise EffectError(tr("“{path}” holds no radar files.").format(path=path))
    return sorted(found)


def read_headers(
    paths: Sequence[str], problems: FileProblems, progress: Callable[[float], None]
) -> list[Header]:
    """Returns the headers that can be read. Raises EffectError if there are none."""
    headers = []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        try:
            headers.append(read_header(path))
        except Unreadable as error:
            problems.add(path, error)
    if not headers:
        raise EffectError(" ".join(problems.messages()))
    return headers


def read_series(
    paths: Sequence[str],
    moment: str,
    quantity: str = "",
    progress: Callable[[float], None] = lambda share: None,
) -> Series:
    """Returns the series of a moment, or of the field that `quantity` names. It reads no gates."""
    problems = FileProblems()
    headers = read_headers(paths, problems, progress)
    cycles: list[tuple[Cycle, ...]] = []
    for own in _by_radar(headers):
        fields = {each for header in own for sweep in header.sweeps for each in sweep.quantities}
        name = best_quantity(fields, moment, quantity)
        if name is not None:
            cycles.append(_cycles(len(cycles), own, name))
    if not cycles:
        names = {q.name for header in headers for sweep in header.sweeps for q in sweep.quantities}
        text = tr("“{wanted}” is not among the radar's fields, which are {fields}.")
        wanted = quantity or MOMENTS[moment].label
        raise EffectError(text.format(wanted=wanted, fields=", ".join(sorted(names))))
    return Series(tuple(cycles), _steps(cycles), tuple(problems.messages()))


def usual_interval_s(times: Iterable[float]) -> float:
    """Returns the median time from one moment to the next."""
    ordered = sorted(set(times))
    return median([b - a for a, b in zip(ordered, ordered[1:])] or [LONGEST_CYCLE_S])


def _by_radar(headers: Iterable[Header]) -> list[list[Header]]:
    radars: list[list[Header]] = []
    for header in headers:
        for own in radars:
            site, other = header.site, own[0].site
            apart_deg = abs(site.latitude - other.latitude) + abs(site.longitude - other.longitude)
            if apart_deg < _SAME_SITE_DEG:
                own.append(header)
                break
        else:
            radars.append([header])
    return radars


def _tilt_key(sweep: SweepHeader) -> int:
    return round(sweep.tilt_deg / _SAME_TILT_DEG)


def _cycles(radar: int, headers: Iterable[Header], quantity: str) -> tuple[Cycle, ...]:
    """Joins files into cycles. One ends when a tilt comes again, or the usual time is over."""
    files: dict[tuple[float, tuple[int, ...]], tuple[RadarSite, dict[int, SweepHeader]]] = {}
    for header in headers:
        having = [s for s in header.sweeps if any(q.name == quantity for q in s.quantities)]
        # Of several sweeps at one tilt, the one that reaches furthest is taken, or else the first.
        having.sort(key=lambda sweep: (sweep.range_m, -sweep.start_s))
        by_tilt = {_tilt_key(sweep): sweep for sweep in having}
        if by_tilt:  # A second copy of a file has the same key.
            start_s = min(sweep.start_s for sweep in having)
            files[start_s, tuple(sorted(by_tilt))] = (header.site, by_tilt)
    last_s: dict[int, float] = {}
    repeats_s = []
    for start_s, tilts in sorted(files):
        repeats_s += [start_s - last_s[tilt] for tilt in tilts if tilt in last_s]
        last_s.update(dict.fromkeys(tilts, start_s))
    cycle_s = _CYCLE_SHARE * min(median(repeats_s or [LONGEST_CYCLE_S]), LONGEST_CYCLE_S)
    joined: list[tuple[float, RadarSite, dict[int, SweepHeader]]] = []
    for start_s, tilts in sorted(files):
        site, by_tilt = files[start_s, tilts]
        if (
            not joined
            or start_s - joined[-1][0] >= cycle_s
            or joined[-1][2].keys() & by_tilt.keys()
        ):
            joined.append((start_s, site, {}))
        joined[-1][2].update(by_tilt)
    return tuple(
        Cycle(radar, site, quantity, tuple(by_tilt[key] for key in sorted(by_tilt)))
        for _, site, by_tilt in joined
    )


def _steps(cycles: Sequence[Sequence[Cycle]]) -> tuple[Step, ...]:
    """A cycle holds until its radar's next, but not across a gap in the series."""
    holds_s = [
        1.5 * max(usual_interval_s(cycle.start_s for cycle in own), _SAME_STEP_S) for own in cycles
    ]
    starts: list[float] = []
    fresh: list[dict[int, Cycle]] = []
    for cycle in sorted((each for own in cycles for each in own), key=lambda each: each.start_s):
        if not fresh or cycle.radar in fresh[-1] or cycle.start_s - starts[-1] > _SAME_STEP_S:
            starts.append(cycle.start_s)
            fresh.append({})
        fresh[-1][cycle.radar] = cycle
    steps: list[Step] = []
    for start_s, next_s, new in zip(starts, [*starts[1:], float("inf")], fresh):
        before = steps[-1].cycles if steps else ()
        held = {c.radar: c for c in before if start_s < c.start_s + holds_s[c.radar]}
        shown = tuple(cycle for _, cycle in sorted({**held, **new}.items()))
        end_s = max(max(c.start_s + holds_s[c.radar], c.end_s) for c in shown)
        steps.append(Step(start_s, min(end_s, next_s), shown))
    return tuple(steps)
