"""Reads a user's GLSL for its uniforms and its errors, and prepares it to run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...core.parameters import Color, Number, NumberList, Parameter, Switch, linear_colors
from ...messages import tr
from ...render import graph
from ...render.graph import Uniform
from ...render.opengl.draws import compile_log
from ...render.passes import WHOLE_SCREEN, Pass
from .constants import Constants

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# An array has no control, so a declaration with brackets before any "=" does not match.
_UNIFORM = re.compile(
    r"\buniform\s+(?:(?:low|medium|high)p\s+)?(float|int|bool|vec[234])\s+"
    r"([A-Za-z][\w\s,]{0,2000}(?:=[^;]{0,2000})?);"
)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_RANGE = re.compile(rf"[ \t]*//\s*({_NUMBER})\s+to\s+({_NUMBER})")
_LOOP = re.compile(r"\b(for|while)\s*\(")
_NESTING = {"(": 1, ")": -1}
MOST_LOOP_STEPS = 16_384  # One pixel may take this many steps in all of its loops.
_FIRST_LINE = 100_001  # The user's lines are numbered from here, to tell them from ours.
_LOG_LINE = re.compile(r"\b1(\d{5})\b\)?(?:\(\d+\))?\s*:\s*(.*)")
_UNBOUNDED = 1e9


class Control(NamedTuple):
    """A uniform's GLSL type, and the parameter that edits it."""

    kind: str
    parameter: Parameter

    def uniform(self, value: Any) -> Uniform:
        """Returns a value of the parameter as the numbers that the shader gets."""
        checked = self.parameter.checked(value)
        if self.kind in ("float", "int", "bool"):
            return float(checked)
        is_color = isinstance(self.parameter, Color)
        numbers = (
            linear_colors([checked])[0].tolist() if is_color else [*checked, *checked[-1:] * 3]
        )
        return tuple(numbers[: int(self.kind[-1])])


def _without_comments(code: str) -> str:
    """Replaces comments with spaces, so that everything else stays in its place."""
    return _COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), code)


class _Declaration(NamedTuple):
    kind: str
    name: str
    default: list[float] | None  # It is None if the initial value cannot be worked out.
    stated_range: list[float]
    line: int


def _declarations(code: str) -> Iterator[_Declaration]:
    """Yields each uniform that gets a control. One statement may declare several."""
    text = _without_comments(code)
    constants = Constants(text)
    for match in _UNIFORM.finditer(text):
        stated = _RANGE.match(code, match.end())
        stated_range = sorted(map(float, stated.groups())) if stated else [-_UNBOUNDED, _UNBOUNDED]
        line = text.count("\n", 0, match.start()) + 1
        for declarator in _split_at_commas(match[2]):
            name, has_value, expression = declarator.partition("=")
            try:
                default = constants.value(match[1], expression if has_value else "0").tolist()
            except ValueError:
                default = None
            yield _Declaration(match[1], name.strip(), default, stated_range, line)


def _split_at_commas(text: str) -> Iterator[str]:
    """Splits the text at the commas that are outside parentheses."""
    start = depth = 0
    for index, character in enumerate(text):
        depth += _NESTING.get(character, 0)
        if character == "," and not depth:
            yield text[start:index]
            start = index + 1
    yield text[start:]


def controls(code: str) -> list[Control]:
    """Returns a control for each uniform whose initial value is known."""
    found = {
        each.name: Control(each.kind, _parameter(each, each.default))
        for each in _declarations(code)
        if each.default is not None
    }
    return list(found.values())


def _parameter(declared: _Declaration, default: list[float]) -> Parameter:
    kind, name = declared.kind, declared.name
    if kind == "bool":
        return Switch(name, name, "", default[0])
    # A colour button cannot hold a colour that is brighter than white.
    is_color = len(default) > 2 and all(0 <= number <= 1 for number in default)
    if is_color and re.search("colou?r|tint", name, re.IGNORECASE):
        encoded = (
            1.055 * n ** (1 / 2.4) - 0.055 if n > 0.0031308 else 12.92 * n for n in default[:3]
        )
        alpha = default[3] if kind == "vec4" else 1
        return Color(
            name, name, "", "#" + "".join(f"{round(255 * n):02x}" for n in (alpha, *encoded))
        )
    # The range grows to hold the initial value, which would otherwise change unnoticed.
    low, high = min(*declared.stated_range, *default), max(*declared.stated_range, *default)
    if len(default) > 1:
        return NumberList(name, name, "", default, low, high)
    return Number(name, name, "", float(default[0]), low, high)


def uniforms(code: str, values: Mapping[str, Any]) -> dict[str, Uniform]:
    """Returns the uniforms for these values. Raises ValueError if a control refuses one."""
    found = {}
    for control in controls(code):
        name = control.parameter.name
        try:
            found[f"user_{name}"] = control.uniform(values.get(name, control.parameter.default))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return found


def runnable_code(code: str) -> str:
    """Returns the code with its uniforms renamed and its loops bounded.

    Its names then cannot clash with ours, and no slip can hang QGIS.
    """
    declared = "".join(
        f"uniform {kind if kind.startswith('vec') else 'float'} user_{p.name};\n"
        f"#define {p.name} {kind}(user_{p.name})\n"
        for kind, p in controls(code)
    )
    text = _UNIFORM.sub(lambda match: "\n" * match[0].count("\n"), _without_comments(code))
    for loop in reversed(list(_LOOP.finditer(text))):
        end, depth = loop.end(), 1
        while depth and end < len(text):
            depth += _NESTING.get(text[end], 0)
            end += 1
        if loop[1] == "for":
            text = f"{text[:end]} if (!mayLoop()) break; else {text[end:]}"
        else:
            text = f"{text[: loop.end()]}({text[loop.end() : end]} && mayLoop()){text[end:]}"
    return f"{declared}#line {_FIRST_LINE}\n{text}\n#line 1\n"


def custom_pass(code: str) -> Pass:
    """Returns a full-screen pass that runs the code, with no inputs yet."""
    defines = {"MOST_LOOP_STEPS": MOST_LOOP_STEPS}
    return Pass(
        "custom/custom", graph.ANIMATED_MARKS, WHOLE_SCREEN, {}, defines, code=runnable_code(code)
    )


def has_loops(code: str) -> bool:
    return bool(_LOOP.search(_without_comments(code)))


def first_error(code: str) -> tuple[int, str] | None:
    """Returns the first error's line, counted from 1, and its description, or else None."""
    for each in _declarations(code):
        if each.default is None:
            return each.line, tr(
                "The initial value of {name} cannot be worked out. Write it as plain numbers."
            ).format(name=each.name)
    log = compile_log(custom_pass(code))
    if not log:
        return None
    errors = [line for line in log.splitlines() if "warning" not in line.lower()] or [log]
    numbered = _LOG_LINE.search(errors[0])
    if numbered:
        return min(int(numbered[1]), code.count("\n") + 1), numbered[2].removeprefix("error: ")
    return code.count("\n") + 1, tr("It must define vec3 effect(Scene scene). {log}").format(
        log=errors[0]
    )
