"""Finds the volumes that a layer shows at the map's time, and prepares those that follow."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import Any, Callable, NamedTuple

import numpy as np

from ...arrays import Array
from ...cache import depends_on_file, file_stamp
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.radar_maps import RadarGrid, site_points
from ...messages import EffectError, MissingPart, tr
from ...render.passes import Pass
from ...sources.radar.series import FileProblems, Series, Step, list_files, read_series
from ...sources.times import read_seconds, time_text
from .layout import GRID_CELL_M, Layout, Radar
from .look_ahead import STEPS_AHEAD, LookAhead
from .looks import Look
from .parameters import SAMPLE_RANGE_M
from .sample import sample_volume
from .sheets import sweep_passes
from .volume import volume_passes

_MOST_RADARS = 30
_WIDEST_M = 3_000_000  # Over a wider area, one block of voxels would be too coarse to be of use.
_SAMPLE_GATES = 140
_MAST_M = 20.0


class Storm(NamedTuple):
    """What the radars measured in one step of a series."""

    layout: Layout
    radars: list[Radar]
    passes: list[Pass]
    start_s: float | None  # The made-up storm has no time.
    problems: list[str]


def current_storm(parts: Parts, look: Look, context: BuildContext) -> Storm | None:
    """Returns the storm at the map's time, or the first if the map has none."""
    given = sorted(set(parts["file"]) - {""})
    if not given:
        return _sample(parts, look, context)
    series = _series(given, parts, look, context)
    for problem in series.problems:
        context.problems.note(problem)
    index = 0
    if context.span is not None:
        ends = (context.span.begin(), context.span.end())
        found = series.step_at(*(read_seconds(end if end.isValid() else ends[0]) for end in ends))
        if found is None:
            first, last = time_text(series.steps[0].start_s), time_text(series.steps[-1].start_s)
            text = tr(
                "The radar has no volume at the map's time. "
                "Its files run from {first} to {last} UTC."
            )
            context.problems.note(text.format(first=first, last=last))
            return None
        index = found
    layout, ids, place = _layout_of(series, parts, context)
    ahead: LookAhead = context.memory.get("ahead") or context.memory.setdefault(
        "ahead", LookAhead()
    )
    jobs: dict[Hashable, Callable[[], Storm]] = {}
    for offset in range(min(STEPS_AHEAD + 1, len(series.steps)) if context.span else 1):
        step = series.steps[(index + offset) % len(series.steps)]
        paths = sorted({sweep.path for cycle in step.cycles for sweep in cycle.sweeps})
        for path in paths if not offset else ():
            depends_on_file(path)
        key = (place, ids, look, step, *map(file_stamp, paths))
        jobs[key] = partial(_read_storm, step, layout, ids, look)
    shown = next(iter(jobs))
    storm: Storm = ahead.get(shown, jobs.pop(shown), context.check_canceled)
    ahead.prepare(jobs)
    for problem in storm.problems:
        context.problems.note(problem if len(series.steps) > 1 else MissingPart(problem))
    return storm


def _remembered(
    context: BuildContext, name: Hashable, key: Hashable, make: Callable[[], Any]
) -> Any:
    """Returns the layer's last value of this name if its key is unchanged, or else a new one."""
    kept = context.memory.get(str(name))
    if kept is None or kept[0] != key:
        kept = context.memory[str(name)] = (key, make())
    return kept[1]


def _series(given: list[str], parts: Parts, look: Look, context: BuildContext) -> Series:
    paths = sorted({file for path in given for file in list_files(path, parts["file_names"][0])})

    def progress(share: float) -> None:
        context.check_canceled()
        context.feedback.setProgress(100 * share)

    wanted = (look.moment, parts["quantity"][0])
    key = (*wanted, *paths, *map(file_stamp, paths))
    series: Series = _remembered(
        context, "series", key, lambda: read_series(paths, *wanted, progress)
    )
    if len(series.sites) > _MOST_RADARS:
        text = tr("The files are from {count} radars, and one layer shows at most {limit}.")
        raise EffectError(text.format(count=len(series.sites), limit=_MOST_RADARS))
    return series


def _layout_of(
    series: Series, parts: Parts, context: BuildContext
) -> tuple[Layout, tuple[int, ...], Hashable]:
    """Returns the layout, the feature nearest to each radar, and a key of the layout."""
    if not context.crs.isValid():
        raise EffectError(
            tr("The layer is in degrees, but the project has no CRS. Give the project one.")
        )
    points = site_points(series.sites, context.crs, context.transform_context)
    nearest = [int(np.linalg.norm(parts.centres() - point, axis=1).argmin()) for point in points]
    ranges_m = tuple(np.fmin(series.ranges_m, parts["range_m"][nearest]).tolist())
    gate_m = min(cycles[0].sweeps[0].gate_m for cycles in series.cycles)
    key = (context.crs.toWkt(), points.tobytes(), ranges_m, gate_m)
    make = partial(_new_layout, points, ranges_m, gate_m, context)
    return _remembered(context, key[0], key, make), tuple(parts.ids[nearest].tolist()), key


def _new_layout(
    points: Array, ranges_m: tuple[float, ...], gate_m: float, context: BuildContext
) -> Layout:
    grid = RadarGrid(points, ranges_m, GRID_CELL_M, context.crs, context.transform_context)
    if max(grid.shape) * GRID_CELL_M > _WIDEST_M:
        text = tr("The radars lie more than {limit} km apart. Open them as separate layers.")
        raise EffectError(text.format(limit=_WIDEST_M // 1000))
    return Layout(points, grid, context.frames, gate_m)


def _read_storm(step: Step, layout: Layout, ids: tuple[int, ...], look: Look) -> Storm:
    problems, radars = FileProblems(), []
    for cycle in step.cycles:
        volume = cycle.read(problems)
        if volume is not None:
            radars.append(Radar(cycle.radar, cycle.site.name, ids[cycle.radar], volume))
    return Storm(layout, radars, _passes(layout, radars, look), step.start_s, problems.messages())


def _passes(layout: Layout, radars: list[Radar], look: Look) -> list[Pass]:
    if not radars:
        return []
    return (sweep_passes if look.display == "sweep" else volume_passes)(layout, radars, look)


def _sample(parts: Parts, look: Look, context: BuildContext) -> Storm | None:
    parts = context.placed(parts, parts.centres())[0]
    if not len(parts):
        return None
    place, range_m = (
        parts.geometries.centres()[:1],
        np.nan_to_num(parts["range_m"][0]) or SAMPLE_RANGE_M,
    )
    volume = sample_volume(range_m, context.base_heights_m(place)[0] + _MAST_M, look.moment)
    layout = _new_layout(place[:, :2], (range_m,), range_m / _SAMPLE_GATES, context)
    radars = [Radar(0, tr("A made-up storm"), int(parts.ids[0]), volume)]
    return Storm(layout, radars, _passes(layout, radars, look), None, [])
