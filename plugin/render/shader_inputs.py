"""Checks that each uniform of a shader gets a value. OpenGL would silently leave it at zero."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ..messages import EffectError, tr
from . import graph
from .glsl import program_source, shader_folder
from .glsl_parser import Interface, parse_interface, uniforms_in_any_branch
from .light import plain_light
from .passes import Pass


def check_inputs(passes: Iterable[Pass], stages: Iterable[graph.Stage]) -> None:
    """Raises EffectError if a shader lacks an input, or a pass gives one that no shader has.

    `stages` are the effects' own, whose textures any shader may read.
    """
    standard = _standard_inputs([*graph.STANDARD_STAGES, *stages])
    for each in passes:
        given = {*each.textures, *each.uniforms}
        on_map = replace(each, defines={**each.defines, "MAP_VIEW": "1"})
        variants = [each] if each.in_3d else []
        if each.on_map:
            variants.append(on_map)
        declared = {name for variant in variants for name in declared_uniforms(variant)}
        read = {name for variant in variants for name in _interface(variant).read}
        for name in sorted(read - given - standard):
            text = tr("The shader {shader} reads “{name}”, but nothing gives it a value.")
            raise _error(text, each.shader, name, given | standard)
        if each.code:  # A user's code declares uniforms of its own.
            continue
        # An effect's passes often share one set of inputs, of which each shader reads a part.
        for name in sorted(given - declared - _uniforms_in_folder(shader_folder(each.shader))):
            text = tr("The shader {shader} is given “{name}”, but has no such uniform.")
            raise _error(text, each.shader, name, declared)


def _standard_inputs(stages: Iterable[graph.Stage]) -> set[str]:
    names = {graph.HOST_COLOR, graph.HOST_DEPTH, *graph.CAMERA_UNIFORMS, *graph.SCENE_UNIFORMS}
    names.update(graph.FRAME_UNIFORMS, graph.LAYER_UNIFORMS, graph.LIGHT_TEXTURES, plain_light())
    names.add(graph.VOLUMES_APART)
    for stage in stages:
        names.update(color.name for color in stage.target.colors)
        names.add(stage.target.resolution.uniform)
    return names


def _error(text: str, shader: str, name: str, known: Iterable[str]) -> EffectError:
    text = text.format(shader=shader, name=name)
    for guess in get_close_matches(name, known, n=1):
        text += " " + tr("Did you mean {name}?").format(name=repr(guess))
    return EffectError(text)


def target_samplers(render_pass: Pass) -> list[str]:
    """Returns the names of the render targets' textures that the pass reads."""
    declared = declared_uniforms(render_pass)
    given = {*render_pass.textures, *graph.LIGHT_TEXTURES}
    return [name for name in declared.keys() - given if "sampler" in declared[name]]


def reads(render_pass: Pass, name: str) -> bool:
    """Returns whether the pass's shaders use the uniform of this name."""
    return name in _interface(render_pass).read


def declared_uniforms(render_pass: Pass) -> Mapping[str, str]:
    """Returns the GLSL type of each uniform that the pass's shaders declare, by its name."""
    return _interface(render_pass).declared


def _interface(render_pass: Pass) -> Interface:
    defines = tuple((name, str(value)) for name, value in render_pass.defines.items())
    return _parsed(render_pass.shader, defines)


@functools.lru_cache(maxsize=512)
def _parsed(shader: str, defines: tuple[tuple[str, str], ...]) -> Interface:
    return parse_interface(program_source(shader, dict(defines)))


@functools.cache
def _uniforms_in_folder(folder: Path) -> set[str]:
    """Returns the uniforms of every shader in the folder, whatever its defines."""
    sources = (
        source for path in folder.glob("*.frag") for source in program_source(str(path)[:-5], {})
    )
    return {name for source in sources for name in uniforms_in_any_branch(source)}
