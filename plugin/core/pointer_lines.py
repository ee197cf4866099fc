"""The lines in the air or on the ground by which the pointer finds an effect's features."""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable, NamedTuple

from ..arrays import Array

if TYPE_CHECKING:
    from ..geo.polylines import Polylines


class PointerLines(NamedTuple):
    """Lines as they are drawn, whose owners are indices into `ids`."""

    lines: Polylines
    ids: Array
    describe: Callable[[int], str]  # It returns an owner's value in words.
    radii_m: Array | None = None  # For each owner, what is drawn reaches this far from its lines.
