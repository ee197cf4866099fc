"""Shows a number from a field as a size and a colour, and explains that in a legend."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from qgis.core import QgsProperty
from qgis.PyQt.QtCore import QLocale

from ...arrays import Array
from ...core.effect import Values
from ...core.parameters import linear_colors
from ...messages import tr
from ...sources.quantities import read_number

_GAMMAS = np.array([2.2, 2.2, 2.2, 1])


def number_text(number: float, digits: int = 12) -> str:
    """Returns a number as the user's locale writes it."""
    return str(QLocale().toString(float(number), "g", digits))


def ramp_colors(ramp: str, shares: Array) -> Array:
    """Returns the linear colours of a Ramp parameter's value at shares from 0 to 1."""
    stops = linear_colors(ramp.split(";")) ** (1 / _GAMMAS)  # QGIS's ramps mix encoded colours.
    places = np.linspace(0, 1, len(stops))
    mixed = np.column_stack([np.interp(shares, places, channel) for channel in stops.T])
    return np.asarray(mixed**_GAMMAS)


def magnitude_legend(
    values: Values, magnitude: QgsProperty, full: float | None
) -> list[tuple[str, str]]:
    """Returns legend rows from the magnitude that has the full size down to 0."""
    # A field's name may hold braces, which the legend would fill in.
    name = (magnitude.field() or magnitude.asExpression()).replace("{", "{{").replace("}", "}}")
    if full is None:
        full = _largest(values, magnitude.field())
    if not values["ramp"]:
        most = tr("the largest") if full is None else number_text(full)
        return [("color", tr("{field}: up to {most}").format(field=name, most=most))]
    stops = values["ramp"].split(";")
    rows = []
    for stop in np.unique(np.linspace(0, len(stops) - 1, 4).round().astype(int))[::-1]:
        share = stop / max(len(stops) - 1, 1)
        amount = f"{share:.0%}"
        if full is not None:
            amount = number_text(
                round(share * full) if full >= 100 else float(f"{share * full:.3g}")
            )
        rows.append((stops[stop], f"{name}: {amount}"))
    return rows


def _largest(values: Values, field: str) -> float | None:
    """Returns the largest number in one of the source's fields, or None if it has none."""
    source, numbers = values["source"], []
    index = source.fields().lookupField(field)
    if index < 0:
        return None
    # In text, "9" would be larger than "10".
    is_text = not source.fields().at(index).isNumeric()
    for value in source.uniqueValues(index) if is_text else [source.maximumValue(index)]:
        with suppress(ValueError):
            numbers.append(read_number(value))
    return max(numbers, default=None)
