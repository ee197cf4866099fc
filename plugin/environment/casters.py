"""Lists the ways to find what casts shadows in a layer. Effects add to the list."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Callable, NamedTuple

from qgis.core import QgsDateTimeRange, QgsMapLayer

from ..core.parameters import LinkReader


class Caster(NamedTuple):
    """The solid shapes of one layer."""

    key: Hashable  # It changes whenever they do.
    reader: Callable[[], LinkReader]  # On the main thread, this gives a reader of Obstacles.


# Each takes a layer, the map's time, and the scene's units per metre of height.
CASTER_FINDERS: list[Callable[[QgsMapLayer, QgsDateTimeRange | None, float], Caster | None]] = []
