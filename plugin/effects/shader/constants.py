"""Works out GLSL constant expressions, which give a shader's controls their defaults.

The expression is parsed as Python, whose arithmetic has the same grammar. It is never run.
"""

from __future__ import annotations

import ast
import math
import re
from contextlib import suppress
from typing import Callable

import numpy as np

from ...arrays import Array

_LONGEST_EXPRESSION = 2000
_DEEPEST_MACRO = 8
_DEFINE = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.*)$", re.MULTILINE)
_CONST = re.compile(r"\bconst\s+(\w+)\s+(\w+)\s*=([^;{}]{1,2000});")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_SUFFIX = re.compile(r"(?<![\w.])((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)[fFuU]\b")
_OCTAL = re.compile(r"(?<![\w.])(?<![\d.][eE][+-])0([0-7]+)(?![\w.])")
_TYPES = {
    "float": (float, 1),
    "int": (int, 1),
    "bool": (bool, 1),
    **{f"vec{size}": (float, size) for size in (2, 3, 4)},
}


def _divided(first: Array, second: Array) -> Array:
    """Divides as GLSL does, where two integers give an integer."""
    return np.asarray((first / second).astype(np.result_type(first, second)))


_OPERATORS: dict[type, Callable[..., Array]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: _divided,
    ast.Mod: np.fmod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
# The keys are each function's name and its number of arguments.
_FUNCTIONS: dict[tuple[str, int], Callable[..., Array]] = {
    **{
        (name, 1): getattr(np, name)
        for name in [
            "radians",
            "degrees",
            "sin",
            "cos",
            "tan",
            "sqrt",
            "exp",
            "exp2",
            "log",
            "log2",
            "abs",
            "sign",
            "floor",
            "ceil",
        ]
    },
    **{(f"a{name}", 1): getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    ("length", 1): lambda vector: np.array([np.linalg.norm(vector)]),
    ("normalize", 1): lambda vector: vector / np.linalg.norm(vector),
    ("atan", 2): np.arctan2,
    ("pow", 2): np.float_power,
    ("mod", 2): lambda value, period: np.mod(value, period, dtype=float),
    ("min", 2): np.minimum,
    ("max", 2): np.maximum,
    ("clamp", 3): np.clip,
    ("mix", 3): lambda first, second, share: first + share * (second - first),
}


class Constants:
    """Knows the `const` values and the plain `#define` macros of code that has no comments."""

    def __init__(self, code: str) -> None:
        definitions = _DEFINE.findall(code)
        self._macros = dict(definitions)
        for name, text in definitions:
            if self._macros[name] != text:
                self._macros[name] = "?"  # Only the preprocessor knows which definition holds.
        self._values = {"true": np.array([True]), "false": np.array([False])}
        self._values["TAU"] = np.array([math.tau])
        seen = set()
        for kind, name, expression in _CONST.findall(code):
            self._values.pop(name, None)
            if name not in seen:  # A name that is declared twice is left unknown.
                with suppress(ValueError):
                    self._values[name] = self.value(kind, expression)
            seen.add(name)

    def value(self, kind: str, expression: str) -> Array:
        """Returns the components of a value of this GLSL type, or raises ValueError."""
        text = _OCTAL.sub(r"0o\1", _SUFFIX.sub(r"\1", self._expanded(expression)))
        try:
            with np.errstate(all="raise", under="ignore"):
                tree = ast.parse(" ".join(text.split()), mode="eval")
                values = _constructed(kind, self._evaluated(tree.body))
        except (SyntaxError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
            raise ValueError(expression) from error
        if not np.isfinite(values).all():
            raise ValueError(expression)
        return values

    def _expanded(self, text: str) -> str:
        for _ in range(_DEEPEST_MACRO):
            text = _NAME.sub(lambda name: self._macros.get(name[0], name[0]), text)
            if len(text) > _LONGEST_EXPRESSION:
                raise ValueError(text)
        return text

    def _evaluated(self, node: ast.expr) -> Array:
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            return np.array([node.value], type(node.value))
        if isinstance(node, ast.Name):
            return self._values[node.id]
        if isinstance(node, ast.UnaryOp):
            return _OPERATORS[type(node.op)](self._evaluated(node.operand))
        if isinstance(node, ast.BinOp):
            left, right = self._evaluated(node.left), self._evaluated(node.right)
            return _OPERATORS[type(node.op)](left, right)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            arguments = [self._evaluated(each) for each in node.args]
            if node.func.id in _TYPES:
                return _constructed(node.func.id, np.concatenate(arguments))
            return _FUNCTIONS[node.func.id, len(arguments)](*arguments)
        raise TypeError(node)


def _constructed(kind: str, components: Array) -> Array:
    """Acts as a GLSL constructor: one component fills a vector, and spare ones are dropped.

    Too few components raise ValueError.
    """
    element, size = _TYPES[kind]
    return np.broadcast_to(components[:size], size).astype(element)
