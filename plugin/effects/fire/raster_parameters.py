"""The parameters that say how a raster of arrival times is read."""

from __future__ import annotations

from ...messages import tr
from ..parameters import Choice

TIME_UNITS = {"min": 1.0, "h": 60.0, "s": 1 / 60}
# fmt: off
RASTER_PARAMETERS = (
    Choice("raster_unit", tr("Raster unit"), tr("The unit of its arrival times."),
           "min", tuple((unit, unit) for unit in TIME_UNITS)),
)
# fmt: on
