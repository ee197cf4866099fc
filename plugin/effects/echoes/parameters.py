"""The parameters of the echoes effect."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis

from ...core.parameters import (
    Choice,
    LayerLink,
    Number,
    NumberList,
    SeriesFile,
    Slider,
    Switch,
    Text,
)
from ...lazy import lazy
from ...messages import tr
from ...sources.radar.moments import MOMENTS, REFLECTIVITY

SAMPLE_RANGE_M = 18_000.0  # A layer with no file shows a made-up storm this wide.

MOST_SURFACES = 8


class RadarFiles(SeriesFile):
    """A radar's file, or a folder of them."""

    type_name = "a file's or a folder's path"

    def own_editor(self) -> Any:
        return lazy(f"{__package__}.editors", "FilesEditor")(self)


class Levels(NumberList):
    """A few numbers in rising order. With none, the effect chooses."""

    def checked(self, value: Any) -> tuple[float, ...]:
        if value is None or (isinstance(value, (str, list, tuple)) and not value):
            return ()
        levels = tuple(sorted(set(super().checked(value))))
        if len(levels) > MOST_SURFACES:
            raise ValueError(
                tr("the list must have 1 to {most} numbers").format(most=MOST_SURFACES)
            )
        return levels


# fmt: off
NAMES = Text("file_names", tr("Only these files"),
             tr("Names in the folder, with semicolons between them. * stands for any text."), "")
MOMENT = Choice("moment", tr("Moment"), tr("The quantity to show."), REFLECTIVITY,
                tuple((name, moment.label) for name, moment in MOMENTS.items()))
QUANTITY = Text("quantity", tr("Field in the file"),
                tr("Its name, such as TH, if the usual one for the moment is not wanted."), "")
RADAR = (
    RadarFiles("file", tr("Radar file or folder"),
               tr("ODIM HDF5 or CfRadial. Without one, a made-up storm is shown."), ""),
    NAMES,
    MOMENT,
    QUANTITY,
    Number("range_m", tr("Range"),
           tr("How far echoes are shown. A shorter range shows finer detail."),
           None, 100, 600_000, "m", automatic=tr("As in the file")),
)
LOOK = (
    Choice("display", tr("Show as"), tr("How the echoes are drawn."), "volume",
           (("volume", tr("Translucent volume")), ("surfaces", tr("Nested surfaces")),
            ("sweep", tr("One sweep")))),
    Number("threshold", tr("Lowest value"),
           tr("Lower values are left out. It is in the moment's unit."),
           None, -360, 360, automatic=tr("10 dBZ, or all")),
    Slider("density_pct", tr("Density"), tr("How much the echoes hide."), 50.0, 1, 100, "%"),
    Levels("surface_values", tr("Surfaces at"),
           tr("Values in the moment's unit, with semicolons between them. Leave it empty for the "
              "usual ones."), (), -360, 360),
    Number("tilt_deg", tr("Tilt"), tr("The sweep nearest to this angle is shown."),
           0.0, -10, 80, "°"),
)
COLORS = (
    Choice("palette", tr("Colours"), tr("The colours of the scale."), "customary",
           (("customary", tr("Customary")), ("color_blind", tr("For colour-blind readers")))),
    Number("scale_from", tr("Start of the scale"), tr("It is in the moment's unit."),
           None, -360, 360, automatic=tr("As is usual")),
    Number("scale_to", tr("Top of the scale"), tr("It is in the moment's unit."),
           None, -360, 360, automatic=tr("As is usual")),
)
SECTION = (
    LayerLink("section", tr("Section lines"), tr("A vertical section stands on each line."),
              None, Qgis.GeometryType.Line),
    Switch("cut_away", tr("Cut away the front"),
           tr("Leaves out the echoes between the eye and the last section."), True),
)
# fmt: on
