"""Decides when and where lightning strikes.

Time is cut into slots that all layers share, each with at most one flash. So however many storms
and strikes there are, the picture never flashes more than three times in a second.
"""

from __future__ import annotations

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
from ...render.passes import WHOLE_SCREEN, Instances, Pass
from ...sources.tables import SAMPLE_ROWS, table_snapshot
from ...sources.time_fields import find_time_fields, row_seconds, time_span
from ...sources.times import read_seconds
from .areas import WeatherArea
from .bolts import BOLT_SEGMENTS, BOLT_SHAPES, bolt_texture

SLOTS_PER_S = 2
_STRIKES_PER_SLOT = 3
_LOOP_S = 600
_REPLAY_S = 60  # With the temporal controller on, this long after its time is replayed.
_LONGEST_REPLAY_S = 86_400
_GLOW_SHARE = 0.6  # A flash spreads over this share of its cloud's thickness.
_SHORTEST_BOLT_M = 200


def lightning_passes(
    footprints: Footprints,
    areas: Sequence[WeatherArea],
    state: Mapping[str, Array],
    context: BuildContext,
) -> list[Pass]:
    """Returns the passes of the flashes and the bolts."""
    parts = footprints.parts
    if not parts["lightning"][0]:
        return []
    if "strikes" in parts.linked:
        slots, places, count = _recorded_strikes(parts, context)
    else:
        slots, owners = _random_strikes(parts["flashes_per_min"])
        choices = [areas[owner].strike_points for owner in owners]
        points = np.array([each[number % len(each)] for number, each in enumerate(choices)])
        places, count = points.reshape(-1, 2), _LOOP_S * SLOTS_PER_S
    order = np.argsort(slots, kind="stable")
    slots, places = slots[order], places[order]
    ranks = np.arange(len(slots)) - np.searchsorted(slots, slots)
    slots, places, ranks = (each[ranks < _STRIKES_PER_SLOT] for each in (slots, places, ranks))
    if not len(slots):
        return []

    owners = np.array(
        [np.square(footprints.anchors - place).sum(axis=1).argmin() for place in places]
    )
    ground_m = context.ground_m(places)
    ground_m = np.where(
        np.isnan(ground_m), np.array([area.lowest_m for area in areas])[owners], ground_m
    )
    anchor, metres_per_unit = footprints.anchors[0], mean_scale(footprints.to_metres)
    strikes = np.zeros((count, _STRIKES_PER_SLOT, 2, 4), np.float32)
    base_m = state["heights_m"][:, 0] + state["base_m"]
    bolt_m = np.maximum(base_m[owners] - ground_m, _SHORTEST_BOLT_M)
    strikes[slots, ranks, 0] = np.column_stack([places - anchor, ground_m, bolt_m])
    strikes[slots, ranks, 1, 0] = metres_per_unit[owners]
    strikes[slots, ranks, 1, 1] = np.minimum(state["clearance_m"][owners], bolt_m)
    strikes[slots, ranks, 1, 2] = np.maximum(_GLOW_SHARE * state["cloud_m"][owners], bolt_m)

    each_strike = Instances(np.arange(_STRIKES_PER_SLOT).repeat(4).reshape(-1, 4))
    flash = Pass(
        "weather/flash",
        graph.ANIMATED_MARKS,
        WHOLE_SCREEN,
        {"strikes": table_texture(strikes.reshape(-1, 4))},
        {
            "SLOTS_PER_S": SLOTS_PER_S,
            "STRIKES_PER_SLOT": _STRIKES_PER_SLOT,
            "SHAPES": BOLT_SHAPES,
            "SEGMENTS": BOLT_SEGMENTS,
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
        vertices=for_each_feature(quad, np.arange(BOLT_SEGMENTS)),
        textures={**flash.textures, "bolts": bolt_texture()},
    )
    return [flash, bolt]


def strike_span(values: Mapping[str, Any]) -> tuple[float, float] | None:
    """Returns the first and last time of the recorded strikes, in seconds since 1970."""
    if values["strikes"] is None:
        return None
    table = table_snapshot(values["strikes"])()
    return time_span(table, find_time_fields(table, values["strike_time"]))


def strike_findings(values: Mapping[str, Any]) -> Findings:
    """Returns the strikes' fields, and those that give their times if none is chosen."""
    if values["strikes"] is None:
        return Findings([], {})
    table, automatic = table_snapshot(values["strikes"], SAMPLE_ROWS)(), {}
    with suppress(EffectError):  # The error is reported when the layer is drawn.
        fields = find_time_fields(table)
        automatic["strike_time"] = "" if fields is None else fields.title(table)
    return Findings(table.fields, automatic)


def _random_strikes(per_min: Array) -> tuple[Array, Array]:
    """Returns the slots that have a strike, and the area of each.

    The strikes are spread over the loop, but not evenly.
    """
    rng, total = np.random.default_rng(5), per_min.sum()
    count = round(min(total * _LOOP_S / 60, _LOOP_S * SLOTS_PER_S))
    if not count:
        return np.zeros(0, int), np.zeros(0, int)
    edges = np.arange(count + 1) * _LOOP_S * SLOTS_PER_S // count
    slots = rng.integers(edges[:-1], edges[1:])
    return slots, rng.choice(len(per_min), count, p=per_min / total)


def _recorded_strikes(parts: Parts, context: BuildContext) -> tuple[Array, Array, int]:
    """Returns the slots and places of a layer's strikes, and the number of slots in the loop."""
    strikes = parts.linked["strikes"]
    table, places = strikes.linked["table"], strikes.centres()
    fields = find_time_fields(table, parts["strike_time"][0])
    if not len(strikes) or fields is None:
        per_min = parts["flashes_per_min"].max() if len(strikes) else 0.0
        slots, _ = _random_strikes(np.array([per_min]))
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
