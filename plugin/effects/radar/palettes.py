"""The classes of coverage, for the picture, its legend and the styles of Processing."""

from __future__ import annotations

import math

from ...messages import tr
from ..shared.detection import DETECTION_CLASSES
from ..shared.radio import LEVEL_CLASSES

# Each class is its upper limit, its colour and its label.
Classes = tuple[tuple[float, str, str], ...]

OVERLAP_CLASSES: Classes = (
    (1, "#f7b538", tr("1 site")),
    (2, "#5ec962", tr("2 sites")),
    (3, "#1f9bb5", tr("3 sites")),
    (math.inf, "#3b4cc0", tr("4 or more sites")),
)
HEIGHT_CLASSES: Classes = (
    (0, "#fde725", tr("Ground seen")),
    (30, "#a0da39", tr("Seen from 30 m up")),
    (100, "#4ac16d", tr("Seen from 100 m up")),
    (300, "#1fa187", tr("Seen from 300 m up")),
    (1000, "#277f8e", tr("Seen from 1,000 m up")),
    (3000, "#3d4e8a", tr("Seen from 3,000 m up")),
    (math.inf, "#440154", tr("Seen only higher")),
)
CLASSES: dict[str, Classes] = {
    "overlap": OVERLAP_CLASSES,
    "height": HEIGHT_CLASSES,
    "detection": DETECTION_CLASSES,
    "signal": LEVEL_CLASSES,
}
