"""The two kinds of parameter that only the shader effect has."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...arrays import Array
from ...core.parameters import Parameter, Text
from ...messages import tr

_LONGEST_CODE = 200_000


class Code(Text):
    """The user's GLSL."""

    type_name = "GLSL"

    def checked(self, value: Any) -> str:
        code = super().checked(value)
        if len(code) > _LONGEST_CODE:
            raise ValueError(
                tr("it is longer than {limit} characters").format(limit=f"{_LONGEST_CODE:,}")
            )
        return code

    def own_editor(self) -> Any:
        from .editors import CodeEditor

        return CodeEditor()


class Values(Parameter):
    """The values of a shader's uniforms, by name."""

    type_name = "a dict of values by name"

    def checked(self, value: Any) -> dict[str, Any]:
        try:
            if not isinstance(value, Mapping):
                raise TypeError
            return dict(json.loads(json.dumps(dict(value))))
        except TypeError:
            raise ValueError(
                tr("{value} is not a dict of numbers, lists and colours").format(value=repr(value))
            ) from None

    def column(self, values: list[Any]) -> Array:
        return np.array(values, object)

    def own_editor(self) -> Any:
        from .editors import ValuesEditor

        return ValuesEditor()
