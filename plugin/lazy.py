"""Keeps work out of QGIS's start, which needs only the declarations."""

from __future__ import annotations

import re
from typing import Any, AnyStr, Callable, cast


def lazy(module: str, function: str) -> Callable[..., Any]:
    """Returns a stand-in for a function, which imports its module when it is first called."""

    def call(*arguments: Any) -> Any:
        # QGIS watches __import__, and not importlib, for the modules to unload with the plugin.
        return getattr(__import__(module, fromlist=[function]), function)(*arguments)

    return call


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._arguments: tuple[Any, int] = (pattern, flags)

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)  # Later uses find it without this call.
        return value


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Returns a regular expression that is compiled when it is first used."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))
