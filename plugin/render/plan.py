"""Works out which targets one frame needs, and in what order, from the passes that are shown."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from . import graph
from .graph import Attachment, Mode, RenderTarget, Stage
from .passes import Pass


@dataclass(frozen=True)
class Step:
    """A group of stages that run one after another into the same target."""

    target: RenderTarget
    stages: tuple[Stage, ...]
    modes: tuple[Mode, ...]
    clears_color: bool
    clears_depth: bool


def steps_for(stages: Iterable[Stage]) -> list[Step]:
    """Groups the stages, in their order, and finds the first step to use each texture."""
    ordered = sorted(set(stages), key=lambda stage: (stage.order, stage.name, stage.modes))
    steps, used = [], {mode: set[Attachment]() for mode in graph.MODES}
    for (target, modes), run in itertools.groupby(ordered, lambda each: (each.target, each.modes)):
        fresh = tuple(mode for mode in modes if not used[mode].issuperset(target.colors))
        if target.clears_color and fresh and fresh != modes:  # An earlier step skips these modes.
            steps.append(Step(target, (), fresh, clears_color=True, clears_depth=False))
        clears_color = target.clears_color and fresh == modes
        clears_depth = target.depth is not None and target.depth not in used[modes[0]]
        steps.append(Step(target, tuple(run), modes, clears_color, clears_depth))
        for mode in modes:
            used[mode].update(attachments(target))
    return steps


def step_uniforms(steps: Sequence[Step], mode: Mode) -> dict[str, float]:
    """Returns the pixels to a texel by each resolution's uniform, and whether fog stays apart."""
    targets = [stage.target for stage in graph.STANDARD_STAGES] + [step.target for step in steps]
    named = (target.resolution for target in targets if target.resolution.uniform)
    sizes = {resolution.uniform: float(resolution.step(mode)) for resolution in named}
    running = [stage for step in steps if mode in step.modes for stage in step.stages]
    is_merged = any(stage.name == graph.UPSAMPLE_VOLUMES.stage.name for stage in running)
    has_volumes = any(stage.resolve == graph.UPSAMPLE_VOLUMES for stage in running)
    return {**sizes, graph.VOLUMES_APART: float(has_volumes and not is_merged)}


def attachments(target: RenderTarget) -> tuple[Attachment, ...]:
    """Returns the target's colour textures, and then its depth if it has one."""
    return target.colors if target.depth is None else (*target.colors, target.depth)


def map_passes(passes: Sequence[Pass]) -> list[Pass]:
    """Returns the passes that the 2D map draws, in order, with their stages changed to suit it.

    The map has one picture, whose only depths are those of opaque passes. Targets that hold data
    are drawn at full size.
    """
    shown = [each for each in passes if each.on_map and graph.BEST_MODE in each.stage.modes]
    opaque = any(each.stage == graph.OPAQUE for each in shown)
    picture = replace(graph.ANIMATED_TARGET, depth=graph.OPAQUE.target.depth if opaque else None)
    flat = [
        replace(each, stage=_on_map(each.stage, picture), defines={**each.defines, "MAP_VIEW": "1"})
        for each in shown
    ]
    return sorted(flat, key=lambda each: each.stage.order)


def _on_map(stage: Stage, picture: RenderTarget) -> Stage:
    if not stage.target.is_picture:
        target = replace(stage.target, resolution=graph.FULL_SIZE, depth=None)
        return Stage(stage.name, stage.order, target, stage.blend)
    # A target that is merged into the picture comes where it is merged, in its own order.
    order = stage.order
    if stage.resolve is not None:
        order = stage.resolve.stage.order + stage.order / graph.SCREEN.order
    test = graph.DepthTest.LESS_OR_EQUAL
    return Stage(stage.name, order, picture, graph.OVER, test, stage == graph.OPAQUE)
