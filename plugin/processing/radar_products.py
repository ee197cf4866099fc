"""Declares the products of effects3d:radargrid, with their units and colours."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..effects.echoes.palettes import scale_of
from ..effects.radar.palettes import Classes
from ..messages import tr
from ..sources.radar.moments import REFLECTIVITY

_CLEAR = "#00000000"


class Product(NamedTuple):
    label: str
    unit: str
    limits: Sequence[float] = ()  # They part its classes. Without them, it has its moment's.
    by_nearest: bool = False  # Where ranges overlap, the nearest radar counts, not the greatest.
    has_zero: bool = False  # Nothing found is 0. Other products have no number for it.


MAXIMUM = Product(tr("Column maximum"), "dBZ")
SLICE = Product(tr("Constant-altitude slice"), "", by_nearest=True)
TOP = Product(tr("Echo top"), "m", (0, *range(2000, 15_000, 1000)))
LIQUID = Product(
    tr("Vertically integrated liquid"),
    "kg/m²",
    (0.1, 0.5, 1, 2, 4, 7, 10, 15, 20, 30, 40, 50, 60, 70),
    has_zero=True,
)
_RAIN_LIMITS = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 75, 100, 150)
RATE = Product(tr("Rain rate"), "mm/h", _RAIN_LIMITS, by_nearest=True, has_zero=True)
TOTAL = Product(tr("Accumulated rain"), "mm", _RAIN_LIMITS, by_nearest=True, has_zero=True)
PRODUCTS = (MAXIMUM, SLICE, TOP, LIQUID, RATE, TOTAL)


def classes_of(product: Product, moment: str) -> Classes:
    """Returns the classes in which a product is drawn. The weakest is see-through."""
    if not product.limits:
        scale = scale_of(moment)
        if moment != REFLECTIVITY:
            return tuple(scale.classes())
        product = product._replace(unit=scale.unit, limits=range(5, 75, 5))
    limits, unit = product.limits, product.unit
    between = (f"{low:g} … {high:g} {unit}" for low, high in zip(limits, limits[1:]))
    labels = (f"< {limits[0]:g} {unit}", *between, f"≥ {limits[-1]:g} {unit}")
    # QGIS counts a value at a limit to the class below it, and radars' values often lie there.
    ends = [limit - 1e-4 for limit in limits]
    return tuple(zip([*ends, math.inf], (_CLEAR, *scale_of(REFLECTIVITY).colors), labels))
