"""The parameters that say how a raster of rain is read."""

from __future__ import annotations

from ...core.parameters import Band, Choice
from ...messages import tr

RASTER_UNITS = {"dbz": "dBZ", "mm_h": "mm/h", "in_h": "in/h"}
# fmt: off
RASTER_UNIT = Choice("raster_unit", tr("Raster unit"),
                     tr("What a raster source holds, if its file does not say."),
                     "auto", (("auto", tr("Automatic")), *RASTER_UNITS.items()))
RASTER_PARAMETERS = (
    RASTER_UNIT,
    Band("raster_band", tr("Raster band"), tr("The band that holds the rain."),
         None, 1, 10_000, automatic=tr("The one named as rain, or the one shown")),
)
# fmt: on
