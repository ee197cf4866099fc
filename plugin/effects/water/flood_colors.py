"""The classes in which a flood can be coloured, and their legend."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from qgis.core import QgsGradientColorRamp, QgsGradientStop
from qgis.PyQt.QtGui import QColor

from ...core.parameters import Choice, DateTime, NumberList
from ...messages import tr
from ...physics.units import FOOT_M

DEPTH_COLORS = ("#cfe8f3", "#8cc5e3", "#4a9bd1", "#2068ae", "#0b2f6b")
_ARRIVAL_COLORS = ("#3b0f70", "#8c2981", "#de4968", "#fe9f6d", "#fcf6b1")
# The limits and the words are those of the United Kingdom's method, Defra FD2321.
_HAZARD_LIMITS = (0.75, 1.25, 2.0)
_HAZARD_COLORS = ("#fff3a6", "#fdb04a", "#ee5f2a", "#8c0a3a")
_HAZARD_LABELS = (tr("Caution"), tr("Danger for some"), tr("Danger for most"), tr("Danger for all"))

# fmt: off
COLOR_PARAMETERS = (
    Choice("color_by", tr("Colour by"), tr("Hazard needs a model's velocities."), "natural",
           (("natural", tr("Natural water")), ("depth", tr("Depth")),
            ("arrival", tr("Arrival time")), ("hazard", tr("Hazard to people")))),
    Choice("depth_unit", tr("Depth unit"), tr("Of the depth classes and their legend."), "m",
           (("m", "m"), ("ft", "ft"))),
    NumberList("depth_classes", tr("Depth classes"), tr("Their upper limits, in the depth unit."),
               (0.3, 1.0, 2.0, 4.0), 0, 10_000),
    NumberList("arrival_classes_h", tr("Arrival classes"), tr("Their upper limits, in hours."),
               (1.0, 3.0, 6.0, 12.0), 0, 1_000_000),
    DateTime("arrival_from", tr("Hours count from"),
             tr("Without one, from the start of the series or the model."), ""),
)
# fmt: on


class Classes(NamedTuple):
    """Colours and their labels. There is one more of each than there are limits."""

    limits: list[float]  # in metres, hours or the hazard's rating
    colors: list[str]
    labels: list[str]


def flood_classes(values: Mapping[str, Any]) -> Classes | None:
    """Returns the classes that the values ask for, or None for natural water."""
    if values["color_by"] == "depth":
        unit = values["depth_unit"]
        limits, *rest = _ranges(values["depth_classes"], unit, DEPTH_COLORS)
        return Classes([each * (FOOT_M if unit == "ft" else 1) for each in limits], *rest)
    if values["color_by"] == "arrival":
        return _ranges(values["arrival_classes_h"], "h", _ARRIVAL_COLORS)
    if values["color_by"] == "hazard":
        return Classes(list(_HAZARD_LIMITS), list(_HAZARD_COLORS), list(_HAZARD_LABELS))
    return None


def _ranges(given: Any, unit: str, stops: tuple[str, ...]) -> Classes:
    limits = sorted(set(given))
    inner = [QgsGradientStop(n / (len(stops) - 1), QColor(each)) for n, each in enumerate(stops)]
    ramp = QgsGradientColorRamp(QColor(stops[0]), QColor(stops[-1]), False, inner[1:-1])
    colors = [ramp.color(index / len(limits)).name() for index in range(len(limits) + 1)]
    labels = [*(f"≤ {each:g} {unit}" for each in limits), f"> {limits[-1]:g} {unit}"]
    return Classes(limits, colors, labels)


def class_legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    classes = flood_classes(values)
    if classes is None:
        return []
    texts = {"depth": tr("Depth {range}"), "arrival": tr("Arrives after {range}")}
    text = texts.get(values["color_by"], "{range}")
    return [(color, text.format(range=each)) for color, each in zip(*classes[1:])]
