"""The colour scales of a weather radar's moments."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array
from ...sources.radar.moments import MOMENTS, REFLECTIVITY

# These follow the order of the US National Weather Service's scale, in steps of 5 dBZ from 5.
_REFLECTIVITY = (
    "#4fd8e0 #2a9df0 #2350e6 #3fe83f #1fbe2a #128a1e #fbf22a #e8bc14 #fd8f12 #f51d1d #cc1212 "
    "#99101c #f52bf0 #9854c6"
)
_TOWARD_AWAY = "#9df5e8 #19e65a #0fb32e #0d8220 #4f7d52 #8a5f62 #8f1418 #c4161c #f53a2a #ffb08a"
_SPECTRUM = "#3b3f99 #2f7fe0 #3fc6dc #35b84a #b4dc32 #fbe22a #fd9a1a #ee3a1e #b01238 #f08ad8"
# In these, lightness alone tells the order, or else blue stands against orange.
_BY_LIGHTNESS = (
    "#27306b #2f4491 #2f5da8 #2f78b0 #3592ad #4da8a0 #77b98c #a6c573 #d0cc5a #efd245 #fbdf5e "
    "#fdeb93 #fef5c6 #ffffff"
)
_BLUE_ORANGE = "#10306b #1f5aa6 #4288c7 #83b6df #c9def0 #fbe0bd #f7b467 #e3832a #b35806 #6e3306"


class Scale(NamedTuple):
    """Classes of equal width. The first and the last take in all that lies beyond them."""

    low: float
    step: float
    colors: tuple[str, ...]
    unit: str

    @property
    def high(self) -> float:
        return self.low + self.step * len(self.colors)

    def indices(self, values: Any) -> Array:
        """Returns each value's class. A value at a limit belongs to the class above it."""
        classes = np.floor((values - self.low) / self.step + 1e-4)
        return np.asarray(np.fmin(np.fmax(classes, 0), len(self.colors) - 1), np.intp)

    def color_of(self, value: float) -> str:
        return self.colors[int(self.indices(value))]

    def classes(self) -> list[tuple[float, str, str]]:
        """Returns each class's upper limit, colour and label."""
        limits = [round(self.low + self.step * (n + 1), 2) for n in range(len(self.colors) - 1)]
        between = (f"{low:g} … {high:g}" for low, high in zip(limits, limits[1:]))
        labels = (f"< {limits[0]:g}", *between, f"≥ {limits[-1]:g}")
        texts = (f"{label} {self.unit}".strip() for label in labels)
        return list(zip([*limits, math.inf], self.colors, texts))


_SCALES = {
    REFLECTIVITY: (5, 5, _REFLECTIVITY),
    "velocity": (-30, 6, _TOWARD_AWAY),
    "spectrum_width": (0, 1, _SPECTRUM),
    "zdr": (-2, 0.75, _SPECTRUM),
    "rhohv": (0.8, 0.02, _SPECTRUM),
    "phidp": (0, 18, _SPECTRUM),
    "kdp": (-1, 0.5, _SPECTRUM),
}


def scale_of(
    moment: str, color_blind: bool = False, start: float | None = None, end: float | None = None
) -> Scale:
    """Returns a moment's usual scale, or its colours spread from a start to an end."""
    usual, step, names = _SCALES[moment]
    colors, low = names.split(), usual if start is None else start
    high = usual + step * len(colors) if end is None else end
    step = (high - low) / len(colors) if high > low else step
    if color_blind:
        safe = (_BLUE_ORANGE if names == _TOWARD_AWAY else _BY_LIGHTNESS).split()
        last = len(colors) - 1
        colors = [safe[round(index * (len(safe) - 1) / last)] for index in range(last + 1)]
    return Scale(low, step, tuple(colors), MOMENTS[moment].unit)
