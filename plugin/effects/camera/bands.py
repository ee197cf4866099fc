"""The pixel densities into which a camera's view is divided, with their names and colours."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtGui import QColor

from ...messages import tr

BAND_COLORS = "#4f8fe8;#3cc47c;#ffd23f;#f0609e"
# These are the levels of IEC 62676-4, in its editions of 2014 and 2025.
_DORI = {25: tr("Detect"), 62.5: tr("Observe"), 125: tr("Recognise"), 250: tr("Identify")}
_LEVELS_2025: dict[float, str] = {
    20: tr("Overview"),
    40: tr("Outline"),
    80: tr("Discern"),
    125: tr("Perceive"),
    250: tr("Characterise"),
    500: tr("Validate"),
    1500: tr("Scrutinise"),
}


def named_bands(levels: str, bands_px_m: tuple[float, ...]) -> dict[float, str]:
    """Returns each band's label by its density, from the lowest up."""
    names = _LEVELS_2025 if levels == "iec_2025" else _DORI
    densities = names if levels == "iec_2025" else sorted(bands_px_m)
    return {float(px_m): f"{names.get(px_m, '')} ≥ {px_m:g} px/m".strip() for px_m in densities}


def band_colors(ramp: str, count: int) -> list[str]:
    """Returns `count` colours, spread evenly over a ramp of colours separated by semicolons."""
    colors = ramp.split(";") if ramp else ["#808080"]
    places = np.linspace(0, len(colors) - 1, count)
    if count <= len(colors):
        return [colors[round(place)] for place in places]
    channels = np.array([QColor(color).getRgbF() for color in colors]).T
    mixed = np.array([np.interp(places, range(len(colors)), each) for each in channels]).T
    return [QColor.fromRgbF(*row).name() for row in mixed.tolist()]
