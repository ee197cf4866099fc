"""Signal connections that are undone together."""

from __future__ import annotations

from typing import Any, Callable

from qgis.PyQt.QtCore import QObject


class Connections:
    """A set of signal connections that clear() undoes together."""

    def __init__(self) -> None:
        self._made: list[Any] = []

    def add(self, signal: Any, slot: Callable[..., Any]) -> None:
        # The slot is kept too, or the garbage collector could clear it while it is connected.
        self._made.append((signal.connect(slot), slot))

    def clear(self) -> None:
        """Disconnects them all. This is safe even if a sender has been deleted."""
        for connection, _ in self._made:
            QObject.disconnect(connection)
        self._made.clear()
