"""Signal connections that are undone together."""

from __future__ import annotations

from typing import Any, Callable

from qgis.PyQt.QtCore import QObject


class Connections:
    def __init__(self) -> None:
        self._made: list[Any] = []

    def add(self, signal: Any, slot: Callable[..., Any]) -> None:
        # The slot is kept too: PyQt lets the collector empty one that is still connected.
        self._made.append((signal.connect(slot), slot))

    def clear(self) -> None:
        """Safe even where a sender has been deleted."""
        for connection, _ in self._made:
            QObject.disconnect(connection)
        self._made.clear()
