"""Tells the user when a result rests on flat ground that nobody chose."""

from __future__ import annotations

from typing import Callable

from ..messages import FLAT_GROUND_CURE, note_once, tr
from .terrain_base import Terrain


def report_flat_ground(
    terrain: Terrain, warn: Callable[[str], None], inform: Callable[[str], None] = note_once
) -> None:
    """Warns if the project holds a DEM that is not its terrain, and informs if it holds none.

    Flat ground that was given a height is the user's choice.
    """
    flat = terrain.flat_part()
    if flat is None or flat.offset_m:
        return
    if flat.unused_dem:
        text = tr("The ground is taken to be flat, as “{layer}” is not the project's terrain.")
        warn(f"{text.format(layer=flat.unused_dem)} {FLAT_GROUND_CURE}")
    else:
        text = tr("The project has no terrain, so the ground is taken to be flat.")
        inform(f"{text} {FLAT_GROUND_CURE}")
