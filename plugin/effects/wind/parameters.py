"""The choices that say how to read a raster of wind, and the colours of speeds."""

from __future__ import annotations

from ...core.parameters import Choice
from ...messages import tr

SPEED_UNITS = {"m_s": "m/s", "km_h": "km/h", "kt": "kt", "mph": "mph"}
SPEED_COLORS = ("#5fa8ff", "#56e0d0", "#8ff06a", "#ffe44f", "#ff8f3a", "#ff3d6e")

# fmt: off
_AUTOMATIC = ("auto", tr("Automatic"))
HOLDS = Choice(
    "raster_holds", tr("Raster holds"),
    tr("Two bands, or this raster and a second. Automatic goes by their names, or else takes u "
       "and v. A direction is where the wind comes from, unless its name says otherwise."),
    "auto", (_AUTOMATIC, ("uv", tr("East and north parts (u, v)")),
             ("speed_direction", tr("Speed and direction"))))
SPEED_UNIT = Choice(
    "raster_unit", tr("Raster unit"),
    tr("The unit of its speeds. Automatic is the file's, or else m/s."),
    "auto", (_AUTOMATIC, *SPEED_UNITS.items()))
NORTH = Choice(
    "raster_north", tr("North is"),
    tr("What v and directions are measured from. Automatic is the file's, or else true north."),
    "auto", (_AUTOMATIC, ("true", tr("True north")), ("grid", tr("Up the raster's grid"))))
# fmt: on
