"""Reads numbers and their units as people write them."""

from __future__ import annotations

import numbers
import re
from typing import Any

from ..messages import tr

_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def read_number(value: Any) -> float:
    if isinstance(value, str):
        text = value.strip().replace("．", ".").replace("－", "-")  # float() takes wide digits only
        if _THOUSANDS_OR_DECIMALS.fullmatch(text):
            raise ValueError(
                tr("in {value} the comma may mark decimals or thousands").format(value=repr(value))
            )
        try:
            return float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
        except ValueError:
            pass
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):
        return float(value)
    raise ValueError(tr("{value} is not a number").format(value=repr(value)))
