"""Draws a flood from its levels or from a model, in natural colours or in classes."""

from __future__ import annotations

import copy
from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.impact import Patch, is_reached
from ...core.parts import Parts
from ...messages import EffectError, FeatureProblems, tr
from ...physics.flood import hazard_rating
from ...render.passes import Pass
from ...sources.series import Readings
from ...sources.times import instant
from ..shared.reached import patch_of, reached_passes
from .body import Body
from .flood_colors import COLOR_PARAMETERS, Classes, flood_classes
from .floods import level_floods
from .gauges import driving_readings
from .modelled import first_wet_s, model_footprints, modelled_body, velocities_now
from .passes import FloodLook, water_passes
from .series import PEAK_SINCE


def flood_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's floods, and what they have reached."""
    run = parts.linked.get("results")
    readings = driving_readings(parts) if run is None else []
    footprints: Footprints | None
    if run is None:
        footprints, bodies = level_floods(parts, context)
    else:
        footprints = model_footprints(parts, context)
        bodies = [modelled_body(run, each, context) for each in footprints.each]
    patches = _patches(footprints, bodies, context)
    marks = reached_passes(parts, patches, context, readings)
    if footprints is None or not bodies:
        return marks
    classes = flood_classes({each.name: parts[each.name][0] for each in COLOR_PARAMETERS})
    velocities = None
    if run is not None and run.has_velocity:
        velocities = velocities_now(run, footprints.each[0], context)
    values = None
    if parts["color_by"][0] == "hazard":
        if velocities is None:
            raise EffectError(tr("Hazard needs velocities. Choose a mesh as Model results."))
        values = [hazard_rating(-bodies[0].tile[..., 1].astype(np.float32), np.abs(velocities))]
    elif parts["color_by"][0] == "arrival" and classes is not None:
        values = _arrival_classes(parts, footprints, patches, classes, readings, context)
        classes = classes._replace(limits=[0.5 + each for each in range(len(classes.limits))])
    currents = velocities if run is not None and run.has_directions else None
    return water_passes(footprints, bodies, context, FloodLook(classes, values, currents)) + marks


def _patches(
    footprints: Footprints | None, bodies: Sequence[Body], context: BuildContext
) -> list[Patch]:
    return [
        patch_of(footprint.bounds, body.tile[..., 0], body.level_m - body.datum_m, context)
        for footprint, body in zip(footprints.each if footprints else (), bodies)
    ]


def _arrival_classes(
    parts: Parts,
    footprints: Footprints,
    patches: Sequence[Patch],
    classes: Classes,
    readings: Sequence[Readings],
    context: BuildContext,
) -> list[Array]:
    """Returns the number of each texel's class, for each body."""
    run = parts.linked.get("results")
    starts_s = [each.seconds[0] for each in readings] if run is None else list(run.times_s[:1])
    if not starts_s:
        raise EffectError(tr("Arrival time needs a series, gauges or a model's results over time."))
    start_s = float(np.nan_to_num(parts["arrival_from"][0], nan=min(starts_s)))
    ends_s = start_s + 3600 * np.array(classes.limits)
    if run is not None:
        numbers = np.searchsorted(ends_s, first_wet_s(run, footprints.each[0], context))
        return [_spread(numbers.astype(np.float32), patches[0])]
    earlier = [_patches_by(parts, start_s, end_s, context) for end_s in ends_s.tolist()]
    found = []
    for patch in patches:
        numbers, centres = np.zeros(patch.values.shape, np.float32), patch.centres()
        numbers[patch.values < patch.limit] = sum(~is_reached(each, centres) for each in earlier)
        found.append(_spread(numbers, patch))
    return found


def _patches_by(parts: Parts, start_s: float, end_s: float, context: BuildContext) -> list[Patch]:
    """Returns the flood at each gauge's highest reading between two times."""
    then = copy.copy(context)
    then.span, then.problems = instant(end_s), FeatureProblems()
    peaks = parts.with_values(**{PEAK_SINCE: np.full(len(parts), start_s)})
    return _patches(*level_floods(peaks, then), then)


def _spread(numbers: Array, patch: Patch) -> Array:
    """Gives the dry texels along the shore a wet neighbour's class, as the shader blends them."""
    is_wet = patch.values < patch.limit
    padded = np.pad(np.where(is_wet, numbers, 0), 1)
    rows = np.maximum(np.maximum(padded[:-2], padded[1:-1]), padded[2:])
    around = np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return np.where(is_wet, numbers, around)
