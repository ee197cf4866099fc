"""Keeps the code that draws out of QGIS's start, which needs only the declarations."""

from __future__ import annotations

from typing import Any, Callable


def lazy(module: str, function: str) -> Callable[..., Any]:
    """Returns a stand-in for a function, which imports its module when it is first called."""

    def call(*arguments: Any) -> Any:
        # QGIS watches __import__, and not importlib, for the modules to unload with the plugin.
        return getattr(__import__(module, fromlist=[function]), function)(*arguments)

    return call
