"""Settles what the effect's automatic values stand for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...messages import tr
from ...sources.radar.moments import REFLECTIVITY
from .palettes import Scale, scale_of

_WEAKEST_DBZ = 10.0  # Most weaker echoes are insects, dust and clear air.
_SURFACES = {
    REFLECTIVITY: (20, 35, 45, 55),
    "velocity": (-15, 15),
    "spectrum_width": (4, 8),
    "zdr": (1.5, 3),
    "rhohv": (0.9, 0.97),
    "phidp": (60, 120),
    "kdp": (1, 2),
}


class Look(NamedTuple):
    """The settings that hold for the whole layer."""

    moment: str
    display: str
    scale: Scale
    least: float  # Lower values are left out.
    surfaces: tuple[float, ...]
    tilt_deg: float

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Look:
        moment, display, threshold = values["moment"], values["display"], values["threshold"]
        is_safe = values["palette"] == "color_blind"
        scale = scale_of(moment, is_safe, values["scale_from"], values["scale_to"])
        least = _WEAKEST_DBZ if moment == REFLECTIVITY else float("-inf")
        least = least if threshold is None else threshold
        surfaces = tuple(values["surface_values"]) or _SURFACES[moment]
        if display == "surfaces" and moment == REFLECTIVITY:
            least = surfaces[0]
        return cls(moment, display, scale, least, surfaces, values["tilt_deg"])

    @property
    def is_power(self) -> bool:
        return self.moment == REFLECTIVITY

    def text(self, value: float) -> str:
        """Returns a value with its unit."""
        return f"{value:.{1 if self.scale.step >= 1 else 2}f} {self.scale.unit}".strip()


def legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Returns the classes that can show, from the highest down."""
    look = Look.of(values)
    classes = [each for each in look.scale.classes() if each[0] > look.least]
    rows = [(color, label) for _, color, label in classes]
    if look.display == "surfaces" and not values["section"]:
        rows = [
            (look.scale.color_of(value), f"{value:g} {look.scale.unit}") for value in look.surfaces
        ]
    is_flat = look.display == "sweep" or values["section"]
    nothing = [("#60202830", tr("Nothing found"))] if is_flat else []
    sample = [] if values["file"] else [("#00000000", tr("A made-up storm"))]
    return [*sample, *reversed(rows), *nothing]
