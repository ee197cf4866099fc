"""A camera's parameters, which the effect and the coverage algorithm share."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from ...core.parameters import Choice, Name, Number, NumberList, between_bearings
from ...messages import tr
from ...sources.directions import sectors

# This maps other values of OpenStreetMap's camera:type, and the trade's words, to their kinds.
_OTHER_KINDS = {
    **dict.fromkeys(("doorbell", "bullet", "box", "turret", "static", "alpr"), "fixed"),
    **dict.fromkeys(("pan", "pan_tilt", "rotating"), "panning"),
    **dict.fromkeys(("ptz", "panorama", "panoramic", "panorama_with_ptz"), "dome"),
    **dict.fromkeys(("360", "360°", "fisheye", "omnidirectional"), "dome"),
}


class Headings(Name):
    """A direction as OpenStreetMap writes it: 270, -120, SE, 360°, 50;110 or the sector 50-110."""

    falls_back: ClassVar[bool] = False
    type_name = "direction"

    def checked(self, value: Any) -> Any:
        sectors(value)
        return value.strip() if isinstance(value, str) else float(value)

    def between(self, first: Any, second: Any, share: float) -> Any:
        (start, width), (end, _), *more = *sectors(first), *sectors(second)
        return first if more or width else between_bearings(start, end, share)

    def column(self, values: list[Any]) -> Any:
        # The None keeps numpy from making a 2D array of the lists.
        return np.array([*map(sectors, values), None], object)[:-1]


class CameraKind(Choice):
    """A kind of camera, which a field may give by any of its usual names."""

    def checked(self, value: Any) -> str:
        word = "_".join(str(value).lower().replace("-", " ").split())
        return super().checked(_OTHER_KINDS.get(word, value))


# fmt: off
POSE = (
    Headings("heading_deg", tr("Heading"),
             tr("Clockwise from true north, or SE. 50;110 is two cameras, and 50-110 a sector to "
                "sweep. Where a field is blank, only a dome is drawn."), 0.0),
    Number("tilt_deg", tr("Tilt"), tr("Down from the horizon."), 15.0, -90, 90, "°"),
    Number("roll_deg", tr("Roll"), tr("Clockwise, as seen from behind."), 0.0, -180, 180, "°",
           circular=True),
    Number("height_m", tr("Height"), tr("Above the ground, or above the point's Z."),
           4.0, 0, 10_000, "m"),
    CameraKind("kind", tr("Kind"), tr("Domes and panning cameras sweep."), "fixed",
         (("fixed", tr("Fixed")), ("panning", tr("Panning")), ("dome", tr("Dome")))),
    Number("pan_deg", tr("Pan"), tr("The angle swept: 360° for a dome, or else 120°."),
           None, 0, 360, "°", automatic=tr("To suit its kind")),
    Number("wall_m", tr("On a wall within"),
           tr("A camera this far inside a building is taken to hang on its outside."),
           1.5, 0, 100, "m"),
)
LENS = (
    Number("width_px", tr("Picture width"), tr("The resolution."), 1920.0, 1, 100_000, "px"),
    Number("height_px", tr("Picture height"), tr("The resolution."), 1080.0, 1, 100_000, "px"),
    Number("fov_deg", tr("Field of view"), tr("From left to right."), 60.0, 0.1, 170, "°"),
    Number("focal_mm", tr("Focal length"), tr("With the sensor, it replaces the field of view."),
           None, 0.5, 5000, "mm", automatic=tr("Not set")),
    Number("sensor_mm", tr("Sensor width"), tr("A 1/2.8-inch sensor's is about 5.4 mm."),
           5.4, 0.5, 200, "mm"),
    Number("range_m", tr("Range"), tr("Nothing further counts, such as beyond its lamp."),
           2000.0, 0.1, 20_000, "m"),
)
FACE = Number("face_m", tr("Face height"),
              tr("A spot counts as covered where a face this high above it is seen."),
              1.6, 0, 1000, "m")
BANDS = NumberList("bands_px_m", tr("Bands"),
                   tr("Pixels a metre: by default to detect, observe, recognise and identify."),
                   "25; 62.5; 125; 250", 0.01, 10_000)
LEVELS = Choice("levels", tr("Levels"),
                tr("The seven levels of IEC 62676-4:2025 replace the bands."), "bands",
                (("bands", tr("The bands (DORI)")), ("iec_2025", tr("The 2025 levels"))))
# fmt: on
