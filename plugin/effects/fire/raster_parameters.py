"""The parameters that say how a raster of arrival times is read."""

from __future__ import annotations

from ...core.parameters import Band, Choice
from ...messages import tr

# fmt: off
RASTER_UNIT = Choice("raster_unit", tr("Raster unit"),
                     tr("The unit of its arrival times. Automatic is the file's, or else minutes."),
                     "auto", (("auto", tr("Automatic")), *((u, u) for u in ("min", "h", "s"))))
RASTER_PARAMETERS = (
    RASTER_UNIT,
    Band("raster_band", tr("Raster band"), tr("The band that holds the arrival times."),
         None, 1, 10_000, automatic=tr("The one named as arrival, or the one shown")),
)
# fmt: on
