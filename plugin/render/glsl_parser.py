"""Finds the uniforms in GLSL source, without a graphics driver."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
_UNIFORM = re.compile(r"\buniform\s+(\w+)\s+([^;]+);")
_FUNCTION = re.compile(r"^\w+\s+(\w+)\s*\([^)]*\)\s*\{", re.MULTILINE)
_TERM = re.compile(r"\s*(!?)\s*(?:defined\s*\(?\s*(\w+)\s*\)?|\[(True|False)\])\s*")
_GROUP = re.compile(r"(?<!defined)\(((?:[^()]|(?<=defined)\(\w+\))*)\)")


class Interface(NamedTuple):
    """The uniforms of a shader program."""

    declared: dict[str, str]  # each one's GLSL type, by its name
    read: set[str]  # An included file may declare uniforms for functions that are never called.


def parse_interface(sources: tuple[str, str]) -> Interface:
    """Returns the uniforms that the vertex and fragment source keep after preprocessing."""
    found = Interface({}, set())
    for source in sources:
        macros: dict[str, str] = {}
        code = "\n".join(_active_lines(_COMMENT.sub("", source), macros))
        declared = {macros.get(name, name): kind for name, kind in _uniforms(code)}
        found.declared.update(declared)
        found.read.update(declared.keys() & names_reached(_UNIFORM.sub("", code), macros))
    return found


def uniforms_in_any_branch(source: str) -> set[str]:
    """Returns the names of all the uniforms in the source, whatever is defined."""
    return {name for name, _ in _uniforms(_COMMENT.sub("", source))}


def function_bodies(code: str) -> defaultdict[str, str]:
    """Returns the text from each function's opening brace to the next function, by its name."""
    bodies = defaultdict[str, str](str)
    _, *pieces = _FUNCTION.split(code)
    for name, body in zip(pieces[::2], pieces[1::2]):
        bodies[name] += body  # Overloads share a name.
    return bodies


def names_reached(code: str, macros: Mapping[str, str]) -> set[str]:
    """Returns the names that main() uses, directly or through functions and macros."""
    bodies = function_bodies(code)
    for name, value in macros.items():
        bodies[name] += f" {value}"
    reached: set[str] = set()
    pending = {"main"}
    while pending:
        reached |= pending
        pending = {word for name in pending for word in re.findall(r"\w+", bodies[name])} - reached
    return reached


def _uniforms(source: str) -> Iterator[tuple[str, str]]:
    for kind, names in _UNIFORM.findall(source):
        if "=" not in names:  # A uniform with an initial value needs no other.
            yield from ((name.partition("[")[0].strip(), kind) for name in names.split(","))


def _active_lines(source: str, macros: dict[str, str]) -> Iterator[str]:
    """Yields the lines that the preprocessor keeps. Their #defines go into `macros`."""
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
