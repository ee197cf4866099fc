"""The words of aviation weather reports (METAR), as parameter values."""

from __future__ import annotations

import re
from typing import Any

from ...messages import tr
from ..parameters import Number, Text

# The middle of each range of eighths.
_SKY_PCT = {
    **dict.fromkeys(("SKC", "CLR", "NSC", "NCD", "CAVOK"), 0.0),
    **{"FEW": 18.75, "SCT": 43.75, "BKN": 75.0, "OVC": 100.0, "OVX": 100.0, "VV": 100.0},
}
# Light, moderate and heavy, in mm/h of water.
_RAIN = {"DZ": (0.2, 0.4, 1.0), "RA": (1.0, 5.0, 20.0), "UP": (0.5, 2.0, 5.0)}
_SNOW = {
    **dict.fromkeys(("SN", "PL", "GS", "GR"), (0.5, 1.5, 4.0)),
    **dict.fromkeys(("SG", "IC"), (0.05, 0.1, 0.3)),
}
_OTHER_CODES = "MI PR BC DR BL SH TS FZ BR FG FU VA DU SA HZ PY PO SQ FC SS DS VC RE"
_GROUP = re.compile(f"NSW|[+-]?({'|'.join([*_RAIN, *_SNOW, *_OTHER_CODES.split()])})+")
_FLASHES_PER_MIN = 6.0


class Cover(Number):
    """A share of the sky, which a field may give in eighths or as FEW, SCT, BKN or OVC."""

    def units(self) -> dict[str, Any]:
        return {"%": lambda value: value, "okta": lambda value: min(value, 8) * 12.5}

    def from_field(self, value: Any, unit: str = "") -> float | None:
        word = str(value).strip().upper()
        return _SKY_PCT[word] if word in _SKY_PCT else super().from_field(value, unit)


class PresentWeather(Text):
    def checked(self, value: Any) -> str:
        groups = super().checked(value).upper().split()
        for group in groups:
            if not _GROUP.fullmatch(group):
                raise ValueError(
                    tr("{value} is not a weather code such as -RA or +TSRA").format(
                        value=repr(group)
                    )
                )
        return " ".join(groups)


def reported_rates(report: str) -> tuple[float, float, float]:
    """Rain and snow in mm/h, and flashes a minute."""
    rain = snow = flashes = 0.0
    for group in report.split():
        strength = {"-": 0, "+": 2}.get(group[0], 1)
        codes = re.findall("..", group.lstrip("+-"))
        if "TS" in codes and "RE" not in codes:
            flashes = _FLASHES_PER_MIN
        if not {"VC", "RE", "BL", "DR"} & set(codes):  # nearby, past, or only blown about
            falling = [code for code in codes if code in _RAIN or code in _SNOW]
            rain += sum(_RAIN[code][strength] / len(falling) for code in falling if code in _RAIN)
            snow += sum(_SNOW[code][strength] / len(falling) for code in falling if code in _SNOW)
    return rain, snow, flashes
