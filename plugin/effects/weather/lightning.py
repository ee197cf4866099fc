"""When and where lightning strikes, and the shapes of its bolts.

Time is cut into slots that all layers share, each with at most one flash. So however many storms
and strikes there are, the picture never flashes more than three times in a second.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parameters import Findings
from ...core.parts import Parts
from ...geo.frames import mean_scale
from ...messages import EffectError, tr
from ...render import graph
from ...render.packing import for_each_feature, grid_triangles, table_texture
from ...render.passes import WHOLE_SCREEN, Instances, Pass, Texture
from ...sources.tables import SAMPLE_ROWS, table_snapshot
from ...sources.time_fields import find_time_fields, row_seconds, time_span
from ...sources.times import read_seconds
from .areas import Area

SLOTS_PER_S = 2
_STRIKES_PER_SLOT = 3
_LOOP_S = 600
_REPLAY_S = 60  # from the map's time
_LONGEST_REPLAY_S = 86_400
_SHAPES, _SEGMENTS = 12, 320


def lightning_passes(
    footprints: Footprints, areas: Sequence[Area], base_m: Array, context: BuildContext
) -> list[Pass]:
    parts = footprints.parts
    if not parts["lightning"][0]:
        return []
    if "strikes" in parts.linked:
        slots, places, count = _recorded(parts, context)
    else:
        slots, cells = _at_rates(parts["flashes_per_min"])
        spots = np.array(
            [areas[cell].spots[n % len(areas[cell].spots)] for n, cell in enumerate(cells)]
        )
        places, count = spots.reshape(-1, 2), _LOOP_S * SLOTS_PER_S
    order = np.argsort(slots, kind="stable")
    slots, places = slots[order], places[order]
    ranks = np.arange(len(slots)) - np.searchsorted(slots, slots)
    slots, places, ranks = (each[ranks < _STRIKES_PER_SLOT] for each in (slots, places, ranks))
    if not len(slots):
        return []

    cells = np.array(
        [np.square(footprints.anchors - place).sum(axis=1).argmin() for place in places]
    )
    ground_m = context.ground_m(places)
    ground_m = np.where(
        np.isnan(ground_m), np.array([area.lowest_m for area in areas])[cells], ground_m
    )
    anchor, metres_per_unit = (
        footprints.anchors[0],
        mean_scale(footprints.to_metres),
    )
    strikes = np.zeros((count, _STRIKES_PER_SLOT, 2, 4), np.float32)
    tall_m = np.maximum(base_m[cells] - ground_m, 200)
    strikes[slots, ranks, 0] = np.column_stack([places - anchor, ground_m, tall_m])
    strikes[slots, ranks, 1, 0] = metres_per_unit[cells]

    each_strike = Instances(np.arange(_STRIKES_PER_SLOT).repeat(4).reshape(-1, 4))
    flash = Pass(
        "weather/flash",
        graph.ANIMATED_MARKS,
        WHOLE_SCREEN,
        {"strikes": table_texture(strikes.reshape(-1, 4))},
        {
            "SLOTS_PER_S": SLOTS_PER_S,
            "STRIKES_PER_SLOT": _STRIKES_PER_SLOT,
            "SHAPES": _SHAPES,
            "SEGMENTS": _SEGMENTS,
        },
        {"layerAnchor": tuple(anchor.tolist()), "slotCount": float(count)},
        on_map=False,
        two_sided=True,
        instances=lambda view: each_strike,
    )
    quad = np.column_stack([grid_triangles(1, 1), np.zeros(6)])
    bolt = replace(
        flash,
        shader="weather/bolt",
        stage=graph.PARTICLES,
        vertices=for_each_feature(quad, np.arange(_SEGMENTS)),
        textures={**flash.textures, "bolts": _bolts()},
    )
    return [flash, bolt]


def strike_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """The first and last time of the recorded strikes, in seconds since 1970."""
    if values["strikes"] is None:
        return None
    table = table_snapshot(values["strikes"])()
    return time_span(table, find_time_fields(table, values["strike_time"]))


def strike_findings(values: Mapping[str, Any]) -> Findings:
    """The strikes' fields, and those that their times are taken from if none is chosen."""
    if values["strikes"] is None:
        return Findings([], {})
    table, taken = table_snapshot(values["strikes"], SAMPLE_ROWS)(), {}
    with suppress(EffectError):  # it is reported when the layer is drawn
        fields = find_time_fields(table)
        taken["strike_time"] = "" if fields is None else fields.title(table)
    return Findings(table.fields, taken)


def _at_rates(per_min: Array) -> tuple[Array, Array]:
    """The slots that have a strike, and whose it is. Strikes are spread out, but not evenly."""
    random, total = np.random.default_rng(5), per_min.sum()
    count = round(min(total * _LOOP_S / 60, _LOOP_S * SLOTS_PER_S))
    if not count:
        return np.zeros(0, int), np.zeros(0, int)
    edges = np.arange(count + 1) * _LOOP_S * SLOTS_PER_S // count
    return random.integers(edges[:-1], edges[1:]), random.choice(
        len(per_min), count, p=per_min / total
    )


def _recorded(parts: Parts, context: BuildContext) -> tuple[Array, Array, int]:
    """A layer's strikes replayed at their own pace: their slots, places and the slots in all."""
    strikes = parts.linked["strikes"]
    table, places = strikes.linked["table"], strikes.centres()
    fields = find_time_fields(table, parts["strike_time"][0])
    if not len(strikes) or fields is None:
        slots, _ = _at_rates(parts["flashes_per_min"].max(keepdims=True) * bool(len(strikes)))
        return slots, places[np.arange(len(slots)) % max(len(places), 1)], _LOOP_S * SLOTS_PER_S
    by_id = row_seconds(table, fields)
    seconds = np.array([by_id.get(each, np.nan) for each in strikes.ids.tolist()])
    context.report(tr("Left out: the strike has no time."), strikes.ids[np.isnan(seconds)])
    if context.when is None:
        seconds -= np.fmin.reduce(seconds)
        span_s = np.fmax.reduce(seconds, initial=0) + 2
        if span_s > _LONGEST_REPLAY_S:
            context.problems.note(
                tr("Only the strikes' first day is played. The temporal controller picks others.")
            )
        span_s = min(span_s, _LONGEST_REPLAY_S)
    else:
        seconds, span_s = seconds - read_seconds(context.when), _REPLAY_S
    count = int(span_s) * SLOTS_PER_S
    shown = (seconds >= 0) & (seconds * SLOTS_PER_S < count)
    return (seconds[shown] * SLOTS_PER_S).astype(int), places[shown], count


@functools.cache
def _bolts() -> Texture:
    """Each segment's two ends and brightness. A bolt ends at the origin, and its cloud is at 1."""
    random = np.random.default_rng(6)
    shapes = np.zeros((_SHAPES, _SEGMENTS, 2, 4), np.float32)
    for shape in shapes:
        top = np.array([*random.normal(0, 0.16, 2), 1.15])
        paths = [(_jagged(random, top, np.zeros(3), 64), 1.0)]
        while sum(len(path) - 1 for path, _ in paths) < _SEGMENTS:
            parent, brightness = paths[random.integers(len(paths)) * (random.random() < 0.6)]
            start = parent[random.integers(2, len(parent) * 2 // 3)]
            length = random.uniform(0.25, 0.55) * start[2] * brightness**0.4
            end = start + length * np.array([*random.normal(0, 0.55, 2), -0.9])
            paths.append((_jagged(random, start, end, 16), 0.4 * brightness**0.5))
        shape[:] = np.concatenate([_segments(*each) for each in paths])
    return table_texture(shapes.reshape(-1, 4))


def _jagged(random: np.random.Generator, start: Array, end: Array, segments: int) -> Array:
    path = np.array([start, end])
    while len(path) <= segments:
        lengths = np.linalg.norm(np.diff(path, axis=0), axis=1, keepdims=True)
        middles = (path[:-1] + path[1:]) / 2 + random.normal(
            0, (0.13, 0.13, 0.04), (len(lengths), 3)
        ) * lengths
        path = np.insert(path, np.arange(1, len(path)), middles, axis=0)
    return path


def _segments(path: Array, brightness: float) -> Array:
    """A branch dims toward its tip."""
    ends = np.column_stack([path, np.linspace(brightness, brightness**3, len(path))])
    return np.stack([ends[:-1], ends[1:]], axis=1)
