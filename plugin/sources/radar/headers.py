"""What a radar file says of itself, short of its gates."""

from __future__ import annotations

from typing import NamedTuple

from .moments import Quantity

USUAL_BEAM_WIDTH_DEG = 1.0


class Unreadable(ValueError):
    """A file cannot be used. The text gives the cause, without the file's name."""


class RadarSite(NamedTuple):
    name: str
    longitude: float
    latitude: float
    antenna_m: float  # above the sea
    beam_width_deg: float | None  # Not every file states it.


class SweepHeader(NamedTuple):
    path: str
    number: int  # of the sweep in its file
    tilt_deg: float
    start_s: float
    end_s: float
    range_m: float  # along the beam, to the end of the last gate
    gate_m: float
    quantities: tuple[Quantity, ...]


class Header(NamedTuple):
    site: RadarSite
    sweeps: tuple[SweepHeader, ...]  # They are in the order of their tilts.
