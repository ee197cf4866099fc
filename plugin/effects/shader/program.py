"""A user's GLSL: the uniforms that it declares, and its errors by line."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...messages import tr
from ...render.opengl.draws import compile_log
from ...render.passes import WHOLE_SCREEN, Pass, Stage, Uniform
from ..parameters import Color, Number, NumberList, Parameter, Switch, linear_colors

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_UNIFORM = re.compile(r"\buniform\s+(float|int|bool|vec[234])\s+([A-Za-z]\w*)\s*(?:=([^;]*))?;")
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_RANGE = re.compile(rf"//\s*({_NUMBER})\s+to\s+({_NUMBER})")
_LOOP = re.compile(r"\b(for|while)\s*\(")
_MOST_LOOP_STEPS = 1024
_FIRST_LINE = 100_001  # the user's lines are numbered from here, to tell them from ours
_LOG_LINE = re.compile(r"\b1(\d{5})\b\)?(?:\(\d+\))?\s*:\s*(.*)")
_FAR = 1e9


class Control(NamedTuple):
    kind: str
    parameter: Parameter

    def uniform(self, value: Any) -> Uniform:
        checked = self.parameter.checked(value)
        if self.kind in ("float", "int", "bool"):
            return float(checked)
        is_color = isinstance(self.parameter, Color)
        numbers = (
            linear_colors([checked])[0].tolist() if is_color else [*checked, *checked[-1:] * 3]
        )
        return tuple(numbers[: int(self.kind[-1])])


def _without_comments(code: str) -> str:
    """Everything else stays in its place."""
    return _COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), code)


def controls(code: str) -> list[Control]:
    found = {}
    for match in _UNIFORM.finditer(_without_comments(code)):
        kind, name, start = match[1], match[2], re.sub(r"vec\d", "", match[3] or "")
        numbers = [float(each) for each in re.findall(_NUMBER, start)] or [0.0]
        stated = _RANGE.match(code[match.end() :].lstrip(" \t"))
        low, high = sorted(map(float, stated.groups())) if stated else (-_FAR, _FAR)
        parameter: Parameter = Number(name, name, "", min(max(numbers[0], low), high), low, high)
        if kind == "bool":
            parameter = Switch(name, name, "", "true" in start)
        elif kind in ("vec3", "vec4") and re.search("colou?r|tint", name, re.IGNORECASE):
            *rgb, alpha = (min(max(n, 0), 1) for n in [*(numbers * 3)[:3], *numbers[3:4], 1.0][:4])
            encoded = (
                alpha,
                *(1.055 * n ** (1 / 2.4) - 0.055 if n > 0.0031308 else 12.92 * n for n in rgb),
            )
            parameter = Color(
                name, name, "", "#" + "".join(f"{round(255 * n):02x}" for n in encoded)
            )
        elif kind.startswith("vec"):
            parameter = NumberList(name, name, "", (numbers * 4)[: int(kind[-1])], low, high)
        found[name] = Control(kind, parameter)
    return list(found.values())


def uniforms(code: str, values: Mapping[str, Any]) -> dict[str, Uniform]:
    """Raises ValueError for a value that its control does not allow."""
    found = {}
    for control in controls(code):
        name = control.parameter.name
        try:
            found[f"user_{name}"] = control.uniform(values.get(name, control.parameter.default))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return found


def prepared(code: str) -> str:
    """With its uniforms apart from ours, and its loops bounded so that no slip can hang QGIS."""
    declared = "".join(
        f"uniform {kind if kind.startswith('vec') else 'float'} user_{p.name};\n"
        f"#define {p.name} {kind}(user_{p.name})\n"
        for kind, p in controls(code)
    )
    text = _UNIFORM.sub(lambda match: "\n" * match[0].count("\n"), _without_comments(code))
    for loop in reversed(list(_LOOP.finditer(text))):
        end, depth = loop.end(), 1
        while depth and end < len(text):
            depth += {"(": 1, ")": -1}.get(text[end], 0)
            end += 1
        spent = f"++loopSteps > {_MOST_LOOP_STEPS}"
        if loop[1] == "for":
            text = f"{text[:end]} if ({spent}) break; else {text[end:]}"
        else:
            text = f"{text[: loop.end()]}!({spent}) && ({text[loop.end() : end]}){text[end:]}"
    return f"{declared}#line {_FIRST_LINE}\n{text}\n#line 1\n"


def custom_pass(code: str) -> Pass:
    return Pass("custom/custom", Stage.DRAPE, WHOLE_SCREEN, {}, code=prepared(code))


def first_error(code: str) -> tuple[int, str] | None:
    """Its line, counted from 1, and the driver's words."""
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
