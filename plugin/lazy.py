"""Keeps the code that draws out of QGIS's start, which needs only what is declared."""

from __future__ import annotations

from typing import Any, Callable


def lazy(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called."""

    def call(*arguments: Any) -> Any:
        # QGIS watches __import__, and not importlib, for the modules to unload with the plugin.
        return getattr(__import__(module, fromlist=[function]), function)(*arguments)

    return call
