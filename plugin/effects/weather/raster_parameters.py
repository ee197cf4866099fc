"""The parameters that say how a raster of rain is read."""

from __future__ import annotations

from ...messages import tr
from ..parameters import Choice, Number

RASTER_UNITS = {"dbz": "dBZ", "mm_h": "mm/h", "in_h": "in/h"}
# fmt: off
RASTER_PARAMETERS = (
    Choice("raster_unit", tr("Raster unit"),
           tr("What a raster source holds. Only dBZ can be told, by its negative values."),
           "auto", (("auto", tr("Automatic")), *RASTER_UNITS.items())),
    Number("raster_band", tr("Raster band"), tr("The band that holds the rain."),
           1.0, 1, 10_000),
)
# fmt: on
