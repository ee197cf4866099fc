"""The choice between a geometry's own heights and the ground."""

from ...core.parameters import Choice
from ...messages import tr

ALTITUDE = Choice(
    "altitude",
    tr("Altitude"),
    tr("A geometry whose Z is 0 throughout lies on the ground."),
    "auto",
    (("auto", tr("Its Z, or else the ground")), ("ground", tr("On the ground"))),
)
