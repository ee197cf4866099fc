"""Chooses the passes that light a 3D view's picture, merge the effects into it and show it.

Every pass over the whole screen is costly without a graphics card. So while the camera moves at low
quality, the light is worked out at half size and one pass does all the rest. In other modes, the
steps are kept apart and reused.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from . import graph
from .graph import QUICKEST_MODE, Attachment, Format, Mode, Redraw, RenderTarget, Resolution, Stage
from .light import Light
from .passes import WHOLE_SCREEN, Pass
from .quality import Quality
from .shader_inputs import reads

_COMPOSITE = "composite/composite"


class _Draw(NamedTuple):
    """A pass over the whole screen."""

    shader: str
    stage: Stage
    defines: tuple[tuple[str, object], ...] = ()


def _stage(name: str, order: float, color: Attachment, redraw: Redraw, step: int = 1) -> Stage:
    target = RenderTarget((color,), redraw, Resolution.fixed(step), clears_color=False)
    return Stage(name, order, target, None)


def _bloom_stage(number: int, sampler: str, step: int) -> Stage:
    color = Attachment(sampler, Format.RGBA16F, smooth=True)
    return _stage(f"bloom {number}", 97 + number / 10, color, Redraw.EVERY_FRAME, step)


def _blur(stage: Stage, **defines: object) -> _Draw:
    return _Draw("composite/bloom_blur", stage, tuple(defines.items()))


_LIT_COLOR = Attachment("litTexture", Format.RGBA8, smooth=True)
_LIT = _stage("lit scene", 39.9, _LIT_COLOR, Redraw.ON_CHANGE)
_DRIFTING_LIT = _stage("lit scene", 39.9, _LIT_COLOR, Redraw.ON_DRIFT)  # as snow builds up
# It comes after the volumes, which it may take in.
_RELIGHT = _stage("relight", 49.9, Attachment("relightTexture", Format.RGBA16F), Redraw.ON_DRIFT, 2)
_MEAN_GROUND = _Draw(
    "sky/mean_ground",
    _stage(
        "mean ground",
        39.8,
        Attachment("meanGroundTexture", Format.RGBA16F),
        Redraw.ON_CHANGE,
        graph.ONE_TEXEL.step(graph.BEST_MODE),
    ),
)
_BLOOM_SOURCE = _bloom_stage(0, "bloomFine", 4)
_BLOOM_BLURS = (
    _blur(_bloom_stage(1, "bloomMiddle", 12), SOURCE="bloomFine"),
    _blur(_bloom_stage(2, "bloomWide", 36), SOURCE="bloomMiddle"),
    _blur(
        _bloom_stage(3, "bloomHalo", 12),
        SOURCE="bloomMiddle",
        WIDER="bloomWide",
        OWN_SHARE=0.5,
        WIDER_SHARE=0.5,
    ),
    _blur(
        _bloom_stage(4, "bloomTexture", 4),
        SOURCE="bloomFine",
        WIDER="bloomHalo",
        OWN_SHARE=0.14,
        WIDER_SHARE=0.36,
    ),
)
STAGES = (_LIT, _RELIGHT, _BLOOM_SOURCE, *(each.stage for each in (_MEAN_GROUND, *_BLOOM_BLURS)))


def compositing_passes(
    passes: Sequence[Pass], stretched: bool, light: Light | None = None
) -> list[Pass]:
    """Returns the passes that bring these to a 3D view's screen, each for the modes that need it.

    `stretched` says that the screen has more pixels than QGIS's picture.
    """
    modes: dict[_Draw, list[Mode]] = {}
    for mode in graph.MODES:
        running = [each for each in passes if mode in each.stage.modes]
        for draw in _draws(running, stretched, light or Light(), mode):
            modes.setdefault(draw, []).append(mode)
    return [
        Pass(shader, replace(stage, modes=tuple(own)), WHOLE_SCREEN, {}, dict(defines))
        for (shader, stage, defines), own in modes.items()
    ]


def _draws(passes: Sequence[Pass], stretched: bool, light: Light, mode: Mode) -> list[_Draw]:
    stages = {each.stage for each in passes}
    # The backdrop saves work only while the camera is still, unless a pass reads it.
    needs_backdrop = any(reads(each, graph.BACKDROP_COLOR.name) for each in passes)
    shading = _shading(stages, light)
    may_fuse = not stretched and not any(map(_needs_merged_volumes, passes))
    draws, still, moving = _merged(stages, mode == QUICKEST_MODE and may_fuse, not stretched)
    if _blooms(passes, light, mode) and (still or moving):
        layers = [name.partition("_")[0] for name in (*still, *moving) if name != "VOLUMES"]
        draws += [_Draw("composite/bloom_source", _BLOOM_SOURCE, _switches(layers)), *_BLOOM_BLURS]
        moving.append("BLOOM")
    if light.shows_sky:
        draws.append(_MEAN_GROUND)

    first: tuple[tuple[str, object], ...] = (("PICTURE", graph.SCENE_COLOR.name),)
    if shading and mode == QUICKEST_MODE:
        if still == ["VOLUMES"]:
            shading.append(still.pop())
        draws.append(_Draw("composite/lighting", _RELIGHT, _switches([*shading, "HALF_SIZE"])))
        first += (("RELIGHTS", 1),)
    elif shading:
        drifts = any(each.drift for each in passes if each.stage == graph.GROUND_ALBEDO)
        lit = _DRIFTING_LIT if drifts else _LIT
        draws.append(_Draw("composite/lighting", lit, _switches(shading)))
        first = (("PICTURE", _LIT_COLOR.name), ("SMOOTHS_EDGES", 1))
    to_screen = _switches([*moving, "STRETCHED"] if stretched else moving)
    saves_work = not mode.camera_moves and bool(still or shading)
    if not (needs_backdrop or saves_work or (stretched and mode != QUICKEST_MODE and shading)):
        return [*draws, _Draw(_COMPOSITE, graph.SCREEN, (*first, *_switches(still), *to_screen))]
    backdrop = ("PICTURE", graph.BACKDROP_COLOR.name)
    if ("SMOOTHS_EDGES", 1) in first and "ANIMATED" in moving and not stretched:
        first += (("KEEPS_STEPS", 1),)  # A ridge in front of moving water is then smooth too.
        to_screen += (("READS_STEPS", 1),)
    return [
        *draws,
        _Draw(_COMPOSITE, graph.BACKDROP, (*first, *_switches(still))),
        _Draw(_COMPOSITE, graph.SCREEN, (backdrop, *to_screen)),
    ]


def _needs_merged_volumes(render_pass: Pass) -> bool:
    """Returns whether the pass reads the static target, and not through lib/still_effects.glsl."""
    return reads(render_pass, graph.STATIC_COLOR.name) and not reads(
        render_pass, graph.VOLUMES_APART
    )


def _switches(names: Sequence[str]) -> tuple[tuple[str, object], ...]:
    return tuple((name, 1) for name in names)


def _shading(stages: set[Stage], light: Light) -> list[str]:
    """Returns the defines of the lighting pass, or none if QGIS's picture stays as it is."""
    wanted = {
        "LIGHTS": light.lights_ground,
        "SKY": light.shows_sky,
        "ALBEDO": graph.GROUND_ALBEDO in stages,
    }
    if any(wanted.values()):
        wanted["OPAQUE"] = graph.OPAQUE in stages
        wanted["OBJECTS"] = light.lights_ground and (light.has_objects or wanted["OPAQUE"])
    return [name for name, is_wanted in wanted.items() if is_wanted]


def _merged(
    stages: set[Stage], fuses_volumes: bool, may_fuse_particles: bool
) -> tuple[list[_Draw], list[str], list[str]]:
    """Returns the passes that merge targets, and the defines of the still and the moving layers.

    A target of reduced size needs no such pass where the composite can read it in its place.
    """
    resolves = {stage.resolve for stage in stages if stage.resolve}
    volumes, particles = graph.UPSAMPLE_VOLUMES, graph.UPSAMPLE_PARTICLES
    still, moving = [], []
    if volumes in resolves and fuses_volumes and True not in _sides(stages, volumes.stage):
        resolves.remove(volumes)
        still.append("VOLUMES")
    sides = _sides(stages, particles.stage)
    if particles in resolves and may_fuse_particles and len(sides) < 2:
        resolves.remove(particles)
        moving.append("SOFT_UNDER" if True in sides else "SOFT_OVER")
    draws = sorted((_Draw(*each) for each in resolves), key=lambda draw: draw.stage.order)
    drawn = {
        color for stage in (*stages, *(d.stage for d in draws)) for color in stage.target.colors
    }
    still += ["STATIC"] if graph.STATIC_COLOR in drawn else []
    moving += ["ANIMATED"] if graph.ANIMATED_COLOR in drawn else []
    return draws, still, moving


def _sides(stages: set[Stage], merging: Stage) -> set[bool]:
    """Returns whether each of the stages that share this one's target comes after it."""
    colors = merging.target.colors
    return {stage.order > merging.order for stage in stages if stage.target.colors == colors}


def _blooms(passes: Sequence[Pass], light: Light, mode: Mode) -> bool:
    """Returns whether bright light spreads. By day, low quality saves that work."""
    return light.is_dark or (mode.quality > Quality.LOW and any(each.blooms for each in passes))
