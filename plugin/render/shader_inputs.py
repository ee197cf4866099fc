"""Checks that each uniform of a shader gets a value. OpenGL would silently leave it at zero."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ..messages import EffectError, tr
from . import graph
from .glsl import program_source, shader_folder
from .passes import Pass

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
_UNIFORM = re.compile(r"\buniform\s+(\w+)\s+([^;]+);")
_FUNCTION = re.compile(r"^\w+\s+(\w+)\s*\([^)]*\)\s*\{", re.MULTILINE)
_TERM = re.compile(r"\s*(!?)\s*(?:defined\s*\(?\s*(\w+)\s*\)?|\[(True|False)\])\s*")
_GROUP = re.compile(r"(?<!defined)\(((?:[^()]|(?<=defined)\(\w+\))*)\)")


def check_inputs(passes: Iterable[Pass], stages: Iterable[graph.Stage]) -> None:
    """Raises EffectError if a shader lacks an input, or a pass gives one that no shader has.

    `stages` are the effects' own, whose textures any shader may read.
    """
    standard = _standard_inputs([*graph.STANDARD_STAGES, *stages])
    for each in passes:
        given = {*each.textures, *each.uniforms}
        on_map = replace(each, defines={**each.defines, "MAP_VIEW": "1"})
        variants = [each] * each.in_3d + [on_map] * each.on_map
        declared = {name for variant in variants for name in declared_uniforms(variant)}
        read = {name for variant in variants for name in _interface(variant).read}
        for name in sorted(read - given - standard):
            text = tr("The shader {shader} reads “{name}”, but nothing gives it a value.")
            raise _error(text, each.shader, name, given | standard)
        if each.code:  # a user's code declares uniforms of its own
            continue
        # An effect's passes often share one set of inputs, of which each shader reads a part.
        for name in sorted(given - declared - _uniforms_in_folder(shader_folder(each.shader))):
            text = tr("The shader {shader} is given “{name}”, but has no such uniform.")
            raise _error(text, each.shader, name, declared)


def _standard_inputs(stages: Iterable[graph.Stage]) -> set[str]:
    names = {graph.HOST_COLOR, graph.HOST_DEPTH, *graph.CAMERA_UNIFORMS, *graph.SCENE_UNIFORMS}
    names.update(graph.FRAME_UNIFORMS, graph.LAYER_UNIFORMS)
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
    """The names of the render targets' textures that the pass reads."""
    declared = declared_uniforms(render_pass)
    return [name for name in declared.keys() - render_pass.textures if "sampler" in declared[name]]


def declared_uniforms(render_pass: Pass) -> Mapping[str, str]:
    """The GLSL type of each uniform that the pass's shaders declare, by its name."""
    return _interface(render_pass).declared


class _Interface(NamedTuple):
    declared: dict[str, str]
    read: set[str]  # an included file may declare uniforms for functions that are never called


def _interface(render_pass: Pass) -> _Interface:
    defines = tuple((name, str(value)) for name, value in render_pass.defines.items())
    return _parsed(render_pass.shader, defines)


@functools.lru_cache(maxsize=512)
def _parsed(shader: str, defines: tuple[tuple[str, str], ...]) -> _Interface:
    found = _Interface({}, set())
    for source in program_source(shader, dict(defines)):
        macros: dict[str, str] = {}
        code = "\n".join(_active_lines(_COMMENT.sub("", source), macros))
        declared = {macros.get(name, name): kind for name, kind in _uniforms(code)}
        found.declared.update(declared)
        found.read.update(declared.keys() & _words_reached(_UNIFORM.sub("", code), macros))
    return found


def _words_reached(code: str, macros: Mapping[str, str]) -> set[str]:
    """The names that main() uses, directly or through functions and macros."""
    bodies = defaultdict(str, macros)
    _, *pieces = _FUNCTION.split(code)
    for name, body in zip(pieces[::2], pieces[1::2]):
        bodies[name] += body  # overloads share a name
    reached: set[str] = set()
    pending = {"main"}
    while pending:
        reached |= pending
        pending = {word for name in pending for word in re.findall(r"\w+", bodies[name])} - reached
    return reached


@functools.cache
def _uniforms_in_folder(folder: Path) -> set[str]:
    """Those of every shader there, whatever its defines."""
    sources = (
        source for path in folder.glob("*.frag") for source in program_source(str(path)[:-5], {})
    )
    return {name for source in sources for name, _ in _uniforms(_COMMENT.sub("", source))}


def _uniforms(source: str) -> Iterator[tuple[str, str]]:
    for kind, names in _UNIFORM.findall(source):
        if "=" not in names:  # a uniform with an initial value needs no other
            yield from ((name.partition("[")[0].strip(), kind) for name in names.split(","))


def _active_lines(source: str, macros: dict[str, str]) -> Iterator[str]:
    """The lines of code that the preprocessor keeps. Their #defines go into `macros`."""
    # For each open #if: whether its current branch is kept, and whether a later one can be.
    branches: list[tuple[bool, bool]] = []
    for line in source.splitlines():
        match = _DIRECTIVE.match(line)
        directive, rest = match.groups() if match else ("", "")
        if directive in ("if", "ifdef", "ifndef"):
            prefix = {"if": "", "ifdef": "defined ", "ifndef": "!defined "}[directive]
            holds = _holds(prefix + rest, macros)
            branches.append((holds is True, holds is False))
        elif directive in ("elif", "else"):
            holds = directive == "else" or _holds(rest, macros)
            is_open = branches[-1][1]
            branches[-1] = (is_open and holds is True, is_open and holds is False)
        elif directive == "endif":
            branches.pop()
        elif all(is_kept for is_kept, _ in branches):
            if directive == "define":
                name, value = re.split(r"\W|$", rest, maxsplit=1)
                macros[name] = value.strip()
            else:
                yield line


def _holds(condition: str, macros: Mapping[str, str]) -> bool | None:
    """Evaluates defined(), !, && and ||. Any other condition gives None, and is not checked."""
    while group := _GROUP.search(condition):
        condition = condition.replace(group[0], f"[{_holds(group[1], macros)}]")
    alternatives = []
    for alternative in condition.split("||"):
        values = []
        for term in map(_TERM.fullmatch, alternative.split("&&")):
            if term is None:
                return None
            negated, name, literal = term.groups()
            values.append((name in macros or literal == "True") != bool(negated))
        alternatives.append(all(values))
    return any(alternatives)
