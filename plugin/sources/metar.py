"""Reads the codes of aviation weather reports (METAR), from one field or from a whole report."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ..lazy import regex
from ..messages import tr
from .quantities import THOUSANDS_OR_DECIMALS, plain_text, read_number, thousands_or_decimals

# The middle of each range of eighths. OVX and VV mean that the sky is hidden.
_SKY_PCT = {
    **dict.fromkeys(("SKC", "CLR", "NSC", "NCD", "CAVOK"), 0.0),
    **{"FEW": 18.75, "SCT": 43.75, "BKN": 75.0, "OVC": 100.0, "OVX": 100.0, "VV": 100.0},
}
# A layer's height is in hundreds of feet where it is joined on, as in BKN030.
_LAYER = regex(
    rf"(?<!\S)({'|'.join(_SKY_PCT)})(?:(\d{{3}})|/+)?(?:CB|TCU)?/*"
    r"(?: +(\d+(?: \d{3})*[\d.,]*))?(?!\S)"
)
_WEATHER_CODES = (
    "MI|PR|BC|DR|BL|SH|TS|FZ|VC|RE|DZ|RA|SN|SG|IC|PL|GR|GS|UP|"
    "BR|FG|FU|VA|DU|SA|HZ|PY|PO|SQ|FC|SS|DS"
)
_WEATHER = regex(f"NSW|[+-]?({_WEATHER_CODES})+")
_MISSING = regex(r"M|MM|NULL|NA|N/A|NAN|(RE)?/+(SM|KT)?")
_OBSERVATION = regex(r"\b\d{6}Z\b(.*?)(\b(RMK|TEMPO|BECMG|INTER|PROB\d\d|FM\d+)\b|=|$)")
_WIND = regex(r"\b(\d{3}|VRB)P?(\d{2,3})(?:GP?(\d{2,3}))?(KT|MPS|KMH)\b")
_SPEED_UNITS = {"KT": "kt", "MPS": "m/s", "KMH": "km/h"}
_VISIBILITY_GROUP = regex(r"(?<!\S)((\d )?[MP]?[\d/]+(SM|KM)|\d{4}(NDV)?|CAVOK)(?!\S)")
_VISIBILITY = regex(r"[MP<>]?\s*(?:(?:(\d+) +)?(\d+)/([1-9]\d?)|([\d.,]+))\+?\s*(SM|KM|NDV)?")
_VISIBILITY_UNITS = {"SM": "mi", "KM": "km", "NDV": "m", None: ""}


class Reading(NamedTuple):
    """A value that is None if it was not reported, and its unit if the text names one."""

    value: Any
    unit: str = ""


class CloudLayer(NamedTuple):
    """A layer of cloud. Its cover is None if it was not reported."""

    cover_pct: float | None
    base: Reading


def read_weather(text: str) -> list[str]:
    """Returns the groups of present weather, such as -RA and BR."""
    observation = _observation(text)
    if observation is not None:
        return [group for group in observation.split() if _WEATHER.fullmatch(group)]
    groups = [each for each in text.upper().replace(",", " ").split() if not _is_missing(each)]
    for group in groups:
        if not _WEATHER.fullmatch(group):
            raise ValueError(
                tr("{value} is not a weather code such as -RA or +TSRA").format(value=repr(group))
            )
    return groups


def read_ceiling(value: Any) -> CloudLayer | None:
    """Returns the lowest broken or overcast layer or, without one, the layer that covers most.

    Layers are written as "FEW012 BKN030" or "FEW 1200 BKN 3000". A plain number gives None.
    """
    observation = _observation(value)
    text = plain_text(str(value)).upper() if observation is None else observation
    layers = []
    for word, hundreds, height in _LAYER.findall(text):
        base = Reading(None)
        if hundreds:
            base = Reading(100 * int(hundreds), "ft")
        elif height and _SKY_PCT[word] and observation is None:
            if THOUSANDS_OR_DECIMALS.fullmatch(height):
                raise thousands_or_decimals(height, height)
            base = Reading(read_number(height))
        if word == "OVX" and not base.value:  # its height is in a VV layer, and 0 only fills in
            base = Reading(None)
        layers.append(CloudLayer(_SKY_PCT[word], base))
    if layers:
        return min(layers, key=_ceiling_first)
    unreported = observation is not None or all(map(_is_missing, text.split()))
    return CloudLayer(None, Reading(None)) if unreported else None


def read_visibility(value: Any) -> Reading:
    """Returns the visibility. A bound such as 10+ or M1/4 is read as its number.

    A value that is no METAR code is passed on unread.
    """
    text, observation = str(value).strip().upper(), _observation(value)
    if observation is not None:
        group = _VISIBILITY_GROUP.search(observation)
        if group and group[0].isdigit():
            return Reading(int(group[0]), "m")
        text = group[0] if group else "M"
    if _is_missing(text):
        return Reading(None)
    if text == "CAVOK":
        return Reading(10, "km")
    found = _VISIBILITY.fullmatch(text) if isinstance(value, str) else None
    if not found:
        return Reading(value)
    whole, numerator, denominator, number, unit = found.groups()
    distance = number or int(whole or 0) + int(numerator) / int(denominator)
    return Reading(distance, _VISIBILITY_UNITS[unit])


def read_wind(value: Any) -> tuple[Reading, Reading, Reading]:
    """Returns the speed, direction and added gust of a report or a group such as 17012G21KT.

    Any other value is passed on unread as all three. A variable wind has no direction.
    """
    observation = _observation(value)
    text = str(value).strip().upper() if observation is None else observation
    found = _WIND.search(text)
    if not found:
        unreported = observation is not None or text in ("VRB", "VAR") or _is_missing(text)
        reading = Reading(None if unreported else value)
        return reading, reading, reading
    speed, unit = int(found[2]), _SPEED_UNITS[found[4]]
    variable = found[1] == "VRB" or (found[1] == "000" and speed > 0)
    return (
        Reading(speed, unit),
        Reading(None if variable else int(found[1])),
        Reading(max(int(found[3] or 0) - speed, 0), unit),
    )


def _is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(text))


def _ceiling_first(layer: CloudLayer) -> tuple[float, float]:
    """Sorts by cover, with broken as good as overcast, and then by height."""
    height = math.inf if layer.base.value is None else layer.base.value
    return -min(layer.cover_pct or 0, _SKY_PCT["BKN"]), height


def _observation(value: Any) -> str | None:
    """Returns a whole report's groups without remarks and forecast, or None if it is no report."""
    found = _OBSERVATION.search(value.upper()) if isinstance(value, str) else None
    return found[1] if found else None
